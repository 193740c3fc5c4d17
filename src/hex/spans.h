/* The bytes that a comparison leaves out. text.c reads a golden, spans.c checks one side, compare.c
 * holds two against each other and write.c writes one, each using only those before it. */
#ifndef GOLDEN_HEX_SPANS_H
#define GOLDEN_HEX_SPANS_H

#include "hex/hex.h"

#ifndef GOLDEN_NO_BYTES

/* The first offset from `offset` on that no span covers, or GOLDEN_TO_END if there is none. */
size_t golden_spans_skip(const golden_span *spans, size_t nspans, size_t offset);

/* Where the next span after `offset` starts, or `limit`. */
size_t golden_spans_next(const golden_span *spans, size_t nspans, size_t offset, size_t limit);

#endif
#endif
