/* The files of variants: dir/x.variant-NAME.png stands beside the shared golden dir/x.png. */
#ifndef GOLDEN_RESULTS_VARIANT_H
#define GOLDEN_RESULTS_VARIANT_H

#include "results/name.h"

#ifndef GOLDEN_NO_POSIX

#define GOLDEN_VARIANT_MAX 64

/* Letters, digits, '_' and '-'. Two names are taken: "any" passes on any variant, and "none" is no
 * variant. Neither ever names a file. */
golden_status golden_variant_validate(const char *variant, golden_error *error);
bool golden_variant_is_any(const char *variant);
/* False for null, "any" and "none". */
bool golden_variant_is_named(const char *variant);

/* A new string, or null when memory runs out. */
char *golden_variant_path(const char *shared, const char *variant,
                          const golden_allocator *allocator);

/* If the path is a variant's, where ".variant-NAME" starts in it, and how long that is. Else null.
 */
const char *golden_variant_mark(const char *path, size_t *length);

typedef enum golden_listing {
    GOLDEN_LIST_ONCE,  /* a folder is read once in a process */
    GOLDEN_LIST_AGAIN, /* and again when it has changed */
    GOLDEN_LIST_BRIEF  /* the same, but only its first 4,096 names, to bound the time */
} golden_listing;

/* Adds the paths of the shared golden's variants, sorted. Some may since have been removed. */
golden_status golden_variants_of(const char *shared, golden_listing listing, golden_names *paths,
                                 golden_error *error);

#endif
#endif
