/* The dispatcher: the one place that decides which kernels run. */
#ifndef GOLDEN_KERNELS_CPU_H
#define GOLDEN_KERNELS_CPU_H

#include "base/platform.h"

/* Within a family of CPUs, each level has all that the one before it has. */
typedef enum golden_cpu_level {
    GOLDEN_CPU_SCALAR,
    GOLDEN_CPU_SSE2,
    GOLDEN_CPU_AVX2,
    GOLDEN_CPU_AVX512,
    GOLDEN_CPU_NEON,
    GOLDEN_CPU_NEON_CRC,
    GOLDEN_CPU_LEVELS
} golden_cpu_level;

/* What a function at each level may use. No file needs a -m flag. */
#if GOLDEN_X86
#define GOLDEN_TARGET_SSE2 __attribute__((target("sse2")))
#define GOLDEN_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt,pclmul")))
/* These compilers take 512-bit vectors for a feature apart, which -march may have turned off. */
#if defined(__clang__) && !defined(__apple_build_version__) && __clang_major__ >= 18 &&            \
    __clang_major__ <= 20
#define GOLDEN_EVEX512 ",evex512"
#else
#define GOLDEN_EVEX512 ""
#endif
#define GOLDEN_TARGET_AVX512                                                                       \
    __attribute__((target("avx2,bmi,bmi2,popcnt,pclmul,avx512f,avx512bw,avx512vl,avx512vbmi,"      \
                          "avx512vnni,vpclmulqdq" GOLDEN_EVEX512)))
#elif GOLDEN_ARM && defined(__clang__)
#define GOLDEN_TARGET_NEON_CRC __attribute__((target("crc")))
#elif GOLDEN_ARM
#define GOLDEN_TARGET_NEON_CRC __attribute__((target("+crc")))
#endif

/* The best level that this CPU has, capped by $GOLDEN_CPU. Cheap after the first call. */
golden_cpu_level golden_cpu(void);

#if GOLDEN_X86 || GOLDEN_ARM
/* CPUs of any level may lack the instructions for SHA-256. They are used from the levels avx2 and
 * neon-crc up, so a lower cap gives the portable code. */
bool golden_cpu_has_sha(void);
#endif

/* Calls NAME_avx2, NAME_sse2 or NAME_neon, which does what it can in whole blocks and returns how
 * far it got. Yields 0 where only the portable code runs. */
#if GOLDEN_X86
#define GOLDEN_VECTOR_PART(name, ...)                                                              \
    (golden_cpu() >= GOLDEN_CPU_AVX2   ? name##_avx2(__VA_ARGS__)                                  \
     : golden_cpu() == GOLDEN_CPU_SSE2 ? name##_sse2(__VA_ARGS__)                                  \
                                       : 0)
#elif GOLDEN_ARM
#define GOLDEN_VECTOR_PART(name, ...)                                                              \
    (golden_cpu() >= GOLDEN_CPU_NEON ? name##_neon(__VA_ARGS__) : 0)
#else
#define GOLDEN_VECTOR_PART(name, ...) 0
#endif

/* For tests and benchmarks. False, with nothing changed, if this CPU or build lacks the level. */
bool golden_cpu_force(golden_cpu_level level);

#endif
