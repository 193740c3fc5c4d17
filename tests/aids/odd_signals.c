/* Becomes a command, with the signal handling that a careless parent leaves.
 *
 *     odd_signals ignore COMMAND...   SIGCHLD and SIGPIPE are ignored
 *     odd_signals block COMMAND...    every signal is blocked
 */
#include "base/platform.h"

#include <signal.h>
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv) {
    sigset_t all;
    if (argc < 3)
        return 99;
    sigfillset(&all);
    if (strcmp(argv[1], "block") == 0) {
        sigprocmask(SIG_BLOCK, &all, NULL);
    } else {
        signal(SIGCHLD, SIG_IGN);
        signal(SIGPIPE, SIG_IGN);
    }
    execvp(argv[2], argv + 2);
    return 99;
}
