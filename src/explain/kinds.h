/* The kinds of change, in one table. */
#ifndef GOLDEN_EXPLAIN_KINDS_H
#define GOLDEN_EXPLAIN_KINDS_H

#include "base/platform.h"

typedef struct golden_kind {
    const char *name; /* in JSON and in records */
    bool noise;       /* two renderers of one scene may differ so */
    /* What to look into, for a kind that no limit or mask should be used to hide; else null. */
    const char *advice;
    const char *advice_in_c; /* the same for a caller of the library, if it differs */
} golden_kind;

/* Never null: a kind that is not known has the row of GOLDEN_CAUSE_NONE. */
const golden_kind *golden_kind_of(golden_cause_kind kind);

/* GOLDEN_CAUSE_NONE for a name that is not known, as one from a later release. */
golden_cause_kind golden_kind_named(const char *name);

#endif
