/* A row as a line of POSIX shell. It makes a fresh folder, gives the command its folder, variables
 * and fixture, and prints where the output went:
 *
 *     (t=$(mktemp -d) && cd suite && export GOLDEN_ROW=a GOLDEN_TMP="$t" && draw "$t"/out.png &&
 *      echo "$t"/out.png)
 *
 * A row that cannot run alone is given as a call of golden-run. */
#include "golden-run/replay.h"

#include "os/os.h"
#include "suite/advice.h"
#include "suite/words.h"

#include <string.h>

/* Stands for the fresh folder while words are filled. A row that has it is not printable, and so
 * never comes this way. */
#define RUN_FRESH "\001"

/* A blank, and one word in which the fresh folder is the shell's variable. */
static void run_put_word(golden_buffer *out, const char *word) {
    golden_buffer piece = {0};
    golden_buffer_puts(out, *word ? " " : " ''");
    for (size_t length = 0; *word; word += GOLDEN_MAX(length, 1)) {
        length = strcspn(word, RUN_FRESH);
        golden_buffer_resize(&piece, 0);
        golden_buffer_append(&piece, word, length);
        if (length > 0)
            golden_put_shell_word(out, golden_buffer_text(&piece));
        else
            golden_buffer_puts(out, "\"$t\"");
    }
    out->failed |= piece.failed;
    golden_buffer_free(&piece);
}

static void run_put_words(golden_buffer *out, tool_words words, const tool_filling *filling) {
    golden_buffer filled = {0};
    tool_fill_words(&filled, words, filling);
    const char *text = golden_buffer_text(&filled);
    for (size_t at = 0; at < filled.nbytes; at += strlen(text + at) + 1)
        run_put_word(out, text + at);
    out->failed |= filled.failed;
    golden_buffer_free(&filled);
}

static void run_put_variable(golden_buffer *out, const char *name, const char *value) {
    golden_buffer_printf(out, " %s=", name);
    golden_put_shell_word(out, value);
}

static void run_put_preparation(golden_buffer *out, const run_request *request,
                                const tool_filling *filling) {
    const tool_row *row = filling->row;
    golden_buffer_puts(out, "(t=$(mktemp -d) &&");
    if (row->fixture) {
        golden_buffer_puts(out, " cp -RL --");
        run_put_word(out, row->fixture->path);
        golden_buffer_puts(out, " \"$t\" && chmod -R u+w \"$t\" &&");
    }
    if (row->kind == TOOL_ROW_FRAMES)
        golden_buffer_puts(out, " mkdir \"$t\"/out &&");
    if (row->kind == TOOL_ROW_CHECKS) {
        golden_buffer_printf(out, " export GOLDEN_DIR=%s",
                             golden_is_absolute(row->goldens) ? "" : "\"$PWD\"/");
        golden_put_shell_word(out, row->goldens);
        golden_buffer_puts(out, " GOLDEN_OUT=\"$t\" &&");
    }
    if (strcmp(row->part->folder, ".") != 0) {
        golden_buffer_puts(out, " cd --");
        run_put_word(out, row->part->folder);
        golden_buffer_puts(out, " &&");
    }
    golden_buffer_puts(out, " export GOLDEN_TMP=\"$t\"");
    run_put_variable(out, "GOLDEN_ROW", row->name);
    if (request->variant)
        run_put_variable(out, "GOLDEN_VARIANT", request->variant);
    run_put_words(out, row->env, filling);
}

static void run_put_script(golden_buffer *out, const run_request *request, const tool_row *row) {
    golden_buffer output = {0}, fixture = {0};
    golden_buffer_printf(&output, RUN_FRESH "/out%s", row->ending);
    if (row->fixture)
        golden_buffer_printf(&fixture, RUN_FRESH "/%s", golden_base_name(row->fixture->path));
    const tool_filling filling = {.row = row,
                                  .out = golden_buffer_text(&output),
                                  .tmp = RUN_FRESH,
                                  .fixture = row->fixture ? golden_buffer_text(&fixture) : NULL,
                                  .roles = RUN_FRESH "/roles.txt"};
    run_put_preparation(out, request, &filling);
    golden_buffer_puts(out, " &&");
    run_put_words(out, row->command, &filling);
    if (row->from_stdout) {
        golden_buffer_puts(out, " >");
        run_put_word(out, filling.out);
    }
    if (row->kind != TOOL_ROW_FUNCTIONAL && row->kind != TOOL_ROW_CHECKS) {
        golden_buffer_puts(out, " && echo");
        run_put_word(out, filling.out);
    }
    golden_buffer_puts(out, row->verify.count > 0 ? " &&" : "");
    run_put_words(out, row->verify, &filling);
    golden_buffer_putc(out, ')');
    out->failed |= output.failed || fixture.failed;
    golden_buffer_free(&output);
    golden_buffer_free(&fixture);
}

/* A report shows other bytes as \xNN, which a shell would take for four characters. */
static bool run_is_printable(const tool_row *row) {
    const tool_words lists[] = {row->command, row->arguments, row->env, row->verify};
    golden_buffer shown = {0};
    bool same = true;
    for (size_t i = 0; i < GOLDEN_COUNT(lists); i++) {
        for (size_t j = 0; j < lists[i].count && same; j++) {
            golden_buffer_resize(&shown, 0);
            golden_put_printable(&shown, lists[i].items[j]);
            same = strcmp(golden_buffer_text(&shown), lists[i].items[j]) == 0;
        }
    }
    golden_buffer_free(&shown);
    return same;
}

void run_put_replay(golden_buffer *out, const run_request *request, const tool_manifest *manifest,
                    const tool_row *row) {
    if (!row->group && golden_shell_is_posix() && run_is_printable(row)) {
        run_put_script(out, request, row);
        return;
    }
    tool_put_suite_command(out, "golden-run", manifest);
    tool_put_flag(out, "--variant", request->variant);
    tool_put_flag(out, "--out", request->out_given ? request->out : NULL);
    golden_buffer_putc(out, ' ');
    golden_put_command_word(out, row->name);
}
