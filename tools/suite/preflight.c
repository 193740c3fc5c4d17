/* The checks before the first row. They go on after a fault, so that one run shows them all. */
#include "suite/preflight.h"
#include "suite/advice.h"
#include "suite/needs.h"
#include "suite/renames.h"
#include "suite/words.h"
#include "common/output.h"

#include <string.h>

#define TOOL_FAULTS_SHOWN_MAX 50

typedef struct tool_inspection {
    const tool_manifest *manifest;
    size_t nfaults;
    golden_error first;
} tool_inspection;

static void tool_fault(tool_inspection *inspection, const tool_part *part, unsigned line,
                       const golden_error *error) {
    if (inspection->nfaults == 0)
        golden_error_set(&inspection->first, error->status, "%s:%u: %s", part->path, line,
                         error->message);
    if (inspection->nfaults++ < TOOL_FAULTS_SHOWN_MAX)
        tool_error("%s:%u: %s", part->path, line, error->message);
}

static golden_status tool_check_exists(const char *path, const char *what, bool regular,
                                       golden_error *error) {
    golden_file_info info;
    const golden_status status = golden_file_look(path, true, &info, error);
    if (status == GOLDEN_OK && info.kind == GOLDEN_FILE_MISSING)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "the %s %s is missing", what, path);
    if (status == GOLDEN_OK && regular && info.kind != GOLDEN_FILE_REGULAR)
        return GOLDEN_FAIL(error, GOLDEN_E_READ, "the %s %s is not a regular file", what, path);
    return status;
}

static void tool_check_claim(tool_inspection *inspection, const tool_claim *claim) {
    const bool mask = claim->kind == TOOL_CLAIM_MASK;
    golden_buffer path = {0};
    golden_error error = {GOLDEN_E_MEMORY, "out of memory"};
    if (claim->kind != TOOL_CLAIM_REQUIRE && !mask)
        return;
    tool_put_path(&path, claim->part->folder, claim->text);
    if (path.failed ||
        tool_check_exists(golden_buffer_text(&path), mask ? "mask image" : "required file", mask,
                          &error) != GOLDEN_OK)
        tool_fault(inspection, claim->part, claim->line, &error);
    golden_buffer_free(&path);
}

/* A fixture that can be derived is checked by the run that needs it. One that is missing is no
 * fault if all its rows will be skipped, as when it is a ROM that they need. */
static void tool_check_fixtures(tool_inspection *inspection) {
    const tool_manifest *manifest = inspection->manifest;
    bool *wanted = golden_allocate_zeroed(NULL, manifest->nfixtures + 1, sizeof *wanted);
    for (size_t i = 0; i < manifest->nrows && wanted; i++) {
        const tool_row *row = &manifest->rows[i];
        if (row->fixture && !wanted[row->fixture->index])
            wanted[row->fixture->index] = !tool_unmet_need(row);
    }
    for (size_t i = 0; i < manifest->nfixtures; i++) {
        const tool_fixture *fixture = manifest->fixtures[i];
        golden_error error;
        const golden_status status =
            fixture->derive.command.count > 0 ? GOLDEN_OK : tool_fixture_check(fixture, &error);
        if (status != GOLDEN_OK && (status != GOLDEN_E_MISSING || !wanted || wanted[i]))
            tool_fault(inspection, fixture->part, fixture->line, &error);
    }
    golden_release(NULL, wanted);
}

/* ---- Orphans ---- */

static void tool_look_for_orphans(tool_inspection *inspection, tool_claim_kind kind,
                                  tool_orphans *orphans) {
    const tool_manifest *manifest = inspection->manifest;
    golden_error error;
    if (tool_find_orphans(manifest, kind, orphans, &error) == GOLDEN_OK)
        return;
    const tool_claim *first = manifest->claims;
    while (first->kind != kind)
        first++;
    golden_error_prefix(&error, "cannot look for files that have no row");
    tool_fault(inspection, first->part, first->line, &error);
}

static void tool_report_orphans(tool_inspection *inspection, const tool_orphans *orphans) {
    for (size_t i = 0; i < orphans->count; i++) {
        const tool_claim *pattern = orphans->items[i].pattern;
        golden_error error;
        golden_error_set(&error, GOLDEN_E_REFUSED,
                         "%s matches the %s pattern %s and has no row; add its row, list it with "
                         "@spare, or delete it",
                         orphans->items[i].path,
                         pattern->kind == TOOL_CLAIM_GOLDEN ? "golden" : "witness", pattern->text);
        tool_fault(inspection, pattern->part, pattern->line, &error);
    }
}

static void tool_advise_pruning(const tool_manifest *manifest) {
    golden_buffer command = {0};
    tool_put_pruning_advice(&command, manifest);
    if (!command.failed)
        tool_error("%s", golden_buffer_text(&command));
    golden_buffer_free(&command);
}

golden_status tool_preflight(const tool_manifest *manifest, unsigned flags, golden_error *error) {
    return tool_preflight_rows(manifest, flags, NULL, error);
}

golden_status tool_preflight_rows(const tool_manifest *manifest, unsigned flags,
                                  const tool_selection *selection, golden_error *error) {
    tool_inspection inspection = {.manifest = manifest};
    tool_orphans orphans = {0};
    golden_error why;
    for (size_t i = 0; i < manifest->warnings.count; i++)
        tool_warning("%s", manifest->warnings.items[i]);
    if (manifest->nmore_warnings > 0)
        tool_warning("%s: and %zu more warnings", manifest->path, manifest->nmore_warnings);
    for (size_t i = 0; i < manifest->nclaims; i++)
        tool_check_claim(&inspection, &manifest->claims[i]);
    for (size_t i = 0; i < manifest->nrows; i++) {
        const tool_row *row = &manifest->rows[i];
        if (row->witness && tool_check_exists(row->witness, "witness", false, &why) != GOLDEN_OK)
            tool_fault(&inspection, row->part, row->line, &why);
    }
    tool_check_fixtures(&inspection);
    tool_look_for_orphans(&inspection, TOOL_CLAIM_WITNESS, &orphans);
    tool_report_orphans(&inspection, &orphans);
    tool_orphans_free(&orphans);

    const bool sound = inspection.nfaults == 0, pruning = flags & TOOL_PREFLIGHT_PRUNING;
    tool_look_for_orphans(&inspection, TOOL_CLAIM_GOLDEN, &orphans);
    if (!pruning)
        tool_report_orphans(&inspection, &orphans);
    if (inspection.nfaults > TOOL_FAULTS_SHOWN_MAX)
        tool_error("%s: and %zu more faults", manifest->path,
                   inspection.nfaults - TOOL_FAULTS_SHOWN_MAX);
    size_t nrenamed = 0;
    if (orphans.count > 0 && sound && flags & TOOL_PREFLIGHT_RENDER)
        nrenamed = tool_report_renames(manifest, selection, &orphans, pruning);
    if (nrenamed > 0 && pruning)
        golden_error_set(&inspection.first, GOLDEN_E_REFUSED, "%s: a renamed golden has variants",
                         manifest->path);
    if (orphans.count > nrenamed && !pruning)
        tool_advise_pruning(manifest);
    tool_orphans_free(&orphans);
    if (error)
        *error = inspection.first;
    return inspection.first.status;
}
