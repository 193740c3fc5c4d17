/* The commands that serve many rows, and which rows share them. */
#include "suite/parser.h"

#include <stdlib.h>
#include <string.h>

/* A row, with the group and service that were made for it alone. */
typedef struct tool_member {
    size_t row;
    tool_hook_group *group;
    tool_service *service; /* may be null */
} tool_member;

/* Keeps the assignments that mean the same for every row, and lists those of them that are no
 * longer as `written`, which is null if that is not known. */
static golden_status tool_hook_env(tool_draft *draft, const tool_words *written, tool_hook *hook,
                                   golden_error *error) {
    const tool_words all = hook->env;
    if (written && written->items == all.items &&
        !(tool_placeholders_in_words(all) & ~TOOL_PLACEHOLDERS_OF_HOOKS))
        return GOLDEN_OK;
    const char **items =
        tool_arena_allocate(draft->parser->reader->arena, 2 * all.count, sizeof *items);
    if (!items)
        return GOLDEN_FAIL_MEMORY(error);
    hook->env = (tool_words){items, 0};
    hook->varied = (tool_words){items + all.count, 0};
    for (size_t i = 0; i < all.count; i++) {
        if (tool_placeholders_in(all.items[i]) & ~TOOL_PLACEHOLDERS_OF_HOOKS)
            continue;
        items[hook->env.count++] = all.items[i];
        if (!written || written->items[i] != all.items[i])
            items[all.count + hook->varied.count++] = all.items[i];
    }
    return GOLDEN_OK;
}

/* A command on a line of its own serves other rows too, so what this row sets for itself does not
 * reach it. */
static golden_status tool_draft_hook(tool_draft *draft, tool_key_id key, tool_hook *hook,
                                     golden_error *error) {
    static const tool_key_id inherited[] = {TOOL_KEY_ENV, TOOL_KEY_TIMEOUT};
    if (!tool_setting_word(&draft->settings, key))
        return GOLDEN_OK;
    const unsigned line = tool_setting_line(&draft->settings, key);
    const bool own = line == draft->row.line;
    const tool_settings *from = own ? &draft->settings : &draft->parser->defaults;
    *hook = (tool_hook){draft->settings.of[key].words,
                        from->of[TOOL_KEY_ENV].words,
                        from->timeout_ms,
                        line,
                        {NULL, 0}};
    for (size_t i = 0; i < GOLDEN_COUNT(inherited); i++)
        for (tool_origin *origin = from->of[inherited[i]].origin; origin; origin = origin->added_to)
            origin->used = true;
    golden_status status = own ? GOLDEN_OK : tool_matrix_fill_words(draft, &hook->env, error);
    if (status == GOLDEN_OK)
        status = tool_hook_env(draft, own ? NULL : &from->of[TOOL_KEY_ENV].words, hook, error);
    return status;
}

/* A fixture's path may hold the row's name and arguments, and so may the command that makes it. */
static golden_status tool_draft_derive(tool_draft *draft, golden_error *error) {
    tool_hook *hook = &draft->fixture->derive;
    golden_status status = tool_draft_hook(draft, TOOL_KEY_DERIVE, hook, error);
    const unsigned placeholders = tool_placeholders_in_words(hook->command);
    if (placeholders & (TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_ROLES) |
                        TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_SHARED) |
                        TOOL_PLACEHOLDER_BIT(TOOL_PLACEHOLDER_ARGS))) {
        draft->parser->reader->line = hook->line;
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "@derive: it runs before any row or setup, so it cannot hold {args}, "
                           "{roles} or {shared}");
    }
    if (status != GOLDEN_OK || !(placeholders & TOOL_PLACEHOLDERS_OF_PATHS))
        return status;
    const char **items =
        tool_arena_copy(draft->parser->reader->arena, (const void *)hook->command.items,
                        hook->command.count * sizeof *items);
    if (!items)
        return GOLDEN_FAIL_MEMORY(error);
    hook->command.items = items;
    for (size_t i = 0; i < hook->command.count && status == GOLDEN_OK; i++)
        status = tool_fill_early(draft, NULL, &items[i], error);
    return status;
}

/* Until tool_join_groups, each row has a group and a service of its own. */
golden_status tool_draft_hooks(tool_draft *draft, golden_error *error) {
    tool_reader *reader = draft->parser->reader;
    tool_hook_group group = {.part = draft->row.part};
    tool_service service = {0};
    golden_status status = draft->fixture ? tool_draft_derive(draft, error) : GOLDEN_OK;
    const struct {
        tool_key_id key;
        tool_hook *hook;
    } hooks[] = {{TOOL_KEY_SETUP, &group.setup},
                 {TOOL_KEY_TEARDOWN, &group.teardown},
                 {TOOL_KEY_SERVICE, &service.start},
                 {TOOL_KEY_READY, &service.ready}};
    for (size_t i = 0; i < GOLDEN_COUNT(hooks) && status == GOLDEN_OK; i++)
        status = tool_draft_hook(draft, hooks[i].key, hooks[i].hook, error);
    if (status != GOLDEN_OK || !(group.setup.line || group.teardown.line || service.start.line))
        return status;
    if (service.start.line && !service.ready.line) {
        reader->line = service.start.line;
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "@service needs @ready, a command that exits 0 once the server answers");
    }
    const tool_member member = {
        draft->row.index, tool_arena_copy(reader->arena, &group, sizeof group),
        service.start.line ? tool_arena_copy(reader->arena, &service, sizeof service) : NULL};
    draft->row.group = member.group;
    draft->row.service = member.service;
    golden_buffer_append(&reader->members, &member, sizeof member);
    return member.group && (member.service || !service.start.line) && !reader->members.failed
               ? GOLDEN_OK
               : GOLDEN_FAIL_MEMORY(error);
}

/* ---- Joining ---- */

static int tool_order_word_lists(tool_words a, tool_words b) {
    int order = TOOL_ORDER(a.count, b.count);
    for (size_t i = 0; i < a.count && !order && a.items != b.items; i++)
        order = strcmp(a.items[i], b.items[i]);
    return order;
}

/* Two hooks are one if they come from one line, and a matrix filled neither their words nor their
 * environments differently. */
static int tool_order_hooks(const tool_hook *a, const tool_hook *b) {
    int order = TOOL_ORDER(a->line, b->line);
    order = order ? order : tool_order_word_lists(a->command, b->command);
    return order ? order : tool_order_word_lists(a->varied, b->varied);
}

static int tool_order_groups(const tool_hook_group *a, const tool_hook_group *b) {
    int order = TOOL_ORDER(a->part->index, b->part->index);
    order = order ? order : tool_order_hooks(&a->setup, &b->setup);
    return order ? order : tool_order_hooks(&a->teardown, &b->teardown);
}

static int tool_order_services(const tool_service *a, const tool_service *b) {
    if (!a || !b)
        return TOOL_ORDER(a != NULL, b != NULL);
    const int order = tool_order_hooks(&a->start, &b->start);
    return order ? order : tool_order_hooks(&a->ready, &b->ready);
}

static int tool_order_members(const void *a, const void *b) {
    const tool_member *first = a, *second = b;
    int order = tool_order_groups(first->group, second->group);
    order = order ? order : tool_order_services(first->service, second->service);
    return order ? order : TOOL_ORDER(first->row, second->row);
}

void tool_join_groups(tool_reader *reader) {
    tool_manifest *manifest = reader->manifest;
    tool_member *members = (void *)reader->members.data;
    const size_t count = reader->members.nbytes / sizeof *members;
    if (count > 0)
        qsort(members, count, sizeof *members, tool_order_members);
    for (size_t i = 0; i < count; i++) {
        tool_member *member = &members[i];
        const tool_member *last = i > 0 ? member - 1 : NULL;
        const bool alike = last && tool_order_groups(last->group, member->group) == 0;
        const bool same = alike && tool_order_services(last->service, member->service) == 0;
        if (same || (alike && (member->group->setup.line || member->group->teardown.line)))
            member->group = last->group;
        else
            member->group->index = manifest->ngroups++;
        if (same) {
            member->service = last->service;
        } else if (member->service) {
            member->service->group = member->group;
            member->service->index = manifest->nservices++;
        }
        manifest->rows[member->row].group = member->group;
        manifest->rows[member->row].service = member->service;
    }
}
