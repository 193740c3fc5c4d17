/* Works the memory-only core with ISO C alone: draws each of the project's scenes, holds it against
 * its golden, then damages it and has that compared, explained and encoded. What it prints must be
 * the same wherever it runs. The working folder is goldens/. */
#include "golden.h"
#include "../../goldens/scenes.h"

#include <inttypes.h>
#include <stdio.h>

static void print_hash(const char *what, const golden_bytes *bytes) {
    uint64_t hash = UINT64_C(0xcbf29ce484222325);
    for (size_t i = 0; i < bytes->nbytes; i++)
        hash = (hash ^ bytes->data[i]) * UINT64_C(0x100000001b3);
    printf("%s: %zu bytes, FNV-1a %016" PRIx64 "\n", what, bytes->nbytes, hash);
}

static golden_input load_golden(const char *name) {
    static uint8_t bytes[1 << 20];
    char path[256];
    snprintf(path, sizeof path, "%s.png", name);
    FILE *file = fopen(path, "rb");
    const size_t nbytes = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    if (file)
        fclose(file);
    return golden_from_memory(bytes, nbytes);
}

static bool try_scene(const golden_scene *scene) {
    static golden_explanation why;
    static char text[8192];
    const golden_options exact = {0};
    const golden_input expected = load_golden(scene->name);
    golden_canvas *canvas = golden_scene_draw(scene, NULL, NULL);
    if (!canvas)
        return false;
    const golden_frame frame = golden_canvas_frame(canvas);
    golden_result result = {0};
    golden_bytes diff = {0}, png = {0};
    bool fine = golden_compare(expected, golden_from_frame(frame), &exact, NULL);
    golden_draw_rect(canvas, 10, 10, 20, 20, 0xff00ffff);
    fine = fine && !golden_diff(expected, golden_from_frame(frame), &exact, &diff, &result) &&
           golden_explain(expected, golden_from_frame(frame), &exact, &why, NULL) == GOLDEN_OK &&
           golden_encode(frame, NULL, &png, NULL) == GOLDEN_OK;
    printf("%s: %s\n", scene->name,
           fine ? golden_describe(&result, &why, text, sizeof text) : "FAILED");
    print_hash("diff", &diff);
    print_hash("frame", &png);
    golden_bytes_free(&diff);
    golden_bytes_free(&png);
    golden_canvas_free(canvas);
    return fine;
}

int main(void) {
    bool fine = nscenes > 0;
    for (size_t i = 0; i < nscenes; i++)
        fine = try_scene(&scenes[i]) && fine;
    return fine ? 0 : 1;
}
