/* The five things that pngdiff does. Each prints its report and returns the exit code. */
#ifndef PNGDIFF_MODES_H
#define PNGDIFF_MODES_H

#include "pngdiff/operand.h"
#include "pngdiff/settings.h"

int pngdiff_files(pngdiff_settings *settings, pngdiff_operand *expected, pngdiff_operand *actual);
int pngdiff_folders(pngdiff_settings *settings, const pngdiff_operand *expected,
                    const pngdiff_operand *actual);
int pngdiff_revisions(pngdiff_settings *settings);
int pngdiff_git_diff(pngdiff_settings *settings);
int pngdiff_textconv(const pngdiff_settings *settings);

#endif
