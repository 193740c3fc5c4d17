/* Memory for one comparison after another: blocks follow each other, and the last release makes
 * all the room free again. */
#include "pngdiff/workspace.h"

#include "base/base.h"

/* AddressSanitizer guards only the blocks of the C library. */
#if defined(__SANITIZE_ADDRESS__)
#define PNGDIFF_WORKSPACE_BYPASSED true
#elif defined(__has_feature)
#define PNGDIFF_WORKSPACE_BYPASSED __has_feature(address_sanitizer)
#else
#define PNGDIFF_WORKSPACE_BYPASSED false
#endif

static void *pngdiff_workspace_allocate(void *context, size_t nbytes) {
    pngdiff_workspace *workspace = context;
    if (PNGDIFF_WORKSPACE_BYPASSED || nbytes >= workspace->nbytes - workspace->nused)
        return golden_allocate(NULL, nbytes, 1);
    const size_t unit = _Alignof(max_align_t);
    void *block = workspace->bytes + workspace->nused;
    workspace->nused += (nbytes + unit - 1) / unit * unit;
    workspace->nblocks++;
    return block;
}

static void pngdiff_workspace_release(void *context, void *block) {
    pngdiff_workspace *workspace = context;
    if ((uintptr_t)block - (uintptr_t)workspace->bytes >= workspace->nbytes)
        golden_release(NULL, block);
    else if (--workspace->nblocks == 0)
        workspace->nused = 0;
}

void pngdiff_workspace_init(pngdiff_workspace *workspace, uint8_t *bytes, size_t nbytes) {
    *workspace = (pngdiff_workspace){
        .allocator = {pngdiff_workspace_allocate, pngdiff_workspace_release, workspace},
        .bytes = bytes,
        .nbytes = bytes ? nbytes : 0};
}
