/* A hint to the C library about its heap. */
#ifndef TOOL_OS_HEAP_H
#define TOOL_OS_HEAP_H

#include <stdbool.h>

/* For a short run that allocates freely, on two threads: has the C library keep what is freed,
 * and for a `large` one start in a huge page. It never fails, and may do nothing. */
void tool_heap_prepare(bool large);

#endif
