/* golden_encode: a frame as a PNG of IHDR, PLTE and tRNS if needed, IDAT and IEND. */
#include "base/error.h"
#include "os/thread.h"
#include "png/chunk_writer.h"
#include "png/row_writer.h"
#include "png/smallest.h"

static void golden_encode_front(golden_buffer *file, const golden_pixels *frame,
                                const golden_storage *storage) {
    uint8_t front[GOLDEN_PUT_HEAD_NBYTES + GOLDEN_PUT_COLORS_MAX];
    uint8_t *end = golden_put_head(front, (golden_size){frame->width, frame->height}, storage);
    golden_buffer_append(file, front, (size_t)(golden_put_colors(end, storage) - front));
}

static golden_status golden_encode_fast(golden_buffer *file, const golden_pixels *frame,
                                        golden_error *error) {
    golden_row_writer rows;
    golden_storage storage;
    golden_status status = golden_row_writer_open(&rows, frame, file->allocator, error);
    if (status == GOLDEN_OK) {
        golden_plain_storage(frame, rows.scratch, &storage);
        golden_row_writer_use(&rows, &storage);
        golden_encode_front(file, frame, &storage);
        size_t start = golden_open_image_data(file);
        golden_strategy_map map = {.all = GOLDEN_STRATEGY_LEAST_SUM};
        status = golden_write_image_data(&rows, map, GOLDEN_DEFLATE_GREEDY, file, error);
        if (status == GOLDEN_OK)
            golden_frame_image_data(file, start);
    }
    golden_row_writer_close(&rows);
    return status;
}

#ifndef GOLDEN_NO_SMALL_WRITER
static bool golden_encode_run_both(void (*work)(void *context), void *a, void *b) {
    golden_thread thread;
    if (golden_processor_count() < 2 || !golden_thread_start(&thread, work, b))
        return false;
    work(a);
    golden_thread_join(&thread);
    return true;
}

static golden_status golden_encode_small(golden_buffer *file, const golden_pixels *frame,
                                         unsigned threads, golden_error *error) {
    golden_smallest smallest;
    golden_smallest_options options = {.allocator = file->allocator};
    /* A caller's allocator serves only the calling thread. */
    if (threads != 1 && !file->allocator)
        options.run_both = golden_encode_run_both;
    golden_status status = golden_find_smallest(frame, &options, &smallest, error);
    if (status == GOLDEN_OK) {
        golden_encode_front(file, frame, &smallest.storage);
        golden_append_image_data(file, &smallest.stream);
    }
    golden_buffer_free(&smallest.stream);
    return status;
}
#endif

golden_status golden_encode(golden_frame frame, const golden_encode_options *options,
                            golden_bytes *png, golden_error *error) {
    if (!png)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "there is no place for the PNG");
    *png = (golden_bytes){0};
    golden_effort effort = options ? options->effort : GOLDEN_SMALL;
    if (effort != GOLDEN_SMALL && effort != GOLDEN_FAST)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "the effort must be GOLDEN_SMALL or GOLDEN_FAST");
    golden_buffer file = {.allocator = options ? options->allocator : NULL};
    golden_pixels pixels;
    golden_status status = golden_pixels_open(&pixels, &frame, file.allocator, error);
#ifndef GOLDEN_NO_SMALL_WRITER
    if (status == GOLDEN_OK && effort == GOLDEN_SMALL)
        status = golden_encode_small(&file, &pixels, options ? options->threads : 0, error);
    else
#endif
        if (status == GOLDEN_OK)
        status = golden_encode_fast(&file, &pixels, error);
    golden_pixels_close(&pixels);
    if (status != GOLDEN_OK) {
        golden_buffer_free(&file);
        return status;
    }
    uint8_t end[GOLDEN_CHUNK_FRAME_NBYTES];
    golden_put_chunk_frame(end, "IEND", 0);
    golden_buffer_append(&file, end, sizeof end);
    if (file.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    else
        *png = golden_buffer_take(&file);
    golden_buffer_free(&file);
    return status;
}
