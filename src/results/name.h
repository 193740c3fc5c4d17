/* The names of goldens: which are valid, which collide, and lists of them. */
#ifndef GOLDEN_RESULTS_NAME_H
#define GOLDEN_RESULTS_NAME_H

#include "base/platform.h"

/* A name is a relative path with no empty, "." or ".." part, leading '-', backslash or control
 * character. Anything else is GOLDEN_E_NAME, with a message that shows the name and the rule. */
golden_status golden_name_validate(const char *name, golden_error *error);

/* The weaker rule, for names that come from other people's files: with a suffix added, the name
 * stays inside the folder that it is joined to. */
bool golden_name_is_contained(const char *name);

/* Warns of a valid name that Windows, a file system that folds case or normalises, or a CI artifact
 * could not hold. */
void golden_name_warn(const char *name, golden_warnings *warnings);

/* As strcmp, but blind to ASCII letter case in every locale: 0 means equal or colliding. */
int golden_name_compare_folded(const char *a, const char *b);

/* The same, but blind to the case of Latin, Greek and Cyrillic letters too. Such names were always
 * allowed side by side, so they get only a warning. */
int golden_name_compare_caseless(const char *a, const char *b);

/* A list that owns its strings. A zeroed one is empty and uses malloc. */
typedef struct golden_names {
    char **items;
    size_t count, capacity;
    const golden_allocator *allocator;
} golden_names;

/* Adds a copy of the first `nbytes` of `name`. */
golden_status golden_names_add(golden_names *names, const char *name, size_t nbytes,
                               golden_error *error);
/* Into strcmp order. */
void golden_names_sort(golden_names *names);
bool golden_names_have(const golden_names *sorted, const char *name);
void golden_names_free(golden_names *names);

#ifndef GOLDEN_NO_POSIX
/* GOLDEN_E_NAME if `folder` holds a path that differs from `relative` in letter case alone. It
 * reads one folder for each part of the path. */
golden_status golden_name_check_case(const char *folder, const char *relative,
                                     const golden_allocator *allocator, golden_error *error);
#endif

#endif
