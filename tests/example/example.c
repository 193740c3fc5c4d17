/* Draws the README's pictures into a folder: a small interface, the same after a mistake in its
 * layout, and a strip that shows both beside their diff image. */
#include "golden.h"

#include <stdio.h>

enum {
    WIDTH = 252,
    HEIGHT = 156,
    GAP = 11,
    HEADER = 32
};

static const golden_color ink = 0x232936ff, muted = 0x667085ff, accent = 0x4361d8ff;

static void label(golden_canvas *canvas, int32_t x, int32_t y, int32_t size, golden_weight weight,
                  golden_align align, const char *text, golden_color color) {
    golden_canvas_set_weight(canvas, weight);
    golden_canvas_set_align(canvas, align);
    golden_draw_text(canvas, x, y, size, text, color);
}

static void landscape(golden_canvas *canvas) {
    const golden_stop dusk[] = {{0, 0x7b8ff0ff}, {100, 0xffc9a3ff}};
    golden_canvas_save(canvas);
    golden_path_round_rect(canvas, 22, 22, 44, 44, 8);
    golden_path_clip(canvas);
    golden_path_rect(canvas, 22, 22, 44, 44);
    golden_path_fill_gradient(canvas, &(golden_gradient){0, 22, 0, 58, dusk, 2});
    golden_draw_circle(canvas, 54, 36, 5, 0xfff4d6ff);
    golden_path_move(canvas, 14, 66);
    golden_path_line(canvas, 37, 39);
    golden_path_line(canvas, 49, 55);
    golden_path_line(canvas, 56, 48);
    golden_path_line(canvas, 74, 66);
    golden_path_fill(canvas, 0x2f3b73ff);
    golden_canvas_restore(canvas);
}

/* The context is how far the main button has slipped. */
static void booking(golden_canvas *canvas, const void *context) {
    int32_t slip = *(const int32_t *)context;
    golden_canvas_clear(canvas, 0xe8ecf6ff);
    golden_draw_round_rect(canvas, 9, 11, 234, 138, 12, 0x1c285018);
    golden_draw_round_rect(canvas, 9, 9, 234, 138, 12, 0xffffffff);
    landscape(canvas);
    label(canvas, 77, 40, 15, GOLDEN_BOLD, GOLDEN_ALIGN_LEFT, "Alpine cabin", ink);
    label(canvas, 77, 58, 12, GOLDEN_REGULAR, GOLDEN_ALIGN_LEFT, "3 nights, 2 guests", muted);
    golden_draw_round_rect(canvas, 194, 26, 36, 17, 9, 0xdcf5e5ff);
    label(canvas, 212, 39, 11, GOLDEN_REGULAR, GOLDEN_ALIGN_CENTER, "-15%", 0x14703cff);

    golden_draw_rect(canvas, 22, 76, 208, 1, 0xe4e7eeff);
    label(canvas, 22, 96, 12, GOLDEN_REGULAR, GOLDEN_ALIGN_LEFT, "Total, with taxes", muted);
    label(canvas, 230, 96, 14, GOLDEN_BOLD, GOLDEN_ALIGN_RIGHT, "$428.00", ink);

    golden_draw_round_rect(canvas, 22, 108, 78, 26, 7, 0xeef1f7ff);
    label(canvas, 61, 126, 12, GOLDEN_REGULAR, GOLDEN_ALIGN_CENTER, "Cancel", ink);
    golden_canvas_translate(canvas, 0, slip);
    golden_draw_round_rect(canvas, 108, 108, 122, 26, 7, accent);
    label(canvas, 169, 126, 13, GOLDEN_BOLD, GOLDEN_ALIGN_CENTER, "Book now", 0xffffffff);
}

/* The context is the three pictures. */
static void strip(golden_canvas *canvas, const void *context) {
    static const char *const captions[] = {"expected", "actual", "diff"};
    const golden_input *pictures = context;
    golden_draw_round_rect(canvas, 0, 0, 3 * WIDTH + 4 * GAP, HEADER + HEIGHT + GAP, 8, 0x1b1f29ff);
    for (int32_t i = 0; i < 3; i++) {
        int32_t x = GAP + i * (WIDTH + GAP);
        label(canvas, x + 1, 21, 14, GOLDEN_BOLD, GOLDEN_ALIGN_LEFT, captions[i], 0xe6e9f0ff);
        golden_draw_image(canvas, x, HEADER, WIDTH, HEIGHT, pictures[i]);
    }
}

static bool save(const golden_canvas *canvas, const char *folder, const char *name) {
    char path[4096];
    golden_bytes png = {0};
    bool ready = snprintf(path, sizeof path, "%s/%s", folder, name) < (int)sizeof path &&
                 golden_encode(golden_canvas_frame(canvas), NULL, &png, NULL) == GOLDEN_OK;
    FILE *file = ready ? fopen(path, "wb") : NULL;
    bool saved = file && fwrite(png.data, 1, png.nbytes, file) == png.nbytes;
    if (file && fclose(file) != 0)
        saved = false;
    if (!saved)
        fprintf(stderr, "example: cannot draw and save %s/%s\n", folder, name);
    golden_bytes_free(&png);
    return saved;
}

static golden_canvas *draw_booking(int32_t slip) {
    golden_scene scene = {.width = WIDTH, .height = HEIGHT, .draw = booking, .context = &slip};
    return golden_scene_draw(&scene, NULL, NULL);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: example FOLDER\n");
        return 2;
    }
    golden_canvas *expected = draw_booking(0), *actual = draw_booking(2);
    golden_input pictures[3] = {golden_from_frame(golden_canvas_frame(expected)),
                                golden_from_frame(golden_canvas_frame(actual))};
    golden_bytes diff = {0};
    golden_diff(pictures[0], pictures[1], NULL, &diff, NULL);
    pictures[2] = golden_from_memory(diff.data, diff.nbytes);
    golden_scene scene = {.width = 3 * WIDTH + 4 * GAP,
                          .height = HEADER + HEIGHT + GAP,
                          .draw = strip,
                          .context = pictures};
    golden_canvas *picture = golden_scene_draw(&scene, NULL, NULL);

    bool saved = save(expected, argv[1], "expected.png") && save(actual, argv[1], "actual.png") &&
                 save(picture, argv[1], "picture.png");
    golden_canvas_free(picture);
    golden_bytes_free(&diff);
    golden_canvas_free(actual);
    golden_canvas_free(expected);
    return saved ? 0 : 2;
}
