/* Gradients, resampling and source-over. Each rounds once, to the nearest level. */
#include "canvas/paint.h"

#include "base/bytes.h"

#ifndef GOLDEN_NO_CANVAS

/* Steps of a gradient to each percent. */
#define GOLDEN_RAMP_STEPS 4096
/* Steps to each pixel of an image that is resampled. */
#define GOLDEN_TEXEL_STEPS 256

/* A weighted mean of colours, in which each also counts by its alpha. */
typedef struct golden_mixture {
    uint64_t red, green, blue, alpha, weight;
} golden_mixture;

static void golden_mixture_add(golden_mixture *mixture, golden_color color, uint64_t weight) {
    uint64_t alpha = (color & 255) * weight;
    mixture->red += (color >> 24) * alpha;
    mixture->green += (color >> 16 & 255) * alpha;
    mixture->blue += (color >> 8 & 255) * alpha;
    mixture->alpha += alpha;
    mixture->weight += weight;
}

static golden_color golden_mixture_color(const golden_mixture *mixture) {
    uint64_t alpha = mixture->alpha, half = alpha / 2;
    if (alpha == 0)
        return 0;
    return (golden_color)((mixture->red + half) / alpha << 24 |
                          (mixture->green + half) / alpha << 16 |
                          (mixture->blue + half) / alpha << 8 |
                          (alpha + mixture->weight / 2) / mixture->weight);
}

golden_paint golden_paint_solid(golden_color color) {
    return (golden_paint){.kind = GOLDEN_PAINT_SOLID, .color = color};
}

golden_paint golden_paint_gradient(golden_xy from, golden_xy to, const golden_stop *stops,
                                   size_t nstops) {
    golden_xy direction = golden_xy_direction(golden_xy_sub(to, from));
    int64_t length = golden_xy_length(golden_xy_sub(to, from));
    return (golden_paint){
        .kind = GOLDEN_PAINT_GRADIENT,
        .stops = stops,
        .nstops = nstops,
        .direction = direction,
        .offset = -golden_muldiv(from.x, direction.x, GOLDEN_UNIT_LENGTH) -
                  golden_muldiv(from.y, direction.y, GOLDEN_UNIT_LENGTH),
        .length = GOLDEN_MAX(length, 1),
    };
}

static golden_color golden_paint_ramp(const golden_paint *paint, uint32_t x, uint32_t y) {
    golden_xy center = {x * GOLDEN_PIXEL + GOLDEN_PIXEL / 2, y * GOLDEN_PIXEL + GOLDEN_PIXEL / 2};
    int64_t along = center.x * paint->direction.x + center.y * paint->direction.y;
    int64_t distance = paint->offset + golden_rounded_ratio(along, GOLDEN_UNIT_LENGTH);
    if (distance < 0)
        return paint->stops[0].color;
    uint32_t position = (uint32_t)golden_muldiv(GOLDEN_MIN(distance, paint->length),
                                                100 * GOLDEN_RAMP_STEPS, paint->length);
    size_t next = 0;
    while (next < paint->nstops && paint->stops[next].percent * GOLDEN_RAMP_STEPS <= position)
        next++;
    if (next == 0 || next == paint->nstops)
        return paint->stops[next == 0 ? 0 : next - 1].color;

    const golden_stop *before = &paint->stops[next - 1], *after = &paint->stops[next];
    golden_mixture mixture = {0};
    golden_mixture_add(&mixture, before->color, after->percent * GOLDEN_RAMP_STEPS - position);
    golden_mixture_add(&mixture, after->color, position - before->percent * GOLDEN_RAMP_STEPS);
    return golden_mixture_color(&mixture);
}

static golden_color golden_paint_texel(const golden_image *image, int64_t x, int64_t y) {
    size_t index = (size_t)y * image->width + (size_t)x;
    if (image->format == GOLDEN_RGBA)
        return golden_load_be32(image->pixels + 4 * index);
    golden_color color = 0;
    for (size_t i = 0; i < 4; i++)
        color = color << 8 | (golden_load16(image->pixels + 8 * index + 2 * i) + 128u) / 257;
    return color;
}

typedef struct golden_footprint {
    int64_t from, to; /* in texel steps; never empty */
} golden_footprint;

/* What a pixel covers of `ntexels`, which are stretched from `low` to `high`. */
static golden_footprint golden_footprint_of(uint32_t pixel, int64_t low, int64_t high,
                                            uint32_t ntexels) {
    int64_t extent = high - low, nsteps = (int64_t)ntexels * GOLDEN_TEXEL_STEPS;
    int64_t offset = pixel * GOLDEN_PIXEL - low;
    int64_t from = golden_muldiv(golden_clamped(offset, 0, extent), nsteps, extent);
    int64_t to = golden_muldiv(golden_clamped(offset + GOLDEN_PIXEL, 0, extent), nsteps, extent);
    from = GOLDEN_MIN(from, nsteps - 1);
    return (golden_footprint){from, GOLDEN_MAX(to, from + 1)};
}

static uint64_t golden_footprint_share(golden_footprint footprint, int64_t texel) {
    int64_t start = texel * GOLDEN_TEXEL_STEPS;
    return (uint64_t)(GOLDEN_MIN(footprint.to, start + GOLDEN_TEXEL_STEPS) -
                      GOLDEN_MAX(footprint.from, start));
}

static golden_color golden_paint_resample(const golden_paint *paint, uint32_t x, uint32_t y) {
    const golden_image *image = paint->image;
    const golden_bounds *place = &paint->place;
    golden_footprint across = golden_footprint_of(x, place->left, place->right, image->width);
    golden_footprint down = golden_footprint_of(y, place->top, place->bottom, image->height);
    golden_mixture mixture = {0};
    for (int64_t v = down.from / GOLDEN_TEXEL_STEPS; v * GOLDEN_TEXEL_STEPS < down.to; v++)
        for (int64_t u = across.from / GOLDEN_TEXEL_STEPS; u * GOLDEN_TEXEL_STEPS < across.to; u++)
            golden_mixture_add(&mixture, golden_paint_texel(image, u, v),
                               golden_footprint_share(across, u) * golden_footprint_share(down, v));
    return golden_mixture_color(&mixture);
}

/* The colour with its channels in the order of the surface's bytes, the first at the top. */
static uint32_t golden_surface_order(const golden_surface *surface, golden_color color) {
    if (surface->format == GOLDEN_RGBA || surface->format == GOLDEN_RGBX)
        return color;
    return (color & 0x00ff00ff) | (color >> 16 & 0xff00) | (color & 0xff00) << 16;
}

static bool golden_surface_has_alpha(const golden_surface *surface) {
    return surface->format == GOLDEN_RGBA || surface->format == GOLDEN_BGRA;
}

static void golden_surface_blend(const golden_surface *surface, uint8_t *pixel, golden_color color,
                                 uint32_t coverage) {
    const uint32_t opaque = 255 * 255;
    uint32_t source = golden_surface_order(surface, color), alpha = (color & 255) * coverage;
    if (alpha == opaque) {
        golden_store_be32(pixel, source);
        return;
    }
    uint32_t below = golden_surface_has_alpha(surface) ? pixel[3] : 255;
    uint32_t result = (alpha * 255 + below * (opaque - alpha) + opaque / 2) / opaque;
    if (result == 0 || alpha == 0)
        return;
    /* The weights sum to 255^3 at most, and 255.5 times that is below 2^32. */
    uint32_t over = alpha * 255, under = (surface->premultiplied ? 255 : below) * (opaque - alpha);
    for (unsigned i = 0; i < 3; i++) {
        uint32_t sum = (source >> (24 - 8 * i) & 255) * over + pixel[i] * under;
        pixel[i] = (uint8_t)((sum + (over + under) / 2) / (over + under));
    }
    pixel[3] = (uint8_t)result;
}

void golden_paint_row(const golden_surface *surface, const golden_paint *paint, uint32_t y,
                      uint32_t left, uint32_t right, const uint8_t *coverage, const uint8_t *clip) {
    uint8_t *row = surface->pixels + (ptrdiff_t)y * surface->stride;
    for (uint32_t x = left; x < right; x++) {
        uint32_t share = clip ? golden_level_product(coverage[x], clip[x]) : coverage[x];
        if (share == 0)
            continue;
        golden_color color = paint->kind == GOLDEN_PAINT_SOLID ? paint->color
                             : paint->kind == GOLDEN_PAINT_GRADIENT
                                 ? golden_paint_ramp(paint, x, y)
                                 : golden_paint_resample(paint, x, y);
        golden_surface_blend(surface, row + 4 * (size_t)x, color, share);
    }
}

void golden_surface_clear(const golden_surface *surface, golden_color color) {
    uint8_t pixel[4];
    golden_store_be32(pixel, golden_surface_order(surface, color));
    if (!golden_surface_has_alpha(surface))
        pixel[3] = 255;
    for (size_t i = 0; i < 3 && surface->premultiplied; i++)
        pixel[i] = golden_level_product(pixel[i], pixel[3]);
    for (uint32_t y = 0; y < surface->height; y++) {
        uint8_t *row = surface->pixels + (ptrdiff_t)y * surface->stride;
        for (size_t x = 0; x < surface->width; x++)
            memcpy(row + 4 * x, pixel, 4);
    }
}

#endif
