/* Allocation through the caller's allocator, with checked sizes. */
#include "base/memory.h"
#include "base/fault.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *golden_allocate(const golden_allocator *allocator, uint64_t count, size_t item_nbytes) {
    /* Within PTRDIFF_MAX, any two pointers into the block can be subtracted. */
    if (item_nbytes && count > (uint64_t)PTRDIFF_MAX / item_nbytes)
        return NULL;
    if (GOLDEN_FAULT(ALLOCATE))
        return NULL;
    const size_t nbytes = GOLDEN_MAX((size_t)count * item_nbytes, 1);
    if (allocator && allocator->allocate)
        return allocator->allocate(allocator->context, nbytes);
    return malloc(nbytes);
}

void *golden_allocate_zeroed(const golden_allocator *allocator, uint64_t count,
                             size_t item_nbytes) {
    void *block = golden_allocate(allocator, count, item_nbytes);
    if (block)
        memset(block, 0, (size_t)count * item_nbytes);
    return block;
}

void golden_release(const golden_allocator *allocator, void *block) {
    if (!allocator || !allocator->allocate)
        free(block);
    else if (block && allocator->release)
        allocator->release(allocator->context, block);
}

golden_allocator golden_allocator_copy(const golden_allocator *allocator) {
    return allocator ? *allocator : (golden_allocator){0};
}

char *golden_format_string(const golden_allocator *allocator, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = length < 0 ? NULL : golden_allocate(allocator, (uint64_t)length + 1, 1);
    if (text) {
        va_start(arguments, format);
        vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    return text;
}

void golden_bytes_free(golden_bytes *bytes) {
    if (!bytes)
        return;
    golden_release(&bytes->allocator, bytes->data);
    *bytes = (golden_bytes){0};
}
