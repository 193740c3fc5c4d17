/* Stands in for a user's C test: hands a file's pixels to golden_check, and exits 0 or 1.
 *
 *     checker NAME FILE [premultiplied]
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
    frame.premultiplied = argc > 3;
    const bool pass = golden_check(argv[1], frame, NULL);
    golden_image_free(&image);
    return pass ? 0 : 1;
}
