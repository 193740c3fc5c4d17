/* What a trial does in one way for pictures, and in another for bytes. */
#ifndef GOLDEN_CHECK_MEDIUM_H
#define GOLDEN_CHECK_MEDIUM_H

#include "check/trial.h"
#include "os/file.h"

#ifndef GOLDEN_NO_POSIX

typedef struct golden_medium {
    /* Fills trial->result, and gathers the diff image and the explanation if `wants` has them. */
    void (*compare)(golden_trial *trial, golden_input golden, unsigned wants);
    /* Fills the parts that are not goldens. It may set trial->refusal. */
    golden_status (*copy)(golden_trial *trial);
    /* Fails if the frame would not pass even as its own golden. */
    golden_status (*examine)(golden_trial *trial, golden_error *error);
    /* Of what a golden or trial->frame holds, however that is encoded. */
    golden_status (*digest)(const golden_trial *trial, golden_input golden, golden_digest *digest,
                            golden_error *error);
    /* The digest of the shared golden that a variant's file remembers; empty if there is none. */
    golden_digest (*base)(const golden_buffer *variant);
    /* Appends the file that the frame becomes, remembering `base` unless that is null. */
    golden_status (*write)(const golden_trial *trial, const golden_digest *base, golden_buffer *out,
                           golden_error *error);
    /* Null, or what the frame is if it shows nothing: "one flat colour, #000000ff". */
    const char *(*blank)(const golden_trial *trial, char text[64]);
} golden_medium;

extern const golden_medium golden_picture_medium;
#ifndef GOLDEN_NO_BYTES
extern const golden_medium golden_bytes_medium;
#endif

const golden_medium *golden_medium_of(const golden_trial *trial);

/* A part that the trial has, as an input. */
golden_input golden_trial_part(const golden_trial *trial, golden_part part, const char *name);

/* The shared golden, from its copy if there is one. */
golden_input golden_trial_shared(const golden_trial *trial);

/* Fills a part with a file's own bytes, or with a PNG of any other picture. */
void golden_copy_part(golden_trial *trial, golden_part part, const golden_input *input);

/* Warns if a blank frame would pass this golden under the trial's limits. A pipe gets no warning,
 * since it cannot be read again. */
void golden_trial_warn_of_limits(const golden_trial *trial, golden_input golden,
                                 golden_warnings *warnings);

/* Takes the copies, unless it has them. */
void golden_trial_copy(golden_trial *trial);

/* Appends a file or memory. A file must be a regular one. */
golden_status golden_input_load(const golden_input *input, golden_buffer *out, golden_error *error);

/* Whether the variant at `path` is stale beside the shared golden with this digest. If it remembers
 * nothing, it is not stale and *unstamped is set. */
bool golden_trial_is_stale(const golden_trial *trial, const char *path, const golden_digest *shared,
                           bool *unstamped);

#endif
#endif
