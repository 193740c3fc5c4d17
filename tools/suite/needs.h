/* Whether a machine has what a row needs. */
#ifndef TOOL_SUITE_NEEDS_H
#define TOOL_SUITE_NEEDS_H

#include "suite/manifest.h"

/* The first word of the row's @needs that names no file and no program, or null. */
const char *tool_unmet_need(const tool_row *row);

#endif
