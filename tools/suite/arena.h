/* Many small blocks that are released together. */
#ifndef TOOL_SUITE_ARENA_H
#define TOOL_SUITE_ARENA_H

#include "base/base.h"

/* A zeroed arena is empty. */
typedef struct tool_arena {
    struct tool_arena_block *last;
    size_t nused, capacity; /* of the last block */
    size_t nbytes;          /* of all blocks */
} tool_arena;

/* Each returns null when memory runs out. */
void *tool_arena_allocate(tool_arena *arena, size_t count, size_t item_nbytes); /* zeroed */
/* A NUL follows the copy. */
void *tool_arena_copy(tool_arena *arena, const void *data, size_t nbytes);
char *tool_arena_string(tool_arena *arena, const char *text);
char *tool_arena_join(tool_arena *arena, const char *first, const char *second);

void tool_arena_free(tool_arena *arena);

#endif
