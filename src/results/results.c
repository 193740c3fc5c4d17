/* The files of a results folder: whose they are, and putting, reading and removing them.
 *
 * A record is written before the files that it lists and removed after them, so a writer that is
 * killed leaves no file that a record does not claim. */
#include "results/results.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "os/folder.h"
#include "os/guard.h"
#include "os/path.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

/* FOLDER/NAME, with room for any suffix. */
typedef struct golden_place {
    char path[GOLDEN_PATH_MAX];
    size_t folder_length, length;
    const golden_allocator *allocator;
} golden_place;

#define GOLDEN_SUFFIX_ROOM sizeof ".expected.png"
#define GOLDEN_FILE_NAME_MAX 255

static golden_status golden_place_find(golden_place *place, const char *folder, const char *name,
                                       const golden_allocator *allocator, golden_error *error) {
    if (*folder == '\0')
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "the results folder's path is empty");
    if (!golden_name_is_contained(name))
        return GOLDEN_FAIL(error, GOLDEN_E_NAME, "%s: this name would leave the results folder",
                           name);
    place->allocator = allocator;
    place->folder_length = strlen(folder);
    place->length = place->folder_length + 1 + strlen(name);
    if (place->length + GOLDEN_SUFFIX_ROOM > sizeof place->path)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "%s/%s: the path is too long", folder, name);
    snprintf(place->path, sizeof place->path, "%s/%s", folder, name);
    return GOLDEN_OK;
}

/* Good until the next call. */
static const char *golden_place_path(golden_place *place, const char *suffix) {
    memcpy(place->path + place->length, suffix, strlen(suffix) + 1);
    return place->path;
}

static const char *golden_place_part(golden_place *place, const golden_record *record,
                                     size_t part) {
    return golden_place_path(place, golden_part_suffix(record->kind, (golden_part)part));
}

/* Anything but a regular file is GOLDEN_E_MISSING: a link may lead anywhere, and a pipe may never
 * end. */
static golden_status golden_results_need_regular(const char *path, golden_error *error) {
    golden_file_info info;
    const golden_status status = golden_file_look(path, false, &info, error);
    if (status != GOLDEN_OK || info.kind == GOLDEN_FILE_REGULAR)
        return status;
    return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "%s: %s", path,
                       info.kind == GOLDEN_FILE_MISSING ? "no such file" : "not a regular file");
}

/* Reads the first bytes of a regular file. */
static golden_status golden_results_peek(const char *path, char *start, size_t capacity,
                                         size_t *nbytes, golden_error *error) {
    golden_file file;
    golden_status status = golden_results_need_regular(path, error);
    if (status == GOLDEN_OK)
        status = golden_file_open(&file, path, error);
    if (status != GOLDEN_OK)
        return status;
    status = golden_file_read(&file, start, capacity, nbytes, error);
    golden_file_close(&file);
    return status;
}

/* GOLDEN_E_MISSING unless the file is there and starts as a record. */
static golden_status golden_results_need_record(const char *path, golden_error *error) {
    char start[32];
    size_t nbytes = 0;
    const golden_status status = golden_results_peek(path, start, sizeof start, &nbytes, error);
    if (status == GOLDEN_OK && !golden_record_is_ours(start, nbytes))
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING, "%s: not a record of a failure", path);
    return status;
}

static golden_status golden_place_read(golden_place *place, golden_record *record,
                                       golden_error *error) {
    const char *path = golden_place_path(place, GOLDEN_RECORD_SUFFIX);
    golden_buffer text = {.allocator = place->allocator};
    memset(record, 0, sizeof *record);
    golden_status status = golden_results_need_record(path, error);
    if (status == GOLDEN_OK)
        status = golden_file_load(path, GOLDEN_RECORD_NBYTES_MAX, &text, error);
    if (status == GOLDEN_OK) {
        status = golden_record_parse(text.data, text.nbytes, place->allocator, record, error);
        if (status != GOLDEN_OK)
            golden_error_prefix(error, path);
    }
    golden_buffer_free(&text);
    return status;
}

static golden_status golden_place_remove_listed(golden_place *place, const golden_record *record,
                                                golden_error *error) {
    for (size_t part = 0; part < GOLDEN_PART_COUNT; part++) {
        if (!record->has[part])
            continue;
        const char *path = golden_place_part(place, record, part);
        golden_status status = golden_results_need_regular(path, error);
        if (status == GOLDEN_OK)
            status = golden_file_remove(path, error);
        if (status != GOLDEN_OK && status != GOLDEN_E_MISSING)
            return status;
    }
    return golden_file_remove(golden_place_path(place, GOLDEN_RECORD_SUFFIX), error);
}

/* A page that outlived a record would show one frame, while its command accepts the next. */
static golden_status golden_place_remove_page(const golden_place *place, golden_error *error) {
    char path[GOLDEN_PATH_MAX], start[sizeof GOLDEN_PAGE_MARK - 1];
    size_t nbytes = 0;
    snprintf(path, sizeof path, "%.*s/" GOLDEN_PAGE_NAME, (int)place->folder_length, place->path);
    golden_status status = golden_results_peek(path, start, sizeof start, &nbytes, error);
    if (status == GOLDEN_OK && nbytes == sizeof start &&
        memcmp(start, GOLDEN_PAGE_MARK, nbytes) == 0)
        status = golden_file_remove(path, error);
    return status == GOLDEN_E_MISSING ? GOLDEN_OK : status;
}

/* The folder must be locked. `actual` may be null. */
static golden_status golden_place_empty(golden_place *place, const golden_digest *actual,
                                        golden_error *error) {
    golden_error cause;
    golden_status status = golden_refuse_linked_folders(place->path, place->folder_length, error);
    if (status != GOLDEN_OK)
        return status;
    /* Not on the stack, which the caller's record has had its share of. */
    golden_record *old = golden_allocate(place->allocator, 1, sizeof *old);
    if (!old)
        return GOLDEN_FAIL_MEMORY(error);
    status = golden_place_read(place, old, &cause);
    if (status == GOLDEN_E_MISSING) {
        status = GOLDEN_OK;
    } else if (status == GOLDEN_OK &&
               (!actual || strcmp(actual->text, old->digests[GOLDEN_PART_ACTUAL].text) == 0)) {
        status = golden_place_remove_listed(place, old, &cause);
        if (status == GOLDEN_OK)
            status = golden_place_remove_page(place, &cause);
    }
    golden_record_free(old);
    golden_release(place->allocator, old);
    if (status == GOLDEN_OK)
        return status;
    return GOLDEN_FAIL(error, status, "%s%s", cause.message,
                       status == GOLDEN_E_SYNTAX ? "; remove it and its images" : "");
}

/* Ends the use of the place. */
static void golden_place_remove_folders(golden_place *place) {
    for (size_t end = place->length - 1; end > place->folder_length; end--) {
        if (place->path[end] != '/')
            continue;
        place->path[end] = '\0';
        if (!golden_folder_remove_empty(place->path))
            return;
    }
}

static golden_status golden_results_remove(const char *folder, const char *name,
                                           const golden_digest *actual,
                                           const golden_allocator *allocator, golden_error *error) {
    golden_place place;
    golden_file_info info;
    golden_lock lock = {0};
    golden_status status = golden_place_find(&place, folder, name, allocator, error);
    if (status != GOLDEN_OK)
        return status;
    const char *record = golden_place_path(&place, GOLDEN_RECORD_SUFFIX);
    status = golden_file_look(record, false, &info, error);
    /* A name too long for a record has none to remove. */
    if (status != GOLDEN_OK && strlen(strrchr(record, '/') + 1) > GOLDEN_FILE_NAME_MAX)
        return GOLDEN_OK;
    if (status != GOLDEN_OK || info.kind != GOLDEN_FILE_REGULAR)
        return status;
    status = golden_lock_take(&lock, folder, NULL, error);
    if (status == GOLDEN_OK)
        status = golden_place_empty(&place, actual, error);
    if (status == GOLDEN_OK)
        golden_place_remove_folders(&place);
    golden_lock_release(&lock);
    return status;
}

golden_status golden_results_clear(const char *folder, const char *name,
                                   const golden_allocator *allocator, golden_error *error) {
    return golden_results_remove(folder, name, NULL, allocator, error);
}

golden_status golden_results_retire(const char *folder, const char *name,
                                    const golden_digest *actual, golden_error *error) {
    return golden_results_remove(folder, name, actual, NULL, error);
}

/* ---- Recognising ----------------------------------------------------------------------------- */

#define GOLDEN_IGNORE_ALL "*\n"
#define GOLDEN_IGNORE_ALL_NBYTES (sizeof GOLDEN_IGNORE_ALL - 1)

bool golden_results_is_hidden(const char *folder, golden_error *trouble) {
    char path[GOLDEN_PATH_MAX];
    golden_file_info info;
    golden_buffer text = {0};
    snprintf(path, sizeof path, "%s/.gitignore", folder);
    const bool hidden =
        golden_file_look(path, false, &info, trouble) == GOLDEN_OK &&
        info.kind == GOLDEN_FILE_REGULAR && info.nbytes == GOLDEN_IGNORE_ALL_NBYTES &&
        golden_file_load(path, GOLDEN_IGNORE_ALL_NBYTES, &text, trouble) == GOLDEN_OK &&
        strcmp(golden_buffer_text(&text), GOLDEN_IGNORE_ALL) == 0;
    golden_buffer_free(&text);
    return hidden;
}

/* The length of the path without its part's suffix, or 0 if it has none. */
static size_t golden_results_stem(const char *path) {
    const size_t length = strlen(path);
    for (golden_record_kind kind = GOLDEN_RECORD_IMAGE; kind <= GOLDEN_RECORD_BYTES; kind++) {
        for (golden_part part = 0; part < GOLDEN_PART_COUNT; part++) {
            const char *suffix = golden_part_suffix(kind, part);
            const size_t stem = length - GOLDEN_MIN(length, strlen(suffix));
            if (strcmp(path + stem, suffix) == 0)
                return stem;
        }
    }
    return 0;
}

bool golden_results_is_part(const char *path, golden_error *trouble) {
    char record[GOLDEN_PATH_MAX];
    golden_error why;
    const size_t stem = golden_results_stem(path);
    if (stem == 0)
        return false;
    snprintf(record, sizeof record, "%.*s" GOLDEN_RECORD_SUFFIX, (int)stem, path);
    const golden_status status = golden_results_need_record(record, &why);
    if (status != GOLDEN_OK && status != GOLDEN_E_MISSING && trouble)
        *trouble = why;
    return status == GOLDEN_OK;
}

/* ---- Putting --------------------------------------------------------------------------------- */

static golden_status golden_results_note_file(void *context, const char *name,
                                              golden_error *error) {
    (void)context;
    (void)error;
    return strncmp(name, ".golden-", strlen(".golden-")) == 0 ? GOLDEN_OK : GOLDEN_E_REFUSED;
}

bool golden_results_holds(const char *folder, const char *path) {
    char way[GOLDEN_PATH_MAX];
    return golden_path_relative(folder, path, way, NULL) != GOLDEN_OK ||
           (strcmp(way, "..") != 0 && strncmp(way, "../", 3) != 0 && !golden_is_absolute(way));
}

/* "*" would hide the user's own work, in a folder that holds any, in the working folder, or in one
 * that is meant for goldens. */
golden_status golden_results_hide(const char *folder, const char *golden, golden_error *error) {
    char path[GOLDEN_PATH_MAX];
    if (golden_folder_scan(folder, golden_results_note_file, NULL, NULL) != GOLDEN_OK ||
        golden_results_holds(folder, ".") || (golden && golden_results_holds(folder, golden)))
        return GOLDEN_OK;
    snprintf(path, sizeof path, "%s/.gitignore", folder);
    return golden_file_save(path, GOLDEN_IGNORE_ALL, GOLDEN_IGNORE_ALL_NBYTES, false, error);
}

static golden_status golden_results_need_vacant(const char *path, golden_error *error) {
    golden_file_info info;
    const golden_status status = golden_file_look(path, false, &info, error);
    if (status != GOLDEN_OK || info.kind == GOLDEN_FILE_MISSING)
        return status;
    return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                       "%s: is in the way, and no record says that golden wrote it; move it, or "
                       "choose another results folder",
                       path);
}

/* Hashes a file, and copies it too unless `to` is null. */
static golden_status golden_results_pump(const char *from, const char *to, golden_digest *digest,
                                         golden_error *error) {
    char piece[16384];
    golden_file file;
    golden_replacement copy = {.fd = -1};
    golden_sha256 hash;
    golden_sha256_begin(&hash);
    golden_status status = golden_file_open(&file, from, error);
    if (status != GOLDEN_OK)
        return status;
    if (to)
        status = golden_replace_begin(&copy, to, error);
    for (size_t nbytes = 1; status == GOLDEN_OK && nbytes > 0;) {
        status = golden_file_read(&file, piece, sizeof piece, &nbytes, error);
        if (status == GOLDEN_OK)
            golden_sha256_add(&hash, piece, nbytes);
        if (status == GOLDEN_OK && to)
            status = golden_replace_write(&copy, piece, nbytes, error);
    }
    if (status == GOLDEN_OK && to)
        status = golden_replace_commit(&copy, false, error);
    if (to)
        golden_replace_abandon(&copy);
    golden_file_close(&file);
    *digest = golden_sha256_end(&hash);
    return status;
}

typedef struct golden_parts_writer {
    golden_place *place;
    const golden_record *record;
    const golden_buffer *parts;
    const char *log;
    const golden_meanwhile *meanwhile;
    golden_status status;
    golden_error *error;
} golden_parts_writer;

static void golden_write_parts(golden_parts_writer *it) {
    golden_digest digest;
    for (size_t part = 0; part < GOLDEN_PART_COUNT && it->status == GOLDEN_OK; part++) {
        const char *path = golden_place_part(it->place, it->record, part);
        if (part == GOLDEN_PART_LOG && it->log)
            it->status = golden_results_pump(it->log, path, &digest, it->error);
        else if (it->record->has[part])
            it->status = golden_file_save(path, it->parts[part].data, it->parts[part].nbytes, false,
                                          it->error);
    }
}

static void golden_write_parts_aside(void *context, uint32_t half, unsigned thread) {
    golden_parts_writer *it = context;
    (void)thread;
    if (half)
        golden_write_parts(it);
    else
        it->meanwhile->run(it->meanwhile->context);
}

static golden_status golden_place_fill(golden_place *place, const golden_record *record,
                                       const golden_buffer *text, const golden_buffer *parts,
                                       const char *log, const golden_meanwhile *meanwhile,
                                       golden_error *error) {
    golden_status status = GOLDEN_OK;
    for (size_t part = 0; part < GOLDEN_PART_COUNT && status == GOLDEN_OK; part++)
        if (record->has[part])
            status = golden_results_need_vacant(golden_place_part(place, record, part), error);
    const char *path = golden_place_path(place, GOLDEN_RECORD_SUFFIX);
    if (status == GOLDEN_OK)
        status = golden_results_need_vacant(path, error);
    if (status == GOLDEN_OK)
        status = golden_folder_make_above(path, error);
    if (status == GOLDEN_OK)
        status = golden_file_save(path, text->data, text->nbytes, false, error);
    if (status != GOLDEN_OK)
        return status;
    golden_parts_writer writer = {place, record, parts, log, meanwhile, GOLDEN_OK, error};
    if (meanwhile)
        golden_helper_share(meanwhile->helper, golden_write_parts_aside, &writer, 2);
    else
        golden_write_parts(&writer);
    if (writer.status != GOLDEN_OK)
        (void)golden_place_remove_listed(place, record, NULL);
    return writer.status;
}

golden_status golden_results_put(const char *folder, golden_record *record,
                                 const golden_buffer parts[GOLDEN_PART_COUNT], const char *log,
                                 const golden_meanwhile *meanwhile, golden_error *error) {
    const golden_allocator *allocator = record->options.allocator;
    golden_place place;
    golden_lock lock = {0};
    golden_buffer text = {.allocator = allocator};
    golden_status status = golden_place_find(&place, folder, record->name, allocator, error);
    record->has[GOLDEN_PART_LOG] |= log != NULL;
    if (status == GOLDEN_OK && log)
        status = golden_results_pump(log, NULL, &record->digests[GOLDEN_PART_LOG], error);
    golden_record_format(&text, record);
    if (status == GOLDEN_OK && text.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK && text.nbytes > GOLDEN_RECORD_NBYTES_MAX)
        status = GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                             "%s: too many masks for a record; use a mask image", record->name);
    if (status == GOLDEN_OK)
        status = golden_folder_make(folder, error);
    if (status == GOLDEN_OK)
        status = golden_lock_take(&lock, folder, NULL, error);
    if (status == GOLDEN_OK)
        status = golden_results_hide(folder, record->golden, error);
    if (status == GOLDEN_OK)
        status = golden_place_empty(&place, NULL, error);
    if (status == GOLDEN_OK)
        status = golden_place_fill(&place, record, &text, parts, log, meanwhile, error);
    golden_lock_release(&lock);
    golden_buffer_free(&text);
    return status;
}

/* ---- Reading --------------------------------------------------------------------------------- */

static golden_status golden_results_visit(void *context, golden_entry *entry, golden_error *error) {
    const size_t length = strlen(entry->relative), nsuffix = sizeof GOLDEN_RECORD_SUFFIX - 1;
    if (strcmp(entry->name, ".git") == 0)
        entry->enter = false;
    if (length < nsuffix || strcmp(entry->relative + length - nsuffix, GOLDEN_RECORD_SUFFIX) != 0)
        return GOLDEN_OK;
    const golden_status status = golden_results_need_record(entry->path, error);
    if (status == GOLDEN_OK)
        return golden_names_add(context, entry->relative, length - nsuffix, error);
    return status == GOLDEN_E_MISSING ? GOLDEN_OK : status;
}

golden_status golden_results_list(const char *folder, golden_names *names, golden_error *error) {
    golden_file_info info;
    golden_lock lock = {0};
    golden_status status = golden_file_look(folder, true, &info, error);
    if (status != GOLDEN_OK || info.kind == GOLDEN_FILE_MISSING)
        return status;
    /* The lock keeps folders from vanishing under the walk. */
    status = golden_lock_take(&lock, folder, NULL, error);
    if (status == GOLDEN_OK)
        status = golden_folder_walk(folder, golden_results_visit, names, names->allocator, error);
    golden_lock_release(&lock);
    golden_names_sort(names);
    return status;
}

golden_status golden_results_read(const char *folder, const char *name,
                                  const golden_allocator *allocator, golden_record *record,
                                  golden_error *error) {
    golden_place place;
    memset(record, 0, sizeof *record);
    const golden_status status = golden_place_find(&place, folder, name, allocator, error);
    return status == GOLDEN_OK ? golden_place_read(&place, record, error) : status;
}

golden_digest golden_results_owner(const char *folder, const char *path) {
    char relative[GOLDEN_PATH_MAX];
    if (golden_path_relative(folder, path, relative, NULL) == GOLDEN_OK)
        path = relative;
    golden_digest digest = golden_sha256_of(path, strlen(path));
    digest.text[16] = '\0';
    return digest;
}

golden_status golden_results_sweep(const char *folder, const char *const *owners, size_t nowners,
                                   bool (*is_gone)(void *context, const char *name), void *context,
                                   golden_error *error) {
    golden_names names = {0}, ours = {0};
    golden_status status = golden_results_list(folder, &names, error);
    for (size_t i = 0; i < nowners && names.count > 0 && status == GOLDEN_OK; i++) {
        const golden_digest owner = golden_results_owner(folder, owners[i]);
        status = golden_names_add(&ours, owner.text, strlen(owner.text), error);
    }
    golden_names_sort(&ours);
    for (size_t i = 0; i < names.count && status == GOLDEN_OK; i++) {
        golden_record record;
        const char *name = names.items[i];
        if (!is_gone(context, name) || golden_results_read(folder, name, NULL, &record, NULL))
            continue;
        if (record.owner && golden_names_have(&ours, record.owner) &&
            strcmp(record.name, name) == 0)
            status =
                golden_results_retire(folder, name, &record.digests[GOLDEN_PART_ACTUAL], error);
        golden_record_free(&record);
    }
    golden_names_free(&ours);
    golden_names_free(&names);
    return status;
}

golden_status golden_results_load(const char *folder, const char *name, const golden_record *record,
                                  golden_part part, golden_buffer *out, golden_error *error) {
    golden_place place;
    golden_status status = golden_place_find(&place, folder, name, NULL, error);
    if (status != GOLDEN_OK)
        return status;
    const char *path = golden_place_part(&place, record, part);
    const size_t start = out->nbytes;
    status = golden_results_need_regular(path, error);
    if (status == GOLDEN_OK)
        status = golden_file_load(path, GOLDEN_STORE_NBYTES_MAX, out, error);
    if (status != GOLDEN_OK)
        return status;
    const golden_digest digest =
        golden_sha256_of(golden_buffer_text(out) + start, out->nbytes - start);
    if (strcmp(digest.text, record->digests[part].text) == 0)
        return GOLDEN_OK;
    golden_buffer_resize(out, start);
    return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                       "%s: has changed since the comparison (its SHA-256 hash is not the "
                       "record's); run the test again",
                       path);
}

#endif
