/* A frame against its golden: does it pass, may it replace it, and what has changed? */
#include "golden-update/update.h"

#include "base/base.h"
#include "common/output.h"
#include "check/check.h"

#include <string.h>

static void update_say_unreadable(update_verdict *verdict, const char *why) {
    golden_buffer_puts(&verdict->summary, "the golden cannot be read: ");
    golden_put_printable(&verdict->summary, why);
}

static void update_describe(const update_job *job, const update_change *change,
                            const update_frame *frame, golden_input golden,
                            const golden_result *result, update_verdict *verdict) {
    golden_explanation explanation;
    const bool explained =
        !result->pass && !job->request->quiet &&
        golden_explain(golden, frame->png, &frame->options, &explanation, NULL) == GOLDEN_OK;
    /* The review has pictures in its place. */
    if (job->mode == UPDATE_ASK)
        explanation.map[0] = '\0';
    const golden_report report = {.result = result,
                                  .explanation = explained ? &explanation : NULL,
                                  .expected_path = change->golden,
                                  .actual_path = change->name,
                                  .indent = "  ",
                                  .color = tool_color(),
                                  .premultiplied = frame->options.premultiplied,
                                  .manifest = change->row != NULL,
                                  .c_source = !change->row && frame->record.draft};
    golden_report_summary(&verdict->summary, &report);
    golden_report_details(&verdict->details, &report);
}

/* Reads the whole frame, and holds it against its own limits and masks. */
static golden_status update_admit_image(const update_frame *frame, update_verdict *verdict,
                                        golden_error *error) {
    golden_warnings warnings = {0};
    const golden_status status =
        golden_decode(frame->png, &frame->options, &verdict->image, &warnings, error);
    tool_print_warnings(&warnings);
    if (status != GOLDEN_OK)
        return status;
    return golden_accept_verify(frame->png, frame->png, &frame->options, NULL, error);
}

static golden_status update_judge_image(const update_job *job, const update_change *change,
                                        const update_frame *frame, update_verdict *verdict,
                                        golden_error *error) {
    golden_input golden =
        golden_from_memory(golden_buffer_text(&verdict->old), verdict->old.nbytes);
    golden.name = change->golden;
    golden_result result = {0};
    verdict->pass = verdict->exists && golden_compare(golden, frame->png, &frame->options, &result);
    verdict->identical = result.verdict == GOLDEN_IDENTICAL;
    verdict->comparable = result.verdict != GOLDEN_ERROR;
    if (verdict->pass && !job->request->force)
        return GOLDEN_OK;
    const golden_status status = update_admit_image(frame, verdict, error);
    if (status != GOLDEN_OK)
        return status;

    const golden_status flaw = result.error.status;
    if (!verdict->exists)
        golden_buffer_printf(&verdict->summary, "new golden, %ux%u", (unsigned)verdict->image.width,
                             (unsigned)verdict->image.height);
    else if (verdict->comparable)
        update_describe(job, change, frame, golden, &result, verdict);
    else if (golden_accept_can_replace(flaw) || (job->request->force && flaw != GOLDEN_E_MEMORY))
        update_say_unreadable(verdict, result.error.message);
    else
        return GOLDEN_FAIL(error, flaw, "%s%s", result.error.message,
                           flaw == GOLDEN_E_MEMORY ? "" : " (--force replaces it unseen)");
    return GOLDEN_OK;
}

static void update_put_lines(golden_buffer *out, const char *text) {
    while (*text) {
        const size_t length = strcspn(text, "\n");
        golden_buffer_printf(out, "  %.*s\n", (int)length, text);
        text += length + (text[length] == '\n');
    }
}

/* `old` is null when there is none, or it cannot be read. */
static golden_status update_compare_bytes(const update_change *change, const golden_hex *old,
                                          const golden_hex *fresh, update_verdict *verdict,
                                          golden_error *error) {
    const golden_span *spans = change->row ? change->row->spans : NULL;
    const size_t nspans = change->row ? change->row->nspans : 0;
    const golden_status status = golden_hex_verify(fresh, spans, nspans, error);
    if (status != GOLDEN_OK || !old)
        return status;
    golden_bytes_result result;
    verdict->pass = verdict->identical = golden_hex_compare(old, fresh, spans, nspans, &result);
    if (result.error.status == GOLDEN_E_MEMORY)
        return GOLDEN_FAIL_MEMORY(error);
    golden_put_printable(&verdict->summary,
                         result.verdict == GOLDEN_ERROR ? result.error.message : result.summary);
    update_put_lines(&verdict->details, result.dump);
    /* Without a row the fields are unknown, and their values are in the text alone. */
    if (!change->row && strcmp(golden_buffer_text(&old->roles), golden_buffer_text(&fresh->roles)))
        verdict->pass = verdict->identical = false;
    return GOLDEN_OK;
}

static golden_status update_judge_bytes(const update_job *job, const update_change *change,
                                        const update_frame *frame, update_verdict *verdict,
                                        golden_error *error) {
    golden_hex old = {0}, fresh = {0};
    golden_error flaw = {.status = GOLDEN_OK};
    golden_status status = golden_hex_parse(&fresh, "the output", golden_buffer_text(&frame->bytes),
                                            frame->bytes.nbytes, NULL, error);
    const bool readable = status == GOLDEN_OK && verdict->exists &&
                          golden_hex_parse(&old, change->golden, golden_buffer_text(&verdict->old),
                                           verdict->old.nbytes, NULL, &flaw) == GOLDEN_OK;
    if (flaw.status != GOLDEN_OK && flaw.status != GOLDEN_E_SYNTAX && flaw.status != GOLDEN_E_EMPTY)
        status = GOLDEN_FAIL(error, flaw.status, "%s", flaw.message);
    if (status == GOLDEN_OK)
        status = update_compare_bytes(change, readable ? &old : NULL, &fresh, verdict, error);
    if (status != GOLDEN_OK || (verdict->pass && (old.hand || !job->request->force)))
        goto done;
    if (!verdict->exists)
        golden_buffer_printf(&verdict->summary, "new golden, %s bytes",
                             golden_grouped(fresh.bytes.nbytes).text);
    else if (!readable)
        update_say_unreadable(verdict, flaw.message);
    if (old.hand)
        status = GOLDEN_FAIL(error, GOLDEN_E_REFUSED,
                             "%s: has a '# hand:' comment, and is never rewritten; edit it, or "
                             "remove the comment (%s)",
                             change->golden, golden_buffer_text(&verdict->summary));
    else if (change->row)
        status = golden_hex_write(&verdict->text, readable ? &old : NULL, &fresh,
                                  change->row->spans, change->row->nspans, error);
    else
        golden_buffer_append(&verdict->text, frame->bytes.data, frame->bytes.nbytes);
done:
    golden_hex_free(&old);
    golden_hex_free(&fresh);
    return status;
}

/* The golden must be the one that the reviewer saw beside this frame. */
static golden_status update_check_history(const update_change *change, const golden_record *record,
                                          const update_verdict *verdict, golden_error *error) {
    const golden_digest now = verdict->exists
                                  ? golden_sha256_of(verdict->old.data, verdict->old.nbytes)
                                  : (golden_digest){{0}};
    if (strcmp(now.text, record->digests[GOLDEN_PART_EXPECTED].text) == 0)
        return GOLDEN_OK;
    if (!verdict->exists)
        return GOLDEN_FAIL(
            error, GOLDEN_E_REFUSED,
            "%s: is missing, and was there for the comparison; update from the "
            "folder where the tests run, or give --goldens DIR, or run the test again",
            change->golden);
    const char *what =
        !record->has[GOLDEN_PART_EXPECTED]
            ? "has appeared since the comparison"
            : "has changed since the comparison (its SHA-256 hash is not the record's)";
    return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "%s: %s; run the test again", change->golden, what);
}

golden_status update_judge(const update_job *job, const update_change *change,
                           const update_frame *frame, update_verdict *verdict,
                           golden_error *error) {
    *verdict = (update_verdict){0};
    golden_status status = update_load_file(change->golden, &verdict->old, error);
    verdict->exists = status == GOLDEN_OK;
    if (status != GOLDEN_OK && status != GOLDEN_E_MISSING)
        return status;
    status = change->bytes ? update_judge_bytes(job, change, frame, verdict, error)
                           : update_judge_image(job, change, frame, verdict, error);
    if (status != GOLDEN_OK)
        return status;
    if (verdict->summary.failed || verdict->details.failed || verdict->text.failed)
        return GOLDEN_FAIL_MEMORY(error);
    const bool hand = change->bytes && verdict->text.nbytes == 0;
    verdict->keep = verdict->pass && (!job->request->force || hand);
    /* A golden that has become this very frame has been accepted already. */
    const bool accepted =
        (verdict->identical && verdict->keep) || (verdict->pass && change->shared);
    if (frame->recorded && !accepted)
        status = update_check_history(change, &frame->record, verdict, error);
    if (status == GOLDEN_OK && !verdict->keep)
        status = golden_accept_check_path(change->golden, change->nroot, error);
    return status;
}

void update_verdict_free(update_verdict *verdict) {
    golden_buffer_free(&verdict->old);
    golden_buffer_free(&verdict->summary);
    golden_buffer_free(&verdict->details);
    golden_buffer_free(&verdict->text);
    golden_image_free(&verdict->image);
}
