/* The standard streams of a program, and the terminal behind them. */
#include "os/terminal.h"

#include "base/base.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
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

bool tool_stream_is_file(int fd, const golden_file_info *info) {
    struct stat facts;
    return info->kind != GOLDEN_FILE_MISSING && fstat(fd, &facts) == 0 &&
           (uint64_t)facts.st_dev == info->device && (uint64_t)facts.st_ino == info->inode;
}

golden_status tool_device_write(const char *path, const void *data, size_t nbytes,
                                golden_error *error) {
    int fd = GOLDEN_FAULT(OPEN) ? -1 : open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_WRITE, path, "write");
    golden_status status = golden_write_all(fd, path, data, nbytes, error);
    close(fd);
    return status;
}

bool tool_is_terminal(int fd) {
    return isatty(fd) == 1;
}

static unsigned tool_extent_from_environment(const char *name, unsigned fallback) {
    const char *text = getenv(name);
    uint64_t value = 0;
    return text && golden_parse_count(text, UINT16_MAX, &value) && value ? (unsigned)value
                                                                         : fallback;
}

tool_terminal_extent tool_terminal_size(int fd) {
#ifdef TIOCGWINSZ
    struct winsize size = {0};
    if (ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row)
        return (tool_terminal_extent){size.ws_col, size.ws_row, size.ws_xpixel, size.ws_ypixel};
#else
    (void)fd;
#endif
    return (tool_terminal_extent){tool_extent_from_environment("COLUMNS", 80),
                                  tool_extent_from_environment("LINES", 24), 0, 0};
}

uint64_t tool_clock_milliseconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}
