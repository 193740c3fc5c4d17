/* The table of keys: what each takes, which rows it is for, and how a use changes the settings. */
#include "suite/values.h"
#include "suite/words.h"
#include "common/options.h"

#include <stdio.h>
#include <string.h>

#define TOOL_TIMEOUT_DEFAULT_SECONDS 60

/* How a key's value is written. With none of the first three, it is one word. */
enum {
    TOOL_SWITCH = 1,  /* on or off, and on when it has no value */
    TOOL_SEVERAL = 2, /* several words on a line of its own, and one after "=" */
    TOOL_SPLIT = 4,   /* several words, for which what follows "=" is split again */
    TOOL_ADDS = 8,    /* a list, which a row or the next line adds to */
    TOOL_NONE = 16,   /* "none" clears it, as it does a switch */
    TOOL_PARSED = 32, /* its words become a field of the settings at once */
    TOOL_LIST = TOOL_ADDS | TOOL_NONE,
    TOOL_COMMAND = TOOL_SPLIT | TOOL_NONE
};

enum {
    TOOL_FOR_IMAGE = 1 << TOOL_ROW_IMAGE,
    TOOL_FOR_BYTES = 1 << TOOL_ROW_BYTES,
    TOOL_FOR_FRAMES = 1 << TOOL_ROW_FRAMES,
    TOOL_FOR_CHECKS = 1 << TOOL_ROW_CHECKS,
    TOOL_FOR_ONE_FILE = TOOL_FOR_IMAGE | TOOL_FOR_BYTES,
    TOOL_FOR_OUTPUT = TOOL_FOR_ONE_FILE | TOOL_FOR_FRAMES,
    TOOL_FOR_ALL = TOOL_FOR_OUTPUT | TOOL_FOR_CHECKS | 1 << TOOL_ROW_FUNCTIONAL
};

typedef struct tool_key {
    const char *name;
    unsigned form, kinds;
    tool_value_fn *read; /* may be null */
} tool_key;

static const tool_key tool_keys[TOOL_KEY_OPTIONS] = {
    [TOOL_KEY_COMMAND] = {"command", TOOL_SPLIT, TOOL_FOR_ALL, NULL},
    [TOOL_KEY_GOLDEN] = {"golden", TOOL_NONE, TOOL_FOR_OUTPUT, tool_check_paths},
    [TOOL_KEY_GOLDENS] = {"goldens", 0, TOOL_FOR_CHECKS, tool_check_paths},
    [TOOL_KEY_KIND] = {"kind", TOOL_PARSED, TOOL_FOR_ALL, tool_set_kind},
    [TOOL_KEY_STDOUT] = {"stdout", TOOL_SWITCH, TOOL_FOR_ONE_FILE, NULL},
    [TOOL_KEY_FORMAT] = {"format", TOOL_PARSED | TOOL_NONE, TOOL_FOR_IMAGE, tool_set_format},
    [TOOL_KEY_IGNORE] = {"ignore", TOOL_SEVERAL | TOOL_LIST | TOOL_PARSED,
                         TOOL_FOR_BYTES | TOOL_FOR_FRAMES, tool_set_ignores},
    [TOOL_KEY_FIELD] = {"field", TOOL_SEVERAL | TOOL_LIST | TOOL_PARSED,
                        TOOL_FOR_BYTES | TOOL_FOR_FRAMES, tool_set_fields},
    [TOOL_KEY_VERIFY] = {"verify", TOOL_COMMAND, TOOL_FOR_OUTPUT, NULL},
    [TOOL_KEY_SAME_AS] = {"same-as", TOOL_NONE, TOOL_FOR_ONE_FILE, tool_check_paths},
    [TOOL_KEY_DIFFERS_FROM] = {"differs-from", TOOL_NONE, TOOL_FOR_ONE_FILE, tool_check_paths},
    [TOOL_KEY_MATRIX] = {"matrix", TOOL_SPLIT | TOOL_LIST, TOOL_FOR_ALL, tool_check_matrix},
    [TOOL_KEY_ENV] = {"env", TOOL_SPLIT | TOOL_LIST, TOOL_FOR_ALL, tool_check_env},
    [TOOL_KEY_TIMEOUT] = {"timeout", TOOL_PARSED, TOOL_FOR_ALL, tool_set_timeout},
    [TOOL_KEY_SERIAL] = {"serial", TOOL_SWITCH, TOOL_FOR_ALL, NULL},
    [TOOL_KEY_NEEDS] = {"needs", TOOL_SPLIT | TOOL_LIST, TOOL_FOR_ALL, tool_check_needs},
    [TOOL_KEY_MAY_SKIP] = {"may-skip", TOOL_SWITCH, TOOL_FOR_ALL, NULL},
    [TOOL_KEY_XFAIL] = {"xfail", TOOL_SEVERAL | TOOL_NONE, TOOL_FOR_ALL, NULL},
    [TOOL_KEY_RETRIES] = {"retries", TOOL_PARSED | TOOL_NONE, TOOL_FOR_ALL, tool_set_retries},
    [TOOL_KEY_SETUP] = {"setup", TOOL_COMMAND, TOOL_FOR_ALL, tool_check_hook},
    [TOOL_KEY_TEARDOWN] = {"teardown", TOOL_COMMAND, TOOL_FOR_ALL, tool_check_hook},
    [TOOL_KEY_SERVICE] = {"service", TOOL_COMMAND, TOOL_FOR_ALL, tool_check_hook},
    [TOOL_KEY_READY] = {"ready", TOOL_COMMAND, TOOL_FOR_ALL, tool_check_hook},
    [TOOL_KEY_FIXTURE] = {"fixture", TOOL_COMMAND, TOOL_FOR_ALL, tool_check_fixture_words},
    [TOOL_KEY_PRIVATE] = {"private", TOOL_SWITCH, TOOL_FOR_ALL, NULL},
    [TOOL_KEY_DERIVE] = {"derive", TOOL_COMMAND, TOOL_FOR_ALL, NULL},
    [TOOL_KEY_WITNESS] = {"witness", TOOL_NONE, TOOL_FOR_ALL, tool_check_paths},
    [TOOL_KEY_REQUIRE] = {"require", TOOL_SEVERAL, TOOL_FOR_ALL, tool_check_paths},
    [TOOL_KEY_SPARE] = {"spare", TOOL_SEVERAL, TOOL_FOR_ALL, NULL},
    [TOOL_KEY_INCLUDE] = {"include", TOOL_SEVERAL, TOOL_FOR_ALL, tool_check_include},
};

/* The options of a comparison are keys too, by their own table. */
static tool_key tool_key_of(tool_key_id id) {
    if (id < TOOL_KEY_OPTIONS)
        return tool_keys[id];
    const golden_option_id option = (golden_option_id)(id - TOOL_KEY_OPTIONS);
    const char *name = golden_option_table[option].name;
    const unsigned pictures = TOOL_FOR_IMAGE | TOOL_FOR_FRAMES;
    if (option == GOLDEN_OPTION_MASK)
        return (tool_key){name, TOOL_SEVERAL | TOOL_LIST | TOOL_PARSED, pictures, tool_set_masks};
    if (option == GOLDEN_OPTION_MASK_IMAGE)
        return (tool_key){name, TOOL_NONE, pictures, tool_check_paths};
    const bool is_switch = golden_option_table[option].type == GOLDEN_TAKES_SWITCH;
    return (tool_key){name, TOOL_PARSED | (is_switch ? TOOL_SWITCH : 0),
                      option == GOLDEN_OPTION_EXACT ? TOOL_FOR_OUTPUT : pictures, tool_set_option};
}

const char *tool_key_name(tool_key_id key) {
    return tool_key_of(key).name;
}

bool tool_key_suits(tool_key_id key, tool_row_kind kind) {
    return tool_key_of(key).kinds & 1U << kind;
}

bool tool_key_is_switch(tool_key_id key) {
    return tool_key_of(key).form & TOOL_SWITCH;
}

bool tool_key_keeps_words(tool_key_id key) {
    return !(tool_key_of(key).form & (TOOL_SWITCH | TOOL_PARSED)) && key != TOOL_KEY_MATRIX;
}

golden_status tool_key_find(const char *name, size_t length, tool_key_id *key,
                            golden_error *error) {
    char typed[64];
    snprintf(typed, sizeof typed, "%.*s", (int)GOLDEN_MIN(length, sizeof typed), name);
    for (*key = TOOL_KEY_COMMAND; *key < TOOL_KEY_COUNT; ++*key)
        if (strcmp(typed, tool_key_name(*key)) == 0)
            return GOLDEN_OK;
    tool_guess guess = {.typed = typed};
    for (tool_key_id id = TOOL_KEY_COMMAND; id < TOOL_KEY_COUNT; id++)
        tool_guess_offer(&guess, tool_key_name(id));
    if (guess.best)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "unknown key @%s; did you mean @%s?", typed,
                           guess.best);
    return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "unknown key @%s; a literal @ is written @@", typed);
}

/* ---- Settings ---- */

tool_settings tool_settings_defaults(void) {
    return (tool_settings){.ending = ".png",
                           .options = golden_defaults(),
                           .timeout_ms = TOOL_TIMEOUT_DEFAULT_SECONDS * 1000};
}

const char *tool_setting_word(const tool_settings *settings, tool_key_id key) {
    return settings->of[key].words.count > 0 ? settings->of[key].words.items[0] : NULL;
}

unsigned tool_setting_line(const tool_settings *settings, tool_key_id key) {
    const unsigned line = settings->of[key].origin->line;
    return line > 0 ? line : 1;
}

/* The words of what follows "=". In @env="A=1 B=2" each word is an assignment. @env=A="x y" reads
 * the same once its quotes are gone, and is one assignment since "y" is none. */
static golden_status tool_value_words(tool_assignment *use, const char *value,
                                      golden_error *error) {
    tool_word *split = NULL;
    size_t count = 1;
    bool whole = !(tool_key_of(use->key).form & TOOL_SPLIT);
    if (!whole) {
        const golden_status status =
            tool_split(use->arena, value, strlen(value), &split, &count, error);
        if (status != GOLDEN_OK && (use->key != TOOL_KEY_ENV || status == GOLDEN_E_MEMORY))
            return status;
        whole = use->key == TOOL_KEY_ENV && (status != GOLDEN_OK || count == 1);
    }
    for (size_t i = 0; i < count && !whole && use->key == TOOL_KEY_ENV; i++)
        whole = tool_assigned_length(split[i].text) == 0;
    count = whole ? 1 : count;
    const char **items = tool_arena_allocate(use->arena, count, sizeof *items);
    if (!items)
        return GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        items[i] = whole ? value : split[i].text;
    use->words = (tool_words){items, count};
    return GOLDEN_OK;
}

static golden_status tool_check_count(const tool_assignment *use, golden_error *error) {
    const tool_key key = tool_key_of(use->key);
    const tool_words words = use->words;
    if (words.count > 0 ? !*words.items[0] : !(key.form & TOOL_SWITCH))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "@%s needs a value: @%s%sVALUE", key.name,
                           key.name, use->on_row ? "=" : " ");
    if (words.count > 1 && !(key.form & (TOOL_SEVERAL | TOOL_SPLIT)))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "@%s takes one value, and '%s' is a second; give each key its own "
                           "line, and quote a value that has blanks",
                           key.name, words.items[1]);
    return GOLDEN_OK;
}

static void tool_replace_origin(tool_setting *setting, tool_origin *origin) {
    for (tool_origin *old = setting->origin; old && !old->replaced_on; old = old->added_to)
        old->replaced_on = origin->line;
    setting->origin = origin;
}

/* @exact is a way to write the three limits, so it replaces them and they replace it. */
static void tool_set_origin(const tool_assignment *use, tool_origin *origin) {
    static const golden_option_id limits[] = {GOLDEN_OPTION_TOLERANCE, GOLDEN_OPTION_STRAYS,
                                              GOLDEN_OPTION_AREA};
    tool_setting *setting = &use->settings->of[use->key];
    if (use->adds) {
        origin->added_to = setting->origin;
        setting->origin = NULL;
    }
    tool_replace_origin(setting, origin);
    if (use->key == TOOL_KEY_OPTIONS + GOLDEN_OPTION_EXACT)
        for (size_t i = 0; i < GOLDEN_COUNT(limits); i++)
            tool_replace_origin(&use->settings->of[TOOL_KEY_OPTIONS + limits[i]], origin);
}

/* "none" and "off" mean the same, but where a released key took "off" for a file's name. A reason
 * is never a word that turns a switch off. */
static bool tool_is_clearing(const tool_assignment *use) {
    const unsigned form = tool_key_of(use->key).form;
    bool on = true;
    if (use->words.count != 1 || !(form & (TOOL_NONE | TOOL_SWITCH)))
        return false;
    const char *word = use->words.items[0];
    if (use->key == TOOL_KEY_XFAIL && golden_parse_switch(word, &on, NULL) == GOLDEN_OK)
        return !on;
    const bool names_file = use->key == TOOL_KEY_GOLDEN || use->key == TOOL_KEY_WITNESS ||
                            use->key == TOOL_KEY_OPTIONS + GOLDEN_OPTION_MASK_IMAGE;
    return strcmp(word, "none") == 0 || (strcmp(word, "off") == 0 && !names_file);
}

static golden_status tool_assign(tool_assignment *use, tool_origin *origin, golden_error *error) {
    static const char *const on_word[] = {"on"};
    const tool_key key = tool_key_of(use->key);
    tool_setting *setting = &use->settings->of[use->key];
    bool on = true;
    if (tool_is_clearing(use)) {
        on = false;
    } else if (key.form & TOOL_SWITCH) {
        if (use->words.count > 0 && golden_parse_switch(use->words.items[0], &on, error))
            return error->status;
        use->words = (tool_words){on_word, 1};
    }
    if (!on)
        use->words.count = 0;
    /* A row adds to the defaults, and so does a line under another. A line under a row starts
     * anew. */
    use->adds = key.form & TOOL_ADDS && on && setting->origin &&
                (use->on_row || setting->origin->line > use->settings->last_row_line);
    tool_set_origin(use, origin);
    if (key.form & TOOL_ADDS && !(key.form & TOOL_PARSED)) {
        tool_list list = {setting->words.items, setting->words.count};
        void *room = tool_list_extend(&list, use, sizeof(char *), error);
        if (!room)
            return error->status;
        memcpy(room, (const void *)use->words.items, use->words.count * sizeof(char *));
        setting->words = (tool_words){list.items, list.count};
    } else {
        setting->words = use->words;
    }
    return key.read ? key.read(use, error) : GOLDEN_OK;
}

golden_status tool_settings_apply(tool_settings *settings, const tool_key_use *use,
                                  tool_arena *arena, golden_error *error) {
    tool_assignment assignment = {settings, use->origin->key, use->words, use->on_row, false,
                                  arena};
    golden_status status =
        use->value ? tool_value_words(&assignment, use->value, error) : GOLDEN_OK;
    if (status == GOLDEN_OK)
        status = tool_check_count(&assignment, error);
    if (status != GOLDEN_OK)
        return status;
    status = tool_assign(&assignment, use->origin, error);
    if (status != GOLDEN_OK)
        golden_error_set(error, status, "@%s: %s", tool_key_name(assignment.key), error->message);
    return status;
}
