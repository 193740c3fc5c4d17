/* How long rows took last time, so that the slowest can start first. Timings change only the order
 * of starts, so nothing here can fail a run: what cannot be read or written is done without. */
#ifndef TOOL_SUITE_TIMINGS_H
#define TOOL_SUITE_TIMINGS_H

#include "suite/manifest.h"

/* The file in the user's cache for this manifest, or null. Release it with golden_release. */
char *tool_timings_path(const tool_manifest *manifest);

/* `milliseconds` has an item for each row of the manifest. Loading sets those that it knows. */
void tool_timings_load(const tool_manifest *manifest, const char *path, uint32_t *milliseconds);
/* False if a file could not be written, or holds something else. A device is a way to keep none. */
bool tool_timings_save(const tool_manifest *manifest, const char *path,
                       const uint32_t *milliseconds);

#endif
