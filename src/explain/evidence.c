/* Counting and sampling the pixels that an explanation is drawn from. */
#include "explain/evidence.h"

#define GOLDEN_POLL_PROBES 16
#define GOLDEN_SURVEY_SAMPLES 1024

golden_color golden_shade_color(golden_shade shade, unsigned nbits) {
    golden_color color = 0;
    for (unsigned channel = 0; channel < 4; channel++) {
        const uint32_t value = golden_shade_channel(shade, nbits, channel);
        color = color << 8 | (nbits == 8 ? value : (value + 128) / 257);
    }
    return color;
}

uint32_t golden_count_unequal(const golden_exhibit *one, uint32_t one_x, uint32_t one_y,
                              const golden_exhibit *other, uint32_t other_x, uint32_t other_y,
                              uint32_t count) {
    if (one->deep == other->deep &&
        memcmp(golden_exhibit_at(one, one_x, one_y), golden_exhibit_at(other, other_x, other_y),
               (size_t)count * (one->deep ? 8 : 4)) == 0)
        return 0;
    uint32_t unequal = 0;
    for (uint32_t i = 0; i < count; i++)
        unequal +=
            golden_shade_at(one, one_x + i, one_y) != golden_shade_at(other, other_x + i, other_y);
    return unequal;
}

uint64_t golden_count_other(const golden_exhibit *side, golden_rect area, golden_shade shade,
                            uint64_t enough) {
    uint64_t count = 0;
    for (uint32_t y = area.y; y < area.y + area.height && count < enough; y++)
        for (uint32_t x = area.x; x < area.x + area.width; x++)
            count += golden_shade_at(side, x, y) != shade;
    return count;
}

void golden_poll_clear(golden_poll *poll) {
    memset(poll, 0, sizeof *poll);
}

void golden_poll_add(golden_poll *poll, uint64_t first, uint64_t second) {
    const uint64_t hash = golden_stir(golden_stir(1, first), second);
    for (unsigned probe = 0; probe < GOLDEN_POLL_PROBES; probe++) {
        golden_poll_entry *slot = &poll->slots[(hash + probe) % GOLDEN_POLL_SLOTS];
        if (slot->count == 0 || (slot->first == first && slot->second == second)) {
            *slot = (golden_poll_entry){first, second, slot->count + 1};
            return;
        }
    }
}

golden_poll_entry golden_poll_take(golden_poll *poll) {
    golden_poll_entry *best = poll->slots;
    for (size_t i = 1; i < GOLDEN_POLL_SLOTS; i++)
        if (poll->slots[i].count > best->count)
            best = &poll->slots[i];
    const golden_poll_entry taken = *best;
    best->count = 0;
    return taken;
}

/* One from each of as many equal runs of the differing pixels. */
static void golden_evidence_sample(golden_evidence *evidence) {
    const uint64_t differing = evidence->result.differing;
    const uint64_t wanted = GOLDEN_MIN(differing, GOLDEN_SAMPLES_MAX);
    golden_samples *samples = &evidence->samples;
    golden_walk at = golden_walk_start(evidence);
    for (uint64_t i = 0, passed = 0; i < wanted; i++) {
        const uint64_t first = differing * i / wanted, end = differing * (i + 1) / wanted;
        const uint64_t index = first + golden_stir(1, i) % (end - first);
        while (passed <= index && golden_walk_next(&at))
            passed++;
        samples->at[i].x = at.x;
        samples->at[i].y = at.y;
    }
    samples->count = (size_t)wanted;
}

/* The places are hashed, since a regular grid could fall in step with a pattern. */
void golden_evidence_survey(golden_evidence *evidence) {
    const golden_exhibit *side = &evidence->expected;
    golden_poll *poll = &evidence->poll;
    if (evidence->result.differing)
        golden_evidence_sample(evidence);
    golden_poll_clear(poll);
    for (unsigned i = 0; i < GOLDEN_SURVEY_SAMPLES; i++) {
        const uint64_t hash = golden_stir(golden_stir(1, i), 0);
        const uint32_t x = (uint32_t)hash % side->width, y = (uint32_t)(hash >> 32) % side->height;
        golden_poll_add(poll, golden_shade_at(side, x, y), 0);
    }
    evidence->backdrop = golden_poll_take(poll).first;

    const golden_rect box = evidence->result.box;
    golden_poll_clear(poll);
    for (unsigned i = 0; i < GOLDEN_SURVEY_SAMPLES; i++) {
        const uint32_t hash = (uint32_t)golden_stir(golden_stir(1, i), 0);
        const int64_t along = hash % (box.width + box.height + 1);
        const int64_t left = (int64_t)box.x - 1, top = (int64_t)box.y - 1;
        const bool level = along <= (int64_t)box.width;
        const int64_t x = level ? left + along : i % 2 ? left : left + box.width + 1;
        const int64_t y = !level ? top + along - box.width : i % 2 ? top : top + box.height + 1;
        if (golden_exhibit_holds(side, x, y))
            golden_poll_add(poll, golden_shade_near(side, x, y), 0);
    }
    const golden_poll_entry commonest = golden_poll_take(poll);
    evidence->surround = commonest.count ? commonest.first : evidence->backdrop;
}
