/* An explanation as members of a JSON object. */
#include "base/text.h"
#include "report/changes.h"

#include <inttypes.h>
#include <string.h>

#ifdef GOLDEN_NO_EXPLAIN

void golden_report_changes_json(golden_buffer *out, const golden_result *result,
                                const golden_explanation *explanation) {
    (void)out;
    (void)result;
    (void)explanation;
}

#else

static void golden_changes_json_rect(golden_buffer *out, golden_rect box) {
    golden_buffer_printf(
        out, "\"x\": %" PRIu32 ", \"y\": %" PRIu32 ", \"width\": %" PRIu32 ", \"height\": %" PRIu32,
        box.x, box.y, box.width, box.height);
}

static void golden_changes_json_hundredths(golden_buffer *out, const char *key, int32_t value) {
    const int32_t size = value < 0 ? -value : value;
    golden_buffer_printf(out, ", \"%s\": %s%" PRId32, key, value < 0 ? "-" : "", size / 100);
    if (size % 10)
        golden_buffer_printf(out, ".%02" PRId32, size % 100);
    else if (size % 100)
        golden_buffer_printf(out, ".%" PRId32, size % 100 / 10);
}

/* The kind, and the fields that it uses. */
static void golden_changes_json_facts(golden_buffer *out, const golden_change *change) {
    const golden_cause_kind kind = change->kind;
    golden_buffer_printf(out, "\"kind\": \"%s\"", golden_cause_name(kind));
    if (kind == GOLDEN_CAUSE_RECOLOR) {
        golden_buffer_puts(out, ", \"colors\": [");
        for (size_t i = 0; i < change->ncolors; i++)
            golden_buffer_printf(out,
                                 "%s{\"from\": \"#%08" PRIx32 "\", \"to\": \"#%08" PRIx32
                                 "\", \"pixels\": %" PRIu64 "}",
                                 i ? ", " : "", change->colors[i].from, change->colors[i].to,
                                 change->colors[i].pixels);
        golden_buffer_putc(out, ']');
    }
    if (kind == GOLDEN_CAUSE_SHIFT) {
        golden_changes_json_hundredths(out, "dx", change->dx100);
        golden_changes_json_hundredths(out, "dy", change->dy100);
    }
    if (kind == GOLDEN_CAUSE_ROWS_INSERTED || kind == GOLDEN_CAUSE_ROWS_REMOVED)
        golden_buffer_printf(out, ", \"y\": %" PRIu32 ", \"count\": %" PRIu32, change->y,
                             change->count);
    if (kind == GOLDEN_CAUSE_COLUMNS_INSERTED || kind == GOLDEN_CAUSE_COLUMNS_REMOVED)
        golden_buffer_printf(out, ", \"x\": %" PRIu32 ", \"count\": %" PRIu32, change->x,
                             change->count);
    if (kind == GOLDEN_CAUSE_SCALE)
        golden_buffer_printf(out, ", \"factor\": %" PRIu32, change->factor);
    if (kind == GOLDEN_CAUSE_SCALE || kind == GOLDEN_CAUSE_PREMULTIPLIED)
        golden_buffer_printf(out, ", \"side\": \"%s\"",
                             change->of_expected ? "expected" : "actual");
    if (kind == GOLDEN_CAUSE_BLANK)
        golden_buffer_printf(out, ", \"color\": \"#%08" PRIx32 "\"", change->color);
}

static void golden_changes_json_cause(golden_buffer *out, const golden_cause *cause) {
    if (cause->kind == GOLDEN_CAUSE_NONE) {
        golden_buffer_puts(out, ", \"cause\": null");
        return;
    }
    golden_change facts = {.kind = cause->kind,
                           .ncolors = cause->ncolors,
                           .dx100 = cause->dx * 100,
                           .dy100 = cause->dy * 100,
                           .x = cause->x,
                           .y = cause->y,
                           .count = cause->count,
                           .factor = cause->factor,
                           .of_expected = cause->of_expected,
                           .color = cause->color};
    memcpy(facts.colors, cause->colors, sizeof facts.colors);
    golden_buffer_puts(out, ", \"cause\": {");
    golden_changes_json_facts(out, &facts);
    if (cause->within.width) {
        golden_buffer_puts(out, ", \"within\": {");
        golden_changes_json_rect(out, cause->within);
        golden_buffer_putc(out, '}');
    }
    golden_buffer_printf(out, ", \"unexplained\": %" PRIu64 ", \"text\": ", cause->unexplained);
    golden_put_json_string(out, cause->text);
    golden_buffer_putc(out, '}');
}

static void golden_changes_json_list(golden_buffer *out, const golden_explanation *explanation) {
    golden_buffer_puts(out, ", \"changes\": [");
    for (size_t i = 0; i < explanation->nchanges; i++) {
        const golden_change *change = &explanation->changes[i];
        golden_buffer_puts(out, i ? ", {" : "{");
        golden_changes_json_facts(out, change);
        golden_buffer_puts(out, ", \"box\": {");
        golden_changes_json_rect(out, change->box);
        golden_buffer_printf(out, "}, \"pixels\": %" PRIu64 ", \"text\": ", change->pixels);
        golden_put_json_string(out, change->text);
        golden_buffer_putc(out, '}');
    }
    golden_buffer_printf(out, "], \"total_changes\": %" PRIu64 ", \"pixels_by_kind\": {",
                         explanation->total_changes);
    const char *comma = "";
    for (size_t kind = 0; kind < GOLDEN_CAUSE_KINDS_MAX; kind++) {
        if (explanation->pixels_by_kind[kind] == 0)
            continue;
        golden_buffer_printf(out, "%s\"%s\": %" PRIu64, comma,
                             golden_cause_name((golden_cause_kind)kind),
                             explanation->pixels_by_kind[kind]);
        comma = ", ";
    }
    golden_buffer_puts(out, "}, \"signature\": ");
    if (*explanation->signature)
        golden_put_json_string(out, explanation->signature);
    else
        golden_buffer_puts(out, "null");
}

void golden_report_changes_json(golden_buffer *out, const golden_result *result,
                                const golden_explanation *explanation) {
    golden_buffer_puts(out, ", \"regions\": [");
    for (size_t i = 0; i < explanation->nregions; i++) {
        golden_buffer_puts(out, i ? ", {" : "{");
        golden_changes_json_rect(out, explanation->regions[i].box);
        golden_buffer_printf(out, ", \"differing\": %" PRIu64 "}",
                             explanation->regions[i].differing);
    }
    golden_buffer_printf(out, "], \"total_regions\": %" PRIu64 ", \"histogram\": [",
                         explanation->total_regions);
    const char *comma = "";
    for (unsigned delta = 0; delta < 256; delta++) {
        if (explanation->histogram[delta] == 0)
            continue;
        golden_buffer_printf(out, "%s{\"delta\": %u, \"pixels\": %" PRIu64 "}", comma, delta,
                             explanation->histogram[delta]);
        comma = ", ";
    }
    /* No limit lets two sizes pass. */
    if (result->compared == 0)
        golden_buffer_puts(out, "], \"tightest\": null");
    else
        golden_buffer_printf(out, "], \"tightest\": {\"delta\": %u, \"differing\": %" PRIu64 "}",
                             result->worst_delta, result->differing);
    golden_changes_json_cause(out, &explanation->cause);
    golden_buffer_puts(out, ", \"note\": ");
    if (*explanation->note)
        golden_put_json_string(out, explanation->note);
    else
        golden_buffer_puts(out, "null");
    golden_changes_json_list(out, explanation);
}

#endif
