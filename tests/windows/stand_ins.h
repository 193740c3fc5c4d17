/* The POSIX calls with which the C tests set their scenes. The Windows build puts this before each
 * test, so that none needs an #ifdef. A call that wine has no counterpart of skips its test. */
#ifndef TEST_WINDOWS_STAND_INS_H
#define TEST_WINDOWS_STAND_INS_H

#include "base/platform.h"

#if GOLDEN_WINDOWS

#include <direct.h>
#include <stdio.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

int setenv(const char *name, const char *value, int overwrite);
int unsetenv(const char *name);
char *mkdtemp(char *pattern);
int link(const char *from, const char *to);
int symlink(const char *target, const char *path);
int mkfifo(const char *path, unsigned mode);

#define mkdir(path, mode) _mkdir(path)
#define lstat stat

/* The C runtime's own removes no folder. */
#define remove(path) test_remove(path)
int test_remove(const char *path);

/* Windows knows only whether a file can be written. */
#define chmod test_chmod
int test_chmod(const char *path, unsigned mode);

/* It knows only this one command. */
#define F_GETFD 1
#define FD_CLOEXEC 1
int fcntl(int fd, int command);

#endif
#endif
