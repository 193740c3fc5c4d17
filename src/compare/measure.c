/* From two rows to their deltas, and from deltas to figures. */
#include "compare/measure.h"
#include "base/bytes.h"
#include "kernels/convert.h"
#include "kernels/delta.h"

static size_t golden_measure_row_space(const golden_measure *measure) {
    return ((size_t)measure->width * measure->step + 63) / 64 * 64;
}

/* Zeros follow the deltas, so that they can be tallied in whole vectors. */
static size_t golden_measure_ndeltas(const golden_measure *measure) {
    return ((size_t)measure->width + 63) / 64 * 64;
}

static bool golden_is_plain_rgb(const golden_layout *layout) {
    return layout->kind == GOLDEN_LAYOUT_RGB && !layout->keyed;
}

static bool golden_is_opaque_palette(const golden_layout *layout) {
    bool opaque = layout->kind == GOLDEN_LAYOUT_INDEXED;
    for (unsigned i = 0; i < layout->ncolors; i++)
        opaque &= layout->palette[i][3] == 255;
    return opaque;
}

static golden_shortcut golden_measure_find_shortcut(golden_measure *measure) {
    const golden_layout *const *layouts = measure->layouts;
    if (golden_layouts_equal(layouts[0], layouts[1]))
        return GOLDEN_SHORTCUT_TAKEN;
    bool ordered[2], indexed[2];
    for (size_t side = 0; side < 2; side++) {
        const golden_layout *layout = layouts[side];
        ordered[side] = golden_layout_reorder(layout, &measure->orders[side]) && !layout->keyed;
        indexed[side] = layout->kind == GOLDEN_LAYOUT_INDEXED && layout->pixel_nbits == 8;
        if (measure->multiplies[side])
            return GOLDEN_SHORTCUT_NONE;
    }
    for (size_t side = 0; side < 2; side++)
        if (indexed[side] && ordered[1 - side]) {
            golden_lookup_init(&measure->lookup, layouts[side]->palette, measure->orders[1 - side]);
            return side ? GOLDEN_SHORTCUT_ACTUAL_INDEXED : GOLDEN_SHORTCUT_EXPECTED_INDEXED;
        }
    return ordered[0] && ordered[1] && golden_reorder_is_free() ? GOLDEN_SHORTCUT_REORDER
                                                                : GOLDEN_SHORTCUT_NONE;
}

size_t golden_measure_init(golden_measure *measure, const golden_layout *expected,
                           const golden_layout *actual, uint32_t width,
                           const golden_options *options, golden_result *result) {
    const bool wide = golden_layout_is_wide(expected) || golden_layout_is_wide(actual);
    const bool rgb = golden_is_plain_rgb(expected) && golden_is_plain_rgb(actual);
    *measure = (golden_measure){.layouts = {expected, actual},
                                .width = width,
                                .tolerance = (uint8_t)options->limits.tolerance,
                                .ignore_invisible = options->ignore_invisible,
                                .premultiplied = options->premultiplied ||
                                                 expected->premultiplied || actual->premultiplied,
                                .step = wide  ? 8
                                        : rgb ? 3
                                              : 4,
                                .result = result};
    return golden_measure_ndeltas(measure) + 2 * golden_measure_row_space(measure);
}

void golden_measure_place(golden_measure *measure, uint8_t *space) {
    for (size_t side = 0; side < 2; side++) {
        const golden_layout *layout = measure->layouts[side];
        measure->multiplies[side] = measure->premultiplied && !layout->premultiplied &&
                                    !golden_is_plain_rgb(layout) &&
                                    !golden_is_opaque_palette(layout);
    }
    measure->shortcut = golden_measure_find_shortcut(measure);
    measure->pixels[0] = space;
    measure->pixels[1] = space + golden_measure_row_space(measure);
    measure->deltas = space + 2 * golden_measure_row_space(measure);
    memset(measure->deltas + measure->width, 0, golden_measure_ndeltas(measure) - measure->width);
}

/* A pixel that has only 8 bits' worth is rounded as at 8 bits, so that a picture and its 16-bit
 * copy stay identical. */
static void golden_premultiply_wide(uint8_t *row, size_t npixels) {
    for (; npixels--; row += 8) {
        uint16_t p[4];
        memcpy(p, row, sizeof p);
        const bool narrow =
            p[0] % 257 == 0 && p[1] % 257 == 0 && p[2] % 257 == 0 && p[3] % 257 == 0;
        for (size_t i = 0; i < 3; i++)
            p[i] = (uint16_t)(narrow ? golden_times_alpha(p[i] / 257U, p[3] / 257U) * 257U
                                     : ((uint32_t)p[i] * p[3] + UINT16_MAX / 2) / UINT16_MAX);
        memcpy(row, p, sizeof p);
    }
}

/* One side's row in the form in which it is compared. */
static const uint8_t *golden_measure_prepare(const golden_measure *measure, size_t side,
                                             const uint8_t *row) {
    const golden_layout *layout = measure->layouts[side];
    const bool multiply = measure->multiplies[side];
    uint8_t *space = measure->pixels[side];
    if (measure->step == 3)
        return row;
    if (measure->step == 8) {
        golden_expand_wide(layout, row, measure->width, space);
        if (multiply)
            golden_premultiply_wide(space, measure->width);
        return space;
    }
    row = golden_expand(layout, row, measure->width, space);
    if (!multiply)
        return row;
    golden_premultiply_row(space, row, measure->width);
    return space;
}

static void golden_measure_prepare_both(golden_measure *measure, const golden_row *row) {
    /* A row that was held back is a copy, and its original is gone. */
    if (measure->prepared_from == row->pixels[0] && measure->prepared_y == row->y)
        return;
    measure->prepared_from = row->pixels[0];
    measure->prepared_y = row->y;
    for (size_t side = 0; side < 2; side++)
        measure->prepared[side] = golden_measure_prepare(measure, side, row->pixels[side]);
}

/* True only for equal rows. False may also mean that there is no quick way to tell. */
static bool golden_measure_is_quickly_equal(const golden_measure *measure, const uint8_t *a,
                                            const uint8_t *b) {
    switch (measure->shortcut) {
    case GOLDEN_SHORTCUT_REORDER:
        return golden_equal_as_rgba(a, measure->orders[0], b, measure->orders[1], measure->width);
    case GOLDEN_SHORTCUT_EXPECTED_INDEXED:
        return golden_lookup_equal(&measure->lookup, a, b, measure->width);
    case GOLDEN_SHORTCUT_ACTUAL_INDEXED:
        return golden_lookup_equal(&measure->lookup, b, a, measure->width);
    default:
        return false;
    }
}

/* Deltas are rounded up, so that no difference is lost. */
static void golden_deltas_wide(uint8_t *deltas, const uint8_t *a, const uint8_t *b,
                               size_t npixels) {
    for (size_t x = 0; x < npixels; x++, a += 8, b += 8) {
        int32_t largest = 0;
        for (size_t i = 0; i < 8; i += 2) {
            const int32_t difference = (int32_t)golden_load16(a + i) - golden_load16(b + i);
            largest = GOLDEN_MAX(largest, difference < 0 ? -difference : difference);
        }
        deltas[x] = (uint8_t)((largest + 256) / 257);
    }
}

static golden_color golden_measure_color(const golden_measure *measure, const uint8_t *row,
                                         size_t x) {
    const uint8_t *p = row + x * measure->step;
    golden_color color = 0;
    for (size_t i = 0; i < 4; i++)
        color = color << 8 | (measure->step == 8  ? (uint32_t)golden_load16(p + 2 * i) >> 8
                              : i < measure->step ? p[i]
                                                  : 255U);
    return color;
}

static bool golden_measure_is_clear(const golden_measure *measure, size_t side, size_t x) {
    const uint8_t *row = measure->prepared[side];
    return measure->step == 8 ? golden_load16(row + 8 * x + 6) == 0 : row[4 * x + 3] == 0;
}

static bool golden_measure_is_invisible(const golden_measure *measure, size_t x) {
    return golden_measure_is_clear(measure, 0, x) && golden_measure_is_clear(measure, 1, x);
}

bool golden_is_overbright(golden_color color) {
    const unsigned alpha = color & 255;
    return color >> 24 > alpha || (color >> 16 & 255) > alpha || (color >> 8 & 255) > alpha;
}

static void golden_measure_note_worst(golden_measure *measure, const golden_row *row,
                                      const golden_tally *tally) {
    golden_result *result = measure->result;
    size_t x = tally->first;
    while (row->deltas[x] != tally->largest)
        x++;
    golden_measure_prepare_both(measure, row);
    result->worst_delta = tally->largest;
    result->worst_x = (uint32_t)x;
    result->worst_y = row->y;
    result->worst_expected = golden_measure_color(measure, measure->prepared[0], x);
    result->worst_actual = golden_measure_color(measure, measure->prepared[1], x);
    measure->overbright = measure->premultiplied && golden_is_overbright(result->worst_actual);
}

const uint8_t *golden_measure_deltas(golden_measure *measure, const golden_row *row) {
    const size_t width = measure->width, step = measure->step;
    const uint8_t *masked = row->masked;
    uint8_t *deltas = measure->deltas;
    if (golden_measure_is_quickly_equal(measure, row->pixels[0], row->pixels[1]))
        return NULL;
    golden_measure_prepare_both(measure, row);
    const uint8_t *a = measure->prepared[0], *b = measure->prepared[1];
    if (measure->shortcut == GOLDEN_SHORTCUT_NONE && golden_rows_equal(a, b, width * step))
        return NULL;
    bool invisible = true;
    if (step == 8)
        golden_deltas_wide(deltas, a, b, width);
    else
        invisible = golden_deltas(deltas, a, b, width, step);
    for (size_t x = 0; masked && x < width; x++)
        deltas[x] = masked[x] ? 0 : deltas[x];
    if (invisible && measure->ignore_invisible) {
        for (size_t x = 0; x < width; x++)
            deltas[x] = golden_measure_is_invisible(measure, x) ? 0 : deltas[x];
    } else if (invisible) {
        measure->invisible_end = row->y + 1;
    }
    return deltas;
}

bool golden_measure_count(golden_measure *measure, const golden_row *row) {
    const golden_tally tally =
        golden_tally_bytes(row->deltas, golden_measure_ndeltas(measure), measure->tolerance);
    if (tally.nonzero == 0)
        return false;
    golden_result *result = measure->result;
    golden_rect *box = &result->box;
    if (result->differing == 0)
        *box = (golden_rect){(uint32_t)tally.first, row->y, 0, 0};
    const uint32_t right = GOLDEN_MAX(box->x + box->width, (uint32_t)tally.end);
    box->x = GOLDEN_MIN(box->x, (uint32_t)tally.first);
    box->width = right - box->x;
    box->height = row->y + 1 - box->y;
    result->differing += tally.nonzero;
    result->strays += tally.above;
    if (tally.largest > result->worst_delta)
        golden_measure_note_worst(measure, row, &tally);
    if (row->y < measure->invisible_end) {
        golden_measure_prepare_both(measure, row);
        for (size_t x = tally.first; x < tally.end; x++)
            result->invisible += row->deltas[x] && golden_measure_is_invisible(measure, x);
    }
    return true;
}
