/* Asks an X server some questions, and saves each reply as it came over the wire.
 *
 *     capture DISPLAY_FILE FOLDER    the replies that every server gives alike
 *     capture DISPLAY_FILE           its list of extensions, to standard output
 *
 * DISPLAY_FILE is where the server's -displayfd led. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <xcb/xcb.h>

/* A reply is 32 bytes, and as many more words as it says. Closes the file. */
static bool write_reply(FILE *file, void *reply) {
    const size_t nbytes = reply ? 32 + 4 * (size_t)((xcb_generic_reply_t *)reply)->length : 0;
    const bool written = file && reply && fwrite(reply, 1, nbytes, file) == nbytes;
    free(reply);
    return file && fclose(file) == 0 && written;
}

static bool save(const char *folder, const char *name, void *reply) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.bin", folder, name);
    return write_reply(fopen(path, "wb"), reply);
}

#define ASK(request, ...) xcb_##request##_reply(server, xcb_##request(__VA_ARGS__), NULL)

static bool save_replies(xcb_connection_t *server, const char *folder) {
    return save(folder, "intern-atom", ASK(intern_atom, server, 1, 7, "WM_NAME")) &&
           save(folder, "intern-no-atom", ASK(intern_atom, server, 1, 7, "NO_SUCH")) &&
           save(folder, "atom-name", ASK(get_atom_name, server, XCB_ATOM_STRING)) &&
           save(folder, "selection-owner", ASK(get_selection_owner, server, XCB_ATOM_PRIMARY)) &&
           save(folder, "no-extension", ASK(query_extension, server, 7, "NO_SUCH")) &&
           save(folder, "input-focus", ASK(get_input_focus, server)) &&
           save(folder, "keymap", ASK(query_keymap, server)) &&
           save(folder, "pointer-control", ASK(get_pointer_control, server)) &&
           save(folder, "pointer-mapping", ASK(get_pointer_mapping, server)) &&
           save(folder, "screen-saver", ASK(get_screen_saver, server));
}

int main(int argc, char **argv) {
    char display[32] = ":";
    FILE *file = argc > 1 ? fopen(argv[1], "r") : NULL;
    const bool named = file && fgets(display + 1, sizeof display - 1, file);
    if (file)
        fclose(file);
    if (!named)
        return 2;
    display[strcspn(display, "\n")] = '\0';
    xcb_connection_t *server = xcb_connect(display, NULL);
    const bool done = !xcb_connection_has_error(server) &&
                      (argc > 2 ? save_replies(server, argv[2])
                                : write_reply(stdout, ASK(list_extensions, server)));
    xcb_disconnect(server);
    return done ? 0 : 1;
}
