/* Expanding rows of any layout to RGBA. */
#include "image/layout.h"
#include "base/bytes.h"
#include "kernels/delta.h"

bool golden_layouts_equal(const golden_layout *a, const golden_layout *b) {
    return a->kind == b->kind && a->pixel_nbits == b->pixel_nbits &&
           a->premultiplied == b->premultiplied && a->keyed == b->keyed &&
           memcmp(a->key, b->key, sizeof a->key) == 0 && a->ncolors == b->ncolors &&
           memcmp(a->palette, b->palette, a->ncolors * sizeof a->palette[0]) == 0;
}

bool golden_layout_is_wide(const golden_layout *layout) {
    return layout->kind == GOLDEN_LAYOUT_WIDE || layout->kind == GOLDEN_LAYOUT_RGBA16;
}

size_t golden_layout_row_nbytes(const golden_layout *layout, uint32_t width) {
    return ((size_t)width * layout->pixel_nbits + 7) / 8;
}

void golden_layout_start_palette(golden_layout *layout, unsigned ncolors) {
    layout->ncolors = ncolors;
    for (size_t i = 0; i < GOLDEN_COUNT(layout->palette); i++)
        golden_store_be32(layout->palette[i], 255);
}

void golden_layout_set_greys(golden_layout *layout) {
    layout->ncolors = 1U << layout->pixel_nbits;
    for (unsigned i = 0; i < layout->ncolors; i++) {
        memset(layout->palette[i], (int)(i * 255 / (layout->ncolors - 1)), 3);
        layout->palette[i][3] = 255;
    }
}

unsigned golden_layout_largest_index(const golden_layout *layout, const uint8_t *row,
                                     uint32_t width) {
    if (layout->pixel_nbits == 8)
        return golden_tally_bytes(row, width, 0).largest;
    unsigned largest = 0;
    for (size_t x = 0; x < width; x++)
        largest = GOLDEN_MAX(largest, golden_packed_index(row, x, layout->pixel_nbits));
    return largest;
}

static void golden_expand_indexed(const golden_layout *layout, const uint8_t *row, size_t width,
                                  uint8_t *out) {
    const unsigned nbits = layout->pixel_nbits;
    size_t x = 0;
    /* Pictures with a palette are mostly runs, so eight equal indices are worth a test. */
    for (; nbits == 8 && x + 8 <= width; x += 8) {
        if (golden_load64(row + x) == row[x] * UINT64_C(0x0101010101010101)) {
            const uint32_t color = golden_load32(layout->palette[row[x]]);
            const uint32_t four[4] = {color, color, color, color};
            memcpy(out + 4 * x, four, sizeof four);
            memcpy(out + 4 * x + sizeof four, four, sizeof four);
        } else {
            for (size_t i = 0; i < 8; i++)
                memcpy(out + 4 * (x + i), layout->palette[row[x + i]], 4);
        }
    }
    for (; x < width; x++)
        memcpy(out + 4 * x, layout->palette[golden_packed_index(row, x, nbits)], 4);
}

static void golden_expand_rgb565(const uint8_t *row, size_t width, uint8_t *out) {
    for (size_t x = 0; x < width; x++, out += 4) {
        const unsigned pixel = golden_load16(row + 2 * x);
        const unsigned red = pixel >> 11, green = pixel >> 5 & 63, blue = pixel & 31;
        out[0] = (uint8_t)(red << 3 | red >> 2);
        out[1] = (uint8_t)(green << 2 | green >> 4);
        out[2] = (uint8_t)(blue << 3 | blue >> 2);
        out[3] = 255;
    }
}

static void golden_apply_key(const golden_layout *layout, size_t width, uint8_t *rgba) {
    const uint8_t key[4] = {(uint8_t)layout->key[0], (uint8_t)layout->key[1],
                            (uint8_t)layout->key[2], 255};
    for (size_t x = 0; x < width; x++)
        rgba[4 * x + 3] = golden_load32(rgba + 4 * x) == golden_load32(key) ? 0 : 255;
}

bool golden_layout_reorder(const golden_layout *layout, golden_reorder *reorder) {
    const golden_layout_kind kind = layout->kind;
    *reorder = (golden_reorder){layout->pixel_nbits / 8,
                                kind == GOLDEN_LAYOUT_BGRA || kind == GOLDEN_LAYOUT_BGRX,
                                kind != GOLDEN_LAYOUT_RGBA && kind != GOLDEN_LAYOUT_BGRA};
    return kind <= GOLDEN_LAYOUT_RGB;
}

const uint8_t *golden_expand(const golden_layout *layout, const uint8_t *row, uint32_t width,
                             uint8_t *space) {
    const golden_layout_kind kind = layout->kind;
    if (kind == GOLDEN_LAYOUT_RGBA)
        return row;
    if (kind == GOLDEN_LAYOUT_INDEXED) {
        golden_expand_indexed(layout, row, width, space);
    } else if (kind == GOLDEN_LAYOUT_RGB565) {
        golden_expand_rgb565(row, width, space);
    } else if (kind == GOLDEN_LAYOUT_GREY_ALPHA) {
        for (size_t x = 0; x < width; x++) {
            memset(space + 4 * x, row[2 * x], 3);
            space[4 * x + 3] = row[2 * x + 1];
        }
    } else {
        golden_reorder reorder;
        golden_layout_reorder(layout, &reorder);
        golden_to_rgba(space, row, width, reorder);
        if (layout->keyed)
            golden_apply_key(layout, width, space);
    }
    return space;
}

static void golden_expand_big_endian(const golden_layout *layout, const uint8_t *row, size_t width,
                                     uint8_t *out) {
    const size_t nsamples = layout->pixel_nbits / 16;
    const size_t color_step = nsamples >= 3 ? 2 : 0;
    for (size_t x = 0; x < width; x++, row += 2 * nsamples) {
        uint16_t pixel[4] = {golden_load_be16(row), golden_load_be16(row + color_step),
                             golden_load_be16(row + 2 * color_step), UINT16_MAX};
        if (nsamples % 2 == 0)
            pixel[3] = golden_load_be16(row + 2 * nsamples - 2);
        else if (layout->keyed && memcmp(pixel, layout->key, sizeof layout->key) == 0)
            pixel[3] = 0;
        memcpy(out + 8 * x, pixel, sizeof pixel);
    }
}

void golden_expand_wide(const golden_layout *layout, const uint8_t *row, uint32_t width,
                        uint8_t *out) {
    const size_t nsamples = (size_t)width * 4;
    if (layout->kind == GOLDEN_LAYOUT_RGBA16) {
        memcpy(out, row, 2 * nsamples);
    } else if (layout->kind == GOLDEN_LAYOUT_WIDE) {
        golden_expand_big_endian(layout, row, width, out);
    } else {
        /* The bytes go in the second half, where widening reads each before it is overwritten. */
        const uint8_t *narrow = golden_expand(layout, row, width, out + nsamples);
        for (size_t i = 0; i < nsamples; i++)
            golden_store16(out + 2 * i, (uint16_t)(narrow[i] * 257));
    }
}

/* Rounds to the nearest, so that multiplying alpha in again gives back every colour that is not
 * above its alpha: the error of half a level shrinks by alpha / 255. */
static void golden_unpremultiply_row(uint8_t *rgba, size_t npixels) {
    for (; npixels--; rgba += 4) {
        const unsigned alpha = rgba[3];
        for (size_t i = 0; i < 3 && alpha != 255; i++)
            rgba[i] = alpha ? (uint8_t)GOLDEN_MIN((rgba[i] * 255U + alpha / 2) / alpha, 255) : 0;
    }
}

void golden_expand_straight(const golden_layout *layout, const uint8_t *row, uint32_t width,
                            uint8_t *out) {
    if (golden_layout_is_wide(layout))
        golden_expand_wide(layout, row, width, out);
    else if (golden_expand(layout, row, width, out) != out)
        memcpy(out, row, (size_t)width * 4);
    if (layout->premultiplied)
        golden_unpremultiply_row(out, width);
}
