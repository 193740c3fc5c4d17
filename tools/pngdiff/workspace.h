/* Memory for one comparison after another. A C library hands freed pages back to the system, and
 * for a small pair, getting them again costs as much as comparing it. */
#ifndef PNGDIFF_WORKSPACE_H
#define PNGDIFF_WORKSPACE_H

#include "base/platform.h"

/* Enough for a pair of screenshots. Pages that go unused cost nothing, so long as it stays below a
 * huge page, which would be zeroed whole. */
#define PNGDIFF_WORKSPACE_NBYTES ((size_t)1 << 20)

/* It serves one thread. Start it with pngdiff_workspace_init: zeroing would touch every page. */
typedef struct pngdiff_workspace {
    golden_allocator allocator; /* what does not fit comes from the C library */
    size_t nused, nblocks;
    _Alignas(max_align_t) uint8_t bytes[PNGDIFF_WORKSPACE_NBYTES];
} pngdiff_workspace;

void pngdiff_workspace_init(pngdiff_workspace *workspace);

#endif
