/* An allocator that counts, and can fail. */
#include "support/allocator.h"

#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static void *allocate(void *context, size_t nbytes) {
    test_heap *heap = context;
    if (++heap->ncalls == heap->failing_call)
        return NULL;
    heap->nlive++;
    return memset(test_allocate(nbytes), (int)(0xa5 + heap->ncalls), nbytes);
}

static void release(void *context, void *block) {
    test_heap *heap = context;
    heap->nlive -= block != NULL;
    free(block);
}

golden_allocator test_heap_allocator(test_heap *heap) {
    return (golden_allocator){allocate, release, heap};
}
