/* The list of findings, and which of them a person would call one change. */
#include "explain/kinds.h"
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

/* A finding is held against this many before it. They come roughly in reading order. */
#define GOLDEN_FINDINGS_NEAR 96
/* Parts that moved alike are one thing up to this many pixels apart. */
#define GOLDEN_SHIFT_REACH 24
/* From this many on, findings of one sort are a change of style, and are told as one. */
#define GOLDEN_FINDINGS_MANY 5

static int32_t golden_colors_distance(golden_recolor a, golden_recolor b) {
    return GOLDEN_MAX(golden_contrast(a.from, b.from), golden_contrast(a.to, b.to));
}

bool golden_change_take_colors(golden_change *into, const golden_change *from) {
    golden_change both = *into;
    for (size_t i = 0; i < from->ncolors; i++) {
        size_t at = 0;
        if (from->colors[i].pixels == 0)
            continue;
        while (at < both.ncolors && golden_colors_distance(both.colors[at], from->colors[i]))
            at++;
        if (at == GOLDEN_RECOLORS_MAX)
            return false;
        golden_recolor pair = from->colors[i];
        pair.pixels += at < both.ncolors ? both.colors[at].pixels : 0;
        both.ncolors += at == both.ncolors;
        for (; at > 0 && both.colors[at - 1].pixels < pair.pixels; at--)
            both.colors[at] = both.colors[at - 1];
        both.colors[at] = pair;
    }
    *into = both;
    return true;
}

/* Hashes are summed, so that their order does not count. */
void golden_finding_take(golden_finding *into, const golden_finding *from) {
    const golden_finding one = *into;
    if (from->change.pixels > one.change.pixels && from->change.kind == one.change.kind)
        *into = *from;
    into->change.pixels = one.change.pixels + from->change.pixels;
    into->box = golden_box_union(one.box, from->box);
    into->reach = golden_box_union(one.reach, from->reach);
    into->content = one.content + from->content;
    into->strength = one.strength + from->strength;
    into->places = one.places + from->places;
    into->worst = GOLDEN_MAX(one.worst, from->worst);
    into->faint = one.faint && from->faint;
}

/* Whether it may be a piece of a letter that became another. */
static bool golden_is_news(const golden_finding *finding) {
    const golden_cause_kind kind = finding->change.kind;
    if (kind == GOLDEN_CAUSE_NUDGED)
        return GOLDEN_MAX(golden_box_width(finding->box), golden_box_height(finding->box)) <=
               GOLDEN_EDGE_LENGTH_MIN;
    return kind == GOLDEN_CAUSE_ADDED || kind == GOLDEN_CAUSE_REMOVED ||
           kind == GOLDEN_CAUSE_REPLACED;
}

bool golden_findings_are_alike(const golden_finding *a, const golden_finding *b) {
    const golden_change *one = &a->change, *other = &b->change;
    const int32_t slack = a->loose || b->loose ? 30 : 0;
    if (one->kind != other->kind || one->count || a->whole || b->whole)
        return false;
    switch (one->kind) {
    case GOLDEN_CAUSE_SHIFT:
        return golden_abs(one->dx100 - other->dx100) <= slack &&
               golden_abs(one->dy100 - other->dy100) <= slack;
    case GOLDEN_CAUSE_RECOLOR:
        return golden_colors_distance(one->colors[0], other->colors[0]) == 0;
    case GOLDEN_CAUSE_WEIGHT:
        return (a->sign > 0) == (b->sign > 0);
    case GOLDEN_CAUSE_RESIZED:
        return golden_box_area(a->now) && memcmp(&a->now, &b->now, sizeof a->now) == 0;
    default:
        return one->of_expected == other->of_expected;
    }
}

/* Whether two boxes touch, or follow each other like the words of a line. */
static bool golden_boxes_are_neighbours(golden_box a, golden_box b) {
    const golden_vec gap = golden_box_gap(a, b);
    const int32_t low = GOLDEN_MIN(golden_box_height(a), golden_box_height(b));
    const int32_t high = GOLDEN_MAX(golden_box_height(a), golden_box_height(b));
    return (gap.x <= 2 && gap.y <= 3 && high <= 8 * low + 16) ||
           (-2 * gap.y >= low && gap.x <= GOLDEN_MIN(high, 48) && high <= 4 * low + 8);
}

/* Whether a thin stroke's colours can be a partly covered form of another's. */
static bool golden_recolors_agree(const golden_finding *a, const golden_finding *b) {
    const golden_recolor one = a->change.colors[0], other = b->change.colors[0];
    const int32_t sizes[] = {golden_contrast(one.from, one.to),
                             golden_contrast(other.from, other.to)};
    for (int c = 0; c < 4; c++) {
        const int32_t step = golden_channel(one.to, c) - golden_channel(one.from, c);
        const int32_t other_step = golden_channel(other.to, c) - golden_channel(other.from, c);
        if (4 * golden_abs(step * sizes[1] - other_step * sizes[0]) > sizes[0] * sizes[1])
            return false;
    }
    return (a->thin || b->thin) &&
           3 * GOLDEN_MIN(sizes[0], sizes[1]) > GOLDEN_MAX(sizes[0], sizes[1]);
}

static bool golden_finding_join(golden_finding *into, const golden_finding *from) {
    const golden_cause_kind kind = into->change.kind;
    const bool alike = golden_findings_are_alike(into, from);
    const golden_vec gap = golden_box_gap(into->reach, from->reach);
    if (kind == GOLDEN_CAUSE_RECOLOR && from->change.kind == kind) {
        golden_change colors = into->change;
        const bool shade = !alike && golden_recolors_agree(into, from) &&
                           golden_boxes_are_neighbours(into->box, from->box);
        if (!(alike || shade) || !golden_change_take_colors(&colors, &from->change))
            return false;
        golden_finding_take(into, from);
        memcpy(into->change.colors, colors.colors, sizeof colors.colors);
        into->change.ncolors = colors.ncolors;
        return true;
    }
    const bool near = kind == GOLDEN_CAUSE_SHIFT
                          ? GOLDEN_MAX(gap.x, gap.y) <= GOLDEN_SHIFT_REACH
                          : golden_boxes_are_neighbours(into->box, from->box);
    /* Where one thing goes and another comes, it was replaced. */
    const bool mixed =
        !alike && golden_is_news(into) && golden_is_news(from) && near &&
        (GOLDEN_MAX(gap.x, gap.y) <= 1 ||
         ((kind == GOLDEN_CAUSE_REPLACED || from->change.kind == GOLDEN_CAUSE_REPLACED) &&
          2 * -gap.y > GOLDEN_MAX(golden_box_height(into->box), golden_box_height(from->box))));
    if (!mixed && !(alike && (near || kind == GOLDEN_CAUSE_RESIZED || golden_kind_of(kind)->noise)))
        return false;
    /* A crumb does not change what a shape many times its size is called. */
    const golden_cause_kind joint = !mixed || into->change.pixels > 24 * from->change.pixels ? kind
                                    : from->change.pixels > 24 * into->change.pixels
                                        ? from->change.kind
                                        : GOLDEN_CAUSE_REPLACED;
    golden_finding_take(into, from);
    into->change.kind = joint;
    into->places = golden_kind_of(kind)->noise ? into->places : 1;
    return true;
}

void golden_account_add(golden_account *account, const golden_finding *finding) {
    golden_finding *findings = golden_findings(account);
    const size_t count = golden_nfindings(account);
    const bool noise = golden_kind_of(finding->change.kind)->noise;
    size_t *slot = &account->noise[finding->change.kind == GOLDEN_CAUSE_EDGES];
    if (finding->change.pixels == 0)
        return;
    if (noise && *slot) {
        golden_finding_take(&findings[*slot - 1], finding);
    } else if (!noise && account->overflow) {
        golden_finding_take(&findings[account->overflow - 1], finding);
    } else {
        *slot = noise ? count + 1 : *slot;
        if (finding->change.kind == GOLDEN_CAUSE_REPLACED && account->full)
            account->overflow = count + 1;
        golden_buffer_append(&account->findings, finding, sizeof *finding);
        account->pool->failed |= account->findings.failed;
    }
}

void golden_account_branch(golden_account *copy, golden_pool *pool, uint64_t share) {
    copy->pool = pool;
    copy->findings = (golden_buffer){.allocator = pool->allocator};
    copy->noise[0] = copy->noise[1] = copy->overflow = 0;
    copy->max_findings =
        GOLDEN_MAX(copy->max_findings * (size_t)share / 512, 2 * GOLDEN_FINDINGS_NEAR);
    copy->effort = copy->effort * (int64_t)share / 1024;
    copy->helper = NULL;
}

/* None goes into the overflow, which would drop the facts that it was signed by. */
void golden_account_absorb(golden_account *account, golden_account *branch) {
    account->pool->failed |= branch->pool->failed;
    account->effort += branch->effort;
    account->overflow = 0;
    account->full = false;
    for (size_t i = 0; i < golden_nfindings(branch) && !account->pool->failed; i++)
        golden_account_add(account, &golden_findings(branch)[i]);
    golden_buffer_free(&branch->findings);
    golden_pool_free(branch->pool);
}

/* A finding that was joined to another is left with no kind. */
static bool golden_account_join_near(golden_account *account) {
    golden_finding *findings = golden_findings(account);
    bool joined = false;
    for (size_t i = 1; i < golden_nfindings(account); i++) {
        for (size_t k = i, ntried = 0;
             k-- > 0 && ntried < GOLDEN_FINDINGS_NEAR && findings[i].change.kind;) {
            ntried += findings[k].change.kind != GOLDEN_CAUSE_NONE;
            if (findings[k].change.kind && golden_finding_join(&findings[i], &findings[k])) {
                findings[k].change.kind = GOLDEN_CAUSE_NONE;
                joined = true;
            }
        }
    }
    return joined;
}

static void golden_account_compact(golden_account *account) {
    golden_finding *findings = golden_findings(account);
    size_t nkept = 0;
    for (size_t i = 0; i < golden_nfindings(account); i++) {
        const golden_cause_kind kind = findings[i].change.kind;
        if (kind != GOLDEN_CAUSE_NONE)
            findings[nkept++] = findings[i];
        if (golden_kind_of(kind)->noise)
            account->noise[kind == GOLDEN_CAUSE_EDGES] = nkept;
    }
    if (findings)
        golden_buffer_resize(&account->findings, nkept * sizeof *findings);
}

bool golden_account_make_room(golden_account *account) {
    if (!account->full && golden_nfindings(account) >= account->max_findings) {
        golden_account_join_near(account);
        golden_account_compact(account);
        account->full = golden_nfindings(account) > account->max_findings / 2;
    }
    return !account->full;
}

static void golden_account_join_many(golden_account *account) {
    golden_finding *findings = golden_findings(account);
    const size_t count = golden_nfindings(account);
    for (size_t i = 0; i < count; i++) {
        const golden_cause_kind kind = findings[i].change.kind;
        size_t nalike = 1;
        const bool style = kind == GOLDEN_CAUSE_WEIGHT || kind == GOLDEN_CAUSE_NUDGED ||
                           kind == GOLDEN_CAUSE_SHIFT;
        if (!style && kind != GOLDEN_CAUSE_ADDED && kind != GOLDEN_CAUSE_REMOVED)
            continue;
        for (size_t k = i + 1; k < count; k++)
            nalike += golden_findings_are_alike(&findings[i], &findings[k]);
        for (size_t k = i + 1;
             k < count && nalike >= (style ? GOLDEN_FINDINGS_MANY : GOLDEN_CHANGES_MAX + 1); k++) {
            if (golden_findings_are_alike(&findings[i], &findings[k])) {
                golden_finding_take(&findings[i], &findings[k]);
                findings[k].change.kind = GOLDEN_CAUSE_NONE;
            }
        }
    }
}

/* A faint change on its own is a change. But where edges all over the picture are antialiased
 * otherwise, another rasteriser drew it, and what is faint is more of the same. */
static void golden_account_weigh_faint(golden_account *account) {
    golden_finding *findings = golden_findings(account);
    uint64_t nplaces = 0, nsure = 0, nfaint = 0;
    for (size_t i = 0; i < golden_nfindings(account); i++) {
        const golden_cause_kind kind = findings[i].change.kind;
        const bool sure = kind == GOLDEN_CAUSE_EDGES;
        nplaces += sure ? findings[i].places : 0;
        nsure += sure ? findings[i].change.pixels : 0;
        nfaint += findings[i].faint && !sure ? findings[i].change.pixels : 0;
    }
    for (size_t i = 0; nplaces >= 3 && 2 * nsure >= nfaint && i < golden_nfindings(account); i++) {
        if (!findings[i].faint || findings[i].change.kind == GOLDEN_CAUSE_EDGES)
            continue;
        findings[i].content |= 1;
        golden_finding_take(&findings[account->noise[1] - 1], &findings[i]);
        findings[i].change.kind = GOLDEN_CAUSE_NONE;
    }
}

/* Where the pictures were lined up by a guess, a shape that stands on one side only may just have
 * been put in the wrong place. */
static void golden_account_doubt_presence(golden_account *account) {
    golden_finding *findings = golden_findings(account);
    bool guessed = false;
    for (size_t i = 0; i < golden_nfindings(account); i++) {
        const golden_cause_kind kind = findings[i].change.kind;
        guessed |= findings[i].change.count && findings[i].loose; /* gaps come first */
        if (guessed && (kind == GOLDEN_CAUSE_ADDED || kind == GOLDEN_CAUSE_REMOVED))
            findings[i].change.kind = GOLDEN_CAUSE_REPLACED;
    }
}

void golden_account_gather(golden_account *account) {
    if (account->pool->failed)
        return;
    golden_account_weigh_faint(account);
    golden_account_follow(account);
    for (int round = 0; round < 3 && golden_account_join_near(account);)
        round++;
    golden_account_pair(account);
    golden_account_doubt_presence(account);
    golden_account_join_many(account);
    golden_account_compact(account);
    golden_account_join_scroll(account);
}

#endif
