/* Reading base64 back, a digit at a time. */
#include "support/digits.h"
#include "support/test.h"

#include <string.h>

void take_base64(golden_buffer *out, const char *text, size_t ndigits) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint32_t bits = 0, nbits = 0;
    CHECK_EQ(ndigits % 4, 0);
    for (size_t i = 0; i < ndigits && text[i] != '='; i++) {
        const char *digit = strchr(digits, text[i]);
        REQUIRE(digit);
        bits = bits << 6 | (uint32_t)(digit - digits);
        if ((nbits += 6) >= 8)
            golden_buffer_putc(out, (char)(bits >> (nbits -= 8) & 255));
    }
}
