/* The options of a comparison, in one table. It gives each its flag, its manifest key, its line in
 * a record and its spelling in advice, so a new option is a field and a row here. */
#ifndef GOLDEN_COMPARE_OPTION_H
#define GOLDEN_COMPARE_OPTION_H

#include "base/buffer.h"

typedef enum golden_option_id {
    GOLDEN_OPTION_TOLERANCE,
    GOLDEN_OPTION_STRAYS,
    GOLDEN_OPTION_AREA,
    GOLDEN_OPTION_EXACT,
    GOLDEN_OPTION_MASK,
    GOLDEN_OPTION_MASK_IMAGE,
    GOLDEN_OPTION_ANTIALIASING,
    GOLDEN_OPTION_INVISIBLE,
    GOLDEN_OPTION_PREMULTIPLIED,
    GOLDEN_OPTION_FIRST_FRAME,
    GOLDEN_OPTION_PIXEL_LIMIT,
    GOLDEN_OPTION_COUNT
} golden_option_id;

typedef enum golden_option_type {
    GOLDEN_TAKES_SWITCH, /* a bool, or for "exact" all three limits */
    GOLDEN_TAKES_LEVELS, /* an unsigned */
    GOLDEN_TAKES_BUDGET,
    GOLDEN_TAKES_NUMBER, /* a uint64_t above 0 */
    GOLDEN_TAKES_STORAGE /* a mask, which whoever reads it must store */
} golden_option_type;

typedef struct golden_option {
    char name[20];   /* --NAME and @NAME */
    char field[20];  /* of golden_options */
    char record[20]; /* its key in a record; empty if it has no line of numbers */
    golden_option_type type;
    size_t offset;
    char value[8]; /* what --help calls the value; empty for a switch */
    char help[80];
} golden_option;

extern const golden_option golden_option_table[GOLDEN_OPTION_COUNT];

/* Null if there is none. */
const golden_option *golden_option_named(const char *name);

/* For any type but GOLDEN_TAKES_STORAGE. A switch takes "on", "off" and their like, or null for on.
 */
golden_status golden_option_set(const golden_option *option, const char *text,
                                golden_options *options, golden_error *error);
golden_status golden_parse_switch(const char *text, bool *on, golden_error *error);

typedef enum golden_spelling {
    GOLDEN_AS_FLAG, /* --tolerance 3 */
    GOLDEN_AS_KEY,  /* @tolerance=3 */
    GOLDEN_AS_FIELD /* .limits.tolerance = 3 */
} golden_spelling;

/* Appends the setting of a switch, which ignores `value`, or of a number of levels or pixels. */
void golden_put_option(golden_buffer *out, golden_spelling spelling, golden_option_id id,
                       uint64_t value);
void golden_put_mask_option(golden_buffer *out, golden_spelling spelling, golden_rect box);

#endif
