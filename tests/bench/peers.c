/* The calls into libdeflate, libspng and libpng. bench.mk defines BENCH_WITH_name for each that it
 * finds. */
#include "bench/peers.h"

#include "base/bytes.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef BENCH_WITH_deflate
#include <libdeflate.h>

static bool inflate_with_libdeflate(const golden_buffer *stream, uint8_t *plain, size_t nbytes) {
    struct libdeflate_decompressor *state = libdeflate_alloc_decompressor();
    bool sound = state && libdeflate_zlib_decompress(state, stream->data, stream->nbytes, plain,
                                                     nbytes, NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(state);
    return sound;
}

bench_inflate_fn *const bench_libdeflate = inflate_with_libdeflate;
#define LIBDEFLATE_VERSION LIBDEFLATE_VERSION_STRING
#else
bench_inflate_fn *const bench_libdeflate = NULL;
#define LIBDEFLATE_VERSION "missing"
#endif

#ifdef BENCH_WITH_spng
#include <spng.h>

static uint8_t *decode_with_libspng(const golden_buffer *file) {
    spng_ctx *context = spng_ctx_new(0);
    struct spng_ihdr header;
    uint8_t *pixels = NULL;
    size_t nbytes;
    if (context && spng_set_png_buffer(context, file->data, file->nbytes) == 0 &&
        spng_get_ihdr(context, &header) == 0) {
        int format = header.bit_depth == 16 ? SPNG_FMT_RGBA16 : SPNG_FMT_RGBA8;
        if (spng_decoded_image_size(context, format, &nbytes) == 0)
            pixels = malloc(nbytes);
        if (pixels && spng_decode_image(context, pixels, nbytes, format, SPNG_DECODE_TRNS) != 0) {
            free(pixels);
            pixels = NULL;
        }
    }
    spng_ctx_free(context);
    return pixels;
}

bench_decode_fn *const bench_libspng = decode_with_libspng;
#define LIBSPNG_VERSION spng_version_string()
#else
bench_decode_fn *const bench_libspng = NULL;
#define LIBSPNG_VERSION "missing"
#endif

#ifdef BENCH_WITH_png
#include "support/libpng_rgba.h"

static void ignore_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

static void read_from_memory(png_structp png, uint8_t *out, size_t nbytes) {
    golden_buffer *unread = png_get_io_ptr(png);
    if (nbytes > unread->nbytes)
        png_error(png, "the file ends early");
    memcpy(out, unread->data, nbytes);
    unread->data += nbytes;
    unread->nbytes -= nbytes;
}

static bool read_picture(png_structp png, png_infop info, uint8_t **pixels) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    const int npasses = libpng_begin_rgba(png, info);
    size_t stride = png_get_rowbytes(png, info), height = png_get_image_height(png, info);
    *pixels = malloc(stride * height);
    if (!*pixels)
        return false;
    for (int pass = 0; pass < npasses; pass++)
        for (size_t y = 0; y < height; y++)
            png_read_row(png, *pixels + y * stride, NULL);
    png_read_end(png, NULL);
    return true;
}

static uint8_t *decode_with_libpng(const golden_buffer *file) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, ignore_warning);
    png_infop info = png_create_info_struct(png);
    golden_buffer unread = *file;
    uint8_t *pixels = NULL;
    png_set_read_fn(png, &unread, read_from_memory);
    if (!info || !read_picture(png, info, &pixels)) {
        free(pixels);
        pixels = NULL;
    }
    png_destroy_read_struct(&png, &info, NULL);
    return pixels;
}

static void write_to_memory(png_structp png, uint8_t *data, size_t nbytes) {
    golden_buffer_append(png_get_io_ptr(png), data, nbytes);
}

static bool write_picture(png_structp png, png_infop info, const golden_image *image, bool opaque) {
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, image->width, image->height, 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    if (opaque)
        png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (size_t y = 0; y < image->height; y++)
        png_write_row(png, image->pixels + y * image->width * 4);
    png_write_end(png, NULL);
    return true;
}

static bool encode_with_libpng(const golden_image *image, bool opaque, int level,
                               golden_buffer *file) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, write_to_memory, NULL);
    if (level != BENCH_DEFAULT_LEVEL)
        png_set_compression_level(png, level);
    bool written = info && write_picture(png, info, image, opaque);
    png_destroy_write_struct(&png, &info);
    return written && !file->failed;
}

bench_decode_fn *const bench_libpng = decode_with_libpng;
bench_encode_fn *const bench_libpng_writer = encode_with_libpng;
#define LIBPNG_VERSION png_get_libpng_ver(NULL)
#else
bench_decode_fn *const bench_libpng = NULL;
bench_encode_fn *const bench_libpng_writer = NULL;
#define LIBPNG_VERSION "missing"
#endif

void bench_print_peers(void) {
    printf("libdeflate %s, libspng %s, libpng %s", LIBDEFLATE_VERSION, LIBSPNG_VERSION,
           LIBPNG_VERSION);
}
