/* SHA-256 by ARMv8's instructions for it. They are written in assembly because, before version 16,
 * clang's <arm_neon.h> hides them unless the whole file is built for them. */
#include "kernels/sha256_kernels.h"

#if GOLDEN_ARM

#include <arm_neon.h>

#ifdef __clang__
#define GOLDEN_TARGET_SHA_ARM __attribute__((target("sha2")))
#else
#define GOLDEN_TARGET_SHA_ARM __attribute__((target("+crypto")))
#endif

GOLDEN_INLINE uint32x4_t golden_sha256_load_words(const uint8_t *from) {
    return vreinterpretq_u32_u8(vrev32q_u8(vld1q_u8(from)));
}

GOLDEN_TARGET_SHA_ARM void golden_sha256_blocks_native(uint32_t state[8], const uint32_t *rounds,
                                                       const uint8_t *data, size_t nblocks) {
    uint32x4_t abcd = vld1q_u32(state), efgh = vld1q_u32(state + 4);
    for (; nblocks--; data += 64) {
        const uint32x4_t abcd_before = abcd, efgh_before = efgh;
        /* The next 16 words of the schedule. */
        uint32x4_t w0 = golden_sha256_load_words(data), w1 = golden_sha256_load_words(data + 16),
                   w2 = golden_sha256_load_words(data + 32),
                   w3 = golden_sha256_load_words(data + 48);
        for (size_t i = 0; i < 64; i += 4) {
            const uint32x4_t added = vaddq_u32(w0, vld1q_u32(rounds + i)), old = abcd;
            uint32x4_t next = w0;
            __asm__("sha256h %q0, %q1, %2.4s" : "+w"(abcd) : "w"(efgh), "w"(added));
            __asm__("sha256h2 %q0, %q1, %2.4s" : "+w"(efgh) : "w"(old), "w"(added));
            __asm__("sha256su0 %0.4s, %1.4s" : "+w"(next) : "w"(w1));
            __asm__("sha256su1 %0.4s, %1.4s, %2.4s" : "+w"(next) : "w"(w2), "w"(w3));
            w0 = w1;
            w1 = w2;
            w2 = w3;
            w3 = next;
        }
        abcd = vaddq_u32(abcd, abcd_before);
        efgh = vaddq_u32(efgh, efgh_before);
    }
    vst1q_u32(state, abcd);
    vst1q_u32(state + 4, efgh);
}

#endif
