/* Opening the bytes of an input, and what can be told from a few of them. */
#include "input/open.h"
#include "base/error.h"
#include "input/input.h"

static golden_status golden_input_read(void *context, const uint64_t *offset, void *to,
                                       size_t capacity, size_t *nbytes, golden_error *error) {
    golden_opened_input *opened = context;
    const golden_input *input = opened->input;
#ifndef GOLDEN_NO_POSIX
    if (input->kind == GOLDEN_INPUT_FILE)
        return offset ? golden_file_read_at(&opened->file, *offset, to, capacity, nbytes, error)
                      : golden_file_read(&opened->file, to, capacity, nbytes, error);
#endif
    if (offset || !input->read(input->context, to, capacity, nbytes) || *nbytes > capacity)
        return GOLDEN_FAIL(error, GOLDEN_E_READ, "%s: cannot read", input->name);
    return GOLDEN_OK;
}

static golden_status golden_input_open_file(golden_opened_input *opened, golden_error *error) {
#ifndef GOLDEN_NO_POSIX
    const golden_status status = golden_file_open(&opened->file, opened->input->path, error);
    if (status != GOLDEN_OK) {
        opened->input = NULL;
        return status;
    }
    opened->feed.seekable = opened->file.info.kind == GOLDEN_FILE_REGULAR;
    opened->feed.total = opened->feed.seekable ? opened->file.info.nbytes : 0;
    return GOLDEN_OK;
#else
    return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "%s: this build has GOLDEN_NO_POSIX, so no files",
                       opened->input->name);
#endif
}

golden_status golden_input_open(golden_opened_input *opened, const golden_input *input,
                                golden_error *error) {
    *opened = (golden_opened_input){.feed = {.read = golden_input_read, .context = opened}};
    if (input->kind == GOLDEN_INPUT_MEMORY && (input->data || input->nbytes == 0)) {
        opened->feed = golden_feed_of_memory(input->data, input->nbytes);
        return GOLDEN_OK;
    }
    const bool is_file = input->kind == GOLDEN_INPUT_FILE && input->path;
    if (!is_file && (input->kind != GOLDEN_INPUT_STREAM || !input->read))
        return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT, "%s: the input has nothing to read from",
                           input->name);
    opened->input = input;
    return is_file ? golden_input_open_file(opened, error) : GOLDEN_OK;
}

void golden_input_close(golden_opened_input *opened) {
#ifndef GOLDEN_NO_POSIX
    if (opened->input && opened->input->kind == GOLDEN_INPUT_FILE)
        golden_file_close(&opened->file);
#endif
    opened->input = NULL;
}

golden_status golden_read_note(golden_input input, golden_png_note *note, golden_error *error) {
    golden_opened_input opened;
    *note = (golden_png_note){{0}};
    input.name = input.name ? input.name : "(unnamed)";
    golden_status status = golden_input_open(&opened, &input, error);
    if (status == GOLDEN_OK)
        status = golden_png_find_note(&opened.feed, note, error);
    golden_input_close(&opened);
    return status;
}

#ifndef GOLDEN_NO_POSIX
/* It looks before it opens, since opening a FIFO would wait for a writer. */
bool golden_file_is_diff(const char *path, golden_error *error) {
    golden_file_info info;
    if (golden_file_look(path, false, &info, error) != GOLDEN_OK ||
        info.kind != GOLDEN_FILE_REGULAR)
        return false;
    const golden_input input = golden_from_file(path);
    golden_opened_input opened;
    uint8_t start[GOLDEN_DIFF_LOOK_NBYTES];
    const size_t nbytes = (size_t)GOLDEN_MIN(info.nbytes, sizeof start);
    const bool read = golden_input_open(&opened, &input, error) == GOLDEN_OK &&
                      golden_feed_copy(&opened.feed, 0, start, nbytes, error) == GOLDEN_OK;
    golden_input_close(&opened);
    return read && golden_png_is_diff(start, nbytes);
}
#endif
