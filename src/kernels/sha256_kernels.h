/* SHA-256's compression of whole blocks, by the instructions that some CPUs have for it. */
#ifndef GOLDEN_KERNELS_SHA256_KERNELS_H
#define GOLDEN_KERNELS_SHA256_KERNELS_H

#include "kernels/cpu.h"

#if GOLDEN_X86 || GOLDEN_ARM
/* Only where golden_cpu_has_sha(). `rounds` has the constant of each of the 64 rounds. */
void golden_sha256_blocks_native(uint32_t state[8], const uint32_t *rounds, const uint8_t *data,
                                 size_t nblocks);
#endif

#endif
