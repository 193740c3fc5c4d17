/* Each kind of picture is a function from a position to a colour, 0xRRGGBB. */
#include "support/pictures.h"

#include "base/bytes.h"
#include "support/test.h"

const char *const test_picture_names[TEST_PICTURE_KINDS] = {"screenshot", "shaded", "photo",
                                                            "palette"};

static uint32_t scatter(uint32_t x, uint32_t y, uint32_t salt) {
    uint64_t state = (uint64_t)salt << 48 ^ (uint64_t)y << 24 ^ x;
    return test_random(&state);
}

/* `share` of the way from a to b, in 256ths. */
static uint32_t blend(uint32_t a, uint32_t b, uint32_t share) {
    uint32_t color = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        color |= ((a >> shift & 255) * (256 - share) + (b >> shift & 255) * share) / 256 << shift;
    return color;
}

/* The coverage, in 256ths, of a letter in a cell of 8 by 18: some of three stems and three bars,
 * each with a soft edge. */
static uint32_t letter_coverage(uint32_t letter, uint32_t x, uint32_t y) {
    uint32_t strokes = scatter(letter, 0, 1), top = strokes >> 8 & 3 ? 6 : 3;
    if (y < top || y > 13 || x > 5)
        return 0;
    bool stem = strokes >> x / 2 & 1, bar = y % 4 >= 2 || y == 13 ? strokes >> (3 + y / 5) & 1 : 0;
    uint32_t softness = scatter(letter, x + 8 * (y % 4), 2) % 64;
    return (stem && x % 2 == 0) || (bar && y % 2) ? 256 - softness : stem || bar ? softness : 0;
}

static uint32_t screenshot_at(uint32_t x, uint32_t y, unsigned variant) {
    if (y < 24)
        return blend(0x2e3440, 0x5e81ac, x / 8 % 256);
    uint32_t column = x / 480, row = (y - 24) / 264, u = x % 480, v = (y - 24) % 264;
    if (u < 12 || v < 12)
        return 0xeceff4;
    if (u == 12 || u == 479 || v == 12 || v == 263)
        return 0xc8cdd8;
    uint32_t panel = scatter(column, row, 3), paper = panel % 5 ? 0xffffff : 0x3b4252;
    if (u < 24 || v < 18 || v >= 252)
        return paper;
    uint32_t line = scatter(panel >> 8, v / 18, 4 + (column == 1 && row == 1 ? variant : 0));
    uint32_t letter = scatter(line >> 8, u / 8, 6) % 40;
    if (u / 8 >= line % 59 || letter >= 32)
        return paper;
    uint32_t ink = line >> 29 ? paper ^ 0xdddddd : 0x3070d0;
    return blend(paper, ink, letter_coverage(letter, u % 8, v % 18));
}

static uint32_t square(int32_t value) {
    return (uint32_t)(value * value);
}

static uint32_t shaded_at(uint32_t x, uint32_t y, unsigned variant) {
    uint32_t cell = scatter(x / 360, y / 360, 7), radius = 110 + cell % 60;
    int32_t u = (int32_t)(x % 360) - 180, v = (int32_t)(y % 360) - 180;
    uint32_t ground = blend(blend(0x102040, 0x805030, x / 8 % 256), 0xc0d0e0, y % 1080 / 6);
    uint32_t distance = square(u) + square(v), limit = radius * radius;
    if (distance >= limit)
        return ground;
    uint32_t from_light = square(u + 50 + (int32_t)variant) + square(v + 60);
    uint32_t lit = blend(cell >> 8 | 0x404040, 0x080810, GOLDEN_MIN(from_light * 80 / limit, 256));
    lit = blend(lit, 0xffffff, 256 * 400 / (400 + from_light));
    return blend(ground, lit, GOLDEN_MIN((limit - distance) * 128 / radius, 256));
}

/* Random colours at the corners of cells of 2^nbits pixels, and blends of them between. */
static uint32_t cloud_at(uint32_t x, uint32_t y, unsigned nbits, bool grey) {
    uint32_t corners[4];
    for (uint32_t i = 0; i < 4; i++) {
        uint32_t color = scatter((x >> nbits) + i % 2, (y >> nbits) + i / 2, 8 + nbits);
        corners[i] = grey ? (color & 255) * 0x010101 : color;
    }
    uint32_t across = (x << (8 - nbits)) % 256, down = (y << (8 - nbits)) % 256;
    return blend(blend(corners[0], corners[1], across), blend(corners[2], corners[3], across),
                 down);
}

static uint32_t photo_at(uint32_t x, uint32_t y, unsigned variant) {
    uint32_t color = blend(cloud_at(x, y, 8, false), cloud_at(x, y, 5, true), 80);
    color = blend(color, cloud_at(x, y, 2, true), 24);
    return blend(color, scatter(x, y, 20 + variant), 4);
}

static uint32_t palette_at(uint32_t x, uint32_t y, unsigned variant) {
    uint32_t place = scatter(x / 32, y / 32, 22), tile = scatter(x / 160, y / 96, 23) % 12;
    if (place % 4 == 0)
        tile = (place >> 8) % 24 + (place % 100 == 0 ? variant : 0);
    uint32_t speck = scatter(x / 2 % 16, y / 2 % 16, 24 + tile) % 8;
    return scatter(tile % 12, speck < 4 ? speck : 0, 50);
}

uint8_t *test_picture_draw(test_picture_kind kind, golden_size size, unsigned variant) {
    static uint32_t (*const color_at[TEST_PICTURE_KINDS])(uint32_t, uint32_t, unsigned) = {
        screenshot_at, shaded_at, photo_at, palette_at};
    uint8_t *pixels = test_allocate((size_t)size.width * size.height * 4), *out = pixels;
    for (uint32_t y = 0; y < size.height; y++)
        for (uint32_t x = 0; x < size.width; x++, out += 4)
            golden_store_be32(out, color_at[kind](x, y, variant) << 8 | 255);
    return pixels;
}
