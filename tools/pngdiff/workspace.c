/* Memory for one comparison after another: blocks follow each other, and the last release makes
 * all the room free again. */
#include "pngdiff/workspace.h"

#include "base/memory.h"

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
    if (PNGDIFF_WORKSPACE_BYPASSED || nbytes >= sizeof workspace->bytes - workspace->nused)
        return golden_allocate(NULL, nbytes, 1);
    const size_t unit = _Alignof(max_align_t);
    void *block = workspace->bytes + workspace->nused;
    workspace->nused += (nbytes + unit - 1) / unit * unit;
    workspace->nblocks++;
    return block;
}

static void pngdiff_workspace_release(void *context, void *block) {
    pngdiff_workspace *workspace = context;
    if ((uintptr_t)block - (uintptr_t)workspace->bytes >= sizeof workspace->bytes)
        golden_release(NULL, block);
    else if (--workspace->nblocks == 0)
        workspace->nused = workspace->start;
}

void pngdiff_workspace_init(pngdiff_workspace *workspace, bool large) {
    workspace->allocator =
        (golden_allocator){pngdiff_workspace_allocate, pngdiff_workspace_release, workspace};
    workspace->start = large ? (0 - (uintptr_t)workspace->bytes) % GOLDEN_HUGE_PAGE_NBYTES : 0;
    workspace->nused = workspace->start;
    workspace->nblocks = 0;
    if (large)
        golden_pages_prefer_huge(workspace->bytes, sizeof workspace->bytes);
}
