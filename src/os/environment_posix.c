/* The variables, stderr and the shell of a POSIX system. */
#include "os/environment.h"
#include "base/text.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <stdlib.h>

const char *golden_getenv(const char *name) {
    return getenv(name);
}

void golden_print_stderr(const char *text) {
    fputs(text, stderr);
    fflush(stderr);
}

void golden_put_command_word(golden_buffer *out, const char *word) {
    golden_put_shell_word(out, word);
}

#endif
