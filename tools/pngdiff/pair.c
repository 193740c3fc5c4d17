/* One pair's trial, as every mode sets it up, files it and shows it. */
#include "pngdiff/pair.h"

#include "base/base.h"
#include "common/output.h"
#include "review/show.h"
#include "check/check.h"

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
    trial->options.allocator = trial->wants ? NULL : allocator;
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

bool pngdiff_trial_record(golden_trial *trial, const pngdiff_settings *settings, const char *path,
                          const golden_filing *filing) {
    char name[GOLDEN_PATH_MAX];
    golden_error error;
    snprintf(name, sizeof name, "%.*s", (int)pngdiff_name_length(path), path);
    trial->name = name;
    const bool recorded = golden_trial_record(trial, settings->out, filing, &error) == GOLDEN_OK;
    trial->name = NULL;
    if (!recorded)
        pngdiff_trial_fail(trial, &error);
    return recorded;
}

golden_report pngdiff_trial_report(const golden_trial *trial, const pngdiff_settings *settings) {
    golden_report report = golden_trial_report(trial, GOLDEN_AS_FLAG);
    report.explanation = pngdiff_explains(settings) ? trial->explanation : NULL;
    report.indent = "  ";
    report.color = !settings->json && tool_color();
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
    golden_buffer_puts(text, out[strlen(out) - 1] == '/' ? "index.html\n" : "/index.html\n");
}
