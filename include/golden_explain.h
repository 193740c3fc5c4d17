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

typedef enum golden_cause_kind {
    GOLDEN_CAUSE_NONE,
    GOLDEN_CAUSE_RECOLOR,       /* a few colours became others */
    GOLDEN_CAUSE_SHIFT,         /* the changed content moved */
    GOLDEN_CAUSE_ROWS_INSERTED, /* and the rest moved down */
    GOLDEN_CAUSE_ROWS_REMOVED,  /* and the rest moved up */
    GOLDEN_CAUSE_FLIP_VERTICAL, /* read back bottom-up */
    GOLDEN_CAUSE_SWAP_RED_BLUE, /* BGRA taken for RGBA */
    GOLDEN_CAUSE_PREMULTIPLIED, /* one side has alpha multiplied in */
    GOLDEN_CAUSE_ALPHA_ONLY,    /* the colours agree */
    GOLDEN_CAUSE_INVISIBLE,     /* only colour under alpha 0 differs */
    GOLDEN_CAUSE_SCALE,         /* an integer enlargement */
    GOLDEN_CAUSE_BLANK,         /* the actual frame is one colour */
    GOLDEN_CAUSE_EDGES          /* every differing pixel lies on an antialiased edge */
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
} golden_cause;

/* Changes that lie close together. */
typedef struct golden_region {
    golden_rect box;
    uint64_t differing;
} golden_region;

/* Holds no pointer: copy it freely, and free nothing. A size mismatch has only a cause or a note.
 */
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
} golden_explanation;

/* Finds where two pictures differ, and why. A cause is given only when it has been checked against
 * the pixels. Time is linear in the pixels, and both pictures are held in memory. Pass the options
 * of the comparison. On failure the explanation is zeroed, and is still safe to describe. */
golden_status golden_explain(golden_input expected, golden_input actual,
                             const golden_options *options, golden_explanation *explanation,
                             golden_error *error);

/* Room for any description, unless its warnings name files with many unprintable bytes. */
#define GOLDEN_DESCRIPTION_MAX 8192

/* Writes a result, its warnings and its explanation, which may be null, as lines of text for a test
 * log, with no final newline. Text that does not fit with a byte to spare ends in "...". It
 * allocates nothing, and returns `text`. */
const char *golden_describe(const golden_result *result, const golden_explanation *explanation,
                            char *text, size_t capacity);
