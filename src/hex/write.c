/* Writing a hex golden anew, round the user's comments. */
#include "hex/text.h"
#include "base/error.h"

#include <string.h>

#ifndef GOLDEN_NO_BYTES

#define GOLDEN_HEX_LINE_NBYTES 16

/* Whether the comment is an offset, "# @ 0x0010", which we write and keep true. */
static bool golden_hex_has_offset(const golden_hex_line *line) {
    if (line->end - line->comment < 8 || memcmp(line->comment, "# @ ", 4) != 0)
        return false;
    if (memcmp(line->comment + 4, "0x", 2) != 0)
        return false;
    for (const char *at = line->comment + 6; at < line->end; at++)
        if (golden_hex_digit(*at) < 0)
            return false;
    return true;
}

void golden_hex_put_bytes(golden_buffer *out, const uint8_t *bytes, size_t nbytes) {
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < nbytes; i++) {
        const char pair[2] = {digits[bytes[i] >> 4], digits[bytes[i] & 15]};
        golden_buffer_append(out, pair, 2);
    }
}

static void golden_hex_put_offset(golden_buffer *out, size_t offset) {
    golden_buffer_printf(out, "# @ 0x%04zx", offset);
}

static void golden_hex_put_fields(golden_buffer *out, const golden_hex *actual,
                                  const golden_span *spans, size_t nspans, const char *newline) {
    for (size_t i = 0; i < nspans; i++) {
        bool first = spans[i].role != NULL;
        for (size_t j = 0; j < i && first; j++)
            first = !spans[j].role || strcmp(spans[j].role, spans[i].role) != 0;
        if (!first)
            continue;
        golden_buffer_printf(out, "# field: %s=", spans[i].role);
        golden_hex_put_bytes(out, actual->bytes.data + spans[i].offset, spans[i].nbytes);
        golden_buffer_puts(out, newline);
    }
}

static void golden_hex_put_plain(golden_buffer *out, const golden_buffer *bytes,
                                 const char *newline) {
    for (size_t start = 0; start < bytes->nbytes; start += GOLDEN_HEX_LINE_NBYTES) {
        for (size_t i = start; i < start + GOLDEN_HEX_LINE_NBYTES; i++) {
            if (i < bytes->nbytes)
                golden_hex_put_bytes(out, bytes->data + i, 1);
            golden_buffer_puts(out, i < bytes->nbytes ? " " : "   ");
        }
        golden_buffer_putc(out, ' ');
        golden_hex_put_offset(out, start);
        golden_buffer_puts(out, newline);
    }
}

/* Whether the text has nothing of the user's: each line is a record, or has our offset. */
static bool golden_hex_is_plain(const golden_hex *old) {
    const char *at = golden_buffer_text(&old->text);
    for (const char *limit = at + old->text.nbytes; at < limit;) {
        const golden_hex_line line = golden_hex_line_at(at, limit);
        if (!golden_hex_has_offset(&line) && !golden_hex_field_record(&line))
            return false;
        at = line.next;
    }
    return true;
}

/* New bytes take the places of the old ones in order. What the length gains or loses does so at
 * `seam`, just before the common end, so that the comments on that end stay with their bytes. */
typedef struct golden_hex_edit {
    golden_buffer *out;
    const uint8_t *old_bytes, *new_bytes;
    const char *newline;
    size_t seam, ngained, nlost;
    size_t nread, nwritten, line_offset;
} golden_hex_edit;

static void golden_hex_edit_plan(golden_hex_edit *edit, size_t nold, size_t nnew) {
    const size_t shorter = GOLDEN_MIN(nold, nnew);
    size_t head = 0, tail = 0;
    while (head < shorter && edit->old_bytes[head] == edit->new_bytes[head])
        head++;
    while (head + tail < shorter &&
           edit->old_bytes[nold - 1 - tail] == edit->new_bytes[nnew - 1 - tail])
        tail++;
    edit->seam = shorter - tail;
    edit->ngained = nnew - shorter;
    edit->nlost = nold - shorter;
}

static void golden_hex_edit_gain(golden_hex_edit *edit) {
    for (size_t i = 0; i < edit->ngained; i++) {
        const bool wrap = i > 0 && i % GOLDEN_HEX_LINE_NBYTES == 0;
        if (wrap)
            edit->line_offset = edit->nwritten;
        if (edit->nwritten > 0)
            golden_buffer_puts(edit->out, wrap ? edit->newline : " ");
        golden_hex_put_bytes(edit->out, edit->new_bytes + edit->nwritten++, 1);
    }
}

static void golden_hex_edit_byte(golden_hex_edit *edit, const char *digits) {
    const size_t index = edit->nread++;
    if (index == 0 && edit->seam == 0 && edit->ngained > 0) {
        golden_hex_edit_gain(edit);
        golden_buffer_putc(edit->out, ' ');
    }
    if (index >= edit->seam && index - edit->seam < edit->nlost)
        return;
    if (edit->old_bytes[index] == edit->new_bytes[edit->nwritten])
        golden_buffer_append(edit->out, digits, 2);
    else
        golden_hex_put_bytes(edit->out, edit->new_bytes + edit->nwritten, 1);
    edit->nwritten++;
    if (index + 1 == edit->seam)
        golden_hex_edit_gain(edit);
}

static void golden_hex_edit_line(golden_hex_edit *edit, const golden_hex_line *line) {
    const size_t start = edit->out->nbytes, nread = edit->nread, nwritten = edit->nwritten;
    edit->line_offset = nwritten;
    for (const char *at = line->start; at < line->comment; at++) {
        if (golden_hex_digit(*at) >= 0)
            golden_hex_edit_byte(edit, at++);
        else
            golden_buffer_putc(edit->out, *at);
    }
    const bool record = golden_hex_field_record(line) != NULL;
    const bool offset = golden_hex_has_offset(line);
    const bool emptied = edit->nwritten == nwritten && (edit->nread > nread || record || offset);
    if (emptied) {
        golden_buffer_resize(edit->out, start);
        if (record || offset || line->comment == line->end)
            return;
    }
    if (offset)
        golden_hex_put_offset(edit->out, edit->line_offset);
    else if (!record)
        golden_buffer_append(edit->out, line->comment, (size_t)(line->end - line->comment));
    golden_buffer_puts(edit->out, edit->newline);
}

static void golden_hex_put_edited(golden_hex_edit *edit, const golden_hex *old,
                                  const golden_hex *actual, const golden_span *spans,
                                  size_t nspans) {
    const char *at = golden_buffer_text(&old->text);
    const char *limit = at + old->text.nbytes;
    bool recorded = false;
    golden_hex_edit_plan(edit, old->bytes.nbytes, actual->bytes.nbytes);
    for (at += golden_hex_bom_length(at, old->text.nbytes); at < limit;) {
        const golden_hex_line line = golden_hex_line_at(at, limit);
        /* The records go where the old ones were, or else under the opening comments. */
        if (!recorded && (golden_hex_field_record(&line) ||
                          (old->roles.nbytes == 0 && line.comment > line.start))) {
            golden_hex_put_fields(edit->out, actual, spans, nspans, edit->newline);
            recorded = true;
        }
        golden_hex_edit_line(edit, &line);
        at = line.next;
    }
    if (!recorded)
        golden_hex_put_fields(edit->out, actual, spans, nspans, edit->newline);
    if (old->bytes.nbytes == 0)
        golden_hex_put_plain(edit->out, &actual->bytes, edit->newline);
}

golden_status golden_hex_write(golden_buffer *out, const golden_hex *old, const golden_hex *actual,
                               const golden_span *spans, size_t nspans, golden_error *error) {
    if (old && old->hand)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: has a \"# hand:\" comment, so it is never rewritten; edit it",
                           old->name);
    golden_status status = golden_hex_verify(actual, spans, nspans, error);
    if (status != GOLDEN_OK)
        return status;
    /* Reading the text again keeps a golden that did not parse from steering the edit. */
    golden_hex before = {0};
    if (old)
        status = golden_hex_parse(&before, old->name, golden_buffer_text(&old->text),
                                  old->text.nbytes, out->allocator, NULL);
    const char *newline = strstr(golden_buffer_text(&before.text), "\r\n") ? "\r\n" : "\n";
    if (status != GOLDEN_OK || golden_hex_is_plain(&before)) {
        golden_hex_put_fields(out, actual, spans, nspans, newline);
        golden_hex_put_plain(out, &actual->bytes, newline);
    } else {
        golden_hex_edit edit = {.out = out,
                                .old_bytes = before.bytes.data,
                                .new_bytes = actual->bytes.data,
                                .newline = newline};
        golden_hex_put_edited(&edit, &before, actual, spans, nspans);
    }
    golden_hex_free(&before);
    return out->failed || status == GOLDEN_E_MEMORY ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

#endif
