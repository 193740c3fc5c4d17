/* A table from text to blocks, for what a process remembers until it ends. */
#ifndef GOLDEN_BASE_TABLE_H
#define GOLDEN_BASE_TABLE_H

#include "base/platform.h"

/* For all that a table holds: it outlives any caller's allocator, and is no leak at exit. */
const golden_allocator *golden_table_allocator(void);

/* A zeroed table is empty. It never gives its memory back. */
typedef struct golden_table {
    struct golden_table_entry *buckets[4096];
} golden_table;

/* The key's block, which starts zeroed and never moves. Null when memory runs out. */
void *golden_table_find(golden_table *table, const char *key, size_t block_nbytes);

#endif
