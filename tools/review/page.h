/* The review page of a results folder. */
#ifndef TOOL_REVIEW_PAGE_H
#define TOOL_REVIEW_PAGE_H

#include "base/base.h"
#include "check/check.h"

/* Writes FOLDER/index.html and FOLDER/index.files from the records in the folder, or removes them
 * if there are none. An index.html that is not ours stays, and with records to show it is
 * GOLDEN_E_REFUSED.
 *
 * The page accepts each failure by its record's route. `override`, if it is neither null nor empty,
 * takes the place of them all. Its variant counts for each record that has none. */
golden_status tool_page_update(const char *folder, const golden_route *override,
                               golden_error *error);

/* Spares tool_page_update reading and hashing a failure's files again. Call it, from any thread,
 * once the record is in the folder and while its parts are still in memory. It may be left out, and
 * it leaves any trouble for tool_page_update to meet and report. */
void tool_page_keep(const char *folder, const golden_record *record,
                    const golden_buffer parts[GOLDEN_PART_COUNT]);

#endif
