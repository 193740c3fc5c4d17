/* Grouping the differing pixels, and holding each group against the models, the simplest first. */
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

/* The letters of a word lie within this reach, and the lines of a text do not. */
static const golden_xy golden_word_reach = {5, 2};

typedef struct golden_descent {
    int depth;
    int32_t slack;
    bool as_replaced;
} golden_descent;

static void golden_describe_part(golden_account *account, golden_part *part,
                                 golden_descent descent);

static void golden_group_survey(golden_group *group) {
    const golden_part *part = group->part;
    golden_poll poll = {0};
    for (size_t i = 0; i < part->nstrips; i += 1 + part->nstrips / 24) {
        const golden_strip strip = part->strips[i];
        const int32_t middle = (strip.left + strip.right) / 2;
        const golden_xy round[] = {{strip.left - 2, strip.y},
                                   {strip.right + 1, strip.y},
                                   {middle, part->box.top - 2},
                                   {middle, part->box.bottom + 1}};
        for (size_t k = 0; k < GOLDEN_COUNT(round); k++) {
            const golden_rgba was = golden_seen(group->before, round[k].x, round[k].y);
            const golden_rgba now = golden_seen(group->after, round[k].x, round[k].y);
            if (golden_contrast(was, now) <= group->slack)
                golden_poll_add(&poll, (uint64_t)now << 32 | was);
        }
    }
    uint64_t ground = 0, second = 0;
    if (!golden_poll_take(&poll, &ground))
        ground = golden_seen(group->before, part->box.left, part->box.top) * UINT64_C(0x100000001);
    group->ground_now = (golden_rgba)(ground >> 32);
    group->grounds[0] = (golden_rgba)ground;
    group->grounds[1] = (golden_rgba)(golden_poll_take(&poll, &second) ? second : ground);
    group->contrast = group->worst;
    for (size_t i = 0; i < group->nsamples; i++) {
        const golden_xy at = group->samples[i];
        const int32_t was =
            golden_contrast(golden_seen(group->before, at.x, at.y), group->grounds[0]);
        const int32_t now =
            golden_contrast(golden_seen(group->after, at.x, at.y), group->grounds[0]);
        group->contrast = GOLDEN_MAX(group->contrast, GOLDEN_MAX(was, now));
    }
}

void golden_group_settle(const golden_group *group, golden_finding *finding) {
    golden_account *account = group->account;
    const golden_part *part = group->part;
    const golden_strip *rest = group->rest.strips,
                       *rest_end = rest ? rest + group->rest.nstrips : NULL;
    /* After lining up, some pixels are looked at that the comparison did not count. */
    const bool recount =
        account->evidence->same_size && (account->origins[0] || account->origins[1]);
    uint64_t hash = 0;
    for (size_t i = 0; i < part->nstrips; i++) {
        const golden_strip strip = part->strips[i];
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
        hash = golden_stir(hash, (uint64_t)(strip.y - part->box.top + 1) << 32 |
                                     (uint32_t)(strip.left - part->box.left));
        for (int32_t x = strip.left; x < strip.right; x++)
            hash = golden_stir(hash, (uint64_t)golden_stored(group->before, x, strip.y) << 32 |
                                         golden_stored(group->after, x, strip.y));
    }
    finding->content = finding->content ? hash | 1 : 0;
    finding->reach = golden_box_union(finding->reach, finding->box);
    finding->strength =
        (part->npixels - group->rest.npixels) * (uint64_t)group->deltas / group->nsamples;
    finding->places = 1;
    golden_account_add(account, finding);
}

static bool golden_group_try(golden_group *group, golden_model *model, golden_finding *finding) {
    if (model(group, finding) && group->rest.npixels < group->part->npixels)
        return true;
    golden_part_free(&group->rest, group->account->pool);
    *finding = (golden_finding){0};
    return false;
}

static void golden_group_fit(golden_group *group, golden_finding *finding) {
    golden_group_survey(group);
    group->slack = GOLDEN_MIN(group->slack, GOLDEN_SLACK_MAX);
    group->quiet = golden_group_is_quiet(group, GOLDEN_SMOOTH);
    group->edges = golden_group_edges(group);
    const golden_xy unrest = group->quiet ? golden_group_unrest(group) : (golden_xy){100, 100};
    const bool slight = unrest.x <= GOLDEN_UNREST_SLIGHT && unrest.y <= GOLDEN_UNREST_SLIGHT_INK;
    if (golden_group_try(group, golden_fit_alpha, finding) ||
        (!slight && golden_group_try(group, golden_fit_move, finding)) ||
        golden_group_try(group, golden_fit_recolor, finding) ||
        golden_group_try(group, golden_fit_order, finding))
        return;
    if (group->worst <= 2 * GOLDEN_ROUNDING_LEVELS &&
        (golden_group_try(group, golden_fit_tone, finding) ||
         golden_group_try(group, golden_fit_rounding, finding)))
        return;
    if (golden_group_try(group, golden_fit_tint, finding))
        return;
    if (!slight && (golden_group_try(group, golden_fit_resize, finding) ||
                    golden_group_try(group, golden_fit_presence, finding) ||
                    golden_group_try(group, golden_fit_tone, finding) ||
                    golden_group_try(group, golden_fit_ink, finding)))
        return;
    const bool small = group->part->npixels < GOLDEN_INK_PIXELS_MIN;
    if (slight || (small && unrest.x <= GOLDEN_UNREST_MAX && unrest.y <= GOLDEN_UNREST_MAX_INK))
        finding->change.kind = GOLDEN_CAUSE_EDGES;
    else
        finding->faint = group->faint || (small && golden_group_is_quiet(group, GOLDEN_ROUGH));
}

void golden_group_start(golden_group *group, golden_account *account, const golden_part *part) {
    group->account = account;
    group->before = &account->before;
    group->after = &account->after;
    group->part = part;
    group->nsamples = golden_part_sample(part, group->samples, GOLDEN_SAMPLES_MAX);
    group->worst = group->slack = 0;
    group->faint = false;
    group->deltas = 0;
    group->move = (golden_xy){0, 0};
    group->rest = (golden_part){0};
    for (size_t i = 0; i < group->nsamples; i++) {
        const golden_xy at = group->samples[i];
        const int32_t delta = golden_contrast(golden_seen(group->before, at.x, at.y),
                                              golden_seen(group->after, at.x, at.y));
        group->worst = GOLDEN_MAX(group->worst, delta);
        group->deltas += delta;
    }
}

static void golden_describe_group(golden_account *account, const golden_part *part,
                                  golden_descent descent) {
    golden_group group; /* not zeroed, since it is large and the groups may be very many */
    golden_finding finding = {0};
    golden_group_start(&group, account, part);
    group.slack = descent.slack;
    if (!descent.as_replaced && part->npixels < 8 && group.worst <= GOLDEN_ROUNDING_LEVELS)
        finding.change.kind = GOLDEN_CAUSE_ROUNDING;
    else if (!descent.as_replaced && descent.depth < GOLDEN_DEPTH_MAX &&
             !golden_account_is_full(account))
        golden_group_fit(&group, &finding);
    if (finding.change.kind == GOLDEN_CAUSE_NONE) {
        finding.change.kind = GOLDEN_CAUSE_REPLACED;
        finding.content = true;
    }
    golden_group_settle(&group, &finding);
    /* Within something that moved, the two pictures do not show the same place. So of a little that
     * is left there, nothing can be said but that it differs. */
    descent.as_replaced = finding.change.kind == GOLDEN_CAUSE_SHIFT && group.rest.npixels < 64;
    descent.slack = group.slack;
    descent.depth++;
    golden_describe_part(account, &group.rest, descent);
    golden_part_free(&group.rest, account->pool);
}

static void golden_describe_part(golden_account *account, golden_part *part,
                                 golden_descent descent) {
    size_t ngroups = 0;
    if (part->npixels == 0)
        return;
    golden_part *groups = golden_part_group(part, account->pool, golden_word_reach, &ngroups);
    for (size_t i = 0; i < ngroups && !account->pool->failed; i++)
        golden_describe_group(account, &groups[i], descent);
    golden_release(account->pool->allocator, groups);
}

void golden_account_describe(golden_account *account, golden_part *part, bool as_replaced) {
    /* Grouping puts strips in another order, which the landmarks do not mind. */
    golden_describe_part(account, part, (golden_descent){.as_replaced = as_replaced});
}

#endif
