/* Draws a box with SDL's software renderer.
 *
 *     sprite X FILE    saves it as BMP
 *     sprite X         writes it to standard output as PPM */
#include <SDL2/SDL.h>

#include <stdio.h>

static int print_ppm(SDL_Renderer *renderer) {
    unsigned char pixels[21][33][3];
    if (SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGB24, pixels, sizeof *pixels) != 0)
        return 1;
    fputs("sprite: drawn\n", stderr);
    fputs("P6\n33 21\n255\n", stdout);
    return fwrite(pixels, sizeof pixels, 1, stdout) != 1 || fflush(stdout) != 0;
}

int main(int argc, char **argv) {
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, 33, 21, 32, SDL_PIXELFORMAT_ARGB8888);
    SDL_Renderer *renderer = surface ? SDL_CreateSoftwareRenderer(surface) : NULL;
    if (argc < 2 || !renderer)
        return 2;
    const SDL_Rect box = {SDL_atoi(argv[1]), 2, 8, 6};
    SDL_SetRenderDrawColor(renderer, 0x10, 0x20, 0x30, 0xff);
    SDL_RenderClear(renderer);
    SDL_SetRenderDrawColor(renderer, 0xf0, 0x80, 0x00, 0xff);
    SDL_RenderFillRect(renderer, &box);
    SDL_RenderPresent(renderer);
    const int code = argc > 2 ? SDL_SaveBMP(surface, argv[2]) != 0 : print_ppm(renderer);
    SDL_DestroyRenderer(renderer);
    SDL_FreeSurface(surface);
    return code;
}
