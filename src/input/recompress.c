/* golden_recompress: reads a PNG, and has it written again. */
#include "base/error.h"
#include "png/rewrite.h"

#ifndef GOLDEN_NO_SMALL_WRITER

golden_status golden_recompress(const void *png, size_t nbytes, const golden_options *options,
                                golden_bytes *smaller, golden_error *error) {
    if (!smaller)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "there is no place for the PNG");
    *smaller = (golden_bytes){0};
    golden_options reading = options ? *options : golden_defaults();
    reading.first_frame = false; /* the other frames would be lost */
    golden_image image;
    golden_warnings warnings = {0};
    golden_status status =
        golden_decode(golden_from_memory(png, nbytes), &reading, &image, &warnings, error);
    if (status != GOLDEN_OK)
        return status;

    golden_buffer file = {.allocator = reading.allocator};
    /* What the reader warns of, such as bytes after IEND, may matter to someone. */
    if (warnings.count > 0)
        golden_buffer_append(&file, png, nbytes);
    else
        status = golden_png_rewrite(png, nbytes, &image, &file, error);
    if (status == GOLDEN_OK && file.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK)
        *smaller = golden_buffer_take(&file);
    golden_buffer_free(&file);
    golden_image_free(&image);
    return status;
}

#endif
