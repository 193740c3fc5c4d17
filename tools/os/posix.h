/* What the POSIX files of this folder share. Nothing outside it includes this. */
#ifndef TOOL_OS_POSIX_H
#define TOOL_OS_POSIX_H

#include "os/process.h"

#if GOLDEN_POSIX

#include <sys/types.h>

/* The number of the first signal caught, or 0. */
int tool_stop_number(void);
/* Becomes readable at a stop of either kind, and stays so. */
int tool_stop_fd(void);
/* Time spent in a command that cleans up is no stalled reader. While held, nothing is abandoned,
 * and afterwards the wait starts again. */
void tool_stop_hold(bool held);

/* "SIGSEGV", or null for a signal without a common name. */
const char *tool_signal_name(int number);

/* A pipe that no child inherits. Reading it never blocks, nor writing if `wake`. */
bool tool_pipe_open(int fds[2], bool wake);
/* Closes the ends that are open, and marks them -1. */
void tool_pipe_close(int fds[2]);
/* Makes a `wake` pipe readable. Safe in a signal handler. */
void tool_pipe_wake(int fd);

/* Starts a command as the leader of a new process group. Returns 0 or an errno. */
int tool_spawn(pid_t *pid, const tool_launch *launch, int stdout_fd, int stderr_fd);

/* Whether a file of the folder `from` can be cloned into the folder `to`. It leaves nothing. */
bool tool_can_clone(const char *from, const char *to);

#endif
#endif
