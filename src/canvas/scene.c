/* Drawing one scene of a table. */
#include "base/error.h"

#ifndef GOLDEN_NO_CANVAS

static uint32_t golden_scene_side(uint32_t points, uint32_t scale) {
    uint64_t pixels = ((uint64_t)points * (scale ? scale : 100) + 99) / 100;
    return (uint32_t)GOLDEN_MIN(pixels, UINT32_MAX);
}

golden_canvas *golden_scene_draw(const golden_scene *scene, const golden_allocator *allocator,
                                 golden_error *error) {
    if (!scene || !scene->draw) {
        golden_error_set(error, GOLDEN_E_ARGUMENT, "the scene has no draw function");
        return NULL;
    }
    golden_canvas_options options = {.scale = scene->scale, .allocator = allocator};
    golden_canvas *canvas =
        golden_canvas_new(golden_scene_side(scene->width, scene->scale),
                          golden_scene_side(scene->height, scene->scale), &options, error);
    if (!canvas)
        return NULL;
    scene->draw(canvas, scene->context);
    if (golden_canvas_status(canvas, error) == GOLDEN_OK)
        return canvas;
    golden_canvas_free(canvas);
    return NULL;
}

#endif
