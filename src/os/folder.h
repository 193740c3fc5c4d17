/* Folders: making and walking them. */
#ifndef GOLDEN_OS_FOLDER_H
#define GOLDEN_OS_FOLDER_H

#include "os/file.h"

#ifndef GOLDEN_NO_POSIX

#define GOLDEN_FOLDER_DEPTH_MAX 64

/* Makes a folder and those above it; or only those above `path`. */
golden_status golden_folder_make(const char *path, golden_error *error);
golden_status golden_folder_make_above(const char *path, golden_error *error);

/* Removes an empty folder. False if it is still there. */
bool golden_folder_remove_empty(const char *path);

typedef struct golden_entry {
    const char *path;      /* the root, a slash and `relative` */
    const char *relative;  /* from the root */
    const char *name;      /* the last part */
    golden_file_kind kind; /* of the entry itself: a link is GOLDEN_FILE_LINK */
    bool enter;            /* starts true for a folder; clear it to skip, set it to follow a link */
} golden_entry;

typedef golden_status golden_visit_fn(void *context, golden_entry *entry, golden_error *error);

/* Visits all below `root`, each folder's names in strcmp order, and a folder before what is in it.
 * Stops at the first failure. Past GOLDEN_FOLDER_DEPTH_MAX levels it is GOLDEN_E_LIMIT. */
golden_status golden_folder_walk(const char *root, golden_visit_fn *visit, void *context,
                                 const golden_allocator *allocator, golden_error *error);

#endif
#endif
