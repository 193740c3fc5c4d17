/* The project's own goldens: the scenes match them exactly, and small mistakes do not. This is a C
 * test so that it also runs on emulated CPUs, which must draw the same bytes. */
#include "../../goldens/scenes.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const golden_options exact = {.limits = GOLDEN_EXACT_LIMITS};

static bool matches(const golden_scene *scene, golden_frame frame, const golden_options *options,
                    golden_result *result) {
    char path[4096];
    const char *root = getenv("ROOT");
    snprintf(path, sizeof path, "%s/goldens/%s.png", root ? root : ".", scene->name);
    return golden_compare(golden_from_file(path), golden_from_frame(frame), options, result);
}

static void every_scene_matches_its_golden_exactly(void) {
    for (size_t i = 0; i < nscenes; i++) {
        golden_canvas *canvas = golden_scene_draw(&scenes[i], NULL, NULL);
        golden_result result;
        char text[GOLDEN_DESCRIPTION_MAX];
        const bool pass = matches(&scenes[i], golden_canvas_frame(canvas), &exact, &result);
        test_context("%s: %s", scenes[i].name, golden_describe(&result, NULL, text, sizeof text));
        CHECK(pass);
        CHECK(result.actual.width <= 240 && result.actual.height <= 80);
        golden_canvas_free(canvas);
    }
}

static void a_fill_changed_by_one_level_trips_the_area_gate_alone(void) {
    for (size_t i = 0; i < nscenes; i++) {
        if (strncmp(scenes[i].name, "widgets-", 8) != 0)
            continue;
        test_context("%s", scenes[i].name);
        golden_scene scene = scenes[i];
        theme colors = *(const theme *)scene.context;
        colors.accent += 0x100;
        scene.context = &colors;
        golden_canvas *canvas = golden_scene_draw(&scene, NULL, NULL);
        golden_result result;
        CHECK(!matches(&scene, golden_canvas_frame(canvas), NULL, &result));
        CHECK(result.area_failed && !result.channel_failed);
        CHECK_EQ(result.worst_delta, 1);
        golden_canvas_free(canvas);
    }
}

static void one_wrong_pixel_trips_the_channel_gate_alone(void) {
    for (size_t i = 0; i < nscenes; i++) {
        test_context("%s", scenes[i].name);
        golden_canvas *canvas = golden_scene_draw(&scenes[i], NULL, NULL);
        golden_canvas_set_units(canvas, scenes[i].scale);
        golden_draw_rect(canvas, 12000, 4000, 100, 100, 0x00ff00ff);
        golden_result result;
        CHECK(!matches(&scenes[i], golden_canvas_frame(canvas), NULL, &result));
        CHECK(result.channel_failed && !result.area_failed);
        CHECK_EQ(result.differing, 1);
        CHECK(result.worst_x == 120 && result.worst_y == 40);
        golden_canvas_free(canvas);
    }
}

static void a_scene_s_own_limits_refuse_one_level_in_one_pixel(void) {
    for (size_t i = 0; i < nscenes; i++) {
        test_context("%s", scenes[i].name);
        golden_canvas *canvas = golden_scene_draw(&scenes[i], NULL, NULL);
        golden_image image;
        const golden_input drawn = golden_from_frame(golden_canvas_frame(canvas));
        const golden_status status = golden_decode(drawn, NULL, &image, NULL, NULL);
        golden_canvas_free(canvas);
        REQUIRE(status == GOLDEN_OK);
        image.pixels[0] ^= 1;
        const golden_options options = {.limits = scenes[i].limits};
        golden_result result;
        CHECK(!matches(&scenes[i], golden_image_frame(&image), &options, &result));
        CHECK_EQ(result.differing, 1);
        golden_image_free(&image);
    }
}

int main(void) {
    RUN(every_scene_matches_its_golden_exactly);
    RUN(a_fill_changed_by_one_level_trips_the_area_gate_alone);
    RUN(one_wrong_pixel_trips_the_channel_gate_alone);
    RUN(a_scene_s_own_limits_refuse_one_level_in_one_pixel);
    return test_finish();
}
