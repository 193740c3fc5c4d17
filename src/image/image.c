/* The owned image, and the descriptions of inputs. */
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

golden_input golden_from_file(const char *path) {
    return (golden_input){.kind = GOLDEN_INPUT_FILE, .name = path, .path = path};
}

golden_input golden_from_memory(const void *png, size_t nbytes) {
    return (golden_input){
        .kind = GOLDEN_INPUT_MEMORY, .name = "(memory)", .data = png, .nbytes = nbytes};
}

golden_input golden_from_stream(golden_read_fn *read, void *context) {
    return (golden_input){
        .kind = GOLDEN_INPUT_STREAM, .name = "(stream)", .read = read, .context = context};
}

golden_input golden_from_frame(golden_frame frame) {
    return (golden_input){.kind = GOLDEN_INPUT_FRAME, .name = "(frame)", .frame = frame};
}
