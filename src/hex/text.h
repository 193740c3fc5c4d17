/* The lines of a hex golden, as its reader and its writer both see them. */
#ifndef GOLDEN_HEX_TEXT_H
#define GOLDEN_HEX_TEXT_H

#include "hex/hex.h"

#ifndef GOLDEN_NO_BYTES

/* Data runs from `start` to `comment`, the comment on to `end`, and the line ending to `next`. */
typedef struct golden_hex_line {
    const char *start, *comment, *end, *next;
} golden_hex_line;

golden_hex_line golden_hex_line_at(const char *start, const char *limit);

size_t golden_hex_bom_length(const char *text, size_t nbytes);

/* The "ROLE=hex" of a "# field:" comment, or null. */
const char *golden_hex_field_record(const golden_hex_line *line);

#endif
#endif
