/* The small text map of where the changes lie. */
#include "explain/map.h"

#include <stdio.h>
#include <string.h>

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_MAP_COLUMNS_MIN 24
#define GOLDEN_MAP_LEGEND_MAX 80

_Static_assert((GOLDEN_MAP_COLUMNS + 1) * GOLDEN_MAP_ROWS + GOLDEN_MAP_LEGEND_MAX <=
                   sizeof((golden_explanation *)0)->map,
               "the map fits its text");

static uint32_t golden_map_parts(uint32_t whole, uint32_t part) {
    return (whole + part - 1) / part;
}

/* A character is about twice as tall as it is wide. A long page is squashed, not drawn thin. */
void golden_map_start(golden_map *map, golden_size picture) {
    const uint32_t least_width = golden_map_parts(picture.width, GOLDEN_MAP_COLUMNS);
    map->picture = picture;
    map->cell.height =
        GOLDEN_MAX(golden_map_parts(picture.height, GOLDEN_MAP_ROWS), 2 * least_width);
    map->cell.width = GOLDEN_MIN(golden_map_parts(map->cell.height, 2),
                                 golden_map_parts(picture.width, GOLDEN_MAP_COLUMNS_MIN));
}

static char golden_map_mark(const golden_map *map, uint32_t column, uint32_t row) {
    const golden_map_cell *cell = &map->cells[row][column];
    const uint64_t area =
        (uint64_t)GOLDEN_MIN(map->cell.width, map->picture.width - column * map->cell.width) *
        GOLDEN_MIN(map->cell.height, map->picture.height - row * map->cell.height);
    if (cell->strays)
        return cell->strays > area / 2 ? '#' : 'x';
    if (cell->differing)
        return '~';
    return cell->masked ? 'm' : '.';
}

void golden_map_draw(const golden_map *map, golden_explanation *explanation) {
    static const char legend[][20] = {"# mostly strays", "x some strays", "~ within tolerance",
                                      "m masked"};
    char *at = explanation->map;
    for (uint32_t row = 0; row * map->cell.height < map->picture.height; row++) {
        for (uint32_t column = 0; column * map->cell.width < map->picture.width; column++)
            *at++ = golden_map_mark(map, column, row);
        *at++ = '\n';
    }
    const size_t nmarks = (size_t)(at - explanation->map);
    const char *opening = "(";
    for (size_t i = 0; i < GOLDEN_COUNT(legend); i++) {
        if (!memchr(explanation->map, legend[i][0], nmarks))
            continue;
        at += snprintf(at, sizeof legend[i] + 2, "%s%.19s", opening, legend[i]);
        opening = ", ";
    }
    memcpy(at, ")\n", 3);
}

#endif
