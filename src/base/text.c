/* Numbers in and out of text, and shared escapes. */
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

bool golden_scan_count(const char **text, uint64_t max, uint64_t *value) {
    const char *at = *text;
    uint64_t number = 0;
    for (; *at >= '0' && *at <= '9'; at++) {
        const unsigned digit = (unsigned)(*at - '0');
        if (digit > max || number > (max - digit) / 10)
            return false;
        number = number * 10 + digit;
    }
    if (at == *text)
        return false;
    *text = at;
    *value = number;
    return true;
}

bool golden_parse_count(const char *text, uint64_t max, uint64_t *value) {
    uint64_t number = 0;
    if (!golden_scan_count(&text, max, &number) || *text)
        return false;
    *value = number;
    return true;
}

golden_digits golden_grouped(uint64_t value) {
    golden_digits digits = {{0}};
    size_t at = sizeof digits.text - 1;
    for (unsigned ndigits = 0; ndigits == 0 || value; ndigits++, value /= 10) {
        if (ndigits && ndigits % 3 == 0)
            digits.text[--at] = ',';
        digits.text[--at] = (char)('0' + value % 10);
    }
    memmove(digits.text, digits.text + at, sizeof digits.text - at);
    return digits;
}

size_t golden_utf8_length(const uint8_t *text, size_t nbytes) {
    if (nbytes == 0)
        return 0;
    if (text[0] < 0x80)
        return 1;
    if (text[0] < 0xc2 || text[0] > 0xf4)
        return 0;
    const size_t length = text[0] < 0xe0 ? 2 : text[0] < 0xf0 ? 3 : 4;
    if (length > nbytes)
        return 0;
    uint32_t code = text[0] & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3fU);
    }
    const bool overlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return overlong || surrogate || code > 0x10ffff ? 0 : length;
}

void golden_put_json_bytes(golden_buffer *out, const void *text, size_t nbytes) {
    const uint8_t *bytes = text;
    golden_buffer_putc(out, '"');
    for (size_t at = 0; at < nbytes;) {
        const size_t length = golden_utf8_length(bytes + at, nbytes - at);
        const uint8_t c = bytes[at];
        if (length == 0)
            golden_buffer_puts(out, "\\ufffd");
        else if (c == '"' || c == '\\')
            golden_buffer_printf(out, "\\%c", c);
        else if (c == '\n')
            golden_buffer_puts(out, "\\n");
        else if (c < 0x20 || c == 0x7f)
            golden_buffer_printf(out, "\\u%04x", (unsigned)c);
        else
            golden_buffer_append(out, bytes + at, length);
        at += GOLDEN_MAX(length, 1);
    }
    golden_buffer_putc(out, '"');
}

void golden_put_json_string(golden_buffer *out, const char *text) {
    golden_put_json_bytes(out, text, strlen(text));
}

void golden_put_shell_word(golden_buffer *out, const char *word) {
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./,:@%";
    if (*word && word[strspn(word, plain)] == '\0') {
        golden_buffer_puts(out, word);
        return;
    }
    golden_buffer_putc(out, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            golden_buffer_puts(out, "'\\''");
        else
            golden_buffer_putc(out, *word);
    }
    golden_buffer_putc(out, '\'');
}

void golden_put_printable(golden_buffer *out, const char *text) {
    const uint8_t *bytes = (const uint8_t *)text;
    const size_t nbytes = strlen(text);
    for (size_t at = 0; at < nbytes;) {
        const size_t length = golden_utf8_length(bytes + at, nbytes - at);
        const uint8_t c = bytes[at];
        /* Terminals also obey U+0080 to U+009F. */
        if (length == 0 || c < 0x20 || c == 0x7f || (c == 0xc2 && bytes[at + 1] < 0xa0)) {
            golden_buffer_printf(out, "\\x%02x", (unsigned)c);
            at++;
        } else {
            golden_buffer_append(out, bytes + at, length);
            at += length;
        }
    }
}

golden_share golden_share_of(uint64_t part, uint64_t whole) {
    golden_share share = {"<0.01%"};
    const uint64_t hundredths = whole ? part * 10000 / whole : 0;
    if (hundredths || part == 0)
        snprintf(share.text, sizeof share.text, "%" PRIu64 ".%02u%%", hundredths / 100,
                 (unsigned)(hundredths % 100));
    return share;
}

golden_color_text golden_color_text_of(golden_color color) {
    golden_color_text hex;
    snprintf(hex.text, sizeof hex.text, "#%08" PRIx32, color);
    if ((color & 0xff) == 0xff)
        hex.text[7] = '\0';
    return hex;
}
