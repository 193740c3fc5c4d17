/* Building the command that accepts a failure. */
#include "results/route.h"
#include "os/environment.h"
#include "os/path.h"

#ifndef GOLDEN_NO_POSIX

#include <string.h>

static void golden_route_add_word(golden_route *route, const char *given, const char *portable) {
    golden_buffer_append(&route->given, given, strlen(given) + 1);
    golden_buffer_append(&route->portable, portable, strlen(portable) + 1);
}

void golden_route_add(golden_route *route, const char *flag, const char *value, const char *base) {
    char relative[GOLDEN_PATH_MAX];
    golden_route_add_word(route, flag, flag);
    if (!value)
        return;
    const bool respelled =
        golden_is_absolute(value) && golden_path_relative(base, value, relative, NULL) == GOLDEN_OK;
    golden_route_add_word(route, value, respelled ? relative : value);
}

static bool golden_route_sees(const char *path) {
    golden_file_info info;
    return golden_file_look(path, false, &info, NULL) != GOLDEN_OK ||
           info.kind != GOLDEN_FILE_MISSING;
}

void golden_route_to_folder(golden_route *route, const char *goldens) {
    golden_route_add(route, "--goldens", goldens, NULL);
    if (golden_route_sees("golden.conf") || golden_route_sees("goldens/golden.conf"))
        golden_route_add(route, "--no-manifest", NULL, NULL);
}

void golden_route_free(golden_route *route) {
    golden_buffer_free(&route->given);
    golden_buffer_free(&route->portable);
}

void golden_put_accept_command(golden_buffer *out, const char *folder, const golden_route *route,
                               const char *name) {
    const char *words = golden_buffer_text(&route->given);
    out->failed |= route->given.failed;
    golden_buffer_puts(out, "golden-update");
    if (folder) {
        golden_buffer_puts(out, " --from ");
        golden_put_command_word(out, folder);
    }
    for (size_t at = 0; at < route->given.nbytes; at += strlen(words + at) + 1) {
        golden_buffer_putc(out, ' ');
        golden_put_command_word(out, words + at);
    }
    if (route->variant) {
        golden_buffer_puts(out, " --variant ");
        golden_put_command_word(out, route->variant);
    }
    if (name) {
        golden_buffer_puts(out, *name == '-' ? " -- " : " ");
        golden_put_command_word(out, name);
    }
}

#endif
