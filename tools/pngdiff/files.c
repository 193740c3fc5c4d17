/* pngdiff on two files. */
#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "pngdiff/modes.h"
#include "pngdiff/pair.h"
#include "pngdiff/workspace.h"
#include "check/check.h"

#include <string.h>

/* A smaller file seldom holds a picture that is worth a huge page. */
#define PNGDIFF_LARGE_FILE_NBYTES 16384

typedef struct pngdiff_job {
    pngdiff_settings *settings;
    pngdiff_operand *expected, *actual;
    golden_file_info diff_info; /* what --diff names before the comparison, with links followed */
    char *goldens;              /* the folder of `expected`, if golden-update could replace it */
    const golden_allocator *allocator; /* with it, a plain run never starts the heap */
    pngdiff_pair pair;
} pngdiff_job;

/* ---- --diff ---------------------------------------------------------------------------------- */

static bool pngdiff_diff_is_operand(const pngdiff_job *job, const pngdiff_operand *operand) {
    if (operand->input.kind == GOLDEN_INPUT_STREAM)
        return tool_stream_is_file(TOOL_STDIN, &job->diff_info);
    return strcmp(job->settings->diff, operand->path) == 0 ||
           pngdiff_same_file(&job->diff_info, &operand->info);
}

static golden_status pngdiff_check_diff_path(pngdiff_job *job, golden_error *error) {
    const char *path = job->settings->diff;
    const char *mask_path = job->settings->limits.mask_path;
    golden_file_info mask_info = {GOLDEN_FILE_MISSING, 0, 0, 0, 0};
    golden_status status = golden_file_look(path, true, &job->diff_info, error);
    if (status == GOLDEN_OK && mask_path)
        status = golden_file_look(mask_path, true, &mask_info, error);
    if (status != GOLDEN_OK)
        return status;
    const char *role = pngdiff_diff_is_operand(job, job->expected)      ? "expected"
                       : pngdiff_diff_is_operand(job, job->actual)      ? "actual"
                       : pngdiff_same_file(&job->diff_info, &mask_info) ? "mask"
                                                                        : NULL;
    if (role)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: is the %s image, an input that --diff would destroy; name another "
                           "file",
                           path, role);
    return GOLDEN_OK;
}

/* `path` is null for standard output. */
static golden_status pngdiff_diff_to_stream(pngdiff_pair *pair, const char *path,
                                            golden_error *error) {
    golden_bytes png = {0};
    golden_status status = GOLDEN_OK;
    golden_diff(pair->expected, pair->actual, pair->options, &png, &pair->result);
    if (path)
        status = tool_device_write(path, png.data, png.nbytes, error);
    else
        tool_write(png.data, png.nbytes);
    golden_bytes_free(&png);
    return status;
}

static golden_status pngdiff_diff_to_path(pngdiff_job *job, golden_error *error) {
    pngdiff_pair *pair = &job->pair;
    const char *path = job->settings->diff;
    /* /dev/stdout may be a link to a regular file, which is not to be replaced. */
    if (tool_stream_is_file(TOOL_STDOUT, &job->diff_info))
        return pngdiff_diff_to_stream(pair, NULL, error);
    if (job->diff_info.kind == GOLDEN_FILE_OTHER)
        return pngdiff_diff_to_stream(pair, path, error);
    golden_options options = *pair->options;
    options.allocator = job->allocator;
    bool pass = golden_diff_to_file(pair->expected, pair->actual, &options, path, &pair->result);
    if (!pass || job->diff_info.kind != GOLDEN_FILE_REGULAR)
        return GOLDEN_OK;
    golden_file_info stale;
    golden_status status = golden_file_look(path, false, &stale, error);
    if (status == GOLDEN_OK && stale.kind == GOLDEN_FILE_REGULAR)
        status = golden_file_remove(path, error);
    return status;
}

/* ---- --out ----------------------------------------------------------------------------------- */

static const char *pngdiff_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* The pair is named after the first of its files that has a name of its own, as a pipe has not. */
static const char *pngdiff_job_name(const pngdiff_job *job) {
    const pngdiff_operand *sides[] = {job->expected, job->actual};
    for (size_t i = 0; i < GOLDEN_COUNT(sides); i++) {
        golden_file_kind kind = sides[i]->info.kind;
        const char *name = pngdiff_last_part(sides[i]->path);
        if (kind != GOLDEN_FILE_OTHER && kind != GOLDEN_FILE_FOLDER &&
            golden_name_is_contained(name))
            return name;
    }
    return "image.png";
}

static golden_status pngdiff_job_record(pngdiff_job *job, golden_error *error) {
    const char *path = job->expected->path;
    const char *name = pngdiff_job_name(job);
    if (name == pngdiff_last_part(path) && pngdiff_name_length(name) < strlen(name)) {
        int length = GOLDEN_MAX((int)(name - path) - 1, 1);
        job->goldens = golden_format_string(NULL, "%.*s", length, name == path ? "." : path);
        if (!job->goldens)
            return GOLDEN_FAIL_MEMORY(error);
    }
    if (!pngdiff_pair_record(&job->pair, name))
        return GOLDEN_OK; /* the pair holds the error */
    return pngdiff_write_page(job->settings->out, job->goldens, error);
}

/* ---- The report ------------------------------------------------------------------------------ */

static void pngdiff_put_accept(golden_buffer *out, const pngdiff_job *job) {
    const char *file = pngdiff_job_name(job);
    char *name = golden_format_string(NULL, "%.*s", (int)pngdiff_name_length(file), file);
    out->failed |= !name;
    if (name && golden_name_validate(name, NULL) == GOLDEN_OK) {
        golden_buffer_puts(out, "  accept        ");
        golden_put_update_command(out, job->settings->out, job->goldens, name);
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
    if (job->goldens)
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
    const pngdiff_pair *pair = &job->pair;
    golden_report report = pngdiff_pair_report(pair);
    report.next = pngdiff_next_step(job->settings);
    golden_put_printable(out, pair->expected.name);
    golden_buffer_puts(out, " vs ");
    golden_put_printable(out, pair->actual.name);
    golden_buffer_puts(out, ": ");
    golden_report_summary(out, &report);
    golden_buffer_putc(out, '\n');
    golden_report_details(out, &report);
    if (!pair->result.pass)
        pngdiff_put_written(out, job);
}

static void pngdiff_put_job_json(golden_buffer *out, const pngdiff_job *job) {
    golden_report report = pngdiff_pair_report(&job->pair);
    report.expected_path = job->expected->path;
    report.actual_path = job->actual->path;
    golden_buffer_puts(out, "{\"format\": 1, ");
    golden_report_json(out, &report);
    golden_buffer_puts(out, "}\n");
}

static void pngdiff_print_job(const pngdiff_job *job) {
    const pngdiff_settings *settings = job->settings;
    const pngdiff_pair *pair = &job->pair;
    bool compared = pair->result.verdict != GOLDEN_ERROR;
    golden_buffer out = {.allocator = job->allocator};
    tool_print_warnings(&pair->result.warnings);
    if (!compared)
        tool_trouble(&pair->result.error);
    if (settings->json)
        pngdiff_put_job_json(&out, job);
    else if (compared && !settings->quiet)
        pngdiff_put_job_text(&out, job);
    if (compared && settings->show && pair->result.verdict != GOLDEN_IDENTICAL)
        pngdiff_put_pictures(&out, pair->expected, pair->actual, pair->options);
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
    pngdiff_pair *pair = &job->pair;
    golden_status status = GOLDEN_OK;
    if (job->settings->diff)
        status = pngdiff_diff_to_path(job, error);
    else
        pngdiff_pair_compare(pair, job->allocator);
    if (status != GOLDEN_OK)
        return status;
    pngdiff_pair_explain(pair);
    return job->settings->out ? pngdiff_job_record(job, error) : GOLDEN_OK;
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
    job.allocator = &workspace.allocator;
    job.settings = settings;
    job.expected = expected;
    job.actual = actual;
    job.goldens = NULL;
    golden_status status = pngdiff_job_prepare(&job, &error);
    pngdiff_pair_init(&job.pair, settings, expected->input, actual->input);
    if (status == GOLDEN_OK)
        status = pngdiff_job_compare(&job, &error);
    else
        job.pair.result = (golden_result){.verdict = GOLDEN_ERROR};
    if (status != GOLDEN_OK)
        pngdiff_pair_fail(&job.pair, &error);
    pngdiff_print_job(&job);
    golden_release(NULL, job.goldens);
    return pngdiff_exit_code(&job.pair.result);
}
