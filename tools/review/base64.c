/* Base64 encoding. */
#include "review/base64.h"

void tool_put_base64(golden_buffer *out, const uint8_t *data, size_t nbytes) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t ngroups = nbytes / 3 + (nbytes % 3 != 0);
    if (ngroups > SIZE_MAX / 4)
        out->failed = true;
    if (out->failed || nbytes == 0 || !golden_buffer_reserve(out, 4 * ngroups))
        return;
    char *text = (char *)out->data + out->nbytes;
    for (size_t i = 0; i < nbytes; i += 3) {
        size_t left = nbytes - i;
        uint32_t group = (uint32_t)data[i] << 16 | (left > 1 ? (uint32_t)data[i + 1] << 8 : 0) |
                         (left > 2 ? (uint32_t)data[i + 2] : 0);
        *text++ = digits[group >> 18];
        *text++ = digits[group >> 12 & 63];
        *text++ = (char)(left > 1 ? digits[group >> 6 & 63] : '=');
        *text++ = (char)(left > 2 ? digits[group & 63] : '=');
    }
    golden_buffer_resize(out, out->nbytes + 4 * ngroups);
}
