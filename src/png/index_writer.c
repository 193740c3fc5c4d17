/* The diff image's writer. A row that equals the one above becomes zeros under the Up filter, for
 * the cost of one comparison. Other rows are not filtered: the difference between a grey's index
 * and a magenta's means nothing, and dense diffs of text grow by a third with it. A picture of up
 * to about 60 KiB reaches the sink in one write. */
#include "png/index_writer.h"

#include "base/error.h"
#include "base/memory.h"
#include "deflate/runs.h"
#include "kernels/unfilter.h"
#include "png/chunk_writer.h"
#include "png/marks.h"

#include <inttypes.h>

#define GOLDEN_INDEX_FRONT_MAX                                                                     \
    (GOLDEN_PUT_HEAD_NBYTES + GOLDEN_CHUNK_FRAME_NBYTES + GOLDEN_PUT_COLORS_MAX)

struct golden_index_writer {
    golden_allocator allocator;
    golden_sink sink;
    size_t width;
    uint32_t nrows_left;
    bool finishing;
    uint8_t *above;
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
    golden_index_writer *made = golden_allocate(allocator, sizeof *made + size.width, 1);
    if (!made)
        return GOLDEN_FAIL_MEMORY(error);
    made->allocator = golden_allocator_copy(allocator);
    made->sink = sink;
    made->width = size.width;
    made->nrows_left = size.height;
    made->finishing = false;
    made->above = memset(made + 1, 0, size.width);

    golden_storage storage = {.color = GOLDEN_PNG_PALETTE, .depth = 8, .ncolors = ncolors};
    for (size_t i = 0; i < ncolors; i++)
        storage.palette[i] = palette[i] | 255;
    made->unsent = made->output;
    uint8_t *chunk = golden_put_head(made->output, size, &storage);
    chunk = golden_put_colors(golden_put_chunk_frame(chunk, GOLDEN_DIFF_CHUNK, 0), &storage);
    golden_runs_start(&made->coder, chunk + GOLDEN_CHUNK_LEAD_NBYTES,
                      (golden_sink){golden_index_writer_send, made});
    *writer = made;
    return GOLDEN_OK;
}

/* `row` is null for one that equals the row above. */
static golden_status golden_index_writer_row(golden_index_writer *writer, const uint8_t *row,
                                             golden_error *error) {
    golden_run_coder *coder = &writer->coder;
    golden_status status = GOLDEN_OK;
    /* The filter type leads the first strip. */
    for (size_t x = 0, lead = 1; x < writer->width && status == GOLDEN_OK; lead = 0) {
        size_t part = GOLDEN_MIN(writer->width - x, GOLDEN_RUNS_STRIP - lead);
        if (row) {
            uint8_t *strip = golden_runs_strip(coder);
            strip[0] = GOLDEN_ROW_NONE;
            memcpy(strip + lead, row + x, part);
            status = golden_runs_write(coder, lead + part, error);
        } else {
            status = golden_runs_write_zeros(coder, lead ? GOLDEN_ROW_UP : 0, lead + part, error);
        }
        x += part;
    }
    return status;
}

golden_status golden_index_writer_rows(golden_index_writer *writer, const uint8_t *rows,
                                       size_t nrows, golden_error *error) {
    if (nrows > writer->nrows_left)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "more rows than the image has");
    writer->nrows_left -= (uint32_t)nrows;
    size_t width = writer->width;
    const uint8_t *above = writer->above;
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < nrows && status == GOLDEN_OK; i++) {
        const uint8_t *row = rows + i * width;
        status = golden_index_writer_row(writer, memcmp(row, above, width) ? row : NULL, error);
        above = row;
    }
    if (above != writer->above)
        memcpy(writer->above, above, width);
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
