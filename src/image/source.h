/* The row source: whatever yields a picture as bands of rows, top to bottom, in a stated layout.
 * A PNG stream is one and a frame is one, so there is one comparison and one decoder for both. */
#ifndef GOLDEN_IMAGE_SOURCE_H
#define GOLDEN_IMAGE_SOURCE_H

#include "image/layout.h"
#include "kernels/sparse.h"

typedef struct golden_band {
    uint32_t y, nrows;
    uint32_t place;      /* how many rows come before it in its space */
    golden_zero_map map; /* of the whole space, for filtered rows to fill in; it may be missing */
    bool shared;         /* another thread may have read the rows that lay in its place */
    const uint8_t *rows;
    ptrdiff_t stride;
} golden_band;

#define GOLDEN_BAND_SPILL 1024

typedef struct golden_source golden_source;

struct golden_source {
    const char *name;
    golden_size size;
    golden_layout layout;
    size_t row_nbytes;
    /* Rows come as PNG filters them, each after its filter byte and with the margins that the
     * kernels need. A cursor turns them into pixels, and only those that somebody asks for. */
    bool filtered;
    /* An index may lie past the palette, so every row has to be looked at. */
    bool unchecked_indices;
    bool *past_palette; /* where a cursor records that one does */
    /* The space that a band needs: a fixed part, and a part for each row. */
    size_t space_nbytes, space_row_nbytes;
    /* Fills in `rows` and `stride` for the next `nrows`. All bands share one space, as a ring: a
     * band's place is 0, or directly after the band before it. Rows last until a later band comes
     * within GOLDEN_BAND_SPILL bytes of them. With the last band, the source verifies all that is
     * left of its input. It never allocates. */
    golden_status (*fetch)(golden_source *source, golden_band *band, uint8_t *space,
                           golden_error *error);
    void *state;
};

GOLDEN_INLINE const uint8_t *golden_band_row(const golden_band *band, uint32_t y) {
    return band->rows + (ptrdiff_t)(y - band->y) * band->stride;
}

/* The space for a ring of `nrows`. It is a multiple of 64, so that several can share one block. */
GOLDEN_INLINE uint64_t golden_band_space(const golden_source *source, uint32_t nrows) {
    return (source->space_nbytes + (uint64_t)source->space_row_nbytes * nrows + 63) / 64 * 64;
}

#endif
