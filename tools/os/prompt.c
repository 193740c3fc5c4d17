/* Answers from the person at the terminal. */
#include "os/prompt.h"
#include "base/base.h"
#include "os/system.h"
#include "os/terminal.h"

bool tool_read_answer(char *line, size_t capacity) {
    size_t length = 0;
    for (char c = 0; c != '\n';) {
        if (GOLDEN_FAULT(READ) || golden_system_read(TOOL_STDIN, NULL, &c, 1) != 1)
            return false;
        if (c != '\n' && c != '\r' && length + 1 < capacity)
            line[length++] = c;
    }
    line[length] = '\0';
    return true;
}
