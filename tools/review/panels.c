/* Cropping and scaling the pictures that the terminal shows. */
#include "review/panels.h"

#include "base/base.h"

#include <stdlib.h>

/* ---- Cropping -------------------------------------------------------------------------------- */

#define PANELS_MARGIN 2     /* pixels of context that even the tightest crop keeps on each side */
#define PANELS_ICON_BOOST 4 /* how far past the usual zoom a tiny picture may go */

static uint32_t panels_divide_up(uint32_t value, uint32_t divisor) {
    return (value + divisor - 1) / divisor;
}

/* Makes a span `wanted` long, about its middle, and moves it inside 0..limit. */
static void panels_resize_span(uint32_t *start, uint32_t *length, uint32_t wanted, uint32_t limit) {
    wanted = GOLDEN_MIN(wanted, limit);
    uint32_t before = (wanted - *length) / 2;
    *start = GOLDEN_MIN(*start - GOLDEN_MIN(before, *start), limit - wanted);
    *length = wanted;
}

/* 0 when it does not fit at all. */
static uint32_t panels_zoom_that_fits(golden_size size, golden_size room) {
    return GOLDEN_MIN(room.width / size.width, room.height / size.height);
}

tool_crop tool_crop_choose(golden_rect subject, golden_size picture, golden_size room,
                           uint32_t zoom_max) {
    golden_size least = {GOLDEN_MIN(subject.width + 2 * PANELS_MARGIN, picture.width),
                         GOLDEN_MIN(subject.height + 2 * PANELS_MARGIN, picture.height)};
    uint32_t whole = GOLDEN_MIN(panels_zoom_that_fits(picture, room), PANELS_ICON_BOOST * zoom_max);
    uint32_t zoom = GOLDEN_MIN(panels_zoom_that_fits(least, room), GOLDEN_MAX(zoom_max, whole));
    tool_crop crop = {subject, GOLDEN_MAX(zoom, 1),
                      GOLDEN_MAX(panels_divide_up(least.width, room.width),
                                 panels_divide_up(least.height, room.height))};
    panels_resize_span(&crop.area.x, &crop.area.width, room.width / crop.zoom * crop.shrink,
                       picture.width);
    panels_resize_span(&crop.area.y, &crop.area.height, room.height / crop.zoom * crop.shrink,
                       picture.height);
    return crop;
}

golden_size tool_crop_dots(const tool_crop *crop) {
    return (golden_size){panels_divide_up(crop->area.width, crop->shrink) * crop->zoom,
                         panels_divide_up(crop->area.height, crop->shrink) * crop->zoom};
}

/* ---- Painting -------------------------------------------------------------------------------- */

/* A change of this many levels is plain to the eye. */
#define PANELS_PLAIN_DELTA 32
/* In the diff image, red less green is at least this just where pixels differ. */
#define PANELS_MAGENTA_MIN 96
#define PANELS_SPARSE_ONE_IN 8

typedef struct panels_color {
    bool present; /* false outside the picture */
    uint8_t rgb[3];
} panels_color;

static bool panels_holds(const golden_image *image, uint32_t x, uint32_t y) {
    return x < image->width && y < image->height;
}

static unsigned panels_sample(const golden_image *image, uint32_t x, uint32_t y, unsigned channel) {
    size_t index = 4 * ((size_t)y * image->width + x) + channel;
    if (image->format == GOLDEN_RGBA16)
        return (golden_load16(image->pixels + 2 * index) + 128u) / 257;
    return image->pixels[index];
}

/* The mean of the pixels in `block`, over a grey ground. */
static panels_color panels_mean(const golden_image *image, golden_rect block, unsigned ground) {
    uint64_t sums[3] = {0, 0, 0}, weight = 0;
    for (uint32_t y = block.y; y < block.y + block.height; y++) {
        for (uint32_t x = block.x; x < block.x + block.width && panels_holds(image, x, y); x++) {
            unsigned alpha = panels_sample(image, x, y, 3);
            for (unsigned i = 0; i < 3; i++)
                sums[i] += panels_sample(image, x, y, i) * alpha + ground * (255 - alpha);
            weight += 255;
        }
    }
    panels_color mean = {weight > 0, {0, 0, 0}};
    for (unsigned i = 0; weight > 0 && i < 3; i++)
        mean.rgb[i] = (uint8_t)((sums[i] + weight / 2) / weight);
    return mean;
}

/* The pixel of `block` that changed most; of width 0 if none did. */
static golden_rect panels_worst_pixel(const golden_image *diff, golden_rect block) {
    golden_rect worst = {0, 0, 0, 0};
    unsigned brightest = 0;
    for (uint32_t y = block.y; y < block.y + block.height; y++) {
        for (uint32_t x = block.x; x < block.x + block.width && panels_holds(diff, x, y); x++) {
            unsigned red = panels_sample(diff, x, y, 0);
            if (red > brightest && red >= panels_sample(diff, x, y, 1) + PANELS_MAGENTA_MIN &&
                red == panels_sample(diff, x, y, 2)) {
                brightest = red;
                worst = (golden_rect){x, y, 1, 1};
            }
        }
    }
    return worst;
}

/* How far apart expected and actual look, when `block` is one dot. */
static int panels_seen_delta(const golden_image *pictures, golden_rect block, unsigned ground) {
    panels_color expected = panels_mean(&pictures[TOOL_PANEL_EXPECTED], block, ground);
    panels_color actual = panels_mean(&pictures[TOOL_PANEL_ACTUAL], block, ground);
    int delta = 0;
    for (unsigned i = 0; i < 3; i++)
        delta = GOLDEN_MAX(delta, abs(expected.rgb[i] - actual.rgb[i]));
    return delta;
}

/* A mean looks best, but where it would wash a change out, the worst pixel stands for the block. */
static panels_color panels_reduce(const golden_image *pictures, tool_panel panel, golden_rect block,
                                  unsigned ground) {
    golden_rect worst = panels_worst_pixel(&pictures[TOOL_PANEL_DIFF], block);
    if (worst.width == 0)
        return panels_mean(&pictures[panel], block, ground);
    int enough = GOLDEN_MIN(panels_seen_delta(pictures, worst, ground), PANELS_PLAIN_DELTA);
    bool washed_out =
        panel == TOOL_PANEL_DIFF || panels_seen_delta(pictures, block, ground) < enough;
    return panels_mean(&pictures[panel], washed_out ? worst : block, ground);
}

static golden_rect panels_block(const tool_crop *crop, uint32_t x, uint32_t y) {
    return (golden_rect){crop->area.x + x / crop->zoom * crop->shrink,
                         crop->area.y + y / crop->zoom * crop->shrink, crop->shrink, crop->shrink};
}

/* Worst pixels on many dots would turn a picture into noise. */
static bool panels_change_is_sparse(const golden_image *diff, const tool_crop *crop) {
    golden_size size = tool_crop_dots(crop);
    uint64_t nchanged = 0;
    for (uint32_t y = 0; y < size.height; y++) {
        for (uint32_t x = 0; x < size.width; x++)
            nchanged += panels_worst_pixel(diff, panels_block(crop, x, y)).width;
    }
    return nchanged * PANELS_SPARSE_ONE_IN <= (uint64_t)size.width * size.height;
}

void tool_panel_paint(const golden_image pictures[TOOL_PANELS], tool_panel panel,
                      const tool_crop *crop, uint32_t checker_side, uint8_t *dots, size_t stride) {
    golden_size size = tool_crop_dots(crop);
    bool keep_worst =
        crop->shrink > 1 &&
        (panel == TOOL_PANEL_DIFF || panels_change_is_sparse(&pictures[TOOL_PANEL_DIFF], crop));
    for (uint32_t y = 0; y < size.height; y++) {
        for (uint32_t x = 0; x < size.width; x++) {
            golden_rect block = panels_block(crop, x, y);
            unsigned ground = (x / checker_side + y / checker_side) % 2 ? 0x80 : 0xa8;
            panels_color color = keep_worst ? panels_reduce(pictures, panel, block, ground)
                                            : panels_mean(&pictures[panel], block, ground);
            if (color.present) {
                uint8_t *dot = dots + y * stride + 4 * (size_t)x;
                memcpy(dot, color.rgb, sizeof color.rgb);
                dot[3] = 255;
            }
        }
    }
}
