/* Finds what the CPU can do, once. The choice is the library's only mutable global. */
#include "kernels/cpu.h"

#include <stdlib.h>
#include <string.h>

#if GOLDEN_X86
#include <cpuid.h>
#elif GOLDEN_ARM && defined(__linux__) && !defined(GOLDEN_NO_POSIX)
#include <sys/auxv.h>
#endif

static const char golden_cpu_names[GOLDEN_CPU_LEVELS][9] = {"scalar", "sse2", "avx2",
                                                            "avx512", "neon", "neon-crc"};

#if GOLDEN_X86 || GOLDEN_ARM

#if GOLDEN_X86
static bool golden_has_bits(unsigned word, unsigned bits) {
    return (word & bits) == bits;
}

/* Under a hypervisor each CPUID is a trap, so this asks as little as it can. */
static golden_cpu_level golden_cpu_detect(bool *sha) {
    unsigned a = 0, b = 0, c = 0, d = 0;
#ifdef __i386__
    if (__get_cpuid_max(0, NULL) < 1)
        return GOLDEN_CPU_SCALAR;
#endif
    __cpuid(1, a, b, c, d);
    if (!(d & bit_SSE2))
        return GOLDEN_CPU_SCALAR;
    if (!golden_has_bits(c, bit_OSXSAVE | bit_AVX | bit_PCLMUL | bit_POPCNT))
        return GOLDEN_CPU_SSE2;
    /* XCR0 tells which registers the system saves: bits 1 and 2 for AVX, 5 to 7 for AVX-512. */
    unsigned saved = 0;
    __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
    /* XSAVE is described by leaf 13, so leaf 7 exists. */
    __cpuid_count(7, 0, a, b, c, d);
    *sha = golden_has_bits(b, bit_SHA);
    if (!golden_has_bits(saved, 0x06) || !golden_has_bits(b, bit_AVX2 | bit_BMI | bit_BMI2))
        return GOLDEN_CPU_SSE2;
    if (!golden_has_bits(saved, 0xe6) ||
        !golden_has_bits(b, bit_AVX512F | bit_AVX512BW | bit_AVX512VL) ||
        !golden_has_bits(c, bit_AVX512VBMI | bit_AVX512VNNI | bit_VPCLMULQDQ))
        return GOLDEN_CPU_AVX2;
    return GOLDEN_CPU_AVX512;
}
#else
static golden_cpu_level golden_cpu_detect(bool *sha) {
#if defined(__ARM_FEATURE_SHA2) || defined(__ARM_FEATURE_CRYPTO)
    *sha = true;
#elif defined(__linux__) && !defined(GOLDEN_NO_POSIX)
    const unsigned long has_sha2 = 1UL << 6;
    *sha = getauxval(AT_HWCAP) & has_sha2;
#else
    *sha = false;
#endif
#if defined(__ARM_FEATURE_CRC32)
    return GOLDEN_CPU_NEON_CRC;
#elif defined(__linux__) && !defined(GOLDEN_NO_POSIX)
    const unsigned long has_crc32 = 1UL << 7;
    return getauxval(AT_HWCAP) & has_crc32 ? GOLDEN_CPU_NEON_CRC : GOLDEN_CPU_NEON;
#else
    return GOLDEN_CPU_NEON;
#endif
}
#endif

static bool golden_cpu_allows(golden_cpu_level best, golden_cpu_level level) {
    const bool same_family = (level >= GOLDEN_CPU_NEON) == (best >= GOLDEN_CPU_NEON);
    return level == GOLDEN_CPU_SCALAR || (same_family && level <= best);
}

/* The level plus one, with a flag; or 0 until it is known. Threads that race here store the same
 * value. */
static int golden_cpu_choice;
#define GOLDEN_CPU_SHA_FLAG 0x100

static void golden_cpu_settle(golden_cpu_level level, bool sha) {
    sha = sha && level >= (GOLDEN_X86 ? GOLDEN_CPU_AVX2 : GOLDEN_CPU_NEON_CRC);
    __atomic_store_n(&golden_cpu_choice, ((int)level + 1) | (sha ? GOLDEN_CPU_SHA_FLAG : 0),
                     __ATOMIC_RELAXED);
}

static GOLDEN_NOINLINE golden_cpu_level golden_cpu_choose(void) {
    bool sha = false;
    const golden_cpu_level best = golden_cpu_detect(&sha);
    golden_cpu_level chosen = best;
    const char *cap = getenv("GOLDEN_CPU");
    for (int level = 0; cap && level < GOLDEN_CPU_LEVELS; level++)
        if (strcmp(cap, golden_cpu_names[level]) == 0 &&
            golden_cpu_allows(best, (golden_cpu_level)level))
            chosen = (golden_cpu_level)level;
    golden_cpu_settle(chosen, sha);
    return chosen;
}

golden_cpu_level golden_cpu(void) {
    const int choice = __atomic_load_n(&golden_cpu_choice, __ATOMIC_RELAXED);
    return choice ? (golden_cpu_level)((choice & 0xff) - 1) : golden_cpu_choose();
}

bool golden_cpu_has_sha(void) {
    (void)golden_cpu();
    return __atomic_load_n(&golden_cpu_choice, __ATOMIC_RELAXED) & GOLDEN_CPU_SHA_FLAG;
}

bool golden_cpu_force(golden_cpu_level level) {
    bool sha = false;
    if (!golden_cpu_allows(golden_cpu_detect(&sha), level))
        return false;
    golden_cpu_settle(level, sha);
    return true;
}

#else

golden_cpu_level golden_cpu(void) {
    return GOLDEN_CPU_SCALAR;
}

bool golden_cpu_force(golden_cpu_level level) {
    return level == GOLDEN_CPU_SCALAR;
}

#endif

const char *golden_cpu_name(void) {
    return golden_cpu_names[golden_cpu()];
}
