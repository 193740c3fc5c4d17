/* A hint to the C library about its heap. */
#ifndef TOOL_OS_HEAP_H
#define TOOL_OS_HEAP_H

/* For a short run that allocates freely, on two threads: has the C library keep what is freed. It
 * never fails, and may do nothing. */
void tool_heap_prepare(void);

#endif
