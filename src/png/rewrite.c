/* New image data in the old file.
 *
 * Every chunk that is not about how the pixels are stored is copied as it is, in its place. Where a
 * chunk could not survive the change, the change gives way: to the same colour type and depth, or
 * to a plain copy of the file. */
#include "png/rewrite.h"
#include "base/bytes.h"
#include "png/chunk_writer.h"
#include "png/inspect.h"
#include "png/smallest.h"

#ifndef GOLDEN_NO_SMALL_WRITER

typedef struct golden_old_chunk {
    const uint8_t *type, *data;
    size_t nbytes;
} golden_old_chunk;

/* What the file's chunks allow. */
typedef struct golden_old_file {
    const uint8_t *bytes;
    size_t nbytes;
    golden_storage storage;
    golden_storage_family family;
    bool keeps_storage, keeps_all;
} golden_old_file;

/* Reads the chunk at *offset, and moves past it. False when no whole chunk is left. */
static bool golden_old_next(const golden_old_file *old, size_t *offset, golden_old_chunk *chunk) {
    const uint8_t *at = old->bytes + *offset;
    size_t left = old->nbytes - *offset;
    if (left < GOLDEN_CHUNK_FRAME_NBYTES || golden_load_be32(at) > left - GOLDEN_CHUNK_FRAME_NBYTES)
        return false;
    *chunk = (golden_old_chunk){at + 4, at + GOLDEN_CHUNK_LEAD_NBYTES, golden_load_be32(at)};
    *offset += GOLDEN_CHUNK_FRAME_NBYTES + chunk->nbytes;
    return true;
}

/* `types` is a list of types with a blank between each two. */
static bool golden_old_is(const golden_old_chunk *chunk, const char *types) {
    for (size_t i = 0, length = strlen(types); i < length; i += 5)
        if (memcmp(chunk->type, types + i, 4) == 0)
            return true;
    return false;
}

static void golden_old_read_palette(golden_storage *storage, const golden_old_chunk *chunk) {
    storage->ncolors = GOLDEN_MIN(chunk->nbytes / 3, (size_t)1 << storage->depth);
    for (size_t i = 0; i < storage->ncolors; i++)
        storage->palette[i] = golden_load_be32(chunk->data + 3 * i) | 255;
}

static void golden_old_read_alphas(golden_storage *storage, const golden_old_chunk *chunk) {
    for (size_t i = 0; i < GOLDEN_MIN(chunk->nbytes, storage->ncolors); i++)
        storage->palette[i] = (storage->palette[i] & ~255u) | chunk->data[i];
}

static void golden_old_weigh(golden_old_file *old, const golden_old_chunk *chunk) {
    golden_png_color color = old->storage.color;
    if (color == GOLDEN_PNG_PALETTE && golden_old_is(chunk, "PLTE")) {
        golden_old_read_palette(&old->storage, chunk);
    } else if (golden_old_is(chunk, "tRNS")) {
        golden_old_read_alphas(&old->storage, chunk);
    } else if (golden_old_is(chunk, "iCCP cICP")) {
        bool grey = color == GOLDEN_PNG_GREY || color == GOLDEN_PNG_GREY_ALPHA;
        old->family = grey ? GOLDEN_FAMILY_GREY : GOLDEN_FAMILY_COLOR;
    } else if (golden_old_is(chunk, "PLTE bKGD hIST pCAL sBIT")) {
        old->keeps_storage = true; /* these speak of the stored samples */
    } else if (!golden_old_is(
                   chunk,
                   "IHDR IDAT IEND iDOT cHRM cLLI cLLi gAMA mDCV mDCv sCAL sPLT sRGB sTER tIME")) {
        /* A capital last letter says that the chunk may depend on the image data, as a signature
         * does. */
        old->keeps_all |= !(chunk->type[3] & 0x20);
    }
}

static void golden_old_rewrite(const golden_old_file *old, golden_size size,
                               const golden_smallest *smallest, golden_buffer *file) {
    uint8_t made[GOLDEN_PUT_COLORS_MAX];
    golden_buffer_append(file, made,
                         (size_t)(golden_put_head(made, size, &smallest->storage) - made));
    bool has_image = false;
    golden_old_chunk chunk;
    for (size_t offset = GOLDEN_PUT_HEAD_NBYTES; golden_old_next(old, &offset, &chunk);) {
        if (!has_image && golden_old_is(&chunk, "IDAT")) {
            if (!old->keeps_storage)
                golden_buffer_append(file, made,
                                     (size_t)(golden_put_colors(made, &smallest->storage) - made));
            golden_append_image_data(file, &smallest->stream);
            has_image = true;
        }
        /* Apple's iDOT is an index of offsets into the old image data. */
        if (!golden_old_is(&chunk, old->keeps_storage ? "IDAT iDOT" : "IDAT iDOT PLTE tRNS"))
            golden_buffer_append(file, chunk.data - GOLDEN_CHUNK_LEAD_NBYTES,
                                 GOLDEN_CHUNK_FRAME_NBYTES + chunk.nbytes);
    }
}

golden_status golden_png_rewrite(const void *png, size_t nbytes, const golden_image *image,
                                 golden_buffer *file, golden_error *error) {
    golden_old_file *old = &(golden_old_file){.bytes = png, .nbytes = nbytes};
    golden_png_info info;
    golden_status status = golden_png_inspect(old->bytes, old->nbytes, &info, error);
    if (status != GOLDEN_OK)
        return status;
    old->storage = (golden_storage){.color = info.color, .depth = info.depth};
    golden_old_chunk chunk;
    for (size_t offset = GOLDEN_PNG_SIGNATURE_NBYTES; golden_old_next(old, &offset, &chunk);)
        golden_old_weigh(old, &chunk);
    if (old->keeps_all) {
        golden_buffer_append(file, old->bytes, old->nbytes);
        return GOLDEN_OK;
    }

    golden_frame frame = golden_image_frame(image);
    golden_pixels pixels;
    golden_smallest smallest = {0};
    golden_smallest_options options = {.family = old->family,
                                       .storage = old->keeps_storage ? &old->storage : NULL,
                                       .allocator = file->allocator,
                                       .patient = true};
    status = golden_pixels_open(&pixels, &frame, file->allocator, error);
    if (status == GOLDEN_OK)
        status = golden_find_smallest(&pixels, &options, &smallest, error);
    if (status == GOLDEN_OK)
        golden_old_rewrite(old, (golden_size){info.width, info.height}, &smallest, file);
    golden_buffer_free(&smallest.stream);
    golden_pixels_close(&pixels);
    return status;
}

#endif
