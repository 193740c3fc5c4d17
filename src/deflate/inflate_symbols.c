/* The hot loop of inflate, written once and compiled for each CPU.
 *
 * Its speed is that of one chain: look up an entry, shift its bits out, mask, look up the next. All
 * else is kept off that chain. After a refill all 64 bits of the buffer are input, though as few as
 * 56 are counted. A match takes at most 15 + 5 + 15 + 13 = 48, so the entry after it can be looked
 * up before the next refill, and before the copy. */
#include "deflate/inflate_symbols.h"

#include "deflate/inflate.h"
#include "deflate/inflate_copy.h"

_Static_assert(48 + GOLDEN_LITLEN_TABLE_NBITS <= 64, "a match leaves the bits of the next lookup");
_Static_assert(3 * GOLDEN_LITLEN_TABLE_NBITS + 5 + GOLDEN_DISTANCE_TABLE_NBITS <= 56,
               "two entries of literals leave the bits of a length, and of the lookup after it");
_Static_assert(2 * 2 + GOLDEN_COPY_REACH <= GOLDEN_INFLATE_SLACK, "a turn stays within the slack");
_Static_assert(2 * 7 + 8 <= GOLDEN_SYMBOLS_OVERREAD, "at most three refills follow a check");

typedef struct golden_symbol_decoder {
    golden_bit_reader reader;
    const golden_inflate_tables *tables;
    uint8_t *out;
    uint32_t entry;                 /* of the first bits in the buffer */
    uint32_t if_literal, if_length; /* the entry after it, in either table */
} golden_symbol_decoder;

/* Only the low six bits of the count matter, so the rest of the entry needs no mask. */
GOLDEN_INLINE void golden_drop_entry(golden_symbol_decoder *decoder) {
    decoder->reader.bits >>= decoder->entry & 63;
    decoder->reader.nbits -= decoder->entry;
}

GOLDEN_INLINE uint32_t golden_litlen_entry(const golden_symbol_decoder *decoder, uint64_t bits) {
    return decoder->tables->litlen[bits & ((1 << GOLDEN_LITLEN_TABLE_NBITS) - 1)];
}

/* Looks up the next entry before the branch on the kind of this one. That branch is often
 * mispredicted, and the lookups then go on while the CPU recovers. */
GOLDEN_INLINE void golden_look_ahead(golden_symbol_decoder *decoder) {
    const uint64_t rest = decoder->reader.bits >> (decoder->entry & 63);
    decoder->if_literal = golden_litlen_entry(decoder, rest);
    decoder->if_length = decoder->tables->distance[rest & ((1 << GOLDEN_DISTANCE_TABLE_NBITS) - 1)];
}

GOLDEN_INLINE void golden_begin_turn(golden_symbol_decoder *decoder) {
    golden_bits_refill(&decoder->reader);
    golden_look_ahead(decoder);
}

GOLDEN_INLINE void golden_enter_subtable(golden_symbol_decoder *decoder, const uint32_t *table) {
    const uint32_t link = decoder->entry;
    golden_drop_entry(decoder);
    decoder->entry = table[(link >> 16) + (decoder->reader.bits & ((1U << (link >> 8 & 15)) - 1))];
}

/* Takes a length or a distance. The flags of such an entry are 0. */
GOLDEN_INLINE size_t golden_take_value(golden_symbol_decoder *decoder) {
    const uint32_t entry = decoder->entry;
    const uint64_t taken = decoder->reader.bits & (((uint64_t)1 << (entry & 63)) - 1);
    golden_drop_entry(decoder);
    return (entry >> 16) + (size_t)(taken >> (entry >> 8 & 63));
}

GOLDEN_INLINE void golden_take_literals(golden_symbol_decoder *decoder) {
#if GOLDEN_LITTLE_ENDIAN
    golden_store16(decoder->out, (uint16_t)(decoder->entry >> 16));
#else
    decoder->out[0] = (uint8_t)(decoder->entry >> 16);
    decoder->out[1] = (uint8_t)(decoder->entry >> 24);
#endif
    decoder->out += decoder->entry >> 8 & 3;
    golden_drop_entry(decoder);
    decoder->entry = decoder->if_literal;
}

/* A flat stretch of a picture is the longest match, over and over. The same bits are the same
 * match, so its repeats are counted without a lookup, and written as one. False if it reaches too
 * far. */
GOLDEN_INLINE bool golden_take_run(golden_symbol_decoder *decoder, const golden_symbol_run *run,
                                   golden_copier copier) {
    golden_bit_reader *reader = &decoder->reader;
    const unsigned nbits = (decoder->entry + decoder->if_length) & 63;
    const uint64_t mask = ((uint64_t)1 << nbits) - 1, pattern = reader->bits & mask;
    golden_drop_entry(decoder);
    decoder->entry = decoder->if_length;
    const size_t distance = golden_take_value(decoder);
    uint8_t *const out = decoder->out;
    decoder->out += 258;
    golden_bits_refill(reader);
    while ((reader->bits & mask) == pattern && decoder->out < run->goal &&
           reader->next < run->in_limit) {
        reader->bits >>= nbits;
        reader->nbits -= nbits;
        golden_bits_refill(reader);
        decoder->out += 258;
    }
    decoder->entry = golden_litlen_entry(decoder, reader->bits);
    golden_look_ahead(decoder);
    if (GOLDEN_UNLIKELY(distance > (size_t)(out - run->window)))
        return false;
    if (!copier.flood(out, distance, (size_t)(decoder->out - out)))
        for (uint8_t *at = out; at < decoder->out; at += 258)
            copier.copy(at, distance, 258);
    return true;
}

/* A turn is up to three entries of literals, or up to two and a match. It begins with a full
 * buffer.
 */
GOLDEN_INLINE golden_symbols_stop golden_take_turns(golden_symbol_decoder *decoder,
                                                    const golden_symbol_run *run,
                                                    golden_copier copier) {
    do {
        if (decoder->entry & GOLDEN_ENTRY_LITERAL) {
            golden_take_literals(decoder);
            golden_look_ahead(decoder);
            if (decoder->entry & GOLDEN_ENTRY_LITERAL) {
                golden_take_literals(decoder);
                golden_look_ahead(decoder);
                if (decoder->entry & GOLDEN_ENTRY_LITERAL) {
                    golden_take_literals(decoder);
                    golden_begin_turn(decoder);
                    continue;
                }
            }
            golden_bits_refill(&decoder->reader);
        }
        if (GOLDEN_UNLIKELY(decoder->entry & GOLDEN_ENTRY_RARE)) {
            if (decoder->entry & GOLDEN_ENTRY_LONGEST) {
                if (GOLDEN_LIKELY(!(decoder->if_length & GOLDEN_ENTRY_RARE))) {
                    if (!golden_take_run(decoder, run, copier))
                        return GOLDEN_SYMBOLS_TOO_FAR;
                    continue;
                }
                decoder->entry &= ~(uint32_t)GOLDEN_ENTRY_RARE;
            }
            if (decoder->entry & GOLDEN_ENTRY_SUBTABLE)
                golden_enter_subtable(decoder, decoder->tables->litlen);
            if (decoder->entry & GOLDEN_ENTRY_RARE) {
                golden_drop_entry(decoder);
                return decoder->entry & GOLDEN_ENTRY_END ? GOLDEN_SYMBOLS_END
                                                         : GOLDEN_SYMBOLS_BAD_LENGTH;
            }
            golden_look_ahead(decoder);
            if (decoder->entry & GOLDEN_ENTRY_LITERAL) {
                golden_take_literals(decoder);
                golden_begin_turn(decoder);
                continue;
            }
        }
        const size_t length = golden_take_value(decoder);
        decoder->entry = decoder->if_length;
        if (GOLDEN_UNLIKELY(decoder->entry & GOLDEN_ENTRY_RARE)) {
            if (decoder->entry & GOLDEN_ENTRY_SUBTABLE)
                golden_enter_subtable(decoder, decoder->tables->distance);
            if (decoder->entry & GOLDEN_ENTRY_RARE) {
                golden_drop_entry(decoder);
                return GOLDEN_SYMBOLS_BAD_DISTANCE;
            }
        }
        const size_t distance = golden_take_value(decoder);
        decoder->entry = golden_litlen_entry(decoder, decoder->reader.bits);
        golden_begin_turn(decoder);
        if (GOLDEN_UNLIKELY(distance > (size_t)(decoder->out - run->window)))
            return GOLDEN_SYMBOLS_TOO_FAR;
        copier.copy(decoder->out, distance, length);
        decoder->out += length;
    } while (decoder->out < run->goal && decoder->reader.next < run->in_limit);
    return GOLDEN_SYMBOLS_PAUSED;
}

/* The decoder is a local, so that it lives in registers. */
GOLDEN_INLINE golden_symbols_stop golden_symbols_loop(golden_symbol_run *run,
                                                      golden_copier copier) {
    golden_symbol_decoder decoder = {.reader = run->reader, .tables = run->tables, .out = run->out};
    golden_bits_refill(&decoder.reader);
    decoder.entry = golden_litlen_entry(&decoder, decoder.reader.bits);
    golden_look_ahead(&decoder);
    const golden_symbols_stop stop = golden_take_turns(&decoder, run, copier);
    decoder.reader.nbits &= 63;
    run->reader = decoder.reader;
    run->out = decoder.out;
    return stop;
}

#if GOLDEN_X86
static GOLDEN_TARGET_AVX2 golden_symbols_stop golden_symbols_avx2(golden_symbol_run *run) {
    return golden_symbols_loop(run, (golden_copier){golden_copy_avx2, golden_flood_avx2});
}

static GOLDEN_TARGET_AVX512 golden_symbols_stop golden_symbols_avx512(golden_symbol_run *run) {
    return golden_symbols_loop(run, (golden_copier){golden_copy_avx512, golden_flood_avx2});
}
#endif

golden_symbols_stop golden_inflate_symbols(golden_symbol_run *run) {
#if GOLDEN_X86
    if (golden_cpu() == GOLDEN_CPU_AVX512)
        return golden_symbols_avx512(run);
    if (golden_cpu() == GOLDEN_CPU_AVX2)
        return golden_symbols_avx2(run);
#endif
    return golden_symbols_loop(run, (golden_copier){golden_copy_portable, golden_flood_portable});
}
