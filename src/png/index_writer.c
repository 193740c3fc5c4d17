/* The diff image's writer. Every row takes the Up filter, which leaves zeros wherever a screenshot
 * is flat or repeats, and deflate then looks only for runs. A row that equals the one above costs
 * one comparison. A picture of up to about 60 KiB reaches the sink in one write. */
#include "png/index_writer.h"

#include "base/error.h"
#include "base/memory.h"
#include "deflate/runs.h"
#include "kernels/filter.h"
#include "png/chunk_writer.h"

#include <inttypes.h>

#define GOLDEN_INDEX_FRONT_MAX (GOLDEN_PUT_HEAD_NBYTES + GOLDEN_PUT_COLORS_MAX)
/* Before the filtered row: the run coder's scratch byte, and the filter type. */
#define GOLDEN_INDEX_LEAD 2

struct golden_index_writer {
    golden_allocator allocator;
    golden_sink sink;
    size_t width;
    uint32_t nrows_left;
    bool finishing;
    uint8_t *above, *filtered;
    uint8_t *unsent; /* the chunks before the first IDAT, or else the IDAT itself */
    /* Chunks are framed in place, around the compressor's buffer. */
    uint8_t
        output[GOLDEN_INDEX_FRONT_MAX + 2 * GOLDEN_CHUNK_FRAME_NBYTES + GOLDEN_BLOCK_BUFFER_NBYTES];
    golden_run_coder coder;
};

static golden_status golden_index_writer_send(void *context, const void *data, size_t nbytes,
                                              golden_error *error) {
    golden_index_writer *writer = context;
    (void)data; /* in writer->output */
    uint8_t *start = writer->unsent;
    writer->unsent = writer->coder.blocks.buffer - GOLDEN_CHUNK_LEAD_NBYTES;
    uint8_t *end = golden_put_chunk_frame(writer->unsent, "IDAT", nbytes);
    if (writer->finishing)
        end = golden_put_chunk_frame(end, "IEND", 0);
    return writer->sink.write(writer->sink.context, start, (size_t)(end - start), error);
}

golden_status golden_index_writer_open(golden_index_writer **writer, golden_size size,
                                       const golden_color *palette, size_t ncolors,
                                       golden_sink sink, const golden_allocator *allocator,
                                       golden_error *error) {
    *writer = NULL;
    if (size.width - 1 >= GOLDEN_SIDE_MAX || size.height - 1 >= GOLDEN_SIDE_MAX ||
        ncolors - 1 >= 256)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "cannot write a palette image of %" PRIu32 "x%" PRIu32 " in %zu colours",
                           size.width, size.height, ncolors);
    size_t rows_nbytes = 2 * (size_t)size.width + GOLDEN_INDEX_LEAD + GOLDEN_RUNS_SLACK;
    golden_index_writer *made = golden_allocate(allocator, sizeof *made + rows_nbytes, 1);
    if (!made)
        return GOLDEN_FAIL_MEMORY(error);
    made->allocator = golden_allocator_copy(allocator);
    made->sink = sink;
    made->width = size.width;
    made->nrows_left = size.height;
    made->finishing = false;
    made->above = memset(made + 1, 0, rows_nbytes);
    made->filtered = made->above + size.width + GOLDEN_INDEX_LEAD;
    made->filtered[-1] = GOLDEN_ROW_UP;

    golden_storage storage = {.color = GOLDEN_PNG_PALETTE, .depth = 8, .ncolors = ncolors};
    for (size_t i = 0; i < ncolors; i++)
        storage.palette[i] = palette[i] | 255;
    made->unsent = made->output;
    uint8_t *chunk = golden_put_colors(golden_put_head(made->output, size, &storage), &storage);
    golden_runs_start(&made->coder, chunk + GOLDEN_CHUNK_LEAD_NBYTES,
                      (golden_sink){golden_index_writer_send, made});
    *writer = made;
    return GOLDEN_OK;
}

golden_status golden_index_writer_rows(golden_index_writer *writer, const uint8_t *rows,
                                       size_t nrows, golden_error *error) {
    if (nrows > writer->nrows_left)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "more rows than the image has");
    writer->nrows_left -= (uint32_t)nrows;
    size_t width = writer->width;
    golden_raw_rows pair = {rows, writer->above, width, 1};
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < nrows && status == GOLDEN_OK; i++) {
        if (memcmp(pair.row, pair.above, width) == 0) {
            status = golden_runs_write_zeros(&writer->coder, GOLDEN_ROW_UP, width, error);
        } else {
            golden_filter(GOLDEN_ROW_UP, &pair, writer->filtered);
            status = golden_runs_write(&writer->coder, writer->filtered - 1, width + 1, error);
            pair.above = pair.row;
        }
        pair.row += width;
    }
    if (pair.above != writer->above)
        memcpy(writer->above, pair.above, width);
    return status;
}

golden_status golden_index_writer_finish(golden_index_writer *writer, golden_error *error) {
    if (writer->nrows_left)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "fewer rows than the image has");
    golden_status status = golden_runs_end(&writer->coder, error);
    if (status != GOLDEN_OK)
        return status;
    writer->finishing = true;
    return golden_blocks_finish(&writer->coder.blocks, writer->coder.adler, error);
}

void golden_index_writer_close(golden_index_writer *writer) {
    if (writer) {
        golden_allocator allocator = writer->allocator;
        golden_release(&allocator, writer);
    }
}
