/* Notes: what all the differing pixels have in common, or how two sizes compare where they meet. */
#include "explain/note.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct golden_note_traits {
    golden_shade before, after; /* of the first differing pixel */
    bool one_before, one_after;
    unsigned rose, fell; /* a bit for each channel that did so in some pixel, red lowest */
} golden_note_traits;

static golden_note_traits golden_note_gather(const golden_evidence *evidence) {
    const unsigned nbits = evidence->expected.nbits;
    golden_note_traits traits = {.one_before = true, .one_after = true};
    bool first = true;
    for (golden_walk at = golden_walk_start(evidence); golden_walk_next(&at); first = false) {
        const golden_shade before = golden_shade_at(&evidence->expected, at.x, at.y);
        const golden_shade after = golden_shade_at(&evidence->actual, at.x, at.y);
        if (first) {
            traits.before = before;
            traits.after = after;
        }
        traits.one_before &= before == traits.before;
        traits.one_after &= after == traits.after;
        for (unsigned i = 0; i < 4; i++) {
            const uint32_t from = golden_shade_channel(before, nbits, i);
            const uint32_t to = golden_shade_channel(after, nbits, i);
            traits.rose |= (unsigned)(to > from) << i;
            traits.fell |= (unsigned)(to < from) << i;
        }
        if (!traits.one_before && !traits.one_after && (traits.rose & traits.fell & 3) == 3)
            break; /* no note can hold now */
    }
    return traits;
}

static void golden_note_change(const golden_evidence *evidence, char *note, size_t capacity) {
    const golden_note_traits traits = golden_note_gather(evidence);
    const unsigned nbits = evidence->expected.nbits, channels = traits.rose | traits.fell;
    const unsigned red = 1, green = 2, blue = 4, alpha = 8;
    if (traits.one_after)
        snprintf(note, capacity, "every differing pixel became %s, as if erased or painted over",
                 golden_color_text_of(golden_shade_color(traits.after, nbits)).text);
    else if (traits.one_before)
        snprintf(note, capacity, "every differing pixel was %s, as if something new were drawn",
                 golden_color_text_of(golden_shade_color(traits.before, nbits)).text);
    else if (channels == red || channels == green || channels == blue)
        snprintf(note, capacity, "only the %s channel differs",
                 channels == red     ? "red"
                 : channels == green ? "green"
                                     : "blue");
    else if (!(channels & alpha) && !traits.rose != !traits.fell)
        snprintf(note, capacity, "every differing pixel became %s",
                 traits.rose ? "lighter" : "darker");
}

static void golden_note_overlap(const golden_evidence *evidence, char *note, size_t capacity) {
    const uint32_t width = GOLDEN_MIN(evidence->expected.width, evidence->actual.width);
    const uint32_t height = GOLDEN_MIN(evidence->expected.height, evidence->actual.height);
    uint64_t unequal = 0;
    for (uint32_t y = 0; y < height; y++)
        unequal += golden_count_unequal(&evidence->expected, 0, y, &evidence->actual, 0, y, width);
    char finding[96] = "they are identical";
    if (unequal)
        snprintf(finding, sizeof finding, "%s pixel%s (%s)", golden_grouped(unequal).text,
                 unequal == 1 ? " differs" : "s differ",
                 golden_share_of(unequal, (uint64_t)width * height).text);
    snprintf(note, capacity,
             "in the top left %" PRIu32 "x%" PRIu32 ", which both pictures have, %s", width, height,
             finding);
}

void golden_write_note(const golden_evidence *evidence, golden_explanation *explanation) {
    if (evidence->result.differing)
        golden_note_change(evidence, explanation->note, sizeof explanation->note);
    else
        golden_note_overlap(evidence, explanation->note, sizeof explanation->note);
}
