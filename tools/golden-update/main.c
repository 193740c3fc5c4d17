/* golden-update: accepts new frames as goldens. This file has the order of the steps. */
#include "golden-update/update.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "review/page.h"
#include "check/check.h"
#include "suite/preflight.h"

#include <string.h>

static bool update_has_no_names(const update_request *request) {
    return !request->all && !request->only_new && !request->prune && request->patterns.count == 0;
}

static update_mode update_choose_mode(const update_request *request) {
    if (request->dry_run)
        return UPDATE_LIST;
    if (!update_has_no_names(request))
        return UPDATE_ACCEPT;
    return tool_is_terminal(TOOL_STDIN) && tool_is_terminal(TOOL_STDOUT) ? UPDATE_ASK : UPDATE_LIST;
}

static golden_status update_open_manifest(update_job *job, tool_manifest *manifest,
                                          golden_error *error) {
    const update_request *request = job->request;
    const golden_names *given = &request->manifests;
    const char *path = given->count ? given->items[0] : NULL;
    if (!path && !request->no_manifest && !(request->recompress && request->goldens))
        path = tool_manifest_find();
    if (!path && (request->prune || request->defaults.command || request->defaults.golden))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "%s needs a manifest, and there is none%s",
                           request->prune              ? "--prune"
                           : request->defaults.command ? "--command"
                                                       : "--golden",
                           request->defaults.golden ? "; did you mean --goldens?" : "");
    if (!path)
        return GOLDEN_OK;
    job->manifest = manifest;
    /* Pruning needs the commands, to tell their inputs from lost goldens. */
    tool_manifest_defaults defaults = request->defaults;
    defaults.idle = (request->recompress || request->from.count) && !request->prune;
    const golden_status status = tool_manifest_load_all(
        manifest,
        (tool_words){given->count ? (const char *const *)given->items : &path,
                     given->count ? given->count : 1},
        &defaults, error);
    manifest->frames = (tool_words){(const char *const *)request->from.items, request->from.count};
    return status;
}

/* Says which flags will do nothing. */
static void update_warn_of_flags(const update_job *job) {
    const update_request *request = job->request;
    bool limits_used = false, goldens_used = job->nchanges == 0 && !request->prune;
    for (size_t i = 0; i < job->nchanges; i++) {
        limits_used |= job->changes[i].origin == UPDATE_FROM_PLAIN && !job->changes[i].row;
        goldens_used |= !job->changes[i].row;
    }
    const unsigned usable = request->recompress ? 1U << GOLDEN_OPTION_PIXEL_LIMIT : 0;
    if (request->limits.given & ~usable && !limits_used)
        tool_warning("the limit flags are for a plain folder; each row or record keeps its own");
    if (!goldens_used && (request->goldens || strcmp(job->goldens, "goldens") != 0))
        tool_warning("%s does nothing here, since %s places every golden; see --no-manifest",
                     request->goldens ? "--goldens" : "GOLDEN_DIR",
                     job->manifest ? job->manifest->path : "the manifest");
    if (request->jobs && !request->recompress && (request->from.count || !job->manifest))
        tool_warning("--jobs does nothing here, since nothing is rendered");
    if (request->defaults.command && (request->recompress || request->from.count) &&
        !request->prune)
        tool_warning("--command does nothing here, since nothing is rendered");
    if (request->variant && request->recompress)
        tool_warning("--variant does nothing with --recompress, which shrinks every variant");
    if (request->variant && !update_request_accepts(request))
        tool_warning("--variant does not narrow --prune, which takes the orphans of every variant");
    if (request->force && request->only_new && !request->prune)
        tool_warning("--force does nothing with --new, which rewrites no golden");
    if (job->overridden)
        tool_warning(
            "%s does not apply to every frame: one from a results folder keeps the variant "
            "that it was drawn under%s",
            request->variant ? "--variant" : "GOLDEN_VARIANT",
            request->variant ? "" : ", or none unless you give --variant");
}

/* Everything that can be wrong with the request shows here, before anything runs or is written. */
static golden_status update_plan(update_job *job, tool_manifest *manifest, golden_error *error) {
    golden_status status = golden_variant_setting(job->request->variant, &job->variant, error);
    if (status == GOLDEN_OK)
        status = update_open_manifest(job, manifest, error);
    if (status == GOLDEN_OK)
        status = update_find_changes(job, error);
    if (status == GOLDEN_OK && update_request_accepts(job->request))
        status = update_select(job, error);
    if (status == GOLDEN_OK)
        status = update_place(job, error);
    if (status == GOLDEN_OK) {
        update_warn_of_flags(job);
        status = tool_limits_load_mask(&job->request->limits, error);
    }
    if (status == GOLDEN_OK && job->manifest &&
        tool_preflight(job->manifest,
                       (job->request->prune ? TOOL_PREFLIGHT_PRUNING : 0U) |
                           (job->request->recompress ? 0U : TOOL_PREFLIGHT_RENDER),
                       NULL) != GOLDEN_OK)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "%s: nothing was updated", job->manifest->path);
    return status;
}

/* ---- Under the lock -------------------------------------------------------------------------- */

static void update_say_waiting(const char *folder) {
    tool_error("%s: waiting for another update to finish", folder);
}

/* Once for each run of changes in one folder. */
static void update_sweep(const update_job *job) {
    const char *last = NULL;
    for (size_t i = 0; i < job->nchanges; i++) {
        const char *path = job->changes[i].golden;
        if (!path)
            continue;
        const size_t length = (size_t)(golden_base_name(path) - path);
        if ((!last || strncmp(last, path, length) != 0 ||
             golden_base_name(last) != last + length) &&
            golden_refuse_linked_folders(path, job->changes[i].nroot, NULL) == GOLDEN_OK)
            golden_accept_sweep(path);
        last = path;
    }
}

static golden_status update_change_goldens(update_job *job, golden_error *error) {
    tool_run *run = NULL;
    golden_status status = GOLDEN_OK;
    if (job->nchanges && job->changes[0].origin == UPDATE_FROM_RENDER)
        status = update_render(job, &run, error);
    if (status == GOLDEN_OK)
        status = update_find_conflicts(job, error);
    if (status == GOLDEN_OK && job->request->recompress)
        status = update_recompress(job, error);
    else if (status == GOLDEN_OK && update_request_accepts(job->request))
        update_review(job);
    update_name_stale_variants(job);
    if (run)
        tool_run_close(run);
    if (status == GOLDEN_OK && job->request->prune)
        status = update_prune(job, error);
    return status;
}

/* A missing folder of goldens that a record was compared in means that the update is run in the
 * wrong place, where it must not leave a new one. */
static bool update_is_misplaced(const update_job *job) {
    golden_file_info info;
    bool replaces = false;
    for (size_t i = 0; i < job->nchanges; i++)
        replaces = replaces || job->changes[i].replaces;
    return replaces && !job->manifest &&
           golden_file_look(job->goldens, true, &info, NULL) == GOLDEN_OK &&
           info.kind == GOLDEN_FILE_MISSING;
}

static void update_refuse_new(update_job *job) {
    golden_error why;
    golden_error_set(&why, GOLDEN_E_REFUSED,
                     "%s is missing, and was there for other comparisons; update from the folder "
                     "where the tests run, or give --goldens DIR",
                     job->goldens);
    for (size_t i = 0; i < job->nchanges; i++)
        if (!job->changes[i].replaces)
            update_refuse(&job->changes[i], &why);
}

/* The lock is held from before a golden is read until the last is written. */
static golden_status update_locked(update_job *job, golden_error *error) {
    const bool misplaced = update_is_misplaced(job);
    if (misplaced)
        update_refuse_new(job);
    if (job->mode == UPDATE_LIST || misplaced || (!job->manifest && job->nchanges == 0))
        return update_change_goldens(job, error);
    const char *folder = job->manifest ? job->manifest->folder : job->goldens;
    golden_lock lock = {0};
    golden_status status = golden_folder_make(folder, error);
    if (status == GOLDEN_OK)
        status = golden_lock_take(&lock, folder, update_say_waiting, error);
    if (status == GOLDEN_OK) {
        update_sweep(job);
        status = update_change_goldens(job, error);
    }
    golden_lock_release(&lock);
    return status;
}

/* ---- Afterwards ------------------------------------------------------------------------------ */

/* Flags that say where goldens go count for the page too, in place of the records' routes, unless
 * they only repeat one record's. */
static bool update_write_page(const update_job *job, const char *folder) {
    const update_request *request = job->request;
    golden_route route = {.variant = request->variant};
    golden_error error;
    char home[GOLDEN_PATH_MAX];
    for (size_t i = 0; i < request->manifests.count; i++)
        golden_route_add(&route, "--manifest", request->manifests.items[i], NULL);
    if (request->defaults.golden)
        golden_route_add(&route, "--golden", request->defaults.golden,
                         golden_folder_of(request->manifests.count ? request->manifests.items[0]
                                                                   : tool_manifest_find(),
                                          home));
    if (request->goldens && !job->goldens_are_home)
        golden_route_add(&route, "--goldens", request->goldens, NULL);
    if (request->no_manifest && !job->goldens_are_home)
        golden_route_add(&route, "--no-manifest", NULL, NULL);
    const golden_status status = tool_page_update(folder, &route, &error);
    if (status != GOLDEN_OK)
        tool_warning("the review page was not written: %s", error.message);
    golden_route_free(&route);
    return status == GOLDEN_OK;
}

static void update_write_pages(const update_job *job) {
    for (size_t i = 0; i < job->results.count; i++) {
        if (!update_write_page(job, job->results.items[i]))
            continue;
        golden_buffer line = {0};
        golden_buffer_puts(&line, "review page: ");
        golden_put_printable(&line, job->results.items[i]);
        golden_buffer_puts(&line, "/index.html\n");
        tool_print(&line);
        golden_buffer_free(&line);
    }
}

/* Accepted changes leave the default results folder and its page. If it cannot be written, that
 * costs only a warning. */
static void update_retire(const update_job *job) {
    const char *folder = NULL;
    for (size_t i = 0; i < job->nchanges; i++) {
        const update_change *change = &job->changes[i];
        golden_error error;
        if (!change->retire)
            continue;
        folder = change->folder;
        if (golden_results_retire(folder, change->name, &change->actual, &error) != GOLDEN_OK) {
            tool_warning("accepted changes stay in the results folder: %s", error.message);
            return;
        }
    }
    if (folder) {
        golden_sweep_temporaries(folder);
        update_write_page(job, folder);
    }
}

static int update_conclude(const update_job *job) {
    const update_tally *tally = &job->tally;
    const bool listing = job->mode == UPDATE_LIST;
    const char *verb = job->request->recompress ? (listing ? "to recompress" : "recompressed")
                                                : (listing ? "to update" : "updated");
    tool_printf("%zu %s, %zu unchanged, %zu refused", tally->changed, verb, tally->unchanged,
                tally->refused);
    if (tally->skipped)
        tool_printf(", %zu skipped", tally->skipped);
    if (job->request->prune)
        tool_printf(", %zu %s", tally->pruned, listing ? "to prune" : "pruned");
    tool_printf("\n");
    if (listing && !job->request->dry_run) {
        tool_error("nothing was written: give names or --all, or run it on a terminal to be asked");
        return TOOL_EXIT_TROUBLE;
    }
    return tally->trouble ? TOOL_EXIT_TROUBLE : tally->refused ? TOOL_EXIT_FAIL : TOOL_EXIT_PASS;
}

static int update_serve(update_request *request) {
    update_job job = {.request = request,
                      .goldens = golden_goldens_folder(request->goldens),
                      .mode = update_choose_mode(request)};
    tool_manifest manifest = {0};
    golden_error error;
    golden_status status = update_plan(&job, &manifest, &error);
    const bool unseen = status == GOLDEN_OK && update_check_reviewed(&job, &error) != GOLDEN_OK;
    if (status == GOLDEN_OK)
        status = unseen ? GOLDEN_E_REFUSED : update_locked(&job, &error);
    update_retire(&job);
    if (status == GOLDEN_OK && request->dry_run)
        update_write_pages(&job);
    const int code = status == GOLDEN_OK ? update_conclude(&job) : tool_trouble(&error);
    update_changes_free(&job);
    tool_manifest_free(&manifest);
    return unseen ? TOOL_EXIT_FAIL : code;
}

int main(int argc, char **argv) {
    golden_arguments(&argc, &argv);
    if (!tool_start("golden-update"))
        return TOOL_EXIT_TROUBLE;
    update_request request;
    int code = update_request_parse(&request, argc, argv);
    if (code == TOOL_CONTINUE)
        code = update_serve(&request);
    update_request_free(&request);
    return tool_finish(code);
}
