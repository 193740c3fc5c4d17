/* The command line, parsed and described from tables. Options may stand anywhere, as "--flag
 * value", "--flag=value", "-j 4", "-j4" or "-qn"; "--" ends them, and "-" is an operand. Names are
 * never abbreviated, so that a new flag breaks no script. Every program gets -h, --help, --version
 * and --color. */
#ifndef TOOL_COMMON_OPTIONS_H
#define TOOL_COMMON_OPTIONS_H

#include "base/base.h"

typedef struct tool_option {
    int id;
    char letter;       /* 0 for none */
    const char *name;  /* without its dashes */
    const char *value; /* what --help calls the value; null for a flag that takes none */
    const char *help;  /* wrapped to fit */
} tool_option;

/* `value` is null for a flag, and never empty. A failure is a usage error, whose message the
 * parser puts after the option's name. */
typedef golden_status tool_option_fn(void *context, int id, const char *value, golden_error *error);

/* One heading of --help. */
typedef struct tool_option_group {
    const char *title;
    const tool_option *options;
    size_t noptions;
    tool_option_fn *apply;
    void *context;
} tool_option_group;

typedef struct tool_command {
    const char *usage; /* whole lines, printed before the options */
    const tool_option_group *groups;
    size_t ngroups;
    const char *notes; /* whole lines, printed after them; may be null */
} tool_command;

typedef struct tool_operands {
    char **words; /* within argv */
    size_t count;
} tool_operands;

enum {
    TOOL_CONTINUE = -1
};

/* Applies the options in order, and gathers the operands by reordering argv. Returns TOOL_CONTINUE,
 * or the code to exit with once it has printed help, the version or a usage error. */
int tool_parse_options(const tool_command *command, int argc, char **argv, tool_operands *operands);

/* For a tool_option_fn: a whole number from `min` to `max`; one of `nwords` words. */
golden_status tool_parse_number(const char *text, uint64_t min, uint64_t max, uint64_t *number,
                                golden_error *error);
golden_status tool_parse_word(const char *text, const char *const *words, size_t nwords,
                              size_t *index, golden_error *error);

/* The search for what a typo meant. Start it as {.typed = word} and offer each candidate; `best`
 * stays null unless one is close. */
typedef struct tool_guess {
    const char *typed;
    const char *best;
    size_t distance;
} tool_guess;

void tool_guess_offer(tool_guess *guess, const char *candidate);

#endif
