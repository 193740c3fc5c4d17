/* Random pictures, and random changes to them. */
#include "support/random_subject.h"

#include "base/bytes.h"
#include "support/test.h"

#include <assert.h>
#include <stdlib.h>

uint32_t test_roll(test_dice *dice, uint32_t bound) {
    assert(bound > 0);
    if (dice->nbytes < 2)
        return test_below(&dice->random, bound);
    const size_t nbytes = bound > 256 ? 2 : 1;
    const uint32_t value = nbytes == 2 ? golden_load_be16(dice->bytes) : *dice->bytes;
    dice->bytes += nbytes;
    dice->nbytes -= nbytes;
    return value % bound;
}

bool test_one_in(test_dice *dice, uint32_t n) {
    return test_roll(dice, n) == n - 1;
}

/* One pixel, all of them, or any run. */
static void roll_span(test_dice *dice, uint32_t size, uint32_t *start, uint32_t *length) {
    const uint32_t kind = test_roll(dice, 6);
    *start = kind < 2 ? 0 : kind == 2 ? size - 1 : test_roll(dice, size);
    *length = kind == 0 ? size : kind == 3 ? 1 : 1 + test_roll(dice, size - *start);
}

golden_rect test_roll_rect(test_dice *dice, uint32_t width, uint32_t height) {
    golden_rect rect;
    roll_span(dice, width, &rect.x, &rect.width);
    roll_span(dice, height, &rect.y, &rect.height);
    return rect;
}

/* ---- Content ---- */

static uint32_t count_levels(const test_png *png) {
    return png->ncolors ? png->ncolors : 1U << png->info.depth;
}

/* The extremes are common: clear, opaque, black and white. */
static uint16_t roll_sample(test_dice *dice, const test_png *png) {
    const uint32_t nlevels = count_levels(png), kind = test_roll(dice, 5);
    if (kind == 2 && nlevels == 65536)
        return (uint16_t)(257 * test_roll(dice, 256));
    return (uint16_t)(kind == 0 ? 0 : kind == 1 ? nlevels - 1 : test_roll(dice, nlevels));
}

typedef enum texture {
    FLAT,
    NOISE,
    SPECKS,
    GRAIN, /* near values, so that Paeth's distances tie */
    RAMP,
    STRIPES,
    TEXTURES
} texture;

static void paint(test_png *png, test_dice *dice, golden_rect rect, texture kind) {
    const uint32_t nlevels = count_levels(png);
    for (unsigned channel = 0; channel < png->nchannels; channel++) {
        const uint32_t base = roll_sample(dice, png);
        const texture own = channel == 3 && test_one_in(dice, 2) ? FLAT : kind;
        for (uint32_t y = rect.y; y < rect.y + rect.height; y++)
            for (uint32_t x = rect.x; x < rect.x + rect.width; x++) {
                const uint32_t noise = test_random(&dice->random) >> 8;
                const uint32_t offsets[TEXTURES] = {
                    0, noise, noise % 61 ? 0 : noise / 61, noise % 4, x + 3 * y, x / 3 * 37};
                test_png_pixel(png, x, y)[channel] = (uint16_t)((base + offsets[own]) % nlevels);
            }
    }
}

void test_subject_choose_encoding(test_subject *picture, test_dice *dice) {
    test_png *png = &picture->png;
    /* One filter throughout, runs of filters, or a new one on each row. */
    const uint32_t kind = test_roll(dice, 4);
    uint8_t filter = (uint8_t)test_roll(dice, 5);
    for (uint32_t y = 0; y < png->info.height; y++) {
        if (kind == 2 || (kind == 1 && test_below(&dice->random, 6) == 0))
            filter = (uint8_t)test_below(&dice->random, 5);
        /* As in screenshots: Up, with Paeth now and then. */
        picture->filters[y] = kind == 3 ? (test_below(&dice->random, 3) ? 2 : 4) : filter;
    }
    png->info.interlaced = test_one_in(dice, 8);
    png->compressed = test_one_in(dice, 2);
    png->idat_nbytes = test_one_in(dice, 4) ? 1 + test_roll(dice, 3000) : 0;
}

static void begin(test_subject *picture, test_dice *dice, golden_size size,
                  struct test_png_format format) {
    *picture =
        (test_subject){.png = test_png_new(size.width, size.height, format.color, format.depth),
                       .filters = test_allocate(size.height)};
    picture->png.filters = picture->filters;
    test_subject_choose_encoding(picture, dice);
}

void test_subject_new(test_subject *picture, test_dice *dice, golden_size size,
                      struct test_png_format format) {
    begin(picture, dice, size, format);
    test_png *png = &picture->png;
    if (png->ncolors && test_one_in(dice, 2))
        png->ncolors = 1 + test_roll(dice, png->ncolors);
    for (unsigned i = 0; i < 3 * png->ncolors; i++)
        png->palette[i / 3][i % 3] = (uint8_t)test_random(&dice->random);
    paint(png, dice, (golden_rect){0, 0, size.width, size.height},
          test_one_in(dice, 2) ? FLAT : (texture)test_roll(dice, TEXTURES));
    for (uint32_t n = test_roll(dice, 5); n > 0; n--) {
        const golden_rect rect = test_roll_rect(dice, size.width, size.height);
        paint(png, dice, rect, (texture)test_roll(dice, TEXTURES));
    }
    for (int i = 0; i < 3 && test_one_in(dice, 2); i++)
        test_subject_change_colors(picture, dice);
}

void test_subject_copy(test_subject *picture, const test_subject *from) {
    const size_t height = from->png.info.height;
    *picture = (test_subject){.png = test_png_copy(&from->png), .filters = test_allocate(height)};
    picture->png.filters = memcpy(picture->filters, from->filters, height);
}

/* The index of a colour, which is added while there is room. */
static uint16_t index_of(test_png *png, const uint16_t rgba[4]) {
    const uint8_t rgb[3] = {(uint8_t)(rgba[0] >> 8), (uint8_t)(rgba[1] >> 8),
                            (uint8_t)(rgba[2] >> 8)};
    for (unsigned i = 0; i < png->ncolors; i++)
        if (png->trns[i] == rgba[3] >> 8 && memcmp(png->palette[i], rgb, 3) == 0)
            return (uint16_t)i;
    if (png->ncolors == 1U << png->info.depth)
        return 0;
    memcpy(png->palette[png->ncolors], rgb, 3);
    png->trns[png->ncolors] = (uint8_t)(rgba[3] >> 8);
    png->trns_nbytes = ++png->ncolors;
    return (uint16_t)(png->ncolors - 1);
}

void test_subject_convert(test_subject *picture, test_dice *dice, const test_subject *from,
                          golden_size size, struct test_png_format format) {
    begin(picture, dice, size, format);
    test_png *png = &picture->png;
    png->ncolors = 0;
    for (uint32_t y = 0; y < size.height; y++)
        for (uint32_t x = 0; x < size.width; x++) {
            uint16_t rgba[4], *pixel = test_png_pixel(png, x, y);
            test_png_color(&from->png, x % from->png.info.width, y % from->png.info.height, rgba);
            for (unsigned i = 0; i < png->nchannels; i++)
                pixel[i] = (uint16_t)(rgba[png->nchannels == 2 ? 3 * i : i] >> (16 - format.depth));
            if (format.color == GOLDEN_PNG_PALETTE)
                *pixel = index_of(png, rgba);
        }
}

/* ---- Changes ---- */

void test_subject_change_pixels(test_subject *picture, test_dice *dice) {
    test_png *png = &picture->png;
    golden_rect rect = test_roll_rect(dice, png->info.width, png->info.height);
    const uint32_t kind = test_roll(dice, 6), nlevels = count_levels(png);
    if (kind == 0) {
        paint(png, dice, rect, (texture)test_roll(dice, TEXTURES));
        return;
    }
    if (kind < 3)
        rect.width = rect.height = 1;
    static const uint16_t amounts[] = {1, 1, 2, 3, 128, 256, 257, 258, 514, 515};
    const uint32_t amount = amounts[test_roll(dice, nlevels > 256 ? 10 : 5)];
    const uint32_t channel = test_roll(dice, png->nchannels);
    for (uint32_t y = rect.y; y < rect.y + rect.height; y++)
        for (uint32_t x = rect.x; x < rect.x + rect.width; x++) {
            uint16_t *sample = test_png_pixel(png, x, y) + channel;
            if (kind < 5 || test_below(&dice->random, 40) == 0)
                *sample =
                    (uint16_t)(*sample >= amount ? *sample - amount : (*sample + amount) % nlevels);
        }
}

void test_subject_soften(test_subject *picture, test_dice *dice) {
    test_png *png = &picture->png;
    const golden_rect rect = test_roll_rect(dice, png->info.width, png->info.height);
    const uint32_t down = test_roll(dice, 2), most = 1 + test_roll(dice, 16);
    const uint32_t rarity = test_one_in(dice, 2) ? 1 : 1 + test_roll(dice, 200);
    for (uint32_t y = rect.y; y < rect.y + rect.height; y++)
        for (uint32_t x = rect.x; x < rect.x + rect.width; x++) {
            const uint32_t share =
                test_below(&dice->random, rarity) ? 0 : test_below(&dice->random, most + 1);
            const uint16_t *other =
                test_png_pixel(png, (x + !down) % png->info.width, (y + down) % png->info.height);
            uint16_t *own = test_png_pixel(png, x, y);
            for (unsigned i = 0; i < png->nchannels; i++)
                own[i] = (uint16_t)((own[i] * (16 - share) + other[i] * share) / 16);
        }
}

void test_subject_change_colors(test_subject *picture, test_dice *dice) {
    test_png *png = &picture->png;
    const golden_rect at = test_roll_rect(dice, png->info.width, png->info.height);
    const uint16_t index = *test_png_pixel(png, at.x, at.y);
    if (png->nchannels % 2 == 0)
        return;
    if (png->trns_nbytes && test_one_in(dice, 4)) {
        png->trns_nbytes = 0;
    } else if (png->info.color != GOLDEN_PNG_PALETTE) {
        test_png_set_key(png, at.x, at.y);
    } else if (test_one_in(dice, 2)) {
        png->palette[index][test_roll(dice, 3)] ^= 1;
    } else {
        while (png->trns_nbytes <= index)
            png->trns[png->trns_nbytes++] = 255;
        png->trns[index] = test_one_in(dice, 2) ? 0 : (uint8_t)test_roll(dice, 256);
    }
}

void test_subject_change_rows(test_subject *picture, test_dice *dice) {
    test_png *png = &picture->png;
    if (png->info.interlaced || count_levels(png) < 1U << png->info.depth)
        return;
    picture->rows = test_png_rows(png);
    const uint32_t stride = (uint32_t)(picture->rows.nbytes / png->info.height);
    for (uint32_t n = 1 + test_roll(dice, 3); n > 0; n--) {
        uint8_t *row = picture->rows.data + (size_t)test_roll(dice, png->info.height) * stride;
        const uint32_t kind = test_roll(dice, 3);
        if (kind == 0)
            row[0] = (uint8_t)test_roll(dice, 5);
        else /* The lowest bit of the last byte may be padding. */
            row[kind == 1 ? stride - 1 : 1 + test_roll(dice, stride - 1)] ^= 1;
    }
    test_png_adopt_rows(png, &picture->rows);
}

/* ---- Sealing ---- */

void test_subject_seal_as_png(test_subject *picture, test_dice *dice) {
    if (!picture->rows.nbytes)
        picture->rows = test_png_rows(&picture->png);
    golden_buffer stream = test_png_deflate(&picture->png, &picture->rows);
    picture->file = test_png_wrap(&picture->png, &stream);
    golden_buffer_free(&stream);
    picture->pixels = test_pixels_of_png(&picture->png);
    if (test_one_in(dice, 4))
        picture->stream = (test_stream){&picture->file, 1 + test_roll(dice, 40000), 0, false};
}

static void store_pixel(uint8_t *p, const golden_frame *frame, const uint16_t rgba[4]) {
    const golden_format format = frame->format;
    uint8_t bytes[4];
    for (size_t i = 0; i < 4; i++)
        bytes[i] =
            (uint8_t)(frame->premultiplied && i < 3 ? (rgba[i] / 256 * (rgba[3] / 256) + 127) / 255
                                                    : rgba[i] / 256);
    if (format == GOLDEN_RGBA16) {
        memcpy(p, rgba, 8);
    } else if (format == GOLDEN_RGB565) {
        golden_store16(p, (uint16_t)(bytes[0] / 8 * 2048 + bytes[1] / 4 * 32 + bytes[2] / 8));
    } else {
        const bool padded = format == GOLDEN_RGBX || format == GOLDEN_BGRX;
        memcpy(p, bytes, padded ? 3 : test_format_nbytes(format));
        if (format == GOLDEN_BGRA || format == GOLDEN_BGRX) {
            p[0] = bytes[2];
            p[2] = bytes[0];
        }
    }
}

void test_subject_seal_as_frame(test_subject *picture, test_dice *dice, golden_format format) {
    const uint32_t width = picture->png.info.width, height = picture->png.info.height;
    const size_t step = test_format_nbytes(format), lead = test_roll(dice, 4);
    const size_t stride = width * step + (test_one_in(dice, 2) ? test_roll(dice, 20) : 0);
    /* Noise in every byte that must be ignored, and none to spare after the last row. */
    const size_t nbytes = lead + (height - 1) * stride + width * step;
    picture->storage = test_allocate(nbytes);
    for (size_t i = 0; i < nbytes; i++)
        picture->storage[i] = (uint8_t)test_random(&dice->random);
    const bool bottom_up = test_one_in(dice, 3);
    uint8_t *top = picture->storage + lead + (bottom_up ? (height - 1) * stride : 0);
    golden_frame *frame = &picture->frame;
    *frame = (golden_frame){.pixels = top, .width = width, .height = height, .format = format};
    frame->stride = bottom_up ? -(ptrdiff_t)stride : (ptrdiff_t)stride;
    frame->premultiplied = format <= GOLDEN_BGRA && test_one_in(dice, 3);
    test_png indexed = test_png_new(1, 1, GOLDEN_PNG_PALETTE, 8);
    indexed.ncolors = 0;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++) {
            uint8_t *p = top + (ptrdiff_t)y * frame->stride + x * step;
            uint16_t rgba[4];
            test_png_color(&picture->png, x, y, rgba);
            if (format == GOLDEN_INDEXED)
                *p = (uint8_t)index_of(&indexed, rgba);
            else
                store_pixel(p, frame, rgba);
        }
    for (unsigned i = 0; i < indexed.ncolors; i++)
        picture->palette[i] = (golden_color)indexed.palette[i][0] << 24 |
                              (golden_color)golden_load_be16(indexed.palette[i] + 1) << 8 |
                              indexed.trns[i];
    frame->palette = picture->palette;
    frame->ncolors = indexed.ncolors;
    test_png_free(&indexed);
    if (frame->stride == (ptrdiff_t)(width * step))
        frame->stride = 0;
    picture->pixels = test_pixels_of_frame(frame);
}

golden_input test_subject_input(test_subject *picture) {
    return picture->frame.pixels          ? golden_from_frame(picture->frame)
           : picture->stream.piece_nbytes ? test_stream_input(&picture->stream)
                                          : test_png_input(&picture->file);
}

void test_subject_free(test_subject *picture) {
    test_png_free(&picture->png);
    free(picture->filters);
    free(picture->pixels.rgba);
    free(picture->storage);
    golden_buffer_free(&picture->rows);
    golden_buffer_free(&picture->file);
}
