/* One failure as the page's scripts read it. */
#ifndef TOOL_REVIEW_PAGE_DATA_H
#define TOOL_REVIEW_PAGE_DATA_H

#include "check/check.h"

/* Appends a JSON object. `name` is where the record lies in its folder, and `key` names its script,
 * or is empty. `override` is as for tool_page_update. */
void tool_page_put_failure(golden_buffer *out, const char *name, const golden_record *record,
                           const char *key, const golden_route *override);

#endif
