/* Allocation and checked sizes. Nothing else calls malloc. A null or zeroed allocator means the C
 * library's. */
#ifndef GOLDEN_BASE_MEMORY_H
#define GOLDEN_BASE_MEMORY_H

#include "base/platform.h"

/* Room for `count` items, or null when memory runs out or the size does not fit a size_t. */
void *golden_allocate(const golden_allocator *allocator, uint64_t count, size_t item_nbytes);
void *golden_allocate_zeroed(const golden_allocator *allocator, uint64_t count, size_t item_nbytes);
void golden_release(const golden_allocator *allocator, void *block);

/* The allocator by value, for a struct that outlives the call. */
golden_allocator golden_allocator_copy(const golden_allocator *allocator);

/* A new string, or null when memory runs out. */
char *golden_format_string(const golden_allocator *allocator, const char *format, ...)
    GOLDEN_PRINTF(2, 3);

#endif
