/* Hash chains that see through runs.
 *
 * Pictures are mostly runs, and all positions in runs of one colour begin alike, so that plain
 * chains fill with candidates that fail where the run ends. Here a position in a run is hashed by
 * the run's pattern, by how much of it is left, and by what follows it. There are three keys, each
 * longer than the last: one gives only its latest position, and two have chains. A short walk of
 * the longest key's chain reaches matches that lie deep in the other's. */
#include "deflate/matches.h"

#ifndef GOLDEN_NO_SMALL_WRITER

/* A position is in a run when at least this many bytes equal those one period on. */
#define GOLDEN_FINDER_RUN 4

/* The latest position with each of the three keys. */
typedef struct golden_finder_leads {
    uint32_t latest, heads[GOLDEN_FINDER_CHAINS];
} golden_finder_leads;

GOLDEN_INLINE golden_finder_leads golden_finder_insert(golden_finder *finder,
                                                       const golden_lz_input *input, size_t at,
                                                       size_t run) {
    const uint64_t mix = 0xff51afd7ed558ccdu;
    const uint8_t *here = input->data + at;
    uint64_t first = golden_load_le64(here), keys[1 + GOLDEN_FINDER_CHAINS];
    if (run < GOLDEN_FINDER_RUN) {
        keys[0] = first << 40;
        keys[1] = first << 32;
        keys[2] = first * mix + golden_load_le32(here + 8);
    } else {
        run = GOLDEN_MIN(run, GOLDEN_LZ_MAX_MATCH);
        uint64_t after = golden_load_le64(here + run + input->hints.period);
        keys[0] = first << 32 | run;
        keys[1] = keys[0] | (after & 255) << 16;
        keys[2] = after * mix + keys[0];
    }
    uint32_t now = (uint32_t)(input->offset + at);
    uint32_t *latest = &finder->latest[golden_lz_hash(keys[0], GOLDEN_FINDER_HASH_NBITS)];
    golden_finder_leads leads = {*latest, {0}};
    *latest = now;
    for (unsigned i = 0; i < GOLDEN_FINDER_CHAINS; i++) {
        uint32_t *head =
            &finder->chains[i].heads[golden_lz_hash(keys[1 + i], GOLDEN_FINDER_HASH_NBITS)];
        leads.heads[i] = finder->chains[i].links[now % GOLDEN_LZ_WINDOW] = *head;
        *head = now;
    }
    return leads;
}

/* Lists the match at this distance if it is longer than `best`, which is under `limit`. Returns the
 * greater length. */
GOLDEN_INLINE size_t golden_finder_try(const uint8_t *here, size_t distance, size_t best,
                                       size_t limit, golden_finder_list *list) {
    const uint8_t *there = here - distance;
    if (golden_load16(there + best - 1) != golden_load16(here + best - 1))
        return best;
    size_t length = golden_lz_agree(here, there, limit);
    if (length <= best)
        return best;
    list->count -= list->count == GOLDEN_FINDER_MOST;
    list->matches[list->count++] = (golden_lz_match){(uint16_t)length, (uint16_t)distance};
    return length;
}

/* Tries candidates in order of distance: each key takes up where the shorter one left off. */
GOLDEN_INLINE void golden_finder_search(const golden_finder *finder, const golden_lz_input *input,
                                        size_t at, golden_finder_leads leads, unsigned depth,
                                        golden_finder_list *list) {
    const uint8_t *here = input->data + at;
    size_t limit = GOLDEN_MIN(input->nbytes - at, GOLDEN_LZ_MAX_MATCH);
    size_t reach = golden_lz_reach(input, at), best = GOLDEN_LZ_MIN_MATCH - 1, tried = 0;
    uint32_t now = (uint32_t)(input->offset + at);
    size_t distance = (uint32_t)(now - leads.latest);
    if (distance - 1 < reach && best < limit) {
        best = golden_finder_try(here, distance, best, limit, list);
        tried = list->count ? distance : 0;
    }
    for (unsigned i = 0; i < GOLDEN_FINDER_CHAINS; i++) {
        uint32_t candidate = leads.heads[i];
        for (size_t left = depth, before = 0; left && best < limit; left--, before = distance) {
            distance = (uint32_t)(now - candidate);
            if (distance > reach || distance <= before)
                break;
            if (distance > tried) {
                best = golden_finder_try(here, distance, best, limit, list);
                tried = distance;
            }
            candidate = finder->chains[i].links[candidate % GOLDEN_LZ_WINDOW];
        }
    }
}

/* Adds a match unless one as near is as long, and drops those that it beats in the same way. */
GOLDEN_INLINE void golden_finder_merge(golden_finder_list *list, size_t length, size_t distance) {
    golden_lz_match *matches = list->matches;
    size_t place = 0;
    for (; place < list->count && matches[place].distance <= distance; place++)
        if (matches[place].length >= length)
            return;
    size_t kept = place;
    while (kept < list->count && matches[kept].length <= length)
        kept++;
    if (kept == place) {
        for (size_t i = list->count; i > place; i--)
            matches[i] = matches[i - 1];
    } else {
        for (size_t i = kept; i < list->count; i++)
            matches[place + 1 + i - kept] = matches[i];
    }
    list->count = list->count + 1 - (kept - place);
    matches[place] = (golden_lz_match){(uint16_t)length, (uint16_t)distance};
}

/* The whole length of the track's match at this position, which may be 0. */
GOLDEN_INLINE size_t golden_finder_follow(const golden_lz_input *input, size_t at,
                                          golden_finder_track *track) {
    if (track->end <= at) {
        const uint8_t *here = input->data + at;
        track->end = at;
        if (track->distance - 1 < golden_lz_reach(input, at))
            track->end += golden_lz_agree(here, here - track->distance, input->nbytes - at);
    }
    return track->end - at;
}

/* Appends the list, less its shortest matches if the average would be passed. */
GOLDEN_INLINE void golden_finder_keep(golden_match_lists *lists, size_t at,
                                      const golden_finder_list *list) {
    size_t room = GOLDEN_FINDER_AVERAGE * (at + 1) - lists->nmatches;
    size_t count = GOLDEN_MIN(list->count, room);
    for (size_t i = list->count - count; i < list->count; i++)
        lists->matches[lists->nmatches++] = list->matches[i];
    lists->counts[at] = (uint8_t)count;
}

golden_finder_scan golden_finder_start(const golden_lz_input *input) {
    return (golden_finder_scan){
        .input = input, .tracks = {{1, 0}, {input->hints.period, 0}, {input->hints.stride, 0}}};
}

/* How many bytes from here on equal those one period later. */
GOLDEN_INLINE size_t golden_finder_run(golden_finder_scan *scan, size_t at) {
    const golden_lz_input *input = scan->input;
    const uint8_t *here = input->data + at;
    if (scan->run_end <= at)
        scan->run_end = at + golden_lz_agree(here, here + input->hints.period, input->nbytes - at);
    return scan->run_end - at;
}

/* Brings the tracks up to this position, and returns the length of their longest match. */
GOLDEN_INLINE size_t golden_finder_advance(golden_finder_scan *scan, size_t at) {
    size_t longest = 0;
    for (unsigned i = 0; i < GOLDEN_TRACKS; i++) {
        size_t length = golden_finder_follow(scan->input, at, &scan->tracks[i]);
        longest = GOLDEN_MAX(longest, length);
    }
    return longest;
}

/* Deep in a run, the only match of use is the longest and nearest, and no later position has a use
 * for these. Gives that match, and returns for how many positions this holds. */
GOLDEN_INLINE size_t golden_finder_deep_run(golden_finder_scan *scan, size_t at,
                                            golden_lz_match *match) {
    const golden_finder_track *track = &scan->tracks[GOLDEN_TRACK_BYTE];
    if (track->end <= at + GOLDEN_LZ_MAX_MATCH)
        track = &scan->tracks[GOLDEN_TRACK_PERIOD];
    size_t run = golden_finder_run(scan, at), left = GOLDEN_MIN(track->end - at, run);
    *match = (golden_lz_match){GOLDEN_LZ_MAX_MATCH, (uint16_t)track->distance};
    return left > GOLDEN_LZ_MAX_MATCH ? left - GOLDEN_LZ_MAX_MATCH : 0;
}

/* `longest` is what golden_finder_advance gave. */
GOLDEN_INLINE void golden_finder_gather(golden_finder *finder, golden_finder_scan *scan, size_t at,
                                        size_t longest, golden_finder_effort effort,
                                        golden_finder_list *list) {
    golden_finder_track *tracks = scan->tracks;
    golden_finder_leads leads = golden_finder_insert(finder, scan->input, at, scan->run_end - at);
    if (longest < effort.enough)
        golden_finder_search(finder, scan->input, at, leads, effort.depth, list);
    for (unsigned i = 0; i < GOLDEN_TRACKS; i++)
        if (tracks[i].end - at >= GOLDEN_LZ_MIN_MATCH)
            golden_finder_merge(list, GOLDEN_MIN(tracks[i].end - at, GOLDEN_LZ_MAX_MATCH),
                                tracks[i].distance);
    if (list->count && list->matches[list->count - 1].length > longest)
        tracks[GOLDEN_TRACK_LONGEST] =
            (golden_finder_track){list->matches[list->count - 1].distance, 0};
}

void golden_find_matches(golden_finder *finder, const golden_lz_input *input,
                         golden_finder_effort effort, golden_match_lists *lists) {
    golden_finder_scan scan = golden_finder_start(input);
    lists->nmatches = 0;
    for (size_t at = 0; at < input->nbytes;) {
        golden_finder_list list;
        golden_lz_match match;
        size_t longest = golden_finder_advance(&scan, at);
        size_t ndeep = golden_finder_deep_run(&scan, at, &match);
        if (ndeep) {
            golden_lz_match *out = lists->matches + lists->nmatches;
            for (size_t i = 0; i < ndeep; i++)
                out[i] = match;
            memset(lists->counts + at, 1, ndeep);
            lists->nmatches += ndeep;
            at += ndeep;
            continue;
        }
        list.count = 0;
        golden_finder_gather(finder, &scan, at, longest, effort, &list);
        golden_finder_keep(lists, at++, &list);
    }
}

void golden_finder_pass(golden_finder *finder, golden_finder_scan *scan, size_t at) {
    size_t run = golden_finder_run(scan, at);
    if (run <= GOLDEN_LZ_MAX_MATCH)
        golden_finder_insert(finder, scan->input, at, run);
}

size_t golden_finder_find(golden_finder *finder, golden_finder_scan *scan, size_t at,
                          unsigned depth, golden_finder_list *list) {
    size_t longest = golden_finder_advance(scan, at);
    size_t ndeep = golden_finder_deep_run(scan, at, &list->matches[0]);
    if (ndeep >= GOLDEN_LZ_MAX_MATCH)
        return ndeep - ndeep % GOLDEN_LZ_MAX_MATCH;
    golden_finder_gather(finder, scan, at, longest,
                         (golden_finder_effort){depth, GOLDEN_LZ_MAX_MATCH}, list);
    if (!list->count || list->matches[list->count - 1].length < GOLDEN_LZ_MAX_MATCH)
        return 0;
    list->matches[0] = list->matches[list->count - 1];
    for (size_t i = 1; i < GOLDEN_LZ_MAX_MATCH; i++)
        golden_finder_pass(finder, scan, at + i);
    return GOLDEN_LZ_MAX_MATCH;
}

#endif
