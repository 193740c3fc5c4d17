/* Hints about pages of memory. A first touch of a page costs about as much as inflating 20 KiB,
 * so a small comparison spends a quarter of its time on them. A hint never fails, changes no byte,
 * and does nothing where the system lacks it. */
#ifndef GOLDEN_OS_PAGES_H
#define GOLDEN_OS_PAGES_H

#include "base/platform.h"

#define GOLDEN_HUGE_PAGE_NBYTES ((size_t)2 << 20)

/* All of the block will be written: maps its pages in one call, at half the cost. */
void golden_pages_map_now(void *block, size_t nbytes);

/* Much of the block will be written: one huge page costs as much as fifty small ones. */
void golden_pages_prefer_huge(void *block, size_t nbytes);

#endif
