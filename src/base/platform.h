/* Feature-test macros, build switches and compiler hints. Every source includes this, directly or
 * through another of our headers, before any system header. */
#ifndef GOLDEN_BASE_PLATFORM_H
#define GOLDEN_BASE_PLATFORM_H

#ifdef GOLDEN_NO_POSIX
#ifndef GOLDEN_NO_THREADS
#define GOLDEN_NO_THREADS
#endif
#else
#ifndef _XOPEN_SOURCE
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

#include "golden.h"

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
#ifdef __MINGW32__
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
