/* Wide products, square roots and sines, in 64-bit integers alone. */
#include "canvas/fixed.h"

#include "base/bytes.h"

#ifndef GOLDEN_NO_CANVAS

/* (a * b + c / 2) / c, through a 128-bit product and long division. c is below 2^63. */
static uint64_t golden_muldiv_wide(uint64_t a, uint64_t b, uint64_t c) {
    const uint64_t mask = 0xffffffff;
    uint64_t bottom = (a & mask) * (b & mask);
    uint64_t middle = (a >> 32) * (b & mask) + (bottom >> 32);
    uint64_t other = (a & mask) * (b >> 32) + (middle & mask);
    uint64_t rest = (a >> 32) * (b >> 32) + (middle >> 32) + (other >> 32);
    uint64_t low = other << 32 | (bottom & mask);

    /* The quotient's bits enter `low` as the product's leave it. */
    for (unsigned i = 0; i < 64; i++) {
        rest = rest << 1 | low >> 63;
        low <<= 1;
        if (rest >= c) {
            rest -= c;
            low |= 1;
        }
    }
    return low + (rest + c / 2 >= c);
}

int64_t golden_muldiv(int64_t a, int64_t b, int64_t c) {
    uint64_t first = (uint64_t)golden_magnitude(a), second = (uint64_t)golden_magnitude(b);
    if (golden_highest_bit(first | 1) + golden_highest_bit(second | 1) <= 60)
        return golden_rounded_ratio(a * b, c);
    int64_t result = (int64_t)golden_muldiv_wide(first, second, (uint64_t)c);
    return (a < 0) != (b < 0) ? -result : result;
}

static int64_t golden_square_root(uint64_t value) {
    uint64_t root = 0;
    for (uint64_t bit = (uint64_t)1 << 62; bit; bit >>= 2) {
        uint64_t trial = root + bit;
        uint64_t fits = 0 - (uint64_t)(value >= trial);
        value -= trial & fits;
        root = (root >> 1) + (bit & fits);
    }
    return (int64_t)(root + (value > root));
}

/* Scales a vector that is not zero until its longer side has 31 bits, the most whose squares can
 * be summed, and returns the length of that. *nbits is how many the side had. */
static int64_t golden_xy_normalise(golden_xy *vector, unsigned *nbits) {
    uint64_t sides = (uint64_t)(golden_magnitude(vector->x) | golden_magnitude(vector->y));
    *nbits = golden_highest_bit(sides) + 1;
    if (*nbits > 31) {
        vector->x /= (int64_t)1 << (*nbits - 31);
        vector->y /= (int64_t)1 << (*nbits - 31);
    } else {
        vector->x *= (int64_t)1 << (31 - *nbits);
        vector->y *= (int64_t)1 << (31 - *nbits);
    }
    return golden_square_root((uint64_t)(vector->x * vector->x + vector->y * vector->y));
}

int64_t golden_xy_length(golden_xy vector) {
    if (vector.x == 0 || vector.y == 0)
        return golden_magnitude(vector.x + vector.y);
    unsigned nbits;
    int64_t length = golden_xy_normalise(&vector, &nbits);
    if (nbits > 31)
        return length << (nbits - 31);
    return golden_rounded_ratio(length, (int64_t)1 << (31 - nbits));
}

golden_xy golden_xy_direction(golden_xy vector) {
    if (vector.x == 0 && vector.y == 0)
        return vector;
    unsigned nbits;
    int64_t length = golden_xy_normalise(&vector, &nbits);
    return (golden_xy){golden_rounded_ratio(vector.x * GOLDEN_UNIT_LENGTH, length),
                       golden_rounded_ratio(vector.y * GOLDEN_UNIT_LENGTH, length)};
}

golden_xy golden_xy_along(golden_xy direction, int64_t length) {
    return (golden_xy){golden_muldiv(direction.x, length, GOLDEN_UNIT_LENGTH),
                       golden_muldiv(direction.y, length, GOLDEN_UNIT_LENGTH)};
}

/* For 0 to 90 degrees, by the Taylor series. */
static int64_t golden_sine(int64_t degrees) {
    const int64_t pi = 3373259426; /* times 2^30 */
    if (degrees == 90)
        return GOLDEN_UNIT_LENGTH;
    int64_t angle = golden_rounded_ratio(pi * degrees, 180);
    int64_t square = golden_muldiv(angle, angle, GOLDEN_UNIT_LENGTH);
    int64_t sum = 0;
    for (int64_t term = angle, n = 2; term != 0; n += 2) {
        sum += term;
        term = -golden_muldiv(term, square, GOLDEN_UNIT_LENGTH * n * (n + 1));
    }
    return sum;
}

golden_xy golden_xy_bearing(int64_t degrees) {
    degrees = (degrees % 360 + 360) % 360;
    golden_xy direction = {golden_sine(90 - degrees % 90), golden_sine(degrees % 90)};
    for (; degrees >= 90; degrees -= 90)
        direction = (golden_xy){-direction.y, direction.x};
    return direction;
}

#endif
