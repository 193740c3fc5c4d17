#include "support/sheet.h"

#include "base/bytes.h"
#include "support/canvas_probe.h"
#include "support/test.h"

sheet sheet_new(int width, int height, golden_color color) {
    const sheet picture = {test_allocate(4 * (size_t)width * (size_t)height), width, height};
    sheet_fill(picture, 0, 0, width, height, color);
    return picture;
}

sheet sheet_copy(sheet from) {
    const sheet picture = sheet_new(from.width, from.height, 0);
    sheet_paste(picture, 0, 0, from);
    return picture;
}

sheet sheet_of_canvas(golden_canvas *canvas) {
    const golden_frame frame = golden_canvas_frame(canvas);
    const sheet picture = sheet_new((int)frame.width, (int)frame.height, 0);
    FOR_EACH_PIXEL (picture, x, y) {
        sheet_set(picture, x, y, probe_color(canvas, (uint32_t)x, (uint32_t)y));
    }
    golden_canvas_free(canvas);
    return picture;
}

golden_input sheet_input(sheet picture) {
    return golden_from_frame((golden_frame){.pixels = picture.bytes,
                                            .width = (uint32_t)picture.width,
                                            .height = (uint32_t)picture.height});
}

static uint8_t *sheet_at(sheet picture, int x, int y) {
    return picture.bytes + 4 * ((size_t)y * (size_t)picture.width + (size_t)x);
}

golden_color sheet_get(sheet picture, int x, int y) {
    return golden_load_be32(sheet_at(picture, x, y));
}

void sheet_set(sheet picture, int x, int y, golden_color color) {
    golden_store_be32(sheet_at(picture, x, y), color);
}

void sheet_fill(sheet picture, int x, int y, int width, int height, golden_color color) {
    for (int v = GOLDEN_MAX(y, 0); v < GOLDEN_MIN(y + height, picture.height); v++)
        for (int u = GOLDEN_MAX(x, 0); u < GOLDEN_MIN(x + width, picture.width); u++)
            sheet_set(picture, u, v, color);
}

void sheet_paste(sheet picture, int x, int y, sheet from) {
    for (int v = GOLDEN_MAX(y, 0); v < GOLDEN_MIN(y + from.height, picture.height); v++)
        for (int u = GOLDEN_MAX(x, 0); u < GOLDEN_MIN(x + from.width, picture.width); u++)
            sheet_set(picture, u, v, sheet_get(from, u - x, v - y));
}

int random_between(uint64_t *random, int low, int high) {
    return low + (int)test_below(random, (uint32_t)(high - low + 1));
}

golden_color random_opaque(uint64_t *random) {
    return test_random(random) | 0xff;
}

typedef struct random_shape {
    int x, y, width, height;
    golden_color color;
} random_shape;

/* Shapes go round the thirds of the height, and round the halves of the width. */
static random_shape random_shape_at(uint64_t *random, int index, int width, int height) {
    random_shape shape;
    shape.width = random_between(random, width / 8, width / 3);
    shape.height = random_between(random, height / 8, height / 4);
    shape.x = index % 2 * width / 2 + random_between(random, 1, width / 2 - shape.width - 1);
    shape.y = index % 3 * height / 3 + random_between(random, 1, height / 3 - shape.height - 1);
    shape.color = random_opaque(random);
    return shape;
}

void random_interface(uint64_t *random, golden_canvas *canvas, int width, int height) {
    golden_canvas_set_units(canvas, 16);
    for (int i = 0, count = random_between(random, 6, 9); i < count; i++) {
        const random_shape s = random_shape_at(random, i, width, height);
        const int x = 16 * s.x, y = 16 * s.y, across = 16 * s.width, down = 16 * s.height;
        char word[4] = {0};
        for (size_t k = 0; k + 1 < sizeof word; k++)
            word[k] = (char)random_between(random, '0', 'z');
        const uint32_t kind = i == 0 ? 0 : test_below(random, 4);
        if (kind == 0)
            golden_draw_round_rect(canvas, x, y, across, down, 64, s.color);
        else if (kind == 1)
            golden_draw_circle(canvas, x + down / 2, y + down / 2, down / 2, s.color);
        else if (kind == 2)
            golden_draw_line(canvas, x, y + down, x + across, y, 32, s.color);
        else
            golden_draw_text(canvas, x, y + down, 11 * 16, word, s.color);
    }
}

sheet random_sheet(uint64_t *random, sheet_style style, int width, int height,
                   golden_color ground) {
    if (style == SHEET_INTERFACE) {
        golden_canvas *canvas = probe_canvas((uint32_t)width, (uint32_t)height, 100);
        golden_canvas_clear(canvas, ground);
        random_interface(random, canvas, width, height);
        return sheet_of_canvas(canvas);
    }
    const sheet picture = sheet_new(width, height, ground);
    if (style == SHEET_NOISE) {
        FOR_EACH_PIXEL (picture, x, y) {
            sheet_set(picture, x, y, random_opaque(random));
        }
        return picture;
    }
    for (int i = 0, count = random_between(random, 6, 9); i < count; i++) {
        const random_shape s = random_shape_at(random, i, width, height);
        sheet_fill(picture, s.x, s.y, s.width, s.height, s.color);
    }
    return picture;
}
