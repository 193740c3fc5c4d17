/* The trial: one frame held against its golden. The checks and all three programs judge, record and
 * accept through it, so they cannot disagree.
 *
 *     golden_trial trial = {.name = "menu", .golden = "goldens/menu.png", .frame = frame,
 *                           .options = options, .wants = GOLDEN_WANT_EVIDENCE};
 *     golden_trial_run(&trial);
 *     ...print it, record it, or plan and accept it...
 *     golden_trial_free(&trial);
 */
#ifndef GOLDEN_CHECK_TRIAL_H
#define GOLDEN_CHECK_TRIAL_H

#include "os/helper.h"
#include "report/outcome.h"
#include "report/report.h"
#include "results/record.h"
#include "results/route.h"
#include "results/variant.h"

#ifndef GOLDEN_NO_POSIX

/* What a trial gathers beside its verdict. With any of them, or a variant, the inputs and the mask
 * image may be read more than once, and so must not be streams or pipes. */
enum {
    /* For a failure: the files in memory. All else is then taken from these copies, so that
     * figures, pictures and digests belong together. The frame is also examined for `refusal`. */
    GOLDEN_WANT_COPIES = 1,
    GOLDEN_WANT_DIFF = 2,
    GOLDEN_WANT_EXPLANATION = 4,
    GOLDEN_WANT_EVIDENCE = 7,       /* all three, which is what a record holds */
    GOLDEN_WANT_EXPLAINED_PASS = 8, /* an explanation of a pass too */
    GOLDEN_WANT_CHEAP_PASS = 16, /* try the bare verdict first, as far as the first failing row */
    GOLDEN_WANT_OTHER_VARIANTS = 32 /* warn of those that are stale */
};

typedef struct golden_trial {
    /* ---- Set these, and leave the rest zero. All are borrowed. ---- */

    const char *name;
    golden_record_kind kind;
    const char *golden;    /* the shared golden's path; null if there is only `expected` */
    golden_input expected; /* if set, it is read in place of that file, and may be a pipe */
    golden_input frame;    /* GOLDEN_INPUT_NONE if there is none */
    golden_options options;
    const char *variant; /* valid; or null */
    golden_listing listing;
    unsigned wants;
#ifndef GOLDEN_NO_BYTES
    /* For GOLDEN_RECORD_BYTES, in place of `frame`. With `verbatim`, the output was parsed from the
     * text that is to become the golden, and its spans are not known. */
    const struct golden_hex *output;
    const golden_span *spans;
    size_t nspans;
    bool verbatim;
    golden_bytes_result bytes; /* found; its verdict and error are in `result` too */
#endif
    const char *diff_path; /* if set, and `wants` has no evidence, the diff image streams there */
    bool draft;            /* the frame was encoded for speed, and should be again for size */
    golden_helper *helper; /* one for running and recording, which saves starting two; or null */

    /* ---- Found by golden_trial_run ---- */

    golden_outcome outcome;
    golden_result result;            /* `pass` agrees with the outcome */
    golden_explanation *explanation; /* may be null */
    bool forgivable;                 /* it would pass with ignore_antialiasing */
    const char *used;                /* the golden that counted: `golden`, or a variant's path */
    bool has[GOLDEN_PART_COUNT];
    golden_buffer parts[GOLDEN_PART_COUNT];
    golden_error refusal; /* after a failure: GOLDEN_OK, or why the frame cannot be accepted */
    bool forceable;       /* the refusal is only of a golden that was not read, and may be sound */

    /* ---- Found by golden_trial_plan. Each may be null. ---- */

    const char *destination; /* where the frame would go */
    const char *obsolete;    /* a variant that would be removed */

    /* ---- Private ---- */

    char *variant_path;
    bool has_variant, stale, unstamped, absent, copied, hand;
    golden_error copy_error;
    golden_digest digests[GOLDEN_PART_COUNT]; /* of the parts that have been hashed already */
} golden_trial;

/* Returns whether the frame passes. It prints nothing, and any thread may call it. */
bool golden_trial_run(golden_trial *trial);
void golden_trial_free(golden_trial *trial);

/* Fails the trial for a reason that lies outside its pixels, such as a renderer that crashed, so
 * that its frame can be looked at and never accepted. It need not have been run. */
void golden_trial_overrule(golden_trial *trial, golden_outcome outcome, const char *why);

/* ---- trial_report.c ---- */

/* The paths are those of the golden that was used and of the frame. Add what else you need. */
golden_report golden_trial_report(const golden_trial *trial, golden_spelling spelling);
/* One line with no newline, and whole lines under it, for pictures or bytes. */
void golden_trial_summary(golden_buffer *out, const golden_trial *trial,
                          const golden_report *report);
void golden_trial_details(golden_buffer *out, const golden_trial *trial,
                          const golden_report *report);

/* ---- trial_record.c ---- */

/* What a record says beyond its trial. Each pointer may be null. */
typedef struct golden_filing {
    const golden_route *route; /* null if nothing can be accepted from this record */
    const char *owner;         /* the manifest or folder whose run may sweep it */
    /* Null gives the trial's error or refusal. Absolute paths are cut to their last part. */
    const char *message;
    const char *log; /* a file to keep as NAME.log, which is never held in memory */
    /* Called once the record and the log are written, with the bytes of each part. */
    void (*written)(const char *folder, const golden_record *record, const golden_buffer *parts);
    golden_warnings *warnings; /* gets one if another's failure of this name is replaced */
} golden_filing;

/* Replaces the name's files in a results folder with the trial's evidence. If the outcome is a
 * plain pass, it removes them, unless they are another's. */
golden_status golden_trial_record(const golden_trial *trial, const char *folder,
                                  const golden_filing *filing, golden_error *error);

/* ---- trial_accept.c ---- */

/* Finds what accepting the frame would write and remove, or fails with why it must not be done.
 * `force` rewrites a golden that passes, or one that could not be read. The first `nroot` bytes of
 * the golden's path are the folder of goldens, below which no link is followed. */
golden_status golden_trial_plan(golden_trial *trial, bool force, size_t nroot, golden_error *error);

/* Does what was planned, unless a golden has changed since the trial. The caller holds the lock of
 * the folder of goldens. */
golden_status golden_trial_accept(golden_trial *trial, size_t nroot, golden_error *error);

/* For a plan with a destination: warns if that golden would show nothing, which is often a renderer
 * that drew nothing, or would share its file with another on some systems. */
void golden_trial_warn_of_frame(const golden_trial *trial, golden_warnings *warnings);

/* For such a plan too: the warning about a blank frame that each later pass would give. */
void golden_trial_warn_of_new_limits(const golden_trial *trial, golden_warnings *warnings);

/* Warns of the golden's variants, but for the trial's own, that were not accepted beside `shared`.
 */
void golden_trial_warn_of_stale(const golden_trial *trial, golden_input shared,
                                golden_warnings *warnings);

#endif
#endif
