/* The same bytes as each kind of input. */
#ifndef TEST_SUPPORT_INPUTS_H
#define TEST_SUPPORT_INPUTS_H

#include "base/buffer.h"

typedef struct test_stream {
    const golden_buffer *file;
    size_t piece_nbytes; /* the most that one read yields */
    size_t at;
    bool fails; /* where it would end */
} test_stream;

/* Rewinds the stream. */
golden_input test_stream_input(test_stream *stream);

/* A new file under $TMPDIR with these bytes. The caller removes it. */
typedef struct test_path {
    char text[512];
} test_path;
test_path test_temporary_file(const void *data, size_t nbytes);

#endif
