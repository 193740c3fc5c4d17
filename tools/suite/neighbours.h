/* Other manifests that stand beside a suite, and may keep their goldens among its own. */
#ifndef TOOL_SUITE_NEIGHBOURS_H
#define TOOL_SUITE_NEIGHBOURS_H

#include "suite/orphans.h"

/* Sets the `neighbour` of each orphan that another manifest names. It reads those in the suite's
 * folders, and in each folder on the way to an orphan. A .conf file there that has a pin
 * and cannot be read is a failure, since nobody can say what it names. It also tries the
 * .conf files of each folder within those. */
golden_status tool_ask_neighbours(const tool_manifest *manifest, tool_orphans *orphans,
                                  golden_error *error);

#endif
