/* A finding in words. */
#include "base/text.h"
#include "explain/account.h"

#include <inttypes.h>
#include <stdio.h>

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_SAY_COLORS 3

void golden_say(golden_sentence *out, const char *format, ...) {
    const size_t length = strlen(out->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->text + length, out->capacity - length, format, arguments);
    va_end(arguments);
}

void golden_say_count(golden_sentence *out, uint64_t count, const char *noun) {
    golden_say(out, "%s %s%s", golden_grouped(count).text, noun, count == 1 ? "" : "s");
}

static void golden_say_box(golden_sentence *out, golden_box box, const char *noun) {
    golden_say(out, "%" PRId32 "x%" PRId32 "%s at %" PRId32 ",%" PRId32, golden_box_width(box),
               golden_box_height(box), noun, box.left, box.top);
}

/* "a 12x12 shape at 148,16", or "7 shapes within 300x200 at 8,8". */
static void golden_say_thing(golden_sentence *out, golden_box box, uint64_t places,
                             const char *noun) {
    const int32_t width = golden_box_width(box);
    int32_t leading = width;
    while (leading > 9)
        leading /= 10;
    if (places > 1)
        golden_say(out, "%s%ss within ", golden_grouped(places).text, noun);
    else
        golden_say(out, leading == 8 || width == 11 || width == 18 ? "an " : "a ");
    golden_say_box(out, box, places > 1 ? "" : noun);
}

static void golden_say_distance(golden_sentence *out, int32_t hundredths, const char *back,
                                const char *on) {
    const int32_t tenths = (golden_abs(hundredths) + 5) / 10;
    if (tenths % 10)
        golden_say(out, "%" PRId32 ".%" PRId32 " pixels", tenths / 10, tenths % 10);
    else
        golden_say_count(out, (uint64_t)tenths / 10, "pixel");
    golden_say(out, " %s", hundredths < 0 ? back : on);
}

void golden_say_move(golden_sentence *out, int32_t dx100, int32_t dy100) {
    golden_say(out, " moved ");
    if (dx100)
        golden_say_distance(out, dx100, "left", "right");
    golden_say(out, "%s", dx100 && dy100 ? " and " : "");
    if (dy100)
        golden_say_distance(out, dy100, "up", "down");
}

/* Whether lining up has moved the middle of a box. */
static bool golden_box_was_carried(const golden_account *account, golden_box box) {
    const int32_t middles[] = {(box.left + box.right) / 2, (box.top + box.bottom) / 2};
    return (account->origins[0] && account->origins[0][middles[0]] != middles[0]) ||
           (account->origins[1] && account->origins[1][middles[1]] != middles[1]);
}

/* The box of what moved, where it was: the changed pixels span both its places. */
static void golden_say_shift(golden_sentence *out, const golden_finding *finding) {
    const int32_t dx = finding->change.dx100 / 100, dy = finding->change.dy100 / 100;
    const golden_box all = finding->reach;
    const golden_box was = {all.left - GOLDEN_MIN(dx, 0), all.top - GOLDEN_MIN(dy, 0),
                            all.right - GOLDEN_MAX(dx, 0), all.bottom - GOLDEN_MAX(dy, 0)};
    golden_say_thing(out, was.left < was.right && was.top < was.bottom ? was : all, finding->places,
                     " part");
    golden_say_move(out, finding->change.dx100, finding->change.dy100);
}

static void golden_say_recolor(golden_sentence *out, const golden_finding *finding) {
    const golden_change *change = &finding->change;
    if (finding->loose) {
        golden_say_thing(out, finding->box, finding->places, " part");
        golden_say(out, " %s, such as from %s to %s",
                   finding->sign > 0   ? "became lighter"
                   : finding->sign < 0 ? "became darker"
                                       : "changed colour",
                   golden_color_text_of(change->colors[0].from).text,
                   golden_color_text_of(change->colors[0].to).text);
        return;
    }
    const size_t named = GOLDEN_MIN(change->ncolors, GOLDEN_SAY_COLORS);
    for (size_t i = 0; i < named; i++) {
        const golden_recolor pair = change->colors[i];
        golden_say(out, "%s%s %s%s", i ? ", " : "", golden_color_text_of(pair.from).text,
                   pair.from == pair.to ? "changed by less than a level" : "became ",
                   pair.from == pair.to ? "" : golden_color_text_of(pair.to).text);
    }
    if (change->ncolors > named) {
        golden_say(out, ", and ");
        golden_say_count(out, change->ncolors - named, "more colour");
        golden_say(out, " changed,");
    }
    golden_say(out, " in ");
    golden_say_count(out, change->pixels, "pixel");
    golden_say(out, " within ");
    golden_say_box(out, finding->box, "");
}

static void golden_say_lines(golden_sentence *out, const golden_finding *finding) {
    const golden_cause_kind kind = finding->change.kind;
    const bool rows = kind == GOLDEN_CAUSE_ROWS_INSERTED || kind == GOLDEN_CAUSE_ROWS_REMOVED;
    const bool inserted =
        kind == GOLDEN_CAUSE_ROWS_INSERTED || kind == GOLDEN_CAUSE_COLUMNS_INSERTED;
    const uint32_t count = finding->change.count;
    const uint32_t at = rows ? finding->change.y : finding->change.x;
    if (finding->loose) {
        golden_say(out, "the picture %s ", inserted ? "gained" : "lost");
        golden_say_count(out, count, rows ? "row" : "column");
        golden_say(out, ", perhaps near %s=%" PRIu32, rows ? "y" : "x", at);
        return;
    }
    golden_say_count(out, count, rows ? "row" : "column");
    golden_say(out, " %s %s at %s=%" PRIu32, count == 1 ? "was" : "were",
               inserted ? "inserted" : "removed", rows ? "y" : "x", at);
    if (finding->whole)
        golden_say(out, ", the %s of the picture", rows ? "bottom" : "right edge");
    else
        golden_say(out, ", and the rest moved %s",
                   rows ? (inserted ? "down" : "up") : (inserted ? "right" : "left"));
}

static void golden_say_resize(golden_sentence *out, const golden_finding *finding) {
    const golden_box was = finding->was, now = finding->now;
    if (!golden_box_area(was)) {
        golden_say(out, "the edge of a shape, in ");
        golden_say_box(out, finding->box, "");
        golden_say(out, ",");
        golden_say_move(out, finding->edge100.x, finding->edge100.y);
        return;
    }
    const int32_t wider = golden_box_width(now) - golden_box_width(was);
    const int32_t taller = golden_box_height(now) - golden_box_height(was);
    golden_say_thing(out, was, 1, " shape");
    golden_say(out, " %s %" PRId32 "x%" PRId32,
               wider >= 0 && taller >= 0   ? "grew to"
               : wider <= 0 && taller <= 0 ? "shrank to"
                                           : "became",
               golden_box_width(now), golden_box_height(now));
    if (now.left != was.left || now.top != was.top)
        golden_say(out, " at %" PRId32 ",%" PRId32, now.left, now.top);
}

/* The kinds that hold for a whole picture, or for a part. */
static void golden_say_rule(golden_sentence *out, const golden_account *account,
                            const golden_finding *finding) {
    const golden_change *change = &finding->change;
    const char *side = change->of_expected ? "expected" : "actual";
    if (!finding->whole) {
        golden_say(out, "within ");
        golden_say_box(out, finding->box, "");
        golden_say(out, ", ");
    }
    if (change->kind == GOLDEN_CAUSE_FLIP_VERTICAL)
        golden_say(out, "the picture is upside down%s",
                   finding->whole ? ", as if read back bottom-up" : "");
    else if (change->kind == GOLDEN_CAUSE_SWAP_RED_BLUE)
        golden_say(out, "red and blue are swapped, as if BGRA were taken for RGBA");
    else if (change->kind == GOLDEN_CAUSE_PREMULTIPLIED)
        golden_say(out, "the %s picture has alpha multiplied into its colours", side);
    else if (change->kind == GOLDEN_CAUSE_ALPHA_ONLY)
        golden_say(out, "the colours agree, and only alpha differs");
    else if (change->kind == GOLDEN_CAUSE_INVISIBLE)
        golden_say(out, "colour under alpha 0 differs, which nobody sees");
    else if (change->kind == GOLDEN_CAUSE_SCALE)
        golden_say(out, "the %s picture is %sthe %s one enlarged %" PRIu32 " times", side,
                   account->evidence->same_size ? "the top left of " : "",
                   change->of_expected ? "actual" : "expected", change->factor);
    else
        golden_say(out, "the actual picture is blank: every %spixel is %s",
                   account->evidence->result->masked ? "compared " : "",
                   golden_color_text_of(change->color).text);
}

static void golden_say_noise(golden_sentence *out, const golden_finding *finding) {
    const bool edges = finding->change.kind == GOLDEN_CAUSE_EDGES;
    const bool one = finding->change.pixels == 1;
    golden_say_count(out, finding->change.pixels, "pixel");
    if (finding->whole) {
        golden_say(out, " %s off by a few levels: the %s picture has only the colours of RGB565",
                   one ? "is" : "are", finding->change.of_expected ? "expected" : "actual");
    } else if (edges) {
        golden_say(out, " on %s antialiased differently", one ? "an edge is" : "edges are");
    } else {
        golden_say(out, " %s off by %s", one ? "is" : "are",
                   finding->worst > 1 && !one ? "up to " : "");
        golden_say_count(out, (uint64_t)GOLDEN_MAX(finding->worst, 1), "level");
        golden_say(out, ", as from rounding or dither");
    }
}

void golden_say_finding(golden_sentence *out, const golden_account *account,
                        const golden_finding *finding) {
    const bool many = finding->places > 1;
    switch (finding->change.kind) {
    case GOLDEN_CAUSE_SHIFT:
        golden_say_shift(out, finding);
        if (golden_box_was_carried(account, finding->box))
            golden_say(out, ", relative to the rest");
        break;
    case GOLDEN_CAUSE_RECOLOR:
        golden_say_recolor(out, finding);
        break;
    case GOLDEN_CAUSE_ROWS_INSERTED:
    case GOLDEN_CAUSE_ROWS_REMOVED:
    case GOLDEN_CAUSE_COLUMNS_INSERTED:
    case GOLDEN_CAUSE_COLUMNS_REMOVED:
        golden_say_lines(out, finding);
        break;
    case GOLDEN_CAUSE_RESIZED:
        golden_say_resize(out, finding);
        break;
    case GOLDEN_CAUSE_EDGES:
    case GOLDEN_CAUSE_ROUNDING:
        golden_say_noise(out, finding);
        break;
    case GOLDEN_CAUSE_ADDED:
    case GOLDEN_CAUSE_REMOVED:
        golden_say_thing(out, finding->box, finding->places, " shape");
        golden_say(out, " %s %s", many ? "were" : "was",
                   finding->change.kind == GOLDEN_CAUSE_ADDED ? "added" : "removed");
        break;
    case GOLDEN_CAUSE_WEIGHT:
        golden_say(out, "the text or lines in ");
        golden_say_thing(out, finding->box, finding->places, " part");
        golden_say(out, " became %s", finding->sign > 0 ? "bolder" : "thinner");
        if (finding->thin)
            golden_say(out, " or %s in colour", finding->sign > 0 ? "stronger" : "fainter");
        break;
    case GOLDEN_CAUSE_NUDGED:
        golden_say(out, "the shapes in ");
        golden_say_thing(out, finding->box, finding->places, " part");
        golden_say(out, " moved or bent a little, most by ");
        golden_say_count(out, (uint64_t)finding->worst, "pixel");
        golden_say(out, " or less");
        break;
    case GOLDEN_CAUSE_REPLACED:
        if (golden_box_area(finding->box) == 1) {
            golden_say(out, "the pixel at %" PRId32 ",%" PRId32 " changed", finding->box.left,
                       finding->box.top);
            break;
        }
        golden_say_thing(out, finding->box, finding->places, " part");
        golden_say(out, " %s drawn differently", many ? "are" : "is");
        break;
    default:
        golden_say_rule(out, account, finding);
    }
}

#endif
