/* Each of SDL2's formats, and the BMP that it saves of each, against its conversion to RGBA32. */
#include "formats/formats.h"

#include <SDL2/SDL.h>

#define ROW(name) #name, SDL_PIXELFORMAT_##name

static const format_row rows[] = {
    {ROW(RGBA32), .format = GOLDEN_RGBA},
    {ROW(BGRA32), .format = GOLDEN_BGRA},
    {ROW(RGB24), .format = GOLDEN_RGB},
    {ROW(RGB565), GOLDEN_RGB565, .nlevels = 1},
    {ROW(INDEX8), .format = GOLDEN_INDEXED},
    {ROW(INDEX1MSB), GOLDEN_INDEXED, .pixel_nbits = 1},
    {ROW(ARGB8888), GOLDEN_PACKED, 32, .masks = {0xff0000, 0xff00, 0xff, 0xff000000}},
    {ROW(XRGB8888), GOLDEN_PACKED, 32, .masks = {0xff0000, 0xff00, 0xff, 0}},
    {ROW(RGBA8888), GOLDEN_PACKED, 32, .masks = {0xff000000, 0xff0000, 0xff00, 0xff}},
    {ROW(ABGR8888), GOLDEN_PACKED, 32, .masks = {0xff, 0xff00, 0xff0000, 0xff000000}},
    {ROW(BGR24), GOLDEN_PACKED, 24, {0xff0000, 0xff00, 0xff, 0}, .order = GOLDEN_LSB_FIRST},
    {ROW(XRGB1555), GOLDEN_PACKED, 16, {0x7c00, 0x3e0, 0x1f, 0}, .nlevels = 1},
    {ROW(ARGB4444), GOLDEN_PACKED, 16, .masks = {0xf00, 0xf0, 0xf, 0xf000}},
    {ROW(RGBA4444), GOLDEN_PACKED, 16, .masks = {0xf000, 0xf00, 0xf0, 0xf}},
};

static void fill_with_noise(SDL_Surface *surface, golden_color palette[256]) {
    for (int i = 0; i < surface->pitch * HEIGHT; i++)
        ((uint8_t *)surface->pixels)[i] = noise();
    for (int i = 0; surface->format->palette && i < surface->format->palette->ncolors; i++) {
        const SDL_Color color = {noise(), noise(), noise(), 255};
        SDL_SetPaletteColors(surface->format->palette, &color, i, 1);
        palette[i] =
            (uint32_t)color.r << 24 | (uint32_t)color.g << 16 | (uint32_t)color.b << 8 | 255;
    }
}

static void check_format(const format_row *row, SDL_Surface *surface) {
    static uint8_t file[1 << 17];
    golden_color palette[256] = {0};
    fill_with_noise(surface, palette);
    SDL_Surface *rgba = SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_RGBA32, 0);
    const golden_input theirs = golden_from_frame(frame_of(&rows[0], rgba->pixels, rgba->pitch));
    golden_frame frame = frame_of(row, surface->pixels, surface->pitch);
    frame.palette = palette;
    frame.ncolors = 256;
    hold(row, theirs, golden_from_frame(frame));

    const SDL_PixelFormat *own = surface->format;
    format_row other = {"  by its own masks",
                        0,
                        GOLDEN_PACKED,
                        8U * own->BytesPerPixel,
                        {own->Rmask, own->Gmask, own->Bmask, own->Amask},
                        .nlevels = row->nlevels};
    if (!own->palette)
        hold(&other, theirs, golden_from_frame(frame_of(&other, surface->pixels, surface->pitch)));

    SDL_RWops *stream = SDL_RWFromMem(file, sizeof file);
    other.name = "  as a BMP";
    if (SDL_SaveBMP_RW(surface, stream, 0) == 0 || own->BitsPerPixel >= 8) {
        golden_input bmp = golden_from_memory(file, (size_t)SDL_RWtell(stream));
        bmp.encoding = GOLDEN_BMP;
        hold(&other, theirs, bmp);
    }
    SDL_RWclose(stream);
    SDL_FreeSurface(rgba);
}

int main(void) {
    for (const format_row *row = rows; row < rows + sizeof rows / sizeof *rows; row++) {
        SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 0, row->theirs);
        check_format(row, surface);
        SDL_FreeSurface(surface);
    }
    return nfailed != 0;
}
