/* The review page of a results folder. */
#ifndef TOOL_REVIEW_PAGE_H
#define TOOL_REVIEW_PAGE_H

#include "base/base.h"

/* Writes FOLDER/index.html and FOLDER/index.files from the records in the folder, or removes them
 * if there are none. An index.html that is not ours stays, and with records to show it is
 * GOLDEN_E_REFUSED.
 *
 * `update_command` starts the command that accepts failures. It is already quoted for a shell and
 * holds no absolute path: "golden-update --goldens img". The page adds the names, and --from with
 * the place where it was opened. */
golden_status tool_page_write(const char *folder, const char *update_command, golden_error *error);

#endif
