/* Memory for one comparison after another. A C library hands freed pages back to the system, and
 * for a small pair, getting them again costs as much as comparing it. */
#ifndef PNGDIFF_WORKSPACE_H
#define PNGDIFF_WORKSPACE_H

#include "base/base.h"

/* It serves one thread. */
typedef struct pngdiff_workspace {
    golden_allocator allocator; /* what does not fit comes from the C library */
    uint8_t *bytes;
    size_t nbytes, nused, nblocks;
} pngdiff_workspace;

/* Borrows the bytes, which may be null. They are aligned as malloc's are, and so is their end. */
void pngdiff_workspace_init(pngdiff_workspace *workspace, uint8_t *bytes, size_t nbytes);

#endif
