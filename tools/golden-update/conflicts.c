/* Changes that cannot stand together, or beside the goldens that are there. */
#include "golden-update/update.h"

#include "base/base.h"
#include "os/os.h"
#include "check/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* ---- Several changes, one golden ------------------------------------------------------------- */

static const char *update_describe_origin(const update_change *change) {
    if (change->origin == UPDATE_FROM_PLAIN)
        return change->frame;
    return change->origin == UPDATE_FROM_RENDER ? change->name : change->folder;
}

/* Fails unless `change` would pass with the other's frame as its golden. */
static golden_status update_check_agrees(const update_change *other, const update_frame *golden,
                                         const update_change *change, const update_frame *frame,
                                         golden_error *why) {
    golden_trial trial = frame->trial;
    trial.variant = NULL;
    trial.verbatim = false;
    trial.expected = golden_from_memory(golden->bytes.data, golden->bytes.nbytes);
    trial.expected.name = other->name;
    trial.expected.encoding = golden->trial.frame.encoding;
    golden_trial_run(&trial);
    golden_trial_free(&trial);
    if (trial.result.pass)
        return GOLDEN_OK;
    if (trial.outcome == GOLDEN_OUTCOME_ERROR)
        return GOLDEN_FAIL(why, trial.result.error.status, "%s", trial.result.error.message);
    return GOLDEN_FAIL(
        why, GOLDEN_E_REFUSED, "%s and %s disagree about %s; accept one of them alone",
        update_describe_origin(other), update_describe_origin(change), change->golden);
}

/* A frame that is unsound is refused alone. One that is only out of reach might have disagreed, and
 * is a failure. */
static golden_status update_load_rival(const update_job *job, update_change *change,
                                       update_frame *frame, golden_error *why) {
    const golden_status status = update_frame_load(job, change, frame, why);
    if (status == GOLDEN_OK || status == GOLDEN_E_READ || status == GOLDEN_E_MEMORY)
        return status;
    update_refuse(change, why);
    return GOLDEN_OK;
}

/* Those with no variant come first. */
static int update_order_by_variant(const update_change *a, const update_change *b) {
    return strcmp(a->variant ? a->variant : "", b->variant ? b->variant : "");
}

/* Both paths are equal, letter case aside. */
static golden_status update_reconcile(const update_job *job, update_change *a, update_change *b,
                                      golden_error *why) {
    if (strcmp(a->golden, b->golden) != 0)
        return GOLDEN_FAIL(why, GOLDEN_E_NAME,
                           "%s collides with %s: names that differ only in letter case are one "
                           "file on some systems; rename one",
                           a->golden, b->golden);
    if (update_order_by_variant(a, b) != 0)
        return GOLDEN_OK;
    if (b->origin == UPDATE_FROM_GOLDEN) {
        b->repeat = true;
        return GOLDEN_OK;
    }
    update_frame first, second = {0};
    golden_status status = update_load_rival(job, a, &first, why);
    if (status == GOLDEN_OK)
        status = update_load_rival(job, b, &second, why);
    if (status == GOLDEN_OK && a->problem == GOLDEN_OK && b->problem == GOLDEN_OK) {
        status = update_check_agrees(a, &first, b, &second, why);
        if (status == GOLDEN_OK)
            status = update_check_agrees(b, &second, a, &first, why);
        b->repeat = status == GOLDEN_OK;
    }
    update_frame_free(&first);
    update_frame_free(&second);
    return status;
}

static void update_reconcile_group(const update_job *job, update_change **group, size_t count) {
    golden_error why;
    update_change *rival = group[0];
    for (size_t i = 1; i < count; i++) {
        if (update_reconcile(job, rival, group[i], &why) != GOLDEN_OK) {
            for (size_t k = 0; k < count; k++)
                update_refuse(group[k], &why);
            return;
        }
        group[i - 1]->followed = group[i]->repeat;
        if (update_order_by_variant(group[0], group[i]) != 0)
            group[i]->leader = group[0];
        if (rival->problem != GOLDEN_OK || update_order_by_variant(rival, group[i]) != 0)
            rival = group[i];
    }
}

/* ---- Letter case, against the goldens that are there ----------------------------------------- */

/* Changes whose goldens lie in one folder, in folded order. */
typedef struct update_siblings {
    update_change **changes;
    size_t count;
} update_siblings;

static const char *update_file_name(const update_change *change) {
    return golden_base_name(change->golden);
}

static size_t update_folder_length(const update_change *change) {
    return (size_t)(update_file_name(change) - change->golden);
}

static int update_order_by_file_name(const void *name, const void *change) {
    return golden_name_compare_folded(name, update_file_name(*(update_change *const *)change));
}

static golden_status update_visit_sibling(void *context, const char *name, golden_error *error) {
    const update_siblings *siblings = context;
    update_change *const *found = bsearch(name, siblings->changes, siblings->count,
                                          sizeof(update_change *), update_order_by_file_name);
    (void)error;
    return found && strcmp(name, update_file_name(*found)) != 0 ? GOLDEN_E_NAME : GOLDEN_OK;
}

/* Reading the folder for each golden would take quadratic time. One reading clears them all, unless
 * it or a file in it has a second spelling. */
static void update_check_siblings(update_siblings *siblings) {
    const update_change *first = siblings->changes[0];
    const size_t length = update_folder_length(first);
    char folder[GOLDEN_PATH_MAX] = ".";
    if (length > 0)
        snprintf(folder, sizeof folder, "%.*s", (int)GOLDEN_MAX(length - 1, 1), first->golden);
    if (length < sizeof folder &&
        (length <= first->nroot + 1 ||
         golden_accept_check_case(folder, first->nroot, NULL, NULL) == GOLDEN_OK) &&
        golden_folder_scan(folder, update_visit_sibling, siblings, NULL) == GOLDEN_OK)
        return;
    for (size_t i = 0; i < siblings->count; i++) {
        update_change *change = siblings->changes[i];
        golden_error why;
        if (golden_accept_check_case(change->golden, change->nroot, NULL, &why) != GOLDEN_OK)
            update_refuse(change, &why);
    }
}

static void update_check_case(update_change **sorted, size_t count) {
    for (size_t start = 0, end = 0; start < count; start = end) {
        const size_t length = update_folder_length(sorted[start]);
        while (end < count && update_folder_length(sorted[end]) == length &&
               memcmp(sorted[start]->golden, sorted[end]->golden, length) == 0)
            end++;
        update_check_siblings(&(update_siblings){sorted + start, end - start});
    }
}

/* ---- Both ------------------------------------------------------------------------------------ */

static int update_order_by_turn(const void *a, const void *b) {
    const update_change *x = a, *y = b;
    const int order = update_order_by_variant(x, y);
    return order ? order : (x->serial > y->serial) - (x->serial < y->serial);
}

static int update_order_by_golden(const void *a, const void *b) {
    const update_change *x = *(update_change *const *)a, *y = *(update_change *const *)b;
    const int order = golden_name_compare_folded(x->golden, y->golden);
    return order ? order : update_order_by_turn(x, y);
}

golden_status update_find_conflicts(update_job *job, golden_error *error) {
    const size_t item_nbytes = sizeof(update_change *);
    update_change **sorted = golden_allocate(NULL, job->nchanges, item_nbytes);
    if (!sorted)
        return GOLDEN_FAIL_MEMORY(error);
    size_t count = 0;
    if (job->nchanges > 1)
        qsort(job->changes, job->nchanges, sizeof *job->changes, update_order_by_turn);
    for (size_t i = 0; i < job->nchanges; i++)
        if (job->changes[i].problem == GOLDEN_OK && !job->changes[i].skip)
            sorted[count++] = &job->changes[i];
    qsort(sorted, count, item_nbytes, update_order_by_golden);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count &&
               golden_name_compare_folded(sorted[start]->golden, sorted[end]->golden) == 0)
            end++;
        update_reconcile_group(job, sorted + start, end - start);
    }
    update_check_case(sorted, count);
    golden_release(NULL, sorted);
    return GOLDEN_OK;
}
