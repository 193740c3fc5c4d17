/* Telling whether a file has changed, on any system. */
#include "os/disk.h"

#include <string.h>

/* Each step is a bijection of the sum, so a change within one word always shows. */
static uint64_t tool_sum_block(uint64_t sum, const uint8_t *block, size_t nbytes) {
    for (size_t at = 0; at < nbytes; at += sizeof(uint64_t)) {
        uint64_t word;
        memcpy(&word, block + at, sizeof word);
        sum = ((sum << 29 | sum >> 35) ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    }
    return sum;
}

golden_status tool_file_sum(const char *path, uint64_t *sum, golden_error *error) {
    golden_file file;
    uint8_t block[16384 + sizeof(uint64_t)];
    golden_status status = GOLDEN_OK;
    *sum = 0;
    if (golden_file_open(&file, path, NULL) != GOLDEN_OK)
        return GOLDEN_OK;
    *sum = 1;
    for (size_t got = 1, at = 0; status == GOLDEN_OK && got > 0 && at < file.info.nbytes;
         at += got) {
        status = golden_file_read(&file, block, sizeof block - sizeof(uint64_t), &got, error);
        memset(block + got, 0, sizeof(uint64_t));
        *sum = tool_sum_block(*sum, block, got);
    }
    golden_file_close(&file);
    return status;
}

golden_status tool_stamp_take(const char *path, tool_stamp *stamp, golden_error *error) {
    *stamp = tool_stamp_of(path);
    return stamp->recent ? tool_file_sum(path, &stamp->sum, error) : GOLDEN_OK;
}

golden_status tool_stamp_check(const char *path, const tool_stamp *stamp, bool *changed,
                               golden_error *error) {
    tool_stamp now = tool_stamp_of(path);
    *changed = now.kind != stamp->kind || now.device != stamp->device ||
               now.inode != stamp->inode || now.nbytes != stamp->nbytes ||
               now.changed_ns != stamp->changed_ns;
    if (*changed || !stamp->recent)
        return GOLDEN_OK;
    const golden_status status = tool_file_sum(path, &now.sum, error);
    *changed = status == GOLDEN_OK && now.sum != 0 && stamp->sum != 0 && now.sum != stamp->sum;
    return status;
}
