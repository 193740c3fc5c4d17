/* What can be said of a change that has no cause. */
#ifndef GOLDEN_EXPLAIN_NOTE_H
#define GOLDEN_EXPLAIN_NOTE_H

#include "explain/evidence.h"

/* The pictures must differ, in pixels or in size. The note stays empty if nothing holds. */
void golden_write_note(const golden_evidence *evidence, golden_explanation *explanation);

#endif
