/* Shell patterns. Windows has no fnmatch, and a pattern must choose the same rows everywhere, so
 * this is fnmatch with no flags in the C locale: it matches bytes. */
#include "os/disk.h"

#include <ctype.h>
#include <string.h>

/* If `glob` starts with a class such as "[:digit:]", returns its end and sets *found if it has c.
 */
static const char *tool_glob_class(const char *glob, unsigned char c, bool *found) {
    static const char *const names[] = {"[:alnum:]", "[:alpha:]", "[:blank:]", "[:cntrl:]",
                                        "[:digit:]", "[:graph:]", "[:lower:]", "[:print:]",
                                        "[:punct:]", "[:space:]", "[:upper:]", "[:xdigit:]"};
    int (*const tests[])(int) = {isalnum, isalpha, isblank, iscntrl, isdigit, isgraph,
                                 islower, isprint, ispunct, isspace, isupper, isxdigit};
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++) {
        if (strncmp(glob, names[i], strlen(names[i])) == 0) {
            *found = *found || tests[i](c);
            return glob + strlen(names[i]);
        }
    }
    return NULL;
}

/* Takes one byte, which a backslash may escape. It is 0 at the end. */
static unsigned char tool_glob_byte(const char **glob) {
    *glob += **glob == '\\';
    const unsigned char c = (unsigned char)**glob;
    *glob += c != '\0';
    return c;
}

/* For what follows a '[': returns the end of the set, or null if it has none. */
static const char *tool_glob_set(const char *glob, unsigned char c, bool *matched) {
    const bool negated = *glob == '!' || *glob == '^';
    bool found = false;
    glob += negated;
    for (const char *first = glob; *glob != ']' || glob == first;) {
        const char *after_class = tool_glob_class(glob, c, &found);
        if (after_class) {
            glob = after_class;
            continue;
        }
        const unsigned char low = tool_glob_byte(&glob);
        const bool range = *glob == '-' && glob[1] != ']';
        glob += range;
        const unsigned char high = range ? tool_glob_byte(&glob) : low;
        if (!low || !high)
            return NULL;
        found = found || (low <= c && c <= high);
    }
    *matched = found != negated;
    return glob + 1;
}

/* Returns the rest of the pattern if its first part matches c, which is not 0. */
static const char *tool_glob_step(const char *glob, unsigned char c) {
    bool matched = false;
    const char *after_set = *glob == '[' ? tool_glob_set(glob + 1, c, &matched) : NULL;
    if (after_set)
        return matched ? after_set : NULL;
    if (*glob == '?')
        return glob + 1;
    return tool_glob_byte(&glob) == c ? glob : NULL;
}

/* On a mismatch only the last star need take one more byte, so the time is never exponential. */
bool tool_glob_matches(const char *glob, const char *text) {
    const char *after_star = NULL, *retry = NULL;
    while (*text || *glob == '*') {
        if (*glob == '*') {
            after_star = ++glob;
            retry = text;
        } else if ((glob = tool_glob_step(glob, (unsigned char)*text++)) == NULL) {
            if (!after_star)
                return false;
            glob = after_star;
            text = ++retry;
        }
    }
    return *glob == '\0';
}
