/* Memory for one comparison after another. A C library hands freed pages back to the system, and
 * for a small pair, getting them again costs as much as comparing it. */
#ifndef PNGDIFF_WORKSPACE_H
#define PNGDIFF_WORKSPACE_H

#include "os/pages.h"

/* Two whole huge pages, wherever it lies. Pages that go unused cost nothing. */
#define PNGDIFF_WORKSPACE_NBYTES (3 * GOLDEN_HUGE_PAGE_NBYTES)

/* It serves one thread. Start it with pngdiff_workspace_init: zeroing would touch every page. */
typedef struct pngdiff_workspace {
    golden_allocator allocator; /* what does not fit comes from the C library */
    size_t start, nused, nblocks;
    _Alignas(max_align_t) uint8_t bytes[PNGDIFF_WORKSPACE_NBYTES];
} pngdiff_workspace;

/* `large` is for work that will touch more than a few hundred KiB. */
void pngdiff_workspace_init(pngdiff_workspace *workspace, bool large);

#endif
