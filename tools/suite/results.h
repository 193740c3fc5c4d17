/* The results of a render: listing a row's frames or checks, and the goldens that none named. */
#ifndef TOOL_SUITE_RESULTS_H
#define TOOL_SUITE_RESULTS_H

#include "suite/render.h"

/* What a result keeps of the deposit of its check. */
typedef struct tool_check {
    golden_options options;
    golden_digest digest; /* of its frame */
    golden_input mask;
    golden_buffer text, spans, masks, mask_path; /* what the options and spans point into */
} tool_check;

/* Adds a result with the row's options, or returns null when memory runs out. The pointer lasts
 * until the next addition. */
tool_result *tool_append_result(tool_render *render);
/* For a result's strings. A null text stays null. False when memory runs out. */
bool tool_copy_text(char **copy, const char *text);

/* Adds the row itself, with the call's problem if it has one. */
golden_status tool_add_row_result(tool_render *render, golden_error *error);

/* Each adds what is in the render's {out}, in the order of the names. The checks go there too. */
golden_status tool_add_frames(tool_render *render, golden_error *error);
golden_status tool_add_checks(tool_render *render, golden_error *error);

/* The frame or check of that name, in a render whose command did its part; or null. */
const tool_result *tool_find_result(const tool_render *render, const char *name);

/* Adds the goldens of the render's frames or checks to a list. */
golden_status tool_list_named(const tool_render *render, golden_names *named, golden_error *error);
/* Adds a result for each golden of the row that is not in `named`, which it sorts. */
golden_status tool_add_unnamed(tool_render *render, tool_stage *stage, golden_names *named,
                               golden_error *error);

/* Gives a result its problem, in the place of any that it had. */
golden_status tool_result_fail(tool_result *result, golden_outcome outcome, golden_error *error,
                               const char *format, ...) GOLDEN_PRINTF(4, 5);

/* Reads a bytes frame and its roles. Free `hex` whatever is returned. */
golden_status tool_result_bytes(const tool_result *result, golden_hex *hex, golden_error *error);

/* The variant that a result is judged under, in a run under `variant`. Either may be null. */
const char *tool_result_variant(const tool_result *result, const char *variant);

/* Sets up a result's trial, but for its `wants`. `hex` holds a bytes frame for it, and a failure
 * says why that cannot be read. Free both whatever is returned. */
golden_status tool_result_trial(const tool_result *result, const char *variant, golden_trial *trial,
                                golden_hex *hex, golden_error *error);

/* The verdict alone, of a result that has a frame and a golden. */
golden_outcome tool_result_outcome(const tool_result *result, const char *variant);

/* Holds one frame against another under the first one's options, and appends the verdict as one
 * line. Both must be pictures, or both bytes. */
golden_verdict tool_results_compare(const tool_result *first, const tool_result *second,
                                    golden_buffer *summary);

void tool_result_free(tool_result *result);

#endif
