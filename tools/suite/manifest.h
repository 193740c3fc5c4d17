/* A suite's manifest, read into rows. */
#ifndef TOOL_SUITE_MANIFEST_H
#define TOOL_SUITE_MANIFEST_H

#include "suite/arena.h"
#include "base/base.h"

#define TOOL_MANIFEST_NBYTES_MAX ((size_t)16 << 20)
#define TOOL_MANIFEST_LINE_MAX ((size_t)64 << 10)
/* Defaults are filled in for each row, so a small file can stand for a vast suite. */
#define TOOL_MANIFEST_EXPANDED_MAX ((size_t)96 << 20)
#define TOOL_MANIFEST_ROWS_MAX 100000
#define TOOL_MANIFEST_LIST_MAX 256 /* a row's masks, or its ignores, or its fields */

typedef enum tool_row_kind {
    TOOL_ROW_IMAGE,
    TOOL_ROW_FUNCTIONAL,
    TOOL_ROW_BYTES
} tool_row_kind;

/* "image", "functional" or "bytes". */
const char *tool_row_kind_name(tool_row_kind kind);

typedef struct tool_words {
    const char *const *items;
    size_t count;
} tool_words;

typedef struct tool_fixture {
    const char *path;
    char sha256[65];
    unsigned line;
    size_t index; /* in the manifest's fixtures */
} tool_fixture;

/* Every path has its placeholders filled and the manifest's folder in front: it is ready to open
 * from the current folder. */
typedef struct tool_row {
    const char *name;
    size_t index; /* in the manifest's rows */
    unsigned line;
    tool_row_kind kind;
    tool_words command, arguments; /* placeholders still in them */
    const char *golden;            /* null for a functional row; two rows may share one */
    const char *witness;           /* may be null */
    golden_options options;        /* of an image row, with its masks and mask image */
    const golden_span *spans;      /* a bytes row's ignores and fields */
    size_t nspans;
    const tool_fixture *fixture; /* may be null */
    bool private_fixture;
    bool serial;
    uint32_t timeout_ms;
} tool_row;

typedef enum tool_claim_kind {
    TOOL_CLAIM_GOLDEN,  /* a pattern: each file that matches it must have a row */
    TOOL_CLAIM_WITNESS, /* the same */
    TOOL_CLAIM_SPARE,   /* a glob of files that need no row */
    TOOL_CLAIM_REQUIRE, /* a file that must exist */
    TOOL_CLAIM_MASK     /* a mask image */
} tool_claim_kind;

/* What the manifest says about files, beyond its rows. */
typedef struct tool_claim {
    tool_claim_kind kind;
    const char *text; /* relative to the manifest's folder */
    unsigned line;
} tool_claim;

typedef struct tool_manifest {
    const char *path;
    const char *folder; /* "." when the path has none */
    tool_row *rows;
    size_t nrows;
    const tool_row **by_name; /* sorted, ignoring ASCII case */
    const tool_claim *claims; /* sorted, and each once */
    size_t nclaims;
    const tool_fixture *const *fixtures;
    size_t nfixtures;
    tool_arena arena;  /* owns all of the above */
    tool_words frames; /* folders of new frames, which hold no lost golden; the caller's to set */
} tool_manifest;

/* The starting defaults that --command and --golden give. Either may be null. */
typedef struct tool_manifest_defaults {
    const char *command, *golden;
    bool idle; /* nothing will be rendered, so a row may lack a command */
} tool_manifest_defaults;

/* "golden.conf", else "goldens/golden.conf", or null when neither exists. */
const char *tool_manifest_find(void);

/* Reads a manifest, and checks all that needs no other file: syntax, keys, names and the pin. A
 * message starts with "FILE:LINE: ". `defaults` may be null. Free it whatever is returned. */
golden_status tool_manifest_load(tool_manifest *manifest, const char *path,
                                 const tool_manifest_defaults *defaults, golden_error *error);
golden_status tool_manifest_parse(tool_manifest *manifest, const char *path, const char *text,
                                  size_t nbytes, const tool_manifest_defaults *defaults,
                                  golden_error *error);
void tool_manifest_free(tool_manifest *manifest);

/* The row of exactly that name, or null. */
const tool_row *tool_manifest_row(const tool_manifest *manifest, const char *name);

#endif
