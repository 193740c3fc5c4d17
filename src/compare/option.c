/* The table of options: reading their values, and spelling them for whoever must type them. */
#include "compare/option.h"
#include "base/error.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

#define GOLDEN_FIELD(field, record, type) #field, record, type, offsetof(golden_options, field)

const golden_option golden_option_table[GOLDEN_OPTION_COUNT] = {
    {"tolerance", GOLDEN_FIELD(limits.tolerance, "tolerance", GOLDEN_TAKES_LEVELS), "N",
     "a pixel with a channel off by more than N levels is a stray (default: 2)"},
    {"strays", GOLDEN_FIELD(limits.strays, "stray-budget", GOLDEN_TAKES_BUDGET), "N|P%",
     "strays allowed (default: 0)"},
    {"area", GOLDEN_FIELD(limits.area, "area-budget", GOLDEN_TAKES_BUDGET), "N|P%",
     "differing pixels allowed (default: 2%)"},
    {"exact", GOLDEN_FIELD(limits, "", GOLDEN_TAKES_SWITCH), "", "set all three limits to 0"},
    {"mask", GOLDEN_FIELD(masks, "", GOLDEN_TAKES_STORAGE), "X,Y,W,H",
     "leave a rectangle out; may be repeated"},
    {"mask-image", GOLDEN_FIELD(mask_image, "", GOLDEN_TAKES_STORAGE), "FILE",
     "leave out where FILE is neither black nor transparent"},
    {"ignore-antialiasing",
     GOLDEN_FIELD(ignore_antialiasing, "ignore-antialiasing", GOLDEN_TAKES_SWITCH), "",
     "forgive what two rasterisers of the same shapes disagree on"},
    {"ignore-invisible", GOLDEN_FIELD(ignore_invisible, "ignore-invisible", GOLDEN_TAKES_SWITCH),
     "", "two pixels of alpha 0 are equal, whatever their colour"},
    {"premultiplied", GOLDEN_FIELD(premultiplied, "premultiplied", GOLDEN_TAKES_SWITCH), "",
     "compare colours with their alpha multiplied in"},
    {"first-frame", GOLDEN_FIELD(first_frame, "first-frame", GOLDEN_TAKES_SWITCH), "",
     "read the still image of an animated PNG"},
    {"pixel-limit", GOLDEN_FIELD(pixel_limit, "pixel-limit", GOLDEN_TAKES_NUMBER), "N",
     "the most pixels in an image (default: 268435456)"},
};

const golden_option *golden_option_named(const char *name) {
    for (size_t i = 0; i < GOLDEN_OPTION_COUNT; i++)
        if (strcmp(name, golden_option_table[i].name) == 0)
            return &golden_option_table[i];
    return NULL;
}

golden_status golden_parse_switch(const char *text, bool *on, golden_error *error) {
    static const char words[][6] = {"off", "on", "no", "yes", "false", "true", "0", "1"};
    for (size_t i = 0; i < GOLDEN_COUNT(words); i++) {
        if (strcmp(text, words[i]) == 0) {
            *on = i % 2 == 1;
            return GOLDEN_OK;
        }
    }
    return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "'%s' is neither on nor off", text);
}

golden_status golden_option_set(const golden_option *option, const char *text,
                                golden_options *options, golden_error *error) {
    void *field = (char *)options + option->offset;
    if (option->type == GOLDEN_TAKES_LEVELS)
        return golden_parse_tolerance(text, field, error);
    if (option->type == GOLDEN_TAKES_BUDGET)
        return golden_parse_budget(text, field, error);
    if (option->type == GOLDEN_TAKES_NUMBER) {
        uint64_t *number = field;
        if (golden_parse_count(text, UINT64_MAX, number) && *number > 0)
            return GOLDEN_OK;
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "'%s' is not a whole number above 0", text);
    }
    bool on = true;
    const golden_status status = text ? golden_parse_switch(text, &on, error) : GOLDEN_OK;
    if (option == &golden_option_table[GOLDEN_OPTION_EXACT])
        options->limits = on ? (golden_limits)GOLDEN_EXACT_LIMITS : golden_defaults().limits;
    else
        *(bool *)field = on;
    return status;
}

void golden_put_option(golden_buffer *out, golden_spelling spelling, golden_option_id id,
                       uint64_t value) {
    const golden_option *option = &golden_option_table[id];
    const bool is_switch = option->type == GOLDEN_TAKES_SWITCH, as_key = spelling == GOLDEN_AS_KEY;
    if (spelling != GOLDEN_AS_FIELD) {
        golden_buffer_printf(out, "%s%s", as_key ? "@" : "--", option->name);
        if (!is_switch)
            golden_buffer_printf(out, "%c%" PRIu64, as_key ? '=' : ' ', value);
    } else if (is_switch) {
        golden_buffer_printf(out, ".%s = true", option->field);
    } else if (option->type == GOLDEN_TAKES_BUDGET) {
        golden_buffer_printf(out, ".%s = (golden_budget)GOLDEN_PIXELS(%" PRIu64 ")", option->field,
                             value);
    } else {
        golden_buffer_printf(out, ".%s = %" PRIu64, option->field, value);
    }
}

void golden_put_mask_option(golden_buffer *out, golden_spelling spelling, golden_rect box) {
    static const char starts[][12] = {"--mask ", "@mask=", "the mask {"};
    const char *comma = spelling == GOLDEN_AS_FIELD ? ", " : ",";
    golden_buffer_printf(out, "%s%" PRIu32 "%s%" PRIu32 "%s%" PRIu32 "%s%" PRIu32 "%s",
                         starts[spelling], box.x, comma, box.y, comma, box.width, comma, box.height,
                         spelling == GOLDEN_AS_FIELD ? "}" : "");
}
