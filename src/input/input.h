/* For the programs: what an input is and holds, short of comparing it. */
#ifndef GOLDEN_INPUT_INPUT_H
#define GOLDEN_INPUT_INPUT_H

#include "base/sha256.h"
#include "png/inspect.h"
#include "png/marks.h"

/* What the end of a file's name says, in any letter case. */
typedef struct golden_ending {
    size_t length; /* with the dot; 0 if it names no format of picture */
    bool readable; /* false for a format that we do not read, such as .webp or .jpg */
    golden_encoding encoding;
} golden_ending;

golden_ending golden_ending_of(const char *name);

/* A file that has been loaded into memory, to be read and named as golden_from_file would. */
golden_input golden_from_loaded(const char *path, const void *data, size_t nbytes);

/* All of it is the same for every encoding of the same pixels, a frame included. */
typedef struct golden_summary {
    golden_size size;
    golden_digest digest; /* of the size and the pixels */
    /* The SHA-256 of the pixels alone, as straight RGBA: of 8 bits if that loses nothing, else of
     * 16 and big-endian. */
    golden_digest pixels;
} golden_summary;

/* Reads and verifies the whole input, a band at a time. The options apply as in golden_decode. */
golden_status golden_summarize(golden_input input, const golden_options *options,
                               golden_summary *summary, golden_error *error);

typedef struct golden_blankness {
    bool flat;          /* every pixel equals the first */
    golden_color color; /* of the first pixel */
    bool clear;         /* every pixel has alpha 0 */
} golden_blankness;

/* Reads only until the picture shows something. One that cannot be read is not blank. */
golden_blankness golden_blankness_of(golden_input input, const golden_options *options);

/* The note that golden_png_put_note left in a regular file or in memory, without reading pixels. It
 * is empty if there is none. */
golden_status golden_read_note(golden_input input, golden_png_note *note, golden_error *error);

#ifndef GOLDEN_NO_POSIX
/* True only for a regular file, not a link, that golden_png_is_diff knows. `error` is filled if the
 * file could not be read, and is otherwise left as it is. */
bool golden_file_is_diff(const char *path, golden_error *error);
#endif

#endif
