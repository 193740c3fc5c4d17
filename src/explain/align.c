/* Lines that each picture has just once are anchors. The longest chain of them that keeps its order
 * is taken, and between two anchors the surplus lines go where they leave least difference. */
#include "explain/align.h"
#include "base/memory.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_ALIGN_PLACES 512 /* about as many pixels stand for a line */
#define GOLDEN_ALIGN_PROBES 16

typedef struct golden_anchor {
    int32_t lines[2];
    int32_t previous; /* in the longest chain that ends here */
} golden_anchor;

/* The lines that begin a run of this hash: 0 for none, the line plus 1 for one, -1 for more. */
typedef struct golden_line_slot {
    uint64_t hash;
    int32_t seen[2];
} golden_line_slot;

static uint64_t golden_piece_hash(const uint8_t *piece) {
    uint64_t lanes[4] = {1, 2, 3, 4};
    for (size_t at = 0; at < GOLDEN_PIECE_NBYTES; at += sizeof lanes) {
        lanes[0] = golden_stir(lanes[0], golden_load_le64(piece + at));
        lanes[1] = golden_stir(lanes[1], golden_load_le64(piece + at + 8));
        lanes[2] = golden_stir(lanes[2], golden_load_le64(piece + at + 16));
        lanes[3] = golden_stir(lanes[3], golden_load_le64(piece + at + 24));
    }
    return golden_stir(golden_stir(lanes[0], lanes[1] << 1) + lanes[2], lanes[3] << 2);
}

/* Of rows of two lengths, only the order of the colours counts, and not how far each runs. */
static void golden_axis_hash_rows(const golden_axis *axis, int side, uint64_t *hashes,
                                  uint64_t *pieces) {
    const golden_packed *picture = axis->pictures[side];
    const bool one_width = axis->pictures[0]->width == axis->pictures[1]->width;
    /* In a frame that kept its size, the pixels will check the outcome, so some pieces will do. */
    const int32_t step =
        axis->nlines[0] == axis->nlines[1] ? 1 + golden_packed_npieces(picture) / 24 : 1;
    for (int32_t y = 0; y < picture->height; y++) {
        const golden_packed_row row = picture->rows[y], above = y ? picture->rows[y - 1] : NULL;
        uint64_t hash = row == above ? hashes[y - 1] : 1;
        for (int32_t i = 0; row != above && one_width && i < golden_packed_npieces(picture);
             i += step) {
            if (!above || row[i] != above[i])
                pieces[i] =
                    i && row[i] == row[i - step] ? pieces[i - step] : golden_piece_hash(row[i]);
            hash = (hash << 7 | hash >> 57) * 5 + pieces[i];
        }
        for (int32_t x = 1; row != above && !one_width && x < picture->width; x++)
            if (golden_stored(picture, x, y) != golden_stored(picture, x - 1, y))
                hash = golden_stir(hash, golden_stored(picture, x, y));
        hashes[y] = hash;
    }
}

static void golden_axis_hash_columns(const golden_axis *axis, int side, uint64_t *hashes) {
    const golden_packed *picture = axis->pictures[side];
    const int32_t step = 1 + axis->nplaces / (GOLDEN_ALIGN_PLACES / 4);
    for (int32_t y = 0; y < axis->nplaces; y += step) {
        const int32_t row = side ? y : axis->places[y];
        for (int32_t x = 0; axis->places[y] >= 0 && x < picture->width; x++)
            hashes[x] = hashes[x] * UINT64_C(0x9e3779b97f4a7c15) + golden_stored(picture, x, row);
    }
}

typedef struct golden_line_hashes {
    const golden_axis *axis;
    uint64_t *lines[2], *pieces[2];
} golden_line_hashes;

static void golden_axis_hash(void *context, uint32_t side, unsigned thread) {
    const golden_line_hashes *hashes = context;
    (void)thread;
    if (hashes->axis->columns)
        golden_axis_hash_columns(hashes->axis, (int)side, hashes->lines[side]);
    else
        golden_axis_hash_rows(hashes->axis, (int)side, hashes->lines[side], hashes->pieces[side]);
}

/* Between a line of the side `one` and a line of the side `other`. */
static int64_t golden_axis_unlikeness(const golden_axis *axis, int one, int32_t line, int other,
                                      int32_t other_line) {
    const int32_t step = 1 + axis->nplaces / GOLDEN_ALIGN_PLACES;
    int64_t distance = 0;
    for (int32_t place = other_line % step; place < axis->nplaces; place += step) {
        const int32_t places[] = {axis->places[place], place};
        if (places[0] < 0)
            continue;
        const int32_t delta =
            golden_contrast(golden_axis_pixel(axis, one, line, places[one]),
                            golden_axis_pixel(axis, other, other_line, places[other]));
        distance += delta ? 4 + GOLDEN_MIN(delta, 64) : 0;
    }
    return distance;
}

int64_t golden_axis_distance(const golden_axis *axis, int32_t expected, int32_t actual) {
    return golden_axis_unlikeness(axis, 0, expected, 1, actual);
}

static golden_line_slot *golden_line_find(golden_line_slot *slots, size_t nslots, uint64_t hash) {
    for (size_t probe = 0; probe < GOLDEN_ALIGN_PROBES; probe++) {
        golden_line_slot *slot = &slots[(golden_stir(hash, 1) + probe) & (nslots - 1)];
        if (slot->hash == hash || (!slot->seen[0] && !slot->seen[1]))
            return slot;
    }
    return NULL;
}

/* Lists the anchors in the actual picture's order, and returns their number. */
static int32_t golden_axis_anchor(const golden_axis *axis, uint64_t *const hashes[2],
                                  golden_anchor *anchors) {
    size_t nslots = 64;
    while (nslots < (size_t)axis->nlines[0] + (size_t)axis->nlines[1])
        nslots *= 2;
    golden_line_slot *slots = golden_pool_borrow(axis->pool, nslots, sizeof *slots);
    int32_t count = 0;
    for (int side = 0; slots && side < 2; side++) {
        for (int32_t line = 0; line < axis->nlines[side]; line++) {
            const uint64_t hash = hashes[side][line];
            golden_line_slot *slot = golden_line_find(slots, nslots, hash);
            if (slot && (line == 0 || hash != hashes[side][line - 1])) {
                slot->hash = hash;
                slot->seen[side] = slot->seen[side] ? -1 : line + 1;
            }
        }
    }
    for (int32_t line = 0; slots && line < axis->nlines[1]; line++) {
        const golden_line_slot *slot = golden_line_find(slots, nslots, hashes[1][line]);
        if (slot && slot->seen[0] > 0 && slot->seen[1] == line + 1)
            anchors[count++] = (golden_anchor){{slot->seen[0] - 1, line}, -1};
    }
    golden_release(axis->pool->allocator, slots);
    return count;
}

/* Keeps the longest chain, by patience sorting. `ends` has room for all anchors. */
static int32_t golden_anchors_chain(golden_anchor *anchors, int32_t count, int32_t *ends) {
    int32_t length = 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t low = 0;
        for (int32_t high = length; low < high;) {
            const int32_t middle = low + (high - low) / 2;
            if (anchors[ends[middle]].lines[0] < anchors[i].lines[0])
                low = middle + 1;
            else
                high = middle;
        }
        anchors[i].previous = low ? ends[low - 1] : -1;
        ends[low] = i;
        length += low == length;
    }
    for (int32_t i = length - 1; i > 0; i--)
        ends[i - 1] = anchors[ends[i]].previous;
    for (int32_t i = 0; i < length; i++)
        anchors[i] = anchors[ends[i]];
    return length;
}

static int32_t golden_anchor_offset(golden_anchor anchor) {
    return anchor.lines[1] - anchor.lines[0];
}

/* Drops a block of anchors that would take lines in only to give them up again, if it is short.
 * That is a thing which moved, or a line that matched by chance. */
static int32_t golden_anchors_prune(const golden_axis *axis, golden_anchor *anchors,
                                    int32_t count) {
    int32_t nkept = 0;
    for (int32_t first = 0, end = 0; first < count; first = end) {
        const int32_t offset = golden_anchor_offset(anchors[first]);
        while (end < count && golden_anchor_offset(anchors[end]) == offset)
            end++;
        const int32_t last = nkept ? golden_anchor_offset(anchors[nkept - 1]) : 0;
        const int32_t next =
            end < count ? golden_anchor_offset(anchors[end]) : axis->nlines[1] - axis->nlines[0];
        const int32_t detour =
            GOLDEN_MAX(offset - GOLDEN_MAX(last, next), GOLDEN_MIN(last, next) - offset);
        const int32_t span = anchors[end - 1].lines[1] - anchors[first].lines[1];
        if ((end - first < 2 && offset != last && offset != next) ||
            (detour > 0 && (end - first < (axis->nlines[0] == axis->nlines[1] ? 2 : 4) ||
                            (last == next && end < count && 4 * span < axis->nlines[1]))))
            continue;
        while (first < end)
            anchors[nkept++] = anchors[first++];
    }
    return nkept;
}

/* Pairs the lines from one anchor up to the next. Of places for the gap that are equally good, the
 * last is taken, which is where the pictures part. */
static void golden_axis_bridge(golden_axis *axis, golden_anchor from, golden_anchor to) {
    const int32_t counts[] = {to.lines[0] - from.lines[0], to.lines[1] - from.lines[1]};
    const int32_t npairs = GOLDEN_MIN(counts[0], counts[1]);
    int32_t nbefore = npairs;
    int64_t still = 0, moved = 0, best = 0;
    for (int32_t i = npairs; counts[0] != counts[1] && i-- > 0;) {
        still += golden_axis_distance(axis, from.lines[0] + i, from.lines[1] + i);
        moved += golden_axis_distance(axis, to.lines[0] - npairs + i, to.lines[1] - npairs + i);
        /* The lines after the gap must be seen to have moved, not just be a little less unlike. */
        if (still - moved <= best || (4 * moved > 3 * still && to.lines[1] == axis->nlines[1]))
            continue;
        /* Lines are seldom inserted in the middle of a word, so a cut through something is charged.
         */
        const int side = counts[1] < counts[0];
        const int32_t line = from.lines[side] + i;
        const int64_t cut = line && 16 * moved > still
                                ? 4 * golden_axis_unlikeness(axis, side, line - 1, side, line)
                                : 0;
        if (still - moved - cut > best) {
            best = still - moved - cut;
            nbefore = i;
        }
    }
    /* Round a picture that changed its width, new ground is a margin, and not inside it. */
    if (counts[0] != counts[1] && !from.lines[1] && !from.lines[0] &&
        to.lines[1] < axis->nlines[1] && axis->pictures[0]->width != axis->pictures[1]->width &&
        still - moved >= best)
        nbefore = 0;
    for (int32_t i = 0; i < counts[1]; i++)
        axis->origins[from.lines[1] + i] = i < nbefore ? from.lines[0] + i
                                           : counts[1] - i <= npairs - nbefore
                                               ? to.lines[0] - counts[1] + i
                                               : -1;
}

/* Whether the pictures are much more alike at the hinted offset than with either end lined up. */
static bool golden_axis_hint_holds(const golden_axis *axis) {
    const int32_t offsets[] = {axis->hint_offset, 0, axis->nlines[1] - axis->nlines[0]};
    const int32_t first = GOLDEN_MAX(GOLDEN_MAX(offsets[0], offsets[2]), 0);
    const int32_t end = axis->nlines[0] + GOLDEN_MIN(GOLDEN_MIN(offsets[0], offsets[2]), 0);
    int64_t distances[GOLDEN_COUNT(offsets)] = {0};
    for (int32_t line = first; line < end; line += 1 + (end - first) / 128)
        for (size_t i = 0; i < GOLDEN_COUNT(offsets); i++)
            distances[i] += golden_axis_distance(axis, line - offsets[i], line);
    return 4 * distances[0] < 3 * GOLDEN_MIN(distances[1], distances[2]);
}

bool golden_axis_align(golden_axis *axis) {
    golden_pool *pool = axis->pool;
    const uint64_t nlines[] = {(uint64_t)axis->nlines[0], (uint64_t)axis->nlines[1]};
    const uint64_t npieces = (uint64_t)golden_packed_npieces(axis->pictures[0]);
    uint64_t *space = golden_pool_borrow(pool, nlines[0] + nlines[1] + 2 * npieces, sizeof *space);
    golden_anchor *anchors = golden_pool_borrow(pool, nlines[1] + 1, sizeof *anchors);
    axis->origins = golden_pool_take(pool, nlines[1] * sizeof *axis->origins);
    if (space && anchors && axis->origins) {
        uint64_t *actual = space + npieces + nlines[0];
        golden_line_hashes hashes = {axis, {space + npieces, actual}, {space, actual + nlines[1]}};
        golden_helper_share(axis->helper, golden_axis_hash, &hashes, 2);
        int32_t count = golden_axis_anchor(axis, hashes.lines, anchors);
        count = golden_anchors_chain(anchors, count, axis->origins);
        count = golden_anchors_prune(axis, anchors, count);
        for (int32_t i = 0; i < count; i++) {
            axis->last_found = anchors[i].lines[1];
            if (golden_anchor_offset(anchors[i]) == 0)
                continue;
            axis->first_moved = axis->nmoved++ ? axis->first_moved : axis->last_found;
            axis->last_moved = axis->last_found;
        }
        const int32_t hinted = axis->hint_line - axis->hint_offset;
        if (count < 4 && axis->hint_line && hinted >= 0 && hinted < axis->nlines[0] &&
            golden_axis_hint_holds(axis)) {
            anchors[0] = (golden_anchor){{hinted, axis->hint_line}, -1};
            count = 1;
        }
        anchors[count++] = (golden_anchor){{axis->nlines[0], axis->nlines[1]}, -1};
        for (int32_t i = 0; i < count; i++)
            golden_axis_bridge(axis, i ? anchors[i - 1] : (golden_anchor){{0, 0}, -1}, anchors[i]);
    }
    golden_release(pool->allocator, space);
    golden_release(pool->allocator, anchors);
    return !pool->failed;
}

#endif
