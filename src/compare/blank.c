/* Whether a flat frame would pass a golden. A census of the golden finds the colours that have the
 * best chance, and the real comparison tries each. */
#include "compare/blank.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "compare/compare.h"
#include "compare/limits.h"
#include "compare/mask.h"
#include "kernels/delta.h"

#include <inttypes.h>

/* A count of one colour, less one for each pixel that was set against it. */
typedef struct golden_ballot {
    golden_color color;
    uint64_t lead;
} golden_ballot;

typedef struct golden_census {
    golden_picture picture;
    golden_mask mask;
    const golden_options *options;
    uint8_t *pixels;
    uint8_t low[2][4], high[2][4]; /* of each channel: over all pixels, and the unmasked ones */
    /* Of two unequal pixels, at least one differs from any flat frame. Of two that are more than
     * twice the tolerance apart, at least one is a stray. Each such pair spends a budget. */
    golden_ballot unequal, apart;
    uint64_t nunequal, napart, most_differing, most_strays;
    golden_ballot common[64]; /* by a hash of the colour */
} golden_census;

static unsigned golden_color_distance(golden_color a, golden_color b) {
    unsigned distance = 0;
    for (; a != b; a >>= 8, b >>= 8)
        distance =
            GOLDEN_MAX(distance, GOLDEN_MAX(a & 255, b & 255) - GOLDEN_MIN(a & 255, b & 255));
    return distance;
}

/* Boyer and Moore's vote, which leaves a colour that has a majority in the lead. Pixels that are
 * within `gap` of the leader, but not equal to it, abstain. Returns how many were paired off. */
static uint64_t golden_vote(golden_ballot *ballot, golden_color color, uint64_t count,
                            unsigned gap) {
    if (color == ballot->color) {
        ballot->lead += count;
        return 0;
    }
    if (ballot->lead && golden_color_distance(color, ballot->color) <= gap)
        return 0;
    const uint64_t npairs = GOLDEN_MIN(count, ballot->lead);
    *ballot = count > npairs ? (golden_ballot){color, count - npairs}
                             : (golden_ballot){ballot->color, ballot->lead - npairs};
    return npairs;
}

static void golden_census_run(golden_census *census, const uint8_t *pixel, uint32_t count,
                              bool masked) {
    /* Colour under alpha 0 shows nothing. */
    const golden_color color = pixel[3] ? golden_load_be32(pixel) : 0;
    for (size_t set = 0; set < 2U - masked; set++)
        for (size_t i = 0; i < 4; i++) {
            const uint8_t value = (uint8_t)(color >> (24 - 8 * i));
            census->low[set][i] = GOLDEN_MIN(census->low[set][i], value);
            census->high[set][i] = GOLDEN_MAX(census->high[set][i], value);
        }
    if (masked)
        return;
    census->nunequal += golden_vote(&census->unequal, color, count, 0);
    census->napart +=
        golden_vote(&census->apart, color, count, 2 * census->options->limits.tolerance);
    golden_vote(&census->common[(uint32_t)(color * 0x9e3779b1U) >> 26], golden_load_be32(pixel),
                count, 0);
}

static golden_status golden_census_row(void *context, uint32_t y, const uint8_t *row,
                                       golden_error *error) {
    golden_census *census = context;
    const golden_layout *layout = &census->picture.source.layout;
    const size_t width = census->picture.source.size.width;
    const uint8_t *masked = NULL;
    const golden_status status = golden_mask_row(&census->mask, y, &masked, error);
    if (status != GOLDEN_OK)
        return status;
    row = golden_expand_narrow(layout, row, (uint32_t)width, census->pixels);
    for (size_t x = 0, end = 0; x < width; x = end) {
        while (!masked && end + 32 < width &&
               golden_rows_equal(row + 4 * end, row + 4 * end + 4, 128))
            end += 32;
        for (end++; end < width && golden_load32(row + 4 * end) == golden_load32(row + 4 * x) &&
                    (!masked || masked[end] == masked[x]);)
            end++;
        golden_census_run(census, row + 4 * x, (uint32_t)(end - x), masked && masked[x]);
    }
    return census->nunequal > census->most_differing || census->napart > census->most_strays
               ? GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "no flat frame can pass")
               : GOLDEN_OK;
}

/* False if no flat frame can pass, or the golden cannot be read. */
static bool golden_census_take(golden_census *census, const golden_input *golden) {
    const golden_options *options = census->options;
    const golden_source *source = &census->picture.source;
    golden_error error;
    if (golden_limits_validate(&options->limits, &error) != GOLDEN_OK ||
        golden_picture_open(&census->picture, golden, options, &error) != GOLDEN_OK ||
        golden_mask_open(&census->mask, options, source, &error) != GOLDEN_OK)
        return false;
    const uint64_t npixels = (uint64_t)source->size.width * source->size.height;
    census->most_differing = golden_budget_pixels(options->limits.area, npixels);
    census->most_strays = golden_budget_pixels(options->limits.strays, npixels);
    memset(census->low, 255, sizeof census->low);
    census->pixels = golden_allocate(options->allocator, source->size.width, 8);
    return census->pixels &&
           golden_picture_read(&census->picture, golden_census_row, census, &error) == GOLDEN_OK;
}

/* A golden that is itself blank is meant to be passed by its own colour, but not by a far one. */
static bool golden_flat_is_wrong(const golden_census *census, golden_color color) {
    const golden_color low = golden_load_be32(census->low[0]),
                       high = golden_load_be32(census->high[0]);
    return golden_color_distance(low, high) > 2 * golden_default_limits().tolerance ||
           golden_color_distance(low, color & 255 ? color : 0) > 127;
}

/* The row comes zeroed, which is the first colour of the palette all over. */
static bool golden_flat_row(void *context, uint32_t y, void *row) {
    (void)context;
    (void)y;
    (void)row;
    return true;
}

static bool golden_flat_passes(const golden_input *golden, const golden_options *options,
                               golden_size size, golden_color color) {
    const golden_input frame =
        golden_from_frame((golden_frame){.width = size.width,
                                         .height = size.height,
                                         .format = GOLDEN_INDEXED,
                                         .pixel_nbits = 1,
                                         .palette = (golden_color[]){color, color},
                                         .ncolors = 2,
                                         .read_row = golden_flat_row});
    golden_result result;
    golden_compare_with(golden, &frame, options, &(golden_extras){.give_up = true}, &result);
    return result.pass;
}

/* Under any other limits, a golden that a flat frame passes is itself blank. */
bool golden_limits_may_pass_blank(const golden_options *options) {
    return options && (options->limits.tolerance > golden_default_limits().tolerance ||
                       options->limits.strays.count || options->nmasks || options->mask_image);
}

bool golden_warn_if_blank_passes(const golden_input *golden, const golden_options *options,
                                 golden_warnings *warnings) {
    if (!golden_limits_may_pass_blank(options))
        return false;
    golden_census census = {.options = options};
    const bool possible = golden_census_take(&census, golden);
    const golden_size size = census.picture.source.size;
    const char *name = census.picture.source.name;
    golden_release(options->allocator, census.pixels);
    golden_mask_close(&census.mask);
    golden_picture_close(&census.picture);

    golden_ballot commonest = {0};
    for (size_t i = 0; i < GOLDEN_COUNT(census.common); i++)
        commonest = census.common[i].lead > commonest.lead ? census.common[i] : commonest;
    golden_color middle = 0; /* the one whose worst delta is least */
    for (size_t i = 0; i < 4; i++)
        middle = middle << 8 | (census.low[1][i] + census.high[1][i] + 1U) / 2;
    const golden_color colors[] = {commonest.color, 0x000000ff, 0xffffffff, 0, middle};
    for (size_t i = 0; possible && i < GOLDEN_COUNT(colors); i++)
        if (golden_flat_is_wrong(&census, colors[i]) &&
            golden_flat_passes(golden, options, size, colors[i])) {
            golden_warn(warnings,
                        "%s: a blank frame, all #%08" PRIx32 ", would pass under these limits%s; "
                        "narrow them, or the test cannot notice that nothing was drawn",
                        name, colors[i],
                        options->nmasks || options->mask_image ? " and masks" : "");
            return true;
        }
    return false;
}
