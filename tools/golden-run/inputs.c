/* Holding each output against each input of the suite. Files that exist are told apart by their
 * identity, so that no link or other spelling gets by. */
#include "golden-run/inputs.h"

#include "golden-run/report.h"
#include "suite/paths.h"
#include "suite/words.h"

#include <string.h>

typedef struct run_target {
    const char *flag, *path;
    char resolved[GOLDEN_PATH_MAX];
    golden_file_info info;
    bool is_results;
} run_target;

/* Whether one resolved path is the other or lies below it. */
static bool run_is_within(const char *path, const char *folder) {
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 &&
           (path[length] == '\0' || golden_is_separator(path[length]));
}

static bool run_holds(const run_target *target, const char *path) {
    char resolved[GOLDEN_PATH_MAX];
    return golden_path_resolve(path, resolved, NULL) == GOLDEN_OK &&
           run_is_within(resolved, target->resolved);
}

static bool run_lies_in(const run_target *target, const char *folder) {
    char resolved[GOLDEN_PATH_MAX];
    return golden_path_resolve(folder, resolved, NULL) == GOLDEN_OK &&
           run_is_within(target->resolved, resolved);
}

/* A results folder removes the files that its records list. And a new one hides all that is in it
 * from version control, as it would the goldens that are yet to be accepted. */
static bool run_hits_file(const run_target *target, const char *path) {
    golden_file_info info;
    if (!path)
        return false;
    if (target->info.kind == GOLDEN_FILE_MISSING)
        return strstr(path, golden_base_name(target->resolved)) && run_holds(target, path);
    if (target->is_results)
        return golden_results_is_part(path, NULL) && run_holds(target, path);
    return golden_file_look(path, true, &info, NULL) == GOLDEN_OK &&
           golden_same_file(&info, &target->info);
}

static bool run_hits_row(const run_target *target, const tool_row *row) {
    const golden_input *mask = row->options.mask_image;
    return run_hits_file(target, row->golden) || run_hits_file(target, row->witness) ||
           run_hits_file(target, mask ? mask->path : NULL) || run_hits_file(target, row->goldens) ||
           (row->goldens && tool_has_golden_ending(target->resolved) &&
            run_lies_in(target, row->goldens));
}

/* Each word might be a file, from the manifest's folder. */
static bool run_hits_words(const run_target *target, const tool_part *part, tool_words words,
                           const tool_row *row) {
    golden_buffer filled = {0}, path = {0};
    bool hit = false;
    tool_fill_words(&filled, words, &(tool_filling){.row = row});
    const char *text = golden_buffer_text(&filled);
    for (size_t at = 0; at < filled.nbytes && !hit; at += strlen(text + at) + 1) {
        golden_buffer_resize(&path, 0);
        tool_put_path(&path, part->folder, text + at);
        hit = run_hits_file(target, golden_buffer_text(&path));
    }
    hit |= filled.failed || path.failed;
    golden_buffer_free(&filled);
    golden_buffer_free(&path);
    return hit;
}

static bool run_hits_commands(const run_target *target, const tool_row *row) {
    const tool_words none = {NULL, 0};
    const tool_words own[] = {row->command, row->verify, row->needs};
    const tool_words hooks[] = {row->group ? row->group->setup.command : none,
                                row->group ? row->group->teardown.command : none,
                                row->service ? row->service->start.command : none,
                                row->service ? row->service->ready.command : none,
                                row->fixture ? row->fixture->derive.command : none};
    bool hit = false;
    for (size_t i = 0; i < GOLDEN_COUNT(own) && !hit; i++)
        hit = run_hits_words(target, row->part, own[i], row);
    for (size_t i = 0; i < GOLDEN_COUNT(hooks) && !hit; i++)
        hit = run_hits_words(target, row->part, hooks[i], NULL);
    return hit;
}

/* A command may well name a report of ours, to look at it as the run goes. */
static bool run_holds_other_data(const run_target *target) {
    static const char *const openings[] = {RUN_JUNIT_OPENING, RUN_EVENTS_OPENING};
    char start[128];
    size_t nbytes = 0;
    golden_file file;
    if (target->info.kind != GOLDEN_FILE_REGULAR || target->info.nbytes == 0)
        return false;
    if (golden_file_open(&file, target->path, NULL) == GOLDEN_OK) {
        golden_file_read(&file, start, sizeof start - 1, &nbytes, NULL);
        golden_file_close(&file);
    }
    start[nbytes] = '\0';
    for (size_t i = 0; i < GOLDEN_COUNT(openings); i++)
        if (strncmp(start, openings[i], strlen(openings[i])) == 0)
            return false;
    return true;
}

void run_remove_old_report(const char *path) {
    run_target target = {.path = path};
    if (path && !run_names_stdout(path) &&
        golden_file_look(path, false, &target.info, NULL) == GOLDEN_OK &&
        target.info.kind == GOLDEN_FILE_REGULAR && target.info.nbytes > 0 &&
        !run_holds_other_data(&target))
        golden_file_remove(path, NULL);
}

static bool run_hits_suite(const run_target *target, const tool_manifest *manifest) {
    const bool foreign = run_holds_other_data(target);
    size_t length = 0;
    bool hit =
        golden_variant_mark(target->resolved, &length) && tool_has_golden_ending(target->resolved);
    for (size_t i = 0; i < manifest->nparts && !hit; i++)
        hit = run_hits_file(target, manifest->parts[i]->path);
    for (size_t i = 0; i < manifest->nfixtures && !hit; i++)
        hit = run_hits_file(target, manifest->fixtures[i]->path) ||
              run_lies_in(target, manifest->fixtures[i]->path);
    for (size_t i = 0; i < manifest->nclaims && !hit; i++) {
        const tool_claim *claim = &manifest->claims[i];
        hit = claim->kind == TOOL_CLAIM_REQUIRE &&
              run_hits_words(target, claim->part, (tool_words){&claim->text, 1}, NULL);
    }
    for (size_t i = 0; i < manifest->nrows && !hit; i++)
        hit = run_hits_row(target, &manifest->rows[i]) ||
              (foreign && run_hits_commands(target, &manifest->rows[i]));
    return hit;
}

golden_status run_protect_inputs(const run_request *request, const tool_manifest *manifest,
                                 golden_error *error) {
    const char *const outputs[][2] = {{"--junit", request->junit},
                                      {"--events", request->events},
                                      {"--timings", request->timings},
                                      {"--out", request->out}};
    for (size_t i = 0; i < GOLDEN_COUNT(outputs); i++) {
        run_target target = {.flag = outputs[i][0], .path = outputs[i][1]};
        target.is_results = i + 1 == GOLDEN_COUNT(outputs);
        /* A path that cannot be looked at cannot be written either, and that is reported then. */
        if (!target.path || run_names_stdout(target.path) ||
            golden_file_look(target.path, true, &target.info, NULL) != GOLDEN_OK ||
            target.info.kind == GOLDEN_FILE_OTHER ||
            golden_path_resolve(target.path, target.resolved, NULL) != GOLDEN_OK ||
            !run_hits_suite(&target, manifest))
            continue;
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "%s: belongs to the suite, and %s; give %s %s",
                           target.path,
                           target.is_results ? "results there would change or hide its files"
                                             : "a report would replace it",
                           target.flag, target.is_results ? "another folder" : "another file");
    }
    return GOLDEN_OK;
}
