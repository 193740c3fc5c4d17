/* Reading the pictures of one failure, explaining them, and lining them up. */
#include "review/pictures.h"

#include "base/base.h"
#include "review/lineup.h"

#include <string.h>

static golden_size pictures_size_of(const golden_image *image) {
    return (golden_size){image->width, image->height};
}

/* Makes the diff panel, or leaves it zeroed when no pixel differs. */
static golden_status pictures_compare(tool_pictures *pictures, golden_input expected,
                                      golden_input actual, golden_options options,
                                      golden_error *error) {
    /* With no area allowed, a change within the limits gets a diff image too. */
    options.limits.area = (golden_budget)GOLDEN_PIXELS(0);
    options.diff_style = GOLDEN_DIFF_CONTEXT;
    golden_image *diff = &pictures->panels[TOOL_PANEL_DIFF];
    golden_image_free(diff);
    golden_bytes png;
    golden_result result;
    if (golden_diff(expected, actual, &options, &png, &result))
        return GOLDEN_OK;
    if (result.verdict == GOLDEN_ERROR)
        return GOLDEN_FAIL(error, result.error.status, "%s", result.error.message);

    const golden_status status =
        golden_decode(golden_from_memory(png.data, png.nbytes), &options, diff, NULL, error);
    golden_bytes_free(&png);
    pictures->size = pictures_size_of(diff);
    pictures->changed = (golden_rect){0, 0, diff->width, diff->height};
    if (result.verdict != GOLDEN_SIZE_MISMATCH) {
        pictures->changed = result.box;
        pictures->worst_pixel = (golden_rect){result.worst_x, result.worst_y, 1, 1};
    }
    return status;
}

/* Opaque stripes of two greys. A transparent gap would equal inserted rows that are transparent. */
static void pictures_hatch(uint8_t *pixels, golden_size size, size_t unit) {
    for (uint32_t y = 0; y < size.height; y++) {
        for (uint32_t x = 0; x < size.width; x++, pixels += unit) {
            memset(pixels, (x + y) % 6 ? 0x8a : 0xc8, unit);
            memset(pixels + unit / 4 * 3, 0xff, unit / 4);
        }
    }
}

/* Replaces an image by one of `size`, in which its gaps are hatched. */
static golden_status pictures_spread(golden_image *image, const tool_spread *spread,
                                     golden_size size, golden_error *error) {
    const size_t unit = image->format == GOLDEN_RGBA16 ? 8 : 4;
    uint8_t *pixels = golden_allocate(&image->allocator, (uint64_t)size.width * size.height, unit);
    if (!pixels)
        return GOLDEN_FAIL_MEMORY(error);
    pictures_hatch(pixels, size, unit);
    const tool_gaps *gaps = &spread->columns;
    for (uint32_t y = 0; y < image->height; y++) {
        const uint8_t *row = image->pixels + unit * y * image->width;
        uint8_t *lined = pixels + unit * tool_gaps_place(&spread->rows, y) * size.width;
        for (size_t i = 0; i <= gaps->ngaps; i++) {
            const uint32_t start = i > 0 ? gaps->items[i - 1].before : 0;
            const uint32_t end = i < gaps->ngaps ? gaps->items[i].before : image->width;
            if (end > start)
                memcpy(lined + unit * tool_gaps_place(gaps, start), row + unit * start,
                       unit * (end - start));
        }
    }
    golden_release(&image->allocator, image->pixels);
    *image = (golden_image){pixels, size.width, size.height, image->format, image->allocator};
    return GOLDEN_OK;
}

static golden_status pictures_line_up(tool_pictures *pictures, const tool_lineup *lineup,
                                      golden_options options, golden_error *error) {
    golden_image *expected = &pictures->panels[TOOL_PANEL_EXPECTED];
    golden_image *actual = &pictures->panels[TOOL_PANEL_ACTUAL];
    golden_status status = pictures_spread(expected, &lineup->expected, lineup->size, error);
    if (!status)
        status = pictures_spread(actual, &lineup->actual, lineup->size, error);
    if (status)
        return status;
    pictures->lined_up = true;
    pictures->size = lineup->size;
    pictures->changed = (golden_rect){0, 0, lineup->size.width, lineup->size.height};
    memcpy(pictures->boxes, lineup->boxes, sizeof pictures->boxes);
    /* The masks were placed for the pictures as they lie, and the limit has been met by those. */
    options.nmasks = 0;
    options.mask_image = NULL;
    options.pixel_limit = (uint64_t)lineup->size.width * lineup->size.height;
    status = pictures_compare(pictures, golden_from_frame(golden_image_frame(expected)),
                              golden_from_frame(golden_image_frame(actual)), options, error);
    /* The worst pixel would be one in a gap. */
    pictures->worst_pixel = (golden_rect){0, 0, 0, 0};
    return status;
}

static golden_status pictures_read_pair(tool_pictures *pictures, golden_input expected,
                                        golden_input actual, const golden_options *options,
                                        golden_error *error) {
    golden_image *panels = pictures->panels;
    golden_status status = pictures_compare(pictures, expected, actual, *options, error);
    if (status || !panels[TOOL_PANEL_DIFF].pixels)
        return status;
    pictures->npanels = TOOL_PANELS;
    status = golden_explain(expected, actual, options, &pictures->explanation, error);
    if (!status)
        status = golden_decode(expected, options, &panels[TOOL_PANEL_EXPECTED], NULL, error);
    if (!status)
        status = golden_decode(actual, options, &panels[TOOL_PANEL_ACTUAL], NULL, error);
    if (status)
        return status;

    tool_lineup lineup;
    if (tool_lineup_of(&pictures->explanation, pictures_size_of(&panels[TOOL_PANEL_EXPECTED]),
                       pictures_size_of(&panels[TOOL_PANEL_ACTUAL]), &lineup))
        return pictures_line_up(pictures, &lineup, *options, error);
    for (size_t i = 0; i < pictures->explanation.nchanges; i++)
        pictures->boxes[i] = pictures->explanation.changes[i].box;
    return GOLDEN_OK;
}

golden_status tool_pictures_read(tool_pictures *pictures, golden_input expected,
                                 golden_input actual, const golden_options *options,
                                 golden_error *error) {
    const golden_options given = options ? *options : golden_defaults();
    memset(pictures, 0, sizeof *pictures);
    if (expected.kind != GOLDEN_INPUT_NONE)
        return pictures_read_pair(pictures, expected, actual, &given, error);
    golden_image *image = &pictures->panels[TOOL_PANEL_ACTUAL];
    const golden_status status = golden_decode(actual, &given, image, NULL, error);
    pictures->npanels = 1;
    pictures->size = pictures_size_of(image);
    pictures->changed = (golden_rect){0, 0, image->width, image->height};
    return status;
}

void tool_pictures_free(tool_pictures *pictures) {
    for (unsigned i = 0; i < TOOL_PANELS; i++)
        golden_image_free(&pictures->panels[i]);
}
