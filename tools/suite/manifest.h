/* A suite: one manifest or several, read into rows. */
#ifndef TOOL_SUITE_MANIFEST_H
#define TOOL_SUITE_MANIFEST_H

#include "suite/arena.h"
#include "base/base.h"

#define TOOL_MANIFEST_NBYTES_MAX ((size_t)16 << 20)
#define TOOL_MANIFEST_LINE_MAX ((size_t)64 << 10)
/* Defaults are filled in for each row, so a small file can stand for a vast suite. */
#define TOOL_MANIFEST_EXPANDED_MAX ((size_t)96 << 20)
#define TOOL_MANIFEST_ROWS_MAX 100000
#define TOOL_MANIFEST_LIST_MAX 256 /* a row's masks, or its ignores, or any other list */
#define TOOL_MANIFEST_PARTS_MAX 1000
#define TOOL_MANIFEST_DEPTH_MAX 16 /* of includes within includes */
#define TOOL_RETRIES_MAX 100

typedef enum tool_row_kind {
    TOOL_ROW_IMAGE,
    TOOL_ROW_FUNCTIONAL,
    TOOL_ROW_BYTES,
    TOOL_ROW_FRAMES,
    TOOL_ROW_CHECKS
} tool_row_kind;

/* As @kind spells it. */
const char *tool_row_kind_name(tool_row_kind kind);

/* A command or list that is not there has no words. */
typedef struct tool_words {
    const char *const *items;
    size_t count;
} tool_words;

/* One manifest file of the suite. Its commands run in its folder. */
typedef struct tool_part {
    const char *path;
    const char *folder; /* "." when the path has none */
    const char *prefix; /* of its rows' names: empty, or ending in a slash */
    size_t index;       /* in the suite's parts */
    bool included;      /* by another, and not given to the program */
} tool_part;

/* A command that serves many rows. Its words and environment hold no placeholder but {shared} and
 * {tmp}; in a fixture's `derive`, {fixture} and {out} both stand for the master. */
typedef struct tool_hook {
    tool_words command;
    tool_words env; /* NAME=VALUE */
    uint32_t timeout_ms;
    unsigned line;
    tool_words varied; /* those of `env` that a matrix may have filled */
} tool_hook;

/* Rows that share a {shared} folder. They need not be neighbours. The order of events is: setup;
 * for each service of the group in turn, its start, `ready`, its rows and its end; teardown. */
typedef struct tool_hook_group {
    const tool_part *part;
    size_t index;              /* below the suite's `ngroups` */
    tool_hook setup, teardown; /* with neither, the group has just one service */
} tool_hook_group;

typedef struct tool_service {
    const tool_hook_group *group;
    size_t index; /* below the suite's `nservices` */
    tool_hook start, ready;
} tool_service;

/* A file or a folder. */
typedef struct tool_fixture {
    const char *path;
    char sha256[65];
    const tool_part *part;
    unsigned line;
    size_t index;     /* in the suite's fixtures */
    tool_hook derive; /* may have no command */
} tool_fixture;

/* A matrix is already expanded, and its names are filled in everywhere. Every path has all its
 * placeholders filled and the manifest's folder in front: it is ready to open from the current
 * folder. A key that the row's kind ignores leaves its field zero. */
typedef struct tool_row {
    const char *name;     /* unique in the suite, with the prefix of "@include FILE as PREFIX" */
    const char *own_name; /* without that prefix: what {name} stands for */
    const tool_part *part;
    size_t index; /* in the suite's rows */
    unsigned line;
    tool_row_kind kind;

    /* Placeholders are still in these; words.h fills them. */
    tool_words command, arguments, verify;
    tool_words env; /* NAME=VALUE, with each name once */

    const char *ending; /* of {out}, such as ".png" or ".bin"; "" when that is a folder */
    const char *golden; /* of an image or bytes row, unless @golden=none; two rows may share one */
    /* The folder of goldens of a frames row (unless @golden=none) or a checks row, and what stands
     * between a result's name and its ".png" or ".hex". See tool_put_result_golden. */
    const char *goldens, *golden_suffix;
    /* The next row with the same `goldens`, in a ring: the row itself when it is the only one. */
    const struct tool_row *next_sharer;
    const char *witness;      /* may be null */
    golden_options options;   /* of an image or frames row, with its masks and mask image */
    const golden_span *spans; /* the ignores and fields of a bytes or frames row */
    size_t nspans;
    /* Each is null, or another row of this one's kind, image or bytes. They form no cycle. */
    const struct tool_row *same_as, *differs_from;

    tool_words needs;             /* filled; a file is relative to the manifest's folder */
    const char *xfail;            /* the reason, or null */
    const tool_hook_group *group; /* may be null, but not when there is a service */
    const tool_service *service;  /* may be null */
    const tool_fixture *fixture;  /* may be null */
    bool private_fixture, serial, may_skip, from_stdout;
    unsigned retries;
    uint32_t timeout_ms;
} tool_row;

/* Whether the row gives many results, each named ROW/NAME. */
bool tool_row_has_many(const tool_row *row);

/* Whether it is held against another row, so that its own frame does not settle its verdict. */
bool tool_row_has_relation(const tool_row *row);

/* Appends the path of the golden of ROW/NAME, for a row that has `goldens`. */
void tool_put_result_golden(golden_buffer *out, const tool_row *row, const char *name, bool bytes);

typedef enum tool_claim_kind {
    TOOL_CLAIM_GOLDEN,  /* a pattern: each file that matches it must have a row */
    TOOL_CLAIM_WITNESS, /* the same */
    TOOL_CLAIM_SPARE,   /* a glob of files that need no row */
    TOOL_CLAIM_REQUIRE, /* a file that must exist */
    TOOL_CLAIM_MASK     /* a mask image */
} tool_claim_kind;

/* What a manifest says about files, beyond its rows. */
typedef struct tool_claim {
    tool_claim_kind kind;
    const char *text; /* relative to the manifest's folder */
    unsigned line;
    const tool_part *part;
    bool used; /* of a pattern: some row has its file by it */
} tool_claim;

/* The starting defaults that --command and --golden give to each manifest. Either may be null. */
typedef struct tool_manifest_defaults {
    const char *command, *golden;
    bool idle; /* nothing will be rendered, so a row may lack a command */
} tool_manifest_defaults;

/* The whole suite. Two rows of one name are an error, within a manifest or across two, since
 * results and the accept command go by name. So is a row below ROW/ of one that has many. */
typedef struct tool_manifest {
    const char *path, *folder;    /* of the first part */
    tool_manifest_defaults given; /* borrowed */
    const tool_part *const *parts;
    size_t nparts;
    tool_row *rows; /* an included manifest's stand where its @include does */
    size_t nrows;
    const tool_row **by_name; /* sorted, ignoring ASCII case */
    const tool_claim *claims; /* sorted, and each once */
    size_t nclaims;
    const tool_fixture *const *fixtures;
    size_t nfixtures;
    size_t ngroups, nservices;
    tool_words warnings;   /* "FILE:LINE: ...", which tool_preflight prints */
    size_t nmore_warnings; /* that were only counted */
    tool_arena arena;      /* owns all of the above but `rows` */
    tool_words frames; /* folders of new frames, which hold no lost golden; the caller's to set */
} tool_manifest;

/* "golden.conf", else "goldens/golden.conf", or null when neither exists. */
const char *tool_manifest_find(void);

/* Reads one manifest or more, and those that they include, as one suite. It checks all that needs
 * no other file: syntax, keys, names and pins. A message starts with "FILE:LINE: ". `defaults` may
 * be null. Free the suite whatever is returned. */
golden_status tool_manifest_load_all(tool_manifest *manifest, tool_words paths,
                                     const tool_manifest_defaults *defaults, golden_error *error);
golden_status tool_manifest_load(tool_manifest *manifest, const char *path,
                                 const tool_manifest_defaults *defaults, golden_error *error);
golden_status tool_manifest_parse(tool_manifest *manifest, const char *path, const char *text,
                                  size_t nbytes, const tool_manifest_defaults *defaults,
                                  golden_error *error);
void tool_manifest_free(tool_manifest *manifest);

/* The row of exactly that name, or null. */
const tool_row *tool_manifest_row(const tool_manifest *manifest, const char *name);

/* The row that gives the result of that name, or null: the row of that name, or the frames or
 * checks row ROW for ROW/NAME. */
const tool_row *tool_manifest_row_of(const tool_manifest *manifest, const char *name);
/* Only the latter. */
const tool_row *tool_manifest_row_above(const tool_manifest *manifest, const char *name);

/* The name of the row that a mistyped name is close to, or null. */
const char *tool_manifest_guess(const tool_manifest *manifest, const char *name);

#endif
