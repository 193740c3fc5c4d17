/* The results folder as a whole: the failures that it holds, and those that it should lose. */
#ifndef RUN_FOLDER_H
#define RUN_FOLDER_H

#include "golden-run/request.h"

/* The manifest that the command line named, and that has the row or includes it. */
const char *run_owner_of(const run_request *request, const tool_manifest *manifest,
                         const tool_row *row);

/* Keeps the rows that have a failure in the results folder. Fails if there are none. */
golden_status run_select_failed(const run_request *request, const tool_manifest *manifest,
                                tool_selection *selection, golden_error *error);

/* Removes the suite's results that this run shows to be out of date: those of a frames or checks
 * row that is `finished` (by row index) and are not among its `recorded` names, which it sorts; and
 * after a run over the whole suite, those that have no row. */
golden_status run_sweep(const run_request *request, const tool_manifest *manifest,
                        const bool *finished, golden_names *recorded, golden_error *error);

#endif
