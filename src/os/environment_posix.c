/* The process and what surrounds it, on a POSIX system. */
#include "os/environment.h"
#include "base/text.h"
#include "os/system.h"

#if GOLDEN_POSIX

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

unsigned long golden_system_process_id(void) {
    return (unsigned long)getpid();
}

bool golden_system_process_is_gone(unsigned long id) {
    return kill((pid_t)id, 0) != 0 && errno == ESRCH;
}

void golden_arguments(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
}

const char *golden_getenv(const char *name) {
    return getenv(name);
}

void golden_print_stderr(const char *text) {
    fputs(text, stderr);
    fflush(stderr);
}

bool golden_print_stdout(const char *text) {
    return fputs(text, stdout) >= 0 && fflush(stdout) == 0;
}

bool golden_shell_is_posix(void) {
    return true;
}

void golden_put_command_word(golden_buffer *out, const char *word) {
    golden_put_shell_word(out, word);
}

#endif
