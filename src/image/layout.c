/* Layouts, and expanding their rows to RGBA of 8 bits. */
#include "image/layout.h"
#include "base/bytes.h"
#include "image/packed.h"
#include "kernels/delta.h"

bool golden_layouts_equal(const golden_layout *a, const golden_layout *b) {
    return a->kind == b->kind && a->pixel_nbits == b->pixel_nbits &&
           a->premultiplied == b->premultiplied && a->lsb_first == b->lsb_first &&
           memcmp(a->fields, b->fields, sizeof a->fields) == 0 && a->keyed == b->keyed &&
           memcmp(a->key, b->key, sizeof a->key) == 0 && a->ncolors == b->ncolors &&
           memcmp(a->palette, b->palette, a->ncolors * sizeof a->palette[0]) == 0;
}

bool golden_layout_is_wide(const golden_layout *layout) {
    const golden_field *fields = layout->fields;
    if (layout->kind == GOLDEN_LAYOUT_PACKED)
        return fields[0].nbits > 8 || fields[1].nbits > 8 || fields[2].nbits > 8 ||
               fields[3].nbits > 8;
    return layout->kind == GOLDEN_LAYOUT_WIDE || layout->kind == GOLDEN_LAYOUT_RGBA16 ||
           layout->kind == GOLDEN_LAYOUT_FLOAT;
}

size_t golden_layout_row_nbytes(const golden_layout *layout, uint32_t width) {
    return ((size_t)width * layout->pixel_nbits + 7) / 8;
}

void golden_layout_set_samples(golden_layout *layout, unsigned nsamples, unsigned depth) {
    static const golden_layout_kind kinds[] = {GOLDEN_LAYOUT_INDEXED, GOLDEN_LAYOUT_GREY_ALPHA,
                                               GOLDEN_LAYOUT_RGB, GOLDEN_LAYOUT_RGBA};
    *layout = (golden_layout){.kind = depth == 16 ? GOLDEN_LAYOUT_WIDE : kinds[nsamples - 1],
                              .pixel_nbits = nsamples * depth};
    if (layout->kind == GOLDEN_LAYOUT_INDEXED)
        golden_layout_set_greys(layout);
}

bool golden_layout_has_short_palette(const golden_layout *layout) {
    return layout->kind == GOLDEN_LAYOUT_INDEXED && layout->ncolors < 1U << layout->pixel_nbits;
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
        largest = GOLDEN_MAX(largest,
                             golden_packed_index(row, x, layout->pixel_nbits, layout->lsb_first));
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
    for (; layout->lsb_first && x < width; x++)
        memcpy(out + 4 * x, layout->palette[golden_packed_index(row, x, nbits, true)], 4);
    for (; x < width; x++)
        memcpy(out + 4 * x, layout->palette[golden_packed_index(row, x, nbits, false)], 4);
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
                                kind == GOLDEN_LAYOUT_BGRA || kind == GOLDEN_LAYOUT_BGRX ||
                                    kind == GOLDEN_LAYOUT_BGR,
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
    } else if (kind == GOLDEN_LAYOUT_PACKED) {
        golden_unpack(layout, row, width, space);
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
