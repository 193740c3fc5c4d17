/* ---- The canvas ------------------------------------------------------------------------------ */

/* An antialiased canvas in integer arithmetic: every CPU draws the same bytes.
 *
 * Coordinates are whole points, with y growing downwards from the top left corner. A point is a
 * pixel at a scale of 100%, and coordinates name the lines between pixels. For fractions, see
 * golden_canvas_set_units. Any int32_t will do: what lies outside the canvas is clipped.
 *
 * Failure sticks, so drawing needs no checks. After a bad argument or a failed allocation, calls
 * do nothing and golden_canvas_frame gives a frame that fails every comparison. Borrowed pixels
 * are then filled with magenta. A null canvas acts as a failed one.
 *
 * Use a canvas from one thread at a time. */
typedef struct golden_canvas golden_canvas;

#define GOLDEN_SCALE_MAX 6400

typedef struct golden_canvas_options {
    uint32_t scale; /* the device scale in percent, such as 150; 0 for 100 */
    const golden_allocator *allocator;
    /* To draw into pixels of your own, describe them as in golden_frame. Otherwise the canvas owns
     * straight RGBA pixels, which start transparent. */
    void *pixels;
    ptrdiff_t stride;
    golden_format format; /* GOLDEN_RGBA, GOLDEN_BGRA, GOLDEN_RGBX or GOLDEN_BGRX */
    bool premultiplied;
} golden_canvas_options;

/* The size is in pixels, whatever the scale. Returns null on failure. */
golden_canvas *golden_canvas_new(uint32_t width, uint32_t height,
                                 const golden_canvas_options *options, golden_error *error);
void golden_canvas_free(golden_canvas *canvas);

/* The pixels, valid until the canvas is freed. Zeroed if the canvas has failed. */
golden_frame golden_canvas_frame(const golden_canvas *canvas);
/* The first failure, or GOLDEN_OK. */
golden_status golden_canvas_status(const golden_canvas *canvas, golden_error *error);
/* Fails the canvas for a reason of your own, such as a missing asset. */
void golden_canvas_fail(golden_canvas *canvas, const char *reason);

/* ---- Drawing --------------------------------------------------------------------------------- */

/* Sets every pixel, without blending and whatever the clip. */
void golden_canvas_clear(golden_canvas *canvas, golden_color color);

/* Each of these blends source-over, once for each pixel, and leaves the current path alone. Here
 * and in paths, a shape whose width, height, radius or size is 0 or less is empty. */
void golden_draw_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                      golden_color color);
/* The radius is capped at half the shorter side; with 0 or less the corners are square. */
void golden_draw_round_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width,
                            int32_t height, int32_t radius, golden_color color);
void golden_draw_circle(golden_canvas *canvas, int32_t x, int32_t y, int32_t radius,
                        golden_color color);
void golden_draw_line(golden_canvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                      int32_t width, golden_color color);

/* Blits a frame or a PNG, stretched to the rectangle. Each pixel takes the mean of the part of the
 * picture that it covers, so whole enlargements stay sharp. It may be the canvas's own frame. */
void golden_draw_image(golden_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                       golden_input image);

/* Draws in the built-in font, with `y` as the baseline. Capitals are 8/11 of `size` tall, and a
 * newline moves down by 14/11 of it. Any other byte outside printable ASCII fails the canvas: two
 * different texts must not share a placeholder. */
void golden_draw_text(golden_canvas *canvas, int32_t x, int32_t y, int32_t size, const char *text,
                      golden_color color);
/* The width of the longest line, rounded up. Letters are fitted to whole pixels, so this varies a
 * little with the scale. */
int32_t golden_text_width(golden_canvas *canvas, int32_t size, const char *text);

/* ---- Paths ----------------------------------------------------------------------------------- */

/* Build the current path, then fill it, stroke it or clip to it; each of those uses it up. A line
 * or curve needs a point to start from, and fails the canvas without one. */
void golden_path_move(golden_canvas *canvas, int32_t x, int32_t y);
void golden_path_line(golden_canvas *canvas, int32_t x, int32_t y);
void golden_path_quad(golden_canvas *canvas, int32_t cx, int32_t cy, int32_t x, int32_t y);
void golden_path_cubic(golden_canvas *canvas, int32_t c0x, int32_t c0y, int32_t c1x, int32_t c1y,
                       int32_t x, int32_t y);
/* Part of the circle round x, y, in degrees clockwise from three o'clock. The sweep may be
 * negative, and is capped at a full turn. A line joins it to the figure that is open, if any. */
void golden_path_arc(golden_canvas *canvas, int32_t x, int32_t y, int32_t radius, int32_t start,
                     int32_t sweep);
void golden_path_close(golden_canvas *canvas);

/* Closed figures, clockwise. */
void golden_path_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height);
void golden_path_round_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width,
                            int32_t height, int32_t radius);
void golden_path_circle(golden_canvas *canvas, int32_t x, int32_t y, int32_t radius);

/* Filling closes the open figures. A stroke is centred on the path. */
void golden_path_fill(golden_canvas *canvas, golden_color color);
void golden_path_stroke(golden_canvas *canvas, int32_t width, golden_color color);

typedef struct golden_stop {
    uint32_t percent; /* 0 to 100, and no less than that of the stop before */
    golden_color color;
} golden_stop;

/* A linear gradient between two distinct points; the end colours go on beyond them. Colours mix
 * by their alpha, so a fade to transparent has no dark fringe. */
typedef struct golden_gradient {
    int32_t x0, y0, x1, y1;
    const golden_stop *stops;
    size_t nstops;
} golden_gradient;

void golden_path_fill_gradient(golden_canvas *canvas, const golden_gradient *gradient);
void golden_path_stroke_gradient(golden_canvas *canvas, int32_t width,
                                 const golden_gradient *gradient);

/* ---- The canvas's state ---------------------------------------------------------------------- */

/* Restore undoes all that the calls of this section did since the matching save. */
void golden_canvas_save(golden_canvas *canvas);
void golden_canvas_restore(golden_canvas *canvas);

/* Each narrows the clip. Its edges are antialiased. */
void golden_canvas_clip(golden_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height);
void golden_path_clip(golden_canvas *canvas);

/* Moves the origin. Taking it more than 2^42 pixels away fails the canvas. */
void golden_canvas_translate(golden_canvas *canvas, int32_t dx, int32_t dy);
/* Multiplies the scale, which must stay between 1% and GOLDEN_SCALE_MAX. */
void golden_canvas_scale(golden_canvas *canvas, uint32_t percent);
/* From here on, coordinates and lengths count in parts of a point: with 10, 15 means 1.5. The
 * default is 1, and the most is 65536. Positions are kept to 1/256 of a pixel. */
void golden_canvas_set_units(golden_canvas *canvas, uint32_t per_point);

/* The first of each is the default. A miter longer than four widths becomes a bevel. */
typedef enum golden_fill_rule {
    GOLDEN_NONZERO,
    GOLDEN_EVEN_ODD
} golden_fill_rule;

typedef enum golden_cap {
    GOLDEN_CAP_BUTT,
    GOLDEN_CAP_ROUND,
    GOLDEN_CAP_SQUARE
} golden_cap;

typedef enum golden_join {
    GOLDEN_JOIN_MITER,
    GOLDEN_JOIN_ROUND,
    GOLDEN_JOIN_BEVEL
} golden_join;

typedef enum golden_weight {
    GOLDEN_REGULAR,
    GOLDEN_BOLD
} golden_weight;

/* Which part of each line of text lies at its x. */
typedef enum golden_align {
    GOLDEN_ALIGN_LEFT,
    GOLDEN_ALIGN_CENTER,
    GOLDEN_ALIGN_RIGHT
} golden_align;

void golden_canvas_set_fill_rule(golden_canvas *canvas, golden_fill_rule rule);
void golden_canvas_set_cap(golden_canvas *canvas, golden_cap cap);
void golden_canvas_set_join(golden_canvas *canvas, golden_join join);
void golden_canvas_set_weight(golden_canvas *canvas, golden_weight weight);
void golden_canvas_set_align(golden_canvas *canvas, golden_align align);

/* ---- Scenes ---------------------------------------------------------------------------------- */

/* A table of scenes and one call make a test program:
 *
 *     static void badge(golden_canvas *canvas, const void *context) {
 *         golden_draw_round_rect(canvas, 4, 4, 72, 24, 6, 0x5e81acff);
 *         golden_draw_text(canvas, 14, 20, 11, context, 0xffffffff);
 *     }
 *
 *     static const golden_scene scenes[] = {
 *         {"badge", 80, 32, 100, badge, GOLDEN_EXACT_LIMITS, "Passing"},
 *         {"badge-large", 80, 32, 150, badge, GOLDEN_EXACT_LIMITS, "Passing"},
 *     };
 *
 *     int main(int argc, char **argv) {
 *         return golden_scenes_main(scenes, sizeof scenes / sizeof *scenes, argc, argv);
 *     }
 */
typedef struct golden_scene {
    const char *name;       /* of its golden */
    uint32_t width, height; /* in points; the image is that times the scale, rounded up */
    uint32_t scale;         /* in percent; 0 for 100 */
    void (*draw)(golden_canvas *canvas, const void *context);
    golden_limits limits; /* zeroed means exact */
    const void *context;
} golden_scene;

/* Draws a scene on a new canvas, for you to free. Returns null if the drawing failed. */
golden_canvas *golden_scene_draw(const golden_scene *scene, const golden_allocator *allocator,
                                 golden_error *error);

#ifndef GOLDEN_NO_POSIX
/* Follows the command line, prints what it does, and returns the exit status:
 *
 *     PROGRAM [NAME ...]           checks all the scenes, or those named, as golden_check does
 *     PROGRAM --list               prints their names
 *     PROGRAM --render NAME FILE   writes one as a PNG
 *
 * 0: all passed. 1: a scene differs or has no golden. 2: trouble, such as a failed drawing, an
 * unknown name, two scenes of one name or an empty table. */
int golden_scenes_main(const golden_scene *scenes, size_t nscenes, int argc, char **argv);
#endif
