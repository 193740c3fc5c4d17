/* Greedy LZ77 for filtered pictures, where literals are cheap: a match must be long to pay for its
 * distance, and a run, whose distance is nearly free, is tried first. */
#include "deflate/greedy.h"

#define GOLDEN_GREEDY_SHORTEST 6
/* In a smooth picture every short key is common, so that its last two positions are poor guesses.
 */
#define GOLDEN_GREEDY_LONG 32
/* A far match must be longer than a nearer one by this much. */
#define GOLDEN_GREEDY_MARGIN 4
/* After each 2^this misses in a row, the search steps one byte further: noise passes quickly. */
#define GOLDEN_GREEDY_PATIENCE_NBITS 4
#define GOLDEN_GREEDY_LONGEST_STEP 32

_Static_assert(GOLDEN_GREEDY_LONG <= GOLDEN_LZ_SLACK, "a long key may be read anywhere");

typedef struct golden_greedy_match {
    size_t length, distance;
} golden_greedy_match;

GOLDEN_INLINE uint64_t golden_greedy_key(const uint8_t *p) {
    return golden_load_le64(p) << (64 - 8 * GOLDEN_GREEDY_SHORTEST);
}

/* Notes the position, and returns the two that had its hash before. */
GOLDEN_INLINE uint32_t golden_greedy_insert(golden_greedy *greedy, const golden_lz_input *input,
                                            size_t at) {
    uint64_t key = golden_greedy_key(input->data + at);
    uint32_t *slot = &greedy->recent[golden_lz_hash(key, GOLDEN_GREEDY_HASH_NBITS)];
    uint32_t before = *slot;
    *slot = before << 16 | (uint16_t)(input->offset + at);
    return before;
}

GOLDEN_INLINE uint16_t golden_greedy_insert_long(golden_greedy *greedy,
                                                 const golden_lz_input *input, size_t at) {
    uint64_t key = 0;
    for (size_t i = 0; i < GOLDEN_GREEDY_LONG; i += 8)
        key = key * 0x100000001b3u + golden_load_le64(input->data + at + i);
    uint16_t *slot = &greedy->recent_long[golden_lz_hash(key, GOLDEN_GREEDY_HASH_NBITS)];
    uint16_t before = *slot;
    *slot = (uint16_t)(input->offset + at);
    return before;
}

/* Takes the match at this distance, if there is one and it is longer by at least `margin`. It first
 * compares the bytes that end the shortest such match. A far match pays for its distance again with
 * each part, so it has only one, and a run may take over. */
GOLDEN_INLINE void golden_greedy_try(const golden_lz_input *input, size_t at, size_t distance,
                                     size_t margin, golden_greedy_match *best) {
    const uint8_t *here = input->data + at;
    size_t skip = best->length ? best->length + margin - GOLDEN_GREEDY_SHORTEST : 0;
    if (distance - 1 >= golden_lz_reach(input, at) ||
        golden_greedy_key(here + skip - distance) != golden_greedy_key(here + skip))
        return;
    size_t limit = input->nbytes - at;
    if (distance > input->hints.period)
        limit = GOLDEN_MIN(limit, GOLDEN_LZ_MAX_MATCH);
    size_t length = golden_lz_agree(here, here - distance, limit);
    if (length >= skip + GOLDEN_GREEDY_SHORTEST)
        *best = (golden_greedy_match){length, distance};
}

/* Where anything matches at all, a longer match is likely enough to look further: at the last
 * good distance, by the long key, and at the three pixels above. */
GOLDEN_INLINE void golden_greedy_improve(golden_greedy *greedy, const golden_lz_input *input,
                                         size_t at, golden_greedy_match *best) {
    const size_t stride = input->hints.stride, period = input->hints.period;
    uint16_t before = golden_greedy_insert_long(greedy, input, at);
    const size_t margin = GOLDEN_GREEDY_MARGIN;
    golden_greedy_try(input, at, greedy->distance, greedy->distance < best->distance ? 0 : margin,
                      best);
    golden_greedy_try(input, at, (uint16_t)(input->offset + at - before), margin, best);
    golden_greedy_try(input, at, stride, margin, best);
    golden_greedy_try(input, at, stride - period, margin, best);
    golden_greedy_try(input, at, stride + period, margin, best);
    if (best->length >= GOLDEN_GREEDY_LONG && best->distance > period)
        greedy->distance = best->distance;
}

GOLDEN_INLINE golden_greedy_match golden_greedy_search(golden_greedy *greedy,
                                                       const golden_lz_input *input, size_t at) {
    golden_greedy_match best = {0, 0};
    uint32_t before = golden_greedy_insert(greedy, input, at), now = (uint32_t)(input->offset + at);
    golden_greedy_try(input, at, 1, 0, &best);
    if (!best.length)
        golden_greedy_try(input, at, input->hints.period, 0, &best);
    if (best.length >= GOLDEN_LZ_MAX_MATCH)
        return best;
    golden_greedy_try(input, at, (uint16_t)(now - before), GOLDEN_GREEDY_MARGIN, &best);
    golden_greedy_try(input, at, (uint16_t)(now - (before >> 16)), GOLDEN_GREEDY_MARGIN, &best);
    if (best.length)
        golden_greedy_improve(greedy, input, at, &best);
    return best;
}

size_t golden_greedy_parse(golden_greedy *greedy, const golden_lz_input *input,
                           golden_token *tokens) {
    const golden_lz_input local = *input; /* which no store of a token can alias */
    const uint8_t *data = local.data;
    golden_token *out = tokens;
    size_t at = 0, done = 0, nmisses = 0;
    while (at + GOLDEN_GREEDY_SHORTEST <= local.nbytes) {
        golden_greedy_match match = golden_greedy_search(greedy, &local, at);
        if (!match.length) {
            size_t step = 1 + (nmisses++ >> GOLDEN_GREEDY_PATIENCE_NBITS);
            at += GOLDEN_MIN(step, GOLDEN_GREEDY_LONGEST_STEP);
            continue;
        }
        size_t start = at, end = at + match.length;
        while (start > done && match.distance < local.offset + start &&
               data[start - 1] == (data + start - 1 - match.distance)[0])
            start--;
        out = golden_put_literals(out, data + done, start - done);
        out = golden_put_match(out, end - start, match.distance);
        golden_greedy_insert(greedy, &local, at + 1);
        golden_greedy_insert(greedy, &local, end - 2);
        golden_greedy_insert(greedy, &local, end - 1);
        at = done = end;
        nmisses = 0;
    }
    out = golden_put_literals(out, data + done, local.nbytes - done);
    return (size_t)(out - tokens);
}
