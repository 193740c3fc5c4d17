/* Laying out expected, actual and diff on a terminal. */
#include "review/show.h"

#include "base/base.h"

#define SHOW_GAP 2         /* columns between panels */
#define SHOW_PANEL_MIN 9   /* columns: the longest label and a blank */
#define SHOW_SPARE_ROWS 8  /* left for the figures above the pictures and a question below */
#define SHOW_ROWS_MIN 8    /* used however low the terminal is */
#define SHOW_ROWS_MAX 44   /* so that a tall terminal keeps some history in sight */
#define SHOW_CHANGES_MAX 8 /* as many as a report lists */

typedef struct show_job {
    golden_buffer *out;
    const tool_screen *screen;
    const tool_pictures *pictures;
} show_job;

typedef struct show_layout {
    tool_crop crop;
    unsigned across; /* panels on one line: all of them, or 1 */
} show_layout;

/* ---- Layout ---------------------------------------------------------------------------------- */

static bool show_in_blocks(const show_job *job) {
    return job->screen->kind == TOOL_SCREEN_256 || job->screen->kind == TOOL_SCREEN_TRUECOLOR;
}

/* The last column stays empty: some terminals wrap as soon as it is written. */
static uint32_t show_columns(const show_job *job) {
    return GOLDEN_MAX(GOLDEN_MIN(job->screen->columns, TOOL_SCREEN_COLUMNS_MAX), 2) - 1;
}

/* `nrows` counts the caption and the labels too. */
static show_layout show_arrange(const show_job *job, golden_rect subject, uint32_t nrows,
                                unsigned across) {
    golden_size cell = job->screen->cell;
    uint32_t columns = (show_columns(job) - SHOW_GAP * (across - 1)) / across;
    uint32_t rows = GOLDEN_MAX((nrows - 1) / (job->pictures->npanels / across), 2) - 1;
    golden_size room = {columns * cell.width, rows * cell.height};
    uint32_t zoom_max = show_in_blocks(job) ? 1 : cell.width;
    return (show_layout){tool_crop_choose(subject, job->pictures->size, room, zoom_max), across};
}

/* Side by side, unless the terminal is too narrow or a stack shows the subject larger. */
static show_layout show_choose_layout(const show_job *job, golden_rect subject, uint32_t nrows) {
    show_layout stack = show_arrange(job, subject, nrows, 1);
    if (show_columns(job) + SHOW_GAP < job->pictures->npanels * (SHOW_PANEL_MIN + SHOW_GAP))
        return stack;
    show_layout line = show_arrange(job, subject, nrows, job->pictures->npanels);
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
    golden_buffer_puts(job->out, job->pictures->lined_up ? ", lined up\033[0m\n" : "\033[0m\n");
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
                             job->pictures->npanels == 1 ? "new" : labels[first + i]);
        tool_panel_paint(job->pictures->panels, (tool_panel)(first + i), &layout->crop,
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
    const unsigned npanels = job->pictures->npanels, first = npanels == 1 ? TOOL_PANEL_ACTUAL : 0;
    for (unsigned i = 0; !status && i < npanels; i += layout.across)
        status = show_put_line(job, &layout, first + i, error);
    return status;
}

/* All that changed, and where that leaves little detail, a close-up of the worst pixel. */
static golden_status show_put_all(const show_job *job, uint32_t nrows, golden_error *error) {
    const golden_rect changed = job->pictures->changed, worst = job->pictures->worst_pixel;
    show_layout whole = show_choose_layout(job, changed, nrows);
    if (whole.crop.shrink <= 2 || worst.width == 0 || nrows < 2 * SHOW_ROWS_MIN)
        return show_put_view(job, "", whole, error);

    uint32_t close_rows = GOLDEN_MAX(nrows / 3, SHOW_ROWS_MIN);
    whole = show_choose_layout(job, changed, nrows - close_rows);
    golden_status status = show_put_view(job, "", whole, error);
    if (status)
        return status;
    return show_put_view(job, "close-up: ", show_choose_layout(job, worst, close_rows), error);
}

/* One change under its sentence, in no more rows than it needs: what lies further off would only
 * draw the eye to other changes. */
static golden_status show_put_change(const show_job *job, size_t index, uint32_t nrows,
                                     golden_error *error) {
    const golden_explanation *explanation = &job->pictures->explanation;
    const golden_rect box = job->pictures->boxes[index];
    const size_t start = job->out->nbytes;
    golden_buffer_printf(job->out, "%zu of %s: ", index + 1,
                         golden_grouped(explanation->total_changes).text);
    golden_put_printable(job->out, explanation->changes[index].text);
    const uint32_t nwrapped = (uint32_t)((job->out->nbytes - start) / (show_columns(job) + 1));
    golden_buffer_putc(job->out, '\n');

    const uint32_t most = GOLDEN_MAX(nrows, nwrapped + SHOW_ROWS_MIN) - nwrapped - 1;
    const uint32_t shrink = show_choose_layout(job, box, most).crop.shrink;
    uint32_t enough = GOLDEN_MIN(most, SHOW_ROWS_MIN + 2);
    while (show_choose_layout(job, box, enough).crop.shrink > shrink)
        enough++;
    return show_put_view(job, "", show_choose_layout(job, box, enough), error);
}

/* With several changes, a small view of them all says where they lie, and then each has its own. */
static golden_status show_put_each(const show_job *job, golden_error *error) {
    const size_t nchanges = job->pictures->explanation.nchanges;
    uint32_t nrows = GOLDEN_MAX(job->screen->rows, SHOW_ROWS_MIN + SHOW_SPARE_ROWS);
    nrows = GOLDEN_MIN(nrows - SHOW_SPARE_ROWS, SHOW_ROWS_MAX);
    if (nchanges <= 1)
        return show_put_all(job, nrows, error);
    golden_status status = show_put_all(job, GOLDEN_MIN(nrows, 2 * SHOW_ROWS_MIN - 1), error);
    for (size_t i = 0; !status && i < GOLDEN_MIN(nchanges, SHOW_CHANGES_MAX); i++)
        status = show_put_change(job, i, nrows, error);
    return status;
}

golden_status tool_show_view(golden_buffer *out, const tool_screen *screen,
                             const tool_pictures *pictures, size_t view, uint32_t nrows,
                             golden_error *error) {
    const show_job job = {out, screen, pictures};
    if (screen->kind == TOOL_SCREEN_NONE || pictures->npanels == 0)
        return GOLDEN_OK;
    nrows = GOLDEN_MIN(GOLDEN_MAX(nrows, SHOW_ROWS_MIN), SHOW_ROWS_MAX);
    const golden_status status = view == 0 ? show_put_all(&job, nrows, error)
                                           : show_put_change(&job, view - 1, nrows, error);
    return !status && out->failed ? GOLDEN_FAIL_MEMORY(error) : status;
}

golden_status tool_show_on(golden_buffer *out, const tool_screen *screen, golden_input expected,
                           golden_input actual, const golden_options *options,
                           golden_error *error) {
    if (screen->kind == TOOL_SCREEN_NONE)
        return GOLDEN_OK;
    golden_buffer drawing = {.allocator = out->allocator};
    tool_pictures pictures;
    golden_status status = tool_pictures_read(&pictures, expected, actual, options, error);
    if (!status && pictures.npanels > 0)
        status = show_put_each(&(show_job){&drawing, screen, &pictures}, error);
    if (!status && !drawing.failed)
        golden_buffer_append(out, drawing.data, drawing.nbytes);
    if (!status && (drawing.failed || out->failed))
        status = GOLDEN_FAIL_MEMORY(error);
    tool_pictures_free(&pictures);
    golden_buffer_free(&drawing);
    return status;
}

golden_status tool_show(golden_buffer *out, golden_input expected, golden_input actual,
                        const golden_options *options, golden_error *error) {
    tool_screen screen;
    golden_status status = tool_screen_detect(&screen, error);
    return status ? status : tool_show_on(out, &screen, expected, actual, options, error);
}
