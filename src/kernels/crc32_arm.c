/* CRC-32 by ARMv8's instructions for it. */
#include "kernels/checksum_kernels.h"

#if GOLDEN_ARM

#include "base/bytes.h"

/* Before version 16, clang's <arm_acle.h> hides these unless the whole file is built for them. */
#ifdef __clang__
#define GOLDEN_CRC_WORD __builtin_arm_crc32d
#define GOLDEN_CRC_BYTE __builtin_arm_crc32b
#else
#include <arm_acle.h>
#define GOLDEN_CRC_WORD __crc32d
#define GOLDEN_CRC_BYTE __crc32b
#endif

GOLDEN_TARGET_NEON_CRC uint32_t golden_crc_update_arm(uint32_t state, const uint8_t *data,
                                                      size_t nbytes) {
    for (; nbytes >= 8; data += 8, nbytes -= 8)
        state = GOLDEN_CRC_WORD(state, golden_load_le64(data));
    for (size_t i = 0; i < nbytes; i++)
        state = GOLDEN_CRC_BYTE(state, data[i]);
    return state;
}

#endif
