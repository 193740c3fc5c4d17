/* pngdiff's command line. */
#ifndef PNGDIFF_SETTINGS_H
#define PNGDIFF_SETTINGS_H

#include "common/limits.h"

typedef enum pngdiff_mode {
    PNGDIFF_COMPARE,
    PNGDIFF_GIT_DIFF,
    PNGDIFF_TEXTCONV
} pngdiff_mode;

typedef struct pngdiff_settings {
    pngdiff_mode mode;
    tool_operands operands; /* as many as the mode takes */
    tool_limits limits;
    const char *diff, *out; /* or null */
    golden_route route;     /* to the expected folder, once two folders are compared */
    unsigned njobs;         /* 0 when not given */
    bool json, quiet, verbose, explain, show;
} pngdiff_settings;

/* Returns TOOL_CONTINUE or an exit code. Either way, free `limits` afterwards. */
int pngdiff_parse_settings(pngdiff_settings *settings, int argc, char **argv);

#endif
