/* Choosing and applying each row's filter. */
#include "png/row_writer.h"

#include "base/error.h"
#include "base/memory.h"
#include "deflate/prefix_code.h"
#include "kernels/filter.h"

golden_status golden_row_writer_open(golden_row_writer *writer, const golden_pixels *frame,
                                     const golden_allocator *allocator, golden_error *error) {
    /* Each has room for the widest row, with its filter byte or what packing writes past it. */
    size_t each = 8 * (size_t)frame->width + 8;
    writer->frame = frame;
    writer->allocator = allocator;
    writer->scratch = golden_allocate(allocator, 5, each);
    if (!writer->scratch)
        return GOLDEN_FAIL_MEMORY(error);
    writer->row = writer->scratch + each;
    writer->above = writer->row + each;
    writer->best = writer->above + each;
    writer->trial = writer->best + each;
    return GOLDEN_OK;
}

void golden_row_writer_close(golden_row_writer *writer) {
    golden_release(writer->allocator, writer->scratch);
}

void golden_row_writer_use(golden_row_writer *writer, const golden_storage *storage) {
    writer->storage = storage;
    writer->row_nbytes = golden_storage_row_nbytes(storage, writer->frame->width);
    writer->pixel_nbytes = (golden_storage_pixel_nbits(storage) + 7) / 8;
#ifndef GOLDEN_NO_SMALL_WRITER
    golden_index_colors(storage, &writer->index);
#endif
}

uint64_t golden_row_writer_nbytes(const golden_row_writer *writer) {
    return (uint64_t)(writer->row_nbytes + 1) * writer->frame->height;
}

golden_deflate_options golden_row_writer_options(const golden_row_writer *writer,
                                                 golden_deflate_level level) {
    return (golden_deflate_options){.level = level,
                                    .hints = {writer->pixel_nbytes, writer->row_nbytes + 1},
                                    .expected_nbytes = golden_row_writer_nbytes(writer),
                                    .allocator = writer->allocator};
}

static void golden_row_writer_swap(uint8_t **a, uint8_t **b) {
    uint8_t *first = *a;
    *a = *b;
    *b = first;
}

#ifndef GOLDEN_NO_SMALL_WRITER
/* In 256ths of a bit. Zeros are most of a screenshot, and are counted eight at a time. */
static uint64_t golden_row_entropy(const uint8_t *data, size_t nbytes) {
    uint32_t counts[256] = {0}, nzeros = 0;
    size_t i = 0;
    for (; i + 8 <= nbytes; i += 8) {
        uint64_t word = golden_load64(data + i);
        nzeros += word ? 0 : 8;
        for (unsigned shift = 0; word && shift < 64; shift += 8)
            counts[word >> shift & 255]++;
    }
    for (; i < nbytes; i++)
        counts[data[i]]++;
    counts[0] += nzeros;
    uint64_t entropy = (uint64_t)nbytes * golden_log2_256ths((uint32_t)nbytes);
    for (unsigned byte = 0; byte < 256; byte++)
        entropy -= (uint64_t)counts[byte] * golden_log2_256ths(counts[byte] | !counts[byte]);
    return entropy;
}
#endif

static void golden_row_writer_apply(const golden_row_writer *writer, golden_row_filter type,
                                    uint8_t *out) {
    golden_raw_rows rows = {writer->row, writer->above, writer->row_nbytes, writer->pixel_nbytes};
    out[0] = (uint8_t)type;
    golden_filter(type, &rows, out + 1);
}

/* Leaves the filtered row in writer->best. */
static void golden_row_writer_filter(golden_row_writer *writer, golden_strategy strategy) {
    size_t nbytes = writer->row_nbytes;
    if (strategy == GOLDEN_STRATEGY_UNFILTERED) {
        golden_row_writer_apply(writer, GOLDEN_ROW_NONE, writer->best);
    } else if (memcmp(writer->row, writer->above, nbytes) == 0) {
        writer->best[0] = GOLDEN_ROW_UP;
        memset(writer->best + 1, 0, nbytes);
    } else if (strategy <= GOLDEN_STRATEGY_PAETH) {
        golden_row_writer_apply(writer, (golden_row_filter)(strategy - GOLDEN_STRATEGY_NONE),
                                writer->best);
    } else {
        uint64_t least = UINT64_MAX;
        for (unsigned type = GOLDEN_ROW_NONE; type <= GOLDEN_ROW_PAETH; type++) {
            golden_row_writer_apply(writer, (golden_row_filter)type, writer->trial);
            uint64_t cost = golden_sum_magnitudes(writer->trial + 1, nbytes);
#ifndef GOLDEN_NO_SMALL_WRITER
            if (strategy == GOLDEN_STRATEGY_LEAST_ENTROPY)
                cost = golden_row_entropy(writer->trial + 1, nbytes);
#endif
            if (cost < least) {
                least = cost;
                golden_row_writer_swap(&writer->best, &writer->trial);
            }
        }
    }
}

static void golden_row_writer_advance(golden_row_writer *writer, uint32_t y) {
    golden_row_writer_swap(&writer->row, &writer->above);
    golden_pack_row(writer->frame, y, writer->storage, &writer->index, writer->scratch,
                    writer->row);
}

golden_status golden_write_rows(golden_row_writer *writer, uint32_t start, uint32_t end,
                                golden_strategy strategy, golden_deflater *deflater,
                                golden_error *error) {
    if (start)
        golden_row_writer_advance(writer, start - 1);
    else
        memset(writer->row, 0, writer->row_nbytes);
    golden_status status = GOLDEN_OK;
    for (uint32_t y = start; y < end && status == GOLDEN_OK; y++) {
        golden_row_writer_advance(writer, y);
        golden_row_writer_filter(writer, strategy);
        status = golden_deflate_write(deflater, writer->best, writer->row_nbytes + 1, error);
    }
    return status;
}

golden_status golden_write_image_data(golden_row_writer *writer, golden_strategy_map map,
                                      golden_deflate_level level, golden_buffer *out,
                                      golden_error *error) {
    golden_deflate_options options = golden_row_writer_options(writer, level);
    golden_deflater *deflater;
    golden_status status = golden_deflate_open(&deflater, &options, golden_buffer_sink(out), error);
    uint32_t height = writer->frame->height, step = map.bands ? map.band_nrows : height;
    for (uint32_t y = 0; y < height && status == GOLDEN_OK; y += step) {
        golden_strategy strategy = map.bands ? (golden_strategy)map.bands[y / step] : map.all;
        status =
            golden_write_rows(writer, y, GOLDEN_MIN(y + step, height), strategy, deflater, error);
    }
    if (status == GOLDEN_OK)
        status = golden_deflate_finish(deflater, error);
    golden_deflate_close(deflater);
    return status;
}
