/* Telling a suite's own records from those of others in its results folder. */
#include "results/claim.h"
#include "os/path.h"
#include "results/results.h"
#include "results/variant.h"

#ifndef GOLDEN_NO_POSIX

#include <string.h>

golden_whereabouts golden_record_whereabouts(const golden_record *record, const char *golden) {
    char then[GOLDEN_PATH_MAX], now[GOLDEN_PATH_MAX];
    golden_file_info info;
    if (!record->golden || !golden ||
        golden_path_resolve(record->golden, then, NULL) != GOLDEN_OK ||
        golden_path_resolve(golden, now, NULL) != GOLDEN_OK)
        return GOLDEN_GOLDEN_UNKNOWN;
    if (strcmp(then, now) == 0)
        return GOLDEN_GOLDEN_SAME;
    /* The folders within a name are made along with its first golden. */
    char root[GOLDEN_PATH_MAX];
    golden_folder_of(then, root);
    golden_path_without(root, golden_folder_of(record->name, now));
    return golden_file_look(root, true, &info, NULL) == GOLDEN_OK && info.kind == GOLDEN_FILE_FOLDER
               ? GOLDEN_GOLDEN_OTHER
               : GOLDEN_GOLDEN_UNKNOWN;
}

/* `status` is that of reading the record. */
static bool golden_claim_is_refused(const char *folder, const char *name, const golden_claim *claim,
                                    golden_status *status) {
    golden_record record;
    *status = golden_results_read(folder, name, claim->allocator, &record, NULL);
    if (*status != GOLDEN_OK)
        return false;
    const bool owned = record.owner && claim->owner &&
                       strcmp(record.owner, golden_results_owner(folder, claim->owner).text) == 0;
    const bool anothers =
        (golden_variant_is_named(record.variant) &&
         !(claim->variant && strcmp(record.variant, claim->variant) == 0)) ||
        (!owned && golden_record_whereabouts(&record, claim->golden) == GOLDEN_GOLDEN_OTHER);
    golden_record_free(&record);
    return anothers;
}

bool golden_results_is_anothers(const char *folder, const char *name, const golden_claim *claim) {
    golden_status status = GOLDEN_OK;
    return golden_claim_is_refused(folder, name, claim, &status);
}

golden_status golden_results_pass(const char *folder, const char *name, const golden_claim *claim,
                                  golden_error *error) {
    golden_status status = GOLDEN_OK;
    return golden_claim_is_refused(folder, name, claim, &status) || status == GOLDEN_E_MISSING
               ? GOLDEN_OK
               : golden_results_clear(folder, name, claim->allocator, error);
}

#endif
