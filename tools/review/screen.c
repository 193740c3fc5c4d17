/* What a terminal can draw, and the escape sequences that draw on it. */
#include "review/screen.h"

#include "base/base.h"
#include "os/os.h"
#include "os/terminal.h"
#include "review/base64.h"

#include <string.h>

/* iTerm2 drops a sequence of over 1 MiB. This much PNG leaves room for the words before it. */
#define SCREEN_ITERM2_NBYTES_MAX ((((size_t)1 << 20) - 256) / 4 * 3)
/* So one row of cells has to fit even as noise, at 4 bytes a dot and a little more. */
#define SCREEN_ITERM2_CELL_DOTS_MAX 640
_Static_assert((size_t)TOOL_SCREEN_COLUMNS_MAX *SCREEN_ITERM2_CELL_DOTS_MAX * 4 * 51 / 50 <=
                   SCREEN_ITERM2_NBYTES_MAX,
               "a row of cells fits in one sequence");

/* ---- Choosing -------------------------------------------------------------------------------- */

static const char *screen_variable(const char *name) {
    const char *value = golden_getenv(name);
    return value ? value : "";
}

static bool screen_variable_is(const char *name, const char *value) {
    return strcmp(screen_variable(name), value) == 0;
}

static bool screen_term_has(const char *part) {
    return strstr(screen_variable("TERM"), part) != NULL;
}

/* The terminal is never queried: its answer would land among the keys that the user types. */
static tool_screen_kind screen_guess(bool is_terminal) {
    /* A multiplexer inherits the variables of the terminal round it, and passes no image on. tmux
     * takes 24-bit colours always, and rounds them if that terminal has fewer. */
    if (*screen_variable("TMUX") || screen_term_has("tmux") || *screen_variable("ZELLIJ"))
        return TOOL_SCREEN_TRUECOLOR;
    if (*screen_variable("STY") || screen_term_has("screen"))
        return TOOL_SCREEN_256;
    if (is_terminal && (screen_term_has("kitty") || screen_term_has("ghostty")))
        return TOOL_SCREEN_KITTY;
    /* LC_TERMINAL crosses ssh, but it is also inherited by a terminal started from iTerm2. */
    bool remote_iterm2 =
        !*screen_variable("TERM_PROGRAM") && screen_variable_is("LC_TERMINAL", "iTerm2");
    if (is_terminal && (remote_iterm2 || screen_variable_is("TERM_PROGRAM", "iTerm.app") ||
                        screen_variable_is("TERM_PROGRAM", "WezTerm")))
        return TOOL_SCREEN_ITERM2;
    if (screen_variable_is("COLORTERM", "truecolor") || screen_variable_is("COLORTERM", "24bit") ||
        screen_term_has("-direct"))
        return TOOL_SCREEN_TRUECOLOR;
    return TOOL_SCREEN_256;
}

golden_status tool_screen_choose(bool is_terminal, tool_screen_kind *kind, golden_error *error) {
    static const char *const names[] = {[TOOL_SCREEN_NONE] = "none",
                                        [TOOL_SCREEN_256] = "256",
                                        [TOOL_SCREEN_TRUECOLOR] = "truecolor",
                                        [TOOL_SCREEN_KITTY] = "kitty",
                                        [TOOL_SCREEN_ITERM2] = "iterm2"};
    const char *asked = screen_variable("GOLDEN_SHOW");
    *kind = screen_guess(is_terminal);
    if (!*asked || strcmp(asked, "auto") == 0)
        return GOLDEN_OK;
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++) {
        if (strcmp(asked, names[i]) == 0) {
            *kind = (tool_screen_kind)i;
            return GOLDEN_OK;
        }
    }
    return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                       "GOLDEN_SHOW must be auto, kitty, iterm2, truecolor, 256 or none");
}

/* Dots in a cell along one side, or `usual` when the terminal gives no believable figure. */
static uint32_t screen_cell_side(unsigned npixels, unsigned ncells, uint32_t usual) {
    unsigned side = ncells ? npixels / ncells : 0;
    return side >= 4 && side <= 128 ? side : usual;
}

golden_status tool_screen_detect(tool_screen *screen, golden_error *error) {
    tool_terminal_extent size = tool_terminal_size(TOOL_STDOUT);
    *screen = (tool_screen){TOOL_SCREEN_NONE, size.columns, size.rows, {1, 2}};
    golden_status status = tool_screen_choose(tool_is_terminal(TOOL_STDOUT), &screen->kind, error);
    if (screen->kind == TOOL_SCREEN_KITTY || screen->kind == TOOL_SCREEN_ITERM2) {
        screen->cell.width = screen_cell_side(size.width, size.columns, 8);
        screen->cell.height = screen_cell_side(size.height, size.rows, 16);
    }
    /* The terminal scales a picture to its cells, so fewer dots will do. */
    while (screen->kind == TOOL_SCREEN_ITERM2 &&
           screen->cell.width * screen->cell.height > SCREEN_ITERM2_CELL_DOTS_MAX)
        screen->cell = (golden_size){(screen->cell.width + 1) / 2, (screen->cell.height + 1) / 2};
    return status;
}

/* ---- Half blocks ----------------------------------------------------------------------------- */

#define SCREEN_UPPER_HALF "\xe2\x96\x80" /* U+2580 */
#define SCREEN_LOWER_HALF "\xe2\x96\x84" /* U+2584 */

/* An ink is 0xRRGGBB, a palette index, or this, for the terminal's own colour. */
#define SCREEN_NO_INK (-1)

static int screen_distance(const uint8_t *dot, int red, int green, int blue) {
    return (dot[0] - red) * (dot[0] - red) + (dot[1] - green) * (dot[1] - green) +
           (dot[2] - blue) * (dot[2] - blue);
}

/* The nearest of the 6 x 6 x 6 cube at 16 and the 24 greys at 232. Themes redefine 0 to 15. */
static int32_t screen_palette_index(const uint8_t *dot) {
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    int step[3] = {0, 0, 0};
    for (int i = 0; i < 3; i++) {
        while (step[i] < 5 && 2 * dot[i] > levels[step[i]] + levels[step[i] + 1])
            step[i]++;
    }
    int mean = (dot[0] + dot[1] + dot[2]) / 3;
    int shade = mean < 3 ? 0 : GOLDEN_MIN((mean - 3) / 10, 23);
    int grey = 8 + 10 * shade;
    if (screen_distance(dot, grey, grey, grey) <
        screen_distance(dot, levels[step[0]], levels[step[1]], levels[step[2]]))
        return 232 + shade;
    return 16 + 36 * step[0] + 6 * step[1] + step[2];
}

static int32_t screen_ink(tool_screen_kind kind, const uint8_t *dot) {
    if (dot[3] == 0)
        return SCREEN_NO_INK;
    return kind == TOOL_SCREEN_256 ? screen_palette_index(dot)
                                   : dot[0] << 16 | dot[1] << 8 | dot[2];
}

/* One of the two colours that a terminal keeps. */
typedef struct screen_pen {
    char layer; /* the first digit of its sequences: '3' for the glyph, '4' for what is behind */
    int32_t ink;
} screen_pen;

static void screen_dip(golden_buffer *out, tool_screen_kind kind, screen_pen *pen, int32_t ink) {
    if (ink == pen->ink)
        return;
    pen->ink = ink;
    if (ink == SCREEN_NO_INK)
        golden_buffer_printf(out, "\033[%c9m", pen->layer);
    else if (kind == TOOL_SCREEN_256)
        golden_buffer_printf(out, "\033[%c8;5;%dm", pen->layer, (int)ink);
    else
        golden_buffer_printf(out, "\033[%c8;2;%d;%d;%dm", pen->layer, (int)(ink >> 16),
                             (int)(ink >> 8 & 255), (int)(ink & 255));
}

static void screen_put_blocks(golden_buffer *out, tool_screen_kind kind, golden_frame dots) {
    size_t stride = 4 * (size_t)dots.width;
    for (uint32_t y = 0; y < dots.height; y += 2) {
        const uint8_t *row = (const uint8_t *)dots.pixels + y * stride;
        screen_pen glyph = {'3', SCREEN_NO_INK}, ground = {'4', SCREEN_NO_INK};
        for (size_t at = 0; at < stride; at += 4) {
            int32_t upper = screen_ink(kind, row + at), lower = screen_ink(kind, row + stride + at);
            bool lower_only = upper == SCREEN_NO_INK;
            screen_dip(out, kind, &ground, lower_only ? upper : lower);
            if (upper == lower) {
                golden_buffer_putc(out, ' ');
            } else {
                screen_dip(out, kind, &glyph, lower_only ? lower : upper);
                golden_buffer_puts(out, lower_only ? SCREEN_LOWER_HALF : SCREEN_UPPER_HALF);
            }
        }
        golden_buffer_puts(out, "\033[0m\n");
    }
}

/* ---- Image protocols ------------------------------------------------------------------------- */

/* kitty takes at most 4,096 characters of base64 in one sequence. */
#define SCREEN_KITTY_CHUNK_NBYTES ((size_t)4096 / 4 * 3)

/* a=T shows at once, f=100 is PNG, q=2 asks for no reply, and m=1 says that more follows. */
static void screen_put_kitty(golden_buffer *out, const golden_bytes *png, golden_size cells) {
    for (size_t at = 0; at < png->nbytes; at += SCREEN_KITTY_CHUNK_NBYTES) {
        size_t nbytes = GOLDEN_MIN(png->nbytes - at, SCREEN_KITTY_CHUNK_NBYTES);
        golden_buffer_puts(out, "\033_G");
        if (at == 0)
            golden_buffer_printf(out, "a=T,f=100,c=%u,r=%u,", (unsigned)cells.width,
                                 (unsigned)cells.height);
        golden_buffer_printf(out, "q=2,m=%d;", at + nbytes < png->nbytes);
        tool_put_base64(out, png->data + at, nbytes);
        golden_buffer_puts(out, "\033\\");
    }
}

/* The strips of one picture must fill their cells, or a line of background would show between. */
static void screen_put_iterm2(golden_buffer *out, const golden_bytes *png, golden_size cells,
                              bool is_strip) {
    golden_buffer_printf(out, "\033]1337;File=inline=1;size=%zu;width=%u;height=%u%s:", png->nbytes,
                         (unsigned)cells.width, (unsigned)cells.height,
                         is_strip ? ";preserveAspectRatio=0" : "");
    tool_put_base64(out, png->data, png->nbytes);
    golden_buffer_putc(out, '\a');
}

/* What is too large for iTerm2 goes as strips of whole rows, one under another. Every version draws
 * those, and so does WezTerm, while the sequences for a file in parts came only with iTerm2 3.5. */
static golden_status screen_put_image(golden_buffer *out, const tool_screen *screen,
                                      golden_frame dots, golden_error *error) {
    const golden_encode_options options = {.effort = GOLDEN_FAST, .allocator = out->allocator};
    const golden_size cell = screen->cell;
    const uint32_t nrows = dots.height / cell.height;
    const size_t row_nbytes = 4 * (size_t)dots.width * cell.height;
    uint32_t strip_nrows = nrows;
    for (uint32_t row = 0; row < nrows;) {
        const golden_size cells = {dots.width / cell.width, GOLDEN_MIN(strip_nrows, nrows - row)};
        golden_frame strip = dots;
        strip.pixels = (const uint8_t *)dots.pixels + row * row_nbytes;
        strip.height = cells.height * cell.height;
        golden_bytes png;
        const golden_status status = golden_encode(strip, &options, &png, error);
        if (status)
            return status;
        if (screen->kind == TOOL_SCREEN_ITERM2 && png.nbytes > SCREEN_ITERM2_NBYTES_MAX &&
            cells.height > 1) {
            strip_nrows = cells.height / 2;
        } else {
            if (screen->kind == TOOL_SCREEN_KITTY)
                screen_put_kitty(out, &png, cells);
            else
                screen_put_iterm2(out, &png, cells, cells.height < nrows);
            golden_buffer_putc(out, '\n');
            row += cells.height;
        }
        golden_bytes_free(&png);
    }
    return GOLDEN_OK;
}

golden_status tool_screen_draw(golden_buffer *out, const tool_screen *screen, golden_frame dots,
                               golden_error *error) {
    if (screen->kind == TOOL_SCREEN_KITTY || screen->kind == TOOL_SCREEN_ITERM2)
        return screen_put_image(out, screen, dots, error);
    screen_put_blocks(out, screen->kind, dots);
    return GOLDEN_OK;
}
