/* Finding long moves without a search. A landmark is a differing pixel at a corner of something,
 * with a hash of the pixels round it. Equal landmarks in the two pictures vote for a distance. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_LANDMARK_PROBES 12
#define GOLDEN_LANDMARKS_MAX 32768
/* Only the start of a strip is listed, or a texture would fill the table. */
#define GOLDEN_LANDMARK_REACH 16
#define GOLDEN_LANDMARK_VOTERS 48

struct golden_landmark {
    uint32_t hash; /* 0 in an empty slot; the lowest bit is the side */
    golden_vec at;
};

/* 0 where there is no corner. The choice depends on the pixels alone, so both pictures make it. */
static uint32_t golden_landmark_at(const golden_packed *picture, int32_t x, int32_t y) {
    static const int8_t round[][2] = {{1, 0}, {2, 0}, {4, 0}, {0, 1}, {1, 1},
                                      {3, 1}, {0, 2}, {2, 2}, {1, 3}, {0, 4}};
    const golden_rgba pixel = golden_stored(picture, x, y);
    if ((x && pixel == golden_stored(picture, x - 1, y)) ||
        (y && pixel == golden_stored(picture, x, y - 1)))
        return 0;
    uint64_t hash = golden_stir(1, pixel);
    for (size_t i = 0; i < GOLDEN_COUNT(round); i++)
        hash = hash * 0x100000001b3 + golden_seen(picture, x + round[i][0], y + round[i][1]);
    return ((uint32_t)golden_stir(hash, 0) & ~1U) | 2;
}

static golden_landmark *golden_landmark_slot(const golden_account *account, uint32_t hash,
                                             uint32_t probe) {
    return &account->landmarks[((hash >> 2) + probe) & (account->nlandmarks - 1)];
}

/* Of a large change, only some rows are listed. The voters come from any row, so enough still
 * meet. The rows are picked by a hash, to fall in with no pattern. */
static void golden_landmarks_list(golden_account *account) {
    const golden_blob *blob = &account->differing;
    const uint64_t share = 1 + blob->nstrips / (GOLDEN_LANDMARKS_MAX / 8);
    account->nlandmarks = 64;
    while (account->nlandmarks < GOLDEN_MIN(8 * blob->nstrips, (size_t)GOLDEN_LANDMARKS_MAX))
        account->nlandmarks *= 2;
    account->landmarks =
        golden_pool_borrow(account->pool, account->nlandmarks, sizeof *account->landmarks);
    for (size_t i = 0; account->landmarks && i < blob->nstrips; i++) {
        const golden_strip strip = blob->strips[i];
        if (share > 1 && (uint32_t)golden_stir(1, (uint64_t)strip.y) % share)
            continue;
        for (int32_t x = strip.left;
             x < GOLDEN_MIN(strip.right, strip.left + GOLDEN_LANDMARK_REACH); x++) {
            for (uint32_t side = 0; side < 2; side++) {
                const uint32_t hash =
                    golden_landmark_at(side ? &account->after : &account->before, x, strip.y);
                for (uint32_t probe = 0; hash && probe < GOLDEN_LANDMARK_PROBES; probe++) {
                    golden_landmark *slot = golden_landmark_slot(account, hash, probe);
                    if (slot->hash == 0) {
                        *slot = (golden_landmark){hash | side, {x, strip.y}};
                        break;
                    }
                }
            }
        }
    }
}

static void golden_landmark_vote(const golden_cluster *cluster, golden_vec at, golden_poll *poll) {
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t hash =
            golden_landmark_at(side ? cluster->after : cluster->before, at.x, at.y);
        const int32_t sign = side ? 1 : -1;
        for (uint32_t probe = 0; hash && probe < GOLDEN_LANDMARK_PROBES; probe++) {
            const golden_landmark *slot = golden_landmark_slot(cluster->account, hash, probe);
            if (slot->hash == 0)
                break;
            if (slot->hash == (hash | (1 - side)))
                golden_poll_add(poll, (uint64_t)(uint32_t)(sign * (at.x - slot->at.x)) << 32 |
                                          (uint32_t)(sign * (at.y - slot->at.y)));
        }
    }
}

size_t golden_cluster_suggest_moves(const golden_cluster *cluster, golden_vec *moves,
                                    size_t capacity, uint32_t nvotes) {
    if (!cluster->account->landmarks)
        golden_landmarks_list(cluster->account);
    if (!cluster->account->landmarks)
        return 0;
    golden_poll poll = {0};
    const golden_blob *blob = cluster->blob;
    /* The corners of a plain shape are few, and lie where its strips begin. */
    for (size_t i = 0; i < blob->nstrips; i += 1 + blob->nstrips / GOLDEN_LANDMARK_VOTERS)
        golden_landmark_vote(cluster, (golden_vec){blob->strips[i].left, blob->strips[i].y}, &poll);
    for (size_t i = 0; i < cluster->nsamples; i++)
        golden_landmark_vote(cluster, cluster->samples[i], &poll);
    size_t count = 0;
    for (uint64_t move = 0; count < capacity && golden_poll_take(&poll, &move) >= nvotes; count++)
        moves[count] = (golden_vec){(int32_t)(uint32_t)(move >> 32), (int32_t)(uint32_t)move};
    return count;
}

#endif
