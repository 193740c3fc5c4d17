/* What every benchmark needs: a race between contenders, child processes, and a table. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "base/platform.h"

/* Ends the program with exit status 2 and the message, unless the condition holds. */
void bench_require(bool condition, const char *format, ...) GOLDEN_PRINTF(2, 3);

typedef struct bench_contender {
    void (*run)(void *context); /* null for one that is not installed */
    void *context;
    double ms; /* set by the race; NAN if it did not run */
} bench_contender;

#define BENCH_CONTENDERS_MAX 4

/* Runs them in turn, round after round, and gives each its median. */
void bench_race(bench_contender *contenders, size_t count);

#define BENCH_WORDS_MAX 8

typedef struct bench_command {
    const char *words[BENCH_WORDS_MAX + 1]; /* a null ends them */
    int status;                             /* -1 unless it started and exited */
    double peak_mib; /* never less than this program's own peak so far, which a child inherits */
} bench_command;

/* Runs the bench_command at `context` to its end, and drops its output. */
void bench_spawn(void *context);

#define BENCH_COLUMNS_MAX 8

typedef struct bench_column {
    const char *title; /* null after the last */
    enum {
        BENCH_FIGURE,
        BENCH_COUNT,
        BENCH_RATIO /* summed up below the table */
    } kind;
} bench_column;

typedef struct bench_table {
    bench_column columns[BENCH_COLUMNS_MAX + 1];
    struct {
        size_t count;
        double log_sum, least, most;
    } ratios[BENCH_COLUMNS_MAX];
} bench_table;

/* Start from a table that is zeroed but for its columns. A NAN is printed as a dash. */
void bench_table_begin(const bench_table *table);
void bench_table_row(bench_table *table, const char *name, const double values[BENCH_COLUMNS_MAX]);
void bench_table_end(const bench_table *table);

#endif
