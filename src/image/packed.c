/* From channel masks to a layout, and from its pixels to RGBA. */
#include "image/packed.h"
#include "base/bytes.h"

/* Which byte in memory a channel is, or -1 if it is not exactly one. */
static int golden_field_byte(const golden_layout *layout, size_t channel) {
    const golden_field field = layout->fields[channel];
    if (field.nbits != 8 || field.shift % 8 != 0)
        return -1;
    return (int)(layout->lsb_first ? field.shift : layout->pixel_nbits - 8 - field.shift) / 8;
}

static golden_layout_kind golden_packed_kind(const golden_layout *layout,
                                             golden_channel_masks masks) {
    const int red = golden_field_byte(layout, 0), blue = golden_field_byte(layout, 2);
    const bool ordered = golden_field_byte(layout, 1) == 1 && red + blue == 2 && red * blue == 0;
    if (ordered && layout->pixel_nbits == 24)
        return red == 0 ? GOLDEN_LAYOUT_RGB : GOLDEN_LAYOUT_BGR;
    if (ordered && layout->pixel_nbits == 32 && !masks.alpha)
        return red == 0 ? GOLDEN_LAYOUT_RGBX : GOLDEN_LAYOUT_BGRX;
    if (ordered && layout->pixel_nbits == 32 && golden_field_byte(layout, 3) == 3)
        return red == 0 ? GOLDEN_LAYOUT_RGBA : GOLDEN_LAYOUT_BGRA;
    if (layout->pixel_nbits == 16 && layout->lsb_first == golden_cpu_is_lsb_first() &&
        masks.red == 0xf800 && masks.green == 0x7e0 && masks.blue == 0x1f)
        return GOLDEN_LAYOUT_RGB565;
    return GOLDEN_LAYOUT_PACKED;
}

const char *golden_layout_set_masks(golden_layout *layout, golden_channel_masks masks) {
    const uint64_t each[4] = {masks.red, masks.green, masks.blue, masks.alpha};
    const bool grey = masks.red == masks.green && masks.red == masks.blue;
    uint64_t taken = 0;
    for (size_t i = 0; i < 4; i++) {
        if (!each[i])
            continue;
        const unsigned shift = golden_lowest_bit(each[i]), end = golden_highest_bit(each[i]) + 1;
        if (end > layout->pixel_nbits)
            return "have bits outside the pixel";
        if (end - shift > 16)
            return "give a channel more than 16 bits";
        if (each[i] >> shift != (1U << (end - shift)) - 1)
            return "have a gap within a channel";
        if (taken & each[i] && (i == 3 || !grey))
            return "overlap";
        taken |= each[i];
        layout->fields[i] = (golden_field){(uint8_t)shift, (uint8_t)(end - shift)};
    }
    if (!taken)
        return "are all 0";
    layout->kind = golden_packed_kind(layout, masks);
    if (layout->kind != GOLDEN_LAYOUT_PACKED) {
        memset(layout->fields, 0, sizeof layout->fields);
        layout->lsb_first = false;
    }
    return NULL;
}

/* Repeating a channel's bits is a multiplication by a 1 at each place where a copy starts. Up to 8
 * bits are always widened to 8 first, so that a channel means the same beside a deeper one. */
typedef struct golden_widening {
    unsigned shift;
    uint32_t mask, copies, spare_nbits, scale;
    uint32_t absent; /* the value of a channel that the pixel lacks, at 8 bits */
} golden_widening;

static golden_widening golden_widening_of(golden_field field, bool is_alpha, bool wide) {
    const unsigned nbits = field.nbits, target = nbits > 8 ? 16 : 8;
    golden_widening widening = {.shift = field.shift,
                                .mask = (1U << nbits) - 1,
                                .scale = wide && target == 8 ? 257 : 1,
                                .absent = is_alpha && !nbits ? 255 : 0};
    for (unsigned made = 0; nbits && made < target; made += nbits) {
        widening.copies |= 1U << made;
        widening.spare_nbits = made + nbits - target;
    }
    return widening;
}

GOLDEN_INLINE uint32_t golden_widen(const golden_widening *widening, uint64_t pixel) {
    const uint32_t value = (uint32_t)(pixel >> widening->shift) & widening->mask;
    return (value * widening->copies >> widening->spare_nbits) | widening->absent;
}

GOLDEN_INLINE void golden_unpack_fields(const golden_layout *layout, const uint8_t *row,
                                        size_t width, uint8_t *out, size_t nbytes, bool wide) {
    const bool lsb_first = layout->lsb_first;
    golden_widening channels[4];
    for (size_t i = 0; i < 4; i++)
        channels[i] = golden_widening_of(layout->fields[i], i == 3, wide);
    for (size_t x = 0; x < width; x++, row += nbytes) {
        uint64_t pixel = 0;
        for (size_t i = 0; i < nbytes; i++)
            pixel = pixel << 8 | row[lsb_first ? nbytes - 1 - i : i];
        if (wide) {
            for (size_t i = 0; i < 4; i++)
                golden_store16(out + 8 * x + 2 * i,
                               (uint16_t)(golden_widen(&channels[i], pixel) * channels[i].scale));
        } else {
            golden_store_be32(out + 4 * x, golden_widen(&channels[0], pixel) << 24 |
                                               golden_widen(&channels[1], pixel) << 16 |
                                               golden_widen(&channels[2], pixel) << 8 |
                                               golden_widen(&channels[3], pixel));
        }
    }
}

/* Channels that are whole bytes, as in ARGB and ABGR, need only be picked. */
static bool golden_unpack_bytes(const golden_layout *layout, const uint8_t *row, size_t width,
                                uint8_t *out) {
    const uint8_t opaque = layout->fields[3].nbits ? 0 : 255;
    const int red = golden_field_byte(layout, 0), green = golden_field_byte(layout, 1),
              blue = golden_field_byte(layout, 2),
              alpha = opaque ? 0 : golden_field_byte(layout, 3);
    if (red < 0 || green < 0 || blue < 0 || alpha < 0)
        return false;
    for (const size_t step = layout->pixel_nbits / 8; width--; row += step, out += 4) {
        out[0] = row[red];
        out[1] = row[green];
        out[2] = row[blue];
        out[3] = row[alpha] | opaque;
    }
    return true;
}

void golden_unpack(const golden_layout *layout, const uint8_t *row, size_t width, uint8_t *out) {
    const bool wide = golden_layout_is_wide(layout);
    if (!wide && layout->pixel_nbits == 16)
        golden_unpack_fields(layout, row, width, out, 2, false);
    else if (!golden_unpack_bytes(layout, row, width, out))
        golden_unpack_fields(layout, row, width, out, layout->pixel_nbits / 8, wide);
}
