/* The names of goldens: which are valid, which collide, and lists of them. */
#include "results/name.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "os/guard.h"

#include <stdlib.h>
#include <string.h>

/* Empty, "." or "..". */
static bool golden_name_part_is_special(const char *part, size_t length) {
    return length <= 2 && strspn(part, ".") >= length;
}

bool golden_name_is_contained(const char *name) {
    for (const char *slash; (slash = strchr(name, '/')) != NULL; name = slash + 1)
        if (golden_name_part_is_special(name, (size_t)(slash - name)))
            return false;
    return true;
}

static const char *golden_name_flaw(const char *name) {
    if (*name == '\0')
        return "it is empty";
    if (*name == '/')
        return "it must be a relative path";
    if (*name == '-')
        return "it starts with '-', as an option does";
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        /* 0xc2 0x80 to 0xc2 0x9f are UTF-8 for the second set of control characters. */
        if (*at < 0x20 || *at == 0x7f || (at[0] == 0xc2 && at[1] >= 0x80 && at[1] <= 0x9f))
            return "it holds a control character";
        if (*at == '\\')
            return "it holds a backslash; write '/' between folders";
    }
    const char *slash = strrchr(name, '/');
    const char *last = slash ? slash + 1 : name;
    if (!golden_name_is_contained(name) || golden_name_part_is_special(last, strlen(last)))
        return "a part of it is empty, '.' or '..'";
    return NULL;
}

golden_status golden_name_validate(const char *name, golden_error *error) {
    if (!name)
        return GOLDEN_FAIL(error, GOLDEN_E_NAME, "the golden's name is a null pointer");
    const char *flaw = golden_name_flaw(name);
    if (!flaw)
        return GOLDEN_OK;
    char shown[256];
    size_t length = 0;
    for (; name[length] && length + 1 < sizeof shown; length++)
        shown[length] = (char)((unsigned char)name[length] < 0x20 ? '?' : name[length]);
    shown[length] = '\0';
    return GOLDEN_FAIL(error, GOLDEN_E_NAME, "'%s' is not a valid name: %s", shown, flaw);
}

static int golden_name_fold(char c) {
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : (unsigned char)c;
}

/* How many bytes at their starts agree, letter case aside. */
static size_t golden_name_common_folded(const char *a, const char *b) {
    size_t length = 0;
    while (a[length] && golden_name_fold(a[length]) == golden_name_fold(b[length]))
        length++;
    return length;
}

/* Windows takes these for devices in any folder, in any letter case and before any ending. */
static bool golden_name_part_is_device(const char *part) {
    static const char devices[][8] = {"con",    "prn",     "aux", "nul",
                                      "conin$", "conout$", "com", "lpt"};
    const size_t length = strcspn(part, "./");
    /* Windows takes the superscripts 1, 2 and 3 for digits too. */
    const bool numbered = (length == 4 && part[3] >= '0' && part[3] <= '9') ||
                          (length == 5 && part[3] == '\xc2' && strchr("\xb9\xb2\xb3", part[4]));
    for (size_t i = 0; i < GOLDEN_COUNT(devices); i++)
        if (golden_name_common_folded(devices[i], part) == strlen(devices[i]) &&
            (i < 6 ? length == strlen(devices[i]) : numbered))
            return true;
    return false;
}

static const char *golden_name_hazard(const char *name) {
    /* The longest ending that a name gets, within the 255 bytes that file systems allow. */
    const size_t length_max = 255 - (sizeof ".expected.png" - 1);
    if (strpbrk(name, "<>:\"|?*"))
        return "Windows and CI artifacts allow none of < > : \" | ? *";
    if (strstr(name, ".variant-"))
        return "its golden looks like a variant of another";
    for (size_t at = 0, length, end = strlen(name); at < end; at += length) {
        const uint8_t *c = (const uint8_t *)name + at;
        length = golden_utf8_length(c, end - at);
        if (length == 0)
            return "macOS and Windows allow only valid UTF-8";
        /* U+0300 to U+036F, and the kana marks U+3099 and U+309A. */
        if (c[0] == 0xcc || (c[0] == 0xcd && c[1] < 0xb0) ||
            (c[0] == 0xe3 && c[1] == 0x82 && (c[2] == 0x99 || c[2] == 0x9a)))
            return "it has a combining accent, which git on macOS joins to its letter; write the "
                   "accented letter as one character";
    }
    for (const char *part = name;; part++) {
        const size_t length = strcspn(part, "/");
        if (golden_name_part_is_device(part))
            return "Windows keeps that name for a device";
        if (length > length_max)
            return "a part of it is too long for a file's name";
        if (*part == '.')
            return "a part of it starts with a dot, and CI artifacts leave hidden files out";
        part += length;
        if (!*part)
            return NULL;
        if (length > 0 && (part[-1] == '.' || part[-1] == ' '))
            return "Windows drops a dot or a blank from the end of a folder's name";
    }
}

void golden_name_warn(const char *name, golden_warnings *warnings) {
    const char *hazard = golden_name_hazard(name);
    if (hazard)
        golden_warn(warnings, "the name '%s' may cause trouble: %s", name, hazard);
}

int golden_name_compare_folded(const char *a, const char *b) {
    const size_t length = golden_name_common_folded(a, b);
    return golden_name_fold(a[length]) - golden_name_fold(b[length]);
}

/* Moves past a character, and returns its small letter. Every letter that is known here has one or
 * two bytes, so other bytes stand for themselves. */
static unsigned golden_name_next_letter(const char **text) {
    /* In these runs of Unicode, every `step`th character is a capital that lies `by` before its
     * small letter. */
    static const struct {
        uint16_t first, last, step, by;
    } runs[] = {{'A', 'Z', 1, 32},    {0xc0, 0xd6, 1, 32},   {0xd8, 0xde, 1, 32},
                {0x100, 0x12e, 2, 1}, {0x139, 0x147, 2, 1},  {0x14a, 0x176, 2, 1},
                {0x179, 0x17d, 2, 1}, {0x391, 0x3ab, 1, 32}, {0x400, 0x40f, 1, 80},
                {0x410, 0x42f, 1, 32}};
    const uint8_t *at = (const uint8_t *)*text;
    const bool pair = (at[0] & 0xe0) == 0xc0 && (at[1] & 0xc0) == 0x80;
    const unsigned c =
        pair ? (at[0] & 0x1fU) << 6 | (at[1] & 0x3fU) : at[0] + 0x800U * (at[0] >> 7);
    *text += 1 + pair;
    for (size_t i = 0; i < GOLDEN_COUNT(runs); i++)
        if (c >= runs[i].first && c <= runs[i].last && (c - runs[i].first) % runs[i].step == 0)
            return c + runs[i].by;
    return c;
}

int golden_name_compare_caseless(const char *a, const char *b) {
    for (;;) {
        const unsigned x = golden_name_next_letter(&a), y = golden_name_next_letter(&b);
        if (x != y || x == 0)
            return (int)x - (int)y;
    }
}

golden_status golden_names_add(golden_names *names, const char *name, size_t nbytes,
                               golden_error *error) {
    if (names->count == names->capacity) {
        const size_t capacity = names->capacity ? 2 * names->capacity : 16;
        char **items = golden_allocate(names->allocator, capacity, sizeof *items);
        if (!items)
            return GOLDEN_FAIL_MEMORY(error);
        if (names->count)
            memcpy(items, names->items, names->count * sizeof *items);
        golden_release(names->allocator, names->items);
        names->items = items;
        names->capacity = capacity;
    }
    char *copy = golden_allocate(names->allocator, (uint64_t)nbytes + 1, 1);
    if (!copy)
        return GOLDEN_FAIL_MEMORY(error);
    memcpy(copy, name, nbytes);
    copy[nbytes] = '\0';
    names->items[names->count++] = copy;
    return GOLDEN_OK;
}

static int golden_names_order(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void golden_names_sort(golden_names *names) {
    if (names->count > 1)
        qsort(names->items, names->count, sizeof *names->items, golden_names_order);
}

bool golden_names_have(const golden_names *sorted, const char *name) {
    return sorted->count > 0 &&
           bsearch((const void *)&name, (const void *)sorted->items, sorted->count,
                   sizeof *sorted->items, golden_names_order) != NULL;
}

void golden_names_free(golden_names *names) {
    for (size_t i = 0; i < names->count; i++)
        golden_release(names->allocator, names->items[i]);
    golden_release(names->allocator, names->items);
    *names = (golden_names){.allocator = names->allocator};
}

#ifndef GOLDEN_NO_POSIX

/* One folder on the way down. Every spelling of each part is followed, since "A/b" and "a/b"
 * collide although "A/b" and "a/c" do not. */
typedef struct golden_case_search {
    const char *folder;
    const char *relative; /* the whole path that is looked for */
    const char *rest;     /* what is left of it below `folder` */
    bool respelled;       /* `folder` was reached by another spelling */
    const golden_allocator *allocator;
} golden_case_search;

static golden_status golden_case_visit(void *context, const char *entry, golden_error *error) {
    const golden_case_search *search = context;
    const size_t length = golden_name_common_folded(entry, search->rest);
    const char after = search->rest[length];
    if (entry[length] != '\0' || (after != '\0' && after != '/'))
        return GOLDEN_OK;
    const bool respelled = search->respelled || memcmp(entry, search->rest, length) != 0;
    if (after == '\0' && !respelled)
        return GOLDEN_OK;
    if (after == '\0')
        return GOLDEN_FAIL(error, GOLDEN_E_NAME,
                           "%s collides with %s/%s: names that differ only in letter case are one "
                           "file on some systems; rename one",
                           search->relative, search->folder, entry);
    char *folder = golden_format_string(search->allocator, "%s/%s", search->folder, entry);
    if (!folder)
        return GOLDEN_FAIL_MEMORY(error);
    golden_case_search below = {folder, search->relative, search->rest + length + 1, respelled,
                                search->allocator};
    const golden_status status = golden_folder_scan(folder, golden_case_visit, &below, error);
    golden_release(search->allocator, folder);
    return status;
}

golden_status golden_name_check_case(const char *folder, const char *relative,
                                     const golden_allocator *allocator, golden_error *error) {
    golden_case_search search = {folder, relative, relative, false, allocator};
    return golden_folder_scan(folder, golden_case_visit, &search, error);
}

#endif
