/* The review page of a results folder. */
#ifndef TOOL_REVIEW_PAGE_H
#define TOOL_REVIEW_PAGE_H

#include "base/platform.h"

/* Writes FOLDER/index.html from the records in the folder, or removes our page if there are none.
 * `update_command` is the start of the command that accepts them, already quoted for a shell, such
 * as "golden-update --from golden-out"; the page adds the names. */
golden_status tool_page_write(const char *folder, const char *update_command, golden_error *error);

#endif
