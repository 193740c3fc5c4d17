/* The same bytes as each kind of input. */
#include "support/inputs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_piece(void *context, void *buffer, size_t capacity, size_t *nbytes) {
    test_stream *stream = context;
    *nbytes =
        GOLDEN_MIN(GOLDEN_MIN(capacity, stream->piece_nbytes), stream->file->nbytes - stream->at);
    if (*nbytes)
        memcpy(buffer, stream->file->data + stream->at, *nbytes);
    stream->at += *nbytes;
    return *nbytes || !stream->fails;
}

golden_input test_stream_input(test_stream *stream) {
    stream->at = 0;
    return golden_from_stream(read_piece, stream);
}

test_path test_temporary_file(const void *data, size_t nbytes) {
    const char *folder = getenv("TMPDIR");
    test_path path;
    snprintf(path.text, sizeof path.text, "%s/golden-test.XXXXXX",
             folder && *folder ? folder : "/tmp");
    const int fd = mkstemp(path.text);
    FILE *file = fd < 0 ? NULL : fdopen(fd, "wb");
    if (!file || (nbytes && fwrite(data, nbytes, 1, file) != 1) || fclose(file) != 0)
        abort();
    return path;
}
