/* A PNG down every route that reads one. */
#include "support/routes.h"

#include "compare/tuning.h"
#include "support/inputs.h"
#include "support/naive.h"
#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef enum supply {
    FROM_MEMORY,
    FROM_STREAM,
    FROM_FILE,
    SUPPLIES
} supply;

typedef enum partner {
    ITSELF,
    SAME_DATA,
    CLEAN_PNG,
    CLEAN_FRAME,
    OTHER_SIZE,
    PARTNERS
} partner;

typedef struct trial {
    const char *what;
    golden_status status;
    const char *text; /* of the error or the warning */
    test_pixels pixels;
    golden_buffer file, same_data, clean;
    test_path path;
    test_stream streams[2];
} trial;

/* The file goes by its path, however it is supplied. */
static golden_input suspect(trial *t, supply from, size_t side) {
    t->streams[side] = (test_stream){.file = &t->file, .piece_nbytes = side ? 1 : 37};
    golden_input input = from == FROM_MEMORY   ? test_png_input(&t->file)
                         : from == FROM_STREAM ? test_stream_input(&t->streams[side])
                                               : golden_from_file(t->path.text);
    input.name = t->path.text;
    return input;
}

static golden_input other(trial *t, partner kind, supply from, size_t side) {
    golden_frame frame = {.pixels = t->pixels.rgba,
                          .width = t->pixels.width,
                          .height = t->pixels.height,
                          .format = GOLDEN_RGBA16};
    if (kind == OTHER_SIZE)
        frame.width = frame.height = 1;
    if (kind >= CLEAN_FRAME)
        return golden_from_frame(frame);
    if (kind == ITSELF)
        return suspect(t, from, side);
    golden_input input = test_png_input(kind == SAME_DATA ? &t->same_data : &t->clean);
    /* Where both files are bad, either may be blamed. */
    if (kind == SAME_DATA && t->status != GOLDEN_OK)
        input.name = t->path.text;
    return input;
}

static void check_report(const trial *t, const golden_error *error,
                         const golden_warnings *warnings) {
    if (!CHECK_TEXT(golden_status_code(error->status), golden_status_code(t->status)))
        CHECK_TEXT(error->message, "");
    if (t->status != GOLDEN_OK) {
        CHECK_HAS(error->message, t->text);
        const char *name = strstr(error->message, t->path.text);
        CHECK(name == error->message && !strstr(name + 1, t->path.text));
    } else if (warnings) {
        size_t count = 0;
        for (size_t i = 0; i < warnings->count; i++)
            if (strstr(warnings->text[i], t->path.text) &&
                !strstr(warnings->text[i], "colour tags")) {
                CHECK_HAS(warnings->text[i], t->text ? t->text : "(no warning)");
                count++;
            }
        CHECK_EQ(count, t->text != NULL);
    }
}

static void check_alone(trial *t, supply from) {
    golden_image image;
    golden_warnings warnings = {0};
    golden_error error = {0};
    test_context("%s, supply %d, decoded", t->what, (int)from);
    CHECK_EQ(golden_decode(suspect(t, from, 0), NULL, &image, &warnings, &error), t->status);
    check_report(t, &error, &warnings);
    CHECK(t->status == GOLDEN_OK ? test_pixels_match(&t->pixels, &image) : !image.pixels);
    golden_image_free(&image);

    golden_explanation explanation;
    const golden_input clean = test_png_input(&t->clean), mask = suspect(t, from, 1);
    test_context("%s, supply %d, explained", t->what, (int)from);
    error = (golden_error){0};
    CHECK_EQ(golden_explain(clean, suspect(t, from, 0), NULL, &explanation, &error), t->status);
    check_report(t, &error, NULL);

    golden_result result;
    test_context("%s, supply %d, as a mask", t->what, (int)from);
    golden_compare(clean, clean, &(golden_options){.mask_image = &mask}, &result);
    /* It may cover everything, or have had its size damaged. */
    if (result.error.status != GOLDEN_E_MASK)
        check_report(t, &result.error, &result.warnings);
}

static void check_comparison(trial *t, supply from, partner kind, unsigned way) {
    const size_t side = way & 1;
    const bool draws = way & 2, threaded = way & 4;
    test_context("%s, supply %d, partner %d, way %u", t->what, (int)from, (int)kind, way);
    golden_input inputs[2];
    inputs[side] = suspect(t, from, side);
    inputs[!side] = other(t, kind, from, !side);
    /* The loosest limits, so that only a refusal can keep a bad file from passing. */
    const golden_options loose = {.limits = {255, GOLDEN_PERCENT(100), GOLDEN_PERCENT(100)}};
    golden_result result;
    golden_bytes png = {0};
    const bool pass = golden_compare_tuned(
        inputs[0], inputs[1], &loose,
        (golden_tuning){.band_nrows = threaded ? 2 : 0, .two_threads = threaded},
        draws ? &png : NULL, &result);
    const golden_verdict wanted = t->status != GOLDEN_OK ? GOLDEN_ERROR
                                  : kind == OTHER_SIZE   ? GOLDEN_SIZE_MISMATCH
                                                         : GOLDEN_IDENTICAL;
    CHECK_EQ(result.verdict, wanted);
    CHECK_EQ(pass, wanted == GOLDEN_IDENTICAL);
    CHECK_EQ(png.nbytes != 0, draws && wanted == GOLDEN_SIZE_MISMATCH);
    CHECK(wanted == GOLDEN_IDENTICAL || result.compared + result.differing == 0);
    check_report(t, &result.error, &result.warnings);
    golden_bytes_free(&png);
}

static void run_trial(trial *t, const test_png *png) {
    const size_t header_end = 33;
    const bool has_header =
        t->file.nbytes >= header_end && memcmp(t->file.data + 8, "\0\0\0\15IHDR", 8) == 0;
    golden_buffer_append(&t->same_data, t->file.data, has_header ? header_end : t->file.nbytes);
    if (has_header) {
        test_png_append(&t->same_data, "tEXt", "Title\0twin", 10);
        golden_buffer_append(&t->same_data, t->file.data + header_end, t->file.nbytes - header_end);
    }
    t->pixels = test_pixels_of_png(png);
    t->clean = test_png_encode(png);
    t->path = test_temporary_file(t->file.data, t->file.nbytes);
    for (int from = 0; from < SUPPLIES; from++) {
        check_alone(t, (supply)from);
        for (int kind = 0; kind < PARTNERS; kind++)
            for (unsigned way = 0; way < (from == FROM_MEMORY ? 8U : 2U); way++)
                check_comparison(t, (supply)from, (partner)kind, way);
    }
    remove(t->path.text);
    free(t->pixels.rgba);
    golden_buffer_free(&t->file);
    golden_buffer_free(&t->same_data);
    golden_buffer_free(&t->clean);
}

void test_accepts(const char *what, const test_png *png, golden_buffer file, const char *warning) {
    run_trial(&(trial){.what = what, .file = file, .text = warning}, png);
}

void test_refuses(const char *what, const test_png *png, golden_buffer file, golden_status status,
                  const char *cause) {
    run_trial(&(trial){.what = what, .file = file, .status = status, .text = cause}, png);
}
