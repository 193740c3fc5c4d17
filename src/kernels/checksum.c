/* The portable CRC-32 and Adler-32. */
#include "kernels/checksum.h"

#include "base/bytes.h"
#include "kernels/crc32_table.h"

uint32_t golden_crc32(uint32_t crc, const uint8_t *data, size_t nbytes) {
    const uint32_t(*table)[256] = golden_crc32_table;
    crc = ~crc;
    for (; nbytes >= 8; data += 8, nbytes -= 8) {
        const uint32_t low = crc ^ golden_load_le32(data);
        crc = table[7][low & 255] ^ table[6][low >> 8 & 255] ^ table[5][low >> 16 & 255] ^
              table[4][low >> 24] ^ table[3][data[4]] ^ table[2][data[5]] ^ table[1][data[6]] ^
              table[0][data[7]];
    }
    for (size_t i = 0; i < nbytes; i++)
        crc = crc >> 8 ^ table[0][(crc ^ data[i]) & 255];
    return ~crc;
}

uint32_t golden_adler32(uint32_t adler, const uint8_t *data, size_t nbytes) {
    uint32_t sum = adler & 0xffff, weighted = adler >> 16;
    while (nbytes) {
        const size_t run = GOLDEN_MIN(nbytes, 5552);
        for (size_t i = 0; i < run; i++) {
            sum += data[i];
            weighted += sum;
        }
        sum %= 65521;
        weighted %= 65521;
        data += run;
        nbytes -= run;
    }
    return weighted << 16 | sum;
}
