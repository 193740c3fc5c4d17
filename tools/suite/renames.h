/* Renames: a frame that has no golden, and is the same as a golden that has no row. */
#ifndef TOOL_SUITE_RENAMES_H
#define TOOL_SUITE_RENAMES_H

#include "suite/orphans.h"
#include "suite/select.h"

/* Goldens that have no row, by what they hold. A zeroed set is empty. A rename is only advice, so
 * a file that cannot be read is passed over, and nothing here fails. */
typedef struct tool_renames {
    golden_buffer entries;
    bool sorted;
    tool_arena arena;
} tool_renames;

/* A frame that is the same as a variant counts as a rename of its shared golden. */
void tool_renames_add(tool_renames *renames, const char *golden);

/* The golden that has the pixels of a picture, or the bytes of a .bin or .hex file; or null. Each
 * is given only once, since it can be moved only once. */
const char *tool_renames_find(tool_renames *renames, const char *frame);

void tool_renames_free(tool_renames *renames);

/* Only their own machines could draw a golden's variants again, so it is not pruned in a rename. */
bool tool_has_variants(const char *golden);
#define TOOL_RENAME_LOSES_VARIANTS "pruning would lose its variants: "

/* Appends the news as part of one line, with its cure unless `new_golden` is null. */
void tool_put_rename(golden_buffer *out, const char *old_golden, const char *new_golden);

/* Prints the renames among the rows that have no golden, and returns their number; when `pruning`,
 * only of those that forbid it. Their frames are sought in the suite's `frames` if it has any, and
 * are otherwise rendered. `among` is null for all rows. */
size_t tool_report_renames(const tool_manifest *manifest, const tool_selection *among,
                           const tool_orphans *orphans, bool pruning);

#endif
