/* Adam7. The rows of an interlaced file come in seven passes, so the file is held whole. */
#ifndef GOLDEN_PNG_INTERLACE_H
#define GOLDEN_PNG_INTERLACE_H

#include "png/scan.h"

#define GOLDEN_PASSES 7

/* The unfiltered rows of each pass; null for a pass without pixels. */
typedef struct golden_png_passes {
    uint8_t *rows[GOLDEN_PASSES];
} golden_png_passes;

/* Reads and verifies the rest of the file. Free the passes even on failure. */
golden_status golden_png_read_passes(golden_png_passes *passes, golden_png_scan *scan,
                                     const golden_allocator *allocator, golden_error *error);

/* Puts row y of the picture together, in the file's layout. */
void golden_png_weave_row(const golden_png_passes *passes, const golden_png_container *png,
                          uint32_t y, uint8_t *row);

void golden_png_free_passes(golden_png_passes *passes, const golden_allocator *allocator);

#endif
