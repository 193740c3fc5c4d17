/* Expected, actual and diff as small pictures of one crop: enlarged crisply, or reduced so that no
 * change is lost. */
#ifndef TOOL_REVIEW_PANELS_H
#define TOOL_REVIEW_PANELS_H

#include "base/base.h"

typedef enum tool_panel {
    TOOL_PANEL_EXPECTED,
    TOOL_PANEL_ACTUAL,
    TOOL_PANEL_DIFF,
    TOOL_PANELS
} tool_panel;

/* A pixel takes `zoom` dots each way, or `shrink` pixels take one dot. One of them is 1. */
typedef struct tool_crop {
    golden_rect area;
    uint32_t zoom, shrink;
} tool_crop;

/* The closest view of `subject`, with its surroundings, that fits in `room` dots. It zooms past
 * `zoom_max` only for a picture that then still fits whole. */
tool_crop tool_crop_choose(golden_rect subject, golden_size picture, golden_size room,
                           uint32_t zoom_max);

golden_size tool_crop_dots(const tool_crop *crop);

/* Paints one panel as RGBA dots, with a checkerboard behind what is translucent, and leaves alone
 * the dots that its picture does not reach. The diff is in the context style; for a new golden it
 * and the expected picture are zeroed. */
void tool_panel_paint(const golden_image pictures[TOOL_PANELS], tool_panel panel,
                      const tool_crop *crop, uint32_t checker_side, uint8_t *dots, size_t stride);

#endif
