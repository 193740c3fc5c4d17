/* What glReadPixels gives in each format, against what OpenGL draws of those same bytes. */
#include "formats/formats.h"

#include <GL/osmesa.h>

static const struct {
    GLenum format;
    unsigned pixel_nbytes;
    format_row row;
} rows[] = {
    {GL_RGBA, 4, {"RGBA", GL_UNSIGNED_BYTE, .format = GOLDEN_RGBA}},
    {GL_BGRA, 4, {"BGRA", GL_UNSIGNED_BYTE, .format = GOLDEN_BGRA}},
    {GL_RGB, 3, {"RGB", GL_UNSIGNED_BYTE, .format = GOLDEN_RGB}},
    {GL_BGR,
     3,
     {"BGR",
      GL_UNSIGNED_BYTE,
      GOLDEN_PACKED,
      24,
      {0xff0000, 0xff00, 0xff, 0},
      .order = GOLDEN_LSB_FIRST}},
    {GL_RGB, 2, {"5_6_5", GL_UNSIGNED_SHORT_5_6_5, .format = GOLDEN_RGB565}},
    {GL_RGBA,
     2,
     {"4_4_4_4", GL_UNSIGNED_SHORT_4_4_4_4, GOLDEN_PACKED, 16,
      .masks = {0xf000, 0xf00, 0xf0, 0xf}}},
    {GL_RGBA,
     4,
     {"8_8_8_8", GL_UNSIGNED_INT_8_8_8_8, GOLDEN_PACKED, 32,
      .masks = {0xff000000, 0xff0000, 0xff00, 0xff}}},
    {GL_RGBA, 8, {"RGBA as shorts", GL_UNSIGNED_SHORT, .format = GOLDEN_RGBA16}},
    {GL_RGBA, 16, {"RGBA as floats", GL_FLOAT, .format = GOLDEN_FLOAT}},
};

static uint8_t screen[HEIGHT][WIDTH][4], source[HEIGHT][WIDTH][4];
static float buffers[2][HEIGHT * WIDTH * 4];

/* Rows are bottom-up, and padded to four bytes. */
static golden_input read_back(GLenum format, const format_row *row, size_t pixel_nbytes,
                              float *to) {
    const ptrdiff_t stride = (ptrdiff_t)(WIDTH * pixel_nbytes + 3) / 4 * 4;
    glReadPixels(0, 0, WIDTH, HEIGHT, format, row->theirs, to);
    return golden_from_frame(frame_of(row, (uint8_t *)to + (HEIGHT - 1) * stride, -stride));
}

static void check_depth(void) {
    const format_row shorts = {"depth as shorts", GL_UNSIGNED_SHORT, GOLDEN_GREY,
                               .pixel_nbits = 16};
    const format_row floats = {"depth as floats, against shorts", GL_FLOAT, GOLDEN_FLOAT,
                               .pixel_nbits = 32};
    static uint8_t depths[HEIGHT][WIDTH + 1];
    for (size_t i = 0; i < sizeof depths; i++)
        ((uint8_t *)depths)[i] = noise();
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_ALWAYS);
    glDrawPixels(WIDTH, HEIGHT, GL_DEPTH_COMPONENT, GL_UNSIGNED_BYTE, depths);
    const format_row grey = {.format = GOLDEN_GREY};
    const golden_input ours = read_back(GL_DEPTH_COMPONENT, &shorts, 2, buffers[0]);
    hold(&shorts, golden_from_frame(frame_of(&grey, depths[HEIGHT - 1], -(WIDTH + 1))), ours);
    hold(&floats, ours, read_back(GL_DEPTH_COMPONENT, &floats, 4, buffers[1]));
}

int main(void) {
    OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 16, 0, 0, NULL);
    if (!context || !OSMesaMakeCurrent(context, screen, GL_UNSIGNED_BYTE, WIDTH, HEIGHT))
        return 2;
    OSMesaPixelStore(OSMESA_Y_UP, 0);
    glDisable(GL_DITHER);
    for (size_t i = 0; i < sizeof source; i++)
        ((uint8_t *)source)[i] = noise();
    for (size_t i = 0; i < sizeof rows / sizeof *rows; i++) {
        const format_row *row = &rows[i].row;
        glDrawPixels(WIDTH, HEIGHT, GL_RGBA, GL_UNSIGNED_BYTE, source);
        const golden_input ours = read_back(rows[i].format, row, rows[i].pixel_nbytes, buffers[0]);
        glDrawPixels(WIDTH, HEIGHT, rows[i].format, row->theirs, buffers[0]);
        glFinish();
        hold(row, golden_from_frame(frame_of(&rows[0].row, screen, 0)), ours);
    }
    check_depth();
    OSMesaDestroyContext(context);
    return nfailed != 0;
}
