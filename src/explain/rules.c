/* Changes that are one rule, applied to every pixel of the picture or of a part. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_ZOOM_MAX 4

typedef struct golden_rule {
    golden_cause_kind kind;
    bool of_expected;
    int32_t factor;
    golden_box area;
    int32_t alphas[2]; /* alpha-only: what the most opaque pixel had, and has */
} golden_rule;

/* Code that premultiplies may round either way, or divide by 256: all stay within two levels. */
static bool golden_is_product(golden_rgba straight, golden_rgba product) {
    const golden_rgba exact = golden_rgba_multiplied(straight);
    const bool partial = straight >> 24 != 0 && straight >> 24 != 255;
    return exact >> 24 == product >> 24 && golden_contrast(exact, product) <= partial;
}

/* Ink on a clear ground also changes in alpha alone when its shape changes. So all alphas must
 * have changed in one ratio, or have become opaque. */
static bool golden_is_faded(const golden_account *account, const golden_rule *rule, golden_rgba was,
                            golden_rgba now) {
    const int32_t from = golden_channel(was, 3), to = golden_channel(now, 3);
    const int32_t gap = golden_contrast(was & 0xffffff, now & 0xffffff);
    /* A premultiplied colour is known only to within one level at its alpha. */
    if (account->evidence->premultiplied ? gap * GOLDEN_MIN(from, to) > 255 : gap != 0)
        return false;
    return golden_abs(to * rule->alphas[0] - from * rule->alphas[1]) <=
               2 * GOLDEN_MAX(rule->alphas[0], rule->alphas[1]) ||
           (from && to && rule->alphas[0] == rule->alphas[1]);
}

/* Whether a colour is one of RGB565's, however those were widened, and within a step of another. */
static bool golden_is_coarser(golden_rgba fine, golden_rgba coarse) {
    for (int c = 0; c < 3; c++) {
        const int32_t nbits = c == 1 ? 6 : 5, step = 256 >> nbits,
                      level = golden_channel(coarse, c);
        const int32_t lowest = level / step * step, scaled = level / step * 255 / (256 / step - 1);
        if ((level != lowest && level != scaled && level != scaled + 1 &&
             level != lowest + (level >> nbits)) ||
            golden_abs(level - golden_channel(fine, c)) > step)
            return false;
    }
    return fine >> 24 == coarse >> 24;
}

static bool golden_rule_holds_at(const golden_account *account, const golden_rule *rule, int32_t x,
                                 int32_t y) {
    const golden_packed *from = rule->of_expected ? &account->after : &account->before;
    const golden_packed *to = rule->of_expected ? &account->before : &account->after;
    const golden_rgba was = golden_stored(from, x, y), now = golden_stored(to, x, y);
    switch (rule->kind) {
    case GOLDEN_CAUSE_FLIP_VERTICAL:
        return now == golden_stored(from, x, rule->area.top + rule->area.bottom - 1 - y);
    case GOLDEN_CAUSE_SWAP_RED_BLUE:
        return now == ((was & 0xff00ff00) | (was >> 16 & 0xff) | (was & 0xff) << 16);
    case GOLDEN_CAUSE_PREMULTIPLIED:
        return golden_is_product(was, now);
    case GOLDEN_CAUSE_ROUNDING:
        return golden_is_coarser(was, now);
    case GOLDEN_CAUSE_SCALE:
        return now == golden_stored(from, x / rule->factor, y / rule->factor);
    default:
        return was == now || golden_is_faded(account, rule, was, now);
    }
}

/* Finds the ratio of the alphas. False if the samples cannot have faded: a shape of one colour
 * that is wholly clear on one side has come or gone. */
static bool golden_rule_measure_fade(const golden_cluster *cluster, golden_rule *rule) {
    const golden_vec first = cluster->samples[0];
    bool varied = false;
    int32_t least[2] = {255, 255};
    for (size_t i = 0; i < cluster->nsamples; i++) {
        for (int side = 0; side < 2; side++) {
            const golden_packed *picture = side ? cluster->after : cluster->before;
            const golden_rgba pixel =
                golden_stored(picture, cluster->samples[i].x, cluster->samples[i].y);
            varied |= (pixel ^ golden_stored(picture, first.x, first.y)) << 8 != 0;
            rule->alphas[side] = GOLDEN_MAX(rule->alphas[side], golden_channel(pixel, 3));
            least[side] = GOLDEN_MIN(least[side], golden_channel(pixel, 3));
        }
    }
    if (!rule->alphas[0] || !rule->alphas[1])
        return varied && !cluster->account->evidence->ignore_invisible;
    if (least[0] != 255 && least[1] != 255)
        return rule->alphas[0] != rule->alphas[1] && cluster->nsamples >= 8;
    rule->alphas[0] = rule->alphas[1] = 255;
    return true;
}

/* A pixel that kept still where the rule would have changed it counts against the rule too: one
 * red button that turned blue is no swap of channels. */
static bool golden_rule_holds(golden_cluster *cluster, golden_rule rule, golden_finding *finding) {
    const golden_account *account = cluster->account;
    const bool exact = rule.kind == GOLDEN_CAUSE_SCALE || !finding->whole;
    const uint64_t budget = exact ? 0 : cluster->blob->npixels / 3;
    uint64_t nbroken = 0, nstill = 0;
    if (rule.kind == GOLDEN_CAUSE_ALPHA_ONLY && !golden_rule_measure_fade(cluster, &rule))
        return false;
    for (size_t i = 0; i < cluster->nsamples; i++) {
        nbroken +=
            !golden_rule_holds_at(account, &rule, cluster->samples[i].x, cluster->samples[i].y);
        if (nbroken > (exact ? 0 : cluster->nsamples / 2))
            return false;
    }
    const golden_box area = rule.kind == GOLDEN_CAUSE_ALPHA_ONLY ? (golden_box){0} : rule.area;
    if (!finding->whole && !golden_account_afford(cluster->account, golden_box_area(area)))
        return false;
    for (int32_t y = area.top; y < area.bottom; y++)
        for (int32_t x = area.left; x < area.right; x++)
            if (!golden_rule_holds_at(account, &rule, x, y) &&
                golden_stored(cluster->before, x, y) == golden_stored(cluster->after, x, y) &&
                !golden_bitmap_has(&account->evidence->masked, x, y) &&
                ++nstill > (rule.kind == GOLDEN_CAUSE_ROUNDING ? 0 : budget))
                return false;
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        if (!golden_rule_holds_at(account, &rule, x, y))
            golden_blob_add(&cluster->rest, account->pool, y, x, x + 1);
    }
    if (cluster->rest.npixels + nstill > budget) {
        golden_blob_free(&cluster->rest, account->pool);
        return false;
    }
    finding->change.kind = rule.kind;
    finding->change.of_expected = rule.of_expected;
    finding->change.factor = (uint32_t)rule.factor;
    finding->content = nstill || rule.kind == GOLDEN_CAUSE_ALPHA_ONLY;
    return true;
}

bool golden_fit_alpha(golden_cluster *cluster, golden_finding *finding) {
    const golden_packed *after = cluster->after;
    golden_rule rule = {.kind = GOLDEN_CAUSE_PREMULTIPLIED, .area = cluster->blob->box};
    if (finding->whole)
        rule.area = (golden_box){0, 0, after->width, after->height};
    for (int side = 0; side < 2 && cluster->worst > GOLDEN_ROUNDING_LEVELS; side++) {
        rule.of_expected = side;
        if (golden_rule_holds(cluster, rule, finding))
            return true;
    }
    return cluster->worst &&
           golden_rule_holds(cluster, (golden_rule){.kind = GOLDEN_CAUSE_ALPHA_ONLY}, finding);
}

bool golden_fit_order(golden_cluster *cluster, golden_finding *finding) {
    const golden_box all = {0, 0, cluster->after->width, cluster->after->height};
    golden_rule rule = {.kind = GOLDEN_CAUSE_FLIP_VERTICAL,
                        .area = finding->whole ? all : cluster->blob->box};
    if (!finding->whole && (cluster->blob->npixels < 64 ||
                            4 * (int64_t)cluster->blob->npixels < golden_box_area(rule.area)))
        return false;
    if (golden_rule_holds(cluster, rule, finding))
        return true;
    rule.kind = GOLDEN_CAUSE_SWAP_RED_BLUE;
    return golden_rule_holds(cluster, rule, finding);
}

static bool golden_is_one_color(const golden_packed *picture, golden_box box,
                                const golden_bitmap *masked, golden_rgba *color) {
    bool seen = false;
    for (int32_t y = box.top; y < box.bottom; y++) {
        if (y > box.top && picture->rows[y] == picture->rows[y - 1] &&
            !(masked->rows && masked->rows[y - 1]))
            continue;
        for (int32_t x = box.left; x < box.right; x++) {
            if (golden_bitmap_has(masked, x, y))
                continue;
            if (seen && golden_stored(picture, x, y) != *color)
                return false;
            seen = true;
            *color = golden_stored(picture, x, y);
        }
    }
    return true;
}

static golden_box golden_box_of(const golden_packed *picture) {
    return (golden_box){0, 0, picture->width, picture->height};
}

/* When the expected picture is one colour too, being blank is not what changed. */
static bool golden_fit_blank(const golden_account *account, golden_finding *finding) {
    const golden_bitmap *masked = &account->evidence->masked;
    golden_rgba color = 0, other = 0;
    if (!golden_is_one_color(&account->after, golden_box_of(&account->after), masked, &color) ||
        golden_is_one_color(&account->before, golden_box_of(&account->before), masked, &other))
        return false;
    finding->change.kind = GOLDEN_CAUSE_BLANK;
    finding->change.color = golden_rgba_color(color);
    return true;
}

/* In a frame of the same size only a corner is left to check, and it must show something. */
static bool golden_fit_zoom(golden_cluster *cluster, golden_finding *finding) {
    golden_rule rule = {.kind = GOLDEN_CAUSE_SCALE, .area = golden_box_of(cluster->after)};
    for (int32_t i = 0; i < 2 * (GOLDEN_ZOOM_MAX - 1); i++) {
        golden_rgba color = 0;
        rule.of_expected = i % 2;
        rule.factor = 2 + i / 2;
        if (!golden_is_one_color(i % 2 ? cluster->before : cluster->after, rule.area,
                                 &cluster->account->evidence->masked, &color) &&
            golden_rule_holds(cluster, rule, finding))
            return true;
    }
    return false;
}

/* A picture that was drawn again at a higher density has other edges than a plain enlargement.
 * But its blocks still average to about their pixels: far nearer to them than the ground is. */
static bool golden_fit_density(const golden_packed *small, const golden_packed *large,
                               golden_finding *finding) {
    const int32_t factor = large->width / small->width;
    if (factor < 2 || large->width != small->width * factor ||
        large->height != (int64_t)small->height * factor)
        return false;
    golden_poll poll = {0};
    uint64_t ground = 0, nunequal = 0, hash = 1;
    for (int64_t i = 0; i < 256; i++)
        golden_poll_add(&poll, golden_seen(small, (int32_t)(i % 16 * small->width / 16),
                                           (int32_t)(i / 16 * small->height / 16)));
    golden_poll_take(&poll, &ground);
    const int64_t area = (int64_t)factor * factor;
    int64_t error = 0, ink = 0;
    for (int32_t y = 0; y < small->height; y++) {
        for (int32_t x = 0; x < small->width; x++) {
            const golden_rgba pixel = golden_seen(small, x, y);
            int64_t sums[4] = {0};
            for (int32_t v = y * factor; v < (y + 1) * factor; v++) {
                for (int32_t u = x * factor; u < (x + 1) * factor; u++) {
                    const golden_rgba other = golden_seen(large, u, v);
                    nunequal += other != pixel;
                    hash = other != pixel ? golden_stir(hash, other) : hash;
                    for (int c = 0; c < 4 && other != pixel; c++)
                        sums[c] += golden_channel(other, c) - golden_channel(pixel, c);
                }
            }
            error += GOLDEN_MAX(GOLDEN_MAX(golden_abs64(sums[0]), golden_abs64(sums[1])),
                                GOLDEN_MAX(golden_abs64(sums[2]), golden_abs64(sums[3])));
            ink += golden_contrast(pixel, (golden_rgba)ground) * area;
        }
    }
    if (3 * error > ink || 3 * nunequal > (uint64_t)golden_box_area(golden_box_of(large)))
        return false;
    finding->change.kind = GOLDEN_CAUSE_SCALE;
    finding->change.factor = (uint32_t)factor;
    finding->unexplained = nunequal;
    finding->content = nunequal ? hash | 1 : 0;
    return true;
}

static bool golden_account_whole_of_two_sizes(golden_account *account) {
    const golden_packed *before = &account->before, *after = &account->after;
    const bool shrank = before->width > after->width;
    golden_finding finding = {.whole = true, .places = 1, .box = golden_box_of(after)};
    if (!golden_fit_blank(account, &finding) &&
        !golden_fit_density(shrank ? after : before, shrank ? before : after, &finding))
        return false;
    finding.change.of_expected = shrank && finding.change.kind == GOLDEN_CAUSE_SCALE;
    finding.change.pixels =
        (uint64_t)GOLDEN_MAX(golden_box_area(golden_box_of(before)), golden_box_area(finding.box));
    golden_account_add(account, &finding);
    golden_blob_free(&account->differing, account->pool);
    return true;
}

/* One fill that moved by a few levels may land on a colour of RGB565 by chance. Many do not. */
static bool golden_fit_depth(golden_cluster *cluster, golden_finding *finding) {
    for (int side = 0; side < 2; side++) {
        const golden_rule rule = {.kind = GOLDEN_CAUSE_ROUNDING,
                                  .of_expected = side,
                                  .area = golden_box_of(cluster->after)};
        golden_poll poll = {0};
        uint64_t color = 0;
        int ncolors = 0;
        bool coarse = true;
        for (size_t i = 0; i < cluster->nsamples && coarse; i++) {
            const golden_rgba pixel = golden_stored(side ? cluster->before : cluster->after,
                                                    cluster->samples[i].x, cluster->samples[i].y);
            coarse = golden_is_coarser(pixel, pixel);
            golden_poll_add(&poll, pixel);
        }
        while (coarse && ncolors < 4 && golden_poll_take(&poll, &color))
            ncolors++;
        if (ncolors == 4 && golden_rule_holds(cluster, rule, finding))
            return true;
    }
    return false;
}

static bool golden_fit_invisible(golden_cluster *cluster, golden_finding *finding) {
    GOLDEN_EACH_PIXEL(cluster->blob, x, y) {
        if ((golden_stored(cluster->before, x, y) | golden_stored(cluster->after, x, y)) >> 24)
            golden_blob_add(&cluster->rest, cluster->account->pool, y, x, x + 1);
    }
    finding->change.kind = GOLDEN_CAUSE_INVISIBLE;
    return true;
}

bool golden_account_whole(golden_account *account) {
    const golden_result *result = account->evidence->result;
    if (account->pool->failed || !account->evidence->same_size)
        return account->pool->failed || golden_account_whole_of_two_sizes(account);
    golden_cluster cluster;
    golden_finding finding = {.whole = true};
    golden_cluster_start(&cluster, account, &account->differing);
    const bool ruled =
        result->invisible < result->differing && (cluster.worst || result->worst_delta > 1) &&
        (golden_fit_blank(account, &finding) || golden_fit_order(&cluster, &finding) ||
         golden_fit_alpha(&cluster, &finding) || golden_fit_zoom(&cluster, &finding) ||
         golden_fit_depth(&cluster, &finding));
    if (!ruled && !(result->invisible && golden_fit_invisible(&cluster, &finding)))
        return false;
    golden_cluster_settle(&cluster, &finding);
    golden_blob_free(&account->differing, account->pool);
    account->differing = cluster.rest;
    return ruled && finding.change.kind != GOLDEN_CAUSE_ALPHA_ONLY &&
           finding.change.kind != GOLDEN_CAUSE_ROUNDING;
}

#endif
