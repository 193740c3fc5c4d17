/* Expanding rows to RGBA of 16 bits, and to straight alpha. */
#include "base/bytes.h"
#include "image/packed.h"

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

/* A float has 24 bits, so its product with 65535 is exact in a double, and the result is the same
 * on every CPU. */
static void golden_expand_floats(const golden_layout *layout, const uint8_t *row, size_t width,
                                 uint8_t *out) {
    const size_t nsamples = layout->pixel_nbits / 32;
    for (size_t x = 0; x < width; x++, row += 4 * nsamples) {
        for (size_t i = 0; i < 4; i++) {
            float value = 1;
            if (i < 3 || nsamples == 4)
                memcpy(&value, row + (nsamples == 1 ? 0 : 4 * i), sizeof value);
            value = value > 0 ? GOLDEN_MIN(value, 1) : 0;
            golden_store16(out + 8 * x + 2 * i,
                           (uint16_t)(((uint32_t)((double)value * (2 * UINT16_MAX)) + 1) / 2));
        }
    }
}

static void golden_expand_samples(const golden_layout *layout, const uint8_t *row, uint32_t width,
                                  uint8_t *out) {
    const size_t nsamples = (size_t)width * 4;
    if (!golden_layout_is_wide(layout)) {
        /* The bytes go in the second half, where widening reads each before it is overwritten. */
        const uint8_t *narrow = golden_expand(layout, row, width, out + nsamples);
        for (size_t i = 0; i < nsamples; i++)
            golden_store16(out + 2 * i, (uint16_t)(narrow[i] * 257));
    } else if (layout->kind == GOLDEN_LAYOUT_WIDE) {
        golden_expand_big_endian(layout, row, width, out);
    } else if (layout->kind == GOLDEN_LAYOUT_PACKED) {
        golden_unpack(layout, row, width, out);
    } else if (layout->kind == GOLDEN_LAYOUT_FLOAT) {
        golden_expand_floats(layout, row, width, out);
    } else {
        memcpy(out, row, 2 * nsamples);
    }
}

/* Rounds to the nearest, so that multiplying alpha in again gives back every colour that is not
 * above its alpha: the error of half a level shrinks by alpha / full. */
GOLDEN_INLINE uint32_t golden_over_alpha(uint32_t value, uint32_t alpha, uint32_t full) {
    return alpha ? GOLDEN_MIN((value * full + alpha / 2) / alpha, full) : 0;
}

/* A comparison multiplies alpha into a pixel that has only 8 bits' worth as it would at 8 bits. A
 * premultiplied pixel that is saved as such a one is rounded likewise, to equal its own PNG. */
static void golden_round_as_saved(uint8_t *row, size_t npixels) {
    for (; npixels--; row += 8) {
        uint16_t p[4];
        memcpy(p, row, sizeof p);
        bool narrow = p[3] != UINT16_MAX && p[3] % 257 == 0;
        for (size_t i = 0; i < 3 && narrow; i++) {
            const uint32_t straight = golden_over_alpha(p[i], p[3], UINT16_MAX);
            narrow = p[i] <= p[3] && straight % 257 == 0;
            p[i] = (uint16_t)(golden_times_alpha(straight / 257, p[3] / 257U) * 257);
        }
        if (narrow)
            memcpy(row, p, sizeof p);
    }
}

void golden_expand_wide(const golden_layout *layout, const uint8_t *row, uint32_t width,
                        uint8_t *out) {
    golden_expand_samples(layout, row, width, out);
    if (layout->premultiplied && golden_layout_is_wide(layout))
        golden_round_as_saved(out, width);
}

void golden_expand_straight(const golden_layout *layout, const uint8_t *row, uint32_t width,
                            uint8_t *out) {
    const bool wide = golden_layout_is_wide(layout);
    if (wide)
        golden_expand_samples(layout, row, width, out);
    else if (golden_expand(layout, row, width, out) != out)
        memcpy(out, row, (size_t)width * 4);
    for (size_t x = 0; layout->premultiplied && !wide && x < width; x++, out += 4)
        for (size_t i = 0; i < 3 && out[3] != 255; i++)
            out[i] = (uint8_t)golden_over_alpha(out[i], out[3], 255);
    for (size_t x = 0; layout->premultiplied && wide && x < width; x++, out += 8)
        for (size_t i = 0; i < 6; i += 2)
            golden_store16(out + i,
                           (uint16_t)golden_over_alpha(golden_load16(out + i),
                                                       golden_load16(out + 6), UINT16_MAX));
}
