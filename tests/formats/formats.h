/* What the checks of each library's formats share. It is C and C++, and uses the public API alone.
 */
#ifndef TEST_FORMATS_FORMATS_H
#define TEST_FORMATS_FORMATS_H

#include "golden.h"

#include <stdio.h>
#include <string.h>

enum {
    WIDTH = 251,
    HEIGHT = 64
};

/* A row of the table in golden.h. */
typedef struct format_row {
    const char *name;
    uint32_t theirs;
    golden_format format;
    unsigned pixel_nbits;
    golden_channel_masks masks;
    golden_order order;
    bool premultiplied;
    unsigned nlevels; /* by which the library's conversion differs from ours at most */
} format_row;

static int nfailed;

static inline uint8_t noise(void) {
    static uint64_t state;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint8_t)(state >> 56);
}

static inline golden_frame frame_of(const format_row *row, const void *pixels, ptrdiff_t stride) {
    golden_frame frame;
    memset(&frame, 0, sizeof frame);
    frame.pixels = pixels;
    frame.width = WIDTH;
    frame.height = HEIGHT;
    frame.stride = stride;
    frame.format = row->format;
    frame.pixel_nbits = row->pixel_nbits;
    frame.channel_masks = row->masks;
    frame.order = row->order;
    frame.premultiplied = row->premultiplied;
    return frame;
}

static inline void hold(const format_row *row, golden_input theirs, golden_input ours) {
    golden_options options = golden_defaults();
    golden_result result;
    options.limits.tolerance = row->nlevels;
    options.limits.area.count = row->nlevels ? options.limits.area.per : 0;
    const bool pass = golden_compare(theirs, ours, &options, &result);
    printf("%s - %s: %llu pixels differ, by up to %u %s\n", pass ? "ok" : "not ok", row->name,
           (unsigned long long)result.differing, result.worst_delta, result.error.message);
    nfailed += !pass;
}

#endif
