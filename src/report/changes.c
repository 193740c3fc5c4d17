/* An explanation as lines of text. */
#include "report/changes.h"
#include "base/text.h"

#ifndef GOLDEN_NO_EXPLAIN
#include "explain/kinds.h"
#endif

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define GOLDEN_CHANGES_SHOWN 8
#define GOLDEN_CHANGES_REGIONS_SHOWN 5

static void golden_changes_label(golden_buffer *out, const char *indent, const char *label) {
    golden_buffer_printf(out, "%s%-14s", indent ? indent : "", label);
}

static void golden_changes_line(golden_buffer *out, const char *text, bool bold) {
    golden_buffer_puts(out, bold ? "\033[1m" : "");
    golden_put_printable(out, text);
    golden_buffer_puts(out, bold ? "\033[0m\n" : "\n");
}

void golden_report_changes(golden_buffer *out, const golden_explanation *explanation,
                           const char *indent, bool color) {
    bool repeated = false;
    for (size_t i = 0; i < GOLDEN_MIN(explanation->nchanges, GOLDEN_CHANGES_SHOWN); i++)
        repeated |= strncmp(explanation->cause.text, explanation->changes[i].text,
                            strlen(explanation->changes[i].text)) == 0;
    const bool alone = explanation->total_changes <= 1;
    /* A cause that one of several changes would repeat is left to that. */
    const bool has_cause = explanation->cause.kind != GOLDEN_CAUSE_NONE && (alone || !repeated);
    if (has_cause) {
        golden_changes_label(out, indent, "cause");
        golden_changes_line(out, explanation->cause.text, color);
    }
    if (has_cause && alone)
        return;
    const size_t shown = GOLDEN_MIN(explanation->nchanges, GOLDEN_CHANGES_SHOWN);
    for (size_t i = 0; i < shown; i++) {
        golden_changes_label(out, indent, i ? "" : shown == 1 ? "change" : "changes");
        golden_changes_line(out, explanation->changes[i].text, color && !has_cause);
    }
    if (explanation->total_changes > shown) {
        golden_changes_label(out, indent, "");
        golden_buffer_printf(out, "and %s more, %s in all\n",
                             golden_grouped(explanation->total_changes - shown).text,
                             golden_grouped(explanation->total_changes).text);
    }
    if (*explanation->note && (!shown || explanation->changes[0].kind == GOLDEN_CAUSE_REPLACED)) {
        golden_changes_label(out, indent, "note");
        golden_changes_line(out, explanation->note, false);
    }
}

static void golden_changes_regions(golden_buffer *out, const golden_explanation *explanation,
                                   const char *indent) {
    const size_t shown = GOLDEN_MIN(explanation->nregions, GOLDEN_CHANGES_REGIONS_SHOWN);
    for (size_t i = 0; i < shown; i++) {
        const golden_region *region = &explanation->regions[i];
        golden_changes_label(out, indent, i ? "" : shown == 1 ? "region" : "regions");
        golden_buffer_printf(
            out, "%" PRIu32 "x%" PRIu32 " at %" PRIu32 ",%" PRIu32 ": %s pixel%s\n",
            region->box.width, region->box.height, region->box.x, region->box.y,
            golden_grouped(region->differing).text, region->differing == 1 ? "" : "s");
    }
    if (explanation->total_regions > shown) {
        golden_changes_label(out, indent, "");
        golden_buffer_printf(out, "and %s more, %s in all\n",
                             golden_grouped(explanation->total_regions - shown).text,
                             golden_grouped(explanation->total_regions).text);
    }
}

/* One bar for each of 1, 2, 3-4, 5-8 ... 129-255 that holds a pixel. */
static void golden_changes_histogram(golden_buffer *out, const golden_explanation *explanation,
                                     const char *indent) {
    static const char bar[] = "####################";
    const uint64_t *histogram = explanation->histogram;
    uint64_t total = 0;
    for (unsigned delta = 1; delta < 256; delta++)
        total += histogram[delta];
    const int ndigits = (int)strlen(golden_grouped(total).text);
    const char *label = "deltas";
    for (unsigned low = 1, high = 1; low < 256; low = high + 1, high = GOLDEN_MIN(2 * high, 255)) {
        uint64_t count = 0;
        for (unsigned delta = low; delta <= high; delta++)
            count += histogram[delta];
        if (count == 0 || total == 0)
            continue;
        char range[24];
        snprintf(range, sizeof range, "%u-%u", low, high);
        if (low == high)
            range[1] = '\0';
        golden_changes_label(out, indent, label);
        golden_buffer_printf(out, "%-8s %*s %.*s\n", range, ndigits, golden_grouped(count).text,
                             (int)((count * (sizeof bar - 1) + total - 1) / total), bar);
        label = "";
    }
}

static void golden_changes_map(golden_buffer *out, const golden_explanation *explanation,
                               const char *indent) {
    const char *label = "map";
    for (const char *line = explanation->map; *line; label = "") {
        const size_t length = strcspn(line, "\n");
        golden_changes_label(out, indent, label);
        golden_buffer_append(out, line, length);
        golden_buffer_putc(out, '\n');
        line += length + (line[length] == '\n');
    }
}

void golden_report_spread(golden_buffer *out, const golden_explanation *explanation,
                          const char *indent) {
    golden_changes_regions(out, explanation, indent);
    golden_changes_histogram(out, explanation, indent);
    golden_changes_map(out, explanation, indent);
}

const char *golden_report_cause_advice(const golden_explanation *explanation, bool in_c) {
#ifdef GOLDEN_NO_EXPLAIN
    (void)explanation;
    (void)in_c;
    return NULL;
#else
    const golden_kind *kind =
        golden_kind_of(explanation ? explanation->cause.kind : GOLDEN_CAUSE_NONE);
    return in_c && kind->advice_in_c ? kind->advice_in_c : kind->advice;
#endif
}
