/* Comparing rows: the portable code, which also finishes what the vector kernels leave. */
#include "kernels/delta.h"

#include <string.h>

/* Some C libraries compare a byte at a time. */
bool golden_rows_equal(const uint8_t *a, const uint8_t *b, size_t nbytes) {
    const size_t equal = GOLDEN_VECTOR_PART(golden_equal_run, a, b, nbytes);
    return memcmp(a + equal, b + equal, nbytes - equal) == 0;
}

bool golden_deltas(uint8_t *deltas, const uint8_t *a, const uint8_t *b, size_t npixels,
                   size_t step) {
    bool invisible = false;
    size_t x = GOLDEN_VECTOR_PART(golden_deltas, deltas, a, b, npixels, step, &invisible);
    /* What is left is done as the end of one more block, which goes over some pixels again. */
    const size_t reach = step == 3 ? 32 + 2 : 32;
    if (npixels - x > 2 && x >= reach) {
        bool more = false;
        x = npixels - reach;
        x += GOLDEN_VECTOR_PART(golden_deltas, deltas + x, a + x * step, b + x * step, reach, step,
                                &more);
        invisible |= more;
    }
    for (; x < npixels; x++) {
        int delta = 0;
        for (size_t i = x * step; i < (x + 1) * step; i++)
            delta = GOLDEN_MAX(delta, a[i] > b[i] ? a[i] - b[i] : b[i] - a[i]);
        deltas[x] = (uint8_t)delta;
        invisible |= step == 4 && delta && !a[4 * x + 3] && !b[4 * x + 3];
    }
    return invisible;
}

golden_tally golden_tally_bytes(const uint8_t *bytes, size_t nbytes, uint8_t threshold) {
    golden_tally tally = {0};
    size_t i = GOLDEN_VECTOR_PART(golden_tally, bytes, nbytes, threshold, &tally);
    for (; i < nbytes; i++) {
        if (bytes[i] == 0)
            continue;
        if (tally.nonzero++ == 0)
            tally.first = i;
        tally.end = i + 1;
        tally.above += bytes[i] > threshold;
        tally.largest = GOLDEN_MAX(tally.largest, bytes[i]);
    }
    while (tally.nonzero && bytes[tally.first] == 0)
        tally.first++;
    while (tally.nonzero && bytes[tally.end - 1] == 0)
        tally.end--;
    return tally;
}
