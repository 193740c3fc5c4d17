/* What a terminal can draw, and the escape sequences that draw on it. */
#ifndef TOOL_REVIEW_SCREEN_H
#define TOOL_REVIEW_SCREEN_H

#include "base/base.h"

/* The most columns that are drawn on, however wide the terminal is. */
#define TOOL_SCREEN_COLUMNS_MAX 300

typedef enum tool_screen_kind {
    TOOL_SCREEN_NONE,
    TOOL_SCREEN_256,       /* half blocks in the xterm palette */
    TOOL_SCREEN_TRUECOLOR, /* half blocks in 24 bits */
    TOOL_SCREEN_KITTY,
    TOOL_SCREEN_ITERM2
} tool_screen_kind;

typedef struct tool_screen {
    tool_screen_kind kind;
    uint32_t columns, rows;
    golden_size cell; /* the dots in one character cell: 1 by 2 for half blocks */
} tool_screen;

/* The kind that the environment asks for or speaks of. Fails on a bad $GOLDEN_SHOW. */
golden_status tool_screen_choose(bool is_terminal, tool_screen_kind *kind, golden_error *error);

/* Describes the terminal at stdout. */
golden_status tool_screen_detect(tool_screen *screen, golden_error *error);

/* Appends what draws `dots` and leaves the cursor on the line below. They are packed RGBA, a whole
 * number of cells each way, and either opaque or of alpha 0, where the background shows. */
golden_status tool_screen_draw(golden_buffer *out, const tool_screen *screen, golden_frame dots,
                               golden_error *error);

#endif
