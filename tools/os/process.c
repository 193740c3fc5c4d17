/* Starting a command, watching it, and ending its group.
 *
 * A lane's thread sleeps in poll on three pipes: the command's output, the stop pipe, and a pipe of
 * its own that the SIGCHLD handler writes to. The end of the output proves nothing, since a command
 * may close it early or leave it to a child. */
#include "os/process.h"
#include "base/base.h"
#include "os/os.h"
#include "os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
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

#define TOOL_GRACE_MICROSECONDS 1000000
#define TOOL_READ_NBYTES 16384
/* Enough reads to empty the largest pipe. A writer that escaped could feed it for ever. */
#define TOOL_DRAIN_NREADS 64
/* A lane's two pipes, and the files of a comparison and its results. */
#define TOOL_LANE_NFILES 10
#define TOOL_SPARE_NFILES 32

typedef struct tool_lane {
    atomic_int pid; /* from just after the spawn until just after the wait; else 0 */
    int wake[2];
} tool_lane;

static tool_lane tool_lanes[TOOL_LANES_MAX];
static atomic_uint tool_nlanes, tool_nspawning;
static struct sigaction tool_child_action_before;

/* ---- Noticing exits ---- */

/* A child that has ended, which is left unreaped; 0 if there is none; -1 if none can be waited
 * for. */
static pid_t tool_peek_child(idtype_t which, pid_t pid) {
    siginfo_t info;
    memset(&info, 0, sizeof info);
    if (waitid(which, (id_t)pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0)
        return errno == EINTR ? 0 : -1;
    const bool ended =
        info.si_code == CLD_EXITED || info.si_code == CLD_KILLED || info.si_code == CLD_DUMPED;
    return ended ? info.si_pid : 0;
}

/* We adopt the orphans of commands (see tool_stray.h), and must reap them as promptly as init
 * would: a script may be waiting for its server to vanish. A lane's own child is counted in
 * tool_nspawning until its lane names it, so looking in that order never mistakes one. Whoever
 * makes this give up calls it again later. */
static void tool_reap_orphans(void) {
    for (pid_t pid; (pid = tool_peek_child(P_ALL, 0)) > 0;) {
        if (tool_nspawning > 0)
            return;
        for (unsigned i = 0; i < tool_nlanes; i++)
            if (tool_lanes[i].pid == pid)
                return;
        waitpid(pid, NULL, WNOHANG);
    }
}

/* Signals merge, so every lane is looked at. waitid is a bare system call, and safe here. */
static void tool_on_child(int number) {
    const int saved = errno;
    (void)number;
    for (unsigned i = 0; i < tool_nlanes; i++) {
        const pid_t pid = tool_lanes[i].pid;
        if (pid > 0 && tool_peek_child(P_PID, pid) != 0)
            tool_pipe_wake(tool_lanes[i].wake[1]);
    }
    tool_reap_orphans();
    errno = saved;
}

static unsigned tool_lanes_possible(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 ||
        files.rlim_cur > TOOL_SPARE_NFILES + TOOL_LANES_MAX * TOOL_LANE_NFILES)
        return TOOL_LANES_MAX;
    if (files.rlim_cur < TOOL_SPARE_NFILES + TOOL_LANE_NFILES)
        return 1;
    return (unsigned)(files.rlim_cur - TOOL_SPARE_NFILES) / TOOL_LANE_NFILES;
}

golden_status tool_lanes_open(unsigned *nlanes, golden_error *error) {
    /* An inherited "ignore" would make every wait fail, and an inherited mask every lane sleep. */
    struct sigaction action = {.sa_handler = tool_on_child, .sa_flags = SA_RESTART | SA_NOCLDSTOP};
    sigemptyset(&action.sa_mask);
    sigaddset(&action.sa_mask, SIGCHLD);
    sigaction(SIGCHLD, &action, &tool_child_action_before);
    sigprocmask(SIG_UNBLOCK, &action.sa_mask, NULL);
    const unsigned possible = tool_lanes_possible();
    *nlanes = GOLDEN_MIN(*nlanes, possible);
    for (; tool_nlanes < *nlanes; tool_nlanes++) {
        if (!tool_pipe_open(tool_lanes[tool_nlanes].wake, true)) {
            golden_os_error(error, GOLDEN_E_SYSTEM, "jobs", "make a pipe");
            tool_lanes_close();
            return GOLDEN_E_SYSTEM;
        }
    }
    return GOLDEN_OK;
}

void tool_lanes_close(void) {
    sigaction(SIGCHLD, &tool_child_action_before, NULL);
    while (tool_nlanes > 0)
        tool_pipe_close(tool_lanes[--tool_nlanes].wake);
}

/* ---- Starting ---- */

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

#if TOOL_SPAWN_CHDIR
static int tool_spawn_in_folder(pid_t *pid, const tool_launch *launch,
                                posix_spawn_file_actions_t *actions,
                                const posix_spawnattr_t *attributes, char **variables) {
    /* Systems disagree on which folder a relative program is found from. */
    const char *name = launch->arguments[0];
    char *absolute = NULL;
    if (name[0] != '/' && strchr(name, '/')) {
        name = absolute = golden_format_string(NULL, "%s/%s", launch->folder, name);
        if (!absolute)
            return ENOMEM;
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

/* Each of these returns 0 or an errno. */
static int tool_spawn_prepare(posix_spawn_file_actions_t *actions, posix_spawnattr_t *attributes,
                              int output) {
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
        number = posix_spawn_file_actions_adddup2(actions, output, STDOUT_FILENO);
    if (number == 0)
        number = posix_spawn_file_actions_adddup2(actions, output, STDERR_FILENO);
    if (number == 0)
        number = posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    return number;
}

static int tool_spawn(pid_t *pid, const tool_launch *launch, int output) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    int number = GOLDEN_FAULT(SPAWN) ? EAGAIN : posix_spawn_file_actions_init(&actions);
    if (number != 0)
        return number;
    number = posix_spawnattr_init(&attributes);
    if (number == 0) {
        char **variables = tool_merge_variables(launch->variables);
        number = variables ? tool_spawn_prepare(&actions, &attributes, output) : ENOMEM;
        if (number == 0)
            number = tool_spawn_in_folder(pid, launch, &actions, &attributes, variables);
        golden_release(NULL, variables);
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&actions);
    return number;
}

/* ---- Watching ---- */

static uint64_t tool_now_microseconds(void) {
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

/* Reads once into the tail. Returns as read does. */
static ssize_t tool_read_output(int fd, tool_exit *exit) {
    char block[TOOL_READ_NBYTES];
    const ssize_t got = read(fd, block, sizeof block);
    if (got <= 0)
        return got;
    const size_t nnew = GOLDEN_MIN((size_t)got, sizeof exit->tail);
    const size_t nold = GOLDEN_MIN(exit->tail_nbytes, sizeof exit->tail - nnew);
    if (nold + nnew < exit->tail_nbytes + (size_t)got)
        exit->tail_cut = true;
    memmove(exit->tail, exit->tail + exit->tail_nbytes - nold, nold);
    memcpy(exit->tail + nold, block + (size_t)got - nnew, nnew);
    exit->tail_nbytes = nold + nnew;
    return got;
}

/* The leader is unreaped, so its number still names its group. It may have left the group. */
static void tool_signal_group(pid_t leader, int number) {
    if (kill(-leader, number) != 0 || number == SIGKILL)
        kill(leader, number);
}

/* Returns when the leader has ended or its grace has, and sets the kind if we cut it short. */
static golden_status tool_watch(const tool_lane *lane, int output, uint64_t deadline,
                                tool_exit *exit, golden_error *error) {
    struct pollfd watched[] = {
        {output, POLLIN, 0}, {lane->wake[0], POLLIN, 0}, {tool_stop_fd(), POLLIN, 0}};
    bool warned = false;
    while (tool_peek_child(P_PID, lane->pid) == 0) {
        const uint64_t now = tool_now_microseconds();
        if (warned && now >= deadline)
            break;
        if (!warned && (now >= deadline || tool_stopping())) {
            exit->kind = tool_stopping() ? TOOL_PROCESS_STOPPED : TOOL_PROCESS_TIMED_OUT;
            tool_signal_group(lane->pid, tool_stop_signal() ? tool_stop_signal() : SIGTERM);
            deadline = now + TOOL_GRACE_MICROSECONDS;
            watched[2].fd = -1;
            warned = true;
        }
        const uint64_t wait_ms = GOLDEN_MIN((deadline - now + 999) / 1000, INT_MAX);
        const int nready = poll(watched, GOLDEN_COUNT(watched), (int)wait_ms);
        if (nready < 0 && errno != EINTR && errno != EAGAIN)
            return GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, "a command", "wait for it");
        char wakes[64];
        if (nready > 0 && watched[0].revents && tool_read_output(output, exit) == 0)
            watched[0].fd = -1;
        if (nready > 0 && watched[1].revents && read(lane->wake[0], wakes, sizeof wakes) == 0)
            watched[1].fd = -1;
    }
    return GOLDEN_OK;
}

/* Kills what is left of the group, and waits for the leader and for the members we adopted. */
static golden_status tool_collect(tool_lane *lane, tool_exit *exit, golden_error *error) {
    const pid_t leader = lane->pid;
    int how = 0;
    pid_t waited = 0;
    tool_signal_group(leader, SIGKILL);
    do
        waited = waitpid(leader, &how, 0);
    while (waited < 0 && errno == EINTR);
    lane->pid = 0;
    if (waited != leader)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, "a command", "learn how it ended");
    while (waitpid(-leader, NULL, 0) > 0 || errno == EINTR)
        continue;
    tool_reap_orphans();
    if (exit->kind == TOOL_PROCESS_UNSTARTED) {
        exit->kind = WIFEXITED(how) ? TOOL_PROCESS_EXITED : TOOL_PROCESS_SIGNALLED;
        exit->code = WIFEXITED(how) ? WEXITSTATUS(how) : WTERMSIG(how);
    }
    return GOLDEN_OK;
}

golden_status tool_process_run(unsigned lane, const tool_launch *launch, tool_exit *exit,
                               golden_error *error) {
    int output[2];
    pid_t pid = 0;
    *exit = (tool_exit){.kind = TOOL_PROCESS_UNSTARTED};
    if (!tool_pipe_open(output, false))
        return GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, launch->arguments[0], "make a pipe for it");
    const uint64_t start = tool_now_microseconds();
    tool_nspawning++;
    const int number = tool_spawn(&pid, launch, output[1]);
    tool_lanes[lane].pid = number == 0 ? pid : 0;
    tool_nspawning--;
    tool_reap_orphans();

    /* Our end for writing stays open, so that the lane is woken once, by the exit, and not first by
     * the end of the output. */
    golden_status status = GOLDEN_OK;
    if (number == 0) {
        const uint64_t deadline = start + (uint64_t)launch->timeout_ms * 1000;
        const golden_status watched =
            tool_watch(&tool_lanes[lane], output[0], deadline, exit, error);
        status = tool_collect(&tool_lanes[lane], exit, error);
        status = status == GOLDEN_OK ? watched : status;
        for (int i = 0; i < TOOL_DRAIN_NREADS && tool_read_output(output[0], exit) > 0; i++)
            continue;
    } else if (number == EAGAIN || number == ENOMEM || number == EMFILE || number == ENFILE) {
        errno = number;
        status = GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, launch->arguments[0], "start it");
    } else {
        exit->code = number;
    }
    exit->microseconds = tool_now_microseconds() - start;
    tool_pipe_close(output);
    return status;
}
