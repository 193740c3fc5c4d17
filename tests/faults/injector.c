/* Fails each allocation and system call in turn. */
#define GOLDEN_FAULTS
#include "faults/injector.h"

#include "base/fault.h"
#include "support/test.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>

static unsigned series, failing_call; /* a series is a kind, failed once or from then on */
static atomic_uint ncalls;
static bool armed;
static int ndescriptors;

bool golden_fault(golden_fault_kind kind) {
    if (!armed || kind != series / 2)
        return false;
    const unsigned call = ++ncalls;
    if (series % 2 ? call < failing_call : call != failing_call)
        return false;
    errno = kind == GOLDEN_FAULT_ALLOCATE ? ENOMEM : EIO;
    return true;
}

void test_faults_begin(void) {
    series = failing_call = 0;
    ncalls = 0;
}

bool test_faults_next(void) {
    if (ncalls < failing_call) {
        series++;
        failing_call = 0;
    }
    failing_call++;
    ncalls = 0;
    test_context("fault of kind %u at call %u%s", series / 2, failing_call,
                 series % 2 ? " and on" : "");
    return series < 2 * GOLDEN_FAULT_KINDS;
}

static int count_descriptors(void) {
    int count = 0;
    for (int fd = 0; fd < 64; fd++)
        count += fcntl(fd, F_GETFD) >= 0;
    return count;
}

void test_faults_arm(void) {
    ndescriptors = count_descriptors();
    armed = true;
}

bool test_faults_disarm(void) {
    armed = false;
    CHECK_EQ(count_descriptors(), ndescriptors);
    return ncalls >= failing_call;
}
