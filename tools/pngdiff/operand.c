/* A file named on the command line: a path, a pipe, or "-" for standard input. */
#include "pngdiff/operand.h"

#include "base/base.h"
#include "check/check.h"
#include "os/terminal.h"

#include <string.h>

enum {
    PNGDIFF_PIECE_NBYTES = 1 << 16
};

static bool pngdiff_read_stream(void *context, void *buffer, size_t capacity, size_t *nbytes) {
    return golden_file_read(context, buffer, capacity, nbytes, NULL) == GOLDEN_OK;
}

void pngdiff_operand_init(pngdiff_operand *operand, const char *path) {
    *operand = (pngdiff_operand){.path = path, .input = golden_from_file(path)};
    if (strcmp(path, "-") != 0) {
        (void)golden_file_look(path, true, &operand->info, NULL);
        return;
    }
    operand->info.kind = GOLDEN_FILE_OTHER;
    operand->standard_input = (golden_file){TOOL_STDIN, "standard input", operand->info};
    operand->input = golden_from_stream(pngdiff_read_stream, &operand->standard_input);
    operand->input.name = operand->standard_input.path;
}

/* A pipe need never end. One piece of what is no PNG is enough for the reader to say what it is. */
static bool pngdiff_seen_enough(const golden_file *file, const golden_buffer *bytes) {
    return file->info.kind != GOLDEN_FILE_REGULAR &&
           golden_ending_of(file->path).encoding == GOLDEN_PNG &&
           bytes->nbytes >= PNGDIFF_PIECE_NBYTES &&
           memcmp(bytes->data, GOLDEN_PNG_SIGNATURE, GOLDEN_PNG_SIGNATURE_NBYTES) != 0;
}

static golden_status pngdiff_read_rest(golden_file *file, golden_buffer *bytes,
                                       golden_error *error) {
    golden_status status = GOLDEN_OK;
    size_t nread = 1;
    while (status == GOLDEN_OK && nread && !pngdiff_seen_enough(file, bytes)) {
        if (!golden_buffer_reserve(bytes, PNGDIFF_PIECE_NBYTES))
            return GOLDEN_FAIL(error, GOLDEN_E_MEMORY, "%s: out of memory", file->path);
        status = golden_file_read(file, bytes->data + bytes->nbytes, PNGDIFF_PIECE_NBYTES, &nread,
                                  error);
        golden_buffer_resize(bytes, bytes->nbytes + nread);
    }
    return status;
}

golden_status pngdiff_operand_load(pngdiff_operand *operand, golden_error *error) {
    golden_status status = GOLDEN_OK;
    golden_file file = operand->standard_input;
    bool by_path = operand->input.kind == GOLDEN_INPUT_FILE;
    if (by_path)
        status = golden_file_open(&file, operand->path, error);
    if (status != GOLDEN_OK)
        return status;
    status = pngdiff_read_rest(&file, &operand->bytes, error);
    if (by_path)
        golden_file_close(&file);
    operand->input = golden_from_loaded(file.path, operand->bytes.data, operand->bytes.nbytes);
    return status;
}

void pngdiff_operand_free(pngdiff_operand *operand) {
    golden_buffer_free(&operand->bytes);
}
