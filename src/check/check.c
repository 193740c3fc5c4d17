/* A frame against its named golden: the verdict, the report, the results and GOLDEN_UPDATE. */
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "report/report.h"
#include "image/frame.h"
#include "os/folder.h"
#include "os/guard.h"
#include "results/accept.h"
#include "results/results.h"
#include "check/settings.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

typedef struct golden_checker {
    const char *name, *goldens, *out;
    golden_frame frame;
    golden_options options;
    char *path; /* of the golden; null unless the name is sound */
    golden_result result;
    golden_explanation explanation;
    bool missing, explained, updated;
    golden_buffer text;
} golden_checker;

static void golden_checker_begin_line(golden_checker *check) {
    golden_buffer_puts(&check->text, "golden: ");
    golden_put_printable(&check->text, check->name);
    golden_buffer_puts(&check->text, ": ");
}

static void golden_checker_say(golden_checker *check, const char *what, const char *why) {
    golden_checker_begin_line(check);
    golden_buffer_puts(&check->text, what);
    golden_put_printable(&check->text, why);
    golden_buffer_putc(&check->text, '\n');
}

static golden_status golden_checker_locate(golden_checker *check, const char *name,
                                           golden_error *error) {
    const golden_allocator *allocator = check->options.allocator;
    golden_status status = golden_name_validate(name, error);
    if (status != GOLDEN_OK)
        return status;
    if (check->options.mask_image && check->options.mask_image->kind == GOLDEN_INPUT_STREAM)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                           "a check reads its mask image more than once; give a file, memory or a "
                           "frame, not a stream");
    char *path = golden_format_string(allocator, "%s/%s.png", check->goldens, name);
    if (!path)
        return GOLDEN_FAIL_MEMORY(error);
    status =
        golden_name_check_case(check->goldens, path + strlen(check->goldens) + 1, allocator, error);
    if (status == GOLDEN_OK)
        check->path = path;
    else
        golden_release(allocator, path);
    return status;
}

static bool golden_checker_compare(golden_checker *check) {
    const bool pass = golden_compare(golden_from_file(check->path), golden_from_frame(check->frame),
                                     &check->options, &check->result);
    for (size_t i = 0; i < check->result.warnings.count; i++)
        golden_checker_say(check, "warning: ", check->result.warnings.text[i]);
    return pass;
}

/* The frame must be valid. */
static void golden_checker_diagnose(golden_checker *check) {
    golden_file_info info;
    if (check->result.verdict != GOLDEN_ERROR) {
        check->explained =
            golden_explain(golden_from_file(check->path), golden_from_frame(check->frame),
                           &check->options, &check->explanation, NULL) == GOLDEN_OK;
    } else if (golden_file_look(check->path, true, &info, NULL) == GOLDEN_OK &&
               info.kind == GOLDEN_FILE_MISSING) {
        check->missing = true;
        golden_error_set(&check->result.error, GOLDEN_E_MISSING,
                         "missing golden: there is no %s yet", check->path);
    }
}

static void golden_checker_describe(golden_checker *check, const char *outcome) {
    const golden_report report = {.result = &check->result,
                                  .explanation = check->explained ? &check->explanation : NULL,
                                  .expected_path = check->path,
                                  .actual_path = check->name,
                                  .indent = "  ",
                                  .premultiplied =
                                      check->frame.premultiplied || check->options.premultiplied,
                                  .c_source = true};
    golden_checker_begin_line(check);
    golden_buffer_puts(&check->text, outcome);
    golden_report_summary(&check->text, &report);
    golden_buffer_putc(&check->text, '\n');
    golden_report_details(&check->text, &report);
}

static void golden_checker_name_file(golden_checker *check, const char *label, golden_part part) {
    golden_buffer_printf(&check->text, "  %-14s", label);
    golden_put_printable(&check->text, check->out);
    golden_buffer_putc(&check->text, '/');
    golden_put_printable(&check->text, check->name);
    golden_buffer_printf(&check->text, "%s\n", golden_part_suffix(GOLDEN_RECORD_IMAGE, part));
}

static void golden_checker_leave_results(golden_checker *check) {
    const bool compared = check->result.verdict != GOLDEN_ERROR;
    golden_error error, flaw;
    const golden_failure failure = {.name = check->name,
                                    .expected = golden_from_file(check->path),
                                    .actual = golden_from_frame(check->frame),
                                    .options = &check->options,
                                    .explanation = check->explained ? &check->explanation : NULL,
                                    .flaw = &flaw};
    if (golden_results_write(check->out, &failure, &error) != GOLDEN_OK) {
        golden_checker_say(check, "the images were not saved: ", error.message);
        return;
    }
    if (compared)
        golden_checker_name_file(check, "expected", GOLDEN_PART_EXPECTED);
    golden_checker_name_file(check, "actual", GOLDEN_PART_ACTUAL);
    if (compared)
        golden_checker_name_file(check, "diff", GOLDEN_PART_DIFF);
    if (flaw.status != GOLDEN_OK) {
        if (flaw.status != check->result.error.status)
            golden_checker_say(check, "the frame cannot be accepted: ", flaw.message);
        return;
    }
    golden_buffer_puts(&check->text, "  To make a page that shows all the failures:\n    ");
    golden_put_update_command(&check->text, check->out, check->goldens, NULL);
    golden_buffer_puts(&check->text, " --dry-run --quiet\n");
    golden_buffer_puts(&check->text, "  If the new picture is right, accept it with:\n    ");
    golden_put_update_command(&check->text, check->out, check->goldens, check->name);
    golden_buffer_putc(&check->text, '\n');
}

static void golden_checker_clear_results(golden_checker *check) {
    golden_error error;
    if (golden_results_clear(check->out, check->name, check->options.allocator, &error) !=
        GOLDEN_OK)
        golden_checker_say(check, "warning: old results were not removed: ", error.message);
}

/* Fills `after` with the comparison of the frame and the bytes that were written. */
static golden_status golden_checker_rewrite(golden_checker *check, golden_result *after,
                                            golden_error *error) {
    const golden_allocator *allocator = check->options.allocator;
    const golden_encode_options small = {GOLDEN_SMALL, allocator};
    const golden_input frame = golden_from_frame(check->frame);
    golden_bytes png = {0};
    golden_lock lock = {0};
    golden_status status = golden_encode(check->frame, &small, &png, error);
    const golden_input golden = golden_from_memory(png.data, png.nbytes);
    if (status == GOLDEN_OK && !golden_compare(golden, frame, &check->options, after))
        status = golden_accept_blame(after, error);
    if (status == GOLDEN_OK)
        status = golden_folder_make(check->goldens, error);
    if (status == GOLDEN_OK)
        status = golden_lock_take(&lock, check->goldens, NULL, error);
    if (status == GOLDEN_OK)
        status = golden_accept_write(check->path, strlen(check->goldens), png.data, png.nbytes,
                                     allocator, error);
    if (status == GOLDEN_OK)
        golden_accept_sweep(check->path);
    golden_lock_release(&lock);
    golden_bytes_free(&png);
    return status;
}

static void golden_checker_update(golden_checker *check) {
    golden_result after;
    golden_error error;
    if (check->result.verdict == GOLDEN_ERROR && !check->missing &&
        !golden_accept_can_replace(check->result.error.status))
        return;
    if (golden_checker_rewrite(check, &after, &error) != GOLDEN_OK) {
        golden_checker_say(check, "not updated: ", error.message);
        return;
    }
    golden_checker_say(check, "*** GOLDEN UPDATED, review it before you commit *** ", check->path);
    golden_checker_describe(check, "it was: ");
    golden_color color;
    if (golden_frame_is_flat(&check->frame, check->options.allocator, &color)) {
        golden_checker_begin_line(check);
        golden_buffer_printf(&check->text, "warning: the frame is one flat colour, #%08lx\n",
                             (unsigned long)color);
    }
    check->result = after;
    check->updated = true;
}

static void golden_checker_run(golden_checker *check, const char *name, golden_update_mode mode) {
    golden_error flaw;
    if (golden_checker_locate(check, name, &check->result.error) != GOLDEN_OK) {
        golden_checker_describe(check, "FAILED: ");
        return;
    }
    if (golden_checker_compare(check)) {
        golden_checker_clear_results(check);
        return;
    }
    const bool valid = golden_frame_validate(&check->frame, &flaw) == GOLDEN_OK;
    if (valid)
        golden_checker_diagnose(check);
    else
        check->result.error = flaw;
    if (valid && golden_update_is_wanted(mode, name))
        golden_checker_update(check);
    if (!check->updated)
        golden_checker_describe(check, "FAILED: ");
    if (valid && !check->updated)
        golden_checker_leave_results(check);
    else
        golden_checker_clear_results(check);
}

/* One call, so that the reports of threads do not mingle. */
static void golden_checker_print(const golden_checker *check) {
    if (!check->text.failed)
        fputs(golden_buffer_text(&check->text), stderr);
    else
        fprintf(stderr, "golden: %s: %s, and there is no memory to say more\n", check->name,
                check->updated       ? "*** GOLDEN UPDATED ***"
                : check->result.pass ? "passed with a warning"
                                     : "FAILED");
}

bool golden_check_with(const char *name, golden_frame frame, const golden_check_options *options) {
    const golden_check_options given = options ? *options : (golden_check_options){0};
    golden_checker check = {.name = name ? name : "(null)",
                            .goldens = golden_goldens_folder(given.goldens),
                            .out = golden_results_folder(given.out),
                            .frame = frame,
                            .options = given.compare ? *given.compare : golden_defaults()};
    check.text.allocator = check.options.allocator;
    golden_checker_run(&check, name, given.update);
    if (!given.quiet || check.updated)
        golden_checker_print(&check);
    if (given.result)
        *given.result = check.result;
    if (given.explanation)
        *given.explanation = check.explained ? check.explanation : (golden_explanation){0};
    if (given.updated)
        *given.updated = check.updated;
    if (given.report)
        *given.report = check.text.failed ? (golden_bytes){0} : golden_buffer_take(&check.text);
    golden_buffer_free(&check.text);
    golden_release(check.options.allocator, check.path);
    return check.result.pass;
}

bool golden_check(const char *name, golden_frame frame, const golden_options *options) {
    const golden_check_options check = {.compare = options};
    return golden_check_with(name, frame, &check);
}

#endif
