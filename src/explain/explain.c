/* golden_explain: holds both pictures, watches their comparison, and draws conclusions. */
#include "base/error.h"
#include "base/memory.h"
#include "explain/cause.h"
#include "explain/explain.h"
#include "explain/map.h"
#include "explain/note.h"
#include "compare/observe.h"
#include "explain/region.h"
#include "image/frame.h"

/* Too large for a small stack. */
typedef struct golden_inquiry {
    golden_evidence evidence;
    golden_image images[2];
    golden_map map;
    golden_explanation *explanation;
} golden_inquiry;

/* Gives the picture's pixels, and replaces the input by one that can be read again. A frame stays
 * as it is, so that a premultiplied one is compared in its own values. */
static golden_status golden_inquiry_read(golden_input *input, const golden_options *options,
                                         golden_image *image, golden_exhibit *side,
                                         golden_error *error) {
    golden_frame frame = input->frame;
    const bool is_frame = input->kind == GOLDEN_INPUT_FRAME;
    const bool usable = is_frame && !frame.premultiplied &&
                        (frame.format == GOLDEN_RGBA || frame.format == GOLDEN_RGBA16) &&
                        golden_frame_validate(&frame, NULL) == GOLDEN_OK;
    if (!usable) {
        const golden_status status = golden_decode(*input, options, image, NULL, error);
        if (status != GOLDEN_OK)
            return status;
        frame = golden_image_frame(image);
    }
    if (!is_frame)
        *input = golden_from_frame(frame);
    const bool deep = frame.format == GOLDEN_RGBA16;
    *side = (golden_exhibit){.pixels = frame.pixels,
                             .stride = frame.stride ? frame.stride
                                                    : (ptrdiff_t)frame.width * (deep ? 8 : 4),
                             .width = frame.width,
                             .height = frame.height,
                             .deep = deep};
    return GOLDEN_OK;
}

static void golden_inquiry_align_depths(golden_evidence *evidence, bool ignore_invisible) {
    const unsigned nbits = evidence->expected.deep || evidence->actual.deep ? 16 : 8;
    evidence->expected.nbits = evidence->actual.nbits = nbits;
    evidence->expected.seen_bits = evidence->actual.seen_bits =
        ignore_invisible || evidence->premultiplied ? UINT64_MAX << 3 * nbits : UINT64_MAX;
}

static bool golden_inquiry_make_bitmap(const golden_evidence *evidence, golden_bitmap *bitmap) {
    bitmap->row_nwords = (evidence->expected.width + 63) / 64;
    bitmap->words = golden_allocate_zeroed(evidence->allocator,
                                           (uint64_t)bitmap->row_nwords * evidence->expected.height,
                                           sizeof *bitmap->words);
    return bitmap->words != NULL;
}

/* Sets the bit of each byte that is not 0, and counts those bytes by value if asked to. */
static void golden_inquiry_pack(const uint8_t *bytes, uint32_t width, uint64_t *words,
                                uint64_t *histogram) {
    for (uint32_t left = 0; left < width; left += 8) {
        const uint32_t end = GOLDEN_MIN(left + 8, width);
        if (end - left == 8 && golden_load64(bytes + left) == 0)
            continue;
        uint64_t bits = 0;
        for (uint32_t x = left; x < end; x++) {
            bits |= (uint64_t)(bytes[x] != 0) << x % 64;
            if (histogram)
                histogram[bytes[x]]++;
        }
        words[left / 64] |= bits;
    }
}

static void golden_inquiry_observe(void *context, uint32_t y, const uint8_t *deltas,
                                   const uint8_t *masked) {
    golden_inquiry *inquiry = context;
    const golden_evidence *evidence = &inquiry->evidence;
    const uint32_t width = evidence->expected.width;
    if (deltas)
        golden_inquiry_pack(deltas, width, golden_bitmap_row(&evidence->changed, y),
                            inquiry->explanation->histogram);
    if (masked && evidence->masked.words)
        golden_inquiry_pack(masked, width, golden_bitmap_row(&evidence->masked, y), NULL);
    if (deltas || masked)
        golden_map_add_row(&inquiry->map, y, deltas, masked);
}

static golden_status golden_inquiry_compare(golden_inquiry *inquiry, golden_input expected,
                                            golden_input actual, const golden_options *options,
                                            golden_error *error) {
    golden_evidence *evidence = &inquiry->evidence;
    const golden_size size = {evidence->expected.width, evidence->expected.height};
    if (size.width == evidence->actual.width && size.height == evidence->actual.height) {
        const bool has_masks = options->nmasks || options->mask_image;
        if (!golden_inquiry_make_bitmap(evidence, &evidence->changed) ||
            (has_masks && !golden_inquiry_make_bitmap(evidence, &evidence->masked)))
            return GOLDEN_FAIL_MEMORY(error);
        golden_map_start(&inquiry->map, size, options->limits.tolerance);
    }
    golden_compare_observed(expected, actual, options, golden_inquiry_observe, inquiry,
                            &evidence->result);
    if (evidence->result.verdict != GOLDEN_ERROR)
        return GOLDEN_OK;
    if (error)
        *error = evidence->result.error;
    return evidence->result.error.status;
}

/* Returns false when memory runs out. */
static bool golden_inquiry_conclude(golden_inquiry *inquiry) {
    golden_evidence *evidence = &inquiry->evidence;
    golden_explanation *explanation = inquiry->explanation;
    const golden_result *result = &evidence->result;
    explanation->histogram[0] = result->compared - result->differing;
    explanation->tightest_delta = result->worst_delta;
    explanation->tightest_differing = result->differing;
    if (result->verdict == GOLDEN_IDENTICAL)
        return true;
    if (result->differing) {
        golden_map_draw(&inquiry->map, explanation);
        if (!golden_find_regions(evidence, explanation))
            return false;
    }
    if (!golden_find_cause(evidence, &explanation->cause))
        return false;
    if (explanation->cause.kind == GOLDEN_CAUSE_NONE)
        golden_write_note(evidence, explanation);
    return true;
}

golden_status golden_explain(golden_input expected, golden_input actual,
                             const golden_options *options, golden_explanation *explanation,
                             golden_error *error) {
    if (!explanation)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "golden_explain has no explanation to fill");
    memset(explanation, 0, sizeof *explanation);
    const golden_options chosen = options ? *options : golden_defaults();
    golden_inquiry *inquiry = golden_allocate_zeroed(chosen.allocator, 1, sizeof *inquiry);
    if (!inquiry)
        return GOLDEN_FAIL_MEMORY(error);
    golden_evidence *evidence = &inquiry->evidence;
    inquiry->explanation = explanation;
    evidence->allocator = chosen.allocator;
    evidence->premultiplied =
        chosen.premultiplied ||
        (expected.kind == GOLDEN_INPUT_FRAME && expected.frame.premultiplied) ||
        (actual.kind == GOLDEN_INPUT_FRAME && actual.frame.premultiplied);

    golden_status status =
        golden_inquiry_read(&expected, &chosen, &inquiry->images[0], &evidence->expected, error);
    if (status == GOLDEN_OK)
        status =
            golden_inquiry_read(&actual, &chosen, &inquiry->images[1], &evidence->actual, error);
    if (status == GOLDEN_OK) {
        golden_inquiry_align_depths(evidence, chosen.ignore_invisible);
        status = golden_inquiry_compare(inquiry, expected, actual, &chosen, error);
    }
    if (status == GOLDEN_OK && !golden_inquiry_conclude(inquiry))
        status = GOLDEN_FAIL_MEMORY(error);
    if (status != GOLDEN_OK)
        memset(explanation, 0, sizeof *explanation);

    golden_release(chosen.allocator, evidence->changed.words);
    golden_release(chosen.allocator, evidence->masked.words);
    golden_image_free(&inquiry->images[0]);
    golden_image_free(&inquiry->images[1]);
    golden_release(chosen.allocator, inquiry);
    return status;
}

bool golden_compare_and_explain(const golden_input *expected, const golden_input *actual,
                                const golden_options *options,
                                const golden_explain_request *request, golden_result *result,
                                golden_explanation *explanation) {
    const golden_extras extras = {.diff = request->diff, .diff_on_caller = request->diff_on_caller};
    golden_error error;
    memset(explanation, 0, sizeof *explanation);
    golden_compare_with(expected, actual, options, &extras, result);
    if (result->verdict == GOLDEN_ERROR || (result->pass && !request->even_on_pass))
        return false;
    if (golden_explain(*expected, *actual, options, explanation, &error) == GOLDEN_OK)
        return true;
    golden_warn(&result->warnings, "no explanation for %s: %s", actual->name, error.message);
    return false;
}
