/* Answers from the person at the terminal. */
#ifndef TOOL_OS_PROMPT_H
#define TOOL_OS_PROMPT_H

#include "base/base.h"

/* Reads one line of stdin, and no more. What does not fit is dropped, as is the newline. False at
 * the end of the input, on an error, and when a caught signal interrupts. */
bool tool_read_answer(char *line, size_t capacity);

#endif
