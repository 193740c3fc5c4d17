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
    golden_options options = golden_defaults();
    pixels[0] = 2;
    options.limits = golden_exact_limits();
    options.limits.area.count = 1;
    after |= golden_compare(file, golden_from_frame(frame), &options, NULL);
    options.limits = golden_default_limits();
    options.limits.area.count = options.limits.area.per;
    before &= golden_compare(file, golden_from_frame(frame), &options, NULL);
    golden_bytes_free(&png);
    puts(golden_cpu_name());
    return !before || after || strcmp(golden_version(), GOLDEN_VERSION) != 0;
}
END
}

readme_program() {
    awk '/^```/ && inside { exit } inside { print } /^```c$/ { inside = 1 }' "$ROOT/README.md"
}

# goes_from_no_golden_to_a_reviewed_change FOLDER: the README's program, with the golden.h and
# golden.o that are there.
goes_from_no_golden_to_a_reviewed_change() {
    PATH=$BIN:$PATH
    readme_program >test.c
    exits 0 $CC -std=c11 $STRICT -I"$1" test.c "$1/golden.o" -o first
    if ./first >log 2>&1; then fail 'it passed with no golden'; fi
    has log golden-update
    absent goldens
    exits 0 golden-update --all
    exits 0 ./first

    # The same program, with one pixel of its frame changed on the way.
    cat >change.c <<'END'
#include "golden.h"

bool changed_check(const char *name, golden_frame frame, const golden_options *options) {
    golden_image image;
    if (golden_decode(golden_from_frame(frame), NULL, &image, NULL, NULL) != GOLDEN_OK)
        return true;
    image.pixels[0] ^= 0x80;
    bool pass = golden_check(name, golden_image_frame(&image), options);
    golden_image_free(&image);
    return pass;
}
END
    exits 0 $CC -std=c11 -I"$1" -Dgolden_check=changed_check -c test.c
    exits 0 $CC -std=c11 -I"$1" test.o change.c "$1/golden.o" -o second
    if ./second >log 2>&1; then fail 'the change passed'; fi
    for part in expected actual diff; do
        equal "$(find golden-out -name "*.$part.png" | grep -c .)" 1
    done
    exits 0 golden-update --dry-run --all
    exists golden-out/index.html
    exits 0 sh -c "$(sed -n 's/.*\(golden-update .*\)/\1/p' log | tail -n 1)"
    exits 0 ./second
    if ./first >log 2>&1; then fail 'the old frame passed'; fi
}
