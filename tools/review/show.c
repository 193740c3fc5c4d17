/* Laying out expected, actual and diff on a terminal. */
#include "review/show.h"

#include "base/base.h"
#include "review/panels.h"

#define SHOW_GAP 2        /* columns between panels */
#define SHOW_PANEL_MIN 9  /* columns: the longest label and a blank */
#define SHOW_SPARE_ROWS 8 /* left for the figures above the pictures and a question below */
#define SHOW_ROWS_MIN 8   /* used however low the terminal is */
#define SHOW_ROWS_MAX 44  /* so that a tall terminal keeps some history in sight */
#define SHOW_COLUMNS_MAX 300

typedef struct show_job {
    golden_buffer *out;
    const tool_screen *screen;
    golden_image pictures[TOOL_PANELS];
    golden_size size; /* covers both sides */
    golden_rect change, worst_pixel;
    unsigned first, npanels;
} show_job;

typedef struct show_layout {
    tool_crop crop;
    unsigned across; /* panels on one line: all of them, or 1 */
} show_layout;

/* ---- Reading --------------------------------------------------------------------------------- */

/* Leaves `npanels` 0 when no pixel differs. */
static golden_status show_compare(show_job *job, golden_input expected, golden_input actual,
                                  golden_options options, golden_error *error) {
    /* With no area allowed, a change within the limits gets a diff image too. */
    options.limits.area = (golden_budget)GOLDEN_PIXELS(0);
    options.diff_style = GOLDEN_DIFF_CONTEXT;
    golden_bytes png;
    golden_result result;
    if (golden_diff(expected, actual, &options, &png, &result))
        return GOLDEN_OK;
    if (result.verdict == GOLDEN_ERROR)
        return GOLDEN_FAIL(error, result.error.status, "%s", result.error.message);

    golden_image *diff = &job->pictures[TOOL_PANEL_DIFF];
    golden_status status =
        golden_decode(golden_from_memory(png.data, png.nbytes), &options, diff, NULL, error);
    golden_bytes_free(&png);
    job->npanels = TOOL_PANELS;
    job->size = (golden_size){diff->width, diff->height};
    job->change = (golden_rect){0, 0, diff->width, diff->height};
    if (result.verdict != GOLDEN_SIZE_MISMATCH) {
        job->change = result.box;
        job->worst_pixel = (golden_rect){result.worst_x, result.worst_y, 1, 1};
    }
    if (!status)
        status =
            golden_decode(expected, &options, &job->pictures[TOOL_PANEL_EXPECTED], NULL, error);
    if (!status)
        status = golden_decode(actual, &options, &job->pictures[TOOL_PANEL_ACTUAL], NULL, error);
    return status;
}

static golden_status show_read_new(show_job *job, golden_input actual,
                                   const golden_options *options, golden_error *error) {
    golden_image *image = &job->pictures[TOOL_PANEL_ACTUAL];
    golden_status status = golden_decode(actual, options, image, NULL, error);
    job->first = TOOL_PANEL_ACTUAL;
    job->npanels = 1;
    job->size = (golden_size){image->width, image->height};
    job->change = (golden_rect){0, 0, image->width, image->height};
    return status;
}

/* ---- Layout ---------------------------------------------------------------------------------- */

static bool show_in_blocks(const show_job *job) {
    return job->screen->kind == TOOL_SCREEN_256 || job->screen->kind == TOOL_SCREEN_TRUECOLOR;
}

/* The last column stays empty: some terminals wrap as soon as it is written. */
static uint32_t show_columns(const show_job *job) {
    return GOLDEN_MAX(GOLDEN_MIN(job->screen->columns, SHOW_COLUMNS_MAX), 2) - 1;
}

/* `nrows` counts the caption and the labels too. */
static show_layout show_arrange(const show_job *job, golden_rect subject, uint32_t nrows,
                                unsigned across) {
    golden_size cell = job->screen->cell;
    uint32_t columns = (show_columns(job) - SHOW_GAP * (across - 1)) / across;
    uint32_t rows = GOLDEN_MAX((nrows - 1) / (job->npanels / across), 2) - 1;
    golden_size room = {columns * cell.width, rows * cell.height};
    uint32_t zoom_max = show_in_blocks(job) ? 1 : cell.width;
    return (show_layout){tool_crop_choose(subject, job->size, room, zoom_max), across};
}

/* Side by side, unless the terminal is too narrow or a stack shows the subject larger. */
static show_layout show_choose_layout(const show_job *job, golden_rect subject, uint32_t nrows) {
    show_layout stack = show_arrange(job, subject, nrows, 1);
    if (show_columns(job) + SHOW_GAP < job->npanels * (SHOW_PANEL_MIN + SHOW_GAP))
        return stack;
    show_layout line = show_arrange(job, subject, nrows, job->npanels);
    return stack.crop.shrink < line.crop.shrink ? stack : line;
}

/* ---- Drawing --------------------------------------------------------------------------------- */

static void show_put_caption(const show_job *job, const char *title, const tool_crop *crop) {
    golden_buffer_printf(job->out, "\033[2m%s%ux%u at %u,%u", title, (unsigned)crop->area.width,
                         (unsigned)crop->area.height, (unsigned)crop->area.x,
                         (unsigned)crop->area.y);
    if (crop->zoom > 1)
        golden_buffer_printf(job->out, ", enlarged %ux", (unsigned)crop->zoom);
    if (crop->shrink > 1)
        golden_buffer_printf(job->out, ", reduced %ux", (unsigned)crop->shrink);
    golden_buffer_puts(job->out, "\033[0m\n");
}

/* Draws the panels from `first` on that share a line, under their labels. */
static golden_status show_put_line(const show_job *job, const show_layout *layout, unsigned first,
                                   golden_error *error) {
    static const char *const labels[TOOL_PANELS] = {"expected", "actual", "diff"};
    golden_size cell = job->screen->cell, panel = tool_crop_dots(&layout->crop);
    uint32_t columns = (panel.width + cell.width - 1) / cell.width;
    uint32_t pitch = GOLDEN_MAX(columns, SHOW_PANEL_MIN) + SHOW_GAP;
    golden_frame line = {.width = (pitch * (layout->across - 1) + columns) * cell.width,
                         .height = (panel.height + cell.height - 1) / cell.height * cell.height,
                         .format = GOLDEN_RGBA};
    size_t stride = 4 * (size_t)line.width;
    uint8_t *dots = golden_allocate_zeroed(job->out->allocator, line.height, stride);
    if (!dots)
        return GOLDEN_FAIL_MEMORY(error);
    for (unsigned i = 0; i < layout->across; i++) {
        golden_buffer_printf(job->out, "%-*s", i + 1 < layout->across ? (int)pitch : 0,
                             job->npanels == 1 ? "new" : labels[first + i]);
        tool_panel_paint(job->pictures, (tool_panel)(first + i), &layout->crop,
                         GOLDEN_MAX(cell.width, 2), dots + 4 * (size_t)i * pitch * cell.width,
                         stride);
    }
    golden_buffer_putc(job->out, '\n');
    line.pixels = dots;
    golden_status status = tool_screen_draw(job->out, job->screen, line, error);
    golden_release(job->out->allocator, dots);
    return status;
}

static golden_status show_put_view(const show_job *job, const char *title, show_layout layout,
                                   golden_error *error) {
    golden_status status = GOLDEN_OK;
    show_put_caption(job, title, &layout.crop);
    for (unsigned i = 0; !status && i < job->npanels; i += layout.across)
        status = show_put_line(job, &layout, job->first + i, error);
    return status;
}

/* The whole change, and where that leaves little detail, a close-up of its worst pixel. */
static golden_status show_put_views(const show_job *job, golden_error *error) {
    uint32_t nrows = GOLDEN_MAX(job->screen->rows, SHOW_ROWS_MIN + SHOW_SPARE_ROWS);
    nrows = GOLDEN_MIN(nrows - SHOW_SPARE_ROWS, SHOW_ROWS_MAX);
    show_layout whole = show_choose_layout(job, job->change, nrows);
    if (whole.crop.shrink <= 2 || job->worst_pixel.width == 0 || nrows < 2 * SHOW_ROWS_MIN)
        return show_put_view(job, "", whole, error);

    uint32_t close_rows = GOLDEN_MAX(nrows / 3, SHOW_ROWS_MIN);
    whole = show_choose_layout(job, job->change, nrows - close_rows);
    golden_status status = show_put_view(job, "", whole, error);
    if (status)
        return status;
    return show_put_view(job, "close-up: ", show_choose_layout(job, job->worst_pixel, close_rows),
                         error);
}

golden_status tool_show_on(golden_buffer *out, const tool_screen *screen, golden_input expected,
                           golden_input actual, const golden_options *options,
                           golden_error *error) {
    if (screen->kind == TOOL_SCREEN_NONE)
        return GOLDEN_OK;
    golden_buffer drawing = {.allocator = out->allocator};
    show_job job = {.out = &drawing, .screen = screen};
    golden_status status =
        expected.kind == GOLDEN_INPUT_NONE
            ? show_read_new(&job, actual, options, error)
            : show_compare(&job, expected, actual, options ? *options : golden_defaults(), error);
    if (!status && job.npanels > 0)
        status = show_put_views(&job, error);
    if (!status && !drawing.failed)
        golden_buffer_append(out, drawing.data, drawing.nbytes);
    if (!status && (drawing.failed || out->failed))
        status = GOLDEN_FAIL_MEMORY(error);
    for (unsigned i = 0; i < TOOL_PANELS; i++)
        golden_image_free(&job.pictures[i]);
    golden_buffer_free(&drawing);
    return status;
}

golden_status tool_show(golden_buffer *out, golden_input expected, golden_input actual,
                        const golden_options *options, golden_error *error) {
    tool_screen screen;
    golden_status status = tool_screen_detect(&screen, error);
    return status ? status : tool_show_on(out, &screen, expected, actual, options, error);
}
