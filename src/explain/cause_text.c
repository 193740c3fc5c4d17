/* A cause as one line of text. */
#include "base/text.h"
#include "explain/cause.h"

#include <inttypes.h>
#include <stdio.h>

#define GOLDEN_CAUSE_COLORS_NAMED 3

static void golden_cause_say(golden_cause *cause, const char *format, ...) GOLDEN_PRINTF(2, 3);
static void golden_cause_say(golden_cause *cause, const char *format, ...) {
    const size_t length = strlen(cause->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause->text + length, sizeof cause->text - length, format, arguments);
    va_end(arguments);
}

static void golden_cause_say_count(golden_cause *cause, uint64_t count, const char *noun) {
    golden_cause_say(cause, "%s %s%s", golden_grouped(count).text, noun, count == 1 ? "" : "s");
}

static void golden_cause_say_color(golden_cause *cause, golden_color color) {
    golden_cause_say(cause, "%s", golden_color_text_of(color).text);
}

static void golden_cause_say_recolor(golden_cause *cause) {
    const size_t named = GOLDEN_MIN(cause->ncolors, GOLDEN_CAUSE_COLORS_NAMED);
    for (size_t i = 0; i < named; i++) {
        const golden_recolor *pair = &cause->colors[i];
        golden_cause_say(cause, "%s", i ? ", " : "");
        golden_cause_say_color(cause, pair->from);
        if (pair->from == pair->to) {
            golden_cause_say(cause, " changed by less than a level");
        } else {
            golden_cause_say(cause, " became ");
            golden_cause_say_color(cause, pair->to);
        }
        golden_cause_say(cause, " in ");
        golden_cause_say_count(cause, pair->pixels, "pixel");
    }
    uint64_t rest = 0;
    for (size_t i = named; i < cause->ncolors; i++)
        rest += cause->colors[i].pixels;
    if (rest) {
        golden_cause_say(cause, ", ");
        golden_cause_say_count(cause, cause->ncolors - named, "more colour");
        golden_cause_say(cause, " changed in ");
        golden_cause_say_count(cause, rest, "pixel");
    }
    if (cause->unexplained == 0)
        golden_cause_say(cause, ", and nothing else changed");
}

static void golden_cause_say_shift(golden_cause *cause, bool resized) {
    golden_cause_say(cause, "the %scontent moved ", resized ? "" : "changed ");
    if (cause->dx) {
        golden_cause_say_count(cause, (uint64_t)(cause->dx < 0 ? -cause->dx : cause->dx), "pixel");
        golden_cause_say(cause, " %s%s", cause->dx < 0 ? "left" : "right",
                         cause->dy ? " and " : "");
    }
    if (cause->dy) {
        golden_cause_say_count(cause, (uint64_t)(cause->dy < 0 ? -cause->dy : cause->dy), "pixel");
        golden_cause_say(cause, " %s", cause->dy < 0 ? "up" : "down");
    }
    if (resized)
        golden_cause_say(cause, ", in a frame of another size");
}

static void golden_cause_say_rows(const golden_evidence *evidence, uint64_t stayed,
                                  golden_cause *cause) {
    const bool inserted = cause->kind == GOLDEN_CAUSE_ROWS_INSERTED;
    golden_cause_say_count(cause, cause->count, "row");
    golden_cause_say(cause, " %s %s at y=%" PRIu32, cause->count == 1 ? "was" : "were",
                     inserted ? "inserted" : "removed", cause->y);
    if (cause->y == GOLDEN_MIN(evidence->expected.height, evidence->actual.height)) {
        golden_cause_say(cause, ", the bottom of the picture");
        return;
    }
    golden_cause_say(cause, ", and the rest moved %s", inserted ? "down" : "up");
    /* Beside many pixels that are unexplained anyway, a few that stayed are not news. */
    if (stayed > cause->unexplained / 8) {
        golden_cause_say(cause, ", but for ");
        golden_cause_say_count(cause, stayed, "pixel");
        golden_cause_say(cause, " that stayed put");
    }
}

static void golden_cause_say_kind(const golden_evidence *evidence, uint64_t stayed,
                                  golden_cause *cause) {
    const char *side = cause->of_expected ? "expected" : "actual";
    const bool resized = evidence->result.differing == 0;
    switch (cause->kind) {
    case GOLDEN_CAUSE_RECOLOR:
        golden_cause_say_recolor(cause);
        break;
    case GOLDEN_CAUSE_SHIFT:
        golden_cause_say_shift(cause, resized);
        break;
    case GOLDEN_CAUSE_ROWS_INSERTED:
    case GOLDEN_CAUSE_ROWS_REMOVED:
        golden_cause_say_rows(evidence, stayed, cause);
        break;
    case GOLDEN_CAUSE_FLIP_VERTICAL:
        golden_cause_say(cause, "the picture is upside down, as if read back bottom-up");
        break;
    case GOLDEN_CAUSE_SWAP_RED_BLUE:
        golden_cause_say(cause, "red and blue are swapped, as if BGRA were taken for RGBA");
        break;
    case GOLDEN_CAUSE_PREMULTIPLIED:
        golden_cause_say(cause, "the %s picture has alpha multiplied into its colours", side);
        break;
    case GOLDEN_CAUSE_ALPHA_ONLY:
        golden_cause_say(cause, "the colours agree, and only alpha differs");
        break;
    case GOLDEN_CAUSE_INVISIBLE:
        golden_cause_say(cause, "%scolour under alpha 0 differs, which nobody sees",
                         cause->unexplained ? "" : "only ");
        break;
    case GOLDEN_CAUSE_SCALE:
        golden_cause_say(cause, "the %s picture is %sthe %s one enlarged %" PRIu32 " times", side,
                         resized ? "" : "the top left of ",
                         cause->of_expected ? "actual" : "expected", cause->factor);
        break;
    case GOLDEN_CAUSE_BLANK:
        golden_cause_say(cause, "the actual picture is blank: every %spixel is ",
                         evidence->result.masked ? "compared " : "");
        golden_cause_say_color(cause, cause->color);
        break;
    case GOLDEN_CAUSE_EDGES:
        golden_cause_say(cause, "every differing pixel lies on an antialiased edge");
        break;
    default:
        break;
    }
}

void golden_cause_describe(const golden_evidence *evidence, uint64_t stayed, golden_cause *cause) {
    const golden_rect box = cause->within;
    if (box.width)
        golden_cause_say(cause, "within %" PRIu32 "x%" PRIu32 " at %" PRIu32 ",%" PRIu32 ", ",
                         box.width, box.height, box.x, box.y);
    golden_cause_say_kind(evidence, stayed, cause);
    if (cause->unexplained == 0)
        return;
    golden_cause_say(cause, "; that leaves ");
    golden_cause_say_count(cause, cause->unexplained, "pixel");
    golden_cause_say(cause, " unexplained");
    if (evidence->result.differing)
        golden_cause_say(cause, " (%s of the change)",
                         golden_share_of(cause->unexplained, evidence->result.differing).text);
}
