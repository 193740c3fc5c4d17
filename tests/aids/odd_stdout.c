/* Runs a command with an output that a shell cannot set up, and exits as the command does.
 *
 *     odd_stdout broken COMMAND...     stdout is a pipe that nobody reads
 *     odd_stdout terminal COMMAND...   stdout and stderr are a terminal, copied to stdout
 *     odd_stdout keyboard COMMAND...   so is stdin, and our stdin is typed at it
 */
#include "base/platform.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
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

static void copy_all(int from, int to) {
    char bytes[4096];
    for (ssize_t nbytes = 0; (nbytes = read(from, bytes, sizeof bytes)) > 0;)
        if (write(to, bytes, (size_t)nbytes) != nbytes)
            return;
}

/* As the controlling terminal, so that Ctrl-C is a signal. */
static bool take_keyboard(int terminal) {
    signal(SIGINT, SIG_DFL);
    return setsid() >= 0 && ioctl(terminal, TIOCSCTTY, 0) == 0 && dup2(terminal, STDIN_FILENO) >= 0;
}

static int run_on_terminal(char **command, bool keyboard) {
    int master = posix_openpt(O_RDWR | O_NOCTTY);
    const char *name = master < 0 || grantpt(master) || unlockpt(master) ? NULL : ptsname(master);
    int terminal = name ? open(name, O_RDWR | O_NOCTTY) : -1;
    if (terminal < 0)
        return EXIT_SKIP;
    pid_t child = fork();
    if (child == 0) {
        if (close(master) == 0 && (!keyboard || take_keyboard(terminal)) &&
            dup2(terminal, STDOUT_FILENO) >= 0 && dup2(terminal, STDERR_FILENO) >= 0)
            execvp(command[0], command);
        _exit(EXIT_BROKEN);
    }
    close(terminal);
    pid_t typist = keyboard ? fork() : -1;
    if (typist == 0) {
        copy_all(STDIN_FILENO, master);
        _exit(0);
    }
    copy_all(master, STDOUT_FILENO);
    if (typist > 0 && kill(typist, SIGKILL) == 0)
        waitpid(typist, NULL, 0);
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) != child)
        return EXIT_BROKEN;
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int main(int argc, char **argv) {
    if (argc < 3)
        return EXIT_BROKEN;
    return strcmp(argv[1], "broken") == 0
               ? run_on_broken_pipe(argv + 2)
               : run_on_terminal(argv + 2, strcmp(argv[1], "keyboard") == 0);
}
