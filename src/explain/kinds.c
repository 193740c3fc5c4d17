/* The kinds of change, in one table. */
#include "explain/kinds.h"

#include <string.h>

#define GOLDEN_ADVICE_LAYOUT                                                                       \
    "look for a changed size, margin or offset; if it is intended, update the golden"

static const golden_kind golden_kinds[] = {
    [GOLDEN_CAUSE_NONE] = {.name = "none"},
    [GOLDEN_CAUSE_RECOLOR] = {.name = "recolor"},
    [GOLDEN_CAUSE_SHIFT] = {.name = "shift", .advice = GOLDEN_ADVICE_LAYOUT},
    [GOLDEN_CAUSE_ROWS_INSERTED] = {.name = "rows-inserted", .advice = GOLDEN_ADVICE_LAYOUT},
    [GOLDEN_CAUSE_ROWS_REMOVED] = {.name = "rows-removed", .advice = GOLDEN_ADVICE_LAYOUT},
    [GOLDEN_CAUSE_FLIP_VERTICAL] =
        {.name = "flip-vertical",
         .advice = "reverse the rows of a bottom-up buffer before saving it",
         .advice_in_c = "for a bottom-up buffer, point at its last row and give a negative stride"},
    [GOLDEN_CAUSE_SWAP_RED_BLUE] =
        {.name = "swap-red-blue",
         .advice = "check the order of the channels where the pixels are read back or saved",
         .advice_in_c = "check that the frame's .format gives the order of its bytes in memory"},
    [GOLDEN_CAUSE_PREMULTIPLIED] =
        {.name = "premultiplied",
         .advice = "PNG holds straight alpha: divide the colours by alpha before saving",
         .advice_in_c = "check that the frame's .premultiplied says what its pixels hold"},
    [GOLDEN_CAUSE_ALPHA_ONLY] = {.name = "alpha-only"},
    [GOLDEN_CAUSE_INVISIBLE] = {.name = "invisible"},
    [GOLDEN_CAUSE_SCALE] = {.name = "scale", .advice = "check the device scale"},
    [GOLDEN_CAUSE_BLANK] = {.name = "blank",
                            .advice =
                                "check that drawing had finished when the frame was captured"},
    [GOLDEN_CAUSE_EDGES] = {.name = "edges", .noise = true},
    [GOLDEN_CAUSE_COLUMNS_INSERTED] = {.name = "columns-inserted", .advice = GOLDEN_ADVICE_LAYOUT},
    [GOLDEN_CAUSE_COLUMNS_REMOVED] = {.name = "columns-removed", .advice = GOLDEN_ADVICE_LAYOUT},
    [GOLDEN_CAUSE_ADDED] = {.name = "added"},
    [GOLDEN_CAUSE_REMOVED] = {.name = "removed"},
    [GOLDEN_CAUSE_RESIZED] = {.name = "resized", .advice = GOLDEN_ADVICE_LAYOUT},
    [GOLDEN_CAUSE_WEIGHT] = {.name = "weight"},
    [GOLDEN_CAUSE_ROUNDING] = {.name = "rounding", .noise = true},
    [GOLDEN_CAUSE_NUDGED] = {.name = "nudged"},
    [GOLDEN_CAUSE_REPLACED] = {.name = "replaced"},
};

_Static_assert(GOLDEN_COUNT(golden_kinds) <= GOLDEN_CAUSE_KINDS_MAX, "pixels_by_kind has room");

const golden_kind *golden_kind_of(golden_cause_kind kind) {
    return &golden_kinds[(size_t)kind < GOLDEN_COUNT(golden_kinds) ? kind : GOLDEN_CAUSE_NONE];
}

golden_cause_kind golden_kind_named(const char *name) {
    for (size_t kind = 0; kind < GOLDEN_COUNT(golden_kinds); kind++)
        if (strcmp(name, golden_kinds[kind].name) == 0)
            return (golden_cause_kind)kind;
    return GOLDEN_CAUSE_NONE;
}

const char *golden_cause_name(golden_cause_kind kind) {
    return golden_kind_of(kind)->name;
}
