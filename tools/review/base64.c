/* Base64 encoding. */
#include "review/base64.h"

#include <string.h>

/* The two digits for each 12 bits. Every picture of a failure passes through here, and this table
 * halves the look-ups. */
/* clang-format off */
#define BASE64_EIGHT(first, a, b, c, d, e, f, g, h)                                                \
    {first, a}, {first, b}, {first, c}, {first, d}, {first, e}, {first, f}, {first, g}, {first, h}
#define BASE64_ROW(first)                                                                          \
    BASE64_EIGHT(first, 'A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'),                                   \
    BASE64_EIGHT(first, 'I', 'J', 'K', 'L', 'M', 'N', 'O', 'P'),                                   \
    BASE64_EIGHT(first, 'Q', 'R', 'S', 'T', 'U', 'V', 'W', 'X'),                                   \
    BASE64_EIGHT(first, 'Y', 'Z', 'a', 'b', 'c', 'd', 'e', 'f'),                                   \
    BASE64_EIGHT(first, 'g', 'h', 'i', 'j', 'k', 'l', 'm', 'n'),                                   \
    BASE64_EIGHT(first, 'o', 'p', 'q', 'r', 's', 't', 'u', 'v'),                                   \
    BASE64_EIGHT(first, 'w', 'x', 'y', 'z', '0', '1', '2', '3'),                                   \
    BASE64_EIGHT(first, '4', '5', '6', '7', '8', '9', '+', '/')
#define BASE64_ROWS(a, b, c, d, e, f, g, h)                                                        \
    BASE64_ROW(a), BASE64_ROW(b), BASE64_ROW(c), BASE64_ROW(d),                                    \
    BASE64_ROW(e), BASE64_ROW(f), BASE64_ROW(g), BASE64_ROW(h)
static const char base64_pairs[4096][2] = {
    BASE64_ROWS('A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'),
    BASE64_ROWS('I', 'J', 'K', 'L', 'M', 'N', 'O', 'P'),
    BASE64_ROWS('Q', 'R', 'S', 'T', 'U', 'V', 'W', 'X'),
    BASE64_ROWS('Y', 'Z', 'a', 'b', 'c', 'd', 'e', 'f'),
    BASE64_ROWS('g', 'h', 'i', 'j', 'k', 'l', 'm', 'n'),
    BASE64_ROWS('o', 'p', 'q', 'r', 's', 't', 'u', 'v'),
    BASE64_ROWS('w', 'x', 'y', 'z', '0', '1', '2', '3'),
    BASE64_ROWS('4', '5', '6', '7', '8', '9', '+', '/'),
};
/* clang-format on */

/* Reads 8 bytes, which compilers make one load, and writes the 8 digits of the first 6. */
static inline void base64_put_six(char *text, const uint8_t *at) {
    const uint64_t bits = (uint64_t)at[0] << 56 | (uint64_t)at[1] << 48 | (uint64_t)at[2] << 40 |
                          (uint64_t)at[3] << 32 | (uint64_t)at[4] << 24 | (uint64_t)at[5] << 16 |
                          (uint64_t)at[6] << 8 | at[7];
    memcpy(text, base64_pairs[bits >> 52], 2);
    memcpy(text + 2, base64_pairs[bits >> 40 & 4095], 2);
    memcpy(text + 4, base64_pairs[bits >> 28 & 4095], 2);
    memcpy(text + 6, base64_pairs[bits >> 16 & 4095], 2);
}

void tool_put_base64(golden_buffer *out, const uint8_t *data, size_t nbytes) {
    const size_t ngroups = nbytes / 3 + (nbytes % 3 != 0);
    if (ngroups > SIZE_MAX / 4 - 1)
        out->failed = true;
    /* The last step may write one group too many. */
    if (out->failed || nbytes == 0 || !golden_buffer_reserve(out, 4 * (ngroups + 1)))
        return;
    char *const start = (char *)out->data + out->nbytes;
    char *text = start;
    size_t at = 0;
    for (; at + 8 <= nbytes; at += 6, text += 8)
        base64_put_six(text, data + at);
    for (; at < nbytes; at += 6, text += 8) {
        uint8_t rest[8] = {0};
        memcpy(rest, data + at, GOLDEN_MIN(nbytes - at, 6));
        base64_put_six(text, rest);
    }
    const size_t npadding = 3 * ngroups - nbytes;
    memset(start + 4 * ngroups - npadding, '=', npadding);
    golden_buffer_resize(out, out->nbytes + 4 * ngroups);
}
