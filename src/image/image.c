/* The owned image. */
#include "base/memory.h"

golden_frame golden_image_frame(const golden_image *image) {
    return (golden_frame){.pixels = image->pixels,
                          .width = image->width,
                          .height = image->height,
                          .format = image->format};
}

void golden_image_free(golden_image *image) {
    if (!image)
        return;
    golden_release(&image->allocator, image->pixels);
    *image = (golden_image){0};
}
