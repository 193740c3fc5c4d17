/* pngdiff on two folders: which files are pairs. */
#include "base/base.h"
#include "check/check.h"
#include "common/output.h"
#include "os/os.h"
#include "pngdiff/batch.h"
#include "pngdiff/modes.h"
#include "pngdiff/pair.h"

#include <stdio.h>
#include <string.h>

/* ---- Walking --------------------------------------------------------------------------------- */

/* One folder of a walk. Each is listed by a call of its own, so that one which cannot be read
 * stops nothing else. */
typedef struct pngdiff_level {
    pngdiff_listing *listing;
    const char *out; /* the results folder, or null */
    size_t side;
    size_t root_length; /* with its separator */
    unsigned depth;
    golden_file_info info;
    const struct pngdiff_level *above; /* ends with the root of the other side */
} pngdiff_level;

/* `trouble` may be null. */
static void pngdiff_add_file(const pngdiff_level *level, const char *path,
                             const golden_error *trouble) {
    const char *name = pngdiff_listing_string(level->listing, "%s", path);
    pngdiff_item item = {.path = *name ? name + level->root_length : name};
    item.sides[level->side].name = name;
    if (trouble)
        pngdiff_listing_fail(level->listing, &item, trouble);
    pngdiff_listing_add(level->listing, &item);
}

static golden_visit_fn pngdiff_visit;

/* Links are followed, but never round a loop or into the other folder. */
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
    if (!pngdiff_listing_wants(level->listing, entry->path) ||
        golden_results_is_part(entry->path, NULL))
        return GOLDEN_OK;
    if (info.kind == GOLDEN_FILE_MISSING)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING,
                           "%s: is a link to a missing file; mend or remove it", entry->path);
    if (info.kind != GOLDEN_FILE_REGULAR)
        return GOLDEN_FAIL(error, GOLDEN_E_READ,
                           "%s: is a pipe or a device, and in a folder only files are read",
                           entry->path);
    pngdiff_add_file(level, entry->path, NULL);
    return entry->kind == GOLDEN_FILE_LINK ? pngdiff_keep_apart(entry->path, level->out, error)
                                           : GOLDEN_OK;
}

/* Trouble with one entry becomes its item. Only a refusal or a lack of memory stops the walk. */
static golden_status pngdiff_visit(void *context, golden_entry *entry, golden_error *error) {
    const pngdiff_level *level = context;
    entry->enter = false;
    golden_status status = pngdiff_take_entry(level, entry, error);
    if (status == GOLDEN_OK || status == GOLDEN_E_MEMORY || status == GOLDEN_E_REFUSED)
        return status;
    pngdiff_add_file(level, entry->path, error);
    return GOLDEN_OK;
}

/* ---- Pairing --------------------------------------------------------------------------------- */

/* A variant with no file of its name on the other side belongs to its shared golden's pair. */
static void pngdiff_attach_variant(pngdiff_listing *listing, pngdiff_item *item) {
    char path[GOLDEN_PATH_MAX];
    size_t length = 0;
    const char *mark = golden_variant_mark(item->path, &length);
    if (!mark || !pngdiff_item_has_only(item, PNGDIFF_EXPECTED))
        return;
    snprintf(path, sizeof path, "%.*s%s", (int)(mark - item->path), item->path, mark + length);
    pngdiff_item *shared = pngdiff_listing_find(listing, path);
    if (shared)
        shared->has_variants = item->dropped = true;
}

/* Goldens are PNG, so a lone x.ppm is the frame for x.png. Where its own folder has an x.png too,
 * it is taken for what that was converted from. */
static void pngdiff_attach_frame(pngdiff_listing *listing, size_t index) {
    pngdiff_item item = listing->items[index];
    const size_t side = item.sides[PNGDIFF_ACTUAL].name ? PNGDIFF_ACTUAL : PNGDIFF_EXPECTED;
    const golden_ending ending = golden_ending_of(item.path);
    if (!ending.readable || ending.encoding == GOLDEN_PNG || item.sides[!side].name)
        return;
    item.path = pngdiff_listing_string(listing, "%.*s.png",
                                       (int)(strlen(item.path) - ending.length), item.path);
    const pngdiff_item *png = pngdiff_listing_find(listing, item.path);
    if (png && png->sides[side].name) {
        pngdiff_listing_pass_over(listing, item.sides[side].name, "the PNG of that name is");
        listing->items[index].dropped = true;
    } else if (side == PNGDIFF_ACTUAL) {
        listing->items[index].renamed_to = item.path;
    }
}

static void pngdiff_pair_files(pngdiff_listing *listing) {
    pngdiff_listing_pair(listing);
    for (size_t i = 0; i < listing->count; i++)
        pngdiff_attach_frame(listing, i);
    /* A search needs the paths in order, so the frames take their new ones only now. */
    for (size_t i = 0; i < listing->count; i++) {
        pngdiff_item *item = &listing->items[i];
        item->path = item->renamed_to ? item->renamed_to : item->path;
        item->renamed_to = NULL;
    }
    pngdiff_listing_pair(listing);
    for (size_t i = 0; i < listing->count; i++)
        pngdiff_attach_variant(listing, &listing->items[i]);
    pngdiff_listing_pair(listing);
}

/* ---- The run --------------------------------------------------------------------------------- */

static golden_status pngdiff_check_out(const char *out, const pngdiff_operand *const *roots,
                                       golden_error *error) {
    golden_file_info info;
    golden_status status = golden_file_look(out, true, &info, error);
    if (status == GOLDEN_OK &&
        (golden_same_file(&info, &roots[0]->info) || golden_same_file(&info, &roots[1]->info)))
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: is one of the folders being compared; give --out a folder of its "
                           "own",
                           out);
    return status;
}

static golden_status pngdiff_list_folders(const pngdiff_settings *settings,
                                          const pngdiff_operand *const *roots,
                                          pngdiff_listing *listing, golden_error *error) {
    golden_status status =
        settings->out ? pngdiff_check_out(settings->out, roots, error) : GOLDEN_OK;
    for (size_t side = 0; side < PNGDIFF_SIDES && status == GOLDEN_OK; side++) {
        const char *root = roots[side]->path;
        const pngdiff_level other = {.info = roots[!side]->info};
        pngdiff_level top = {.listing = listing,
                             .out = settings->out,
                             .side = side,
                             .root_length = strlen(root) + strlen(pngdiff_separator_after(root)),
                             .info = roots[side]->info,
                             .above = &other};
        status = golden_folder_walk(root, pngdiff_visit, &top, NULL, error);
    }
    if (status != GOLDEN_OK)
        return status;
    if (listing->count == 0 && !listing->failed)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING,
                           "no PNG file in %s or %s, so nothing was compared; check the paths",
                           roots[0]->path, roots[1]->path);
    pngdiff_pair_files(listing);
    pngdiff_find_renames(listing, &settings->limits.options);
    return GOLDEN_OK;
}

int pngdiff_folders(pngdiff_settings *settings, const pngdiff_operand *expected,
                    const pngdiff_operand *actual) {
    const pngdiff_operand *const roots[PNGDIFF_SIDES] = {expected, actual};
    pngdiff_listing listing = {0};
    golden_route route = {0};
    golden_error error;
    if (settings->diff)
        return tool_usage_error("--diff writes one image; with folders, use --out DIR");
    const golden_status status = pngdiff_list_folders(settings, roots, &listing, &error);
    if (settings->out)
        golden_route_to_folder(&route, expected->path);
    settings->filing = (golden_filing){.route = &route, .owner = expected->path};
    const int code = pngdiff_batch_run(settings, &listing, status == GOLDEN_OK ? NULL : &error);
    settings->filing.route = NULL;
    golden_route_free(&route);
    pngdiff_listing_free(&listing);
    return code;
}
