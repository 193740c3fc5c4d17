/* The command line, parsed and described from tables. */
#include "common/options.h"

#include "base/base.h"
#include "common/output.h"

#include <stdio.h>
#include <string.h>

enum {
    TOOL_WORD_MAX = 64,
    TOOL_HELP_COLUMN = 26,
    TOOL_HELP_WIDTH = 80
};

/* ---- Values and typos ------------------------------------------------------------------------ */

golden_status tool_parse_number(const char *text, uint64_t min, uint64_t max, uint64_t *number,
                                golden_error *error) {
    if (golden_parse_count(text, max, number) && *number >= min)
        return GOLDEN_OK;
    return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "'%s' is not a whole number from %s to %s", text,
                       golden_grouped(min).text, golden_grouped(max).text);
}

golden_status tool_parse_word(const char *text, const char *const *words, size_t nwords,
                              size_t *index, golden_error *error) {
    char choices[256] = "";
    for (size_t i = 0; i < nwords; i++) {
        if (strcmp(text, words[i]) == 0) {
            *index = i;
            return GOLDEN_OK;
        }
        size_t nused = strlen(choices);
        const char *joint = i + 1 == nwords ? " or " : ", ";
        (void)snprintf(choices + nused, sizeof choices - nused, "%s%s", i ? joint : "", words[i]);
    }
    return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "'%s' is not %s", text, choices);
}

/* The fewest insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. Both
 * are shorter than TOOL_WORD_MAX. */
static size_t tool_edit_distance(const char *a, size_t na, const char *b, size_t nb) {
    uint8_t cost[TOOL_WORD_MAX][TOOL_WORD_MAX];
    for (size_t i = 0; i <= na; i++) {
        for (size_t j = 0; j <= nb; j++) {
            unsigned best = (unsigned)(i + j);
            if (i && j) {
                best = cost[i - 1][j - 1] + (unsigned)(a[i - 1] != b[j - 1]);
                best = GOLDEN_MIN(best, cost[i - 1][j] + 1U);
                best = GOLDEN_MIN(best, cost[i][j - 1] + 1U);
            }
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = GOLDEN_MIN(best, cost[i - 2][j - 2] + 1U);
            cost[i][j] = (uint8_t)best;
        }
    }
    return cost[na][nb];
}

/* Whether `path` is a file of that name, as a shell completes it: "goldens/NAME.png". */
static bool tool_is_file_of(const char *path, const char *name) {
    for (const char *at = path; *name && (at = strstr(at, name)) != NULL; at++) {
        const char *rest = at + strlen(name);
        if ((at == path || at[-1] == '/') && *rest == '.' && !strchr(rest, '/'))
            return true;
    }
    return false;
}

void tool_guess_offer(tool_guess *guess, const char *candidate) {
    size_t ntyped = strlen(guess->typed);
    size_t ncandidate = strlen(candidate);
    if (ntyped >= TOOL_WORD_MAX || ncandidate >= TOOL_WORD_MAX)
        return;
    size_t distance = tool_edit_distance(guess->typed, ntyped, candidate, ncandidate);
    bool abbreviated = ntyped >= 3 && strncmp(guess->typed, candidate, ntyped) == 0;
    if (!abbreviated && !tool_is_file_of(guess->typed, candidate) &&
        distance > GOLDEN_MIN((ntyped + 1) / 3, 3))
        return;
    if (!guess->best || distance < guess->distance) {
        guess->best = candidate;
        guess->distance = distance;
    }
}

/* ---- The options of every program ------------------------------------------------------------ */

enum {
    TOOL_OPTION_COLOR,
    TOOL_OPTION_HELP,
    TOOL_OPTION_VERSION
};

static const tool_option tool_general_options[] = {
    {TOOL_OPTION_COLOR, 0, "color", "WHEN",
     "auto (on a terminal, unless NO_COLOR), always or never"},
    {TOOL_OPTION_HELP, 'h', "help", NULL, "print this help"},
    {TOOL_OPTION_VERSION, 0, "version", NULL, "print the version"},
};

typedef struct tool_option_parser {
    const tool_command *command;
    tool_option_group general;
    char **next, **end; /* the words not yet read */
    bool help, version;
    struct {
        const tool_option *option;
        const char *value;
    } given[32]; /* the last value of each flag that has had one */
    size_t ngiven;
} tool_option_parser;

static golden_status tool_apply_general(void *context, int id, const char *value,
                                        golden_error *error) {
    static const char *const choices[] = {"auto", "always", "never"};
    tool_option_parser *parser = context;
    size_t choice = 0;
    parser->help |= id == TOOL_OPTION_HELP;
    parser->version |= id == TOOL_OPTION_VERSION;
    if (!value)
        return GOLDEN_OK;
    golden_status status = tool_parse_word(value, choices, GOLDEN_COUNT(choices), &choice, error);
    tool_choose_color((tool_color_choice)choice);
    return status;
}

/* The program's groups, then the general one, then null. */
static const tool_option_group *tool_group_at(const tool_option_parser *parser, size_t index) {
    if (index < parser->command->ngroups)
        return &parser->command->groups[index];
    return index == parser->command->ngroups ? &parser->general : NULL;
}

/* ---- Help ------------------------------------------------------------------------------------ */

static void tool_put_option_help(golden_buffer *out, const tool_option *option) {
    size_t line_start = out->nbytes;
    if (option->letter)
        golden_buffer_printf(out, "  -%c, --%s", option->letter, option->name);
    else
        golden_buffer_printf(out, "      --%s", option->name);
    if (option->value)
        golden_buffer_printf(out, " %s", option->value);

    size_t column = out->nbytes - line_start;
    bool first = true;
    for (const char *word = option->help; *word; word += strspn(word, " ")) {
        size_t length = strcspn(word, " ");
        if (first ? column + 2 > TOOL_HELP_COLUMN : column + 1 + length > TOOL_HELP_WIDTH) {
            golden_buffer_putc(out, '\n');
            column = 0;
        }
        size_t gap = column < TOOL_HELP_COLUMN ? TOOL_HELP_COLUMN - column : 1;
        golden_buffer_printf(out, "%*s%.*s", (int)gap, "", (int)length, word);
        column += gap + length;
        word += length;
        first = false;
    }
    golden_buffer_putc(out, '\n');
}

static int tool_print_help(const tool_option_parser *parser) {
    golden_buffer out = {0};
    const tool_option_group *group = NULL;
    golden_buffer_puts(&out, parser->command->usage);
    for (size_t g = 0; (group = tool_group_at(parser, g)) != NULL; g++) {
        golden_buffer_printf(&out, "\n%s:\n", group->title);
        for (size_t i = 0; i < group->noptions; i++)
            tool_put_option_help(&out, &group->options[i]);
    }
    if (parser->command->notes)
        golden_buffer_printf(&out, "\n%s", parser->command->notes);
    bool written = tool_print(&out);
    golden_buffer_free(&out);
    return written ? TOOL_EXIT_PASS : TOOL_EXIT_TROUBLE;
}

/* ---- Parsing --------------------------------------------------------------------------------- */

typedef struct tool_match {
    const tool_option_group *group;
    const tool_option *option; /* null when there is none */
} tool_match;

/* By letter, or if that is 0, by the first `length` bytes of `name`. */
static tool_match tool_find_option(const tool_option_parser *parser, char letter, const char *name,
                                   size_t length) {
    const tool_option_group *group = NULL;
    for (size_t g = 0; (group = tool_group_at(parser, g)) != NULL; g++) {
        for (size_t i = 0; i < group->noptions; i++) {
            const tool_option *option = &group->options[i];
            if (letter ? option->letter == letter
                       : strncmp(option->name, name, length) == 0 && !option->name[length])
                return (tool_match){group, option};
        }
    }
    return (tool_match){NULL, NULL};
}

static int tool_refuse_unknown(const tool_option_parser *parser, const char *word) {
    char typed[TOOL_WORD_MAX + 1];
    const char *name = word + strspn(word, "-");
    (void)snprintf(typed, sizeof typed, "%.*s", (int)strcspn(name, "="), name);
    tool_guess guess = {.typed = typed};
    const tool_option_group *group = NULL;
    for (size_t g = 0; (group = tool_group_at(parser, g)) != NULL; g++) {
        for (size_t i = 0; i < group->noptions; i++)
            tool_guess_offer(&guess, group->options[i].name);
    }
    if (guess.best)
        return tool_usage_error("unknown option '%s'; did you mean --%s?", word, guess.best);
    return tool_usage_error("unknown option '%s'", word);
}

/* `attached` is what followed "=" or the letter, or null. */
/* Help that allows a flag several times is what makes it add to a list. */
static void tool_warn_if_overridden(tool_option_parser *parser, const tool_option *option,
                                    const char *value) {
    size_t i = 0;
    while (i < parser->ngiven && parser->given[i].option != option)
        i++;
    if (i == GOLDEN_COUNT(parser->given) || strstr(option->help, "repeat"))
        return;
    if (i < parser->ngiven && strcmp(parser->given[i].value, value) != 0)
        tool_warning("--%s %s is overridden by the later --%s %s", option->name,
                     parser->given[i].value, option->name, value);
    parser->ngiven += i == parser->ngiven;
    parser->given[i].option = option;
    parser->given[i].value = value;
}

static int tool_apply_option(tool_option_parser *parser, tool_match match, const char *attached) {
    const tool_option *option = match.option;
    const char *value = attached;
    golden_error error;
    if (!option->value && value)
        return tool_usage_error("--%s takes no value", option->name);
    /* In "--diff --json", the file name was forgotten. */
    if (option->value && !value && parser->next < parser->end &&
        strncmp(*parser->next, "--", 2) != 0)
        value = *parser->next++;
    if (option->value && (!value || !*value))
        return tool_usage_error("--%s needs a value: --%s %s", option->name, option->name,
                                option->value);
    if (value)
        tool_warn_if_overridden(parser, option, value);
    if (match.group->apply(match.group->context, option->id, value, &error) != GOLDEN_OK)
        return tool_usage_error("--%s: %s", option->name, error.message);
    return TOOL_CONTINUE;
}

static int tool_parse_long(tool_option_parser *parser, const char *word) {
    const char *name = word + 2;
    size_t length = strcspn(name, "=");
    tool_match match = tool_find_option(parser, 0, name, length);
    if (!match.option)
        return tool_refuse_unknown(parser, word);
    return tool_apply_option(parser, match, name[length] ? name + length + 1 : NULL);
}

static int tool_parse_letters(tool_option_parser *parser, const char *word) {
    /* "-out" is a dash short of --out, and must not write to a file called "ut". */
    if (tool_find_option(parser, 0, word + 1, strcspn(word + 1, "=")).option)
        return tool_refuse_unknown(parser, word);
    int code = TOOL_CONTINUE;
    for (const char *letter = word + 1; *letter && code == TOOL_CONTINUE; letter++) {
        tool_match match = tool_find_option(parser, *letter, NULL, 0);
        if (!match.option)
            return tool_refuse_unknown(parser, word);
        if (match.option->value && letter[1])
            return tool_apply_option(parser, match, letter + (letter[1] == '=' ? 2 : 1));
        code = tool_apply_option(parser, match, NULL);
    }
    return code;
}

int tool_parse_options(const tool_command *command, int argc, char **argv,
                       tool_operands *operands) {
    tool_option_parser parser = {.command = command, .next = argv + (argc > 0), .end = argv + argc};
    parser.general =
        (tool_option_group){"General", tool_general_options, GOLDEN_COUNT(tool_general_options),
                            tool_apply_general, &parser};
    *operands = (tool_operands){parser.next, 0};
    bool ended = false;
    int code = TOOL_CONTINUE;
    while (parser.next < parser.end && code == TOOL_CONTINUE) {
        char *word = *parser.next++;
        if (ended || word[0] != '-' || !word[1])
            operands->words[operands->count++] = word;
        else if (strcmp(word, "--") == 0)
            ended = true;
        else if (word[1] == '-')
            code = tool_parse_long(&parser, word);
        else
            code = tool_parse_letters(&parser, word);
    }
    if (code != TOOL_CONTINUE)
        return code;
    if (parser.help)
        return tool_print_help(&parser);
    if (parser.version)
        return tool_printf("%s %s\n", tool_program(), GOLDEN_VERSION) ? TOOL_EXIT_PASS
                                                                      : TOOL_EXIT_TROUBLE;
    return TOOL_CONTINUE;
}
