/* What a comparison of many files goes through: the pairs of two folders, or of two revisions. */
#ifndef PNGDIFF_LISTING_H
#define PNGDIFF_LISTING_H

#include "check/check.h"

enum {
    PNGDIFF_EXPECTED,
    PNGDIFF_ACTUAL,
    PNGDIFF_SIDES
};

/* One picture of a pair. Zeroed, it is absent. */
typedef struct pngdiff_side {
    const char *name; /* what reports call it: its path, or "REV:path" */
    /* Null if `name` is the file to read. Else the picture is a stretch of this file. */
    const char *store;
    uint64_t offset, nbytes;
    const char *blob;   /* the id that git knows it by, or null */
    const char *sha256; /* that its bytes must have, or null */
} pngdiff_side;

/* The listing owns all the strings. */
typedef struct pngdiff_item {
    const char *path; /* from the two folders, or from the top of the repository */
    pngdiff_side sides[PNGDIFF_SIDES];
    const char *renamed_from, *renamed_to; /* paths, or null */
    bool has_variants;
    bool conflict; /* it is one side of a merge conflict, and no file */
    /* Set for what cannot be compared: a folder that cannot be listed, a broken link, a pipe. */
    golden_status status;
    const char *message;
    bool dropped; /* pngdiff_listing_pair removes it */
} pngdiff_item;

/* Zeroed, it is empty. When memory runs out, `failed` sticks, as in a buffer. */
typedef struct pngdiff_listing {
    pngdiff_item *items;
    size_t count;
    bool failed;
    size_t nwarnings;
    golden_buffer storage;
    golden_names strings;
} pngdiff_listing;

/* A string that lasts as long as the listing. It is empty if memory ran out. */
const char *pngdiff_listing_string(pngdiff_listing *listing, const char *format, ...)
    GOLDEN_PRINTF(2, 3);

/* It may move the items. */
void pngdiff_listing_add(pngdiff_listing *listing, const pngdiff_item *item);

void pngdiff_listing_fail(pngdiff_listing *listing, pngdiff_item *item, const golden_error *why);

/* Sorts the items in strcmp order of their paths, and makes one of all that share a path. */
void pngdiff_listing_pair(pngdiff_listing *listing);

/* In a listing that has been paired. Null if there is none. */
pngdiff_item *pngdiff_listing_find(const pngdiff_listing *listing, const char *path);

/* Whether the item has that side and no other, and nothing is wrong with it. */
bool pngdiff_item_has_only(const pngdiff_item *item, size_t side);

/* Whether the name ends as that of a picture that we read. One that we cannot read is passed over.
 */
bool pngdiff_listing_wants(pngdiff_listing *listing, const char *path);

/* Warns that a file is not compared. Past a screenful, such warnings are only counted. */
void pngdiff_listing_pass_over(pngdiff_listing *listing, const char *path, const char *why);

/* Warns of paths that another system could not hold, and gives the count of warnings not shown. */
void pngdiff_listing_check_names(pngdiff_listing *listing);

/* Sets renamed_from and renamed_to for each picture that is only on the actual side, and has the
 * pixels of one that is only on the expected side. */
void pngdiff_find_renames(pngdiff_listing *listing, const golden_options *options);

/* The same for those that are left, if they are the only two with their base name. */
void pngdiff_find_moves(pngdiff_listing *listing);

void pngdiff_listing_free(pngdiff_listing *listing);

/* Makes the side an input, which is GOLDEN_INPUT_NONE if it is absent. It may point into `bytes`,
 * which must be empty and is yours to free. */
golden_status pngdiff_side_open(const pngdiff_side *side, golden_buffer *bytes, golden_input *input,
                                golden_error *error);

#endif
