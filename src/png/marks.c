/* Writing and finding a variant's note, and knowing a diff image. */
#include "png/marks.h"
#include "base/bytes.h"
#include "base/error.h"
#include "png/chunk_writer.h"
#include "png/inspect.h"

/* How a note's chunk goes on after its length. The NUL that ends the string ends the keyword. */
static const char golden_note_start[] = "tEXtgolden-base";
#define GOLDEN_NOTE_LEAD_NBYTES (4 + sizeof golden_note_start)
#define GOLDEN_NOTE_CHUNK_MAX (GOLDEN_NOTE_LEAD_NBYTES + sizeof(golden_png_note) - 1 + 4)

/* The size of the chunk at `at`, with its frame; 0 unless all of it is among the bytes `left`. */
static uint64_t golden_whole_chunk_nbytes(const uint8_t *at, uint64_t left) {
    if (left < GOLDEN_CHUNK_FRAME_NBYTES || golden_load_be32(at) > left - GOLDEN_CHUNK_FRAME_NBYTES)
        return 0;
    return GOLDEN_CHUNK_FRAME_NBYTES + (uint64_t)golden_load_be32(at);
}

static bool golden_is_note_chunk(const uint8_t *chunk, uint64_t nbytes) {
    return nbytes >= GOLDEN_NOTE_LEAD_NBYTES + 4 &&
           memcmp(chunk + 4, golden_note_start, sizeof golden_note_start) == 0;
}

/* Writes the note's chunk and returns its size, or 0 for text that is no note. */
static size_t golden_make_note_chunk(uint8_t chunk[GOLDEN_NOTE_CHUNK_MAX], const char *text,
                                     size_t length) {
    if (length >= sizeof(golden_png_note))
        return 0;
    for (size_t i = 0; i < length; i++)
        if (text[i] < ' ' || text[i] > '~')
            return 0;
    memcpy(chunk + 4, golden_note_start, sizeof golden_note_start);
    memcpy(chunk + GOLDEN_NOTE_LEAD_NBYTES, text, length);
    const size_t data_nbytes = GOLDEN_NOTE_LEAD_NBYTES - GOLDEN_CHUNK_LEAD_NBYTES + length;
    return (size_t)(golden_put_chunk_frame(chunk, "tEXt", data_nbytes) - chunk);
}

golden_status golden_png_put_note(const void *png, size_t nbytes, const char *note,
                                  golden_buffer *out, golden_error *error) {
    golden_png_info info;
    const golden_status status = golden_png_inspect(png, nbytes, &info, error);
    if (status != GOLDEN_OK)
        return status;
    uint8_t made[GOLDEN_NOTE_CHUNK_MAX];
    const size_t made_nbytes = note ? golden_make_note_chunk(made, note, strlen(note)) : 0;
    if (note && !made_nbytes)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "a note is up to 255 printable characters");
    const uint8_t *at = (const uint8_t *)png + GOLDEN_PUT_HEAD_NBYTES;
    size_t left = nbytes - GOLDEN_PUT_HEAD_NBYTES, size = 0;
    golden_buffer_append(out, png, GOLDEN_PUT_HEAD_NBYTES);
    golden_buffer_append(out, made, made_nbytes);
    for (; (size = (size_t)golden_whole_chunk_nbytes(at, left)) && memcmp(at + 4, "IEND", 4) != 0;
         at += size, left -= size)
        if (!golden_is_note_chunk(at, size))
            golden_buffer_append(out, at, size);
    golden_buffer_append(out, at, left);
    return out->failed ? GOLDEN_FAIL_MEMORY(error) : GOLDEN_OK;
}

/* We put the note first, but other programs move text behind the image data. */
golden_status golden_png_find_note(golden_feed *feed, golden_png_note *note, golden_error *error) {
    uint8_t chunk[GOLDEN_NOTE_CHUNK_MAX], again[GOLDEN_NOTE_CHUNK_MAX];
    *note = (golden_png_note){{0}};
    for (uint64_t at = 0, size = 1; size && at + GOLDEN_CHUNK_FRAME_NBYTES <= feed->total;
         at += size) {
        const uint64_t left = feed->total - at;
        const golden_status status =
            golden_feed_copy(feed, at, chunk, (size_t)GOLDEN_MIN(left, sizeof chunk), error);
        if (status != GOLDEN_OK)
            return status;
        if (at == 0) {
            size = GOLDEN_PNG_SIGNATURE_NBYTES;
            size = memcmp(chunk, GOLDEN_PNG_SIGNATURE, (size_t)size) == 0 ? size : 0;
            continue;
        }
        size = memcmp(chunk + 4, "IEND", 4) != 0 ? golden_whole_chunk_nbytes(chunk, left) : 0;
        if (!golden_is_note_chunk(chunk, size))
            continue;
        /* Writing the chunk again checks its length, its characters and its CRC. */
        const char *text = (const char *)chunk + GOLDEN_NOTE_LEAD_NBYTES;
        const size_t length = (size_t)size - GOLDEN_NOTE_LEAD_NBYTES - 4;
        if (golden_make_note_chunk(again, text, length) && memcmp(again, chunk, (size_t)size) == 0)
            memcpy(note->text, text, length);
        break;
    }
    return GOLDEN_OK;
}

/* The diff images of release 0.1.0 have no mark. They are known by their palette, which comes right
 * after IHDR and right before IDAT: 32 greys, 8 magentas of either style, and with masks 32 blues.
 * No golden that we write has it, since golden_encode sorts a palette by lightness or by use. */
static bool golden_has_first_diff_palette(const uint8_t *chunk, size_t left, bool plain,
                                          size_t ncolors) {
    static const uint8_t magentas[2][8] = {{144, 156, 168, 180, 219, 231, 243, 255},
                                           {32, 64, 96, 128, 160, 192, 224, 255}};
    golden_storage storage = {.color = GOLDEN_PNG_PALETTE, .ncolors = ncolors};
    for (uint32_t i = 0; i < 32; i++) {
        storage.palette[i] = 3 * i * 0x01010100U | 255;
        storage.palette[32 + i % 8] = magentas[plain][i % 8] * 0x01000100U | 255;
        storage.palette[40 + i] = i << 24 | (40 + 2 * i) << 16 | (88 + 3 * i) << 8 | 255;
    }
    uint8_t made[GOLDEN_PUT_COLORS_MAX];
    const size_t nbytes = (size_t)(golden_put_colors(made, &storage) - made);
    return left >= nbytes + GOLDEN_CHUNK_LEAD_NBYTES && memcmp(chunk, made, nbytes) == 0 &&
           memcmp(chunk + nbytes + 4, "IDAT", 4) == 0;
}

bool golden_png_is_diff(const void *start, size_t nbytes) {
    golden_png_info info;
    if (golden_png_inspect(start, nbytes, &info, NULL) != GOLDEN_OK ||
        info.color != GOLDEN_PNG_PALETTE || info.depth != 8 || info.interlaced)
        return false;
    const uint8_t *chunk = (const uint8_t *)start + GOLDEN_PUT_HEAD_NBYTES;
    const size_t left = nbytes - GOLDEN_PUT_HEAD_NBYTES;
    uint8_t mark[GOLDEN_CHUNK_FRAME_NBYTES];
    golden_put_chunk_frame(mark, GOLDEN_DIFF_CHUNK, 0);
    bool ours = left >= sizeof mark && memcmp(chunk, mark, sizeof mark) == 0;
    for (unsigned i = 0; i < 4 && !ours; i++)
        ours = golden_has_first_diff_palette(chunk, left, i % 2, i / 2 ? 72 : 40);
    return ours;
}
