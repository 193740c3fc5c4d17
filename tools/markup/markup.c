/* Users' text in Markdown and XML, where it must stay text. */
#include "markup/markup.h"

#include <string.h>

void tool_put_markup(golden_buffer *out, const char *text, const char *special) {
    for (size_t nbytes = strlen(text), length = 0; nbytes > 0; text += length, nbytes -= length) {
        char character[5] = "";
        length = GOLDEN_MAX(golden_utf8_length((const uint8_t *)text, nbytes), 1);
        memcpy(character, text, length);
        if (strchr(special, *text))
            golden_buffer_printf(out, "&#%d;", *text);
        else if (*text == '\n')
            golden_buffer_putc(out, '\n');
        /* U+FFFE and U+FFFF are sound UTF-8, and XML forbids them even as references. */
        else if (strcmp(character, "\xef\xbf\xbe") == 0 || strcmp(character, "\xef\xbf\xbf") == 0)
            golden_buffer_puts(out, "\xef\xbf\xbd");
        else
            golden_put_printable(out, character);
    }
}

/* Inside <code>, @name and #12 notify nobody. */
void tool_markdown_code(golden_buffer *out, const char *text) {
    golden_buffer_puts(out, "<code>");
    tool_put_markup(out, text, "&<>|`*_[]\\~$\n");
    golden_buffer_puts(out, "</code>");
}

void tool_markdown_phrase(golden_buffer *out, const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyz0123456789 ,.:;%()";
    if (text[strspn(text, plain)])
        tool_markdown_code(out, text);
    else
        golden_buffer_puts(out, text);
}

/* The fence is longer than any run of backticks inside it. */
void tool_markdown_block(golden_buffer *out, golden_buffer *lines) {
    size_t length = 3;
    for (const char *at = golden_buffer_text(lines); (at = strchr(at, '`')); at += strspn(at, "`"))
        length = GOLDEN_MAX(length, strspn(at, "`") + 1);
    for (int end = 0; end < 2; end++) {
        for (size_t i = 0; i < length; i++)
            golden_buffer_putc(out, '`');
        golden_buffer_putc(out, '\n');
        golden_buffer_puts(out, end ? "" : golden_buffer_text(lines));
    }
    out->failed |= lines->failed;
    golden_buffer_free(lines);
}

bool tool_markdown_fit(golden_buffer *out, size_t start, size_t max_nbytes) {
    const bool fits = out->nbytes <= max_nbytes;
    if (!fits)
        golden_buffer_resize(out, start);
    return fits;
}
