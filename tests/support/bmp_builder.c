/* BITMAPFILEHEADER, one of the info headers, masks, palette, rows and profile. */
#include "support/bmp_builder.h"

static void put(golden_buffer *file, size_t nbytes, uint64_t value) {
    for (size_t i = 0; i < nbytes; i++, value >>= 8)
        golden_buffer_putc(file, (char)(value & 255));
}

static void put_info(golden_buffer *file, const test_bmp *bmp, size_t pixels_nbytes) {
    const size_t side_nbytes = bmp->header_nbytes == 12 ? 2 : 4;
    put(file, 4, bmp->header_nbytes);
    put(file, side_nbytes, (uint32_t)bmp->width);
    put(file, side_nbytes, (uint32_t)bmp->height);
    put(file, 2, 1);
    put(file, 2, bmp->nbits);
    if (bmp->header_nbytes == 12)
        return;
    put(file, 4, bmp->compression);
    put(file, 4, pixels_nbytes);
    put(file, 4, 2835);
    put(file, 4, 2835);
    put(file, 4, bmp->ncolors);
    put(file, 4, 0);
    const size_t nmasks =
        bmp->compression == 6 || (bmp->compression == 3 && bmp->header_nbytes >= 56) ? 4
        : bmp->compression == 3                                                      ? 3
                                                                                     : 0;
    for (size_t i = 0; i < nmasks; i++)
        put(file, 4, bmp->masks[i]);
    while (file->nbytes < 14 + bmp->header_nbytes)
        put(file, 1, 0);
}

static void patch(golden_buffer *file, size_t at, size_t value) {
    for (size_t i = 0; i < 4; i++)
        file->data[at + i] = (uint8_t)(value >> 8 * i);
}

golden_buffer test_bmp_build(test_bmp bmp) {
    const size_t nrows = (size_t)(bmp.height < 0 ? -bmp.height : bmp.height);
    const size_t row_nbytes = ((size_t)bmp.width * bmp.nbits + 7) / 8,
                 padding = (0 - row_nbytes) % 4;
    golden_buffer file = {0};
    golden_buffer_puts(&file, "BM");
    put(&file, 12, 0);
    put_info(&file, &bmp, nrows * (row_nbytes + padding));
    for (size_t i = 0; i < bmp.ncolors; i++)
        put(&file, bmp.header_nbytes == 12 ? 3 : 4, bmp.palette[i]);
    put(&file, bmp.gap_nbytes, UINT64_MAX);
    patch(&file, 10, file.nbytes);
    for (size_t y = 0; bmp.rows && y < nrows; y++) {
        golden_buffer_append(&file, (const uint8_t *)bmp.rows + y * row_nbytes, row_nbytes);
        put(&file, padding, UINT64_MAX);
    }
    if (bmp.profile_nbytes) {
        patch(&file, 70, 0x4d424544); /* PROFILE_EMBEDDED */
        patch(&file, 126, file.nbytes - 14);
        patch(&file, 130, bmp.profile_nbytes);
        put(&file, bmp.profile_nbytes, UINT64_MAX);
    }
    patch(&file, 2, file.nbytes);
    return file;
}
