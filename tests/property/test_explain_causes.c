/* Each change is made to random pictures, and must come back as the cause. $TEST_SEEDS sets how
 * many pictures each test tries. */
#include "support/canvas_probe.h"
#include "support/sheet.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_SEEDS = 45
};

/* A test changes `actual`, which starts as a copy, and then calls `explained`. */
typedef struct trial {
    uint64_t seed, random;
    sheet_style style;
    golden_color ground;
    sheet expected, actual;
    golden_explanation why;
} trial;

static bool next_trial(trial *t) {
    const char *setting = getenv("TEST_SEEDS");
    free(t->expected.bytes);
    free(t->actual.bytes);
    if (++t->seed > (setting ? strtoul(setting, NULL, 10) : DEFAULT_SEEDS))
        return false;
    t->random = t->seed;
    t->style = (sheet_style)(t->seed % SHEET_STYLES);
    t->ground = random_opaque(&t->random);
    const int width = random_between(&t->random, 60, 140);
    const int height = random_between(&t->random, 48, 80);
    t->expected = random_sheet(&t->random, t->style, width, height, t->ground);
    t->actual = sheet_copy(t->expected);
    return true;
}

#define FOR_EACH_TRIAL(t) for (trial t = {0}; next_trial(&(t));)

static void replace(sheet *picture, sheet other) {
    free(picture->bytes);
    *picture = other;
}

static void exchange(trial *t) {
    const sheet other = t->expected;
    t->expected = t->actual;
    t->actual = other;
}

static int between(trial *t, int low, int high) {
    return random_between(&t->random, low, high);
}

static golden_cause_kind explain(trial *t) {
    const golden_status status =
        golden_explain(sheet_input(t->expected), sheet_input(t->actual), NULL, &t->why, NULL);
    test_context("seed %d, style %d: %s; %s", (int)t->seed, (int)t->style, t->why.changes[0].text,
                 t->why.changes[1].text);
    CHECK_EQ(status, GOLDEN_OK);
    return t->why.cause.kind;
}

static bool explained(trial *t, const char *kind) {
    return CHECK_TEXT(golden_cause_name(explain(t)), kind);
}

static bool wholly_explained(trial *t, const char *kind) {
    return explained(t, kind) && CHECK_EQ(t->why.cause.unexplained, 0);
}

static void flip(trial *t) {
    FOR_EACH_PIXEL (t->actual, x, y) {
        sheet_set(t->actual, x, y, sheet_get(t->expected, x, t->actual.height - 1 - y));
    }
}

static golden_color swapped(golden_color color) {
    return (color & 0x00ff00ff) | (color >> 16 & 0xff00) | (color & 0xff00) << 16;
}

static void swap(trial *t) {
    FOR_EACH_PIXEL (t->actual, x, y) {
        sheet_set(t->actual, x, y, swapped(sheet_get(t->expected, x, y)));
    }
}

/* Returns the number of pixels that it changed. */
static uint64_t recolor(trial *t, golden_color from, golden_color to) {
    uint64_t count = 0;
    FOR_EACH_PIXEL (t->actual, x, y) {
        if (sheet_get(t->expected, x, y) == from) {
            sheet_set(t->actual, x, y, to);
            count++;
        }
    }
    return count;
}

/* `count` rows of noise at y, in a picture of that height. */
static sheet with_rows_inserted(trial *t, int y, int count, int height) {
    const sheet from = t->expected, picture = sheet_new(from.width, height, 0);
    FOR_EACH_PIXEL (picture, u, v) {
        sheet_set(picture, u, v,
                  v < y           ? sheet_get(from, u, v)
                  : v < y + count ? (t->seed % 2 ? t->ground : random_opaque(&t->random))
                                  : sheet_get(from, u, v - count));
    }
    return picture;
}

/* Where rows repeat, several places are right: so this tries the one that was named. */
static void check_rows(const trial *t, bool removed, int count) {
    const sheet before = removed ? t->actual : t->expected;
    const sheet after = removed ? t->expected : t->actual;
    const int at = (int)t->why.cause.y;
    int wrong = 0;
    if (!CHECK_EQ(t->why.cause.count, count))
        return;
    FOR_EACH_PIXEL (after, x, y) {
        if (y < at || y >= at + count)
            wrong += sheet_get(after, x, y) != sheet_get(before, x, y < at ? y : y - count);
    }
    CHECK_EQ(wrong, 0);
}

static void check_move(const trial *t, int dx, int dy) {
    CHECK_EQ(t->why.cause.dx, dx);
    CHECK_EQ(t->why.cause.dy, dy);
}

static void random_move(trial *t, int reach, int *dx, int *dy) {
    do {
        *dx = between(t, -reach, reach);
        *dy = between(t, -reach, reach);
    } while (*dx == 0 && *dy == 0);
}

static void a_flip_is_found(void) {
    FOR_EACH_TRIAL (t) {
        flip(&t);
        wholly_explained(&t, "flip-vertical");
    }
}

/* On plain blocks this is a list of a few colours too. */
static void a_swap_of_red_and_blue_is_found_before_a_recolouring(void) {
    FOR_EACH_TRIAL (t) {
        swap(&t);
        wholly_explained(&t, "swap-red-blue");
    }
}

static void premultiplying_is_found_on_either_side_however_it_rounds(void) {
    FOR_EACH_TRIAL (t) {
        static const uint32_t biases[] = {0, 127, 254};
        const uint32_t bias = biases[between(&t, 0, 2)];
        FOR_EACH_PIXEL (t.actual, x, y) {
            const golden_color color = sheet_get(t.expected, x, y);
            const uint32_t alpha = (color >> 8 ^ (uint32_t)x / 16 * 85) & 0xff;
            golden_color product = alpha;
            for (int shift = 8; shift < 32; shift += 8)
                product |= ((color >> shift & 0xff) * alpha + bias) / 255 << shift;
            sheet_set(t.expected, x, y, (color & ~0xffu) | alpha);
            sheet_set(t.actual, x, y, product);
        }
        if (t.seed % 2)
            exchange(&t);
        if (wholly_explained(&t, "premultiplied"))
            CHECK_EQ(t.why.cause.of_expected, t.seed % 2);
    }
}

static void a_change_of_alpha_alone_is_found_before_a_recolouring(void) {
    FOR_EACH_TRIAL (t) {
        const uint32_t loss = (uint32_t)between(&t, 1, 255);
        const int right = between(&t, 1, t.actual.width);
        FOR_EACH_PIXEL (t.actual, x, y) {
            sheet_set(t.actual, x, y, sheet_get(t.expected, x, y) - (x < right ? loss : 0));
        }
        wholly_explained(&t, "alpha-only");
    }
}

/* Zeroing those colours is what premultiplying does to them too. */
static void colour_under_alpha_0_is_found_before_all_else(void) {
    FOR_EACH_TRIAL (t) {
        const int bottom = between(&t, 1, t.actual.height);
        FOR_EACH_PIXEL (t.actual, x, y) {
            if (y < bottom)
                sheet_set(t.expected, x, y, sheet_get(t.expected, x, y) & ~0xffu);
        }
        sheet_fill(t.actual, 0, 0, t.actual.width, bottom, 0);
        wholly_explained(&t, "invisible");
    }
}

static void a_blank_frame_of_any_size_is_found_before_a_recolouring(void) {
    FOR_EACH_TRIAL (t) {
        const golden_color colors[] = {0, t.ground, random_opaque(&t.random)};
        const golden_color color = colors[between(&t, 0, 2)];
        replace(&t.actual, sheet_new(t.actual.width, t.seed % 2 ? t.actual.height : 9, color));
        if (wholly_explained(&t, "blank"))
            CHECK_EQ(t.why.cause.color, color);
    }
}

static void a_recolouring_comes_back_with_its_colours_and_counts(void) {
    FOR_EACH_TRIAL (t) {
        if (t.style == SHEET_NOISE)
            continue;
        golden_recolor made[3];
        size_t count = 0;
        for (int tries = between(&t, 1, 3); tries > 0; tries--) {
            const int x = between(&t, 2, t.actual.width - 3);
            const int y = between(&t, 2, t.actual.height - 3);
            const golden_color from = sheet_get(t.expected, x, y);
            const golden_color to = t.seed % 2 ? from ^ 0x100 : random_opaque(&t.random);
            const bool is_fill = from == sheet_get(t.expected, x - 2, y - 2) &&
                                 from == sheet_get(t.expected, x + 2, y - 2);
            if (is_fill && sheet_get(t.actual, x, y) == from)
                made[count++] = (golden_recolor){from, to, recolor(&t, from, to)};
        }
        if (count == 0 || !wholly_explained(&t, "recolor") || !CHECK_EQ(t.why.cause.ncolors, count))
            continue;
        size_t nfound = 0;
        for (size_t i = 0; i < count; i++) {
            const golden_recolor *named = &t.why.cause.colors[i];
            CHECK(i == 0 || named[-1].pixels >= named->pixels);
            for (size_t k = 0; k < count; k++)
                nfound += named->from == made[k].from && named->to == made[k].to &&
                          named->pixels == made[k].pixels;
        }
        CHECK_EQ(nfound, count);
    }
}

static void a_move_of_the_whole_picture_is_found(void) {
    FOR_EACH_TRIAL (t) {
        int dx, dy;
        random_move(&t, t.seed % 2 ? 2 : 12, &dx, &dy);
        sheet_fill(t.actual, 0, 0, t.actual.width, t.actual.height, t.ground);
        sheet_paste(t.actual, dx, dy, t.expected);
        if (explained(&t, "shift"))
            check_move(&t, dx, dy);
    }
}

static void a_move_of_one_object_among_others_is_found(void) {
    FOR_EACH_TRIAL (t) {
        const sheet object = random_sheet(&t.random, t.style, 40, 36, random_opaque(&t.random));
        const int width = t.actual.width, height = t.actual.height;
        int dx, dy;
        random_move(&t, t.seed % 2 ? 2 : 45, &dx, &dy);
        replace(&t.expected, sheet_new(width + 130, 126 + height, t.ground));
        sheet_paste(t.expected, 130, between(&t, 0, 126), t.actual);
        replace(&t.actual, sheet_copy(t.expected));
        sheet_paste(t.expected, 45, 45, object);
        sheet_paste(t.actual, 45 + dx, 45 + dy, object);
        free(object.bytes);
        if (wholly_explained(&t, "shift"))
            check_move(&t, dx, dy);
    }
}

static void a_move_into_a_frame_of_another_size_is_found(void) {
    FOR_EACH_TRIAL (t) {
        const int dx = between(&t, 1, 9), dy = between(&t, 0, 9), sign = t.seed % 2 ? -1 : 1;
        replace(&t.actual, sheet_new(t.actual.width + 2 * dx, t.actual.height + dy, t.ground));
        sheet_paste(t.actual, dx, dy, t.expected);
        if (sign < 0)
            exchange(&t);
        if (wholly_explained(&t, "shift"))
            check_move(&t, sign * dx, sign * dy);
    }
}

static void rows_that_change_the_height_are_found(void) {
    FOR_EACH_TRIAL (t) {
        const int y = between(&t, 0, t.actual.height), count = between(&t, 1, 30);
        const bool removed = between(&t, 0, 1);
        replace(&t.actual, with_rows_inserted(&t, y, count, t.actual.height + count));
        if (removed)
            exchange(&t);
        if (wholly_explained(&t, removed ? "rows-removed" : "rows-inserted"))
            check_rows(&t, removed, count);
    }
}

/* What lies below the rows moved, so a shift would be true too. */
static void rows_in_a_frame_of_one_height_are_found_before_a_shift(void) {
    FOR_EACH_TRIAL (t) {
        const int height = t.actual.height;
        const int y = between(&t, height / 3, height / 2), count = between(&t, 1, 6);
        const bool removed = between(&t, 0, 1);
        replace(&t.actual, with_rows_inserted(&t, y, count, height));
        if (removed)
            exchange(&t);
        if (wholly_explained(&t, removed ? "rows-removed" : "rows-inserted"))
            check_rows(&t, removed, count);
    }
}

static void an_enlargement_is_found_on_either_side_even_when_cropped(void) {
    FOR_EACH_TRIAL (t) {
        const int factor = between(&t, 2, 4), growth = between(&t, 0, 1) ? factor : 1;
        replace(&t.actual, sheet_new(t.actual.width * growth, t.actual.height * growth, 0));
        sheet_fill(t.expected, 2, 3, 5, 4, ~t.ground | 0xff);
        FOR_EACH_PIXEL (t.actual, x, y) {
            sheet_set(t.actual, x, y, sheet_get(t.expected, x / factor, y / factor));
        }
        if (t.seed % 2)
            exchange(&t);
        if (wholly_explained(&t, "scale")) {
            CHECK_EQ(t.why.cause.factor, factor);
            CHECK_EQ(t.why.cause.of_expected, t.seed % 2);
        }
    }
}

/* The trial's own interface, at a whole scale, and moved by sixteenths of a point. */
static sheet redrawn(const trial *t, uint32_t factor, int32_t nudge) {
    const int width = t->actual.width, height = t->actual.height;
    uint64_t random = t->seed;
    golden_canvas *canvas =
        probe_canvas((uint32_t)width * factor, (uint32_t)height * factor, 100 * factor);
    golden_canvas_clear(canvas, t->ground);
    golden_canvas_set_units(canvas, 16);
    golden_canvas_translate(canvas, nudge, nudge);
    random_interface(&random, canvas, width, height);
    return sheet_of_canvas(canvas);
}

static void a_scene_drawn_at_twice_the_density_is_nearly_always_an_enlargement(void) {
    unsigned nfound = 0, nwithheld = 0;
    FOR_EACH_TRIAL (t) {
        replace(&t.expected, redrawn(&t, 1, 0));
        replace(&t.actual, redrawn(&t, 2, 0));
        if (explain(&t) == GOLDEN_CAUSE_NONE)
            nwithheld++;
        else
            nfound += CHECK_EQ(t.why.cause.factor, 2) && CHECK(t.why.cause.unexplained > 0);
    }
    CHECK(nwithheld <= nfound / 20);
}

/* One doubtful pixel, as where three colours meet, is enough to withhold this cause. */
static void a_move_by_part_of_a_pixel_nearly_always_lies_on_edges(void) {
    unsigned nfound = 0, nwithheld = 0;
    FOR_EACH_TRIAL (t) {
        replace(&t.expected, redrawn(&t, 1, 3));
        replace(&t.actual, redrawn(&t, 1, 5));
        if (explain(&t) == GOLDEN_CAUSE_NONE)
            nwithheld++;
        else
            nfound += CHECK_EQ(t.why.cause.kind, GOLDEN_CAUSE_EDGES);
    }
    CHECK(nwithheld <= nfound / 20);
}

static void one_wrong_pixel_off_the_edges_takes_that_cause_away(void) {
    FOR_EACH_TRIAL (t) {
        replace(&t.expected, redrawn(&t, 1, 3));
        replace(&t.actual, redrawn(&t, 1, 5));
        const int x = t.actual.width - 2, y = t.actual.height - 2;
        sheet_fill(t.expected, x - 2, y - 2, 4, 4, t.ground);
        sheet_fill(t.actual, x - 2, y - 2, 4, 4, t.ground);
        sheet_set(t.actual, x, y, t.ground ^ 0x0800);
        CHECK(explain(&t) != GOLDEN_CAUSE_EDGES);
    }
}

static void a_corner_of_a_gradient_is_no_edge(void) {
    FOR_EACH_TRIAL (t) {
        FOR_EACH_PIXEL (t.expected, x, y) {
            const golden_color color =
                (golden_color)(x * 4 % 256) << 24 | (golden_color)(y * 4 % 256) << 16 | 0x80ff;
            sheet_set(t.expected, x, y, color);
            sheet_set(t.actual, x, y, color);
        }
        const int x = between(&t, 1, 2), y = between(&t, 1, 2);
        sheet_set(t.actual, x, y, sheet_get(t.actual, x, y) + 0x01000000);
        CHECK_EQ(explain(&t), GOLDEN_CAUSE_ROUNDING);
    }
}

/* Random small text, white on black, with each level of coverage put through a curve. */
static sheet lettering(const trial *t, int (*curve)(int coverage)) {
    uint64_t random = t->seed;
    char text[16] = {0};
    for (size_t i = 0; i + 1 < sizeof text; i++)
        text[i] = (char)random_between(&random, 'a', 'z');
    golden_canvas *canvas = probe_canvas(120, 24, 100);
    golden_draw_text(canvas, 2, 16, random_between(&random, 10, 13), text, PROBE_INK);
    const sheet picture = sheet_of_canvas(canvas);
    FOR_EACH_PIXEL (picture, x, y) {
        const int level = curve((int)(sheet_get(picture, x, y) & 0xff));
        sheet_set(picture, x, y, (golden_color)level * 0x01010100 + 0xff);
    }
    return picture;
}

static int straight(int coverage) {
    return coverage;
}

static int bowed(int coverage) {
    return coverage + coverage * (255 - coverage) / 800;
}

static int dimmed(int coverage) {
    return coverage * 9 / 10;
}

/* Small text has hardly a pixel that is not on an edge. */
static void text_with_other_antialiasing_lies_on_edges_and_text_in_another_colour_does_not(void) {
    unsigned nfound = 0, nwithheld = 0;
    FOR_EACH_TRIAL (t) {
        replace(&t.expected, lettering(&t, straight));
        replace(&t.actual, lettering(&t, bowed));
        *(explain(&t) == GOLDEN_CAUSE_EDGES ? &nfound : &nwithheld) += 1;
        replace(&t.actual, lettering(&t, dimmed));
        CHECK(explain(&t) != GOLDEN_CAUSE_EDGES);
    }
    CHECK(nwithheld <= nfound / 20);
}

static void unrelated_pictures_have_no_cause(void) {
    FOR_EACH_TRIAL (t) {
        const int width = t.actual.width, height = t.actual.height;
        const int sizes[][2] = {
            {width, height}, {width, height + 7}, {2 * width, 2 * height}, {width + 5, height - 3}};
        for (size_t i = 0; i < GOLDEN_COUNT(sizes); i++) {
            const golden_color ground = t.seed % 2 ? t.ground : random_opaque(&t.random);
            replace(&t.actual, random_sheet(&t.random, t.style, sizes[i][0], sizes[i][1], ground));
            explained(&t, "none");
        }
    }
}

static void a_shape_that_grew_appeared_or_vanished_did_not_move(void) {
    FOR_EACH_TRIAL (t) {
        const golden_color ink = random_opaque(&t.random);
        const int width = between(&t, 0, 20), height = between(&t, 4, 20);
        sheet_fill(t.expected, 0, 0, 44, 30, t.ground);
        sheet_fill(t.actual, 0, 0, 44, 30, t.ground);
        sheet_fill(t.expected, 5, 5, width, height, ink);
        sheet_fill(t.actual, 5, 5, width + between(&t, 1, 12), height, ink);
        if (t.seed % 2)
            exchange(&t);
        const char *kind = golden_cause_name(explain(&t));
        if (width == 0)
            CHECK_TEXT(kind, t.seed % 2 ? "removed" : "added");
        else if (width > 4 || strcmp(kind, "weight") != 0)
            CHECK_TEXT(kind, "resized");
    }
}

static void a_cause_of_most_of_the_change_counts_what_it_leaves(void) {
    FOR_EACH_TRIAL (t) {
        static const char *const kinds[] = {"flip-vertical", "swap-red-blue", "rows-inserted",
                                            "recolor"};
        const int which = between(&t, 0, t.style == SHEET_NOISE ? 2 : 3), height = t.actual.height;
        if (which == 0)
            flip(&t);
        else if (which == 1)
            swap(&t);
        else if (which == 2)
            replace(&t.actual, with_rows_inserted(&t, height / 2, 3, height + 3));
        else
            recolor(&t, t.ground, t.ground ^ 0x100);
        const int count = between(&t, which == 3 ? GOLDEN_RECOLORS_MAX : 2, 12);
        for (int x = 0; x < count; x++)
            sheet_set(t.actual, 3 + x, 2, random_opaque(&t.random));
        if (explained(&t, kinds[which])) {
            CHECK_EQ(t.why.cause.unexplained, count);
            CHECK_HAS(t.why.cause.text, " pixels to other changes");
            CHECK(!strstr(t.why.cause.text, "nothing else"));
        }
    }
}

static void a_swap_within_one_part_names_that_part(void) {
    FOR_EACH_TRIAL (t) {
        const sheet part = random_sheet(&t.random, SHEET_NOISE, 16, 12, 0);
        sheet_paste(t.expected, 20, 10, part);
        FOR_EACH_PIXEL (part, x, y) {
            sheet_set(t.actual, 20 + x, 10 + y, swapped(sheet_get(part, x, y)));
        }
        free(part.bytes);
        if (wholly_explained(&t, "swap-red-blue"))
            CHECK_HAS(t.why.cause.text, "within 16x12 at 20,10, ");
    }
}

int main(void) {
    RUN(a_flip_is_found);
    RUN(a_swap_of_red_and_blue_is_found_before_a_recolouring);
    RUN(premultiplying_is_found_on_either_side_however_it_rounds);
    RUN(a_change_of_alpha_alone_is_found_before_a_recolouring);
    RUN(colour_under_alpha_0_is_found_before_all_else);
    RUN(a_blank_frame_of_any_size_is_found_before_a_recolouring);
    RUN(a_recolouring_comes_back_with_its_colours_and_counts);
    RUN(a_move_of_the_whole_picture_is_found);
    RUN(a_move_of_one_object_among_others_is_found);
    RUN(a_move_into_a_frame_of_another_size_is_found);
    RUN(rows_that_change_the_height_are_found);
    RUN(rows_in_a_frame_of_one_height_are_found_before_a_shift);
    RUN(an_enlargement_is_found_on_either_side_even_when_cropped);
    RUN(a_scene_drawn_at_twice_the_density_is_nearly_always_an_enlargement);
    RUN(a_move_by_part_of_a_pixel_nearly_always_lies_on_edges);
    RUN(one_wrong_pixel_off_the_edges_takes_that_cause_away);
    RUN(a_corner_of_a_gradient_is_no_edge);
    RUN(text_with_other_antialiasing_lies_on_edges_and_text_in_another_colour_does_not);
    RUN(unrelated_pictures_have_no_cause);
    RUN(a_shape_that_grew_appeared_or_vanished_did_not_move);
    RUN(a_cause_of_most_of_the_change_counts_what_it_leaves);
    RUN(a_swap_within_one_part_names_that_part);
    return test_finish();
}
