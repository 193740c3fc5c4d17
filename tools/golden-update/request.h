/* What the command line asks for. */
#ifndef UPDATE_REQUEST_H
#define UPDATE_REQUEST_H

#include "common/limits.h"
#include "check/check.h"
#include "suite/manifest.h"

/* It points into itself, and must stay where it is. */
typedef struct update_request {
    tool_operands patterns;
    golden_names from;
    const char *goldens; /* as given, or null */
    golden_names manifests;
    const char *variant; /* as given, or null */
    bool has_reviewed;
    uint64_t reviewed;
    tool_manifest_defaults defaults;
    tool_limits limits;
    unsigned jobs; /* 0 for one for each processor */
    bool all, only_new, dry_run, force, prune, recompress, no_manifest, quiet;
} update_request;

/* TOOL_CONTINUE, or the code to exit with. Free the request whatever is returned. */
int update_request_parse(update_request *request, int argc, char **argv);

/* Whether any frame is to be accepted: --prune alone only deletes. */
bool update_request_accepts(const update_request *request);
void update_request_free(update_request *request);

#endif
