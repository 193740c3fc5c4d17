/* What keeps writing to a shared folder safe, beside its lock: a look for links, and the sweep. */
#include "os/guard.h"
#include "base/error.h"
#include "base/fault.h"
#include "base/text.h"
#include "os/path.h"
#include "os/system.h"

#ifndef GOLDEN_NO_POSIX

#include <errno.h>
#include <stdio.h>
#include <string.h>

golden_status golden_refuse_linked_folders(const char *path, size_t ntrusted, golden_error *error) {
    char folder[GOLDEN_PATH_MAX];
    const size_t length = strlen(path);
    if (length >= sizeof folder) {
        errno = ENAMETOOLONG;
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "look at it");
    }
    memcpy(folder, path, length + 1);
    for (size_t end = GOLDEN_MAX(ntrusted, golden_root_length(path)) + 1; end < length; end++) {
        if (!golden_is_separator(path[end]) || golden_is_separator(path[end - 1]))
            continue;
        golden_file_info info;
        folder[end] = '\0';
        const golden_status status = golden_file_look(folder, false, &info, error);
        if (status != GOLDEN_OK || info.kind == GOLDEN_FILE_MISSING)
            return status;
        if (info.kind == GOLDEN_FILE_LINK)
            return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                               "%s: is a symbolic link, and nothing is written through one; "
                               "put a folder in its place",
                               folder);
        folder[end] = path[end];
    }
    return GOLDEN_OK;
}

typedef struct golden_scanner {
    golden_scan_fn *visit;
    void *context;
    golden_error *error;
    golden_status status;
} golden_scanner;

static bool golden_scan_one(void *context, const char *name) {
    golden_scanner *scanner = context;
    scanner->status = scanner->visit(scanner->context, name, scanner->error);
    return scanner->status == GOLDEN_OK;
}

golden_status golden_folder_scan(const char *folder, golden_scan_fn *visit, void *context,
                                 golden_error *error) {
    golden_scanner scanner = {visit, context, error, GOLDEN_OK};
    if ((GOLDEN_FAULT(OPEN) || !golden_system_list(folder, golden_scan_one, &scanner)) &&
        errno != ENOENT && errno != ENOTDIR)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, folder, "list the folder");
    return scanner.status;
}

/* True for ".golden-PID-N.tmp" when no process has that number. */
static bool golden_is_orphan(const char *name) {
    static const char start[] = ".golden-";
    uint64_t process = 0, serial = 0;
    if (strncmp(name, start, sizeof start - 1) != 0)
        return false;
    name += sizeof start - 1;
    if (!golden_scan_count(&name, INT32_MAX, &process) || process == 0 || *name != '-')
        return false;
    name++;
    if (!golden_scan_count(&name, UINT32_MAX, &serial) || strcmp(name, ".tmp") != 0)
        return false;
    return golden_system_process_is_gone((unsigned long)process);
}

static golden_status golden_sweep_one(void *context, const char *name, golden_error *error) {
    const char *const *folder = context;
    char path[GOLDEN_PATH_MAX];
    (void)error;
    if (golden_is_orphan(name) &&
        (size_t)snprintf(path, sizeof path, "%s/%s", *folder, name) < sizeof path)
        (void)golden_system_remove(path);
    return GOLDEN_OK;
}

void golden_sweep_temporaries(const char *folder) {
    (void)golden_folder_scan(folder, golden_sweep_one, (void *)&folder, NULL);
}

#endif
