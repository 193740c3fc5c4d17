/* The other side of src/base/fault.h, for a whole program. $FAULT_AT numbers one call, from 1, and
 * $FAULT_MODE says what becomes of it:
 *
 *   once        it fails
 *   onward      it fails, and so does every later call of its kind, as on a full disk
 *   kill        the program gets SIGKILL before it; allocations and looks are not counted
 *   interrupt   the same with SIGINT
 *
 * The call's kind and the words for its failure are written to the file $FAULT_LOG. A program that
 * exits with a block or a descriptor that it did not start with has its status changed to 99. */
#define GOLDEN_FAULTS
#include "base/fault.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    EXIT_LEAK = 99,
    DESCRIPTORS_WATCHED = 64
};

static const struct {
    const char *name;
    int number;
} kinds[GOLDEN_FAULT_KINDS] = {[GOLDEN_FAULT_ALLOCATE] = {"allocate", ENOMEM},
                               [GOLDEN_FAULT_OPEN] = {"open", EMFILE},
                               [GOLDEN_FAULT_READ] = {"read", EIO},
                               [GOLDEN_FAULT_WRITE] = {"write", ENOSPC},
                               [GOLDEN_FAULT_FSYNC] = {"fsync", EIO},
                               [GOLDEN_FAULT_CLOSE] = {"close", EIO},
                               [GOLDEN_FAULT_RENAME] = {"rename", ENOSPC},
                               [GOLDEN_FAULT_SPAWN] = {"spawn", EAGAIN},
                               [GOLDEN_FAULT_THREAD] = {"thread", EAGAIN},
                               [GOLDEN_FAULT_LOOK] = {"look", EIO},
                               [GOLDEN_FAULT_REMOVE] = {"remove", EIO}};

static long target;
static bool onward;
static int stop_signal, ndescriptors;
static atomic_long ncalls, nblocks;
static atomic_int broken_kind = GOLDEN_FAULT_KINDS;

void *fault_malloc(size_t nbytes);
void fault_free(void *block);

void *fault_malloc(size_t nbytes) {
    void *block = malloc(nbytes);
    nblocks += block != NULL;
    return block;
}

void fault_free(void *block) {
    nblocks -= block != NULL;
    free(block);
}

static int count_descriptors(void) {
    int count = 0;
    for (int fd = 0; fd < DESCRIPTORS_WATCHED; fd++)
        count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

static void check_leaks(void) {
    const int nleaked = count_descriptors() - ndescriptors;
    if (nblocks == 0 && nleaked == 0)
        return;
    fprintf(stderr, "leaked %ld blocks and %d descriptors\n", (long)nblocks, nleaked);
    _exit(EXIT_LEAK);
}

__attribute__((constructor)) static void read_plan(void) {
    const char *at = getenv("FAULT_AT"), *mode = getenv("FAULT_MODE");
    ndescriptors = count_descriptors();
    atexit(check_leaks);
    if (!at || !mode)
        return;
    target = strtol(at, NULL, 10);
    onward = strcmp(mode, "onward") == 0;
    stop_signal = strcmp(mode, "kill") == 0 ? SIGKILL : strcmp(mode, "interrupt") == 0 ? SIGINT : 0;
}

static void log_fault(golden_fault_kind kind) {
    const char *path = getenv("FAULT_LOG");
    const int fd = path ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0666) : -1;
    const char *words = kind == GOLDEN_FAULT_ALLOCATE ? "memory" : strerror(kinds[kind].number);
    if (fd < 0 || dprintf(fd, "%s %s", kinds[kind].name, words) < 0 || close(fd) != 0)
        abort();
}

bool golden_fault(golden_fault_kind kind) {
    if (stop_signal && (kind == GOLDEN_FAULT_ALLOCATE || kind == GOLDEN_FAULT_LOOK))
        return false;
    if (++ncalls == target) {
        log_fault(kind);
        if (stop_signal) {
            kill(getpid(), stop_signal);
            return false;
        }
        if (onward)
            broken_kind = (int)kind;
    } else if (broken_kind != (int)kind) {
        return false;
    }
    errno = kinds[kind].number;
    return true;
}
