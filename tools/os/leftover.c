/* Finding stray processes in /proc, and ending them. */
#include "os/leftover.h"

#ifdef __linux__

#include "base/base.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/* Each pass ends at least one generation; the bound is against one that forks without end. */
#define TOOL_STRAY_NPASSES 100

/* After `server & exec golden-run`, or with >(tee log), some children are not ours to end. */
static bool tool_inherited_children;

static bool tool_has_children(void) {
    siginfo_t info;
    return waitid(P_ALL, 0, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

void tool_leftovers_adopt(void) {
    tool_inherited_children = tool_has_children();
    prctl(PR_SET_CHILD_SUBREAPER, 1UL, 0UL, 0UL, 0UL);
}

static FILE *tool_proc_open(pid_t pid, const char *name) {
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/%s", (long)pid, name);
    return fopen(path, "re");
}

static bool tool_is_our_child(pid_t pid) {
    siginfo_t info;
    return waitid(P_PID, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0;
}

static bool tool_is_marked(pid_t pid, const char *mark) {
    FILE *variables = tool_proc_open(pid, "environ");
    if (!variables)
        return false;
    const char *wanted = mark; /* null within a variable that has parted from the mark */
    for (int c; (!wanted || *wanted) && (c = getc(variables)) != EOF;)
        wanted = c == '\0' ? mark : wanted && (char)c == *wanted ? wanted + 1 : NULL;
    fclose(variables);
    return wanted && !*wanted;
}

/* Returns how many it killed. */
static size_t tool_leftovers_pass(const char *mark, bool any_child) {
    DIR *processes = opendir("/proc");
    size_t nkilled = 0;
    for (const struct dirent *entry; processes && (entry = readdir(processes));) {
        uint64_t number = 0;
        if (!golden_parse_count(entry->d_name, INT_MAX, &number) || (pid_t)number == getpid())
            continue;
        const pid_t pid = (pid_t)number;
        const bool stray = any_child ? tool_is_our_child(pid) : tool_is_marked(pid, mark);
        if (!stray || kill(pid, SIGKILL) != 0)
            continue;
        nkilled++;
        while (waitpid(pid, NULL, 0) < 0 && errno == EINTR)
            continue;
    }
    if (processes)
        closedir(processes);
    return nkilled;
}

static void tool_leftovers_end(const char *run_folder, bool any_child) {
    char mark[PATH_MAX + sizeof TOOL_MARK_VARIABLE + 2];
    snprintf(mark, sizeof mark, TOOL_MARK_VARIABLE "=%s/", run_folder);
    for (int pass = 0; pass < TOOL_STRAY_NPASSES && tool_leftovers_pass(mark, any_child) > 0;
         pass++)
        continue;
}

void tool_leftovers_end_adopted(const char *run_folder) {
    if (tool_has_children())
        tool_leftovers_end(run_folder, !tool_inherited_children);
    prctl(PR_SET_CHILD_SUBREAPER, 0UL, 0UL, 0UL, 0UL);
}

void tool_leftovers_end_marked(const char *run_folder) {
    tool_leftovers_end(run_folder, false);
}

#else

void tool_leftovers_adopt(void) {
}

void tool_leftovers_end_adopted(const char *run_folder) {
    (void)run_folder;
}

void tool_leftovers_end_marked(const char *run_folder) {
    (void)run_folder;
}

#endif
