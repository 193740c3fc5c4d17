/* The standard streams of a program, and the terminal behind them, on POSIX. */
#include "os/terminal.h"
#include "base/base.h"

#if GOLDEN_POSIX

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static void tool_signal_pass(int number) {
    (void)number;
}

/* One call in place of three. The poll of macOS says nothing of a closed descriptor. */
static bool tool_streams_are_surely_open(void) {
#ifdef __linux__
    struct pollfd streams[] = {{TOOL_STDIN, 0, 0}, {TOOL_STDOUT, 0, 0}, {TOOL_STDERR, 0, 0}};
    return poll(streams, GOLDEN_COUNT(streams), 0) == 0;
#else
    return false;
#endif
}

bool tool_streams_guard(void) {
    struct sigaction action = {0};
    action.sa_handler = tool_signal_pass;
    action.sa_flags = SA_RESTART;
    sigemptyset(&action.sa_mask);
    sigaction(SIGPIPE, &action, NULL);
    sigaction(SIGXFSZ, &action, NULL);

    if (tool_streams_are_surely_open())
        return true;
    for (int fd = TOOL_STDIN; fd <= TOOL_STDERR; fd++) {
        if (fcntl(fd, F_GETFD) != -1)
            continue;
        int wrong_way = fd == TOOL_STDIN ? O_WRONLY : O_RDONLY;
        if (GOLDEN_FAULT(OPEN) || open("/dev/null", wrong_way) != fd)
            return false;
    }
    return true;
}

bool tool_is_terminal(int fd) {
    return isatty(fd) == 1;
}

tool_terminal_extent tool_terminal_ask(int fd) {
#ifdef TIOCGWINSZ
    struct winsize size = {0};
    if (ioctl(fd, TIOCGWINSZ, &size) == 0)
        return (tool_terminal_extent){size.ws_col, size.ws_row, size.ws_xpixel, size.ws_ypixel};
#else
    (void)fd;
#endif
    return (tool_terminal_extent){0};
}

uint64_t tool_clock_milliseconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

#endif
