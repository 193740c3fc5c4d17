/* The arithmetic of the antialiasing rule, which src/compare/README.md states. */
#ifndef GOLDEN_KERNELS_EDGES_H
#define GOLDEN_KERNELS_EDGES_H

#include "kernels/cpu.h"

/* A pixel's channels are R, G, B and A, then (256 + R - G) / 2 and its likes for G - B and B - R,
 * then a 0. Antialiasing mixes colours, so it moves a difference of two channels no further than it
 * moves the channels themselves. A stroke that changes its hue does. */
#define GOLDEN_EDGE_CHANNELS 8
/* Rows are measured in whole blocks of this many pixels. */
#define GOLDEN_EDGE_BLOCK 4
/* Rasterisers round differently, by up to this many levels. */
#define GOLDEN_EDGE_ROUNDING 2

/* From any number of RGB or RGBA pixels, of `step` bytes. It may read 4 bytes past those of RGB.
 * True if all are opaque. */
bool golden_edge_channels(uint8_t *channels, const uint8_t *pixels, size_t npixels, size_t step);

/* Sums over a rectangle of pixels, modulo 65536. */
typedef struct golden_edge_sums {
    uint16_t difference[GOLDEN_EDGE_CHANNELS], contrast[GOLDEN_EDGE_CHANNELS];
} golden_edge_sums;

/* The x86 kernels count on the second of these being the top bit. */
enum {
    GOLDEN_EDGE_PRESENT = 0x01, /* the contrast is more than rounding */
    GOLDEN_EDGE_JUMPED = 0x80   /* the difference is more than rounding and 7/8 of the contrast */
};

typedef struct golden_edge_row {
    /* Expected and actual channels of the row above, the row and the row below. One more pixel is
     * read at each end. */
    const uint8_t *channels[2][3];
    size_t npixels;
    const uint8_t *deltas;
    uint8_t tolerance; /* only the differences of pixels with a larger delta are summed */
    /* sums[x] becomes above[x] plus the sums over pixels 0 to x of this row. */
    const golden_edge_sums *above;
    golden_edge_sums *sums;
    uint8_t *flags; /* for each channel of each pixel */
} golden_edge_row;

void golden_edge_sum_row(const golden_edge_row *row);

/* The vector kernels do whole blocks, and return how far they got. */
#if GOLDEN_X86
size_t golden_edge_channels_sse2(uint8_t *channels, const uint8_t *pixels, size_t npixels,
                                 size_t step, bool *opaque);
size_t golden_edge_channels_avx2(uint8_t *channels, const uint8_t *pixels, size_t npixels,
                                 size_t step, bool *opaque);
size_t golden_edge_sum_row_sse2(const golden_edge_row *row);
size_t golden_edge_sum_row_avx2(const golden_edge_row *row);
#elif GOLDEN_ARM
size_t golden_edge_channels_neon(uint8_t *channels, const uint8_t *pixels, size_t npixels,
                                 size_t step, bool *opaque);
size_t golden_edge_sum_row_neon(const golden_edge_row *row);
#endif

#endif
