/* Running a row's @verify, which may only look: what is judged must be what the command wrote. */
#include "suite/verify.h"
#include "suite/results.h"

static golden_status tool_add_to_sum(uint64_t *total, const char *path, golden_error *error) {
    const tool_stamp stamp = tool_stamp_of(path);
    uint64_t sum = 0;
    const golden_status status =
        stamp.kind == GOLDEN_FILE_REGULAR ? tool_file_sum(path, &sum, error) : GOLDEN_OK;
    if (status == GOLDEN_OK && stamp.kind == GOLDEN_FILE_REGULAR && sum == 0)
        return GOLDEN_FAIL_OS(error, GOLDEN_E_READ, path, "open");
    /* With an odd factor, a change in one file always shows. */
    *total = (*total * 3 + sum) * 3 + stamp.nbytes;
    return status;
}

/* Of {out}, or of the frames that were found in it. */
static golden_status tool_sum_output(const tool_render *render, uint64_t *total,
                                     golden_error *error) {
    golden_status status = tool_row_has_many(render->row)
                               ? GOLDEN_OK
                               : tool_add_to_sum(total, golden_buffer_text(&render->out), error);
    for (size_t i = 0; i < render->nresults && status == GOLDEN_OK; i++)
        status = tool_add_to_sum(total, render->results[i].path, error);
    return status;
}

golden_status tool_verify(tool_render *render, tool_invocation invocation, golden_error *error) {
    tool_call *call = &render->call;
    uint64_t before = 0, after = 0;
    invocation.command = render->row->verify;
    invocation.stdout_path = NULL;
    golden_error unread = {0};
    const bool summed = tool_sum_output(render, &before, &unread) == GOLDEN_OK;
    const golden_status status = tool_call_run(call, &invocation, error);
    const bool passed = call->outcome == GOLDEN_OUTCOME_PASSED;
    if (status != GOLDEN_OK ||
        (passed && summed && tool_sum_output(render, &after, &unread) == GOLDEN_OK &&
         before == after))
        return status;
    const char *why = !passed                      ? golden_buffer_text(&call->problem)
                      : unread.status != GOLDEN_OK ? unread.message
                                                   : "it changed {out}, which it may only read";
    char *problem = golden_format_string(NULL, "@verify failed: %s", why);
    tool_call_fail(call, GOLDEN_OUTCOME_VERIFY_FAILED, problem ? problem : "@verify failed");
    golden_release(NULL, problem);
    /* As after a failed command, there are no frames that could be accepted. */
    while (render->nresults > 0)
        tool_result_free(&render->results[--render->nresults]);
    golden_buffer_resize(&render->list, 0);
    return GOLDEN_OK;
}
