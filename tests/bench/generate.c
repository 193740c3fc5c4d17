/* Writes the benchmark's own pairs: a 1080p pair of each kind in FOLDER/scenes, and those of the
 * scale section in FOLDER/scale.
 *
 *     generate FOLDER
 */
#include "base/memory.h"
#include "bench/measure.h"
#include "bench/peers.h"
#include "os/folder.h"
#include "support/pictures.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

/* Files come from libpng where it is installed, as most people's do. The first of the palette pair
 * comes from the small mode, which stores it with a palette; the second is RGB. */
static void save(const char *path, const golden_image *image, bool with_palette) {
    golden_error error = {.message = "libpng failed"};
    golden_bytes png = {0};
    bool encoded;
    if (bench_libpng_writer && !with_palette) {
        golden_buffer file = {0};
        encoded = bench_libpng_writer(image, true, BENCH_DEFAULT_LEVEL, &file);
        png = golden_buffer_take(&file);
    } else {
        golden_encode_options options = {.effort = with_palette ? GOLDEN_SMALL : GOLDEN_FAST};
        encoded = golden_encode(golden_image_frame(image), &options, &png, &error) == GOLDEN_OK;
    }
    bench_require(encoded && golden_folder_make_above(path, &error) == GOLDEN_OK &&
                      golden_file_save(path, png.data, png.nbytes, false, &error) == GOLDEN_OK,
                  "%s", error.message);
    golden_bytes_free(&png);
}

/* The picture is repeated downwards, so that a taller one is the same work for each row. */
static void save_pair(const char *root, const char *folder, const char *name,
                      test_picture_kind kind, uint32_t nrepeats) {
    const golden_size size = {1920, 1080};
    const size_t nbytes = (size_t)size.width * size.height * 4;
    for (unsigned variant = 0; variant < 2; variant++) {
        golden_image image = {
            .width = size.width, .height = size.height * nrepeats, .format = GOLDEN_RGBA};
        char *path =
            golden_format_string(NULL, "%s/%s/%s-%c.png", root, folder, name, "ab"[variant]);
        bench_require(path != NULL, "out of memory");
        uint8_t *pixels = test_picture_draw(kind, size, variant);
        image.pixels = test_allocate(nbytes * nrepeats);
        for (size_t i = 0; i < nrepeats; i++)
            memcpy(image.pixels + i * nbytes, pixels, nbytes);
        save(path, &image, kind == TEST_PICTURE_PALETTE && variant == 0);
        free(image.pixels);
        free(pixels);
        free(path);
    }
}

int main(int argc, char **argv) {
    bench_require(argc == 2, "usage: generate FOLDER");
    for (unsigned kind = 0; kind < TEST_PICTURE_KINDS; kind++)
        save_pair(argv[1], "scenes", test_picture_names[kind], (test_picture_kind)kind, 1);
    save_pair(argv[1], "scale", "short", TEST_PICTURE_SCREENSHOT, 1);
    save_pair(argv[1], "scale", "tall", TEST_PICTURE_SCREENSHOT, 10);
    return 0;
}
