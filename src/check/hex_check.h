/* An output against the golden in a file: the steps that golden_check_bytes and golden-run share.
 */
#ifndef GOLDEN_CHECK_HEX_CHECK_H
#define GOLDEN_CHECK_HEX_CHECK_H

#include "hex/hex.h"
#include "results/results.h"

#ifndef GOLDEN_NO_POSIX

typedef struct golden_hex_trial {
    const char *path; /* of the golden; borrowed */
    golden_bytes_result result;
    /* The rest is set on a failure. */
    bool missing;         /* the output is sound, and has no golden */
    golden_buffer text;   /* the output as the text of a golden; empty if it has no bytes */
    golden_error refusal; /* GOLDEN_OK, or why that text must not replace the golden */
} golden_hex_trial;

/* Free the trial whatever is returned. */
bool golden_hex_try(golden_hex_trial *trial, const char *path, const golden_hex *actual,
                    const golden_span *spans, size_t nspans);
void golden_hex_trial_free(golden_hex_trial *trial);

/* One line without a newline, and then the lines of the dump, each after `indent`. */
void golden_hex_trial_summary(golden_buffer *out, const golden_hex_trial *trial);
void golden_hex_trial_dump(golden_buffer *out, const golden_hex_trial *trial, const char *indent);

/* What golden_results_write takes, but for its message. It points into the trial. */
golden_failure golden_hex_trial_failure(const golden_hex_trial *trial, const char *name);

#endif
#endif
