/* Listing the frames or the checks that one command left. */
#include "suite/results.h"

#include <stdlib.h>
#include <string.h>

/* Adds ROW/NAME. A name that no golden can have is reported under one that is safe as a path. */
static golden_status tool_add_named(tool_render *render, const char *name, size_t length,
                                    bool bytes, tool_result **added, golden_error *error) {
    const tool_row *row = render->row;
    tool_result *result = *added = tool_append_result(render);
    if (result)
        result->name = golden_format_string(NULL, "%s/%.*s", row->name, (int)length, name);
    if (!result || !result->name)
        return GOLDEN_FAIL_MEMORY(error);
    char *own = result->name + strlen(row->name) + 1;
    golden_error why;
    result->bytes = bytes;
    if (golden_name_validate(own, &why) != GOLDEN_OK) {
        for (char *at = own; *at; at++)
            if (*at == '.' || *at == '/' || *at == '\\' || (unsigned char)*at < ' ')
                *at = '_';
        return tool_result_fail(result, GOLDEN_OUTCOME_ERROR, error, "%s", why.message);
    }
    if (strstr(golden_base_name(own), TOOL_VARIANT_MARK))
        return tool_result_fail(result, GOLDEN_OUTCOME_ERROR, error,
                                "a name with '" TOOL_VARIANT_MARK "' is that of a variant");
    if (row->goldens && (*own == '.' || strstr(own, "/.")))
        return tool_result_fail(result, GOLDEN_OUTCOME_ERROR, error,
                                "a name that starts with a dot is that of a hidden file, whose "
                                "loss would go unnoticed; choose another");
    golden_buffer golden = {0};
    if (row->goldens)
        tool_put_result_golden(&golden, row, own, bytes);
    const bool copied =
        tool_copy_text(&result->golden, row->goldens ? golden_buffer_text(&golden) : NULL);
    const bool failed = golden.failed || !copied;
    golden_buffer_free(&golden);
    return failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

/* ---- One name, twice ---- */

static int tool_order_results(const void *a, const void *b) {
    const tool_result *first = a, *second = b;
    int order = golden_name_compare_folded(first->name, second->name);
    order = order ? order : strcmp(first->name, second->name);
    return order ? order : strcmp(first->path ? first->path : "", second->path ? second->path : "");
}

/* Goldens that nothing named come last. */
static int tool_order_by_name(const void *name, const void *item) {
    const tool_result *result = item;
    const int order = result->unnamed ? -1 : golden_name_compare_folded(name, result->name);
    return order ? order : strcmp(name, result->name);
}

const tool_result *tool_find_result(const tool_render *render, const char *name) {
    return bsearch(name, render->results, render->nresults, sizeof(tool_result),
                   tool_order_by_name);
}

static bool tool_is_same_frame(const tool_result *first, const tool_result *second) {
    if (!first->check || !second->check || first->bytes != second->bytes)
        return false;
    return strcmp(first->check->digest.text, second->check->digest.text) == 0 ||
           (!first->bytes &&
            golden_compare(golden_from_file(first->path), golden_from_file(second->path),
                           &(golden_options){.threads = 1}, NULL));
}

/* Sorts the results, and leaves one for each name, but for a check that is only repeated. */
static golden_status tool_settle_names(tool_render *render, golden_error *error) {
    const bool checks = render->row->kind == TOOL_ROW_CHECKS;
    tool_result *results = render->results;
    golden_status status = GOLDEN_OK;
    size_t nkept = 0;
    if (render->nresults > 1)
        qsort(results, render->nresults, sizeof *results, tool_order_results);
    for (size_t i = 0; i < render->nresults; i++) {
        tool_result *last = nkept ? &results[nkept - 1] : NULL, next = results[i];
        const bool twice = last && strcmp(last->name, next.name) == 0;
        golden_status told = GOLDEN_OK;
        const bool repeats =
            twice && !last->problem && !next.problem && tool_is_same_frame(last, &next);
        if (repeats) {
            last->repeated = true;
        } else if (twice) {
            if (!last->problem && next.problem)
                told = tool_result_fail(last, next.outcome, error, "%s", next.problem);
            else if (!last->problem)
                told = tool_result_fail(last, GOLDEN_OUTCOME_DUPLICATE_NAME, error, "%s",
                                        checks ? "was checked with two different frames; give each "
                                                 "check a name of its own"
                                               : "two files in {out} have this name");
            tool_result_free(&next);
        } else if (last && golden_name_compare_folded(last->name, next.name) == 0) {
            told = tool_result_fail(&next, GOLDEN_OUTCOME_DUPLICATE_NAME, error,
                                    "differs from %s only in letter case, and some systems would "
                                    "keep both in one file",
                                    last->name);
        }
        if (!twice || repeats)
            results[nkept++] = next;
        status = status == GOLDEN_OK ? told : status;
    }
    render->nresults = nkept;
    golden_buffer_resize(&render->list, nkept * sizeof *results);
    return status;
}

/* ---- Frames ---- */

static golden_status tool_add_frame(void *context, golden_entry *entry, golden_error *error) {
    tool_render *render = context;
    const char *ending = strrchr(entry->name, '.');
    const bool bytes = ending && strcmp(ending, ".bin") == 0;
    if (entry->kind == GOLDEN_FILE_FOLDER)
        return GOLDEN_OK;
    if (!ending || (!bytes && !golden_ending_of(entry->name).readable)) {
        if (render->warning.nbytes == 0)
            golden_buffer_printf(&render->warning,
                                 "{out}/%s is passed over, as is any file that is no .bin and no "
                                 "picture that can be read; {tmp} is the place for other files",
                                 entry->relative);
        return GOLDEN_OK;
    }
    tool_result *result = NULL;
    const golden_status status = tool_add_named(
        render, entry->relative, strlen(entry->relative) - strlen(ending), bytes, &result, error);
    if (status == GOLDEN_OK &&
        (!tool_copy_text(&result->path, entry->path) ||
         !tool_copy_text(&result->roles, bytes ? golden_buffer_text(&render->roles) : NULL)))
        return GOLDEN_FAIL_MEMORY(error);
    return status;
}

golden_status tool_add_frames(tool_render *render, golden_error *error) {
    const golden_status status =
        golden_folder_walk(golden_buffer_text(&render->out), tool_add_frame, render, NULL, error);
    return status == GOLDEN_OK ? tool_settle_names(render, error) : status;
}

/* ---- Checks ---- */

typedef struct tool_collection {
    tool_render *render;
    char goldens[GOLDEN_PATH_MAX]; /* the row's, resolved */
} tool_collection;

/* The check takes over the deposit's storage, and leaves its large record behind. `id` is the path
 * of its files without their endings. */
static bool tool_adopt_deposit(tool_result *result, golden_deposit *deposit, const char *id,
                               int length) {
    tool_check *check = result->check = golden_allocate_zeroed(NULL, 1, sizeof *check);
    if (!check)
        return false;
    *check = (tool_check){.options = deposit->record.options,
                          .digest = deposit->record.digests[GOLDEN_PART_ACTUAL],
                          .text = deposit->text,
                          .spans = deposit->span_storage,
                          .masks = deposit->record.mask_storage};
    deposit->text = deposit->span_storage = deposit->record.mask_storage = (golden_buffer){0};
    if (deposit->record.has[GOLDEN_PART_MASK]) {
        golden_buffer_printf(&check->mask_path, "%.*s" GOLDEN_DEPOSIT_MASK, length, id);
        check->mask = golden_from_file(golden_buffer_text(&check->mask_path));
        check->mask.name = "the mask image";
        check->options.mask_image = &check->mask;
    }
    result->options = &check->options;
    result->spans = deposit->spans;
    result->nspans = deposit->nspans;
    result->variant = *deposit->variant ? deposit->variant : NULL;
    result->path = golden_format_string(
        NULL, "%.*s%s", length, id, result->bytes ? GOLDEN_DEPOSIT_BYTES : GOLDEN_DEPOSIT_FRAME);
    result->roles = golden_format_string(NULL, "%.*s" GOLDEN_DEPOSIT_ROLES, length, id);
    return result->path && result->roles && !check->mask_path.failed;
}

static golden_status tool_add_check(void *context, golden_entry *entry, golden_error *error) {
    const tool_collection *collection = context;
    const char *ending = strrchr(entry->path, '.');
    if (!ending || strcmp(ending, GOLDEN_DEPOSIT_SUFFIX) != 0)
        return GOLDEN_OK;
    golden_deposit deposit;
    golden_error why;
    tool_result *result = NULL;
    golden_status status = golden_deposit_read(entry->path, &deposit, error);
    if (status == GOLDEN_OK)
        status = tool_add_named(collection->render, deposit.name, strlen(deposit.name),
                                deposit.record.kind == GOLDEN_RECORD_BYTES, &result, error);
    if (status == GOLDEN_OK &&
        !tool_adopt_deposit(result, &deposit, entry->path, (int)(ending - entry->path)))
        status = GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK && *deposit.warning && collection->render->warning.nbytes == 0)
        golden_buffer_printf(&collection->render->warning, "%s: %s", deposit.name, deposit.warning);
    if (status == GOLDEN_OK && *deposit.record.message)
        status =
            tool_result_fail(result, GOLDEN_OUTCOME_ERROR, error, "%s", deposit.record.message);
    else if (status == GOLDEN_OK && result->variant &&
             golden_variant_validate(result->variant, &why) != GOLDEN_OK)
        status = tool_result_fail(result, GOLDEN_OUTCOME_ERROR, error, "%s", why.message);
    else if (status == GOLDEN_OK && strcmp(deposit.goldens, collection->goldens) != 0)
        status =
            tool_result_fail(result, GOLDEN_OUTCOME_ERROR, error,
                             "the program keeps its goldens in %s, and the row in %s; give the "
                             "row that folder with @goldens",
                             deposit.goldens, collection->render->row->goldens);
    golden_deposit_free(&deposit);
    return status;
}

golden_status tool_add_checks(tool_render *render, golden_error *error) {
    tool_collection collection = {.render = render};
    golden_status status = golden_path_resolve(render->row->goldens, collection.goldens, error);
    if (status == GOLDEN_OK)
        status = golden_folder_walk(golden_buffer_text(&render->out), tool_add_check, &collection,
                                    NULL, error);
    return status == GOLDEN_OK ? tool_settle_names(render, error) : status;
}
