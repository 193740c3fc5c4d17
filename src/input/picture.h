/* Any input, opened as a row source. From here on, every message names its input. */
#ifndef GOLDEN_INPUT_PICTURE_H
#define GOLDEN_INPUT_PICTURE_H

#include "image/frame.h"
#include "input/open.h"

typedef struct golden_picture golden_picture;

/* It must not move while it is open. */
struct golden_picture {
    golden_source source;
    golden_input input;
    const golden_allocator *allocator;
    golden_pixels frame;
    /* The rest belongs to the reader of the input's encoding. */
    golden_opened_input opened;
    void *state;
    bool is_png;
    golden_status (*fetch)(golden_picture *picture, golden_band *band, uint8_t *space,
                           golden_error *error);
    /* What deserves a warning, beside what a PNG's chunks do. */
    bool past_palette;
    uint64_t trailing_nbytes;
    const char *oddity;
};

/* Close the picture even on failure. Closing a zeroed one does nothing. */
golden_status golden_picture_open(golden_picture *picture, const golden_input *input,
                                  const golden_options *options, golden_error *error);
void golden_picture_close(golden_picture *picture);

/* False when the input may be far too short for the picture that its header promises. */
bool golden_picture_is_plausible(const golden_picture *picture);

/* Fetches all rows in turn, and hands each to `take`, in the source's layout. */
typedef golden_status golden_row_taker(void *context, uint32_t y, const uint8_t *row,
                                       golden_error *error);
golden_status golden_picture_read(golden_picture *picture, golden_row_taker *take, void *context,
                                  golden_error *error);

/* Before any fetch: whether two PNGs have the same header, palette and transparency, and the same
 * bytes from their image data on. If so, what holds for one holds for its twin, and only the first
 * need be read. */
golden_status golden_pictures_are_twins(golden_picture *a, golden_picture *b, bool *twins,
                                        golden_error *error);

/* After the last fetch: adds the picture's warnings. `twin`, which may be null, was read in its
 * place. */
void golden_picture_warn(golden_picture *picture, const golden_picture *twin,
                         golden_warnings *warnings);

/* Warns if two PNGs differ in their colour tags. */
void golden_pictures_warn_of_tags(const golden_picture *a, const golden_picture *b,
                                  golden_warnings *warnings);

#endif
