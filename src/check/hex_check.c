/* Bytes against their named golden: the verdict, the report, the results and GOLDEN_UPDATE. */
#include "check/hex_check.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "os/folder.h"
#include "os/guard.h"
#include "results/accept.h"
#include "check/settings.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

/* ---- The trial ---- */

/* A pipe in a golden's place might never end. */
static golden_status golden_hex_load_regular(golden_hex *hex, const char *path,
                                             const golden_allocator *allocator,
                                             golden_error *error) {
    golden_file_info info;
    const golden_status status = golden_file_look(path, true, &info, error);
    if (status != GOLDEN_OK)
        return status;
    if (info.kind == GOLDEN_FILE_MISSING)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "missing golden: there is no %s yet", path);
    if (info.kind != GOLDEN_FILE_REGULAR)
        return GOLDEN_FAIL(error, GOLDEN_E_READ, "%s: is not a regular file", path);
    return golden_hex_load(hex, path, allocator, error);
}

bool golden_hex_try(golden_hex_trial *trial, const char *path, const golden_hex *actual,
                    const golden_span *spans, size_t nspans) {
    const golden_allocator *allocator = actual->bytes.allocator;
    golden_hex old = {0};
    *trial = (golden_hex_trial){.path = path, .text.allocator = allocator};
    golden_error *error = &trial->result.error;
    const golden_status loaded = golden_hex_load_regular(&old, path, allocator, error);
    if (loaded != GOLDEN_OK || !golden_hex_compare(&old, actual, spans, nspans, &trial->result)) {
        const bool known = loaded == GOLDEN_OK || loaded == GOLDEN_E_SYNTAX;
        if (golden_hex_verify(actual, spans, nspans, &trial->refusal) != GOLDEN_OK)
            *error = trial->refusal;
        else if (!known && loaded != GOLDEN_E_MISSING)
            trial->refusal = *error;
        else
            golden_hex_write(&trial->text, known ? &old : NULL, actual, spans, nspans,
                             &trial->refusal);
        /* What cannot be accepted can still be looked at. */
        if (trial->refusal.status != GOLDEN_OK)
            golden_hex_write(&trial->text, NULL, actual, NULL, 0, NULL);
        trial->missing = error->status == GOLDEN_E_MISSING;
    }
    golden_hex_free(&old);
    return trial->result.pass;
}

void golden_hex_trial_free(golden_hex_trial *trial) {
    golden_buffer_free(&trial->text);
}

void golden_hex_trial_summary(golden_buffer *out, const golden_hex_trial *trial) {
    const golden_bytes_result *result = &trial->result;
    golden_put_printable(out,
                         result->verdict == GOLDEN_ERROR ? result->error.message : result->summary);
}

void golden_hex_trial_dump(golden_buffer *out, const golden_hex_trial *trial, const char *indent) {
    for (const char *line = trial->result.dump; *line;) {
        const size_t length = strcspn(line, "\n");
        golden_buffer_printf(out, "%s%.*s\n", indent, (int)length, line);
        line += length + (line[length] == '\n');
    }
}

golden_failure golden_hex_trial_failure(const golden_hex_trial *trial, const char *name) {
    golden_failure failure = {.name = name,
                              .kind = GOLDEN_RECORD_BYTES,
                              .expected = golden_from_file(trial->path),
                              .status = trial->missing ? "missing-golden"
                                                       : golden_verdict_name(trial->result.verdict),
                              .unfit = trial->refusal.status != GOLDEN_OK};
    if (trial->text.nbytes > 0 && !trial->text.failed)
        failure.actual = golden_from_memory(trial->text.data, trial->text.nbytes);
    return failure;
}

#endif
