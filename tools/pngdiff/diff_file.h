/* The file that --diff names: what may be written there, replaced and removed. */
#ifndef PNGDIFF_DIFF_FILE_H
#define PNGDIFF_DIFF_FILE_H

#include "check/check.h"
#include "os/os.h"

typedef struct pngdiff_diff_file {
    const char *path;
    golden_file_info info; /* before the comparison, with links followed */
    bool is_stream;        /* a pipe, a device or our stdout */
    bool is_ours;          /* a diff image that we wrote */
    bool is_foreign;       /* any other regular file that holds something */
} pngdiff_diff_file;

golden_status pngdiff_diff_file_look(pngdiff_diff_file *file, const char *path,
                                     golden_error *error);

/* Before the trial runs: has it stream the image to the file, or keep it for the next call. */
void pngdiff_diff_file_prepare(const pngdiff_diff_file *file, golden_trial *trial);

/* After it: writes the image that it kept, or on a pass removes ours. */
golden_status pngdiff_diff_file_finish(const pngdiff_diff_file *file, const golden_trial *trial,
                                       golden_error *error);

#endif
