/* Guessing how far content moved, without a search. Each picture yields landmarks: the hashes of
 * small patches near the change, each with the place where it first occurs. A landmark that both
 * have votes for the distance between its two places. */
#include "base/memory.h"
#include "explain/cause.h"

#define GOLDEN_LANDMARK_SLOTS 2048
#define GOLDEN_OFFSETS_VOTED 6
#define GOLDEN_OFFSETS_VERTICAL 2 /* further ones, for rows */

_Static_assert(GOLDEN_OFFSETS_VOTED + GOLDEN_OFFSETS_VERTICAL + 4 <= GOLDEN_OFFSETS_MAX,
               "there is room for the four single steps");

typedef struct golden_landmark {
    uint64_t hash; /* 0 in an empty slot */
    uint32_t x, y;
} golden_landmark;

/* A slot keeps its highest hash, so both pictures keep the same of the landmarks they share. */
GOLDEN_INLINE void golden_landmark_keep(golden_landmark *slots, uint64_t hash, uint32_t x,
                                        uint32_t y) {
    golden_landmark *slot = &slots[hash % GOLDEN_LANDMARK_SLOTS];
    if (hash > slot->hash)
        *slot = (golden_landmark){hash, x, y};
}

/* A patch gives two landmarks: its colours, and the outline of its centre's colour, which stays the
 * same on any background. */
static void golden_landmarks_at(const golden_exhibit *side, uint32_t x, uint32_t y,
                                golden_landmark *slots) {
    const uint32_t columns[3] = {x - (x > 0), x, x + (x + 1 < side->width)};
    const uint32_t rows[3] = {y - (y > 0), y, y + (y + 1 < side->height)};
    const golden_shade centre = golden_shade_at(side, x, y);
    if (centre == golden_shade_at(side, columns[0], y) &&
        centre == golden_shade_at(side, x, rows[0]) &&
        centre == golden_shade_at(side, columns[2], y) &&
        centre == golden_shade_at(side, x, rows[2]))
        return;
    uint64_t colors = 0, outline = 0;
    for (unsigned row = 0; row < 3; row++) {
        for (unsigned column = 0; column < 3; column++) {
            const golden_shade shade = golden_shade_at(side, columns[column], rows[row]);
            colors = colors * 33 + shade;
            outline = outline << 1 | (shade == centre);
        }
    }
    const uint64_t seed = golden_stir(1, centre);
    golden_landmark_keep(slots, golden_stir(seed, colors), x, y);
    golden_landmark_keep(slots, golden_stir(~seed, outline), x, y);
}

/* The pixels of one word of row y that differ, or touch one that does. */
static uint64_t golden_landmarks_wanted(const golden_evidence *evidence, size_t word, uint32_t y) {
    const golden_bitmap *changed = &evidence->changed;
    if (!changed->words)
        return UINT64_MAX;
    uint64_t bits = 0;
    for (uint32_t row = y - (y > 0); row <= y + 1 && row < evidence->expected.height; row++) {
        const uint64_t *words = golden_bitmap_row(changed, row);
        bits |= words[word] | words[word] << 1 | words[word] >> 1;
        bits |= word > 0 ? words[word - 1] >> 63 : 0;
        bits |= word + 1 < changed->row_nwords ? words[word + 1] << 63 : 0;
    }
    return bits;
}

static void golden_landmarks_collect(const golden_evidence *evidence, const golden_exhibit *side,
                                     golden_landmark *slots) {
    for (uint32_t y = 0; y < side->height; y++) {
        for (uint32_t left = 0; left < side->width; left += 64) {
            uint64_t bits = golden_landmarks_wanted(evidence, left / 64, y);
            if (side->width - left < 64)
                bits &= (UINT64_C(1) << (side->width - left)) - 1;
            for (; bits; bits &= bits - 1)
                golden_landmarks_at(side, left + golden_lowest_bit(bits), y, slots);
        }
    }
}

static void golden_offsets_add(golden_offsets *offsets, int32_t dx, int32_t dy) {
    for (size_t i = 0; i < offsets->count; i++)
        if (offsets->list[i].dx == dx && offsets->list[i].dy == dy)
            return;
    offsets->list[offsets->count++] = (golden_offset){dx, dy};
}

static void golden_offsets_elect(golden_poll *poll, const golden_landmark *before,
                                 const golden_landmark *after, bool vertical,
                                 golden_offsets *offsets) {
    golden_poll_clear(poll);
    for (size_t i = 0; i < GOLDEN_LANDMARK_SLOTS; i++) {
        const bool same_x = before[i].x == after[i].x, same_y = before[i].y == after[i].y;
        if (before[i].hash == after[i].hash && (same_x ? !same_y : !vertical))
            golden_poll_add(poll, GOLDEN_SIDE_MAX + (uint64_t)after[i].x - before[i].x,
                            GOLDEN_SIDE_MAX + (uint64_t)after[i].y - before[i].y);
    }
    for (int i = 0; i < (vertical ? GOLDEN_OFFSETS_VERTICAL : GOLDEN_OFFSETS_VOTED); i++) {
        const golden_poll_entry vote = golden_poll_take(poll);
        if (vote.count)
            golden_offsets_add(offsets, (int32_t)vote.first - GOLDEN_SIDE_MAX,
                               (int32_t)vote.second - GOLDEN_SIDE_MAX);
    }
}

bool golden_guess_offsets(golden_evidence *evidence, golden_offsets *offsets) {
    golden_landmark *before =
        golden_allocate_zeroed(evidence->allocator, 2 * GOLDEN_LANDMARK_SLOTS, sizeof *before);
    if (!before)
        return false;
    golden_landmark *after = before + GOLDEN_LANDMARK_SLOTS;
    golden_landmarks_collect(evidence, &evidence->expected, before);
    golden_landmarks_collect(evidence, &evidence->actual, after);
    offsets->count = 0;
    golden_offsets_elect(&evidence->poll, before, after, false, offsets);
    golden_offsets_elect(&evidence->poll, before, after, true, offsets);
    golden_release(evidence->allocator, before);
    /* In a repeating pattern the votes may miss the shortest move, and one pixel is the usual. */
    golden_offsets_add(offsets, 1, 0);
    golden_offsets_add(offsets, 0, 1);
    golden_offsets_add(offsets, -1, 0);
    golden_offsets_add(offsets, 0, -1);
    return true;
}
