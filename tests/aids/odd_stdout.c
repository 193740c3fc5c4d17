/* Runs a command with an output that a shell cannot set up, and exits as the command does.
 *
 *     odd_stdout broken COMMAND...     stdout is a pipe that nobody reads
 *     odd_stdout terminal COMMAND...   stdout and stderr are a terminal, copied to stdout
 */
#include "base/platform.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    EXIT_SKIP = 77,
    EXIT_BROKEN = 99
};

static int run_on_broken_pipe(char **command) {
    int ends[2];
    if (pipe(ends) != 0 || close(ends[0]) != 0 || dup2(ends[1], STDOUT_FILENO) < 0)
        return EXIT_BROKEN;
    signal(SIGPIPE, SIG_DFL);
    execvp(command[0], command);
    return EXIT_BROKEN;
}

static int run_on_terminal(char **command) {
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    const char *name = master < 0 || grantpt(master) || unlockpt(master) ? NULL : ptsname(master);
    int terminal = name ? open(name, O_RDWR | O_NOCTTY) : -1;
    if (terminal < 0)
        return EXIT_SKIP;
    pid_t child = fork();
    if (child == 0) {
        if (dup2(terminal, STDOUT_FILENO) >= 0 && dup2(terminal, STDERR_FILENO) >= 0)
            execvp(command[0], command);
        _exit(EXIT_BROKEN);
    }
    close(terminal);
    char bytes[4096];
    for (ssize_t nbytes = 0; (nbytes = read(master, bytes, sizeof bytes)) > 0;)
        fwrite(bytes, 1, (size_t)nbytes, stdout);
    int status = 0;
    bool exited = child > 0 && waitpid(child, &status, 0) == child && WIFEXITED(status);
    return exited ? WEXITSTATUS(status) : EXIT_BROKEN;
}

int main(int argc, char **argv) {
    if (argc < 3)
        return EXIT_BROKEN;
    return strcmp(argv[1], "broken") == 0 ? run_on_broken_pipe(argv + 2)
                                          : run_on_terminal(argv + 2);
}
