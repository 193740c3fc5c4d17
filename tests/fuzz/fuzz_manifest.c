/* Any text is either refused with its file and line, or gives rows that hold together. The same
 * text with other line endings gives the same rows. */
#include "fuzz/fuzz.h"
#include "results/name.h"
#include "suite/words.h"

#include <string.h>

#define PATH "suite/golden.conf"

void fuzz_seeds(void) {
    fuzz_seed_text("# expect: 1\n@command render {out}\none\n");
    fuzz_seed_text("# expect: 4\n@command ../emu {args} --shot {out}\n@golden img/{name}-ref.png\n"
                   "@exact\nboot --machine 48k\nclock 'a b' \"c\\\"\" @mask=280,0,40,8 # why\n"
                   "@kind functional\n@command sh {name}.sh\n@witness t/{name}.sh\n"
                   "save @timeout=1.5\naudio @serial @@x\n");
    fuzz_seed_text("\xef\xbb\xbf# expect: 2\r\n@kind bytes\r\n@command send {1} {{2}} {roles}\r\n"
                   "@ignore 0x10:4 2:1\r\nhello a @field=id:4:2\r\n@ignore none\r\nbye\tb");
    fuzz_seed_text("# expect: 2\n@require a.rom {name}.txt\n@spare old/*\n@fixture disk.img "
                   "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855 private\n"
                   "@tolerance 3\n@area 0.5%\n@strays 2\n@mask-image m/{name}.png\n"
                   "a/b @command=\"x {fixture} {tmp}\" @ignore-invisible\n"
                   "c @command=y @private=off @golden=c.png\n");
}

static void check_row(const tool_manifest *manifest, const tool_row *row) {
    golden_buffer command = {0};
    FUZZ_ASSERT(golden_name_validate(row->name, NULL) == GOLDEN_OK);
    FUZZ_ASSERT(tool_manifest_row(manifest, row->name) == row);
    FUZZ_ASSERT((row->golden == NULL) == (row->kind == TOOL_ROW_FUNCTIONAL));
    FUZZ_ASSERT(row->timeout_ms > 0);
    FUZZ_ASSERT(!row->fixture || row->fixture->index < manifest->nfixtures);
    const size_t nwords = tool_fill_command(&command, &(tool_filling){row, "o", "t", "f", "r"});
    size_t nends = 0;
    for (size_t i = 0; i < command.nbytes; i++)
        nends += command.data[i] == '\0';
    FUZZ_ASSERT(command.failed || (nwords > 0 && nwords == nends));
    golden_buffer_free(&command);
}

static void check_with_crlf(const tool_manifest *manifest, const uint8_t *data, size_t nbytes) {
    golden_buffer text = {0};
    tool_manifest other;
    for (size_t i = 0; i < nbytes; i++) {
        if (data[i] == '\n' && (i == 0 || data[i - 1] != '\r'))
            golden_buffer_putc(&text, '\r');
        golden_buffer_append(&text, data + i, 1);
    }
    FUZZ_ASSERT(tool_manifest_parse(&other, PATH, golden_buffer_text(&text), text.nbytes, NULL,
                                    NULL) == GOLDEN_OK);
    FUZZ_ASSERT(other.nrows == manifest->nrows && other.nclaims == manifest->nclaims);
    for (size_t i = 0; i < other.nrows; i++)
        FUZZ_ASSERT(strcmp(other.rows[i].name, manifest->rows[i].name) == 0 &&
                    other.rows[i].line == manifest->rows[i].line);
    tool_manifest_free(&other);
    golden_buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t nbytes) {
    tool_manifest manifest;
    golden_error error;
    if (tool_manifest_parse(&manifest, PATH, (const char *)data, nbytes, NULL, &error) ==
        GOLDEN_OK) {
        for (size_t i = 0; i < manifest.nrows; i++)
            check_row(&manifest, &manifest.rows[i]);
        check_with_crlf(&manifest, data, nbytes);
    } else {
        const char *line = error.message + strlen(PATH ":");
        FUZZ_ASSERT(strncmp(error.message, PATH ":", strlen(PATH ":")) == 0);
        FUZZ_ASSERT(*line >= '1' && *line <= '9');
    }
    tool_manifest_free(&manifest);
    return 0;
}
