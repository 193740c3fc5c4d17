/* The pictures of one failure, whole and in memory, with its changes: what the terminal draws from.
 */
#ifndef TOOL_REVIEW_PICTURES_H
#define TOOL_REVIEW_PICTURES_H

#include "review/panels.h"

typedef struct tool_pictures {
    golden_image panels[TOOL_PANELS];
    unsigned npanels; /* all three; 1, the actual one, for a new golden; 0 if no pixel differs */
    bool lined_up;    /* the panels have the gaps of lineup.h, and the boxes allow for them */
    golden_size size; /* covers both sides */
    golden_rect changed, worst_pixel; /* the second has width 0 if there is none */
    golden_explanation explanation;
    golden_rect boxes[GOLDEN_CHANGES_MAX]; /* of the explanation's changes, within `size` */
} tool_pictures;

/* Both inputs, and any mask image, can be read more than once. For a new golden, `expected` is
 * GOLDEN_INPUT_NONE. Free the pictures even after a failure. */
golden_status tool_pictures_read(tool_pictures *pictures, golden_input expected,
                                 golden_input actual, const golden_options *options,
                                 golden_error *error);
void tool_pictures_free(tool_pictures *pictures);

#endif
