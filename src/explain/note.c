/* Notes: what all the differing pixels have in common, or how two sizes compare where they meet. */
#include "base/text.h"
#include "explain/account.h"

#include <inttypes.h>
#include <stdio.h>

#ifndef GOLDEN_NO_EXPLAIN

static void golden_note_change(const golden_account *account, char *note, size_t capacity) {
    const golden_strip first = account->differing.strips[0];
    const golden_rgba first_was = golden_stored(&account->before, first.left, first.y);
    const golden_rgba first_now = golden_stored(&account->after, first.left, first.y);
    const unsigned red = 1, green = 2, blue = 4, alpha = 8;
    bool one_was = true, one_now = true;
    unsigned rose = 0, fell = 0; /* the channels that did so in some pixel */
    GOLDEN_EACH_PIXEL(&account->differing, x, y) {
        const golden_rgba was = golden_stored(&account->before, x, y);
        const golden_rgba now = golden_stored(&account->after, x, y);
        one_was &= was == first_was;
        one_now &= now == first_now;
        for (int i = 0; i < 4; i++) {
            rose |= (unsigned)(golden_channel(now, i) > golden_channel(was, i)) << i;
            fell |= (unsigned)(golden_channel(now, i) < golden_channel(was, i)) << i;
        }
        if (!one_was && !one_now && (rose & fell & (red | green)) == (red | green))
            return;
    }
    const unsigned channels = rose | fell;
    if (one_now || one_was)
        snprintf(note, capacity, "every differing pixel %s %s", one_now ? "became" : "was",
                 golden_color_text_of(golden_rgba_color(one_now ? first_now : first_was)).text);
    else if (channels == red || channels == green || channels == blue)
        snprintf(note, capacity, "only the %s channel differs",
                 channels == red     ? "red"
                 : channels == green ? "green"
                                     : "blue");
    else if (!(channels & alpha) && !rose != !fell)
        snprintf(note, capacity, "every differing pixel became %s", rose ? "lighter" : "darker");
}

static void golden_note_overlap(const golden_account *account, char *note, size_t capacity) {
    const int32_t width = GOLDEN_MIN(account->before.width, account->after.width);
    const int32_t height = GOLDEN_MIN(account->before.height, account->after.height);
    const uint64_t unequal = account->differing.npixels;
    char finding[96] = "they are identical";
    if (unequal)
        snprintf(finding, sizeof finding, "%s pixel%s (%s)", golden_grouped(unequal).text,
                 unequal == 1 ? " differs" : "s differ",
                 golden_share_of(unequal, (uint64_t)width * (uint64_t)height).text);
    snprintf(note, capacity,
             "in the top left %" PRId32 "x%" PRId32 ", which both pictures have, %s", width, height,
             finding);
}

void golden_write_note(const golden_account *account, golden_explanation *explanation) {
    if (!account->evidence->same_size)
        golden_note_overlap(account, explanation->note, sizeof explanation->note);
    else if (account->differing.npixels)
        golden_note_change(account, explanation->note, sizeof explanation->note);
}

#endif
