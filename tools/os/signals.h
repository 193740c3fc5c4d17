/* Stopping in good order. Commands do not get the terminal's Ctrl-C, so a program catches it, ends
 * them, cleans up, and only then dies by it. */
#ifndef TOOL_OS_SIGNALS_H
#define TOOL_OS_SIGNALS_H

#include "base/base.h"

/* Catches Ctrl-C and the system's other requests to end. A caught signal fails a blocked read. */
golden_status tool_signals_catch(golden_error *error);

/* Puts the old handling back. If a signal was caught, the program dies by it here. */
void tool_signals_release(void);

/* The name of the first signal caught, such as "SIGINT", or null. */
const char *tool_stop_signal(void);

/* Asks for a stop without a signal. */
void tool_stop_request(void);
bool tool_stopping(void);

/* A reader that has stalled must not keep a stopped program alive: a few seconds after a signal,
 * what is written to stdout, stderr and this stream (TOOL_NO_STREAM for none) is thrown away. */
void tool_stop_abandons(int stream);

/* While `deferred`, the signals that stop a program wait, caught or not. For the main thread. */
void tool_signals_defer(bool deferred);

#endif
