/* Draws sixty different scenes into two folders. In the second, the fill under the text has another
 * colour, and one scene also has a wrong digit.
 *
 *     invoices OLD NEW */
#include "os/file.h"

#include <stdio.h>

enum {
    NSCENES = 60,
    WRONG_SCENE = 41
};

static bool write_scene(const char *folder, int scene, bool changed) {
    char path[512], total[32];
    golden_error error;
    golden_canvas *canvas = golden_canvas_new(200, 90, NULL, &error);
    if (!canvas)
        return false;
    golden_canvas_clear(canvas, 0xffffffff);
    golden_draw_round_rect(canvas, 6 + scene % 7, 5 + scene % 11, 140 + scene % 37, 50 + scene % 13,
                           scene % 9, changed ? 0xd0e4c8ff : 0xe8eef8ff);
    snprintf(total, sizeof total, "Total %d.%d8", 37 * scene,
             changed && scene == WRONG_SCENE ? 8 : 3);
    golden_draw_text(canvas, 18, 40 + scene % 5, 10 + scene % 8, total, 0x202830ff);
    snprintf(path, sizeof path, "%s/invoice-%02d.png", folder, scene);
    golden_bytes png = {0};
    golden_status status = golden_encode(golden_canvas_frame(canvas), NULL, &png, &error);
    if (status == GOLDEN_OK)
        status = golden_file_save(path, png.data, png.nbytes, false, &error);
    golden_bytes_free(&png);
    golden_canvas_free(canvas);
    return status == GOLDEN_OK;
}

int main(int argc, char **argv) {
    for (int scene = 0; argc == 3 && scene < NSCENES; scene++)
        if (!write_scene(argv[1], scene, false) || !write_scene(argv[2], scene, true))
            return 2;
    return argc == 3 ? 0 : 2;
}
