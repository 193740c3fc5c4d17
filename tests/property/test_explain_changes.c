/* Scenes with antialiased text and shapes get a known change, which must come back by its kind and
 * place; and two failures must share a signature just when they have the same changes. */
#include "support/canvas_probe.h"
#include "support/sheet.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    NSEEDS = 30,
    WIDTH = 240,
    HEIGHT = 150,
    UNIT = 16 /* to the pixel */
};

/* A card with a label at 20,30, a number at 130,30, a disc at 40,70, a ring at 100,70, a bar at
 * 140,62, a bullet at 30,110 and a line of text. */
typedef struct scene {
    golden_color ground, fill, ink, accent;
    char label[16], number[16];
    int32_t size, radius, ring, bar, gap; /* `gap` rows come before the bullet */
    int32_t dx, dy;                       /* of the label, in units */
    int32_t slide;                        /* of the disc, in units */
    int32_t nudge;                        /* of everything, in units */
    bool bold, triangle, no_disc;
} scene;

static scene scene_of(uint64_t seed) {
    static const char labels[][16] = {"Account", "Export", "Volume", "Network", "Quality"};
    uint64_t random = seed;
    const bool dark = seed % 3 == 0;
    scene made = {.ground = dark ? 0x101218ff : 0xd8dce4ff,
                  .fill = dark ? 0x2c3040ff : 0xfafaf4ff,
                  .ink = dark ? 0xe8e8e0ff : 0x182030ff,
                  .accent = dark ? 0xe0a040ff : 0x3060c0ff};
    made.size = random_between(&random, 12, 18);
    made.radius = random_between(&random, 10, 14);
    made.ring = random_between(&random, UNIT, 2 * UNIT);
    made.bar = random_between(&random, 30, 60);
    memcpy(made.label, labels[seed % GOLDEN_COUNT(labels)], sizeof made.label);
    /* A 1 is narrower than the other digits, and would move those after it. */
    for (int i = 0; i < 6; i++)
        made.number[i] = (char)(i == 3 ? '.' : random_between(&random, '2', '9'));
    return made;
}

static sheet drawn(const scene *s) {
    golden_canvas *canvas = probe_canvas(WIDTH, (uint32_t)(HEIGHT + s->gap), 100);
    golden_canvas_clear(canvas, s->ground);
    golden_draw_round_rect(canvas, 5, 5, WIDTH - 10, HEIGHT + s->gap - 10, 8, s->fill);
    golden_canvas_set_units(canvas, UNIT);
    golden_canvas_translate(canvas, s->nudge, s->nudge);
    golden_draw_text(canvas, 130 * UNIT, 30 * UNIT, s->size * UNIT, s->number, s->ink);
    if (!s->no_disc)
        golden_draw_circle(canvas, 40 * UNIT + s->slide, 70 * UNIT, s->radius * UNIT, s->accent);
    golden_path_circle(canvas, 100 * UNIT, 70 * UNIT, 12 * UNIT);
    golden_path_stroke(canvas, s->ring, s->ink);
    golden_draw_round_rect(canvas, 140 * UNIT, 62 * UNIT, s->bar * UNIT, 16 * UNIT, 3 * UNIT,
                           s->accent);
    const int32_t low = (110 + s->gap) * UNIT;
    if (s->triangle) {
        golden_path_move(canvas, 27 * UNIT, low - 3 * UNIT);
        golden_path_line(canvas, 34 * UNIT, low);
        golden_path_line(canvas, 27 * UNIT, low + 3 * UNIT);
    } else {
        golden_path_circle(canvas, 30 * UNIT, low, 42);
    }
    golden_path_fill(canvas, s->ink);
    golden_draw_text(canvas, 50 * UNIT, low + 5 * UNIT, 13 * UNIT, "The last line of all", s->ink);
    golden_canvas_set_weight(canvas, s->bold ? GOLDEN_BOLD : GOLDEN_REGULAR);
    golden_draw_text(canvas, 20 * UNIT + s->dx, 30 * UNIT + s->dy, s->size * UNIT, s->label,
                     s->ink);
    return sheet_of_canvas(canvas);
}

static golden_explanation why;

/* Frees both. Returns the number of changes that are no noise. */
static size_t explain_sheets(sheet expected, sheet actual) {
    size_t count = 0;
    CHECK_EQ(golden_explain(sheet_input(expected), sheet_input(actual), NULL, &why, NULL),
             GOLDEN_OK);
    free(expected.bytes);
    free(actual.bytes);
    while (count < why.nchanges && why.changes[count].kind != GOLDEN_CAUSE_EDGES &&
           why.changes[count].kind != GOLDEN_CAUSE_ROUNDING)
        count++;
    return count;
}

static size_t explain(uint64_t seed, const scene *before, const scene *after) {
    const size_t count = explain_sheets(drawn(before), drawn(after));
    test_context("seed %d: %s; %s", (int)seed, why.changes[0].text, why.changes[1].text);
    return count;
}

static bool lies_near(const golden_change *change, uint32_t x, uint32_t y) {
    const golden_rect box = change->box;
    return box.x <= x + 8 && box.y <= y + 8 && box.x + box.width + 8 >= x &&
           box.y + box.height + 8 >= y;
}

/* With the two scenes drawn alike, and then with all edges of the second an eighth of a pixel on.
 */
static void check_only_change(uint64_t seed, const scene *before, scene after, const char *kind,
                              uint32_t x, uint32_t y) {
    for (after.nudge = 2; after.nudge >= 0; after.nudge -= 2)
        if (CHECK_EQ(explain(seed, before, &after), 1) &&
            CHECK_TEXT(golden_cause_name(why.changes[0].kind), kind))
            CHECK(lies_near(&why.changes[0], x, y));
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the arguments are being declared. */
#define FOR_EACH_SCENE(seed, before, after)                                                        \
    for (uint64_t seed = 0; (seed) < NSEEDS; (seed)++)                                             \
        for (scene before = scene_of(seed), after = (before); (before).size; (before).size = 0)
/* NOLINTEND(bugprone-macro-parentheses) */

/* This font's letters are fitted to whole pixels, so some bold words are larger or shaped
 * otherwise. */
static void check_bold_is_nearly_always_weight(bool clear) {
    int nnamed = 0;
    FOR_EACH_SCENE(seed, before, after) {
        before.ground = clear ? 0 : before.ground;
        before.fill = clear ? 0 : before.fill;
        before.ink = clear ? 0xff : before.ink;
        after = before;
        after.bold = true;
        CHECK_EQ(explain(seed, &before, &after), 1);
        if (why.changes[0].kind == GOLDEN_CAUSE_WEIGHT)
            nnamed += CHECK_HAS(why.cause.text, "became bolder");
    }
    CHECK(nnamed >= NSEEDS * 5 / 6);
}

static void a_bold_label_and_a_thicker_line_have_more_weight(void) {
    check_bold_is_nearly_always_weight(false);
    FOR_EACH_SCENE(seed, before, after) {
        after.ring += after.ring / 2;
        check_only_change(seed, &after, before, "weight", 100, 70);
        CHECK_HAS(why.cause.text, "became thinner");
    }
}

static void a_round_bullet_that_became_a_triangle_is_replaced(void) {
    FOR_EACH_SCENE(seed, before, after) {
        after.triangle = true;
        check_only_change(seed, &before, after, "replaced", 30, 110);
    }
}

static void a_wrong_digit_or_word_is_replaced(void) {
    FOR_EACH_SCENE(seed, before, after) {
        after.number[0] = (char)('2' + (after.number[0] - '2' + 1 + (int)(seed % 7)) % 8);
        check_only_change(seed, &before, after, "replaced", 134, 25);
        after = before;
        memcpy(after.label, scene_of(seed + 1).label, sizeof after.label);
        check_only_change(seed, &before, after, "replaced", 30, 25);
    }
}

static void a_shape_comes_and_goes(void) {
    FOR_EACH_SCENE(seed, before, after) {
        after.no_disc = true;
        check_only_change(seed, &before, after, "removed", 40, 70);
        check_only_change(seed, &after, before, "added", 40, 70);
    }
}

static void a_bar_and_a_disc_that_grew_are_resized(void) {
    FOR_EACH_SCENE(seed, before, after) {
        char text[64];
        after.bar += 1 + (int32_t)seed;
        snprintf(text, sizeof text, "%dx16 shape at 140,62 grew to %dx16", before.bar, after.bar);
        CHECK_EQ(explain(seed, &before, &after), 1);
        CHECK_HAS(why.cause.text, text);
        after = before;
        after.radius += 1 + (int32_t)(seed % 3);
        CHECK_EQ(explain(seed, &before, &after), 1);
        CHECK_EQ(why.cause.kind, GOLDEN_CAUSE_RESIZED);
    }
}

static void a_rectangle_in_a_corner_that_grew_tenfold_is_no_recolouring(void) {
    const sheet expected = sheet_new(400, 400, 0x292929ff), actual = sheet_copy(expected);
    sheet_fill(expected, 0, 0, 20, 20, 0x0000ffff);
    sheet_fill(actual, 0, 0, 200, 100, 0x0000ffff);
    CHECK_EQ(explain_sheets(expected, actual), 1);
    CHECK_TEXT(why.cause.text, "a 20x20 shape at 0,0 grew to 200x100");
}

static void things_move_by_whole_pixels_or_by_a_fraction(void) {
    FOR_EACH_SCENE(seed, before, after) {
        after.dx = (1 + (int32_t)(seed % 4)) * UNIT;
        after.dy = (int32_t)(seed % 3) * UNIT;
        check_only_change(seed, &before, after, "shift", 30, 25);
        CHECK(why.changes[0].dx100 * UNIT == 100 * after.dx &&
              why.changes[0].dy100 * UNIT == 100 * after.dy);
        after = before;
        after.slide = (int32_t)(seed % 4) * UNIT + UNIT / 2;
        check_only_change(seed, &before, after, "shift", 40, 70);
        CHECK(abs(why.changes[0].dx100 - 100 * after.slide / UNIT) <= 15 &&
              why.changes[0].dy100 == 0);
    }
}

static void two_changes_are_both_named(void) {
    FOR_EACH_SCENE(seed, before, after) {
        after.no_disc = true;
        after.dy = UNIT;
        CHECK_EQ(explain(seed, &before, &after), 2);
        CHECK(why.pixels_by_kind[GOLDEN_CAUSE_REMOVED] && why.pixels_by_kind[GOLDEN_CAUSE_SHIFT]);
    }
}

static void other_antialiasing_alone_is_noise(void) {
    FOR_EACH_SCENE(seed, before, after) {
        after.nudge = 2;
        CHECK_EQ(explain(seed, &before, &after), 0);
        CHECK_EQ(why.cause.kind, GOLDEN_CAUSE_EDGES);
    }
}

static void a_fill_that_moved_by_one_level_is_no_rounding(void) {
    FOR_EACH_SCENE(seed, before, after) {
        after.fill += 0x100;
        check_only_change(seed, &before, after, "recolor", 100, 70);
        CHECK_EQ(why.changes[0].colors[0].from, before.fill);
        CHECK_EQ(why.changes[0].colors[0].to, after.fill);
    }
}

/* The pictures part at the label, long before the rows. */
static void rows_are_found_below_another_change(void) {
    FOR_EACH_SCENE(seed, before, after) {
        after.gap = 1 + (int32_t)seed;
        after.number[0] ^= 1;
        CHECK_EQ(explain(seed, &before, &after), 2);
        CHECK_EQ(why.changes[0].kind, GOLDEN_CAUSE_ROWS_INSERTED);
        CHECK_EQ(why.changes[0].count, after.gap);
        CHECK(why.changes[0].y > 80 && why.changes[0].y < 108);
    }
}

/* The place of the rows is a guess here, though the blank rows next to it match. */
static void rows_between_lines_that_all_changed_are_placed_with_doubt(void) {
    sheet sides[2];
    for (int32_t side = 0; side < 2; side++) {
        golden_canvas *canvas = probe_canvas(WIDTH, (uint32_t)(HEIGHT + 20 * side), 100);
        golden_canvas_clear(canvas, 0xffffffff);
        golden_draw_text(canvas, 20, 30, 16, side ? "A new heading" : "The old title", 0x000000ff);
        golden_draw_text(canvas, 20, 80 + 20 * side, 16, side ? "Other words" : "First text",
                         0x000000ff);
        golden_draw_rect(canvas, 0, 100 + 20 * side, WIDTH, 50, 0x3060c0ff);
        golden_draw_rect(canvas, 210, 20, 10 * side, 10, 0xc03060ff);
        sides[side] = sheet_of_canvas(canvas);
    }
    explain_sheets(sides[0], sides[1]);
    CHECK_HAS(why.changes[0].text, "gained 20 rows, perhaps near");
    /* With the rows in doubt, so is where the ground was bare. */
    CHECK_EQ(why.pixels_by_kind[GOLDEN_CAUSE_ADDED] + why.pixels_by_kind[GOLDEN_CAUSE_REMOVED], 0);
}

static void a_shape_that_the_new_rows_left_behind_moved_only_relative_to_the_rest(void) {
    static const char *const lines[] = {"Heading", "First line", "Second one", "And a third"};
    sheet sides[2];
    for (int32_t side = 0; side < 2; side++) {
        golden_canvas *canvas = probe_canvas(WIDTH, (uint32_t)(HEIGHT + 3 * side), 100);
        golden_canvas_clear(canvas, 0xffffffff);
        for (int32_t i = 0; i < 4; i++)
            golden_draw_text(canvas, 20, 25 + 35 * i + (i ? 3 * side : 0), 16, lines[i],
                             0x000000ff);
        golden_draw_circle(canvas, 200, 108, 7, 0x3060c0ff);
        sides[side] = sheet_of_canvas(canvas);
    }
    REQUIRE(explain_sheets(sides[0], sides[1]) == 2);
    CHECK_HAS(why.changes[0].text, "3 rows were inserted");
    CHECK_HAS(why.changes[1].text, "moved 3 pixels up, relative to the rest");
}

static void a_word_whose_old_place_is_covered_moved_with_the_others(void) {
    sheet sides[2];
    for (int32_t side = 0; side < 2; side++) {
        golden_canvas *canvas = probe_canvas(WIDTH, HEIGHT, 100);
        golden_canvas_clear(canvas, 0xffffffff);
        golden_draw_text(canvas, 40, 30 + 50 * side, 14, "Covered", 0x000000ff);
        golden_draw_text(canvas, 150, 85 + 50 * side, 14, "In the open", 0x000000ff);
        golden_draw_rect(canvas, 5, 5, 130 * side, 45, 0x3060c0ff);
        sides[side] = sheet_of_canvas(canvas);
    }
    for (int side = 0; side < 2; side++) {
        CHECK_EQ(explain_sheets(sheet_copy(sides[side]), sheet_copy(sides[!side])), 3);
        for (size_t i = 1; i < why.nchanges; i++)
            CHECK_HAS(why.changes[i].text, side ? "moved 50 pixels up" : "moved 50 pixels down");
    }
    free(sides[0].bytes);
    free(sides[1].bytes);
}

static void columns_are_found_in_two_places_with_or_without_rows(void) {
    FOR_EACH_SCENE(seed, before, after) {
        const int first = 1 + (int)(seed % 5), second = 7 + (int)seed;
        after.gap = seed % 2 ? 9 : 0;
        const sheet plain = drawn(&after),
                    wide = sheet_new(WIDTH + first + second, plain.height, 0);
        FOR_EACH_PIXEL (wide, x, y) {
            const int from = x < 17 ? x
                             : x < 17 + first
                                 ? 16
                                 : GOLDEN_MIN(x - first, GOLDEN_MAX(x - first - second, 222));
            sheet_set(wide, x, y, sheet_get(plain, from, y));
        }
        free(plain.bytes);
        CHECK_EQ(explain_sheets(drawn(&before), wide), after.gap ? 3 : 2);
        CHECK_EQ(why.pixels_by_kind[GOLDEN_CAUSE_COLUMNS_INSERTED], (first + second) * HEIGHT);
        CHECK_EQ(why.pixels_by_kind[GOLDEN_CAUSE_ROWS_INSERTED],
                 after.gap * (WIDTH + first + second));
    }
}

static void black_text_on_a_clear_ground_is_judged_by_its_shapes(void) {
    check_bold_is_nearly_always_weight(true);
    FOR_EACH_SCENE(seed, before, after) {
        before.ground = before.fill = 0;
        before.ink = 0xff;
        after = before;
        memcpy(after.label, scene_of(seed + 1).label, sizeof after.label);
        check_only_change(seed, &before, after, "replaced", 30, 25);
    }
}

/* Smooth in both directions, with no two neighbours alike. */
static sheet shaded(int down) {
    const sheet picture = sheet_new(120, 60, 0);
    FOR_EACH_PIXEL (picture, x, y) {
        sheet_set(picture, x, y,
                  (golden_color)(10 + x) << 24 | (golden_color)(5 + 2 * x) << 16 |
                      (golden_color)(40 + down * y) << 8 | 0xff);
    }
    return picture;
}

static void one_pixel_in_a_gradient_is_one_pixel(void) {
    for (int y = 0; y < 60; y += 7) {
        const sheet expected = shaded(0), actual = sheet_copy(expected);
        sheet_set(actual, 50, y, 0xff0000ff);
        CHECK_EQ(explain_sheets(expected, actual), 1);
        CHECK(why.changes[0].count == 0 && why.changes[0].box.width == 1 &&
              why.changes[0].box.y == (uint32_t)y);
    }
}

static void a_dimmed_gradient_is_not_called_one_colour(void) {
    const sheet expected = sheet_new(64, 64, 0), actual = sheet_copy(expected);
    FOR_EACH_PIXEL (expected, x, y) {
        sheet_set(expected, x, y, (golden_color)(4 * (x ^ y)) << 24 | 0xff);
        sheet_set(actual, x, y, (golden_color)(3 * (x ^ y)) << 24 | 0xff);
    }
    explain_sheets(expected, actual);
    CHECK_HAS(why.cause.text, "such as from #fc0000 to #bd0000");
}

static void a_faint_patch_of_a_fill_was_recoloured(void) {
    const sheet expected = sheet_new(200, 100, 0xbf616aff), actual = sheet_copy(expected);
    sheet_fill(actual, 10, 10, 100, 50, 0xbf616bff);
    explain_sheets(expected, actual);
    CHECK_HAS(why.cause.text, "#bf616a became #bf616b in 5,000 pixels within 100x50 at 10,10");
}

static void a_marker_on_a_texture_was_removed(void) {
    uint64_t random = 1;
    const sheet actual = shaded(3);
    FOR_EACH_PIXEL (actual, x, y) {
        sheet_set(actual, x, y, sheet_get(actual, x, y) + (test_below(&random, 40) << 8));
    }
    const sheet expected = sheet_copy(actual);
    sheet_fill(expected, 70, 30, 3, 3, 0xff0000ff);
    explain_sheets(expected, actual);
    CHECK_TEXT(why.cause.text, "a 3x3 shape at 70,30 was removed");
}

static void dither_and_fewer_bits_are_rounding(void) {
    for (int coarse = 0; coarse < 2; coarse++) {
        uint64_t random = 1;
        const sheet expected = shaded(3), actual = sheet_copy(expected);
        FOR_EACH_PIXEL (actual, x, y) {
            const golden_color color = sheet_get(expected, x, y);
            sheet_set(actual, x, y,
                      coarse ? color & 0xf8fcf8ff : color + (test_below(&random, 7) << 8) - 0x300);
        }
        CHECK_EQ(explain_sheets(expected, actual), 0);
        CHECK_EQ(why.cause.kind, GOLDEN_CAUSE_ROUNDING);
    }
}

static void thousands_of_shapes_in_one_new_colour_are_one_change(void) {
    const sheet expected = sheet_new(80 * 12, 60 * 12, 0xffffffff), actual = sheet_copy(expected);
    for (int i = 0; i < 80 * 60; i++) {
        sheet_fill(expected, i % 80 * 12 + 2, i / 80 * 12 + 2, 4, 4, 0x204080ff);
        sheet_fill(actual, i % 80 * 12 + 2, i / 80 * 12 + 2, 4, 4, 0x208040ff);
    }
    CHECK_EQ(explain_sheets(expected, actual), 1);
    CHECK_HAS(why.cause.text, "#204080 became #208040 in 76,800 pixels");
}

typedef struct signature {
    char text[sizeof why.signature];
} signature;

static signature signature_of(uint64_t seed, const scene *before, const scene *after) {
    signature made;
    explain(seed, before, after);
    memcpy(made.text, why.signature, sizeof made.text);
    return made;
}

static bool same(signature a, signature b) {
    return strcmp(a.text, b.text) == 0;
}

static void moves_share_a_signature_by_their_distance(void) {
    signature first = {{0}};
    FOR_EACH_SCENE(seed, before, after) {
        after.dx = UNIT;
        const signature near = signature_of(seed, &before, &after);
        first = seed ? first : near;
        CHECK(same(near, first));
        after.dx = 40 * UNIT;
        CHECK(!same(signature_of(seed, &before, &after), first));
        CHECK_EQ(why.cause.dx, 40);
    }
}

/* However far the fill's colour went, and whether or not all edges differ too. */
static void nothing_hides_under_a_recolouring_or_under_noise(void) {
    FOR_EACH_SCENE(seed, before, after) {
        after.fill ^= (golden_color)(seed * 4) * 0x01000100;
        after.nudge = seed % 2 || seed == 0 ? 2 : 0;
        const signature plain = signature_of(seed, &before, &after);
        scene others[] = {after, after, after, after, after};
        others[0].number[1] ^= 1;
        others[1].bold = true;
        others[2].triangle = true;
        others[3].ring += 4;
        others[4].ink ^= 0x10101000;
        for (size_t i = 0; i < GOLDEN_COUNT(others); i++)
            CHECK(!same(signature_of(seed, &before, &others[i]), plain));
    }
}

static void nothing_hides_past_the_listed_changes(void) {
    for (int count = 40; count <= 4000; count *= 100) {
        signature signatures[2];
        for (int wrong = 0; wrong < 2; wrong++) {
            const sheet expected = sheet_new(80 * 16, 50 * 16, 0xffffffff),
                        actual = sheet_copy(expected);
            for (int i = 0; i < count; i++) {
                const int last = i + 1 == count;
                sheet_fill(expected, i % 80 * 16, i / 80 * 16, 4, 1 + !last, 0xff);
                sheet_fill(actual, i % 80 * 16, i / 80 * 16, 1, 4 + (last && wrong), 0xff);
            }
            explain_sheets(expected, actual);
            CHECK(why.total_changes > GOLDEN_CHANGES_MAX);
            memcpy(signatures[wrong].text, why.signature, sizeof why.signature);
        }
        CHECK(!same(signatures[0], signatures[1]));
    }
}

int main(void) {
    RUN(a_bold_label_and_a_thicker_line_have_more_weight);
    RUN(a_round_bullet_that_became_a_triangle_is_replaced);
    RUN(a_wrong_digit_or_word_is_replaced);
    RUN(a_shape_comes_and_goes);
    RUN(a_bar_and_a_disc_that_grew_are_resized);
    RUN(a_rectangle_in_a_corner_that_grew_tenfold_is_no_recolouring);
    RUN(things_move_by_whole_pixels_or_by_a_fraction);
    RUN(two_changes_are_both_named);
    RUN(other_antialiasing_alone_is_noise);
    RUN(a_fill_that_moved_by_one_level_is_no_rounding);
    RUN(rows_are_found_below_another_change);
    RUN(rows_between_lines_that_all_changed_are_placed_with_doubt);
    RUN(a_shape_that_the_new_rows_left_behind_moved_only_relative_to_the_rest);
    RUN(a_word_whose_old_place_is_covered_moved_with_the_others);
    RUN(columns_are_found_in_two_places_with_or_without_rows);
    RUN(black_text_on_a_clear_ground_is_judged_by_its_shapes);
    RUN(one_pixel_in_a_gradient_is_one_pixel);
    RUN(a_dimmed_gradient_is_not_called_one_colour);
    RUN(a_faint_patch_of_a_fill_was_recoloured);
    RUN(a_marker_on_a_texture_was_removed);
    RUN(dither_and_fewer_bits_are_rounding);
    RUN(thousands_of_shapes_in_one_new_colour_are_one_change);
    RUN(moves_share_a_signature_by_their_distance);
    RUN(nothing_hides_under_a_recolouring_or_under_noise);
    RUN(nothing_hides_past_the_listed_changes);
    return test_finish();
}
