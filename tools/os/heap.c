/* The hint about the heap, which only glibc takes. */
#include "os/heap.h"

#include "base/base.h"
#include "os/os.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* Below 32 MiB, which is the most that glibc will take from its heap at once. */
#define TOOL_HEAP_NBYTES (15 * GOLDEN_HUGE_PAGE_NBYTES)

void tool_heap_prepare(bool large) {
#ifdef __GLIBC__
    static void *lead; /* keeps the part of the heap before its first huge page out of use */
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, TOOL_HEAP_NBYTES + GOLDEN_HUGE_PAGE_NBYTES);
    mallopt(M_TRIM_THRESHOLD, 2 * TOOL_HEAP_NBYTES);
    void *heap = lead || !large ? NULL : malloc(TOOL_HEAP_NBYTES);
    if (!heap)
        return;
    /* Only one. A virtual machine may give free huge pages back to its host, and then each but the
     * last that was used costs several times as much as small pages do. */
    golden_pages_prefer_huge(heap, 2 * GOLDEN_HUGE_PAGE_NBYTES - 1);
    lead = realloc(heap, GOLDEN_HUGE_PAGE_NBYTES - (uintptr_t)heap % GOLDEN_HUGE_PAGE_NBYTES);
#endif
    (void)large;
}
