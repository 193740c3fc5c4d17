/* Rows and columns that were inserted or removed, and what still differs once they are allowed
 * for. */
#include "base/memory.h"
#include "explain/align.h"
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

/* In a frame that kept its size, fewer lines than this may have matched by chance, and must
 * account for every pixel. */
#define GOLDEN_LINES_MOVED_MIN 4
#define GOLDEN_LINES_PROBES 12
#define GOLDEN_LINES_UNLIKE 256
#define GOLDEN_LINES_PLAIN_MAX 64 /* beside a gap, that are looked past */

/* The expected line that an actual one came from, or -1. */
static int32_t golden_origin(const int32_t *origins, int32_t line) {
    return origins ? origins[line] : line;
}

/* Adds the pixels from `left` on whose bits are set. */
GOLDEN_INLINE void golden_collect_bits(golden_account *account, golden_blob *blob, int32_t y,
                                       int32_t left, uint64_t bits) {
    while (bits) {
        /* The carry runs through the lowest run of ones, and stops just past it. */
        const uint64_t carried = bits + (bits & (0 - bits));
        golden_blob_add(blob, account->pool, y, left + (int32_t)golden_lowest_bit(bits),
                        left + (carried ? (int32_t)golden_lowest_bit(carried) : 64));
        bits &= carried;
    }
}

static void golden_collect_row(golden_account *account, golden_blob *blob, int32_t y) {
    const golden_evidence *evidence = account->evidence;
    const golden_packed *before = &account->before, *after = &account->after;
    const int32_t width = GOLDEN_MIN(before->width, after->width);
    const int32_t *columns = account->origins[0], origin = golden_origin(account->origins[1], y);
    if (evidence->same_size && !columns && origin == y) {
        const uint64_t *words = evidence->changed.rows[y];
        for (int32_t left = 0; words && left < width; left += 64)
            golden_collect_bits(account, blob, y, left, words[left / 64]);
        return;
    }
    const bool masked = evidence->result->masked != 0;
    for (int32_t left = 0; left < width && before->rows[y] != after->rows[y];
         left += GOLDEN_PIECE_WIDTH) {
        const uint8_t *was = before->rows[y][left / GOLDEN_PIECE_WIDTH];
        const uint8_t *now = after->rows[y][left / GOLDEN_PIECE_WIDTH];
        uint64_t bits = was == now ? 0 : golden_bits_unequal(was, now);
        bits &= ((uint64_t)1 << GOLDEN_MIN(width - left, GOLDEN_PIECE_WIDTH)) - 1;
        for (uint64_t rest = masked ? bits : 0; rest; rest &= rest - 1) {
            const int32_t x = left + (int32_t)golden_lowest_bit(rest);
            if (golden_bitmap_has(&evidence->masked, x, y) ||
                golden_bitmap_has(&evidence->masked, golden_origin(columns, x), origin))
                bits ^= rest & (0 - rest);
        }
        golden_collect_bits(account, blob, y, left, bits);
    }
}

void golden_account_collect(golden_account *account) {
    const int32_t height = GOLDEN_MIN(account->before.height, account->after.height);
    account->differing = (golden_blob){0};
    for (int32_t y = 0; y < height && !account->pool->failed; y++)
        golden_collect_row(account, &account->differing, y);
}

/* Gives `before` the actual picture's size. An inserted line is copied from the actual picture. */
static void golden_account_rebuild(golden_account *account) {
    const golden_packed *expected = &account->evidence->expected, *after = &account->after;
    const int32_t *columns = account->origins[0];
    uint8_t *space = account->evidence->space;
    if (!golden_packed_start(&account->before, account->pool, after->width, after->height))
        return;
    /* For each column, how many from it on come one after the other from the same picture. */
    int32_t *runs =
        columns ? golden_pool_take(account->pool, (uint64_t)after->width * sizeof *runs) : NULL;
    for (int32_t x = after->width; runs && x-- > 0;) {
        const bool goes_on =
            x + 1 < after->width && columns[x + 1] == (columns[x] < 0 ? -1 : columns[x] + 1);
        runs[x] = goes_on ? runs[x + 1] + 1 : 1;
    }
    for (int32_t y = 0; y < after->height && !account->pool->failed; y++) {
        const int32_t origin = golden_origin(account->origins[1], y);
        if (origin < 0 || !runs) {
            account->before.rows[y] = origin < 0 ? after->rows[y] : expected->rows[origin];
            continue;
        }
        for (int32_t x = 0, count = 0; x < after->width; x += count) {
            const int32_t from = columns[x] < 0 ? x : columns[x];
            const golden_packed_row row = columns[x] < 0 ? after->rows[y] : expected->rows[origin];
            count = GOLDEN_MIN(GOLDEN_PIECE_WIDTH - from % GOLDEN_PIECE_WIDTH, runs[x]);
            memcpy(space + 4 * (size_t)x,
                   row[from / GOLDEN_PIECE_WIDTH] + 4 * (size_t)(from % GOLDEN_PIECE_WIDTH),
                   4 * (size_t)count);
        }
        golden_packed_add(&account->before, account->pool, y, space, after->rows[y], NULL);
    }
}

/* A hash of what some lines show, or 0 if they only repeat a line next to them. */
static uint64_t golden_lines_content(const golden_axis *axis, int side, int32_t first,
                                     int32_t end) {
    const golden_packed *picture = axis->pictures[side];
    const int32_t nplaces = axis->columns ? picture->height : picture->width;
    bool as_last = first > 0, as_next = end < axis->nlines[side];
    uint64_t hash = 1;
    for (int32_t line = first; line < end; line++) {
        hash = golden_stir(hash, 0);
        if (!axis->columns && line > first && picture->rows[line] == picture->rows[line - 1])
            continue;
        for (int32_t place = 0; place < nplaces; place++) {
            const golden_rgba pixel = golden_axis_pixel(axis, side, line, place);
            as_last = as_last && pixel == golden_axis_pixel(axis, side, first - 1, place);
            as_next = as_next && pixel == golden_axis_pixel(axis, side, end, place);
            hash = golden_stir(hash, pixel);
        }
    }
    return as_last || as_next ? 0 : hash | 1;
}

/* Whether the lines beside a gap fail to bear out its place: going on from `line`, plain ones match
 * anywhere, and then one differs or the frame ends. */
static bool golden_lines_leave_doubt(const golden_axis *axis, int32_t line, int32_t step) {
    int32_t at = line;
    for (; at >= 0 && at < axis->nlines[1]; at += step) {
        if (axis->origins[at] < 0 || golden_abs(at - line) == GOLDEN_LINES_PLAIN_MAX)
            return false;
        if (golden_axis_distance(axis, axis->origins[at], at) > GOLDEN_LINES_UNLIKE)
            return true;
        if (golden_axis_distance(axis, axis->origins[line], at) > GOLDEN_LINES_UNLIKE)
            return false;
    }
    return at != line;
}

/* Lines that only `side` has. `at` is the actual line at which they come. */
static golden_finding golden_lines_finding(const golden_axis *axis, int side, int32_t first,
                                           int32_t end, int32_t at) {
    static const golden_cause_kind kinds[2][2] = {
        {GOLDEN_CAUSE_ROWS_REMOVED, GOLDEN_CAUSE_ROWS_INSERTED},
        {GOLDEN_CAUSE_COLUMNS_REMOVED, GOLDEN_CAUSE_COLUMNS_INSERTED}};
    const golden_packed *picture = axis->pictures[side];
    golden_finding finding = {
        .change = {.kind = kinds[axis->columns][side], .count = (uint32_t)(end - first)},
        .box = axis->columns ? (golden_box){first, 0, end, picture->height}
                             : (golden_box){0, first, picture->width, end},
        .content = golden_lines_content(axis, side, first, end),
        .places = 1,
        .whole = end == axis->nlines[side],
        .line = at};
    *(axis->columns ? &finding.change.x : &finding.change.y) = (uint32_t)first;
    const int32_t next = side ? end : at;
    finding.loose =
        golden_lines_leave_doubt(axis, at - 1, -1) && golden_lines_leave_doubt(axis, next, 1);
    int64_t nplaces = axis->columns ? 0 : picture->width;
    for (int32_t place = 0; axis->columns && place < axis->nplaces; place++)
        nplaces += axis->places[place] >= 0;
    finding.change.pixels = (uint64_t)(nplaces * (end - first));
    return finding;
}

/* In a frame that kept its size, a gap is charged with the pixels from there to the next gap that
 * differ only until the pictures are lined up. What crosses the frame's end belongs to the last. */
static void golden_lines_charge(golden_account *account, const golden_axis *axis,
                                const golden_blob *unaligned) {
    size_t count = golden_nfindings(account);
    golden_finding *gaps = golden_findings(account);
    if (count > 1 && gaps[count - 1].whole) {
        count--;
        if (axis->origins[axis->nlines[1] - 1] < 0 && gaps[count].content)
            gaps[count - 1].content = golden_stir(gaps[count - 1].content, gaps[count].content) | 1;
        golden_buffer_resize(&account->findings, count * sizeof *gaps);
    }
    size_t *owners = golden_pool_borrow(account->pool, (uint64_t)axis->nlines[1], sizeof *owners);
    for (size_t i = 0; owners && i < count; i++) {
        gaps[i].change.pixels = 0;
        for (int32_t line = i ? gaps[i].line : 0;
             line < (i + 1 < count ? gaps[i + 1].line : axis->nlines[1]); line++)
            owners[line] = i;
    }
    for (int pass = 0; owners && pass < 2; pass++) {
        const golden_blob *blob = pass ? &account->differing : unaligned;
        for (size_t i = 0; i < blob->nstrips; i++) {
            const golden_strip strip = blob->strips[i];
            for (int32_t x = strip.left, end = 0; x < strip.right; x = end) {
                golden_finding *gap = &gaps[owners[axis->columns ? x : strip.y]];
                end = pass || axis->columns ? x + 1 : strip.right;
                if (pass) {
                    gap->change.pixels -=
                        golden_bitmap_has(&account->evidence->changed, x, strip.y);
                    continue;
                }
                gap->change.pixels += (uint64_t)(end - x);
                if ((axis->columns ? x : strip.y) >= gap->line)
                    gap->box =
                        golden_box_union(gap->box, (golden_box){x, strip.y, end, strip.y + 1});
            }
        }
    }
    golden_release(account->pool->allocator, owners);
}

static void golden_lines_report(golden_account *account, const golden_axis *axis) {
    for (int32_t line = 0, next = 0; line <= axis->nlines[1]; line++, next++) {
        const int32_t first = line;
        while (line < axis->nlines[1] && axis->origins[line] < 0)
            line++;
        const int32_t origin = line < axis->nlines[1] ? axis->origins[line] : axis->nlines[0];
        for (int side = 0; side < 2; side++) {
            if (side ? line == first : origin == next)
                continue;
            const golden_finding finding =
                golden_lines_finding(axis, side, side ? first : next, side ? line : origin, first);
            golden_buffer_append(&account->findings, &finding, sizeof finding);
        }
        next = origin;
    }
    account->pool->failed |= account->findings.failed;
}

/* `places` is null for lines that are taken as they lie, `offset` further on in the actual one. */
static golden_axis golden_axis_of(golden_account *account, bool columns, const int32_t *places,
                                  int32_t offset) {
    const golden_packed *a = &account->evidence->expected, *b = &account->after;
    golden_axis axis = {.pool = account->pool,
                        .helper = account->helper,
                        .pictures = {a, b},
                        .columns = columns,
                        .nlines = {columns ? a->width : a->height, columns ? b->width : b->height},
                        .places = places,
                        .nplaces = columns ? b->height : b->width};
    int32_t *own =
        places ? NULL : golden_pool_take(axis.pool, (uint64_t)axis.nplaces * sizeof *own);
    for (int32_t place = 0; own && place < axis.nplaces; place++)
        own[place] = place >= offset && place - offset < (columns ? a->height : a->width)
                         ? place - offset
                         : -1;
    axis.places = places ? places : own;
    return axis;
}

/* Whether lines were inserted as in a page, with content before them and all else pushed on. A
 * lone object or a band that moved fits such an account too, but is better called a shift. */
static bool golden_axis_is_page(const golden_axis *axis) {
    int32_t first = 0, ninserted = 0, nremoved = 0;
    bool content = false, news = false;
    for (; first < axis->nlines[1] && axis->origins[first] == first; first++)
        content = content || (first && golden_axis_distance(axis, first - 1, first) != 0);
    for (int32_t line = first, next = first; line <= axis->last_moved; line++, next++) {
        const int32_t start = line;
        while (axis->origins[line] < 0 && line < axis->last_moved)
            line++;
        const int32_t origin = GOLDEN_MAX(axis->origins[line], next);
        news = news || (line > start && golden_lines_content(axis, 1, start, line)) ||
               (origin > next && golden_lines_content(axis, 0, next, origin));
        ninserted += line - start;
        nremoved += origin - next;
        next = origin;
    }
    const int32_t span = axis->last_moved - axis->first_moved, size = axis->nlines[1];
    return content && axis->nmoved > 1 && (!ninserted || !nremoved) &&
           2 * span > ninserted + nremoved &&
           (axis->last_moved == axis->last_found ? news || 4 * span > size
                                                 : news && 8 * span > size);
}

/* Hashing every line takes long. So first, short stretches of a few that differ are sought. */
static bool golden_axis_is_promising(const golden_axis *axis, const golden_blob *differing) {
    golden_vec samples[GOLDEN_LINES_PROBES];
    const size_t nsamples = golden_blob_sample(differing, samples, GOLDEN_COUNT(samples));
    size_t nfound = 0;
    for (size_t i = 0; i < nsamples && 2 * nfound < nsamples; i++) {
        const int32_t line = axis->columns ? samples[i].x : samples[i].y;
        const int32_t first = axis->columns ? samples[i].y : samples[i].x;
        const int32_t end = GOLDEN_MIN(first + 4 * GOLDEN_PIECE_WIDTH, axis->nplaces);
        bool found = false;
        for (int32_t step = 1; step < 2 * axis->nlines[0] && !found; step++) {
            const int32_t other = line + (step % 2 ? -(step + 1) / 2 : step / 2);
            int32_t place = first;
            while (other >= 0 && other < axis->nlines[0] && place < end &&
                   golden_axis_pixel(axis, 0, other, place) ==
                       golden_axis_pixel(axis, 1, line, place))
                place++;
            found = place == end;
        }
        nfound += found;
    }
    return 3 * nfound >= nsamples;
}

static bool golden_account_align_in_frame(golden_account *account, bool columns) {
    const golden_blob unaligned = account->differing;
    const golden_vec extent = {golden_box_width(unaligned.box), golden_box_height(unaligned.box)};
    const golden_vec size = {account->after.width, account->after.height};
    if (2 * (columns ? extent.y : extent.x) < (columns ? size.y : size.x) ||
        8 * (columns ? extent.x : extent.y) < (columns ? size.x : size.y) ||
        account->evidence->result->worst_delta <= 2 * GOLDEN_ROUNDING_LEVELS)
        return false;
    golden_axis axis = golden_axis_of(account, columns, NULL, 0);
    if (!golden_axis_is_promising(&axis, &unaligned) || !golden_axis_align(&axis) ||
        !golden_axis_is_page(&axis))
        return false;
    account->origins[!columns] = axis.origins;
    golden_account_rebuild(account);
    golden_account_collect(account);
    if (account->pool->failed ||
        account->differing.npixels >
            (axis.nmoved < GOLDEN_LINES_MOVED_MIN ? 0 : unaligned.npixels / 2)) {
        golden_blob_free(&account->differing, account->pool);
        account->differing = unaligned;
        account->before = account->evidence->expected;
        account->origins[!columns] = NULL;
        return false;
    }
    golden_lines_report(account, &axis);
    if (!account->pool->failed)
        golden_lines_charge(account, &axis, &unaligned);
    golden_blob spent = unaligned;
    golden_blob_free(&spent, account->pool);
    return true;
}

/* The distance by which most corners moved, or none. */
static golden_vec golden_account_drift(golden_account *account) {
    golden_cluster cluster;
    golden_vec drift = {0, 0};
    golden_cluster_start(&cluster, account, &account->differing);
    if (cluster.nsamples)
        golden_cluster_suggest_moves(&cluster, &drift, 1, 6);
    account->landmarks = NULL;
    return drift;
}

void golden_account_align(golden_account *account) {
    if (account->evidence->same_size) {
        if (golden_nfindings(account) == 0 && !golden_account_align_in_frame(account, false))
            golden_account_align_in_frame(account, true);
        return;
    }
    const golden_box box = account->differing.box;
    const golden_vec drift = golden_account_drift(account);
    for (int columns = 0; columns < 2; columns++) {
        golden_axis axis =
            golden_axis_of(account, columns, account->origins[1],
                           columns || account->before.width == account->after.width ? 0 : drift.x);
        if (axis.nlines[0] == axis.nlines[1])
            continue;
        axis.hint_offset = columns ? drift.x : drift.y;
        if (drift.x || drift.y)
            axis.hint_line = columns ? (box.left + box.right) / 2 : (box.top + box.bottom) / 2;
        if (!golden_axis_align(&axis))
            return;
        account->origins[!columns] = axis.origins;
        golden_lines_report(account, &axis);
    }
    golden_blob_free(&account->differing, account->pool);
    golden_account_rebuild(account);
    golden_account_collect(account);
}

#endif
