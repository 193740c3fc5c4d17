/* Running a command to its end, in its own process group, from any of several threads. */
#ifndef TOOL_OS_PROCESS_H
#define TOOL_OS_PROCESS_H

#include "base/base.h"

#define TOOL_LANES_MAX 256
#define TOOL_TAIL_NBYTES 4096

/* A lane runs one command at a time. Opens up to *nlanes of them, as the limit on open files
 * allows, and stores how many. Call both on the main thread, while signals are caught. */
golden_status tool_lanes_open(unsigned *nlanes, golden_error *error);
void tool_lanes_close(void);

typedef struct tool_launch {
    char *const *arguments; /* the first is a path from `folder`, or is looked up in $PATH */
    char *const *variables; /* NAME=VALUE, over our own environment; a null ends them */
    const char *folder;     /* absolute */
    uint32_t timeout_ms;
} tool_launch;

typedef enum tool_exit_kind {
    TOOL_PROCESS_UNSTARTED, /* the program is missing or cannot be run; `code` is an errno */
    TOOL_PROCESS_EXITED,
    TOOL_PROCESS_SIGNALLED,
    TOOL_PROCESS_TIMED_OUT,
    TOOL_PROCESS_STOPPED /* by us, at tool_stopping() */
} tool_exit_kind;

typedef struct tool_exit {
    tool_exit_kind kind;
    int code;
    uint64_t microseconds;
    char tail[TOOL_TAIL_NBYTES]; /* the end of stdout and stderr */
    size_t tail_nbytes;
    bool tail_cut;
} tool_exit;

/* The command gets no stdin. At its time-out, or a stop, its group gets SIGTERM or the signal that
 * we caught, and SIGKILL a second later. When this returns, the group is gone. A failure is our
 * trouble, and says nothing about the command. */
golden_status tool_process_run(unsigned lane, const tool_launch *launch, tool_exit *exit,
                               golden_error *error);

#endif
