/* Checks under a suite. When a test program runs as a row of `@kind checks`, its checks judge
 * nothing. Each leaves its name, its options and its frame in the row's folder, and the suite
 * judges them all, so no verdict depends on what the program does with a result.
 *
 * A deposit's files are named by the digest of what it says, and each appears all at once. So any
 * number of processes may share the folder, and a crash leaves no half of a deposit. */
#ifndef GOLDEN_CHECK_DEPOSIT_H
#define GOLDEN_CHECK_DEPOSIT_H

#include "results/record.h"

#ifndef GOLDEN_NO_POSIX

#define GOLDEN_DEPOSIT_VARIABLE "GOLDEN_DEPOSIT"
/* The suite puts this file in the folder, and checks deposit only while it is there, so a stray
 * variable cannot turn them green. A check that cannot deposit removes it, which fails the row. */
#define GOLDEN_DEPOSIT_MARK "golden-deposit"
/* The files of a deposit are ID and these endings. The first is written last. */
#define GOLDEN_DEPOSIT_SUFFIX ".check"
#define GOLDEN_DEPOSIT_FRAME ".png"
#define GOLDEN_DEPOSIT_MASK ".mask"
#define GOLDEN_DEPOSIT_BYTES ".bin"
#define GOLDEN_DEPOSIT_ROLES ".roles"

/* Null unless this program runs under a checks row. */
const char *golden_deposit_folder(void);

/* `goldens`, `variant` and the options may be null. A check that could never pass, by its name or
 * its frame, is deposited with its problem, and is also a failure here. */
golden_status golden_deposit_frame(const char *folder, const char *name, const char *goldens,
                                   const char *variant, golden_frame frame,
                                   const golden_options *options, golden_error *error);

#ifndef GOLDEN_NO_BYTES
golden_status golden_deposit_bytes(const char *folder, const char *name, const void *data,
                                   size_t nbytes, const golden_bytes_options *options,
                                   golden_error *error);

/* Only the programs read deposits, and they are never built without byte goldens. */
typedef struct golden_deposit {
    const char *name;
    const char *goldens; /* the folder that the check would have used, resolved */
    const char *variant; /* empty if the check has none */
    const char *warning; /* about its frame; mostly empty */
    /* Its kind and options, the digest of its frame, whether it has a mask, and its problem. */
    golden_record record;
    const golden_span *spans;
    size_t nspans;
    golden_buffer text, span_storage;
} golden_deposit;

/* Reads ID.check. Free the deposit whatever is returned. */
golden_status golden_deposit_read(const char *path, golden_deposit *deposit, golden_error *error);
void golden_deposit_free(golden_deposit *deposit);
#endif

#endif
#endif
