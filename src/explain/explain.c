/* Watches one comparison, and draws up the account of what it found. */
#include "explain/explain.h"
#include "base/error.h"
#include "base/memory.h"
#include "compare/measure.h"
#include "explain/account.h"

#ifndef GOLDEN_NO_EXPLAIN

/* The pixels that costly tests may visit: this many, and a share of the picture's. */
#define GOLDEN_EFFORT_MIN 3000000
#define GOLDEN_EFFORT_SHARE 4

/* From this many differing pixels on, the account takes longer than starting a thread. */
#define GOLDEN_ASIDE_PIXELS_MIN 2000

/* The two halves of an explanation, which write to different members of it. */
typedef struct golden_explain_job {
    golden_evidence *evidence;
    const golden_explain_request *request;
    golden_explanation *explanation;
    golden_helper *helper;   /* null unless another thread may allocate */
    golden_pool spread_pool; /* only ever borrowed from */
} golden_explain_job;

static void golden_explain_spread(golden_explain_job *job) {
    if (job->evidence->result->differing) {
        golden_map_draw(&job->evidence->map, job->explanation);
        golden_find_regions(job->evidence, &job->spread_pool, job->explanation);
    }
}

static void golden_explain_changes(const golden_explain_job *job) {
    golden_evidence *evidence = job->evidence;
    golden_explanation *explanation = job->explanation;
    /* The account works in straight colours, where such a change would look like none at all. */
    if (evidence->premultiplied && evidence->result->verdict != GOLDEN_SIZE_MISMATCH &&
        (golden_is_overbright(evidence->result->worst_expected) ||
         golden_is_overbright(evidence->result->worst_actual)))
        return;
    const int64_t area = (int64_t)evidence->actual.width * evidence->actual.height;
    golden_account account = {.evidence = evidence,
                              .pool = &evidence->pool,
                              .before = evidence->expected,
                              .after = evidence->actual,
                              .findings = {.allocator = evidence->pool.allocator},
                              .max_findings = GOLDEN_FINDINGS_MAX,
                              .helper = job->helper,
                              .effort = GOLDEN_EFFORT_MIN + area / GOLDEN_EFFORT_SHARE};
    golden_account_collect(&account);
    golden_write_note(&account, explanation);
    const bool ruled = golden_account_whole(&account);
    if (!ruled)
        golden_account_align(&account);
    golden_account_describe(&account, ruled);
    golden_account_gather(&account);
    if (!account.pool->failed)
        golden_account_conclude(&account, explanation);
    golden_blob_free(&account.differing, account.pool);
    golden_buffer_free(&account.findings);
}

static void golden_explain_part(void *context, uint32_t part, unsigned thread) {
    golden_explain_job *job = context;
    const golden_chore *spare = &job->request->spare;
    if (part == 0)
        golden_explain_changes(job);
    else if (part == 1)
        golden_explain_spread(job);
    else
        spare->run(spare->context, part - 2, thread);
}

/* Compares, and then explains if that is wanted. False if memory ran out for the explanation. */
static bool golden_explain_pair(const golden_input *expected, const golden_input *actual,
                                const golden_options *options,
                                const golden_explain_request *request, golden_result *result,
                                golden_explanation *explanation) {
    const golden_options chosen = options ? *options : golden_defaults();
    golden_evidence *evidence = golden_allocate_zeroed(chosen.allocator, 1, sizeof *evidence);
    golden_helper own = {0}, *helper = request->helper ? request->helper : &own;
    const golden_extras extras = {.diff = request->diff,
                                  .diff_on_caller = request->diff_on_caller,
                                  .observer = evidence ? golden_evidence_observe : NULL,
                                  .context = evidence,
                                  .observer_on_caller = chosen.allocator != NULL,
                                  .helper = evidence ? helper : NULL};
    memset(explanation, 0, sizeof *explanation);
    if (evidence) {
        evidence->pool.allocator = chosen.allocator;
        evidence->premultiplied = chosen.premultiplied;
        evidence->ignore_invisible = chosen.ignore_invisible;
        evidence->tolerance = (uint8_t)chosen.limits.tolerance;
        evidence->histogram = explanation->histogram;
        evidence->result = result;
    }
    golden_compare_with(expected, actual, options, &extras, result);
    if (!evidence)
        return false;
    const bool wanted = result->verdict != GOLDEN_ERROR && (!result->pass || request->even_on_pass);
    explanation->histogram[0] = result->compared - result->differing;
    explanation->tightest_delta = result->worst_delta;
    explanation->tightest_differing = result->differing;
    golden_explain_job job = {evidence,
                              request,
                              explanation,
                              chosen.allocator ? NULL : helper,
                              {.allocator = chosen.allocator}};
    if (wanted && (result->differing || result->verdict == GOLDEN_SIZE_MISMATCH) &&
        !evidence->pool.failed) {
        if (job.helper && result->differing >= GOLDEN_ASIDE_PIXELS_MIN && chosen.threads != 1 &&
            golden_processor_count() > 1)
            golden_helper_start(helper);
        golden_helper_share(job.helper, golden_explain_part, &job, 2 + request->spare.nparts);
    }
    golden_helper_end(&own);
    const bool failed = evidence->pool.failed || job.spread_pool.failed;
    if (failed || !wanted)
        memset(explanation, 0, sizeof *explanation);
    golden_pool_free(&evidence->pool);
    golden_release(chosen.allocator, evidence);
    return !failed;
}

golden_status golden_explain(golden_input expected, golden_input actual,
                             const golden_options *options, golden_explanation *explanation,
                             golden_error *error) {
    if (!explanation)
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "golden_explain has no explanation to fill");
    const golden_explain_request request = {.even_on_pass = true};
    golden_result result;
    const bool done =
        golden_explain_pair(&expected, &actual, options, &request, &result, explanation);
    if (result.verdict != GOLDEN_ERROR)
        return done ? GOLDEN_OK : GOLDEN_FAIL_MEMORY(error);
    if (error)
        *error = result.error;
    return result.error.status;
}

bool golden_compare_and_explain(const golden_input *expected, const golden_input *actual,
                                const golden_options *options,
                                const golden_explain_request *request, golden_result *result,
                                golden_explanation *explanation) {
    const bool done = golden_explain_pair(expected, actual, options, request, result, explanation);
    if (result->verdict == GOLDEN_ERROR || (result->pass && !request->even_on_pass))
        return false;
    if (!done)
        golden_warn(&result->warnings, "no explanation for %s: out of memory",
                    actual->name ? actual->name : "the actual picture");
    return done;
}

#endif
