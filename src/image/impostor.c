/* Naming files that are not what their name says, with the cure for each. */
#include "image/impostor.h"
#include "base/error.h"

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
    GOLDEN_IMPOSTOR(0, "II*\0", "a TIFF image"),
    GOLDEN_IMPOSTOR(0, "MM\0*", "a TIFF image"),
    GOLDEN_IMPOSTOR(4, "ftypavi", "an AVIF image"),
    GOLDEN_IMPOSTOR(4, "ftyphei", "a HEIC image"),
    GOLDEN_IMPOSTOR(0, "qoif", "a QOI image"),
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

static golden_status golden_name_text(const uint8_t *start, size_t nbytes, const char *wanted,
                                      golden_error *error) {
    if (nbytes > 6 && (memcmp(start, "\xef\xbf\xbdPNG", 6) == 0 ||
                       memcmp(start, "\xc2\x89PNG", 5) == 0 || memcmp(start, "\xff\xfe", 2) == 0))
        return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                           "was saved as Unicode text, not as a %s; write it in binary mode",
                           wanted);
    if (golden_mentions(start, nbytes, "git-lfs") && golden_mentions(start, nbytes, "<<<<<<< "))
        return GOLDEN_FAIL(error, GOLDEN_E_LFS_POINTER,
                           "is a Git LFS pointer with a merge conflict in it; check out one side");
    if (golden_mentions(start, nbytes, "git-lfs"))
        return GOLDEN_FAIL(error, GOLDEN_E_LFS_POINTER,
                           "is a Git LFS pointer, not the image; run 'git lfs pull', or pipe a "
                           "blob from git through 'git lfs smudge'");
    if (golden_mentions(start, nbytes, "<html") || golden_mentions(start, nbytes, "<!doctype html"))
        return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                           "is an HTML page, not a %s; download the raw file, not its page",
                           wanted);
    if (golden_mentions(start, nbytes, "<svg"))
        return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG, "is an SVG drawing, not a %s; render it first",
                           wanted);
    if (golden_mentions(start, nbytes, "ivborw0kggo"))
        return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                           "is a PNG as base64 text; decode it, as with 'base64 -d'");
    return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                       "is not a %s: it lacks the signature; check what wrote it", wanted);
}

bool golden_is_pnm(const uint8_t *start, size_t nbytes) {
    return nbytes >= 3 && start[0] == 'P' && start[1] >= '1' && start[1] <= '7' && start[2] &&
           strchr(" \t\r\n#", start[2]);
}

golden_status golden_name_impostor(const uint8_t *start, size_t nbytes, const char *wanted,
                                   golden_error *error) {
    static const char netpbm[][2][4] = {
        {"PBM", "pbm"}, {"PGM", "pgm"}, {"PPM", "ppm"}, {"PAM", "pam"}};
    nbytes = GOLDEN_MIN(nbytes, GOLDEN_SIGNATURE_LOOK_NBYTES);
    if (nbytes == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_EMPTY,
                           "the file is empty; check that the program which writes it finished");
    const bool is_bmp = nbytes >= 2 && memcmp(start, "BM", 2) == 0;
    if (is_bmp || golden_is_pnm(start, nbytes)) {
        const size_t kind = is_bmp || start[1] == '7' ? 3 : (size_t)(start[1] - '1') % 3;
        return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                           "is a %s image, not a %s; it is read as one from a file whose name ends "
                           "in .%s",
                           is_bmp ? "BMP" : netpbm[kind][0], wanted,
                           is_bmp ? "bmp" : netpbm[kind][1]);
    }
    for (size_t i = 0; i < GOLDEN_COUNT(golden_impostors); i++) {
        const golden_impostor *other = &golden_impostors[i];
        if (nbytes >= (size_t)other->offset + other->nbytes &&
            memcmp(start + other->offset, other->magic, other->nbytes) == 0)
            return GOLDEN_FAIL(error, GOLDEN_E_NOT_PNG,
                               "is %s, not a %s; have its producer write PNG, or convert it",
                               other->what, wanted);
    }
    return golden_name_text(start, nbytes, wanted, error);
}
