/* Run-length parsing. A vector kernel marks where the bytes change, and the parser then steps from
 * mark to mark, so that its time follows the number of runs and not their length. The end of a run
 * is also where a repeated letter or tile begins, so that one look into a hash table there finds
 * it. */
#include "deflate/runs.h"

#include "kernels/checksum.h"
#include "kernels/filter.h"

#define GOLDEN_RUNS_NWORDS (GOLDEN_RUNS_STRIP / 64)
/* A shorter run costs about as many bits as its literals, and more time. A power of two. */
#define GOLDEN_RUNS_SHORTEST 8
/* Any other match is at least two words long, and is looked for at this interval in a stretch. */
#define GOLDEN_RUNS_KEY 16
#define GOLDEN_RUNS_STEP 32
/* A run is given tokens at this length, which bounds the tokens that a strip can add. */
#define GOLDEN_RUNS_LONGEST (GOLDEN_LZ_MAX_MATCH * 256)

_Static_assert(2 * (GOLDEN_RUNS_LONGEST + GOLDEN_RUNS_STRIP) / GOLDEN_LZ_MAX_MATCH + 4 +
                       GOLDEN_LZ_SLACK <=
                   GOLDEN_RUNS_STRIP,
               "the tokens of a strip and of the run before it fit past a full block");

_Static_assert(GOLDEN_RUNS_STRIP <= UINT32_MAX / 65521 - 1, "a strip's Adler-32 sum fits");

void golden_runs_start(golden_run_coder *coder, uint8_t buffer[GOLDEN_BLOCK_BUFFER_NBYTES],
                       golden_sink sink) {
    golden_blocks_start(&coder->blocks, buffer, sink);
    coder->adler = 1;
    coder->nrepeats = 0;
    coder->ntokens = 0;
    coder->summed = coder->end = 1;
    coder->offset = 0;
    coder->window[0] = 0;
    memset(coder->recent, 0, sizeof coder->recent);
}

GOLDEN_INLINE golden_token *golden_runs_put(golden_token *out, uint8_t byte, size_t nrepeats) {
    if (nrepeats >= GOLDEN_LZ_MIN_MATCH)
        return golden_put_match(out, nrepeats, 1);
    out[0] = out[1] = byte;
    return out + nrepeats;
}

static void golden_runs_close_run(golden_run_coder *coder) {
    golden_token *out = golden_runs_put(coder->tokens + coder->ntokens,
                                        coder->window[coder->end - 1], coder->nrepeats);
    coder->ntokens = (size_t)(out - coder->tokens);
    coder->nrepeats = 0;
}

static golden_status golden_runs_write_block(golden_run_coder *coder, bool last,
                                             golden_error *error) {
    golden_token_block block = {.tokens = coder->tokens, .ntokens = coder->ntokens, .last = last};
    coder->ntokens = 0;
    return golden_blocks_write(&coder->blocks, &block, error);
}

/* Strips are summed many at a time, since each call has a cost of its own. */
static void golden_runs_sum(golden_run_coder *coder) {
    if (coder->summed < coder->end)
        coder->adler =
            golden_adler32(coder->adler, coder->window + coder->summed, coder->end - coder->summed);
    coder->summed = coder->end;
}

/* Takes in the strip that has been parsed, and makes room for the next. */
static golden_status golden_runs_advance(golden_run_coder *coder, size_t nbytes,
                                         golden_error *error) {
    coder->end += nbytes;
    coder->offset = (uint16_t)(coder->offset + nbytes);
    if (coder->end > sizeof coder->window - GOLDEN_RUNS_STRIP - GOLDEN_RUNS_SLACK) {
        golden_runs_sum(coder);
        memcpy(coder->window + 1, coder->window + coder->end - GOLDEN_LZ_WINDOW, GOLDEN_LZ_WINDOW);
        coder->summed = coder->end = 1 + GOLDEN_LZ_WINDOW;
    }
    if (coder->nrepeats >= GOLDEN_RUNS_LONGEST)
        golden_runs_close_run(coder);
    if (coder->ntokens < GOLDEN_RUNS_BLOCK_NTOKENS)
        return GOLDEN_OK;
    return golden_runs_write_block(coder, false, error);
}

/* Bit i is set if any of the GOLDEN_RUNS_SHORTEST bits up to bit i is; `before` is the word that
 * precedes. */
GOLDEN_INLINE uint64_t golden_runs_smear(uint64_t bits, uint64_t before) {
    uint64_t carried = before >> (64 - GOLDEN_RUNS_SHORTEST);
    for (unsigned shift = 1; shift < GOLDEN_RUNS_SHORTEST; shift *= 2) {
        bits |= bits << shift;
        carried |= carried << shift;
    }
    return bits | carried >> GOLDEN_RUNS_SHORTEST;
}

/* Smeared, the marks of changes join into one stretch wherever the runs between them are too short.
 * A stretch starts at a literal, and ends GOLDEN_RUNS_SHORTEST - 1 bytes after its last one. Lists
 * the starts and ends in turn, and returns their number, which is even. */
static size_t golden_runs_find_edges(const uint8_t *data, size_t nbytes, uint16_t *edges) {
    uint64_t marks[GOLDEN_RUNS_NWORDS + 1];
    size_t nwords = (nbytes + 63) / 64, nedges = 0;
    golden_mark_changes(data, nwords, marks);
    marks[nwords] = 0;
    marks[nbytes / 64] &= ((uint64_t)1 << nbytes % 64) - 1;

    uint64_t before = 0, inside = 0;
    for (size_t word = 0; word <= nwords; before = marks[word++]) {
        if (!(marks[word] | before))
            continue;
        uint64_t busy = golden_runs_smear(marks[word], before);
        for (uint64_t flips = busy ^ (busy << 1 | inside); flips; flips &= flips - 1)
            edges[nedges++] = (uint16_t)(64 * word + golden_lowest_bit(flips));
        inside = busy >> 63;
    }
    return nedges;
}

/* Notes a position of the strip. Returns the distance to the last one that began alike, or 0. */
GOLDEN_INLINE size_t golden_runs_probe(golden_run_coder *coder, size_t at) {
    const uint8_t *here = golden_runs_strip(coder) + at;
    uint64_t low = golden_load_le64(here), high = golden_load_le64(here + 8);
    uint16_t *slot = &coder->recent[golden_lz_hash(low + 0x1003 * high, GOLDEN_RUNS_HASH_NBITS)];
    uint16_t now = (uint16_t)(coder->offset + at);
    size_t distance = (uint16_t)(now - *slot);
    *slot = now;
    distance = distance <= GOLDEN_MIN(coder->end - 1 + at, GOLDEN_LZ_WINDOW) ? distance : 0;
    const uint8_t *there = here - distance;
    uint64_t change = (golden_load_le64(there) ^ low) | (golden_load_le64(there + 8) ^ high);
    return (change | !distance) ? 0 : distance;
}

static void golden_runs_parse_strip(golden_run_coder *coder, size_t nbytes) {
    const uint8_t *data = golden_runs_strip(coder);
    uint16_t edges[2 * (GOLDEN_RUNS_STRIP / GOLDEN_RUNS_SHORTEST + 1)];
    size_t nedges = golden_runs_find_edges(data, nbytes, edges);
    golden_token *out = coder->tokens + coder->ntokens;
    size_t done = 0, carried = coder->nrepeats;
    for (size_t i = 0; i + 1 < nedges; i += 2) {
        size_t start = edges[i], end = edges[i + 1] - (GOLDEN_RUNS_SHORTEST - 1u);
        if (start >= done) {
            out = golden_runs_put(out, (data + start)[-1], carried + start - done);
            done = start;
            carried = 0;
        }
        while (done < end) {
            size_t distance = golden_runs_probe(coder, done), length;
            if (distance && nbytes - done >= GOLDEN_RUNS_KEY) {
                length = golden_lz_agree(data + done, data + done - distance,
                                         GOLDEN_MIN(nbytes - done, GOLDEN_LZ_MAX_MATCH));
                out = golden_put_match(out, length, distance);
            } else {
                length = GOLDEN_MIN(end - done, GOLDEN_RUNS_STEP);
                out = golden_put_literals(out, data + done, length);
            }
            done += length;
        }
    }
    coder->ntokens = (size_t)(out - coder->tokens);
    coder->nrepeats = carried + nbytes - done;
}

golden_status golden_runs_write(golden_run_coder *coder, size_t nbytes, golden_error *error) {
    uint8_t *data = golden_runs_strip(coder);
    if (coder->end == 1) /* the stream's first byte repeats none */
        data[-1] = (uint8_t)~data[0];
    memset(data + nbytes, 0, GOLDEN_RUNS_SLACK);
    golden_runs_parse_strip(coder, nbytes);
    return golden_runs_advance(coder, nbytes, error);
}

golden_status golden_runs_write_zeros(golden_run_coder *coder, uint8_t first, size_t nbytes,
                                      golden_error *error) {
    golden_runs_sum(coder);
    /* A zero leaves Adler-32's low sum alone, and adds it to the high one. */
    uint32_t low = ((coder->adler & 0xffff) + first) % 65521;
    uint32_t high = ((coder->adler >> 16) + low * (uint32_t)nbytes) % 65521;
    coder->adler = high << 16 | low;
    coder->summed += nbytes;

    uint8_t *data = memset(golden_runs_strip(coder), 0, nbytes);
    data[0] = first;
    golden_runs_close_run(coder);
    coder->tokens[coder->ntokens++] = first;
    if (nbytes > 1) {
        coder->tokens[coder->ntokens++] = 0;
        coder->nrepeats = nbytes - 2;
    }
    return golden_runs_advance(coder, nbytes, error);
}

golden_status golden_runs_end(golden_run_coder *coder, golden_error *error) {
    golden_runs_sum(coder);
    golden_runs_close_run(coder);
    return golden_runs_write_block(coder, true, error);
}
