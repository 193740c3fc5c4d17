/* What we write into a PNG beside its pixels: a variant's note, and the mark of a diff image. */
#ifndef GOLDEN_PNG_MARKS_H
#define GOLDEN_PNG_MARKS_H

#include "base/buffer.h"
#include "image/feed.h"

/* A note is up to 255 printable ASCII characters, in a tEXt chunk with the keyword "golden-base".
 */
typedef struct golden_png_note {
    char text[256];
} golden_png_note;

/* Appends the PNG with this note in place of any that it had; with a null note, without any. Every
 * other byte is kept. Messages name no file. */
golden_status golden_png_put_note(const void *png, size_t nbytes, const char *note,
                                  golden_buffer *out, golden_error *error);

/* Reads only the heads of chunks, from a seekable feed. The note is empty if there is none, if it
 * is damaged, or if the feed holds no PNG; only a failed read is an error. */
golden_status golden_png_find_note(golden_feed *feed, golden_png_note *note, golden_error *error);

/* An empty chunk that follows IHDR in a diff image. Its capital last letter tells editors to drop
 * it, so a diff image that somebody has drawn on is no longer taken for ours. */
#define GOLDEN_DIFF_CHUNK "gdIF"
#define GOLDEN_DIFF_LOOK_NBYTES 512

/* Whether a file is a diff image that this release or an earlier one wrote. Takes its first
 * GOLDEN_DIFF_LOOK_NBYTES or more, or all of a shorter one. */
bool golden_png_is_diff(const void *start, size_t nbytes);

#endif
