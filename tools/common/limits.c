/* The flags that decide a verdict. */
#include "common/limits.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"

#define TOOL_MASK_NBYTES_MAX ((size_t)1 << 30)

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
    const unsigned gates =
        1U << GOLDEN_OPTION_TOLERANCE | 1U << GOLDEN_OPTION_STRAYS | 1U << GOLDEN_OPTION_AREA;
    tool_limits *limits = context;
    if (id == GOLDEN_OPTION_EXACT && limits->given & gates)
        tool_warning("--exact overrides the limits before it; give them after it to keep them");
    limits->given |= 1U << id;
    if (id == GOLDEN_OPTION_MASK)
        return tool_limits_add_mask(limits, value, error);
    if (id != GOLDEN_OPTION_MASK_IMAGE)
        return golden_option_set(&golden_option_table[id], value, &limits->options, error);
    if (limits->mask_path)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "there can be only one mask image");
    limits->mask_path = value;
    limits->mask_image = golden_from_file(value);
    limits->options.mask_image = &limits->mask_image;
    return GOLDEN_OK;
}

tool_option_group tool_limits_group(tool_limits *limits) {
    *limits = (tool_limits){.options = golden_defaults()};
    for (int id = 0; id < GOLDEN_OPTION_COUNT; id++) {
        const golden_option *option = &golden_option_table[id];
        limits->flags[id] =
            (tool_option){id, 0, option->name, *option->value ? option->value : NULL, option->help};
    }
    return (tool_option_group){"Limits", limits->flags, GOLDEN_OPTION_COUNT, tool_limits_apply,
                               limits};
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
