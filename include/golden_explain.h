/* ---- Explaining and describing --------------------------------------------------------------- */

#define GOLDEN_REGIONS_MAX 32
#define GOLDEN_RECOLORS_MAX 8

typedef enum golden_cause_kind {
    GOLDEN_CAUSE_NONE,
    GOLDEN_CAUSE_RECOLOR,
    GOLDEN_CAUSE_SHIFT,
    GOLDEN_CAUSE_ROWS_INSERTED,
    GOLDEN_CAUSE_ROWS_REMOVED,
    GOLDEN_CAUSE_FLIP_VERTICAL,
    GOLDEN_CAUSE_SWAP_RED_BLUE,
    GOLDEN_CAUSE_PREMULTIPLIED,
    GOLDEN_CAUSE_ALPHA_ONLY,
    GOLDEN_CAUSE_INVISIBLE,
    GOLDEN_CAUSE_SCALE,
    GOLDEN_CAUSE_BLANK,
    GOLDEN_CAUSE_EDGES
} golden_cause_kind;

typedef struct golden_recolor {
    golden_color from, to;
    uint64_t pixels;
} golden_recolor;

typedef struct golden_cause {
    golden_cause_kind kind;
    char text[512];       /* the cause in one line */
    uint64_t unexplained; /* differing pixels that it leaves */
    golden_recolor colors[GOLDEN_RECOLORS_MAX];
    size_t ncolors;
    int32_t dx, dy;
    uint32_t y, count;
    uint32_t factor;
} golden_cause;

typedef struct golden_region {
    golden_rect box;
    uint64_t differing;
} golden_region;

/* Holds no pointer: copy it freely, and free nothing. */
typedef struct golden_explanation {
    golden_cause cause;
    golden_region regions[GOLDEN_REGIONS_MAX]; /* the largest, largest first */
    size_t nregions;
    uint64_t histogram[256]; /* compared pixels, by delta */
    unsigned tightest_delta;
    uint64_t tightest_differing;
    char map[1024]; /* lines of text that show where the changes lie */
} golden_explanation;

golden_status golden_explain(golden_input expected, golden_input actual,
                             const golden_options *options, golden_explanation *explanation,
                             golden_error *error);
