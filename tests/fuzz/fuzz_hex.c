/* The input is a golden's text, then a byte 0xff and an output. They match only if their bytes do,
 * and the golden that is written over the old text holds exactly the output. */
#include "fuzz/fuzz.h"
#include "hex/hex.h"

#include <string.h>

void fuzz_seeds(void) {
    fuzz_seed_text("47 4f 01\n\xffGO\x01");
    fuzz_seed_text(
        "# A greeting\r\n# field: id=4f\r\n47 4F # magic\r\n0102 # @ 0x0002\r\n\xffGP123");
    fuzz_seed_text("\xef\xbb\xbf# hand: from the spec\n00\xc2\xa0"
                   "11\n\xffxy");
    fuzz_seed_text("61 62 # head\n63 64 65 # body\n66 # end\n\xff"
                   "abf");
    fuzz_seed_text("61 # head\n66 # end\n\xff"
                   "a0123456789012345678901234567890123456789f");
}

static bool same_bytes(const golden_hex *a, const golden_hex *b) {
    return a->bytes.nbytes == b->bytes.nbytes &&
           memcmp(golden_buffer_text(&a->bytes), golden_buffer_text(&b->bytes), a->bytes.nbytes) ==
               0;
}

static void check_rewrite(const golden_hex *old, const golden_hex *actual, const golden_span *spans,
                          size_t nspans) {
    golden_buffer text = {0};
    golden_hex written = {0};
    golden_bytes_result result;
    const bool allowed = !old->hand && actual->bytes.nbytes > nspans;
    FUZZ_ASSERT((golden_hex_write(&text, old, actual, spans, nspans, NULL) == GOLDEN_OK) ==
                allowed);
    if (allowed) {
        FUZZ_ASSERT(golden_hex_parse(&written, "new", golden_buffer_text(&text), text.nbytes, NULL,
                                     NULL) == GOLDEN_OK);
        FUZZ_ASSERT(same_bytes(&written, actual) && !written.hand);
        FUZZ_ASSERT(golden_hex_compare(&written, actual, spans, nspans, &result));
    }
    golden_hex_free(&written);
    golden_buffer_free(&text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t nbytes) {
    const uint8_t *split = nbytes ? memchr(data, 0xff, nbytes) : NULL;
    const size_t ntext = split ? (size_t)(split - data) : nbytes;
    const size_t noutput = split ? nbytes - ntext - 1 : 0;
    const golden_span field = {1, 1, "id"};
    golden_buffer roles = {0};
    golden_hex old, actual;
    golden_bytes_result result;
    golden_buffer_printf(&roles, "id=%02x\n", noutput > 1 ? split[2] : 0);
    const golden_status status =
        golden_hex_parse(&old, "old", (const char *)data, ntext, NULL, NULL);
    FUZZ_ASSERT(golden_hex_of_output(&actual, "out", split ? split + 1 : NULL, noutput,
                                     golden_buffer_text(&roles), NULL, NULL) == GOLDEN_OK);
    if (status == GOLDEN_OK) {
        const bool pass = golden_hex_compare(&old, &actual, NULL, 0, &result);
        FUZZ_ASSERT(pass == (noutput > 0 && same_bytes(&old, &actual)));
        FUZZ_ASSERT(strlen(result.dump) < sizeof result.dump);
        if (golden_hex_compare(&old, &actual, &field, 1, &result))
            FUZZ_ASSERT(old.bytes.nbytes == noutput && old.bytes.data[0] == actual.bytes.data[0]);
        const golden_span rest = {2, GOLDEN_TO_END, NULL};
        FUZZ_ASSERT(
            golden_hex_compare(&old, &actual, &rest, 1, &result) ==
            (noutput >= 2 && old.bytes.nbytes >= 2 && memcmp(old.bytes.data, split + 1, 2) == 0));
    }
    check_rewrite(&old, &actual, NULL, 0);
    check_rewrite(&old, &actual, &field, 1);
    golden_hex_free(&old);
    golden_hex_free(&actual);
    golden_buffer_free(&roles);
    return 0;
}
