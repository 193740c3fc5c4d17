/* How the bytes of a row stand for pixels, and their expansion to RGBA. */
#ifndef GOLDEN_IMAGE_LAYOUT_H
#define GOLDEN_IMAGE_LAYOUT_H

#include "kernels/convert.h"

/* Those that differ only in the order of their bytes come first, and end with RGB. */
typedef enum golden_layout_kind {
    GOLDEN_LAYOUT_RGBA,
    GOLDEN_LAYOUT_BGRA,
    GOLDEN_LAYOUT_RGBX,
    GOLDEN_LAYOUT_BGRX,
    GOLDEN_LAYOUT_BGR,
    GOLDEN_LAYOUT_RGB,
    GOLDEN_LAYOUT_RGB565,
    GOLDEN_LAYOUT_GREY_ALPHA,
    GOLDEN_LAYOUT_INDEXED, /* 1 to 8 bits; grey is a palette too */
    GOLDEN_LAYOUT_WIDE,    /* one to four big-endian 16-bit samples, as in PNG */
    GOLDEN_LAYOUT_RGBA16,  /* native */
    GOLDEN_LAYOUT_PACKED,  /* a number of 1 to 8 bytes, with a field for each channel */
    GOLDEN_LAYOUT_FLOAT    /* one, three or four native floats */
} golden_layout_kind;

/* The bits of a packed pixel that hold a channel: none if it lacks it. */
typedef struct golden_field {
    uint8_t shift, nbits;
} golden_field;

typedef struct golden_layout {
    golden_layout_kind kind;
    unsigned pixel_nbits;
    bool premultiplied;
    bool lsb_first; /* the low byte of a PACKED pixel; a byte's first INDEXED pixel in its low bits
                     */
    golden_field fields[4];
    bool keyed; /* RGB or WIDE: a pixel whose samples equal `key` has alpha 0 */
    uint16_t key[3];
    unsigned ncolors;
    uint8_t palette[256][4]; /* RGBA; opaque black past ncolors, in a file */
} golden_layout;

/* True when equal bytes are equal pixels. */
bool golden_layouts_equal(const golden_layout *a, const golden_layout *b);
/* True if a channel has more than 8 bits. */
bool golden_layout_is_wide(const golden_layout *layout);
size_t golden_layout_row_nbytes(const golden_layout *layout, uint32_t width);

/* Makes it the layout of grey, grey and alpha, RGB or RGBA, as PNG and netpbm store them. */
void golden_layout_set_samples(golden_layout *layout, unsigned nsamples, unsigned depth);

/* Gives an INDEXED layout this many colours, and makes all 256 opaque black. Those past the last
 * stay so, which is how PNG's third edition has such an index drawn. */
void golden_layout_start_palette(golden_layout *layout, unsigned ncolors);

/* Makes an INDEXED layout the greys of its depth. */
void golden_layout_set_greys(golden_layout *layout);

/* True if a pixel could hold an index past the palette. */
bool golden_layout_has_short_palette(const golden_layout *layout);

GOLDEN_INLINE bool golden_cpu_is_lsb_first(void) {
    const uint16_t one = 1;
    return *(const uint8_t *)&one;
}

GOLDEN_INLINE unsigned golden_packed_index(const uint8_t *row, size_t x, unsigned nbits,
                                           bool lsb_first) {
    const size_t bit = x * nbits;
    return (unsigned)row[bit / 8] >> (lsb_first ? bit % 8 : 8 - nbits - bit % 8) &
           ((1U << nbits) - 1);
}

/* For an INDEXED layout. */
unsigned golden_layout_largest_index(const golden_layout *layout, const uint8_t *row,
                                     uint32_t width);

/* True for a layout that is RGB or RGBA in some order, bar a colour key; and fills in the order. */
bool golden_layout_reorder(const golden_layout *layout, golden_reorder *reorder);

/* The row as RGBA, for a layout that is not wide: `row` itself if it is that, else `space`. */
const uint8_t *golden_expand(const golden_layout *layout, const uint8_t *row, uint32_t width,
                             uint8_t *space);

/* The row as RGBA in native 16-bit samples, for any layout. */
void golden_expand_wide(const golden_layout *layout, const uint8_t *row, uint32_t width,
                        uint8_t *out);

/* The row as RGBA with straight alpha, in `out`: of 16 bits if the layout is wide. */
void golden_expand_straight(const golden_layout *layout, const uint8_t *row, uint32_t width,
                            uint8_t *out);

#endif
