/* The growable buffer. */
#include "base/buffer.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>
#include <string.h>

bool golden_buffer_reserve(golden_buffer *buffer, size_t nbytes) {
    if (buffer->failed)
        return false;
    /* The capacity counts the NUL. */
    if (nbytes < buffer->capacity - buffer->nbytes)
        return true;
    uint8_t *data = NULL;
    uint64_t capacity = GOLDEN_MAX((uint64_t)buffer->capacity * 2, 256);
    if (nbytes < PTRDIFF_MAX) {
        capacity = GOLDEN_MAX(capacity, (uint64_t)buffer->nbytes + nbytes + 1);
        data = golden_allocate(buffer->allocator, capacity, 1);
    }
    if (!data) {
        buffer->failed = true;
        return false;
    }
    if (buffer->nbytes)
        memcpy(data, buffer->data, buffer->nbytes);
    data[buffer->nbytes] = 0;
    golden_release(buffer->allocator, buffer->data);
    buffer->data = data;
    buffer->capacity = (size_t)capacity;
    return true;
}

void golden_buffer_resize(golden_buffer *buffer, size_t nbytes) {
    if (nbytes < buffer->capacity) {
        buffer->nbytes = nbytes;
        buffer->data[nbytes] = 0;
    }
}

void golden_buffer_append(golden_buffer *buffer, const void *data, size_t nbytes) {
    if (nbytes && golden_buffer_reserve(buffer, nbytes)) {
        memcpy(buffer->data + buffer->nbytes, data, nbytes);
        golden_buffer_resize(buffer, buffer->nbytes + nbytes);
    }
}

void golden_buffer_puts(golden_buffer *buffer, const char *text) {
    golden_buffer_append(buffer, text, strlen(text));
}

void golden_buffer_putc(golden_buffer *buffer, char c) {
    golden_buffer_append(buffer, &c, 1);
}

void golden_buffer_vprintf(golden_buffer *buffer, const char *format, va_list arguments) {
    char draft[256];
    va_list again;
    va_copy(again, arguments);
    const int length = vsnprintf(draft, sizeof draft, format, arguments);
    if (length < 0) {
        buffer->failed = true;
    } else if ((size_t)length < sizeof draft) {
        golden_buffer_append(buffer, draft, (size_t)length);
    } else if (golden_buffer_reserve(buffer, (size_t)length)) {
        vsnprintf((char *)buffer->data + buffer->nbytes, (size_t)length + 1, format, again);
        buffer->nbytes += (size_t)length;
    }
    va_end(again);
}

void golden_buffer_printf(golden_buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    golden_buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

const char *golden_buffer_text(const golden_buffer *buffer) {
    return buffer->data ? (const char *)buffer->data : "";
}

golden_bytes golden_buffer_take(golden_buffer *buffer) {
    const golden_bytes bytes = {buffer->data, buffer->nbytes,
                                golden_allocator_copy(buffer->allocator)};
    *buffer = (golden_buffer){.allocator = buffer->allocator};
    return bytes;
}

void golden_buffer_free(golden_buffer *buffer) {
    golden_release(buffer->allocator, buffer->data);
    *buffer = (golden_buffer){.allocator = buffer->allocator};
}

static golden_status golden_buffer_write(void *context, const void *data, size_t nbytes,
                                         golden_error *error) {
    golden_buffer *buffer = context;
    golden_buffer_append(buffer, data, nbytes);
    return buffer->failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

golden_sink golden_buffer_sink(golden_buffer *buffer) {
    return (golden_sink){golden_buffer_write, buffer};
}
