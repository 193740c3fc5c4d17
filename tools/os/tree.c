/* Copying a folder, on any system. */
#include "os/os.h"
#include "os/scratch.h"

static golden_status tool_copy_one(const char *from, const char *to, bool *folder,
                                   golden_error *error) {
    golden_file_info info;
    const golden_status status = golden_file_look(from, true, &info, error);
    if (status != GOLDEN_OK)
        return status;
    *folder = info.kind == GOLDEN_FILE_FOLDER;
    if (info.kind == GOLDEN_FILE_OTHER)
        return GOLDEN_FAIL(error, GOLDEN_E_READ, "%s: is not a regular file", from);
    return *folder ? tool_folder_make_fresh(to, error) : tool_file_copy(from, to, error);
}

static golden_status tool_copy_entry(void *context, golden_entry *entry, golden_error *error) {
    const char *const *root = context;
    char *to = golden_format_string(NULL, "%s/%s", *root, entry->relative);
    const golden_status status =
        to ? tool_copy_one(entry->path, to, &entry->enter, error) : GOLDEN_FAIL_MEMORY(error);
    golden_release(NULL, to);
    return status;
}

golden_status tool_tree_copy(const char *from, const char *to, golden_error *error) {
    bool folder = false;
    const golden_status status = tool_copy_one(from, to, &folder, error);
    if (status != GOLDEN_OK || !folder)
        return status;
    return golden_folder_walk(from, tool_copy_entry, (void *)&to, NULL, error);
}
