/* The guards that hold a manifest against the files round it, before any row runs. */
#ifndef TOOL_SUITE_PREFLIGHT_H
#define TOOL_SUITE_PREFLIGHT_H

#include "suite/manifest.h"

/* Checks requirements, mask images, fixtures, witnesses in both directions and, unless `pruning`,
 * goldens that have no row. Every fault is printed to stderr as "FILE:LINE: ...", and the first is
 * also the error, which may be null. Nothing is written. */
golden_status tool_preflight(const tool_manifest *manifest, bool pruning, golden_error *error);

/* `path` is ready to open from the current folder, and lasts for the call. */
typedef golden_status tool_orphan_fn(void *context, const char *path, const tool_claim *pattern,
                                     golden_error *error);

/* Visits, once each and in sorted order, the files that match a pattern of the kind
 * (TOOL_CLAIM_GOLDEN or TOOL_CLAIM_WITNESS) and have no row. The search is over before the first
 * visit, so the visitor may remove them. Results folders, hidden files, other suites' folders and
 * files that the manifest names in any other way are passed over. */
golden_status tool_orphans(const tool_manifest *manifest, tool_claim_kind kind,
                           tool_orphan_fn *visit, void *context, golden_error *error);

#endif
