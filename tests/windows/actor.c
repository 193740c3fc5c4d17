/* Stands in for a user's programs, where there is no shell to play them.
 *
 *     actor draw FILE RRGGBB       writes a PNG of that colour; FILE may be /dev/stdout
 *     actor check NAME RRGGBB      hands such a frame to golden_check
 *     actor say WORD...            prints each word in brackets, and fails
 *     actor variables NAME...      prints each as NAME=VALUE, and fails
 *     actor exists FILE            exits 0 if it does
 *     actor crash
 *     actor paste LINE             has cmd.exe run the line
 *     actor beat FILE              adds to the file for a minute, so that one can see it live
 *     actor parent FILE SECONDS    starts that, detached, and sleeps once it beats
 *
 * Under the name `true` it passes, and with no arguments it fails, as `false` does. Under the name
 * `git` it relays its words and streams to this system's git, through files in the folder .relay.
 */
#include "base/base.h"
#include "os/os.h"
#include "os/win32.h"

#if GOLDEN_WINDOWS

#include <stdlib.h>
#include <string.h>

static bool append(const char *path, const void *data, size_t nbytes, golden_open_mode mode) {
    const int fd = golden_system_open(path, mode);
    return fd >= 0 && golden_write_all(fd, path, data, nbytes, NULL) == GOLDEN_OK &&
           golden_system_close(fd);
}

static bool exists(const char *path) {
    golden_file_info info;
    return golden_system_look(path, true, &info);
}

static bool draw(const char *target, const char *color, bool check) {
    const unsigned long value = strtoul(color, NULL, 16);
    uint8_t pixels[16][16][4];
    memset(pixels, 0xff, sizeof pixels);
    for (int i = 0; i < 8 * 8 * 3; i++)
        pixels[4 + i / 24][4 + i / 3 % 8][i % 3] = (uint8_t)(value >> (16 - 8 * (i % 3)));
    const golden_frame frame = {.pixels = pixels, .width = 16, .height = 16};
    if (check)
        return golden_check(target, frame, NULL);
    golden_bytes png;
    return golden_encode(frame, NULL, &png, NULL) == GOLDEN_OK &&
           append(target, png.data, png.nbytes, GOLDEN_OPEN_EMPTIED);
}

static bool start_beating(const char *path) {
    golden_buffer line = {0};
    wchar_t self[GOLDEN_PATH_MAX], wide[GOLDEN_PATH_MAX];
    STARTUPINFOW startup = {.cb = sizeof startup};
    PROCESS_INFORMATION child;
    golden_buffer_puts(&line, "actor beat ");
    golden_win32_put_word(&line, path, false);
    if (!GetModuleFileNameW(NULL, self, GOLDEN_PATH_MAX) ||
        !golden_win32_widen(golden_buffer_text(&line), wide, GOLDEN_PATH_MAX) ||
        !CreateProcessW(self, wide, NULL, NULL, FALSE, DETACHED_PROCESS | CREATE_NEW_PROCESS_GROUP,
                        NULL, NULL, &startup, &child))
        return false;
    while (!exists(path))
        Sleep(10);
    return true;
}

static bool paste(const char *line) {
    wchar_t wide[GOLDEN_PATH_MAX];
    return golden_win32_widen(line, wide, GOLDEN_PATH_MAX) && _wsystem(wide) == 0;
}

/* serve_git, in cases_suites.sh, is the other side. */
static bool relay(char **words) {
    golden_buffer text = {0};
    char chunk[4096];
    for (; *words; words++)
        golden_buffer_append(&text, *words, strlen(*words) + 1);
    append(".relay/words", text.data, text.nbytes, GOLDEN_OPEN_EMPTIED);
    golden_buffer_resize(&text, 0);
    for (ptrdiff_t got; (got = golden_system_read(0, NULL, chunk, sizeof chunk)) > 0;)
        golden_buffer_append(&text, chunk, (size_t)got);
    append(".relay/input", text.data, text.nbytes, GOLDEN_OPEN_EMPTIED);
    golden_buffer_resize(&text, 0);
    append(".relay/asked", "", 0, GOLDEN_OPEN_EMPTIED);
    while (exists(".relay/asked"))
        Sleep(10);
    return golden_file_load(".relay/output", PTRDIFF_MAX, &text, NULL) == GOLDEN_OK &&
           append("/dev/stdout", text.data, text.nbytes, GOLDEN_OPEN_DEVICE) &&
           exists(".relay/passed");
}

static bool act(const char *verb, char **words) {
    if (strcmp(verb, "draw") == 0 || strcmp(verb, "check") == 0)
        return draw(words[0], words[1], *verb == 'c');
    if (strcmp(verb, "exists") == 0)
        return exists(words[0]);
    if (strcmp(verb, "paste") == 0)
        return paste(words[0]);
    if (strcmp(verb, "crash") == 0)
        RaiseException(EXCEPTION_ACCESS_VIOLATION, EXCEPTION_NONCONTINUABLE, 0, NULL);
    for (int i = 0; strcmp(verb, "beat") == 0 && i < 3000; i++) {
        append(words[0], ".", 1, GOLDEN_OPEN_APPEND);
        Sleep(20);
    }
    if (strcmp(verb, "parent") == 0 && start_beating(words[0])) {
        Sleep(1000 * strtoul(words[1], NULL, 10));
        return true;
    }
    golden_buffer text = {0};
    for (; *words; words++) {
        const char *value = golden_getenv(*words);
        if (strcmp(verb, "say") == 0)
            golden_buffer_printf(&text, "[%s]", *words);
        else
            golden_buffer_printf(&text, "%s=%s\n", *words, value ? value : "(unset)");
    }
    golden_print_stdout(golden_buffer_text(&text));
    return false;
}

int main(int argc, char **argv) {
    golden_arguments(&argc, &argv);
    if (strncmp(golden_base_name(argv[0]), "true", 4) == 0)
        return 0;
    if (strncmp(golden_base_name(argv[0]), "git", 3) == 0)
        return relay(argv + 1) ? 0 : 1;
    return argc > 1 && act(argv[1], argv + 2) ? 0 : 1;
}

#endif
