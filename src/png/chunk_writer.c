/* Writing chunks. */
#include "png/chunk_writer.h"

#include "base/bytes.h"
#include "kernels/checksum.h"

/* Some decoders hold a whole chunk, and libpng's default limit for that is 8,000,000 bytes. */
#define GOLDEN_PUT_IDAT_MAX ((size_t)1 << 22)

uint8_t *golden_put_chunk_frame(uint8_t *chunk, const char type[4], size_t nbytes) {
    golden_store_be32(chunk, (uint32_t)nbytes);
    memcpy(chunk + 4, type, 4);
    golden_store_be32(chunk + GOLDEN_CHUNK_LEAD_NBYTES + nbytes,
                      golden_crc32(0, chunk + 4, 4 + nbytes));
    return chunk + GOLDEN_CHUNK_FRAME_NBYTES + nbytes;
}

uint8_t *golden_put_head(uint8_t *out, golden_size size, const golden_storage *storage) {
    static const uint8_t signature[] = GOLDEN_PNG_SIGNATURE;
    memcpy(out, signature, sizeof signature); /* IHDR overwrites the NUL */
    out += GOLDEN_PNG_SIGNATURE_NBYTES;
    uint8_t *data = out + GOLDEN_CHUNK_LEAD_NBYTES;
    golden_store_be32(data, size.width);
    golden_store_be32(data + 4, size.height);
    data[8] = (uint8_t)storage->depth;
    data[9] = (uint8_t)storage->color;
    memset(data + 10, 0, 3);
    return golden_put_chunk_frame(out, "IHDR", 13);
}

static uint8_t *golden_put_palette(uint8_t *out, const golden_storage *storage) {
    size_t nalphas = 0;
    for (size_t i = 0; i < storage->ncolors; i++) {
        for (unsigned channel = 0; channel < 3; channel++)
            out[GOLDEN_CHUNK_LEAD_NBYTES + 3 * i + channel] =
                (uint8_t)(storage->palette[i] >> (24 - 8 * channel));
        if ((storage->palette[i] & 255) != 255)
            nalphas = i + 1;
    }
    out = golden_put_chunk_frame(out, "PLTE", 3 * storage->ncolors);
    for (size_t i = 0; i < nalphas; i++)
        out[GOLDEN_CHUNK_LEAD_NBYTES + i] = (uint8_t)storage->palette[i];
    return nalphas ? golden_put_chunk_frame(out, "tRNS", nalphas) : out;
}

uint8_t *golden_put_colors(uint8_t *out, const golden_storage *storage) {
    if (storage->color == GOLDEN_PNG_PALETTE)
        return golden_put_palette(out, storage);
    if (!storage->keyed)
        return out;
    size_t nsamples = storage->color == GOLDEN_PNG_GREY ? 1 : 3;
    for (size_t i = 0; i < nsamples; i++) {
        out[GOLDEN_CHUNK_LEAD_NBYTES + 2 * i] = (uint8_t)(storage->key[i] >> 8);
        out[GOLDEN_CHUNK_LEAD_NBYTES + 2 * i + 1] = (uint8_t)storage->key[i];
    }
    return golden_put_chunk_frame(out, "tRNS", 2 * nsamples);
}

size_t golden_open_image_data(golden_buffer *file) {
    static const uint8_t gap[GOLDEN_CHUNK_LEAD_NBYTES] = {0};
    size_t start = file->nbytes;
    golden_buffer_append(file, gap, sizeof gap);
    return start;
}

void golden_frame_image_data(golden_buffer *file, size_t start) {
    if (file->failed)
        return;
    size_t nbytes = file->nbytes - start - GOLDEN_CHUNK_LEAD_NBYTES;
    size_t nchunks = (nbytes - 1) / GOLDEN_PUT_IDAT_MAX + 1;
    if (!golden_buffer_reserve(file, nchunks * GOLDEN_CHUNK_FRAME_NBYTES))
        return;
    /* Last first, each part moves up by the frames of those before it. */
    for (size_t i = nchunks; i-- > 0;) {
        size_t offset = i * GOLDEN_PUT_IDAT_MAX,
               part = GOLDEN_MIN(nbytes - offset, GOLDEN_PUT_IDAT_MAX);
        uint8_t *from = file->data + start + offset, *chunk = from + i * GOLDEN_CHUNK_FRAME_NBYTES;
        if (i)
            memmove(chunk + GOLDEN_CHUNK_LEAD_NBYTES, from + GOLDEN_CHUNK_LEAD_NBYTES, part);
        golden_put_chunk_frame(chunk, "IDAT", part);
    }
    golden_buffer_resize(file, start + nbytes + nchunks * GOLDEN_CHUNK_FRAME_NBYTES);
}

#ifndef GOLDEN_NO_SMALL_WRITER
void golden_append_image_data(golden_buffer *file, const golden_buffer *stream) {
    size_t start = golden_open_image_data(file);
    golden_buffer_append(file, stream->data, stream->nbytes);
    golden_frame_image_data(file, start);
}
#endif
