/* Stopping in good order. Children in their own groups do not get the terminal's Ctrl-C, so a
 * program catches it, ends them, cleans up, and only then dies by it. */
#ifndef TOOL_OS_SIGNALS_H
#define TOOL_OS_SIGNALS_H

#include "base/base.h"

/* Catches SIGINT and SIGTERM, and SIGHUP and SIGQUIT unless they are ignored. A caught signal
 * fails a blocked read with EINTR. */
golden_status tool_signals_catch(golden_error *error);

/* Puts the old handling back. If a signal was caught, the program dies by it here. */
void tool_signals_release(void);

/* The first signal caught, or 0. */
int tool_stop_signal(void);

/* Asks for a stop without a signal. */
void tool_stop_request(void);
bool tool_stopping(void);

/* Becomes readable at a stop of either kind, and stays so. */
int tool_stop_fd(void);

/* A reader that has stalled must not keep a stopped program alive: a few seconds after a signal,
 * stdout, stderr and this descriptor (-1 for none) are pointed at /dev/null. */
void tool_stop_abandons(int fd);

/* While `deferred`, the signals that stop a program wait, caught or not. For the main thread. */
void tool_signals_defer(bool deferred);

/* "SIGSEGV", or null for a signal without a common name. */
const char *tool_signal_name(int number);

/* A pipe that no child inherits. Reading it never blocks, nor writing if `wake`. */
bool tool_pipe_open(int fds[2], bool wake);
/* Closes the ends that are open, and marks them -1. */
void tool_pipe_close(int fds[2]);
/* Makes a `wake` pipe readable. Safe in a signal handler. */
void tool_pipe_wake(int fd);

#endif
