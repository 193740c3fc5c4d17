/* Finding renames among the pictures that are on one side only. Each gets a key, and after one sort
 * those with equal keys stand together, so no picture is read twice. */
#include "base/base.h"
#include "os/os.h"
#include "pngdiff/listing.h"

#include <stdlib.h>
#include <string.h>

typedef struct pngdiff_candidate {
    golden_digest key;
    size_t side;
    pngdiff_item *item;
} pngdiff_candidate;

typedef enum pngdiff_key {
    PNGDIFF_BY_PIXELS,
    PNGDIFF_BY_BASE_NAME
} pngdiff_key;

static bool pngdiff_is_candidate(const pngdiff_item *item, size_t side) {
    return pngdiff_item_has_only(item, side) && !item->renamed_from && !item->renamed_to &&
           !item->conflict;
}

/* Empty for a picture that cannot be read, which its own row will say. */
static golden_digest pngdiff_pixels_of(const pngdiff_side *side, const golden_options *options) {
    golden_buffer bytes = {0};
    golden_input input;
    golden_summary summary;
    if (pngdiff_side_open(side, &bytes, &input, NULL) != GOLDEN_OK ||
        golden_summarize(input, options, &summary, NULL) != GOLDEN_OK)
        summary.digest = (golden_digest){{0}};
    golden_buffer_free(&bytes);
    return summary.digest;
}

/* Within a key and a side the order is by base name, so that when a folder of equal pictures has
 * moved, each meets its namesake. */
static int pngdiff_candidate_order(const void *a, const void *b) {
    const pngdiff_candidate *x = a, *y = b;
    int order = strcmp(x->key.text, y->key.text);
    if (order == 0)
        order = (int)x->side - (int)y->side;
    if (order == 0)
        order = strcmp(golden_base_name(x->item->path), golden_base_name(y->item->path));
    return order ? order : strcmp(x->item->path, y->item->path);
}

static void pngdiff_link_candidates(pngdiff_candidate *all, size_t count, pngdiff_key by) {
    qsort(all, count, sizeof *all, pngdiff_candidate_order);
    for (size_t start = 0, end = 0; start < count; start = end) {
        size_t nold = 0;
        for (; end < count && strcmp(all[end].key.text, all[start].key.text) == 0; end++)
            nold += all[end].side == PNGDIFF_EXPECTED;
        if (!*all[start].key.text || (by == PNGDIFF_BY_BASE_NAME && end - start != 2))
            continue;
        for (size_t i = start; i < start + nold && i + nold < end; i++) {
            all[i].item->renamed_to = all[i + nold].item->path;
            all[i + nold].item->renamed_from = all[i].item->path;
        }
    }
}

static void pngdiff_match(pngdiff_listing *listing, pngdiff_key by, const golden_options *options) {
    size_t counts[PNGDIFF_SIDES] = {0};
    for (size_t i = 0; i < listing->count; i++)
        for (size_t side = 0; side < PNGDIFF_SIDES; side++)
            counts[side] += pngdiff_is_candidate(&listing->items[i], side);
    if (!counts[PNGDIFF_EXPECTED] || !counts[PNGDIFF_ACTUAL])
        return;
    pngdiff_candidate *all = golden_allocate(NULL, counts[0] + counts[1], sizeof *all);
    size_t count = 0;
    listing->failed |= !all;
    if (!all)
        return;
    for (size_t i = 0; i < listing->count; i++) {
        pngdiff_item *item = &listing->items[i];
        const size_t side = item->sides[PNGDIFF_ACTUAL].name ? PNGDIFF_ACTUAL : PNGDIFF_EXPECTED;
        const char *name = golden_base_name(item->path);
        if (pngdiff_is_candidate(item, side))
            all[count++] = (pngdiff_candidate){by == PNGDIFF_BY_PIXELS
                                                   ? pngdiff_pixels_of(&item->sides[side], options)
                                                   : golden_sha256_of(name, strlen(name)),
                                               side, item};
    }
    pngdiff_link_candidates(all, count, by);
    golden_release(NULL, all);
}

void pngdiff_find_renames(pngdiff_listing *listing, const golden_options *options) {
    pngdiff_match(listing, PNGDIFF_BY_PIXELS, options);
}

void pngdiff_find_moves(pngdiff_listing *listing) {
    pngdiff_match(listing, PNGDIFF_BY_BASE_NAME, NULL);
}
