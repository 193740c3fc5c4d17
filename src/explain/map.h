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
    unsigned tolerance;
    golden_map_cell cells[GOLDEN_MAP_ROWS][GOLDEN_MAP_COLUMNS];
} golden_map;

/* The map must be zeroed. */
void golden_map_start(golden_map *map, golden_size picture, unsigned tolerance);
/* Takes a row as a golden_row_observer does. */
void golden_map_add_row(golden_map *map, uint32_t y, const uint8_t *deltas, const uint8_t *masked);
void golden_map_draw(const golden_map *map, golden_explanation *explanation);

#endif
