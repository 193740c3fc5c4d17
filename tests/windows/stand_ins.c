/* The POSIX calls with which the C tests set their scenes, for Windows. */
#include "windows/stand_ins.h"
#include "os/win32.h"
#include "support/test.h"

#if GOLDEN_WINDOWS

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The scripts that count the tests expect no carriage returns. */
__attribute__((constructor)) static void make_stdout_binary(void) {
    _setmode(_fileno(stdout), _O_BINARY);
}

/* The C runtime has its own copy of the variables, which cannot hold an empty one. */
int setenv(const char *name, const char *value, int overwrite) {
    wchar_t wide_name[256], wide_value[GOLDEN_PATH_MAX];
    (void)overwrite;
    if (!golden_win32_widen(name, wide_name, GOLDEN_COUNT(wide_name)) ||
        !golden_win32_widen(value, wide_value, GOLDEN_COUNT(wide_value)))
        return -1;
    _wputenv_s(wide_name, wide_value);
    return SetEnvironmentVariableW(wide_name, wide_value) ? 0 : -1;
}

int unsetenv(const char *name) {
    _putenv_s(name, "");
    SetEnvironmentVariableA(name, NULL);
    return 0;
}

char *mkdtemp(char *pattern) {
    char *end = pattern + strlen(pattern) - strlen("XXXXXX");
    for (DWORD serial = GetTickCount();; serial++) {
        snprintf(end, sizeof "XXXXXX", "%06lx", serial & 0xffffff);
        if (golden_system_make_folder(pattern))
            return pattern;
        if (errno != EEXIST)
            return NULL;
    }
}

int link(const char *from, const char *to) {
    return CreateHardLinkA(to, from, NULL) ? 0 : -1;
}

int symlink(const char *target, const char *path) {
    (void)target;
    (void)path;
    test_skip("no symbolic links");
}

int mkfifo(const char *path, unsigned mode) {
    (void)path;
    (void)mode;
    test_skip("no pipes in folders");
}

int test_remove(const char *path) {
    return golden_system_remove_folder(path) || golden_system_remove(path) ? 0 : -1;
}

int test_chmod(const char *path, unsigned mode) {
    if (mode != 0444 && mode != 0666)
        test_skip("no permissions");
    return _chmod(path, (int)mode);
}

int fcntl(int fd, int command) {
    HANDLE handle = golden_win32_handle(fd);
    DWORD flags = 0;
    if (command != F_GETFD || handle == INVALID_HANDLE_VALUE ||
        !GetHandleInformation(handle, &flags))
        return -1;
    return flags & HANDLE_FLAG_INHERIT ? 0 : FD_CLOEXEC;
}

#endif
