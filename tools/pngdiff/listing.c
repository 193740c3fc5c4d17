/* The list of pairs: building it, sorting it, and warning of what it leaves out. */
#include "pngdiff/listing.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "pngdiff/pair.h"

#include <stdlib.h>
#include <string.h>

enum {
    PNGDIFF_WARNINGS_SHOWN = 20
};

const char *pngdiff_listing_string(pngdiff_listing *listing, const char *format, ...) {
    golden_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    golden_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    listing->failed |= text.failed || golden_names_add(&listing->strings, golden_buffer_text(&text),
                                                       text.nbytes, NULL) != GOLDEN_OK;
    golden_buffer_free(&text);
    return listing->failed ? "" : listing->strings.items[listing->strings.count - 1];
}

void pngdiff_listing_add(pngdiff_listing *listing, const pngdiff_item *item) {
    golden_buffer_append(&listing->storage, item, sizeof *item);
    listing->items = (pngdiff_item *)(void *)listing->storage.data;
    listing->count = listing->storage.nbytes / sizeof *item;
    listing->failed |= listing->storage.failed;
}

void pngdiff_listing_fail(pngdiff_listing *listing, pngdiff_item *item, const golden_error *why) {
    item->status = why->status;
    item->message = pngdiff_listing_string(listing, "%s", why->message);
}

static int pngdiff_item_order(const void *a, const void *b) {
    return strcmp(((const pngdiff_item *)a)->path, ((const pngdiff_item *)b)->path);
}

/* The result does not depend on which of the two came first, since qsort is not stable. */
static void pngdiff_item_join(pngdiff_listing *listing, pngdiff_item *item,
                              const pngdiff_item *other) {
    if (other->status != GOLDEN_OK &&
        (!item->status || strcmp(other->message, item->message) < 0)) {
        item->status = other->status;
        item->message = other->message;
    }
    item->has_variants |= other->has_variants;
    item->renamed_from = item->renamed_from ? item->renamed_from : other->renamed_from;
    for (size_t side = 0; side < PNGDIFF_SIDES; side++) {
        const char *ours = item->sides[side].name, *theirs = other->sides[side].name;
        const int order = !theirs ? -1 : !ours ? 1 : strcmp(ours, theirs);
        if (order > 0)
            item->sides[side] = other->sides[side];
        if (!ours || !theirs || order == 0)
            continue;
        item->status = GOLDEN_E_NAME;
        item->message = pngdiff_listing_string(
            listing, "%s and %s are both frames for %s; remove the one that is out of date",
            order < 0 ? ours : theirs, order < 0 ? theirs : ours, item->path);
    }
}

void pngdiff_listing_pair(pngdiff_listing *listing) {
    pngdiff_item *items = listing->items;
    size_t nkept = 0;
    if (listing->count == 0)
        return;
    qsort(items, listing->count, sizeof *items, pngdiff_item_order);
    for (size_t i = 0; i < listing->count; i++) {
        if (items[i].dropped)
            continue;
        if (nkept && strcmp(items[nkept - 1].path, items[i].path) == 0)
            pngdiff_item_join(listing, &items[nkept - 1], &items[i]);
        else
            items[nkept++] = items[i];
    }
    listing->count = nkept;
    golden_buffer_resize(&listing->storage, nkept * sizeof *items);
}

pngdiff_item *pngdiff_listing_find(const pngdiff_listing *listing, const char *path) {
    const pngdiff_item key = {.path = path};
    return listing->count
               ? bsearch(&key, listing->items, listing->count, sizeof key, pngdiff_item_order)
               : NULL;
}

bool pngdiff_item_has_only(const pngdiff_item *item, size_t side) {
    return item->status == GOLDEN_OK && item->sides[side].name && !item->sides[!side].name;
}

static bool pngdiff_listing_may_warn(pngdiff_listing *listing) {
    return listing->nwarnings++ < PNGDIFF_WARNINGS_SHOWN;
}

void pngdiff_listing_pass_over(pngdiff_listing *listing, const char *path, const char *why) {
    if (pngdiff_listing_may_warn(listing))
        tool_warning("%s is not compared: %s", path, why);
}

bool pngdiff_listing_wants(pngdiff_listing *listing, const char *path) {
    const golden_ending ending = golden_ending_of(path);
    if (ending.length && !ending.readable)
        pngdiff_listing_pass_over(listing, path, "only PNG, PNM and BMP are read");
    return ending.length && ending.readable;
}

static int pngdiff_caseless_order(const void *a, const void *b) {
    const char *x = *(const char *const *)a, *y = *(const char *const *)b;
    const int order = golden_name_compare_caseless(x, y);
    return order ? order : strcmp(x, y);
}

void pngdiff_listing_check_names(pngdiff_listing *listing) {
    const char **paths = golden_allocate(NULL, listing->count + 1, sizeof *paths);
    golden_warnings warnings;
    listing->failed |= !paths;
    if (!paths)
        return;
    for (size_t i = 0; i < listing->count; i++)
        paths[i] = listing->items[i].path;
    qsort((void *)paths, listing->count, sizeof *paths, pngdiff_caseless_order);
    for (size_t i = 0; i < listing->count; i++) {
        warnings.count = 0;
        pngdiff_warn_of_name(paths[i], &warnings);
        if (i && golden_name_compare_caseless(paths[i - 1], paths[i]) == 0)
            golden_warn(&warnings,
                        "%s and %s differ only in letter case, and would be one file on Windows "
                        "and macOS",
                        paths[i - 1], paths[i]);
        if (warnings.count && pngdiff_listing_may_warn(listing))
            tool_print_warnings(&warnings);
    }
    golden_release(NULL, (void *)paths);
    if (listing->nwarnings > PNGDIFF_WARNINGS_SHOWN)
        tool_warning("%s more files are not compared, or have names that may cause trouble",
                     golden_grouped(listing->nwarnings - PNGDIFF_WARNINGS_SHOWN).text);
}

void pngdiff_listing_free(pngdiff_listing *listing) {
    golden_buffer_free(&listing->storage);
    golden_names_free(&listing->strings);
}

static golden_status pngdiff_side_load(const pngdiff_side *side, golden_buffer *bytes,
                                       golden_error *error) {
    golden_file file;
    if (side->nbytes >= PTRDIFF_MAX || !golden_buffer_reserve(bytes, (size_t)side->nbytes))
        return GOLDEN_FAIL(error, GOLDEN_E_MEMORY, "%s: out of memory", side->name);
    golden_status status = golden_file_open(&file, side->store, error);
    if (status != GOLDEN_OK)
        return status;
    while (status == GOLDEN_OK && bytes->nbytes < side->nbytes) {
        size_t nread = 0;
        status =
            golden_file_read_at(&file, side->offset + bytes->nbytes, bytes->data + bytes->nbytes,
                                (size_t)side->nbytes - bytes->nbytes, &nread, error);
        golden_buffer_resize(bytes, bytes->nbytes + nread);
        if (status == GOLDEN_OK && nread == 0)
            status = GOLDEN_FAIL(error, GOLDEN_E_TRUNCATED, "%s: %s ends too soon", side->name,
                                 side->store);
    }
    golden_file_close(&file);
    if (status == GOLDEN_OK && side->sha256 &&
        strcmp(golden_sha256_of(golden_buffer_text(bytes), bytes->nbytes).text, side->sha256) != 0)
        return GOLDEN_FAIL(
            error, GOLDEN_E_READ,
            "%s: its object in Git LFS is damaged; run 'git lfs fsck', and fetch it again",
            side->name);
    return status;
}

golden_status pngdiff_side_open(const pngdiff_side *side, golden_buffer *bytes, golden_input *input,
                                golden_error *error) {
    *input = side->name ? golden_from_file(side->name) : (golden_input){0};
    if (!side->store)
        return GOLDEN_OK;
    const golden_status status = pngdiff_side_load(side, bytes, error);
    *input = golden_from_loaded(side->name, golden_buffer_text(bytes), bytes->nbytes);
    return status;
}
