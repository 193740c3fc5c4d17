/* One failure as JSON, for web/failures.js. */
#include "review/page_data.h"

#include "base/base.h"
#include "review/lineup.h"
#include "review/page_files.h"

#include <inttypes.h>
#include <string.h>

/* A string in percent-encoding, which keeps bytes that are not UTF-8. A name is then its own URL.
 */
static void data_put_bytes(golden_buffer *out, const char *text) {
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._/";
    golden_buffer_putc(out, '"');
    for (; *text; text++) {
        if (strchr(plain, *text))
            golden_buffer_putc(out, *text);
        else
            golden_buffer_printf(out, "%%%02X", (unsigned char)*text);
    }
    golden_buffer_putc(out, '"');
}

static void data_put_text(golden_buffer *out, const char *key, const char *text) {
    golden_buffer_printf(out, ", \"%s\": ", key);
    golden_put_json_string(out, text);
}

static void data_put_flag(golden_buffer *out, const char *key, bool set) {
    if (set)
        golden_buffer_printf(out, ", \"%s\": true", key);
}

static void data_put_name(golden_buffer *out, const char *name) {
    golden_buffer shown = {0};
    golden_put_printable(&shown, name);
    out->failed |= shown.failed;
    golden_buffer_puts(out, "\"path\": ");
    data_put_bytes(out, name);
    data_put_text(out, "name", golden_buffer_text(&shown));
    golden_buffer_free(&shown);
}

/* Why golden-update would refuse the record, or null. */
static const char *data_refusal(const char *name, const golden_record *record, golden_error *flaw) {
    if (!record->has[GOLDEN_PART_ACTUAL])
        return "there is no frame";
    if (record->view_only)
        return "it was compared with no golden that could be written";
    if (record->refused)
        return "the message says why";
    if (record->unread)
        return "its golden could not be read, and may be sound";
    if (golden_name_validate(name, flaw) != GOLDEN_OK)
        return flaw->message;
    if (strcmp(name, record->name) != 0)
        return "its record was written for another name, or in another folder";
    if (record->variant && !golden_variant_is_named(record->variant))
        return "it ran under the variant 'any', so give golden-update --variant NAME, or --variant "
               "none for the shared golden";
    return NULL;
}

/* What the command needs. A record of the first release has no route, not even an empty one. */
static void data_put_accepting(golden_buffer *out, const char *name, const golden_record *record,
                               const golden_route *override) {
    golden_error flaw;
    const char *refusal = data_refusal(name, record, &flaw);
    data_put_flag(out, "readOnly", record->view_only);
    if (refusal) {
        data_put_text(out, "refusal", refusal);
        return;
    }
    golden_buffer_printf(out, ", \"token\": \"%016" PRIx64 "\"", golden_record_token(record));
    const bool overridden = override && override->portable.nbytes > 0;
    const char *variant = override && !record->variant ? override->variant : NULL;
    if (!overridden && !variant && !record->golden)
        return;
    const golden_buffer *route = overridden ? &override->portable : &record->route;
    const char *words = golden_buffer_text(route);
    out->failed |= route->failed;
    golden_buffer_puts(out, ", \"route\": [");
    /* A variant's name has no character that needs encoding. */
    if (variant)
        golden_buffer_printf(out, "\"--variant\", \"%s\"%s", variant, route->nbytes ? ", " : "");
    for (size_t at = 0; at < route->nbytes; at += strlen(words + at) + 1) {
        golden_buffer_puts(out, at ? ", " : "");
        data_put_bytes(out, words + at);
    }
    golden_buffer_putc(out, ']');
}

static void data_put_gaps(golden_buffer *out, const char *key, const tool_gaps *gaps) {
    golden_buffer_printf(out, "\"%s\": [", key);
    for (size_t i = 0; i < gaps->ngaps; i++)
        golden_buffer_printf(out, "%s[%" PRIu32 ", %" PRIu32 "]", i ? ", " : "",
                             gaps->items[i].before, gaps->items[i].count);
    golden_buffer_putc(out, ']');
}

static void data_put_spread(golden_buffer *out, const char *side, const tool_spread *spread) {
    golden_buffer_printf(out, ", \"%s\": {", side);
    data_put_gaps(out, "x", &spread->columns);
    golden_buffer_puts(out, ", ");
    data_put_gaps(out, "y", &spread->rows);
    golden_buffer_putc(out, '}');
}

static void data_put_lineup(golden_buffer *out, const golden_record *record) {
    const golden_explanation *explanation = &record->explanation;
    tool_lineup lineup;
    if (!tool_lineup_of(explanation, record->result.expected, record->result.actual, &lineup))
        return;
    golden_buffer_printf(
        out, ", \"lineup\": {\"size\": {\"width\": %" PRIu32 ", \"height\": %" PRIu32 "}",
        lineup.size.width, lineup.size.height);
    data_put_spread(out, "expected", &lineup.expected);
    data_put_spread(out, "actual", &lineup.actual);
    golden_buffer_puts(out, ", \"boxes\": [");
    for (size_t i = 0; i < explanation->nchanges; i++) {
        const golden_rect box = lineup.boxes[i];
        golden_buffer_printf(out,
                             "%s{\"x\": %" PRIu32 ", \"y\": %" PRIu32 ", \"width\": %" PRIu32
                             ", \"height\": %" PRIu32 "}",
                             i ? ", " : "", box.x, box.y, box.width, box.height);
    }
    golden_buffer_puts(out, "]}");
}

static void data_put_suffixes(golden_buffer *out, const golden_record *record) {
    const char *comma = "";
    golden_buffer_puts(out, ", \"suffixes\": {");
    for (golden_part part = 0; part < GOLDEN_PART_COUNT; part++) {
        if (!record->has[part] || !tool_page_part_name(part))
            continue;
        golden_buffer_printf(out, "%s\"%s\": \"%s\"", comma, tool_page_part_name(part),
                             golden_part_suffix(record->kind, part));
        comma = ", ";
    }
    golden_buffer_putc(out, '}');
}

void tool_page_put_failure(golden_buffer *out, const char *name, const golden_record *record,
                           const char *key, const golden_route *override) {
    const golden_outcome outcome = golden_outcome_named(record->status);
    const golden_report report = {.result = &record->result,
                                  .explanation = record->explained ? &record->explanation : NULL};
    golden_buffer_putc(out, '{');
    data_put_name(out, name);
    data_put_text(out, "status", record->status);
    data_put_text(out, "message", record->message);
    data_put_text(out, "cpu", record->cpu);
    data_put_text(out, "key", key);
    data_put_flag(out, "passes", golden_outcome_standing(outcome) == GOLDEN_STANDING_PASS);
    data_put_flag(out, "bytes", record->kind == GOLDEN_RECORD_BYTES);
    data_put_flag(out, "premultiplied", record->options.premultiplied);
    if (record->variant)
        data_put_text(out, "variant", record->variant);
    data_put_flag(out, "usedVariant", record->used_variant);
    data_put_accepting(out, name, record, override);
    data_put_suffixes(out, record);
    data_put_lineup(out, record);
    golden_buffer_puts(out, ", \"result\": {");
    golden_report_json(out, &report);
    golden_buffer_puts(out, "}}");
}
