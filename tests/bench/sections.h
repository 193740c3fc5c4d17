/* The sections of `make bench`. */
#ifndef BENCH_SECTIONS_H
#define BENCH_SECTIONS_H

#include "base/buffer.h"
#include "bench/measure.h"

typedef struct bench_setup {
    const char *pngdiff;
    const char *scratch; /* a folder, which holds what generate.c wrote */
} bench_setup;

typedef struct bench_picture {
    const char *name, *path;
    const char *partner; /* NAME-b.png, if this is NAME-a.png and that exists; else null */
    golden_buffer file;
    golden_image image;
    bool opaque; /* and of 8 bits */
} bench_picture;

/* Fills a row of the section's table, whose values start as NAN. False if the picture does not
 * suit the section. */
typedef bool bench_row_fn(const bench_setup *setup, const bench_picture *picture, double *values);

typedef struct bench_section {
    const char *name, *caption;
    bench_row_fn *row;
    bench_table table;
} bench_section;

extern const bench_section bench_inflate, bench_decode, bench_check; /* reading.c */
extern const bench_section bench_fast, bench_small;                  /* writing.c */
/* processes.c */
extern const bench_section bench_verdict, bench_diff, bench_antialiasing, bench_failure;

/* Has its own pictures, and prints its own table. */
void bench_scale(const bench_setup *setup);
/* Likewise, and it leaves the working folder, so it runs last. */
void bench_accept(void);

/* FOLDER/NAME, from malloc. */
char *bench_join(const char *folder, const char *name);

#endif
