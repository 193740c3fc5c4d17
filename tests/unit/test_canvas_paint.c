/* The canvas's colours, state, text and failures. */
#include "support/canvas_probe.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static double channel(golden_color color, int index) {
    return color >> (24 - 8 * index) & 0xff;
}

static bool rounds_to(double exact, double level) {
    return exact >= level - 0.501 && exact <= level + 0.501;
}

static void blending_is_source_over_rounded_once(void) {
    uint64_t random = 1;
    golden_canvas *canvas = probe_canvas(1, 1, 100);
    for (int i = 0; i < 5000; i++) {
        const golden_color below = test_random(&random) | 1, above = test_random(&random);
        golden_canvas_clear(canvas, below);
        golden_draw_rect(canvas, 0, 0, 1, 1, above);
        const golden_color mixed = probe_color(canvas, 0, 0);
        const double over = channel(above, 3), under = channel(below, 3) * (1 - over / 255);
        CHECK(rounds_to(over + under, channel(mixed, 3)));
        for (int c = 0; c < 3; c++)
            CHECK(rounds_to((channel(above, c) * over + channel(below, c) * under) / (over + under),
                            channel(mixed, c)));
    }
    golden_canvas_free(canvas);
}

static void a_stroke_that_crosses_itself_blends_once(void) {
    golden_canvas *canvas = probe_canvas(20, 20, 100);
    golden_path_move(canvas, 2, 2);
    golden_path_line(canvas, 18, 18);
    golden_path_line(canvas, 18, 2);
    golden_path_line(canvas, 2, 18);
    golden_path_stroke(canvas, 4, 0x00000080);
    CHECK_EQ(probe_alpha(canvas, 10, 10), 0x80);
    CHECK_EQ(probe_box(canvas, 0x81).width, 0);
    golden_canvas_free(canvas);
}

static void fill_with(golden_canvas *canvas, golden_gradient gradient) {
    golden_path_rect(canvas, 0, 0, 1000, 1000);
    golden_path_fill_gradient(canvas, &gradient);
}

static void a_gradient_follows_each_pixel_s_projection_and_holds_its_ends(void) {
    const golden_stop stops[] = {{0, 0x000000ff}, {25, 0xc80000ff}, {100, 0x320000ff}};
    golden_canvas *canvas = probe_canvas(60, 60, 150);
    fill_with(canvas, (golden_gradient){4, 6, 36, 30, stops, 3});
    int wrong = 0;
    for (uint32_t y = 0; y < 60; y++) {
        for (uint32_t x = 0; x < 60; x++) {
            const double t = (((x + 0.5) / 1.5 - 4) * 32 + ((y + 0.5) / 1.5 - 6) * 24) / 1600;
            const double red = t < 0 ? 0 : t < 0.25 ? 800 * t : t < 1 ? 250 - 200 * t : 50;
            const double error = channel(probe_color(canvas, x, y), 0) - red;
            wrong += error > 0.6 || error < -0.6;
        }
    }
    CHECK_EQ(wrong, 0);
    golden_canvas_free(canvas);
}

static void a_fade_to_transparent_keeps_its_colour(void) {
    const golden_stop stops[] = {{0, 0x80ff40ff}, {100, 0}};
    golden_canvas *canvas = probe_canvas(5, 1, 100);
    fill_with(canvas, (golden_gradient){0, 0, 5, 0, stops, 2});
    CHECK_EQ(probe_color(canvas, 2, 0), 0x80ff4080);
    golden_canvas_free(canvas);
}

static void a_gradient_across_the_whole_range_is_halfway_at_the_origin(void) {
    const golden_stop stops[] = {{0, 0x000000ff}, {100, 0xc86400ff}};
    golden_canvas *canvas = probe_canvas(2, 2, GOLDEN_SCALE_MAX);
    fill_with(canvas, (golden_gradient){INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX, stops, 2});
    CHECK_EQ(probe_color(canvas, 1, 1), 0x643200ff);
    golden_canvas_free(canvas);
}

static void a_blit_enlarges_sharply_and_shrinks_to_the_mean(void) {
    static const uint8_t greys[] = {10, 50, 90, 250};
    const golden_frame frame = {.pixels = greys, .width = 2, .height = 2, .format = GOLDEN_GREY};
    golden_canvas *canvas = probe_canvas(8, 8, 100);
    golden_draw_image(canvas, 1, 1, 6, 6, golden_from_frame(frame));
    for (uint32_t y = 0; y < 6; y++)
        for (uint32_t x = 0; x < 6; x++)
            CHECK_EQ(probe_color(canvas, x + 1, y + 1),
                     greys[y / 3 * 2 + x / 3] * 0x01010100u + 0xff);
    CHECK_EQ(probe_box(canvas, 1).width, 6);
    golden_draw_image(canvas, 0, 0, 1, 1, golden_from_frame(frame));
    CHECK_EQ(probe_color(canvas, 0, 0), 0x646464ff);
    golden_canvas_free(canvas);
}

static void a_canvas_can_be_blitted_onto_itself(void) {
    golden_canvas *canvas = probe_canvas(4, 1, 100);
    for (int32_t x = 0; x < 4; x++)
        golden_draw_rect(canvas, x, 0, 1, 1, (uint32_t)x << 8 | 0xff);
    golden_draw_image(canvas, 1, 0, 4, 1, golden_from_frame(golden_canvas_frame(canvas)));
    for (uint32_t x = 1; x < 4; x++)
        CHECK_EQ(probe_color(canvas, x, 0), (x - 1) << 8 | 0xff);
    golden_canvas_free(canvas);
}

static void clips_intersect_and_restore_undoes_them(void) {
    golden_canvas *canvas = probe_canvas(20, 20, 100), *quarter = probe_canvas(20, 20, 100);
    golden_path_circle(canvas, 10, 10, 8);
    golden_path_clip(canvas);
    golden_canvas_save(canvas);
    golden_canvas_clip(canvas, INT32_MIN, 0, 5, 5);
    golden_draw_rect(canvas, 0, 0, 20, 20, PROBE_INK);
    CHECK_EQ(probe_box(canvas, 1).width, 0);
    golden_canvas_restore(canvas);
    golden_canvas_clip(canvas, 10, -5, INT32_MAX, 100);
    golden_path_rect(canvas, 0, 10, 20, 20);
    golden_path_clip(canvas);
    golden_draw_rect(canvas, 0, 0, 20, 20, PROBE_INK);

    golden_path_move(quarter, 10, 10);
    golden_path_arc(quarter, 10, 10, 8, 0, 90);
    golden_path_fill(quarter, PROBE_INK);
    CHECK_EQ(probe_delta_and_free(canvas, quarter), 0);
}

static void a_clip_between_pixels_is_antialiased(void) {
    golden_canvas *clipped = probe_canvas(9, 9, 150), *filled = probe_canvas(9, 9, 150);
    golden_canvas_clip(clipped, 1, 1, 4, 3);
    golden_draw_rect(clipped, 0, 0, 9, 9, PROBE_INK);
    golden_draw_rect(filled, 1, 1, 4, 3, PROBE_INK);
    CHECK_EQ(probe_alpha(clipped, 1, 3), 128);
    CHECK_EQ(probe_delta_and_free(clipped, filled), 0);
}

static void transforms_compose_in_the_order_of_the_calls(void) {
    golden_canvas *canvas = probe_canvas(40, 40, 200);
    golden_canvas_translate(canvas, 1, 2);
    golden_canvas_scale(canvas, 150);
    golden_canvas_set_units(canvas, 10);
    golden_canvas_translate(canvas, 10, 0);
    golden_draw_rect(canvas, 20, 10, 30, 40, PROBE_INK);
    const golden_rect box = probe_box(canvas, 1), wanted = {2 + 3 + 6, 4 + 3, 9, 12};
    CHECK(memcmp(&box, &wanted, sizeof box) == 0);
    golden_canvas_free(canvas);
}

static void borrowed_pixels_are_drawn_in_their_own_format(void) {
    static const struct {
        golden_format format;
        bool premultiplied;
        uint8_t wanted[4];
    } cases[] = {
        {GOLDEN_RGBA, false, {200, 100, 50, 51}}, {GOLDEN_BGRA, false, {50, 100, 200, 51}},
        {GOLDEN_RGBA, true, {40, 20, 10, 51}},    {GOLDEN_BGRA, true, {10, 20, 40, 51}},
        {GOLDEN_RGBX, false, {40, 20, 10, 255}},  {GOLDEN_BGRX, false, {10, 20, 40, 255}},
    };
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        test_context("case %zu", i);
        uint8_t rows[2][7] = {{0}}, wanted[2][7] = {{0}};
        const golden_canvas_options options = {.pixels = rows[1],
                                               .stride = -7,
                                               .format = cases[i].format,
                                               .premultiplied = cases[i].premultiplied};
        golden_canvas *canvas = golden_canvas_new(1, 2, &options, NULL);
        golden_draw_rect(canvas, -5, 1, 10, 10, 0xc8643233);
        memcpy(wanted[0], cases[i].wanted, 4);
        CHECK(memcmp(rows, wanted, sizeof rows) == 0);
        golden_canvas_free(canvas);
    }
}

/* ---- Text ---- */

static golden_canvas *lettered(const char *text, int32_t size, uint32_t scale, int weight) {
    golden_canvas *canvas = probe_canvas(24, 28, scale);
    golden_canvas_set_weight(canvas, (golden_weight)weight);
    golden_draw_text(canvas, 2, 13, size, text, PROBE_INK);
    return canvas;
}

static void any_two_characters_differ_by_half_a_pixel_s_ink_somewhere(void) {
    enum {
        COUNT = '~' - ' ' + 1
    };
    for (int style = 0; style < 4; style++) {
        static uint8_t glyphs[COUNT][24 * 28];
        for (int i = 0; i < COUNT; i++) {
            const char text[] = {(char)(' ' + i), 0};
            golden_canvas *canvas = lettered(text, 11, style % 2 ? 150 : 100, style / 2);
            for (uint32_t at = 0; at < sizeof glyphs[i]; at++)
                glyphs[i][at] = (uint8_t)probe_alpha(canvas, at % 24, at / 24);
            golden_canvas_free(canvas);
            int twin = 0;
            for (int j = 0; j < i; j++) {
                size_t at = 0;
                while (at < sizeof glyphs[i] && abs(glyphs[i][at] - glyphs[j][at]) < 128)
                    at++;
                twin = at == sizeof glyphs[i] ? ' ' + j : twin;
            }
            test_context("'%s' in style %d", text, style);
            CHECK_EQ(twin, 0);
        }
    }
}

static void capitals_stand_on_the_baseline_and_are_eight_elevenths_tall(void) {
    for (int32_t size = 11; size <= 44; size += 11) {
        golden_canvas *canvas = probe_canvas(50, 110, 100);
        golden_draw_text(canvas, 3, 40, size, "H\nH", PROBE_INK);
        const golden_rect box = probe_box(canvas, 128);
        CHECK_EQ(box.x, 3);
        CHECK_EQ(box.y, 40 - size * 8 / 11);
        CHECK_EQ(box.y + box.height, 40 + size * 14 / 11);
        golden_canvas_free(canvas);
    }
}

static void text_is_as_wide_as_measured_and_lies_where_it_is_aligned(void) {
    for (int align = 0; align < 3; align++) {
        golden_canvas *canvas = probe_canvas(200, 40, 100);
        golden_canvas_set_align(canvas, (golden_align)align);
        golden_draw_text(canvas, 100, 15, 11, "Hi\nMeasured", PROBE_INK);
        const int32_t width = golden_text_width(canvas, 11, "Hi\nMeasured");
        const golden_rect box = probe_box(canvas, 128);
        CHECK_EQ(box.width, width);
        CHECK_EQ(box.x, 100 - width * align / 2);
        CHECK_EQ(golden_text_width(canvas, 11, ""), 0);
        CHECK_EQ(golden_text_width(canvas, INT32_MAX, "WWWW"), INT32_MAX);
        golden_canvas_free(canvas);
    }
}

/* ---- Failure ---- */

/* Returns what the message must say, or null when there are no more mistakes. */
static const char *make_mistake(golden_canvas *canvas, int which) {
    static const golden_stop backwards[] = {{60, 0}, {40, 0}};
    /* clang-format off */
    switch (which) {
    case 0: golden_path_line(canvas, 1, 1); return "golden_path_move";
    case 1: golden_canvas_restore(canvas); return "nothing was saved";
    case 2: golden_draw_text(canvas, 0, 9, 9, "caf\xc3\xa9", 0); return "0xc3 after \"caf\"";
    case 3: golden_draw_text(canvas, 0, 9, 9, NULL, 0); return "null";
    case 4: golden_path_fill_gradient(canvas, NULL); return "no stops";
    case 5: fill_with(canvas, (golden_gradient){0, 0, 1, 1, backwards, 2}); return "in order";
    case 6: fill_with(canvas, (golden_gradient){1, 1, 1, 1, backwards, 1}); return "the same";
    case 7: golden_canvas_scale(canvas, 0); return "outside 1%";
    case 8: golden_canvas_scale(canvas, UINT32_MAX); return "outside 1%";
    case 9: golden_canvas_set_units(canvas, 0); return "golden_canvas_set_units";
    case 10: golden_canvas_set_cap(canvas, (golden_cap)3); return "golden_canvas_set_cap";
    case 11: golden_draw_image(canvas, 0, 0, 1, 1, golden_from_memory("", 0)); return "empty";
    case 12: golden_canvas_fail(canvas, "no logo"); return "no logo";
    default: return NULL;
    }
    /* clang-format on */
}

static void a_mistake_sticks_and_no_frame_of_it_can_pass(void) {
    const char *wanted = "";
    for (int which = 0; wanted; which++) {
        test_context("mistake %d", which);
        uint8_t pixel[4] = {0};
        const golden_canvas_options options = {.pixels = pixel};
        golden_canvas *canvas = golden_canvas_new(1, 1, &options, NULL);
        wanted = make_mistake(canvas, which);
        golden_canvas_clear(canvas, 0x11111111);
        const golden_input frame = golden_from_frame(golden_canvas_frame(canvas));
        CHECK_EQ(golden_compare(frame, frame, NULL, NULL), !wanted);
        if (wanted) {
            golden_error error;
            golden_canvas_fail(canvas, "a later failure");
            CHECK(golden_canvas_status(canvas, &error) != GOLDEN_OK);
            CHECK_HAS(error.message, wanted);
            CHECK(memcmp(pixel, "\xff\x00\xff\xff", 4) == 0);
        }
        golden_canvas_free(canvas);
    }
}

static void a_null_canvas_acts_as_a_failed_one(void) {
    for (int which = 0; make_mistake(NULL, which);)
        which++;
    CHECK_EQ(golden_canvas_status(NULL, NULL), GOLDEN_E_ARGUMENT);
    CHECK(golden_canvas_frame(NULL).pixels == NULL);
}

static void a_canvas_that_cannot_be_is_refused(void) {
    static uint8_t pixels[16];
    static const struct {
        uint32_t width, height;
        golden_canvas_options options;
        const char *message;
    } cases[] = {
        {0, 5, {0}, "no pixels"},
        {GOLDEN_SIDE_MAX + 1, 1, {0}, "too large"},
        {1 << 14, (1 << 14) + 1, {0}, "too large"},
        {2, 2, {.scale = GOLDEN_SCALE_MAX + 1}, "scale"},
        {2, 2, {.format = GOLDEN_BGRA}, "`pixels` is null"},
        {2, 2, {.pixels = pixels, .format = GOLDEN_RGB}, "draws only into"},
        {2, 2, {.pixels = pixels, .stride = -7}, "stride"},
        {2, 2, {.pixels = pixels, .stride = PTRDIFF_MIN}, "stride"},
        {2, 2, {.pixels = pixels, .format = GOLDEN_RGBX, .premultiplied = true}, "premultiplied"},
    };
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        golden_error error = {0};
        CHECK(!golden_canvas_new(cases[i].width, cases[i].height, &cases[i].options, &error));
        CHECK_HAS(error.message, cases[i].message);
    }
}

int main(void) {
    RUN(blending_is_source_over_rounded_once);
    RUN(a_stroke_that_crosses_itself_blends_once);
    RUN(a_gradient_follows_each_pixel_s_projection_and_holds_its_ends);
    RUN(a_fade_to_transparent_keeps_its_colour);
    RUN(a_gradient_across_the_whole_range_is_halfway_at_the_origin);
    RUN(a_blit_enlarges_sharply_and_shrinks_to_the_mean);
    RUN(a_canvas_can_be_blitted_onto_itself);
    RUN(clips_intersect_and_restore_undoes_them);
    RUN(a_clip_between_pixels_is_antialiased);
    RUN(transforms_compose_in_the_order_of_the_calls);
    RUN(borrowed_pixels_are_drawn_in_their_own_format);
    RUN(any_two_characters_differ_by_half_a_pixel_s_ink_somewhere);
    RUN(capitals_stand_on_the_baseline_and_are_eight_elevenths_tall);
    RUN(text_is_as_wide_as_measured_and_lies_where_it_is_aligned);
    RUN(a_mistake_sticks_and_no_frame_of_it_can_pass);
    RUN(a_null_canvas_acts_as_a_failed_one);
    RUN(a_canvas_that_cannot_be_is_refused);
    return test_finish();
}
