/* The values of keys: numbers, ranges, paths and assignments. */
#include "suite/values.h"
#include "suite/words.h"
#include "common/options.h"

#include <string.h>

#define TOOL_TIMEOUT_MAX_SECONDS 1000000

/* ---- Words that are kept ---- */

/* A path may take in the row's name and its arguments, which are known before anything runs. No
 * folder is shared by then, so {shared} is text. */
static golden_status tool_check_path(const char *path, golden_error *error) {
    if (tool_placeholders_in(path) &
        ~(TOOL_PLACEHOLDERS_OF_PATHS | TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_SHARED)))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "a path can hold only {name} and {1} to {9}");
    return GOLDEN_OK;
}

golden_status tool_check_paths(const tool_assignment *use, golden_error *error) {
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < use->words.count && status == GOLDEN_OK; i++)
        status = tool_check_path(use->words.items[i], error);
    return status;
}

golden_status tool_check_needs(const tool_assignment *use, golden_error *error) {
    if (tool_placeholders_in_words(use->words) & ~TOOL_PLACEHOLDERS_OF_PATHS)
        return GOLDEN_FAIL(
            error, GOLDEN_E_SYNTAX,
            "it is sought before anything runs, so it can hold only {name} and {1} to {9}");
    return GOLDEN_OK;
}

golden_status tool_check_hook(const tool_assignment *use, golden_error *error) {
    if (tool_placeholders_in_words(use->words) & ~TOOL_PLACEHOLDERS_OF_HOOKS)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "it runs once for many rows, so it can hold only {shared}, {tmp} and "
                           "the names of a matrix");
    return GOLDEN_OK;
}

golden_status tool_check_fixture_words(const tool_assignment *use, golden_error *error) {
    const tool_words words = use->words;
    const bool is_private = words.count == 3 && strcmp(words.items[2], "private") == 0;
    golden_digest digest;
    if (words.count == 0)
        return GOLDEN_OK;
    if ((words.count != 2 && !is_private) || !golden_digest_parse(words.items[1], &digest))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "give a file and its SHA-256, as sha256sum prints it: %s; with 64 zeros "
                           "for the hash, a run prints the right one",
                           use->on_row ? "@fixture=\"FILE SHA256\"" : "@fixture FILE SHA256");
    if (is_private)
        use->settings->of[TOOL_KEY_PRIVATE] = (tool_setting){{words.items + 2, 1}, NULL};
    return tool_check_path(words.items[0], error);
}

size_t tool_assigned_length(const char *word) {
    const size_t length = strspn(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"
                                       "0123456789_-");
    return word[length] == '=' && !strchr("0123456789-", word[0]) ? length : 0;
}

golden_status tool_check_env(const tool_assignment *use, golden_error *error) {
    for (size_t i = 0; i < use->words.count; i++)
        if (tool_assigned_length(use->words.items[i]) == 0)
            return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "'%s' is not NAME=VALUE, such as LANG=C",
                               use->words.items[i]);
    return GOLDEN_OK;
}

golden_status tool_check_matrix(const tool_assignment *use, golden_error *error) {
    for (size_t i = 0; i < use->words.count; i++) {
        const char *word = use->words.items[i];
        const size_t length = tool_assigned_length(word);
        if (length == 0 || strchr(",", word[length + 1]) || strstr(word, ",,") ||
            word[strlen(word) - 1] == ',')
            return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                               "'%s' is not NAME=A,B with no blank or empty value, such as "
                               "theme=light,dark",
                               word);
        if (tool_is_placeholder_name(word, length))
            return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                               "{%.*s} is a placeholder already; choose another name", (int)length,
                               word);
    }
    return GOLDEN_OK;
}

golden_status tool_check_include(const tool_assignment *use, golden_error *error) {
    const tool_words words = use->words;
    if (use->on_row)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "give it a line of its own");
    if (words.count == 3 && strcmp(words.items[1], "as") == 0)
        return golden_name_validate(words.items[2], error);
    if (words.count != 1)
        return GOLDEN_FAIL(
            error, GOLDEN_E_SYNTAX,
            "give one manifest, as \"@include FILE\" or \"@include FILE as PREFIX\"");
    return GOLDEN_OK;
}

/* ---- Single values ---- */

static const char *const tool_kind_names[] = {"image", "functional", "bytes", "frames", "checks"};

const char *tool_row_kind_name(tool_row_kind kind) {
    return tool_kind_names[kind];
}

golden_status tool_set_kind(const tool_assignment *use, golden_error *error) {
    size_t index = 0;
    const golden_status status = tool_parse_word(use->words.items[0], tool_kind_names,
                                                 GOLDEN_COUNT(tool_kind_names), &index, error);
    use->settings->kind = (tool_row_kind)index;
    return status;
}

golden_status tool_set_format(const tool_assignment *use, golden_error *error) {
    static const char *const endings[] = {".png", ".ppm", ".bmp", ".pgm", ".pbm", ".pam"};
    const char *names[GOLDEN_COUNT(endings)];
    size_t index = 0;
    for (size_t i = 0; i < GOLDEN_COUNT(endings); i++)
        names[i] = endings[i] + 1;
    const golden_status status =
        tool_parse_word(use->words.count > 0 ? use->words.items[0] : names[0], names,
                        GOLDEN_COUNT(names), &index, error);
    use->settings->ending = endings[index];
    return status;
}

golden_status tool_set_timeout(const tool_assignment *use, golden_error *error) {
    const char *at = use->words.items[0];
    uint64_t seconds = 0;
    const bool valid = golden_scan_count(&at, TOOL_TIMEOUT_MAX_SECONDS, &seconds);
    uint32_t milliseconds = (uint32_t)seconds * 1000;
    if (valid && at[0] == '.' && at[1]) {
        at++;
        for (uint32_t unit = 100; unit > 0 && *at >= '0' && *at <= '9'; unit /= 10)
            milliseconds += unit * (uint32_t)(*at++ - '0');
    }
    if (!valid || *at || milliseconds == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "'%s' is not a number of seconds from 0.001 to %d", use->words.items[0],
                           TOOL_TIMEOUT_MAX_SECONDS);
    use->settings->timeout_ms = milliseconds;
    return GOLDEN_OK;
}

golden_status tool_set_retries(const tool_assignment *use, golden_error *error) {
    uint64_t retries = 0;
    const golden_status status = tool_parse_number(use->words.count > 0 ? use->words.items[0] : "0",
                                                   0, TOOL_RETRIES_MAX, &retries, error);
    use->settings->retries = (unsigned)retries;
    return status;
}

golden_status tool_set_option(const tool_assignment *use, golden_error *error) {
    return golden_option_set(&golden_option_table[use->key - TOOL_KEY_OPTIONS],
                             use->words.count > 0 ? use->words.items[0] : "off",
                             &use->settings->options, error);
}

/* ---- Lists ---- */

void *tool_list_extend(tool_list *list, const tool_assignment *use, size_t item_nbytes,
                       golden_error *error) {
    const size_t nkept = use->adds ? list->count : 0, count = nkept + use->words.count;
    if (count > TOOL_MANIFEST_LIST_MAX) {
        golden_error_set(error, GOLDEN_E_LIMIT, "more than the limit of %d for a row",
                         TOOL_MANIFEST_LIST_MAX);
        return NULL;
    }
    char *items = tool_arena_allocate(use->arena, count, item_nbytes);
    if (!items) {
        golden_error_set(error, GOLDEN_E_MEMORY, "out of memory");
        return NULL;
    }
    if (nkept > 0)
        memcpy(items, list->items, nkept * item_nbytes);
    *list = (tool_list){count > 0 ? items : NULL, count};
    return items + nkept * item_nbytes;
}

golden_status tool_set_masks(const tool_assignment *use, golden_error *error) {
    golden_rect *masks = tool_list_extend(&use->settings->masks, use, sizeof *masks, error);
    golden_status status = masks ? GOLDEN_OK : error->status;
    for (size_t i = 0; i < use->words.count && masks && status == GOLDEN_OK; i++)
        status = golden_parse_rect(use->words.items[i], &masks[i], error);
    return status;
}

static bool tool_scan_size(const char **text, size_t *size) {
    uint64_t value = 0;
    bool valid = false;
    if ((*text)[0] == '0' && ((*text)[1] == 'x' || (*text)[1] == 'X')) {
        for (*text += 2; golden_hex_digit(**text) >= 0 && value <= GOLDEN_BYTES_MAX; ++*text) {
            value = value * 16 + (uint64_t)golden_hex_digit(**text);
            valid = value <= GOLDEN_BYTES_MAX;
        }
    } else {
        valid = golden_scan_count(text, GOLDEN_BYTES_MAX, &value);
    }
    *size = (size_t)value;
    return valid;
}

/* "OFFSET:LENGTH", or "OFFSET:" for all that follows. */
static bool tool_read_range(const char *text, golden_span *span) {
    span->nbytes = GOLDEN_TO_END;
    return tool_scan_size(&text, &span->offset) && *text++ == ':' &&
           (!*text || (tool_scan_size(&text, &span->nbytes) && !*text && span->nbytes > 0));
}

golden_status tool_set_ignores(const tool_assignment *use, golden_error *error) {
    golden_span *spans = tool_list_extend(&use->settings->ignores, use, sizeof *spans, error);
    if (!spans)
        return error->status;
    for (size_t i = 0; i < use->words.count; i++)
        if (!tool_read_range(use->words.items[i], &spans[i]))
            return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                               "'%s' is not OFFSET:LENGTH, such as 8:4, or 8: for all the rest",
                               use->words.items[i]);
    return GOLDEN_OK;
}

golden_status tool_set_fields(const tool_assignment *use, golden_error *error) {
    golden_span *spans = tool_list_extend(&use->settings->fields, use, sizeof *spans, error);
    if (!spans)
        return error->status;
    for (size_t i = 0; i < use->words.count; i++) {
        const char *word = use->words.items[i];
        const size_t length = golden_role_length(word, strlen(word));
        if (length == 0 || length > GOLDEN_ROLE_MAX || word[length] != ':' ||
            !tool_read_range(word + length + 1, &spans[i]) || spans[i].nbytes == GOLDEN_TO_END)
            return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                               "'%s' is not ROLE:OFFSET:LENGTH, such as token:8:4", word);
        spans[i].role = tool_arena_copy(use->arena, word, length);
        if (!spans[i].role)
            return GOLDEN_FAIL_MEMORY(error);
    }
    return GOLDEN_OK;
}
