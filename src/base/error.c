/* Status codes, and the messages of errors and warnings. */
#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Room for two of the longest paths and their sentence. */
#define GOLDEN_DRAFT_MAX (9 * 1024)

const char *golden_status_code(golden_status status) {
#define GOLDEN_STATUS_CODE(name, code) code,
    static const char codes[][24] = {GOLDEN_STATUS_LIST(GOLDEN_STATUS_CODE)};
    return (unsigned)status < GOLDEN_STATUS_COUNT ? codes[status] : "unknown";
}

static bool golden_is_continuation(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* Formats into `out`, cutting out the middle, between characters, of what does not fit. */
GOLDEN_PRINTF(3, 0)
static void golden_format_fitted(char *out, size_t capacity, const char *format,
                                 va_list arguments) {
    char draft[GOLDEN_DRAFT_MAX];
    if (vsnprintf(draft, sizeof draft, format, arguments) < 0)
        draft[0] = '\0';
    const size_t length = strlen(draft);
    if (length < capacity) {
        memcpy(out, draft, length + 1);
        return;
    }
    size_t head = capacity / 4;
    size_t tail = length - (capacity - head - sizeof "...");
    while (head > 0 && golden_is_continuation(draft[head]))
        head--;
    while (golden_is_continuation(draft[tail]))
        tail++;
    memcpy(out, draft, head);
    memset(out + head, '.', 3);
    memcpy(out + head + 3, draft + tail, length - tail + 1);
}

void golden_error_set(golden_error *error, golden_status status, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    golden_format_fitted(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = status;
}

void golden_error_prefix(golden_error *error, const char *name) {
    if (error)
        golden_error_set(error, error->status, "%.4096s: %s", name, error->message);
}

void golden_warn(golden_warnings *warnings, const char *format, ...) {
    if (!warnings || warnings->count >= GOLDEN_WARNINGS_MAX)
        return;
    char *text = warnings->text[warnings->count];
    va_list arguments;
    va_start(arguments, format);
    golden_format_fitted(text, GOLDEN_WARNING_MAX, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < warnings->count; i++)
        if (strcmp(warnings->text[i], text) == 0)
            return;
    warnings->count++;
}
