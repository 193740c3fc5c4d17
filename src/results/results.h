/* The results folder. A failure is NAME.record and, beside it, the files that the record lists.
 *
 * Threads and processes may share a folder. A file is replaced or removed only if a record lists
 * it, and no symbolic link below the folder is followed. A name needs only to be contained (see
 * name.h), so any relative file name will do. */
#ifndef GOLDEN_RESULTS_RESULTS_H
#define GOLDEN_RESULTS_RESULTS_H

#include "results/accept.h"
#include "os/helper.h"
#include "results/name.h"
#include "results/record.h"

#ifndef GOLDEN_NO_POSIX

#define GOLDEN_RECORD_SUFFIX ".record"
/* The review page, and how it starts in every version. It goes when any record does. */
#define GOLDEN_PAGE_NAME "index.html"
#define GOLDEN_PAGE_MARK "<!DOCTYPE html><!-- golden review page -->"

/* What this thread does once a record is in place, while the helper writes its parts. */
typedef struct golden_meanwhile {
    void (*run)(void *context);
    void *context;
    golden_helper *helper;
} golden_meanwhile;

/* Replaces the name's files. parts[p] holds the bytes of each part that the record has. `log`,
 * unless it is null, is a file that is copied and added to the record. A folder
 * that is new or empty gets a .gitignore. A file in the way that is not ours is GOLDEN_E_REFUSED,
 * and is left as it is. `meanwhile` may be null. */
golden_status golden_results_put(const char *folder, golden_record *record,
                                 const golden_buffer parts[GOLDEN_PART_COUNT], const char *log,
                                 const golden_meanwhile *meanwhile, golden_error *error);

/* Gives the .gitignore to a folder that exists, if it is empty. `golden` may be null. */
golden_status golden_results_hide(const char *folder, const char *golden, golden_error *error);
/* Whether the path is the folder or lies below it. In doubt, it does. */
bool golden_results_holds(const char *folder, const char *path);

/* Removes the name's files. With none, it costs one system call and makes no folder. */
golden_status golden_results_clear(const char *folder, const char *name,
                                   const golden_allocator *allocator, golden_error *error);

/* The same, but only while the record's actual file has this digest: a later failure stays. */
golden_status golden_results_retire(const char *folder, const char *name,
                                    const golden_digest *actual, golden_error *error);

/* Stands for a manifest or a folder in the records of a results folder, from wherever it is run. */
golden_digest golden_results_owner(const char *folder, const char *path);

/* After a run over all that the owners stand for: removes their records whose names are gone. */
golden_status golden_results_sweep(const char *folder, const char *const *owners, size_t nowners,
                                   bool (*is_gone)(void *context, const char *name), void *context,
                                   golden_error *error);

/* Whether the folder has the .gitignore of a results folder, and whether a file is NAME.actual.png
 * or its like, beside a record of ours. When a call fails they say no, and fill `trouble`, which
 * may be null and is otherwise left as it is. */
bool golden_results_is_hidden(const char *folder, golden_error *trouble);
bool golden_results_is_part(const char *path, golden_error *trouble);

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

#endif
#endif
