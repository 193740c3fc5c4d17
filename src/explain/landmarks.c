/* Finding long moves without a search. A landmark is a differing pixel at a corner of something,
 * with a hash of the pixels round it. Equal landmarks in the two pictures vote for a distance. */
#include "explain/models.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_LANDMARK_PROBES 8
#define GOLDEN_LANDMARKS_MAX 16384 /* slots for each picture */
/* Only the start of a strip is listed, or a texture would fill the table. */
#define GOLDEN_LANDMARK_REACH 16
#define GOLDEN_LANDMARK_VOTERS 48

struct golden_landmark {
    uint32_t hash; /* 0 in an empty slot */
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
    return (uint32_t)golden_stir(hash, 0) | 1;
}

static golden_landmark *golden_landmark_slot(const golden_account *account, uint32_t side,
                                             uint32_t hash, uint32_t probe) {
    return &account->landmarks[side * account->nlandmarks +
                               (((hash >> 1) + probe) & (account->nlandmarks - 1))];
}

/* Of a large change, only some rows are listed. The voters come from any row, so enough still
 * meet. The rows are picked by a hash, to fall in with no pattern. */
static void golden_landmarks_list_side(void *context, uint32_t side, unsigned thread) {
    const golden_account *account = context;
    const golden_packed *picture = side ? &account->after : &account->before;
    const golden_blob *blob = &account->differing;
    const uint32_t share = (uint32_t)(1 + blob->nstrips / (GOLDEN_LANDMARKS_MAX / 4));
    (void)thread;
    memset(golden_landmark_slot(account, side, 0, 0), 0,
           account->nlandmarks * sizeof *account->landmarks);
    for (size_t i = 0; i < blob->nstrips; i++) {
        const golden_strip strip = blob->strips[i];
        if (share > 1 && (uint32_t)golden_stir(1, (uint64_t)strip.y) % share)
            continue;
        for (int32_t x = strip.left;
             x < GOLDEN_MIN(strip.right, strip.left + GOLDEN_LANDMARK_REACH); x++) {
            const uint32_t hash = golden_landmark_at(picture, x, strip.y);
            for (uint32_t probe = 0; hash && probe < GOLDEN_LANDMARK_PROBES; probe++) {
                golden_landmark *slot = golden_landmark_slot(account, side, hash, probe);
                if (slot->hash == 0) {
                    *slot = (golden_landmark){hash, {x, strip.y}};
                    break;
                }
            }
        }
    }
}

bool golden_account_list_landmarks(golden_account *account) {
    if (account->landmarks)
        return true;
    account->nlandmarks = 32;
    while (account->nlandmarks <
           GOLDEN_MIN(4 * account->differing.nstrips, (size_t)GOLDEN_LANDMARKS_MAX))
        account->nlandmarks *= 2;
    account->landmarks =
        golden_pool_take(account->pool, 2 * account->nlandmarks * sizeof *account->landmarks);
    if (account->landmarks)
        golden_helper_share(account->helper, golden_landmarks_list_side, account, 2);
    return account->landmarks != NULL;
}

/* A corner that is found many times, as a tick of an axis is, says less than one found once. */
static void golden_landmark_vote(const golden_cluster *cluster, golden_vec at, golden_poll *poll) {
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t hash =
            golden_landmark_at(side ? cluster->after : cluster->before, at.x, at.y);
        const int32_t sign = side ? 1 : -1;
        uint64_t moves[GOLDEN_LANDMARK_PROBES];
        uint32_t count = 0;
        for (uint32_t probe = 0; hash && probe < GOLDEN_LANDMARK_PROBES; probe++) {
            const golden_landmark *slot =
                golden_landmark_slot(cluster->account, !side, hash, probe);
            if (slot->hash == 0)
                break;
            if (slot->hash == hash)
                moves[count++] = (uint64_t)(uint32_t)(sign * (at.x - slot->at.x)) << 32 |
                                 (uint32_t)(sign * (at.y - slot->at.y));
        }
        for (uint32_t i = 0; i < count; i++)
            golden_poll_add_votes(poll, moves[i], GOLDEN_LANDMARK_PROBES / count);
    }
}

size_t golden_cluster_suggest_moves(const golden_cluster *cluster, golden_vec *moves,
                                    size_t capacity, uint32_t nvotes) {
    if (!golden_account_list_landmarks(cluster->account))
        return 0;
    golden_poll poll = {0};
    const golden_blob *blob = cluster->blob;
    /* The corners of a plain shape are few, and lie where its strips begin. */
    for (size_t i = 0; i < blob->nstrips; i += 1 + blob->nstrips / GOLDEN_LANDMARK_VOTERS)
        golden_landmark_vote(cluster, (golden_vec){blob->strips[i].left, blob->strips[i].y}, &poll);
    for (size_t i = 0; i < cluster->nsamples; i++)
        golden_landmark_vote(cluster, cluster->samples[i], &poll);
    size_t count = 0;
    /* A corner that is found twice gives each of its distances half of its votes. */
    const uint32_t least = 1 + (nvotes - 1) * GOLDEN_LANDMARK_PROBES / 2;
    for (uint64_t move = 0; count < capacity && golden_poll_take(&poll, &move) >= least; count++)
        moves[count] = (golden_vec){(int32_t)(uint32_t)(move >> 32), (int32_t)(uint32_t)move};
    return count;
}

#endif
