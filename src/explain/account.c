/* Clustering the differing pixels, and holding each cluster against the models in turn. */
#include "base/memory.h"
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

/* What a model leaves is grouped and tried again, this many times at most. */
#define GOLDEN_DEPTH_MAX 4
/* Up to these percents of their contrast, edges and their ink changed too little to be anything. */
#define GOLDEN_UNREST_SLIGHT 8
#define GOLDEN_UNREST_SLIGHT_INK 3
/* Beyond these, they changed too much to be noise. */
#define GOLDEN_UNREST_MAX 30
#define GOLDEN_UNREST_MAX_INK 20

/* Of a recolouring, no more levels than these are set aside in judging what it left. */
#define GOLDEN_SLACK_MAX 8

/* From this many differing pixels on, describing takes far longer than starting a thread, and is
 * done in two batches. A cost is only a guess, so more let the threads finish together; but a batch
 * does not learn of the moves in another, so each further one needs many more pixels. */
#define GOLDEN_BATCHED_PIXELS_MIN 4096
#define GOLDEN_BATCH_PIXELS 12288
#define GOLDEN_BATCHES_MAX 8

/* The letters of a word lie within this reach, and the lines of a text do not. */
static const golden_vec golden_word_reach = {5, 2};

typedef struct golden_descent {
    int depth;
    int32_t slack;
    bool as_replaced;
} golden_descent;

static void golden_describe_blob(golden_account *account, golden_blob *blob,
                                 golden_descent descent);

/* An inserted line is the same on both sides only because it was copied. */
static bool golden_account_is_inserted(const golden_account *account, golden_vec at) {
    const int32_t x = GOLDEN_MIN(GOLDEN_MAX(at.x, 0), account->after.width - 1);
    const int32_t y = GOLDEN_MIN(GOLDEN_MAX(at.y, 0), account->after.height - 1);
    return (account->origins[0] && account->origins[0][x] < 0) ||
           (account->origins[1] && account->origins[1][y] < 0);
}

static void golden_cluster_survey(golden_cluster *cluster) {
    const golden_blob *blob = cluster->blob;
    golden_poll poll = {0};
    uint32_t nasked = 0;
    for (size_t i = 0; i < blob->nstrips; i += 1 + blob->nstrips / 24) {
        const golden_strip strip = blob->strips[i];
        const int32_t middle = (strip.left + strip.right) / 2;
        const golden_vec round[] = {{strip.left - 2, strip.y},
                                    {strip.right + 1, strip.y},
                                    {middle, blob->box.top - 2},
                                    {middle, blob->box.bottom + 1}};
        for (size_t k = 0; k < GOLDEN_COUNT(round); k++, nasked++) {
            const golden_rgba was = golden_seen(cluster->before, round[k].x, round[k].y);
            const golden_rgba now = golden_seen(cluster->after, round[k].x, round[k].y);
            if (golden_contrast(was, now) <= cluster->slack &&
                !golden_account_is_inserted(cluster->account, round[k]))
                golden_poll_add(&poll, (uint64_t)now << 32 | was);
        }
    }
    uint64_t ground = 0, second = 0;
    const uint32_t nvotes = golden_poll_take(&poll, &ground);
    cluster->grounded = nvotes > 1 && 5 * nvotes >= nasked;
    if (!nvotes)
        ground =
            golden_seen(cluster->before, blob->box.left, blob->box.top) * UINT64_C(0x100000001);
    cluster->ground_now = (golden_rgba)(ground >> 32);
    cluster->grounds[0] = (golden_rgba)ground;
    cluster->grounds[1] = (golden_rgba)(golden_poll_take(&poll, &second) ? second : ground);
    cluster->contrast = cluster->worst;
    int64_t sums[4] = {0}, sizes = 0, net = 0;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_vec at = cluster->samples[i];
        const golden_rgba was = golden_seen(cluster->before, at.x, at.y),
                          now = golden_seen(cluster->after, at.x, at.y);
        const int32_t inks[] = {golden_contrast(was, cluster->grounds[0]),
                                golden_contrast(now, cluster->grounds[0])};
        cluster->contrast = GOLDEN_MAX(cluster->contrast, GOLDEN_MAX(inks[0], inks[1]));
        for (int c = 0; c < 4; c++) {
            sums[c] += golden_channel(now, c) - golden_channel(was, c);
            sizes += golden_abs(golden_channel(now, c) - golden_channel(was, c));
        }
    }
    for (int c = 0; c < 4; c++)
        net += golden_abs64(sums[c]);
    cluster->one_way = 10 * net >= 9 * sizes;
}

void golden_cluster_settle(const golden_cluster *cluster, golden_finding *finding) {
    golden_account *account = cluster->account;
    const golden_blob *blob = cluster->blob;
    const golden_strip *rest = cluster->rest.strips,
                       *rest_end = rest ? rest + cluster->rest.nstrips : NULL;
    /* After lining up, some pixels are looked at that the comparison did not count. */
    const bool recount =
        account->evidence->same_size && (account->origins[0] || account->origins[1]);
    uint64_t hash = 0;
    for (size_t i = 0; i < blob->nstrips; i++) {
        const golden_strip strip = blob->strips[i];
        for (int32_t left = strip.left; left < strip.right;) {
            const bool cut = rest != rest_end && rest->y == strip.y && rest->left < strip.right;
            const int32_t right = cut ? rest->left : strip.right;
            finding->box =
                golden_box_union(finding->box, (golden_box){left, strip.y, right, strip.y + 1});
            finding->change.pixels += (uint64_t)(right - left);
            for (int32_t x = left; recount && x < right; x++)
                finding->change.pixels -=
                    !golden_bitmap_has(&account->evidence->changed, x, strip.y);
            left = cut ? rest++->right : right;
        }
        if (!finding->content)
            continue;
        hash = golden_stir(hash, (uint64_t)(strip.y - blob->box.top + 1) << 32 |
                                     (uint32_t)(strip.left - blob->box.left));
        for (int32_t x = strip.left; x < strip.right; x++)
            hash = golden_stir(hash, (uint64_t)golden_stored(cluster->before, x, strip.y) << 32 |
                                         golden_stored(cluster->after, x, strip.y));
    }
    finding->content = finding->content ? hash | 1 : 0;
    finding->reach = golden_box_union(finding->reach, finding->box);
    finding->strength =
        (blob->npixels - cluster->rest.npixels) * (uint64_t)cluster->deltas / cluster->nsamples;
    finding->places = 1;
    golden_account_add(account, finding);
}

static bool golden_cluster_try(golden_cluster *cluster, golden_model *model,
                               golden_finding *finding) {
    if (model(cluster, finding) && cluster->rest.npixels < cluster->blob->npixels)
        return true;
    golden_blob_free(&cluster->rest, cluster->account->pool);
    *finding = (golden_finding){0};
    return false;
}

static void golden_cluster_fit(golden_cluster *cluster, golden_finding *finding) {
    golden_cluster_survey(cluster);
    cluster->slack = GOLDEN_MIN(cluster->slack, GOLDEN_SLACK_MAX);
    cluster->quiet = golden_cluster_is_quiet(cluster, GOLDEN_SMOOTH);
    cluster->edges = golden_cluster_edges(cluster);
    const golden_vec unrest =
        cluster->quiet ? golden_cluster_unrest(cluster) : (golden_vec){100, 100};
    const bool slight = unrest.x <= GOLDEN_UNREST_SLIGHT && unrest.y <= GOLDEN_UNREST_SLIGHT_INK &&
                        !golden_cluster_is_solid(cluster);
    if (golden_cluster_try(cluster, golden_fit_alpha, finding) ||
        (!slight && golden_cluster_try(cluster, golden_fit_move, finding)) ||
        golden_cluster_try(cluster, golden_fit_recolor, finding) ||
        golden_cluster_try(cluster, golden_fit_order, finding))
        return;
    if (cluster->worst <= 2 * GOLDEN_ROUNDING_LEVELS &&
        (golden_cluster_try(cluster, golden_fit_tone, finding) ||
         golden_cluster_try(cluster, golden_fit_rounding, finding)))
        return;
    if (golden_cluster_try(cluster, golden_fit_tint, finding))
        return;
    if (!slight && (golden_cluster_try(cluster, golden_fit_resize, finding) ||
                    golden_cluster_try(cluster, golden_fit_presence, finding) ||
                    golden_cluster_try(cluster, golden_fit_tone, finding) ||
                    golden_cluster_try(cluster, golden_fit_ink, finding) ||
                    golden_cluster_try(cluster, golden_fit_edge, finding) ||
                    golden_cluster_try(cluster, golden_fit_bare, finding)))
        return;
    const bool small = cluster->blob->npixels < GOLDEN_INK_PIXELS_MIN;
    if (slight || (small && unrest.x <= GOLDEN_UNREST_MAX && unrest.y <= GOLDEN_UNREST_MAX_INK))
        *finding = (golden_finding){.change.kind = GOLDEN_CAUSE_EDGES,
                                    .content = !golden_cluster_is_quiet(cluster, GOLDEN_FAINT)};
    else
        finding->faint =
            cluster->faint || (small && golden_cluster_is_quiet(cluster, GOLDEN_ROUGH));
}

void golden_cluster_start(golden_cluster *cluster, golden_account *account,
                          const golden_blob *blob) {
    cluster->account = account;
    cluster->before = &account->before;
    cluster->after = &account->after;
    cluster->blob = blob;
    cluster->nsamples = golden_blob_sample(blob, cluster->samples, GOLDEN_SAMPLES_MAX);
    cluster->worst = cluster->slack = 0;
    cluster->faint = cluster->edge_moved = false;
    cluster->deltas = 0;
    cluster->move = (golden_vec){0, 0};
    cluster->rest = (golden_blob){0};
    for (size_t i = 0; i < cluster->nsamples; i++) {
        const golden_vec at = cluster->samples[i];
        const int32_t delta = golden_contrast(golden_seen(cluster->before, at.x, at.y),
                                              golden_seen(cluster->after, at.x, at.y));
        cluster->worst = GOLDEN_MAX(cluster->worst, delta);
        cluster->deltas += delta;
    }
}

static void golden_describe_cluster(golden_account *account, const golden_blob *blob,
                                    golden_descent descent) {
    golden_cluster cluster; /* not zeroed, since it is large and the clusters may be very many */
    golden_finding finding = {0};
    golden_cluster_start(&cluster, account, blob);
    cluster.slack = descent.slack;
    if (!descent.as_replaced && blob->npixels < GOLDEN_INK_PIXELS_MIN &&
        cluster.worst <= GOLDEN_ROUNDING_LEVELS)
        finding = (golden_finding){.change.kind = GOLDEN_CAUSE_ROUNDING, .worst = cluster.worst};
    else if (!descent.as_replaced && descent.depth < GOLDEN_DEPTH_MAX &&
             golden_account_make_room(account))
        golden_cluster_fit(&cluster, &finding);
    /* In a texture every pixel lies on an edge. Noise there goes both ways. */
    if (finding.change.kind == GOLDEN_CAUSE_EDGES && !cluster.grounded && cluster.one_way &&
        blob->npixels >= 16 && !cluster.rest.npixels)
        finding = (golden_finding){.faint = true};
    if (finding.change.kind == GOLDEN_CAUSE_NONE) {
        finding.change.kind = GOLDEN_CAUSE_REPLACED;
        finding.content = true;
    }
    golden_cluster_settle(&cluster, &finding);
    /* Within something that moved, the two pictures do not show the same place. So of a little that
     * is left there, nothing can be said but that it differs. */
    descent.as_replaced = finding.change.kind == GOLDEN_CAUSE_SHIFT && cluster.rest.npixels < 64;
    descent.slack = cluster.slack;
    descent.depth++;
    golden_describe_blob(account, &cluster.rest, descent);
    golden_blob_free(&cluster.rest, account->pool);
}

static void golden_describe_clusters(golden_account *account, const golden_blob *clusters,
                                     size_t count, golden_descent descent) {
    /* Specks may be very many. If the comparison saw no larger delta, they need no closer look. */
    const unsigned worst = account->evidence->result->worst_delta;
    const bool tiny =
        account->evidence->same_size && worst <= GOLDEN_ROUNDING_LEVELS && !descent.as_replaced;
    golden_finding specks = {
        .change.kind = GOLDEN_CAUSE_ROUNDING, .worst = (int32_t)worst, .places = 1};
    for (size_t i = 0; i < count && !account->pool->failed; i++) {
        const golden_blob *cluster = &clusters[i];
        if (!tiny || cluster->npixels >= GOLDEN_INK_PIXELS_MIN) {
            golden_describe_cluster(account, cluster, descent);
            continue;
        }
        specks.box = golden_box_union(specks.box, cluster->box);
        specks.change.pixels += cluster->npixels;
    }
    golden_account_add(account, &specks);
}

/* A run of clusters, with an account of its own. */
typedef struct golden_batch {
    golden_account account;
    golden_pool pool;
    const golden_blob *clusters;
    size_t count;
    golden_descent descent;
} golden_batch;

static void golden_describe_batch(void *batches, uint32_t part, unsigned thread) {
    golden_batch *batch = (golden_batch *)batches + part;
    (void)thread;
    golden_describe_clusters(&batch->account, batch->clusters, batch->count, batch->descent);
}

/* Every model visits the samples, and a few visit each pixel or the whole box. */
static uint64_t golden_cluster_cost(const golden_blob *cluster) {
    return 16 * GOLDEN_MIN(cluster->npixels, GOLDEN_SAMPLES_MAX) + cluster->npixels +
           (uint64_t)golden_box_area(cluster->box) / 8;
}

/* The batches' accounts are then added up in order. That is so on one thread too, so that no result
 * depends on the threads. */
static void golden_describe_in_batches(golden_account *account, const golden_blob *clusters,
                                       size_t count, golden_descent descent) {
    uint64_t total = 0, passed = 0;
    for (size_t i = 0; i < count; i++)
        total += golden_cluster_cost(&clusters[i]);
    const uint32_t nwanted = (uint32_t)GOLDEN_MIN(
        2 + account->differing.npixels / GOLDEN_BATCH_PIXELS, GOLDEN_BATCHES_MAX);
    if (account->evidence->result->worst_delta > GOLDEN_ROUNDING_LEVELS ||
        !account->evidence->same_size)
        golden_account_list_landmarks(account);
    golden_batch batches[GOLDEN_BATCHES_MAX];
    uint32_t nbatches = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const uint64_t start = passed;
        const uint64_t goal = start + (total - start) / (nwanted - nbatches);
        do
            passed += golden_cluster_cost(&clusters[end++]);
        while (end < count && passed + golden_cluster_cost(&clusters[end]) / 2 <= goal);
        golden_batch *batch = &batches[nbatches++];
        *batch = (golden_batch){*account,
                                {.allocator = account->pool->allocator},
                                clusters + first,
                                end - first,
                                descent};
        golden_account_branch(&batch->account, &batch->pool, (passed - start) * 1024 / total);
    }
    golden_helper_share(account->helper, golden_describe_batch, batches, nbatches);
    account->effort = 0;
    for (uint32_t i = 0; i < nbatches; i++)
        golden_account_absorb(account, &batches[i].account);
}

static void golden_describe_blob(golden_account *account, golden_blob *blob,
                                 golden_descent descent) {
    size_t count = 0;
    if (blob->npixels == 0)
        return;
    golden_blob *clusters = golden_blob_split(blob, account->pool, golden_word_reach, &count);
    if (descent.depth == 0 && count > 1 && blob->npixels >= GOLDEN_BATCHED_PIXELS_MIN)
        golden_describe_in_batches(account, clusters, count, descent);
    else
        golden_describe_clusters(account, clusters, count, descent);
    golden_release(account->pool->allocator, clusters);
}

void golden_account_describe(golden_account *account, bool as_replaced) {
    /* Splitting puts strips in another order, which the landmarks do not mind. */
    golden_describe_blob(account, &account->differing,
                         (golden_descent){.as_replaced = as_replaced});
}

#endif
