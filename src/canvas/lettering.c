/* Setting text in lines, to draw it or to measure it. */
#include "canvas/canvas.h"
#include "canvas/glyph.h"

#ifndef GOLDEN_NO_CANVAS

#include <string.h>

/* Lines stop growing here, so that no length of text at any size can overflow. */
#define GOLDEN_LETTERING_WIDTH_MAX ((int64_t)1 << 56)

/* False if the canvas has failed, now or before. */
static bool golden_lettering_accepts(golden_canvas *canvas, const char *call, const char *text) {
    if (!text) {
        golden_canvas_stop(canvas, GOLDEN_E_ARGUMENT, "%s: the text is null", call);
        return false;
    }
    for (const char *at = text; *at; at++) {
        unsigned byte = (unsigned char)*at;
        if ((byte < ' ' && byte != '\n') || byte > '~') {
            int nshown = (int)GOLDEN_MIN(at - text, 40);
            golden_canvas_stop(canvas, GOLDEN_E_ARGUMENT,
                               "%s: byte 0x%02x after \"%.*s\" is not printable ASCII, which is "
                               "all that the font has",
                               call, byte, nshown, at - nshown);
            return false;
        }
    }
    return golden_canvas_works(canvas);
}

/* From the leftmost centre line of line[index] to that of the next letter. */
static int64_t golden_lettering_advance(const golden_face *face, const char *line, size_t index) {
    return golden_face_width(face, line[index]) +
           golden_face_gap(face, line[index], line[index + 1]);
}

/* From the first ink to the last, counting spaces as ink. */
static int64_t golden_lettering_width(const golden_face *face, const char *line, size_t length) {
    if (length == 0)
        return 0;
    int64_t width = face->stem + golden_face_width(face, line[length - 1]);
    for (size_t i = 0; i + 1 < length && width < GOLDEN_LETTERING_WIDTH_MAX; i++)
        width += golden_lettering_advance(face, line, i);
    return width;
}

/* Adds the edges of the letters that can be seen. No ink lies further than the size from the
 * baseline, or from a letter's leftmost centre line. */
static void golden_lettering_add_line(golden_canvas *canvas, const golden_face *face,
                                      golden_xy anchor, const char *line, size_t length) {
    if (anchor.y + face->size < 0)
        return;
    golden_align align = canvas->state.align;
    if (align != GOLDEN_ALIGN_LEFT)
        anchor.x -=
            golden_lettering_width(face, line, length) / (align == GOLDEN_ALIGN_CENTER ? 2 : 1);
    golden_xy origin = {golden_face_snap(face, anchor.x) + face->stem / 2,
                        anchor.y - face->stem / 2};
    golden_pen pen = {face->pen, GOLDEN_CAP_ROUND, GOLDEN_JOIN_ROUND};
    for (size_t i = 0; i < length && origin.x - face->size < canvas->raster.view.right; i++) {
        if (origin.x + face->size > 0) {
            golden_face_trace(face, line[i], origin, &canvas->shape);
            golden_canvas_add_stroke(canvas, &canvas->shape, pen);
        }
        if (i + 1 < length)
            origin.x += golden_lettering_advance(face, line, i);
    }
}

void golden_draw_text(golden_canvas *canvas, int32_t x, int32_t y, int32_t size, const char *text,
                      golden_color color) {
    if (!golden_lettering_accepts(canvas, __func__, text) || size <= 0)
        return;
    golden_face face = golden_face_at(golden_canvas_length(canvas, size), canvas->state.weight);
    golden_xy anchor = golden_canvas_point(canvas, x, y);
    anchor.y = golden_face_snap(&face, anchor.y);
    while (*text && anchor.y - face.size < canvas->raster.view.bottom) {
        size_t length = strcspn(text, "\n");
        golden_lettering_add_line(canvas, &face, anchor, text, length);
        text += length + (text[length] == '\n');
        anchor.y += golden_face_measure(&face, GOLDEN_FONT_LINE);
    }
    golden_paint paint = golden_paint_solid(color);
    golden_canvas_paint(canvas, GOLDEN_NONZERO, &paint);
}

int32_t golden_text_width(golden_canvas *canvas, int32_t size, const char *text) {
    if (!golden_lettering_accepts(canvas, __func__, text) || size <= 0)
        return 0;
    golden_face face = golden_face_at(golden_canvas_length(canvas, size), canvas->state.weight);
    int64_t widest = 0;
    while (*text) {
        size_t length = strcspn(text, "\n");
        int64_t width = golden_lettering_width(&face, text, length);
        widest = GOLDEN_MAX(widest, width);
        text += length + (text[length] == '\n');
    }
    if (widest >= golden_canvas_length(canvas, INT32_MAX))
        return INT32_MAX;
    int64_t width = golden_muldiv(widest, (int64_t)canvas->state.units * 100 * GOLDEN_SCALE_PERCENT,
                                  canvas->state.scale * GOLDEN_PIXEL);
    return (int32_t)(width + (golden_canvas_length(canvas, width) < widest));
}

#endif
