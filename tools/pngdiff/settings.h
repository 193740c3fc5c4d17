/* pngdiff's command line. */
#ifndef PNGDIFF_SETTINGS_H
#define PNGDIFF_SETTINGS_H

#include "common/limits.h"

typedef enum pngdiff_mode {
    PNGDIFF_FILES,
    PNGDIFF_FOLDERS, /* found only once the operands have been looked at */
    PNGDIFF_GIT,
    PNGDIFF_GIT_DIFF,
    PNGDIFF_TEXTCONV
} pngdiff_mode;

typedef enum pngdiff_format {
    PNGDIFF_TEXT,
    PNGDIFF_JSON,
    PNGDIFF_MARKDOWN
} pngdiff_format;

typedef struct pngdiff_settings {
    pngdiff_mode mode;
    pngdiff_format format;
    tool_operands operands; /* as many as the mode takes */
    tool_limits limits;
    const char *diff, *out, *variant; /* or null */
    golden_filing filing;             /* for the records of many files, once their mode knows it */
    unsigned njobs;                   /* 0 when not given */
    unsigned given;                   /* a bit for each of pngdiff's own options */
    bool quiet, verbose, explain, show;
} pngdiff_settings;

/* Returns TOOL_CONTINUE or an exit code. Either way, free `limits` afterwards. */
int pngdiff_parse_settings(pngdiff_settings *settings, int argc, char **argv);

/* Once the mode is known: warns of each option that will do nothing. */
void pngdiff_warn_of_idle_options(const pngdiff_settings *settings);

#endif
