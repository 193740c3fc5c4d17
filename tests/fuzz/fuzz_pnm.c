/* The reader of PBM, PGM, PPM and PAM; reader.h says what must hold. */
#include "fuzz/reader.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t nbytes) {
    fuzz_reader(GOLDEN_PNM, data, nbytes);
    return 0;
}

void fuzz_seeds(void) {
    fuzz_seed_text("P1\n# a note\n3 2\n1 0 1\n001\n");
    fuzz_seed_text("P2 2 2 15\n0 7\n15 12\n");
    fuzz_seed_text("\xef\xbb\xbfP3\r\n1 2\r\n65535\r\n1 22 333 4444 55555 66\r\n");
    fuzz_seed_text("P4\n9 3\nabcdef");
    fuzz_seed_text("P5\n3 3\n127\nabcdefghi");
    fuzz_seed_text("P5 2 1 65535# a note\nabcd");
    fuzz_seed_text("P6\r\n2 2\r\n255\r\nabcdefghijkl");
    fuzz_seed_text(
        "P7\nWIDTH 2\nHEIGHT 1\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\nabcdefgh");
    fuzz_seed_text("P7\nWIDTH 1\nHEIGHT 2\nDEPTH 2\nMAXVAL 30000\nENDHDR\nabcdefgh");
}
