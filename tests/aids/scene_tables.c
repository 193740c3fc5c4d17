/* A scene program with the table that $TABLE names, so that flawed tables can be seen from
 * outside. $INK, in hexadecimal, is the colour that the scenes draw in. */
#include "base/platform.h"

#include <stdlib.h>
#include <string.h>

static void dot(golden_canvas *canvas, const void *context) {
    (void)context;
    const char *ink = getenv("INK");
    golden_canvas_clear(canvas, 0xffffffff);
    golden_draw_circle(canvas, 5, 5, 4, (golden_color)strtoul(ink ? ink : "bf616aff", NULL, 16));
}

static void broken(golden_canvas *canvas, const void *context) {
    golden_canvas_fail(canvas, context);
}

static const struct {
    const char *name;
    golden_scene scenes[2];
} tables[] = {
    {"sound",
     {{"strict", 11, 10, 150, dot, GOLDEN_EXACT_LIMITS, NULL},
      {"deep/lenient", 10, 10, 0, dot, {1, GOLDEN_PERCENT(100), GOLDEN_PIXELS(0)}, NULL}}},
    {"renamed",
     {{"Strict", 11, 10, 150, dot, GOLDEN_EXACT_LIMITS, NULL},
      {"broken", 10, 10, 0, dot, GOLDEN_EXACT_LIMITS, NULL}}},
    {"twins", {{.name = "Dot"}, {.name = "dot"}}},
    {"escaping", {{.name = "dot"}, {.name = "../dot"}}},
    {"nameless", {{.name = "dot"}, {.name = NULL}}},
    {"undrawable",
     {{"broken", 10, 10, 0, broken, GOLDEN_EXACT_LIMITS, "the logo is missing"},
      {"dot", 10, 10, 0, dot, GOLDEN_EXACT_LIMITS, NULL}}},
};

int main(int argc, char **argv) {
    const char *name = getenv("TABLE");
    if (name && strcmp(name, "both") == 0) {
        const int first = golden_scenes_main(tables[0].scenes + 1, 1, argc, argv);
        return first | golden_scenes_main(tables[0].scenes, 1, argc, argv);
    }
    for (size_t i = 0; i < GOLDEN_COUNT(tables); i++)
        if (strcmp(tables[i].name, name ? name : "sound") == 0)
            return golden_scenes_main(tables[i].scenes, 2, argc, argv);
    return golden_scenes_main(NULL, 0, argc, argv);
}
