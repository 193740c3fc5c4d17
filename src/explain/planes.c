/* Loading planes of ink, and holding their tiles against each other. The loops over a tile's row
 * keep to 16 bits, so that compilers make one vector operation of each. */
#include "explain/planes.h"
#include "base/memory.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_INK_MARGIN 4     /* what lies this near a box is loaded with it */
#define GOLDEN_INK_WITNESSES 24 /* tiles that choose a move for many */
#define GOLDEN_INK_PAD (2 * GOLDEN_TILE)

_Static_assert(GOLDEN_INK_STEPS == 1 << 3 && 255 * 16 * (GOLDEN_INK_STEPS - 1) <= INT16_MAX &&
                   255 * 16 * GOLDEN_TILE <= UINT16_MAX,
               "a tile's arithmetic fits 16 bits");

void golden_inks_blur(const golden_inks *inks, int16_t *plane, int16_t *spare, int shift) {
    for (int pass = 0; pass < 2; pass++) {
        const ptrdiff_t step = pass ? inks->stride : 1;
        for (int32_t y = 0; y < inks->height; y++) {
            const int16_t *restrict from = (pass ? spare : plane) + y * inks->stride;
            int16_t *restrict to = (pass ? plane : spare) + y * inks->stride;
            for (int32_t x = 0; x < inks->width; x += GOLDEN_TILE)
                for (int32_t i = x; i < x + GOLDEN_TILE; i++)
                    to[i] = (int16_t)((uint16_t)(from[i - step] + 2 * from[i] + from[i + step]) >>
                                      shift);
        }
    }
}

bool golden_inks_load(golden_inks *inks, golden_account *account, golden_box box, golden_vec back,
                      const golden_rgba grounds[2]) {
    *inks = (golden_inks){.box = golden_box_grown(box, GOLDEN_INK_MARGIN)};
    inks->width = (golden_box_width(inks->box) + GOLDEN_TILE - 1) / GOLDEN_TILE * GOLDEN_TILE;
    inks->height = (golden_box_height(inks->box) + GOLDEN_TILE - 1) / GOLDEN_TILE * GOLDEN_TILE;
    inks->stride = inks->width + GOLDEN_INK_PAD;
    const int64_t size = inks->stride * (int64_t)(inks->height + GOLDEN_INK_PAD + 2);
    if (!golden_account_afford(account, size))
        return false;
    inks->block = golden_pool_borrow(account->pool, 4 * (uint64_t)size, sizeof *inks->block);
    inks->tiles = golden_pool_borrow(account->pool, (uint64_t)size / GOLDEN_TILE / GOLDEN_TILE,
                                     sizeof *inks->tiles);
    if (!inks->block || !inks->tiles)
        return false;
    int16_t *first = inks->block + (GOLDEN_TILE + 1) * inks->stride + GOLDEN_TILE;
    inks->near = first + 2 * size;
    for (int side = 0; side < 2; side++) {
        const golden_packed *picture = side ? &account->after : &account->before;
        const int32_t left = inks->box.left - (side ? 0 : back.x),
                      top = inks->box.top - (side ? 0 : back.y);
        inks->planes[side] = first + side * size;
        const golden_rgba ground = grounds[side];
        golden_rgba last = ground;
        int16_t ink = 0;
        for (int32_t y = 0; y < inks->height; y++) {
            for (int32_t x = 0; x < inks->width; x++) {
                const golden_rgba pixel = golden_seen(picture, left + x, top + y);
                if (pixel != last)
                    ink = (int16_t)golden_contrast(last = pixel, ground);
                inks->planes[side][y * inks->stride + x] = ink;
            }
        }
        golden_inks_blur(inks, inks->planes[side], first + 3 * size, 0);
    }
    return true;
}

int16_t *golden_inks_spare(const golden_inks *inks) {
    return inks->near + (inks->near - inks->planes[1]);
}

void golden_inks_free(golden_inks *inks, const golden_pool *pool) {
    golden_release(pool->allocator, inks->block);
    golden_release(pool->allocator, inks->tiles);
}

void golden_inks_list(golden_inks *inks) {
    golden_inks_blur(inks, inks->near, golden_inks_spare(inks), 0);
    for (int32_t top = 0; top < inks->height; top += GOLDEN_TILE) {
        for (int32_t left = 0; left < inks->width; left += GOLDEN_TILE) {
            int any = 0;
            for (int32_t y = top; y < top + GOLDEN_TILE; y++) {
                int16_t *near = inks->near + y * inks->stride + left;
                for (int i = 0; i < GOLDEN_TILE; i++) {
                    near[i] = (int16_t)(near[i] ? -1 : 0);
                    any |= near[i];
                }
            }
            if (any)
                inks->tiles[inks->ntiles++] = (golden_vec){left, top};
        }
    }
}

GOLDEN_INLINE int16_t golden_size16(int16_t value) {
    const int16_t negated = (int16_t)-value;
    return GOLDEN_MAX(value, negated);
}

/* Holds one side's tile against the other side, read `move` steps further on. */
static void golden_tile_hold(const golden_inks *inks, golden_vec tile, int side, golden_vec move,
                             golden_fit *fit) {
    const int16_t fx = (int16_t)((uint32_t)move.x % GOLDEN_INK_STEPS),
                  fy = (int16_t)((uint32_t)move.y % GOLDEN_INK_STEPS);
    const int32_t u = tile.x + (move.x - fx) / GOLDEN_INK_STEPS,
                  v = tile.y + (move.y - fy) / GOLDEN_INK_STEPS;
    const ptrdiff_t stride = inks->stride;
    const int32_t column = GOLDEN_MIN(GOLDEN_MAX(u, -GOLDEN_TILE), inks->width);
    const int32_t row = GOLDEN_MIN(GOLDEN_MAX(v, -GOLDEN_TILE), inks->height);
    const int16_t *own = inks->planes[side] + tile.y * stride + tile.x;
    const int16_t *near = inks->near + tile.y * stride + tile.x;
    const int16_t *other = inks->planes[!side] + row * stride + column;
    int16_t above[GOLDEN_TILE], worst[GOLDEN_TILE] = {0};
    uint16_t sums[GOLDEN_TILE] = {0};
    for (int i = 0; i < GOLDEN_TILE; i++)
        above[i] = (int16_t)(other[i] + ((int16_t)((other[i + 1] - other[i]) * fx) >> 3));
    for (int y = 0; y < GOLDEN_TILE; y++, own += stride, near += stride) {
        other += stride;
        for (int i = 0; i < GOLDEN_TILE; i++) {
            const int16_t below =
                (int16_t)(other[i] + ((int16_t)((other[i + 1] - other[i]) * fx) >> 3));
            const int16_t off =
                (int16_t)(above[i] + ((int16_t)((below - above[i]) * fy) >> 3) - own[i]);
            const int16_t size = (int16_t)(golden_size16(off) & near[i]);
            above[i] = below;
            sums[i] = (uint16_t)(sums[i] + size);
            worst[i] = GOLDEN_MAX(worst[i], size);
        }
    }
    for (int i = 0; i < GOLDEN_TILE; i++) {
        fit->misfit += sums[i];
        fit->worst = GOLDEN_MAX(fit->worst, worst[i]);
    }
}

golden_fit golden_tiles_fit(const golden_inks *inks, const golden_vec *tiles, size_t ntiles,
                            size_t step, unsigned sides, golden_vec move) {
    golden_fit fit = {0};
    for (size_t i = 0; i < ntiles; i += step) {
        if (sides & 1)
            golden_tile_hold(inks, tiles[i], 0, move, &fit);
        if (sides & 2)
            golden_tile_hold(inks, tiles[i], 1, (golden_vec){-move.x, -move.y}, &fit);
    }
    return fit;
}

int64_t golden_tile_weigh(const golden_inks *inks, golden_vec tile, int side, golden_fit *fit) {
    const ptrdiff_t stride = inks->stride;
    const int16_t *ink = inks->planes[side] + tile.y * stride + tile.x;
    const int16_t *near = inks->near + tile.y * stride + tile.x;
    uint16_t masses[GOLDEN_TILE] = {0}, slopes[GOLDEN_TILE] = {0};
    int16_t peaks[GOLDEN_TILE] = {0};
    for (int y = 0; y < GOLDEN_TILE; y++, ink += stride, near += stride) {
        for (int i = 0; i < GOLDEN_TILE; i++) {
            const int16_t across = golden_size16((int16_t)(ink[i + 1] - ink[i - 1]));
            const int16_t down = golden_size16((int16_t)(ink[i + stride] - ink[i - stride]));
            const int16_t slope = (int16_t)(across + down + GOLDEN_MAX(across, down));
            const int16_t own = (int16_t)(ink[i] & near[i]);
            slopes[i] = (uint16_t)(slopes[i] + (slope >> 2 & near[i]));
            masses[i] = (uint16_t)(masses[i] + own);
            peaks[i] = GOLDEN_MAX(peaks[i], own);
        }
    }
    int64_t mass = 0;
    for (int i = 0; i < GOLDEN_TILE; i++) {
        fit->steepness += slopes[i];
        fit->peak = GOLDEN_MAX(fit->peak, peaks[i]);
        mass += masses[i];
    }
    return mass;
}

/* Starts from the best guess, and goes downhill in ever smaller steps. A step must gain a little,
 * so that nothing slides along a straight edge. */
golden_fit golden_tiles_search(const golden_inks *inks, const golden_vec *tiles, size_t ntiles,
                               unsigned sides, const golden_vec *guesses, size_t nguesses,
                               golden_vec *move) {
    const size_t every = 1 + ntiles / GOLDEN_INK_WITNESSES;
    golden_fit best = {.misfit = INT64_MAX};
    for (size_t i = 0; i < nguesses; i++) {
        const golden_fit fit = golden_tiles_fit(inks, tiles, ntiles, every, sides, guesses[i]);
        if (fit.misfit + fit.misfit / 4 < best.misfit) {
            best = fit;
            *move = guesses[i];
        }
    }
    for (int32_t step = GOLDEN_INK_STEPS, nsteps = 0; step && nsteps < 10; nsteps++) {
        const golden_vec from = *move;
        for (int32_t i = 0; i < 4; i++) {
            const golden_vec to = {from.x + step * ((i == 0) - (i == 1)),
                                   from.y + step * ((i == 2) - (i == 3))};
            const golden_fit fit = golden_tiles_fit(inks, tiles, ntiles, every, sides, to);
            if (fit.misfit + fit.misfit / 32 < best.misfit) {
                best = fit;
                *move = to;
            }
        }
        step /= from.x == move->x && from.y == move->y ? 2 : 1;
    }
    return every > 1 ? golden_tiles_fit(inks, tiles, ntiles, 1, sides, *move) : best;
}

golden_ink_place golden_inks_place(const golden_inks *inks, int side, int32_t peak) {
    golden_ink_place place = {.left = inks->width, .top = inks->height};
    int64_t mass = 1, across = 0, down = 0;
    for (size_t i = 0; i < inks->ntiles; i++) {
        for (int32_t y = inks->tiles[i].y; y < inks->tiles[i].y + GOLDEN_TILE; y++) {
            for (int32_t x = inks->tiles[i].x; x < inks->tiles[i].x + GOLDEN_TILE; x++) {
                const int64_t ink =
                    (inks->planes[side][y * inks->stride + x] & inks->near[y * inks->stride + x]) /
                    16;
                mass += ink;
                across += ink * x;
                down += ink * y;
                place.left = 64 * ink > peak ? GOLDEN_MIN(place.left, x) : place.left;
                place.right = 64 * ink > peak ? GOLDEN_MAX(place.right, x) : place.right;
                place.top = 64 * ink > peak ? GOLDEN_MIN(place.top, y) : place.top;
                place.bottom = 64 * ink > peak ? GOLDEN_MAX(place.bottom, y) : place.bottom;
            }
        }
    }
    place.centre = (golden_vec){(int32_t)(across * GOLDEN_INK_STEPS / mass),
                                (int32_t)(down * GOLDEN_INK_STEPS / mass)};
    return place;
}

#endif
