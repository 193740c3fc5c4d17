/* The command that a person pastes to run a row again. */
#ifndef RUN_REPLAY_H
#define RUN_REPLAY_H

#include "golden-run/request.h"

/* Appends one line for the shell in use, to be run in our working folder. */
void run_put_replay(golden_buffer *out, const run_request *request, const tool_manifest *manifest,
                    const tool_row *row);

#endif
