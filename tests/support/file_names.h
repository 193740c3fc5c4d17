/* What the file system under the tests makes of names. */
#ifndef TEST_SUPPORT_FILE_NAMES_H
#define TEST_SUPPORT_FILE_NAMES_H

/* Each skips the test unless the working folder is like one on Linux in that respect. */
void test_needs_any_character(void); /* Windows has no "*" or "<" */
void test_needs_letter_case(void);   /* Windows and macOS take "a" for "A" */

#endif
