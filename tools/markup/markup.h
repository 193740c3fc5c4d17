/* Users' text in Markdown and XML, where it must stay text. */
#ifndef TOOL_MARKUP_MARKUP_H
#define TOOL_MARKUP_MARKUP_H

#include "base/base.h"

/* As golden_put_printable, but keeps newlines, and writes each character of `special` as "&#N;". */
void tool_put_markup(golden_buffer *out, const char *text, const char *special);

/* Within a line or a cell of a table: as code, or as code only if it is more than plain words. */
void tool_markdown_code(golden_buffer *out, const char *text);
void tool_markdown_phrase(golden_buffer *out, const char *text);

/* Whole lines as a fenced block. Frees `lines`. */
void tool_markdown_block(golden_buffer *out, golden_buffer *lines);

/* Keeps what was appended since `start` only if the buffer then fits. */
bool tool_markdown_fit(golden_buffer *out, size_t start, size_t max_nbytes);

#endif
