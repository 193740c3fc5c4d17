/* Grouping differing pixels that lie close together. */
#ifndef GOLDEN_EXPLAIN_REGION_H
#define GOLDEN_EXPLAIN_REGION_H

#include "explain/evidence.h"

/* Fills the regions of the explanation. Returns false when memory runs out. */
bool golden_find_regions(const golden_evidence *evidence, golden_explanation *explanation);

#endif
