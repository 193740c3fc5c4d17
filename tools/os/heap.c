/* The hint about the heap, which only glibc takes. It asks for no huge pages. Ready ones would save
 * a failure about 15%, but a virtual machine may give free ones back to its host, and one of those
 * can double its time. */
#include "os/heap.h"

#include "base/base.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

/* The most that glibc will take from its heap at once. */
#define TOOL_HEAP_BLOCK_MAX (32 << 20)

void tool_heap_prepare(void) {
#ifdef __GLIBC__
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, TOOL_HEAP_BLOCK_MAX);
    mallopt(M_TOP_PAD, TOOL_HEAP_BLOCK_MAX / 4);
    mallopt(M_TRIM_THRESHOLD, 2 * TOOL_HEAP_BLOCK_MAX);
#endif
}
