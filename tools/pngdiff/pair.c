/* What follows the comparison of one pair, in every mode. */
#include "pngdiff/pair.h"

#include "base/base.h"
#include "common/output.h"
#include "review/page.h"
#include "review/show.h"
#include "check/check.h"

#include <string.h>

enum {
    PNGDIFF_SUFFIX_LENGTH = sizeof ".png" - 1
};

void pngdiff_pair_init(pngdiff_pair *pair, const pngdiff_settings *settings, golden_input expected,
                       golden_input actual) {
    pair->settings = settings;
    pair->options = &settings->limits.options;
    pair->expected = expected;
    pair->actual = actual;
    pair->explanation = NULL;
}

void pngdiff_pair_compare(pngdiff_pair *pair, const golden_allocator *allocator) {
    golden_options options = *pair->options;
    options.allocator = allocator;
    golden_compare(pair->expected, pair->actual, &options, &pair->result);
}

void pngdiff_pair_fail(pngdiff_pair *pair, const golden_error *error) {
    golden_result *result = &pair->result;
    if (result->error.status != GOLDEN_OK) {
        if (strcmp(result->error.message, error->message) != 0)
            golden_warn(&result->warnings, "%s", error->message);
        return;
    }
    *result = (golden_result){.verdict = GOLDEN_ERROR,
                              .expected = result->expected,
                              .actual = result->actual,
                              .error = *error,
                              .warnings = result->warnings};
}

void pngdiff_pair_explain(pngdiff_pair *pair) {
    const pngdiff_settings *settings = pair->settings;
    golden_result *result = &pair->result;
    golden_explanation *explanation = &pair->explanation_space;
    golden_error error;
    bool wanted =
        settings->explain || settings->mode == PNGDIFF_GIT_DIFF || (settings->out && !result->pass);
    if (!wanted || result->verdict == GOLDEN_ERROR)
        return;
    if (result->verdict == GOLDEN_IDENTICAL) {
        *explanation = (golden_explanation){.histogram = {result->compared}};
    } else if (golden_explain(pair->expected, pair->actual, pair->options, explanation, &error) !=
               GOLDEN_OK) {
        golden_warn(&result->warnings, "no explanation for %s: %s", pair->actual.name,
                    error.message);
        return;
    }
    pair->explanation = explanation;
}

bool pngdiff_has_png_suffix(const char *path, size_t length) {
    if (length < PNGDIFF_SUFFIX_LENGTH)
        return false;
    const char *suffix = path + length - PNGDIFF_SUFFIX_LENGTH;
    const int lower = 'a' - 'A';
    return suffix[0] == '.' && (suffix[1] | lower) == 'p' && (suffix[2] | lower) == 'n' &&
           (suffix[3] | lower) == 'g';
}

/* ".png" is dropped unless two files could then share a name (a.png and a.PNG; a.PNG and
 * a.PNG.png), or the last part would be nothing but dots. */
size_t pngdiff_name_length(const char *path) {
    size_t length = strlen(path);
    if (length < PNGDIFF_SUFFIX_LENGTH ||
        strcmp(path + length - PNGDIFF_SUFFIX_LENGTH, ".png") != 0)
        return length;
    size_t stem = length - PNGDIFF_SUFFIX_LENGTH;
    const char *slash = strrchr(path, '/');
    const char *last = slash ? slash + 1 : path;
    bool only_dots = last + strspn(last, ".") > path + stem;
    return only_dots || pngdiff_has_png_suffix(path, stem) ? length : stem;
}

bool pngdiff_pair_record(pngdiff_pair *pair, const char *path) {
    const char *out = pair->settings->out;
    golden_error error;
    golden_status status = GOLDEN_OK;
    char *name = golden_format_string(NULL, "%.*s", (int)pngdiff_name_length(path), path);
    const golden_failure failure = {.name = name,
                                    .expected = pair->expected,
                                    .actual = pair->actual,
                                    .options = pair->options,
                                    .explanation = pair->explanation};
    if (!name)
        status = GOLDEN_FAIL_MEMORY(&error);
    else if (pair->result.pass)
        status = golden_results_clear(out, name, NULL, &error);
    else
        status = golden_results_write(out, &failure, &error);
    golden_release(NULL, name);
    if (status != GOLDEN_OK)
        pngdiff_pair_fail(pair, &error);
    return status == GOLDEN_OK;
}

golden_report pngdiff_pair_report(const pngdiff_pair *pair) {
    const pngdiff_settings *settings = pair->settings;
    bool explained = settings->explain || settings->mode == PNGDIFF_GIT_DIFF;
    return (golden_report){.result = &pair->result,
                           .explanation = explained ? pair->explanation : NULL,
                           .indent = "  ",
                           .color = !settings->json && tool_color()};
}

void pngdiff_put_pictures(golden_buffer *out, golden_input expected, golden_input actual,
                          const golden_options *options) {
    golden_error error;
    if (tool_show(out, expected, actual, options, &error) != GOLDEN_OK)
        tool_warning("cannot show %s: %s", actual.name, error.message);
}

int pngdiff_exit_code(const golden_result *result) {
    if (result->verdict == GOLDEN_ERROR)
        return TOOL_EXIT_TROUBLE;
    return result->pass ? TOOL_EXIT_PASS : TOOL_EXIT_FAIL;
}

golden_status pngdiff_write_page(const char *out, const char *goldens, golden_error *error) {
    golden_buffer command = {0};
    golden_buffer_puts(&command, "golden-update");
    /* A results folder holds no absolute path, and the default would be the wrong folder. */
    if (goldens && goldens[0] == '/') {
        golden_buffer_puts(&command, " --goldens \"${GOLDEN_DIR:?name the folder of goldens}\"");
    } else if (goldens) {
        golden_buffer_puts(&command, " --goldens ");
        golden_put_shell_word(&command, goldens);
    }
    golden_status status = command.failed
                               ? GOLDEN_FAIL_MEMORY(error)
                               : tool_page_write(out, golden_buffer_text(&command), error);
    golden_buffer_free(&command);
    return status;
}

void pngdiff_put_page_path(golden_buffer *text, const char *out) {
    golden_put_printable(text, out);
    golden_buffer_puts(text, out[strlen(out) - 1] == '/' ? "index.html\n" : "/index.html\n");
}
