/* The files that the review page owns. */
#include "review/page_files.h"

#include "base/base.h"
#include "os/os.h"
#include "review/base64.h"

#include <stdlib.h>
#include <string.h>

/* Not a hidden folder: some CI services leave those out of an artifact. */
#define SCRIPTS_FOLDER "index.files"
#define SCRIPTS_MARK "/* golden review pictures */\n"
#define SCRIPTS_NBYTES_MAX ((size_t)96 << 20)

const char *tool_page_part_name(golden_part part) {
    return part == GOLDEN_PART_EXPECTED ? "expected"
           : part == GOLDEN_PART_ACTUAL ? "actual"
                                        : "diff";
}

golden_status tool_page_file_look(const char *path, const char *mark, bool *exists, bool *ours,
                                  golden_error *error) {
    golden_file_info info;
    *exists = *ours = false;
    golden_status status = golden_file_look(path, false, &info, error);
    if (status)
        return status;
    *exists = info.kind != GOLDEN_FILE_MISSING;
    if (info.kind != GOLDEN_FILE_REGULAR)
        return GOLDEN_OK;

    golden_file file;
    status = golden_file_open(&file, path, error);
    if (status)
        return status;
    char start[64];
    size_t nbytes = 0;
    status = golden_file_read(&file, start, sizeof start, &nbytes, error);
    golden_file_close(&file);
    *ours = !status && nbytes >= strlen(mark) && memcmp(start, mark, strlen(mark)) == 0;
    return status;
}

/* Something else of that name, such as a link, is not ours to write through or to sweep. */
static golden_status scripts_folder_kind(const char *path, golden_file_kind *kind,
                                         golden_error *error) {
    golden_file_info info = {0};
    golden_status status = golden_file_look(path, false, &info, error);
    *kind = info.kind;
    return status;
}

static golden_digest scripts_key(const golden_record *record) {
    golden_sha256 hash;
    golden_sha256_begin(&hash);
    for (golden_part part = 0; part < GOLDEN_PART_MASK; part++) {
        const char *digest = record->digests[part].text;
        golden_sha256_add(&hash, digest, strlen(digest) + 1);
    }
    return golden_sha256_end(&hash);
}

/* Leaves `script` empty if a part is too large, gone or changed. */
static golden_status scripts_compose(golden_buffer *script, const char *folder, const char *name,
                                     const golden_record *record, golden_error *error) {
    golden_status status = GOLDEN_OK;
    golden_buffer file = {0};
    golden_buffer_printf(script, SCRIPTS_MARK "goldenFiles(\"%s\", {\n", scripts_key(record).text);
    for (golden_part part = 0; !status && part < GOLDEN_PART_MASK; part++) {
        if (!record->has[part])
            continue;
        golden_buffer_resize(&file, 0);
        status = golden_results_load(folder, name, record, part, &file, error);
        if (!status && script->nbytes + (uint64_t)file.nbytes / 3 * 4 > SCRIPTS_NBYTES_MAX)
            status = GOLDEN_E_LIMIT;
        if (status)
            break;
        golden_buffer_printf(script, "%s: \"", tool_page_part_name(part));
        tool_put_base64(script, file.data, file.nbytes);
        golden_buffer_puts(script, "\",\n");
    }
    golden_buffer_puts(script, "});\n");
    golden_buffer_free(&file);
    if (status == GOLDEN_E_LIMIT || status == GOLDEN_E_MISSING || status == GOLDEN_E_REFUSED) {
        golden_buffer_free(script);
        return GOLDEN_OK;
    }
    return !status && script->failed ? GOLDEN_FAIL_MEMORY(error) : status;
}

golden_status tool_page_script_write(const char *folder, const char *name,
                                     const golden_record *record, golden_digest *key,
                                     golden_error *error) {
    *key = (golden_digest){{0}};
    if (!record->has[GOLDEN_PART_EXPECTED] && !record->has[GOLDEN_PART_ACTUAL])
        return GOLDEN_OK;
    golden_buffer script = {0};
    golden_file_kind kind = GOLDEN_FILE_MISSING;
    bool exists = false, ours = false;
    golden_digest wanted = scripts_key(record);
    char *home = golden_format_string(NULL, "%s/" SCRIPTS_FOLDER, folder);
    char *path = golden_format_string(NULL, "%s/" SCRIPTS_FOLDER "/%s.js", folder, wanted.text);
    golden_status status =
        home && path ? scripts_folder_kind(home, &kind, error) : GOLDEN_FAIL_MEMORY(error);
    if (status || (kind != GOLDEN_FILE_MISSING && kind != GOLDEN_FILE_FOLDER))
        goto done;
    status = tool_page_file_look(path, SCRIPTS_MARK, &exists, &ours, error);
    if (!status && !exists)
        status = scripts_compose(&script, folder, name, record, error);
    if (!status && script.nbytes > 0 && kind == GOLDEN_FILE_MISSING)
        status = golden_folder_make(home, error);
    if (!status && script.nbytes > 0)
        status = golden_file_save(path, script.data, script.nbytes, false, error);
    if (!status && (ours || script.nbytes > 0))
        *key = wanted;
done:
    golden_buffer_free(&script);
    golden_release(NULL, path);
    golden_release(NULL, home);
    return status;
}

static int scripts_compare_key(const void *file_name, const void *key) {
    return strncmp(file_name, *(char *const *)key, GOLDEN_DIGEST_NDIGITS);
}

static golden_status scripts_sweep_entry(void *context, golden_entry *entry, golden_error *error) {
    const golden_names *keys = context;
    entry->enter = false;
    if (strspn(entry->name, "0123456789abcdef") != GOLDEN_DIGEST_NDIGITS ||
        strcmp(entry->name + GOLDEN_DIGEST_NDIGITS, ".js") != 0)
        return GOLDEN_OK;
    if (keys->count > 0 &&
        bsearch(entry->name, keys->items, keys->count, sizeof(char *), scripts_compare_key))
        return GOLDEN_OK;
    bool exists, ours;
    golden_status status = tool_page_file_look(entry->path, SCRIPTS_MARK, &exists, &ours, error);
    return !status && ours ? golden_file_remove(entry->path, error) : status;
}

golden_status tool_page_scripts_sweep(const char *folder, const golden_names *keys,
                                      golden_error *error) {
    golden_file_kind kind = GOLDEN_FILE_MISSING;
    char *home = golden_format_string(NULL, "%s/" SCRIPTS_FOLDER, folder);
    golden_status status =
        home ? scripts_folder_kind(home, &kind, error) : GOLDEN_FAIL_MEMORY(error);
    if (!status && kind == GOLDEN_FILE_FOLDER) {
        golden_names kept = *keys;
        status = golden_folder_walk(home, scripts_sweep_entry, &kept, NULL, error);
        if (keys->count == 0)
            golden_folder_remove_empty(home);
    }
    golden_release(NULL, home);
    return status;
}
