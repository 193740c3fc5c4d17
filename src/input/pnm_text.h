/* The text of netpbm's formats: their headers, and the numbers of a plain picture. */
#ifndef GOLDEN_INPUT_PNM_TEXT_H
#define GOLDEN_INPUT_PNM_TEXT_H

#include "image/feed.h"

typedef struct golden_pnm_text {
    golden_feed *feed;
    bool ended;  /* a character was wanted, and there was none */
    bool padded; /* a number has had a leading zero */
} golden_pnm_text;

typedef struct golden_pnm_header {
    golden_size size;
    uint32_t nsamples, maxval;
    bool plain;  /* samples are decimal numbers */
    bool bitmap; /* PBM */
    bool crlf;   /* the header ends in CR LF */
} golden_pnm_header;

/* Leaves the feed at the first sample. */
golden_status golden_pnm_read_header(golden_pnm_text *text, golden_pnm_header *header,
                                     golden_error *error);

/* Passes over white space, and over comments if they are allowed. */
golden_status golden_pnm_skip_blanks(golden_pnm_text *text, bool comments, golden_error *error);

/* The next number, which in a plain PBM is one digit. `what` is for the message. */
golden_status golden_pnm_read_number(golden_pnm_text *text, bool one_digit, const char *what,
                                     uint32_t *number, golden_error *error);

#endif
