/* A test program that drops the result of every check, and exits 0. It takes its steps in order:
 *
 *     NAME=FILE.png   checks the picture            NAME:TEXT   checks the bytes
 *     exact           makes later checks exact      mask        masks 2,3,2,2 in later checks
 *     mask=FILE.png   gives them a mask image       in=DIR      gives them a folder of goldens
 *     force           asks them to update           abort       crashes
 *     float=VALUE     checks one float of grey, under the name "float" */
#include "golden.h"

#include <stdlib.h>
#include <string.h>

static bool check_picture(const char *name, const char *path, const golden_check_options *check) {
    golden_image image;
    if (golden_decode(golden_from_file(path), NULL, &image, NULL, NULL) != GOLDEN_OK)
        return false;
    (void)golden_check_with(name, golden_image_frame(&image), check);
    golden_image_free(&image);
    return true;
}

int main(int argc, char **argv) {
    static const golden_rect spot = {2, 3, 2, 2};
    golden_options options = golden_defaults();
    golden_check_options check = {.compare = &options};
    golden_input mask;
    for (int i = 1; i < argc; i++) {
        char *step = argv[i], *value = step + strcspn(step, "=:");
        const char mark = *value;
        if (mark)
            *value++ = '\0';
        if (strcmp(step, "abort") == 0) {
            abort();
        } else if (strcmp(step, "exact") == 0) {
            options.limits = (golden_limits)GOLDEN_EXACT_LIMITS;
        } else if (strcmp(step, "force") == 0) {
            check.update = GOLDEN_UPDATE_FAILING;
        } else if (strcmp(step, "float") == 0) {
            const float grey = strtof(value, NULL);
            (void)golden_check_with(step,
                                    (golden_frame){.pixels = &grey,
                                                   .width = 1,
                                                   .height = 1,
                                                   .format = GOLDEN_FLOAT,
                                                   .pixel_nbits = 32},
                                    &check);
        } else if (strcmp(step, "in") == 0) {
            check.goldens = value;
        } else if (strcmp(step, "mask") == 0 && mark) {
            mask = golden_from_file(value);
            options.mask_image = &mask;
        } else if (strcmp(step, "mask") == 0) {
            options.masks = &spot;
            options.nmasks = 1;
        } else if (mark == ':') {
            (void)golden_check_bytes(step, value, strlen(value), NULL);
        } else if (!check_picture(step, value, &check)) {
            return 2;
        }
    }
    return 0;
}
