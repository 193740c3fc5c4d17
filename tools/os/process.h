/* Running a command to its end, together with all that it starts, from any of several threads. */
#ifndef TOOL_OS_PROCESS_H
#define TOOL_OS_PROCESS_H

#include "base/base.h"
#include "os/os.h"

#define TOOL_LANES_MAX 320

/* A lane runs one command at a time. Opens up to *nlanes of them, as the limit on open files
 * allows, and stores how many. Call both on the main thread, while signals are caught. */
golden_status tool_lanes_open(unsigned *nlanes, golden_error *error);
void tool_lanes_close(void);

/* While a lane is halted, its command is ended as at a stop, even one that outlasts stops and one
 * that starts later. Any thread may call this. It is how a server is ended. */
void tool_lane_halt(unsigned lane, bool halted);

typedef struct tool_launch {
    char *const *arguments;  /* the first is a path from `folder`, or is sought on its own PATH */
    char *const *variables;  /* NAME=VALUE, each name once, over ours; a null ends them */
    const char *folder;      /* absolute, or null for our working folder */
    uint32_t timeout_ms;     /* 0 for none */
    bool outlasts_stop;      /* tool_stopping() does not end it: it is a server, or cleans up */
    const char *stdout_path; /* a new file for stdout, or null to join stdout with stderr */
    /* Gets the output as it comes, on the calling thread. */
    void (*output)(void *context, const char *text, size_t nbytes);
    void *context;
    const char *stdin_path; /* an absolute path, or null for no stdin */
} tool_launch;

typedef enum tool_exit_kind {
    TOOL_PROCESS_UNSTARTED, /* the program is missing or cannot be run */
    TOOL_PROCESS_EXITED,    /* with the status `code` */
    TOOL_PROCESS_SIGNALLED, /* it crashed or was killed; `code` is the system's number for that */
    TOOL_PROCESS_TIMED_OUT,
    TOOL_PROCESS_STOPPED /* by us, at a stop or a halt */
} tool_exit_kind;

typedef struct tool_exit {
    tool_exit_kind kind;
    int code;
    uint64_t microseconds;
    /* If it was unstarted or signalled, the reason in the system's terms: "draw: cannot start it:
     * Permission denied", or "died by signal 11 (SIGSEGV)". */
    golden_error reason;
} tool_exit;

/* At its time-out, a stop or a halt, the command and its children are asked to
 * end, and a second later are made to. When this returns they are gone. A failure is our trouble,
 * and says nothing about the command. */
golden_status tool_process_run(unsigned lane, const tool_launch *launch, tool_exit *exit,
                               golden_error *error);

/* A signal may cut the sleep short. */
void tool_sleep(unsigned milliseconds);

/* Seeks a program on the PATH of `variables`, else on ours. Relative entries start at `folder`. */
bool tool_find_program(const char *name, char *const *variables, const char *folder,
                       char found[GOLDEN_PATH_MAX]);

#endif
