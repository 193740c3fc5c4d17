/* Byte goldens: reading their text, comparing under ignores and fields, and writing them anew. */
#ifndef GOLDEN_HEX_HEX_H
#define GOLDEN_HEX_HEX_H

#include "base/buffer.h"

#ifndef GOLDEN_NO_BYTES

/* Room for GOLDEN_BYTES_MAX as we write them, with as much again for comments. */
#define GOLDEN_HEX_TEXT_MAX (8 * GOLDEN_BYTES_MAX)
#define GOLDEN_ROLES_TEXT_MAX ((size_t)64 << 10)
#define GOLDEN_ROLE_MAX 64

/* One side of a comparison: a golden, or a command's output. */
typedef struct golden_hex {
    const char *name; /* what messages call it; borrowed */
    golden_buffer bytes;
    golden_buffer roles; /* lines of ROLE=hex: those that it recorded, or that the command wrote */
    golden_buffer text;  /* a golden's own text; empty for an output */
    bool hand;           /* it has a "# hand:" comment, and is never rewritten */
} golden_hex;

/* Each of the makers below starts by zeroing the struct; free it whatever they return. A zeroed
 * struct may be freed too. */
void golden_hex_free(golden_hex *hex);

/* Reads a golden's text. On GOLDEN_E_SYNTAX, `hand` is still right for the whole text. */
golden_status golden_hex_parse(golden_hex *hex, const char *name, const char *text, size_t nbytes,
                               const golden_allocator *allocator, golden_error *error);

/* Takes a copy of an output. `roles` may be null. */
golden_status golden_hex_of_output(golden_hex *hex, const char *name, const void *data,
                                   size_t nbytes, const char *roles,
                                   const golden_allocator *allocator, golden_error *error);

#ifndef GOLDEN_NO_POSIX
/* Reads a golden's file. One that does not exist is GOLDEN_E_MISSING. */
golden_status golden_hex_load(golden_hex *hex, const char *path, const golden_allocator *allocator,
                              golden_error *error);
#endif

/* Refuses an empty side, a span that leaves it, spans that cover all of it, and a field that does
 * not hold its role's value. An output that fails this can never be a golden. */
golden_status golden_hex_verify(const golden_hex *hex, const golden_span *spans, size_t nspans,
                                golden_error *error);

/* Verifies both sides and compares them. Either may be a golden or an output. */
bool golden_hex_compare(const golden_hex *expected, const golden_hex *actual,
                        const golden_span *spans, size_t nspans, golden_bytes_result *result);

/* Verifies `actual`, and appends the text of its golden. The comments and layout of `old`, which
 * is null for a new golden, are kept where they can be. A "# hand:" golden is GOLDEN_E_REFUSED. */
golden_status golden_hex_write(golden_buffer *out, const golden_hex *old, const golden_hex *actual,
                               const golden_span *spans, size_t nspans, golden_error *error);

/* ---- Pieces of the text ---- */

/* 0 to 15, or -1. */
int golden_hex_digit(int c);

/* Two lower-case digits for each byte, with nothing between. */
void golden_hex_put_bytes(golden_buffer *out, const uint8_t *bytes, size_t nbytes);

/* How many characters at `text` can be part of a role. */
size_t golden_role_length(const char *text, size_t nbytes);

#endif
#endif
