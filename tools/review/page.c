/* Writing the review page: the sources in web/, round the records as JSON. */
#include "review/page.h"

#include "base/base.h"
#include "check/check.h"
#include "os/os.h"
#include "review/page_data.h"
#include "review/page_files.h"
#include "review_page.h"

#include <string.h>

/* The data is written out whenever it has grown to this, so memory does not grow with it. */
#define PAGE_PIECE_NBYTES ((size_t)1 << 16)

typedef struct page_job {
    const char *folder;
    const golden_route *override;
    golden_buffer json; /* of one failure */
    golden_buffer html; /* not yet written */
    golden_names keys;  /* of the scripts in use */
} page_job;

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

static golden_status page_add_failure(page_job *job, const char *name, golden_error *error) {
    golden_record record;
    golden_digest key = {{0}};
    golden_status status = golden_results_read(job->folder, name, NULL, &record, error);
    if (status == GOLDEN_E_MEMORY || status == GOLDEN_E_READ)
        return status;
    if (status) {
        /* One bad record hides neither itself nor the rest. Its error would name the folder. */
        record = (golden_record){.status = "error",
                                 .message = "Its record is damaged, or is from a later version. "
                                            "Run the test again."};
    }
    status = tool_page_script_write(job->folder, name, &record, NULL, &key, error);
    if (!status && key.text[0])
        status = golden_names_add(&job->keys, key.text, GOLDEN_DIGEST_NDIGITS, error);
    golden_buffer_resize(&job->json, 0);
    tool_page_put_failure(&job->json, name, &record, key.text, job->override);
    page_put_json(&job->html, golden_buffer_text(&job->json));
    golden_record_free(&record);
    return !status && job->json.failed ? GOLDEN_FAIL_MEMORY(error) : status;
}

/* The page's own text is written from where it lies in the program, with no copy. */
static golden_status page_save(page_job *job, const char *path, const golden_names *names,
                               golden_error *error) {
    golden_replacement file;
    golden_status status = golden_replace_begin(&file, path, error);
    if (!status)
        status = golden_replace_write(&file, page_before_data, sizeof page_before_data, error);
    golden_buffer_puts(&job->html, "{\"failures\": [\n");
    for (size_t i = 0; !status && i < names->count; i++) {
        const bool last = i + 1 == names->count;
        status = page_add_failure(job, names->items[i], error);
        golden_buffer_puts(&job->html, last ? "\n]}\n" : ",\n");
        if (!status && (last || job->html.nbytes >= PAGE_PIECE_NBYTES))
            status = tool_page_flush(&file, &job->html, error);
    }
    if (!status)
        status = golden_replace_write(&file, page_after_data, sizeof page_after_data, error);
    if (!status)
        status = golden_replace_commit(&file, false, error);
    golden_replace_abandon(&file);
    return status;
}

void tool_page_keep(const char *folder, const golden_record *record,
                    const golden_buffer parts[GOLDEN_PART_COUNT]) {
    golden_digest key;
    (void)tool_page_script_write(folder, record->name, record, parts, &key, NULL);
}

golden_status tool_page_update(const char *folder, const golden_route *override,
                               golden_error *error) {
    page_job job = {.folder = folder, .override = override};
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
        status = page_save(&job, path, &names, error);
    if (!status) {
        golden_names_sort(&job.keys);
        status = tool_page_scripts_sweep(folder, &job.keys, error);
    }
done:
    golden_names_free(&job.keys);
    golden_buffer_free(&job.json);
    golden_buffer_free(&job.html);
    golden_names_free(&names);
    golden_release(NULL, path);
    return status;
}
