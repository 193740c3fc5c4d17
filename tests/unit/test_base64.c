/* The base64 that carries pictures to the page and the terminal. */
#include "review/base64.h"
#include "support/digits.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static void base64_gives_the_vectors_of_rfc_4648(void) {
    static const char *const vectors[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                          "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t nbytes = 0; nbytes < GOLDEN_COUNT(vectors); nbytes++) {
        golden_buffer out = {0};
        tool_put_base64(&out, (const uint8_t *)"foobar", nbytes);
        CHECK_TEXT(golden_buffer_text(&out), vectors[nbytes]);
        golden_buffer_free(&out);
    }
}

static void base64_of_any_length_is_read_back_on_each_cpu(void) {
    uint64_t seed = 9;
    FOR_EACH_CPU (level) {
        for (size_t nbytes = 1; nbytes < 300; nbytes++) {
            uint8_t *bytes = test_allocate(nbytes);
            golden_buffer text = {0}, back = {0};
            for (size_t i = 0; i < nbytes; i++)
                bytes[i] = (uint8_t)test_below(&seed, 256);
            tool_put_base64(&text, bytes, nbytes);
            take_base64(&back, golden_buffer_text(&text), text.nbytes);
            CHECK(back.nbytes == nbytes && memcmp(golden_buffer_text(&back), bytes, nbytes) == 0);
            golden_buffer_free(&text);
            golden_buffer_free(&back);
            free(bytes);
        }
    }
}

int main(void) {
    RUN(base64_gives_the_vectors_of_rfc_4648);
    RUN(base64_of_any_length_is_read_back_on_each_cpu);
    return test_finish();
}
