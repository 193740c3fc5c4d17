/* SHA-256, as FIPS 180-4 defines it. Its code is in kernels/, since it asks what the CPU can do. */
#ifndef GOLDEN_BASE_SHA256_H
#define GOLDEN_BASE_SHA256_H

#include "base/platform.h"

#define GOLDEN_DIGEST_NDIGITS 64

/* In lower-case hex, as sha256sum prints it. A zeroed digest is the empty string. */
typedef struct golden_digest {
    char text[GOLDEN_DIGEST_NDIGITS + 1];
} golden_digest;

typedef struct golden_sha256 {
    uint32_t state[8];
    uint64_t nbytes;
    uint8_t block[64]; /* the last nbytes % 64 bytes */
} golden_sha256;

void golden_sha256_begin(golden_sha256 *hash);
void golden_sha256_add(golden_sha256 *hash, const void *data, size_t nbytes);
golden_digest golden_sha256_end(golden_sha256 *hash);

/* Begin, add and end. */
golden_digest golden_sha256_of(const void *data, size_t nbytes);

/* True when `text` is 64 hex digits, in either letter case. */
bool golden_digest_parse(const char *text, golden_digest *digest);

#endif
