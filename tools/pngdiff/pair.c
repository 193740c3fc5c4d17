/* One pair's trial, as every mode sets it up, files it and shows it. */
#include "pngdiff/pair.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "review/page.h"
#include "review/show.h"

#include <stdio.h>
#include <string.h>

enum {
    PNGDIFF_SUFFIX_LENGTH = sizeof ".png" - 1
};

static bool pngdiff_explains(const pngdiff_settings *settings) {
    return settings->explain || settings->mode == PNGDIFF_GIT_DIFF;
}

void pngdiff_trial_init(golden_trial *trial, const pngdiff_settings *settings,
                        const golden_allocator *allocator) {
    *trial = (golden_trial){.options = settings->limits.options};
    if (pngdiff_explains(settings))
        trial->wants |= GOLDEN_WANT_EXPLANATION | GOLDEN_WANT_EXPLAINED_PASS;
    if (settings->out)
        trial->wants |= GOLDEN_WANT_EVIDENCE;
    trial->options.allocator = allocator;
}

void pngdiff_trial_fail(golden_trial *trial, const golden_error *error) {
    golden_result *result = &trial->result;
    trial->outcome = GOLDEN_OUTCOME_ERROR;
    if (result->error.status != GOLDEN_OK) {
        if (strcmp(result->error.message, error->message) != 0)
            golden_warn(&result->warnings, "%s", error->message);
        return;
    }
    *result = (golden_result){.expected = result->expected,
                              .actual = result->actual,
                              .error = *error,
                              .warnings = result->warnings};
}

/* ".png" is dropped unless two files could then share a name (a.png and a.PNG; a.PNG and
 * a.PNG.png), or the last part would be nothing but dots. */
size_t pngdiff_name_length(const char *path) {
    size_t length = strlen(path);
    if (length < PNGDIFF_SUFFIX_LENGTH ||
        strcmp(path + length - PNGDIFF_SUFFIX_LENGTH, ".png") != 0)
        return length;
    size_t stem = length - PNGDIFF_SUFFIX_LENGTH;
    const char *last = golden_base_name(path);
    char before[GOLDEN_PATH_MAX];
    snprintf(before, sizeof before, "%.*s", (int)stem, path);
    const golden_ending ending = golden_ending_of(before);
    const bool only_dots = last + strspn(last, ".") > path + stem;
    return only_dots || (ending.readable && ending.encoding == GOLDEN_PNG) ? length : stem;
}

bool pngdiff_names_a_golden(const char *path) {
    return pngdiff_name_length(path) < strlen(path);
}

void pngdiff_warn_of_name(const char *path, golden_warnings *warnings) {
    char name[GOLDEN_PATH_MAX];
    golden_error error;
    size_t length = 0;
    const char *mark = golden_variant_mark(path, &length);
    length = mark ? (size_t)(mark - path) : pngdiff_name_length(path);
    snprintf(name, sizeof name, "%.*s", (int)length, path);
    if (golden_name_validate(name, &error) == GOLDEN_OK)
        golden_name_warn(name, warnings);
    else
        golden_warn(warnings, "%s; it is compared, but could not be accepted", error.message);
}

const char *pngdiff_separator_after(const char *folder) {
    return golden_is_separator(folder[strlen(folder) - 1]) ? "" : "/";
}

char *pngdiff_join(const char *folder, const char *relative) {
    return golden_format_string(NULL, "%s%s%s", folder, pngdiff_separator_after(folder), relative);
}

golden_status pngdiff_keep_apart(const char *input, const char *out, golden_error *error) {
    char resolved[GOLDEN_PATH_MAX], way[GOLDEN_PATH_MAX];
    if (!input || !out || golden_path_resolve(input, resolved, NULL) != GOLDEN_OK ||
        golden_path_relative(out, resolved, way, NULL) != GOLDEN_OK ||
        !golden_name_is_contained(way) || golden_is_absolute(way) ||
        !golden_results_is_part(resolved, NULL))
        return GOLDEN_OK;
    return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                       "%s: is an input, and also a result that --out %s could replace or remove; "
                       "copy it, or name another folder",
                       input, out);
}

bool pngdiff_trial_record(golden_trial *trial, const pngdiff_settings *settings, const char *path,
                          golden_filing filing) {
    char name[GOLDEN_PATH_MAX];
    golden_error error;
    snprintf(name, sizeof name, "%.*s", (int)pngdiff_name_length(path), path);
    trial->name = name;
    filing.written = tool_page_keep;
    filing.warnings = &trial->result.warnings;
    const bool recorded = golden_trial_record(trial, settings->out, &filing, &error) == GOLDEN_OK;
    trial->name = NULL;
    if (!recorded)
        pngdiff_trial_fail(trial, &error);
    return recorded;
}

golden_report pngdiff_trial_report(const golden_trial *trial, const pngdiff_settings *settings) {
    golden_report report = golden_trial_report(trial, GOLDEN_AS_FLAG);
    report.explanation = pngdiff_explains(settings) ? trial->explanation : NULL;
    report.indent = "  ";
    report.color = settings->format == PNGDIFF_TEXT && tool_color();
    return report;
}

void pngdiff_put_pictures(golden_buffer *out, golden_input expected, golden_input actual,
                          const golden_options *options) {
    golden_error error;
    if (tool_show(out, expected, actual, options, &error) != GOLDEN_OK)
        tool_warning("cannot show %s: %s", actual.name, error.message);
}

void pngdiff_put_page_path(golden_buffer *text, const char *out) {
    golden_put_printable(text, out);
    golden_buffer_printf(text, "%s" GOLDEN_PAGE_NAME "\n", pngdiff_separator_after(out));
}
