/* Stands in for a user's C test: hands a file's pixels to golden_check, and exits 0 or 1.
 *
 *     checker NAME FILE [premultiplied]
 *     checker NAME FILE loose             under limits that cannot fail
 *     checker NAME TEXT bytes             hands the text to golden_check_bytes
 */
#include "base/platform.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc > 3 && strcmp(argv[3], "bytes") == 0)
        return golden_check_bytes(argv[1], argv[2], strlen(argv[2]), NULL) ? 0 : 1;
    golden_image image;
    golden_error error = {.message = "see the head of checker.c for the usage"};
    if (argc < 3 || golden_decode(golden_from_file(argv[2]), NULL, &image, NULL, &error)) {
        fprintf(stderr, "checker: %s\n", error.message);
        return 2;
    }
    golden_frame frame = golden_image_frame(&image);
    const bool loose = argc > 3 && strcmp(argv[3], "loose") == 0;
    const golden_options options = {.limits = {255, GOLDEN_PERCENT(100), GOLDEN_PIXELS(0)}};
    frame.premultiplied = argc > 3 && !loose;
    const bool pass = golden_check(argv[1], frame, loose ? &options : NULL);
    golden_image_free(&image);
    return pass ? 0 : 1;
}
