/* The arena: a chain of blocks, carved from the front. */
#include "suite/arena.h"
#include "base/base.h"

#include <stdio.h>
#include <string.h>

#define TOOL_ARENA_BLOCK_NBYTES ((size_t)64 << 10)

typedef struct tool_arena_block {
    struct tool_arena_block *before;
    max_align_t space[];
} tool_arena_block;

void *tool_arena_allocate(tool_arena *arena, size_t count, size_t item_nbytes) {
    const size_t alignment = _Alignof(max_align_t);
    if (count > PTRDIFF_MAX / 2 / item_nbytes)
        return NULL;
    const size_t nbytes = (count * item_nbytes + alignment - 1) / alignment * alignment;
    if (!arena->last || nbytes > arena->capacity - arena->nused) {
        const size_t capacity = GOLDEN_MAX(nbytes, TOOL_ARENA_BLOCK_NBYTES);
        tool_arena_block *block = golden_allocate_zeroed(NULL, sizeof *block + capacity, 1);
        if (!block)
            return NULL;
        block->before = arena->last;
        *arena = (tool_arena){block, 0, capacity, arena->nbytes + capacity};
    }
    arena->nused += nbytes;
    return (char *)arena->last->space + arena->nused - nbytes;
}

void *tool_arena_copy(tool_arena *arena, const void *data, size_t nbytes) {
    void *copy = tool_arena_allocate(arena, nbytes + 1, 1);
    if (copy && nbytes > 0)
        memcpy(copy, data, nbytes);
    return copy;
}

char *tool_arena_string(tool_arena *arena, const char *text) {
    return tool_arena_copy(arena, text, strlen(text));
}

char *tool_arena_join(tool_arena *arena, const char *first, const char *second) {
    const size_t nbytes = strlen(first) + strlen(second) + 1;
    char *joined = tool_arena_allocate(arena, nbytes, 1);
    if (joined)
        snprintf(joined, nbytes, "%s%s", first, second);
    return joined;
}

void tool_arena_free(tool_arena *arena) {
    for (tool_arena_block *block = arena->last, *before; block; block = before) {
        before = block->before;
        golden_release(NULL, block);
    }
    *arena = (tool_arena){0};
}
