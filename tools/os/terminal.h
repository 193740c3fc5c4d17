/* The standard streams of a program, and the terminal behind them. */
#ifndef TOOL_OS_TERMINAL_H
#define TOOL_OS_TERMINAL_H

#include "os/os.h"

enum {
    TOOL_STDIN,
    TOOL_STDOUT,
    TOOL_STDERR
};

/* Makes every lost write visible as an error. A closed standard descriptor gets a stand-in on
 * which all I/O fails, or the next open would take its number and receive the output. SIGPIPE and
 * SIGXFSZ get a handler that does nothing: children would inherit an ignored signal. False if a
 * descriptor stays closed. */
bool tool_streams_guard(void);

/* Whether a descriptor is open on the file that `info` describes. */
bool tool_stream_is_file(int fd, const golden_file_info *info);

/* Writes to a pipe or a device that exists, which cannot be replaced as a file is. */
golden_status tool_device_write(const char *path, const void *data, size_t nbytes,
                                golden_error *error);

/* On Windows this also makes a console take escape sequences, and is false if it cannot. */
bool tool_is_terminal(int fd);

typedef struct tool_terminal_extent {
    unsigned columns, rows;
    unsigned width, height; /* in pixels; 0 when the terminal does not say */
} tool_terminal_extent;

/* What the terminal at `fd` says; all zero if it says nothing. */
tool_terminal_extent tool_terminal_ask(int fd);
/* The same, else $COLUMNS and $LINES, else 80 by 24. */
tool_terminal_extent tool_terminal_size(int fd);

/* A clock that never goes back. */
uint64_t tool_clock_milliseconds(void);

#endif
