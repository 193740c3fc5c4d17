/* Processes that outlive their group: a daemon that a command started, or all that a killed run
 * left. Only Linux can find them; elsewhere these do nothing. */
#ifndef TOOL_OS_LEFTOVER_H
#define TOOL_OS_LEFTOVER_H

#include "base/base.h"

/* Every command has this variable, set to a folder inside its run's. It marks its descendants. */
#define TOOL_MARK_VARIABLE "GOLDEN_TMP"

/* From now on, the orphans of our commands become our children. */
void tool_leftovers_adopt(void);

/* Kills and reaps those children, and their descendants. No command may be running. */
void tool_leftovers_end_adopted(const char *run_folder);

/* Kills each process that is marked with a folder inside `run_folder`. */
void tool_leftovers_end_marked(const char *run_folder);

#endif
