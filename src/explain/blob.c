/* Building, splitting and sampling blobs. */
#include "explain/blob.h"
#include "base/memory.h"

#ifndef GOLDEN_NO_EXPLAIN

#define GOLDEN_POLL_PROBES 8

golden_vec golden_box_gap(golden_box a, golden_box b) {
    return (golden_vec){GOLDEN_MAX(a.left, b.left) - GOLDEN_MIN(a.right, b.right),
                        GOLDEN_MAX(a.top, b.top) - GOLDEN_MIN(a.bottom, b.bottom)};
}

GOLDEN_INLINE void golden_blob_count(golden_blob *blob, golden_strip strip) {
    blob->npixels += (uint64_t)(strip.right - strip.left);
    blob->box =
        golden_box_union(blob->box, (golden_box){strip.left, strip.y, strip.right, strip.y + 1});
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
    golden_blob_count(blob, (golden_strip){y, left, right});
}

void golden_blob_free(golden_blob *blob, const golden_pool *pool) {
    if (blob->capacity)
        golden_release(pool->allocator, blob->strips);
    *blob = (golden_blob){0};
}

/* Each strip points to an earlier one of its cluster, and the cluster's first to itself. */
static size_t golden_blob_first(size_t *links, size_t at) {
    while (links[at] != at)
        at = links[at] = links[links[at]];
    return at;
}

static void golden_blob_link(size_t *links, size_t a, size_t b) {
    a = golden_blob_first(links, a);
    b = golden_blob_first(links, b);
    links[GOLDEN_MAX(a, b)] = GOLDEN_MIN(a, b);
}

/* Links each strip to those within reach, `up` rows above it. Both only ever move on. */
static void golden_blob_link_rows(const golden_blob *blob, size_t *links, int32_t up,
                                  int32_t reach) {
    const golden_strip *strips = blob->strips;
    for (size_t i = 0, first = 0; i < blob->nstrips; i++) {
        const golden_strip strip = strips[i];
        const int32_t y = strip.y - up;
        while (first < i && (strips[first].y < y ||
                             (strips[first].y == y && strips[first].right + reach <= strip.left)))
            first++;
        for (size_t k = first; k < i && strips[k].y == y && strips[k].left < strip.right + reach;
             k++)
            golden_blob_link(links, i, k);
    }
}

golden_blob *golden_blob_split(golden_blob *blob, golden_pool *pool, golden_vec reach,
                               size_t *nclusters) {
    size_t *links = golden_pool_borrow(pool, blob->nstrips, sizeof *links);
    golden_strip *copy = golden_pool_borrow(pool, blob->nstrips, sizeof *copy);
    golden_blob *clusters = NULL;
    size_t count = 0;
    if (links && copy) {
        for (size_t i = 0; i < blob->nstrips; i++)
            links[i] = i;
        for (int32_t up = 0; up <= reach.y; up++)
            golden_blob_link_rows(blob, links, up, reach.x);
        /* A link points back, so its target already holds the number of its cluster. */
        for (size_t i = 0; i < blob->nstrips; i++) {
            links[i] = links[i] == i ? count++ : links[links[i]];
            copy[i] = blob->strips[i];
        }
        clusters = golden_pool_borrow(pool, count, sizeof *clusters);
    }
    *nclusters = clusters ? count : 0;
    if (clusters) {
        for (size_t i = 0; i < blob->nstrips; i++)
            clusters[links[i]].nstrips++;
        for (size_t i = 0, start = 0; i < count; i++) {
            clusters[i].strips = blob->strips + start;
            start += clusters[i].nstrips;
            clusters[i].nstrips = 0;
        }
        for (size_t i = 0; i < blob->nstrips; i++) {
            golden_blob *cluster = &clusters[links[i]];
            cluster->strips[cluster->nstrips++] = copy[i];
            golden_blob_count(cluster, copy[i]);
        }
    }
    golden_release(pool->allocator, links);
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
