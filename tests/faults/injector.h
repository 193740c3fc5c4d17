/* Fails each allocation and system call in turn:
 *
 *     for (test_faults_begin(); test_faults_next();) {
 *         set_up();
 *         test_faults_arm();
 *         status = do_the_work();
 *         const bool struck = test_faults_disarm();
 *     }
 *
 * Each round fails one call of one kind, once or from then on. Each kind ends with a round in which
 * nothing fails. */
#ifndef TEST_FAULTS_INJECTOR_H
#define TEST_FAULTS_INJECTOR_H

#include "base/platform.h"

void test_faults_begin(void);
bool test_faults_next(void);
void test_faults_arm(void);
/* True if a call was failed. It also checks that no descriptor has leaked. */
bool test_faults_disarm(void);

#endif
