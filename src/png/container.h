/* What the chunks of a PNG mean, in their three runs: those before the image data, the image data,
 * and those after it. Metadata is checked and passed over, never inflated. Messages name no file.
 */
#ifndef GOLDEN_PNG_CONTAINER_H
#define GOLDEN_PNG_CONTAINER_H

#include "image/layout.h"
#include "png/chunk.h"

/* What deserves a warning. */
typedef struct golden_png_oddities {
    char damaged[5]; /* the first harmless chunk with a bad CRC */
    char cut[5];     /* the metadata inside which the file ends */
    bool needless_transparency, needless_palette, late_data, lone_end, no_end;
    uint64_t trailing_nbytes;
} golden_png_oddities;

#define GOLDEN_COLOR_TAGS 5

typedef struct golden_png_container {
    golden_chunk_reader chunk;
    golden_png_info info;
    golden_layout *layout;
    bool first_frame;
    bool has_palette, has_transparency;
    bool past_head;
    bool data_failed; /* the container, not the stream in it, stopped the image data */
    uint64_t color_tags[GOLDEN_COLOR_TAGS]; /* 0 for none, else the chunk's length and CRC */
    golden_png_oddities head, tail;
} golden_png_container;

/* Reads the signature and IHDR, and fills `info`. The struct is zeroed, but for its feed. */
golden_status golden_png_read_header(golden_png_container *png, golden_error *error);

/* Reads on to the first IDAT, and fills `layout`. */
golden_status golden_png_read_head(golden_png_container *png, golden_error *error);

/* The image data, as an inflater's golden_inflate_fill. */
golden_status golden_png_read_data(void *container, uint8_t *buffer, size_t capacity,
                                   size_t *nbytes, golden_error *error);

/* Checks all that is left, to the end of the input. `whole` says that the image data was. */
golden_status golden_png_read_tail(golden_png_container *png, bool whole, golden_error *error);

/* When the image data proves bad, the fault may lie in its container: a bad CRC, a file cut short,
 * a chunk amid the IDATs. Returns the better diagnosis if there is one, else `status`. */
golden_status golden_png_diagnose(golden_png_container *png, golden_status status,
                                  golden_error *error);

void golden_png_warn(const golden_png_container *png, const char *name, golden_warnings *warnings);

/* The type of the first colour tag in which two files differ, or null. */
const char *golden_png_other_color_tag(const golden_png_container *a,
                                       const golden_png_container *b);

#endif
