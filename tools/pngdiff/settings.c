/* pngdiff's command line. */
#include "pngdiff/settings.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"

#include <string.h>

enum {
    PNGDIFF_JOBS_MAX = 1024
};

enum {
    PNGDIFF_OPTION_DIFF,
    PNGDIFF_OPTION_DIFF_STYLE,
    PNGDIFF_OPTION_OUT,
    PNGDIFF_OPTION_EXPLAIN,
    PNGDIFF_OPTION_SHOW,
    PNGDIFF_OPTION_FORMAT,
    PNGDIFF_OPTION_JSON,
    PNGDIFF_OPTION_QUIET,
    PNGDIFF_OPTION_VERBOSE,
    PNGDIFF_OPTION_JOBS,
    PNGDIFF_OPTION_THREADS,
    PNGDIFF_OPTION_VARIANT,
    PNGDIFF_OPTION_GIT,
    PNGDIFF_OPTION_GIT_DIFF,
    PNGDIFF_OPTION_TEXTCONV,
    PNGDIFF_OPTION_COLOR /* which every program has */
};

static const char pngdiff_usage[] =
    "Usage: pngdiff [options] EXPECTED ACTUAL\n"
    "       pngdiff [options] --git [REV[..REV] [PATH...]]\n"
    "\n"
    "Compares the pixels of two PNG files, of all those in two folders, or of those\n"
    "that changed in git. PNM and BMP files are read by their endings. Either file\n"
    "may be a pipe, and - is standard input. A comparison passes when both the strays\n"
    "and the differing pixels are within their limits.\n";

static const char pngdiff_notes[] = "Examples:\n"
                                    "  pngdiff --explain --diff diff.png golden.png frame.png\n"
                                    "  pngdiff --out golden-out goldens/ frames/\n"
                                    "  pngdiff --git main...HEAD --format markdown\n"
                                    "\n"
                                    "Exit status: 0 pass, 1 different, 2 trouble.\n";

static const tool_option pngdiff_output_options[] = {
    {PNGDIFF_OPTION_DIFF, 'o', "diff", "FILE",
     "on failure, write the diff image; on a pass, remove one of ours"},
    {PNGDIFF_OPTION_DIFF_STYLE, 0, "diff-style", "STYLE", "context (default) or plain"},
    {PNGDIFF_OPTION_OUT, 0, "out", "DIR",
     "write a results folder: images, records and a review page"},
    {PNGDIFF_OPTION_EXPLAIN, 0, "explain", NULL,
     "add the cause, regions, deltas and the tightest limits that would pass"},
    {PNGDIFF_OPTION_SHOW, 0, "show", NULL, "draw expected, actual and diff in the terminal"},
    {PNGDIFF_OPTION_FORMAT, 0, "format", "FORMAT", "text (default), json or markdown"},
    {PNGDIFF_OPTION_JSON, 0, "json", NULL, "the same as --format json"},
    {PNGDIFF_OPTION_QUIET, 'q', "quiet", NULL, "print no text but errors and warnings"},
    {PNGDIFF_OPTION_VERBOSE, 'v', "verbose", NULL,
     "with many files, give each in full, identical ones too"},
};

static const tool_option pngdiff_golden_options[] = {
    {PNGDIFF_OPTION_VARIANT, 0, "variant", "NAME",
     "compare with x.variant-NAME.png where it stands beside the expected x.png; 'any' passes on "
     "any variant (default: $GOLDEN_VARIANT)"},
};

static const tool_option pngdiff_speed_options[] = {
    {PNGDIFF_OPTION_JOBS, 'j', "jobs", "N",
     "with many files, compare N pairs at once (default: one for each processor)"},
    {PNGDIFF_OPTION_THREADS, 0, "threads", "N", "use at most N threads; 0 leaves it open"},
};

static const tool_option pngdiff_git_options[] = {
    {PNGDIFF_OPTION_GIT, 0, "git", NULL,
     "compare the pictures of REV (default: HEAD) with the working tree, or those of A..B; A...B "
     "starts at the merge base"},
    {PNGDIFF_OPTION_GIT_DIFF, 0, "git-diff", NULL,
     "take the arguments of a git diff driver: set diff.png.command to 'pngdiff --git-diff --'"},
    {PNGDIFF_OPTION_TEXTCONV, 0, "textconv", NULL,
     "print one file's size, format and a hash of its pixels: set diff.png.textconv to "
     "'pngdiff --textconv --'"},
};

static golden_status pngdiff_set_count(unsigned *count, const char *text, unsigned min,
                                       golden_error *error) {
    uint64_t number = 0;
    golden_status status = tool_parse_number(text, min, PNGDIFF_JOBS_MAX, &number, error);
    *count = (unsigned)number;
    return status;
}

static golden_status pngdiff_set_style(golden_options *options, const char *text,
                                       golden_error *error) {
    static const char *const styles[] = {"context", "plain"};
    size_t index = 0;
    golden_status status = tool_parse_word(text, styles, GOLDEN_COUNT(styles), &index, error);
    options->diff_style = index ? GOLDEN_DIFF_PLAIN : GOLDEN_DIFF_CONTEXT;
    return status;
}

static golden_status pngdiff_set_mode(pngdiff_settings *settings, pngdiff_mode mode,
                                      golden_error *error) {
    if (settings->mode != PNGDIFF_FILES && settings->mode != mode)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "choose one of --git, --git-diff and --textconv");
    settings->mode = mode;
    return GOLDEN_OK;
}

static golden_status pngdiff_set_format(pngdiff_settings *settings, const char *text,
                                        golden_error *error) {
    static const char *const formats[] = {"text", "json", "markdown"};
    const unsigned both = 1U << PNGDIFF_OPTION_FORMAT | 1U << PNGDIFF_OPTION_JSON;
    size_t index = 0;
    golden_status status = tool_parse_word(text, formats, GOLDEN_COUNT(formats), &index, error);
    if (status == GOLDEN_OK && (settings->given & both) == both && settings->format != index)
        tool_warning("the format %s is overridden by the later %s", formats[settings->format],
                     text);
    settings->format = (pngdiff_format)index;
    return status;
}

static golden_status pngdiff_apply(void *context, int id, const char *value, golden_error *error) {
    pngdiff_settings *settings = context;
    settings->given |= 1U << id;
    switch (id) {
    case PNGDIFF_OPTION_FORMAT:
    case PNGDIFF_OPTION_JSON:
        return pngdiff_set_format(settings, value ? value : "json", error);
    case PNGDIFF_OPTION_VARIANT:
        settings->variant = value;
        return golden_variant_validate(value, error);
    case PNGDIFF_OPTION_GIT:
        return pngdiff_set_mode(settings, PNGDIFF_GIT, error);
    case PNGDIFF_OPTION_DIFF:
        settings->diff = value;
        if (strcmp(value, "-") == 0)
            return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                               "to pipe the image, use -q --diff /dev/stdout");
        return GOLDEN_OK;
    case PNGDIFF_OPTION_OUT:
        settings->out = value;
        return GOLDEN_OK;
    case PNGDIFF_OPTION_DIFF_STYLE:
        return pngdiff_set_style(&settings->limits.options, value, error);
    case PNGDIFF_OPTION_JOBS:
        return pngdiff_set_count(&settings->njobs, value, 1, error);
    case PNGDIFF_OPTION_THREADS:
        return pngdiff_set_count(&settings->limits.options.threads, value, 0, error);
    case PNGDIFF_OPTION_GIT_DIFF:
        return pngdiff_set_mode(settings, PNGDIFF_GIT_DIFF, error);
    case PNGDIFF_OPTION_TEXTCONV:
        return pngdiff_set_mode(settings, PNGDIFF_TEXTCONV, error);
    default:
        settings->explain |= id == PNGDIFF_OPTION_EXPLAIN;
        settings->show |= id == PNGDIFF_OPTION_SHOW;
        settings->quiet |= id == PNGDIFF_OPTION_QUIET;
        settings->verbose |= id == PNGDIFF_OPTION_VERBOSE;
        return GOLDEN_OK;
    }
}

static int pngdiff_check_compare(pngdiff_settings *settings) {
    golden_error error;
    char *const *words = settings->operands.words;
    size_t count = settings->operands.count;
    if (count < 2)
        return tool_usage_error("name two files or two folders: pngdiff EXPECTED ACTUAL");
    if (count > 2)
        return tool_usage_error("'%s' is a third file, and only two are compared; to write a diff "
                                "image, use --diff FILE",
                                words[2]);
    if (!*words[0] || !*words[1])
        return tool_usage_error("the name of %s is empty", *words[0] ? "ACTUAL" : "EXPECTED");
    if (strcmp(words[0], "-") == 0 && strcmp(words[1], "-") == 0)
        return tool_usage_error("only one file can be standard input");
    if (golden_variant_setting(settings->variant, &settings->variant, &error) != GOLDEN_OK)
        return tool_trouble(&error);
    return TOOL_CONTINUE;
}

static int pngdiff_check_driver(const pngdiff_settings *settings) {
    size_t count = settings->operands.count;
    if (settings->diff || settings->out || settings->format != PNGDIFF_TEXT || settings->quiet)
        return tool_usage_error("--git-diff and --textconv print text for git, and take none of "
                                "--diff, --out, --format, --json and --quiet");
    if (settings->mode == PNGDIFF_TEXTCONV && count != 1)
        return tool_usage_error("--textconv takes one file");
    if (settings->mode == PNGDIFF_GIT_DIFF && count != 1 && (count < 7 || count > 9))
        return tool_usage_error("--git-diff is for git to call: "
                                "git config diff.png.command 'pngdiff --git-diff --'");
    return TOOL_CONTINUE;
}

int pngdiff_parse_settings(pngdiff_settings *settings, int argc, char **argv) {
    *settings = (pngdiff_settings){.mode = PNGDIFF_FILES};
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++)
        if (strncmp(argv[i], "--color", strlen("--color")) == 0)
            settings->given |= 1U << PNGDIFF_OPTION_COLOR;
    const tool_option_group groups[] = {
        tool_limits_group(&settings->limits),
        {"Goldens", pngdiff_golden_options, GOLDEN_COUNT(pngdiff_golden_options), pngdiff_apply,
         settings},
        {"Output", pngdiff_output_options, GOLDEN_COUNT(pngdiff_output_options), pngdiff_apply,
         settings},
        {"Speed", pngdiff_speed_options, GOLDEN_COUNT(pngdiff_speed_options), pngdiff_apply,
         settings},
        {"Git", pngdiff_git_options, GOLDEN_COUNT(pngdiff_git_options), pngdiff_apply, settings},
    };
    const tool_command command = {pngdiff_usage, groups, GOLDEN_COUNT(groups), pngdiff_notes};
    int code = tool_parse_options(&command, argc, argv, &settings->operands);
    if (code != TOOL_CONTINUE)
        return code;
    if (settings->mode == PNGDIFF_GIT_DIFF || settings->mode == PNGDIFF_TEXTCONV)
        return pngdiff_check_driver(settings);
    if (settings->show && settings->format != PNGDIFF_TEXT)
        return tool_usage_error("--show and %s both need standard output; choose one",
                                settings->format == PNGDIFF_JSON ? "--json" : "Markdown");
    if (settings->mode == PNGDIFF_GIT && settings->diff)
        return tool_usage_error("--diff writes one image; with --git, use --out DIR");
    return settings->mode == PNGDIFF_GIT ? TOOL_CONTINUE : pngdiff_check_compare(settings);
}

/* ---- Options that do nothing ----------------------------------------------------------------- */

/* The words that end "--NAME does nothing ...", or null if the option has its effect. */
static const char *pngdiff_why_idle(const pngdiff_settings *settings, int id) {
    static const char *const modes[] = {"with two files", "with folders", "with --git",
                                        "with --git-diff", "with --textconv"};
    const char *in_mode = modes[settings->mode];
    const bool many = settings->mode == PNGDIFF_FOLDERS || settings->mode == PNGDIFF_GIT;
    const bool is_text = settings->format == PNGDIFF_TEXT;
    const unsigned nthreads = settings->limits.options.threads;
    if (settings->mode == PNGDIFF_TEXTCONV)
        return in_mode;
    switch (id) {
    case PNGDIFF_OPTION_DIFF_STYLE:
        return settings->diff || settings->out || settings->show
                   ? NULL
                   : "without --diff, --out or --show";
    case PNGDIFF_OPTION_EXPLAIN:
        return is_text && settings->quiet ? "with --quiet" : NULL;
    case PNGDIFF_OPTION_VERBOSE:
        if (!many)
            return in_mode;
        return settings->format == PNGDIFF_JSON ? "in JSON"
               : settings->quiet && is_text     ? "with --quiet"
                                                : NULL;
    case PNGDIFF_OPTION_QUIET:
    case PNGDIFF_OPTION_COLOR:
        return is_text ? NULL : "unless the format is text";
    case PNGDIFF_OPTION_JOBS:
        return !many ? in_mode : nthreads && nthreads < settings->njobs ? "beyond --threads" : NULL;
    case PNGDIFF_OPTION_VARIANT:
        return settings->mode > PNGDIFF_FOLDERS ? in_mode : NULL;
    default:
        return NULL;
    }
}

void pngdiff_warn_of_idle_options(const pngdiff_settings *settings) {
    static const tool_option color = {PNGDIFF_OPTION_COLOR, 0, "color", NULL, NULL};
    static const tool_option_group groups[] = {
        {.options = pngdiff_output_options, .noptions = GOLDEN_COUNT(pngdiff_output_options)},
        {.options = pngdiff_golden_options, .noptions = GOLDEN_COUNT(pngdiff_golden_options)},
        {.options = pngdiff_speed_options, .noptions = GOLDEN_COUNT(pngdiff_speed_options)},
        {.options = &color, .noptions = 1}};
    for (size_t g = 0; g < GOLDEN_COUNT(groups); g++) {
        for (size_t i = 0; i < groups[g].noptions; i++) {
            const tool_option *option = &groups[g].options[i];
            const char *why = pngdiff_why_idle(settings, option->id);
            if (why && settings->given >> option->id & 1)
                tool_warning("--%s does nothing %s", option->name, why);
        }
    }
    /* --textconv compares nothing, and so obeys only the options that say what may be read. */
    for (int id = 0; id < GOLDEN_OPTION_COUNT && settings->mode == PNGDIFF_TEXTCONV; id++)
        if (settings->limits.given >> id & 1 && id != GOLDEN_OPTION_FIRST_FRAME &&
            id != GOLDEN_OPTION_PIXEL_LIMIT)
            tool_warning("--%s does nothing with --textconv", golden_option_table[id].name);
    const char *update = golden_getenv("GOLDEN_UPDATE");
    if (settings->mode <= PNGDIFF_FOLDERS && update && *update && strcmp(update, "0") != 0)
        tool_warning("GOLDEN_UPDATE does nothing here; add --out DIR, and accept from there");
}
