/* Streams an 8-bit palette PNG, row by row and in the fast mode: the diff image's writer. Its
 * memory follows the width, not the height. The file is marked as a diff image of ours, which the
 * programs may later remove, so write no other picture with it. */
#ifndef GOLDEN_PNG_INDEX_WRITER_H
#define GOLDEN_PNG_INDEX_WRITER_H

#include "base/buffer.h"

typedef struct golden_index_writer golden_index_writer;

/* Only open and close allocate, so rows may come from another thread. The colours are opaque. */
golden_status golden_index_writer_open(golden_index_writer **writer, golden_size size,
                                       const golden_color *palette, size_t ncolors,
                                       golden_sink sink, const golden_allocator *allocator,
                                       golden_error *error);
/* Takes packed rows. The bytes written do not depend on how the rows are split into calls. */
golden_status golden_index_writer_rows(golden_index_writer *writer, const uint8_t *rows,
                                       size_t nrows, golden_error *error);
/* After the last row. */
golden_status golden_index_writer_finish(golden_index_writer *writer, golden_error *error);
void golden_index_writer_close(golden_index_writer *writer);

#endif
