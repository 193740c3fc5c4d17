/* A command's last words, made fit for people to read. */
#include "suite/call.h"
#include "base/base.h"

#include <string.h>

#define TOOL_TAIL_NLINES 20

/* The length of the ANSI colour or erase sequence at `text`, or 0. */
static size_t tool_color_length(const char *text, size_t nbytes) {
    size_t length = 2;
    if (nbytes < 3 || text[0] != '\033' || text[1] != '[')
        return 0;
    while (length < nbytes - 1 && text[length] >= '0' && text[length] <= ';')
        length++;
    return text[length] == 'm' || text[length] == 'K' ? length + 1 : 0;
}

static void tool_put_tail_line(golden_buffer *out, const char *text, size_t nbytes) {
    if (nbytes > 0 && text[nbytes - 1] == '\r')
        nbytes--;
    for (size_t at = 0, length = 0; at < nbytes; at += length) {
        char character[5] = "";
        length = tool_color_length(text + at, nbytes - at);
        if (length > 0)
            continue;
        length = GOLDEN_MAX(golden_utf8_length((const uint8_t *)text + at, nbytes - at), 1);
        memcpy(character, text + at, length);
        if (text[at] == '\t' || text[at] == '\0')
            golden_buffer_puts(out, text[at] ? "    " : "\\x00");
        else
            golden_put_printable(out, character);
    }
}

void tool_put_tail(golden_buffer *out, const char *tail, size_t nbytes, const char *indent) {
    while (nbytes > 0 && (tail[nbytes - 1] == '\n' || tail[nbytes - 1] == '\r'))
        nbytes--;
    size_t start = nbytes;
    for (unsigned nlines = 0; start > 0; start--)
        if (tail[start - 1] == '\n' && ++nlines == TOOL_TAIL_NLINES)
            break;
    for (size_t length = 0; start < nbytes; start += length + 1) {
        const char *newline = memchr(tail + start, '\n', nbytes - start);
        length = newline ? (size_t)(newline - tail) - start : nbytes - start;
        golden_buffer_puts(out, indent);
        tool_put_tail_line(out, tail + start, length);
        golden_buffer_putc(out, '\n');
    }
}

void tool_put_last_line(golden_buffer *out, const golden_buffer *tail) {
    const char *text = golden_buffer_text(tail);
    size_t end = tail->nbytes;
    while (end > 0 && (text[end - 1] == '\n' || text[end - 1] == '\r' || text[end - 1] == ' '))
        end--;
    size_t start = end;
    while (start > 0 && text[start - 1] != '\n')
        start--;
    tool_put_tail_line(out, text + start, end - start);
}
