/* One call of a command of the manifest: its words and environment, its output, and its end. */
#ifndef TOOL_SUITE_CALL_H
#define TOOL_SUITE_CALL_H

#include "check/check.h"
#include "suite/stage.h"
#include "suite/words.h"

#define TOOL_TAIL_NBYTES 4096
/* A log has this much of the start of the output, and then its tail. */
#define TOOL_LOG_NBYTES ((uint64_t)8 << 20)

/* Follows a number of seconds. What a row sets for itself does not reach a setup or a service. */
#define TOOL_HOOK_TIMEOUT_ADVICE " s; a @timeout line above its rows gives it longer"

/* In {tmp}: the results folder of a check that could not hand over its frame. */
#define TOOL_ASIDE_NAME "golden-results"

typedef struct tool_invocation {
    const tool_stage *stage;
    const tool_part *part;
    tool_words command, env;
    tool_filling filling; /* `tmp` is a folder that exists, and the log goes beside it */
    const char *deposit;  /* for a checks row, where its checks go */
    const char *stdout_path;
    uint32_t timeout_ms;
    unsigned lane;
    bool outlasts_stop;
} tool_invocation;

/* Zero it, run one invocation or several, and finish it. Their outputs are joined, and the rest
 * tells of the last. */
typedef struct tool_call {
    golden_outcome outcome; /* GOLDEN_OUTCOME_PASSED for exit 0 */
    bool stopped;           /* we ended it, so it says nothing about the command */
    int code;               /* the exit status, or the signal */
    uint64_t microseconds;
    golden_buffer problem; /* the end in one line, such as "exited with status 3"; empty if none */
    golden_buffer tail;    /* the end of stdout and stderr: any bytes */
    golden_buffer log;     /* the path of the log; empty if there is no output */
    uint64_t nbytes;       /* of the whole output */
    bool logging;
    int stream;
} tool_call;

/* A failure is our own trouble. */
golden_status tool_call_run(tool_call *call, const tool_invocation *invocation,
                            golden_error *error);
/* Closes the log, and puts placeholders back for this run's paths in the tail and the problem, so
 * that a report is the same from run to run. */
golden_status tool_call_finish(tool_call *call, const tool_filling *filling, golden_error *error);
/* Gives it another end than its command's. */
void tool_call_fail(tool_call *call, golden_outcome outcome, const char *problem);
/* Also removes the log, and leaves the call zeroed. */
void tool_call_free(tool_call *call);

/* "1.5", for 1,500. */
void tool_put_seconds(golden_buffer *out, uint32_t milliseconds);

/* Appends a tail as lines that are safe on a terminal, each after `indent`. */
void tool_put_tail(golden_buffer *out, const char *tail, size_t nbytes, const char *indent);
/* The same for its last line alone, with no newline. */
void tool_put_last_line(golden_buffer *out, const golden_buffer *tail);

#endif
