/* The hot loop of inflate. */
#include "deflate/inflate_symbols.h"

GOLDEN_INLINE uint32_t golden_take_entry(golden_bit_reader *reader, uint32_t entry) {
    const uint64_t taken = reader->bits & (((uint64_t)1 << (entry & 63)) - 1);
    reader->bits >>= entry & 63;
    reader->nbits -= entry & 63;
    return (entry >> 16) + (uint32_t)(taken >> (entry >> 8 & 15));
}

GOLDEN_INLINE uint32_t golden_follow_entry(golden_bit_reader *reader, const uint32_t *table,
                                           uint32_t entry) {
    golden_take_entry(reader, entry);
    return table[(entry >> 16) + (reader->bits & ((1U << (entry >> 8 & 15)) - 1))];
}

GOLDEN_INLINE void golden_copy_match(uint8_t *out, size_t distance, size_t length) {
    const uint8_t *from = out - distance;
    size_t done = 0;
    if (distance < 8) {
        for (; done < 8; done++)
            out[done] = from[done];
        from = out - (7 / distance + 1) * distance;
    }
    for (; done < length; done += 8)
        golden_store64(out + done, golden_load64(from + done));
}

golden_symbols_stop golden_inflate_symbols(golden_symbol_run *run) {
    golden_bit_reader reader = run->reader;
    const golden_inflate_tables *tables = run->tables;
    uint8_t *out = run->out;
    golden_symbols_stop stop = GOLDEN_SYMBOLS_PAUSED;
    while (out < run->goal && reader.next < run->in_limit) {
        golden_bits_refill(&reader);
        uint32_t entry = tables->litlen[reader.bits & ((1 << GOLDEN_LITLEN_TABLE_NBITS) - 1)];
        if (entry & GOLDEN_ENTRY_SUBTABLE)
            entry = golden_follow_entry(&reader, tables->litlen, entry);
        const uint32_t length = golden_take_entry(&reader, entry);
        if (entry & GOLDEN_ENTRY_LITERAL) {
            out[0] = (uint8_t)(entry >> 16);
            out[1] = (uint8_t)(entry >> 24);
            out += entry >> 8 & 15;
            continue;
        }
        if (entry & GOLDEN_ENTRY_RARE) {
            stop = entry & GOLDEN_ENTRY_END ? GOLDEN_SYMBOLS_END : GOLDEN_SYMBOLS_BAD_LENGTH;
            break;
        }
        entry = tables->distance[reader.bits & ((1 << GOLDEN_DISTANCE_TABLE_NBITS) - 1)];
        if (entry & GOLDEN_ENTRY_SUBTABLE)
            entry = golden_follow_entry(&reader, tables->distance, entry);
        const uint32_t distance = golden_take_entry(&reader, entry);
        if (entry & GOLDEN_ENTRY_RARE || distance > (size_t)(out - run->window)) {
            stop = entry & GOLDEN_ENTRY_RARE ? GOLDEN_SYMBOLS_BAD_DISTANCE : GOLDEN_SYMBOLS_TOO_FAR;
            break;
        }
        golden_copy_match(out, distance, length);
        out += length;
    }
    run->reader = reader;
    run->out = out;
    return stop;
}
