/* The record of a failure, which comes from other machines. A text is refused with a reason, or is
 * read into a record that can be described, and that survives being written and read again. */
#include "fuzz/fuzz.h"

#include "results/name.h"
#include "results/record.h"

#include <string.h>

#define DIGEST "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

static void check_name(const char *name) {
    if (golden_name_validate(name, NULL) != GOLDEN_OK)
        return;
    const size_t length = strlen(name);
    FUZZ_ASSERT(golden_name_is_contained(name) && name[0] != '/' && name[0] != '-');
    FUZZ_ASSERT(strncmp(name, "../", 3) != 0 && !strstr(name, "/../") && !strchr(name, '\n'));
    FUZZ_ASSERT(length < 3 || strcmp(name + length - 3, "/..") != 0);
}

static void check_round_trip(const golden_record *record) {
    golden_buffer first = {0}, second = {0};
    golden_record again;
    golden_record_format(&first, record);
    FUZZ_ASSERT(golden_record_parse(first.data, first.nbytes, NULL, &again, NULL) == GOLDEN_OK);
    golden_record_format(&second, &again);
    FUZZ_ASSERT(strcmp(golden_buffer_text(&first), golden_buffer_text(&second)) == 0);
    FUZZ_ASSERT(strcmp(again.name, record->name) == 0);
    FUZZ_ASSERT(strcmp(again.message, record->message) == 0);
    FUZZ_ASSERT(again.options.limits.tolerance == record->options.limits.tolerance);
    FUZZ_ASSERT(again.options.nmasks == record->options.nmasks && again.refused == record->refused);
    golden_record_free(&again);
    golden_buffer_free(&first);
    golden_buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t nbytes) {
    golden_record record;
    golden_error error = {0};
    const golden_status status = golden_record_parse(data, nbytes, NULL, &record, &error);
    if (status != GOLDEN_OK) {
        FUZZ_ASSERT(status == GOLDEN_E_SYNTAX && error.message[0] && !record.name);
        return 0;
    }
    FUZZ_ASSERT(golden_record_is_ours(data, nbytes) && !record.result.pass);
    for (size_t part = 0; part < GOLDEN_PART_COUNT; part++)
        FUZZ_ASSERT(strlen(record.digests[part].text) ==
                    (record.has[part] ? GOLDEN_DIGEST_NDIGITS : 0));
    char text[GOLDEN_DESCRIPTION_MAX];
    FUZZ_ASSERT(golden_describe(&record.result, &record.explanation, text, sizeof text) == text);
    check_name(record.name);
    check_round_trip(&record);
    golden_record_free(&record);
    return 0;
}

void fuzz_seeds(void) {
    fuzz_seed_text("golden-record 1\nname buttons/ok\nkind image\nexpected-sha256 " DIGEST
                   "\nactual-sha256 " DIGEST "\ndiff-sha256 " DIGEST "\nmask-sha256 " DIGEST
                   "\nverdict different\nstatus different\ncpu avx2\ndraft 1\ntolerance 2\n"
                   "area-budget 2 100\nstray-budget 0 0\nignore-invisible 1\npremultiplied 1\n"
                   "first-frame 1\npixel-limit 4096\nexpected-size 24 8\nactual-size 24 8\n"
                   "compared 188\nmasked 4\ndiffering 16\nstrays 16\ninvisible 1\nworst-delta 9\n"
                   "allowed 2 3 0\nchannel-failed 1\narea-failed 1\nbox 1 2 4 4\n"
                   "worst-pixel 1 2 255 2559\nexplained 1\ncause-text a became b\nunexplained 1\n"
                   "note all became b\n"
                   "tightest 9 16\ntotal-regions 2\nmask 0 0 2 2\ncause recolor\n"
                   "region 1 2 4 3 12\nregion 1 5 4 1 4\nend\n");
    fuzz_seed_text("golden-record 1\r\nname ../up\r\nkind bytes\r\nactual-sha256 " DIGEST
                   "\r\nstatus missing-golden\r\nlater 1 2 3\r\nend\r\n");
    fuzz_seed_text("golden-record 1\nname a\\x5cb\nkind functional\nstatus timeout\nunfit 1\n"
                   "message one\\x0atwo\nverdict size-mismatch\nexpected-size 1 2\nend\n");
}
