/* Base64 encoding. */
#include "review/base64.h"

#include <string.h>
#if GOLDEN_X86
#include <immintrin.h>
#endif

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

#if GOLDEN_X86
/* Does 24 bytes at a time, reading 28, and returns how many it did. */
__attribute__((target("avx2"))) static size_t base64_put_avx2(char *text, const uint8_t *data,
                                                              size_t nbytes) {
    /* Each three bytes become two 16-bit numbers, the first two and the last two. */
    const __m256i spread = _mm256_broadcastsi128_si256(
        _mm_setr_epi8(1, 0, 2, 1, 4, 3, 5, 4, 7, 6, 8, 7, 10, 9, 11, 10));
    /* What turns a value into its digit: for capitals, small letters, ten numerals, + and /. */
    const int8_t numeral = '0' - 52;
    const __m256i offsets = _mm256_broadcastsi128_si256(
        _mm_setr_epi8('A', 'a' - 26, numeral, numeral, numeral, numeral, numeral, numeral, numeral,
                      numeral, numeral, numeral, '+' - 62, '/' - 63, 0, 0));
    size_t at = 0;
    for (; at + 28 <= nbytes; at += 24, text += 32) {
        const __m256i halves = _mm256_inserti128_si256(
            _mm256_castsi128_si256(_mm_loadu_si128((const void *)(data + at))),
            _mm_loadu_si128((const void *)(data + at + 12)), 1);
        const __m256i pairs = _mm256_shuffle_epi8(halves, spread);
        /* The products are shifts, by another distance for each of the two numbers. */
        const __m256i values = _mm256_or_si256(
            _mm256_mulhi_epu16(_mm256_and_si256(pairs, _mm256_set1_epi32(0x0fc0fc00)),
                               _mm256_set1_epi32(1 << 10 << 16 | 1 << 6)),
            _mm256_mullo_epi16(_mm256_and_si256(pairs, _mm256_set1_epi32(0x003f03f0)),
                               _mm256_set1_epi32(1 << 8 << 16 | 1 << 4)));
        const __m256i classes = _mm256_sub_epi8(_mm256_subs_epu8(values, _mm256_set1_epi8(51)),
                                                _mm256_cmpgt_epi8(values, _mm256_set1_epi8(25)));
        _mm256_storeu_si256((void *)text,
                            _mm256_add_epi8(values, _mm256_shuffle_epi8(offsets, classes)));
    }
    return at;
}
#endif

void tool_put_base64(golden_buffer *out, const uint8_t *data, size_t nbytes) {
    const size_t ngroups = nbytes / 3 + (nbytes % 3 != 0);
    if (ngroups > SIZE_MAX / 4 - 1)
        out->failed = true;
    /* The last step may write one group too many. */
    if (out->failed || nbytes == 0 || !golden_buffer_reserve(out, 4 * (ngroups + 1)))
        return;
    char *const start = (char *)out->data + out->nbytes;
    size_t at = 0;
#if GOLDEN_X86
    if (strncmp(golden_cpu_name(), "avx", 3) == 0)
        at = base64_put_avx2(start, data, nbytes);
#endif
    char *text = start + at / 3 * 4;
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
