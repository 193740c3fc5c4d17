/* The bytes of a file, a stream or memory, as a feed. Files are read and never mapped: a mapped
 * file that shrinks raises SIGBUS. */
#ifndef GOLDEN_INPUT_OPEN_H
#define GOLDEN_INPUT_OPEN_H

#include "image/feed.h"
#include "os/file.h"

/* It must not move while it is open. */
typedef struct golden_opened_input {
    golden_feed feed;
    const golden_input *input;
#ifndef GOLDEN_NO_POSIX
    golden_file file;
#endif
} golden_opened_input;

/* The input has a name, which every message gives. The feed has no buffer yet, so it can only copy
 * from offsets. Close it even on failure; closing a zeroed one does nothing. */
golden_status golden_input_open(golden_opened_input *opened, const golden_input *input,
                                golden_error *error);
void golden_input_close(golden_opened_input *opened);

#endif
