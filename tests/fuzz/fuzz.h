/* What each tests/fuzz/fuzz_NAME.c defines. It is built twice: for libFuzzer, with FUZZ_ENGINE
 * defined, and as a plain program that `make test` runs. fuzz.mk has the targets. */
#ifndef TEST_FUZZ_FUZZ_H
#define TEST_FUZZ_FUZZ_H

#include "base/platform.h"

/* Runs one input, and returns 0. It keeps no state between calls, and leaks nothing. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t nbytes);

/* Calls fuzz_seed with each input to start from. The plain program runs each, and then a fixed
 * number of mutations in all, so an input should take well under a millisecond. */
void fuzz_seeds(void);

/* The harness provides the rest. fuzz_seed copies its bytes. */
void fuzz_seed(const void *data, size_t nbytes);
void fuzz_seed_text(const char *text);

/* Ends the program unless the condition holds. */
#define FUZZ_ASSERT(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *what, const char *file, int line);

#endif
