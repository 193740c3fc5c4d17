/* The PNG files of two folders, paired by relative path and sorted. */
#ifndef PNGDIFF_LISTING_H
#define PNGDIFF_LISTING_H

#include "pngdiff/operand.h"

enum {
    PNGDIFF_EXPECTED,
    PNGDIFF_ACTUAL,
    PNGDIFF_SIDES
};

typedef struct pngdiff_item {
    char *path;              /* relative to both folders */
    bool has[PNGDIFF_SIDES]; /* at least one holds */
    /* Set for what cannot be compared: a folder that cannot be listed, a broken link, a pipe. */
    golden_status status;
    char *message;
} pngdiff_item;

typedef struct pngdiff_listing {
    pngdiff_item *items; /* in strcmp order of their paths */
    size_t count;
    golden_buffer storage;
} pngdiff_listing;

/* Follows links, but never round a loop or into the other folder. Leaves out the images of a
 * results folder. Trouble below the two folders becomes an item, and does not stop the listing.
 * Free the listing even after a failure. */
golden_status pngdiff_list(const pngdiff_operand *expected, const pngdiff_operand *actual,
                           pngdiff_listing *listing, golden_error *error);
void pngdiff_listing_free(pngdiff_listing *listing);

/* A new string, or null when memory runs out. */
char *pngdiff_join(const char *folder, const char *relative);

#endif
