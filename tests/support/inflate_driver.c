/* Runs the library's inflate over a stream in memory. */
#include "support/inflate_driver.h"

#include "base/error.h"
#include "deflate/inflate.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

typedef struct feed {
    const uint8_t *next;
    size_t left, ncalls;
    test_inflate_plan plan;
} feed;

static golden_status fill(void *context, uint8_t *buffer, size_t capacity, size_t *nbytes,
                          golden_error *error) {
    feed *from = context;
    if (++from->ncalls == from->plan.failing_call)
        return GOLDEN_FAIL(error, GOLDEN_E_READ, "the input failed");
    *nbytes = GOLDEN_MIN(capacity, from->left);
    if (from->plan.piece_nbytes)
        *nbytes = GOLDEN_MIN(*nbytes, from->plan.piece_nbytes);
    memcpy(buffer, from->next, *nbytes);
    from->next += *nbytes;
    from->left -= *nbytes;
    return GOLDEN_OK;
}

static golden_status run_once(golden_inflater *inflater, size_t step, golden_buffer *plain,
                              golden_error *error) {
    const size_t history = GOLDEN_MIN(plain->nbytes, GOLDEN_INFLATE_WINDOW), goal = history + step;
    uint8_t *window = test_allocate(goal + GOLDEN_INFLATE_SLACK);
    if (history)
        memcpy(window, plain->data + plain->nbytes - history, history);
    size_t end = history;
    const golden_status status = golden_inflate_run(inflater, window, &end, goal, error);
    if (status == GOLDEN_OK &&
        (end > goal + GOLDEN_INFLATE_SLACK || (end < goal && !golden_inflate_finished(inflater))))
        abort();
    if (status == GOLDEN_OK || status == GOLDEN_E_ADLER)
        golden_buffer_append(plain, window + history, end - history);
    free(window);
    return status;
}

golden_status test_inflate(const uint8_t *stream, size_t nbytes, test_inflate_plan plan,
                           golden_buffer *plain, golden_error *error) {
    feed from = {stream, nbytes, 0, plan};
    golden_inflater *inflater = test_allocate(golden_inflater_nbytes());
    memset(inflater, 0xa5, golden_inflater_nbytes());
    golden_inflate_start(inflater, fill, &from);
    golden_status status = GOLDEN_OK;
    while (status == GOLDEN_OK && !golden_inflate_finished(inflater)) {
        status = run_once(inflater, plan.step_nbytes ? plan.step_nbytes : 20000, plain, error);
        if (plan.most_nbytes && plain->nbytes > plan.most_nbytes)
            status = GOLDEN_FAIL(error, GOLDEN_E_LIMIT, "too much output");
    }
    free(inflater);
    return status;
}
