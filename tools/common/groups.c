/* Grouping failures by the signature of their changes. */
#include "common/groups.h"

#include "base/base.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TOOL_SUMMARY_FAILURES_MIN = 4,
    TOOL_SUMMARY_GROUPS_MAX = 40,
    TOOL_SUMMARY_NAMES_MAX = 6,
    /* Only the latest groups are searched, to keep the time linear when no two failures are alike.
     * Past that, alike failures may be given as two groups, and unlike ones still never as one. */
    TOOL_GROUPS_SEARCHED = 4096
};

tool_likeness tool_likeness_of(const golden_trial *trial) {
    const golden_explanation *why = trial->explanation;
    tool_likeness likeness = {{0}, {0}};
    if (!why || why->nchanges == 0 ||
        (trial->outcome != GOLDEN_OUTCOME_DIFFERENT &&
         trial->outcome != GOLDEN_OUTCOME_SIZE_MISMATCH))
        return likeness;
    memcpy(likeness.signature, why->signature, sizeof likeness.signature);
    const size_t nshown = GOLDEN_MIN(why->nchanges, 2);
    char more[48] = "";
    if (why->total_changes > nshown)
        snprintf(more, sizeof more, "; and %s more",
                 golden_grouped(why->total_changes - nshown).text);
    snprintf(likeness.text, sizeof likeness.text, "%.170s%s%.170s%s", why->changes[0].text,
             nshown > 1 ? "; " : "", nshown > 1 ? why->changes[1].text : "", more);
    return likeness;
}

const char *tool_groups_add(tool_groups *groups, const char *name, const tool_likeness *likeness) {
    const size_t nsearched =
        *likeness->signature ? GOLDEN_MIN(groups->count, TOOL_GROUPS_SEARCHED) : 0;
    size_t at = groups->count - nsearched;
    while (at < groups->count && strcmp(groups->items[at].likeness.signature, likeness->signature))
        at++;
    if (at == groups->count) {
        const tool_group_of_failures group = {.likeness = *likeness};
        golden_buffer_append(&groups->storage, &group, sizeof group);
        groups->items = (tool_group_of_failures *)(void *)groups->storage.data;
        groups->count += !groups->storage.failed;
    }
    if (groups->storage.failed ||
        golden_names_add(&groups->items[at].names, name, strlen(name), NULL) != GOLDEN_OK) {
        groups->failed = true;
        return NULL;
    }
    groups->nfailures++;
    return groups->items[at].names.count > 1 ? groups->items[at].names.items[0] : NULL;
}

static int tool_groups_order(const void *a, const void *b) {
    const golden_names *x = &((const tool_group_of_failures *)a)->names;
    const golden_names *y = &((const tool_group_of_failures *)b)->names;
    if (x->count != y->count)
        return x->count > y->count ? -1 : 1;
    return x->count ? strcmp(x->items[0], y->items[0]) : 0;
}

void tool_groups_sort(tool_groups *groups) {
    if (groups->count > 1)
        qsort(groups->items, groups->count, sizeof *groups->items, tool_groups_order);
}

static void tool_put_group(golden_buffer *out, const tool_group_of_failures *group) {
    const golden_names *names = &group->names;
    golden_buffer_printf(out, "%7s  ", golden_grouped(names->count).text);
    for (size_t i = 0; i < GOLDEN_MIN(names->count, TOOL_SUMMARY_NAMES_MAX); i++) {
        golden_buffer_puts(out, i ? ", " : "");
        golden_put_printable(out, names->items[i]);
    }
    if (names->count > TOOL_SUMMARY_NAMES_MAX)
        golden_buffer_printf(out, " and %s more",
                             golden_grouped(names->count - TOOL_SUMMARY_NAMES_MAX).text);
    golden_buffer_printf(out, "\n%9s%s", "", names->count > 1 ? "as in the first: " : "");
    golden_put_printable(out, group->likeness.text);
    golden_buffer_putc(out, '\n');
}

void tool_groups_put_summary(golden_buffer *out, tool_groups *groups) {
    size_t nshown = 0, nleft = groups->nfailures;
    out->failed |= groups->failed;
    tool_groups_sort(groups);
    for (size_t i = 0; i < groups->count && groups->nfailures >= TOOL_SUMMARY_FAILURES_MIN; i++) {
        const tool_group_of_failures *group = &groups->items[i];
        if (!*group->likeness.signature || nshown == TOOL_SUMMARY_GROUPS_MAX)
            continue;
        golden_buffer_puts(out, nshown++ ? "" : "failures, grouped by their changes:\n");
        tool_put_group(out, group);
        nleft -= group->names.count;
    }
    if (nshown && nleft)
        golden_buffer_printf(out, "%7s  other%s, given above\n", golden_grouped(nleft).text,
                             nleft == 1 ? "" : "s");
}

void tool_groups_free(tool_groups *groups) {
    for (size_t i = 0; i < groups->count; i++)
        golden_names_free(&groups->items[i].names);
    golden_buffer_free(&groups->storage);
    *groups = (tool_groups){0};
}
