/* The PNG files of two folders, paired by relative path and sorted. */
#include "pngdiff/listing.h"

#include "base/base.h"
#include "os/os.h"
#include "pngdiff/pair.h"
#include "check/check.h"

#include <stdlib.h>
#include <string.h>

/* One folder of a walk. Each is listed by a call of its own, so that one which cannot be read
 * stops nothing else. */
typedef struct pngdiff_level {
    pngdiff_listing *listing;
    size_t side;
    size_t root_length; /* with its slash */
    unsigned depth;
    golden_file_info info;
    const struct pngdiff_level *above; /* ends with the root of the other side */
} pngdiff_level;

static const char *pngdiff_slash_after(const char *folder) {
    return folder[strlen(folder) - 1] == '/' ? "" : "/";
}

char *pngdiff_join(const char *folder, const char *relative) {
    return golden_format_string(NULL, "%s%s%s", folder, pngdiff_slash_after(folder), relative);
}

static void pngdiff_item_free(pngdiff_item *item) {
    golden_release(NULL, item->path);
    golden_release(NULL, item->message);
}

/* `trouble` may be null, and may be `error`. */
static golden_status pngdiff_add_item(const pngdiff_level *level, const char *path,
                                      const golden_error *trouble, golden_error *error) {
    pngdiff_listing *listing = level->listing;
    pngdiff_item item = {.path = golden_format_string(NULL, "%s", path + level->root_length)};
    item.has[level->side] = true;
    if (trouble) {
        item.status = trouble->status;
        item.message = golden_format_string(NULL, "%s", trouble->message);
    }
    if (!item.path || (trouble && !item.message) ||
        !golden_buffer_reserve(&listing->storage, sizeof item)) {
        pngdiff_item_free(&item);
        return GOLDEN_FAIL_MEMORY(error);
    }
    golden_buffer_append(&listing->storage, &item, sizeof item);
    void *items = listing->storage.data;
    listing->items = items;
    listing->count++;
    return GOLDEN_OK;
}

static golden_visit_fn pngdiff_visit;

static golden_status pngdiff_enter(const pngdiff_level *level, const char *path,
                                   const golden_file_info *info, golden_error *error) {
    if (level->depth == GOLDEN_FOLDER_DEPTH_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "%s: more than %d folders deep", path,
                           GOLDEN_FOLDER_DEPTH_MAX);
    pngdiff_level below = *level;
    below.depth++;
    below.info = *info;
    below.above = level;
    for (const pngdiff_level *above = level; above; above = above->above) {
        if (golden_same_file(&above->info, info))
            return GOLDEN_OK;
    }
    return golden_folder_walk(path, pngdiff_visit, &below, NULL, error);
}

static golden_status pngdiff_take_entry(const pngdiff_level *level, const golden_entry *entry,
                                        golden_error *error) {
    golden_file_info info = {.kind = entry->kind};
    if (entry->kind == GOLDEN_FILE_FOLDER || entry->kind == GOLDEN_FILE_LINK) {
        golden_status status = golden_file_look(entry->path, true, &info, error);
        if (status != GOLDEN_OK)
            return status;
    }
    if (info.kind == GOLDEN_FILE_FOLDER)
        return pngdiff_enter(level, entry->path, &info, error);
    /* Passing over whole folders on weaker evidence, such as a .gitignore, could hide a change. */
    if (!pngdiff_has_png_suffix(entry->name, strlen(entry->name)) ||
        golden_results_is_part(entry->path, NULL))
        return GOLDEN_OK;
    if (info.kind == GOLDEN_FILE_MISSING)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING,
                           "%s: is a link to a missing file; mend or remove it", entry->path);
    if (info.kind != GOLDEN_FILE_REGULAR)
        return GOLDEN_FAIL(error, GOLDEN_E_READ,
                           "%s: is a pipe or a device, and in a folder only files are read",
                           entry->path);
    return pngdiff_add_item(level, entry->path, NULL, error);
}

static golden_status pngdiff_visit(void *context, golden_entry *entry, golden_error *error) {
    const pngdiff_level *level = context;
    entry->enter = false;
    golden_status status = pngdiff_take_entry(level, entry, error);
    if (status == GOLDEN_OK || status == GOLDEN_E_MEMORY)
        return status;
    return pngdiff_add_item(level, entry->path, error, error);
}

/* Of two items with one path, the expected side's comes first. */
static int pngdiff_item_order(const void *a, const void *b) {
    const pngdiff_item *x = a;
    const pngdiff_item *y = b;
    int order = strcmp(x->path, y->path);
    return order ? order : x->has[PNGDIFF_ACTUAL] - y->has[PNGDIFF_ACTUAL];
}

static void pngdiff_pair_items(pngdiff_listing *listing) {
    pngdiff_item *items = listing->items;
    size_t nkept = 1;
    qsort(items, listing->count, sizeof *items, pngdiff_item_order);
    for (size_t i = 1; i < listing->count; i++) {
        pngdiff_item *last = &items[nkept - 1];
        if (strcmp(last->path, items[i].path) != 0) {
            items[nkept++] = items[i];
            continue;
        }
        last->has[PNGDIFF_ACTUAL] = true;
        if (last->status == GOLDEN_OK) {
            last->status = items[i].status;
            last->message = items[i].message;
            items[i].message = NULL;
        }
        pngdiff_item_free(&items[i]);
    }
    listing->count = nkept;
}

golden_status pngdiff_list(const pngdiff_operand *expected, const pngdiff_operand *actual,
                           pngdiff_listing *listing, golden_error *error) {
    const pngdiff_operand *roots[PNGDIFF_SIDES] = {expected, actual};
    *listing = (pngdiff_listing){0};
    for (size_t side = 0; side < PNGDIFF_SIDES; side++) {
        const char *root = roots[side]->path;
        const pngdiff_level other = {.info = roots[!side]->info};
        pngdiff_level top = {.listing = listing,
                             .side = side,
                             .root_length = strlen(root) + strlen(pngdiff_slash_after(root)),
                             .info = roots[side]->info,
                             .above = &other};
        golden_status status = golden_folder_walk(root, pngdiff_visit, &top, NULL, error);
        if (status != GOLDEN_OK)
            return status;
    }
    if (listing->count == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING,
                           "no PNG file in %s or %s, so nothing was compared; check the paths",
                           expected->path, actual->path);
    pngdiff_pair_items(listing);
    return GOLDEN_OK;
}

void pngdiff_listing_free(pngdiff_listing *listing) {
    for (size_t i = 0; i < listing->count; i++)
        pngdiff_item_free(&listing->items[i]);
    golden_buffer_free(&listing->storage);
}
