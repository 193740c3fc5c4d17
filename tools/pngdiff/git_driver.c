/* pngdiff as git calls it: a diff driver and a textconv filter. Git stops at any exit code but 0,
 * so here a change or a broken picture is something to describe, on stdout, where the pager is. */
#include "base/base.h"
#include "common/output.h"
#include "pngdiff/modes.h"
#include "pngdiff/pair.h"

#include <inttypes.h>
#include <string.h>

/* ---- Describing one file --------------------------------------------------------------------- */

static const char *pngdiff_color_name(golden_png_color color) {
    switch (color) {
    case GOLDEN_PNG_GREY:
        return "grey";
    case GOLDEN_PNG_GREY_ALPHA:
        return "grey and alpha";
    case GOLDEN_PNG_PALETTE:
        return "palette";
    case GOLDEN_PNG_RGB:
        return "RGB";
    default:
        return "RGBA";
    }
}

static void pngdiff_put_format(golden_buffer *out, const golden_png_info *info) {
    golden_buffer_printf(out, "%u-bit %s%s", info->depth, pngdiff_color_name(info->color),
                         info->interlaced ? ", interlaced" : "");
}

/* `file` is in memory. The header is worth showing only if the whole file reads. */
static golden_status pngdiff_read_whole(golden_input file, const golden_options *options,
                                        golden_png_info *info, golden_summary *summary,
                                        golden_error *error) {
    golden_status status = golden_summarize(file, options, summary, error);
    return status == GOLDEN_OK ? golden_png_inspect(file.data, file.nbytes, info, error) : status;
}

int pngdiff_textconv(const pngdiff_settings *settings) {
    pngdiff_operand file;
    golden_error error;
    golden_png_info info;
    golden_summary summary;
    golden_buffer out = {0};
    int code = TOOL_EXIT_PASS;
    pngdiff_operand_init(&file, settings->operands.words[0]);
    golden_status status = pngdiff_operand_load(&file, &error);
    bool loaded = status == GOLDEN_OK;
    /* The path is a temporary one, which would differ from run to run. */
    file.input.name = "unreadable";
    if (loaded)
        status = pngdiff_read_whole(file.input, &settings->limits.options, &info, &summary, &error);
    if (status == GOLDEN_OK) {
        golden_buffer_printf(&out, "size: %" PRIu32 "x%" PRIu32 "\nformat: ", info.width,
                             info.height);
        pngdiff_put_format(&out, &info);
        golden_buffer_printf(&out, "\npixels: %s\n", summary.pixels.text);
    } else if (loaded && status != GOLDEN_E_MEMORY) {
        /* With the hash of its bytes, two broken files never look like no change. */
        golden_put_printable(&out, error.message);
        golden_buffer_printf(&out, "\nbytes: %s\n",
                             golden_sha256_of(file.bytes.data, file.bytes.nbytes).text);
    } else {
        code = tool_trouble(&error);
    }
    tool_print(&out);
    golden_buffer_free(&out);
    pngdiff_operand_free(&file);
    return code;
}

/* ---- The diff driver ------------------------------------------------------------------------- */

/* Git passes PATH OLD-FILE OLD-HASH OLD-MODE NEW-FILE NEW-HASH NEW-MODE, then for a rename or copy
 * NEW-PATH and its header lines; or for an unmerged file, PATH alone. */
enum {
    PNGDIFF_GIT_OLD = 1,
    PNGDIFF_GIT_NEW = 4,
    PNGDIFF_GIT_NEW_PATH = 7
};

typedef struct pngdiff_version {
    char *label; /* "a/PATH" or "b/PATH" */
    const char *mode;
    bool exists, is_link;
    golden_buffer bytes;
    golden_input input;
} pngdiff_version;

static void pngdiff_put_field(golden_buffer *out, const char *label, const char *text) {
    golden_buffer_printf(out, "  %-14s", label);
    golden_put_printable(out, text);
    golden_buffer_putc(out, '\n');
}

/* `words` are the file, hash and mode. False once the trouble is in `out`. */
static bool pngdiff_load_version(golden_buffer *out, pngdiff_version *version, char *const *words) {
    golden_error error;
    version->mode = words[2];
    version->exists = strcmp(version->mode, ".") != 0;
    version->is_link = strcmp(version->mode, "120000") == 0;
    if (version->exists &&
        golden_file_load(words[0], PTRDIFF_MAX, &version->bytes, &error) != GOLDEN_OK) {
        pngdiff_put_field(out, "unreadable", error.message);
        return false;
    }
    version->input = golden_from_memory(golden_buffer_text(&version->bytes), version->bytes.nbytes);
    version->input.name = version->label;
    return true;
}

/* True if the version is a picture that reads. */
static bool pngdiff_put_version(golden_buffer *out, const char *label,
                                const pngdiff_version *version, const golden_options *options) {
    golden_error error;
    golden_png_info info;
    golden_summary summary;
    bool readable = !version->is_link && pngdiff_read_whole(version->input, options, &info,
                                                            &summary, &error) == GOLDEN_OK;
    golden_buffer_printf(out, "  %-14s", label);
    if (readable) {
        golden_buffer_printf(out, "%" PRIu32 "x%" PRIu32 ", ", info.width, info.height);
        pngdiff_put_format(out, &info);
        golden_buffer_printf(out, ", %s bytes", golden_grouped(version->bytes.nbytes).text);
    } else {
        golden_buffer_puts(out, version->is_link ? "a symbolic link to " : "unreadable: ");
        golden_put_printable(out, version->is_link ? golden_buffer_text(&version->bytes)
                                                   : error.message);
    }
    golden_buffer_putc(out, '\n');
    return readable;
}

static void pngdiff_put_change(golden_buffer *out, const pngdiff_settings *settings,
                               golden_input before, golden_input after) {
    golden_trial pair;
    pngdiff_trial_init(&pair, settings, NULL);
    pair.expected = before;
    pair.frame = after;
    golden_trial_run(&pair);
    const golden_report report = pngdiff_trial_report(&pair, settings);
    golden_buffer_printf(out, "  %-14s", pair.result.verdict == GOLDEN_ERROR ? "error" : "pixels");
    golden_report_summary(out, &report);
    golden_buffer_putc(out, '\n');
    if (settings->explain) {
        golden_report_details(out, &report);
    } else {
        const golden_rect box = pair.result.box;
        if (pair.explanation && pair.explanation->cause.kind != GOLDEN_CAUSE_NONE)
            pngdiff_put_field(out, "cause", pair.explanation->cause.text);
        if (pair.result.differing)
            golden_buffer_printf(out, "  %-14s%" PRIu32 "x%" PRIu32 " at %" PRIu32 ",%" PRIu32 "\n",
                                 "box", box.width, box.height, box.x, box.y);
    }
    for (size_t i = 0; i < pair.result.warnings.count; i++)
        pngdiff_put_field(out, "warning", pair.result.warnings.text[i]);
    golden_trial_free(&pair);
}

static void pngdiff_put_versions(golden_buffer *out, const pngdiff_settings *settings,
                                 const pngdiff_version *before, const pngdiff_version *after) {
    const golden_options *options = &settings->limits.options;
    bool both = before->exists && after->exists;
    bool readable = true;
    if (both && strcmp(before->mode, after->mode) != 0)
        golden_buffer_printf(out, "  %-14s%s became %s\n", "mode", before->mode, after->mode);
    if (before->exists)
        readable &= pngdiff_put_version(out, both ? "old" : "deleted", before, options);
    if (after->exists)
        readable &= pngdiff_put_version(out, both ? "new" : "added", after, options);
    if (readable && both)
        pngdiff_put_change(out, settings, before->input, after->input);
    if (readable && after->exists && settings->show)
        pngdiff_put_pictures(out, both ? before->input : (golden_input){0}, after->input, options);
}

static void pngdiff_put_git_file(golden_buffer *out, pngdiff_settings *settings,
                                 pngdiff_version *before, pngdiff_version *after) {
    char *const *words = settings->operands.words;
    golden_error error;
    golden_buffer_printf(out, "%spngdiff ", tool_paint(TOOL_BOLD));
    golden_put_printable(out, before->label);
    golden_buffer_putc(out, ' ');
    golden_put_printable(out, after->label);
    golden_buffer_printf(out, "%s\n", tool_paint(TOOL_RESET));
    if (settings->operands.count == 1)
        pngdiff_put_field(out, "unmerged", "resolve the conflict to compare it");
    else if (tool_limits_load_mask(&settings->limits, &error) != GOLDEN_OK)
        pngdiff_put_field(out, "error", error.message);
    else if (pngdiff_load_version(out, before, words + PNGDIFF_GIT_OLD) &&
             pngdiff_load_version(out, after, words + PNGDIFF_GIT_NEW))
        pngdiff_put_versions(out, settings, before, after);
}

int pngdiff_git_diff(pngdiff_settings *settings) {
    char *const *words = settings->operands.words;
    size_t new_path = settings->operands.count > PNGDIFF_GIT_NEW_PATH ? PNGDIFF_GIT_NEW_PATH : 0;
    pngdiff_version before = {.label = golden_format_string(NULL, "a/%s", words[0])};
    pngdiff_version after = {.label = golden_format_string(NULL, "b/%s", words[new_path])};
    golden_buffer out = {.failed = !before.label || !after.label};
    if (!out.failed)
        pngdiff_put_git_file(&out, settings, &before, &after);
    tool_print(&out);
    golden_buffer_free(&out);
    golden_buffer_free(&before.bytes);
    golden_buffer_free(&after.bytes);
    golden_release(NULL, before.label);
    golden_release(NULL, after.label);
    return TOOL_EXIT_PASS;
}
