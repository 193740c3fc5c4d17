# The files that netpbm and ImageMagick write, each against the PNG that its writer makes of it.
. "$ROOT/tests/support/test.sh"
. "$ROOT/tests/formats/formats.sh"

netpbm_writes_each_kind_plain_and_raw_at_any_maxval() {
    pngtopnm "$SCRATCH/color.png" >color.ppm
    for maxval in 1 15 100 255 256 1023 65535; do
        pamdepth $maxval color.ppm >a.ppm
        ppmtopgm a.ppm >a.pgm
        pgmtopbm a.pgm >a.pbm
        for file in a.ppm a.pgm a.pbm; do
            pamdepth $((maxval > 255 ? 65535 : 255)) $file | pamtopng >wanted.png
            pnmtoplainpnm $file >plain.pnm
            pamtopam <$file >a.pam
            reads wanted.png $file plain.pnm a.pam
        done
    done
}

netpbm_writes_alpha_in_a_pam() {
    pngtopam -alphapam "$SCRATCH/alpha.png" >a.pam
    reads "$SCRATCH/alpha.png" a.pam
    pamchannel -infile a.pam -tupletype GRAYSCALE_ALPHA 1 3 | pamdepth 65535 >grey.pam
    pamtopng grey.pam >grey.png
    reads grey.png grey.pam
}

netpbm_writes_bmp_for_windows_and_os2_at_each_depth() {
    pngtopnm "$SCRATCH/color.png" >24.ppm
    pamdepth 5 24.ppm | pamdepth 255 >8.ppm
    pamdepth 1 24.ppm | pamdepth 255 >4.ppm
    ppmtopgm 24.ppm | pgmtopbm | ppmtoppm >1.ppm
    for depth in 1 4 8 24; do
        ppmtobmp -windows -bpp $depth $depth.ppm >windows.bmp
        ppmtobmp -os2 -bpp $depth $depth.ppm >os2.bmp
        pnmtopng $depth.ppm >wanted.png
        reads wanted.png windows.bmp os2.bmp
    done
}

imagemagick_writes_each_netpbm_format() {
    for depth in 8 16; do
        for compression in none zip; do
            for file in a.pbm a.pgm a.ppm a.pnm a.pam; do
                convert "$SCRATCH/alpha.png" -gamma 1.1 -set comment 'a note' -depth $depth \
                    -compress $compression $file
                convert $file -define png:bit-depth=16 -define png:color-type=6 -strip wanted.png
                reads wanted.png $file
            done
        done
    done
}

imagemagick_writes_each_version_of_bmp() {
    for version in BMP BMP2 BMP3; do
        for colors in 2 16 200 100000; do
            convert "$SCRATCH/color.png" -colors $colors -depth 8 -strip wanted.png
            convert wanted.png -compress none $version:a.bmp
            reads wanted.png a.bmp
        done
    done
    convert "$SCRATCH/alpha.png" a.bmp
    reads "$SCRATCH/alpha.png" a.bmp
    convert "$SCRATCH/alpha.png" -define bmp3:alpha=true BMP3:a.bmp
    reads "$SCRATCH/alpha.png" a.bmp
}

imagemagick_writes_16_bit_bmp() {
    for subtype in RGB565:color RGB555:color ARGB1555:alpha ARGB4444:alpha; do
        convert "$SCRATCH/${subtype#*:}.png" -define "bmp:subtype=${subtype%:*}" a.bmp
        # It widens one and four bits with zeros, so that nothing would be opaque or white.
        case $subtype in
        ARGB1555*) mend='-channel A -threshold 0' ;;
        ARGB4444*) mend='-channel RGBA -evaluate multiply 1.0625' ;;
        *) mend= ;;
        esac
        convert a.bmp $mend +channel -depth 8 -strip wanted.png
        reads wanted.png a.bmp
    done
}

imagemagicks_compressed_bmp_and_cmyk_pam_are_refused() {
    convert "$SCRATCH/color.png" -colors 200 a.bmp
    exits 2 "$BIN/pngdiff" a.bmp a.bmp
    has err 'a.bmp: is a compressed BMP (RLE)'
    convert "$SCRATCH/color.png" -colorspace CMYK a.pam
    exits 2 "$BIN/pngdiff" a.pam a.pam
    has err 'TUPLTYPE CMYK is not read'
}

run netpbm_writes_each_kind_plain_and_raw_at_any_maxval
run netpbm_writes_alpha_in_a_pam
run netpbm_writes_bmp_for_windows_and_os2_at_each_depth
run imagemagick_writes_each_netpbm_format
run imagemagick_writes_each_version_of_bmp
run imagemagick_writes_16_bit_bmp
run imagemagicks_compressed_bmp_and_cmyk_pam_are_refused
finish
