/* CRC-32 and Adler-32. */
#ifndef GOLDEN_KERNELS_CHECKSUM_H
#define GOLDEN_KERNELS_CHECKSUM_H

#include "kernels/sparse.h"

/* Each continues the checksum of the bytes before. That of no bytes is 0 and 1 respectively. */
uint32_t golden_crc32(uint32_t crc, const uint8_t *data, size_t nbytes);
uint32_t golden_adler32(uint32_t adler, const uint8_t *data, size_t nbytes);

/* Also writes the map's entry for every granule that the data touches. There may be a map only
 * where golden_sparse_available(). */
uint32_t golden_adler32_mapping(uint32_t adler, const uint8_t *data, size_t nbytes,
                                golden_zero_map map);

#endif
