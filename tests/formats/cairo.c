/* Each of Cairo's formats, against the PNG that Cairo writes of it. */
#include "formats/formats.h"

#include <cairo/cairo.h>

#define ROW(name) #name, CAIRO_FORMAT_##name

static const format_row rows[] = {
    {ROW(ARGB32), GOLDEN_PACKED, 32, {0xff0000, 0xff00, 0xff, 0xff000000}, .premultiplied = true},
    {ROW(RGB24), GOLDEN_PACKED, 32, .masks = {0xff0000, 0xff00, 0xff, 0}},
    {ROW(RGB30), GOLDEN_PACKED, 32, {0x3ff00000, 0xffc00, 0x3ff, 0}, .nlevels = 1},
    {ROW(RGB16_565), .format = GOLDEN_RGB565},
    {ROW(A8), .format = GOLDEN_GREY},
    {ROW(A1), GOLDEN_GREY, 1, .order = GOLDEN_LSB_FIRST},
#if CAIRO_VERSION >= CAIRO_VERSION_ENCODE(1, 18, 0)
    {ROW(RGBA128F), GOLDEN_FLOAT, .premultiplied = true, .nlevels = 1},
    {ROW(RGB96F), GOLDEN_FLOAT, 96, .nlevels = 1},
#endif
};

static uint8_t png[1 << 20];
static size_t png_nbytes;

static cairo_status_t append(void *context, const unsigned char *data, unsigned nbytes) {
    (void)context;
    if (nbytes > sizeof png - png_nbytes)
        return CAIRO_STATUS_WRITE_ERROR;
    memcpy(png + png_nbytes, data, nbytes);
    png_nbytes += nbytes;
    return CAIRO_STATUS_SUCCESS;
}

static void paint_noise(cairo_surface_t *surface) {
    cairo_t *pen = cairo_create(surface);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            cairo_set_source_rgba(pen, noise() / 255.0, noise() / 255.0, noise() / 255.0,
                                  noise() / 255.0);
            cairo_rectangle(pen, x, y, 1, 1);
            cairo_fill(pen);
        }
    }
    cairo_destroy(pen);
    cairo_surface_flush(surface);
}

int main(void) {
    for (const format_row *row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
        cairo_surface_t *surface =
            cairo_image_surface_create((cairo_format_t)row->theirs, WIDTH, HEIGHT);
        paint_noise(surface);
        png_nbytes = 0;
        cairo_surface_write_to_png_stream(surface, append, NULL);
        hold(row, golden_from_memory(png, png_nbytes),
             golden_from_frame(frame_of(row, cairo_image_surface_get_data(surface),
                                        cairo_image_surface_get_stride(surface))));
        cairo_surface_destroy(surface);
    }
    return nfailed != 0;
}
