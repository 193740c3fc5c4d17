/* Finding the cause of a change. README.md says what each cause means and how it is verified. */
#ifndef GOLDEN_EXPLAIN_CAUSE_H
#define GOLDEN_EXPLAIN_CAUSE_H

#include "explain/evidence.h"

/* The pictures must differ, in pixels or in size. Returns false when memory runs out. */
bool golden_find_cause(golden_evidence *evidence, golden_cause *cause);

/* Writes cause->text. `stayed` counts the pixels below inserted or removed rows that kept still. */
void golden_cause_describe(const golden_evidence *evidence, uint64_t stayed, golden_cause *cause);

/* Each golden_try_ function tests one kind, in time linear in the pixels. If that kind holds, and
 * leaves at most `budget` pixels, it overwrites the cause and returns true. Unless it says
 * otherwise, it needs pictures of one size. */

/* cause_pixels.c. With `local`, only the box of the change is looked at. */
bool golden_try_invisible(const golden_evidence *evidence, uint64_t budget, golden_cause *cause);
bool golden_try_alpha_only(const golden_evidence *evidence, uint64_t budget, golden_cause *cause);
bool golden_try_blank(const golden_evidence *evidence, golden_cause *cause); /* any sizes */
bool golden_try_flip(const golden_evidence *evidence, bool local, uint64_t budget,
                     golden_cause *cause);
bool golden_try_swap(const golden_evidence *evidence, bool local, uint64_t budget,
                     golden_cause *cause);
bool golden_try_premultiplied(const golden_evidence *evidence, bool local, uint64_t budget,
                              golden_cause *cause);

/* cause_recolor.c, cause_edges.c and cause_scale.c. */
bool golden_try_recolor(golden_evidence *evidence, uint64_t budget, golden_cause *cause);
bool golden_try_edges(const golden_evidence *evidence, golden_cause *cause);
bool golden_try_scale(const golden_evidence *evidence, golden_cause *cause); /* any sizes */

/* cause_offsets.c: a few distances by which the content may have moved, the likeliest first. */
#define GOLDEN_OFFSETS_MAX 12
typedef struct golden_offset {
    int32_t dx, dy;
} golden_offset;
typedef struct golden_offsets {
    golden_offset list[GOLDEN_OFFSETS_MAX];
    size_t count;
} golden_offsets;

/* For any sizes. Returns false when memory runs out. */
bool golden_guess_offsets(golden_evidence *evidence, golden_offsets *offsets);

/* cause_shift.c */
bool golden_try_shift(const golden_evidence *evidence, const golden_offsets *offsets,
                      uint64_t budget, golden_cause *cause);
bool golden_try_shift_resized(const golden_evidence *evidence, const golden_offsets *offsets,
                              golden_cause *cause);

/* cause_rows.c */
typedef struct golden_rows_claim {
    uint64_t stayed;
    bool like_a_page; /* content above kept still, and what moved spans the picture */
} golden_rows_claim;

bool golden_try_rows(const golden_evidence *evidence, const golden_offsets *offsets,
                     uint64_t budget, golden_cause *cause, golden_rows_claim *claim);
bool golden_try_rows_resized(const golden_evidence *evidence, golden_cause *cause);

#endif
