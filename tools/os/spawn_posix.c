/* Finding a program, and starting it in its own process group. */
#include "os/posix.h"

#if GOLDEN_POSIX

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef _GNU_SOURCE
extern char **environ;
#endif

/* posix_spawn_file_actions_addchdir_np: glibc 2.29, musl 1.1.24, macOS 10.15. */
#ifndef TOOL_SPAWN_CHDIR
#if defined(__GLIBC__)
#define TOOL_SPAWN_CHDIR (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 29)
#elif defined(__APPLE__) || (defined(__linux__) && !defined(__ANDROID__))
#define TOOL_SPAWN_CHDIR 1
#else
#define TOOL_SPAWN_CHDIR 0
#endif
#endif

static size_t tool_count_words(char *const *words) {
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

static char **tool_merge_variables(char *const *ours) {
    const size_t nours = tool_count_words(ours), ninherited = tool_count_words(environ);
    char **merged = golden_allocate_zeroed(NULL, nours + ninherited + 1, sizeof *merged);
    if (!merged)
        return NULL;
    size_t count = 0;
    for (; count < nours; count++)
        merged[count] = ours[count];
    for (size_t i = 0; i < ninherited; i++) {
        bool replaced = false;
        for (size_t j = 0; j < nours && !replaced; j++)
            replaced = strncmp(environ[i], ours[j], strcspn(ours[j], "=") + 1) == 0;
        if (!replaced)
            merged[count++] = environ[i];
    }
    return merged;
}

static const char *tool_own_path(char *const *variables) {
    for (; variables && *variables; variables++)
        if (strncmp(*variables, "PATH=", strlen("PATH=")) == 0)
            return *variables + strlen("PATH=");
    return NULL;
}

bool tool_find_program(const char *name, char *const *variables, const char *folder,
                       char found[GOLDEN_PATH_MAX]) {
    const char *entry = tool_own_path(variables) ? tool_own_path(variables) : getenv("PATH");
    for (entry = entry ? entry : "/usr/bin:/bin";; entry++) {
        const int length = (int)strcspn(entry, ":");
        const bool absolute = *entry == '/';
        golden_file_info info;
        if (snprintf(found, GOLDEN_PATH_MAX, "%s%s%.*s/%s", absolute ? "" : folder,
                     absolute ? "" : "/", length, entry, name) < GOLDEN_PATH_MAX &&
            golden_file_look(found, true, &info, NULL) == GOLDEN_OK &&
            info.kind == GOLDEN_FILE_REGULAR && access(found, X_OK) == 0)
            return true;
        entry += length;
        if (!*entry)
            return false;
    }
}

#if TOOL_SPAWN_CHDIR
static int tool_spawn_in_folder(pid_t *pid, const tool_launch *launch,
                                posix_spawn_file_actions_t *actions,
                                const posix_spawnattr_t *attributes, char **variables) {
    /* Systems disagree on which folder a relative program is found from. */
    const char *name = launch->arguments[0];
    char *absolute = NULL, found[GOLDEN_PATH_MAX];
    if (name[0] != '/' && strchr(name, '/')) {
        name = absolute = golden_format_string(NULL, "%s/%s", launch->folder, name);
        if (!absolute)
            return ENOMEM;
    } else if (name[0] != '/' && tool_own_path(launch->variables)) {
        /* posix_spawnp would search our PATH, and not the command's. */
        if (!tool_find_program(name, launch->variables, launch->folder, found))
            return ENOENT;
        name = found;
    }
    int number = posix_spawn_file_actions_addchdir_np(actions, launch->folder);
    if (number == 0)
        number = posix_spawnp(pid, name, actions, attributes, launch->arguments, variables);
    golden_release(NULL, absolute);
    return number;
}
#else
/* A shell changes the folder and gives way. It never sees the arguments as code. */
static int tool_spawn_in_folder(pid_t *pid, const tool_launch *launch,
                                posix_spawn_file_actions_t *actions,
                                const posix_spawnattr_t *attributes, char **variables) {
    char shell[] = "/bin/sh", flag[] = "-c", script[] = "cd \"$0\" && exec \"$@\"";
    const size_t count = tool_count_words(launch->arguments);
    char **words = golden_allocate_zeroed(NULL, count + 5, sizeof *words);
    char *folder = golden_format_string(NULL, "%s", launch->folder);
    int number = ENOMEM;
    if (words && folder) {
        memcpy(words, (char *[]){shell, flag, script, folder}, 4 * sizeof *words);
        memcpy(words + 4, launch->arguments, count * sizeof *words);
        number = posix_spawn(pid, shell, actions, attributes, words, variables);
    }
    golden_release(NULL, words);
    golden_release(NULL, folder);
    return number;
}
#endif

/* Returns 0 or an errno. */
static int tool_spawn_prepare(posix_spawn_file_actions_t *actions, posix_spawnattr_t *attributes,
                              const char *input, int stdout_fd, int stderr_fd) {
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    sigdelset(&all, SIGKILL);
    sigdelset(&all, SIGSTOP);
    posix_spawnattr_setsigmask(attributes, &none);
    posix_spawnattr_setsigdefault(attributes, &all);
    posix_spawnattr_setpgroup(attributes, 0);
    int number = posix_spawnattr_setflags(
        attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
    if (number == 0)
        number = posix_spawn_file_actions_adddup2(actions, stdout_fd, STDOUT_FILENO);
    if (number == 0)
        number = posix_spawn_file_actions_adddup2(actions, stderr_fd, STDERR_FILENO);
    if (number == 0)
        number = posix_spawn_file_actions_addopen(actions, STDIN_FILENO,
                                                  input ? input : "/dev/null", O_RDONLY, 0);
    return number;
}

int tool_spawn(pid_t *pid, const tool_launch *launch, int stdout_fd, int stderr_fd) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int number = GOLDEN_FAULT(SPAWN) ? EAGAIN : posix_spawn_file_actions_init(&actions);
    if (number != 0)
        return number;
    number = posix_spawnattr_init(&attributes);
    if (number == 0) {
        char **variables = tool_merge_variables(launch->variables);
        number = variables ? tool_spawn_prepare(&actions, &attributes, launch->stdin_path,
                                                stdout_fd, stderr_fd)
                           : ENOMEM;
        if (number == 0 && !launch->folder)
            number = posix_spawnp(pid, launch->arguments[0], &actions, &attributes,
                                  launch->arguments, variables);
        else if (number == 0)
            number = tool_spawn_in_folder(pid, launch, &actions, &attributes, variables);
        golden_release(NULL, variables);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return number;
}

#endif
