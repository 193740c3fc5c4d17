/* Stands in for a user's C test with several checks. Exits 1 if any fails.
 *
 *     checks NAME FILE [NAME FILE ...]
 *
 * A FILE that starts with = is the text of a byte check.
 */
#include "base/platform.h"

#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    int code = 0;
    for (int i = 1; i + 1 < argc; i += 2) {
        golden_image image;
        golden_error error;
        if (argv[i + 1][0] == '=') {
            code |= !golden_check_bytes(argv[i], argv[i + 1], strlen(argv[i + 1]), NULL);
            continue;
        }
        if (golden_decode(golden_from_file(argv[i + 1]), NULL, &image, NULL, &error)) {
            fprintf(stderr, "checks: %s\n", error.message);
            return 2;
        }
        code |= !golden_check(argv[i], golden_image_frame(&image), NULL);
        golden_image_free(&image);
    }
    return code;
}
