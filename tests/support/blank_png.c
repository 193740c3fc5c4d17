/* PNG files of any size whose bytes are all zero. */
#include "support/blank_png.h"

#include "base/bytes.h"
#include "support/deflate_builder.h"

static void put_empty_block(test_deflate *deflate, size_t kind) {
    if (kind == 0) {
        test_put_stored(deflate, false, "", 0);
        return;
    }
    if (kind == 1) {
        test_put_fixed(deflate, false);
    } else {
        deflate->litlen = (test_tree){.nsymbols = 257, .lengths = {1, [256] = 1}};
        deflate->distance = (test_tree){.nsymbols = 1};
        test_put_dynamic(deflate, false);
    }
    test_put_end(deflate);
}

static golden_buffer blank_stream(const test_blank *blank) {
    test_deflate deflate = test_deflate_begin();
    for (size_t i = 0; i < blank->nempty_blocks; i++)
        put_empty_block(&deflate, i % 3);
    test_put_fixed(&deflate, true);
    for (uint64_t done = 0; done + 1 < blank->nbytes;) {
        const bool matches = done > 0 && done + 258 < blank->nbytes;
        test_put_code(&deflate, &deflate.litlen, matches ? 285 : 0);
        if (matches)
            test_put_code(&deflate, &deflate.distance, 0);
        done += matches ? 258 : 1;
    }
    test_put_literal(&deflate, blank->last_byte);
    test_put_end(&deflate);
    test_deflate_end(&deflate);
    /* A zero adds 1 to the second sum, and nothing to the first. */
    golden_store_be32(deflate.stream.data + deflate.stream.nbytes - 4,
                      (uint32_t)((blank->nbytes + blank->last_byte) % 65521) << 16 |
                          (1U + blank->last_byte));
    golden_buffer_free(&deflate.plain);
    return deflate.stream;
}

golden_buffer test_blank_png(test_blank blank) {
    golden_buffer stream = blank_stream(&blank), file = {0};
    golden_buffer bare =
        test_png_wrap(&(test_png){.info = blank.info, .idat_nbytes = blank.idat_nbytes}, &stream);
    const size_t data = test_png_find(&bare, "IDAT");
    golden_buffer_append(&file, bare.data, data);
    for (size_t i = 0; i < 2 * blank.nempty_chunks; i++)
        test_png_append(&file, i < blank.nempty_chunks ? "tEXt" : "IDAT", "", 0);
    golden_buffer_append(&file, bare.data + data, bare.nbytes - data);
    golden_buffer_free(&bare);
    golden_buffer_free(&stream);
    return file;
}
