/* The descriptions of inputs, and the encoding that a file's name stands for. */
#include "input/input.h"

#include <string.h>

/* `ending` is in lower case, and `text` may be in either. */
static bool golden_is_ending(const char *text, const char *ending) {
    for (; *ending; text++, ending++)
        if ((*text >= 'A' && *text <= 'Z' ? *text | 0x20 : *text) != *ending)
            return false;
    return *text == '\0';
}

golden_ending golden_ending_of(const char *name) {
    static const struct {
        char text[6];
        golden_encoding encoding;
    } readable[] = {{".png", GOLDEN_PNG}, {".pbm", GOLDEN_PNM}, {".pgm", GOLDEN_PNM},
                    {".ppm", GOLDEN_PNM}, {".pnm", GOLDEN_PNM}, {".pam", GOLDEN_PNM},
                    {".bmp", GOLDEN_BMP}};
    static const char others[][6] = {".apng", ".avif", ".dds",  ".exr",  ".gif", ".hdr", ".heic",
                                     ".heif", ".ico",  ".jp2",  ".jpeg", ".jpg", ".jxl", ".ktx",
                                     ".ktx2", ".pcx",  ".pfm",  ".psd",  ".qoi", ".svg", ".tga",
                                     ".tif",  ".tiff", ".webp", ".xbm",  ".xpm", ".xwd"};
    const char *dot = strrchr(name, '.');
    const size_t length = dot ? strlen(dot) : 0;
    for (size_t i = 0; dot && i < GOLDEN_COUNT(readable); i++)
        if (golden_is_ending(dot, readable[i].text))
            return (golden_ending){length, true, readable[i].encoding};
    for (size_t i = 0; dot && i < GOLDEN_COUNT(others); i++)
        if (golden_is_ending(dot, others[i]))
            return (golden_ending){.length = length};
    return (golden_ending){0};
}

golden_input golden_from_file(const char *path) {
    return (golden_input){.kind = GOLDEN_INPUT_FILE,
                          .name = path,
                          .path = path,
                          .encoding = golden_ending_of(path ? path : "").encoding};
}

golden_input golden_from_loaded(const char *path, const void *data, size_t nbytes) {
    golden_input input = golden_from_memory(data, nbytes);
    input.name = path;
    input.encoding = golden_ending_of(path).encoding;
    return input;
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
