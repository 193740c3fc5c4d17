/* Comparing bytes with their golden: fields first, then all that no span covers. */
#include "hex/hex.h"
#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

/* ---- Spans ---- */

/* The first offset from `offset` on that no span covers. */
static size_t golden_spans_skip(const golden_span *spans, size_t nspans, size_t offset) {
    for (bool moved = true; moved;) {
        moved = false;
        for (size_t i = 0; i < nspans; i++) {
            if (offset >= spans[i].offset && offset - spans[i].offset < spans[i].nbytes) {
                offset = spans[i].offset + spans[i].nbytes;
                moved = true;
            }
        }
    }
    return offset;
}

/* Where the next span after `offset` starts, or `limit`. */
static size_t golden_spans_next(const golden_span *spans, size_t nspans, size_t offset,
                                size_t limit) {
    for (size_t i = 0; i < nspans; i++)
        if (spans[i].offset > offset)
            limit = GOLDEN_MIN(limit, spans[i].offset);
    return limit;
}

static golden_status golden_spans_validate(const golden_span *spans, size_t nspans,
                                           golden_error *error) {
    if (nspans > 0 && !spans)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the spans are null");
    for (size_t i = 0; i < nspans; i++) {
        const golden_span *span = &spans[i];
        if (span->nbytes == 0 || span->nbytes > GOLDEN_BYTES_MAX || span->offset > GOLDEN_BYTES_MAX)
            return GOLDEN_FAIL(error, GOLDEN_E_MASK, "the span %zu:%zu is empty or too large",
                               span->offset, span->nbytes);
        const size_t length = span->role ? strlen(span->role) : 0;
        if (span->role && (length == 0 || length > GOLDEN_ROLE_MAX ||
                           golden_role_length(span->role, length) != length))
            return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                               "'%s' is not a role: use 1 to %d letters, digits and \"_-.\"",
                               span->role, GOLDEN_ROLE_MAX);
    }
    return GOLDEN_OK;
}

/* ---- Fields ---- */

/* Whether `text`, up to a comment or the end of its line, spells exactly these bytes. */
static bool golden_field_spells(const char *text, const uint8_t *bytes, size_t nbytes) {
    text += strspn(text, " \t");
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
        text += 2;
    for (size_t i = 0; i < nbytes; i++) {
        if (golden_hex_digit(text[0]) != bytes[i] >> 4 ||
            golden_hex_digit(text[1]) != (bytes[i] & 15))
            return false;
        text += 2 + strspn(text + 2, " \t");
    }
    return strcspn(text, "#\r\n") == 0;
}

/* The value on the line if the line is the role's, or null. */
static const char *golden_field_value(const char *line, const char *role) {
    const size_t length = strlen(role);
    line += strspn(line, " \t");
    if (strncmp(line, role, length) != 0)
        return NULL;
    line += length + strspn(line + length, " \t");
    return *line == '=' ? line + 1 : NULL;
}

/* `value` is null when the role has none. */
static golden_status golden_field_refuse(const golden_hex *hex, const golden_span *span,
                                         const char *value, golden_error *error) {
    const bool golden = hex->text.nbytes > 0;
    char held[2 * 32 + 4] = "";
    for (size_t i = 0; i < span->nbytes && i <= 32; i++)
        snprintf(held + 2 * i, 4, i < 32 ? "%02x" : "...", hex->bytes.data[span->offset + i]);
    if (value)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: field %s at offset %zu holds %s, but %s %s=%.*s", hex->name,
                           span->role, span->offset, held,
                           golden ? "the golden recorded" : "the roles say", span->role,
                           (int)GOLDEN_MIN(strcspn(value, "#\r\n"), 128), value);
    if (golden)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: records no value for field %s; update it, or add the comment "
                           "\"# field: %s=%s\"",
                           hex->name, span->role, span->role, held);
    return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                       "%s: field %s cannot be checked; the roles need a line %s=hex", hex->name,
                       span->role, span->role);
}

/* Every line for the role must agree with the bytes, and there must be one. */
static golden_status golden_field_verify(const golden_hex *hex, const golden_span *span,
                                         golden_error *error) {
    bool found = false;
    for (const char *line = golden_buffer_text(&hex->roles); *line;) {
        const char *value = golden_field_value(line, span->role);
        if (value && !golden_field_spells(value, hex->bytes.data + span->offset, span->nbytes))
            return golden_field_refuse(hex, span, value, error);
        found = found || value;
        line += strcspn(line, "\r\n");
        line += strspn(line, "\r\n");
    }
    return found ? GOLDEN_OK : golden_field_refuse(hex, span, NULL, error);
}

golden_status golden_hex_verify(const golden_hex *hex, const golden_span *spans, size_t nspans,
                                golden_error *error) {
    const size_t nbytes = hex->bytes.nbytes;
    golden_status status = golden_spans_validate(spans, nspans, error);
    if (status != GOLDEN_OK)
        return status;
    if (nbytes == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_EMPTY, "%s: holds no bytes", hex->name);
    for (size_t i = 0; i < nspans; i++)
        if (spans[i].offset + spans[i].nbytes > nbytes)
            return GOLDEN_FAIL(error, GOLDEN_E_MASK,
                               "%s: the %s %zu:%zu reaches past the end of its %zu bytes",
                               hex->name, spans[i].role ? "field" : "ignored span", spans[i].offset,
                               spans[i].nbytes, nbytes);
    if (golden_spans_skip(spans, nspans, 0) >= nbytes)
        return GOLDEN_FAIL(error, GOLDEN_E_MASK,
                           "%s: ignores and fields cover all %zu bytes, so nothing is compared",
                           hex->name, nbytes);
    for (size_t i = 0; i < nspans && status == GOLDEN_OK; i++)
        if (spans[i].role)
            status = golden_field_verify(hex, &spans[i], error);
    return status;
}

/* ---- The comparison ---- */

typedef struct golden_hex_pair {
    const golden_buffer *expected, *actual;
    const golden_span *spans;
    size_t nspans;
} golden_hex_pair;

static void golden_hex_count(const golden_hex_pair *pair, golden_bytes_result *result) {
    const size_t shared = GOLDEN_MIN(pair->expected->nbytes, pair->actual->nbytes);
    result->first_offset = shared;
    for (size_t at = 0; (at = golden_spans_skip(pair->spans, pair->nspans, at)) < shared;) {
        const size_t end = golden_spans_next(pair->spans, pair->nspans, at, shared);
        for (; at < end; at++)
            if (pair->expected->data[at] != pair->actual->data[at] && result->differing++ == 0)
                result->first_offset = at;
    }
}

enum {
    GOLDEN_DUMP_NBYTES = 16,
    GOLDEN_DUMP_MARGIN = 18, /* "00000010 expected " */
    GOLDEN_DUMP_TEXT = GOLDEN_DUMP_MARGIN + 3 * GOLDEN_DUMP_NBYTES + 2,
    GOLDEN_DUMP_WIDTH = GOLDEN_DUMP_TEXT + GOLDEN_DUMP_NBYTES + 1,
    GOLDEN_DUMP_NLINES = 7 /* one before the difference, and three for each of two rows */
};
_Static_assert(GOLDEN_DUMP_NLINES *GOLDEN_DUMP_WIDTH < sizeof((golden_bytes_result *)0)->dump,
               "the dump fits");

/* Ends the line that starts at `line` after its last word, and returns where the next starts. */
static char *golden_dump_end_line(char *line) {
    size_t length = GOLDEN_DUMP_WIDTH - 1;
    while (length > 0 && line[length - 1] == ' ')
        length--;
    if (length > 0)
        line[length++] = '\n';
    line[length] = '\0';
    return line + length;
}

static char *golden_dump_side(char *line, const char *label, const golden_buffer *side,
                              size_t start) {
    char text[40];
    memset(line, ' ', GOLDEN_DUMP_WIDTH);
    snprintf(text, sizeof text, "%08zx %-9s", start, label);
    memcpy(line, text, GOLDEN_DUMP_MARGIN);
    for (size_t i = 0; i < GOLDEN_DUMP_NBYTES && start + i < side->nbytes; i++) {
        const uint8_t byte = side->data[start + i];
        snprintf(text, sizeof text, "%02x", byte);
        memcpy(line + GOLDEN_DUMP_MARGIN + 3 * i + 1, text, 2);
        line[GOLDEN_DUMP_TEXT + i] = (char)(byte > ' ' && byte < 0x7f ? byte : '.');
    }
    return golden_dump_end_line(line);
}

/* "^^" under a difference, and "--" under a byte that is not compared. */
static char *golden_dump_marks(char *line, const golden_hex_pair *pair, size_t start) {
    memset(line, ' ', GOLDEN_DUMP_WIDTH);
    for (size_t at = start; at < start + GOLDEN_DUMP_NBYTES; at++) {
        const bool in_expected = at < pair->expected->nbytes, in_actual = at < pair->actual->nbytes;
        char mark = in_expected != in_actual ? '^' : ' ';
        if (in_expected && in_actual && golden_spans_skip(pair->spans, pair->nspans, at) != at)
            mark = '-';
        else if (in_expected && in_actual && pair->expected->data[at] != pair->actual->data[at])
            mark = '^';
        memset(line + GOLDEN_DUMP_MARGIN + 3 * (at - start) + 1, mark, 2);
    }
    return golden_dump_end_line(line);
}

static void golden_hex_dump(const golden_hex_pair *pair, golden_bytes_result *result) {
    const size_t longer = GOLDEN_MAX(pair->expected->nbytes, pair->actual->nbytes);
    size_t start = result->first_offset - result->first_offset % GOLDEN_DUMP_NBYTES;
    char *line = result->dump;
    if (start > 0)
        line = golden_dump_side(line, "expected", pair->expected, start - GOLDEN_DUMP_NBYTES);
    for (int row = 0; row < 2 && start < longer; row++, start += GOLDEN_DUMP_NBYTES) {
        line = golden_dump_side(line, "expected", pair->expected, start);
        line = golden_dump_side(line, "actual", pair->actual, start);
        line = golden_dump_marks(line, pair, start);
    }
}

static void golden_hex_summarise(golden_bytes_result *result) {
    const golden_digits actual = golden_grouped(result->actual_nbytes);
    if (result->verdict == GOLDEN_IDENTICAL)
        snprintf(result->summary, sizeof result->summary, "identical: %s bytes", actual.text);
    else if (result->verdict == GOLDEN_DIFFERENT)
        snprintf(result->summary, sizeof result->summary,
                 "different: %s of %s bytes, the first at offset %zu (0x%zx)",
                 golden_grouped(result->differing).text, actual.text, result->first_offset,
                 result->first_offset);
    else
        snprintf(result->summary, sizeof result->summary,
                 "size mismatch: expected %s bytes, got %s; the first difference is at offset "
                 "%zu (0x%zx)",
                 golden_grouped(result->expected_nbytes).text, actual.text, result->first_offset,
                 result->first_offset);
}

bool golden_hex_compare(const golden_hex *expected, const golden_hex *actual,
                        const golden_span *spans, size_t nspans, golden_bytes_result *result) {
    const golden_hex_pair pair = {&expected->bytes, &actual->bytes, spans, nspans};
    *result = (golden_bytes_result){.expected_nbytes = expected->bytes.nbytes,
                                    .actual_nbytes = actual->bytes.nbytes};
    if (golden_hex_verify(actual, spans, nspans, &result->error) != GOLDEN_OK ||
        golden_hex_verify(expected, spans, nspans, &result->error) != GOLDEN_OK)
        return false;
    golden_hex_count(&pair, result);
    result->verdict = result->expected_nbytes != result->actual_nbytes ? GOLDEN_SIZE_MISMATCH
                      : result->differing > 0                          ? GOLDEN_DIFFERENT
                                                                       : GOLDEN_IDENTICAL;
    result->pass = result->verdict == GOLDEN_IDENTICAL;
    if (result->pass)
        result->first_offset = 0;
    else
        golden_hex_dump(&pair, result);
    golden_hex_summarise(result);
    return result->pass;
}

bool golden_compare_bytes(const char *hex, const void *data, size_t nbytes,
                          const golden_bytes_options *options, golden_bytes_result *result) {
    const golden_bytes_options chosen = options ? *options : (golden_bytes_options){0};
    golden_bytes_result unwanted;
    golden_hex expected = {0}, actual = {0};
    if (!result)
        result = &unwanted;
    *result = (golden_bytes_result){0};
    if (!hex)
        golden_error_set(&result->error, GOLDEN_E_ARGUMENT, "the golden's text is null");
    else if (golden_hex_parse(&expected, "expected", hex, strlen(hex), chosen.allocator,
                              &result->error) == GOLDEN_OK &&
             golden_hex_of_output(&actual, "actual", data, nbytes, chosen.roles, chosen.allocator,
                                  &result->error) == GOLDEN_OK)
        golden_hex_compare(&expected, &actual, chosen.spans, chosen.nspans, result);
    golden_hex_free(&expected);
    golden_hex_free(&actual);
    return result->pass;
}
