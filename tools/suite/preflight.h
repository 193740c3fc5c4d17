/* The guards that hold a suite against the files round it, before any row runs. */
#ifndef TOOL_SUITE_PREFLIGHT_H
#define TOOL_SUITE_PREFLIGHT_H

#include "suite/orphans.h"
#include "suite/select.h"

enum {
    TOOL_PREFLIGHT_PRUNING = 1, /* a golden that has no row is no fault */
    TOOL_PREFLIGHT_RENDER = 2   /* to tell a rename, rows that have no golden may be rendered */
};

/* Prints the manifests' warnings, and checks requirements, mask images, fixtures, witnesses in both
 * directions and goldens that have no row. Every fault is printed to stderr as "FILE:LINE: ...",
 * and the first is also the error, which may be null. Nothing is written. */
golden_status tool_preflight(const tool_manifest *manifest, unsigned flags, golden_error *error);
/* The same, rendering no row but those of the selection, unless that is null. */
golden_status tool_preflight_rows(const tool_manifest *manifest, unsigned flags,
                                  const tool_selection *selection, golden_error *error);

/* Holds a fixture's master against its hash. GOLDEN_E_MISSING and GOLDEN_E_REFUSED are what its
 * `derive` may cure. */
golden_status tool_fixture_check(const tool_fixture *fixture, golden_error *error);

#endif
