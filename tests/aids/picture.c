/* Makes and probes the pictures of pngdiff's tests. It writes with the naive encoder, so that the
 * inputs owe nothing to the library.
 *
 *     picture FILE WxH FORMAT RRGGBBAA [X,Y,W,H=RRGGBBAA ...]
 *     picture FILE X,Y             prints the size, and the colour there
 *
 * FORMAT holds one of rgba, rgb, grey and palette, and any of 16, interlaced, animated, gamma and
 * nudged (which changes the lowest bit of the first sample). */
#include "os/file.h"
#include "support/png_builder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "picture: %s\n", what);
        exit(2);
    }
}

/* Reads a number, and passes the one character that follows it. */
static uint32_t take(const char **text, int base) {
    char *end = NULL;
    unsigned long value = strtoul(*text, &end, base);
    require(end != *text, "a number is missing");
    *text = *end ? end + 1 : end;
    return (uint32_t)value;
}

static void fill(test_png *png, golden_rect rect, golden_color color) {
    uint16_t samples[4];
    for (unsigned i = 0; i < 4; i++)
        samples[i] = (uint16_t)((color >> (24 - 8 * i) & 255) * (png->info.depth == 16 ? 257 : 1));
    if (png->info.color == GOLDEN_PNG_PALETTE) {
        for (unsigned i = 0; i < 3; i++)
            png->palette[png->ncolors][i] = (uint8_t)samples[i];
        samples[0] = (uint16_t)png->ncolors++;
    }
    for (uint32_t y = rect.y; y < rect.y + rect.height; y++) {
        for (uint32_t x = rect.x; x < rect.x + rect.width; x++)
            memcpy(test_png_pixel(png, x, y), samples, png->nchannels * sizeof *samples);
    }
}

static golden_png_color color_type(const char *format) {
    if (strstr(format, "rgba"))
        return GOLDEN_PNG_RGBA;
    if (strstr(format, "rgb"))
        return GOLDEN_PNG_RGB;
    return strstr(format, "grey") ? GOLDEN_PNG_GREY : GOLDEN_PNG_PALETTE;
}

static void paint(const char *path, const char *size, const char *format, char **fills) {
    golden_error error;
    golden_rect rect = {0, 0, 0, 0};
    rect.width = take(&size, 10);
    rect.height = take(&size, 10);
    test_png png =
        test_png_new(rect.width, rect.height, color_type(format), strstr(format, "16") ? 16 : 8);
    png.ncolors = 0;
    png.filter = TEST_FILTER_CYCLE;
    png.info.interlaced = strstr(format, "interlaced") != NULL;
    for (char **each = fills; *each; each++) {
        const char *text = *each;
        uint32_t *fields[] = {&rect.x, &rect.y, &rect.width, &rect.height};
        for (size_t i = 0; each != fills && i < GOLDEN_COUNT(fields); i++)
            *fields[i] = take(&text, 10);
        fill(&png, rect, take(&text, 16));
    }
    if (strstr(format, "nudged"))
        png.samples[0] ^= 1;
    golden_buffer file = test_png_encode(&png);
    if (strstr(format, "animated"))
        test_png_insert(&file, "IDAT", "acTL", "\0\0\0\2\0\0\0\0", 8);
    if (strstr(format, "gamma"))
        test_png_insert(&file, "IDAT", "gAMA", "\0\1\x86\xa0", 4);
    require(golden_file_save(path, file.data, file.nbytes, false, &error) == GOLDEN_OK,
            error.message);
    golden_buffer_free(&file);
    test_png_free(&png);
}

static void probe(const char *path, const char *place) {
    golden_error error;
    golden_image image;
    size_t x = take(&place, 10);
    size_t y = take(&place, 10);
    require(golden_decode(golden_from_file(path), NULL, &image, NULL, &error) == GOLDEN_OK,
            error.message);
    require(image.format == GOLDEN_RGBA && x < image.width && y < image.height, "no such pixel");
    const uint8_t *pixel = image.pixels + (y * image.width + x) * 4;
    printf("%ux%u %02x%02x%02x%02x\n", (unsigned)image.width, (unsigned)image.height, pixel[0],
           pixel[1], pixel[2], pixel[3]);
    golden_image_free(&image);
}

int main(int argc, char **argv) {
    require(argc == 3 || argc >= 5, "see the head of picture.c for the usage");
    if (argc == 3)
        probe(argv[1], argv[2]);
    else
        paint(argv[1], argv[2], argv[3], argv + 4);
    return 0;
}
