/* What the reader of each encoding is given, and what it must do. Its messages name no file. */
#ifndef GOLDEN_INPUT_READER_H
#define GOLDEN_INPUT_READER_H

#include "input/picture.h"

/* Each reads the header from the picture's feed, and fills in its source and its `fetch`. What it
 * must remember goes in one block at `state`, which closing releases. */
golden_status golden_png_open(golden_picture *picture, const golden_options *options,
                              golden_error *error);
golden_status golden_pnm_open(golden_picture *picture, const golden_options *options,
                              golden_error *error);
golden_status golden_bmp_open(golden_picture *picture, const golden_options *options,
                              golden_error *error);

/* Sets the source's size, and refuses one that is past the limits. */
golden_status golden_picture_set_size(golden_picture *picture, golden_size size,
                                      const golden_options *options, golden_error *error);

/* The refusals of what follows the last pixel. */
golden_status golden_second_picture(golden_error *error);
golden_status golden_picture_too_long(const golden_picture *picture, golden_error *error);

/* What only a PNG needs of golden_picture_close and golden_picture_warn. */
void golden_png_close(golden_picture *picture);
void golden_png_picture_warn(golden_picture *picture, const golden_picture *twin,
                             golden_warnings *warnings);

#endif
