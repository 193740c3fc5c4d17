/* The kinds of change. */
#include "base/platform.h"

const char *golden_cause_name(golden_cause_kind kind) {
    static const char names[][14] = {
        "none",          "recolor",       "shift",         "rows-inserted", "rows-removed",
        "flip-vertical", "swap-red-blue", "premultiplied", "alpha-only",    "invisible",
        "scale",         "blank",         "edges"};
    return names[(unsigned)kind < GOLDEN_COUNT(names) ? kind : GOLDEN_CAUSE_NONE];
}
