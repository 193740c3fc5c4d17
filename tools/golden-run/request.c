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
    RUN_OPTION_SHOW,
    RUN_OPTION_FAILED,
    RUN_OPTION_FAIL_FAST,
    RUN_OPTION_NO_SKIPS,
    RUN_OPTION_VARIANT
};

static const char run_usage[] =
    "Usage: golden-run [options] [NAME or GLOB ...]\n"
    "\n"
    "Runs the rows of a manifest, and compares what each one renders with its golden.\n"
    "With no names, it runs them all.\n";

static const char run_notes[] =
    "Examples:\n"
    "  golden-run --init\n"
    "  golden-run 'menus/*' --exclude '*-slow'\n"
    "  golden-run --shard 2/4 --junit report.xml\n"
    "\n"
    "Exit status: 0 no row failed, 1 a row failed, 2 trouble, 77 every row was skipped.\n";

static const tool_option run_suite_options[] = {
    {RUN_OPTION_MANIFEST, 0, "manifest", "FILE",
     "the suite (default: golden.conf, else goldens/golden.conf); repeatable"},
    {RUN_OPTION_COMMAND, 0, "command", "WORDS", "the starting value of the manifest's @command"},
    {RUN_OPTION_GOLDEN, 0, "golden", "PATTERN", "the starting value of the manifest's @golden"},
    {RUN_OPTION_INIT, 0, "init", NULL, "write a commented starter manifest"},
};

static const tool_option run_row_options[] = {
    {RUN_OPTION_EXCLUDE, 0, "exclude", "GLOB", "leave out the rows that match; repeatable"},
    {RUN_OPTION_SHARD, 0, "shard", "I/N", "run every Nth selected row, from the Ith"},
    {RUN_OPTION_FAILED, 0, "failed", NULL,
     "select only the rows that have a failure in the results folder"},
    {RUN_OPTION_LIST, 0, "list", NULL, "print the names of the selected rows, and stop"},
    {RUN_OPTION_PREFLIGHT, 0, "preflight-only", NULL, "check the manifest and its files, and stop"},
    {RUN_OPTION_VARIANT, 0, "variant", "NAME",
     "use this machine's variants of the goldens (default: $GOLDEN_VARIANT)"},
    {RUN_OPTION_FAIL_FAST, 0, "fail-fast", NULL, "stop at the first failure"},
    {RUN_OPTION_NO_SKIPS, 0, "no-skips", NULL, "make a skipped row a failure"},
    {RUN_OPTION_JOBS, 'j', "jobs", "N",
     "run N rows at once (default: one for each processor, within a CPU quota)"},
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

static golden_status run_add_word(golden_buffer *list, const char *word, golden_error *error) {
    golden_buffer_append(list, (const void *)&word, sizeof word);
    return list->failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

static tool_words run_words_of(const golden_buffer *list) {
    return (tool_words){(const char *const *)(const void *)list->data,
                        list->nbytes / sizeof(const char *)};
}

static golden_status run_apply(void *context, int id, const char *value, golden_error *error) {
    run_request *request = context;
    const char **const texts[] = {[RUN_OPTION_COMMAND] = &request->defaults.command,
                                  [RUN_OPTION_GOLDEN] = &request->defaults.golden,
                                  [RUN_OPTION_TIMINGS] = &request->timings,
                                  [RUN_OPTION_OUT] = &request->out,
                                  [RUN_OPTION_JUNIT] = &request->junit,
                                  [RUN_OPTION_EVENTS] = &request->events};
    uint64_t number = 0;
    golden_status status = GOLDEN_OK;
    request->given |= 1U << id;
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
        return run_add_word(&request->excludes, value, error);
    case RUN_OPTION_MANIFEST:
        return run_add_word(&request->manifest_list, value, error);
    case RUN_OPTION_VARIANT:
        request->variant = value;
        return golden_variant_validate(value, error);
    case RUN_OPTION_JOBS:
        status = tool_parse_number(value, 1, UINT32_MAX, &number, error);
        request->jobs = (unsigned)number;
        return status;
    case RUN_OPTION_SLOWEST:
        status = tool_parse_number(value, 0, UINT32_MAX, &number, error);
        request->nslowest = (size_t)number;
        return status;
    case RUN_OPTION_SHOW:
    case RUN_OPTION_FAILED:
    case RUN_OPTION_FAIL_FAST:
    case RUN_OPTION_NO_SKIPS:
        return GOLDEN_OK;
    default:
        *texts[id] = value;
        return GOLDEN_OK;
    }
}

bool run_names_stdout(const char *path) {
    return path && (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0);
}

static bool run_is_given(const run_request *request, int id) {
    return request->given >> id & 1;
}

/* Whether an option of the rows or the reports does anything in a mode that runs no row. */
static bool run_has_effect(const run_request *request, int id) {
    const run_format_kind format = request->format;
    if (id == RUN_OPTION_LIST || id == RUN_OPTION_PREFLIGHT)
        return true;
    if (request->mode == RUN_INIT)
        return false;
    if (id == RUN_OPTION_FORMAT)
        return format == RUN_TEXT || format == RUN_JSON ||
               (format == RUN_TAP && request->mode == RUN_PREFLIGHT);
    return id == RUN_OPTION_EXCLUDE || id == RUN_OPTION_SHARD || id == RUN_OPTION_FAILED ||
           (id == RUN_OPTION_OUT && request->failed);
}

static void run_warn_of_idle(const run_request *request, const tool_option *options, size_t count) {
    static const char *const modes[] = {
        [RUN_LIST] = "--list", [RUN_PREFLIGHT] = "--preflight-only", [RUN_INIT] = "--init"};
    for (size_t i = 0; i < count && request->mode != RUN_ROWS; i++)
        if (run_is_given(request, options[i].id) && !run_has_effect(request, options[i].id))
            tool_warning("%s--%s does nothing with %s",
                         options[i].id == RUN_OPTION_FORMAT ? "this " : "", options[i].name,
                         modes[request->mode]);
}

static void run_warn_of_flags(const run_request *request) {
    const char *update = golden_getenv("GOLDEN_UPDATE"), *goldens = golden_getenv("GOLDEN_DIR");
    run_warn_of_idle(request, run_row_options, GOLDEN_COUNT(run_row_options));
    run_warn_of_idle(request, run_report_options, GOLDEN_COUNT(run_report_options));
    if (request->mode != RUN_ROWS)
        return;
    if (request->nslowest > 0 && request->format == RUN_NO_FORMAT)
        tool_warning("--slowest does nothing when JUnit or the events replace the report; they "
                     "give each row's time");
    if (request->jobs > TOOL_JOBS_MAX)
        tool_warning("--jobs %u is taken as %d, which is the most", request->jobs, TOOL_JOBS_MAX);
    if (update && *update && strcmp(update, "0") != 0)
        tool_warning("GOLDEN_UPDATE does nothing to a row's golden, which golden-update accepts; "
                     "but commands inherit it, and a check in a functional row obeys it");
    if (goldens && *goldens)
        tool_warning("GOLDEN_DIR does nothing to a row's golden; @golden and @goldens place it");
}

static int run_request_settle(run_request *request) {
    golden_error error;
    request->show = run_is_given(request, RUN_OPTION_SHOW);
    request->failed = run_is_given(request, RUN_OPTION_FAILED);
    request->fail_fast = run_is_given(request, RUN_OPTION_FAIL_FAST);
    request->no_skips = run_is_given(request, RUN_OPTION_NO_SKIPS);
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
    if (request->mode == RUN_INIT && request->manifests.count > 1)
        return tool_usage_error("--init writes one manifest at a time");
    if (golden_variant_setting(request->variant, &request->variant, &error) != GOLDEN_OK)
        return tool_trouble(&error);
    run_warn_of_flags(request);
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
    request->filter.exclude = run_words_of(&request->excludes);
    request->manifests = run_words_of(&request->manifest_list);
    request->manifest = request->manifests.count > 0 ? request->manifests.items[0] : NULL;
    return run_request_settle(request);
}

void run_request_free(run_request *request) {
    golden_buffer_free(&request->excludes);
    golden_buffer_free(&request->manifest_list);
    golden_route_free(&request->route);
}

void run_request_route(run_request *request, const tool_manifest *manifest) {
    for (size_t i = 0; i < request->manifests.count; i++)
        golden_route_add(&request->route, "--manifest", request->manifests.items[i], NULL);
    if (request->defaults.golden)
        golden_route_add(&request->route, "--golden", request->defaults.golden, manifest->folder);
}

void run_put_result_path(golden_buffer *out, const run_request *request, const char *name) {
    const char *folder = request->out;
    size_t length = strlen(folder);
    while (length > 0 && golden_is_separator(folder[length - 1]))
        length--;
    golden_buffer_printf(out, "%.*s/%s", (int)length, folder, name);
}
