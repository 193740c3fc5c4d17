/* Hints about pages of memory, which only Linux takes. */
#include "os/pages.h"

#if defined(__linux__) && !defined(GOLDEN_NO_POSIX)
#include <sys/mman.h>
#endif

#if defined(__linux__) && !defined(GOLDEN_NO_POSIX) && defined(MADV_HUGEPAGE)

/* MADV_POPULATE_WRITE, which older headers lack. Kernels before 5.14 refuse it. */
#define GOLDEN_PAGES_POPULATE 23

/* Covers the whole units within the block. Where pages are larger than a unit, it is refused. */
static void golden_pages_advise(void *block, size_t nbytes, size_t unit, int advice) {
    const size_t lead = (size_t)(0 - (uintptr_t)block) % unit;
    if (nbytes >= lead + unit)
        madvise((uint8_t *)block + lead, (nbytes - lead) / unit * unit, advice);
}

void golden_pages_map_now(void *block, size_t nbytes) {
    golden_pages_advise(block, nbytes, 4096, GOLDEN_PAGES_POPULATE);
}

void golden_pages_prefer_huge(void *block, size_t nbytes) {
    golden_pages_advise(block, nbytes, GOLDEN_HUGE_PAGE_NBYTES, MADV_HUGEPAGE);
}

#else

void golden_pages_map_now(void *block, size_t nbytes) {
    (void)block;
    (void)nbytes;
}

void golden_pages_prefer_huge(void *block, size_t nbytes) {
    (void)block;
    (void)nbytes;
}

#endif
