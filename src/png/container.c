/* The meaning and the order of a PNG's chunks. */
#include "png/container.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/text.h"
#include "image/impostor.h"
#include "png/inspect.h"

#include <inttypes.h>

static const char golden_color_tag_names[GOLDEN_COLOR_TAGS][5] = {"gAMA", "cHRM", "sRGB", "iCCP",
                                                                  "cICP"};

static unsigned golden_png_nsamples(golden_png_color color) {
    return color == GOLDEN_PNG_RGBA         ? 4
           : color == GOLDEN_PNG_RGB        ? 3
           : color == GOLDEN_PNG_GREY_ALPHA ? 2
                                            : 1;
}

static bool golden_png_allows(unsigned color, unsigned depth) {
    const bool packed = depth == 1 || depth == 2 || depth == 4;
    if (color == GOLDEN_PNG_GREY || color == GOLDEN_PNG_PALETTE)
        return packed || depth == 8 || (depth == 16 && color == GOLDEN_PNG_GREY);
    return (color == GOLDEN_PNG_RGB || color == GOLDEN_PNG_GREY_ALPHA ||
            color == GOLDEN_PNG_RGBA) &&
           (depth == 8 || depth == 16);
}

static golden_status golden_png_ends_early(golden_error *error) {
    return GOLDEN_FAIL(error, GOLDEN_E_TRUNCATED,
                       "truncated: it ends before its image data does; write or fetch it again");
}

/* Begins a chunk that must be there. */
static golden_status golden_png_next(golden_png_container *png, golden_error *error) {
    const golden_status status = golden_chunk_begin(&png->chunk, error);
    return status == GOLDEN_OK && png->chunk.type == 0 ? golden_png_ends_early(error) : status;
}

/* Reads a short chunk whole, so that its CRC is checked before its content is judged. Of a chunk
 * that is too long, only the start is kept. */
static golden_status golden_png_load(golden_png_container *png, uint8_t *data, size_t capacity,
                                     golden_error *error) {
    const golden_status status =
        golden_chunk_read(&png->chunk, data, GOLDEN_MIN(png->chunk.nbytes, capacity), error);
    return status == GOLDEN_OK ? golden_chunk_end(&png->chunk, error) : status;
}

static golden_status golden_png_check_signature(const uint8_t *start, size_t nbytes,
                                                golden_error *error) {
    const size_t common = GOLDEN_MIN(nbytes, GOLDEN_PNG_SIGNATURE_NBYTES);
    if (nbytes > 0 && memcmp(start, GOLDEN_PNG_SIGNATURE, common) == 0)
        return nbytes >= GOLDEN_PNG_SIGNATURE_NBYTES
                   ? GOLDEN_OK
                   : GOLDEN_FAIL(error, GOLDEN_E_TRUNCATED,
                                 "truncated within the signature; write or fetch it again");
    /* The signature holds CR LF and a lone LF so that a conversion either way shows here. */
    if (nbytes > 4 && memcmp(start, GOLDEN_PNG_SIGNATURE, 4) == 0 &&
        (start[4] == '\r' || start[4] == '\n'))
        return GOLDEN_FAIL(error, GOLDEN_E_LINE_ENDINGS,
                           "its line endings were converted as if it were text; put '*.png -text' "
                           "in .gitattributes, write it in binary mode, and restore the file");
    return golden_name_impostor(start, nbytes, "PNG", error);
}

golden_status golden_png_read_header(golden_png_container *png, golden_error *error) {
    golden_feed *feed = png->chunk.feed;
    golden_status status = golden_feed_want(feed, GOLDEN_SIGNATURE_LOOK_NBYTES, error);
    if (status == GOLDEN_OK)
        status = golden_png_check_signature(feed->next, feed->nbytes, error);
    if (status != GOLDEN_OK)
        return status;
    golden_feed_skip(feed, GOLDEN_PNG_SIGNATURE_NBYTES);
    status = golden_png_next(png, error);
    if (status != GOLDEN_OK)
        return status;
    if (png->chunk.type == GOLDEN_CHUNK('C', 'g', 'B', 'I'))
        return GOLDEN_FAIL(error, GOLDEN_E_CGBI,
                           "is in Xcode's CgBI format, not standard PNG; use the source image, or "
                           "run 'xcrun pngcrush -revert-iphone-optimizations'");
    uint8_t data[13];
    if (png->chunk.type != GOLDEN_IHDR || png->chunk.nbytes != sizeof data)
        return GOLDEN_FAIL(error, GOLDEN_E_HEADER,
                           "it does not start with an IHDR chunk of 13 bytes" GOLDEN_CURE_DAMAGED);
    status = golden_png_load(png, data, sizeof data, error);
    if (status != GOLDEN_OK)
        return status;
    if (!golden_png_allows(data[9], data[8]))
        return GOLDEN_FAIL(error, GOLDEN_E_HEADER,
                           "PNG has no colour type %d of depth %d" GOLDEN_CURE_WRITER, data[9],
                           data[8]);
    if (data[10] != 0 || data[11] != 0 || data[12] > 1)
        return GOLDEN_FAIL(error, GOLDEN_E_HEADER,
                           "unknown compression, filter or interlace method" GOLDEN_CURE_WRITER);
    png->info = (golden_png_info){golden_load_be32(data), golden_load_be32(data + 4), data[8],
                                  (golden_png_color)data[9], data[12] == 1};
    if (png->info.width == 0 || png->info.height == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_HEADER, "its width or height is 0" GOLDEN_CURE_WRITER);
    return GOLDEN_OK;
}

golden_status golden_png_inspect(const void *png, size_t nbytes, golden_png_info *info,
                                 golden_error *error) {
    golden_feed feed = golden_feed_of_memory(png, nbytes);
    golden_png_container container = {.chunk = {.feed = &feed}};
    const golden_status status = golden_png_read_header(&container, error);
    *info = container.info;
    return status;
}

static golden_png_oddities *golden_png_notes(golden_png_container *png) {
    return png->past_head ? &png->tail : &png->head;
}

static golden_status golden_png_read_palette(golden_png_container *png, golden_error *error) {
    uint8_t data[3 * 256] = {0};
    const uint32_t nbytes = png->chunk.nbytes;
    const golden_status status = golden_png_load(png, data, sizeof data, error);
    if (status != GOLDEN_OK)
        return status;
    /* Unless the pixels are indices, a palette changes none. In a colour image it is a suggestion,
     * which libpng takes to cancel a tRNS that came before it. */
    const bool grey = golden_png_nsamples(png->info.color) < 3,
               late = png->has_palette || png->past_head;
    if (png->info.color != GOLDEN_PNG_PALETTE && (grey || late)) {
        golden_png_notes(png)->needless_palette = true;
        return GOLDEN_OK;
    }
    if (late)
        return GOLDEN_FAIL(error, GOLDEN_E_PALETTE,
                           "a second palette, or one after the image data" GOLDEN_CURE_WRITER);
    if (png->has_transparency)
        return GOLDEN_FAIL(error, GOLDEN_E_TRANSPARENCY,
                           "the tRNS chunk comes before the palette" GOLDEN_CURE_WRITER);
    png->has_palette = true;
    if (png->info.color != GOLDEN_PNG_PALETTE)
        return GOLDEN_OK;
    if (nbytes == 0 || nbytes > sizeof data || nbytes % 3 != 0)
        return GOLDEN_FAIL(
            error, GOLDEN_E_PALETTE,
            "a palette of %" PRIu32 " bytes is not 1 to 256 colours" GOLDEN_CURE_WRITER, nbytes);
    golden_layout_start_palette(png->layout, nbytes / 3);
    for (size_t i = 0; i < png->layout->ncolors; i++)
        memcpy(png->layout->palette[i], data + 3 * i, 3);
    return GOLDEN_OK;
}

static void golden_png_set_key(golden_png_container *png, const uint8_t *data) {
    golden_layout *layout = png->layout;
    const unsigned used_bits = (1U << png->info.depth) - 1;
    if (layout->kind == GOLDEN_LAYOUT_INDEXED) {
        layout->palette[golden_load_be16(data) & used_bits][3] = 0;
        return;
    }
    const size_t step = png->info.color == GOLDEN_PNG_RGB ? 2 : 0;
    layout->keyed = true;
    for (size_t i = 0; i < 3; i++)
        layout->key[i] = (uint16_t)(golden_load_be16(data + i * step) & used_bits);
}

static golden_status golden_png_read_transparency(golden_png_container *png, golden_error *error) {
    uint8_t data[256] = {0};
    const uint32_t nbytes = png->chunk.nbytes;
    const golden_png_color color = png->info.color;
    const golden_status status = golden_png_load(png, data, sizeof data, error);
    if (status != GOLDEN_OK)
        return status;
    if (color == GOLDEN_PNG_RGBA || color == GOLDEN_PNG_GREY_ALPHA) {
        golden_png_notes(png)->needless_transparency = true;
        return GOLDEN_OK;
    }
    const bool indexed = color == GOLDEN_PNG_PALETTE;
    const char *fault = png->past_head                 ? "comes after the image data"
                        : png->has_transparency        ? "is repeated"
                        : indexed && !png->has_palette ? "comes before the palette"
                        : indexed
                            ? (nbytes > png->layout->ncolors ? "is longer than the palette" : NULL)
                        : nbytes != 2 * golden_png_nsamples(color) ? "has the wrong length"
                                                                   : NULL;
    if (fault)
        return GOLDEN_FAIL(error, GOLDEN_E_TRANSPARENCY,
                           "the tRNS chunk %s, so its transparency is in doubt" GOLDEN_CURE_WRITER,
                           fault);
    png->has_transparency = true;
    if (!indexed)
        golden_png_set_key(png, data);
    for (size_t i = 0; indexed && i < nbytes; i++)
        png->layout->palette[i][3] = data[i];
    return GOLDEN_OK;
}

/* Any chunk but IDAT. */
static golden_status golden_png_read_other(golden_png_container *png, golden_error *error) {
    golden_chunk_reader *chunk = &png->chunk;
    if (chunk->type == GOLDEN_PLTE)
        return golden_png_read_palette(png, error);
    if (chunk->type == GOLDEN_TRNS)
        return golden_png_read_transparency(png, error);
    bool damaged = false, cut = false;
    const golden_status status =
        golden_chunk_pass(chunk, &damaged, png->past_head ? &cut : NULL, error);
    if (cut)
        memcpy(png->tail.cut, chunk->name, sizeof chunk->name);
    if (status != GOLDEN_OK)
        return status;
    if (chunk->type == GOLDEN_IHDR)
        return GOLDEN_FAIL(error, GOLDEN_E_CHUNK, "a second IHDR chunk" GOLDEN_CURE_WRITER);
    if (chunk->type == GOLDEN_ACTL && !png->first_frame)
        return GOLDEN_FAIL(error, GOLDEN_E_ANIMATED,
                           "is an animated PNG (APNG), whose later frames would go unchecked; to "
                           "compare its still image alone, give --first-frame (@first-frame in a "
                           "manifest, first_frame in C)");
    if (chunk->name[0] <= 'Z' && chunk->type != GOLDEN_IEND)
        return GOLDEN_FAIL(error, GOLDEN_E_UNKNOWN_CHUNK,
                           "the critical chunk %s is unknown, and may change the pixels; save the "
                           "file as standard PNG",
                           chunk->name);
    if (damaged && !golden_png_notes(png)->damaged[0])
        memcpy(golden_png_notes(png)->damaged, chunk->name, sizeof chunk->name);
    for (size_t i = 0; i < GOLDEN_COLOR_TAGS && !png->past_head; i++)
        if (!png->color_tags[i] && strcmp(chunk->name, golden_color_tag_names[i]) == 0)
            png->color_tags[i] = ((uint64_t)chunk->nbytes + 1) << 32 | chunk->crc;
    return GOLDEN_OK;
}

golden_status golden_png_read_head(golden_png_container *png, golden_error *error) {
    golden_layout_set_samples(png->layout, golden_png_nsamples(png->info.color), png->info.depth);
    golden_status status = golden_png_next(png, error);
    while (status == GOLDEN_OK && png->chunk.type != GOLDEN_IDAT) {
        if (png->chunk.type == GOLDEN_IEND)
            return GOLDEN_FAIL(error, GOLDEN_E_TOO_LITTLE_DATA,
                               "it has no image data" GOLDEN_CURE_WRITER);
        status = golden_png_read_other(png, error);
        if (status == GOLDEN_OK)
            status = golden_png_next(png, error);
    }
    png->past_head = true;
    if (status == GOLDEN_OK && png->info.color == GOLDEN_PNG_PALETTE && !png->has_palette)
        return GOLDEN_FAIL(error, GOLDEN_E_PALETTE,
                           "no palette comes before the image data" GOLDEN_CURE_WRITER);
    return status;
}

static golden_status golden_png_leave_data_chunk(golden_png_container *png, golden_error *error) {
    const golden_status status = golden_chunk_end(&png->chunk, error);
    return status == GOLDEN_OK ? golden_chunk_begin(&png->chunk, error) : status;
}

golden_status golden_png_read_data(void *container, uint8_t *buffer, size_t capacity,
                                   size_t *nbytes, golden_error *error) {
    golden_png_container *png = container;
    golden_status status = GOLDEN_OK;
    *nbytes = 0;
    while (status == GOLDEN_OK && *nbytes < capacity && png->chunk.type == GOLDEN_IDAT) {
        const size_t piece = GOLDEN_MIN(capacity - *nbytes, png->chunk.left);
        status = piece ? golden_chunk_read(&png->chunk, buffer + *nbytes, piece, error)
                       : golden_png_leave_data_chunk(png, error);
        *nbytes += piece;
    }
    png->data_failed = status != GOLDEN_OK;
    return status;
}

golden_status golden_png_read_tail(golden_png_container *png, bool whole, golden_error *error) {
    golden_chunk_reader *chunk = &png->chunk;
    golden_status status = GOLDEN_OK;
    while (status == GOLDEN_OK && chunk->type == GOLDEN_IDAT)
        status = golden_png_leave_data_chunk(png, error);
    while (status == GOLDEN_OK && chunk->type != 0) {
        png->tail.late_data |= chunk->type == GOLDEN_IDAT && chunk->nbytes > 0;
        if (png->tail.late_data && !whole)
            return GOLDEN_FAIL(error, GOLDEN_E_CHUNK,
                               "another chunk stands amid the image data" GOLDEN_CURE_WRITER);
        /* A file cut within IEND has lost nothing but its end. */
        if (chunk->type == GOLDEN_IEND && chunk->nbytes == 0) {
            status = golden_feed_want(chunk->feed, 4, error);
            if (status != GOLDEN_OK || chunk->feed->nbytes < 4)
                break;
        }
        status = chunk->type == GOLDEN_IDAT ? golden_chunk_end(chunk, error)
                                            : golden_png_read_other(png, error);
        if (status == GOLDEN_OK && chunk->type == GOLDEN_IEND)
            return golden_chunk_pass_trailer(chunk, &png->tail.trailing_nbytes, error);
        if (status == GOLDEN_OK)
            status = golden_chunk_begin(chunk, error);
    }
    png->tail.no_end = true;
    return status;
}

golden_status golden_png_diagnose(golden_png_container *png, golden_status status,
                                  golden_error *error) {
    if (png->data_failed)
        return status;
    if (png->chunk.type == GOLDEN_IDAT) {
        golden_error deeper;
        if (golden_chunk_end(&png->chunk, &deeper) == GOLDEN_E_CRC)
            return GOLDEN_FAIL(error, GOLDEN_E_CRC, "%s", deeper.message);
        png->chunk.feed->named = false;
    }
    if (status != GOLDEN_E_TRUNCATED)
        return status;
    const golden_status in_tail = golden_png_read_tail(png, false, error);
    if (in_tail != GOLDEN_OK)
        return in_tail;
    if (png->tail.no_end)
        return golden_png_ends_early(error);
    return GOLDEN_FAIL(
        error, GOLDEN_E_TOO_LITTLE_DATA,
        "too little image data: its compressed stream is truncated" GOLDEN_CURE_WRITER);
}

static void golden_png_warn_of(const golden_png_oddities *odd, const char *name,
                               golden_warnings *warnings) {
    if (odd->damaged[0])
        golden_warn(warnings, "%s: bad CRC in the %s chunk, which cannot change pixels", name,
                    odd->damaged);
    if (odd->needless_transparency)
        golden_warn(warnings, "%s: a tRNS chunk beside an alpha channel is ignored", name);
    if (odd->needless_palette)
        golden_warn(warnings, "%s: a palette that the pixels have no use for is ignored", name);
    if (odd->late_data)
        golden_warn(warnings, "%s: an IDAT chunk after the end of the image data is ignored", name);
    if (odd->lone_end)
        golden_warn(warnings,
                    "%s: an empty deflate block has an incomplete code, which cannot change pixels",
                    name);
    if (odd->cut[0])
        golden_warn(warnings, "%s: cut short inside the %s chunk, though the image data is whole",
                    name, odd->cut);
    else if (odd->no_end)
        golden_warn(warnings, "%s: no IEND chunk, though the image data is whole", name);
    if (odd->trailing_nbytes)
        golden_warn(warnings, "%s: ignored %s byte%s after IEND", name,
                    golden_grouped(odd->trailing_nbytes).text, odd->trailing_nbytes > 1 ? "s" : "");
}

void golden_png_warn(const golden_png_container *png, const char *name, golden_warnings *warnings) {
    golden_png_warn_of(&png->head, name, warnings);
    golden_png_warn_of(&png->tail, name, warnings);
}

const char *golden_png_other_color_tag(const golden_png_container *a,
                                       const golden_png_container *b) {
    for (size_t i = 0; i < GOLDEN_COLOR_TAGS; i++)
        if (a->color_tags[i] != b->color_tags[i])
            return golden_color_tag_names[i];
    return NULL;
}
