/* SHA-256, against the examples that NIST gives for FIPS 180-4. */
#include "support/test.h"

#include "base/sha256.h"

#include <string.h>

static const char two_blocks[] = "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";
static const char long_text[] = "abcdefghbcdefghicdefghijdefghijkefghijklfghijklmghijklmnhijklmno"
                                "ijklmnopjklmnopqklmnopqrlmnopqrsmnopqrstnopqrstu";
static const char long_digest[] =
    "cf5b16a778af8380036ce59e7b0492370b249b11e8f07a51afac45037afee9d1";

static void the_published_examples_have_their_digests(void) {
    const char *const examples[][2] = {
        {"", "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855"},
        {"abc", "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"},
        {two_blocks, "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1"},
        {long_text, long_digest}};
    for (size_t i = 0; i < GOLDEN_COUNT(examples); i++) {
        const golden_digest digest = golden_sha256_of(examples[i][0], strlen(examples[i][0]));
        CHECK_TEXT(digest.text, examples[i][1]);
    }
}

static void a_million_letters_have_their_digest(void) {
    char letters[1000];
    memset(letters, 'a', sizeof letters);
    golden_sha256 hash;
    golden_sha256_begin(&hash);
    for (int i = 0; i < 1000; i++)
        golden_sha256_add(&hash, letters, sizeof letters);
    const golden_digest digest = golden_sha256_end(&hash);
    CHECK_TEXT(digest.text, "cdc76e5c9914fb9281a1c7e284d73e67f1809a48a497200e046d39ccc7112cd0");
}

static void the_digest_is_the_same_wherever_the_input_is_cut(void) {
    const size_t nbytes = strlen(long_text);
    for (size_t cut = 0; cut <= nbytes; cut++) {
        golden_sha256 hash;
        golden_sha256_begin(&hash);
        golden_sha256_add(&hash, long_text, cut);
        golden_sha256_add(&hash, long_text + cut, nbytes - cut);
        const golden_digest digest = golden_sha256_end(&hash);
        CHECK_TEXT(digest.text, long_digest);
    }
}

/* The expected value is that of
 *     for n in $(seq 0 130); do head -c $n /dev/zero | sha256sum | head -c 64; done | sha256sum */
static void every_length_round_the_padding_is_right(void) {
    static const uint8_t zeros[130];
    golden_sha256 all;
    golden_sha256_begin(&all);
    for (size_t nbytes = 0; nbytes <= sizeof zeros; nbytes++) {
        const golden_digest digest = golden_sha256_of(zeros, nbytes);
        golden_sha256_add(&all, digest.text, GOLDEN_DIGEST_NDIGITS);
    }
    const golden_digest digest = golden_sha256_end(&all);
    CHECK_TEXT(digest.text, "54e76fce7077001577d4cd003983a26b89611ab84dce9950b9aaf77133a69f94");
}

static void every_cpu_level_gives_these_digests(void) {
    FOR_EACH_CPU (level) {
        the_published_examples_have_their_digests();
        a_million_letters_have_their_digest();
        the_digest_is_the_same_wherever_the_input_is_cut();
        every_length_round_the_padding_is_right();
    }
}

static void a_digest_is_64_hex_digits_in_either_case(void) {
    char text[80];
    golden_digest digest;
    memcpy(text, long_digest, sizeof long_digest);
    text[0] = 'C';
    CHECK(golden_digest_parse(text, &digest));
    CHECK_TEXT(digest.text, long_digest);
    CHECK(!golden_digest_parse(text + 1, &digest));
    memcpy(text + GOLDEN_DIGEST_NDIGITS, "0", 2);
    CHECK(!golden_digest_parse(text, &digest));
    text[9] = 'g';
    CHECK(!golden_digest_parse(text + 1, &digest));
}

int main(void) {
    RUN(the_published_examples_have_their_digests);
    RUN(a_million_letters_have_their_digest);
    RUN(the_digest_is_the_same_wherever_the_input_is_cut);
    RUN(every_length_round_the_padding_is_right);
    RUN(every_cpu_level_gives_these_digests);
    RUN(a_digest_is_64_hex_digits_in_either_case);
    return test_finish();
}
