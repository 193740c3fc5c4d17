/* Making, filling, removing and sweeping temporary folders, on Windows. */
#include "os/scratch.h"
#include "os/signals.h"
#include "os/windows_shared.h"

#if GOLDEN_WINDOWS

#include <string.h>

/* The locks of Windows and of POSIX do not see each other, so where the two share a folder each
 * sweeps only its own. */
#define TOOL_WINDOWS_PREFIX TOOL_SCRATCH_PREFIX "windows."
#define TOOL_SCRATCH_NATTEMPTS 8
#define TOOL_REMOVE_NATTEMPTS 20
#define TOOL_REMOVE_PAUSE_MS 50

/* ---- Removing ---- */

/* Removes a file, or notes a folder for later. A NUL goes before each, to be read from the end. */
static golden_status tool_remove_entry(void *context, golden_entry *entry, golden_error *error) {
    (void)error;
    if (entry->enter) {
        golden_buffer_putc(context, '\0');
        golden_buffer_puts(context, entry->path);
    } else {
        (void)golden_system_remove(entry->path);
    }
    return GOLDEN_OK;
}

static bool tool_tree_remove_once(const char *path) {
    golden_file_info info;
    if (!golden_system_look(path, false, &info))
        return errno == ENOENT;
    if (info.kind != GOLDEN_FILE_FOLDER)
        return golden_system_remove(path);
    golden_buffer folders = {0};
    (void)golden_folder_walk(path, tool_remove_entry, &folders, NULL, NULL);
    for (size_t at = folders.nbytes; at > 0; at--)
        if (folders.data[at - 1] == '\0')
            (void)golden_system_remove_folder((const char *)folders.data + at);
    golden_buffer_free(&folders);
    return golden_system_remove_folder(path);
}

/* A removed file keeps its folder from being empty until the last reader has closed it. */
bool tool_tree_remove(const char *path) {
    for (int attempt = 1; !tool_tree_remove_once(path); attempt++) {
        if (attempt == TOOL_REMOVE_NATTEMPTS)
            return false;
        Sleep(TOOL_REMOVE_PAUSE_MS);
    }
    return true;
}

/* ---- Making and sweeping ---- */

/* A path in `base` that no other has had, or null if memory runs out. */
static char *tool_scratch_name(const char *base) {
    static volatile LONG serial;
    return golden_format_string(NULL, "%s/" TOOL_WINDOWS_PREFIX "%lx-%lx-%ld", base,
                                GetCurrentProcessId(), GetTickCount(),
                                InterlockedIncrement(&serial));
}

/* A live run holds its folder open, and does not share the right to move it. So a folder that can
 * be moved is a dead run's, or one so new that its run will find it gone and make another. */
static bool tool_scratch_sweep_one(void *context, const char *name) {
    if (strncmp(name, TOOL_WINDOWS_PREFIX, strlen(TOOL_WINDOWS_PREFIX)) != 0)
        return true;
    golden_wide_path from, to;
    char *path = golden_format_string(NULL, "%s/%s", (const char *)context, name);
    char *claimed = tool_scratch_name(context);
    if (path && claimed && golden_win32_path(path, &from) && golden_win32_path(claimed, &to) &&
        MoveFileExW(from.text, to.text, 0))
        (void)tool_tree_remove_once(claimed);
    golden_release(NULL, claimed);
    golden_release(NULL, path);
    return true;
}

static bool tool_scratch_lock(tool_scratch *scratch) {
    golden_wide_path wide;
    if (!golden_win32_path(scratch->path, &wide))
        return false;
    HANDLE lock = CreateFileW(wide.text, FILE_LIST_DIRECTORY, FILE_SHARE_READ | FILE_SHARE_WRITE,
                              NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    scratch->lock = (intptr_t)lock;
    return lock != INVALID_HANDLE_VALUE || golden_win32_failed();
}

golden_status tool_scratch_make(tool_scratch *scratch, golden_error *error) {
    wchar_t wide[MAX_PATH + 2] = L"";
    char usual[3 * MAX_PATH] = "", base[GOLDEN_PATH_MAX];
    const char *chosen = golden_getenv("TMPDIR");
    *scratch = (tool_scratch){NULL, -1};
    if (!chosen || !*chosen) {
        GetTempPathW(GOLDEN_COUNT(wide), wide);
        golden_win32_narrow(wide, usual, sizeof usual);
        chosen = usual;
    }
    if (!golden_system_real_path(chosen, base))
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, chosen, "use it for temporary files");
    (void)golden_system_list(base, tool_scratch_sweep_one, base);
    for (unsigned attempt = 0; attempt < TOOL_SCRATCH_NATTEMPTS; attempt++) {
        scratch->path = tool_scratch_name(base);
        if (!scratch->path)
            return GOLDEN_FAIL_MEMORY(error);
        if (!GOLDEN_FAULT(OPEN) && golden_system_make_folder(scratch->path) &&
            tool_scratch_lock(scratch))
            return GOLDEN_OK;
        golden_os_error(error, GOLDEN_E_WRITE, base, "make a temporary folder in it");
        golden_release(NULL, scratch->path);
        scratch->path = NULL;
    }
    return GOLDEN_E_WRITE;
}

void tool_scratch_make_for_clones(tool_scratch *scratch, const char *folder,
                                  const tool_scratch *usual) {
    (void)folder;
    (void)usual;
    *scratch = (tool_scratch){NULL, -1};
}

golden_status tool_scratch_remove(tool_scratch *scratch, golden_error *error) {
    golden_status status = GOLDEN_OK;
    if (!scratch->path)
        return status;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the field holds a descriptor or a handle */
    CloseHandle((HANDLE)scratch->lock);
    if (!tool_tree_remove(scratch->path))
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, scratch->path, "remove");
    golden_release(NULL, scratch->path);
    *scratch = (tool_scratch){NULL, -1};
    return status;
}

/* It inherits the access rules of the temporary folder, which is the user's own. */
golden_status tool_folder_make_fresh(const char *path, golden_error *error) {
    if (GOLDEN_FAULT(OPEN) || !golden_system_make_folder(path))
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "make the folder");
    return GOLDEN_OK;
}

/* ---- Copying ---- */

static DWORD CALLBACK tool_copy_goes_on(LARGE_INTEGER total, LARGE_INTEGER done,
                                        LARGE_INTEGER stream_total, LARGE_INTEGER stream_done,
                                        DWORD stream, DWORD reason, HANDLE from, HANDLE to,
                                        void *context) {
    (void)total, (void)done, (void)stream_total, (void)stream_done;
    (void)stream, (void)reason, (void)from, (void)to, (void)context;
    return tool_stopping() ? PROGRESS_CANCEL : PROGRESS_CONTINUE;
}

/* The system's copy is a clone wherever it can be. */
golden_status tool_file_copy(const char *from, const char *to, golden_error *error) {
    golden_file file;
    golden_wide_path source, target;
    /* This is for its message about a file that cannot be read. */
    const golden_status status = golden_file_open(&file, from, error);
    golden_file_close(&file);
    if (status != GOLDEN_OK)
        return status;
    if (!golden_win32_path(from, &source) || !golden_win32_path(to, &target) ||
        !((CopyFileExW(source.text, target.text, tool_copy_goes_on, NULL, NULL,
                       COPY_FILE_FAIL_IF_EXISTS) &&
           SetFileAttributesW(target.text, FILE_ATTRIBUTE_NORMAL)) ||
          golden_win32_failed()))
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, to, "create");
    return GOLDEN_OK;
}

#endif
