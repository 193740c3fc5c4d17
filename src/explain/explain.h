/* The verdict, the diff image and the explanation, from one reading of the two pictures. */
#ifndef GOLDEN_EXPLAIN_EXPLAIN_H
#define GOLDEN_EXPLAIN_EXPLAIN_H

#include "compare/compare.h"

typedef struct golden_explain_request {
    golden_sink diff;      /* as in golden_extras; zeroed for no diff image */
    bool diff_on_caller;   /* the sink allocates */
    bool even_on_pass;     /* otherwise only pictures that fail are explained */
    golden_helper *helper; /* as in golden_extras */
    golden_chore spare;    /* is done along with an explanation, by a thread that has time for it */
} golden_explain_request;

/* Fills `result` just as golden_compare_with does, and returns true if it filled the explanation
 * too. Otherwise the explanation is zeroed. An explanation that runs out of memory leaves the
 * verdict alone, and adds a warning to the result. */
bool golden_compare_and_explain(const golden_input *expected, const golden_input *actual,
                                const golden_options *options,
                                const golden_explain_request *request, golden_result *result,
                                golden_explanation *explanation);

#endif
