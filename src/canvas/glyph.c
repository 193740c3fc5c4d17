/* Reading a glyph's strokes, finding its stems and bars, and moving those onto the pixel grid. */
#include "canvas/glyph.h"

#ifndef GOLDEN_NO_CANVAS

#include <string.h>

/* Below this size there are too few pixels to keep the bars of a letter apart. */
#define GOLDEN_FITTED_SIZE_MIN (7 * GOLDEN_PIXEL)

/* How far the control points of a quarter oval reach, in percent. A circle's reach 55; a little
 * more opens up the insides of small letters. */
#define GOLDEN_OVAL_REACH 59

typedef struct golden_glyph_step {
    const char *rest; /* of the strokes */
    char command;
    golden_xy from, controls[2], to;
} golden_glyph_step;

static int64_t golden_glyph_number(const char **text) {
    const char *at = *text + (**text == ' ');
    bool negative = *at == '-';
    int64_t value = 0;
    for (at += negative; *at >= '0' && *at <= '9'; at++)
        value = value * 10 + (*at - '0');
    *text = at;
    return negative ? -value : value;
}

static golden_xy golden_glyph_point(const char **text) {
    int64_t x = golden_glyph_number(text);
    return (golden_xy){x, golden_glyph_number(text)};
}

static bool golden_glyph_next(golden_glyph_step *step) {
    step->rest += *step->rest == ' ';
    if (*step->rest == '\0')
        return false;
    step->command = *step->rest++;
    step->from = step->to;
    for (size_t i = 0; i < 2 && step->command == 'C'; i++)
        step->controls[i] = golden_glyph_point(&step->rest);
    step->to = golden_glyph_point(&step->rest);
    return true;
}

static int64_t golden_face_scale(const golden_face *face, int64_t units) {
    return golden_rounded_ratio(units * face->size, GOLDEN_FONT_SIZE);
}

int64_t golden_face_snap(const golden_face *face, int64_t place) {
    int64_t raised = place + face->grid / 2;
    return raised - (raised % face->grid + face->grid) % face->grid;
}

int64_t golden_face_measure(const golden_face *face, int64_t units) {
    return golden_face_snap(face, golden_face_scale(face, units));
}

/* The index of the first anchor at or above `units`, or the count. */
static size_t golden_ruler_find(const golden_ruler *ruler, int64_t units) {
    size_t index = 0;
    while (index < ruler->count && ruler->units[index] < units)
        index++;
    return index;
}

/* Past the last anchor on either side, units have their plain length. */
static int64_t golden_ruler_map(const golden_ruler *ruler, const golden_face *face, int64_t units) {
    size_t above = golden_ruler_find(ruler, units), below = above > 0 ? above - 1 : 0;
    int64_t beyond = units - ruler->units[below];
    if (above == 0 || above == ruler->count)
        return ruler->places[below] + golden_face_scale(face, beyond);
    return ruler->places[below] +
           golden_rounded_ratio(beyond * (ruler->places[above] - ruler->places[below]),
                                ruler->units[above] - ruler->units[below]);
}

/* Anchors `units` at the grid line nearest to where `plain` puts it. */
static void golden_ruler_pin(golden_ruler *ruler, const golden_ruler *plain,
                             const golden_face *face, int64_t units) {
    size_t index = golden_ruler_find(ruler, units), nmoved = ruler->count - index;
    if ((nmoved > 0 && ruler->units[index] == units) || ruler->count == GOLDEN_ANCHORS_MAX)
        return;
    memmove(&ruler->units[index + 1], &ruler->units[index], nmoved * sizeof(int64_t));
    memmove(&ruler->places[index + 1], &ruler->places[index], nmoved * sizeof(int64_t));
    ruler->units[index] = units;
    ruler->places[index] = golden_face_snap(face, golden_ruler_map(plain, face, units));
    ruler->count++;
}

golden_face golden_face_at(int64_t size, golden_weight weight) {
    golden_face face = {.size = size, .grid = size < GOLDEN_FITTED_SIZE_MIN ? 1 : GOLDEN_PIXEL};
    int64_t pen = size * (weight == GOLDEN_BOLD ? 132 : 86) / 1000;
    int64_t whole = golden_face_snap(&face, pen);
    face.stem = GOLDEN_MAX(whole, face.grid);
    /* A regular pen moves halfway to whole pixels, to be sharp. A bold one that did so would look
     * regular at some sizes and fill its letters in at others. */
    face.pen = GOLDEN_MAX(weight == GOLDEN_BOLD ? pen : (pen + face.stem) / 2, face.grid);
    face.extra = weight == GOLDEN_BOLD ? 4 : 0;

    /* The ink is what must be as tall as the design says, so the pen's width comes off. */
    int64_t small = golden_face_measure(&face, GOLDEN_FONT_X_HEIGHT + GOLDEN_FONT_PEN) - face.stem;
    int64_t tall = golden_face_measure(&face, GOLDEN_FONT_CAPITAL + GOLDEN_FONT_PEN) - face.stem;
    int64_t taller = tall + golden_face_measure(&face, GOLDEN_FONT_ASCENDER - GOLDEN_FONT_CAPITAL);
    face.heights = (golden_ruler){
        5,
        {GOLDEN_FONT_DESCENDER, 0, GOLDEN_FONT_X_HEIGHT, GOLDEN_FONT_CAPITAL, GOLDEN_FONT_ASCENDER},
        {golden_face_measure(&face, GOLDEN_FONT_DESCENDER), 0, small, tall, taller},
    };
    return face;
}

static bool golden_glyph_has_middle_stem(const golden_glyph *glyph) {
    for (golden_glyph_step step = {.rest = glyph->strokes}; golden_glyph_next(&step);)
        if (step.command == 'L' && step.from.x == step.to.x && 2 * step.to.x == glyph->width)
            return true;
    return false;
}

int64_t golden_face_width(const golden_face *face, char c) {
    const golden_glyph *glyph = golden_font_glyph(c);
    if (glyph->width == 0)
        return 0;
    int64_t width = golden_face_scale(face, glyph->width + face->extra / 2);
    /* A stem can be both sharp and central only in an even width. */
    if (golden_glyph_has_middle_stem(glyph))
        return 2 * golden_face_snap(face, width / 2);
    return golden_face_snap(face, width);
}

int64_t golden_face_gap(const golden_face *face, char first, char second) {
    int64_t room = golden_font_glyph(first)->after + golden_font_glyph(second)->before;
    int64_t gap = golden_face_measure(face, room + face->extra);
    /* Rounding must not make neighbours touch. */
    if (room >= 3 * GOLDEN_FONT_PEN / 2)
        gap = GOLDEN_MAX(gap, face->stem + face->grid);
    return gap - golden_face_measure(face, golden_font_kerning(first, second));
}

typedef struct golden_glyph_fit {
    const golden_face *face;
    golden_xy origin;
    golden_ruler across, up;
} golden_glyph_fit;

/* Anchors each place where a stroke runs level or upright. */
static void golden_glyph_pin_strokes(golden_glyph_fit *fit, const golden_glyph *glyph) {
    const golden_face *face = fit->face;
    const golden_ruler plain = fit->across;
    for (golden_glyph_step step = {.rest = glyph->strokes}; golden_glyph_next(&step);) {
        golden_xy from = step.from, to = step.to;
        char command = step.command;
        if (command == 'H' || command == 'D' || (command == 'L' && from.x == to.x))
            golden_ruler_pin(&fit->across, &plain, face, to.x);
        if (command == 'V' || command == 'D' || (command == 'L' && from.y == to.y))
            golden_ruler_pin(&fit->up, &face->heights, face, to.y);
        if (command == 'H')
            golden_ruler_pin(&fit->up, &face->heights, face, from.y);
        if (command == 'V')
            golden_ruler_pin(&fit->across, &plain, face, from.x);
    }
}

static golden_xy golden_glyph_place(const golden_glyph_fit *fit, golden_xy point) {
    return (golden_xy){fit->origin.x + golden_ruler_map(&fit->across, fit->face, point.x),
                       fit->origin.y - golden_ruler_map(&fit->up, fit->face, point.y)};
}

static golden_xy golden_glyph_reach(golden_xy from, golden_xy corner) {
    return (golden_xy){from.x + (corner.x - from.x) * GOLDEN_OVAL_REACH / 100,
                       from.y + (corner.y - from.y) * GOLDEN_OVAL_REACH / 100};
}

static void golden_glyph_trace_step(const golden_glyph_fit *fit, const golden_glyph_step *step,
                                    golden_outline *outline) {
    golden_xy from = outline->at, to = golden_glyph_place(fit, step->to);
    if (step->command == 'M') {
        golden_outline_move(outline, to);
    } else if (step->command == 'L') {
        golden_outline_line(outline, to);
    } else if (step->command == 'C') {
        golden_outline_cubic(outline, golden_glyph_place(fit, step->controls[0]),
                             golden_glyph_place(fit, step->controls[1]), to);
    } else if (step->command == 'D') {
        /* A dot as wide as the pen would look lighter than the stems beside it. */
        golden_outline_circle(outline, to, fit->face->pen / 7 + 1);
    } else {
        golden_xy corner =
            step->command == 'H' ? (golden_xy){to.x, from.y} : (golden_xy){from.x, to.y};
        golden_outline_cubic(outline, golden_glyph_reach(from, corner),
                             golden_glyph_reach(to, corner), to);
    }
}

void golden_face_trace(const golden_face *face, char c, golden_xy origin, golden_outline *outline) {
    const golden_glyph *glyph = golden_font_glyph(c);
    golden_glyph_fit fit = {
        .face = face,
        .origin = origin,
        .across = {glyph->width > 0 ? 2 : 1, {0, glyph->width}, {0, golden_face_width(face, c)}},
        .up = face->heights,
    };
    golden_glyph_pin_strokes(&fit, glyph);
    for (golden_glyph_step step = {.rest = glyph->strokes}; golden_glyph_next(&step);)
        golden_glyph_trace_step(&fit, &step, outline);
}

#endif
