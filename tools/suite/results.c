/* Turning what a command left into results. */
#include "suite/results.h"
#include "suite/renames.h"

#include <stdlib.h>
#include <string.h>

typedef struct tool_check {
    golden_options options;
    golden_digest digest; /* of its frame */
    golden_input mask;
    golden_buffer text, spans, masks, mask_path; /* what the options and spans point into */
} tool_check;

void tool_result_free(tool_result *result) {
    char *const strings[] = {result->name,  result->golden,  result->path,
                             result->roles, result->problem, result->note};
    for (size_t i = 0; i < GOLDEN_COUNT(strings); i++)
        golden_release(NULL, strings[i]);
    if (result->check) {
        golden_buffer_free(&result->check->text);
        golden_buffer_free(&result->check->spans);
        golden_buffer_free(&result->check->masks);
        golden_buffer_free(&result->check->mask_path);
        golden_release(NULL, result->check);
    }
}

golden_status tool_result_fail(tool_result *result, golden_outcome outcome, golden_error *error,
                               const char *format, ...) {
    golden_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    golden_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    char *problem =
        text.failed ? NULL : golden_format_string(NULL, "%s", golden_buffer_text(&text));
    golden_buffer_free(&text);
    if (!problem)
        return GOLDEN_FAIL_MEMORY(error);
    golden_release(NULL, result->problem);
    result->problem = problem;
    result->outcome = outcome;
    return GOLDEN_OK;
}

/* ---- Adding ---- */

/* A null text stays null. False when memory runs out. */
static bool tool_copy_text(char **copy, const char *text) {
    *copy = text ? golden_format_string(NULL, "%s", text) : NULL;
    return *copy || !text;
}

/* A result with the row's options. The pointer lasts until the next addition. */
static tool_result *tool_append_result(tool_render *render) {
    const tool_row *row = render->row;
    const tool_result result = {
        .options = &row->options, .spans = row->spans, .nspans = row->nspans};
    golden_buffer_append(&render->list, &result, sizeof result);
    render->results = (void *)render->list.data;
    render->nresults = render->list.nbytes / sizeof result;
    return render->list.failed ? NULL : &render->results[render->nresults - 1];
}

golden_status tool_add_row_result(tool_render *render, golden_error *error) {
    const tool_row *row = render->row;
    const bool bytes = row->kind == TOOL_ROW_BYTES;
    const bool framed = (bytes || row->kind == TOOL_ROW_IMAGE) && render->out.nbytes > 0;
    const bool failed = render->call.outcome != GOLDEN_OUTCOME_PASSED;
    tool_result *result = tool_append_result(render);
    if (!result || !tool_copy_text(&result->name, row->name) ||
        !tool_copy_text(&result->golden, row->golden) ||
        !tool_copy_text(&result->path, framed ? golden_buffer_text(&render->out) : NULL) ||
        !tool_copy_text(&result->roles,
                        framed && bytes ? golden_buffer_text(&render->roles) : NULL) ||
        !tool_copy_text(&result->problem,
                        failed ? golden_buffer_text(&render->call.problem) : NULL))
        return GOLDEN_FAIL_MEMORY(error);
    result->bytes = bytes;
    result->outcome = render->call.outcome;
    /* It goes first, before any checks that the command made before it failed. */
    const tool_result added = *result;
    memmove(render->results + 1, render->results, (render->nresults - 1) * sizeof added);
    render->results[0] = added;
    return GOLDEN_OK;
}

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

/* ---- Goldens that nothing named ---- */

golden_status tool_list_named(const tool_render *render, golden_names *named, golden_error *error) {
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < render->nresults && status == GOLDEN_OK; i++) {
        const tool_result *result = &render->results[i];
        if (result->golden && !result->unnamed)
            status = golden_names_add(named, result->golden, strlen(result->golden), error);
    }
    return status;
}

static golden_status tool_add_unnamed_one(void *context, const char *path, const char *name,
                                          golden_error *error) {
    tool_render *render = context;
    const tool_row *row = render->row;
    char *full = golden_format_string(NULL, "%s/%s", row->name, name);
    /* A picture and bytes may have one name, and two results must not. */
    if (full && (tool_find_result(render, full) ||
                 strcmp(render->results[render->nresults - 1].name, full) == 0)) {
        golden_release(NULL, full);
        full = golden_format_string(NULL, "%s/%s%s", row->name, name, strrchr(path, '.'));
    }
    tool_result *result = tool_append_result(render);
    if (result)
        result->name = full;
    else
        golden_release(NULL, full);
    if (!result || !full || !tool_copy_text(&result->golden, path))
        return GOLDEN_FAIL_MEMORY(error);
    result->unnamed = true;
    result->bytes = strcmp(strrchr(path, '.'), ".hex") == 0;
    return tool_result_fail(
        result, GOLDEN_OUTCOME_MISSING_ACTUAL, error,
        "%s the golden %s; if it is gone for good, see what "
        "golden-update --prune -n would delete",
        row->kind == TOOL_ROW_CHECKS ? "no check named" : "there is no frame for", path);
}

/* A frame with no golden may have the pixels of a golden with no frame. */
static golden_status tool_note_renames(tool_render *render, size_t first_unnamed,
                                       golden_error *error) {
    tool_renames renames = {0};
    bool failed = false;
    for (size_t i = first_unnamed; i < render->nresults; i++)
        tool_renames_add(&renames, render->results[i].golden);
    for (size_t i = 0; i < first_unnamed && first_unnamed < render->nresults; i++) {
        tool_result *result = &render->results[i];
        const bool fresh = !result->problem && result->golden &&
                           tool_stamp_of(result->golden).kind == GOLDEN_FILE_MISSING;
        const char *old = fresh ? tool_renames_find(&renames, result->path) : NULL;
        golden_buffer note = {0};
        if (old) {
            tool_put_rename(&note, old, result->golden);
            failed |= note.failed || !tool_copy_text(&result->note, golden_buffer_text(&note));
        }
        golden_buffer_free(&note);
    }
    tool_renames_free(&renames);
    return failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

golden_status tool_add_unnamed(tool_render *render, const tool_manifest *manifest,
                               golden_names *named, golden_error *error) {
    const size_t first_unnamed = render->nresults;
    golden_names_sort(named);
    const golden_status status =
        tool_unnamed_goldens(manifest, render->row, named, tool_add_unnamed_one, render, error);
    return status == GOLDEN_OK ? tool_note_renames(render, first_unnamed, error) : status;
}

/* ---- Reading ---- */

/* Messages name the placeholder, and not a path that is about to be removed. */
static golden_status tool_load_written(const char *path, const char *hole, size_t max_nbytes,
                                       golden_buffer *out, golden_error *error) {
    const golden_status status = golden_file_load(path, max_nbytes, out, error);
    if (status != GOLDEN_OK && error && strncmp(error->message, path, strlen(path)) == 0)
        golden_error_set(error, status, "%s%s", hole, error->message + strlen(path));
    return status;
}

golden_status tool_result_bytes(const tool_result *result, golden_hex *hex, golden_error *error) {
    *hex = (golden_hex){.name = "{out}"};
    const golden_status status =
        tool_load_written(result->path, "{out}", GOLDEN_BYTES_MAX, &hex->bytes, error);
    if (status != GOLDEN_OK || tool_stamp_of(result->roles).kind != GOLDEN_FILE_REGULAR)
        return status;
    return tool_load_written(result->roles, "{roles}", GOLDEN_ROLES_TEXT_MAX, &hex->roles, error);
}

golden_status tool_result_trial(const tool_result *result, const char *variant, golden_trial *trial,
                                golden_hex *hex, golden_error *error) {
    const bool framed = result->path && (!result->problem ||
                                         tool_stamp_of(result->path).kind == GOLDEN_FILE_REGULAR);
    *hex = (golden_hex){0};
    *trial = (golden_trial){.name = result->name,
                            .kind = !framed && !result->golden ? GOLDEN_RECORD_FUNCTIONAL
                                    : result->bytes            ? GOLDEN_RECORD_BYTES
                                                               : GOLDEN_RECORD_IMAGE,
                            .golden = result->golden,
                            .options = *result->options,
                            .variant = result->variant ? result->variant : variant,
                            .spans = result->spans,
                            .nspans = result->nspans,
                            .draft = result->check != NULL};
    trial->options.threads = 1;
    if (framed && !result->bytes) {
        trial->frame = golden_from_file(result->path);
        trial->frame.name = "{out}";
    }
    if (!framed || !result->bytes)
        return GOLDEN_OK;
    const golden_status status = tool_result_bytes(result, hex, error);
    trial->output = status == GOLDEN_OK ? hex : NULL;
    return status;
}

static golden_verdict tool_compare_bytes(const tool_result *first, const tool_result *second,
                                         golden_buffer *summary) {
    golden_hex one = {0}, other = {0};
    golden_bytes_result result = {0};
    if (tool_result_bytes(first, &one, &result.error) == GOLDEN_OK &&
        tool_result_bytes(second, &other, &result.error) == GOLDEN_OK)
        golden_hex_compare(&one, &other, first->spans, first->nspans, &result);
    golden_buffer_puts(summary,
                       result.verdict == GOLDEN_ERROR ? result.error.message : result.summary);
    golden_hex_free(&one);
    golden_hex_free(&other);
    return result.verdict;
}

golden_verdict tool_results_compare(const tool_result *first, const tool_result *second,
                                    golden_buffer *summary) {
    if (first->bytes)
        return tool_compare_bytes(first, second, summary);
    golden_input one = golden_from_file(first->path), other = golden_from_file(second->path);
    golden_options options = *first->options;
    golden_result result;
    one.name = "the first frame";
    other.name = "the second frame";
    options.threads = 1;
    golden_compare(one, other, &options, &result);
    if (result.verdict == GOLDEN_ERROR)
        golden_buffer_puts(summary, result.error.message);
    else
        golden_report_summary(summary, &(golden_report){.result = &result});
    if (result.differing)
        golden_buffer_printf(summary, ", within %u,%u,%u,%u", (unsigned)result.box.x,
                             (unsigned)result.box.y, (unsigned)result.box.width,
                             (unsigned)result.box.height);
    return result.verdict;
}
