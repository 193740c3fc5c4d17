/* Run-length parsing. A vector kernel marks where the bytes change, and the parser then steps from
 * mark to mark, so that its time follows the number of runs and not their length. */
#include "deflate/runs.h"

#include "kernels/checksum.h"
#include "kernels/filter.h"

#define GOLDEN_RUNS_NWORDS (GOLDEN_RUNS_STRIP / 64)
/* A shorter run costs about as many bits as its literals, and more time. A power of two. */
#define GOLDEN_RUNS_SHORTEST 8
/* A run is given tokens at this length, which bounds the tokens that a strip can add. */
#define GOLDEN_RUNS_LONGEST (GOLDEN_LZ_MAX_MATCH * 256)

_Static_assert(2 * (GOLDEN_RUNS_LONGEST + GOLDEN_RUNS_STRIP) / GOLDEN_LZ_MAX_MATCH + 4 +
                       GOLDEN_LZ_SLACK <=
                   GOLDEN_RUNS_STRIP,
               "the tokens of a strip and of the run before it fit past a full block");

void golden_runs_start(golden_run_coder *coder, uint8_t buffer[GOLDEN_BLOCK_BUFFER_NBYTES],
                       golden_sink sink) {
    golden_blocks_start(&coder->blocks, buffer, sink);
    coder->adler = 1;
    coder->started = false;
    coder->last = 0;
    coder->nrepeats = 0;
    coder->ntokens = 0;
}

GOLDEN_INLINE golden_token *golden_runs_put(golden_token *out, uint8_t byte, size_t nrepeats) {
    if (nrepeats >= GOLDEN_LZ_MIN_MATCH)
        return golden_put_match(out, nrepeats, 1);
    out[0] = out[1] = byte;
    return out + nrepeats;
}

static void golden_runs_close_run(golden_run_coder *coder) {
    golden_token *out =
        golden_runs_put(coder->tokens + coder->ntokens, coder->last, coder->nrepeats);
    coder->ntokens = (size_t)(out - coder->tokens);
    coder->nrepeats = 0;
}

static golden_status golden_runs_write_block(golden_run_coder *coder, bool last,
                                             golden_error *error) {
    golden_token_block block = {.tokens = coder->tokens, .ntokens = coder->ntokens, .last = last};
    coder->ntokens = 0;
    return golden_blocks_write(&coder->blocks, &block, error);
}

GOLDEN_INLINE golden_status golden_runs_make_room(golden_run_coder *coder, golden_error *error) {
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

static void golden_runs_parse_strip(golden_run_coder *coder, const uint8_t *data, size_t nbytes) {
    uint16_t edges[2 * (GOLDEN_RUNS_STRIP / GOLDEN_RUNS_SHORTEST + 1)];
    size_t nedges = golden_runs_find_edges(data, nbytes, edges);
    golden_token *out = coder->tokens + coder->ntokens;
    size_t done = 0, carried = coder->nrepeats;
    for (size_t i = 0; i + 1 < nedges; i += 2) {
        size_t start = edges[i], end = edges[i + 1] - (GOLDEN_RUNS_SHORTEST - 1u);
        out = golden_runs_put(out, (data + start)[-1], carried + start - done);
        out = golden_put_literals(out, data + start, end - start);
        done = end;
        carried = 0;
    }
    coder->ntokens = (size_t)(out - coder->tokens);
    coder->nrepeats = carried + nbytes - done;
    coder->last = data[nbytes - 1];
}

golden_status golden_runs_write(golden_run_coder *coder, uint8_t *data, size_t nbytes,
                                golden_error *error) {
    if (!nbytes)
        return GOLDEN_OK;
    data[-1] = coder->started ? coder->last : (uint8_t)~data[0];
    coder->started = true;
    golden_status status = GOLDEN_OK;
    for (size_t done = 0; done < nbytes && status == GOLDEN_OK; done += GOLDEN_RUNS_STRIP) {
        size_t part = GOLDEN_MIN(nbytes - done, GOLDEN_RUNS_STRIP);
        coder->adler = golden_adler32(coder->adler, data + done, part);
        golden_runs_parse_strip(coder, data + done, part);
        status = golden_runs_make_room(coder, error);
    }
    return status;
}

golden_status golden_runs_write_zeros(golden_run_coder *coder, uint8_t first, size_t nzeros,
                                      golden_error *error) {
    /* A zero leaves Adler-32's low sum alone, and adds it to the high one. */
    uint32_t low = ((coder->adler & 0xffff) + first) % 65521;
    uint64_t high = ((coder->adler >> 16) + (uint64_t)low * (nzeros + 1)) % 65521;
    coder->adler = (uint32_t)high << 16 | low;

    golden_runs_close_run(coder);
    coder->tokens[coder->ntokens++] = first;
    coder->tokens[coder->ntokens++] = 0;
    coder->started = true;
    coder->last = 0;
    size_t left = nzeros - 1;
    golden_status status;
    do {
        size_t part = GOLDEN_MIN(left, GOLDEN_RUNS_LONGEST);
        coder->nrepeats = part;
        left -= part;
        status = golden_runs_make_room(coder, error);
    } while (left && status == GOLDEN_OK);
    return status;
}

golden_status golden_runs_end(golden_run_coder *coder, golden_error *error) {
    golden_runs_close_run(coder);
    return golden_runs_write_block(coder, true, error);
}
