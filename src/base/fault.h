/* The seam through which tests fail the Nth allocation or system call. It exists only in a build
 * with GOLDEN_FAULTS, where the test supplies golden_fault. */
#ifndef GOLDEN_BASE_FAULT_H
#define GOLDEN_BASE_FAULT_H

#include "base/platform.h"

typedef enum golden_fault_kind {
    GOLDEN_FAULT_ALLOCATE,
    GOLDEN_FAULT_OPEN, /* also opendir, mkdir and pipe */
    GOLDEN_FAULT_READ,
    GOLDEN_FAULT_WRITE,
    GOLDEN_FAULT_FSYNC,
    GOLDEN_FAULT_CLOSE,
    GOLDEN_FAULT_RENAME,
    GOLDEN_FAULT_SPAWN,
    GOLDEN_FAULT_THREAD,
    GOLDEN_FAULT_LOOK,
    GOLDEN_FAULT_REMOVE,
    GOLDEN_FAULT_KINDS
} golden_fault_kind;

/* True when the call about to be made must fail instead; errno is then set. Use it as in
 *     if (GOLDEN_FAULT(RENAME) || rename(from, to) != 0) */
#ifdef GOLDEN_FAULTS
bool golden_fault(golden_fault_kind kind);
#define GOLDEN_FAULT(kind) golden_fault(GOLDEN_FAULT_##kind)
#else
#define GOLDEN_FAULT(kind) false
#endif

#endif
