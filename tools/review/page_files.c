/* The files that the review page owns. */
#include "review/page_files.h"

#include "base/base.h"
#include "os/os.h"
#include "review/base64.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Not a hidden folder: some CI services leave those out of an artifact. */
#define SCRIPTS_FOLDER "index.files"
#define SCRIPTS_MARK "/* golden review pictures */\n"
#define SCRIPTS_CALL "goldenFiles({\n"
#define SCRIPTS_NBYTES_MAX ((size_t)72 << 20) /* of the files in one script */
#define SCRIPTS_LOG_NBYTES ((size_t)1 << 16)  /* of a log's end */
#define SCRIPTS_LOG_CUT "[The start is left out here. The link \"log\" has it.]\n"
/* A file system takes whole, aligned pieces twice as fast as others. */
#define SCRIPTS_PIECE_NBYTES ((size_t)1 << 16)

const char *tool_page_part_name(golden_part part) {
    static const char *const names[GOLDEN_PART_COUNT] = {[GOLDEN_PART_EXPECTED] = "expected",
                                                         [GOLDEN_PART_ACTUAL] = "actual",
                                                         [GOLDEN_PART_DIFF] = "diff",
                                                         [GOLDEN_PART_SHARED] = "shared",
                                                         [GOLDEN_PART_LOG] = "log"};
    return names[part];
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

/* A link is not followed: what it leads to is not ours to write in or to sweep. */
static golden_status scripts_look(const char *path, golden_file_kind *kind, golden_error *error) {
    golden_file_info info = {0};
    golden_status status = golden_file_look(path, false, &info, error);
    *kind = info.kind;
    return status;
}

/* The script of one record. */
typedef struct scripts_job {
    const char *folder, *name;
    const golden_record *record;
    const golden_buffer *parts; /* null: they are still to be read */
    golden_digest key;
    char *home, *path;
} scripts_job;

static bool scripts_carries(const golden_record *record, golden_part part) {
    return record->has[part] && tool_page_part_name(part);
}

/* Empty if there is nothing to carry. The way that a script calls the page is part of its key. */
static golden_digest scripts_key(const golden_record *record) {
    bool wanted = false;
    golden_sha256 hash;
    golden_sha256_begin(&hash);
    golden_sha256_add(&hash, SCRIPTS_CALL, strlen(SCRIPTS_CALL));
    for (golden_part part = 0; part < GOLDEN_PART_COUNT; part++) {
        const char *digest = scripts_carries(record, part) ? record->digests[part].text : "";
        golden_sha256_add(&hash, digest, strlen(digest) + 1);
        wanted = wanted || *digest;
    }
    return wanted ? golden_sha256_end(&hash) : (golden_digest){{0}};
}

golden_status tool_page_flush(golden_replacement *file, golden_buffer *text, golden_error *error) {
    const golden_status status = text->failed
                                     ? GOLDEN_FAIL_MEMORY(error)
                                     : golden_replace_write(file, text->data, text->nbytes, error);
    golden_buffer_resize(text, 0);
    return status;
}

/* The text goes out a piece at a time, through one buffer that stays in the CPU's cache. */
static golden_status scripts_put_part(golden_replacement *file, golden_buffer *text,
                                      const golden_buffer *part, golden_error *error) {
    golden_status status = GOLDEN_OK;
    for (size_t at = 0; !status && !text->failed && at < part->nbytes;) {
        const size_t room = SCRIPTS_PIECE_NBYTES - GOLDEN_MIN(text->nbytes, SCRIPTS_PIECE_NBYTES);
        const size_t nbytes = GOLDEN_MIN(part->nbytes - at, (room + 3) / 4 * 3);
        tool_put_base64(text, part->data + at, nbytes);
        at += nbytes;
        if (text->nbytes < SCRIPTS_PIECE_NBYTES)
            continue;
        const size_t nleft = text->nbytes - SCRIPTS_PIECE_NBYTES;
        status = golden_replace_write(file, text->data, SCRIPTS_PIECE_NBYTES, error);
        memmove(text->data, text->data + SCRIPTS_PIECE_NBYTES, nleft);
        golden_buffer_resize(text, nleft);
    }
    return status;
}

static golden_status scripts_save(const scripts_job *job, const golden_buffer *parts,
                                  golden_error *error) {
    golden_replacement file;
    golden_buffer text = {0};
    golden_status status = golden_replace_begin(&file, job->path, error);
    golden_buffer_puts(&text, SCRIPTS_MARK SCRIPTS_CALL);
    for (golden_part part = 0; part < GOLDEN_PART_COUNT; part++) {
        if (!scripts_carries(job->record, part))
            continue;
        golden_buffer_printf(&text, "%s: \"", tool_page_part_name(part));
        if (!status)
            status = scripts_put_part(&file, &text, &parts[part], error);
        golden_buffer_puts(&text, "\",\n");
    }
    golden_buffer_puts(&text, "});\n");
    if (!status)
        status = tool_page_flush(&file, &text, error);
    if (!status)
        status = golden_replace_commit(&file, false, error);
    golden_replace_abandon(&file);
    golden_buffer_free(&text);
    return status;
}

/* Appends the end of the log. All of it is read, to see that it is the one that the record lists.
 */
static golden_status scripts_load_log(const scripts_job *job, golden_buffer *out,
                                      golden_error *error) {
    char path[GOLDEN_PATH_MAX], piece[1 << 14];
    golden_file_info info;
    golden_file file;
    snprintf(path, sizeof path, "%s/%s%s", job->folder, job->name,
             golden_part_suffix(job->record->kind, GOLDEN_PART_LOG));
    golden_status status = golden_file_look(path, false, &info, error);
    if (!status)
        status = info.kind == GOLDEN_FILE_REGULAR ? golden_file_open(&file, path, error)
                                                  : GOLDEN_E_MISSING;
    if (status)
        return status;
    uint64_t nskipped = GOLDEN_MAX(info.nbytes, SCRIPTS_LOG_NBYTES) - SCRIPTS_LOG_NBYTES;
    golden_buffer_puts(out, nskipped > 0 ? SCRIPTS_LOG_CUT : "");
    golden_sha256 hash;
    golden_sha256_begin(&hash);
    size_t nbytes = 0;
    while (!(status = golden_file_read(&file, piece, sizeof piece, &nbytes, error)) && nbytes > 0) {
        const size_t start = (size_t)GOLDEN_MIN(nskipped, nbytes);
        golden_sha256_add(&hash, piece, nbytes);
        golden_buffer_append(out, piece + start, nbytes - start);
        nskipped -= start;
    }
    golden_file_close(&file);
    if (status || out->failed)
        return status ? status : GOLDEN_FAIL_MEMORY(error);
    const golden_digest digest = golden_sha256_end(&hash);
    return strcmp(digest.text, job->record->digests[GOLDEN_PART_LOG].text) == 0 ? GOLDEN_OK
                                                                                : GOLDEN_E_REFUSED;
}

/* Empties the key if the parts are too large, gone or changed, or if the folder is not ours. */
static golden_status scripts_make(scripts_job *job, golden_error *error) {
    golden_buffer loaded[GOLDEN_PART_COUNT] = {{0}};
    golden_buffer parts[GOLDEN_PART_COUNT] = {{0}};
    golden_file_kind kind = GOLDEN_FILE_MISSING;
    golden_status status = scripts_look(job->home, &kind, error);
    bool possible = kind == GOLDEN_FILE_MISSING || kind == GOLDEN_FILE_FOLDER;
    uint64_t nbytes = 0;
    for (golden_part part = 0; !status && possible && part < GOLDEN_PART_COUNT; part++) {
        if (!scripts_carries(job->record, part))
            continue;
        /* A log goes to its file as it comes, and is never in memory. */
        const bool at_hand = job->parts && part != GOLDEN_PART_LOG;
        if (part == GOLDEN_PART_LOG)
            status = scripts_load_log(job, &loaded[part], error);
        else if (!at_hand)
            status = golden_results_load(job->folder, job->name, job->record, part, &loaded[part],
                                         error);
        parts[part] = at_hand ? job->parts[part] : loaded[part];
        nbytes += parts[part].nbytes;
        possible = status != GOLDEN_E_LIMIT && status != GOLDEN_E_MISSING &&
                   status != GOLDEN_E_REFUSED && nbytes <= SCRIPTS_NBYTES_MAX;
    }
    if (!possible) {
        job->key = (golden_digest){{0}};
        status = GOLDEN_OK;
    } else {
        if (!status && kind == GOLDEN_FILE_MISSING)
            status = golden_folder_make(job->home, error);
        if (!status)
            status = scripts_save(job, parts, error);
    }
    for (golden_part part = 0; part < GOLDEN_PART_COUNT; part++)
        golden_buffer_free(&loaded[part]);
    return status;
}

golden_status tool_page_script_write(const char *folder, const char *name,
                                     const golden_record *record, const golden_buffer *parts,
                                     golden_digest *key, golden_error *error) {
    scripts_job job = {folder, name, record, parts, scripts_key(record), NULL, NULL};
    *key = job.key;
    if (!job.key.text[0])
        return GOLDEN_OK;
    job.home = golden_format_string(NULL, "%s/" SCRIPTS_FOLDER, folder);
    job.path = golden_format_string(NULL, "%s/" SCRIPTS_FOLDER "/%s.js", folder, job.key.text);
    golden_file_kind kind = GOLDEN_FILE_MISSING;
    golden_status status =
        job.home && job.path ? scripts_look(job.path, &kind, error) : GOLDEN_FAIL_MEMORY(error);
    /* A file of this name can only be this script, so it is not opened. */
    if (!status && kind == GOLDEN_FILE_MISSING)
        status = scripts_make(&job, error);
    const bool ready = !status && (kind == GOLDEN_FILE_MISSING || kind == GOLDEN_FILE_REGULAR);
    *key = ready ? job.key : (golden_digest){{0}};
    golden_release(NULL, job.path);
    golden_release(NULL, job.home);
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
    golden_status status = home ? scripts_look(home, &kind, error) : GOLDEN_FAIL_MEMORY(error);
    if (!status && kind == GOLDEN_FILE_FOLDER) {
        golden_names kept = *keys;
        status = golden_folder_walk(home, scripts_sweep_entry, &kept, NULL, error);
        if (keys->count == 0)
            golden_folder_remove_empty(home);
    }
    golden_release(NULL, home);
    return status;
}
