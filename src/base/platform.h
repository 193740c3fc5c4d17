/* Feature-test macros, build switches and compiler hints. Every source includes this, directly or
 * through another of our headers, before any system header. */
#ifndef GOLDEN_BASE_PLATFORM_H
#define GOLDEN_BASE_PLATFORM_H

/* Which side of the os/ folders is compiled. GOLDEN_NO_POSIX leaves out both. */
#if defined(GOLDEN_NO_POSIX)
#define GOLDEN_POSIX 0
#define GOLDEN_WINDOWS 0
#ifndef GOLDEN_NO_THREADS
#define GOLDEN_NO_THREADS
#endif
#elif defined(_WIN32)
#define GOLDEN_POSIX 0
#define GOLDEN_WINDOWS 1
#else
#define GOLDEN_POSIX 1
#define GOLDEN_WINDOWS 0
#endif

#if GOLDEN_POSIX
/* The BSDs show everything by default. Asking them for a standard hides flock and more. */
#if !defined(_XOPEN_SOURCE) && !defined(__FreeBSD__) && !defined(__NetBSD__) &&                    \
    !defined(__OpenBSD__) && !defined(__DragonFly__)
#define _XOPEN_SOURCE 700
#endif
#ifndef _FILE_OFFSET_BITS
#define _FILE_OFFSET_BITS 64
#endif
#if defined(__linux__) && !defined(_GNU_SOURCE)
#define _GNU_SOURCE
#endif
#if defined(__APPLE__) && !defined(_DARWIN_C_SOURCE)
#define _DARWIN_C_SOURCE
#endif
#endif

/* MinGW's own printf follows the standard, which that of the old msvcrt.dll does not. */
#if defined(__MINGW32__) && !defined(__USE_MINGW_ANSI_STDIO)
#define __USE_MINGW_ANSI_STDIO 1
#endif
#if defined(_MSC_VER) && !defined(_CRT_SECURE_NO_WARNINGS)
#define _CRT_SECURE_NO_WARNINGS
#endif

#include "golden.h"

/* MSVC has this type only in C++. */
#if defined(_MSC_VER) && !defined(__clang__)
typedef double max_align_t;
#endif

#if defined(__GNUC__) && !defined(GOLDEN_NO_SIMD) && (defined(__x86_64__) || defined(__i386__))
#define GOLDEN_X86 1
#else
#define GOLDEN_X86 0
#endif

#if defined(__GNUC__) && !defined(GOLDEN_NO_SIMD) && defined(__aarch64__) && defined(__AARCH64EL__)
#define GOLDEN_ARM 1
#else
#define GOLDEN_ARM 0
#endif

#ifdef __GNUC__
#define GOLDEN_INLINE static inline __attribute__((always_inline, unused))
#define GOLDEN_NOINLINE __attribute__((noinline))
#define GOLDEN_LIKELY(x) __builtin_expect(!!(x), 1)
#define GOLDEN_UNLIKELY(x) __builtin_expect(!!(x), 0)
#if defined(__MINGW32__) && !defined(__clang__)
#define GOLDEN_PRINTF(string, first) __attribute__((format(gnu_printf, string, first)))
#else
#define GOLDEN_PRINTF(string, first) __attribute__((format(printf, string, first)))
#endif
#else
#define GOLDEN_INLINE static inline
#define GOLDEN_NOINLINE
#define GOLDEN_LIKELY(x) (x)
#define GOLDEN_UNLIKELY(x) (x)
#define GOLDEN_PRINTF(string, first)
#endif

#define GOLDEN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define GOLDEN_MAX(a, b) ((a) > (b) ? (a) : (b))
#define GOLDEN_COUNT(array) (sizeof(array) / sizeof((array)[0]))

#endif
