# What the tests of the vendored files share. It brings in make.sh.
. "$ROOT/tests/support/make.sh"

V=$SCRATCH/third\ party
STRICT='-Wall -Wextra -Wpedantic -Werror'

vendor() { [ -f "$V/golden.c" ] || exits 0 make_in_root vendor DEST="$V"; }

# A program in C99 and C++ that exits 0 if the library tells two frames apart, through PNG.
write_user() {
    cat >"$1" <<'END'
#include "golden.h"
#include <stdio.h>
#include <string.h>

int main(void) {
    unsigned char pixels[4] = {1, 2, 3, 255};
    golden_frame frame;
    golden_bytes png;
    memset(&frame, 0, sizeof frame);
    frame.pixels = pixels;
    frame.width = frame.height = 1;
    if (golden_encode(frame, NULL, &png, NULL) != GOLDEN_OK)
        return 1;
    golden_input file = golden_from_memory(png.data, png.nbytes);
    bool before = golden_compare(file, golden_from_frame(frame), NULL, NULL);
    pixels[0] = 9;
    bool after = golden_compare(file, golden_from_frame(frame), NULL, NULL);
    golden_bytes_free(&png);
    puts(golden_cpu_name());
    return !before || after;
}
END
}
