/* The suite as a whole: its lists put in order, and the rules that concern more than one row. */
#include "suite/parser.h"
#include "os/os.h"

#include <stdlib.h>
#include <string.h>

/* ---- Lists ---- */

static int tool_order_names(const void *a, const void *b) {
    const tool_row *first = *(const tool_row *const *)a, *second = *(const tool_row *const *)b;
    const int order = golden_name_compare_folded(first->name, second->name);
    return order ? order : TOOL_ORDER(first->index, second->index);
}

static int tool_order_claimed(const tool_claim *a, const tool_claim *b) {
    int order = TOOL_ORDER(a->kind, b->kind);
    order = order ? order : TOOL_ORDER(a->part->index, b->part->index);
    return order ? order : strcmp(a->text, b->text);
}

static int tool_order_claims(const void *a, const void *b) {
    const tool_claim *first = a, *second = b;
    const int order = tool_order_claimed(first, second);
    return order ? order : TOOL_ORDER(first->line, second->line);
}

static void tool_keep_claims(tool_manifest *manifest, tool_claim *claims, size_t count) {
    qsort(claims, count, sizeof *claims, tool_order_claims);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || tool_order_claimed(&claims[manifest->nclaims - 1], &claims[i]) != 0)
            claims[manifest->nclaims++] = claims[i];
        claims[manifest->nclaims - 1].used |= claims[i].used;
    }
    manifest->claims = claims;
}

static int tool_order_masters(const tool_fixture *a, const tool_fixture *b) {
    const int order = strcmp(a->path, b->path);
    return order ? order : strcmp(a->sha256, b->sha256);
}

/* One that can be derived comes first, and so stands for its equals. */
static int tool_order_fixtures(const void *a, const void *b) {
    const tool_fixture *first = *(tool_fixture *const *)a, *second = *(tool_fixture *const *)b;
    int order = tool_order_masters(first, second);
    order = order ? order : TOOL_ORDER(first->derive.line == 0, second->derive.line == 0);
    order = order ? order : TOOL_ORDER(first->part->index, second->part->index);
    return order ? order : TOOL_ORDER(first->line, second->line);
}

/* Rows that name the same file and hash get the same fixture, and so share the run's copy. */
static void tool_keep_fixtures(tool_manifest *manifest, tool_fixture **fixtures, size_t count) {
    qsort((void *)fixtures, count, sizeof(tool_fixture *), tool_order_fixtures);
    for (size_t i = 0; i < count; i++) {
        tool_fixture *fixture = fixtures[i];
        if (i == 0 || tool_order_masters(fixtures[manifest->nfixtures - 1], fixture) != 0)
            fixtures[manifest->nfixtures++] = fixture;
        fixture->index = manifest->nfixtures - 1;
    }
    manifest->fixtures = (const tool_fixture *const *)fixtures;
    for (size_t i = 0; i < manifest->nrows; i++)
        if (manifest->rows[i].fixture)
            manifest->rows[i].fixture = fixtures[manifest->rows[i].fixture->index];
}

/* Null when memory runs out, now or while the buffer was filled. */
static void *tool_keep(tool_reader *reader, const golden_buffer *buffer) {
    return buffer->failed ? NULL : tool_arena_copy(reader->arena, buffer->data, buffer->nbytes);
}

static golden_status tool_keep_lists(tool_reader *reader, golden_error *error) {
    tool_manifest *manifest = reader->manifest;
    const size_t nrows = reader->rows.nbytes / sizeof(tool_row);
    const tool_row **by_name = tool_arena_allocate(reader->arena, nrows, sizeof(tool_row *));
    tool_claim *claims = tool_keep(reader, &reader->claims);
    tool_fixture **fixtures = tool_keep(reader, &reader->fixtures);
    manifest->parts = tool_keep(reader, &reader->parts);
    manifest->warnings.items = tool_keep(reader, &reader->warnings);
    if (!by_name || !claims || !fixtures || !manifest->parts || !manifest->warnings.items ||
        reader->links.failed)
        return GOLDEN_FAIL_MEMORY(error);
    manifest->nparts = reader->parts.nbytes / sizeof(tool_part *);
    manifest->warnings.count = reader->warnings.nbytes / sizeof(char *);
    manifest->nmore_warnings = reader->nunshown;
    /* The rows are the largest list by far, so they are handed over and not copied. */
    manifest->rows = (void *)reader->rows.data;
    manifest->nrows = nrows;
    reader->rows = (golden_buffer){0};
    for (size_t i = 0; i < nrows; i++)
        by_name[i] = &manifest->rows[i];
    qsort((void *)by_name, nrows, sizeof(tool_row *), tool_order_names);
    manifest->by_name = by_name;
    tool_keep_claims(manifest, claims, reader->claims.nbytes / sizeof *claims);
    tool_keep_fixtures(manifest, fixtures, reader->fixtures.nbytes / sizeof(tool_fixture *));
    return GOLDEN_OK;
}

typedef struct tool_sharer {
    tool_row *row;
    const char *folder; /* resolved, since two manifests spell one folder in two ways */
} tool_sharer;

static int tool_order_sharers(const void *a, const void *b) {
    const tool_sharer *first = a, *second = b;
    const int order = strcmp(first->folder, second->folder);
    return order ? order : TOOL_ORDER(first->row->index, second->row->index);
}

static golden_status tool_join_sharers(tool_manifest *manifest, golden_error *error) {
    golden_buffer list = {0};
    for (size_t i = 0; i < manifest->nrows; i++) {
        tool_row *row = &manifest->rows[i];
        char resolved[GOLDEN_PATH_MAX];
        row->next_sharer = row;
        if (!row->goldens)
            continue;
        const tool_sharer sharer = {row,
                                    golden_path_resolve(row->goldens, resolved, NULL) == GOLDEN_OK
                                        ? tool_arena_string(&manifest->arena, resolved)
                                        : row->goldens};
        golden_buffer_append(&list, &sharer, sizeof sharer);
        list.failed = list.failed || !sharer.folder;
    }
    tool_sharer *sharers = (void *)list.data;
    const size_t count = list.failed ? 0 : list.nbytes / sizeof *sharers;
    const golden_status status = list.failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
    if (count > 0)
        qsort(sharers, count, sizeof *sharers, tool_order_sharers);
    for (size_t i = 1; i < count; i++) {
        tool_row *last = sharers[i - 1].row, *row = sharers[i].row;
        if (strcmp(sharers[i - 1].folder, sharers[i].folder) == 0) {
            row->goldens = last->goldens;
            row->next_sharer = last->next_sharer;
            last->next_sharer = row;
        }
    }
    golden_buffer_free(&list);
    return status;
}

/* ---- Names ---- */

static void tool_point_at(tool_reader *reader, const tool_row *row, unsigned line) {
    reader->part = row->part;
    reader->line = line;
}

static golden_status tool_refuse_duplicate(const tool_row *first, const tool_row *second,
                                           golden_error *error) {
    if (first->part != second->part)
        return GOLDEN_FAIL(error, GOLDEN_E_NAME,
                           "duplicate name '%s': %s:%u has '%s', and results go by name; rename "
                           "one, or join the manifests with \"@include FILE as PREFIX\"",
                           second->name, first->part->path, first->line, first->name);
    if (strcmp(first->name, second->name) == 0)
        return GOLDEN_FAIL(error, GOLDEN_E_NAME, "duplicate name '%s'; the first is on line %u",
                           second->name, first->line);
    return GOLDEN_FAIL(error, GOLDEN_E_NAME,
                       "duplicate name '%s': it differs from '%s' on line %u only in letter case, "
                       "and some systems would keep both in one file",
                       second->name, first->name, first->line);
}

static golden_status tool_check_names(tool_reader *reader, golden_error *error) {
    const tool_manifest *manifest = reader->manifest;
    bool any_has_many = false;
    for (size_t i = 0; i < manifest->nrows; i++) {
        const tool_row *row = manifest->by_name[i];
        any_has_many = any_has_many || tool_row_has_many(row);
        tool_point_at(reader, row, row->line);
        if (i > 0 && golden_name_compare_folded(manifest->by_name[i - 1]->name, row->name) == 0)
            return tool_refuse_duplicate(manifest->by_name[i - 1], row, error);
    }
    for (size_t i = 0; i < manifest->nrows && any_has_many; i++) {
        const tool_row *row = &manifest->rows[i],
                       *above = tool_manifest_row_above(manifest, row->name);
        tool_point_at(reader, row, row->line);
        if (above)
            return GOLDEN_FAIL(error, GOLDEN_E_NAME,
                               "the name '%s' is taken: all below '%s/' are results of the %s row "
                               "on %s:%u",
                               row->name, above->name, tool_row_kind_name(above->kind),
                               above->part->path, above->line);
    }
    return GOLDEN_OK;
}

/* ---- @same-as and @differs-from ---- */

static golden_status tool_join_link(tool_reader *reader, const tool_link *link,
                                    golden_error *error) {
    tool_row *row = &reader->manifest->rows[link->row];
    const tool_row *other = tool_manifest_row(reader->manifest, link->name);
    const char *key = tool_key_name(link->key);
    tool_point_at(reader, row, link->line);
    if (!other) {
        const char *guess = tool_manifest_guess(reader->manifest, link->name);
        return GOLDEN_FAIL(error, GOLDEN_E_NAME, "@%s: there is no row '%s'%s%s%s", key, link->name,
                           guess ? "; did you mean '" : "", guess ? guess : "", guess ? "'?" : "");
    }
    if (other->kind != row->kind)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "@%s: '%s' is of @kind %s, and '%s' of @kind %s",
                           key, other->name, tool_row_kind_name(other->kind), row->name,
                           tool_row_kind_name(row->kind));
    *(link->key == TOOL_KEY_SAME_AS ? &row->same_as : &row->differs_from) = other;
    if (row->same_as == row->differs_from)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "row '%s' cannot both be the same as '%s' and differ from it", row->name,
                           other->name);
    return GOLDEN_OK;
}

/* A depth-first search, with its own stack since a chain may be as long as the suite. A row's
 * `step` is 0 before it is reached, 1 and 2 while its two links are followed, and 3 afterwards. */
static golden_status tool_check_cycles(tool_reader *reader, golden_error *error) {
    const tool_manifest *manifest = reader->manifest;
    uint8_t *step = golden_allocate_zeroed(NULL, manifest->nrows, 1);
    size_t *stack = golden_allocate(NULL, manifest->nrows, sizeof *stack);
    golden_status status = step && stack ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
    for (size_t start = 0; start < manifest->nrows && status == GOLDEN_OK; start++) {
        size_t depth = step[start] == 0;
        stack[0] = start;
        while (depth > 0 && status == GOLDEN_OK) {
            const tool_row *row = &manifest->rows[stack[depth - 1]];
            const unsigned now = ++step[row->index];
            const tool_row *next = now == 1 ? row->same_as : now == 2 ? row->differs_from : NULL;
            depth -= now == 3;
            if (next && step[next->index] == 0) {
                stack[depth++] = next->index;
            } else if (next && step[next->index] < 3) {
                tool_point_at(reader, row, row->line);
                status = GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                                     "@%s: '%s' leads back to '%s'; rows cannot be held against "
                                     "each other in a cycle",
                                     now == 1 ? "same-as" : "differs-from", next->name, row->name);
            }
        }
    }
    golden_release(NULL, step);
    golden_release(NULL, stack);
    return status;
}

golden_status tool_finish_suite(tool_reader *reader, golden_error *error) {
    const tool_link *links = (const void *)reader->links.data;
    const size_t nlinks = reader->links.nbytes / sizeof *links;
    golden_status status = tool_keep_lists(reader, error);
    if (status == GOLDEN_OK)
        status = tool_check_names(reader, error);
    for (size_t i = 0; i < nlinks && status == GOLDEN_OK; i++)
        status = tool_join_link(reader, &links[i], error);
    if (status == GOLDEN_OK && nlinks > 0)
        status = tool_check_cycles(reader, error);
    if (status == GOLDEN_OK)
        tool_join_groups(reader);
    return status == GOLDEN_OK ? tool_join_sharers(reader->manifest, error) : status;
}
