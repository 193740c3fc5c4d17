/* Writes PNG files with each of our writers, for check_writer.py. Beside NAME.png goes NAME.rgba,
 * the pixels that it must hold, as 16-bit RGBA with the high byte first.
 *
 *     write_samples FOLDER
 */
#include "os/file.h"
#include "support/naive.h"
#include "support/pictures.h"
#include "support/samples.h"

#include <stdio.h>
#include <stdlib.h>

static void require(bool condition, const golden_error *error) {
    if (!condition) {
        fprintf(stderr, "write_samples: %s\n", error->message);
        exit(2);
    }
}

static void save(const char *stem, const char *way, const golden_bytes *png,
                 const golden_image *image) {
    const golden_frame frame = golden_image_frame(image);
    const test_pixels pixels = test_pixels_of_frame(&frame);
    golden_buffer raw = {0};
    for (size_t i = 0; i < (size_t)pixels.width * pixels.height * 4; i++)
        golden_buffer_append(
            &raw, (uint8_t[]){(uint8_t)(pixels.rgba[i] >> 8), (uint8_t)pixels.rgba[i]}, 2);
    char path[GOLDEN_PATH_MAX];
    golden_error error;
    snprintf(path, sizeof path, "%s-%s.png", stem, way);
    require(golden_file_save(path, png->data, png->nbytes, false, &error) == GOLDEN_OK, &error);
    snprintf(path, sizeof path, "%s-%s.rgba", stem, way);
    require(golden_file_save(path, raw.data, raw.nbytes, false, &error) == GOLDEN_OK, &error);
    golden_buffer_free(&raw);
    free(pixels.rgba);
}

static void save_encodings(const char *stem, const golden_image *image) {
    const golden_frame frame = golden_image_frame(image);
    const golden_encode_options quickly = {.effort = GOLDEN_FAST};
    golden_bytes small, fast, again;
    golden_error error;
    require(golden_encode(frame, NULL, &small, &error) == GOLDEN_OK &&
                golden_encode(frame, &quickly, &fast, &error) == GOLDEN_OK &&
                golden_recompress(fast.data, fast.nbytes, NULL, &again, &error) == GOLDEN_OK,
            &error);
    save(stem, "small", &small, image);
    save(stem, "fast", &fast, image);
    save(stem, "recompressed", &again, image);
    golden_bytes_free(&small);
    golden_bytes_free(&fast);
    golden_bytes_free(&again);
}

/* Against a picture of another kind. The pixels are those that our own reader finds. */
static void save_diff(const char *stem, const golden_image *image, test_picture_kind other) {
    golden_image actual = *image, read;
    actual.pixels = test_picture_draw(other, (golden_size){image->width, image->height}, 1);
    golden_bytes png;
    golden_error error;
    golden_diff(golden_from_frame(golden_image_frame(image)),
                golden_from_frame(golden_image_frame(&actual)), NULL, &png, NULL);
    require(golden_decode(golden_from_memory(png.data, png.nbytes), NULL, &read, NULL, &error) ==
                GOLDEN_OK,
            &error);
    save(stem, "diff", &png, &read);
    golden_bytes_free(&png);
    golden_image_free(&read);
    golden_image_free(&actual);
}

int main(int argc, char **argv) {
    require(argc == 2, &(golden_error){.message = "usage: write_samples FOLDER"});
    char stem[GOLDEN_PATH_MAX / 2];
    for (size_t i = 0; i < 2 * TEST_SAMPLES; i++) {
        const golden_size size = i % 2 ? (golden_size){67, 48} : (golden_size){3, 2};
        golden_image image = test_sample_draw(&test_samples[i / 2], size);
        snprintf(stem, sizeof stem, "%s/%s-%u", argv[1], test_samples[i / 2].name,
                 (unsigned)size.width);
        save_encodings(stem, &image);
        golden_image_free(&image);
    }
    for (unsigned kind = 0; kind < TEST_PICTURE_KINDS; kind++) {
        golden_image image = {.width = 400, .height = 300};
        image.pixels =
            test_picture_draw((test_picture_kind)kind, (golden_size){image.width, image.height}, 0);
        snprintf(stem, sizeof stem, "%s/%s", argv[1], test_picture_names[kind]);
        save_encodings(stem, &image);
        save_diff(stem, &image, (test_picture_kind)((kind + 1) % TEST_PICTURE_KINDS));
        golden_image_free(&image);
    }
    return 0;
}
