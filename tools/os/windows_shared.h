/* What the Windows files of this folder share. Nothing outside it includes this. */
#ifndef TOOL_OS_WINDOWS_SHARED_H
#define TOOL_OS_WINDOWS_SHARED_H

#include "os/process.h"
#include "os/win32.h"

#if GOLDEN_WINDOWS

/* An event that is set at a stop of either kind, and stays so. */
HANDLE tool_stop_event(void);
/* Time spent in a command that cleans up is no stalled reader. While held, nothing is abandoned,
 * and afterwards the wait starts again. */
void tool_stop_hold(bool held);

/* Starts a command in `job`, as the leader of a new process group. It inherits the three standard
 * `streams` and no other handle. On failure, errno says why. */
bool tool_spawn(const tool_launch *launch, HANDLE job, const HANDLE streams[3], HANDLE *process);

#endif
#endif
