/* Pictures in the terminal: the escape sequences are decoded back into pixels, as a terminal would.
 */
#include "support/digits.h"
#include "support/test.h"

#include "review/show.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_INK (-1)
#define WHITE 0xffffff
#define GREEN 0x00c000

static const tool_screen blocks = {TOOL_SCREEN_TRUECOLOR, 80, 24, {1, 2}};

/* ---- Pictures -------------------------------------------------------------------------------- */

typedef struct picture {
    uint8_t *pixels;
    uint32_t width, height;
} picture;

static void fill(picture *p, golden_rect area, golden_color color) {
    for (uint32_t y = area.y; y < area.y + area.height; y++) {
        for (uint32_t x = area.x; x < area.x + area.width; x++) {
            for (unsigned i = 0; i < 4; i++)
                p->pixels[4 * ((size_t)y * p->width + x) + i] = (uint8_t)(color >> (24 - 8 * i));
        }
    }
}

static void dot(picture *p, uint32_t x, uint32_t y, uint32_t rgb) {
    fill(p, (golden_rect){x, y, 1, 1}, rgb << 8 | 255);
}

static picture white_picture(uint32_t width, uint32_t height) {
    picture p = {test_allocate(4 * (size_t)width * height), width, height};
    memset(p.pixels, 255, 4 * (size_t)width * height);
    return p;
}

static golden_input input_of(picture p) {
    if (!p.pixels)
        return (golden_input){.kind = GOLDEN_INPUT_NONE};
    return golden_from_frame(
        (golden_frame){.pixels = p.pixels, .width = p.width, .height = p.height});
}

/* ---- A terminal ------------------------------------------------------------------------------ */

#define COLUMNS_MAX 320
#define LINES_MAX 64

/* Two dots to a cell. An ink is 0xRRGGBB, or an index in 256 colours. */
static struct {
    int32_t dots[2 * LINES_MAX][COLUMNS_MAX];
    char text[LINES_MAX][COLUMNS_MAX + 1];
    unsigned nlines, widest;
    int32_t glyph, ground;
} terminal;

static const char *take_style(const char *at) {
    long numbers[5] = {0};
    size_t count = 0;
    do {
        char *end;
        numbers[count++] = strtol(at + 1, &end, 10);
        at = end;
    } while (*at == ';' && count < GOLDEN_COUNT(numbers));
    CHECK_EQ(*at, 'm');
    int32_t *pen = numbers[0] / 10 == 3 ? &terminal.glyph : &terminal.ground;
    if (numbers[0] == 0)
        terminal.glyph = terminal.ground = NO_INK;
    else if (numbers[0] == 39 || numbers[0] == 49)
        *pen = NO_INK;
    else if (numbers[0] == 38 || numbers[0] == 48)
        *pen = (int32_t)(numbers[1] == 5 ? numbers[2]
                                         : numbers[2] << 16 | numbers[3] << 8 | numbers[4]);
    else
        CHECK_EQ(numbers[0], 2);
    return at + 1;
}

static void feed_terminal(const char *at) {
    memset(&terminal, 0, sizeof terminal);
    memset(terminal.dots, 0xff, sizeof terminal.dots);
    terminal.glyph = terminal.ground = NO_INK;
    unsigned column = 0;
    while (*at) {
        size_t line = terminal.nlines;
        REQUIRE(line < LINES_MAX && column < COLUMNS_MAX);
        if (strncmp(at, "\033[", 2) == 0) {
            at = take_style(at + 1);
        } else if (*at == '\n') {
            CHECK(terminal.glyph == NO_INK && terminal.ground == NO_INK);
            terminal.nlines++;
            column = 0;
            at++;
        } else {
            bool upper = strncmp(at, u8"\u2580", 3) == 0, lower = strncmp(at, u8"\u2584", 3) == 0;
            terminal.dots[2 * line][column] = upper ? terminal.glyph : terminal.ground;
            terminal.dots[2 * line + 1][column] = lower ? terminal.glyph : terminal.ground;
            terminal.text[line][column++] = (char)(upper || lower ? ' ' : *at);
            terminal.widest = GOLDEN_MAX(terminal.widest, column);
            at += upper || lower ? 3 : 1;
        }
    }
    CHECK_EQ(column, 0);
}

/* Frees both pictures. */
static golden_buffer draw(const tool_screen *screen, picture expected, picture actual) {
    golden_buffer out = {0};
    CHECK_EQ(tool_show_on(&out, screen, input_of(expected), input_of(actual), NULL, NULL),
             GOLDEN_OK);
    free(expected.pixels);
    free(actual.pixels);
    return out;
}

static void show(const tool_screen *screen, picture expected, picture actual) {
    golden_buffer out = draw(screen, expected, actual);
    feed_terminal(golden_buffer_text(&out));
    golden_buffer_free(&out);
}

/* One view alone, as a question of the review has it. Frees both pictures. */
static void show_view(const tool_screen *screen, picture expected, picture actual, size_t view,
                      uint32_t nrows) {
    static tool_pictures pictures;
    golden_buffer out = {0};
    CHECK_EQ(tool_pictures_read(&pictures, input_of(expected), input_of(actual), NULL, NULL),
             GOLDEN_OK);
    CHECK_EQ(tool_show_view(&out, screen, &pictures, view, nrows, NULL), GOLDEN_OK);
    feed_terminal(golden_buffer_text(&out));
    golden_buffer_free(&out);
    tool_pictures_free(&pictures);
    free(expected.pixels);
    free(actual.pixels);
}

/* The dots under the first label of that name, as far as they are inked from its corner. */
static golden_rect panel(const char *label) {
    for (unsigned line = 0; line + 1 < terminal.nlines; line++) {
        const char *found = strstr(terminal.text[line], label);
        if (!found)
            continue;
        golden_rect area = {(uint32_t)(found - terminal.text[line]), 2 * (line + 1), 0, 0};
        while (terminal.dots[area.y][area.x + area.width] != NO_INK)
            area.width++;
        while (terminal.dots[area.y + area.height][area.x] != NO_INK)
            area.height++;
        return area;
    }
    return (golden_rect){0, 0, 0, 0};
}

static bool is_magenta(int32_t ink) {
    return ink >> 16 == (ink & 255) && (ink >> 16) - (ink >> 8 & 255) >= 96;
}

#define ANY_MAGENTA (-2)

static unsigned count_ink(const char *label, int32_t wanted) {
    golden_rect area = panel(label);
    unsigned count = 0;
    for (uint32_t y = area.y; y < area.y + area.height; y++) {
        for (uint32_t x = area.x; x < area.x + area.width; x++)
            count += wanted == ANY_MAGENTA ? is_magenta(terminal.dots[y][x])
                                           : terminal.dots[y][x] == wanted;
    }
    return count;
}

/* ---- Half blocks ----------------------------------------------------------------------------- */

static void a_small_picture_comes_back_pixel_for_pixel(void) {
    uint32_t colors[21][23];
    uint64_t seed = 1;
    picture expected = white_picture(23, 21), actual = white_picture(23, 21);
    for (uint32_t y = 0; y < 21; y++) {
        for (uint32_t x = 0; x < 23; x++)
            dot(&actual, x, y, colors[y][x] = test_below(&seed, WHITE));
    }
    show(&blocks, expected, actual);
    golden_rect area = panel("actual");
    REQUIRE(area.width == 23 && area.height == 21);
    for (uint32_t y = 0; y < 21; y++) {
        for (uint32_t x = 0; x < 23; x++)
            CHECK_EQ(terminal.dots[area.y + y][area.x + x], colors[y][x]);
    }
    CHECK_EQ(count_ink("expected", WHITE), 23 * 21);
    CHECK_EQ(count_ink("diff", ANY_MAGENTA), 23 * 21);
}

static void a_tiny_picture_is_enlarged_in_whole_squares(void) {
    picture actual = white_picture(6, 5);
    dot(&actual, 2, 3, GREEN);
    show(&blocks, white_picture(6, 5), actual);
    CHECK_TEXT(terminal.text[0], "6x5 at 0,0, enlarged 4x");
    CHECK_EQ(count_ink("actual", GREEN), 16);
    CHECK_EQ(count_ink("actual", WHITE), 29 * 16);
    CHECK_EQ(terminal.dots[panel("actual").y + 12][panel("actual").x + 8], GREEN);
}

static void the_crop_surrounds_the_change_and_says_where_it_is(void) {
    static const uint32_t places[][2] = {{300, 200}, {0, 0}, {639, 399}, {639, 0}};
    for (size_t i = 0; i < GOLDEN_COUNT(places); i++) {
        test_context("place %zu", i);
        picture actual = white_picture(640, 400);
        dot(&actual, places[i][0], places[i][1], GREEN);
        show(&blocks, white_picture(640, 400), actual);
        char *end = strstr(terminal.text[0], " at ");
        REQUIRE(end);
        unsigned long left = strtoul(end + 4, &end, 10), top = strtoul(end + 1, &end, 10);
        golden_rect area = panel("actual");
        REQUIRE(places[i][0] - left < area.width && places[i][1] - top < area.height);
        CHECK_EQ(terminal.dots[area.y + places[i][1] - top][area.x + places[i][0] - left], GREEN);
        CHECK_EQ(count_ink("actual", WHITE), area.width * area.height - 1);
        CHECK(area.width >= 20 && area.height >= 20);
    }
}

static void reducing_loses_no_single_pixel(void) {
    uint64_t seed = 2;
    for (unsigned round = 0; round < 8; round++) {
        test_context("round %u", round);
        picture actual = white_picture(600, 400);
        dot(&actual, test_below(&seed, 100), test_below(&seed, 100), GREEN);
        dot(&actual, 200 + test_below(&seed, 200), test_below(&seed, 400), 0xfffffe);
        dot(&actual, 500 + test_below(&seed, 100), 300 + test_below(&seed, 100), GREEN);
        show(&blocks, white_picture(600, 400), actual);
        CHECK_HAS(terminal.text[0], "reduced");
        CHECK_EQ(count_ink("diff", ANY_MAGENTA), 3);
        CHECK_EQ(count_ink("actual", GREEN), 2);
        CHECK_EQ(count_ink("actual", 0xfffffe), 1);
    }
}

/* One pixel in each 4 x 4 is green, so no dot's mean is. */
static void a_reduced_change_that_is_everywhere_leaves_the_pictures_recognisable(void) {
    picture actual = white_picture(600, 400);
    for (uint32_t y = 0; y < 400; y += 4) {
        for (uint32_t x = 0; x < 600; x += 4)
            dot(&actual, x, y, GREEN);
    }
    show(&blocks, white_picture(600, 400), actual);
    golden_rect diff = panel("diff");
    CHECK(diff.width > 0);
    CHECK_EQ(count_ink("diff", ANY_MAGENTA), diff.width * diff.height);
    CHECK_EQ(count_ink("actual", GREEN), 0);
}

static void a_much_reduced_change_also_gets_a_close_up(void) {
    picture actual = white_picture(600, 400);
    dot(&actual, 1, 1, 0xf0f0f0);
    dot(&actual, 599, 399, GREEN);
    show_view(&blocks, white_picture(600, 400), actual, 0, 16);
    unsigned line = 0;
    while (line < terminal.nlines && !strstr(terminal.text[line], "close-up"))
        line++;
    CHECK_TEXT(terminal.text[line], "close-up: 25x12 at 575,388");
    const char *labels = terminal.text[line + 1];
    const char *label = strstr(labels, "actual");
    REQUIRE(label != NULL);
    CHECK_EQ(terminal.dots[2 * terminal.nlines - 1][label - labels + 24], GREEN);
}

static void each_of_several_changes_gets_a_view_of_its_own(void) {
    picture actual = white_picture(600, 400);
    fill(&actual, (golden_rect){100, 100, 3, 3}, GREEN << 8 | 255);
    fill(&actual, (golden_rect){500, 300, 2, 2}, GREEN << 8 | 255);
    show(&blocks, white_picture(600, 400), actual);
    unsigned nviews = 0, ngreen = 0;
    for (unsigned y = 0; y < 2 * terminal.nlines; y++) {
        nviews += y % 2 == 0 && strstr(terminal.text[y / 2], " of 2: ") != NULL;
        for (unsigned x = 0; x < blocks.columns; x++)
            ngreen += nviews > 0 && terminal.dots[y][x] == GREEN;
    }
    CHECK_EQ(nviews, 2);
    CHECK_EQ(ngreen, 3 * 3 + 2 * 2);
}

static void every_terminal_is_fitted(void) {
    uint64_t seed = 3;
    for (unsigned round = 0; round < 200; round++) {
        tool_screen screen = blocks;
        screen.columns = 42 + test_below(&seed, 300);
        screen.rows = 10 + test_below(&seed, 70);
        uint32_t width = 1 + test_below(&seed, 200), height = 1 + test_below(&seed, 200);
        test_context("round %u", round);
        picture actual = white_picture(width, height);
        for (unsigned i = 0; i < 2; i++) {
            uint32_t x = test_below(&seed, width);
            dot(&actual, x, test_below(&seed, height), GREEN);
        }
        show_view(&screen, white_picture(width, height), actual, 0, screen.rows - 1);
        CHECK(terminal.widest < screen.columns && terminal.nlines < screen.rows);
        CHECK(count_ink("diff", ANY_MAGENTA) > 0);
    }
}

static void a_wide_change_or_a_narrow_terminal_stacks_the_panels(void) {
    picture actual = white_picture(200, 100);
    fill(&actual, (golden_rect){10, 50, 70, 2}, 0x000000ff);
    show(&blocks, white_picture(200, 100), actual);
    CHECK(panel("diff").x == 0 && panel("diff").y > panel("actual").y);
    CHECK_EQ(count_ink("actual", 0), 140);

    for (uint32_t columns = 1; columns < 32; columns++) {
        tool_screen narrow = {TOOL_SCREEN_TRUECOLOR, columns, 1, {1, 2}};
        actual = white_picture(50, 50);
        dot(&actual, 9, 9, GREEN);
        show(&narrow, white_picture(50, 50), actual);
        CHECK(panel("diff").x == 0 && count_ink("diff", ANY_MAGENTA) == 1);
    }
}

static void each_side_of_a_size_mismatch_keeps_its_size(void) {
    show(&blocks, white_picture(20, 16), white_picture(16, 22));
    CHECK_EQ(count_ink("expected", WHITE), 20 * 16);
    CHECK_EQ(count_ink("actual", WHITE), 16 * 22);
    CHECK_EQ(count_ink("diff", ANY_MAGENTA), 4 * 16 + 16 * 6);
}

static picture two_bars(uint32_t between) {
    picture p = white_picture(20, 16 + between);
    fill(&p, (golden_rect){0, 0, p.width, p.height}, 0);
    fill(&p, (golden_rect){1, 1, 18, 5}, 0xc00000ff);
    fill(&p, (golden_rect){1, 9 + between, 12, 5}, GREEN << 8 | 255);
    return p;
}

static void lined_up_only_the_inserted_rows_differ_even_if_they_are_transparent(void) {
    show(&blocks, two_bars(0), two_bars(6));
    CHECK_HAS(terminal.text[0], "lined up");
    CHECK_EQ(count_ink("expected", GREEN), 12 * 5);
    CHECK_EQ(count_ink("diff", ANY_MAGENTA), 20 * 6);
}

static void a_new_golden_is_shown_alone(void) {
    show(&blocks, (picture){0}, white_picture(70, 20));
    CHECK_TEXT(terminal.text[1], "new");
    CHECK_EQ(count_ink("new", WHITE), 70 * 20);
}

static void transparency_shows_a_checkerboard(void) {
    picture actual = white_picture(20, 20);
    fill(&actual, (golden_rect){0, 0, 20, 20}, 0xff000000);
    show(&blocks, white_picture(20, 20), actual);
    CHECK_EQ(count_ink("actual", 0x808080), 200);
    CHECK_EQ(count_ink("actual", 0xa8a8a8), 200);
}

static void sixteen_bits_are_rounded_to_eight(void) {
    static const uint16_t pixel[] = {0x1212, 0x33ff, 0xffff, 0xffff};
    golden_frame frame = {.pixels = pixel, .width = 1, .height = 1, .format = GOLDEN_RGBA16};
    golden_buffer out = {0};
    CHECK_EQ(
        tool_show_on(&out, &blocks, input_of((picture){0}), golden_from_frame(frame), NULL, NULL),
        GOLDEN_OK);
    feed_terminal(golden_buffer_text(&out));
    CHECK_EQ(count_ink("new", 0x1234ff), 16);
    golden_buffer_free(&out);
}

static void the_xterm_palette_gives_the_nearest_colour(void) {
    static const int32_t cases[][2] = {{0x000000, 16},  {0xffffff, 231}, {0xff0000, 196},
                                       {0x5f87af, 67},  {0x6284b0, 67},  {0x080808, 232},
                                       {0x818080, 244}, {0xeeeeee, 255}, {0xd700d7, 164}};
    tool_screen screen = {TOOL_SCREEN_256, 80, 24, {1, 2}};
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        test_context("#%06x", (unsigned)cases[i][0]);
        picture actual = white_picture(1, 1);
        dot(&actual, 0, 0, (uint32_t)cases[i][0]);
        show(&screen, (picture){0}, actual);
        CHECK_EQ(count_ink("new", cases[i][1]), 16);
    }
}

static void equal_pictures_draw_nothing_and_a_tolerated_change_is_drawn(void) {
    show(&blocks, white_picture(20, 20), white_picture(20, 20));
    CHECK_EQ(terminal.nlines, 0);
    picture actual = white_picture(20, 20);
    dot(&actual, 4, 4, 0xfffffe);
    show(&blocks, white_picture(20, 20), actual);
    CHECK_EQ(count_ink("diff", ANY_MAGENTA), 1);
}

static void an_unreadable_picture_is_an_error_and_draws_nothing(void) {
    picture good = white_picture(4, 4);
    golden_input bad = golden_from_memory("GIF89a, and so on", 17);
    bad.name = "logo.png";
    golden_buffer out = {0};
    golden_error error;
    CHECK_EQ(tool_show_on(&out, &blocks, input_of(good), bad, NULL, &error), GOLDEN_E_NOT_PNG);
    CHECK_HAS(error.message, "logo.png");
    CHECK_EQ(tool_show_on(&out, &blocks, input_of((picture){0}), bad, NULL, &error),
             GOLDEN_E_NOT_PNG);
    CHECK_EQ(out.nbytes, 0);
    free(good.pixels);
}

/* ---- Image protocols ------------------------------------------------------------------------- */

/* 100 by 60 of noise, which fits three times across 80 cells of 10 by 20 dots at a zoom of 2: each
 * panel is 20 cells by 6, and starts 22 cells after the last. */
static golden_buffer draw_noise(tool_screen_kind kind) {
    uint64_t seed = 4;
    picture actual = white_picture(100, 60);
    for (uint32_t i = 0; i < 100 * 60; i++)
        dot(&actual, i % 100, i / 100, test_below(&seed, WHITE));
    return draw(&(tool_screen){kind, 80, 24, {10, 20}}, white_picture(100, 60), actual);
}

static void check_noise(const golden_buffer *png) {
    golden_image image;
    REQUIRE(!golden_decode(golden_from_memory(png->data, png->nbytes), NULL, &image, NULL, NULL));
    REQUIRE(image.width == 640 && image.height == 120);
    uint64_t seed = 4;
    for (size_t i = 0; i < 100 * 60; i++) {
        uint32_t wanted = test_below(&seed, WHITE);
        for (size_t corner = 0; corner < 4; corner++) {
            size_t x = 220 + 2 * (i % 100) + corner % 2, y = 2 * (i / 100) + corner / 2;
            const uint8_t *got = image.pixels + 4 * (y * 640 + x);
            CHECK_EQ(got[0] << 16 | got[1] << 8 | got[2], wanted);
        }
    }
    CHECK_EQ(image.pixels[4 * 210 + 3], 0); /* between two panels */
    golden_image_free(&image);
}

static void kitty_gets_a_png_in_chunks(void) {
    golden_buffer out = draw_noise(TOOL_SCREEN_KITTY), png = {0};
    CHECK_HAS(golden_buffer_text(&out), "expected              actual                diff\n"
                                        "\033_Ga=T,f=100,c=64,r=6,q=2,m=1;");
    for (const char *at = golden_buffer_text(&out); (at = strstr(at, "\033_G")) != NULL;) {
        const char *data = strchr(at, ';'), *end = strstr(at, "\033\\");
        REQUIRE(data && end && end - data <= 4097);
        take_base64(&png, data + 1, (size_t)(end - data - 1));
        CHECK_EQ(data[-1], strcmp(end, "\033\\\n") == 0 ? '0' : '1');
        at = end;
    }
    check_noise(&png);
    golden_buffer_free(&png);
    golden_buffer_free(&out);
}

static void iterm2_gets_a_png_with_its_size(void) {
    golden_buffer out = draw_noise(TOOL_SCREEN_ITERM2), png = {0};
    const char *start = strstr(golden_buffer_text(&out), "\033]1337;");
    const char *data = start ? strchr(start, ':') : NULL;
    const char *end = data ? strstr(data, "\a\n") : NULL;
    REQUIRE(end);
    take_base64(&png, data + 1, (size_t)(end - data - 1));
    char header[80];
    snprintf(header, sizeof header,
             "\033]1337;File=inline=1;size=%zu;width=64;height=6:", png.nbytes);
    CHECK(strncmp(start, header, strlen(header)) == 0);
    check_noise(&png);
    golden_buffer_free(&png);
    golden_buffer_free(&out);
}

/* Noise does not compress: three panels of 900 by 600 dots are several MiB. */
static void iterm2_gets_a_large_picture_in_strips_of_under_1_mib(void) {
    uint64_t seed = 9;
    picture sides[2] = {white_picture(900, 600), white_picture(900, 600)};
    for (uint32_t i = 0; i < 2 * 900 * 600; i++)
        dot(&sides[i % 2], i / 2 % 900, i / 2 / 900, test_below(&seed, WHITE));
    golden_buffer out = {0};
    const tool_screen screen = {TOOL_SCREEN_ITERM2, 200, 50, {16, 30}};
    tool_pictures pictures;
    REQUIRE(!tool_pictures_read(&pictures, input_of(sides[0]), input_of(sides[1]), NULL, NULL));
    CHECK_EQ(tool_show_view(&out, &screen, &pictures, 0, 40, NULL), GOLDEN_OK);
    uint32_t y = 0;
    for (const char *at = golden_buffer_text(&out); (at = strstr(at, "\033]1337;")) != NULL;) {
        const char *data = strchr(at, ':'), *end = strstr(at, "\a\n");
        REQUIRE(data && end);
        CHECK(end + 1 - at <= 1048576);
        golden_buffer png = {0};
        golden_image strip;
        take_base64(&png, data + 1, (size_t)(end - data - 1));
        REQUIRE(!golden_decode(golden_from_memory(png.data, png.nbytes), NULL, &strip, NULL, NULL));
        CHECK_EQ(30 * strtol(strstr(at, "height=") + 7, NULL, 10), strip.height);
        REQUIRE(y + strip.height <= 600);
        for (size_t row = 0; row < strip.height; row++, y++)
            CHECK(memcmp(strip.pixels + 4 * row * strip.width,
                         sides[0].pixels + (size_t)4 * 900 * y, (size_t)4 * 900) == 0);
        golden_image_free(&strip);
        golden_buffer_free(&png);
        at = end;
    }
    CHECK(out.nbytes > 3 * (size_t)1048576);
    CHECK_EQ(y, 600);
    tool_pictures_free(&pictures);
    golden_buffer_free(&out);
    free(sides[0].pixels);
    free(sides[1].pixels);
}

/* ---- Choosing -------------------------------------------------------------------------------- */

/* Names and values in turn, up to a null. */
static void set_environment(const char *const *words) {
    static const char *const names[] = {"GOLDEN_SHOW", "TMUX",      "ZELLIJ",      "STY",
                                        "TERM",        "COLORTERM", "LC_TERMINAL", "TERM_PROGRAM"};
    for (size_t i = 0; i < GOLDEN_COUNT(names); i++)
        unsetenv(names[i]);
    for (; *words; words += 2)
        setenv(words[0], words[1], 1);
}

static void the_environment_chooses_how_to_draw(void) {
    static const struct {
        tool_screen_kind kind;
        bool is_terminal;
        const char *environment[5];
    } cases[] = {
        {TOOL_SCREEN_256, true, {"TERM", "xterm-256color"}},
        {TOOL_SCREEN_TRUECOLOR, true, {"COLORTERM", "truecolor"}},
        {TOOL_SCREEN_KITTY, true, {"TERM", "xterm-kitty", "GOLDEN_SHOW", "auto"}},
        {TOOL_SCREEN_KITTY, true, {"TERM", "xterm-ghostty"}},
        {TOOL_SCREEN_TRUECOLOR, false, {"TERM", "xterm-kitty", "COLORTERM", "24bit"}},
        {TOOL_SCREEN_ITERM2, true, {"TERM_PROGRAM", "iTerm.app"}},
        {TOOL_SCREEN_ITERM2, true, {"TERM_PROGRAM", "WezTerm"}},
        {TOOL_SCREEN_ITERM2, true, {"LC_TERMINAL", "iTerm2"}},
        {TOOL_SCREEN_256, true, {"LC_TERMINAL", "iTerm2", "TERM_PROGRAM", "vscode"}},
        {TOOL_SCREEN_TRUECOLOR, true, {"LC_TERMINAL", "iTerm2", "TMUX", "socket,1,0"}},
        {TOOL_SCREEN_256, true, {"TERM", "screen", "COLORTERM", "truecolor"}},
        {TOOL_SCREEN_KITTY, false, {"GOLDEN_SHOW", "kitty"}},
        {TOOL_SCREEN_NONE, true, {"GOLDEN_SHOW", "none", "TERM", "xterm-kitty"}},
    };
    for (size_t i = 0; i < GOLDEN_COUNT(cases); i++) {
        test_context("case %zu", i);
        set_environment(cases[i].environment);
        tool_screen_kind kind;
        CHECK_EQ(tool_screen_choose(cases[i].is_terminal, &kind, NULL), GOLDEN_OK);
        CHECK_EQ(kind, cases[i].kind);
    }
}

static void an_unknown_way_to_draw_is_an_error(void) {
    set_environment((const char *const[]){"GOLDEN_SHOW", "sixel", NULL});
    tool_screen screen;
    golden_error error;
    CHECK_EQ(tool_screen_detect(&screen, &error), GOLDEN_E_ARGUMENT);
    CHECK_HAS(error.message, "GOLDEN_SHOW must be");
}

int main(void) {
    RUN(a_small_picture_comes_back_pixel_for_pixel);
    RUN(a_tiny_picture_is_enlarged_in_whole_squares);
    RUN(the_crop_surrounds_the_change_and_says_where_it_is);
    RUN(reducing_loses_no_single_pixel);
    RUN(a_reduced_change_that_is_everywhere_leaves_the_pictures_recognisable);
    RUN(a_much_reduced_change_also_gets_a_close_up);
    RUN(each_of_several_changes_gets_a_view_of_its_own);
    RUN(every_terminal_is_fitted);
    RUN(a_wide_change_or_a_narrow_terminal_stacks_the_panels);
    RUN(each_side_of_a_size_mismatch_keeps_its_size);
    RUN(lined_up_only_the_inserted_rows_differ_even_if_they_are_transparent);
    RUN(a_new_golden_is_shown_alone);
    RUN(transparency_shows_a_checkerboard);
    RUN(sixteen_bits_are_rounded_to_eight);
    RUN(the_xterm_palette_gives_the_nearest_colour);
    RUN(equal_pictures_draw_nothing_and_a_tolerated_change_is_drawn);
    RUN(an_unreadable_picture_is_an_error_and_draws_nothing);
    RUN(kitty_gets_a_png_in_chunks);
    RUN(iterm2_gets_a_png_with_its_size);
    RUN(iterm2_gets_a_large_picture_in_strips_of_under_1_mib);
    RUN(the_environment_chooses_how_to_draw);
    RUN(an_unknown_way_to_draw_is_an_error);
    return test_finish();
}
