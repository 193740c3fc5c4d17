/* Runs the input as a list of drawing calls, twice: on a canvas that owns its pixels, and on
 * borrowed ones that are BGRA, bottom-up and padded, with an allocator that may fail. The two must
 * agree, and neither may touch a byte that is not a pixel. */
#include "fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>

enum {
    SIDE_MAX = 24,
    PADDING = 5,
    GUARD = 0xa5,
    CALLS_MAX = 24,
    TEXT_MAX = 6,
    STOPS_MAX = 4
};

typedef enum call {
    CALL_MOVE,
    CALL_LINE,
    CALL_QUAD,
    CALL_CUBIC,
    CALL_ARC,
    CALL_CLOSE,
    CALL_PATH_ROUND_RECT,
    CALL_PATH_CIRCLE,
    CALL_FILL,
    CALL_STROKE,
    CALL_GRADIENT,
    CALL_ROUND_RECT,
    CALL_CIRCLE,
    CALL_DRAW_LINE,
    CALL_IMAGE,
    CALL_TEXT,
    CALL_CLEAR,
    CALL_SAVE,
    CALL_RESTORE,
    CALL_CLIP,
    CALL_PATH_CLIP,
    CALL_TRANSLATE,
    CALL_SCALE,
    CALL_UNITS,
    CALL_STYLE,
    CALL_COUNT
} call;

typedef struct script {
    const uint8_t *at, *end;
} script;

static uint8_t next_byte(script *input) {
    return input->at < input->end ? *input->at++ : 0;
}

static uint32_t next_word(script *input) {
    uint32_t word = 0;
    for (int i = 0; i < 4; i++)
        word = word << 8 | next_byte(input);
    return word;
}

/* Mostly near the canvas; otherwise an extreme, a power of two, or anything. */
static int32_t next_number(script *input) {
    const int32_t byte = next_byte(input);
    if (byte < 192)
        return byte % 48 - 8;
    if (byte < 208)
        return byte % 2 ? INT32_MAX - byte / 2 % 4 : INT32_MIN + byte / 2 % 4;
    if (byte < 240)
        return (byte % 2 ? 1 : -1) * (1 << next_byte(input) % 31);
    return (int32_t)((int64_t)next_word(input) + INT32_MIN);
}

static void draw_gradient(golden_canvas *canvas, script *input, const int32_t *n) {
    golden_stop stops[STOPS_MAX];
    const golden_gradient gradient = {n[0], n[1], n[2], n[3], stops, 1u + next_byte(input) % 4};
    for (uint32_t i = 0, percent = 0; i < gradient.nstops; i++) {
        percent += next_byte(input) % 40u;
        stops[i] = (golden_stop){percent, next_word(input)};
    }
    if (n[4] == 0)
        golden_path_fill_gradient(canvas, &gradient);
    else
        golden_path_stroke_gradient(canvas, n[4], &gradient);
}

static void draw_image(golden_canvas *canvas, script *input, const int32_t *n) {
    uint8_t pixels[3 * 3 * 4];
    golden_frame frame = {.pixels = pixels, .format = GOLDEN_RGBA};
    frame.width = next_byte(input) % 4;
    frame.height = 1 + next_byte(input) % 3u;
    for (size_t i = 0; i < 4 * (size_t)frame.width * frame.height; i++)
        pixels[i] = next_byte(input);
    if (frame.width == 0)
        frame = golden_canvas_frame(canvas);
    golden_draw_image(canvas, n[0], n[1], n[2], n[3], golden_from_frame(frame));
}

static void draw_text(golden_canvas *canvas, script *input, const int32_t *n, golden_color color) {
    char text[TEXT_MAX + 1] = {0};
    for (size_t i = 0; i < TEXT_MAX; i++) {
        const int index = next_byte(input) % 96;
        text[i] = (char)(index == 95 ? '\n' : ' ' + index);
    }
    FUZZ_ASSERT(golden_text_width(canvas, n[2], text) >= 0);
    golden_draw_text(canvas, n[0], n[1], n[2], text, color);
}

static void set_style(golden_canvas *canvas, uint32_t style) {
    golden_canvas_set_fill_rule(canvas, (golden_fill_rule)(style % 2));
    golden_canvas_set_cap(canvas, (golden_cap)(style / 2 % 3));
    golden_canvas_set_join(canvas, (golden_join)(style / 6 % 3));
    golden_canvas_set_weight(canvas, (golden_weight)(style / 18 % 2));
    golden_canvas_set_align(canvas, (golden_align)(style / 36 % 3));
}

static void make_call(golden_canvas *canvas, script *input) {
    const call which = (call)(next_byte(input) % CALL_COUNT);
    int32_t n[6];
    for (size_t i = 0; i < GOLDEN_COUNT(n); i++)
        n[i] = next_number(input);
    const uint32_t word = next_word(input);
    /* clang-format off */
    switch (which) {
    case CALL_MOVE: golden_path_move(canvas, n[0], n[1]); break;
    case CALL_LINE: golden_path_line(canvas, n[0], n[1]); break;
    case CALL_QUAD: golden_path_quad(canvas, n[0], n[1], n[2], n[3]); break;
    case CALL_CUBIC: golden_path_cubic(canvas, n[0], n[1], n[2], n[3], n[4], n[5]); break;
    case CALL_ARC: golden_path_arc(canvas, n[0], n[1], n[2], n[3], n[4]); break;
    case CALL_CLOSE: golden_path_close(canvas); break;
    case CALL_PATH_ROUND_RECT: golden_path_round_rect(canvas, n[0], n[1], n[2], n[3], n[4]); break;
    case CALL_PATH_CIRCLE: golden_path_circle(canvas, n[0], n[1], n[2]); break;
    case CALL_FILL: golden_path_fill(canvas, word); break;
    case CALL_STROKE: golden_path_stroke(canvas, n[0], word); break;
    case CALL_GRADIENT: draw_gradient(canvas, input, n); break;
    case CALL_ROUND_RECT: golden_draw_round_rect(canvas, n[0], n[1], n[2], n[3], n[4], word); break;
    case CALL_CIRCLE: golden_draw_circle(canvas, n[0], n[1], n[2], word); break;
    case CALL_DRAW_LINE: golden_draw_line(canvas, n[0], n[1], n[2], n[3], n[4], word); break;
    case CALL_IMAGE: draw_image(canvas, input, n); break;
    case CALL_TEXT: draw_text(canvas, input, n, word); break;
    case CALL_CLEAR: golden_canvas_clear(canvas, word); break;
    case CALL_SAVE: golden_canvas_save(canvas); break;
    case CALL_RESTORE: golden_canvas_restore(canvas); break;
    case CALL_CLIP: golden_canvas_clip(canvas, n[0], n[1], n[2], n[3]); break;
    case CALL_PATH_CLIP: golden_path_clip(canvas); break;
    case CALL_TRANSLATE: golden_canvas_translate(canvas, n[0], n[1]); break;
    case CALL_SCALE: golden_canvas_scale(canvas, word % 400); break;
    case CALL_UNITS: golden_canvas_set_units(canvas, (uint32_t)n[0]); break;
    default: set_style(canvas, word); break;
    }
    /* clang-format on */
}

static golden_status play(golden_canvas *canvas, script input) {
    golden_canvas_save(canvas);
    golden_path_move(canvas, 1, 1);
    for (int i = 0; i < CALLS_MAX && input.at < input.end; i++)
        make_call(canvas, &input);
    return golden_canvas_status(canvas, NULL);
}

typedef struct ledger {
    unsigned countdown; /* to the allocation that fails; 0 for none */
    bool refused;
    long live;
} ledger;

static void *ledger_allocate(void *context, size_t nbytes) {
    ledger *books = context;
    if (books->countdown && --books->countdown == 0) {
        books->refused = true;
        return NULL;
    }
    books->live++;
    return malloc(nbytes);
}

static void ledger_release(void *context, void *block) {
    ((ledger *)context)->live--;
    free(block);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t nbytes) {
    static const uint32_t scales[] = {0, 100, 150, 1, 33, 200, 1234, GOLDEN_SCALE_MAX};
    script input = {data, data + nbytes};
    const uint32_t width = 1 + next_byte(&input) % (uint32_t)SIDE_MAX;
    const uint32_t height = 1 + next_byte(&input) % (uint32_t)SIDE_MAX;
    golden_canvas_options options = {.scale = scales[next_byte(&input) % GOLDEN_COUNT(scales)]};
    ledger books = {.countdown = next_byte(&input)};
    golden_canvas *owner = golden_canvas_new(width, height, &options, NULL);
    const golden_status status = play(owner, input);

    const size_t row_nbytes = 4 * (size_t)width, step = row_nbytes + PADDING;
    uint8_t *block = malloc(step * height);
    FUZZ_ASSERT(owner && block);
    memset(block, GUARD, step * height);
    for (uint32_t y = 0; y < height; y++)
        memset(block + y * step, 0, row_nbytes);
    const golden_allocator allocator = {ledger_allocate, ledger_release, &books};
    options.allocator = &allocator;
    options.pixels = block + (height - 1) * step;
    options.stride = -(ptrdiff_t)step;
    options.format = GOLDEN_BGRA;
    golden_canvas *borrower = golden_canvas_new(width, height, &options, NULL);
    const golden_status other = play(borrower, input);

    FUZZ_ASSERT(books.refused ? other != GOLDEN_OK : other == status);
    const golden_options exact = {.limits = GOLDEN_EXACT_LIMITS};
    FUZZ_ASSERT(golden_compare(golden_from_frame(golden_canvas_frame(owner)),
                               golden_from_frame(golden_canvas_frame(borrower)), &exact,
                               NULL) == (other == GOLDEN_OK));
    for (size_t i = 0; i < step * height; i++)
        FUZZ_ASSERT(i % step < row_nbytes || block[i] == GUARD);
    golden_canvas_free(borrower);
    golden_canvas_free(owner);
    free(block);
    FUZZ_ASSERT(books.live == 0);
    return 0;
}

/* Each call in turn, with small numbers, and then a fill or a stroke of what it left. */
void fuzz_seeds(void) {
    for (unsigned which = 0; which < CALL_COUNT; which++) {
        /* clang-format off */
        const uint8_t seed[] = {
            15, 11, (uint8_t)(which % 3), 0,
            CALL_LINE, 22, 10, 0, 0, 0, 0, 0, 0, 0, 0,
            (uint8_t)which, 11, 17, 19, 14, 11, 20, 0x40, 0x80, 0xc0, 0x99,
            which % 2 ? CALL_FILL : CALL_STROKE, 10, 1, 2, 3, 4, 5, 0xff, 0x10, 0x20, 0xc0,
            CALL_CIRCLE, 14, 14, 12, 0, 0, 0, 0x10, 0xe0, 0x50, 0x80,
        };
        /* clang-format on */
        fuzz_seed(seed, sizeof seed);
    }
}
