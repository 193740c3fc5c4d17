/* The writer's hot loops in portable code, and the choice of their vector versions. */
#include "kernels/filter.h"

#include "base/bytes.h"

#include <stdlib.h>

GOLDEN_INLINE int golden_filter_paeth(int left, int above, int corner) {
    int to_left = abs(above - corner), to_above = abs(left - corner);
    int to_corner = abs(left + above - 2 * corner);
    int other = to_above <= to_corner ? above : corner;
    return to_left <= GOLDEN_MIN(to_above, to_corner) ? left : other;
}

/* Left of the first pixel all is 0, so that Paeth predicts as Up does. */
static void golden_filter_first_pixel(golden_row_filter type, const golden_raw_rows *rows,
                                      uint8_t *out) {
    int shift = type == GOLDEN_ROW_SUB ? 8 : type == GOLDEN_ROW_AVERAGE;
    for (size_t i = 0; i < rows->pixel_nbytes; i++)
        out[i] = (uint8_t)(rows->row[i] - (rows->above[i] >> shift));
}

/* out = a - b, eight bytes at a time: with its top bit set, no byte borrows from the next. */
static void golden_filter_subtract(const uint8_t *a, const uint8_t *b, size_t nbytes,
                                   uint8_t *out) {
    const uint64_t top = 0x8080808080808080u;
    size_t i = 0;
    for (; i + 8 <= nbytes; i += 8) {
        uint64_t x = golden_load64(a + i), y = golden_load64(b + i);
        golden_store64(out + i, ((x | top) - (y & ~top)) ^ (~(x ^ y) & top));
    }
    for (; i < nbytes; i++)
        out[i] = (uint8_t)(a[i] - b[i]);
}

static void golden_filter_portable(golden_row_filter type, const golden_raw_rows *rows,
                                   uint8_t *out) {
    const uint8_t *row = rows->row, *above = rows->above;
    size_t step = rows->pixel_nbytes, nbytes = rows->nbytes;
    if (type == GOLDEN_ROW_SUB) {
        golden_filter_subtract(row + step, row, nbytes - step, out + step);
    } else if (type == GOLDEN_ROW_UP) {
        golden_filter_subtract(row + step, above + step, nbytes - step, out + step);
    } else if (type == GOLDEN_ROW_AVERAGE) {
        for (size_t i = step; i < nbytes; i++)
            out[i] = (uint8_t)(row[i] - (row[i - step] + above[i]) / 2);
    } else {
        for (size_t i = step; i < nbytes; i++)
            out[i] =
                (uint8_t)(row[i] - golden_filter_paeth(row[i - step], above[i], above[i - step]));
    }
}

static uint64_t golden_sum_magnitudes_portable(const uint8_t *data, size_t nbytes) {
    uint64_t sum = 0;
    for (size_t i = 0; i < nbytes; i++)
        sum += (unsigned)abs((data[i] ^ 128) - 128);
    return sum;
}

/* Adding 0x7f to its low bits carries into the top bit of each byte that is not 0. The product
 * then gathers the eight top bits, with no two terms on one bit. */
static void golden_mark_changes_portable(const uint8_t *data, size_t nwords, uint64_t *marks) {
    const uint64_t low = 0x7f7f7f7f7f7f7f7fu;
    for (size_t word = 0; word < nwords; word++) {
        uint64_t bits = 0;
        for (unsigned i = 0; i < 64; i += 8, data += 8) {
            uint64_t change = golden_load_le64(data) ^ golden_load_le64(data - 1);
            uint64_t tops = (((change & low) + low) | change) & ~low;
            bits |= (tops * 0x0002040810204081u >> 56) << i;
        }
        marks[word] = bits;
    }
}

typedef struct golden_filter_kernels {
    void (*filter)(golden_row_filter type, const golden_raw_rows *rows, uint8_t *out);
    uint64_t (*sum_magnitudes)(const uint8_t *data, size_t nbytes);
    void (*mark_changes)(const uint8_t *data, size_t nwords, uint64_t *marks);
} golden_filter_kernels;

GOLDEN_INLINE golden_filter_kernels golden_choose_filter_kernels(void) {
#if GOLDEN_X86
    golden_cpu_level level = golden_cpu();
    if (level >= GOLDEN_CPU_AVX2)
        return (golden_filter_kernels){golden_filter_avx2, golden_sum_magnitudes_avx2,
                                       golden_mark_changes_avx2};
    if (level == GOLDEN_CPU_SSE2)
        return (golden_filter_kernels){golden_filter_sse2, golden_sum_magnitudes_sse2,
                                       golden_mark_changes_sse2};
#elif GOLDEN_ARM
    if (golden_cpu() >= GOLDEN_CPU_NEON)
        return (golden_filter_kernels){golden_filter_neon, golden_sum_magnitudes_neon,
                                       golden_mark_changes_neon};
#endif
    return (golden_filter_kernels){golden_filter_portable, golden_sum_magnitudes_portable,
                                   golden_mark_changes_portable};
}

void golden_filter(golden_row_filter type, const golden_raw_rows *rows, uint8_t *out) {
    if (type == GOLDEN_ROW_NONE) {
        memcpy(out, rows->row, rows->nbytes);
        return;
    }
    golden_filter_first_pixel(type, rows, out);
    if (rows->nbytes - rows->pixel_nbytes < GOLDEN_FILTER_VECTOR)
        golden_filter_portable(type, rows, out);
    else
        golden_choose_filter_kernels().filter(type, rows, out);
}

uint64_t golden_sum_magnitudes(const uint8_t *data, size_t nbytes) {
    size_t whole = nbytes - nbytes % GOLDEN_FILTER_VECTOR;
    return golden_choose_filter_kernels().sum_magnitudes(data, whole) +
           golden_sum_magnitudes_portable(data + whole, nbytes - whole);
}

void golden_mark_changes(const uint8_t *data, size_t nwords, uint64_t *marks) {
    golden_choose_filter_kernels().mark_changes(data, nwords, marks);
}
