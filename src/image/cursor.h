/* Turns a source's bands into rows of pixels, lazily: a filtered row is undone only if it is asked
 * for, or if a row that is asked for depends on it. */
#ifndef GOLDEN_IMAGE_CURSOR_H
#define GOLDEN_IMAGE_CURSOR_H

#include "image/source.h"
#include "kernels/unfilter.h"

typedef struct golden_cursor {
    const golden_source *source;
    golden_band band;
    /* The rows undone last are ready[0 .. nready), and end just above row `end`. */
    const uint8_t *ready[GOLDEN_WAVE_ROWS];
    uint32_t end, nready;
    uint8_t *slots;
    size_t slot_nbytes, nslots, nprepared;
} golden_cursor;

/* How many rows make a band of about `band_nbytes`: whole waves, where rows are not too wide. */
uint32_t golden_band_nrows(size_t row_nbytes, size_t band_nbytes, uint32_t height);

/* `space` has golden_cursor_space bytes, a multiple of 64. */
size_t golden_cursor_space(const golden_source *source);
void golden_cursor_start(golden_cursor *cursor, const golden_source *source, uint8_t *space);

/* Moves on to the next band. Unless it is the first, golden_cursor_keep came before. */
void golden_cursor_enter(golden_cursor *cursor, const golden_band *band);

/* Row y of the band, or the row just above the band. Requests never go back up. The row lasts until
 * the next call on this cursor. */
const uint8_t *golden_cursor_row(golden_cursor *cursor, uint32_t y);

/* True if row y of the band is filtered against the row above it. */
bool golden_cursor_looks_up(const golden_cursor *cursor, uint32_t y);

/* Declares that row y has these pixels, so that the rows up to it need never be undone. */
void golden_cursor_adopt(golden_cursor *cursor, uint32_t y, const uint8_t *pixels);

/* Keeps what the next band may need, so that this band's space can be used again. */
void golden_cursor_keep(golden_cursor *cursor);

/* In place of golden_cursor_keep, when the next row that is asked for will not look up, or will
 * follow an adopted one. */
void golden_cursor_forget(golden_cursor *cursor);

/* Whether row y has an index past the palette, which is recorded for the source's warning. It is a
 * request for that row only where the source has unchecked indices. */
bool golden_cursor_note_indices(golden_cursor *cursor, uint32_t y);
golden_status golden_cursor_check(golden_cursor *cursor, uint32_t y, golden_error *error);

#endif
