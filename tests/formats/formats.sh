# What the checks of other programs' files share: two pictures of noise in $SCRATCH, of a width that
# needs padding, and `reads`.
convert -seed 1 -size 37x21 xc: +noise Random -depth 8 -strip "PNG24:$SCRATCH/color.png" &&
    convert -seed 2 -size 37x21 xc:none -channel RGBA +noise Random -depth 8 -strip \
        "PNG32:$SCRATCH/alpha.png" || exit 2

# reads PNG FILE...: each file has the PNG's pixels, with no warning, and is refused once it has
# lost its last third.
reads() {
    png=$1
    shift
    for each; do
        exits 0 "$BIN/pngdiff" --exact "$png" "$each"
        is_empty err
        head -c $(($(wc -c <"$each") * 2 / 3)) "$each" >"cut-$each"
        exits 2 "$BIN/pngdiff" "$png" "cut-$each"
        has err truncated
    done
}
