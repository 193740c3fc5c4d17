/* What surrounds the process: its arguments, variables and streams, and the shell that started it.
 */
#ifndef GOLDEN_OS_ENVIRONMENT_H
#define GOLDEN_OS_ENVIRONMENT_H

#include "base/buffer.h"

#ifndef GOLDEN_NO_POSIX

/* Puts the arguments of main into UTF-8: Windows gives main only what its code page can spell. Any
 * other list is left as it is. The new one lasts as long as the process. */
void golden_arguments(int *argc, char ***argv);

/* As getenv, but UTF-8 on every system. */
const char *golden_getenv(const char *name);

/* Writes UTF-8 to stderr in one piece, after whatever stdio holds for it. Trouble is ignored. */
void golden_print_stderr(const char *text);
/* The same for stdout. False if the text was lost. */
bool golden_print_stdout(const char *text);

/* False under cmd.exe and PowerShell, which could not run a line of script for a POSIX shell. */
bool golden_shell_is_posix(void);

/* One word of a command that is printed for the user to paste, quoted for the shell in use. A file
 * that must be the same on every system takes golden_put_shell_word instead. */
void golden_put_command_word(golden_buffer *out, const char *word);

#endif
#endif
