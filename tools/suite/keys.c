/* What each key of a manifest takes, and what it sets. */
#include "suite/keys.h"
#include "suite/words.h"
#include "base/base.h"
#include "common/options.h"
#include "check/check.h"

#include <string.h>

#define TOOL_TIMEOUT_DEFAULT_SECONDS 60
#define TOOL_TIMEOUT_MAX_SECONDS 1000000

enum {
    TOOL_LIST_MASKS = 1,
    TOOL_LIST_IGNORES = 2,
    TOOL_LIST_FIELDS = 4
};

/* One use of a key, with its value in words. */
typedef struct tool_assignment {
    tool_settings *settings;
    tool_words words;
    const char *word; /* the first, or "on" for a switch that has none */
    bool on_row;
    unsigned line;
    tool_arena *arena;
} tool_assignment;

static const char *const tool_kind_names[] = {"image", "functional", "bytes"};

const char *tool_row_kind_name(tool_row_kind kind) {
    return tool_kind_names[kind];
}

tool_settings tool_settings_defaults(void) {
    return (tool_settings){.limits = golden_defaults().limits,
                           .timeout_ms = TOOL_TIMEOUT_DEFAULT_SECONDS * 1000};
}

/* ---- Values ---- */

static bool tool_is_none(const char *word) {
    return strcmp(word, "none") == 0;
}

static golden_status tool_read_switch(const char *word, bool *on, golden_error *error) {
    static const char *const words[] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    for (size_t i = 0; i < GOLDEN_COUNT(words); i++) {
        if (strcmp(word, words[i]) == 0) {
            *on = i % 2 == 1;
            return GOLDEN_OK;
        }
    }
    return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "'%s' is neither on nor off", word);
}

/* A path may take in the row's name and its arguments, which are known before anything runs. */
static golden_status tool_check_path(const char *path, golden_error *error) {
    if (tool_holes_in(path) & ~(TOOL_HOLE_BIT(TOOL_HOLE_NAME) | ~0U << TOOL_HOLE_FIRST))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "a path can hold only {name} and {1} to {9}");
    return GOLDEN_OK;
}

static golden_status tool_read_path(const tool_assignment *use, tool_written *path,
                                    golden_error *error) {
    *path = (tool_written){tool_is_none(use->word) ? NULL : use->word, use->line};
    return tool_check_path(use->word, error);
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

static bool tool_read_range(const char *text, golden_span *span) {
    return tool_scan_size(&text, &span->offset) && *text++ == ':' &&
           tool_scan_size(&text, &span->nbytes) && !*text && span->nbytes > 0;
}

typedef golden_status tool_item_fn(const char *word, void *item, tool_arena *arena,
                                   golden_error *error);

static golden_status tool_read_mask(const char *word, void *item, tool_arena *arena,
                                    golden_error *error) {
    (void)arena;
    return golden_parse_rect(word, item, error);
}

static golden_status tool_read_ignore(const char *word, void *item, tool_arena *arena,
                                      golden_error *error) {
    (void)arena;
    if (!tool_read_range(word, item))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "'%s' is not OFFSET:LENGTH, such as 8:4", word);
    return GOLDEN_OK;
}

static golden_status tool_read_field(const char *word, void *item, tool_arena *arena,
                                     golden_error *error) {
    golden_span *span = item;
    const size_t length = golden_role_length(word, strlen(word));
    if (length == 0 || length > GOLDEN_ROLE_MAX || word[length] != ':' ||
        !tool_read_range(word + length + 1, span))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "'%s' is not ROLE:OFFSET:LENGTH, such as token:8:4", word);
    span->role = tool_arena_copy(arena, word, length);
    return span->role ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
}

/* A row adds to the defaults, and so does a line under another; a line under a row starts anew. */
static golden_status tool_extend_list(const tool_assignment *use, tool_list *list, unsigned which,
                                      size_t item_nbytes, tool_item_fn *read, golden_error *error) {
    const bool none = use->words.count == 1 && tool_is_none(use->word);
    if (none || (!use->on_row && use->settings->stale_lists & which))
        *list = (tool_list){NULL, 0};
    use->settings->stale_lists &= ~which;
    if (none)
        return GOLDEN_OK;
    if (list->count + use->words.count > TOOL_MANIFEST_LIST_MAX)
        return GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "more than the limit of %d for a row",
                           TOOL_MANIFEST_LIST_MAX);
    char *items = tool_arena_allocate(use->arena, list->count + use->words.count, item_nbytes);
    if (!items)
        return GOLDEN_FAIL_MEMORY(error);
    if (list->count > 0)
        memcpy(items, list->items, list->count * item_nbytes);
    list->items = items;
    golden_status status = GOLDEN_OK;
    for (size_t i = 0; i < use->words.count && status == GOLDEN_OK; i++)
        status = read(use->words.items[i], items + list->count++ * item_nbytes, use->arena, error);
    return status;
}

/* ---- Keys ---- */

static golden_status tool_set_command(const tool_assignment *use, golden_error *error) {
    (void)error;
    use->settings->command = use->words;
    return GOLDEN_OK;
}

static golden_status tool_set_golden(const tool_assignment *use, golden_error *error) {
    return tool_read_path(use, &use->settings->golden, error);
}

static golden_status tool_set_witness(const tool_assignment *use, golden_error *error) {
    return tool_read_path(use, &use->settings->witness, error);
}

static golden_status tool_set_mask_image(const tool_assignment *use, golden_error *error) {
    return tool_read_path(use, &use->settings->mask_image, error);
}

static golden_status tool_set_kind(const tool_assignment *use, golden_error *error) {
    size_t index = 0;
    const golden_status status =
        tool_parse_word(use->word, tool_kind_names, GOLDEN_COUNT(tool_kind_names), &index, error);
    use->settings->kind = (tool_row_kind)index;
    return status;
}

static golden_status tool_set_tolerance(const tool_assignment *use, golden_error *error) {
    return golden_parse_tolerance(use->word, &use->settings->limits.tolerance, error);
}

static golden_status tool_set_area(const tool_assignment *use, golden_error *error) {
    return golden_parse_budget(use->word, &use->settings->limits.area, error);
}

static golden_status tool_set_strays(const tool_assignment *use, golden_error *error) {
    return golden_parse_budget(use->word, &use->settings->limits.strays, error);
}

static golden_status tool_set_exact(const tool_assignment *use, golden_error *error) {
    bool exact = true;
    const golden_status status = tool_read_switch(use->word, &exact, error);
    use->settings->limits = exact ? (golden_limits)GOLDEN_EXACT_LIMITS : golden_defaults().limits;
    return status;
}

static golden_status tool_set_invisible(const tool_assignment *use, golden_error *error) {
    return tool_read_switch(use->word, &use->settings->ignore_invisible, error);
}

static golden_status tool_set_serial(const tool_assignment *use, golden_error *error) {
    return tool_read_switch(use->word, &use->settings->serial, error);
}

static golden_status tool_set_private(const tool_assignment *use, golden_error *error) {
    return tool_read_switch(use->word, &use->settings->private_fixture, error);
}

static golden_status tool_set_mask(const tool_assignment *use, golden_error *error) {
    return tool_extend_list(use, &use->settings->masks, TOOL_LIST_MASKS, sizeof(golden_rect),
                            tool_read_mask, error);
}

static golden_status tool_set_ignore(const tool_assignment *use, golden_error *error) {
    return tool_extend_list(use, &use->settings->ignores, TOOL_LIST_IGNORES, sizeof(golden_span),
                            tool_read_ignore, error);
}

static golden_status tool_set_field(const tool_assignment *use, golden_error *error) {
    return tool_extend_list(use, &use->settings->fields, TOOL_LIST_FIELDS, sizeof(golden_span),
                            tool_read_field, error);
}

static golden_status tool_set_timeout(const tool_assignment *use, golden_error *error) {
    const char *at = use->word;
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
                           "'%s' is not a number of seconds from 0.001 to %d", use->word,
                           TOOL_TIMEOUT_MAX_SECONDS);
    use->settings->timeout_ms = milliseconds;
    return GOLDEN_OK;
}

static golden_status tool_set_require(const tool_assignment *use, golden_error *error) {
    golden_status status = GOLDEN_OK;
    use->settings->required = use->words;
    for (size_t i = 0; i < use->words.count && status == GOLDEN_OK; i++)
        status = tool_check_path(use->words.items[i], error);
    return status;
}

static golden_status tool_set_spare(const tool_assignment *use, golden_error *error) {
    (void)error;
    use->settings->spare = use->words;
    return GOLDEN_OK;
}

static golden_status tool_set_fixture(const tool_assignment *use, golden_error *error) {
    const tool_words words = use->words;
    const bool is_private = words.count == 3 && strcmp(words.items[2], "private") == 0;
    golden_digest digest;
    if (words.count == 1 && tool_is_none(use->word))
        return tool_read_path(use, &use->settings->fixture, error);
    if ((words.count != 2 && !is_private) || !golden_digest_parse(words.items[1], &digest))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "give a file and its SHA-256, as sha256sum prints it: %s",
                           use->on_row ? "@fixture=\"FILE SHA256\"" : "@fixture FILE SHA256");
    use->settings->private_fixture = use->settings->private_fixture || is_private;
    use->settings->fixture_sha256 = tool_arena_string(use->arena, digest.text);
    if (!use->settings->fixture_sha256)
        return GOLDEN_FAIL_MEMORY(error);
    return tool_read_path(use, &use->settings->fixture, error);
}

typedef enum tool_key_shape {
    TOOL_KEY_SWITCH, /* on or off, and on when it has no value */
    TOOL_KEY_WORD,
    TOOL_KEY_LIST, /* several words on a line of its own, one after = */
    TOOL_KEY_LINE  /* several words; what follows = is split again */
} tool_key_shape;

enum {
    TOOL_FOR_IMAGES = 1 << TOOL_ROW_IMAGE,
    TOOL_FOR_BYTES = 1 << TOOL_ROW_BYTES,
    TOOL_FOR_ALL = TOOL_FOR_IMAGES | TOOL_FOR_BYTES | 1 << TOOL_ROW_FUNCTIONAL
};

typedef struct tool_key {
    const char *name;
    tool_key_shape shape;
    unsigned kinds;
    golden_status (*set)(const tool_assignment *use, golden_error *error);
} tool_key;

static const tool_key tool_keys[] = {
    {"command", TOOL_KEY_LINE, TOOL_FOR_ALL, tool_set_command},
    {"golden", TOOL_KEY_WORD, TOOL_FOR_IMAGES | TOOL_FOR_BYTES, tool_set_golden},
    {"kind", TOOL_KEY_WORD, TOOL_FOR_ALL, tool_set_kind},
    {"tolerance", TOOL_KEY_WORD, TOOL_FOR_IMAGES, tool_set_tolerance},
    {"area", TOOL_KEY_WORD, TOOL_FOR_IMAGES, tool_set_area},
    {"strays", TOOL_KEY_WORD, TOOL_FOR_IMAGES, tool_set_strays},
    {"exact", TOOL_KEY_SWITCH, TOOL_FOR_IMAGES | TOOL_FOR_BYTES, tool_set_exact},
    {"mask", TOOL_KEY_LIST, TOOL_FOR_IMAGES, tool_set_mask},
    {"mask-image", TOOL_KEY_WORD, TOOL_FOR_IMAGES, tool_set_mask_image},
    {"ignore-invisible", TOOL_KEY_SWITCH, TOOL_FOR_IMAGES, tool_set_invisible},
    {"ignore", TOOL_KEY_LIST, TOOL_FOR_BYTES, tool_set_ignore},
    {"field", TOOL_KEY_LIST, TOOL_FOR_BYTES, tool_set_field},
    {"timeout", TOOL_KEY_WORD, TOOL_FOR_ALL, tool_set_timeout},
    {"serial", TOOL_KEY_SWITCH, TOOL_FOR_ALL, tool_set_serial},
    {"witness", TOOL_KEY_WORD, TOOL_FOR_ALL, tool_set_witness},
    {"require", TOOL_KEY_LIST, TOOL_FOR_ALL, tool_set_require},
    {"spare", TOOL_KEY_LIST, TOOL_FOR_ALL, tool_set_spare},
    {"fixture", TOOL_KEY_LINE, TOOL_FOR_ALL, tool_set_fixture},
    {"private", TOOL_KEY_SWITCH, TOOL_FOR_ALL, tool_set_private},
};

static const tool_key *tool_key_named(const char *name) {
    for (size_t i = 0; i < GOLDEN_COUNT(tool_keys); i++)
        if (strcmp(name, tool_keys[i].name) == 0)
            return &tool_keys[i];
    return NULL;
}

static golden_status tool_refuse_unknown_key(const char *name, golden_error *error) {
    tool_guess guess = {.typed = name};
    for (size_t i = 0; i < GOLDEN_COUNT(tool_keys); i++)
        tool_guess_offer(&guess, tool_keys[i].name);
    if (guess.best)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "unknown key @%s; did you mean @%s?", name,
                           guess.best);
    return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "unknown key @%s; a literal @ is written @@", name);
}

golden_status tool_key_check_kind(const char *key, tool_row_kind kind, golden_error *error) {
    const tool_key *found = tool_key_named(key);
    if (found && !(found->kinds & 1U << kind))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "@%s does nothing on a row of @kind %s", key,
                           tool_row_kind_name(kind));
    return GOLDEN_OK;
}

/* The words of what follows "=". */
static golden_status tool_value_words(const tool_key *key, const char *value, tool_arena *arena,
                                      tool_words *words, golden_error *error) {
    tool_word *split = NULL;
    size_t count = 1;
    if (key->shape == TOOL_KEY_LINE) {
        const golden_status status = tool_split(arena, value, strlen(value), &split, &count, error);
        if (status != GOLDEN_OK)
            return status;
    }
    const char **items = tool_arena_allocate(arena, count, sizeof *items);
    if (!items)
        return GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        items[i] = split ? split[i].text : value;
    *words = (tool_words){items, count};
    return GOLDEN_OK;
}

golden_status tool_settings_apply(tool_settings *settings, const tool_key_use *use,
                                  tool_arena *arena, golden_error *error) {
    const tool_key *key = tool_key_named(use->key);
    if (!key)
        return tool_refuse_unknown_key(use->key, error);
    tool_assignment assignment = {settings, use->words, "on", use->on_row, use->line, arena};
    golden_status status = GOLDEN_OK;
    if (use->value)
        status = tool_value_words(key, use->value, arena, &assignment.words, error);
    if (status != GOLDEN_OK)
        return status;
    const size_t count = assignment.words.count;
    if (count > 0)
        assignment.word = assignment.words.items[0];
    if (!*assignment.word || (count == 0 && key->shape != TOOL_KEY_SWITCH))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "@%s needs a value: @%s%sVALUE", key->name,
                           key->name, use->on_row ? "=" : " ");
    if (count > 1 && (key->shape == TOOL_KEY_SWITCH || key->shape == TOOL_KEY_WORD))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "@%s takes one value, and '%s' is a second; give each key its own "
                           "line, and quote a value that has blanks",
                           key->name, assignment.words.items[1]);
    status = key->set(&assignment, error);
    if (status != GOLDEN_OK && error)
        golden_error_set(error, status, "@%s: %s", key->name, error->message);
    return status;
}
