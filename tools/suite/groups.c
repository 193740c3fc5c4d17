/* The commands that serve many rows, and which rows share them. */
#include "suite/parser.h"

#include <stdlib.h>
#include <string.h>

/* The assignments that mean the same for every row. */
static golden_status tool_hook_env(tool_draft *draft, tool_words *env, golden_error *error) {
    tool_arena *arena = draft->parser->reader->arena;
    const golden_status status = tool_keep_last_assignments(arena, env, error);
    if (status != GOLDEN_OK || !(tool_holes_in_words(*env) & ~TOOL_HOLES_OF_HOOKS))
        return status;
    const tool_words all = *env;
    const char **items = tool_arena_allocate(arena, all.count, sizeof *items);
    if (!items)
        return GOLDEN_FAIL_MEMORY(error);
    *env = (tool_words){items, 0};
    for (size_t i = 0; i < all.count; i++)
        if (!(tool_holes_in(all.items[i]) & ~TOOL_HOLES_OF_HOOKS))
            items[env->count++] = all.items[i];
    return GOLDEN_OK;
}

/* A command on a line of its own serves other rows too, so what this row sets for itself does not
 * reach it. */
static golden_status tool_draft_hook(tool_draft *draft, tool_key_id key, tool_hook *hook,
                                     golden_error *error) {
    if (!tool_setting_word(&draft->settings, key))
        return GOLDEN_OK;
    const unsigned line = tool_setting_line(&draft->settings, key);
    const bool own = line == draft->row.line;
    const tool_settings *from = own ? &draft->settings : &draft->parser->defaults;
    *hook = (tool_hook){draft->settings.of[key].words, from->of[TOOL_KEY_ENV].words,
                        from->timeout_ms, line};
    const golden_status status = own ? GOLDEN_OK : tool_matrix_fill_words(draft, &hook->env, error);
    return status == GOLDEN_OK ? tool_hook_env(draft, &hook->env, error) : status;
}

/* A fixture's path may hold the row's name and arguments, and so may the command that makes it. */
static golden_status tool_draft_derive(tool_draft *draft, golden_error *error) {
    tool_hook *hook = &draft->fixture->derive;
    golden_status status = tool_draft_hook(draft, TOOL_KEY_DERIVE, hook, error);
    const unsigned holes = tool_holes_in_words(hook->command);
    if (holes & (TOOL_HOLE_BIT(TOOL_HOLE_ROLES) | TOOL_HOLE_BIT(TOOL_HOLE_SHARED) |
                 TOOL_HOLE_BIT(TOOL_HOLE_ARGS))) {
        draft->parser->reader->line = hook->line;
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "@derive: it runs before any row or setup, so it cannot hold {args}, "
                           "{roles} or {shared}");
    }
    if (status != GOLDEN_OK || !(holes & TOOL_HOLES_OF_PATHS))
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
    tool_group group = {.part = draft->row.part};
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
    draft->row.group = tool_arena_copy(reader->arena, &group, sizeof group);
    if (service.start.line)
        draft->row.service = tool_arena_copy(reader->arena, &service, sizeof service);
    return draft->row.group && (draft->row.service || !service.start.line)
               ? GOLDEN_OK
               : GOLDEN_FAIL_MEMORY(error);
}

/* ---- Joining ---- */

/* Two hooks are one if they come from one line, and a matrix did not fill them differently. */
static int tool_order_hooks(const tool_hook *a, const tool_hook *b) {
    int order = TOOL_ORDER(a->line, b->line);
    for (size_t i = 0; i < a->command.count && !order && a->command.items != b->command.items; i++)
        order = strcmp(a->command.items[i], b->command.items[i]);
    return order;
}

static int tool_order_groups(const tool_group *a, const tool_group *b) {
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

static int tool_order_by_hooks(const void *a, const void *b) {
    const tool_row *first = *(tool_row *const *)a, *second = *(tool_row *const *)b;
    int order = tool_order_groups(first->group, second->group);
    order = order ? order : tool_order_services(first->service, second->service);
    return order ? order : TOOL_ORDER(first->index, second->index);
}

golden_status tool_join_groups(tool_manifest *manifest, golden_error *error) {
    tool_row **rows = (tool_row **)golden_allocate(NULL, manifest->nrows + 1, sizeof(tool_row *));
    size_t count = 0;
    if (!rows)
        return GOLDEN_FAIL_MEMORY(error);
    for (size_t i = 0; i < manifest->nrows; i++)
        if (manifest->rows[i].group)
            rows[count++] = &manifest->rows[i];
    qsort((void *)rows, count, sizeof(tool_row *), tool_order_by_hooks);
    for (size_t i = 0; i < count; i++) {
        tool_row *row = rows[i];
        const tool_row *last = i > 0 ? rows[i - 1] : NULL;
        /* They are const to their users, and still ours to finish. */
        tool_group *group = (tool_group *)row->group;
        tool_service *service = (tool_service *)row->service;
        const bool alike = last && tool_order_groups(last->group, group) == 0;
        if (alike && tool_order_services(last->service, service) == 0) {
            row->group = last->group;
            row->service = last->service;
            continue;
        }
        if (alike && (group->setup.line || group->teardown.line))
            row->group = last->group;
        else
            group->index = manifest->ngroups++;
        if (service) {
            service->group = row->group;
            service->index = manifest->nservices++;
        }
    }
    golden_release(NULL, (void *)rows);
    return GOLDEN_OK;
}
