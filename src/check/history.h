/* What this process has checked, so that one name with two frames cannot hide a failure. */
#ifndef GOLDEN_CHECK_HISTORY_H
#define GOLDEN_CHECK_HISTORY_H

#include "check/trial.h"

#ifndef GOLDEN_NO_POSIX

/* Earlier checks of the same golden, while nothing but a check has changed its file. */
typedef struct golden_history {
    bool passed;         /* or was updated */
    bool failed;         /* with a frame other than this one */
    bool shares_results; /* another golden of this name has failed, such as its bytes */
    bool guessed;        /* memory ran out, so the worst is assumed */
} golden_history;

/* Notes the trial's verdict, and returns what came before. */
golden_history golden_history_add(const golden_trial *trial, const char *out);

/* The trial's failure has been mended by an update, which the history must be able to undo. */
void golden_history_add_update(const golden_trial *trial);

/* Puts back what an update of the trial's golden replaced in this process. False if none did. */
bool golden_history_undo(const golden_trial *trial, size_t nroot);

#endif
#endif
