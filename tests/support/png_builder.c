/* A naive PNG encoder for tests. */
#include "support/png_builder.h"

#include "base/bytes.h"
#include "support/deflate_builder.h"
#include "support/test.h"

#include <stdlib.h>

const struct test_png_format test_png_formats[TEST_PNG_NFORMATS] = {
    {GOLDEN_PNG_GREY, 1},        {GOLDEN_PNG_GREY, 2},    {GOLDEN_PNG_GREY, 4},
    {GOLDEN_PNG_GREY, 8},        {GOLDEN_PNG_GREY, 16},   {GOLDEN_PNG_RGB, 8},
    {GOLDEN_PNG_RGB, 16},        {GOLDEN_PNG_PALETTE, 1}, {GOLDEN_PNG_PALETTE, 2},
    {GOLDEN_PNG_PALETTE, 4},     {GOLDEN_PNG_PALETTE, 8}, {GOLDEN_PNG_GREY_ALPHA, 8},
    {GOLDEN_PNG_GREY_ALPHA, 16}, {GOLDEN_PNG_RGBA, 8},    {GOLDEN_PNG_RGBA, 16}};

/* ---- Pictures ---- */

static size_t count_samples(const test_png *png) {
    return (size_t)png->info.width * png->info.height * png->nchannels;
}

test_png test_png_new(uint32_t width, uint32_t height, golden_png_color color, unsigned depth) {
    static const uint8_t nchannels[] = {1, 0, 3, 1, 2, 0, 4};
    test_png png = {.info = {width, height, depth, color, false}, .nchannels = nchannels[color]};
    png.samples = test_allocate(count_samples(&png) * sizeof *png.samples);
    png.ncolors = color == GOLDEN_PNG_PALETTE ? 1U << depth : 0;
    for (unsigned i = 0; i < png.ncolors; i++)
        memset(png.palette[i], (int)(i * 255 / ((1U << depth) - 1)), 3);
    return png;
}

test_png test_png_noise(uint32_t width, uint32_t height, golden_png_color color, unsigned depth) {
    uint64_t random = width;
    test_png png = test_png_new(width, height, color, depth);
    test_png_randomize(&png, &random);
    png.filter = TEST_FILTER_CYCLE;
    return png;
}

test_png test_png_copy(const test_png *png) {
    const size_t nbytes = count_samples(png) * sizeof *png->samples;
    test_png copy = *png;
    copy.samples = memcpy(test_allocate(nbytes), png->samples, nbytes);
    return copy;
}

void test_png_free(test_png *png) {
    free(png->samples);
    png->samples = NULL;
}

uint16_t *test_png_pixel(const test_png *png, uint32_t x, uint32_t y) {
    return png->samples + ((size_t)y * png->info.width + x) * png->nchannels;
}

void test_png_randomize(test_png *png, uint64_t *random) {
    const bool indexed = png->info.color == GOLDEN_PNG_PALETTE;
    for (size_t i = 0; i < count_samples(png); i++)
        png->samples[i] =
            (uint16_t)test_below(random, indexed ? png->ncolors : 1U << png->info.depth);
    for (unsigned i = 0; i < 3 * png->ncolors; i++)
        png->palette[i / 3][i % 3] = (uint8_t)test_random(random);
}

void test_png_set_key(test_png *png, uint32_t x, uint32_t y) {
    const uint16_t *pixel = test_png_pixel(png, x, y);
    png->trns_nbytes = 2 * png->nchannels;
    for (unsigned i = 0; i < png->trns_nbytes; i++)
        png->trns[i] = (uint8_t)(i % 2 ? pixel[i / 2] : pixel[i / 2] >> 8);
}

void test_png_color(const test_png *png, uint32_t x, uint32_t y, uint16_t rgba[4]) {
    const uint16_t *pixel = test_png_pixel(png, x, y);
    if (png->info.color == GOLDEN_PNG_PALETTE) {
        for (int i = 0; i < 3; i++)
            rgba[i] = (uint16_t)(png->palette[*pixel][i] * 257);
        rgba[3] = (uint16_t)(*pixel < png->trns_nbytes ? png->trns[*pixel] * 257 : 65535);
        return;
    }
    const unsigned scale = 65535 / ((1U << png->info.depth) - 1);
    bool keyed = png->trns_nbytes != 0;
    for (size_t i = 0; i < 3; i++) {
        const size_t channel = png->nchannels < 3 ? 0 : i;
        rgba[i] = (uint16_t)(pixel[channel] * scale);
        keyed = keyed && pixel[channel] == golden_load_be16(png->trns + 2 * channel);
    }
    if (png->nchannels % 2 == 0)
        rgba[3] = (uint16_t)(pixel[png->nchannels - 1] * scale);
    else
        rgba[3] = keyed ? 0 : 65535;
}

/* ---- Encoding ---- */

typedef struct pass {
    uint32_t x, y, dx, dy;
} pass;

static size_t pack_row(const test_png *png, pass grid, uint32_t y, uint8_t *row) {
    const unsigned depth = png->info.depth;
    size_t nbits = 0;
    for (uint32_t x = grid.x; x < png->info.width; x += grid.dx)
        for (unsigned channel = 0; channel < png->nchannels; channel++, nbits += depth) {
            const unsigned sample = test_png_pixel(png, x, y)[channel];
            if (depth == 16) {
                row[nbits / 8] = (uint8_t)(sample >> 8);
                row[nbits / 8 + 1] = (uint8_t)sample;
            } else {
                row[nbits / 8] |= (uint8_t)(sample << (8 - depth - nbits % 8));
            }
        }
    return (nbits + 7) / 8;
}

int test_png_predict(unsigned filter, int left, int above, int corner) {
    if (filter < 4)
        return filter == 0 ? 0 : filter == 1 ? left : filter == 2 ? above : (left + above) / 2;
    const int guess = left + above - corner;
    if (abs(guess - left) <= abs(guess - above) && abs(guess - left) <= abs(guess - corner))
        return left;
    return abs(guess - above) <= abs(guess - corner) ? above : corner;
}

static void put_pass(const test_png *png, pass grid, golden_buffer *rows) {
    const size_t step = (png->nchannels * png->info.depth + 7) / 8;
    const size_t capacity =
        ((size_t)png->info.width + 1) * step; /* a pixel of zeros, then the row */
    uint8_t *row = test_allocate(capacity), *above = test_allocate(capacity);
    for (uint32_t y = grid.y; y < png->info.height && grid.x < png->info.width; y += grid.dy) {
        memcpy(above, row, capacity);
        memset(row, 0, capacity);
        const size_t nbytes = pack_row(png, grid, y, row + step);
        const unsigned filter = png->filters                       ? png->filters[y]
                                : png->filter == TEST_FILTER_CYCLE ? y % 5
                                                                   : png->filter;
        if (!golden_buffer_reserve(rows, 1 + nbytes))
            abort();
        uint8_t *out = rows->data + rows->nbytes;
        *out++ = (uint8_t)filter;
        for (size_t i = 0; i < nbytes; i++)
            out[i] = (uint8_t)(row[step + i] -
                               test_png_predict(filter, row[i], above[step + i], above[i]));
        golden_buffer_resize(rows, rows->nbytes + 1 + nbytes);
    }
    free(row);
    free(above);
}

golden_buffer test_png_rows(const test_png *png) {
    static const pass adam7[7] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                  {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    golden_buffer rows = {0};
    if (!png->info.interlaced)
        put_pass(png, (pass){0, 0, 1, 1}, &rows);
    for (int i = 0; png->info.interlaced && i < 7; i++)
        put_pass(png, adam7[i], &rows);
    return rows;
}

void test_png_adopt_rows(test_png *png, const golden_buffer *rows) {
    const unsigned depth = png->info.depth;
    const size_t step = (png->nchannels * depth + 7) / 8;
    const size_t nbytes = rows->nbytes / png->info.height - 1;
    uint8_t *row = test_allocate(step + nbytes), *above = test_allocate(step + nbytes);
    for (uint32_t y = 0; y < png->info.height; y++) {
        const uint8_t *in = rows->data + y * (nbytes + 1);
        memcpy(above, row, step + nbytes);
        for (size_t i = 0; i < nbytes; i++)
            row[step + i] =
                (uint8_t)(in[1 + i] + test_png_predict(in[0], row[i], above[step + i], above[i]));
        for (size_t i = 0; i < (size_t)png->info.width * png->nchannels; i++) {
            const uint8_t *at = row + step + i * depth / 8;
            test_png_pixel(png, 0, y)[i] =
                depth == 16 ? golden_load_be16(at)
                            : (uint16_t)((unsigned)*at >> (8 - depth - i * depth % 8) &
                                         ((1U << depth) - 1));
        }
    }
    free(row);
    free(above);
}

/* One fixed block, whose matches all lie one pixel back. */
static void put_runs(test_deflate *deflate, const golden_buffer *rows, unsigned distance) {
    test_put_fixed(deflate, true);
    for (size_t at = 0; at < rows->nbytes; at = deflate->plain.nbytes) {
        unsigned length = 0;
        while (at >= distance && at + length < rows->nbytes && length < 258 &&
               rows->data[at + length] == rows->data[at + length - distance])
            length++;
        if (length >= 3)
            test_put_match(deflate, length, distance);
        else
            test_put_literal(deflate, rows->data[at]);
    }
    test_put_end(deflate);
}

golden_buffer test_png_deflate(const test_png *png, const golden_buffer *rows) {
    test_deflate deflate = test_deflate_begin();
    if (png->compressed || rows->nbytes == 0)
        put_runs(&deflate, rows, (png->nchannels * png->info.depth + 7) / 8);
    for (size_t at = deflate.plain.nbytes; at < rows->nbytes; at += 65535)
        test_put_stored(&deflate, rows->nbytes - at <= 65535, rows->data + at,
                        GOLDEN_MIN(rows->nbytes - at, 65535));
    test_deflate_end(&deflate);
    golden_buffer_free(&deflate.plain);
    return deflate.stream;
}

golden_buffer test_png_wrap(const test_png *png, const golden_buffer *stream) {
    uint8_t header[13] = {[8] = (uint8_t)png->info.depth,
                          [9] = (uint8_t)png->info.color,
                          [12] = png->info.interlaced};
    golden_store_be32(header, png->info.width);
    golden_store_be32(header + 4, png->info.height);
    golden_buffer file = {0};
    golden_buffer_append(&file, "\211PNG\r\n\032\n", 8);
    test_png_append(&file, "IHDR", header, sizeof header);
    if (png->ncolors)
        test_png_append(&file, "PLTE", png->palette, (size_t)png->ncolors * 3);
    if (png->trns_nbytes)
        test_png_append(&file, "tRNS", png->trns, png->trns_nbytes);
    const size_t piece = png->idat_nbytes ? png->idat_nbytes : stream->nbytes;
    for (size_t at = 0; at < stream->nbytes; at += piece)
        test_png_append(&file, "IDAT", stream->data + at, GOLDEN_MIN(piece, stream->nbytes - at));
    test_png_append(&file, "IEND", "", 0);
    return file;
}

golden_buffer test_png_encode(const test_png *png) {
    golden_buffer rows = test_png_rows(png), stream = test_png_deflate(png, &rows);
    const golden_buffer file = test_png_wrap(png, &stream);
    golden_buffer_free(&rows);
    golden_buffer_free(&stream);
    return file;
}

golden_input test_png_input(const golden_buffer *file) {
    return golden_from_memory(file->data, file->nbytes);
}

/* ---- Chunks ---- */

/* The size of the chunk at `at`, with its 12 bytes of framing, or 0 if it is not whole. */
static size_t chunk_nbytes(const golden_buffer *file, size_t at) {
    if (file->nbytes < at + 12 || golden_load_be32(file->data + at) > file->nbytes - at - 12)
        return 0;
    return (size_t)golden_load_be32(file->data + at) + 12;
}

static void repair_crc(golden_buffer *file, size_t at) {
    const size_t nbytes = chunk_nbytes(file, at);
    golden_store_be32(file->data + at + nbytes - 4, test_crc32(0, file->data + at + 4, nbytes - 8));
}

void test_png_append(golden_buffer *file, const char *type, const void *data, size_t nbytes) {
    const size_t at = file->nbytes;
    uint8_t length[4];
    golden_store_be32(length, (uint32_t)nbytes);
    golden_buffer_append(file, length, 4);
    golden_buffer_append(file, type, 4);
    golden_buffer_append(file, data, nbytes);
    golden_buffer_append(file, "crc.", 4);
    repair_crc(file, at);
}

size_t test_png_find(const golden_buffer *file, const char *type) {
    for (size_t at = 8; chunk_nbytes(file, at); at += chunk_nbytes(file, at))
        if (memcmp(file->data + at + 4, type, 4) == 0)
            return at;
    abort();
}

void test_png_insert(golden_buffer *file, const char *before, const char *type, const void *data,
                     size_t nbytes) {
    const size_t at = test_png_find(file, before);
    golden_buffer longer = {0};
    golden_buffer_append(&longer, file->data, at);
    test_png_append(&longer, type, data, nbytes);
    golden_buffer_append(&longer, file->data + at, file->nbytes - at);
    golden_buffer_free(file);
    *file = longer;
}

void test_png_remove(golden_buffer *file, const char *type) {
    const size_t at = test_png_find(file, type), nbytes = chunk_nbytes(file, at);
    memmove(file->data + at, file->data + at + nbytes, file->nbytes - at - nbytes);
    golden_buffer_resize(file, file->nbytes - nbytes);
}

void test_png_spoil_crc(golden_buffer *file, const char *type) {
    const size_t at = test_png_find(file, type);
    file->data[at + chunk_nbytes(file, at) - 1] ^= 1;
}

void test_png_repair_crcs(golden_buffer *file) {
    for (size_t at = 8; chunk_nbytes(file, at); at += chunk_nbytes(file, at))
        repair_crc(file, at);
}

golden_buffer test_png_with(const test_png *png, const char *before, const char *type,
                            const void *data, size_t nbytes) {
    golden_buffer file = test_png_encode(png);
    test_png_insert(&file, before, type, data, nbytes);
    return file;
}
