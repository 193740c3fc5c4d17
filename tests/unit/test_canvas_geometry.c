/* The canvas against geometry: areas from formulas, and each pixel's coverage from sample points
 * that are tested in floating point. */
#include "support/canvas_probe.h"
#include "support/test.h"

#include <stdlib.h>

#define PI 3.14159265358979

enum {
    SIDE = 20,
    UNITS = 16,
    POINTS_MAX = 33,
    /* The samples of a pixel form a Fibonacci lattice, which errs by up to 3%. */
    NSAMPLES = 233,
    LATTICE_STEP = 144,
    SAMPLING_ERROR = 9
};

typedef struct point {
    double x, y;
} point;

/* A polygon under a fill rule, or with a reach, all that lies that near to a line of points. */
typedef struct figure {
    point points[POINTS_MAX];
    size_t count;
    golden_fill_rule rule;
    double reach;
} figure;

static bool near(double value, double wanted, double slack) {
    return value >= wanted - slack && value <= wanted + slack;
}

static double squared_distance(point p, point a, point b) {
    const double dx = b.x - a.x, dy = b.y - a.y, length = dx * dx + dy * dy;
    const double along = length > 0 ? ((p.x - a.x) * dx + (p.y - a.y) * dy) / length : 0;
    const double t = along < 0 ? 0 : along > 1 ? 1 : along;
    const double x = a.x + t * dx - p.x, y = a.y + t * dy - p.y;
    return x * x + y * y;
}

static bool is_within(const figure *shape, point p, double reach) {
    for (size_t i = 0; i < shape->count; i++) {
        const size_t next = shape->reach > 0 ? i + (i + 1 < shape->count) : (i + 1) % shape->count;
        if (squared_distance(p, shape->points[i], shape->points[next]) <= reach * reach)
            return true;
    }
    return false;
}

static bool contains(const figure *shape, point p) {
    if (shape->reach > 0)
        return is_within(shape, p, shape->reach);
    int winding = 0;
    for (size_t i = 0; i < shape->count; i++) {
        const point a = shape->points[i], b = shape->points[(i + 1) % shape->count];
        if ((a.y <= p.y) != (b.y <= p.y) && a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x) > p.x)
            winding += a.y < b.y ? 1 : -1;
    }
    return shape->rule == GOLDEN_EVEN_ODD ? winding % 2 != 0 : winding != 0;
}

static int sampled_coverage(const figure *shape, uint32_t x, uint32_t y) {
    const point centre = {x + 0.5, y + 0.5};
    if (!is_within(shape, centre, shape->reach + 0.75))
        return contains(shape, centre) ? 255 : 0;
    int inside = 0;
    for (int i = 0; i < NSAMPLES; i++)
        inside += contains(shape, (point){x + (i + 0.5) / NSAMPLES,
                                          y + (i * LATTICE_STEP % NSAMPLES + 0.5) / NSAMPLES});
    return (inside * 255 + NSAMPLES / 2) / NSAMPLES;
}

static void check_coverage_and_free(golden_canvas *canvas, const figure *shape, int slack) {
    int worst = 0;
    for (uint32_t y = 0; y < SIDE; y++) {
        for (uint32_t x = 0; x < SIDE; x++) {
            const int error = abs(probe_alpha(canvas, x, y) - sampled_coverage(shape, x, y));
            worst = GOLDEN_MAX(worst, error);
        }
    }
    CHECK_EQ(GOLDEN_MAX(worst, slack), slack);
    golden_canvas_free(canvas);
}

static golden_canvas *fine_canvas(void) {
    golden_canvas *canvas = probe_canvas(SIDE, SIDE, 100);
    golden_canvas_set_units(canvas, UNITS);
    golden_canvas_set_cap(canvas, GOLDEN_CAP_ROUND);
    golden_canvas_set_join(canvas, GOLDEN_JOIN_ROUND);
    return canvas;
}

/* In units, and up to four pixels outside the canvas. */
static int32_t random_place(uint64_t *random) {
    return (int32_t)test_below(random, (SIDE + 8) * UNITS) - 4 * UNITS;
}

static figure random_polyline(golden_canvas *canvas, uint64_t *random) {
    figure shape = {.count = 3 + test_below(random, 5)};
    for (size_t i = 0; i < shape.count; i++) {
        const int32_t x = random_place(random), y = random_place(random);
        (i ? golden_path_line : golden_path_move)(canvas, x, y);
        shape.points[i] = (point){(double)x / UNITS, (double)y / UNITS};
    }
    return shape;
}

/* Of `order` 2 or 3, evaluated by de Casteljau's rule. */
static figure random_curve(golden_canvas *canvas, uint64_t *random, size_t order) {
    int32_t x[4], y[4];
    for (size_t i = 0; i < 4; i++) {
        x[i] = random_place(random);
        y[i] = random_place(random);
    }
    golden_path_move(canvas, x[0], y[0]);
    if (order == 2)
        golden_path_quad(canvas, x[1], y[1], x[2], y[2]);
    else
        golden_path_cubic(canvas, x[1], y[1], x[2], y[2], x[3], y[3]);
    figure shape = {.count = POINTS_MAX};
    for (size_t step = 0; step < POINTS_MAX; step++) {
        const double t = (double)step / (POINTS_MAX - 1);
        point p[4];
        for (size_t i = 0; i < 4; i++)
            p[i] = (point){(double)x[i] / UNITS, (double)y[i] / UNITS};
        for (size_t n = order; n > 0; n--)
            for (size_t i = 0; i < n; i++)
                p[i] =
                    (point){p[i].x + t * (p[i + 1].x - p[i].x), p[i].y + t * (p[i + 1].y - p[i].y)};
        shape.points[step] = p[0];
    }
    return shape;
}

static void a_polygon_that_crosses_itself_is_covered_by_its_fill_rule(void) {
    for (uint64_t seed = 0; seed < 30; seed++) {
        test_context("seed %d", (int)seed);
        uint64_t random = seed;
        golden_canvas *canvas = fine_canvas();
        figure shape = random_polyline(canvas, &random);
        shape.rule = seed % 2 ? GOLDEN_EVEN_ODD : GOLDEN_NONZERO;
        golden_canvas_set_fill_rule(canvas, shape.rule);
        golden_path_fill(canvas, PROBE_INK);
        check_coverage_and_free(canvas, &shape, SAMPLING_ERROR);
    }
}

static void a_round_stroke_covers_what_lies_within_half_its_width(void) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        test_context("seed %d", (int)seed);
        uint64_t random = seed;
        golden_canvas *canvas = fine_canvas();
        figure shape = random_polyline(canvas, &random);
        const int32_t width = 6 + (int32_t)test_below(&random, 6 * UNITS);
        shape.reach = width / 2.0 / UNITS;
        golden_path_stroke(canvas, width, PROBE_INK);
        check_coverage_and_free(canvas, &shape, SAMPLING_ERROR);
    }
}

/* The figure's own chords stray from the curve too, by up to 1/32 of a pixel. */
static void curves_are_filled_and_stroked_where_their_polynomials_run(void) {
    for (uint64_t seed = 0; seed < 16; seed++) {
        test_context("seed %d", (int)seed);
        uint64_t random = seed;
        golden_canvas *canvas = fine_canvas();
        figure shape = random_curve(canvas, &random, 2 + seed % 2);
        if (seed % 4 < 2) {
            golden_path_fill(canvas, PROBE_INK);
        } else {
            shape.reach = (double)seed / 4;
            golden_path_stroke(canvas, (int32_t)seed * UNITS / 2, PROBE_INK);
        }
        check_coverage_and_free(canvas, &shape, SAMPLING_ERROR + 8);
    }
}

static void a_circle_covers_its_area_at_any_radius_and_scale(void) {
    static const uint32_t scales[] = {25, 100, 150, 200};
    for (size_t i = 0; i < GOLDEN_COUNT(scales); i++) {
        for (int32_t radius = 1; radius <= 24; radius++) {
            test_context("radius %d at %u%%", (int)radius, (unsigned)scales[i]);
            golden_canvas *canvas = probe_canvas(100, 100, scales[i]);
            golden_draw_circle(canvas, 25, 25, radius, PROBE_INK);
            const double r = radius * (scales[i] / 100.0);
            /* A hundredth of a pixel, all the way round. */
            CHECK(near(probe_area(canvas), PI * r * r, 2 * PI * r / 100 + 0.01));
            golden_canvas_free(canvas);
        }
    }
}

static void circles_and_rounded_squares_have_the_symmetries_of_a_square(void) {
    for (int32_t radius = 1; radius <= 18; radius++) {
        test_context("radius %d", (int)radius);
        golden_canvas *canvas = probe_canvas(SIDE, SIDE, 100);
        if (radius <= 9)
            golden_draw_circle(canvas, SIDE / 2, SIDE / 2, radius, PROBE_INK);
        else
            golden_draw_round_rect(canvas, 1, 1, SIDE - 2, SIDE - 2, radius - 9, PROBE_INK);
        int mirrored = 0, turned = 0;
        for (uint32_t y = 0; y < SIDE; y++) {
            for (uint32_t x = 0; x < SIDE; x++) {
                const int alpha = probe_alpha(canvas, x, y);
                mirrored += alpha != probe_alpha(canvas, SIDE - 1 - x, y);
                mirrored += alpha != probe_alpha(canvas, x, SIDE - 1 - y);
                turned += abs(alpha - probe_alpha(canvas, y, x)) > 1;
            }
        }
        CHECK_EQ(mirrored, 0);
        CHECK_EQ(turned, 0);
        golden_canvas_free(canvas);
    }
}

static void a_rounded_rectangle_loses_the_area_of_its_corners(void) {
    for (int32_t radius = -1; radius < 14; radius++) {
        golden_canvas *canvas = probe_canvas(40, 30, 100);
        golden_draw_round_rect(canvas, 3, 4, 30, 20, radius, PROBE_INK);
        const double r = GOLDEN_MIN(GOLDEN_MAX(radius, 0), 10);
        CHECK(near(probe_area(canvas), 600 - (4 - PI) * r * r, 2 * PI * r / 100));
        golden_canvas_free(canvas);
    }
}

static void a_scale_of_150_puts_edges_on_half_pixels(void) {
    golden_canvas *canvas = probe_canvas(6, 6, 150);
    golden_draw_rect(canvas, 1, 1, 2, 1, PROBE_INK); /* 1.5 to 4.5 across, 1.5 to 3 down */
    static const int wanted[4][6] = {{0}, {0, 64, 128, 128, 64, 0}, {0, 128, 255, 255, 128, 0}};
    for (uint32_t y = 0; y < 4; y++)
        for (uint32_t x = 0; x < 6; x++)
            CHECK_EQ(probe_alpha(canvas, x, y), wanted[y][x]);
    golden_canvas_free(canvas);
}

static void each_cap_and_join_adds_its_own_area(void) {
    const double caps[] = {0, PI * 16, 64}, joins[] = {16, PI * 4, 8};
    for (int cap = 0; cap < 3; cap++) {
        for (int join = 0; join < 3; join++) {
            for (int32_t turn = -20; turn <= 20; turn += 40) {
                test_context("cap %d, join %d, turn %d", cap, join, (int)turn);
                golden_canvas *canvas = probe_canvas(40, 60, 100);
                golden_canvas_set_cap(canvas, (golden_cap)cap);
                golden_canvas_set_join(canvas, (golden_join)join);
                golden_path_move(canvas, 10, 30);
                golden_path_line(canvas, 30, 30);
                golden_path_line(canvas, 30, 30 + turn);
                golden_path_stroke(canvas, 8, PROBE_INK);
                /* Two arms of 20 by 8, which share a square of 4 by 4. */
                CHECK(near(probe_area(canvas), 320 - 16 + caps[cap] + joins[join], 0.35));
                golden_canvas_free(canvas);
            }
        }
    }
}

/* A miter between arms that each slope by 1 in k is sqrt(1 + k^2) widths long. */
static void a_miter_longer_than_four_widths_becomes_a_bevel(void) {
    for (int32_t run = 38; run <= 39; run++) {
        golden_canvas *canvas = probe_canvas(60, 30, 100);
        golden_path_move(canvas, 40 - run, 5);
        golden_path_line(canvas, 40, 15);
        golden_path_line(canvas, 40 - run, 25);
        golden_path_stroke(canvas, 4, PROBE_INK);
        const golden_rect box = probe_box(canvas, 1);
        CHECK_EQ(box.x + box.width, run == 38 ? 48 : 41);
        golden_canvas_free(canvas);
    }
}

static void a_stroked_circle_is_a_ring_or_a_disc(void) {
    for (int32_t width = 1; width < 30; width += 4) {
        test_context("width %d", (int)width);
        golden_canvas *canvas = probe_canvas(50, 50, 100);
        golden_path_circle(canvas, 25, 25, 8);
        golden_path_stroke(canvas, width, PROBE_INK);
        const double outer = 8 + width / 2.0, inner = GOLDEN_MAX(8 - width / 2.0, 0);
        CHECK(near(probe_area(canvas), PI * (outer * outer - inner * inner), 2 * PI * outer / 50));
        golden_canvas_free(canvas);
    }
}

static void an_arc_sweeps_clockwise_from_three_o_clock(void) {
    for (int32_t sweep = -400; sweep <= 400; sweep += 50) {
        test_context("sweep %d", (int)sweep);
        golden_canvas *canvas = probe_canvas(40, 40, 100);
        golden_path_move(canvas, 20, 20);
        golden_path_arc(canvas, 20, 20, 18, -720, sweep);
        golden_path_fill(canvas, PROBE_INK);
        CHECK(near(probe_area(canvas), PI * 18 * 18 * GOLDEN_MIN(abs(sweep), 360) / 360, 1.2));
        /* This pixel lies 28 to 34 degrees below the starting ray. */
        CHECK_EQ(probe_alpha(canvas, 32, 27), sweep > 0 || sweep < -332 ? 255 : 0);
        golden_canvas_free(canvas);
    }
}

static void a_shape_with_no_size_draws_nothing(void) {
    golden_canvas *canvas = probe_canvas(SIDE, SIDE, 100);
    for (int32_t size = -5; size <= 0; size += 5) {
        golden_draw_rect(canvas, 10, 10, size, 5, PROBE_INK);
        golden_draw_round_rect(canvas, 10, 10, size, size, 2, PROBE_INK);
        golden_draw_circle(canvas, 10, 10, size, PROBE_INK);
        golden_draw_line(canvas, 2, 2, 12, 12, size, PROBE_INK);
        golden_draw_text(canvas, 5, 15, size, "H", PROBE_INK);
    }
    golden_draw_line(canvas, 5, 5, 5, 5, 4, PROBE_INK);
    golden_path_fill(canvas, PROBE_INK);
    CHECK_EQ(probe_box(canvas, 1).width, 0);
    golden_canvas_free(canvas);
}

/* ---- Far outside the canvas ---- */

static void lines_to_the_ends_of_the_range_cross_the_canvas_as_near_ones_do(void) {
    static const uint32_t scales[] = {100, 150, GOLDEN_SCALE_MAX};
    for (size_t i = 0; i < GOLDEN_COUNT(scales); i++) {
        golden_canvas *canvases[2];
        for (int far = 0; far < 2; far++) {
            const int32_t end = far ? INT32_MAX / 3 : 50;
            golden_canvas *canvas = canvases[far] = probe_canvas(SIDE, SIDE, scales[i]);
            golden_path_move(canvas, -3 * end, -end);
            golden_path_line(canvas, 3 * end, end);
            golden_path_line(canvas, -3 * end, end);
            golden_path_fill(canvas, 0xff000080);
            golden_draw_line(canvas, -end, -2 * end, end, 2 * end, 3, 0x0000ff80);
        }
        CHECK(probe_area(canvases[1]) > SIDE * SIDE / 4.0);
        CHECK(probe_delta_and_free(canvases[0], canvases[1]) <= 1);
    }
}

static void the_rim_of_a_huge_circle_is_straight(void) {
    golden_canvas *circle = probe_canvas(SIDE, SIDE, 100), *half = probe_canvas(SIDE, SIDE, 100);
    golden_draw_circle(circle, 10, INT32_MAX, INT32_MAX - 7, PROBE_INK);
    golden_draw_rect(half, 0, 7, SIDE, SIDE, PROBE_INK);
    CHECK(probe_delta_and_free(circle, half) <= 1);
}

static void huge_shapes_cover_all_and_far_ones_nothing(void) {
    golden_canvas *canvas = probe_canvas(SIDE, SIDE, GOLDEN_SCALE_MAX);
    golden_canvas_set_cap(canvas, GOLDEN_CAP_ROUND);
    golden_draw_rect(canvas, INT32_MAX, INT32_MAX, INT32_MAX, INT32_MAX, PROBE_INK);
    golden_draw_rect(canvas, INT32_MIN, INT32_MIN, INT32_MAX, INT32_MAX, PROBE_INK);
    golden_draw_circle(canvas, INT32_MIN, INT32_MIN, INT32_MAX, PROBE_INK);
    golden_draw_text(canvas, INT32_MIN, INT32_MIN, INT32_MAX, "W@", PROBE_INK);
    golden_path_circle(canvas, 0, 0, INT32_MAX);
    golden_path_stroke(canvas, INT32_MAX, PROBE_INK);
    CHECK_EQ(probe_box(canvas, 1).width, 0);

    for (int shape = 0; shape < 4; shape++) {
        golden_canvas_clear(canvas, 0);
        if (shape == 0)
            golden_draw_circle(canvas, 0, 0, INT32_MAX, PROBE_INK);
        if (shape == 1)
            golden_draw_round_rect(canvas, -9999, -9999, INT32_MAX, INT32_MAX, 99, PROBE_INK);
        if (shape == 2)
            golden_draw_line(canvas, INT32_MIN, 0, INT32_MAX, 0, INT32_MAX, PROBE_INK);
        if (shape == 3) {
            golden_path_move(canvas, INT32_MIN, INT32_MAX);
            golden_path_cubic(canvas, INT32_MIN, INT32_MIN, INT32_MAX, INT32_MIN, INT32_MAX,
                              INT32_MAX);
            golden_path_fill(canvas, PROBE_INK);
        }
        CHECK(near(probe_area(canvas), SIDE * SIDE, 0));
    }
    golden_canvas_free(canvas);
}

static void a_far_origin_and_far_coordinates_cancel(void) {
    golden_canvas *canvases[2];
    for (int far = 0; far < 2; far++) {
        const int32_t at = far ? -2000000000 : 0;
        golden_canvas *canvas = canvases[far] = probe_canvas(40, 40, 150);
        golden_canvas_translate(canvas, -at, -at);
        golden_draw_circle(canvas, at + 9, at + 9, 7, 0xff0000ff);
        golden_draw_text(canvas, at + 2, at + 22, 11, "far", 0x0000ffff);
    }
    CHECK(probe_area(canvases[1]) > 300);
    CHECK_EQ(probe_delta_and_free(canvases[0], canvases[1]), 0);
}

static void an_origin_past_its_limit_fails_the_canvas(void) {
    golden_canvas *canvas = probe_canvas(SIDE, SIDE, 100);
    for (int i = 0; i < 1 << 11; i++)
        golden_canvas_translate(canvas, INT32_MIN, INT32_MAX);
    golden_draw_circle(canvas, INT32_MIN, INT32_MAX, INT32_MAX, PROBE_INK);
    CHECK_EQ(golden_canvas_status(canvas, NULL), GOLDEN_OK);
    golden_canvas_translate(canvas, -1, 0);
    CHECK_EQ(golden_canvas_status(canvas, NULL), GOLDEN_E_LIMIT);
    golden_canvas_free(canvas);
}

int main(void) {
    RUN(a_polygon_that_crosses_itself_is_covered_by_its_fill_rule);
    RUN(a_round_stroke_covers_what_lies_within_half_its_width);
    RUN(curves_are_filled_and_stroked_where_their_polynomials_run);
    RUN(a_circle_covers_its_area_at_any_radius_and_scale);
    RUN(circles_and_rounded_squares_have_the_symmetries_of_a_square);
    RUN(a_rounded_rectangle_loses_the_area_of_its_corners);
    RUN(a_scale_of_150_puts_edges_on_half_pixels);
    RUN(each_cap_and_join_adds_its_own_area);
    RUN(a_miter_longer_than_four_widths_becomes_a_bevel);
    RUN(a_stroked_circle_is_a_ring_or_a_disc);
    RUN(an_arc_sweeps_clockwise_from_three_o_clock);
    RUN(a_shape_with_no_size_draws_nothing);
    RUN(lines_to_the_ends_of_the_range_cross_the_canvas_as_near_ones_do);
    RUN(the_rim_of_a_huge_circle_is_straight);
    RUN(huge_shapes_cover_all_and_far_ones_nothing);
    RUN(a_far_origin_and_far_coordinates_cancel);
    RUN(an_origin_past_its_limit_fails_the_canvas);
    return test_finish();
}
