/* The ways to store a frame's pixels in a PNG without loss. They depend on the pixels alone, and
 * not on the frame's format. */
#ifndef GOLDEN_PNG_STORAGE_H
#define GOLDEN_PNG_STORAGE_H

#include "image/frame.h"
#include "png/format.h"

typedef struct golden_storage {
    golden_png_color color;
    unsigned depth;
    bool keyed; /* grey or RGB: the colour `key`, at the file's depth, is transparent */
    uint16_t key[3];
    size_t ncolors;
    golden_color palette[256];
} golden_storage;

#ifndef GOLDEN_NO_SMALL_WRITER
/* An ICC profile is for grey files or for colour files, and is void in the other kind. */
typedef enum golden_storage_family {
    GOLDEN_FAMILY_ANY,
    GOLDEN_FAMILY_GREY, /* for a frame that is all grey */
    GOLDEN_FAMILY_COLOR
} golden_storage_family;

#define GOLDEN_STORAGES_MAX 5
#endif

/* `scratch` has room for a row of GOLDEN_RGBA16, in these and in golden_pack_row. */

/* Leaves out alpha, colour and low bytes that say nothing. It takes one quick pass at most. */
void golden_plain_storage(const golden_pixels *frame, uint8_t *scratch, golden_storage *storage);

#ifndef GOLDEN_NO_SMALL_WRITER
/* Each way that might be the smallest. Returns their number, from 1. */
size_t golden_list_storages(const golden_pixels *frame, golden_storage_family family,
                            uint8_t *scratch, golden_storage storages[GOLDEN_STORAGES_MAX]);
#endif

unsigned golden_storage_pixel_nbits(const golden_storage *storage);
size_t golden_storage_row_nbytes(const golden_storage *storage, uint32_t width);

/* Finds a colour's place in a palette. Slots hold the place plus one. */
#define GOLDEN_COLOR_SLOTS_NBITS 10
typedef struct golden_color_index {
    uint16_t slots[1 << GOLDEN_COLOR_SLOTS_NBITS];
} golden_color_index;

#ifndef GOLDEN_NO_SMALL_WRITER
void golden_index_colors(const golden_storage *storage, golden_color_index *index);
#endif

/* Row y as the storage, which must suit the frame, has it. `out` has as much room as `scratch`. */
void golden_pack_row(const golden_pixels *frame, uint32_t y, const golden_storage *storage,
                     const golden_color_index *index, uint8_t *scratch, uint8_t *out);

#endif
