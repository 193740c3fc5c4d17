/* golden: golden image tests in C. This header is the whole public API, and its manual.
 *
 * Rules that hold everywhere:
 *
 * - A function that gives a verdict returns bool, and returns true only when the pixels were read,
 *   verified and found within the limits. Any trouble is false.
 * - Any other function that can fail returns a golden_status, and fills the golden_error that it
 *   is given, which may be null.
 * - A null options pointer means the defaults. Within an options struct a zeroed limit means
 *   exact, so that a forgotten field makes a test stricter and never looser.
 * - Structs and enums grow at their end, and zero in a new field keeps the old behaviour. Zero a
 *   struct, or start from its defaults, before you set its fields.
 * - Any function may be called from any thread. None exits, and none prints unless it says so.
 *
 * Define these when you compile the library, to leave parts out:
 *
 *   GOLDEN_NO_SIMD      portable code only
 *   GOLDEN_NO_THREADS   never start a thread
 *   GOLDEN_NO_POSIX     the memory-only core, in ISO C: no files, threads or checks by name
 */
#ifndef GOLDEN_H
#define GOLDEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define GOLDEN_VERSION "0.1.0"

/* ---- Errors ---------------------------------------------------------------------------------- */

/* Each status with its code, which is the "code" of an error in JSON. */
#define GOLDEN_STATUS_LIST(X)                                                                      \
    X(GOLDEN_OK, "ok")                                                                             \
    X(GOLDEN_E_ARGUMENT, "bad-argument")                                                           \
    X(GOLDEN_E_MEMORY, "out-of-memory")                                                            \
    X(GOLDEN_E_MISSING, "missing-file")                                                            \
    X(GOLDEN_E_FOLDER, "is-a-folder")                                                              \
    X(GOLDEN_E_READ, "read-failed")                                                                \
    X(GOLDEN_E_WRITE, "write-failed")                                                              \
    X(GOLDEN_E_SYSTEM, "system-call-failed")                                                       \
    X(GOLDEN_E_EMPTY, "empty-file")                                                                \
    X(GOLDEN_E_LFS_POINTER, "lfs-pointer")                                                         \
    X(GOLDEN_E_LINE_ENDINGS, "line-endings")                                                       \
    X(GOLDEN_E_NOT_PNG, "not-png")                                                                 \
    X(GOLDEN_E_CGBI, "cgbi")                                                                       \
    X(GOLDEN_E_ANIMATED, "animated")                                                               \
    X(GOLDEN_E_TRUNCATED, "truncated")                                                             \
    X(GOLDEN_E_CRC, "bad-crc")                                                                     \
    X(GOLDEN_E_ADLER, "bad-adler")                                                                 \
    X(GOLDEN_E_HEADER, "bad-header")                                                               \
    X(GOLDEN_E_CHUNK, "bad-chunk")                                                                 \
    X(GOLDEN_E_UNKNOWN_CHUNK, "unknown-critical-chunk")                                            \
    X(GOLDEN_E_PALETTE, "bad-palette")                                                             \
    X(GOLDEN_E_TRANSPARENCY, "bad-transparency")                                                   \
    X(GOLDEN_E_FILTER, "bad-filter")                                                               \
    X(GOLDEN_E_ZLIB, "bad-zlib-header")                                                            \
    X(GOLDEN_E_BLOCK, "bad-deflate-block")                                                         \
    X(GOLDEN_E_TREE, "bad-huffman-tree")                                                           \
    X(GOLDEN_E_DISTANCE, "bad-distance")                                                           \
    X(GOLDEN_E_TOO_LITTLE_DATA, "too-little-data")                                                 \
    X(GOLDEN_E_TOO_MUCH_DATA, "too-much-data")                                                     \
    X(GOLDEN_E_SECOND_PNG, "second-png")                                                           \
    X(GOLDEN_E_LIMIT, "past-limit")                                                                \
    X(GOLDEN_E_MASK, "bad-mask")                                                                   \
    X(GOLDEN_E_NAME, "bad-name")                                                                   \
    X(GOLDEN_E_SYNTAX, "bad-syntax")                                                               \
    X(GOLDEN_E_REFUSED, "refused")

#define GOLDEN_STATUS_ENUMERATOR(name, code) name,
typedef enum golden_status {
    GOLDEN_STATUS_LIST(GOLDEN_STATUS_ENUMERATOR) GOLDEN_STATUS_COUNT
} golden_status;

#define GOLDEN_MESSAGE_MAX 1024

typedef struct golden_error {
    golden_status status;
    char message[GOLDEN_MESSAGE_MAX]; /* the file, the cause and the cure; no final newline */
} golden_error;

const char *golden_status_code(golden_status status);

/* ---- Memory ---------------------------------------------------------------------------------- */

/* A null allocator pointer means malloc and free. Blocks must be aligned as malloc's are. The
 * library calls an allocator only on the thread that called the library. */
typedef struct golden_allocator {
    void *(*allocate)(void *context, size_t nbytes);
    void (*release)(void *context, void *block);
    void *context;
} golden_allocator;

/* Bytes that the library allocated for you. */
typedef struct golden_bytes {
    uint8_t *data;
    size_t nbytes;
    golden_allocator allocator;
} golden_bytes;

/* Releases the bytes and zeroes the struct. A zeroed struct is left as it is. */
void golden_bytes_free(golden_bytes *bytes);

/* ---- Frames: your pixels, as they are -------------------------------------------------------- */

/* 0xRRGGBBAA, with straight alpha. */
typedef uint32_t golden_color;

/* The letters give the order of the bytes in memory. X is a byte that is ignored. */
typedef enum golden_format {
    GOLDEN_RGBA,
    GOLDEN_BGRA,
    GOLDEN_RGBX,
    GOLDEN_BGRX,
    GOLDEN_RGB,
    GOLDEN_RGB565,  /* a native uint16_t, red in the top bits; widened by repeating the top bits */
    GOLDEN_GREY,    /* one byte */
    GOLDEN_INDEXED, /* one byte, an index into the palette */
    GOLDEN_RGBA16   /* four native uint16_t */
} golden_format;

/* A borrowed view of pixels. For a bottom-up buffer, point at its last row and give a negative
 * stride. Neither the pixels nor the stride need any alignment.
 *
 * Set `premultiplied` for RGBA or BGRA whose colours have alpha multiplied in. Such a frame is
 * saved with straight alpha, as PNG requires, and compared in premultiplied values: in straight
 * values, a wobble of one level at alpha 4 would count as 64. */
typedef struct golden_frame {
    const void *pixels; /* the top row */
    uint32_t width, height;
    ptrdiff_t stride; /* bytes from a row to the one below it; 0 when rows are packed */
    golden_format format;
    bool premultiplied;
    const golden_color *palette; /* for GOLDEN_INDEXED */
    size_t ncolors;
} golden_frame;

/* ---- Inputs: a picture from anywhere --------------------------------------------------------- */

/* Reads up to `capacity` bytes and stores their number, which is 0 only at the end. Returns false
 * on failure. It may be called from a thread that the library started, one call at a time. */
typedef bool golden_read_fn(void *context, void *buffer, size_t capacity, size_t *nbytes);

typedef enum golden_input_kind {
    GOLDEN_INPUT_NONE,
    GOLDEN_INPUT_FILE,
    GOLDEN_INPUT_MEMORY,
    GOLDEN_INPUT_STREAM,
    GOLDEN_INPUT_FRAME
} golden_input_kind;

/* Make one with the functions below. It borrows all that it is given. */
typedef struct golden_input {
    golden_input_kind kind;
    const char *name; /* what messages call it; you may change it */
    const char *path;
    const void *data;
    size_t nbytes;
    golden_read_fn *read;
    void *context;
    golden_frame frame;
} golden_input;

golden_input golden_from_file(const char *path); /* a PNG file, or a pipe */
golden_input golden_from_memory(const void *png, size_t nbytes);
golden_input golden_from_stream(golden_read_fn *read, void *context); /* serves one call */
golden_input golden_from_frame(golden_frame frame);

/* ---- Comparing ------------------------------------------------------------------------------- */

/* A pixel's delta is its largest difference over R, G, B and A, in 8-bit levels. It differs when
 * its delta is above 0, and is a stray when its delta is above the tolerance. A comparison passes
 * when both gates do:
 *
 *   channel gate   the strays are within their budget
 *   area gate      the differing pixels are within theirs
 *
 * When either side has 16 bits, both are compared at 16, and deltas are rounded up to levels. */

/* `count` pixels when `per` is 0, else floor(compared * count / per). */
typedef struct golden_budget {
    uint64_t count, per;
} golden_budget;

/* Initialisers: golden_limits limits = {2, GOLDEN_PERCENT(0.5), GOLDEN_PIXELS(3)}; */
/* clang-format off */
#define GOLDEN_PIXELS(n) {(uint64_t)(n), 0}
#define GOLDEN_PERCENT(p) {(uint64_t)((p) * 1000000.0 + 0.5), 100000000}
#define GOLDEN_DEFAULT_LIMITS {2, GOLDEN_PERCENT(2), GOLDEN_PIXELS(0)}
#define GOLDEN_EXACT_LIMITS {0, GOLDEN_PIXELS(0), GOLDEN_PIXELS(0)}
/* clang-format on */

typedef struct golden_limits {
    unsigned tolerance; /* 0 to 255 */
    golden_budget area;
    golden_budget strays;
} golden_limits;

typedef struct golden_rect {
    uint32_t x, y, width, height;
} golden_rect;

typedef enum golden_diff_style {
    GOLDEN_DIFF_CONTEXT, /* magenta on a dark grey of the expected picture */
    GOLDEN_DIFF_PLAIN    /* (i, 0, i), with i = min(255, 32 * delta) */
} golden_diff_style;

#define GOLDEN_SIDE_MAX 1000000
#define GOLDEN_DEFAULT_PIXEL_LIMIT ((uint64_t)1 << 28)

typedef struct golden_options {
    golden_limits limits;
    const golden_rect *masks; /* left out of both gates; each must lie inside the image */
    size_t nmasks;
    const golden_input *mask_image; /* masks where it is neither black nor transparent */
    bool ignore_invisible;          /* two pixels of alpha 0 are equal, whatever their colour */
    bool premultiplied;             /* compare as if one side were a premultiplied frame */
    bool first_frame;               /* read an APNG's still image, and do not refuse the file */
    uint64_t pixel_limit;           /* the largest PNG to read; 0 for the default */
    unsigned threads;               /* 1 keeps to the calling thread; 0 lets the library choose */
    golden_diff_style diff_style;
    const golden_allocator *allocator;
} golden_options;

/* Tolerance 2, no strays, 2% of the area. */
golden_options golden_defaults(void);

typedef enum golden_verdict {
    GOLDEN_ERROR, /* first, so that a zeroed result is no pass */
    GOLDEN_IDENTICAL,
    GOLDEN_WITHIN_TOLERANCE,
    GOLDEN_DIFFERENT,
    GOLDEN_SIZE_MISMATCH
} golden_verdict;

/* "error", "identical", "within-tolerance", "different" or "size-mismatch". */
const char *golden_verdict_name(golden_verdict verdict);

#define GOLDEN_WARNINGS_MAX 8
#define GOLDEN_WARNING_MAX 512

/* Oddities that leave the pixels certain, each naming its file. */
typedef struct golden_warnings {
    size_t count;
    char text[GOLDEN_WARNINGS_MAX][GOLDEN_WARNING_MAX];
} golden_warnings;

typedef struct golden_size {
    uint32_t width, height;
} golden_size;

/* On an error or a size mismatch, every count is 0. */
typedef struct golden_result {
    bool pass;
    golden_verdict verdict;
    golden_size expected, actual; /* 0 by 0 when the header could not be read */
    uint64_t compared, masked, differing, strays;
    uint64_t invisible; /* of the differing pixels, those with alpha 0 on both sides */
    unsigned worst_delta;
    unsigned allowed_delta;
    uint64_t allowed_differing, allowed_strays;
    bool channel_failed, area_failed;
    /* These hold when a pixel differs. The worst pixel is the first such in reading order. */
    golden_rect box;
    uint32_t worst_x, worst_y;
    golden_color worst_expected, worst_actual;
    golden_error error;
    golden_warnings warnings;
} golden_result;

/* Compares two pictures a band of rows at a time: only an interlaced PNG is held whole. `result`
 * may be null. The result never depends on the CPU or on the number of threads. */
bool golden_compare(golden_input expected, golden_input actual, const golden_options *options,
                    golden_result *result);

/* Compares, and draws the diff image as a PNG in the same pass. `png` is filled when the pictures
 * fail the comparison, and is empty on a pass or an error. */
bool golden_diff(golden_input expected, golden_input actual, const golden_options *options,
                 golden_bytes *png, golden_result *result);

#ifndef GOLDEN_NO_POSIX
/* As golden_diff, but replaces the file at `path`, atomically. On a pass or an error the path is
 * left alone. A file that cannot be written makes the verdict GOLDEN_ERROR. */
bool golden_diff_to_file(golden_input expected, golden_input actual, const golden_options *options,
                         const char *path, golden_result *result);
#endif

/* Read limits as the programs do: "0" to "255"; "12" or "0.5%"; "X,Y,W,H". */
golden_status golden_parse_tolerance(const char *text, unsigned *tolerance, golden_error *error);
golden_status golden_parse_budget(const char *text, golden_budget *budget, golden_error *error);
golden_status golden_parse_rect(const char *text, golden_rect *rect, golden_error *error);

/* ---- Reading and writing PNG ----------------------------------------------------------------- */

/* Pixels that the library allocated for you, in packed rows with straight alpha. */
typedef struct golden_image {
    uint8_t *pixels;
    uint32_t width, height;
    golden_format format; /* GOLDEN_RGBA16 if the input had 16 bits, else GOLDEN_RGBA */
    golden_allocator allocator;
} golden_image;

/* Reads a whole picture. Of the options, only first_frame, pixel_limit and allocator apply.
 * Warnings are added to `warnings`, which may be null. On failure the image is zeroed. */
golden_status golden_decode(golden_input input, const golden_options *options, golden_image *image,
                            golden_warnings *warnings, golden_error *error);
golden_frame golden_image_frame(const golden_image *image);
void golden_image_free(golden_image *image);

typedef enum golden_effort {
    GOLDEN_SMALL, /* for files that you commit */
    GOLDEN_FAST   /* for files that you look at once */
} golden_effort;

typedef struct golden_encode_options {
    golden_effort effort;
    const golden_allocator *allocator;
} golden_encode_options;

/* Writes a frame as a PNG, without loss. The same pixels give the same bytes on every CPU. */
golden_status golden_encode(golden_frame frame, const golden_encode_options *options,
                            golden_bytes *png, golden_error *error);

/* Writes a PNG again as small as it can, keeping every pixel and colour tag. The result may be
 * no smaller than the input. The options apply as in golden_decode. */
golden_status golden_recompress(const void *png, size_t nbytes, const golden_options *options,
                                golden_bytes *smaller, golden_error *error);

/* The code path in use: "scalar", "sse2", "avx2", "avx512", "neon" or "neon-crc". Setting
 * GOLDEN_CPU in the environment to one of these names caps it. */
const char *golden_cpu_name(void);

#include "golden_explain.h"
#include "golden_store.h"
#include "golden_bytes.h"
#include "golden_canvas.h"

#ifdef __cplusplus
}
#endif

#endif
