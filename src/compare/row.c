/* One row of a comparison, as the stages that need only 8 bits see it. */
#include "compare/row.h"
#include "base/bytes.h"

const uint8_t *golden_expand_narrow(const golden_layout *layout, const uint8_t *row, uint32_t width,
                                    uint8_t *space) {
    if (!golden_layout_is_wide(layout))
        return golden_expand(layout, row, width, space);
    golden_expand_wide(layout, row, width, space);
    for (size_t i = 0; i < (size_t)width * 4; i++)
        space[i] = (uint8_t)(golden_load16(space + 2 * i) >> 8);
    return space;
}
