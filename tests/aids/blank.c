/* usage: blank WIDTH HEIGHT DEPTH INTERLACED NBYTES LAST_BYTE EMPTY_BLOCKS EMPTY_CHUNKS
 * Prints an RGBA PNG; support/blank_png.h explains the numbers. */
#include "support/blank_png.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    uint64_t n[8];
    if (argc != 9)
        return 2;
    for (size_t i = 0; i < 8; i++)
        n[i] = strtoull(argv[1 + i], NULL, 10);
    golden_buffer file = test_blank_png((test_blank){
        .info = {(uint32_t)n[0], (uint32_t)n[1], (unsigned)n[2], GOLDEN_PNG_RGBA, n[3] != 0},
        .nbytes = n[4],
        .last_byte = (uint8_t)n[5],
        .nempty_blocks = (size_t)n[6],
        .nempty_chunks = (size_t)n[7]});
    const bool written = !file.failed && fwrite(file.data, file.nbytes, 1, stdout) == 1;
    golden_buffer_free(&file);
    return written && fflush(stdout) == 0 ? 0 : 2;
}
