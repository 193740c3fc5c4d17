/* Loads and stores at any alignment and in a stated byte order, and bit scans. */
#ifndef GOLDEN_BASE_BYTES_H
#define GOLDEN_BASE_BYTES_H

#include "base/platform.h"

#include <string.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define GOLDEN_LITTLE_ENDIAN 1
#else
#define GOLDEN_LITTLE_ENDIAN 0 /* or unknown */
#endif

GOLDEN_INLINE uint16_t golden_load16(const uint8_t *p) {
    uint16_t value;
    memcpy(&value, p, sizeof value);
    return value;
}

GOLDEN_INLINE uint32_t golden_load32(const uint8_t *p) {
    uint32_t value;
    memcpy(&value, p, sizeof value);
    return value;
}

GOLDEN_INLINE uint64_t golden_load64(const uint8_t *p) {
    uint64_t value;
    memcpy(&value, p, sizeof value);
    return value;
}

GOLDEN_INLINE void golden_store16(uint8_t *p, uint16_t value) {
    memcpy(p, &value, sizeof value);
}

GOLDEN_INLINE void golden_store32(uint8_t *p, uint32_t value) {
    memcpy(p, &value, sizeof value);
}

GOLDEN_INLINE void golden_store64(uint8_t *p, uint64_t value) {
    memcpy(p, &value, sizeof value);
}

GOLDEN_INLINE uint16_t golden_load_be16(const uint8_t *p) {
    return (uint16_t)(p[0] << 8 | p[1]);
}

GOLDEN_INLINE uint32_t golden_load_be32(const uint8_t *p) {
    return (uint32_t)p[0] << 24 | (uint32_t)p[1] << 16 | (uint32_t)p[2] << 8 | p[3];
}

GOLDEN_INLINE void golden_store_be32(uint8_t *p, uint32_t value) {
    p[0] = (uint8_t)(value >> 24);
    p[1] = (uint8_t)(value >> 16);
    p[2] = (uint8_t)(value >> 8);
    p[3] = (uint8_t)value;
}

GOLDEN_INLINE uint32_t golden_load_le32(const uint8_t *p) {
#if GOLDEN_LITTLE_ENDIAN
    return golden_load32(p);
#else
    return (uint32_t)p[3] << 24 | (uint32_t)p[2] << 16 | (uint32_t)p[1] << 8 | p[0];
#endif
}

GOLDEN_INLINE uint64_t golden_load_le64(const uint8_t *p) {
#if GOLDEN_LITTLE_ENDIAN
    return golden_load64(p);
#else
    return (uint64_t)golden_load_le32(p + 4) << 32 | golden_load_le32(p);
#endif
}

GOLDEN_INLINE void golden_store_le64(uint8_t *p, uint64_t value) {
#if GOLDEN_LITTLE_ENDIAN
    golden_store64(p, value);
#else
    for (unsigned i = 0; i < 8; i++)
        p[i] = (uint8_t)(value >> 8 * i);
#endif
}

/* Before memory is overwritten that another core has read: takes its cache lines back, and spoils
 * the contents. Between cores that share no cache each line takes long to come. With one store to
 * each, many are on their way at once, which is not so for a copy or a prefetch. */
GOLDEN_INLINE uint8_t *golden_reclaim(uint8_t *bytes, size_t nbytes) {
    for (size_t at = 0; at < nbytes; at += 64)
        ((volatile uint8_t *)bytes)[at] = 0;
    return bytes;
}

/* Sums pairs of bits, then fours, then bytes; the product adds those up in its top byte. */
GOLDEN_INLINE unsigned golden_count_bits(uint64_t bits) {
    bits -= bits >> 1 & UINT64_C(0x5555555555555555);
    bits = (bits & UINT64_C(0x3333333333333333)) + (bits >> 2 & UINT64_C(0x3333333333333333));
    bits = (bits + (bits >> 4)) & UINT64_C(0x0f0f0f0f0f0f0f0f);
    return (unsigned)(bits * UINT64_C(0x0101010101010101) >> 56);
}

/* The index of the lowest set bit. `value` must not be 0. */
GOLDEN_INLINE unsigned golden_lowest_bit(uint64_t value) {
#ifdef __GNUC__
    return (unsigned)__builtin_ctzll(value);
#else
    unsigned index = 0;
    while (!(value >> index & 1))
        index++;
    return index;
#endif
}

/* The index of the highest set bit. `value` must not be 0. */
GOLDEN_INLINE unsigned golden_highest_bit(uint64_t value) {
#ifdef __GNUC__
    return 63 - (unsigned)__builtin_clzll(value);
#else
    unsigned index = 0;
    while (value >>= 1)
        index++;
    return index;
#endif
}

#endif
