/* What a program prints, and how it exits. */
#include "common/output.h"
#include "os/os.h"

#include "base/base.h"
#include "os/os.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    TOOL_LINE_MAX = 4096,
    TOOL_PROGRESS_PERIOD_MS = 50
};

typedef enum tool_answer {
    TOOL_NOT_ASKED,
    TOOL_YES,
    TOOL_NO
} tool_answer;

/* A process has one stdout and one stderr, so their state is the process's too. */
static struct {
    const char *program;
    bool lost;
    tool_answer color, progress;
    bool progress_shown;
    uint64_t progress_due_ms;
} tool_output = {.program = "golden"};

/* A message that cannot reach stderr has nowhere else to go. */
static void tool_write_stderr(const void *data, size_t nbytes) {
    (void)golden_write_all(TOOL_STDERR, "standard error", data, nbytes, NULL);
}

int tool_exit_code(golden_outcome outcome) {
    if (outcome == GOLDEN_OUTCOME_ERROR)
        return TOOL_EXIT_TROUBLE;
    return golden_outcome_standing(outcome) == GOLDEN_STANDING_FAIL ? TOOL_EXIT_FAIL
                                                                    : TOOL_EXIT_PASS;
}

bool tool_start(const char *program) {
    tool_output.program = program;
    if (!tool_streams_guard()) {
        tool_error("a standard stream is closed, and /dev/null cannot take its place");
        return false;
    }
    const char *cpu = golden_getenv("GOLDEN_CPU");
    if (cpu && *cpu && strcmp(cpu, golden_cpu_name()) != 0)
        tool_warning(
            "GOLDEN_CPU=%s does nothing: it is no code path of this machine, which uses %s", cpu,
            golden_cpu_name());
    return true;
}

const char *tool_program(void) {
    return tool_output.program;
}

int tool_finish(int code) {
    tool_progress_clear();
    return tool_output.lost ? TOOL_EXIT_TROUBLE : code;
}

bool tool_write(const void *data, size_t nbytes) {
    golden_error error;
    if (tool_output.lost || nbytes == 0)
        return !tool_output.lost;
    tool_progress_clear();
    if (golden_write_all(TOOL_STDOUT, "standard output", data, nbytes, &error) != GOLDEN_OK) {
        tool_output.lost = true;
        tool_trouble(&error);
    }
    return !tool_output.lost;
}

bool tool_print(golden_buffer *text) {
    if (text->failed && !tool_output.lost) {
        tool_output.lost = true;
        tool_error("out of memory");
    }
    bool written = tool_write(text->data, text->nbytes);
    if (text->nbytes)
        golden_buffer_resize(text, 0);
    return written;
}

bool tool_printf(const char *format, ...) {
    golden_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    golden_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    bool written = tool_print(&text);
    golden_buffer_free(&text);
    return written;
}

bool tool_output_lost(void) {
    return tool_output.lost;
}

/* Copies the whole characters that fit, at most `ncolumns` of them, and returns the bytes used.
 * Control characters, C1 among them, and bytes that are not UTF-8 become \xNN. */
static size_t tool_copy_printable(char *to, size_t capacity, const char *text, size_t ncolumns) {
    const uint8_t *from = (const uint8_t *)text;
    size_t nleft = strlen(text);
    size_t nused = 0;
    while (nleft && nused + sizeof "\\xNN" <= capacity) {
        size_t length = golden_utf8_length(from, nleft);
        bool escaped = !length || *from < ' ' || *from == 0x7f || (*from == 0xc2 && from[1] < 0xa0);
        /* Characters from U+0800 on may be two columns wide. */
        size_t width = escaped ? 4 : (length + 1) / 2;
        if (width > ncolumns)
            break;
        ncolumns -= width;
        if (escaped) {
            length = 1;
            nused += (size_t)snprintf(to + nused, capacity - nused, "\\x%02x", *from);
        } else {
            memcpy(to + nused, from, length);
            nused += length;
        }
        from += length;
        nleft -= length;
    }
    return nused;
}

GOLDEN_PRINTF(2, 0) static void tool_say(const char *kind, const char *format, va_list arguments) {
    char message[TOOL_LINE_MAX];
    char line[2 * TOOL_LINE_MAX];
    (void)vsnprintf(message, sizeof message, format, arguments);
    size_t nused = (size_t)snprintf(line, sizeof line, "%s: %s", tool_output.program, kind);
    nused += tool_copy_printable(line + nused, sizeof line - nused - 1, message, SIZE_MAX);
    line[nused++] = '\n';
    tool_progress_clear();
    tool_write_stderr(line, nused);
}

void tool_error(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tool_say("", format, arguments);
    va_end(arguments);
}

void tool_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    tool_say("warning: ", format, arguments);
    va_end(arguments);
}

void tool_print_warnings(const golden_warnings *warnings) {
    for (size_t i = 0; i < warnings->count; i++)
        tool_warning("%s", warnings->text[i]);
}

int tool_trouble(const golden_error *error) {
    tool_error("%s", error->message);
    return TOOL_EXIT_TROUBLE;
}

int tool_usage_error(const char *format, ...) {
    char hint[128];
    va_list arguments;
    va_start(arguments, format);
    tool_say("", format, arguments);
    va_end(arguments);
    (void)snprintf(hint, sizeof hint, "Try '%s --help' for the usage.\n", tool_output.program);
    tool_write_stderr(hint, strlen(hint));
    return TOOL_EXIT_TROUBLE;
}

static bool tool_takes_escapes(int fd) {
    const char *term = getenv("TERM");
    return !(term && strcmp(term, "dumb") == 0) && tool_is_terminal(fd);
}

void tool_choose_color(tool_color_choice choice) {
    static const tool_answer answers[] = {TOOL_NOT_ASKED, TOOL_YES, TOOL_NO};
    tool_output.color = answers[choice];
}

bool tool_color(void) {
    if (tool_output.color == TOOL_NOT_ASKED) {
        const char *no_color = getenv("NO_COLOR");
        bool refused = no_color && *no_color;
        tool_output.color = !refused && tool_takes_escapes(TOOL_STDOUT) ? TOOL_YES : TOOL_NO;
    }
    return tool_output.color == TOOL_YES;
}

const char *tool_paint(const char *escape) {
    return tool_color() ? escape : "";
}

void tool_progress(size_t ndone, size_t ntotal, size_t nfailed, const char *label) {
    if (tool_output.progress == TOOL_NOT_ASKED)
        tool_output.progress = tool_takes_escapes(TOOL_STDERR) ? TOOL_YES : TOOL_NO;
    if (tool_output.progress == TOOL_NO)
        return;
    uint64_t now_ms = tool_clock_milliseconds();
    if (tool_output.progress_shown && now_ms < tool_output.progress_due_ms)
        return;
    tool_output.progress_due_ms = now_ms + TOOL_PROGRESS_PERIOD_MS;

    char failed[48] = "";
    char text[512];
    char line[512] = "\r\033[K";
    if (nfailed)
        (void)snprintf(failed, sizeof failed, " %zu failed", nfailed);
    (void)snprintf(text, sizeof text, "[%zu/%zu]%s  %s", ndone, ntotal, failed, label ? label : "");
    /* A line that wrapped could not be rewritten, so it stops short of the last column. */
    size_t ncolumns = tool_terminal_size(TOOL_STDERR).columns - 1;
    size_t nused = strlen(line);
    nused += tool_copy_printable(line + nused, sizeof line - nused, text, ncolumns);
    tool_write_stderr(line, nused);
    tool_output.progress_shown = true;
}

void tool_progress_clear(void) {
    static const char erase[] = "\r\033[K";
    if (tool_output.progress_shown)
        tool_write_stderr(erase, sizeof erase - 1);
    tool_output.progress_shown = false;
}
