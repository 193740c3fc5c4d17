/* The colours of the diff image. */
#include "compare/paint.h"
#include "kernels/pixel.h"

/* The palette: greys for equal pixels, magentas, the same shades in blue for masked pixels, and
 * last an amber for forgiven ones. Few magentas keep the file small where the deltas are noise. */
#define GOLDEN_PAINT_MAGENTA GOLDEN_SHADES
#define GOLDEN_PAINT_MASKED (GOLDEN_PAINT_MAGENTA + GOLDEN_PAINT_MAGENTAS)
#define GOLDEN_PAINT_FULL (GOLDEN_PAINT_MASKED - 1)
/* In context, the first magentas are for tolerated deltas and the rest for strays. */
#define GOLDEN_PAINT_TOLERATED 4
#define GOLDEN_PAINT_BLOCK 64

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
    if (options->ignore_antialiasing)
        painter->palette[painter->ncolors++] = golden_opaque(176, 144, 0);
    painter->tolerance = (uint8_t)options->limits.tolerance;
}

static void golden_paint_equal(const golden_painter *painter, uint8_t *out, const golden_row *row,
                               uint32_t width, uint8_t *space) {
    const golden_layout *layout = &row->sources[0]->layout;
    if (painter->style == GOLDEN_DIFF_PLAIN)
        memset(out, 0, width);
    else if (row->rgba)
        golden_shades(out, row->rgba, width, 4);
    else if (layout->kind == GOLDEN_LAYOUT_RGB && !layout->keyed)
        golden_shades(out, row->pixels[0], width, 3);
    else
        golden_shades(out, golden_expand_narrow(layout, row->pixels[0], width, space), width, 4);
}

/* In a fixed number, and with no table, so that compilers make vector operations of the loop. */
GOLDEN_INLINE void golden_paint_block(uint8_t *restrict out, const uint8_t *restrict deltas,
                                      bool plain, uint8_t tolerance) {
    for (size_t x = 0; x < GOLDEN_PAINT_BLOCK; x++) {
        const uint8_t delta = deltas[x];
        const uint8_t band = delta > tolerance ? GOLDEN_PAINT_TOLERATED : 0;
        const uint8_t level = (uint8_t)((delta >= 8) + (delta >= 32) + (delta >= 128));
        const uint8_t i = plain ? (uint8_t)(GOLDEN_MIN(delta, 8) - 1) : (uint8_t)(band + level);
        const uint8_t old = out[x];
        out[x] = delta ? (uint8_t)(GOLDEN_PAINT_MAGENTA + i) : old;
    }
}

static void golden_paint_deltas(const golden_painter *painter, uint8_t *out, const uint8_t *deltas,
                                size_t width) {
    uint8_t last[2][GOLDEN_PAINT_BLOCK] = {{0}};
    const size_t nleft = width % GOLDEN_PAINT_BLOCK, end = width - nleft;
    memcpy(last[0], out + end, nleft);
    memcpy(last[1], deltas + end, nleft);
    for (size_t x = 0; x < width; x += GOLDEN_PAINT_BLOCK) {
        uint8_t *to = x < end ? out + x : last[0];
        const uint8_t *from = x < end ? deltas + x : last[1];
        if (!golden_bits_above(from, 0))
            continue;
        if (painter->style == GOLDEN_DIFF_PLAIN)
            golden_paint_block(to, from, true, 0);
        else
            golden_paint_block(to, from, false, painter->tolerance);
    }
    memcpy(out + end, last[0], nleft);
}

/* Each flag is 0 or 1, so eight pixels can be done in a word. */
static void golden_paint_forgiven(uint8_t amber, uint8_t *out, const uint8_t *flags, size_t width) {
    size_t x = 0;
    for (; x + 8 <= width; x += 8) {
        const uint64_t ones = golden_load64(flags + x);
        golden_store64(out + x, (golden_load64(out + x) & ~(ones * 255)) | ones * amber);
    }
    for (; x < width; x++)
        out[x] = flags[x] ? amber : out[x];
}

void golden_paint_diff_row(const golden_painter *painter, uint8_t *out, const golden_row *row,
                           uint8_t *space) {
    const golden_size a = row->sources[0]->size, b = row->sources[1]->size;
    const uint32_t width =
        row->y < GOLDEN_MIN(a.height, b.height) ? GOLDEN_MIN(a.width, b.width) : 0;
    if (width)
        golden_paint_equal(painter, out, row, width, space);
    if (row->deltas)
        golden_paint_deltas(painter, out, row->deltas, width);
    if (row->forgiven)
        golden_paint_forgiven((uint8_t)(painter->ncolors - 1), out, row->forgiven, width);
    const uint8_t *masked = row->masked;
    for (size_t x = 0; masked && x < width; x++)
        out[x] = (uint8_t)(out[x] + (masked[x] ? GOLDEN_PAINT_MASKED : 0));
    /* These are the pixels that only one picture has, or neither. */
    memset(out + width, GOLDEN_PAINT_FULL, GOLDEN_MAX(a.width, b.width) - width);
}
