/* The table of goldens that this process has checked. */
#include "check/history.h"
#include "base/memory.h"
#include "base/table.h"
#include "check/medium.h"
#include "os/path.h"
#include "os/thread.h"
#include "results/results.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

/* What an update replaced: the file's path, and its bytes unless there was none. */
typedef struct golden_backup {
    golden_buffer path, bytes;
    bool existed;
} golden_backup;

typedef struct golden_past {
    golden_file_info file; /* when this changes, the rest is forgotten */
    bool passed;
    golden_digest failure; /* of the last frame that failed; empty if none has */
    golden_backup backup;
} golden_past;

/* Null when memory runs out. The entry is for use under the lock. */
static golden_past *golden_past_of(const golden_trial *trial) {
    static golden_table table;
    char path[GOLDEN_PATH_MAX], key[GOLDEN_PATH_MAX + GOLDEN_VARIANT_MAX + 2];
    const bool resolved = golden_path_resolve(trial->golden, path, NULL) == GOLDEN_OK;
    snprintf(key, sizeof key, "%s %s", trial->variant ? trial->variant : "",
             resolved ? path : trial->golden);
    golden_globals_enter();
    golden_past *past = golden_table_find(&table, key, sizeof *past);
    golden_globals_leave();
    return past;
}

/* Of the golden that counts. */
static golden_file_info golden_history_look(const golden_trial *trial) {
    golden_file_info info = {0};
    if (golden_variant_is_named(trial->variant) && trial->variant_path)
        (void)golden_file_look(trial->variant_path, true, &info, NULL);
    if (info.kind == GOLDEN_FILE_MISSING)
        (void)golden_file_look(trial->golden, true, &info, NULL);
    return info;
}

static bool golden_is_unchanged(const golden_file_info *a, const golden_file_info *b) {
    return a->kind == b->kind && a->inode == b->inode && a->nbytes == b->nbytes &&
           a->modified.seconds == b->modified.seconds &&
           a->modified.nanoseconds == b->modified.nanoseconds;
}

static golden_backup golden_backup_swap(golden_backup *place, golden_backup backup) {
    const golden_backup old = *place;
    *place = backup;
    return old;
}

static void golden_backup_free(golden_backup backup) {
    golden_buffer_free(&backup.path);
    golden_buffer_free(&backup.bytes);
}

static golden_digest golden_frame_digest(const golden_trial *trial) {
    golden_digest digest = {"unknown"};
    (void)golden_medium_of(trial)->digest(trial, trial->frame, &digest, NULL);
    return *digest.text ? digest : (golden_digest){"unknown"};
}

/* Results go by name alone, so this is keyed by their place. The caller holds the lock. */
static void golden_history_note_results(const golden_trial *trial, const char *out,
                                        const golden_past *past, golden_history *before) {
    static golden_table table;
    static bool any_failed;
    char path[GOLDEN_PATH_MAX], key[GOLDEN_PATH_MAX];
    any_failed |= !trial->result.pass;
    if (!any_failed)
        return;
    snprintf(path, sizeof path, "%s/%s" GOLDEN_RECORD_SUFFIX, out, trial->name);
    const bool resolved = golden_path_resolve(path, key, NULL) == GOLDEN_OK;
    const golden_past **failed =
        golden_table_find(&table, resolved ? key : path, sizeof(const golden_past *));
    before->guessed = !failed;
    before->shares_results = !failed || (*failed && *failed != past && *(*failed)->failure.text);
    if (failed && !trial->result.pass && !before->shares_results)
        *failed = past;
}

golden_history golden_history_add(const golden_trial *trial, const char *out) {
    const golden_file_info file = golden_history_look(trial);
    const bool pass = trial->result.pass;
    /* A pass is hashed only after a failure, and never under the lock. */
    golden_digest frame = pass ? (golden_digest){{0}} : golden_frame_digest(trial), failure = {{0}};
    golden_past *past = golden_past_of(trial);
    if (!past)
        return (golden_history){true, true, true, true};
    golden_history before = {0};
    golden_globals_enter();
    if (!golden_is_unchanged(&past->file, &file)) {
        golden_backup_free(past->backup);
        *past = (golden_past){.file = file};
    }
    golden_history_note_results(trial, out, past, &before);
    before.passed = past->passed;
    failure = past->failure;
    past->passed |= pass;
    past->failure = pass ? failure : frame;
    golden_globals_leave();
    if (pass && *failure.text)
        frame = golden_frame_digest(trial);
    before.failed = *failure.text && strcmp(failure.text, frame.text) != 0;
    return before;
}

void golden_history_add_update(const golden_trial *trial) {
    const golden_file_info file = golden_history_look(trial);
    const char *path = trial->destination ? trial->destination : trial->obsolete;
    const golden_buffer *old = &trial->parts[GOLDEN_PART_EXPECTED];
    golden_backup backup = {.path.allocator = golden_table_allocator(),
                            .bytes.allocator = golden_table_allocator(),
                            .existed = path == trial->used && trial->has[GOLDEN_PART_EXPECTED]};
    golden_buffer_puts(&backup.path, path);
    golden_buffer_append(&backup.bytes, old->data, backup.existed ? old->nbytes : 0);
    golden_past *past = golden_past_of(trial);
    golden_globals_enter();
    if (past) {
        backup = golden_backup_swap(&past->backup, backup);
        *past = (golden_past){.file = file, .passed = true, .backup = past->backup};
    }
    golden_globals_leave();
    golden_backup_free(backup);
}

bool golden_history_undo(const golden_trial *trial, size_t nroot) {
    golden_backup backup = {0};
    golden_past *past = golden_past_of(trial);
    golden_globals_enter();
    if (past)
        backup = golden_backup_swap(&past->backup, backup);
    golden_globals_leave();
    const char *path = golden_buffer_text(&backup.path);
    const golden_buffer *now =
        strcmp(path, trial->used) == 0 ? &trial->parts[GOLDEN_PART_EXPECTED] : NULL;
    const bool undone = *path && !backup.bytes.failed &&
                        (backup.existed ? golden_accept_replace(path, nroot, now, backup.bytes.data,
                                                                backup.bytes.nbytes, NULL)
                                        : golden_file_remove(path, NULL)) == GOLDEN_OK;
    golden_backup_free(backup);
    /* Any further frame of this name is refused too. */
    const golden_file_info file = golden_history_look(trial);
    golden_globals_enter();
    if (past)
        past->file = file;
    golden_globals_leave();
    return undone;
}

#endif
