/* Naming files that are not PNG, with the cure for each. */
#include "png/signature.h"
#include "base/error.h"
#include "png/format.h"

#include <string.h>

typedef struct golden_impostor {
    unsigned char offset, nbytes;
    char magic[15], what[24];
} golden_impostor;

#define GOLDEN_IMPOSTOR(offset, magic, what)                                                       \
    { offset, sizeof(magic) - 1, magic, what }

static const golden_impostor golden_impostors[] = {
    GOLDEN_IMPOSTOR(0, "\xff\xd8\xff", "a JPEG image"),
    GOLDEN_IMPOSTOR(0, "GIF8", "a GIF image"),
    GOLDEN_IMPOSTOR(8, "WEBP", "a WebP image"),
    GOLDEN_IMPOSTOR(0, "BM", "a BMP image"),
    GOLDEN_IMPOSTOR(0, "II*\0", "a TIFF image"),
    GOLDEN_IMPOSTOR(0, "MM\0*", "a TIFF image"),
    GOLDEN_IMPOSTOR(4, "ftypavi", "an AVIF image"),
    GOLDEN_IMPOSTOR(4, "ftyphei", "a HEIC image"),
    GOLDEN_IMPOSTOR(0, "qoif", "a QOI image"),
    GOLDEN_IMPOSTOR(0, "P6\n", "a PPM image"),
    GOLDEN_IMPOSTOR(0, "P5\n", "a PGM image"),
    GOLDEN_IMPOSTOR(0, "P3\n", "a PPM image"),
    GOLDEN_IMPOSTOR(0, "%PDF", "a PDF document"),
    GOLDEN_IMPOSTOR(0, "\x1f\x8b", "a gzip file"),
    GOLDEN_IMPOSTOR(0, "PK\3\4", "a ZIP archive"),
};

/* Whether the bytes hold `part`, which is in lower case, in any case. */
static bool golden_mentions(const uint8_t *bytes, size_t nbytes, const char *part) {
    const size_t length = strlen(part);
    for (size_t at = 0; at + length <= nbytes; at++) {
        size_t i = 0;
        while (i < length && (bytes[at + i] | 0x20) == (part[i] | 0x20))
            i++;
        if (i == length)
            return true;
    }
    return false;
}

static golden_status golden_name_text(const uint8_t *start, size_t nbytes, golden_error *error) {
    if (golden_mentions(start, nbytes, "git-lfs"))
        return GOLDEN_FAIL(error, GOLDEN_E_LFS_POINTER,
                           "is a Git LFS pointer, not the image; run 'git lfs pull'");
    if (golden_mentions(start, nbytes, "<html") || golden_mentions(start, nbytes, "<!doctype html"))
        return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                           "is an HTML page, not a PNG; download the raw file, not its page");
    if (golden_mentions(start, nbytes, "<svg"))
        return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                           "is an SVG drawing, not a PNG; render it first");
    if (golden_mentions(start, nbytes, "ivborw0kggo"))
        return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                           "is a PNG as base64 text; decode it, as with 'base64 -d'");
    return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                       "is not a PNG: it lacks the signature; check what wrote it");
}

golden_status golden_png_check_signature(const uint8_t *start, size_t nbytes, golden_error *error) {
    nbytes = GOLDEN_MIN(nbytes, GOLDEN_SIGNATURE_LOOK_NBYTES);
    if (nbytes == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_EMPTY,
                           "the file is empty; check that the program which writes it finished");
    if (memcmp(start, GOLDEN_PNG_SIGNATURE, GOLDEN_MIN(nbytes, GOLDEN_PNG_SIGNATURE_NBYTES)) == 0)
        return nbytes >= GOLDEN_PNG_SIGNATURE_NBYTES
                   ? GOLDEN_OK
                   : GOLDEN_FAIL(error, GOLDEN_E_TRUNCATED,
                                 "truncated within the signature; write or fetch it again");
    /* The signature holds CR LF and a lone LF so that a conversion either way shows here. */
    if (nbytes > 4 && memcmp(start, GOLDEN_PNG_SIGNATURE, 4) == 0 &&
        (start[4] == '\r' || start[4] == '\n'))
        return GOLDEN_FAIL(error, GOLDEN_E_LINE_ENDINGS,
                           "its line endings were converted as if it were text; put '*.png binary' "
                           "in .gitattributes, write it in binary mode, and restore the file");
    if (nbytes > 6 && (memcmp(start, "\xef\xbf\xbdPNG", 6) == 0 ||
                       memcmp(start, "\xc2\x89PNG", 5) == 0 || memcmp(start, "\xff\xfe", 2) == 0))
        return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                           "was saved as Unicode text, not as a PNG; write it in binary mode");
    for (size_t i = 0; i < GOLDEN_COUNT(golden_impostors); i++) {
        const golden_impostor *other = &golden_impostors[i];
        if (nbytes >= (size_t)other->offset + other->nbytes &&
            memcmp(start + other->offset, other->magic, other->nbytes) == 0)
            return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                               "is %s, not a PNG; have its producer write PNG, or convert it",
                               other->what);
    }
    return golden_name_text(start, nbytes, error);
}
