/* A growable buffer of bytes or text, and the sink that streams of bytes are written to. */
#ifndef GOLDEN_BASE_BUFFER_H
#define GOLDEN_BASE_BUFFER_H

#include "base/platform.h"

#include <stdarg.h>

/* A zeroed buffer is empty and uses malloc. Failure sticks: append freely, and look at `failed`
 * once at the end. A NUL always follows the bytes. */
typedef struct golden_buffer {
    uint8_t *data;
    size_t nbytes, capacity;
    bool failed;
    const golden_allocator *allocator;
} golden_buffer;

/* Makes room for `nbytes` more, at data + nbytes. */
bool golden_buffer_reserve(golden_buffer *buffer, size_t nbytes);
void golden_buffer_append(golden_buffer *buffer, const void *data, size_t nbytes);
void golden_buffer_puts(golden_buffer *buffer, const char *text);
void golden_buffer_putc(golden_buffer *buffer, char c);
void golden_buffer_printf(golden_buffer *buffer, const char *format, ...) GOLDEN_PRINTF(2, 3);
void golden_buffer_vprintf(golden_buffer *buffer, const char *format, va_list arguments)
    GOLDEN_PRINTF(2, 0);
/* Keeps the first `nbytes`, which the buffer must have room for. */
void golden_buffer_resize(golden_buffer *buffer, size_t nbytes);
/* Never null. */
const char *golden_buffer_text(const golden_buffer *buffer);
/* Hands the bytes over, and leaves the buffer empty. */
golden_bytes golden_buffer_take(golden_buffer *buffer);
void golden_buffer_free(golden_buffer *buffer);

typedef struct golden_sink {
    golden_status (*write)(void *context, const void *data, size_t nbytes, golden_error *error);
    void *context;
} golden_sink;

golden_sink golden_buffer_sink(golden_buffer *buffer);

#endif
