/* Stands in for a user's C test: hands a file's pixels to golden_check, and exits 0 or 1.
 *
 *     checker NAME FILE [premultiplied]
 */
#include "base/platform.h"

#include <stdio.h>

int main(int argc, char **argv) {
    golden_image image;
    golden_error error = {.message = "usage: checker NAME FILE [premultiplied]"};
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
