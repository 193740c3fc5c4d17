/* A hash table with a chain in each bucket. */
#include "base/table.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static void *golden_table_allocate(void *context, size_t nbytes) {
    (void)context;
    return malloc(nbytes);
}

static void golden_table_release(void *context, void *block) {
    (void)context;
    free(block);
}

const golden_allocator *golden_table_allocator(void) {
    static const golden_allocator allocator = {.allocate = golden_table_allocate,
                                               .release = golden_table_release};
    return &allocator;
}

/* The block follows it, and the key follows the block. */
typedef struct golden_table_entry {
    struct golden_table_entry *next;
    uint64_t block[];
} golden_table_entry;

void *golden_table_find(golden_table *table, const char *key, size_t block_nbytes) {
    uint32_t hash = 2166136261U; /* FNV-1a */
    for (const char *at = key; *at; at++)
        hash = (hash ^ (uint8_t)*at) * 16777619U;
    golden_table_entry **link = &table->buckets[(hash ^ hash >> 16) % GOLDEN_COUNT(table->buckets)];
    while (*link && strcmp((const char *)(*link)->block + block_nbytes, key) != 0)
        link = &(*link)->next;
    if (!*link) {
        const size_t key_nbytes = strlen(key) + 1;
        *link = golden_allocate_zeroed(golden_table_allocator(),
                                       sizeof **link + block_nbytes + key_nbytes, 1);
        if (!*link)
            return NULL;
        memcpy((char *)(*link)->block + block_nbytes, key, key_nbytes);
    }
    return (*link)->block;
}
