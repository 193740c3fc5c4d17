/* The arithmetic of device space, where a pixel is GOLDEN_PIXEL long. Every result is rounded the
 * same way on both sides of zero, so that mirrored shapes come out mirrored. */
#ifndef GOLDEN_CANVAS_FIXED_H
#define GOLDEN_CANVAS_FIXED_H

#include "base/platform.h"

#ifndef GOLDEN_NO_CANVAS

#define GOLDEN_PIXEL ((int64_t)256)

/* The origin stays within this, and a mapped length within 2^46 (32 bits, a scale of 2^6, and 2^8
 * to the pixel). So no point passes 2^51, which leaves 12 bits for sums and finer steps. */
#define GOLDEN_ORIGIN_MAX ((int64_t)1 << 50)

/* The length of a direction. */
#define GOLDEN_UNIT_LENGTH ((int64_t)1 << 30)

typedef struct golden_xy {
    int64_t x, y;
} golden_xy;

typedef struct golden_bounds {
    int64_t left, top, right, bottom;
} golden_bounds;

GOLDEN_INLINE int64_t golden_magnitude(int64_t value) {
    return value < 0 ? -value : value;
}

GOLDEN_INLINE int64_t golden_clamped(int64_t value, int64_t low, int64_t high) {
    return value < low ? low : value > high ? high : value;
}

/* a / b to the nearest, for b > 0. */
GOLDEN_INLINE int64_t golden_rounded_ratio(int64_t a, int64_t b) {
    return (a < 0 ? a - b / 2 : a + b / 2) / b;
}

GOLDEN_INLINE golden_xy golden_xy_add(golden_xy a, golden_xy b) {
    return (golden_xy){a.x + b.x, a.y + b.y};
}

GOLDEN_INLINE golden_xy golden_xy_sub(golden_xy a, golden_xy b) {
    return (golden_xy){a.x - b.x, a.y - b.y};
}

GOLDEN_INLINE golden_xy golden_xy_mean(golden_xy a, golden_xy b) {
    return (golden_xy){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

GOLDEN_INLINE bool golden_xy_equal(golden_xy a, golden_xy b) {
    return a.x == b.x && a.y == b.y;
}

/* a * b / c to the nearest, for c > 0. The product may need 128 bits; the result must fit. */
int64_t golden_muldiv(int64_t a, int64_t b, int64_t c);

/* Exact to one part in 2^30. */
int64_t golden_xy_length(golden_xy vector);
/* The vector made GOLDEN_UNIT_LENGTH long. Zero stays zero. */
golden_xy golden_xy_direction(golden_xy vector);
/* A direction made `length` long. */
golden_xy golden_xy_along(golden_xy direction, int64_t length);
/* The direction that many degrees clockwise from three o'clock. */
golden_xy golden_xy_bearing(int64_t degrees);

#endif
#endif
