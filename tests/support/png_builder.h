/* A naive PNG encoder for tests, which shares no code with the library's reader or writer, and the
 * means to damage what it writes.
 *
 *     test_png png = test_png_new(8, 8, GOLDEN_PNG_RGB, 8);
 *     test_png_pixel(&png, 2, 3)[0] = 255;
 *     golden_buffer file = test_png_encode(&png);
 *     test_png_insert(&file, "IDAT", "gAMA", "\0\0\xb1\x8f", 4);
 *     golden_compare(test_png_input(&file), ...);
 */
#ifndef TEST_SUPPORT_PNG_BUILDER_H
#define TEST_SUPPORT_PNG_BUILDER_H

#include "base/buffer.h"
#include "png/format.h"

enum {
    TEST_PNG_NFORMATS = 15,
    TEST_FILTER_CYCLE = 5 /* row y has filter y % 5 */
};

/* Every legal pair of colour type and depth. */
extern const struct test_png_format {
    golden_png_color color;
    unsigned depth;
} test_png_formats[TEST_PNG_NFORMATS];

typedef struct test_png {
    golden_png_info info;
    unsigned nchannels;
    uint16_t *samples; /* nchannels for each pixel, as stored: each is below 2^depth */
    uint8_t palette[256][3];
    unsigned ncolors; /* 0 writes no PLTE */
    uint8_t trns[256];
    unsigned trns_nbytes;   /* 0 writes no tRNS */
    unsigned filter;        /* 0 to 4, or TEST_FILTER_CYCLE */
    const uint8_t *filters; /* if not null, the filter of each row of the picture */
    bool compressed;        /* fixed codes and runs, in place of stored blocks */
    size_t idat_nbytes;     /* the size of each IDAT; 0 writes one */
} test_png;

/* All samples are 0. A palette has 2^depth greys, from black to white. */
test_png test_png_new(uint32_t width, uint32_t height, golden_png_color color, unsigned depth);
/* Noise, the same each time, under each filter in turn. */
test_png test_png_noise(uint32_t width, uint32_t height, golden_png_color color, unsigned depth);
test_png test_png_copy(const test_png *png);
void test_png_free(test_png *png);

uint16_t *test_png_pixel(const test_png *png, uint32_t x, uint32_t y);
/* Random samples, and a random palette. */
void test_png_randomize(test_png *png, uint64_t *random);
/* Writes a tRNS that makes the colour of this grey or RGB pixel transparent. */
void test_png_set_key(test_png *png, uint32_t x, uint32_t y);
/* What a pixel means, as 16-bit RGBA. */
void test_png_color(const test_png *png, uint32_t x, uint32_t y, uint16_t rgba[4]);

/* The file. Release each buffer with golden_buffer_free. */
golden_buffer test_png_encode(const test_png *png);
/* Its three stages, to put damage between: the filtered rows, their zlib stream, and the chunks. */
golden_buffer test_png_rows(const test_png *png);
golden_buffer test_png_deflate(const test_png *png, const golden_buffer *rows);
golden_buffer test_png_wrap(const test_png *png, const golden_buffer *stream);

/* What a filter predicts for a byte. */
int test_png_predict(unsigned filter, int left, int above, int corner);
/* Sets the samples to what these filtered rows mean. Not for an interlaced picture. */
void test_png_adopt_rows(test_png *png, const golden_buffer *rows);

golden_input test_png_input(const golden_buffer *file);

/* These act on the first chunk of a type, which must exist. A chunk's offset is that of its length
 * field; its data is 8 bytes on. */
size_t test_png_find(const golden_buffer *file, const char *type);
void test_png_insert(golden_buffer *file, const char *before, const char *type, const void *data,
                     size_t nbytes);
/* Encodes, and inserts. */
golden_buffer test_png_with(const test_png *png, const char *before, const char *type,
                            const void *data, size_t nbytes);
void test_png_remove(golden_buffer *file, const char *type);
void test_png_spoil_crc(golden_buffer *file, const char *type);

void test_png_append(golden_buffer *file, const char *type, const void *data, size_t nbytes);
/* Makes the CRC of every whole chunk right. */
void test_png_repair_crcs(golden_buffer *file);

#endif
