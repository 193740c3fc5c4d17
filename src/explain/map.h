/* The small text map of where the changes lie. */
#ifndef GOLDEN_EXPLAIN_MAP_H
#define GOLDEN_EXPLAIN_MAP_H

#include "base/platform.h"

#define GOLDEN_MAP_COLUMNS 48
#define GOLDEN_MAP_ROWS 14

typedef struct golden_map_cell {
    uint64_t differing, strays, masked;
} golden_map_cell;

typedef struct golden_map {
    golden_size picture, cell;
    golden_map_cell cells[GOLDEN_MAP_ROWS][GOLDEN_MAP_COLUMNS];
} golden_map;

/* The map must be zeroed. */
void golden_map_start(golden_map *map, golden_size picture);
void golden_map_draw(const golden_map *map, golden_explanation *explanation);

#endif
