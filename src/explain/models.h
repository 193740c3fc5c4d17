/* The models that a cluster of differing pixels is held against. */
#ifndef GOLDEN_EXPLAIN_MODELS_H
#define GOLDEN_EXPLAIN_MODELS_H

#include "explain/account.h"

#define GOLDEN_SAMPLES_MAX 192
/* Fewer pixels than this show no shape. */
#define GOLDEN_INK_PIXELS_MIN 8
/* A shorter edge that moved may well be a stroke of another letter. */
#define GOLDEN_EDGE_LENGTH_MIN 16
/* Two roundings of one blend differ by no more than this many levels. */
#define GOLDEN_ROUNDING_LEVELS 2
/* Percents of an edge's contrast by which a pixel changes: too little to hide anything, between
 * two smooth rasterisers, and at most. No pixel shows a thin stroke's full contrast. */
#define GOLDEN_FAINT 15
#define GOLDEN_SMOOTH 67
#define GOLDEN_ROUGH 125

/* How the edges in a cluster changed: the sums of those that are new, that are gone, and that are
 * in both pictures with another contrast. */
typedef struct golden_outlines {
    int64_t born, gone, kept;
} golden_outlines;

/* A cluster, and what all models need to know of it. Samples nominate; all pixels then decide. */
typedef struct golden_cluster {
    golden_account *account;
    const golden_packed *before, *after;
    const golden_blob *blob;
    golden_vec samples[GOLDEN_SAMPLES_MAX];
    size_t nsamples;
    golden_rgba grounds[2]; /* the commonest colours next to it, the commoner first */
    golden_rgba ground_now; /* the first of them in the actual picture, if a recolouring took it */
    int32_t contrast;       /* the most that a sample differs from the ground or from itself */
    int32_t worst;          /* the largest delta of a sample */
    int64_t deltas;         /* the sum of the samples' deltas */
    int32_t slack;          /* levels that an earlier finding at this place accounts for */
    bool quiet;             /* no pixel changed by more than antialiasing can */
    bool grounded;          /* one colour is common round it, as it is not in a texture */
    bool one_way;           /* nearly all pixels gained, or nearly all lost */
    bool edge_moved;        /* `move` fits its pixels, whether or not a whole shape moved */
    bool faint;             /* among other noise, it would pass for noise too */
    golden_outlines edges;
    golden_vec move;  /* the whole distance that fits best, however badly */
    golden_blob rest; /* the pixels that the model which held does not account for */
} golden_cluster;

/* A place's colour before and after. */
typedef struct golden_dye {
    golden_rgba from, to;
} golden_dye;

GOLDEN_INLINE golden_dye golden_dye_at(const golden_cluster *cluster, int32_t x, int32_t y) {
    return (golden_dye){golden_seen(cluster->before, x, y), golden_seen(cluster->after, x, y)};
}

/* If the model holds for most of the cluster, it fills in the finding's kind and fields, adds the
 * other pixels to `rest`, and returns true. */
typedef bool golden_model(golden_cluster *cluster, golden_finding *finding);

golden_model golden_fit_alpha;    /* rules.c: premultiplied, or alpha alone */
golden_model golden_fit_order;    /* rules.c: flipped, or red and blue swapped */
golden_model golden_fit_move;     /* move.c */
golden_model golden_fit_edge;     /* move.c: one edge of a shape */
golden_model golden_fit_recolor;  /* recolor.c */
golden_model golden_fit_tint;     /* tone.c */
golden_model golden_fit_tone;     /* tone.c */
golden_model golden_fit_rounding; /* noise.c */
golden_model golden_fit_presence; /* outline.c: added, removed */
golden_model golden_fit_bare;     /* outline.c: the same, on weaker evidence */
golden_model golden_fit_resize;   /* resize.c */
golden_model golden_fit_ink;      /* ink.c: the models that allow for other antialiasing */

/* account.c. Starting takes the samples. Settling gives the cluster's pixels, without its rest, to
 * the finding, and adds that to the account. */
void golden_cluster_start(golden_cluster *cluster, golden_account *account,
                          const golden_blob *blob);
void golden_cluster_settle(const golden_cluster *cluster, golden_finding *finding);

/* ink.c: whether the expected picture has in one box what the actual one has in the other. */
bool golden_boxes_show_one_thing(golden_account *account, golden_box was, golden_box now,
                                 golden_vec *move100);

/* noise.c. Whether a pixel lies away from any edge. */
bool golden_is_plain(const golden_packed *picture, int32_t x, int32_t y);
/* A pixel is loud if it changed by more than the antialiasing of an edge there can. */
bool golden_pixel_is_loud(const golden_cluster *cluster, int32_t x, int32_t y, int32_t percent);
bool golden_cluster_is_quiet(const golden_cluster *cluster, int32_t percent);
/* Whether whole areas changed, and not just lines of pixels along edges. */
bool golden_cluster_is_solid(const golden_cluster *cluster);
/* For a quiet cluster: how much its edges changed, and its ink, in percent of the edges' contrast.
 */
golden_vec golden_cluster_unrest(const golden_cluster *cluster);

/* recolor.c. Whether most of a cluster could be the antialiased edge of something else, and not a
 * thin stroke: in both pictures, those pixels are mixtures of the two on either side of them. */
bool golden_cluster_is_fringe(const golden_cluster *cluster);

/* outline.c */
golden_outlines golden_cluster_edges(const golden_cluster *cluster);

/* resize.c. Grows a box until only `ground` lies round it in both pictures. False if it finds no
 * end. */
bool golden_cluster_enclose(const golden_cluster *cluster, golden_rgba ground, golden_box *box);

/* landmarks.c. Listing is done once, when it is first needed; false without memory. */
bool golden_account_list_landmarks(golden_account *account);
/* Distances by which the corners in a cluster are found to have moved. */
size_t golden_cluster_suggest_moves(const golden_cluster *cluster, golden_vec *moves,
                                    size_t capacity, uint32_t nvotes);

#endif
