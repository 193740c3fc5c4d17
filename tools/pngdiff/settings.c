/* pngdiff's command line. */
#include "pngdiff/settings.h"

#include "base/base.h"
#include "common/output.h"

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
    PNGDIFF_OPTION_JSON,
    PNGDIFF_OPTION_QUIET,
    PNGDIFF_OPTION_VERBOSE,
    PNGDIFF_OPTION_JOBS,
    PNGDIFF_OPTION_THREADS,
    PNGDIFF_OPTION_GIT_DIFF,
    PNGDIFF_OPTION_TEXTCONV
};

static const char pngdiff_usage[] =
    "Usage: pngdiff [options] EXPECTED ACTUAL\n"
    "\n"
    "Compares the pixels of two PNG files, or of all those in two folders. Either\n"
    "file may be a pipe, and - is standard input. A comparison passes when both the\n"
    "strays and the differing pixels are within their limits.\n";

static const char pngdiff_notes[] = "Examples:\n"
                                    "  pngdiff --explain --diff diff.png golden.png frame.png\n"
                                    "  pngdiff --out golden-out goldens/ frames/\n"
                                    "  git show HEAD:logo.png | pngdiff --exact - logo.png\n"
                                    "\n"
                                    "Exit status: 0 pass, 1 different, 2 trouble.\n";

static const tool_option pngdiff_output_options[] = {
    {PNGDIFF_OPTION_DIFF, 'o', "diff", "FILE",
     "on failure, write the diff image; on a pass, remove a stale one"},
    {PNGDIFF_OPTION_DIFF_STYLE, 0, "diff-style", "STYLE", "context (default) or plain"},
    {PNGDIFF_OPTION_OUT, 0, "out", "DIR",
     "write a results folder: images, records and a review page"},
    {PNGDIFF_OPTION_EXPLAIN, 0, "explain", NULL,
     "add the cause, regions, deltas and the tightest limits that would pass"},
    {PNGDIFF_OPTION_SHOW, 0, "show", NULL, "draw expected, actual and diff in the terminal"},
    {PNGDIFF_OPTION_JSON, 0, "json", NULL, "print one JSON object in place of text"},
    {PNGDIFF_OPTION_QUIET, 'q', "quiet", NULL, "print no text but errors and warnings"},
    {PNGDIFF_OPTION_VERBOSE, 'v', "verbose", NULL, "with folders, list identical files too"},
};

static const tool_option pngdiff_speed_options[] = {
    {PNGDIFF_OPTION_JOBS, 'j', "jobs", "N",
     "with folders, compare N pairs at once (default: one for each processor)"},
    {PNGDIFF_OPTION_THREADS, 0, "threads", "N", "use at most N threads; 0 leaves it open"},
};

static const tool_option pngdiff_git_options[] = {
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
    if (settings->mode != PNGDIFF_COMPARE && settings->mode != mode)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "choose --git-diff or --textconv");
    settings->mode = mode;
    return GOLDEN_OK;
}

static golden_status pngdiff_apply(void *context, int id, const char *value, golden_error *error) {
    pngdiff_settings *settings = context;
    switch (id) {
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
        settings->json |= id == PNGDIFF_OPTION_JSON;
        settings->quiet |= id == PNGDIFF_OPTION_QUIET;
        settings->verbose |= id == PNGDIFF_OPTION_VERBOSE;
        return GOLDEN_OK;
    }
}

static int pngdiff_check_compare(const pngdiff_settings *settings) {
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
    if (settings->show && settings->json)
        return tool_usage_error("--show and --json both need standard output; choose one");
    return TOOL_CONTINUE;
}

static int pngdiff_check_git(const pngdiff_settings *settings) {
    size_t count = settings->operands.count;
    if (settings->diff || settings->out || settings->json || settings->quiet)
        return tool_usage_error("--git-diff and --textconv print text for git, and take none of "
                                "--diff, --out, --json and --quiet");
    if (settings->mode == PNGDIFF_TEXTCONV && count != 1)
        return tool_usage_error("--textconv takes one file");
    if (settings->mode == PNGDIFF_GIT_DIFF && count != 1 && (count < 7 || count > 9))
        return tool_usage_error("--git-diff is for git to call: "
                                "git config diff.png.command 'pngdiff --git-diff --'");
    return TOOL_CONTINUE;
}

int pngdiff_parse_settings(pngdiff_settings *settings, int argc, char **argv) {
    *settings = (pngdiff_settings){.mode = PNGDIFF_COMPARE};
    const tool_option_group groups[] = {
        tool_limits_group(&settings->limits),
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
    return settings->mode == PNGDIFF_COMPARE ? pngdiff_check_compare(settings)
                                             : pngdiff_check_git(settings);
}
