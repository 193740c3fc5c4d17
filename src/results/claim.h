/* Whose a record is. Results go by name alone, and several suites may share a folder. */
#ifndef GOLDEN_RESULTS_CLAIM_H
#define GOLDEN_RESULTS_CLAIM_H

#include "results/record.h"

#ifndef GOLDEN_NO_POSIX

typedef enum golden_whereabouts {
    GOLDEN_GOLDEN_UNKNOWN, /* its path leads nowhere here, as when it comes from another checkout */
    GOLDEN_GOLDEN_SAME,
    GOLDEN_GOLDEN_OTHER
} golden_whereabouts;

/* Whether the record was compared with the shared golden at this path, which may be null. */
golden_whereabouts golden_record_whereabouts(const golden_record *record, const char *golden);

/* Who is about to write or clear a name's results. Each may be null. */
typedef struct golden_claim {
    const char *golden, *variant;
    const char *owner; /* a manifest or a folder */
    const golden_allocator *allocator;
} golden_claim;

/* Whether the name has a failure against another suite's golden, or under another named variant.
 * One under no variant is anyone's: kept, it could make a variant's frame the shared golden. */
bool golden_results_is_anothers(const char *folder, const char *name, const golden_claim *claim);

/* After a pass: removes the name's files, unless they are another's. */
golden_status golden_results_pass(const char *folder, const char *name, const golden_claim *claim,
                                  golden_error *error);

#endif
#endif
