/* Watching a command, and ending its process group.
 *
 * A lane's thread sleeps in poll on three pipes: the command's output, the stop pipe, and a pipe of
 * its own that the SIGCHLD handler writes to. The end of the output proves nothing, since a command
 * may close it early or leave it to a child. */
#include "os/process.h"
#include "os/disk.h"
#include "os/posix.h"
#include "os/signals.h"

#if GOLDEN_POSIX

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#define TOOL_GRACE_MICROSECONDS 1000000
#define TOOL_READ_NBYTES 16384
/* Enough reads to empty the largest pipe. A writer that escaped could feed it for ever. */
#define TOOL_DRAIN_NREADS 64
/* A lane's two pipes, and the files of a comparison and its results. */
#define TOOL_LANE_NFILES 10
#define TOOL_SPARE_NFILES 32

typedef struct tool_lane {
    atomic_int pid; /* from just after the spawn until just after the wait; else 0 */
    atomic_bool halted;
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

/* We adopt the orphans of commands (see leftover.h), and must reap them as promptly as init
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
        tool_lanes[tool_nlanes].halted = false;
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

void tool_lane_halt(unsigned lane, bool halted) {
    tool_lanes[lane].halted = halted;
    tool_pipe_wake(tool_lanes[lane].wake[1]);
}

/* ---- Watching ---- */

static uint64_t tool_now_microseconds(void) {
    struct timespec now = {0, 0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

void tool_sleep(unsigned milliseconds) {
    poll(NULL, 0, (int)milliseconds);
}

/* Reads once, and returns as read does. */
static ssize_t tool_read_output(int fd, const tool_launch *launch) {
    char block[TOOL_READ_NBYTES];
    const ssize_t got = read(fd, block, sizeof block);
    if (got > 0)
        launch->output(launch->context, block, (size_t)got);
    return got;
}

/* The leader is unreaped, so its number still names its group. It may have left the group. */
static void tool_signal_group(pid_t leader, int number) {
    if (kill(-leader, number) != 0 || number == SIGKILL)
        kill(leader, number);
}

/* Returns when the leader has ended or its grace has, and sets the kind if we cut it short. */
static golden_status tool_follow_process(const tool_lane *lane, const tool_launch *launch,
                                         int output, uint64_t start, tool_exit *exit,
                                         golden_error *error) {
    struct pollfd watched[] = {{output, POLLIN, 0},
                               {lane->wake[0], POLLIN, 0},
                               {launch->outlasts_stop ? -1 : tool_stop_fd(), POLLIN, 0}};
    uint64_t deadline =
        launch->timeout_ms ? start + (uint64_t)launch->timeout_ms * 1000 : INT64_MAX;
    bool warned = false;
    while (tool_peek_child(P_PID, lane->pid) == 0) {
        const uint64_t now = tool_now_microseconds();
        if (warned && now >= deadline)
            break;
        const bool stopped = !launch->outlasts_stop && tool_stopping();
        if (!warned && (now >= deadline || stopped || lane->halted)) {
            exit->kind = stopped || lane->halted ? TOOL_PROCESS_STOPPED : TOOL_PROCESS_TIMED_OUT;
            tool_signal_group(lane->pid,
                              stopped && tool_stop_number() ? tool_stop_number() : SIGTERM);
            deadline = now + TOOL_GRACE_MICROSECONDS;
            watched[2].fd = -1;
            warned = true;
        }
        const uint64_t wait_ms = GOLDEN_MIN((deadline - now + 999) / 1000, INT_MAX);
        const int nready = poll(watched, GOLDEN_COUNT(watched), (int)wait_ms);
        if (nready < 0 && errno != EINTR && errno != EAGAIN)
            return GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, "a command", "wait for it");
        char wakes[64];
        if (nready > 0 && watched[0].revents && tool_read_output(output, launch) == 0)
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
    if (exit->kind == TOOL_PROCESS_SIGNALLED) {
        const char *name = tool_signal_name(exit->code);
        golden_error_set(&exit->reason, GOLDEN_E_SYSTEM, "died by signal %d%s%s%s", exit->code,
                         name ? " (" : "", name ? name : "", name ? ")" : "");
    }
    return GOLDEN_OK;
}

/* A system that is short of something is our trouble. Any other fault is the command's. */
static golden_status tool_explain_no_start(const char *program, int number, tool_exit *exit,
                                           golden_error *error) {
    errno = number;
    if (number == EAGAIN || number == ENOMEM || number == EMFILE || number == ENFILE)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, program, "start it");
    golden_os_error(&exit->reason, GOLDEN_E_SYSTEM, program, "start it");
    golden_error_set(&exit->reason, GOLDEN_E_SYSTEM, "%s%s", exit->reason.message,
                     number == ENOEXEC      ? "; a script needs a #! line"
                     : number != ENOENT     ? ""
                     : strchr(program, '/') ? "; paths start at the manifest's folder"
                                            : "; it is not in $PATH");
    return GOLDEN_OK;
}

/* Our end of `output` for writing stays open, so that the lane is woken once, by the exit, and not
 * first by the end of the output. */
static golden_status tool_run_in_lane(tool_lane *lane, const tool_launch *launch,
                                      const int output[2], int stdout_fd, tool_exit *exit,
                                      golden_error *error) {
    const uint64_t start = tool_now_microseconds();
    pid_t pid = 0;
    tool_nspawning++;
    const int number = tool_spawn(&pid, launch, stdout_fd, output[1]);
    lane->pid = number == 0 ? pid : 0;
    tool_nspawning--;
    tool_reap_orphans();
    if (number != 0)
        return tool_explain_no_start(launch->arguments[0], number, exit, error);
    const golden_status watched = tool_follow_process(lane, launch, output[0], start, exit, error);
    const golden_status collected = tool_collect(lane, exit, error);
    for (int i = 0; i < TOOL_DRAIN_NREADS && tool_read_output(output[0], launch) > 0; i++)
        continue;
    exit->microseconds = tool_now_microseconds() - start;
    return collected == GOLDEN_OK ? watched : collected;
}

golden_status tool_process_run(unsigned lane, const tool_launch *launch, tool_exit *exit,
                               golden_error *error) {
    const bool cleans_up = launch->outlasts_stop && launch->timeout_ms > 0;
    int output[2], file = TOOL_NO_STREAM;
    *exit = (tool_exit){.kind = TOOL_PROCESS_UNSTARTED};
    if (!tool_pipe_open(output, false))
        return GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, launch->arguments[0], "make a pipe for it");
    golden_status status =
        launch->stdout_path ? tool_stream_open(launch->stdout_path, true, &file, error) : GOLDEN_OK;
    if (cleans_up)
        tool_stop_hold(true);
    if (status == GOLDEN_OK)
        status = tool_run_in_lane(&tool_lanes[lane], launch, output,
                                  launch->stdout_path ? file : output[1], exit, error);
    if (cleans_up)
        tool_stop_hold(false);
    const golden_status closed =
        tool_stream_close(&file, launch->stdout_path, status == GOLDEN_OK ? error : NULL);
    tool_pipe_close(output);
    return status == GOLDEN_OK ? closed : status;
}

#endif
