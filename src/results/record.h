/* The record of one failure, in memory and as text. README.md defines the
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
    GOLDEN_PART_SHARED, /* the shared golden, when the expected one is a variant */
    GOLDEN_PART_LOG,    /* what a row's command printed */
    GOLDEN_PART_COUNT
} golden_part;

typedef struct golden_record {
    /* As written: to be checked against the record's place, never to make a path. */
    const char *name;
    golden_record_kind kind;
    /* The name of a golden_outcome, or of one from a later version. */
    char status[32];
    char message[GOLDEN_MESSAGE_MAX]; /* what figures cannot say; may be empty, or several lines */
    char cpu[16];

    /* Each of these may be null. */
    const char *variant; /* under which the frame was drawn */
    const char *golden;  /* the shared golden's path from the working folder; it may only veto */
    const char *owner;   /* stands for the suite or folders whose run may sweep the record */
    /* The portable words of a golden_route. A record of the first release has none, and no
     * `golden`. */
    golden_buffer route;
    bool used_variant; /* the expected part is a variant's file */
    bool view_only;    /* it compares two things of which neither is a golden to be written */

    /* has[part]: the file was written. Its digest is empty otherwise. */
    bool has[GOLDEN_PART_COUNT];
    golden_digest digests[GOLDEN_PART_COUNT];
    bool draft;   /* the actual image was encoded for speed, and should be again for size */
    bool refused; /* the actual file must not become a golden; the message says why */
    bool unread;  /* nor, unless forced, may it replace a golden that could not be read */

    /* The limits and switches. `masks` belongs to the record. `mask_image` is null: the mask is
     * GOLDEN_PART_MASK. */
    golden_options options;
    /* The figures, without the error and warnings. Unless two pictures were compared, the verdict
     * is GOLDEN_ERROR and only the sizes hold. */
    golden_result result;
    /* If `explained`: the cause's kind, text and unexplained count, the note, the regions, the
     * tightest limits, the signature, and the changes with the first colours of each. The rest is
     * zero. */
    bool explained;
    golden_explanation explanation;

    golden_buffer text, mask_storage; /* what a record that was parsed points into */
} golden_record;

/* ".actual.png", ".expected.hex" and so on. */
const char *golden_part_suffix(golden_record_kind kind, golden_part part);

/* True when the text starts as a record of any version does. */
bool golden_record_is_ours(const void *text, size_t nbytes);

/* Stands for the frame and goldens that a reviewer is shown. The sum of the tokens of the accepted
 * records is what golden-update takes as --reviewed. */
uint64_t golden_record_token(const golden_record *record);

void golden_record_format(golden_buffer *out, const golden_record *record);

/* Fails with GOLDEN_E_SYNTAX on a damaged record, or one of a later major version. On failure
 * there is nothing to free. */
golden_status golden_record_parse(const void *text, size_t nbytes,
                                  const golden_allocator *allocator, golden_record *record,
                                  golden_error *error);
/* For a record that was parsed or read, or is zeroed. */
void golden_record_free(golden_record *record);

#endif
