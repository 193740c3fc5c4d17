/* The checks before the first row. They go on after a fault, so that one run shows them all. */
#include "suite/preflight.h"
#include "suite/words.h"
#include "base/base.h"
#include "common/output.h"
#include "os/os.h"

#include <string.h>

#define TOOL_FAULTS_SHOWN_MAX 50

typedef struct tool_inspection {
    const tool_manifest *manifest;
    size_t nfaults;
    golden_error first;
} tool_inspection;

static void tool_fault(tool_inspection *inspection, unsigned line, const golden_error *error) {
    if (inspection->nfaults == 0)
        golden_error_set(&inspection->first, error->status, "%s:%u: %s", inspection->manifest->path,
                         line, error->message);
    if (inspection->nfaults++ < TOOL_FAULTS_SHOWN_MAX)
        tool_error("%s:%u: %s", inspection->manifest->path, line, error->message);
}

static void tool_check_exists(tool_inspection *inspection, unsigned line, const char *path,
                              const char *what, bool regular) {
    golden_file_info info;
    golden_error error;
    golden_status status = golden_file_look(path, true, &info, &error);
    if (status == GOLDEN_OK && info.kind == GOLDEN_FILE_MISSING)
        status = GOLDEN_FAIL(&error, GOLDEN_E_MISSING, "the %s %s is missing", what, path);
    else if (status == GOLDEN_OK && regular && info.kind != GOLDEN_FILE_REGULAR)
        status = GOLDEN_FAIL(&error, GOLDEN_E_READ, "the %s %s is not a regular file", what, path);
    if (status != GOLDEN_OK)
        tool_fault(inspection, line, &error);
}

static void tool_check_claim(tool_inspection *inspection, const tool_claim *claim) {
    if (claim->kind != TOOL_CLAIM_REQUIRE && claim->kind != TOOL_CLAIM_MASK)
        return;
    golden_buffer path = {0};
    tool_put_path(&path, inspection->manifest->folder, claim->text);
    if (path.failed)
        tool_fault(inspection, claim->line, &(golden_error){GOLDEN_E_MEMORY, "out of memory"});
    else
        tool_check_exists(inspection, claim->line, golden_buffer_text(&path),
                          claim->kind == TOOL_CLAIM_MASK ? "mask image" : "required file",
                          claim->kind == TOOL_CLAIM_MASK);
    golden_buffer_free(&path);
}

static golden_status tool_digest_file(const char *path, golden_digest *digest,
                                      golden_error *error) {
    golden_file_info info;
    golden_file file;
    golden_sha256 hash;
    uint8_t block[32768];
    golden_status status = golden_file_look(path, true, &info, error);
    if (status == GOLDEN_OK && info.kind != GOLDEN_FILE_REGULAR)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "the fixture %s is %s", path,
                           info.kind == GOLDEN_FILE_MISSING ? "missing" : "not a regular file");
    if (status == GOLDEN_OK)
        status = golden_file_open(&file, path, error);
    if (status != GOLDEN_OK)
        return status;
    golden_sha256_begin(&hash);
    for (size_t got = 1; status == GOLDEN_OK && got > 0;) {
        status = golden_file_read(&file, block, sizeof block, &got, error);
        golden_sha256_add(&hash, block, got);
    }
    golden_file_close(&file);
    *digest = golden_sha256_end(&hash);
    return status;
}

static void tool_check_fixture(tool_inspection *inspection, const tool_fixture *fixture) {
    golden_digest digest;
    golden_error error;
    golden_status status = tool_digest_file(fixture->path, &digest, &error);
    if (status == GOLDEN_OK && strcmp(digest.text, fixture->sha256) != 0)
        status = GOLDEN_FAIL(&error, GOLDEN_E_REFUSED,
                             "the fixture %s has drifted: its SHA-256 is %s; restore the file, or "
                             "put that in the manifest if the change is meant",
                             fixture->path, digest.text);
    if (status != GOLDEN_OK)
        tool_fault(inspection, fixture->line, &error);
}

static golden_status tool_report_orphan(void *context, const char *path, const tool_claim *pattern,
                                        golden_error *error) {
    const bool golden = pattern->kind == TOOL_CLAIM_GOLDEN;
    golden_error_set(error, GOLDEN_E_REFUSED,
                     "%s matches the %s pattern %s and has no row; add its row, list it with "
                     "@spare, or delete it%s",
                     path, golden ? "golden" : "witness", pattern->text,
                     golden ? " (golden-update --all --prune)" : "");
    tool_fault(context, pattern->line, error);
    return GOLDEN_OK;
}

static unsigned tool_first_line_of(const tool_manifest *manifest, tool_claim_kind kind) {
    for (size_t i = 0; i < manifest->nclaims; i++)
        if (manifest->claims[i].kind == kind)
            return manifest->claims[i].line;
    return 1;
}

static void tool_check_orphans(tool_inspection *inspection, tool_claim_kind kind) {
    golden_error error;
    if (tool_orphans(inspection->manifest, kind, tool_report_orphan, inspection, &error) !=
        GOLDEN_OK) {
        golden_error_prefix(&error, "cannot look for files that have no row");
        tool_fault(inspection, tool_first_line_of(inspection->manifest, kind), &error);
    }
}

golden_status tool_preflight(const tool_manifest *manifest, bool pruning, golden_error *error) {
    tool_inspection inspection = {.manifest = manifest};
    for (size_t i = 0; i < manifest->nclaims; i++)
        tool_check_claim(&inspection, &manifest->claims[i]);
    for (size_t i = 0; i < manifest->nrows; i++) {
        const tool_row *row = &manifest->rows[i];
        if (row->witness)
            tool_check_exists(&inspection, row->line, row->witness, "witness", false);
    }
    for (size_t i = 0; i < manifest->nfixtures; i++)
        tool_check_fixture(&inspection, manifest->fixtures[i]);
    tool_check_orphans(&inspection, TOOL_CLAIM_WITNESS);
    if (!pruning)
        tool_check_orphans(&inspection, TOOL_CLAIM_GOLDEN);
    if (inspection.nfaults > TOOL_FAULTS_SHOWN_MAX)
        tool_error("%s: and %zu more faults", manifest->path,
                   inspection.nfaults - TOOL_FAULTS_SHOWN_MAX);
    if (error)
        *error = inspection.first;
    return inspection.first.status;
}
