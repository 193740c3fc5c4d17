/* A trial of a picture against a PNG golden. */
#include "check/medium.h"
#include "base/error.h"
#include "base/memory.h"
#include "compare/compare.h"
#include "explain/explain.h"
#include "explain/kinds.h"
#include "input/input.h"
#include "os/file.h"
#include "results/accept.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>

/* A file that is no picture is only a clue, and may be a runaway renderer's. */
#define GOLDEN_CLUE_NBYTES_MAX ((uint64_t)32 << 20)

/* A frame in memory is compared as it is; a file by its copy, which cannot change any more. */
static golden_input golden_picture_frame(const golden_trial *trial) {
    return trial->has[GOLDEN_PART_ACTUAL] && trial->frame.kind != GOLDEN_INPUT_FRAME
               ? golden_trial_part(trial, GOLDEN_PART_ACTUAL, trial->frame.name)
               : trial->frame;
}

#ifndef GOLDEN_NO_EXPLAIN
/* It takes another pass over the pictures, so it is tried only if most of the change is noise. */
static bool golden_picture_is_forgivable(const golden_trial *trial, const golden_input *golden,
                                         const golden_input *frame) {
    golden_options options = trial->options;
    const uint64_t *by_kind = trial->explanation->pixels_by_kind;
    golden_result result;
    if (options.ignore_antialiasing || trial->result.verdict != GOLDEN_DIFFERENT ||
        by_kind[GOLDEN_CAUSE_EDGES] + by_kind[GOLDEN_CAUSE_ROUNDING] <= trial->result.differing / 2)
        return false;
    options.ignore_antialiasing = true;
    golden_compare_with(golden, frame, &options,
                        &(golden_extras){.give_up = true, .helper = trial->helper}, &result);
    return result.pass;
}

static void golden_picture_hash_copy(void *context, uint32_t part, unsigned thread) {
    golden_trial *trial = context;
    (void)thread;
    if (part == GOLDEN_PART_DIFF ? !trial->result.pass : trial->has[part])
        trial->digests[part] = golden_sha256_of(trial->parts[part].data, trial->parts[part].nbytes);
}

/* False if there is no memory to start with. */
static bool golden_picture_explain(golden_trial *trial, const golden_input *golden,
                                   const golden_input *frame, golden_sink diff, bool even_on_pass) {
    const golden_allocator *allocator = trial->options.allocator;
    golden_explain_request request = {.diff = diff,
                                      .diff_on_caller = allocator != NULL,
                                      .even_on_pass = even_on_pass,
                                      .helper = trial->helper};
    if ((trial->wants & GOLDEN_WANT_EVIDENCE) == GOLDEN_WANT_EVIDENCE)
        request.spare = (golden_chore){golden_picture_hash_copy, trial, GOLDEN_PART_COUNT};
    golden_explanation *explanation = golden_allocate(allocator, 1, sizeof *explanation);
    if (!explanation)
        return false;
    if (golden_compare_and_explain(golden, frame, &trial->options, &request, &trial->result,
                                   explanation))
        trial->explanation = explanation;
    else
        golden_release(allocator, explanation);
    trial->forgivable = trial->explanation && golden_picture_is_forgivable(trial, golden, frame);
    return true;
}
#endif

static void golden_picture_compare(golden_trial *trial, golden_input golden, unsigned wants) {
    const golden_input frame = golden_picture_frame(trial);
    golden_buffer *diff = &trial->parts[GOLDEN_PART_DIFF];
    golden_result *result = &trial->result;
    /* The C library's allocator serves any thread, and a caller's only the calling one. */
    golden_extras extras = {.diff_on_caller = trial->options.allocator != NULL,
                            .give_up = wants & GOLDEN_WANT_CHEAP_PASS,
                            .helper = trial->helper};
    if (trial->diff_path && !extras.give_up && !(wants & GOLDEN_WANT_EVIDENCE)) {
        golden_diff_to_file(golden, frame, &trial->options, trial->diff_path, result);
        return;
    }
    if (wants & GOLDEN_WANT_DIFF) {
        extras.diff = golden_buffer_sink(diff);
    }
#ifndef GOLDEN_NO_EXPLAIN
    if (!(wants & GOLDEN_WANT_EXPLANATION) ||
        !golden_picture_explain(trial, &golden, &frame, extras.diff,
                                wants & GOLDEN_WANT_EXPLAINED_PASS))
#endif
        golden_compare_with(&golden, &frame, &trial->options, &extras, result);
    trial->has[GOLDEN_PART_DIFF] =
        extras.diff.write && !result->pass && result->verdict != GOLDEN_ERROR;
}

static golden_status golden_picture_encode(const golden_trial *trial, const golden_input *input,
                                           golden_effort effort, golden_buffer *out,
                                           golden_error *error) {
    const golden_encode_options options = {effort, trial->options.allocator,
                                           trial->options.threads};
    const bool is_frame = input->kind == GOLDEN_INPUT_FRAME;
    golden_image image = {0};
    golden_bytes png = {0};
    golden_status status =
        is_frame ? GOLDEN_OK : golden_decode(*input, &trial->options, &image, NULL, error);
    if (status == GOLDEN_OK)
        status = golden_encode(is_frame ? input->frame : golden_image_frame(&image), &options, &png,
                               error);
    golden_buffer_append(out, png.data, png.nbytes);
    golden_bytes_free(&png);
    golden_image_free(&image);
    return out->failed ? GOLDEN_FAIL_MEMORY(error) : status;
}

static bool golden_is_file_to_copy(const golden_input *input) {
    return input->kind != GOLDEN_INPUT_FRAME && input->encoding == GOLDEN_PNG;
}

void golden_copy_part(golden_trial *trial, golden_part part, const golden_input *input) {
    golden_buffer *out = &trial->parts[part];
    golden_error error;
    const golden_status status =
        golden_is_file_to_copy(input)
            ? golden_input_load(input, out, &error)
            : golden_picture_encode(trial, input, GOLDEN_FAST, out, &error);
    trial->has[part] = status == GOLDEN_OK;
    /* Without its copy, a file that is there would be taken for one that is not. */
    if (status != GOLDEN_OK && status != GOLDEN_E_MISSING &&
        trial->copy_error.status != GOLDEN_E_MEMORY)
        trial->copy_error = error;
}

static golden_status golden_picture_copy(golden_trial *trial) {
    const golden_input *frame = &trial->frame, *mask = trial->options.mask_image;
    golden_file_info info;
    if (mask)
        golden_copy_part(trial, GOLDEN_PART_MASK, mask);
    if (frame->kind == GOLDEN_INPUT_FILE &&
        golden_file_look(frame->path, true, &info, NULL) == GOLDEN_OK &&
        info.nbytes > GOLDEN_CLUE_NBYTES_MAX &&
        golden_accept_verify(*frame, *frame, &trial->options, NULL, NULL) != GOLDEN_OK)
        return GOLDEN_OK;
    trial->draft |= !golden_is_file_to_copy(frame);
    golden_copy_part(trial, GOLDEN_PART_ACTUAL, frame);
    return GOLDEN_OK;
}

/* A file that was compared pixel by pixel has been read whole, and suits the masks. A frame in
 * memory must also survive being saved. */
static golden_status golden_picture_examine(golden_trial *trial, golden_error *error) {
    const golden_input frame = golden_picture_frame(trial);
    const bool saved = frame.kind == GOLDEN_INPUT_FRAME && trial->has[GOLDEN_PART_ACTUAL];
    if (trial->result.verdict == GOLDEN_DIFFERENT && !frame.frame.premultiplied)
        return GOLDEN_OK;
    return golden_accept_verify(saved ? golden_trial_part(trial, GOLDEN_PART_ACTUAL, frame.name)
                                      : frame,
                                frame, &trial->options, &trial->result.actual, error);
}

static golden_status golden_picture_digest(const golden_trial *trial, golden_input golden,
                                           golden_digest *digest, golden_error *error) {
    golden_summary summary = {0};
    const golden_status status = golden_summarize(golden, &trial->options, &summary, error);
    *digest = summary.digest;
    return status;
}

static golden_digest golden_picture_base(const golden_buffer *variant) {
    golden_digest digest = {{0}};
    golden_png_note note;
    if (golden_read_note(golden_from_memory(variant->data, variant->nbytes), &note, NULL) ==
        GOLDEN_OK)
        snprintf(digest.text, sizeof digest.text, "%.64s", note.text);
    return digest;
}

/* A renderer's own PNG becomes the golden as it is. A draft is encoded for size, and read back. */
static golden_status golden_picture_write(const golden_trial *trial, const golden_digest *base,
                                          golden_buffer *out, golden_error *error) {
    const golden_input saved = golden_trial_part(trial, GOLDEN_PART_ACTUAL, trial->frame.name);
    const golden_options exact = {.pixel_limit = trial->options.pixel_limit,
                                  .allocator = trial->options.allocator};
    const golden_input frame = golden_picture_frame(trial);
    golden_buffer small = {.allocator = trial->options.allocator};
    const golden_buffer *png = trial->draft ? &small : &trial->parts[GOLDEN_PART_ACTUAL];
    golden_status status = trial->draft
                               ? golden_picture_encode(trial, &frame, GOLDEN_SMALL, &small, error)
                               : GOLDEN_OK;
    if (status == GOLDEN_OK && trial->draft)
        status = golden_accept_verify(golden_from_memory(small.data, small.nbytes), saved, &exact,
                                      NULL, error);
    if (status == GOLDEN_OK && base)
        status = golden_png_put_note(png->data, png->nbytes, base->text, out, error);
    else
        golden_buffer_append(out, png->data, png->nbytes);
    golden_buffer_free(&small);
    return status;
}

static const char *golden_picture_blank(const golden_trial *trial, char text[64]) {
    const golden_blankness blank =
        golden_blankness_of(golden_picture_frame(trial), &trial->options);
    snprintf(text, 64, "one flat colour, #%08lx", (unsigned long)blank.color);
    return blank.flat ? text : blank.clear ? "wholly transparent" : NULL;
}

const golden_medium golden_picture_medium = {
    golden_picture_compare, golden_picture_copy,  golden_picture_examine, golden_picture_digest,
    golden_picture_base,    golden_picture_write, golden_picture_blank};

#endif
