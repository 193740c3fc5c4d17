/* The flags that decide a verdict. */
#include "common/limits.h"

#include "base/base.h"
#include "os/os.h"

enum {
    TOOL_LIMIT_TOLERANCE,
    TOOL_LIMIT_STRAYS,
    TOOL_LIMIT_AREA,
    TOOL_LIMIT_EXACT,
    TOOL_LIMIT_MASK,
    TOOL_LIMIT_MASK_IMAGE,
    TOOL_LIMIT_IGNORE_INVISIBLE,
    TOOL_LIMIT_FIRST_FRAME,
    TOOL_LIMIT_PIXELS
};

#define TOOL_MASK_NBYTES_MAX ((size_t)1 << 30)

static const tool_option tool_limit_options[] = {
    {TOOL_LIMIT_TOLERANCE, 0, "tolerance", "N",
     "a pixel with a channel off by more than N levels is a stray (default: 2)"},
    {TOOL_LIMIT_STRAYS, 0, "strays", "N|P%", "strays allowed (default: 0)"},
    {TOOL_LIMIT_AREA, 0, "area", "N|P%", "differing pixels allowed (default: 2%)"},
    {TOOL_LIMIT_EXACT, 0, "exact", NULL, "set all three limits to 0"},
    {TOOL_LIMIT_MASK, 0, "mask", "X,Y,W,H", "leave a rectangle out; may be repeated"},
    {TOOL_LIMIT_MASK_IMAGE, 0, "mask-image", "FILE",
     "leave out where FILE is neither black nor transparent"},
    {TOOL_LIMIT_IGNORE_INVISIBLE, 0, "ignore-invisible", NULL,
     "two pixels of alpha 0 are equal, whatever their colour"},
    {TOOL_LIMIT_FIRST_FRAME, 0, "first-frame", NULL, "read the still image of an animated PNG"},
    {TOOL_LIMIT_PIXELS, 0, "pixel-limit", "N", "the most pixels in an image (default: 268435456)"},
};

static golden_status tool_limits_add_mask(tool_limits *limits, const char *text,
                                          golden_error *error) {
    golden_rect rect;
    golden_status status = golden_parse_rect(text, &rect, error);
    if (status != GOLDEN_OK)
        return status;
    golden_buffer_append(&limits->masks, &rect, sizeof rect);
    if (limits->masks.failed)
        return GOLDEN_FAIL_MEMORY(error);
    const void *masks = limits->masks.data;
    limits->options.masks = masks;
    limits->options.nmasks++;
    return GOLDEN_OK;
}

static golden_status tool_limits_apply(void *context, int id, const char *value,
                                       golden_error *error) {
    tool_limits *limits = context;
    golden_options *options = &limits->options;
    limits->given = true;
    switch (id) {
    case TOOL_LIMIT_TOLERANCE:
        return golden_parse_tolerance(value, &options->limits.tolerance, error);
    case TOOL_LIMIT_STRAYS:
        return golden_parse_budget(value, &options->limits.strays, error);
    case TOOL_LIMIT_AREA:
        return golden_parse_budget(value, &options->limits.area, error);
    case TOOL_LIMIT_EXACT:
        options->limits = (golden_limits)GOLDEN_EXACT_LIMITS;
        return GOLDEN_OK;
    case TOOL_LIMIT_MASK:
        return tool_limits_add_mask(limits, value, error);
    case TOOL_LIMIT_MASK_IMAGE:
        if (limits->mask_path)
            return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "there can be only one mask image");
        limits->mask_path = value;
        limits->mask_image = golden_from_file(value);
        options->mask_image = &limits->mask_image;
        return GOLDEN_OK;
    case TOOL_LIMIT_IGNORE_INVISIBLE:
        options->ignore_invisible = true;
        return GOLDEN_OK;
    case TOOL_LIMIT_FIRST_FRAME:
        options->first_frame = true;
        return GOLDEN_OK;
    default:
        return tool_parse_number(value, 1, UINT64_MAX, &options->pixel_limit, error);
    }
}

tool_option_group tool_limits_group(tool_limits *limits) {
    *limits = (tool_limits){.options = golden_defaults()};
    return (tool_option_group){"Limits", tool_limit_options, GOLDEN_COUNT(tool_limit_options),
                               tool_limits_apply, limits};
}

golden_status tool_limits_load_mask(tool_limits *limits, golden_error *error) {
    if (limits->mask_image.kind != GOLDEN_INPUT_FILE)
        return GOLDEN_OK;
    golden_buffer *bytes = &limits->mask_bytes;
    golden_status status = golden_file_load(limits->mask_path, TOOL_MASK_NBYTES_MAX, bytes, error);
    if (status != GOLDEN_OK)
        return status;
    limits->mask_image = golden_from_memory(golden_buffer_text(bytes), bytes->nbytes);
    limits->mask_image.name = limits->mask_path;
    return GOLDEN_OK;
}

void tool_limits_free(tool_limits *limits) {
    golden_buffer_free(&limits->masks);
    golden_buffer_free(&limits->mask_bytes);
}
