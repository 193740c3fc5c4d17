/* Each of QImage's formats, against its conversion to RGBA8888, or to RGBA64 if it is deeper. */
#include "formats/formats.h"

#include <QImage>

#define ROW(name) #name, QImage::Format_##name

static const golden_order usual = GOLDEN_USUAL_ORDER;
static const format_row rows[] = {
    {ROW(RGBA8888), GOLDEN_RGBA},
    {ROW(RGBA64), GOLDEN_RGBA16},
    {ROW(RGBX8888), GOLDEN_RGBX},
    {ROW(RGB888), GOLDEN_RGB},
    {ROW(RGB16), GOLDEN_RGB565},
    {ROW(Grayscale8), GOLDEN_GREY},
    {ROW(Grayscale16), GOLDEN_GREY, 16},
    {ROW(Indexed8), GOLDEN_INDEXED},
    {ROW(Mono), GOLDEN_INDEXED, 1},
    {ROW(MonoLSB), GOLDEN_INDEXED, 1, {}, GOLDEN_LSB_FIRST},
    {ROW(ARGB32), GOLDEN_PACKED, 32, {0xff0000, 0xff00, 0xff, 0xff000000}},
    {ROW(RGB32), GOLDEN_PACKED, 32, {0xff0000, 0xff00, 0xff, 0}},
    {ROW(RGB30), GOLDEN_PACKED, 32, {0x3ff00000, 0xffc00, 0x3ff, 0}},
    {ROW(BGR888), GOLDEN_PACKED, 24, {0xff0000, 0xff00, 0xff, 0}, GOLDEN_LSB_FIRST},
    {ROW(RGB555), GOLDEN_PACKED, 16, {0x7c00, 0x3e0, 0x1f, 0}},
    {ROW(ARGB32_Premultiplied),
     GOLDEN_PACKED,
     32,
     {0xff0000, 0xff00, 0xff, 0xff000000},
     usual,
     true},
    {ROW(ARGB4444_Premultiplied), GOLDEN_PACKED, 16, {0xf00, 0xf0, 0xf, 0xf000}, usual, true},
    {ROW(RGBA64_Premultiplied), GOLDEN_RGBA16, 0, {}, usual, true},
};

static golden_frame frame_of(const format_row &row, const QImage &image) {
    return frame_of(&row, image.constBits(), image.bytesPerLine());
}

int main() {
    QImage source(WIDTH, HEIGHT, QImage::Format_RGBA64);
    for (qsizetype i = 0; i < source.sizeInBytes(); i++)
        source.bits()[i] = noise();
    /* Qt 5 would leave alpha in the unused bits of RGB30, and then read it. */
    const QImage opaque = source.convertToFormat(QImage::Format_RGBX64);
    for (const format_row &row : rows) {
        const QImage::Format format = QImage::Format(row.theirs);
        const QImage image =
            (format == QImage::Format_RGB30 ? opaque : source).convertToFormat(format);
        const bool deep = image.depth() == 64 || format == QImage::Format_RGB30 ||
                          format == QImage::Format_Grayscale16;
        const QImage theirs = image.convertToFormat(QImage::Format(rows[deep].theirs));
        golden_color palette[256];
        for (int i = 0; i < image.colorCount(); i++)
            palette[i] = image.color(i) << 8 | image.color(i) >> 24;
        golden_frame frame = frame_of(row, image);
        frame.palette = palette;
        frame.ncolors = size_t(image.colorCount());
        hold(&row, golden_from_frame(frame_of(rows[deep], theirs)), golden_from_frame(frame));
    }
    return nfailed != 0;
}
