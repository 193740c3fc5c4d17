/* What rows and lines of defaults have in common: reading and applying one key. */
#include "suite/parser.h"

#include <string.h>

golden_status tool_check_size(const tool_reader *reader, golden_error *error) {
    /* A growing buffer holds up to three times its bytes. */
    if (reader->arena->nbytes + 3 * reader->claims.nbytes <= TOOL_MANIFEST_EXPANDED_MAX)
        return GOLDEN_OK;
    return GOLDEN_FAIL(error, GOLDEN_E_LIMIT,
                       "with their defaults filled in, the rows pass the limit of %zu MiB; split "
                       "the suite",
                       TOOL_MANIFEST_EXPANDED_MAX >> 20);
}

golden_status tool_begin_use(tool_reader *reader, const char *word, tool_key_use *use,
                             golden_error *error) {
    const size_t length = strcspn(word, "=");
    *use = (tool_key_use){.origin = tool_arena_allocate(reader->arena, 1, sizeof(tool_origin)),
                          .value = word[length] ? word + length + 1 : NULL};
    if (!use->origin)
        return GOLDEN_FAIL_MEMORY(error);
    use->origin->line = reader->line;
    return tool_key_find(word + 1, length - 1, &use->origin->key, error);
}

static bool tool_is_overridden(tool_words words, size_t index, size_t first_new) {
    const size_t length = strcspn(words.items[index], "=") + 1;
    for (size_t i = GOLDEN_MAX(index + 1, first_new); i < words.count; i++)
        if (strncmp(words.items[index], words.items[i], length) == 0)
            return true;
    return false;
}

/* Of the assignments to one NAME in @env or @matrix, only the last is kept. A row may override one
 * of the defaults, but two in one place are a mistake. */
golden_status tool_apply_use(tool_reader *reader, tool_settings *settings, const tool_key_use *use,
                             golden_error *error) {
    const tool_key_id key = use->origin->key;
    tool_words *words = &settings->of[key].words;
    const size_t nbefore = words->count;
    const golden_status status = tool_settings_apply(settings, use, reader->arena, error);
    if (status != GOLDEN_OK || (key != TOOL_KEY_ENV && key != TOOL_KEY_MATRIX))
        return status;
    const tool_words all = *words;
    const size_t nold = use->origin->added_to ? nbefore : 0;
    const char **items = tool_arena_allocate(reader->arena, all.count, sizeof *items);
    if (!items)
        return GOLDEN_FAIL_MEMORY(error);
    *words = (tool_words){items, 0};
    for (size_t i = 0; i < all.count; i++) {
        if (!tool_is_overridden(all, i, nold))
            items[words->count++] = all.items[i];
        else if (!use->on_row || i >= nold)
            tool_warn_at(reader, reader->line,
                         "@%s %.*s does nothing the first time that it is set", tool_key_name(key),
                         (int)strcspn(all.items[i], "="), all.items[i]);
    }
    return GOLDEN_OK;
}
