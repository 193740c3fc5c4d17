/* Asking git about the repository that holds the working folder. Nothing there is changed: only
 * commands that read are run, with no filter, and all that they write goes to a scratch folder. */
#ifndef PNGDIFF_REPOSITORY_H
#define PNGDIFF_REPOSITORY_H

#include "os/scratch.h"
#include "pngdiff/listing.h"

typedef struct pngdiff_repository {
    pngdiff_listing *listing; /* which owns the strings */
    tool_scratch scratch;
    bool catches_signals, has_lane;
    unsigned nfiles;    /* in the scratch folder */
    const char *top;    /* the way to the top of the working tree: "" or "../../" */
    const char *common; /* the folder that holds the objects, usually .git */
    bool is_shallow;
} pngdiff_repository;

/* Close it even after a failure. If Ctrl-C came in between, the program dies by it there. */
golden_status pngdiff_repository_open(pngdiff_repository *repository, pngdiff_listing *listing,
                                      golden_error *error);
void pngdiff_repository_close(pngdiff_repository *repository);

#define PNGDIFF_GIT_WORDS_MAX 16

typedef struct pngdiff_git_call {
    const char *words[PNGDIFF_GIT_WORDS_MAX]; /* those after "git"; a null ends them */
    char *const *paths;                       /* more words */
    size_t npaths;
    const golden_buffer *input; /* may be null */
    const char *output;         /* set to the file that holds what it printed */
} pngdiff_git_call;

/* If git exits with anything but 0, that is GOLDEN_E_REFUSED, with git's own words. What it printed
 * is also appended to `out`, unless that is null. */
golden_status pngdiff_git(pngdiff_repository *repository, pngdiff_git_call *call,
                          golden_buffer *out, golden_error *error);

/* The same for a command that prints one line. */
golden_status pngdiff_git_line(pngdiff_repository *repository, pngdiff_git_call *call,
                               const char **line, golden_error *error);

/* ---- blobs.c ---- */

/* Gives each side that has a blob the stretch of a file that holds it, all in one call of git. */
golden_status pngdiff_fetch_blobs(pngdiff_repository *repository, golden_error *error);

/* Drops each pair whose two sides hold the same file. Git reports a file of the working tree when
 * its time has changed, and cannot tell more without writing the index or running a filter. */
void pngdiff_drop_unchanged(pngdiff_listing *listing);

/* Points each side that is a pointer of Git LFS at its picture. What the repository lacks is
 * downloaded to the scratch folder; where that fails, the item has the error. */
golden_status pngdiff_follow_pointers(pngdiff_repository *repository, golden_error *error);

#endif
