/* Pixels that are one number, whose channels are picked out by masks: a framebuffer's or a BMP's.
 */
#ifndef GOLDEN_IMAGE_PACKED_H
#define GOLDEN_IMAGE_PACKED_H

#include "image/layout.h"

/* Makes the layout that of such pixels, whose size and byte order it has already. Where the masks
 * spell a layout with kernels of its own, it becomes that one. Returns what is wrong with the
 * masks, as the end of a sentence about them, or null. */
const char *golden_layout_set_masks(golden_layout *layout, golden_channel_masks masks);

/* A PACKED row as RGBA: in native 16-bit samples if the layout is wide. */
void golden_unpack(const golden_layout *layout, const uint8_t *row, size_t width, uint8_t *out);

#endif
