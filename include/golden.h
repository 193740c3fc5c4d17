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
 *   GOLDEN_NO_BYTES          byte goldens
 *   GOLDEN_NO_CANVAS         the canvas and scenes
 *   GOLDEN_NO_EXPLAIN        golden_explain: a failure gives its figures, and no cause
 *   GOLDEN_NO_SMALL_WRITER   golden_recompress; GOLDEN_SMALL then writes as GOLDEN_FAST does
 *   GOLDEN_NO_SIMD           the vector code
 *   GOLDEN_NO_THREADS        the second thread, for comparing and writing large pictures
 *   GOLDEN_NO_POSIX          files, threads and checks by name: what is left is ISO C
 */
#ifndef GOLDEN_H
#define GOLDEN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The library is built with its other symbols hidden, so a shared object exports only these. */
#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility push(default)
#endif

#define GOLDEN_VERSION "0.2.0"

/* GOLDEN_VERSION as it was when the library was compiled. */
const char *golden_version(void);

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
    X(GOLDEN_E_REFUSED, "refused")                                                                 \
    X(GOLDEN_E_STALE, "stale-variant")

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
    GOLDEN_GREY,    /* one byte, or with pixel_nbits 1, 2, 4 or 16 bits; 0 is black */
    GOLDEN_INDEXED, /* an index into the palette: one byte, or with pixel_nbits 1, 2 or 4 bits */
    GOLDEN_RGBA16,  /* four native uint16_t */
    GOLDEN_PACKED,  /* a native number of pixel_nbits, 8 to 64, whose parts channel_masks gives */
    GOLDEN_FLOAT    /* floats from 0 to 1: RGBA, or with pixel_nbits 96 RGB, and with 32 grey */
} golden_format;

/* The bits of a packed pixel that hold each channel, as SDL and X11 give them: up to 16 in a row.
 * Without a mask a colour is 0, and alpha is opaque. For grey, give all three colours one mask. */
typedef struct golden_channel_masks {
    uint64_t red, green, blue, alpha;
} golden_channel_masks;

/* The order of the bytes in a pixel that is one number, or of the pixels in a byte. */
typedef enum golden_order {
    GOLDEN_USUAL_ORDER, /* bytes as this CPU has them; a byte's first pixel in its top bits */
    GOLDEN_MSB_FIRST,
    GOLDEN_LSB_FIRST
} golden_order;

/* Writes row y, in the frame's format, into zeroed bytes. Returns false on failure. It is called on
 * your thread, from the top row down, each time that the frame is read. One check may read it
 * several times, so the picture must hold still until the check returns. */
typedef bool golden_row_fn(void *context, uint32_t y, void *row);

/* A borrowed view of pixels. For a bottom-up buffer, point at its last row and give a negative
 * stride. Neither the pixels nor the stride need any alignment.
 *
 * Set `premultiplied` where the colours have alpha multiplied in. Such a frame is saved with
 * straight alpha, as PNG requires, and compared in premultiplied values: in straight values, a
 * wobble of one level at alpha 4 would count as 64. A result's worst pixel is then given
 * premultiplied; a cause names straight colours.
 *
 * Cairo's ARGB32, for example, is this on any CPU:
 *
 *     golden_frame frame = {.pixels = data, .width = 640, .height = 480, .stride = stride,
 *                           .format = GOLDEN_PACKED, .pixel_nbits = 32, .premultiplied = true,
 *                           .channel_masks = {0xff0000, 0xff00, 0xff, 0xff000000}};
 *
 * Find your library's name for its format on the right. A number after our format is pixel_nbits,
 * and the masks are in hex. Set `premultiplied` at a (p), for Qt's _Premultiplied and for Skia's
 * kPremul. OpenGL's rows are bottom-up. An SDL surface or an XImage has its masks: pass those,
 * unless it has a palette.
 *
 *   RGBA                       SDL RGBA32, Skia RGBA_8888, OpenGL RGBA, Qt RGBA8888
 *   BGRA                       SDL BGRA32, Skia BGRA_8888, OpenGL BGRA, LVGL ARGB8888
 *   RGBX                       Skia RGB_888x, Qt RGBX8888
 *   BGRX                       LVGL XRGB8888
 *   RGB                        SDL RGB24, OpenGL RGB, Qt RGB888
 *   RGB565                     Cairo RGB16_565, SDL and LVGL RGB565, Skia RGB_565, Qt RGB16,
 *                              OpenGL RGB as UNSIGNED_SHORT_5_6_5
 *   RGB565, MSB_FIRST          LVGL RGB565_SWAPPED, and most SPI displays
 *   GREY                       Cairo A8, Skia Gray_8, LVGL L8, Qt Grayscale8
 *   GREY 1, LSB_FIRST          Cairo A1 on a little-endian CPU
 *   GREY 16                    OpenGL DEPTH_COMPONENT as UNSIGNED_SHORT, Qt Grayscale16
 *   INDEXED                    SDL INDEX8, LVGL I8, Qt Indexed8
 *   INDEXED 1, 2 or 4          SDL INDEX1MSB and INDEX4MSB, LVGL I1, I2 and I4, Qt Mono
 *     with LSB_FIRST           SDL INDEX1LSB and INDEX4LSB, Qt MonoLSB
 *   RGBA16                     Skia R16G16B16A16_unorm, OpenGL RGBA as UNSIGNED_SHORT, Qt RGBA64
 *   FLOAT                      Cairo RGBA128F (p), Skia RGBA_F32, OpenGL RGBA as FLOAT,
 *                              Qt RGBA32FPx4
 *   FLOAT 96                   Cairo RGB96F
 *   FLOAT 32                   OpenGL DEPTH_COMPONENT as FLOAT
 *   PACKED 32
 *     ff0000 ff00 ff ff000000  Cairo ARGB32 (p), SDL ARGB8888, Qt ARGB32
 *     ff0000 ff00 ff 0         Cairo RGB24, SDL XRGB8888, Qt RGB32
 *     ff000000 ff0000 ff00 ff  SDL RGBA8888, OpenGL RGBA as UNSIGNED_INT_8_8_8_8
 *     ff ff00 ff0000 ff000000  SDL ABGR8888
 *     3ff00000 ffc00 3ff 0     Cairo RGB30, Qt RGB30
 *   PACKED 24, LSB_FIRST
 *     ff0000 ff00 ff 0         SDL BGR24, OpenGL BGR, LVGL RGB888, Qt BGR888
 *   PACKED 16
 *     7c00 3e0 1f 0            SDL XRGB1555, Qt RGB555
 *     f00 f0 f f000            SDL ARGB4444, Qt ARGB4444_Premultiplied
 *     f000 f00 f0 f            SDL RGBA4444, Skia ARGB_4444, OpenGL RGBA as UNSIGNED_SHORT_4_4_4_4
 *
 * A channel is widened by repeating its bits: to 8, or to 16 if any has more than 8. Floats are
 * rounded to 16 bits; one outside 0 to 1 is clamped with a warning, and a NaN is an error. SDL
 * widens 5 and 6 bits by scaling, which can differ by a level. A tolerance counts 8-bit levels at
 * any depth.
 *
 * For memory that has no rows, such as an OLED's pages, give `read_row` in place of `pixels`. */
typedef struct golden_frame {
    const void *pixels; /* the top row */
    uint32_t width, height;
    ptrdiff_t stride; /* bytes from a row to the one below it; 0 when rows are packed */
    golden_format format;
    bool premultiplied;
    const golden_color *palette; /* for GOLDEN_INDEXED */
    size_t ncolors;
    unsigned pixel_nbits;               /* 0 for the format's usual size */
    golden_channel_masks channel_masks; /* for GOLDEN_PACKED */
    golden_order order;                 /* for RGB565, GREY, INDEXED and PACKED */
    golden_row_fn *read_row;
    void *context; /* for read_row */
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

/* How the bytes of an input are read. A PNG is read as one whatever this says. */
typedef enum golden_encoding {
    GOLDEN_PNG,
    GOLDEN_PNM, /* PBM, PGM, PPM or PAM */
    GOLDEN_BMP  /* uncompressed */
} golden_encoding;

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
    golden_encoding encoding; /* set it for memory or a stream that holds no PNG */
} golden_input;

/* A file or a pipe: PNG, unless its name ends in .pbm, .pgm, .ppm, .pnm, .pam or .bmp. */
golden_input golden_from_file(const char *path);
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

/* The same limits as values, which can be assigned: options.limits = golden_exact_limits(); */
golden_limits golden_default_limits(void);
golden_limits golden_exact_limits(void);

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
    uint64_t pixel_limit;           /* the largest file to read; 0 for the default */
    unsigned threads;               /* 1 keeps to the calling thread; 0 lets the library choose */
    golden_diff_style diff_style;
    const golden_allocator *allocator;
    bool ignore_antialiasing; /* forgive what two rasterisers of the same shapes disagree on */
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
    uint64_t forgiven; /* as antialiasing; they are neither differing nor strays */
} golden_result;

/* Compares two pictures a band of rows at a time: only an interlaced PNG, a BMP from a stream and
 * the rows of read_row are held whole. `result` may be null. The result never depends on the CPU or
 * on the number of threads. */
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
    golden_format format; /* GOLDEN_RGBA16 if the input had over 8 bits, else GOLDEN_RGBA */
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
    unsigned threads; /* 1 keeps to the calling thread, as an allocator does; 0 lets it choose */
} golden_encode_options;

/* Writes a frame as a PNG, without loss. The same pixels give the same bytes on every CPU, and with
 * any number of threads. Above two megapixels, GOLDEN_SMALL gives up a few percent of size for
 * speed; golden_recompress does not. */
golden_status golden_encode(golden_frame frame, const golden_encode_options *options,
                            golden_bytes *png, golden_error *error);

#ifndef GOLDEN_NO_SMALL_WRITER
/* Writes a PNG again as small as it can, keeping every pixel and colour tag. The result may be
 * no smaller than the input. The options apply as in golden_decode. */
golden_status golden_recompress(const void *png, size_t nbytes, const golden_options *options,
                                golden_bytes *smaller, golden_error *error);
#endif

/* The code path in use: "scalar", "sse2", "avx2", "avx512", "neon" or "neon-crc". Setting
 * GOLDEN_CPU in the environment to one of these names caps it. */
const char *golden_cpu_name(void);

/* ---- Explaining and describing --------------------------------------------------------------- */

/* When a comparison fails, say why:
 *
 *     if (!golden_compare(expected, actual, &options, &result)) {
 *         golden_explanation why;
 *         char text[GOLDEN_DESCRIPTION_MAX];
 *         golden_explain(expected, actual, &options, &why, NULL);
 *         puts(golden_describe(&result, &why, text, sizeof text));
 *     }
 */

#define GOLDEN_REGIONS_MAX 32
#define GOLDEN_RECOLORS_MAX 8
#define GOLDEN_CHANGES_MAX 32
#define GOLDEN_CAUSE_KINDS_MAX 48 /* with room for the kinds of later releases */

typedef enum golden_cause_kind {
    GOLDEN_CAUSE_NONE,
    GOLDEN_CAUSE_RECOLOR,          /* a few colours became others */
    GOLDEN_CAUSE_SHIFT,            /* the changed content moved */
    GOLDEN_CAUSE_ROWS_INSERTED,    /* and the rest moved down */
    GOLDEN_CAUSE_ROWS_REMOVED,     /* and the rest moved up */
    GOLDEN_CAUSE_FLIP_VERTICAL,    /* read back bottom-up */
    GOLDEN_CAUSE_SWAP_RED_BLUE,    /* BGRA taken for RGBA */
    GOLDEN_CAUSE_PREMULTIPLIED,    /* one side has alpha multiplied in */
    GOLDEN_CAUSE_ALPHA_ONLY,       /* the colours agree */
    GOLDEN_CAUSE_INVISIBLE,        /* only colour under alpha 0 differs */
    GOLDEN_CAUSE_SCALE,            /* an integer enlargement */
    GOLDEN_CAUSE_BLANK,            /* the actual frame is one colour */
    GOLDEN_CAUSE_EDGES,            /* noise: the same shapes and ink, antialiased otherwise */
    GOLDEN_CAUSE_COLUMNS_INSERTED, /* and the rest moved right */
    GOLDEN_CAUSE_COLUMNS_REMOVED,  /* and the rest moved left */
    GOLDEN_CAUSE_ADDED,            /* something stands where there was only ground */
    GOLDEN_CAUSE_REMOVED,          /* the reverse */
    GOLDEN_CAUSE_RESIZED,          /* a shape grew or shrank on some sides */
    GOLDEN_CAUSE_WEIGHT,           /* the same shapes with more or less ink */
    GOLDEN_CAUSE_ROUNDING,         /* noise: scattered differences of a few levels */
    GOLDEN_CAUSE_REPLACED,         /* no other kind holds: something else is drawn there */
    GOLDEN_CAUSE_NUDGED            /* the same shapes, each moved a little its own way */
} golden_cause_kind;

/* The "kind" of a cause in JSON: "recolor", "rows-inserted" and so on, or "none". */
const char *golden_cause_name(golden_cause_kind kind);

typedef struct golden_recolor {
    golden_color from, to;
    uint64_t pixels;
} golden_recolor;

/* A field that the kind does not use is 0. */
typedef struct golden_cause {
    golden_cause_kind kind;
    char text[512];                             /* the cause in one line */
    uint64_t unexplained;                       /* pixels that it does not account for */
    golden_recolor colors[GOLDEN_RECOLORS_MAX]; /* recolor: the commonest first */
    size_t ncolors;
    int32_t dx, dy;     /* shift: to the right, and down */
    uint32_t y, count;  /* rows: the first that was inserted or removed, and how many */
    uint32_t factor;    /* scale */
    bool of_expected;   /* scale, premultiplied: it was done to the expected side, not the actual */
    golden_color color; /* blank */
    golden_rect within; /* flip, swap, premultiplied: set when it was done to this part only */
    uint32_t x;         /* columns: as y, for rows */
} golden_cause;

/* What a person would call one change. A field that the kind does not use is 0. */
typedef struct golden_change {
    golden_cause_kind kind;
    golden_rect box;                            /* holds its differing pixels */
    uint64_t pixels;                            /* how many those are */
    char text[192];                             /* the change in one line */
    golden_recolor colors[GOLDEN_RECOLORS_MAX]; /* recolor: the commonest first */
    size_t ncolors;
    int32_t dx100, dy100; /* shift: to the right and down, in hundredths of a pixel */
    /* Rows or columns: the first, in the picture that has them, and how many. */
    uint32_t x, y, count;
    uint32_t factor;    /* scale */
    bool of_expected;   /* as in golden_cause */
    golden_color color; /* blank */
} golden_change;

/* Changes that lie close together. */
typedef struct golden_region {
    golden_rect box;
    uint64_t differing;
} golden_region;

/* Holds no pointer, and needs no freeing. A size mismatch has no regions, histogram or map. */
typedef struct golden_explanation {
    golden_cause cause;
    golden_region regions[GOLDEN_REGIONS_MAX]; /* those with most differing pixels, in that order */
    size_t nregions;
    uint64_t total_regions;  /* with those that did not fit */
    uint64_t histogram[256]; /* compared pixels, by delta */
    /* The least tolerance and area that pass with no strays. */
    unsigned tightest_delta;
    uint64_t tightest_differing;
    char map[1024]; /* lines of text that show where the changes lie */
    char note[256]; /* with no cause, one line on what the differing pixels share; may be empty */
    golden_change changes[GOLDEN_CHANGES_MAX]; /* the most notable first, and noise last */
    size_t nchanges;
    uint64_t total_changes;                          /* with those that did not fit */
    uint64_t pixels_by_kind[GOLDEN_CAUSE_KINDS_MAX]; /* of all changes, by golden_cause_kind */
    char signature[33]; /* equal for pairs that have the same changes, wherever those lie */
} golden_explanation;

#ifndef GOLDEN_NO_EXPLAIN
/* Lists what changed between two pictures. A kind is given only when it has been checked against
 * the pixels. Time is linear in the pixels, and both pictures are held, packed. Pass the options
 * of the comparison. On failure the explanation is zeroed, and is still safe to describe. */
golden_status golden_explain(golden_input expected, golden_input actual,
                             const golden_options *options, golden_explanation *explanation,
                             golden_error *error);
#endif

/* Room for any description, unless its warnings name files with many unprintable bytes. */
#define GOLDEN_DESCRIPTION_MAX 8192

/* Writes a result, its warnings and its explanation, which may be null, as lines of text for a test
 * log, with no final newline. Text that does not fit with a byte to spare ends in "...". It
 * allocates nothing, and returns `text`. */
const char *golden_describe(const golden_result *result, const golden_explanation *explanation,
                            char *text, size_t capacity);

/* ---- Checks against named goldens ------------------------------------------------------------ */

#ifndef GOLDEN_NO_POSIX
/* Compares a frame with the golden $GOLDEN_DIR/NAME.png:
 *
 *     if (!golden_check("buttons/ok", frame, NULL))
 *         nfailed++;
 *
 * Do not call it inside assert(), which NDEBUG removes, and the check with it. To mask a part,
 * start from the defaults, since zeroed options are exact:
 *
 *     golden_rect clock = {280, 0, 40, 8};
 *     golden_options options = golden_defaults();
 *     options.masks = &clock;
 *     options.nmasks = 1;
 *
 * A pass encodes nothing, copies no frame, prints only warnings, and removes the name's old files
 * from $GOLDEN_OUT. A failure prints its figures, its changes and the commands that review and
 * accept it to stderr, and leaves NAME.expected.png, NAME.actual.png and NAME.diff.png in
 * $GOLDEN_OUT. A missing golden is a failure. Relative folders start at the working folder.
 *
 *   GOLDEN_DIR      the folder of goldens; "goldens" if unset or empty
 *   GOLDEN_OUT      the results folder; "golden-out" if unset or empty
 *   GOLDEN_UPDATE   "1", or names between commas (or blanks, if there is no comma): a failing or
 *                   missing golden is rewritten, and the check says so on stderr and passes
 *   GOLDEN_VARIANT  this machine's kind, such as "mac": NAME.variant-mac.png counts in place of
 *                   NAME.png if it is there. "any" passes on the shared golden or on any variant
 *
 * In a row of `@kind checks`, golden-run judges every frame itself, and a check only hands its
 * frame in and returns true.
 *
 * Give each frame a name of its own. If a process checks one name with two frames, the files of the
 * failure stay, and GOLDEN_UPDATE leaves the golden as it was and does not let the check pass. To
 * know this, the library keeps about 300 bytes of the C library's memory for each name.
 *
 * A name is a relative path with no empty, "." or ".." part, leading '-', backslash or control
 * character. One that differs from another golden's only in ASCII letter case never gets a golden,
 * since some systems would keep both in one file. The time of a pass does not depend on the number
 * of goldens, so it warns of other machines' stale variants only among a folder's first 4,096
 * files. A mask image must not be a stream. */
bool golden_check(const char *name, golden_frame frame, const golden_options *options);

typedef enum golden_update_mode {
    GOLDEN_UPDATE_FROM_ENVIRONMENT,
    GOLDEN_UPDATE_NEVER,
    GOLDEN_UPDATE_FAILING /* as GOLDEN_UPDATE=1 */
} golden_update_mode;

/* Zeroed, it checks as golden_check does with null options. */
typedef struct golden_check_options {
    const golden_options *compare; /* limits and masks; null for the defaults */
    const char *goldens;           /* in place of $GOLDEN_DIR */
    const char *out;               /* in place of $GOLDEN_OUT */
    golden_update_mode update;
    bool quiet; /* print nothing, unless the golden was rewritten */

    /* Each of these is filled if it is not null. A missing golden is the verdict GOLDEN_ERROR with
     * GOLDEN_E_MISSING, and a frame that passes only a stale variant has GOLDEN_E_STALE. After an
     * update, the result is that of the new golden. */
    golden_result *result;
    golden_explanation *explanation; /* zeroed unless two pictures differed */
    golden_bytes *report; /* the text to print, with a NUL after it; empty if there is none */
    bool *updated;        /* whether the golden was rewritten */

    const char *variant; /* in place of $GOLDEN_VARIANT */
} golden_check_options;

/* The same check, for a test framework that has its own folders and its own output. */
bool golden_check_with(const char *name, golden_frame frame, const golden_check_options *options);
#endif

#ifndef GOLDEN_NO_BYTES
/* ---- Byte goldens ---------------------------------------------------------------------------- */

/* For output that is not a picture, such as a packet or a save file. The golden is text: pairs of
 * hex digits, with any blanks between them, and comments from # to the end of the line.
 *
 *     # field: token=1a2b
 *     47 4f 01      # magic and version
 *     1a 2b         # token
 *
 * Two comments have a meaning. "# field: ROLE=hex" records the value that a field had when the
 * golden was written. "# hand:" marks a golden that no update may rewrite. */

#define GOLDEN_BYTES_MAX ((size_t)16 << 20)

/* Bytes that are left out of the comparison. With a role, they are a field: a value that the other
 * side chooses, and that is checked first. The bytes under test must hold the role's value there,
 * and the golden the value that it recorded. A role is up to 64 letters, digits and "_-.". */
typedef struct golden_span {
    size_t offset, nbytes;
    const char *role; /* null for bytes that are only ignored */
} golden_span;

/* As the nbytes of a span with no role: it runs to the end, and the lengths may differ. */
#define GOLDEN_TO_END ((size_t)-1)

typedef struct golden_bytes_options {
    const golden_span *spans; /* each must lie inside the bytes, and some byte must be left */
    size_t nspans;
    const char *roles; /* this run's values, as lines of ROLE=hex; may be null without fields */
    const golden_allocator *allocator;
    const char *variant; /* for golden_check_bytes, in place of $GOLDEN_VARIANT */
} golden_bytes_options;

typedef struct golden_bytes_result {
    bool pass;
    golden_verdict verdict; /* never GOLDEN_WITHIN_TOLERANCE; a bad field is GOLDEN_ERROR */
    size_t expected_nbytes, actual_nbytes;
    size_t differing;    /* of the bytes that both sides have and no span covers */
    size_t first_offset; /* of the first difference, or where the shorter side ends */
    char summary[256];   /* the verdict in one line; empty on an error */
    char dump[1024];     /* lines of both sides round the first difference, or empty */
    golden_error error;
} golden_bytes_result;

/* Compares bytes with the text of a hex golden, exactly. `result` may be null. */
bool golden_compare_bytes(const char *hex, const void *data, size_t nbytes,
                          const golden_bytes_options *options, golden_bytes_result *result);

#ifndef GOLDEN_NO_POSIX
/* As golden_check, against $GOLDEN_DIR/NAME.hex. A failure is printed to stderr, and leaves the
 * would-be golden as $GOLDEN_OUT/NAME.actual.hex. An update keeps the golden's comments. */
bool golden_check_bytes(const char *name, const void *data, size_t nbytes,
                        const golden_bytes_options *options);
#endif
#endif /* GOLDEN_NO_BYTES */

#ifndef GOLDEN_NO_CANVAS
/* ---- The canvas ------------------------------------------------------------------------------ */

/* An antialiased canvas in integer arithmetic: every CPU draws the same bytes.
 *
 * Coordinates are whole points, with y growing downwards from the top left corner. A point is a
 * pixel at a scale of 100%, and coordinates name the lines between pixels. For fractions, see
 * golden_canvas_set_units. Any int32_t will do: what lies outside the canvas is clipped.
 *
 * Failure sticks, so drawing needs no checks. After a bad argument or a failed allocation, calls
 * do nothing and golden_canvas_frame gives a frame that fails every comparison. Borrowed pixels
 * are then filled with magenta. A null canvas acts as a failed one.
 *
 * Use a canvas from one thread at a time. */
typedef struct golden_canvas golden_canvas;

#define GOLDEN_SCALE_MAX 6400

typedef struct golden_canvas_options {
    uint32_t scale; /* the device scale in percent, such as 150; 0 for 100 */
    const golden_allocator *allocator;
    /* To draw into pixels of your own, describe them as in golden_frame. Otherwise the canvas owns
     * straight RGBA pixels, which start transparent. */
    void *pixels;
    ptrdiff_t stride;
    golden_format format; /* GOLDEN_RGBA, GOLDEN_BGRA, GOLDEN_RGBX or GOLDEN_BGRX */
    bool premultiplied;
} golden_canvas_options;

/* The size is in pixels, whatever the scale. Returns null on failure. */
golden_canvas *golden_canvas_new(uint32_t width, uint32_t height,
                                 const golden_canvas_options *options, golden_error *error);
void golden_canvas_free(golden_canvas *canvas);

/* The pixels, valid until the canvas is freed. Zeroed if the canvas has failed. */
golden_frame golden_canvas_frame(const golden_canvas *canvas);
/* The first failure, or GOLDEN_OK. */
golden_status golden_canvas_status(const golden_canvas *canvas, golden_error *error);
/* Fails the canvas for a reason of your own, such as a missing asset. */
void golden_canvas_fail(golden_canvas *canvas, const char *reason);

/* ---- Drawing --------------------------------------------------------------------------------- */

/* Sets every pixel, without blending and whatever the clip. */
void golden_canvas_clear(golden_canvas *canvas, golden_color color);

/* Each of these blends source-over, once for each pixel, and leaves the current path alone. Here
 * and in paths, a shape whose width, height, radius or size is 0 or less is empty. */
void golden_draw_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                      golden_color color);
/* The radius is capped at half the shorter side; with 0 or less the corners are square. */
void golden_draw_round_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width,
                            int32_t height, int32_t radius, golden_color color);
void golden_draw_circle(golden_canvas *canvas, int32_t x, int32_t y, int32_t radius,
                        golden_color color);
void golden_draw_line(golden_canvas *canvas, int32_t x0, int32_t y0, int32_t x1, int32_t y1,
                      int32_t width, golden_color color);

/* Blits a frame or a PNG, stretched to the rectangle. Each pixel takes the mean of the part of the
 * picture that it covers, so whole enlargements stay sharp. It may be the canvas's own frame. */
void golden_draw_image(golden_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height,
                       golden_input image);

/* Draws in the built-in font, with `y` as the baseline. Capitals are 8/11 of `size` tall, and a
 * newline moves down by 14/11 of it. Any other byte outside printable ASCII fails the canvas: two
 * different texts must not share a placeholder. */
void golden_draw_text(golden_canvas *canvas, int32_t x, int32_t y, int32_t size, const char *text,
                      golden_color color);
/* The width of the longest line, rounded up. Letters are fitted to whole pixels, so this varies a
 * little with the scale. */
int32_t golden_text_width(golden_canvas *canvas, int32_t size, const char *text);

/* ---- Paths ----------------------------------------------------------------------------------- */

/* Build the current path, then fill it, stroke it or clip to it; each of those uses it up. A line
 * or curve needs a point to start from, and fails the canvas without one. */
void golden_path_move(golden_canvas *canvas, int32_t x, int32_t y);
void golden_path_line(golden_canvas *canvas, int32_t x, int32_t y);
void golden_path_quad(golden_canvas *canvas, int32_t cx, int32_t cy, int32_t x, int32_t y);
void golden_path_cubic(golden_canvas *canvas, int32_t c0x, int32_t c0y, int32_t c1x, int32_t c1y,
                       int32_t x, int32_t y);
/* Part of the circle round x, y, in degrees clockwise from three o'clock. The sweep may be
 * negative, and is capped at a full turn. A line joins it to the figure that is open, if any. */
void golden_path_arc(golden_canvas *canvas, int32_t x, int32_t y, int32_t radius, int32_t start,
                     int32_t sweep);
void golden_path_close(golden_canvas *canvas);

/* Closed figures, clockwise. */
void golden_path_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height);
void golden_path_round_rect(golden_canvas *canvas, int32_t x, int32_t y, int32_t width,
                            int32_t height, int32_t radius);
void golden_path_circle(golden_canvas *canvas, int32_t x, int32_t y, int32_t radius);

/* Filling closes the open figures. A stroke is centred on the path. */
void golden_path_fill(golden_canvas *canvas, golden_color color);
void golden_path_stroke(golden_canvas *canvas, int32_t width, golden_color color);

typedef struct golden_stop {
    uint32_t percent; /* 0 to 100, and no less than that of the stop before */
    golden_color color;
} golden_stop;

/* A linear gradient between two distinct points; the end colours go on beyond them. Colours mix
 * by their alpha, so a fade to transparent has no dark fringe. */
typedef struct golden_gradient {
    int32_t x0, y0, x1, y1;
    const golden_stop *stops;
    size_t nstops;
} golden_gradient;

void golden_path_fill_gradient(golden_canvas *canvas, const golden_gradient *gradient);
void golden_path_stroke_gradient(golden_canvas *canvas, int32_t width,
                                 const golden_gradient *gradient);

/* ---- The canvas's state ---------------------------------------------------------------------- */

/* Restore undoes all that the calls of this section did since the matching save. */
void golden_canvas_save(golden_canvas *canvas);
void golden_canvas_restore(golden_canvas *canvas);

/* Each narrows the clip. Its edges are antialiased. */
void golden_canvas_clip(golden_canvas *canvas, int32_t x, int32_t y, int32_t width, int32_t height);
void golden_path_clip(golden_canvas *canvas);

/* Moves the origin. Taking it more than 2^42 pixels away fails the canvas. */
void golden_canvas_translate(golden_canvas *canvas, int32_t dx, int32_t dy);
/* Multiplies the scale, which must stay between 1% and GOLDEN_SCALE_MAX. */
void golden_canvas_scale(golden_canvas *canvas, uint32_t percent);
/* From here on, coordinates and lengths count in parts of a point: with 10, 15 means 1.5. The
 * default is 1, and the most is 65536. Positions are kept to 1/256 of a pixel. */
void golden_canvas_set_units(golden_canvas *canvas, uint32_t per_point);

/* The first of each is the default. A miter longer than four widths becomes a bevel. */
typedef enum golden_fill_rule {
    GOLDEN_NONZERO,
    GOLDEN_EVEN_ODD
} golden_fill_rule;

typedef enum golden_cap {
    GOLDEN_CAP_BUTT,
    GOLDEN_CAP_ROUND,
    GOLDEN_CAP_SQUARE
} golden_cap;

typedef enum golden_join {
    GOLDEN_JOIN_MITER,
    GOLDEN_JOIN_ROUND,
    GOLDEN_JOIN_BEVEL
} golden_join;

typedef enum golden_weight {
    GOLDEN_REGULAR,
    GOLDEN_BOLD
} golden_weight;

/* Which part of each line of text lies at its x. */
typedef enum golden_align {
    GOLDEN_ALIGN_LEFT,
    GOLDEN_ALIGN_CENTER,
    GOLDEN_ALIGN_RIGHT
} golden_align;

void golden_canvas_set_fill_rule(golden_canvas *canvas, golden_fill_rule rule);
void golden_canvas_set_cap(golden_canvas *canvas, golden_cap cap);
void golden_canvas_set_join(golden_canvas *canvas, golden_join join);
void golden_canvas_set_weight(golden_canvas *canvas, golden_weight weight);
void golden_canvas_set_align(golden_canvas *canvas, golden_align align);

/* ---- Scenes ---------------------------------------------------------------------------------- */

/* A table of scenes and one call make a test program:
 *
 *     static void badge(golden_canvas *canvas, const void *context) {
 *         golden_draw_round_rect(canvas, 4, 4, 72, 24, 6, 0x5e81acff);
 *         golden_draw_text(canvas, 14, 20, 11, context, 0xffffffff);
 *     }
 *
 *     static const golden_scene scenes[] = {
 *         {"badge", 80, 32, 100, badge, GOLDEN_EXACT_LIMITS, "Passing"},
 *         {"badge-large", 80, 32, 150, badge, GOLDEN_EXACT_LIMITS, "Passing"},
 *     };
 *
 *     int main(int argc, char **argv) {
 *         return golden_scenes_main(scenes, sizeof scenes / sizeof *scenes, argc, argv);
 *     }
 */
typedef struct golden_scene {
    const char *name;       /* of its golden */
    uint32_t width, height; /* in points; the image is that times the scale, rounded up */
    uint32_t scale;         /* in percent; 0 for 100 */
    void (*draw)(golden_canvas *canvas, const void *context);
    golden_limits limits; /* zeroed means exact */
    const void *context;
} golden_scene;

/* Draws a scene on a new canvas, for you to free. Returns null if the drawing failed. */
golden_canvas *golden_scene_draw(const golden_scene *scene, const golden_allocator *allocator,
                                 golden_error *error);

#ifndef GOLDEN_NO_POSIX
/* Follows the command line, prints what it does, and returns the exit status:
 *
 *     PROGRAM [NAME ...]           checks all the scenes, or those named, as golden_check does
 *     PROGRAM --list               prints their names
 *     PROGRAM --render NAME FILE   writes one as a PNG
 *     PROGRAM --help               prints this usage
 *
 * 0: all passed. 1: a scene differs or has no golden. 2: trouble, such as a failed drawing, an
 * unknown name, two scenes of one name or an empty table.
 *
 * A run of all the scenes removes the results that this program left for names that are gone from
 * the table. The program is known by argv[0], so give each table its own if you choose among them.
 */
int golden_scenes_main(const golden_scene *scenes, size_t nscenes, int argc, char **argv);
#endif
#endif /* GOLDEN_NO_CANVAS */

#if defined(__GNUC__) && !defined(_WIN32)
#pragma GCC visibility pop
#endif

#ifdef __cplusplus
}
#endif

#endif
