/* The colours of the diff image. */
#include "compare/paint.h"
#include "base/bytes.h"

/* The palette: greys for equal pixels, magentas, and the same shades in blue for masked pixels. Few
 * magentas keep the file small where the deltas are noise. */
#define GOLDEN_PAINT_MAGENTA GOLDEN_SHADES
#define GOLDEN_PAINT_MASKED (GOLDEN_PAINT_MAGENTA + GOLDEN_PAINT_MAGENTAS)
#define GOLDEN_PAINT_FULL (GOLDEN_PAINT_MASKED - 1)
/* In context, the first magentas are for tolerated deltas and the rest for strays. */
#define GOLDEN_PAINT_TOLERATED 4

static golden_color golden_opaque(unsigned red, unsigned green, unsigned blue) {
    return (golden_color)red << 24 | (golden_color)green << 16 | (golden_color)blue << 8 | 255;
}

void golden_painter_init(golden_painter *painter, const golden_options *options) {
    static const uint8_t in_context[GOLDEN_PAINT_MAGENTAS] = {144, 156, 168, 180,
                                                              219, 231, 243, 255};
    const bool plain = options->diff_style == GOLDEN_DIFF_PLAIN;
    painter->style = options->diff_style;
    painter->ncolors =
        options->nmasks || options->mask_image ? GOLDEN_PAINT_COLORS : GOLDEN_PAINT_MASKED;
    for (unsigned shade = 0; shade < GOLDEN_SHADES; shade++) {
        painter->palette[shade] = golden_opaque(3 * shade, 3 * shade, 3 * shade);
        painter->palette[GOLDEN_PAINT_MASKED + shade] =
            golden_opaque(shade, 40 + 2 * shade, 88 + 3 * shade);
    }
    for (unsigned i = 0; i < GOLDEN_PAINT_MAGENTAS; i++) {
        const unsigned level = plain ? GOLDEN_MIN(32 * (i + 1), 255) : in_context[i];
        painter->palette[GOLDEN_PAINT_MAGENTA + i] = golden_opaque(level, 0, level);
    }
    painter->index_of_delta[0] = 0;
    for (unsigned delta = 1; delta < 256; delta++) {
        const unsigned band = delta > options->limits.tolerance ? GOLDEN_PAINT_TOLERATED : 0;
        const unsigned level = (unsigned)(delta >= 8) + (delta >= 32) + (delta >= 128);
        const unsigned i = plain ? GOLDEN_MIN(delta, 8) - 1 : band + level;
        painter->index_of_delta[delta] = (uint8_t)(GOLDEN_PAINT_MAGENTA + i);
    }
}

void golden_paint_equal(const golden_painter *painter, uint8_t *out, const golden_layout *layout,
                        const uint8_t *expected, uint32_t width, uint8_t *space) {
    if (painter->style == GOLDEN_DIFF_PLAIN) {
        memset(out, 0, width);
    } else if (layout->kind == GOLDEN_LAYOUT_RGB && !layout->keyed) {
        golden_shades(out, expected, width, 3);
    } else if (golden_layout_is_wide(layout)) {
        golden_expand_wide(layout, expected, width, space);
        for (size_t i = 0; i < (size_t)width * 4; i++)
            space[i] = (uint8_t)(golden_load16(space + 2 * i) >> 8);
        golden_shades(out, space, width, 4);
    } else {
        golden_shades(out, golden_expand(layout, expected, width, space), width, 4);
    }
}

static void golden_paint_deltas(const golden_painter *painter, uint8_t *out, const uint8_t *deltas,
                                size_t npixels) {
    for (size_t x = 0; x < npixels; x++) {
        const uint8_t index = painter->index_of_delta[deltas[x]];
        /* Every magenta comes after every grey, and delta 0 has index 0. */
        out[x] = GOLDEN_MAX(out[x], index);
    }
}

void golden_paint_marks(const golden_painter *painter, uint8_t *out, const uint8_t *deltas,
                        const uint8_t *masked, uint32_t width) {
    if (deltas) {
        size_t x = 0;
        for (; x + 8 <= width; x += 8)
            if (golden_load64(deltas + x))
                golden_paint_deltas(painter, out + x, deltas + x, 8);
        golden_paint_deltas(painter, out + x, deltas + x, width - x);
    }
    for (size_t x = 0; masked && x < width; x++)
        out[x] = (uint8_t)(out[x] + (masked[x] ? GOLDEN_PAINT_MASKED : 0));
}

void golden_paint_outside(uint8_t *out, size_t npixels) {
    memset(out, GOLDEN_PAINT_FULL, npixels);
}
