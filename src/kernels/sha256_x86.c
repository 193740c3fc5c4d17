/* SHA-256 by the SHA extensions of x86. */
#include "kernels/sha256_kernels.h"

#if GOLDEN_X86

#include <immintrin.h>

/* These instructions have no AVX form, and mixing the two encodings is slow on some CPUs. */
#define GOLDEN_TARGET_SHA __attribute__((target("sha,sse4.1")))

GOLDEN_INLINE GOLDEN_TARGET_SHA __m128i golden_sha256_load(const void *from) {
    return _mm_loadu_si128((const __m128i *)from);
}

/* An instruction does two rounds, on the working variables held as ABEF and CDGH, from the top lane
 * down. Two rounds turn the first of these into the second, so the registers trade roles. */
GOLDEN_TARGET_SHA void golden_sha256_blocks_native(uint32_t state[8], const uint32_t *rounds,
                                                   const uint8_t *data, size_t nblocks) {
    const __m128i big_endian = _mm_setr_epi8(3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12);
    const __m128i abcd = _mm_shuffle_epi32(golden_sha256_load(state), 0x1b);
    const __m128i efgh = _mm_shuffle_epi32(golden_sha256_load(state + 4), 0x1b);
    __m128i abef = _mm_unpackhi_epi64(efgh, abcd), cdgh = _mm_unpacklo_epi64(efgh, abcd);
    for (; nblocks--; data += 64) {
        const __m128i abef_before = abef, cdgh_before = cdgh;
        /* The next 16 words of the schedule. */
        __m128i w0 = _mm_shuffle_epi8(golden_sha256_load(data), big_endian),
                w1 = _mm_shuffle_epi8(golden_sha256_load(data + 16), big_endian),
                w2 = _mm_shuffle_epi8(golden_sha256_load(data + 32), big_endian),
                w3 = _mm_shuffle_epi8(golden_sha256_load(data + 48), big_endian);
        for (size_t i = 0; i < 64; i += 4) {
            const __m128i added = _mm_add_epi32(w0, golden_sha256_load(rounds + i));
            cdgh = _mm_sha256rnds2_epu32(cdgh, abef, added);
            abef = _mm_sha256rnds2_epu32(abef, cdgh, _mm_unpackhi_epi64(added, added));
            const __m128i next = _mm_sha256msg2_epu32(
                _mm_add_epi32(_mm_sha256msg1_epu32(w0, w1), _mm_alignr_epi8(w3, w2, 4)), w3);
            w0 = w1;
            w1 = w2;
            w2 = w3;
            w3 = next;
        }
        abef = _mm_add_epi32(abef, abef_before);
        cdgh = _mm_add_epi32(cdgh, cdgh_before);
    }
    _mm_storeu_si128((__m128i *)state, _mm_shuffle_epi32(_mm_unpackhi_epi64(cdgh, abef), 0x1b));
    _mm_storeu_si128((__m128i *)(state + 4),
                     _mm_shuffle_epi32(_mm_unpacklo_epi64(cdgh, abef), 0x1b));
}

#endif
