/* Surveying a frame for what its file can leave out, and packing its rows to match. */
#include "png/storage.h"

#include "base/bytes.h"

/* Row y with straight alpha: as RGBA16 if `wide`, which only such a frame may ask, else as RGBA. */
static const uint8_t *golden_storage_view(const golden_pixels *frame, uint32_t y, bool wide,
                                          uint8_t *scratch) {
    const golden_layout *layout = &frame->layout;
    const uint8_t *row = golden_pixels_row(frame, y);
    if (layout->premultiplied ||
        (layout->kind != GOLDEN_LAYOUT_RGBA && layout->kind != GOLDEN_LAYOUT_RGBA16)) {
        golden_expand_straight(layout, row, frame->width, scratch);
        row = scratch;
    }
    if (wide || !golden_layout_is_wide(layout))
        return row;
    for (size_t i = 0; i < 4 * (size_t)frame->width; i++)
        scratch[i] = row[2 * i]; /* both bytes are the same */
    return scratch;
}

/* ---- The survey ------------------------------------------------------------------------------ */

typedef struct golden_survey {
    const golden_pixels *frame;
    uint8_t *scratch;
    bool wide, grey, opaque;
} golden_survey;

static bool golden_survey_is_wide(const golden_pixels *frame, uint8_t *scratch) {
    for (uint32_t y = 0; golden_layout_is_wide(&frame->layout) && y < frame->height; y++) {
        const uint8_t *row = golden_storage_view(frame, y, true, scratch);
        for (size_t i = 0; i < 4 * (size_t)frame->width; i++)
            if (row[2 * i] != row[2 * i + 1])
                return true;
    }
    return false;
}

/* Takes 64 bits at a time, which are one wide pixel or two others. Whatever the byte order, the
 * bytes of a grey pixel's red and green equal those one sample on. */
static void golden_survey_row(golden_survey *survey, const uint8_t *row) {
    size_t sample = survey->wide ? 2 : 1, nbytes = 4 * sample * survey->frame->width, i = 0;
    uint64_t all = UINT64_MAX, steps = 0;
    for (; i + 8 < nbytes; i += 8) {
        all &= golden_load_le64(row + i);
        steps |= golden_load_le64(row + i) ^ golden_load_le64(row + i + sample);
    }
    uint8_t last[8 + 2] = {0};
    memcpy(last, row + i, 4);
    memcpy(last + 4, row + nbytes - 4, 4);
    all &= golden_load_le64(last);
    steps |= golden_load_le64(last) ^ golden_load_le64(last + sample);

    if (~all & (survey->wide ? 0xffff000000000000u : 0xff000000ff000000u))
        survey->opaque = false;
    if (steps & (survey->wide ? 0x00000000ffffffffu : 0x0000ffff0000ffffu))
        survey->grey = false;
}

static golden_survey golden_survey_frame(const golden_pixels *frame, uint8_t *scratch) {
    golden_survey survey = {frame, scratch, golden_survey_is_wide(frame, scratch), true, true};
    if (frame->is_grey)
        return survey;
    golden_layout_kind kind = frame->layout.kind;
    bool has_alpha = kind != GOLDEN_LAYOUT_RGBX && kind != GOLDEN_LAYOUT_BGRX &&
                     kind != GOLDEN_LAYOUT_RGB && kind != GOLDEN_LAYOUT_BGR &&
                     kind != GOLDEN_LAYOUT_RGB565;
    for (uint32_t y = 0; y < frame->height && (survey.grey || (survey.opaque && has_alpha)); y++)
        golden_survey_row(&survey, golden_storage_view(frame, y, survey.wide, scratch));
    return survey;
}

static golden_storage golden_storage_direct(const golden_survey *survey, bool alpha) {
    golden_png_color grey = alpha ? GOLDEN_PNG_GREY_ALPHA : GOLDEN_PNG_GREY;
    golden_png_color rgb = alpha ? GOLDEN_PNG_RGBA : GOLDEN_PNG_RGB;
    return (golden_storage){.color = survey->grey ? grey : rgb, .depth = survey->wide ? 16 : 8};
}

void golden_plain_storage(const golden_pixels *frame, uint8_t *scratch, golden_storage *storage) {
    golden_survey survey = golden_survey_frame(frame, scratch);
    *storage = golden_storage_direct(&survey, !survey.opaque);
}

#ifndef GOLDEN_NO_SMALL_WRITER
/* ---- Keys and palettes ----------------------------------------------------------------------- */

/* Red, green, blue and alpha in 16 bits each, red highest, and not scaled. */
GOLDEN_INLINE uint64_t golden_storage_pixel(const uint8_t *row, size_t x, bool wide) {
    uint64_t pixel = 0;
    for (size_t i = 4 * x; i < 4 * x + 4; i++)
        pixel = pixel << 16 | (wide ? golden_load16(row + 2 * i) : row[i]);
    return pixel;
}

/* The colour of the first pixel that is not opaque. */
static uint64_t golden_survey_first_clear(const golden_survey *survey, uint64_t full) {
    uint64_t pixel = full;
    for (uint32_t y = 0; y < survey->frame->height && (pixel & full) == full; y++) {
        const uint8_t *row = golden_storage_view(survey->frame, y, survey->wide, survey->scratch);
        for (size_t x = 0; x < survey->frame->width && (pixel & full) == full; x++)
            pixel = golden_storage_pixel(row, x, survey->wide);
    }
    return pixel >> 16;
}

/* A key serves when one colour is always transparent, and all others always opaque. */
static bool golden_survey_key(const golden_survey *survey, uint16_t key[3]) {
    uint64_t full = survey->wide ? 0xffff : 0xff, color = golden_survey_first_clear(survey, full);
    for (uint32_t y = 0; y < survey->frame->height; y++) {
        const uint8_t *row = golden_storage_view(survey->frame, y, survey->wide, survey->scratch);
        for (size_t x = 0; x < survey->frame->width; x++) {
            uint64_t pixel = golden_storage_pixel(row, x, survey->wide);
            if ((pixel & full) != (pixel >> 16 == color ? 0 : full))
                return false;
        }
    }
    for (unsigned i = 0; i < 3; i++)
        key[i] = (uint16_t)(color >> (32 - 16 * i));
    return true;
}

/* The slot that holds the colour, or the free one where it belongs. */
GOLDEN_INLINE size_t golden_color_slot(const golden_color_index *index, const golden_color *palette,
                                       golden_color color) {
    size_t slot = (uint32_t)(color * 0x9e3779b1u) >> (32 - GOLDEN_COLOR_SLOTS_NBITS);
    while (index->slots[slot] && palette[index->slots[slot] - 1] != color)
        slot = (slot + 1) % GOLDEN_COUNT(index->slots);
    return slot;
}

void golden_index_colors(const golden_storage *storage, golden_color_index *index) {
    memset(index, 0, sizeof *index);
    for (size_t i = storage->ncolors; i > 0; i--)
        index->slots[golden_color_slot(index, storage->palette, storage->palette[i - 1])] =
            (uint16_t)i;
}

/* Lists the colours, and counts the runs of each. False if there are too many. */
static bool golden_survey_colors(const golden_survey *survey, golden_storage *storage,
                                 uint64_t nruns[256]) {
    golden_color_index index = {{0}};
    for (uint32_t y = 0; y < survey->frame->height; y++) {
        const uint8_t *row = golden_storage_view(survey->frame, y, false, survey->scratch);
        for (size_t x = 0; x < survey->frame->width; x++) {
            golden_color color = golden_load_be32(row + 4 * x);
            if (x && color == golden_load_be32(row + 4 * x - 4))
                continue;
            uint16_t *slot = &index.slots[golden_color_slot(&index, storage->palette, color)];
            if (!*slot) {
                if (storage->ncolors == 256)
                    return false;
                storage->palette[storage->ncolors++] = color;
                *slot = (uint16_t)storage->ncolors;
            }
            nruns[*slot - 1]++;
        }
    }
    return true;
}

/* The fewest bits that hold each of the palette's greys exactly. */
static unsigned golden_storage_grey_depth(const golden_storage *colors) {
    unsigned depth = 1;
    for (size_t i = 0; i < colors->ncolors; i++)
        while ((colors->palette[i] >> 24) % (255 / ((1u << depth) - 1)))
            depth *= 2;
    return depth;
}

/* Sorts by rank, but with opaque colours last, where tRNS need not list them. */
static void golden_storage_sort(golden_storage *storage, uint64_t ranks[256]) {
    golden_color *palette = storage->palette;
    for (size_t i = 0; i < storage->ncolors; i++) {
        golden_color color = palette[i];
        uint64_t rank = ranks[i] | (uint64_t)((color & 255) == 255) << 63;
        size_t place = i;
        for (; place > 0 && ranks[place - 1] > rank; place--) {
            ranks[place] = ranks[place - 1];
            palette[place] = palette[place - 1];
        }
        ranks[place] = rank;
        palette[place] = color;
    }
}

/* By lightness, so that filters find neighbours alike; by use, so that a block's header finds its
 * code lengths in runs; and, where fewer bits would do, in whole bytes, which match at any x. */
static size_t golden_storage_list_palettes(const golden_storage *colors, const uint64_t nruns[256],
                                           golden_storage *storages) {
    uint64_t by_lightness[256], by_use[256];
    for (size_t i = 0; i < colors->ncolors; i++) {
        golden_color color = colors->palette[i];
        uint32_t lightness =
            77 * (color >> 24) + 150 * (color >> 16 & 255) + 29 * (color >> 8 & 255);
        by_lightness[i] = (color & 255) << 16 | lightness;
        by_use[i] = (UINT64_MAX >> 1) - nruns[i];
    }
    storages[0] = *colors;
    while (colors->ncolors > (size_t)1 << storages[0].depth)
        storages[0].depth *= 2;
    storages[1] = storages[0];
    golden_storage_sort(&storages[0], by_lightness);
    golden_storage_sort(&storages[1], by_use);
    if (storages[0].depth == 8)
        return 2;
    storages[2] = storages[0];
    storages[2].depth = 8;
    return 3;
}

size_t golden_list_storages(const golden_pixels *frame, golden_storage_family family,
                            uint8_t *scratch, golden_storage storages[GOLDEN_STORAGES_MAX]) {
    golden_survey survey = golden_survey_frame(frame, scratch);
    survey.grey &= family != GOLDEN_FAMILY_COLOR;
    uint16_t key[3] = {0};
    bool keyed = !survey.opaque && golden_survey_key(&survey, key);
    storages[0] = golden_storage_direct(&survey, !survey.opaque && !keyed);
    storages[0].keyed = keyed;
    memcpy(storages[0].key, key, sizeof key);

    golden_storage colors = {.color = GOLDEN_PNG_PALETTE, .depth = 1};
    uint64_t nruns[256] = {0};
    if (survey.wide || !golden_survey_colors(&survey, &colors, nruns))
        return 1;
    size_t count = 1;
    unsigned depth = storages[0].color == GOLDEN_PNG_GREY ? golden_storage_grey_depth(&colors) : 8;
    if (depth < 8) {
        storages[count] = storages[0];
        storages[count].depth = depth;
        storages[count++].key[0] >>= 8 - depth;
    }
    if (family != GOLDEN_FAMILY_GREY)
        count += golden_storage_list_palettes(&colors, nruns, storages + count);
    return count;
}
#endif

/* ---- Packing --------------------------------------------------------------------------------- */

/* Bit i is set if channel i of RGBA is stored. Red stands for grey, and for an index. */
static unsigned golden_storage_channels(const golden_storage *storage) {
    unsigned colors = storage->color == GOLDEN_PNG_RGB || storage->color == GOLDEN_PNG_RGBA ? 7 : 1;
    return colors | (storage->color >= GOLDEN_PNG_GREY_ALPHA ? 8u : 0);
}

unsigned golden_storage_pixel_nbits(const golden_storage *storage) {
    unsigned channels = golden_storage_channels(storage);
    return storage->depth * ((channels & 2 ? 3 : 1) + (channels >> 3));
}

size_t golden_storage_row_nbytes(const golden_storage *storage, uint32_t width) {
    return ((size_t)width * golden_storage_pixel_nbits(storage) + 7) / 8;
}

static void golden_pack_wide(const uint8_t *row, size_t width, unsigned channels, uint8_t *out) {
    for (size_t i = 0; i < 4 * width; i++) {
        if (channels >> i % 4 & 1) {
            uint16_t sample = golden_load16(row + 2 * i);
            *out++ = (uint8_t)(sample >> 8);
            *out++ = (uint8_t)sample;
        }
    }
}

/* Each store's last byte is overwritten by the next. */
static void golden_pack_rgb(const uint8_t *row, size_t width, uint8_t *out) {
    size_t x = 0;
    for (; x + 4 <= width; x += 4, row += 16, out += 12) {
        memcpy(out, row, 4);
        memcpy(out + 3, row + 4, 4);
        memcpy(out + 6, row + 8, 4);
        memcpy(out + 9, row + 12, 4);
    }
    for (; x < width; x++, row += 4, out += 3)
        memcpy(out, row, 4);
}

#ifndef GOLDEN_NO_SMALL_WRITER
/* One byte for each index. Pictures with a palette are mostly runs, which are passed by fours. */
static void golden_pack_indices(const uint8_t *row, size_t width, const golden_storage *storage,
                                const golden_color_index *index, uint8_t *out) {
    for (size_t x = 0; x < width;) {
        const golden_color color = golden_load_be32(row + 4 * x);
        const uint64_t pair = golden_load32(row + 4 * x) * UINT64_C(0x100000001);
        const uint8_t value =
            (uint8_t)(index->slots[golden_color_slot(index, storage->palette, color)] - 1);
        out[x++] = value;
        for (; x + 4 <= width && golden_load64(row + 4 * x) == pair &&
               golden_load64(row + 4 * x + 8) == pair;
             x += 4)
            memset(out + x, value, 4);
    }
}

/* Packs a byte for each pixel into fewer, in place. A grey keeps its top bits. */
static void golden_pack_bits(uint8_t *row, size_t width, const golden_storage *storage) {
    const unsigned depth = storage->depth, drop = storage->color == GOLDEN_PNG_GREY ? 8 - depth : 0;
    uint8_t *out = row;
    for (size_t x = 0; x < width;) {
        unsigned bits = 0;
        for (unsigned nbits = 0; nbits < 8; nbits += depth, x++)
            bits = bits << depth | (x < width ? (unsigned)row[x] >> drop : 0);
        *out++ = (uint8_t)bits;
    }
}
#endif

void golden_pack_row(const golden_pixels *frame, uint32_t y, const golden_storage *storage,
                     const golden_color_index *index, uint8_t *scratch, uint8_t *out) {
    size_t width = frame->width;
    if (storage->depth == 8 &&
        ((frame->layout.kind == GOLDEN_LAYOUT_RGB && storage->color == GOLDEN_PNG_RGB) ||
         (frame->is_grey && storage->color == GOLDEN_PNG_GREY))) {
        memcpy(out, golden_pixels_row(frame, y), golden_storage_row_nbytes(storage, frame->width));
        return;
    }
    const uint8_t *row = golden_storage_view(frame, y, storage->depth == 16, scratch);
    if (storage->depth == 16) {
        golden_pack_wide(row, width, golden_storage_channels(storage), out);
    } else if (storage->color == GOLDEN_PNG_RGBA) {
        memcpy(out, row, 4 * width);
    } else if (storage->color == GOLDEN_PNG_RGB) {
        golden_pack_rgb(row, width, out);
    } else if (storage->color == GOLDEN_PNG_GREY_ALPHA) {
        for (size_t x = 0; x < width; x++)
            memcpy(out + 2 * x, row + 4 * x + 2, 2);
    } else if (storage->color == GOLDEN_PNG_GREY) {
        for (size_t x = 0; x < width; x++)
            out[x] = row[4 * x];
    }
#ifndef GOLDEN_NO_SMALL_WRITER
    if (storage->color == GOLDEN_PNG_PALETTE)
        golden_pack_indices(row, width, storage, index, out);
    if (storage->depth < 8)
        golden_pack_bits(out, width, storage);
#else
    (void)index;
#endif
}
