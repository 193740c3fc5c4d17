/* Grouping differing pixels that lie close together. */
#ifndef GOLDEN_DIFF_REGION_H
#define GOLDEN_DIFF_REGION_H

#include "diff/explain_evidence.h"

/* Fills the regions of the explanation. Returns false when memory runs out. */
bool golden_find_regions(const golden_evidence *evidence, golden_explanation *explanation);

#endif
