/* Catching the signals that stop a run. */
#include "os/signals.h"
#include "os/posix.h"

#if GOLDEN_POSIX

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#define TOOL_STALL_SECONDS 3

static const int tool_caught[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM};
static struct sigaction tool_actions_before[GOLDEN_COUNT(tool_caught)];
static int tool_stop_pipe[2] = {-1, -1};
static atomic_int tool_first_signal, tool_stop_wanted, tool_stop_held, tool_abandoned_fd = -1;

bool tool_pipe_open(int fds[2], bool wake) {
#ifdef __linux__
    if (GOLDEN_FAULT(OPEN) || pipe2(fds, O_CLOEXEC) != 0)
        return false;
#else
    if (GOLDEN_FAULT(OPEN) || pipe(fds) != 0)
        return false;
    fcntl(fds[0], F_SETFD, FD_CLOEXEC);
    fcntl(fds[1], F_SETFD, FD_CLOEXEC);
#endif
    fcntl(fds[0], F_SETFL, O_NONBLOCK);
    if (wake)
        fcntl(fds[1], F_SETFL, O_NONBLOCK);
    return true;
}

void tool_pipe_close(int fds[2]) {
    for (int end = 0; end < 2; end++) {
        if (fds[end] >= 0)
            close(fds[end]);
        fds[end] = -1;
    }
}

void tool_pipe_wake(int fd) {
    /* A write fails only when the pipe is full, and so readable already. */
    const ssize_t nwritten = write(fd, "", 1);
    (void)nwritten;
}

void tool_stop_request(void) {
    tool_stop_wanted = 1;
    tool_pipe_wake(tool_stop_pipe[1]);
}

static void tool_abandon_output(void) {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    if (nowhere < 0)
        return;
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
    if (tool_abandoned_fd >= 0)
        dup2(nowhere, tool_abandoned_fd);
    close(nowhere);
}

static void tool_on_stop(int number) {
    const int saved = errno;
    if (tool_first_signal == 0) {
        tool_first_signal = number;
        tool_stop_request();
        alarm(TOOL_STALL_SECONDS);
    } else if (number == SIGALRM && !tool_stop_held) {
        tool_abandon_output();
    }
    errno = saved;
}

golden_status tool_signals_catch(golden_error *error) {
    if (!tool_pipe_open(tool_stop_pipe, true))
        return GOLDEN_FAIL_OS(error, GOLDEN_E_SYSTEM, "signals", "make a pipe");
    tool_stop_wanted = 0;
    struct sigaction action = {.sa_handler = tool_on_stop};
    sigemptyset(&action.sa_mask);
    for (size_t i = 0; i < GOLDEN_COUNT(tool_caught); i++)
        sigaddset(&action.sa_mask, tool_caught[i]);
    for (size_t i = 0; i < GOLDEN_COUNT(tool_caught); i++) {
        const int number = tool_caught[i];
        sigaction(number, NULL, &tool_actions_before[i]);
        /* nohup means it. A shell ignores SIGINT in any background job, which does not. */
        const bool ignored = tool_actions_before[i].sa_handler == SIG_IGN;
        if (!ignored || (number != SIGHUP && number != SIGQUIT))
            sigaction(number, &action, NULL);
    }
    sigprocmask(SIG_UNBLOCK, &action.sa_mask, NULL);
    return GOLDEN_OK;
}

void tool_signals_release(void) {
    if (tool_stop_pipe[0] < 0)
        return;
    if (tool_first_signal != 0)
        alarm(0);
    for (size_t i = 0; i < GOLDEN_COUNT(tool_caught); i++)
        sigaction(tool_caught[i], &tool_actions_before[i], NULL);
    tool_pipe_close(tool_stop_pipe);
    const int number = tool_first_signal;
    if (number != 0) {
        signal(number, SIG_DFL);
        raise(number);
        /* The first process of a container outlives its own signals. */
        _exit(128 + number);
    }
}

void tool_signals_defer(bool deferred) {
    static sigset_t before;
    sigset_t stops;
    sigemptyset(&stops);
    for (size_t i = 0; i < GOLDEN_COUNT(tool_caught); i++)
        sigaddset(&stops, tool_caught[i]);
    if (deferred)
        pthread_sigmask(SIG_BLOCK, &stops, &before);
    else
        pthread_sigmask(SIG_SETMASK, &before, NULL);
}

const char *tool_stop_signal(void) {
    return tool_signal_name(tool_first_signal);
}

void tool_stop_hold(bool held) {
    if (!held && tool_first_signal != 0)
        alarm(TOOL_STALL_SECONDS);
    tool_stop_held = held;
}

int tool_stop_number(void) {
    return tool_first_signal;
}

bool tool_stopping(void) {
    return tool_stop_wanted != 0;
}

int tool_stop_fd(void) {
    return tool_stop_pipe[0];
}

void tool_stop_abandons(int stream) {
    tool_abandoned_fd = stream;
}

const char *tool_signal_name(int number) {
    static const struct {
        int number;
        const char *name;
    } names[] = {{SIGABRT, "SIGABRT"}, {SIGALRM, "SIGALRM"}, {SIGBUS, "SIGBUS"},
                 {SIGFPE, "SIGFPE"},   {SIGHUP, "SIGHUP"},   {SIGILL, "SIGILL"},
                 {SIGINT, "SIGINT"},   {SIGKILL, "SIGKILL"}, {SIGPIPE, "SIGPIPE"},
                 {SIGQUIT, "SIGQUIT"}, {SIGSEGV, "SIGSEGV"}, {SIGSYS, "SIGSYS"},
                 {SIGTERM, "SIGTERM"}, {SIGTRAP, "SIGTRAP"}, {SIGUSR1, "SIGUSR1"},
                 {SIGUSR2, "SIGUSR2"}, {SIGXCPU, "SIGXCPU"}, {SIGXFSZ, "SIGXFSZ"}};
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++)
        if (names[i].number == number)
            return names[i].name;
    return NULL;
}

#endif
