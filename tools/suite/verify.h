/* A row's @verify. */
#ifndef TOOL_SUITE_VERIFY_H
#define TOOL_SUITE_VERIFY_H

#include "suite/render.h"

/* Runs it as `invocation` ran the command, and leaves its verdict in the render's call. */
golden_status tool_verify(tool_render *render, tool_invocation invocation, golden_error *error);

#endif
