/* The antialiasing rule as src/compare/README.md states it, on whole frames and in plain ints. */
#include "support/naive.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    NCHANNELS = 7
};

typedef struct point {
    int values[2][NCHANNELS], contrast[NCHANNELS];
    bool stray;
} point;

typedef struct plane {
    point *points;
    int width, height;
} plane;

/* Null outside the picture. */
static point *point_at(const plane *all, int x, int y) {
    const bool inside = x >= 0 && y >= 0 && x < all->width && y < all->height;
    return inside ? all->points + (size_t)y * (size_t)all->width + x : NULL;
}

static void load_channels(const test_pixels *side, uint32_t x, uint32_t y, int *values) {
    const uint16_t *p = test_pixel(side, x, y);
    values[3] = p[3] / 256;
    for (size_t i = 0; i < 3; i++)
        values[i] = side->premultiplied ? p[i] / 256 : (2 * (p[i] / 256) * values[3] + 255) / 510;
    values[4] = (256 + values[0] - values[1]) / 2;
    values[5] = (256 + values[1] - values[2]) / 2;
    values[6] = (256 + values[2] - values[0]) / 2;
}

static int range(const plane *all, int x, int y, size_t side, size_t channel) {
    int low = 255, high = 0;
    for (int i = 0; i < 9; i++) {
        const point *other = point_at(all, x + i % 3 - 1, y + i / 3 - 1);
        if (other) {
            low = GOLDEN_MIN(low, other->values[side][channel]);
            high = GOLDEN_MAX(high, other->values[side][channel]);
        }
    }
    return high - low;
}

static bool is_forgiven(const plane *all, int x, int y) {
    const point *own = point_at(all, x, y);
    bool on_edge = false;
    for (size_t i = 0; i < NCHANNELS; i++) {
        on_edge |= own->contrast[i] > 2;
        if (8 * (abs(own->values[1][i] - own->values[0][i]) - 2) > 7 * own->contrast[i])
            return false;
    }
    for (size_t i = 0; i < NCHANNELS && on_edge; i++) {
        int ink = 0, contrast = 0;
        for (int v = y - 7; v <= y + 7; v++)
            for (int u = x - 7; u <= x + 7; u++) {
                const point *other = point_at(all, u, v);
                ink += other && other->stray ? other->values[1][i] - other->values[0][i] : 0;
                contrast += other ? other->contrast[i] : 0;
            }
        if (8 * (abs(ink) - 64) > contrast)
            return false;
    }
    return on_edge;
}

bool *test_naive_forgiven(const test_naive *naive) {
    const uint32_t width = naive->expected->width, height = naive->expected->height;
    bool *forgiven = test_allocate((size_t)width * height * sizeof *forgiven);
    if (!naive->options->ignore_antialiasing || width != naive->actual->width ||
        height != naive->actual->height)
        return forgiven;
    const plane all = {test_allocate((size_t)width * height * sizeof(point)), (int)width,
                       (int)height};
    for (uint32_t i = 0; i < width * height; i++) {
        const uint32_t x = i % width, y = i / width;
        all.points[i].stray = test_naive_delta(naive, x, y) > naive->options->limits.tolerance;
        load_channels(naive->expected, x, y, all.points[i].values[0]);
        load_channels(test_naive_is_masked(naive, x, y) ? naive->expected : naive->actual, x, y,
                      all.points[i].values[1]);
    }
    for (uint32_t i = 0; i < width * height; i++)
        for (size_t channel = 0; channel < NCHANNELS; channel++) {
            const int x = (int)(i % width), y = (int)(i / width);
            all.points[i].contrast[channel] =
                (range(&all, x, y, 0, channel) + range(&all, x, y, 1, channel) + 1) / 2;
        }
    for (uint32_t i = 0; i < width * height; i++)
        forgiven[i] = test_naive_delta(naive, i % width, i / width) > 0 &&
                      is_forgiven(&all, (int)(i % width), (int)(i / width));
    free(all.points);
    return forgiven;
}
