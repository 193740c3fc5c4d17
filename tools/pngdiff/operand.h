/* A file named on the command line: a path, a pipe, or "-" for standard input. */
#ifndef PNGDIFF_OPERAND_H
#define PNGDIFF_OPERAND_H

#include "os/os.h"

/* `input` may point into the struct, which must therefore stay where it is. */
typedef struct pngdiff_operand {
    const char *path;
    golden_input input;
    golden_file_info info; /* with links followed; standard input is GOLDEN_FILE_OTHER */
    golden_file standard_input;
    golden_buffer bytes;
} pngdiff_operand;

/* Opens nothing. Whatever is wrong with the path is for its reader to report. */
void pngdiff_operand_init(pngdiff_operand *operand, const char *path);

/* Reads the file into `bytes`, from where `input` can be read any number of times. */
golden_status pngdiff_operand_load(pngdiff_operand *operand, golden_error *error);

void pngdiff_operand_free(pngdiff_operand *operand);

#endif
