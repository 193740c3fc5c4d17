/* The results folder. A failure is NAME.record and, beside it, the files that the record lists.
 *
 * Threads and processes may share a folder. A file is replaced or removed only if a record lists
 * it, and no symbolic link below the folder is followed. A name needs only to be contained (see
 * name.h), so any relative file name will do. */
#ifndef GOLDEN_RESULTS_RESULTS_H
#define GOLDEN_RESULTS_RESULTS_H

#include "results/accept.h"
#include "results/name.h"
#include "results/record.h"

#ifndef GOLDEN_NO_POSIX

#define GOLDEN_RECORD_SUFFIX ".record"
/* The review page, and how it starts in every version. It goes when any record does. */
#define GOLDEN_PAGE_NAME "index.html"
#define GOLDEN_PAGE_MARK "<!DOCTYPE html><!-- golden review page -->"
/* Zero it, and set what you have. */
typedef struct golden_failure {
    const char *name;
    golden_record_kind kind;
    /* A file, memory or a frame; not a stream or a pipe. GOLDEN_INPUT_NONE, or a file that does
     * not exist, is a side that is missing. Files and memory are copied byte for byte, even if
     * they are not PNG. For GOLDEN_RECORD_BYTES both are hex text, and `actual` is the whole text
     * that would replace the golden. */
    golden_input expected, actual;
    /* Those of the comparison, or null for the defaults. A mask image must be readable again. */
    const golden_options *options;
    const golden_explanation *explanation; /* may be null */
    /* Null lets the files decide: "missing-golden", "missing-actual", "different",
     * "size-mismatch" or "error". Else a word such as "timeout", of up to 31 bytes. */
    const char *status;
    /* May be null, and may have several lines. Absolute paths in it are cut to their last part. */
    const char *message;
    bool unfit; /* `actual` may be looked at and must not be accepted: its renderer failed, say */
    /* May be null. Out: GOLDEN_OK, or why the actual picture could never pass as the golden. */
    golden_error *flaw;
} golden_failure;

/* Replaces the name's files, making the folder and its .gitignore if need be. Pictures are
 * compared again as they are copied, so that figures, diff image and digests belong together.
 * A file in the way that is not ours is GOLDEN_E_REFUSED, and is left as it is. */
golden_status golden_results_write(const char *folder, const golden_failure *failure,
                                   golden_error *error);

/* Replaces the name's files. parts[p] holds the bytes of each part that the record has. `log`,
 * unless it is null, is a file that is copied and added to the record. A folder
 * that is new or empty gets a .gitignore. A file in the way that is not ours is GOLDEN_E_REFUSED,
 * and is left as it is. */
golden_status golden_results_put(const char *folder, golden_record *record,
                                 const golden_buffer parts[GOLDEN_PART_COUNT], const char *log,
                                 golden_error *error);

/* Removes the name's files. With none, it costs one system call and makes no folder. */
golden_status golden_results_clear(const char *folder, const char *name,
                                   const golden_allocator *allocator, golden_error *error);

/* The same, but only while the record's actual file has this digest: a later failure stays. */
golden_status golden_results_retire(const char *folder, const char *name,
                                    const golden_digest *actual, golden_error *error);

/* Stands for a manifest or a folder in the records of a results folder, from wherever it is run. */
golden_digest golden_results_owner(const char *folder, const char *path);

/* After a run over all that `owner` stands for: removes the owner's records whose names are gone.
 */
golden_status golden_results_sweep(const char *folder, const char *owner,
                                   bool (*is_gone)(void *context, const char *name), void *context,
                                   golden_error *error);

/* Whether the folder has the .gitignore of a results folder, and whether a file is NAME.actual.png
 * or its like, beside a record of ours. When a call fails they say no, and fill `doubt`, which may
 * be null and is otherwise left as it is. */
bool golden_results_is_hidden(const char *folder, golden_error *doubt);
bool golden_results_is_part(const char *path, golden_error *doubt);

/* Adds the names that have a record, and sorts the list. A missing folder has none. */
golden_status golden_results_list(const char *folder, golden_names *names, golden_error *error);

/* Reads a name's record; release it with golden_record_free. Part `p` is then the file
 * FOLDER/NAME + golden_part_suffix(record->kind, p), if record->has[p]. */
golden_status golden_results_read(const char *folder, const char *name,
                                  const golden_allocator *allocator, golden_record *record,
                                  golden_error *error);

/* Appends a part that the record has. GOLDEN_E_REFUSED if its digest is not the record's. */
golden_status golden_results_load(const char *folder, const char *name, const golden_record *record,
                                  golden_part part, golden_buffer *out, golden_error *error);

/* Appends "golden-update --from FOLDER --goldens GOLDENS NAME", quoted for a shell. `goldens` and
 * `name` may be null, and are then left out. With `goldens`, --no-manifest is added if need be. */
void golden_put_update_command(golden_buffer *out, const char *folder, const char *goldens,
                               const char *name);

#endif
#endif
