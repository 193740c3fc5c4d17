/* The comparison by its definition. */
#include "support/naive.h"

#include "base/bytes.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static char fault[160];

static test_pixels new_pixels(uint32_t width, uint32_t height, bool wide, bool premultiplied) {
    return (test_pixels){width, height, wide, premultiplied,
                         test_allocate((size_t)width * height * 8)};
}

uint16_t *test_pixel(const test_pixels *pixels, uint32_t x, uint32_t y) {
    return pixels->rgba + ((size_t)y * pixels->width + x) * 4;
}

test_pixels test_pixels_of_png(const test_png *png) {
    const test_pixels pixels =
        new_pixels(png->info.width, png->info.height, png->info.depth == 16, false);
    for (uint32_t y = 0; y < pixels.height; y++)
        for (uint32_t x = 0; x < pixels.width; x++)
            test_png_color(png, x, y, test_pixel(&pixels, x, y));
    return pixels;
}

static golden_color pack(unsigned red, unsigned green, unsigned blue, unsigned alpha) {
    return red << 24 | green << 16 | blue << 8 | alpha;
}

static golden_color frame_color(const golden_frame *frame, const uint8_t *p) {
    switch (frame->format) {
    case GOLDEN_RGBA:
        return pack(p[0], p[1], p[2], p[3]);
    case GOLDEN_BGRA:
        return pack(p[2], p[1], p[0], p[3]);
    case GOLDEN_BGRX:
        return pack(p[2], p[1], p[0], 255);
    case GOLDEN_GREY:
        return pack(*p, *p, *p, 255);
    case GOLDEN_INDEXED:
        return frame->palette[*p];
    case GOLDEN_RGB565: {
        const unsigned word = golden_load16(p);
        const unsigned red = word / 2048, green = word / 32 % 64, blue = word % 32;
        return pack(red * 33 / 4, green * 65 / 16, blue * 33 / 4, 255);
    }
    default:
        return pack(p[0], p[1], p[2], 255);
    }
}

size_t test_format_nbytes(golden_format format) {
    static const uint8_t nbytes[] = {4, 4, 4, 4, 3, 2, 1, 1, 8};
    return nbytes[format];
}

test_pixels test_pixels_of_frame(const golden_frame *frame) {
    const test_pixels pixels = new_pixels(frame->width, frame->height,
                                          frame->format == GOLDEN_RGBA16, frame->premultiplied);
    const size_t step = test_format_nbytes(frame->format);
    const ptrdiff_t stride = frame->stride ? frame->stride : (ptrdiff_t)(step * frame->width);
    for (uint32_t y = 0; y < pixels.height; y++)
        for (uint32_t x = 0; x < pixels.width; x++) {
            const uint8_t *p = (const uint8_t *)frame->pixels + (ptrdiff_t)y * stride + x * step;
            for (size_t i = 0; i < 4; i++)
                test_pixel(&pixels, x, y)[i] =
                    pixels.wide ? golden_load16(p + 2 * i)
                                : (uint16_t)((frame_color(frame, p) >> (24 - 8 * i) & 255) * 257);
        }
    return pixels;
}

bool test_pixels_match(const test_pixels *pixels, const golden_image *image) {
    if (image->width != pixels->width || image->height != pixels->height ||
        image->format != (pixels->wide ? GOLDEN_RGBA16 : GOLDEN_RGBA))
        return false;
    for (size_t i = 0; i < (size_t)pixels->width * pixels->height * 4; i++)
        if (pixels->rgba[i] !=
            (pixels->wide ? golden_load16(image->pixels + 2 * i) : image->pixels[i] * 257))
            return false;
    return true;
}

/* ---- Figures ---- */

bool test_naive_is_masked(const test_naive *naive, uint32_t x, uint32_t y) {
    for (size_t i = 0; i < naive->options->nmasks; i++) {
        const golden_rect rect = naive->options->masks[i];
        if (x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height)
            return true;
    }
    const uint16_t *p = naive->mask_image ? test_pixel(naive->mask_image, x, y) : NULL;
    return p && (p[0] || p[1] || p[2]) && p[3];
}

/* A pixel in the values in which it is compared. */
static void load(const test_naive *naive, const test_pixels *side, uint32_t x, uint32_t y,
                 uint16_t out[4]) {
    const uint16_t *p = test_pixel(side, x, y);
    memcpy(out, p, 8);
    if (side->premultiplied || !(naive->options->premultiplied || naive->expected->premultiplied ||
                                 naive->actual->premultiplied))
        return;
    const bool narrow = p[0] % 257 + p[1] % 257 + p[2] % 257 + p[3] % 257 == 0;
    const uint64_t unit = narrow ? 257 : 1, top = 65535 / unit;
    for (size_t i = 0; i < 3; i++)
        out[i] = (uint16_t)((2 * (p[i] / unit) * (p[3] / unit) + top) / (2 * top) * unit);
}

static unsigned delta_at(const test_naive *naive, uint32_t x, uint32_t y, uint16_t a[4],
                         uint16_t b[4]) {
    load(naive, naive->expected, x, y, a);
    load(naive, naive->actual, x, y, b);
    if (naive->options->ignore_invisible && a[3] == 0 && b[3] == 0)
        return 0;
    int largest = 0;
    for (size_t i = 0; i < 4; i++)
        largest = GOLDEN_MAX(largest, abs(a[i] - b[i]));
    return (unsigned)(largest / 257 + (largest % 257 != 0));
}

unsigned test_naive_delta(const test_naive *naive, uint32_t x, uint32_t y) {
    uint16_t a[4], b[4];
    return test_naive_is_masked(naive, x, y) ? 0 : delta_at(naive, x, y, a, b);
}

static golden_color top_bytes(const uint16_t p[4]) {
    return pack(p[0] / 256U, p[1] / 256U, p[2] / 256U, p[3] / 256U);
}

static void count_differences(const test_naive *naive, golden_result *result) {
    uint32_t left = UINT32_MAX, top = UINT32_MAX, right = 0, bottom = 0;
    bool *forgiven = test_naive_forgiven(naive);
    for (uint32_t y = 0; y < naive->expected->height; y++)
        for (uint32_t x = 0; x < naive->expected->width; x++) {
            uint16_t a[4], b[4];
            const unsigned delta =
                test_naive_is_masked(naive, x, y) ? 0 : delta_at(naive, x, y, a, b);
            const bool is_forgiven = forgiven[(size_t)y * naive->expected->width + x];
            result->forgiven += is_forgiven;
            if (delta == 0 || is_forgiven)
                continue;
            result->differing++;
            result->strays += delta > naive->options->limits.tolerance;
            result->invisible += a[3] == 0 && b[3] == 0;
            left = GOLDEN_MIN(left, x);
            top = GOLDEN_MIN(top, y);
            right = GOLDEN_MAX(right, x + 1);
            bottom = y + 1;
            result->box = (golden_rect){left, top, right - left, bottom - top};
            if (delta > result->worst_delta) {
                result->worst_delta = delta;
                result->worst_x = x;
                result->worst_y = y;
                result->worst_expected = top_bytes(a);
                result->worst_actual = top_bytes(b);
            }
        }
    free(forgiven);
}

static uint64_t allowed(golden_budget budget, uint64_t compared) {
    return budget.per ? compared * budget.count / budget.per : budget.count;
}

void test_naive_compare(const test_naive *naive, golden_result *result) {
    const test_pixels *a = naive->expected, *b = naive->actual;
    const golden_limits *limits = &naive->options->limits;
    *result = (golden_result){.expected = {a->width, a->height}, .actual = {b->width, b->height}};
    uint64_t masked = 0, compared = 0;
    for (uint32_t y = 0; y < a->height; y++)
        for (uint32_t x = 0; x < a->width; x++)
            ++*(test_naive_is_masked(naive, x, y) ? &masked : &compared);
    if (compared == 0) {
        result->error.status = GOLDEN_E_MASK;
        return;
    }
    result->allowed_delta = limits->tolerance;
    if (a->width != b->width || a->height != b->height) {
        result->verdict = GOLDEN_SIZE_MISMATCH;
        return;
    }
    result->masked = masked;
    result->compared = compared;
    count_differences(naive, result);
    result->allowed_differing = allowed(limits->area, compared);
    result->allowed_strays = allowed(limits->strays, compared);
    result->area_failed = result->differing > result->allowed_differing;
    result->channel_failed = result->strays > result->allowed_strays;
    result->pass = !result->area_failed && !result->channel_failed;
    result->verdict = result->differing + result->forgiven == 0 ? GOLDEN_IDENTICAL
                      : result->pass                            ? GOLDEN_WITHIN_TOLERANCE
                                                                : GOLDEN_DIFFERENT;
}

const char *test_result_fault(const golden_result *result, const golden_result *wanted) {
/* clang-format off */
#define FIELD(name) {#name, (uint64_t)result->name, (uint64_t)wanted->name}
    const struct { const char *name; uint64_t got, wanted; } fields[] = {
        FIELD(error.status), FIELD(pass), FIELD(verdict),
        FIELD(expected.width), FIELD(expected.height), FIELD(actual.width), FIELD(actual.height),
        FIELD(compared), FIELD(masked), FIELD(differing), FIELD(strays), FIELD(invisible),
        FIELD(forgiven), FIELD(allowed_delta), FIELD(allowed_differing), FIELD(allowed_strays),
        FIELD(channel_failed), FIELD(area_failed),
        FIELD(box.x), FIELD(box.y), FIELD(box.width), FIELD(box.height), FIELD(worst_delta),
        FIELD(worst_x), FIELD(worst_y), FIELD(worst_expected), FIELD(worst_actual)};
    /* clang-format on */
    for (size_t i = 0; i < GOLDEN_COUNT(fields); i++)
        if (fields[i].got != fields[i].wanted) {
            snprintf(fault, sizeof fault, "%s is %" PRIu64 ", wanted %" PRIu64, fields[i].name,
                     fields[i].got, fields[i].wanted);
            return fault;
        }
    return NULL;
}

/* ---- The diff image ---- */

/* The lightness of the expected pixel over middle grey, in 32 steps of 3. */
static int context_grey(const uint16_t p[4]) {
    const int light = 2 * (p[0] / 256) + 5 * (p[1] / 256) + p[2] / 256;
    return 3 * (((light - 1020) * (p[3] / 256) + 1020 * 255) / 16384);
}

static bool is_painted_right(const test_naive *naive, const bool *forgiven, uint32_t x, uint32_t y,
                             const uint8_t *p) {
    const bool grey = p[0] == p[1] && p[1] == p[2], magenta = p[0] == p[2] && p[0] > p[1];
    if (x >= GOLDEN_MIN(naive->expected->width, naive->actual->width) ||
        y >= GOLDEN_MIN(naive->expected->height, naive->actual->height))
        return magenta && p[0] == 255 && p[1] == 0;
    if (test_naive_is_masked(naive, x, y))
        return !grey && !magenta && p[2] > p[0];
    if (forgiven[(size_t)y * naive->expected->width + x])
        return p[0] == 176 && p[1] == 144 && p[2] == 0;
    uint16_t a[4], b[4];
    const unsigned delta = delta_at(naive, x, y, a, b);
    if (naive->options->diff_style == GOLDEN_DIFF_PLAIN)
        return p[0] == GOLDEN_MIN(255, 32 * delta) && p[1] == 0 && p[2] == p[0];
    if (delta == 0)
        return grey && p[0] <= 96 && p[0] == context_grey(test_pixel(naive->expected, x, y));
    return magenta && p[0] - p[1] >= 96 &&
           (delta > naive->options->limits.tolerance ? p[0] >= 216 : p[0] <= 184);
}

const char *test_diff_fault(const test_naive *naive, const golden_bytes *png) {
    golden_image image;
    if (golden_decode(golden_from_memory(png->data, png->nbytes), NULL, &image, NULL, NULL))
        return "the diff image cannot be read";
    const char *found = NULL;
    bool *forgiven = test_naive_forgiven(naive);
    if (image.width != GOLDEN_MAX(naive->expected->width, naive->actual->width) ||
        image.height != GOLDEN_MAX(naive->expected->height, naive->actual->height))
        found = "the diff image does not cover both pictures";
    for (uint32_t y = 0; y < image.height && !found; y++)
        for (uint32_t x = 0; x < image.width && !found; x++) {
            const uint8_t *p = image.pixels + ((size_t)y * image.width + x) * 4;
            if (p[3] == 255 && is_painted_right(naive, forgiven, x, y, p))
                continue;
            snprintf(fault, sizeof fault,
                     "the diff image has #%08" PRIx32 " at %" PRIu32 ",%" PRIu32,
                     golden_load_be32(p), x, y);
            found = fault;
        }
    free(forgiven);
    golden_image_free(&image);
    return found;
}
