/* From the findings to the explanation: the list of changes, the cause and the signature. */
#include "base/text.h"
#include "explain/account.h"
#include "explain/kinds.h"

#include <stdio.h>
#include <stdlib.h>

#ifndef GOLDEN_NO_EXPLAIN

static golden_rect golden_rect_of(golden_box box) {
    return (golden_rect){(uint32_t)box.left, (uint32_t)box.top, (uint32_t)golden_box_width(box),
                         (uint32_t)golden_box_height(box)};
}

/* Rules and lines first, since the others are told in their terms, and noise last. */
static int golden_finding_rank(const golden_finding *finding) {
    const golden_cause_kind kind = finding->change.kind;
    if (golden_kind_of(kind)->noise || kind == GOLDEN_CAUSE_INVISIBLE)
        return kind == GOLDEN_CAUSE_INVISIBLE ? 1 : 0;
    return finding->whole || finding->change.count ? 3 : 2;
}

/* No two findings tie, so the order does not depend on the C library. */
static int golden_findings_compare(const void *one, const void *other) {
    const golden_finding *a = one, *b = other;
    const int64_t keys[][2] = {{golden_finding_rank(b), golden_finding_rank(a)},
                               {(int64_t)b->strength, (int64_t)a->strength},
                               {(int64_t)b->change.pixels, (int64_t)a->change.pixels},
                               {(int64_t)a->order, (int64_t)b->order}};
    for (size_t i = 0; i < GOLDEN_COUNT(keys); i++)
        if (keys[i][0] != keys[i][1])
            return keys[i][0] < keys[i][1] ? -1 : 1;
    return 0;
}

/* All that a finding says, but for where it lies and how many pixels it has. */
static uint64_t golden_finding_hash(const golden_finding *finding, uint64_t seed) {
    const golden_change *change = &finding->change;
    const bool counted = change->kind == GOLDEN_CAUSE_SHIFT;
    const uint64_t facts[] = {
        change->kind,     (uint32_t)change->dx100,      (uint32_t)change->dy100, change->count,
        change->factor,   change->of_expected,          change->color,           finding->whole,
        finding->content, counted ? finding->places : 0};
    uint64_t hash = seed, colors = 0;
    for (size_t i = 0; i < GOLDEN_COUNT(facts); i++)
        hash = golden_stir(golden_stir(hash, facts[i]), i);
    for (size_t i = 0; i < change->ncolors; i++)
        colors += golden_stir(golden_stir(seed, change->colors[i].from), change->colors[i].to);
    return golden_stir(golden_stir(hash, colors), seed);
}

/* A sum, so that the order of the changes does not count. It covers the unlisted ones too. */
static void golden_account_sign(const golden_account *account, golden_explanation *explanation) {
    const golden_evidence *evidence = account->evidence;
    for (size_t half = 0; half < 2; half++) {
        uint64_t sum = golden_stir(half, evidence->same_size);
        for (size_t i = 0; i < golden_nfindings(account); i++)
            sum += golden_finding_hash(&golden_findings(account)[i], half + 1);
        snprintf(explanation->signature + 16 * half, 17, "%016llx", (unsigned long long)sum);
    }
}

/* Margins round a picture are one move of its content. False if there are other gaps. */
static bool golden_account_margins(const golden_account *account, golden_finding *all) {
    size_t nmargins = 0;
    uint64_t others = 0;
    *all = (golden_finding){.change.kind = GOLDEN_CAUSE_SHIFT, .whole = true};
    for (size_t i = 0; i < golden_nfindings(account); i++) {
        const golden_finding *gap = &golden_findings(account)[i];
        const golden_cause_kind kind = gap->change.kind;
        others += gap->change.count ? 0 : gap->change.pixels;
        if (!gap->change.count)
            continue;
        if (!gap->whole && gap->change.x + gap->change.y)
            return false;
        const bool rows = kind == GOLDEN_CAUSE_ROWS_INSERTED || kind == GOLDEN_CAUSE_ROWS_REMOVED;
        const bool more =
            kind == GOLDEN_CAUSE_ROWS_INSERTED || kind == GOLDEN_CAUSE_COLUMNS_INSERTED;
        if (!gap->whole)
            *(rows ? &all->change.dy100 : &all->change.dx100) =
                (more ? 100 : -100) * (int32_t)GOLDEN_MIN(gap->change.count, INT32_MAX / 100);
        all->change.pixels += gap->change.pixels;
        nmargins++;
    }
    return nmargins > 1 && 32 * others <= all->change.pixels &&
           (all->change.dx100 || all->change.dy100);
}

/* The largest change that is no noise, with others that are the same thing elsewhere. */
static golden_finding golden_account_chief(const golden_account *account) {
    const golden_finding *findings = golden_findings(account), *top = findings;
    const size_t count = golden_nfindings(account);
    for (size_t i = 1; i < count; i++)
        if (findings[i].change.pixels > top->change.pixels &&
            (golden_finding_rank(&findings[i]) || !golden_finding_rank(top)))
            top = &findings[i];
    golden_finding all = *top;
    for (size_t i = 0; i < count; i++) {
        const golden_finding *other = &findings[i];
        const golden_cause_kind kind = other->change.kind;
        const bool joins =
            other != top && kind == top->change.kind &&
            (kind == GOLDEN_CAUSE_RECOLOR
                 ? !top->loose && !other->loose &&
                       golden_change_take_colors(&all.change, &other->change)
                 : kind == GOLDEN_CAUSE_SHIFT && golden_findings_are_alike(top, other));
        if (!joins)
            continue;
        all.change.pixels += other->change.pixels;
        all.box = golden_box_union(all.box, other->box);
        all.reach = golden_box_union(all.reach, other->reach);
        all.places += other->places;
    }
    return all;
}

static int32_t golden_nearest_pixel(int32_t hundredths) {
    return (hundredths + (hundredths < 0 ? -50 : 50)) / 100;
}

static void golden_account_name_cause(const golden_account *account, uint64_t total,
                                      golden_cause *cause) {
    golden_finding chief;
    const bool margins = !account->evidence->same_size && golden_account_margins(account, &chief);
    if (!margins)
        chief = golden_account_chief(account);
    const golden_change *change = &chief.change;
    const golden_cause_kind kind = change->kind;
    /* Where there is only noise, its two kinds are one matter. */
    const uint64_t others = golden_kind_of(kind)->noise ? 0 : total - change->pixels;
    if (kind == GOLDEN_CAUSE_REPLACED || others > total / 3)
        return;
    *cause = (golden_cause){.kind = kind,
                            .unexplained = others + chief.unexplained,
                            .ncolors = change->ncolors,
                            .dx = golden_nearest_pixel(change->dx100),
                            .dy = golden_nearest_pixel(change->dy100),
                            .x = change->x,
                            .y = change->y,
                            .count = change->count,
                            .factor = change->factor,
                            .of_expected = change->of_expected,
                            .color = change->color};
    memcpy(cause->colors, change->colors, sizeof cause->colors);
    if (!chief.whole && (kind == GOLDEN_CAUSE_FLIP_VERTICAL || kind == GOLDEN_CAUSE_SWAP_RED_BLUE ||
                         kind == GOLDEN_CAUSE_PREMULTIPLIED))
        cause->within = golden_rect_of(chief.box);
    golden_sentence out = {cause->text, sizeof cause->text};
    if (margins) {
        golden_say(&out, "the content");
        golden_say_move(&out, change->dx100, change->dy100);
        golden_say(&out, ", in a frame of another size");
    } else {
        golden_say_finding(&out, account, &chief);
    }
    if (others) {
        golden_say(&out, "; that leaves ");
        golden_say_count(&out, others, "pixel");
        golden_say(&out, " to other changes");
    } else if (kind == GOLDEN_CAUSE_RECOLOR) {
        golden_say(&out, ", and nothing else changed");
    }
}

void golden_account_conclude(golden_account *account, golden_explanation *explanation) {
    golden_finding *findings = golden_findings(account);
    const size_t count = golden_nfindings(account);
    uint64_t total = 0;
    if (count == 0)
        return;
    for (size_t i = 0; i < count; i++) {
        findings[i].order = i;
        explanation->pixels_by_kind[findings[i].change.kind] += findings[i].change.pixels;
        total += findings[i].change.pixels;
    }
    qsort(findings, count, sizeof *findings, golden_findings_compare);
    explanation->total_changes = count;
    explanation->nchanges = GOLDEN_MIN(count, GOLDEN_CHANGES_MAX);
    for (size_t i = 0; i < explanation->nchanges; i++) {
        golden_change *change = &explanation->changes[i];
        *change = findings[i].change;
        change->box = golden_rect_of(findings[i].box);
        golden_say_finding(&(golden_sentence){change->text, sizeof change->text}, account,
                           &findings[i]);
    }
    golden_account_sign(account, explanation);
    golden_account_name_cause(account, total, &explanation->cause);
    if (explanation->cause.kind != GOLDEN_CAUSE_NONE)
        explanation->note[0] = '\0';
}

#endif
