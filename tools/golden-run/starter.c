/* Writing a starter manifest. */
#include "golden-run/starter.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "os/disk.h"

#include <string.h>

static const char run_starter_head[] =
    "# A suite for golden-run. Paths and commands start at this file's folder.\n"
    "# `golden-run` checks it, and `golden-update NAME` accepts a row's picture.\n"
    "\n"
    "# The number of rows. Change it when you add or remove one, so that none goes unnoticed.\n"
    "# expect: 1\n"
    "\n"
    "# Your renderer. It must write a PNG to {out}. No shell is involved; {args} stands for a\n"
    "# row's arguments, {name} for its name and {tmp} for a folder of its own.\n";

static const char run_starter_tail[] =
    "\n"
    "# A line that starts with @ holds for the rows below it.\n"
    "# By default 2% of the pixels may differ, each by at most 2 levels. To allow nothing:\n"
    "# @exact\n"
    "\n"
    "# A row is a name, then arguments, then any settings of its own:\n"
    "#   clock  --frames 200  @mask=280,0,40,8  @timeout=120\n"
    "example\n"
    "\n"
    "# More to try; `man golden-run` has every key.\n"
    "#\n"
    "# Two rows from one line:\n"
    "#   menu-{theme}  --theme {theme}  @matrix=theme=light,dark\n"
    "# A row that is skipped where a file or program is missing:\n"
    "#   boot  --rom bios.rom  @needs=bios.rom\n"
    "# A command that fills the folder {out} with pictures:\n"
    "#   intro  @kind=frames  @command=\"./record --to {out}\"\n"
    "# A script that passes when it exits 0:\n"
    "#   save-file  @kind=functional  @command=\"sh save-file.sh\"\n";

static void run_put_starter(golden_buffer *text, const run_request *request, const char *path) {
    const tool_manifest_defaults *given = &request->defaults;
    char folder[GOLDEN_PATH_MAX];
    const bool in_goldens =
        strcmp(golden_base_name(golden_folder_of(path, folder)), "goldens") == 0;
    golden_buffer_printf(text, "%s@command %s\n\n# Where each row's golden is kept.\n@golden ",
                         run_starter_head,
                         given->command ? given->command : "./render {args} --output {out}");
    if (given->golden && strpbrk(given->golden, " \t'\""))
        golden_put_shell_word(text, given->golden);
    else if (given->golden)
        golden_buffer_puts(text, given->golden);
    else
        golden_buffer_puts(text, in_goldens ? "{name}.png" : "goldens/{name}.png");
    golden_buffer_printf(text, "\n%s", run_starter_tail);
}

static golden_status run_save_starter(const char *path, const golden_buffer *text,
                                      golden_error *error) {
    int fd = -1;
    golden_status status = golden_folder_make_above(path, error);
    if (status == GOLDEN_OK)
        status = tool_stream_open(path, true, &fd, error);
    if (status != GOLDEN_OK)
        return status;
    status = golden_write_all(fd, path, text->data, text->nbytes, error);
    const golden_status closed = tool_stream_close(&fd, path, status == GOLDEN_OK ? error : NULL);
    status = status == GOLDEN_OK ? closed : status;
    if (status != GOLDEN_OK)
        golden_file_remove(path, NULL);
    return status;
}

golden_status run_write_starter(const run_request *request, golden_error *error) {
    const char *path = request->manifest ? request->manifest : tool_manifest_find();
    golden_buffer text = {0};
    golden_file_info info;
    tool_manifest manifest = {0};
    path = path ? path : "golden.conf";
    golden_status status = golden_file_look(path, false, &info, error);
    if (status == GOLDEN_OK && info.kind != GOLDEN_FILE_MISSING)
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                           "%s: exists already; for another suite, add --manifest FILE", path);
    run_put_starter(&text, request, path);
    if (status == GOLDEN_OK && text.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    /* The flags go into it as they were given, and may not make sense there. */
    if (status == GOLDEN_OK)
        status = tool_manifest_parse(&manifest, path, golden_buffer_text(&text), text.nbytes,
                                     &request->defaults, error);
    if (status == GOLDEN_OK)
        status = run_save_starter(path, &text, error);
    tool_manifest_free(&manifest);
    golden_buffer_resize(&text, 0);
    if (status == GOLDEN_OK) {
        golden_buffer_puts(&text, "wrote ");
        golden_put_printable(&text, path);
        golden_buffer_puts(&text, "; put your renderer and rows in it, then run golden-run\n");
        tool_print(&text);
    }
    golden_buffer_free(&text);
    return status;
}
