/* The project's own scenes, drawn through the public API alone. */
#include "scenes.h"

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const golden_color night = 0x242933ff, snow = 0xeceff4ff, white = 0xffffffff;
static const golden_color red = 0xbf616aff, gold = 0xebcb8bff, green = 0x8fbf7fff;
static const golden_color blue = 0x5e81acff, ice = 0x88c0d0ff, slate = 0x8e99adff;

static golden_color with_alpha(golden_color color, uint8_t alpha) {
    return (color & 0xffffff00) | alpha;
}

static void label(golden_canvas *canvas, int32_t x, int32_t y, int32_t size, golden_weight weight,
                  golden_align align, const char *text, golden_color color) {
    golden_canvas_save(canvas);
    golden_canvas_set_weight(canvas, weight);
    golden_canvas_set_align(canvas, align);
    golden_draw_text(canvas, x, y, size, text, color);
    golden_canvas_restore(canvas);
}

/* ---- One widget tree, under two themes ---- */

static const theme light = {0xe5e9f0ff, 0xffffffff, 0xd0d6e2ff, 0x2e3440ff,
                            0x68738aff, 0x4c74a8ff, 0xffffffff, 0xffffffff};
static const theme dark = {0x1e222aff, 0x2e3440ff, 0x475064ff, 0xeceff4ff,
                           0x9aa5b8ff, 0x88c0d0ff, 0x1e222aff, 0xeceff4ff};

static void panel(golden_canvas *canvas, const theme *colors, int32_t x, int32_t y, int32_t width,
                  int32_t height, int32_t radius) {
    golden_draw_round_rect(canvas, x, y, width, height, radius, colors->border);
    golden_draw_round_rect(canvas, x + 1, y + 1, width - 2, height - 2, radius - 1, colors->card);
}

static void checkbox(golden_canvas *canvas, const theme *colors, int32_t x, int32_t y) {
    golden_draw_round_rect(canvas, x, y, 12, 12, 3, colors->accent);
    golden_canvas_save(canvas);
    golden_canvas_translate(canvas, x, y);
    golden_canvas_set_units(canvas, 10);
    golden_canvas_set_cap(canvas, GOLDEN_CAP_ROUND);
    golden_canvas_set_join(canvas, GOLDEN_JOIN_ROUND);
    golden_path_move(canvas, 30, 63);
    golden_path_line(canvas, 52, 85);
    golden_path_line(canvas, 90, 38);
    golden_path_stroke(canvas, 16, colors->on_accent);
    golden_canvas_restore(canvas);
}

static void toggle(golden_canvas *canvas, const theme *colors, int32_t x, int32_t y) {
    golden_draw_round_rect(canvas, x, y, 26, 14, 7, colors->accent);
    golden_draw_circle(canvas, x + 19, y + 7, 5, colors->card);
}

static void slider(golden_canvas *canvas, const theme *colors, int32_t x, int32_t y, int32_t width,
                   int32_t percent) {
    int32_t filled = width * percent / 100;
    golden_draw_round_rect(canvas, x, y - 2, width, 4, 2, colors->border);
    golden_draw_round_rect(canvas, x, y - 2, filled, 4, 2, colors->accent);
    golden_draw_circle(canvas, x + filled, y, 6, colors->accent);
    golden_draw_circle(canvas, x + filled, y, 4, colors->knob);
}

static void widgets(golden_canvas *canvas, const void *context) {
    const theme *colors = context;
    golden_canvas_clear(canvas, colors->desk);
    golden_draw_round_rect(canvas, 4, 5, 232, 72, 8, 0x00000014);
    panel(canvas, colors, 4, 4, 232, 72, 8);

    label(canvas, 14, 22, 13, GOLDEN_BOLD, GOLDEN_ALIGN_LEFT, "Playback", colors->text);
    label(canvas, 194, 21, 11, GOLDEN_REGULAR, GOLDEN_ALIGN_RIGHT, "Shuffle", colors->muted);
    toggle(canvas, colors, 200, 10);

    golden_draw_text(canvas, 14, 42, 11, "Volume", colors->muted);
    slider(canvas, colors, 58, 38, 138, 65);
    label(canvas, 226, 42, 11, GOLDEN_REGULAR, GOLDEN_ALIGN_RIGHT, "65%", colors->text);

    checkbox(canvas, colors, 14, 54);
    golden_draw_text(canvas, 31, 64, 11, "Fade tracks", colors->text);
    panel(canvas, colors, 126, 51, 48, 18, 5);
    label(canvas, 150, 64, 11, GOLDEN_REGULAR, GOLDEN_ALIGN_CENTER, "Cancel", colors->text);
    golden_draw_round_rect(canvas, 178, 51, 48, 18, 5, colors->accent);
    label(canvas, 202, 64, 11, GOLDEN_BOLD, GOLDEN_ALIGN_CENTER, "Save", colors->on_accent);
}

/* ---- Every glyph, at scales of 100% and 150% ---- */

static const golden_color paper = 0xfbf8f1ff, wine = 0xa5485aff, navy = 0x40608cff;

static void text_100(golden_canvas *canvas, const void *context) {
    (void)context;
    golden_canvas_clear(canvas, paper);
    golden_draw_rect(canvas, 0, 0, 3, 80, gold);
    label(canvas, 9, 14, 11, GOLDEN_BOLD, GOLDEN_ALIGN_LEFT, "Quick zephyrs vex a daft boxing jury",
          wine);
    golden_draw_text(canvas, 9, 29, 11,
                     "ABCDEFGHIJKLMNOPQRSTUVWXYZ ( ) [ ] { }\n"
                     "abcdefghijklmnopqrstuvwxyz 0123456789",
                     night);
    golden_draw_text(canvas, 9, 58, 11,
                     "! \" # $ % & ' * + , - . / : ; < = > ? @ \\ ^ _ ` | ~\n"
                     "if (delta[i] > 2) { strays += 1; } // Il1 O0",
                     navy);
}

static void text_150(golden_canvas *canvas, const void *context) {
    (void)context;
    golden_canvas_clear(canvas, paper);
    golden_draw_rect(canvas, 0, 0, 2, 54, gold);
    golden_draw_text(canvas, 6, 10, 8, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", night);
    golden_draw_text(canvas, 6, 23, 10, "abcdefghijklmnopqrstuvwxyz", night);
    label(canvas, 6, 36, 10, GOLDEN_BOLD, GOLDEN_ALIGN_LEFT, "Golden 0123456789", wine);
    label(canvas, 154, 36, 9, GOLDEN_REGULAR, GOLDEN_ALIGN_RIGHT, "#$%&@", navy);
    golden_draw_text(canvas, 6, 48, 9, "! \" ' *+ , - . / : ; <=>?\\^_ ` | ~ ()[]{}", navy);
}

/* ---- Translucent overlaps: on an opaque ground, on a blitted one, and on nothing ---- */

static void discs(golden_canvas *canvas, int32_t x) {
    golden_draw_circle(canvas, x, 30, 19, 0xff4d6d99);
    golden_draw_circle(canvas, x - 11, 49, 19, 0x2ec4b699);
    golden_draw_circle(canvas, x + 11, 49, 19, 0xffbf3c99);
}

static void overlaps(golden_canvas *canvas, const void *context) {
    (void)context;
    golden_draw_round_rect(canvas, 2, 2, 76, 76, 10, night);
    discs(canvas, 40);

    uint8_t squares[10][10];
    for (size_t y = 0; y < 10; y++)
        for (size_t x = 0; x < 10; x++)
            squares[y][x] = (x + y) % 2 ? 0xdc : 0xfa;
    golden_frame board = {.pixels = squares, .width = 10, .height = 10, .format = GOLDEN_GREY};
    golden_canvas_save(canvas);
    golden_path_round_rect(canvas, 82, 2, 76, 76, 10);
    golden_path_clip(canvas);
    golden_draw_image(canvas, 80, 0, 80, 80, golden_from_frame(board));
    const golden_stop fade[] = {{0, with_alpha(blue, 0)}, {100, with_alpha(blue, 0xe0)}};
    golden_path_rect(canvas, 80, 0, 80, 80);
    golden_path_fill_gradient(canvas, &(golden_gradient){0, 24, 0, 80, fade, COUNT(fade)});
    /* One stroke that crosses itself, and must be no darker there. */
    golden_canvas_set_cap(canvas, GOLDEN_CAP_ROUND);
    golden_path_move(canvas, 94, 64);
    golden_path_cubic(canvas, 182, 0, 58, 0, 146, 64);
    golden_path_stroke(canvas, 9, 0xe0305aa0);
    golden_canvas_restore(canvas);

    discs(canvas, 200);
}

/* ---- A chart ---- */

static void trend(golden_canvas *canvas) {
    static const int32_t heights[] = {58, 48, 53, 38, 44, 31, 26};
    golden_path_move(canvas, 16, heights[0]);
    for (int32_t i = 1, x = 40; i < (int32_t)COUNT(heights); i++, x += 24)
        golden_path_cubic(canvas, x - 12, heights[i - 1], x - 12, heights[i], x, heights[i]);
}

static void chart(golden_canvas *canvas, const void *context) {
    (void)context;
    static const char *const days[] = {"Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"};
    golden_canvas_clear(canvas, night);
    label(canvas, 10, 16, 11, GOLDEN_BOLD, GOLDEN_ALIGN_LEFT, "Frames checked", snow);
    label(canvas, 166, 16, 11, GOLDEN_REGULAR, GOLDEN_ALIGN_RIGHT, "+24%", green);
    for (int32_t y = 25; y <= 64; y += 13)
        golden_draw_rect(canvas, 10, y, 156, 1, with_alpha(white, 0x16));
    for (int32_t i = 0; i < (int32_t)COUNT(days); i++)
        label(canvas, 16 + 24 * i, 75, 9, GOLDEN_REGULAR, GOLDEN_ALIGN_CENTER, days[i], slate);

    const golden_stop glow[] = {{0, with_alpha(ice, 0x90)}, {100, with_alpha(ice, 0x08)}};
    trend(canvas);
    golden_path_line(canvas, 160, 64);
    golden_path_line(canvas, 16, 64);
    golden_path_fill_gradient(canvas, &(golden_gradient){0, 26, 0, 64, glow, COUNT(glow)});
    golden_canvas_set_cap(canvas, GOLDEN_CAP_ROUND);
    trend(canvas);
    golden_path_stroke(canvas, 2, ice);
    golden_draw_circle(canvas, 160, 26, 4, ice);
    golden_draw_circle(canvas, 160, 26, 2, night);

    const golden_stop warm[] = {{0, gold}, {100, red}};
    golden_path_circle(canvas, 205, 40, 23);
    golden_path_stroke(canvas, 6, with_alpha(white, 0x16));
    golden_path_arc(canvas, 205, 40, 23, -90, 360 * 78 / 100);
    golden_path_stroke_gradient(canvas, 6, &(golden_gradient){225, 20, 185, 60, warm, COUNT(warm)});
    label(canvas, 205, 45, 13, GOLDEN_BOLD, GOLDEN_ALIGN_CENTER, "78%", snow);
}

/* ---- Fill rules, joins, caps and curves ---- */

static void star(golden_canvas *canvas, int32_t x, golden_fill_rule rule, const char *caption) {
    static const int32_t tips[][2] = {{0, -260}, {153, 210}, {-247, -80}, {247, -80}, {-153, 210}};
    const golden_stop shine[] = {{0, 0xf5c04eff}, {100, 0xe0664fff}};
    label(canvas, x, 72, 10, GOLDEN_REGULAR, GOLDEN_ALIGN_CENTER, caption, 0x4c566aff);
    golden_canvas_save(canvas);
    golden_canvas_translate(canvas, x, 34);
    golden_canvas_set_units(canvas, 10);
    golden_canvas_set_fill_rule(canvas, rule);
    golden_path_move(canvas, tips[0][0], tips[0][1]);
    for (size_t i = 1; i < COUNT(tips); i++)
        golden_path_line(canvas, tips[i][0], tips[i][1]);
    golden_path_fill_gradient(canvas, &(golden_gradient){0, -200, 0, 210, shine, COUNT(shine)});
    golden_canvas_restore(canvas);
}

static void chevron(golden_canvas *canvas, int32_t y, golden_cap cap, golden_join join,
                    golden_color color) {
    golden_canvas_set_cap(canvas, cap);
    golden_canvas_set_join(canvas, join);
    golden_path_move(canvas, 133, y + 13);
    golden_path_line(canvas, 148, y);
    golden_path_line(canvas, 163, y + 13);
    golden_path_stroke(canvas, 7, color);
}

static void paths(golden_canvas *canvas, const void *context) {
    (void)context;
    golden_canvas_clear(canvas, 0xf6f7faff);
    star(canvas, 32, GOLDEN_NONZERO, "nonzero");
    star(canvas, 90, GOLDEN_EVEN_ODD, "even-odd");

    chevron(canvas, 12, GOLDEN_CAP_BUTT, GOLDEN_JOIN_MITER, 0x3b5b8cff);
    chevron(canvas, 26, GOLDEN_CAP_ROUND, GOLDEN_JOIN_ROUND, 0x5e8fc0ff);
    chevron(canvas, 40, GOLDEN_CAP_SQUARE, GOLDEN_JOIN_BEVEL, ice);
    label(canvas, 148, 72, 10, GOLDEN_REGULAR, GOLDEN_ALIGN_CENTER, "strokes", 0x4c566aff);

    label(canvas, 206, 72, 10, GOLDEN_REGULAR, GOLDEN_ALIGN_CENTER, "clip", 0x4c566aff);
    golden_canvas_save(canvas);
    golden_canvas_translate(canvas, 206, 10);
    golden_path_move(canvas, 0, 10);
    golden_path_cubic(canvas, 6, -6, 25, -1, 25, 14);
    golden_path_quad(canvas, 25, 29, 0, 46);
    golden_path_quad(canvas, -25, 29, -25, 14);
    golden_path_cubic(canvas, -25, -1, -6, -6, 0, 10);
    golden_path_clip(canvas);
    golden_draw_rect(canvas, -30, -5, 60, 60, red);
    for (int32_t x = -70; x < 30; x += 10)
        golden_draw_line(canvas, x, 50, x + 55, -5, 3, with_alpha(white, 0x50));
    golden_canvas_restore(canvas);
}

const golden_scene scenes[] = {
    {"widgets-light", 240, 80, 100, widgets, GOLDEN_EXACT_LIMITS, &light},
    {"widgets-dark", 240, 80, 100, widgets, GOLDEN_EXACT_LIMITS, &dark},
    {"text-100", 240, 80, 100, text_100, GOLDEN_EXACT_LIMITS, NULL},
    {"text-150", 160, 53, 150, text_150, GOLDEN_EXACT_LIMITS, NULL},
    {"overlaps", 240, 80, 100, overlaps, GOLDEN_EXACT_LIMITS, NULL},
    {"chart", 240, 80, 100, chart, GOLDEN_EXACT_LIMITS, NULL},
    {"paths", 240, 80, 100, paths, GOLDEN_EXACT_LIMITS, NULL},
};
const size_t nscenes = COUNT(scenes);
