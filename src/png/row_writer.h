/* Turns a frame into filtered rows, and feeds them to a deflater. */
#ifndef GOLDEN_PNG_ROW_WRITER_H
#define GOLDEN_PNG_ROW_WRITER_H

#include "deflate/deflate.h"
#include "png/storage.h"

/* How each row's filter is chosen. All but the first take Up for a row that equals the one above,
 * since a run of zeros is the cheapest match there is. */
typedef enum golden_strategy {
    GOLDEN_STRATEGY_UNFILTERED,
    GOLDEN_STRATEGY_NONE,
    GOLDEN_STRATEGY_SUB,
    GOLDEN_STRATEGY_UP,
    GOLDEN_STRATEGY_AVERAGE,
    GOLDEN_STRATEGY_PAETH,
    GOLDEN_STRATEGY_LEAST_SUM,     /* of magnitudes, as the PNG specification suggests */
    GOLDEN_STRATEGY_LEAST_ENTROPY, /* of the row's bytes */
    GOLDEN_STRATEGIES
} golden_strategy;

typedef struct golden_row_writer {
    const golden_pixels *frame;
    const golden_allocator *allocator;
    uint8_t *scratch; /* as storage.h asks; the rows are part of the same block */
    uint8_t *row, *above, *best, *trial;
    const golden_storage *storage;
    golden_color_index index;
    size_t row_nbytes, pixel_nbytes;
} golden_row_writer;

/* Close the writer even if this fails. */
golden_status golden_row_writer_open(golden_row_writer *writer, const golden_pixels *frame,
                                     const golden_allocator *allocator, golden_error *error);
void golden_row_writer_close(golden_row_writer *writer);

/* Sets the storage, which is borrowed, for the functions below. */
void golden_row_writer_use(golden_row_writer *writer, const golden_storage *storage);

/* Of all the filtered rows. */
uint64_t golden_row_writer_nbytes(const golden_row_writer *writer);
golden_deflate_options golden_row_writer_options(const golden_row_writer *writer,
                                                 golden_deflate_level level);

/* Writes rows [start, end). */
golden_status golden_write_rows(golden_row_writer *writer, uint32_t start, uint32_t end,
                                golden_strategy strategy, golden_deflater *deflater,
                                golden_error *error);

/* A strategy for each band of rows, or one for all. */
typedef struct golden_strategy_map {
    golden_strategy all;
    const uint8_t *bands; /* may be null */
    uint32_t band_nrows;
} golden_strategy_map;

/* Appends the whole picture's zlib stream. */
golden_status golden_write_image_data(golden_row_writer *writer, golden_strategy_map map,
                                      golden_deflate_level level, golden_buffer *out,
                                      golden_error *error);

#endif
