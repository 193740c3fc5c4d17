# The files that GIMP 2.10 exports, against the pictures that it loaded.
. "$ROOT/tests/support/test.sh"
. "$ROOT/tests/formats/formats.sh"

# export_as PNG NAME: NAME.bmp, NAME.pnm and NAME-plain.pnm
export_as() {
    GIMP2_DIRECTORY=$SCRATCH/gimp gimp-console -i -d -f -b "
        (let* ((image (car (gimp-file-load 1 \"$1\" \"a\")))
               (layer (car (gimp-image-get-active-layer image))))
            (file-bmp-save 1 image layer \"$PWD/$2.bmp\" \"a\")
            (file-pnm-save 1 image layer \"$PWD/$2.pnm\" \"a\" 1)
            (file-pnm-save 1 image layer \"$PWD/$2-plain.pnm\" \"a\" 0))" -b '(gimp-quit 0)'
}

gimp_exports_colour_grey_and_indexed_pictures() {
    cp "$SCRATCH/color.png" .
    convert color.png -colorspace Gray -depth 8 -strip grey.png
    convert color.png -colors 16 -strip PNG8:indexed.png
    for kind in color grey indexed; do
        export_as "$PWD/$kind.png" $kind
        reads $kind.png $kind.bmp $kind.pnm $kind-plain.pnm
    done
}

gimp_exports_alpha_in_a_bmp() {
    export_as "$SCRATCH/alpha.png" alpha
    reads "$SCRATCH/alpha.png" alpha.bmp
}

run gimp_exports_colour_grey_and_indexed_pictures
run gimp_exports_alpha_in_a_bmp
finish
