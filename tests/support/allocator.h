/* An allocator that counts, and can fail. Its blocks come filled with junk. */
#ifndef TEST_SUPPORT_ALLOCATOR_H
#define TEST_SUPPORT_ALLOCATOR_H

#include "base/platform.h"

typedef struct test_heap {
    size_t failing_call; /* counted from 1; 0 for none */
    size_t ncalls, nlive;
} test_heap;

golden_allocator test_heap_allocator(test_heap *heap);

#endif
