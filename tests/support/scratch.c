/* Files for the C tests. */
#include "support/scratch.h"

#include "os/folder.h"
#include "os/scratch.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char scratch[GOLDEN_PATH_MAX];
static golden_buffer loaded, listing;
static int real_stderr = -1;

static void require(bool held, const char *what) {
    if (!held) {
        printf("# cannot %s\n", what);
        exit(EXIT_FAILURE);
    }
}

static void leave_scratch(void) {
    if (chdir("/") != 0 || !tool_tree_remove(scratch))
        printf("# cannot remove %s\n", scratch);
}

void test_scratch_enter(void) {
    if (scratch[0])
        leave_scratch();
    else
        atexit(leave_scratch);
    const char *parent = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/golden-test.XXXXXX",
             parent && *parent == '/' ? parent : "/tmp");
    require(mkdtemp(scratch) && chdir(scratch) == 0, "make a scratch folder");
    unsetenv("GOLDEN_DIR");
    unsetenv("GOLDEN_OUT");
    unsetenv("GOLDEN_UPDATE");
    unsetenv("GOLDEN_VARIANT");
    unsetenv("GOLDEN_DEPOSIT");
}

void test_save(const char *path, const void *data, size_t nbytes) {
    require(golden_folder_make_above(path, NULL) == GOLDEN_OK &&
                golden_file_save(path, data, nbytes, false, NULL) == GOLDEN_OK,
            "write a file");
}

void test_save_text(const char *path, const char *text) {
    test_save(path, text, strlen(text));
}

const golden_buffer *test_load(const char *path) {
    golden_buffer_resize(&loaded, 0);
    const golden_status status = golden_file_load(path, INT32_MAX, &loaded, NULL);
    require(status == GOLDEN_OK || status == GOLDEN_E_MISSING, "read a file");
    return &loaded;
}

const char *test_load_text(const char *path) {
    return golden_buffer_text(test_load(path));
}

bool test_exists(const char *path) {
    golden_file_info info;
    return golden_file_look(path, false, &info, NULL) == GOLDEN_OK &&
           info.kind != GOLDEN_FILE_MISSING;
}

static golden_status list_entry(void *context, golden_entry *entry, golden_error *error) {
    (void)error;
    golden_buffer_printf(context, "%s%s ", entry->relative, entry->enter ? "/" : "");
    return GOLDEN_OK;
}

const char *test_listing(const char *folder) {
    golden_buffer_resize(&listing, 0);
    require(!test_exists(folder) ||
                golden_folder_walk(folder, list_entry, &listing, NULL, NULL) == GOLDEN_OK,
            "list a folder");
    return golden_buffer_text(&listing);
}

void test_stderr_begin(void) {
    const int file = open(".stderr", O_WRONLY | O_CREAT | O_TRUNC, 0600);
    real_stderr = dup(STDERR_FILENO);
    require(file >= 0 && real_stderr >= 0 && dup2(file, STDERR_FILENO) >= 0 && close(file) == 0,
            "gather stderr");
}

const char *test_stderr_end(void) {
    require(dup2(real_stderr, STDERR_FILENO) >= 0 && close(real_stderr) == 0, "restore stderr");
    const char *text = test_load_text(".stderr");
    require(unlink(".stderr") == 0, "remove a file");
    return text;
}
