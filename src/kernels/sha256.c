/* SHA-256, as FIPS 180-4 defines it. */
#include "base/sha256.h"

#include "base/bytes.h"
#include "kernels/sha256_kernels.h"

#include <string.h>

/* The first 32 bits of the fractions of the cube roots of the first 64 primes. */
static const uint32_t golden_sha256_rounds[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

/* The same of the square roots of the first 8. */
static const uint32_t golden_sha256_start[8] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                                0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};

static uint32_t golden_sha256_rotate(uint32_t word, unsigned nbits) {
    return word >> nbits | word << (32 - nbits);
}

static void golden_sha256_schedule(const uint8_t *block, uint32_t words[64]) {
    for (size_t i = 0; i < 16; i++)
        words[i] = golden_load_be32(block + 4 * i);
    for (size_t i = 16; i < 64; i++) {
        uint32_t far = words[i - 15], near = words[i - 2];
        words[i] = words[i - 16] + words[i - 7] +
                   (golden_sha256_rotate(far, 7) ^ golden_sha256_rotate(far, 18) ^ far >> 3) +
                   (golden_sha256_rotate(near, 17) ^ golden_sha256_rotate(near, 19) ^ near >> 10);
    }
}

static void golden_sha256_block(uint32_t state[8], const uint8_t *block) {
    uint32_t words[64];
    golden_sha256_schedule(block, words);
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];
    uint32_t e = state[4], f = state[5], g = state[6], h = state[7];
    for (size_t i = 0; i < 64; i++) {
        uint32_t sum_e =
            golden_sha256_rotate(e, 6) ^ golden_sha256_rotate(e, 11) ^ golden_sha256_rotate(e, 25);
        uint32_t sum_a =
            golden_sha256_rotate(a, 2) ^ golden_sha256_rotate(a, 13) ^ golden_sha256_rotate(a, 22);
        uint32_t carried = h + sum_e + (g ^ (e & (f ^ g))) + golden_sha256_rounds[i] + words[i];
        uint32_t majority = (a & b) | (c & (a | b));
        h = g;
        g = f;
        f = e;
        e = d + carried;
        d = c;
        c = b;
        b = a;
        a = carried + sum_a + majority;
    }
    const uint32_t mixed[8] = {a, b, c, d, e, f, g, h};
    for (size_t i = 0; i < 8; i++)
        state[i] += mixed[i];
}

static void golden_sha256_blocks(uint32_t state[8], const uint8_t *data, size_t nblocks) {
#if GOLDEN_X86 || GOLDEN_ARM
    if (golden_cpu_has_sha()) {
        golden_sha256_blocks_native(state, golden_sha256_rounds, data, nblocks);
        return;
    }
#endif
    for (; nblocks--; data += 64)
        golden_sha256_block(state, data);
}

void golden_sha256_begin(golden_sha256 *hash) {
    memcpy(hash->state, golden_sha256_start, sizeof hash->state);
    hash->nbytes = 0;
}

void golden_sha256_add(golden_sha256 *hash, const void *data, size_t nbytes) {
    const uint8_t *next = data;
    while (nbytes > 0) {
        size_t held = (size_t)(hash->nbytes % sizeof hash->block);
        size_t taken = GOLDEN_MIN(nbytes, sizeof hash->block - held);
        if (taken == sizeof hash->block) {
            taken = nbytes - nbytes % sizeof hash->block;
            golden_sha256_blocks(hash->state, next, taken / sizeof hash->block);
        } else {
            memcpy(hash->block + held, next, taken);
            if (held + taken == sizeof hash->block)
                golden_sha256_blocks(hash->state, hash->block, 1);
        }
        hash->nbytes += taken;
        next += taken;
        nbytes -= taken;
    }
}

golden_digest golden_sha256_end(golden_sha256 *hash) {
    /* A set bit, zeros up to 8 bytes short of a block's end, then the length in bits. */
    static const uint8_t padding[64] = {0x80};
    uint8_t length[8];
    for (unsigned i = 0; i < 8; i++)
        length[i] = (uint8_t)(hash->nbytes * 8 >> (56 - 8 * i));
    golden_sha256_add(hash, padding, 64 - (size_t)((hash->nbytes + 8) % 64));
    golden_sha256_add(hash, length, sizeof length);

    golden_digest digest = {{0}};
    for (unsigned i = 0; i < GOLDEN_DIGEST_NDIGITS; i++)
        digest.text[i] = "0123456789abcdef"[hash->state[i / 8] >> (28 - 4 * (i % 8)) & 15];
    return digest;
}

golden_digest golden_sha256_of(const void *data, size_t nbytes) {
    golden_sha256 hash;
    golden_sha256_begin(&hash);
    golden_sha256_add(&hash, data, nbytes);
    return golden_sha256_end(&hash);
}

bool golden_digest_parse(const char *text, golden_digest *digest) {
    if (strspn(text, "0123456789abcdefABCDEF") != GOLDEN_DIGEST_NDIGITS ||
        text[GOLDEN_DIGEST_NDIGITS] != '\0')
        return false;
    /* Bit 5 makes a letter lower case, and digits have it already. */
    for (size_t i = 0; i < GOLDEN_DIGEST_NDIGITS; i++)
        digest->text[i] = (char)(text[i] | 0x20);
    digest->text[GOLDEN_DIGEST_NDIGITS] = '\0';
    return true;
}
