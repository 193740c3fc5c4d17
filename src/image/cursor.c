/* Lazy unfiltering. */
#include "image/cursor.h"

#include <string.h>

/* A wave needs a slot for each of its rows and one for the row above. It is not worth the memory
 * for very wide rows, nor its start and end for narrow ones. */
#define GOLDEN_WAVE_NBYTES_MIN 128
#define GOLDEN_WAVE_NBYTES_MAX (128 * 1024)
/* A wave costs about as much as this many Average or Paeth rows undone one by one. */
#define GOLDEN_WAVE_BREAK_EVEN 3

uint32_t golden_band_nrows(size_t row_nbytes, size_t band_nbytes, uint32_t height) {
    const size_t unit = row_nbytes <= GOLDEN_WAVE_NBYTES_MAX ? GOLDEN_WAVE_ROWS : 1;
    const size_t nrows = GOLDEN_MAX(band_nbytes / (row_nbytes + 1) / unit, 1) * unit;
    return (uint32_t)GOLDEN_MIN(nrows, height);
}

static size_t golden_cursor_nslots(const golden_source *source) {
    if (!source->filtered)
        return 0;
    const bool waves = source->row_nbytes >= GOLDEN_WAVE_NBYTES_MIN &&
                       source->row_nbytes <= GOLDEN_WAVE_NBYTES_MAX;
    return waves ? GOLDEN_WAVE_ROWS + 1 : 2;
}

/* Rows start on a cache line, after a margin rounded up to whole lines. */
#define GOLDEN_SLOT_LEAD ((GOLDEN_ROW_MARGIN + 63) / 64 * 64)

static size_t golden_cursor_slot_nbytes(const golden_source *source) {
    return GOLDEN_SLOT_LEAD + (source->row_nbytes + GOLDEN_ROW_MARGIN + 63) / 64 * 64;
}

size_t golden_cursor_space(const golden_source *source) {
    return 64 + golden_cursor_nslots(source) * golden_cursor_slot_nbytes(source);
}

/* The nth slot that does not hold `busy`, with its margins set on first use: kernels read them. */
static uint8_t *golden_cursor_slot(golden_cursor *cursor, size_t n, const uint8_t *busy) {
    for (size_t i = 0; i <= n; i++)
        if (cursor->slots + i * cursor->slot_nbytes + GOLDEN_SLOT_LEAD == busy) {
            n++;
            break;
        }
    for (; cursor->nprepared <= n; cursor->nprepared++)
        memset(cursor->slots + cursor->nprepared * cursor->slot_nbytes, 0, cursor->slot_nbytes);
    return cursor->slots + n * cursor->slot_nbytes + GOLDEN_SLOT_LEAD;
}

static void golden_cursor_hold(golden_cursor *cursor, uint32_t y, const uint8_t *pixels) {
    cursor->ready[0] = pixels;
    cursor->nready = 1;
    cursor->end = y + 1;
}

void golden_cursor_start(golden_cursor *cursor, const golden_source *source, uint8_t *space) {
    *cursor = (golden_cursor){.source = source,
                              .slots = space + (0 - (uintptr_t)space) % 64,
                              .slot_nbytes = golden_cursor_slot_nbytes(source),
                              .nslots = golden_cursor_nslots(source)};
    /* Above the first row stand zeros. */
    if (source->filtered)
        cursor->ready[cursor->nready++] = golden_cursor_slot(cursor, 0, NULL);
}

void golden_cursor_enter(golden_cursor *cursor, const golden_band *band) {
    cursor->band = *band;
}

static golden_row_filter golden_cursor_filter(const golden_cursor *cursor, uint32_t y) {
    return (golden_row_filter)golden_band_row(&cursor->band, y)[-1];
}

bool golden_cursor_looks_up(const golden_cursor *cursor, uint32_t y) {
    return cursor->source->filtered && golden_cursor_filter(cursor, y) >= GOLDEN_ROW_UP;
}

static bool golden_cursor_try_wave(golden_cursor *cursor, uint32_t y, size_t step) {
    if (cursor->nslots <= GOLDEN_WAVE_ROWS || golden_cursor_filter(cursor, y) < GOLDEN_ROW_AVERAGE)
        return false;
    const uint32_t nrows = GOLDEN_MIN(cursor->band.y + cursor->band.nrows - y, GOLDEN_WAVE_ROWS);
    unsigned nchained = 0;
    for (uint32_t i = 0; i < nrows; i++)
        nchained += golden_cursor_filter(cursor, y + i) >= GOLDEN_ROW_AVERAGE;
    if (nchained < GOLDEN_WAVE_BREAK_EVEN)
        return false;
    golden_wave wave = {.above = cursor->ready[cursor->nready - 1],
                        .nbytes = cursor->source->row_nbytes,
                        .step = step};
    /* Lanes past the end of the band repeat its last row, and their results go unused. */
    for (uint32_t i = 0; i < GOLDEN_WAVE_ROWS; i++) {
        wave.in[i] = golden_band_row(&cursor->band, y + GOLDEN_MIN(i, nrows - 1));
        wave.out[i] = golden_cursor_slot(cursor, i, wave.above);
    }
    if (!golden_unfilter_wave(&wave))
        return false;
    for (size_t i = 0; i < GOLDEN_WAVE_ROWS; i++)
        cursor->ready[i] = wave.out[i];
    cursor->nready = nrows;
    cursor->end = y + nrows;
    return true;
}

/* Nobody will ask for the row above again, so if it lies in a slot, Up can be undone on top of it.
 */
static bool golden_cursor_try_in_place(golden_cursor *cursor, uint32_t y) {
    const uintptr_t offset =
        (uintptr_t)cursor->ready[cursor->nready - 1] - (uintptr_t)cursor->slots;
    if (golden_cursor_filter(cursor, y) != GOLDEN_ROW_UP ||
        offset >= cursor->nslots * cursor->slot_nbytes ||
        !golden_sparse_add(cursor->slots + offset, golden_band_row(&cursor->band, y),
                           cursor->band.map, cursor->source->row_nbytes))
        return false;
    golden_cursor_hold(cursor, y, cursor->slots + offset);
    return true;
}

/* Undoes row y, and perhaps some below it. If it looks up, the last ready row is the one above. */
static void golden_cursor_undo(golden_cursor *cursor, uint32_t y) {
    const golden_row_filter filter = golden_cursor_filter(cursor, y);
    const uint8_t *in = golden_band_row(&cursor->band, y);
    const size_t step = (cursor->source->layout.pixel_nbits + 7) / 8;
    if (filter == GOLDEN_ROW_NONE) {
        golden_cursor_hold(cursor, y, in);
    } else if (!golden_cursor_try_in_place(cursor, y) && !golden_cursor_try_wave(cursor, y, step)) {
        const uint8_t *above = cursor->ready[cursor->nready - 1];
        uint8_t *out = golden_cursor_slot(cursor, 0, above);
        golden_unfilter(filter, out, in, above, cursor->source->row_nbytes, step);
        golden_cursor_hold(cursor, y, out);
    }
}

const uint8_t *golden_cursor_row(golden_cursor *cursor, uint32_t y) {
    if (!cursor->source->filtered)
        return golden_band_row(&cursor->band, y);
    if (y >= cursor->end) {
        uint32_t from = y;
        while (from > cursor->end && golden_cursor_looks_up(cursor, from))
            from--;
        for (; from <= y; from = cursor->end)
            golden_cursor_undo(cursor, from);
    }
    return cursor->ready[cursor->nready - (cursor->end - y)];
}

static void golden_cursor_copy(golden_cursor *cursor, uint32_t y, const uint8_t *pixels) {
    uint8_t *slot = golden_cursor_slot(cursor, 0, NULL);
    memcpy(slot, pixels, cursor->source->row_nbytes);
    golden_cursor_hold(cursor, y, slot);
}

void golden_cursor_adopt(golden_cursor *cursor, uint32_t y, const uint8_t *pixels) {
    if (y >= cursor->end)
        golden_cursor_copy(cursor, y, pixels);
}

void golden_cursor_keep(golden_cursor *cursor) {
    const uint32_t last = cursor->band.y + cursor->band.nrows - 1;
    if (!cursor->source->filtered || last + 1 >= cursor->source->size.height)
        return;
    const uint8_t *pixels = golden_cursor_row(cursor, last);
    if (pixels == golden_band_row(&cursor->band, last))
        golden_cursor_copy(cursor, last, pixels);
}

void golden_cursor_forget(golden_cursor *cursor) {
    /* Any row that outlasts the band will do: it is only ever a row that nothing looks up to. */
    cursor->ready[0] = golden_cursor_slot(cursor, 0, NULL);
    cursor->nready = 1;
    cursor->end = cursor->band.y + cursor->band.nrows - 1;
}

bool golden_cursor_note_indices(golden_cursor *cursor, uint32_t y) {
    const golden_source *source = cursor->source;
    const bool past = source->unchecked_indices &&
                      golden_layout_largest_index(&source->layout, golden_cursor_row(cursor, y),
                                                  source->size.width) >= source->layout.ncolors;
    *source->past_palette |= past;
    return past;
}

golden_status golden_cursor_check(golden_cursor *cursor, uint32_t y, golden_error *error) {
    (void)error;
    golden_cursor_note_indices(cursor, y);
    return GOLDEN_OK;
}
