/* The text of a hex golden: its lines, and reading it. */
#include "hex/text.h"
#include "base/error.h"
#include "os/file.h"

#include <string.h>

#ifndef GOLDEN_NO_BYTES

int golden_hex_digit(int c) {
    if (c >= '0' && c <= '9')
        return c - '0';
    if (c >= 'a' && c <= 'f')
        return c - 'a' + 10;
    return c >= 'A' && c <= 'F' ? c - 'A' + 10 : -1;
}

size_t golden_role_length(const char *text, size_t nbytes) {
    size_t length = 0;
    for (; length < nbytes; length++) {
        const char c = text[length];
        const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
        if (!letter && !(c >= '0' && c <= '9') && c != '_' && c != '-' && c != '.')
            break;
    }
    return length;
}

/* ---- Lines ---- */

golden_hex_line golden_hex_line_at(const char *start, const char *limit) {
    const char *comment = NULL;
    const char *end = start;
    for (; end < limit && *end != '\n' && *end != '\r'; end++)
        if (*end == '#' && !comment)
            comment = end;
    const char *next = end < limit && *end == '\r' ? end + 1 : end;
    if (next < limit && *next == '\n')
        next++;
    return (golden_hex_line){start, comment ? comment : end, end, next};
}

size_t golden_hex_bom_length(const char *text, size_t nbytes) {
    return nbytes >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
}

/* What follows "# WORD" in the line's comment, or null. Letter case and blanks do not count, nor
 * do NULs: a golden saved as UTF-16 cannot be read, and its "# hand:" must protect it still. */
static const char *golden_hex_after_tag(const golden_hex_line *line, const char *word) {
    const char *at = line->comment;
    while (at < line->end && *at == '#')
        at++;
    for (; at < line->end; at++) {
        if (*at == ' ' || *at == '\t' || *at == '\0' || *at == '\xc2' || *at == '\xa0')
            continue;
        if (!*word)
            break;
        if ((*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at) != *word++)
            return NULL;
    }
    return *word ? NULL : at;
}

const char *golden_hex_field_record(const golden_hex_line *line) {
    const char *role = golden_hex_after_tag(line, "field:");
    if (!role)
        return NULL;
    const size_t room = (size_t)(line->end - role);
    const size_t length = golden_role_length(role, room);
    return length > 0 && length < room && role[length] == '=' ? role : NULL;
}

/* ---- Reading ---- */

static golden_status golden_hex_refuse(const golden_hex *hex, size_t number, const char *at,
                                       golden_error *error) {
    const unsigned char c = (unsigned char)*at;
    if (golden_hex_digit(c) >= 0)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "%s:%zu: '%c' stands alone; a byte is two hex digits, with no 0x",
                           hex->name, number, c);
    if (c > ' ' && c < 0x7f)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "%s:%zu: '%c' is not a hex digit; a comment starts with #", hex->name,
                           number, c);
    return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                       "%s:%zu: byte 0x%02x is not a hex digit; a golden is plain text, "
                       "and not the raw bytes or UTF-16",
                       hex->name, number, c);
}

static golden_status golden_hex_read_line(golden_hex *hex, const golden_hex_line *line,
                                          size_t number, golden_error *error) {
    for (const char *at = line->start; at < line->comment; at++) {
        const bool two = line->comment - at >= 2;
        if (*at == ' ' || *at == '\t')
            continue;
        /* Bytes pasted from a web page or a PDF come with no-break spaces. */
        if (two && at[0] == '\xc2' && at[1] == '\xa0') {
            at++;
            continue;
        }
        const int high = golden_hex_digit(at[0]);
        const int low = two ? golden_hex_digit(at[1]) : -1;
        if (high < 0 || low < 0)
            return golden_hex_refuse(hex, number, at, error);
        if (hex->bytes.nbytes == GOLDEN_BYTES_MAX)
            return GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "%s: more than the limit of %zu bytes",
                               hex->name, GOLDEN_BYTES_MAX);
        golden_buffer_putc(&hex->bytes, (char)(high * 16 + low));
        at++;
    }
    const char *record = golden_hex_field_record(line);
    if (record) {
        golden_buffer_append(&hex->roles, record, (size_t)(line->end - record));
        golden_buffer_putc(&hex->roles, '\n');
    }
    return GOLDEN_OK;
}

static void golden_hex_begin(golden_hex *hex, const char *name, const golden_allocator *allocator) {
    const golden_buffer empty = {.allocator = allocator};
    *hex = (golden_hex){.name = name, .bytes = empty, .roles = empty, .text = empty};
}

static golden_status golden_hex_check_memory(const golden_hex *hex, golden_error *error) {
    const bool failed = hex->bytes.failed || hex->roles.failed || hex->text.failed;
    return failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

static golden_status golden_hex_read_text(golden_hex *hex, golden_error *error) {
    const char *at = golden_buffer_text(&hex->text);
    const char *limit = at + hex->text.nbytes;
    golden_status status = GOLDEN_OK;
    if (strncmp(at, "version https://git-lfs", 23) == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_LFS_POINTER,
                           "%s: is a Git LFS pointer; run `git lfs pull`", hex->name);
    at += golden_hex_bom_length(at, hex->text.nbytes);
    for (size_t number = 1; at < limit; number++) {
        const golden_hex_line line = golden_hex_line_at(at, limit);
        if (golden_hex_after_tag(&line, "hand:"))
            hex->hand = true;
        if (status == GOLDEN_OK)
            status = golden_hex_read_line(hex, &line, number, error);
        at = line.next;
    }
    return status == GOLDEN_OK ? golden_hex_check_memory(hex, error) : status;
}

golden_status golden_hex_parse(golden_hex *hex, const char *name, const char *text, size_t nbytes,
                               const golden_allocator *allocator, golden_error *error) {
    golden_hex_begin(hex, name, allocator);
    golden_buffer_append(&hex->text, text, nbytes);
    return golden_hex_read_text(hex, error);
}

#ifndef GOLDEN_NO_POSIX
golden_status golden_hex_load(golden_hex *hex, const char *path, const golden_allocator *allocator,
                              golden_error *error) {
    golden_hex_begin(hex, path, allocator);
    const golden_status status = golden_file_load(path, GOLDEN_HEX_TEXT_MAX, &hex->text, error);
    return status == GOLDEN_OK ? golden_hex_read_text(hex, error) : status;
}
#endif

golden_status golden_hex_of_output(golden_hex *hex, const char *name, const void *data,
                                   size_t nbytes, const char *roles,
                                   const golden_allocator *allocator, golden_error *error) {
    golden_hex_begin(hex, name, allocator);
    if (!data && nbytes > 0)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "%s: the bytes are null", name);
    if (nbytes > GOLDEN_BYTES_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "%s: more than the limit of %zu bytes", name,
                           GOLDEN_BYTES_MAX);
    golden_buffer_append(&hex->bytes, data, nbytes);
    golden_buffer_puts(&hex->roles, roles ? roles : "");
    return golden_hex_check_memory(hex, error);
}

void golden_hex_free(golden_hex *hex) {
    golden_buffer_free(&hex->bytes);
    golden_buffer_free(&hex->roles);
    golden_buffer_free(&hex->text);
}

#endif
