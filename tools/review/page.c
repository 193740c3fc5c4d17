/* Writing the review page: the sources in web/, round the records as JSON. */
#include "review/page.h"

#include "base/base.h"
#include "check/check.h"
#include "os/os.h"
#include "review/page_files.h"
#include "review_page.h"

#include <string.h>

typedef struct page_job {
    const char *folder;
    golden_buffer json;
    golden_names keys; /* of the scripts in use */
} page_job;

/* As a relative URL, which keeps every byte of a name that is not UTF-8. */
static void page_put_path(golden_buffer *out, const char *name) {
    static const char plain[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._/";
    for (; *name; name++) {
        if (strchr(plain, *name))
            golden_buffer_putc(out, *name);
        else
            golden_buffer_printf(out, "%%%02X", (unsigned char)*name);
    }
}

static void page_put_text(golden_buffer *out, const char *key, const char *text) {
    golden_buffer_printf(out, ", \"%s\": ", key);
    golden_put_json_string(out, text);
}

static void page_put_name(golden_buffer *out, const char *name) {
    golden_buffer shown = {0};
    golden_put_printable(&shown, name);
    out->failed |= shown.failed;
    golden_buffer_puts(out, "\"path\": \"");
    page_put_path(out, name);
    golden_buffer_putc(out, '"');
    page_put_text(out, "name", golden_buffer_text(&shown));
    golden_buffer_free(&shown);
}

static void page_put_record(golden_buffer *out, const golden_record *record, const char *key) {
    page_put_text(out, "status", record->status);
    page_put_text(out, "message", record->message);
    page_put_text(out, "cpu", record->cpu);
    page_put_text(out, "key", key);
    if (record->options.premultiplied)
        golden_buffer_puts(out, ", \"premultiplied\": true");
    golden_buffer_printf(out, ", \"bytes\": %s, \"unfit\": %s, \"suffixes\": {",
                         record->kind == GOLDEN_RECORD_BYTES ? "true" : "false",
                         record->unfit ? "true" : "false");
    const char *comma = "";
    for (golden_part part = 0; part < GOLDEN_PART_MASK; part++) {
        if (!record->has[part])
            continue;
        golden_buffer_printf(out, "%s\"%s\": \"%s\"", comma, tool_page_part_name(part),
                             golden_part_suffix(record->kind, part));
        comma = ", ";
    }
    golden_buffer_puts(out, "}, \"result\": {");
    golden_report report = {.result = &record->result,
                            .explanation = record->explained ? &record->explanation : NULL};
    golden_report_json(out, &report);
    golden_buffer_putc(out, '}');
}

static golden_status page_add_record(page_job *job, const char *name, const golden_record *record,
                                     golden_error *error) {
    golden_digest key;
    golden_status status = tool_page_script_write(job->folder, name, record, NULL, &key, error);
    if (!status && key.text[0])
        status = golden_names_add(&job->keys, key.text, GOLDEN_DIGEST_NDIGITS, error);
    page_put_record(&job->json, record, key.text);
    return status;
}

static golden_status page_add_failure(page_job *job, const char *name, golden_error *error) {
    golden_record record;
    page_put_name(&job->json, name);
    golden_status status = golden_results_read(job->folder, name, NULL, &record, error);
    if (!status) {
        status = page_add_record(job, name, &record, error);
        golden_record_free(&record);
    } else if (status != GOLDEN_E_MEMORY && status != GOLDEN_E_READ) {
        /* One bad record hides neither itself nor the rest. Its error would name the folder. */
        record = (golden_record){.status = "error",
                                 .message = "Its record is damaged, or is from a later version. "
                                            "Run the test again.",
                                 .unfit = true};
        page_put_record(&job->json, &record, "");
        status = GOLDEN_OK;
    }
    return status;
}

/* JSON has '<' only inside strings. Without one, no text can end the script element round it. */
static void page_put_json(golden_buffer *html, const char *json) {
    for (;;) {
        size_t nbytes = strcspn(json, "<");
        golden_buffer_append(html, json, nbytes);
        if (!json[nbytes])
            return;
        golden_buffer_puts(html, "\\u003c");
        json += nbytes + 1;
    }
}

static golden_status page_save(page_job *job, const char *path, const golden_names *names,
                               const char *update_command, golden_error *error) {
    golden_buffer_puts(&job->json, "{\"command\": ");
    golden_put_json_string(&job->json, update_command);
    golden_buffer_puts(&job->json, ", \"failures\": [\n");
    for (size_t i = 0; i < names->count; i++) {
        golden_buffer_putc(&job->json, '{');
        golden_status status = page_add_failure(job, names->items[i], error);
        if (status)
            return status;
        golden_buffer_puts(&job->json, i + 1 < names->count ? "},\n" : "}\n");
    }
    golden_buffer_puts(&job->json, "]}\n");

    golden_buffer html = {0};
    golden_buffer_append(&html, page_before_data, sizeof page_before_data);
    page_put_json(&html, golden_buffer_text(&job->json));
    golden_buffer_append(&html, page_after_data, sizeof page_after_data);
    golden_status status = job->json.failed || html.failed
                               ? GOLDEN_FAIL_MEMORY(error)
                               : golden_file_save(path, html.data, html.nbytes, false, error);
    golden_buffer_free(&html);
    return status;
}

void tool_page_keep(const char *folder, const golden_record *record,
                    const golden_buffer parts[GOLDEN_PART_COUNT]) {
    golden_digest key;
    (void)tool_page_script_write(folder, record->name, record, parts, &key, NULL);
}

golden_status tool_page_write(const char *folder, const char *update_command, golden_error *error) {
    page_job job = {.folder = folder};
    golden_names names = {0};
    bool exists = false, ours = false;
    char *path = golden_format_string(NULL, "%s/" GOLDEN_PAGE_NAME, folder);
    golden_status status =
        path ? golden_results_list(folder, &names, error) : GOLDEN_FAIL_MEMORY(error);
    if (!status)
        status = tool_page_file_look(path, GOLDEN_PAGE_MARK, &exists, &ours, error);
    if (status)
        goto done;

    if (names.count == 0)
        status = ours ? golden_file_remove(path, error) : GOLDEN_OK;
    else if (exists && !ours)
        status = GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                             "%s: is not a review page, and is left as it is; move it, or choose "
                             "another results folder",
                             path);
    else
        status = page_save(&job, path, &names, update_command, error);
    if (!status) {
        golden_names_sort(&job.keys);
        status = tool_page_scripts_sweep(folder, &job.keys, error);
    }
done:
    golden_names_free(&job.keys);
    golden_buffer_free(&job.json);
    golden_names_free(&names);
    golden_release(NULL, path);
    return status;
}
