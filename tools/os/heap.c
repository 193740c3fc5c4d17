/* The hint about the heap, which only glibc takes. */
#include "os/heap.h"

#include "base/base.h"
#include "os/os.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>

/* Below 32 MiB, which is the most that glibc will take from its heap at once. */
#define TOOL_HEAP_NBYTES ((TOOL_HEAP_HUGE_PAGES_MAX + 1) * GOLDEN_HUGE_PAGE_NBYTES)

/* A huge page takes a tenth of the time of its small ones. But a virtual machine may give free huge
 * pages back to its host, and one of those takes several times as long as the small ones do. */
static bool tool_heap_map_quickly(uint8_t *page) {
    const golden_time start = golden_time_now();
    golden_pages_prefer_huge(page, GOLDEN_HUGE_PAGE_NBYTES);
    *(volatile uint8_t *)page = 0;
    const golden_time end = golden_time_now();
    return (end.seconds - start.seconds) * 1000000000 + end.nanoseconds - start.nanoseconds <
           1000000;
}
#endif

void tool_heap_prepare(unsigned nhuge) {
#ifdef __GLIBC__
    static uint8_t *lead; /* keeps the part of the heap before its first huge page out of use */
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, TOOL_HEAP_NBYTES + GOLDEN_HUGE_PAGE_NBYTES);
    mallopt(M_TRIM_THRESHOLD, 2 * TOOL_HEAP_NBYTES);
    uint8_t *heap = lead || !nhuge ? NULL : malloc(TOOL_HEAP_NBYTES);
    if (!heap)
        return;
    const size_t lead_nbytes = GOLDEN_HUGE_PAGE_NBYTES - (uintptr_t)heap % GOLDEN_HUGE_PAGE_NBYTES;
    for (uint8_t *page = heap + lead_nbytes; nhuge-- && tool_heap_map_quickly(page);)
        page += GOLDEN_HUGE_PAGE_NBYTES;
    lead = realloc(heap, lead_nbytes);
#endif
    (void)nhuge;
}
