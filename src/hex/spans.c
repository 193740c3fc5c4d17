/* Ignored spans and fields: which bytes they leave out, and whether they hold for one side. */
#include "hex/spans.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>

#ifndef GOLDEN_NO_BYTES

/* ---- Spans ---- */

size_t golden_spans_skip(const golden_span *spans, size_t nspans, size_t offset) {
    for (bool moved = true; moved;) {
        moved = false;
        for (size_t i = 0; i < nspans; i++) {
            if (offset >= spans[i].offset && offset - spans[i].offset < spans[i].nbytes) {
                if (spans[i].nbytes == GOLDEN_TO_END)
                    return GOLDEN_TO_END;
                offset = spans[i].offset + spans[i].nbytes;
                moved = true;
            }
        }
    }
    return offset;
}

size_t golden_spans_next(const golden_span *spans, size_t nspans, size_t offset, size_t limit) {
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
        const bool to_end = span->nbytes == GOLDEN_TO_END && !span->role;
        if (span->nbytes == 0 || (span->nbytes > GOLDEN_BYTES_MAX && !to_end) ||
            span->offset > GOLDEN_BYTES_MAX)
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
        if (spans[i].nbytes == GOLDEN_TO_END && spans[i].offset > nbytes)
            return GOLDEN_FAIL(error, GOLDEN_E_MASK,
                               "%s: its %zu bytes end before the ignored span %zu: starts",
                               hex->name, nbytes, spans[i].offset);
        else if (spans[i].nbytes != GOLDEN_TO_END && spans[i].offset + spans[i].nbytes > nbytes)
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

#endif
