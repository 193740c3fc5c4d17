/* Sweeps thin bands down the edges. The fill rule is applied in each band, before any area is
 * summed: summing signed areas first is quicker, but wrong wherever two edges share a pixel. */
#include "canvas/raster.h"

#include "base/memory.h"

#ifndef GOLDEN_NO_CANVAS

#include <stdlib.h>
#include <string.h>

/* A band ends at every vertex, and while a slanted edge crosses it, at every 1/64 of a pixel. An
 * edge counts as upright where it crosses the band's middle, which errs by 2 levels at most. */
#define GOLDEN_SWEEP_STEP 4

/* Crossings are kept to 2^-16 pixels, so a whole pixel has an area of 2^16 * GOLDEN_PIXEL. */
#define GOLDEN_SWEEP_X_NBITS 16
#define GOLDEN_SWEEP_AREA_NBITS 24

_Static_assert(GOLDEN_SIDE_MAX < 1 << 20, "an edge's run times 2^31 must fit 63 bits");

typedef struct golden_raster_line {
    int64_t slope;    /* run over rise, times 2^30 */
    int64_t crossing; /* in the current band */
    int32_t x, top, bottom;
    int32_t winding;
} golden_raster_line;

/* The lines are sorted by their tops. Those from `first` up to `next` cross the current band, and
 * are kept in the order of their crossings. */
typedef struct golden_sweep_state {
    golden_raster_line *lines;
    size_t first, next, count;
    int32_t inside_mask; /* a winding number with any of these bits is inside */
    int32_t *cells;
    uint32_t left, right; /* the cells touched in this row */
} golden_sweep_state;

bool golden_raster_init(golden_raster *raster, uint32_t width, uint32_t height,
                        const golden_allocator *allocator) {
    *raster = (golden_raster){
        .view = {0, 0, width * GOLDEN_PIXEL, height * GOLDEN_PIXEL},
        .edges = {.allocator = allocator},
    };
    raster->cells = golden_allocate_zeroed(allocator, (uint64_t)width + 2, sizeof(int32_t));
    raster->coverage = golden_allocate(allocator, width, 1);
    return raster->cells && raster->coverage;
}

void golden_raster_free(golden_raster *raster) {
    golden_release(raster->edges.allocator, raster->cells);
    golden_release(raster->edges.allocator, raster->coverage);
    golden_buffer_free(&raster->edges);
}

/* A line beside the canvas is moved onto its border, where it winds round the same pixels. */
static void golden_raster_keep(golden_raster *raster, golden_xy top, golden_xy bottom,
                               int32_t winding) {
    if (top.y == bottom.y)
        return;
    int64_t x = golden_clamped(top.x, 0, raster->view.right);
    int64_t run = golden_clamped(bottom.x, 0, raster->view.right) - x;
    golden_raster_line line = {
        .slope = run * ((int64_t)1 << 30) / (bottom.y - top.y),
        .x = (int32_t)x,
        .top = (int32_t)top.y,
        .bottom = (int32_t)bottom.y,
        .winding = winding,
    };
    golden_buffer_append(&raster->edges, &line, sizeof line);
}

static golden_xy golden_raster_cut_at_y(golden_xy top, golden_xy bottom, int64_t y) {
    return (golden_xy){top.x + golden_muldiv(bottom.x - top.x, y - top.y, bottom.y - top.y), y};
}

void golden_raster_edge(golden_raster *raster, golden_xy from, golden_xy to) {
    const golden_bounds *view = &raster->view;
    int32_t winding = from.y < to.y ? 1 : -1;
    golden_xy top = winding > 0 ? from : to, bottom = winding > 0 ? to : from;
    if (top.y == bottom.y || bottom.y <= 0 || top.y >= view->bottom)
        return;
    golden_xy start = top.y < 0 ? golden_raster_cut_at_y(top, bottom, 0) : top;
    golden_xy end =
        bottom.y > view->bottom ? golden_raster_cut_at_y(top, bottom, view->bottom) : bottom;

    bool rightwards = start.x < end.x;
    const int64_t borders[2] = {rightwards ? 0 : view->right, rightwards ? view->right : 0};
    for (size_t i = 0; i < 2; i++) {
        int64_t x = borders[i];
        if (x <= GOLDEN_MIN(start.x, end.x) || x >= GOLDEN_MAX(start.x, end.x))
            continue;
        int64_t rise = golden_muldiv(end.y - start.y, golden_magnitude(x - start.x),
                                     golden_magnitude(end.x - start.x));
        golden_xy cut = {x, start.y + rise};
        golden_raster_keep(raster, start, cut, winding);
        start = cut;
    }
    golden_raster_keep(raster, start, end, winding);
}

/* Ties may fall either way: lines that cross a band at one place enclose no area. */
static int golden_sweep_order(const void *left, const void *right) {
    const golden_raster_line *a = left, *b = right;
    return a->top != b->top ? (a->top < b->top ? -1 : 1) : (a->x > b->x) - (a->x < b->x);
}

/* Makes the current lines those of the band that starts at y. Returns where the band ends, which
 * is `limit` at the latest. */
static int32_t golden_sweep_enter(golden_sweep_state *sweep, int32_t y, int32_t limit) {
    golden_raster_line *lines = sweep->lines;
    while (sweep->next < sweep->count && lines[sweep->next].top <= y)
        sweep->next++;
    if (sweep->next < sweep->count)
        limit = GOLDEN_MIN(limit, lines[sweep->next].top);

    size_t kept = sweep->next;
    bool slanted = false;
    for (size_t i = sweep->next; i-- > sweep->first;) {
        if (lines[i].bottom <= y)
            continue;
        limit = GOLDEN_MIN(limit, lines[i].bottom);
        slanted |= lines[i].slope != 0;
        if (--kept != i)
            lines[kept] = lines[i];
    }
    sweep->first = kept;
    return slanted ? GOLDEN_MIN(limit, y - y % GOLDEN_SWEEP_STEP + GOLDEN_SWEEP_STEP) : limit;
}

/* An insertion sort, since the order changes only where two lines cross. */
static void golden_sweep_cross(golden_sweep_state *sweep, int32_t top, int32_t bottom) {
    golden_raster_line *lines = sweep->lines;
    for (size_t i = sweep->first; i < sweep->next; i++) {
        int64_t twice_rise = (int64_t)top + bottom - 2 * (int64_t)lines[i].top;
        /* 2^23 is the slope's 2^30, times the 2 above, over the 2^8 of finer units. */
        int64_t crossing = (int64_t)lines[i].x * 256 + lines[i].slope * twice_rise / (1 << 23);
        lines[i].crossing = crossing;
        if (i == sweep->first || lines[i - 1].crossing <= crossing)
            continue;
        golden_raster_line line = lines[i];
        size_t place = i;
        for (; place > sweep->first && lines[place - 1].crossing > crossing; place--)
            lines[place] = lines[place - 1];
        lines[place] = line;
    }
}

/* A cell holds the area of its pixel less that of the pixel to its left. */
static void golden_sweep_accumulate(golden_sweep_state *sweep, int32_t height) {
    const int32_t whole = 1 << GOLDEN_SWEEP_X_NBITS;
    int32_t winding = 0;
    bool was_inside = false;
    for (size_t i = sweep->first; i < sweep->next; i++) {
        const golden_raster_line *line = &sweep->lines[i];
        winding += line->winding;
        bool inside = (winding & sweep->inside_mask) != 0;
        if (inside == was_inside)
            continue;
        was_inside = inside;
        uint32_t column = (uint32_t)(line->crossing >> GOLDEN_SWEEP_X_NBITS);
        int32_t fraction = (int32_t)(line->crossing & (whole - 1));
        int32_t step = inside ? height : -height;
        sweep->cells[column] += step * (whole - fraction);
        sweep->cells[column + 1] += step * fraction;
        sweep->left = GOLDEN_MIN(sweep->left, column);
        sweep->right = GOLDEN_MAX(sweep->right, column + 2);
    }
}

static void golden_sweep_row(golden_sweep_state *sweep, uint32_t row) {
    int32_t y = (int32_t)(row * GOLDEN_PIXEL), limit = y + (int32_t)GOLDEN_PIXEL;
    sweep->left = UINT32_MAX;
    sweep->right = 0;
    while (y < limit) {
        int32_t bottom = golden_sweep_enter(sweep, y, limit);
        golden_sweep_cross(sweep, y, bottom);
        golden_sweep_accumulate(sweep, bottom - y);
        y = bottom;
    }
}

/* Turns the row's cells into coverage, up to column `right`, and zeroes them. */
static void golden_sweep_resolve(golden_sweep_state *sweep, uint32_t right, uint8_t *coverage) {
    const uint32_t half = 1 << (GOLDEN_SWEEP_AREA_NBITS - 1);
    int32_t area = 0;
    for (uint32_t x = sweep->left; x < right; x++) {
        area += sweep->cells[x];
        coverage[x] = (uint8_t)(((uint32_t)area * 255 + half) >> GOLDEN_SWEEP_AREA_NBITS);
    }
    memset(sweep->cells + sweep->left, 0, (sweep->right - sweep->left) * sizeof *sweep->cells);
}

bool golden_raster_sweep(golden_raster *raster, golden_fill_rule rule, golden_pixel_box box,
                         golden_coverage_fn *emit, void *context) {
    if (raster->edges.failed)
        return false;
    golden_sweep_state sweep = {
        .lines = (void *)raster->edges.data,
        .count = raster->edges.nbytes / sizeof(golden_raster_line),
        .inside_mask = rule == GOLDEN_EVEN_ODD ? 1 : -1,
        .cells = raster->cells,
    };
    if (sweep.count == 0)
        return true;
    qsort(sweep.lines, sweep.count, sizeof *sweep.lines, golden_sweep_order);

    uint32_t row = GOLDEN_MAX(box.top, (uint32_t)(sweep.lines[0].top / GOLDEN_PIXEL));
    for (; row < box.bottom && sweep.first < sweep.count; row++) {
        golden_sweep_row(&sweep, row);
        if (sweep.right == 0)
            continue;
        uint32_t left = GOLDEN_MAX(sweep.left, box.left);
        uint32_t right = GOLDEN_MIN(sweep.right, box.right);
        golden_sweep_resolve(&sweep, right, raster->coverage);
        if (left < right)
            emit(context, row, left, right, raster->coverage);
    }
    golden_buffer_resize(&raster->edges, 0);
    return true;
}

#endif
