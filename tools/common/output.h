/* What a program prints, and how it exits. Output that was lost turns any exit code into trouble:
 *
 *     int main(int argc, char **argv) {
 *         if (!tool_start("name"))
 *             return TOOL_EXIT_TROUBLE;
 *         return tool_finish(run(argc, argv));
 *     }
 *
 * Nothing is buffered, and stdio is not used. Only one thread at a time may print. */
#ifndef TOOL_COMMON_OUTPUT_H
#define TOOL_COMMON_OUTPUT_H

#include "base/base.h"
#include "check/check.h"
#include "os/terminal.h"

enum {
    TOOL_EXIT_PASS,
    TOOL_EXIT_FAIL,
    TOOL_EXIT_TROUBLE
};

/* TOOL_EXIT_TROUBLE for an error, and TOOL_EXIT_FAIL for any other failure. */
int tool_exit_code(golden_outcome outcome);

/* Call it before anything is opened. `program` begins each error and warning. */
bool tool_start(const char *program);
const char *tool_program(void);
/* `code`, or TOOL_EXIT_TROUBLE if any output was lost. */
int tool_finish(int code);

/* Write to stdout. The first failure is reported, and from then on all of these return false.
 * tool_print empties the buffer and keeps its memory; a buffer that has failed is lost output. */
bool tool_write(const void *data, size_t nbytes);
bool tool_print(golden_buffer *text);
bool tool_printf(const char *format, ...) GOLDEN_PRINTF(1, 2);
bool tool_output_lost(void);

/* One line on stderr, "PROGRAM: ..." or "PROGRAM: warning: ...", with control characters escaped.
 * They allocate nothing, so they can report a lack of memory. */
void tool_error(const char *format, ...) GOLDEN_PRINTF(1, 2);
void tool_warning(const char *format, ...) GOLDEN_PRINTF(1, 2);
void tool_print_warnings(const golden_warnings *warnings);
/* Print the error, or a complaint and a pointer to --help. Both return TOOL_EXIT_TROUBLE. */
int tool_trouble(const golden_error *error);
int tool_usage_error(const char *format, ...) GOLDEN_PRINTF(1, 2);

typedef enum tool_color_choice {
    TOOL_COLOR_AUTO,
    TOOL_COLOR_ALWAYS,
    TOOL_COLOR_NEVER
} tool_color_choice;

/* The option parser sets the choice from --color. */
void tool_choose_color(tool_color_choice choice);
/* Whether stdout gets colour: by the choice, else on a terminal unless NO_COLOR or TERM=dumb. */
bool tool_color(void);
/* The escape if stdout gets colour, else "". */
const char *tool_paint(const char *escape);

#define TOOL_BOLD "\033[1m"
#define TOOL_DIM "\033[2m"
#define TOOL_RED "\033[1;31m"
#define TOOL_GREEN "\033[32m"
#define TOOL_YELLOW "\033[33m"
#define TOOL_RESET "\033[0m"

/* A line on stderr that rewrites itself, "[12/119] 3 failed  LABEL", only on a terminal and at
 * most 20 times a second. Everything above clears it before printing. `label` may be null. */
void tool_progress(size_t ndone, size_t ntotal, size_t nfailed, const char *label);
void tool_progress_clear(void);

#endif
