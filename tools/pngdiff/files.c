/* pngdiff on two files. */
#include "base/base.h"
#include "check/check.h"
#include "common/output.h"
#include "os/heap.h"
#include "os/os.h"
#include "pngdiff/diff_file.h"
#include "pngdiff/markdown.h"
#include "pngdiff/modes.h"
#include "pngdiff/pair.h"
#include "pngdiff/workspace.h"
#include "review/page.h"

#include <stdio.h>
#include <string.h>

/* A smaller file seldom holds a picture that is worth a huge page. */
#define PNGDIFF_LARGE_FILE_NBYTES 16384

typedef struct pngdiff_job {
    pngdiff_settings *settings;
    pngdiff_operand *expected, *actual;
    const char *variant; /* null unless one applies to `expected` */
    pngdiff_diff_file diff;
    golden_route route; /* empty unless golden-update could replace `expected` */
    golden_trial trial;
    golden_helper helper;
} pngdiff_job;

/* ---- No input is ever written -----------------------------------------------------------------
 */

static bool pngdiff_is_file(const char *path, const golden_file_info *info) {
    golden_file_info other;
    return path && golden_file_look(path, true, &other, NULL) == GOLDEN_OK &&
           golden_same_file(info, &other);
}

static bool pngdiff_is_operand(const pngdiff_operand *operand, const char *path,
                               const golden_file_info *info) {
    if (strcmp(operand->path, "-") == 0)
        return tool_stream_is_file(TOOL_STDIN, info);
    return strcmp(path, operand->path) == 0 || golden_same_file(info, &operand->info);
}

static bool pngdiff_is_variant(const pngdiff_job *job, const golden_file_info *info) {
    golden_names paths = {0};
    bool found = false;
    if (job->variant && info->kind == GOLDEN_FILE_REGULAR)
        (void)golden_variants_of(job->expected->path, GOLDEN_LIST_ONCE, &paths, NULL);
    for (size_t i = 0; i < paths.count && !found; i++)
        found = pngdiff_is_file(paths.items[i], info);
    golden_names_free(&paths);
    return found;
}

/* `flag` is the one that would write to `path`. */
static golden_status pngdiff_refuse_input(const pngdiff_job *job, const char *flag,
                                          const char *path, const golden_file_info *info,
                                          golden_error *error) {
    const char *role = pngdiff_is_operand(job->expected, path, info)            ? "expected"
                       : pngdiff_is_operand(job->actual, path, info)            ? "actual"
                       : pngdiff_is_file(job->settings->limits.mask_path, info) ? "mask"
                       : pngdiff_is_variant(job, info)                          ? "variant's"
                                                                                : NULL;
    if (role)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: is the %s image, an input that %s would destroy; give %s another "
                           "name",
                           path, role, flag, flag);
    return GOLDEN_OK;
}

/* ---- --out ----------------------------------------------------------------------------------- */

/* The pair is named after the first of its files that has a name of its own, as a pipe has not. */
static const char *pngdiff_job_name(const pngdiff_job *job) {
    const pngdiff_operand *sides[] = {job->expected, job->actual};
    for (size_t i = 0; i < GOLDEN_COUNT(sides); i++) {
        golden_file_kind kind = sides[i]->info.kind;
        const char *name = golden_base_name(sides[i]->path);
        if (kind != GOLDEN_FILE_OTHER && kind != GOLDEN_FILE_FOLDER &&
            golden_name_is_contained(name))
            return name;
    }
    return "image.png";
}

/* A failure replaces the files of the pair's name, and a pass removes them. */
static golden_status pngdiff_check_results(const pngdiff_job *job, golden_error *error) {
    const char *out = job->settings->out, *name = pngdiff_job_name(job);
    golden_status status = GOLDEN_OK;
    for (golden_part part = 0; part < GOLDEN_PART_COUNT && status == GOLDEN_OK; part++) {
        char path[GOLDEN_PATH_MAX];
        golden_file_info info;
        snprintf(path, sizeof path, "%s%s%.*s%s", out, pngdiff_separator_after(out),
                 (int)pngdiff_name_length(name), name,
                 golden_part_suffix(GOLDEN_RECORD_IMAGE, part));
        if (golden_file_look(path, true, &info, NULL) == GOLDEN_OK &&
            info.kind != GOLDEN_FILE_MISSING)
            status = pngdiff_refuse_input(job, "--out", path, &info, error);
    }
    return status;
}

static golden_status pngdiff_job_record(pngdiff_job *job, golden_error *error) {
    const char *path = job->expected->path;
    const char *name = pngdiff_job_name(job);
    char folder[GOLDEN_PATH_MAX];
    const bool replaceable = name == golden_base_name(path) && pngdiff_names_a_golden(name);
    pngdiff_warn_of_name(name, &job->trial.result.warnings);
    if (replaceable)
        golden_route_to_folder(&job->route, golden_folder_of(path, folder));
    const golden_filing filing = {.route = replaceable ? &job->route : NULL};
    const bool recorded = pngdiff_trial_record(&job->trial, job->settings, name, filing);
    golden_helper_dismiss(&job->helper);
    /* Otherwise the trial holds the error. */
    return recorded ? tool_page_update(job->settings->out, NULL, error) : GOLDEN_OK;
}

/* ---- The report ------------------------------------------------------------------------------ */

/* The golden that was compared. */
static golden_input pngdiff_job_golden(const pngdiff_job *job) {
    const golden_trial *trial = &job->trial;
    return trial->used == trial->golden ? trial->expected : golden_from_file(trial->used);
}

static void pngdiff_put_accept(golden_buffer *out, const pngdiff_job *job) {
    const char *file = pngdiff_job_name(job);
    char *name = golden_format_string(NULL, "%.*s", (int)pngdiff_name_length(file), file);
    out->failed |= !name;
    if (name && golden_name_validate(name, NULL) == GOLDEN_OK) {
        golden_buffer_puts(out, "  accept        ");
        golden_put_accept_command(out, job->settings->out, &job->route, name);
        golden_buffer_putc(out, '\n');
    }
    golden_release(NULL, name);
}

static void pngdiff_put_written(golden_buffer *out, const pngdiff_job *job) {
    const pngdiff_settings *settings = job->settings;
    if (settings->diff && job->trial.result.verdict != GOLDEN_ERROR) {
        golden_buffer_puts(out, "  diff image    ");
        golden_put_printable(out, settings->diff);
        golden_buffer_putc(out, '\n');
    }
    if (settings->out) {
        golden_buffer_puts(out, "  review        ");
        pngdiff_put_page_path(out, settings->out);
    }
    if (job->route.given.nbytes && job->trial.refusal.status == GOLDEN_OK)
        pngdiff_put_accept(out, job);
}

static const char *pngdiff_next_step(const pngdiff_settings *settings) {
    bool seen = settings->diff || settings->out || settings->show;
    if (settings->explain)
        return seen ? NULL : "--show or --diff FILE draws the change";
    return seen ? "--explain looks for the cause"
                : "--explain looks for the cause; --show or --diff FILE draws the change";
}

static void pngdiff_put_job_text(golden_buffer *out, const pngdiff_job *job) {
    const golden_trial *trial = &job->trial;
    golden_report report = pngdiff_trial_report(trial, job->settings);
    report.next = pngdiff_next_step(job->settings);
    golden_put_printable(out, pngdiff_job_golden(job).name);
    golden_buffer_puts(out, " vs ");
    golden_put_printable(out, trial->frame.name);
    golden_buffer_puts(out, ": ");
    golden_trial_summary(out, trial, &report);
    golden_buffer_putc(out, '\n');
    golden_trial_details(out, trial, &report);
    if (!trial->result.pass)
        pngdiff_put_written(out, job);
}

static void pngdiff_put_job_json(golden_buffer *out, const pngdiff_job *job) {
    golden_report report = pngdiff_trial_report(&job->trial, job->settings);
    report.expected_path = job->trial.used ? job->trial.used : job->expected->path;
    report.actual_path = job->actual->path;
    golden_buffer_puts(out, "{\"format\": 1, ");
    golden_report_json(out, &report);
    golden_buffer_puts(out, "}\n");
}

static void pngdiff_put_job_markdown(golden_buffer *out, const pngdiff_job *job) {
    const pngdiff_item item = {.path = pngdiff_job_name(job)};
    pngdiff_markdown markdown = {0};
    pngdiff_row row = {0};
    golden_buffer steps = {0};
    pngdiff_row_describe(&row, &item, &job->trial, job->settings);
    out->failed |= pngdiff_row_is_cut_short(&row);
    if (row.code == TOOL_EXIT_FAIL)
        pngdiff_put_written(&steps, job);
    if (!out->failed)
        pngdiff_markdown_add(&markdown, item.path, &row);
    pngdiff_markdown_end(&markdown, row.code == TOOL_EXIT_PASS, NULL, &steps, out);
    pngdiff_row_free(&row);
}

static void pngdiff_print_job(const pngdiff_job *job) {
    const pngdiff_settings *settings = job->settings;
    const golden_trial *trial = &job->trial;
    const bool compared = trial->outcome != GOLDEN_OUTCOME_ERROR;
    golden_buffer out = {.allocator = trial->options.allocator};
    tool_print_warnings(&trial->result.warnings);
    if (!compared)
        tool_trouble(&trial->result.error);
    if (settings->format == PNGDIFF_JSON)
        pngdiff_put_job_json(&out, job);
    else if (settings->format == PNGDIFF_MARKDOWN)
        pngdiff_put_job_markdown(&out, job);
    else if (compared && !settings->quiet)
        pngdiff_put_job_text(&out, job);
    if (compared && settings->show && trial->outcome != GOLDEN_OUTCOME_IDENTICAL)
        pngdiff_put_pictures(&out, pngdiff_job_golden(job), trial->frame,
                             &settings->limits.options);
    tool_print(&out);
    golden_buffer_free(&out);
}

/* ---- The run --------------------------------------------------------------------------------- */

/* Variants stand beside a shared golden, which has a name of its own that ends in ".png". */
static const char *pngdiff_job_variant(const pngdiff_job *job) {
    const char *variant = job->settings->variant, *path = job->expected->path;
    size_t length = 0;
    if (!variant || (job->expected->info.kind != GOLDEN_FILE_OTHER &&
                     pngdiff_names_a_golden(path) && !golden_variant_mark(path, &length)))
        return variant;
    if (golden_variant_is_named(variant) || golden_variant_is_any(variant))
        tool_warning("the variant %s does nothing, since %s is not a shared golden", variant,
                     job->expected->input.name);
    return NULL;
}

static golden_status pngdiff_job_prepare(pngdiff_job *job, golden_error *error) {
    pngdiff_settings *settings = job->settings;
    /* A pipe is streamed, unless something will read it again. */
    bool reread = settings->explain || settings->show || settings->out || job->variant ||
                  settings->format == PNGDIFF_MARKDOWN;
    golden_status status =
        settings->diff ? pngdiff_diff_file_look(&job->diff, settings->diff, error) : GOLDEN_OK;
    if (status == GOLDEN_OK && settings->diff)
        status = pngdiff_refuse_input(job, "--diff", settings->diff, &job->diff.info, error);
    if (status == GOLDEN_OK && settings->out)
        status = pngdiff_check_results(job, error);
    if (status == GOLDEN_OK && reread)
        status = tool_limits_load_mask(&settings->limits, error);
    if (status == GOLDEN_OK && reread && job->expected->info.kind == GOLDEN_FILE_OTHER)
        status = pngdiff_operand_load(job->expected, error);
    if (status == GOLDEN_OK && reread && job->actual->info.kind == GOLDEN_FILE_OTHER)
        status = pngdiff_operand_load(job->actual, error);
    return status;
}

static golden_status pngdiff_job_compare(pngdiff_job *job, golden_error *error) {
    golden_trial *trial = &job->trial;
    const char *diff = job->settings->diff;
    trial->expected = job->expected->input;
    trial->frame = job->actual->input;
    trial->golden = job->expected->path;
    trial->variant = job->variant;
    trial->helper = job->settings->out ? &job->helper : NULL;
    if (job->settings->format == PNGDIFF_MARKDOWN)
        trial->wants |= GOLDEN_WANT_EXPLANATION;
    /* The workspace serves one thread, and would keep evidence from being gathered on two. */
    if (trial->wants)
        trial->options.allocator = NULL;
    if (trial->wants & GOLDEN_WANT_EVIDENCE)
        tool_heap_prepare();
    if (job->variant)
        trial->wants |= GOLDEN_WANT_OTHER_VARIANTS;
    if (diff)
        pngdiff_diff_file_prepare(&job->diff, trial);
    golden_trial_run(trial);
    golden_status status = diff ? pngdiff_diff_file_finish(&job->diff, trial, error) : GOLDEN_OK;
    if (status == GOLDEN_OK && job->settings->out)
        status = pngdiff_job_record(job, error);
    /* A file that was named and is not there is trouble. */
    if (trial->outcome == GOLDEN_OUTCOME_MISSING_GOLDEN)
        trial->outcome = GOLDEN_OUTCOME_ERROR;
    return status;
}

static void pngdiff_make_room(pngdiff_workspace *workspace, uint64_t expected_nbytes,
                              uint64_t actual_nbytes) {
    /* Two whole huge pages, wherever it lies. Pages that go unused are never mapped. */
    static _Alignas(max_align_t) uint8_t bytes[3 * GOLDEN_HUGE_PAGE_NBYTES];
    size_t lead = 0;
    /* Files of one size are mostly twins, which need little memory. */
    if (expected_nbytes >= PNGDIFF_LARGE_FILE_NBYTES && expected_nbytes != actual_nbytes) {
        golden_pages_prefer_huge(bytes, sizeof bytes);
        lead = (0 - (uintptr_t)bytes) % GOLDEN_HUGE_PAGE_NBYTES;
    }
    pngdiff_workspace_init(workspace, bytes + lead, sizeof bytes - lead);
}

int pngdiff_files(pngdiff_settings *settings, pngdiff_operand *expected, pngdiff_operand *actual) {
    pngdiff_workspace workspace;
    golden_error error;
    pngdiff_job job;
    pngdiff_make_room(&workspace, expected->info.nbytes, actual->info.nbytes);
    job.settings = settings;
    job.expected = expected;
    job.actual = actual;
    job.route = (golden_route){0};
    job.helper = (golden_helper){0};
    job.variant = pngdiff_job_variant(&job);
    golden_status status = pngdiff_job_prepare(&job, &error);
    pngdiff_trial_init(&job.trial, settings, &workspace.allocator);
    if (status == GOLDEN_OK)
        status = pngdiff_job_compare(&job, &error);
    if (status != GOLDEN_OK)
        pngdiff_trial_fail(&job.trial, &error);
    pngdiff_print_job(&job);
    golden_route_free(&job.route);
    golden_trial_free(&job.trial);
    golden_helper_end(&job.helper);
    return tool_exit_code(job.trial.outcome);
}
