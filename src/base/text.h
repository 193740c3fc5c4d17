/* Numbers in and out of text, and the escapes that several outputs share. No locale applies. */
#ifndef GOLDEN_BASE_TEXT_H
#define GOLDEN_BASE_TEXT_H

#include "base/buffer.h"

/* True when all of `text` is a decimal number of at most `max`. */
bool golden_parse_count(const char *text, uint64_t max, uint64_t *value);
/* The same for the digits at *text, which is moved past them. */
bool golden_scan_count(const char **text, uint64_t max, uint64_t *value);

/* "1,234,567", by value: printf("%s", golden_grouped(n).text). */
typedef struct golden_digits {
    char text[28];
} golden_digits;
golden_digits golden_grouped(uint64_t value);

/* "12.34%", rounded down; "<0.01%" for a part that is not 0. `whole` is below 2^50. */
typedef struct golden_share {
    char text[28];
} golden_share;
golden_share golden_share_of(uint64_t part, uint64_t whole);

/* "#bf616a", with two more digits for an alpha below 255. */
typedef struct golden_color_text {
    char text[12];
} golden_color_text;
golden_color_text golden_color_text_of(golden_color color);

/* The length of the valid UTF-8 character at `text`, or 0 if there is none within `nbytes`. */
size_t golden_utf8_length(const uint8_t *text, size_t nbytes);

/* A JSON string with its quotes. Bytes that are not UTF-8 become U+FFFD. */
void golden_put_json_bytes(golden_buffer *out, const void *text, size_t nbytes);
void golden_put_json_string(golden_buffer *out, const char *text);
/* One word for a POSIX shell, quoted only if it needs to be. */
void golden_put_shell_word(golden_buffer *out, const char *word);
/* For a terminal or a log: control characters and bytes that are not UTF-8 become \xNN. */
void golden_put_printable(golden_buffer *out, const char *text);

#endif
