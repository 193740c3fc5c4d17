/* Arithmetic on one pixel of four bytes. It is too short to go through the dispatcher, so it has
 * vector code only for what every x86-64 CPU has. */
#ifndef GOLDEN_KERNELS_PIXEL_H
#define GOLDEN_KERNELS_PIXEL_H

#include "base/platform.h"

#if GOLDEN_X86 && defined(__SSE2__)
#include <emmintrin.h>

GOLDEN_INLINE int32_t golden_pixel_delta(uint32_t a, uint32_t b) {
    const __m128i x = _mm_cvtsi32_si128((int)a), y = _mm_cvtsi32_si128((int)b);
    __m128i most = _mm_or_si128(_mm_subs_epu8(x, y), _mm_subs_epu8(y, x));
    most = _mm_max_epu8(most, _mm_srli_epi32(most, 16));
    return _mm_cvtsi128_si32(_mm_max_epu8(most, _mm_srli_epi32(most, 8))) & 255;
}
#else
GOLDEN_INLINE int32_t golden_pixel_delta(uint32_t a, uint32_t b) {
    int32_t most = 0;
    for (; a != b; a >>= 8, b >>= 8) {
        const int32_t step = (int32_t)(a & 255) - (int32_t)(b & 255);
        most = GOLDEN_MAX(most, GOLDEN_MAX(step, -step));
    }
    return most;
}
#endif

#endif
