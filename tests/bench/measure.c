/* The clock, child processes and the table. */
#include "bench/measure.h"

#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

enum {
    FEWEST_ROUNDS = 5,
    MOST_ROUNDS = 201,
    ENOUGH_MS = 200,   /* a race ends after this long, once it has the fewest rounds, */
    PATIENCE_MS = 1500 /* and after this long in any case */
};

void bench_require(bool condition, const char *format, ...) {
    if (condition)
        return;
    va_list arguments;
    va_start(arguments, format);
    fputs("bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void bench_race(bench_contender *contenders, size_t count) {
    double ms[BENCH_CONTENDERS_MAX][MOST_ROUNDS], start = now_ms();
    size_t nrounds = 0;
    do {
        for (size_t i = 0; i < count; i++) {
            double before = now_ms();
            if (contenders[i].run)
                contenders[i].run(contenders[i].context);
            ms[i][nrounds] = now_ms() - before;
        }
    } while (++nrounds < MOST_ROUNDS &&
             now_ms() - start < (nrounds < FEWEST_ROUNDS ? PATIENCE_MS : ENOUGH_MS));
    for (size_t i = 0; i < count; i++) {
        qsort(ms[i], nrounds, sizeof ms[i][0], ascending);
        contenders[i].ms = contenders[i].run ? ms[i][(nrounds - 1) / 2] : NAN;
    }
}

void bench_spawn(void *context) {
    extern char **environ;
    bench_command *command = context;
    char *words[BENCH_WORDS_MAX + 1]; /* posix_spawnp changes none, but is not declared so */
    memcpy(words, command->words, sizeof words);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    pid_t child;
    int status = 0;
    struct rusage usage = {0};
    bool exited = posix_spawnp(&child, words[0], &actions, NULL, words, environ) == 0 &&
                  wait4(child, &status, 0, &usage) == child && WIFEXITED(status);
    posix_spawn_file_actions_destroy(&actions);
    command->status = exited ? WEXITSTATUS(status) : -1;
#ifdef __APPLE__
    usage.ru_maxrss /= 1024; /* bytes there, and KiB elsewhere */
#endif
    command->peak_mib = (double)usage.ru_maxrss / 1024;
}

static void print_row(const bench_table *table, const char *name, const double *values) {
    printf("%-22s", name);
    for (size_t i = 0; table->columns[i].title; i++) {
        int ndecimals = table->columns[i].kind == BENCH_COUNT ? 0 : values[i] < 1 ? 3 : 2;
        if (isnan(values[i]))
            printf(" %11s", "-");
        else
            printf(" %11.*f", ndecimals, values[i]);
    }
    putchar('\n');
    fflush(stdout);
}

void bench_table_begin(const bench_table *table) {
    printf("%-22s", "");
    for (size_t i = 0; table->columns[i].title; i++)
        printf(" %11s", table->columns[i].title);
    putchar('\n');
}

void bench_table_row(bench_table *table, const char *name, const double values[BENCH_COLUMNS_MAX]) {
    print_row(table, name, values);
    for (size_t i = 0; table->columns[i].title; i++) {
        if (table->columns[i].kind != BENCH_RATIO || isnan(values[i]))
            continue;
        bool first = table->ratios[i].count++ == 0;
        table->ratios[i].log_sum += log(values[i]);
        table->ratios[i].least = first ? values[i] : fmin(table->ratios[i].least, values[i]);
        table->ratios[i].most = fmax(table->ratios[i].most, values[i]);
    }
}

void bench_table_end(const bench_table *table) {
    double mean[BENCH_COLUMNS_MAX], least[BENCH_COLUMNS_MAX], most[BENCH_COLUMNS_MAX];
    for (size_t i = 0; i < BENCH_COLUMNS_MAX; i++) {
        size_t count = table->ratios[i].count;
        mean[i] = count ? exp(table->ratios[i].log_sum / (double)count) : NAN;
        least[i] = count ? table->ratios[i].least : NAN;
        most[i] = count ? table->ratios[i].most : NAN;
    }
    print_row(table, "geometric mean", mean);
    print_row(table, "least", least);
    print_row(table, "most", most);
}
