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
    fuzz_seed_text(
        "# expect: 8\n@command svg -z {z} {1} {{t}}\n@stdout\n@format ppm\n"
        "@golden g/{t}/{name}.png\n@matrix t=light,dark z=1,2\n@differs-from {1}-light{z}\n"
        "a-{t}{z} a @tolerance={z}\nb-{t}{z} b @same-as=a-{t}1 @xfail=\"not yet\"\n");
    fuzz_seed_text(
        "# expect: 5\n@command x {shared} {out}\n@env A={shared} B={name}\n"
        "@setup s {shared}\n@teardown t\n@service X {d}\n@ready r {tmp}\n@needs X {name}\n"
        "p{d} @kind=frames @matrix=d=16,24 @golden=p @ignore=4: @verify='v {out}'\n"
        "@service none\nq @golden=none @verify=v @retries=2 @may-skip\n@setup none\n"
        "@kind checks\n@goldens g\nc @env='A=1 C=2'\nd\n");
    fuzz_seed_text("# expect: 2\n@command x {fixture}\n@derive make {1} {out}\n@fixture {1} "
                   "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855\n"
                   "a disk\nb disk @derive=none\n# @include golden.conf as more\n");
}

static void check_links(const tool_manifest *manifest, const tool_row *row) {
    const tool_row *const others[] = {row->same_as, row->differs_from};
    for (size_t i = 0; i < 2; i++)
        FUZZ_ASSERT(!others[i] || (others[i] != row && others[i]->kind == row->kind));
    /* Without a cycle, any walk along the links ends. */
    size_t nsteps = 0;
    for (const tool_row *at = row; at && manifest->nrows < 1000; nsteps++) {
        FUZZ_ASSERT(nsteps < manifest->nrows);
        at = at->same_as && (nsteps % 2 || !at->differs_from) ? at->same_as : at->differs_from;
    }
    FUZZ_ASSERT(row->goldens ? strcmp(row->goldens, row->next_sharer->goldens) == 0
                             : row->next_sharer == row);
}

static void check_hooks(const tool_manifest *manifest, const tool_row *row) {
    const tool_hook_group *group = row->group;
    const tool_service *service = row->service;
    FUZZ_ASSERT(!group || (group->index < manifest->ngroups && group->part == row->part));
    FUZZ_ASSERT(!group || service || group->setup.command.count || group->teardown.command.count);
    FUZZ_ASSERT(!service || (service->group == group && service->index < manifest->nservices &&
                             service->start.command.count && service->ready.command.count));
    FUZZ_ASSERT(!row->fixture || row->fixture == manifest->fixtures[row->fixture->index]);
}

static void check_row(const tool_manifest *manifest, const tool_row *row) {
    golden_buffer command = {0};
    FUZZ_ASSERT(golden_name_validate(row->own_name, NULL) == GOLDEN_OK);
    FUZZ_ASSERT(tool_manifest_row(manifest, row->name) == row);
    FUZZ_ASSERT(!tool_manifest_row_above(manifest, row->name));
    /* Every output is judged by something. */
    FUZZ_ASSERT((row->golden || row->goldens || row->verify.count) ==
                (row->kind != TOOL_ROW_FUNCTIONAL));
    FUZZ_ASSERT(tool_row_has_many(row) ? !row->golden : !row->goldens);
    FUZZ_ASSERT(row->timeout_ms > 0 && row->retries <= TOOL_RETRIES_MAX);
    check_links(manifest, row);
    check_hooks(manifest, row);
    const size_t nwords =
        tool_fill_command(&command, &(tool_filling){row, "o", "t", "f", "r", "s"});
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
    FUZZ_ASSERT(other.nrows == manifest->nrows && other.nclaims == manifest->nclaims &&
                other.ngroups == manifest->ngroups &&
                other.warnings.count == manifest->warnings.count);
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
