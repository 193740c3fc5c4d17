/* A hint to the C library about its heap. */
#ifndef TOOL_OS_HEAP_H
#define TOOL_OS_HEAP_H

#define TOOL_HEAP_HUGE_PAGES_MAX 14

/* For a short run that allocates freely, on two threads: has the C library keep what is freed,
 * and start in up to `nhuge` huge pages. It never fails, and may do nothing. */
void tool_heap_prepare(unsigned nhuge);

#endif
