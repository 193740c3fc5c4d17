/* Building, splitting and sampling blobs. */
#include "explain/blob.h"
#include "base/memory.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_POLL_PROBES 8

golden_vec golden_box_gap(golden_box a, golden_box b) {
    return (golden_vec){GOLDEN_MAX(a.left, b.left) - GOLDEN_MIN(a.right, b.right),
                        GOLDEN_MAX(a.top, b.top) - GOLDEN_MIN(a.bottom, b.bottom)};
}

GOLDEN_INLINE golden_box golden_strip_box(golden_strip strip) {
    return (golden_box){strip.left, strip.y, strip.right, strip.y + 1};
}

void golden_blob_add(golden_blob *blob, golden_pool *pool, int32_t y, int32_t left, int32_t right) {
    golden_strip *last = blob->nstrips ? &blob->strips[blob->nstrips - 1] : NULL;
    if (last && last->y == y && last->right == left) {
        last->right = right;
    } else {
        if (!blob->strips || blob->nstrips == blob->capacity) {
            const size_t capacity = GOLDEN_MAX(4 * blob->capacity, 64);
            golden_strip *strips =
                pool->failed ? NULL : golden_allocate(pool->allocator, capacity, sizeof *strips);
            pool->failed = !strips;
            if (!strips)
                return;
            if (blob->strips)
                memcpy(strips, blob->strips, blob->nstrips * sizeof *strips);
            golden_release(pool->allocator, blob->strips);
            blob->strips = strips;
            blob->capacity = capacity;
        }
        blob->strips[blob->nstrips++] = (golden_strip){y, left, right};
    }
    blob->npixels += (uint64_t)(right - left);
    blob->box = golden_box_union(blob->box, golden_strip_box((golden_strip){y, left, right}));
}

void golden_blob_free(golden_blob *blob, const golden_pool *pool) {
    if (blob->capacity)
        golden_release(pool->allocator, blob->strips);
    *blob = (golden_blob){0};
}

/* Strips of one row that are within reach, one after the other. Whatever is within reach of the
 * whole is within reach of one of them, and in noise these are far fewer than the strips. */
typedef struct golden_stretch {
    golden_strip whole;
    uint32_t nstrips;
    size_t link; /* to an earlier one of its cluster, or for the cluster's first to itself */
} golden_stretch;

/* Returns their number. With no `stretches`, it only counts. */
static size_t golden_blob_stretch(const golden_blob *blob, int32_t reach,
                                  golden_stretch *stretches) {
    size_t count = 0;
    golden_strip last = {.y = -1};
    for (size_t i = 0; i < blob->nstrips; last = blob->strips[i++]) {
        const golden_strip strip = blob->strips[i];
        const bool apart = (strip.y != last.y) | (last.right + reach <= strip.left);
        count += apart;
        if (!stretches)
            continue;
        golden_stretch *own = &stretches[count - 1];
        *own = (golden_stretch){{strip.y, apart ? strip.left : own->whole.left, strip.right},
                                own->nstrips + 1,
                                count - 1};
    }
    return count;
}

static size_t golden_stretch_first(golden_stretch *stretches, size_t at) {
    while (stretches[at].link != at)
        at = stretches[at].link = stretches[stretches[at].link].link;
    return at;
}

/* Links each stretch to those within reach, `up` rows above it. Both only ever move on. */
static void golden_stretches_link(golden_stretch *stretches, size_t count, int32_t up,
                                  int32_t reach) {
    for (size_t i = 0, first = 0; i < count; i++) {
        const golden_strip own = stretches[i].whole;
        const int32_t y = own.y - up;
        while (stretches[first].whole.y < y ||
               (stretches[first].whole.y == y && stretches[first].whole.right + reach <= own.left))
            first++;
        for (size_t k = first;
             stretches[k].whole.y == y && stretches[k].whole.left < own.right + reach; k++) {
            const size_t a = golden_stretch_first(stretches, i),
                         b = golden_stretch_first(stretches, k);
            stretches[GOLDEN_MAX(a, b)].link = GOLDEN_MIN(a, b);
        }
    }
}

/* Moves the strips into the order of their clusters, whose numbers the links now hold. */
static void golden_blob_deal(golden_blob *blob, const golden_strip *copy,
                             const golden_stretch *stretches, size_t nstretches,
                             golden_blob *clusters, size_t nclusters) {
    for (size_t i = 0; i < nstretches; i++)
        clusters[stretches[i].link].nstrips += stretches[i].nstrips;
    for (size_t i = 0, start = 0; i < nclusters; i++) {
        clusters[i].strips = blob->strips + start;
        start += clusters[i].nstrips;
        clusters[i].nstrips = 0;
    }
    for (size_t i = 0; i < nstretches; i++) {
        golden_blob *cluster = &clusters[stretches[i].link];
        cluster->box = golden_box_union(cluster->box, golden_strip_box(stretches[i].whole));
        for (const golden_strip *end = copy + stretches[i].nstrips; copy < end; copy++) {
            cluster->strips[cluster->nstrips++] = *copy;
            cluster->npixels += (uint64_t)(copy->right - copy->left);
        }
    }
}

golden_blob *golden_blob_split(golden_blob *blob, golden_pool *pool, golden_vec reach,
                               size_t *nclusters) {
    const size_t nstretches = golden_blob_stretch(blob, reach.x, NULL);
    golden_stretch *stretches = golden_pool_borrow(pool, nstretches, sizeof *stretches);
    golden_strip *copy = golden_pool_borrow(pool, blob->nstrips, sizeof *copy);
    golden_blob *clusters = NULL;
    size_t count = 0;
    if (stretches && copy) {
        golden_blob_stretch(blob, reach.x, stretches);
        for (int32_t up = 1; up <= reach.y; up++)
            golden_stretches_link(stretches, nstretches, up, reach.x);
        /* A link points back, so its target already holds the number of its cluster. */
        for (size_t i = 0; i < nstretches; i++)
            stretches[i].link =
                stretches[i].link == i ? count++ : stretches[stretches[i].link].link;
        clusters = golden_pool_borrow(pool, count, sizeof *clusters);
        memcpy(copy, blob->strips, blob->nstrips * sizeof *copy);
    }
    *nclusters = clusters ? count : 0;
    if (clusters)
        golden_blob_deal(blob, copy, stretches, nstretches, clusters, count);
    golden_release(pool->allocator, stretches);
    golden_release(pool->allocator, copy);
    return clusters;
}

/* One from each of as many equal shares. The place within a share is hashed, since a regular step
 * could fall in with a pattern. */
size_t golden_blob_sample(const golden_blob *blob, golden_vec *points, size_t capacity) {
    size_t count = 0;
    if (blob->npixels <= capacity) {
        GOLDEN_EACH_PIXEL(blob, x, y) {
            points[count++] = (golden_vec){x, y};
        }
        return count;
    }
    const golden_strip *strip = blob->strips;
    for (uint64_t passed = 0, first = 0; count < capacity; count++) {
        const uint64_t end = blob->npixels * (count + 1) / capacity;
        const uint64_t index = first + ((golden_stir(1, count) & 0xffff) * (end - first) >> 16);
        for (; passed + (uint64_t)(strip->right - strip->left) <= index; strip++)
            passed += (uint64_t)(strip->right - strip->left);
        points[count] = (golden_vec){strip->left + (int32_t)(index - passed), strip->y};
        first = end;
    }
    return count;
}

void golden_poll_add_votes(golden_poll *poll, uint64_t value, uint32_t nvotes) {
    const uint64_t hash = golden_stir(golden_stir(1, value), 0);
    for (unsigned probe = 0; probe < GOLDEN_POLL_PROBES; probe++) {
        const size_t slot = (size_t)((hash + probe) % GOLDEN_POLL_SLOTS);
        if (poll->counts[slot] == 0 || poll->values[slot] == value) {
            poll->values[slot] = value;
            poll->counts[slot] += nvotes;
            return;
        }
    }
    /* A crowd of single votes wears itself away, and so makes room for a common value. */
    uint32_t *count = &poll->counts[hash % GOLDEN_POLL_SLOTS];
    *count -= GOLDEN_MIN(*count, nvotes);
}

uint32_t golden_poll_take(golden_poll *poll, uint64_t *value) {
    size_t best = 0;
    for (size_t i = 1; i < GOLDEN_POLL_SLOTS; i++)
        if (poll->counts[i] > poll->counts[best])
            best = i;
    const uint32_t count = poll->counts[best];
    *value = poll->values[best];
    poll->counts[best] = 0;
    return count;
}

#endif
