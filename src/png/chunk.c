/* Reading the framing of chunks, and checking their CRCs. */
#include "png/chunk.h"
#include "base/bytes.h"
#include "base/error.h"
#include "kernels/checksum.h"

static golden_status golden_chunk_second_png(golden_error *error) {
    return GOLDEN_FAIL(error, GOLDEN_E_SECOND_PNG,
                       "a second PNG follows the first, which is probably stale; have its writer "
                       "replace the file, not append to it");
}

golden_status golden_chunk_begin(golden_chunk_reader *chunk, golden_error *error) {
    golden_feed *feed = chunk->feed;
    chunk->type = chunk->nbytes = chunk->left = 0;
    const golden_status status = golden_feed_want(feed, 8, error);
    if (status != GOLDEN_OK || feed->nbytes < 8)
        return status;
    const uint8_t *head = feed->next;
    if (memcmp(head, GOLDEN_PNG_SIGNATURE, GOLDEN_PNG_SIGNATURE_NBYTES) == 0)
        return golden_chunk_second_png(error);
    bool valid = head[0] < 0x80;
    for (size_t i = 4; i < 8; i++)
        valid &= (head[i] | 0x20) >= 'a' && (head[i] | 0x20) <= 'z';
    if (!valid)
        return GOLDEN_FAIL(error, GOLDEN_E_CHUNK, "no valid chunk at byte %llu" GOLDEN_CURE_DAMAGED,
                           (unsigned long long)golden_feed_offset(feed));
    chunk->nbytes = chunk->left = golden_load_be32(head);
    chunk->type = golden_load_be32(head + 4);
    chunk->crc = golden_crc32(0, head + 4, 4);
    memcpy(chunk->name, head + 4, 4);
    chunk->name[4] = '\0';
    golden_feed_skip(feed, 8);
    return GOLDEN_OK;
}

static golden_status golden_chunk_need(golden_chunk_reader *chunk, size_t nbytes,
                                       golden_error *error) {
    const golden_status status = golden_feed_want(chunk->feed, nbytes, error);
    if (status == GOLDEN_OK && chunk->feed->nbytes < nbytes)
        return GOLDEN_FAIL(error, GOLDEN_E_TRUNCATED,
                           "truncated: it ends after %llu bytes, inside the %s chunk; write or "
                           "fetch it again",
                           (unsigned long long)chunk->feed->fetched, chunk->name);
    return status;
}

/* Takes some of the data, at least one byte and at most *nbytes. */
static golden_status golden_chunk_take(golden_chunk_reader *chunk, const uint8_t **data,
                                       size_t *nbytes, golden_error *error) {
    const golden_status status = golden_chunk_need(chunk, 1, error);
    if (status != GOLDEN_OK)
        return status;
    *data = chunk->feed->next;
    *nbytes = GOLDEN_MIN(*nbytes, chunk->feed->nbytes);
    chunk->crc = golden_crc32(chunk->crc, *data, *nbytes);
    chunk->left -= (uint32_t)*nbytes;
    golden_feed_skip(chunk->feed, *nbytes);
    return GOLDEN_OK;
}

golden_status golden_chunk_read(golden_chunk_reader *chunk, uint8_t *to, size_t nbytes,
                                golden_error *error) {
    while (nbytes > 0) {
        const uint8_t *data = NULL;
        size_t got = nbytes;
        const golden_status status = golden_chunk_take(chunk, &data, &got, error);
        if (status != GOLDEN_OK)
            return status;
        memcpy(to, data, got);
        to += got;
        nbytes -= got;
    }
    return GOLDEN_OK;
}

/* Passes over the rest of the data and the CRC. *swallowed, if given, is set when the data holds
 * the name of a chunk that matters. */
static golden_status golden_chunk_finish(golden_chunk_reader *chunk, bool *crc_holds,
                                         bool *swallowed, golden_error *error) {
    uint32_t recent = 0;
    while (chunk->left > 0) {
        const uint8_t *data = NULL;
        size_t got = chunk->left;
        const golden_status status = golden_chunk_take(chunk, &data, &got, error);
        if (status != GOLDEN_OK)
            return status;
        for (size_t i = 0; swallowed && i < got; i++) {
            recent = recent << 8 | data[i];
            if (recent == GOLDEN_TRNS || recent == GOLDEN_ACTL || recent == GOLDEN_IDAT ||
                recent == GOLDEN_PLTE)
                *swallowed = true;
        }
    }
    const golden_status status = golden_chunk_need(chunk, 4, error);
    if (status != GOLDEN_OK)
        return status;
    *crc_holds = golden_load_be32(chunk->feed->next) == chunk->crc;
    golden_feed_skip(chunk->feed, 4);
    return GOLDEN_OK;
}

static golden_status golden_chunk_bad_crc(const golden_chunk_reader *chunk, golden_error *error) {
    return GOLDEN_FAIL(error, GOLDEN_E_CRC, "bad CRC in the %s chunk" GOLDEN_CURE_DAMAGED,
                       chunk->name);
}

golden_status golden_chunk_end(golden_chunk_reader *chunk, golden_error *error) {
    bool holds = false;
    const golden_status status = golden_chunk_finish(chunk, &holds, NULL, error);
    return status == GOLDEN_OK && !holds ? golden_chunk_bad_crc(chunk, error) : status;
}

static bool golden_chunk_is_harmless(const golden_chunk_reader *chunk) {
    static const char names[] = "IENDtEXtzTXtiTXttIMEpHYseXIfgAMAcHRMsRGBiCCPcICPmDCVcLLIsBIT"
                                "bKGDhISTsPLToFFspCALsCALsTERgIFggIFxiDOT";
    for (size_t at = 0; at + 4 < sizeof names; at += 4)
        if (memcmp(names + at, chunk->name, 4) == 0)
            return true;
    return false;
}

/* A damaged length can make a harmless chunk swallow the tRNS after it whole, and leave no trace
 * but the bad CRC, or swallow a second PNG and seem cut short. So a chunk is forgiven only if no
 * name that matters is inside it. */
golden_status golden_chunk_pass(golden_chunk_reader *chunk, bool *damaged, bool *cut,
                                golden_error *error) {
    bool holds = false, swallowed = false;
    golden_error fault;
    const golden_status status = golden_chunk_finish(chunk, &holds, &swallowed, &fault);
    if (status == GOLDEN_E_TRUNCATED && cut && !swallowed && chunk->name[0] >= 'a' &&
        chunk->type != GOLDEN_ACTL) {
        *cut = true;
        return GOLDEN_OK;
    }
    if (status != GOLDEN_OK)
        return GOLDEN_FAIL(error, status, "%s", fault.message);
    *damaged = !holds;
    if (!holds && (swallowed || !golden_chunk_is_harmless(chunk)))
        return golden_chunk_bad_crc(chunk, error);
    return GOLDEN_OK;
}

golden_status golden_chunk_pass_trailer(golden_chunk_reader *chunk, uint64_t *nbytes,
                                        golden_error *error) {
    const uint8_t *signature = (const uint8_t *)GOLDEN_PNG_SIGNATURE;
    const uint64_t sought =
        (uint64_t)golden_load_be32(signature) << 32 | golden_load_be32(signature + 4);
    golden_feed *feed = chunk->feed;
    uint64_t recent = 0;
    for (*nbytes = 0;; golden_feed_skip(feed, feed->nbytes)) {
        const golden_status status = golden_feed_want(feed, 1, error);
        if (status != GOLDEN_OK || feed->nbytes == 0)
            return status;
        for (size_t i = 0; i < feed->nbytes; i++) {
            recent = recent << 8 | feed->next[i];
            if (recent == sought)
                return golden_chunk_second_png(error);
        }
        *nbytes += feed->nbytes;
    }
}
