/* PBM, PGM, PPM and PAM as a row source. Samples are scaled as netpbm scales them: from a maxval of
 * up to 255 to 8 bits, and from a larger one to 16. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "image/impostor.h"
#include "input/pnm_text.h"
#include "input/reader.h"

#include <inttypes.h>

typedef struct golden_pnm_reader {
    golden_pnm_text text;
    golden_pnm_header header;
} golden_pnm_reader;

static golden_status golden_pnm_too_bright(const golden_pnm_header *header, uint32_t y,
                                           uint32_t sample, golden_error *error) {
    return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                       "row %" PRIu32 " has the sample %" PRIu32
                       ", above the maxval of %" PRIu32 GOLDEN_CURE_WRITER,
                       y, sample, header->maxval);
}

/* Fills row y with samples of the full range: from the text, or from the raw ones that it holds. */
static golden_status golden_pnm_scale_row(golden_picture *picture, uint32_t y, uint8_t *row,
                                          golden_error *error) {
    golden_pnm_reader *reader = picture->state;
    const golden_pnm_header *header = &reader->header;
    const uint32_t maxval = header->maxval, full = maxval > 255 ? UINT16_MAX : 255;
    const size_t step = maxval > 255 ? 2 : 1;
    uint32_t sample = 0;
    for (size_t at = 0; at < picture->source.row_nbytes; at += step) {
        if (header->plain) {
            const golden_status status =
                golden_pnm_read_number(&reader->text, header->bitmap, "a sample", &sample, error);
            if (status != GOLDEN_OK)
                return status;
        } else {
            sample = step == 2 ? golden_load_be16(row + at) : row[at];
        }
        if (sample > maxval)
            return golden_pnm_too_bright(header, y, sample, error);
        const uint32_t scaled = header->bitmap ? sample : (sample * full + maxval / 2) / maxval;
        row[at] = (uint8_t)(scaled >> 8);
        row[at + step - 1] = (uint8_t)scaled;
    }
    /* A 0 is a whole number, unless this writer pads its numbers. */
    if (reader->text.ended && !header->bitmap && (sample > 0 || reader->text.padded) &&
        sample <= maxval / 10)
        return GOLDEN_FAIL(
            error, GOLDEN_E_TRUNCATED,
            "may be truncated: it ends in the sample %" PRIu32
            ", which could have had more digits; if the file is whole, end it with a newline",
            sample);
    return GOLDEN_OK;
}

/* These formats have no checksum, so bytes to spare are the only sign of a wrong header. */
static golden_status golden_pnm_finish(golden_picture *picture, golden_error *error) {
    golden_pnm_reader *reader = picture->state;
    golden_feed *feed = &picture->opened.feed;
    const bool plain = reader->header.plain;
    const uint64_t end = golden_feed_offset(feed);
    golden_status status = golden_pnm_skip_blanks(&reader->text, plain, error);
    if (status == GOLDEN_OK)
        status = golden_feed_want(feed, 3, error);
    if (status != GOLDEN_OK || (feed->nbytes == 0 && (plain || feed->fetched == end)))
        return status;
    if (golden_is_pnm(feed->next, feed->nbytes))
        return golden_second_picture(error);
    if (!plain && reader->header.crlf)
        return GOLDEN_FAIL(error, GOLDEN_E_LINE_ENDINGS,
                           "its line endings were converted as if it were text; write it in binary "
                           "mode, and mark it -text in .gitattributes");
    /* A narrow picture may end in a line break or two. More blanks than that may be samples. */
    const bool only_blanks = feed->nbytes == 0 && feed->fetched - end <= 4;
    while (status == GOLDEN_OK && !feed->ended &&
           feed->fetched - end < picture->source.row_nbytes) {
        golden_feed_skip(feed, feed->nbytes);
        status = golden_feed_want(feed, 1, error);
    }
    picture->trailing_nbytes = feed->fetched - end;
    if (status == GOLDEN_OK && !only_blanks &&
        (plain || picture->trailing_nbytes >= picture->source.row_nbytes))
        return golden_picture_too_long(picture, error);
    return status;
}

static golden_status golden_pnm_fetch(golden_picture *picture, golden_band *band, uint8_t *space,
                                      golden_error *error) {
    const golden_pnm_header *header = &((const golden_pnm_reader *)picture->state)->header;
    const size_t row_nbytes = picture->source.row_nbytes;
    const bool as_stored =
        !header->plain && (header->bitmap || header->maxval == 255 || header->maxval == UINT16_MAX);
    space += band->place * row_nbytes;
    band->rows = space;
    band->stride = (ptrdiff_t)row_nbytes;
    golden_status status = GOLDEN_OK;
    if (!header->plain)
        status = golden_feed_take(&picture->opened.feed, space, band->nrows * row_nbytes, error);
    for (uint32_t i = 0; i < band->nrows && !as_stored && status == GOLDEN_OK; i++)
        status = golden_pnm_scale_row(picture, band->y + i, space + i * row_nbytes, error);
    return status == GOLDEN_OK && band->y + band->nrows == picture->source.size.height
               ? golden_pnm_finish(picture, error)
               : status;
}

golden_status golden_pnm_open(golden_picture *picture, const golden_options *options,
                              golden_error *error) {
    golden_source *source = &picture->source;
    golden_pnm_reader *reader = golden_allocate_zeroed(picture->allocator, 1, sizeof *reader);
    if (!reader)
        return GOLDEN_FAIL_MEMORY(error);
    picture->state = reader;
    reader->text.feed = &picture->opened.feed;
    const golden_pnm_header *header = &reader->header;
    golden_status status = golden_pnm_read_header(&reader->text, &reader->header, error);
    if (status == GOLDEN_OK)
        status = golden_picture_set_size(picture, header->size, options, error);
    if (status != GOLDEN_OK)
        return status;
    const unsigned depth = header->bitmap && !header->plain ? 1 : header->maxval > 255 ? 16 : 8;
    golden_layout_set_samples(&source->layout, header->nsamples, depth);
    /* In a PBM, 1 is ink. */
    if (header->bitmap) {
        golden_layout_start_palette(&source->layout, 1U << depth);
        memset(source->layout.palette[0], 255, 4);
    }
    source->row_nbytes = golden_layout_row_nbytes(&source->layout, source->size.width);
    source->space_row_nbytes = source->row_nbytes;
    picture->fetch = golden_pnm_fetch;
    return GOLDEN_OK;
}
