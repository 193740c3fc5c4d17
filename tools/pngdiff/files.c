/* pngdiff on two files. */
#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "pngdiff/modes.h"
#include "pngdiff/pair.h"
#include "pngdiff/workspace.h"
#include "review/page.h"
#include "check/check.h"

#include <string.h>

/* A smaller file seldom holds a picture that is worth a huge page. */
#define PNGDIFF_LARGE_FILE_NBYTES 16384

typedef struct pngdiff_job {
    pngdiff_settings *settings;
    pngdiff_operand *expected, *actual;
    golden_file_info diff_info; /* what --diff names before the comparison, with links followed */
    golden_route route;         /* empty unless golden-update could replace `expected` */
    golden_trial trial;
} pngdiff_job;

/* ---- --diff ---------------------------------------------------------------------------------- */

static bool pngdiff_diff_is_operand(const pngdiff_job *job, const pngdiff_operand *operand) {
    if (operand->input.kind == GOLDEN_INPUT_STREAM)
        return tool_stream_is_file(TOOL_STDIN, &job->diff_info);
    return strcmp(job->settings->diff, operand->path) == 0 ||
           golden_same_file(&job->diff_info, &operand->info);
}

static golden_status pngdiff_check_diff_path(pngdiff_job *job, golden_error *error) {
    const char *path = job->settings->diff;
    const char *mask_path = job->settings->limits.mask_path;
    golden_file_info mask_info = {0};
    golden_status status = golden_file_look(path, true, &job->diff_info, error);
    if (status == GOLDEN_OK && mask_path)
        status = golden_file_look(mask_path, true, &mask_info, error);
    if (status != GOLDEN_OK)
        return status;
    const char *role = pngdiff_diff_is_operand(job, job->expected)     ? "expected"
                       : pngdiff_diff_is_operand(job, job->actual)     ? "actual"
                       : golden_same_file(&job->diff_info, &mask_info) ? "mask"
                                                                       : NULL;
    if (role)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: is the %s image, an input that --diff would destroy; name another "
                           "file",
                           path, role);
    return GOLDEN_OK;
}

/* /dev/stdout may be a link to a regular file, which is not to be replaced. */
static bool pngdiff_diff_is_stream(const pngdiff_job *job) {
    return tool_stream_is_file(TOOL_STDOUT, &job->diff_info) ||
           job->diff_info.kind == GOLDEN_FILE_OTHER;
}

/* Unless the trial has streamed the image to its file. */
static golden_status pngdiff_write_diff(const pngdiff_job *job, golden_error *error) {
    const golden_trial *trial = &job->trial;
    const char *path = job->settings->diff;
    const void *png = trial->parts[GOLDEN_PART_DIFF].data;
    const size_t nbytes = trial->has[GOLDEN_PART_DIFF] ? trial->parts[GOLDEN_PART_DIFF].nbytes : 0;
    if (tool_stream_is_file(TOOL_STDOUT, &job->diff_info)) {
        tool_write(png, nbytes);
        return GOLDEN_OK;
    }
    if (pngdiff_diff_is_stream(job))
        return tool_device_write(path, png, nbytes, error);
    if (nbytes)
        return golden_file_save(path, png, nbytes, false, error);
    if (!trial->result.pass || job->diff_info.kind != GOLDEN_FILE_REGULAR)
        return GOLDEN_OK;
    golden_file_info stale;
    golden_status status = golden_file_look(path, false, &stale, error);
    if (status == GOLDEN_OK && stale.kind == GOLDEN_FILE_REGULAR)
        status = golden_file_remove(path, error);
    return status;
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

static golden_status pngdiff_job_record(pngdiff_job *job, golden_error *error) {
    const char *path = job->expected->path;
    const char *name = pngdiff_job_name(job);
    char folder[GOLDEN_PATH_MAX];
    const bool replaceable =
        name == golden_base_name(path) && pngdiff_name_length(name) < strlen(name);
    if (replaceable)
        golden_route_to_folder(&job->route, golden_folder_of(path, folder));
    const golden_filing filing = {.route = replaceable ? &job->route : NULL,
                                  .written = tool_page_keep};
    if (!pngdiff_trial_record(&job->trial, job->settings, name, &filing))
        return GOLDEN_OK; /* the trial holds the error */
    return tool_page_write(job->settings->out, "golden-update", error);
}

/* ---- The report ------------------------------------------------------------------------------ */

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
    if (settings->diff) {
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
    golden_put_printable(out, trial->expected.name);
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
    report.expected_path = job->expected->path;
    report.actual_path = job->actual->path;
    golden_buffer_puts(out, "{\"format\": 1, ");
    golden_report_json(out, &report);
    golden_buffer_puts(out, "}\n");
}

static void pngdiff_print_job(const pngdiff_job *job) {
    const pngdiff_settings *settings = job->settings;
    const golden_trial *trial = &job->trial;
    const bool compared = trial->outcome != GOLDEN_OUTCOME_ERROR;
    golden_buffer out = {.allocator = trial->options.allocator};
    tool_print_warnings(&trial->result.warnings);
    if (!compared)
        tool_trouble(&trial->result.error);
    if (settings->json)
        pngdiff_put_job_json(&out, job);
    else if (compared && !settings->quiet)
        pngdiff_put_job_text(&out, job);
    if (compared && settings->show && trial->outcome != GOLDEN_OUTCOME_IDENTICAL)
        pngdiff_put_pictures(&out, trial->expected, trial->frame, &settings->limits.options);
    tool_print(&out);
    golden_buffer_free(&out);
}

/* ---- The run --------------------------------------------------------------------------------- */

static golden_status pngdiff_job_prepare(pngdiff_job *job, golden_error *error) {
    pngdiff_settings *settings = job->settings;
    /* A pipe is streamed, unless something will read it again. */
    bool reread = settings->explain || settings->show || settings->out;
    golden_status status = settings->diff ? pngdiff_check_diff_path(job, error) : GOLDEN_OK;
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
    if (diff && (trial->wants || pngdiff_diff_is_stream(job)))
        trial->wants |= GOLDEN_WANT_DIFF;
    else
        trial->diff_path = diff;
    golden_trial_run(trial);
    golden_status status = diff ? pngdiff_write_diff(job, error) : GOLDEN_OK;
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
    golden_status status = pngdiff_job_prepare(&job, &error);
    pngdiff_trial_init(&job.trial, settings, &workspace.allocator);
    if (status == GOLDEN_OK)
        status = pngdiff_job_compare(&job, &error);
    if (status != GOLDEN_OK)
        pngdiff_trial_fail(&job.trial, &error);
    pngdiff_print_job(&job);
    golden_route_free(&job.route);
    golden_trial_free(&job.trial);
    return tool_exit_code(job.trial.outcome);
}
