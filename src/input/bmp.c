/* An uncompressed BMP as a row source. Its rows are mostly stored bottom-up, so each band is read
 * from where it lies, and a pipe has to be held whole. */
#include "base/buffer.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "image/impostor.h"
#include "image/packed.h"
#include "input/reader.h"

#include <inttypes.h>

/* Offsets in the file. Every version of the header but the oldest only adds to the one before. */
enum {
    GOLDEN_BMP_AT_FILE_SIZE = 2,
    GOLDEN_BMP_AT_PIXELS = 10,
    GOLDEN_BMP_AT_HEADER = 14, /* which starts with its own size */
    GOLDEN_BMP_AT_WIDTH = 18,
    GOLDEN_BMP_AT_COMPRESSION = 30,
    GOLDEN_BMP_AT_NCOLORS = 46,
    GOLDEN_BMP_AT_MASKS = 54,
    GOLDEN_BMP_AT_PROFILE = 126,
    GOLDEN_BMP_FRONT_MAX = GOLDEN_BMP_AT_HEADER + 124 + 4 * 256
};

enum {
    GOLDEN_BMP_PLAIN = 0,
    GOLDEN_BMP_BIT_FIELDS = 3,
    GOLDEN_BMP_ALPHA_BIT_FIELDS = 6
};

typedef struct golden_bmp_reader {
    uint8_t front[GOLDEN_BMP_FRONT_MAX]; /* the file's start, and zeros past its end */
    uint32_t header_nbytes, compression;
    uint64_t start, end; /* of the pixels */
    size_t stride;
    bool top_down;
} golden_bmp_reader;

static uint32_t golden_bmp_field(const golden_bmp_reader *bmp, size_t at) {
    return golden_load_le32(bmp->front + at);
}

static golden_status golden_bmp_read_header(golden_picture *picture, const golden_options *options,
                                            golden_error *error) {
    golden_bmp_reader *bmp = picture->state;
    const golden_feed *feed = &picture->opened.feed;
    if (feed->nbytes == 0 || memcmp(feed->next, "BM", GOLDEN_MIN(feed->nbytes, 2)) != 0)
        return golden_name_impostor(feed->next, feed->nbytes, "BMP", error);
    memcpy(bmp->front, feed->next, GOLDEN_MIN(feed->nbytes, sizeof bmp->front));
    const uint32_t nbytes = bmp->header_nbytes = golden_bmp_field(bmp, GOLDEN_BMP_AT_HEADER);
    if (feed->nbytes >= GOLDEN_BMP_AT_WIDTH && nbytes != 12 && nbytes != 40 && nbytes != 52 &&
        nbytes != 56 && nbytes != 64 && nbytes != 108 && nbytes != 124)
        return GOLDEN_FAIL(
            error, GOLDEN_E_HEADER,
            "no version of BMP has a header of %" PRIu32 " bytes" GOLDEN_CURE_DAMAGED, nbytes);
    bmp->start = golden_bmp_field(bmp, GOLDEN_BMP_AT_PIXELS);
    if (feed->nbytes < GOLDEN_MAX(GOLDEN_BMP_AT_WIDTH, GOLDEN_MIN(bmp->start, sizeof bmp->front)))
        return golden_feed_truncated(feed->fetched, error);

    /* The oldest header has sides of 16 bits. The number of planes and the depth follow them. */
    const bool oldest = nbytes == 12;
    const uint32_t width = golden_bmp_field(bmp, GOLDEN_BMP_AT_WIDTH);
    const uint32_t height = golden_bmp_field(bmp, GOLDEN_BMP_AT_WIDTH + 4);
    const unsigned nbits = golden_bmp_field(bmp, GOLDEN_BMP_AT_WIDTH + (oldest ? 4 : 8)) >> 16;
    bmp->top_down = !oldest && height >> 31;
    bmp->compression = oldest ? 0 : golden_bmp_field(bmp, GOLDEN_BMP_AT_COMPRESSION);
    const bool has_masks = bmp->compression == GOLDEN_BMP_BIT_FIELDS ||
                           bmp->compression == GOLDEN_BMP_ALPHA_BIT_FIELDS;
    if (bmp->compression != GOLDEN_BMP_PLAIN && (!has_masks || nbits <= 8))
        return GOLDEN_FAIL(error, GOLDEN_E_HEADER,
                           "is a compressed BMP (%s), which is not read; save it uncompressed, as "
                           "with ImageMagick's '-compress none', or as PNG",
                           bmp->compression <= 2 ? "RLE" : "JPEG, PNG or another method");
    if (nbits == 0 || nbits > 32 || (nbits % 8 != 0 && 8 % nbits != 0))
        return GOLDEN_FAIL(error, GOLDEN_E_HEADER,
                           "a BMP of %u bits a pixel is not read; save it with 1, 2, 4, 8, 16, 24 "
                           "or 32",
                           nbits);
    picture->source.layout.pixel_nbits = nbits;
    const golden_size size = oldest ? (golden_size){width & 0xffff, width >> 16}
                                    : (golden_size){width, bmp->top_down ? 0 - height : height};
    return golden_picture_set_size(picture, size, options, error);
}

static golden_status golden_bmp_read_palette(const golden_bmp_reader *bmp, golden_layout *layout,
                                             golden_error *error) {
    const size_t start = GOLDEN_BMP_AT_HEADER + (size_t)bmp->header_nbytes;
    const size_t step = bmp->header_nbytes == 12 ? 3 : 4;
    const uint32_t stated = step == 3 ? 0 : golden_bmp_field(bmp, GOLDEN_BMP_AT_NCOLORS);
    const uint64_t room = (bmp->start - start) / step, most = 1U << layout->pixel_nbits;
    if (room == 0 || stated > room)
        return GOLDEN_FAIL(error, GOLDEN_E_PALETTE,
                           "its palette does not fit before its pixels" GOLDEN_CURE_WRITER);
    layout->kind = GOLDEN_LAYOUT_INDEXED;
    golden_layout_start_palette(layout, (unsigned)GOLDEN_MIN(stated ? stated : room, most));
    for (size_t i = 0; i < layout->ncolors; i++)
        for (size_t channel = 0; channel < 3; channel++)
            layout->palette[i][channel] = bmp->front[start + i * step + 2 - channel];
    return GOLDEN_OK;
}

/* Without bit fields the fourth byte of a pixel is unused, yet Pillow and SDL store alpha there. As
 * in SDL's reader, it is alpha unless it is 0 throughout. */
static golden_status golden_bmp_find_alpha(golden_picture *picture, bool *found,
                                           golden_error *error) {
    const golden_bmp_reader *bmp = picture->state;
    uint8_t piece[16 * 1024];
    for (uint64_t at = bmp->start; at < bmp->end && !*found; at += sizeof piece) {
        const size_t nbytes = (size_t)GOLDEN_MIN(bmp->end - at, sizeof piece);
        const golden_status status =
            golden_feed_copy(&picture->opened.feed, at, piece, nbytes, error);
        if (status != GOLDEN_OK)
            return status;
        uint32_t all = 0;
        for (size_t i = 0; i < nbytes; i += 4)
            all |= golden_load_le32(piece + i);
        *found = all >> 24;
    }
    return GOLDEN_OK;
}

static golden_status golden_bmp_read_colors(golden_picture *picture, golden_error *error) {
    const golden_bmp_reader *bmp = picture->state;
    golden_layout *layout = &picture->source.layout;
    /* Masks that the header has no room for follow it. */
    const size_t nmasks = bmp->compression == GOLDEN_BMP_PLAIN ? 0
                          : bmp->compression == GOLDEN_BMP_BIT_FIELDS && bmp->header_nbytes < 56
                              ? 3
                              : 4;
    if (bmp->start < GOLDEN_BMP_AT_HEADER + bmp->header_nbytes ||
        (nmasks && bmp->start < GOLDEN_BMP_AT_MASKS + 4 * nmasks))
        return GOLDEN_FAIL(error, GOLDEN_E_HEADER,
                           "its pixels are said to start within its header" GOLDEN_CURE_WRITER);
    if (layout->pixel_nbits <= 8)
        return golden_bmp_read_palette(bmp, layout, error);
    const unsigned nbits = layout->pixel_nbits == 16 ? 5 : 8;
    const uint64_t blue = (1U << nbits) - 1;
    uint64_t masks[4] = {blue << 2 * nbits, blue << nbits, blue, 0};
    for (size_t i = 0; i < nmasks; i++)
        masks[i] = golden_bmp_field(bmp, GOLDEN_BMP_AT_MASKS + 4 * i);
    bool has_alpha = false;
    if (layout->pixel_nbits == 32 && nmasks == 0) {
        const golden_status status = golden_bmp_find_alpha(picture, &has_alpha, error);
        if (status != GOLDEN_OK)
            return status;
    }
    layout->lsb_first = true;
    const char *fault =
        golden_layout_set_masks(layout, (golden_channel_masks){masks[0], masks[1], masks[2],
                                                               has_alpha ? 0xff000000 : masks[3]});
    return fault
               ? GOLDEN_FAIL(error, GOLDEN_E_HEADER, "its bit fields %s" GOLDEN_CURE_WRITER, fault)
               : GOLDEN_OK;
}

/* Where the file should end: after the pixels, or after a colour profile that follows them. */
static uint64_t golden_bmp_file_end(const golden_bmp_reader *bmp) {
    const uint64_t profile =
        GOLDEN_BMP_AT_HEADER + (uint64_t)golden_bmp_field(bmp, GOLDEN_BMP_AT_PROFILE);
    if (bmp->header_nbytes < 124 || profile < bmp->end || profile > bmp->end + 3)
        return bmp->end;
    return profile + golden_bmp_field(bmp, GOLDEN_BMP_AT_PROFILE + 4);
}

/* Reads a pipe into memory, which the feed then owns, until it ends or has a row too many. */
static golden_status golden_bmp_load(golden_picture *picture, golden_error *error) {
    const golden_bmp_reader *bmp = picture->state;
    golden_feed *feed = &picture->opened.feed;
    golden_buffer file = {.allocator = picture->allocator};
    golden_status status = GOLDEN_OK;
    while (status == GOLDEN_OK && feed->nbytes &&
           file.nbytes < golden_bmp_file_end(bmp) + bmp->stride) {
        golden_buffer_append(&file, feed->next, feed->nbytes);
        golden_feed_skip(feed, feed->nbytes);
        status = file.failed ? GOLDEN_FAIL(error, GOLDEN_E_MEMORY,
                                           "out of memory: a BMP from a pipe is held whole")
                             : golden_feed_want(feed, 1, error);
    }
    if (status != GOLDEN_OK) {
        golden_buffer_free(&file);
        return status;
    }
    golden_release(picture->allocator, feed->buffer);
    *feed = golden_feed_of_memory(file.data, file.nbytes);
    feed->buffer = file.data;
    return GOLDEN_OK;
}

/* BMP has no checksum, so bytes to spare are the only sign of a wrong header. Photoshop rounds the
 * file up to a multiple of four, and counts that in its size. */
static golden_status golden_bmp_check_length(golden_picture *picture, golden_error *error) {
    const golden_bmp_reader *bmp = picture->state;
    golden_feed *feed = &picture->opened.feed;
    const uint64_t end = golden_bmp_file_end(bmp);
    const uint64_t stated = golden_bmp_field(bmp, GOLDEN_BMP_AT_FILE_SIZE);
    if (feed->total < bmp->end)
        return golden_feed_truncated(feed->total, error);
    if (feed->total < end)
        picture->oddity = "it ends inside its colour profile, though the pixels are whole";
    const uint64_t next = stated > end && stated - end < 4 ? stated : end;
    if (feed->total <= next)
        return GOLDEN_OK;
    uint8_t start[2] = {0};
    picture->trailing_nbytes = feed->total - next;
    const golden_status status = golden_feed_copy(
        feed, next, start, (size_t)GOLDEN_MIN(picture->trailing_nbytes, sizeof start), error);
    if (status == GOLDEN_OK && memcmp(start, "BM", 2) == 0)
        return golden_second_picture(error);
    return status == GOLDEN_OK && feed->total - end >= bmp->stride
               ? golden_picture_too_long(picture, error)
               : status;
}

static golden_status golden_bmp_fetch(golden_picture *picture, golden_band *band, uint8_t *space,
                                      golden_error *error) {
    const golden_bmp_reader *bmp = picture->state;
    const size_t nbytes = band->nrows * bmp->stride;
    const uint64_t above = (uint64_t)band->y * bmp->stride;
    space += band->place * bmp->stride;
    band->rows = bmp->top_down ? space : space + nbytes - bmp->stride;
    band->stride = bmp->top_down ? (ptrdiff_t)bmp->stride : -(ptrdiff_t)bmp->stride;
    return golden_feed_copy(&picture->opened.feed,
                            bmp->top_down ? bmp->start + above : bmp->end - above - nbytes, space,
                            nbytes, error);
}

golden_status golden_bmp_open(golden_picture *picture, const golden_options *options,
                              golden_error *error) {
    golden_source *source = &picture->source;
    golden_bmp_reader *bmp = golden_allocate_zeroed(picture->allocator, 1, sizeof *bmp);
    if (!bmp)
        return GOLDEN_FAIL_MEMORY(error);
    picture->state = bmp;
    picture->fetch = golden_bmp_fetch;
    golden_status status = golden_feed_want(&picture->opened.feed, sizeof bmp->front, error);
    if (status == GOLDEN_OK)
        status = golden_bmp_read_header(picture, options, error);
    if (status != GOLDEN_OK)
        return status;
    source->row_nbytes = golden_layout_row_nbytes(&source->layout, source->size.width);
    source->space_row_nbytes = bmp->stride = (source->row_nbytes + 3) / 4 * 4;
    bmp->end = bmp->start + (uint64_t)bmp->stride * source->size.height;
    if (!picture->opened.feed.seekable)
        status = golden_bmp_load(picture, error);
    if (status == GOLDEN_OK)
        status = golden_bmp_check_length(picture, error);
    if (status == GOLDEN_OK)
        status = golden_bmp_read_colors(picture, error);
    source->unchecked_indices = golden_layout_has_short_palette(&source->layout);
    return status;
}
