/* The record of one failure, in memory and as text. tools/golden-update/README.md defines the
 * text, which every later version must go on reading. */
#ifndef GOLDEN_RESULTS_RECORD_H
#define GOLDEN_RESULTS_RECORD_H

#include "base/buffer.h"
#include "base/sha256.h"

#define GOLDEN_RECORD_NBYTES_MAX ((size_t)1 << 22)

typedef enum golden_record_kind {
    GOLDEN_RECORD_IMAGE,
    GOLDEN_RECORD_BYTES,
    GOLDEN_RECORD_FUNCTIONAL /* a row that has no golden */
} golden_record_kind;

/* The files that may stand beside a record. */
typedef enum golden_part {
    GOLDEN_PART_EXPECTED,
    GOLDEN_PART_ACTUAL,
    GOLDEN_PART_DIFF,
    GOLDEN_PART_MASK,
    GOLDEN_PART_COUNT
} golden_part;

typedef struct golden_record {
    char *name; /* as written: to be checked against the record's place, never to make a path */
    golden_record_kind kind;
    /* "different", "size-mismatch", "missing-golden", "missing-actual", "error", or the writer's
     * own word, such as "timeout". */
    char status[32];
    char message[GOLDEN_MESSAGE_MAX]; /* what figures cannot say; may be empty, or several lines */
    char cpu[16];

    /* has[part]: the file was written. Its digest is empty otherwise. */
    bool has[GOLDEN_PART_COUNT];
    golden_digest digests[GOLDEN_PART_COUNT];
    bool draft; /* the actual image was encoded for speed, and should be again for size */
    bool unfit; /* the actual file must not become a golden; the message says why */

    /* The limits and switches. `masks` belongs to the record. `mask_image` is null: the mask is
     * GOLDEN_PART_MASK. */
    golden_options options;
    /* The figures, without the error and warnings. Unless two pictures were compared, the verdict
     * is GOLDEN_ERROR and only the sizes hold. */
    golden_result result;
    /* If `explained`: the cause's kind, text and unexplained count, the note, the regions and the
     * tightest limits. The rest is zero. */
    bool explained;
    golden_explanation explanation;

    golden_buffer mask_storage;
} golden_record;

/* ".actual.png", ".expected.hex" and so on. */
const char *golden_part_suffix(golden_record_kind kind, golden_part part);

/* True when the text starts as a record of any version does. */
bool golden_record_is_ours(const void *text, size_t nbytes);

void golden_record_format(golden_buffer *out, const golden_record *record);

/* Fails with GOLDEN_E_SYNTAX on a damaged record, or one of a later major version. On failure
 * there is nothing to free. */
golden_status golden_record_parse(const void *text, size_t nbytes,
                                  const golden_allocator *allocator, golden_record *record,
                                  golden_error *error);
/* For a record that was parsed or read, or is zeroed. */
void golden_record_free(golden_record *record);

#endif
