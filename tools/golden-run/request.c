/* golden-run's command line. */
#include "golden-run/request.h"

#include "base/base.h"
#include "common/options.h"
#include "common/output.h"
#include "check/check.h"
#include "suite/scheduler.h"

#include <string.h>

enum {
    RUN_OPTION_MANIFEST,
    RUN_OPTION_COMMAND,
    RUN_OPTION_GOLDEN,
    RUN_OPTION_INIT,
    RUN_OPTION_EXCLUDE,
    RUN_OPTION_SHARD,
    RUN_OPTION_LIST,
    RUN_OPTION_PREFLIGHT,
    RUN_OPTION_JOBS,
    RUN_OPTION_TIMINGS,
    RUN_OPTION_FORMAT,
    RUN_OPTION_OUT,
    RUN_OPTION_JUNIT,
    RUN_OPTION_EVENTS,
    RUN_OPTION_SLOWEST,
    RUN_OPTION_SHOW
};

static const char run_usage[] =
    "Usage: golden-run [options] [NAME or GLOB ...]\n"
    "\n"
    "Runs the rows of a manifest, and compares what each one renders with its golden.\n"
    "With no names, it runs them all.\n";

static const char run_notes[] = "Examples:\n"
                                "  golden-run --init\n"
                                "  golden-run 'menus/*' --exclude '*-slow'\n"
                                "  golden-run --shard 2/4 --junit report.xml\n"
                                "\n"
                                "Exit status: 0 every row passed, 1 a row failed, 2 trouble.\n";

static const tool_option run_suite_options[] = {
    {RUN_OPTION_MANIFEST, 0, "manifest", "FILE",
     "the suite (default: golden.conf, else goldens/golden.conf)"},
    {RUN_OPTION_COMMAND, 0, "command", "WORDS", "the starting value of the manifest's @command"},
    {RUN_OPTION_GOLDEN, 0, "golden", "PATTERN", "the starting value of the manifest's @golden"},
    {RUN_OPTION_INIT, 0, "init", NULL, "write a commented starter manifest"},
};

static const tool_option run_row_options[] = {
    {RUN_OPTION_EXCLUDE, 0, "exclude", "GLOB", "leave out the rows that match; repeatable"},
    {RUN_OPTION_SHARD, 0, "shard", "I/N", "run every Nth selected row, from the Ith"},
    {RUN_OPTION_LIST, 0, "list", NULL, "print the names of the selected rows, and stop"},
    {RUN_OPTION_PREFLIGHT, 0, "preflight-only", NULL, "check the manifest and its files, and stop"},
    {RUN_OPTION_JOBS, 'j', "jobs", "N", "run N rows at once (default: one for each processor)"},
    {RUN_OPTION_TIMINGS, 0, "timings", "FILE",
     "where to remember slow rows, which start first (default: the user's cache)"},
};

static const tool_option run_report_options[] = {
    {RUN_OPTION_FORMAT, 0, "format", "FORMAT", "text (default), compact, markdown, tap or json"},
    {RUN_OPTION_OUT, 0, "out", "DIR", "the results folder (default: $GOLDEN_OUT, else golden-out)"},
    {RUN_OPTION_JUNIT, 0, "junit", "FILE", "write JUnit XML; - puts it in place of the report"},
    {RUN_OPTION_EVENTS, 0, "events", "FILE",
     "write JSON Lines as the run goes; - puts them in place of the report"},
    {RUN_OPTION_SLOWEST, 0, "slowest", "N", "report the times of the N slowest rows"},
    {RUN_OPTION_SHOW, 0, "show", NULL, "draw each failing picture in the terminal"},
};

static golden_status run_set_mode(run_request *request, run_mode mode, golden_error *error) {
    if (request->mode != RUN_ROWS && request->mode != mode)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "choose one of --init, --list and --preflight-only");
    request->mode = mode;
    return GOLDEN_OK;
}

static golden_status run_set_format(run_request *request, const char *value, golden_error *error) {
    static const char *const names[] = {"text", "compact", "markdown", "tap", "json"};
    _Static_assert(GOLDEN_COUNT(names) == RUN_NO_FORMAT, "each format has a name");
    size_t index = 0;
    const golden_status status = tool_parse_word(value, names, GOLDEN_COUNT(names), &index, error);
    request->format = (run_format_kind)index;
    request->format_given = true;
    return status;
}

static golden_status run_apply(void *context, int id, const char *value, golden_error *error) {
    run_request *request = context;
    const char **const texts[] = {[RUN_OPTION_MANIFEST] = &request->manifest,
                                  [RUN_OPTION_COMMAND] = &request->defaults.command,
                                  [RUN_OPTION_GOLDEN] = &request->defaults.golden,
                                  [RUN_OPTION_TIMINGS] = &request->timings,
                                  [RUN_OPTION_OUT] = &request->out,
                                  [RUN_OPTION_JUNIT] = &request->junit,
                                  [RUN_OPTION_EVENTS] = &request->events};
    uint64_t number = 0;
    golden_status status = GOLDEN_OK;
    switch (id) {
    case RUN_OPTION_INIT:
        return run_set_mode(request, RUN_INIT, error);
    case RUN_OPTION_LIST:
        return run_set_mode(request, RUN_LIST, error);
    case RUN_OPTION_PREFLIGHT:
        return run_set_mode(request, RUN_PREFLIGHT, error);
    case RUN_OPTION_FORMAT:
        return run_set_format(request, value, error);
    case RUN_OPTION_SHARD:
        return tool_parse_shard(value, &request->filter, error);
    case RUN_OPTION_EXCLUDE:
        golden_buffer_append(&request->excludes, &value, sizeof value);
        return request->excludes.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
    case RUN_OPTION_JOBS:
        status = tool_parse_number(value, 1, UINT32_MAX, &number, error);
        request->jobs = (unsigned)number;
        return status;
    case RUN_OPTION_SLOWEST:
        status = tool_parse_number(value, 0, UINT32_MAX, &number, error);
        request->nslowest = (size_t)number;
        return status;
    case RUN_OPTION_SHOW:
        request->show = true;
        return GOLDEN_OK;
    default:
        *texts[id] = value;
        return GOLDEN_OK;
    }
}

bool run_names_stdout(const char *path) {
    return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
}

static int run_request_settle(run_request *request) {
    const int nstreams = run_names_stdout(request->junit) + run_names_stdout(request->events);
    if (nstreams + request->format_given > 1)
        return tool_usage_error("only one of --format, --junit and --events can have standard "
                                "output; name a file");
    if (nstreams > 0 && request->mode == RUN_ROWS)
        request->format = RUN_NO_FORMAT;
    if (request->show && request->format != RUN_TEXT)
        return tool_usage_error("--show draws among the lines of --format text");
    if (request->mode == RUN_INIT && request->filter.include.count > 0)
        return tool_usage_error("--init takes no names; to choose the file, use --manifest FILE");
    request->out_given = request->out != NULL;
    request->out = golden_results_folder(request->out);
    return TOOL_CONTINUE;
}

int run_request_parse(run_request *request, int argc, char **argv) {
    const tool_option_group groups[] = {
        {"Suite", run_suite_options, GOLDEN_COUNT(run_suite_options), run_apply, request},
        {"Rows", run_row_options, GOLDEN_COUNT(run_row_options), run_apply, request},
        {"Reports", run_report_options, GOLDEN_COUNT(run_report_options), run_apply, request},
    };
    const tool_command command = {run_usage, groups, GOLDEN_COUNT(groups), run_notes};
    tool_operands names;
    *request = (run_request){0};
    const int code = tool_parse_options(&command, argc, argv, &names);
    if (code != TOOL_CONTINUE)
        return code;
    request->filter.include = (tool_words){(const char *const *)names.words, names.count};
    request->filter.exclude = (tool_words){(const void *)request->excludes.data,
                                           request->excludes.nbytes / sizeof(const char *)};
    return run_request_settle(request);
}

void run_request_free(run_request *request) {
    golden_buffer_free(&request->excludes);
}

static bool run_holds_absolute_path(const char *text) {
    for (const char *slash = text; (slash = strchr(slash, '/')); slash++)
        if (slash == text || strchr(" \t'\"=", slash[-1]))
            return true;
    return false;
}

static void run_put_flag(golden_buffer *out, const char *flag, const char *value, bool portable) {
    if (!value || (portable && run_holds_absolute_path(value)))
        return;
    golden_buffer_printf(out, " %s ", flag);
    golden_put_shell_word(out, value);
}

void run_put_update_command(golden_buffer *out, const run_request *request, bool portable) {
    golden_buffer_puts(out, "golden-update");
    run_put_flag(out, "--manifest", request->manifest, portable);
    run_put_flag(out, "--command", request->defaults.command, portable);
    run_put_flag(out, "--golden", request->defaults.golden, portable);
}
