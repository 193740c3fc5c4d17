/* Drives a fuzz target. Under libFuzzer it only writes the seeds into $FUZZ_SEEDS. As a plain
 * program it runs the seeds, $FUZZ_MUTATIONS seeded mutations of them, and each file named. */
#include "fuzz/fuzz.h"

#include "support/test.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t nseeds;

void fuzz_seed_text(const char *text) {
    fuzz_seed(text, strlen(text));
}

_Noreturn void fuzz_fail(const char *what, const char *file, int line) {
    fprintf(stderr, "# %s:%d: %s\n", file, line, what);
    abort();
}

#ifdef FUZZ_ENGINE

int LLVMFuzzerInitialize(int *argc, char ***argv);

void fuzz_seed(const void *data, size_t nbytes) {
    char path[4096];
    snprintf(path, sizeof path, "%s/seed-%zu", getenv("FUZZ_SEEDS"), nseeds++);
    FILE *file = fopen(path, "wb");
    FUZZ_ASSERT(file && (nbytes == 0 || fwrite(data, nbytes, 1, file) == 1) && fclose(file) == 0);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    if (getenv("FUZZ_SEEDS"))
        fuzz_seeds();
    return 0;
}

#else

enum {
    SEEDS_MAX = 4096,
    DEFAULT_MUTATIONS = 2000,
    EDITS_MAX = 4,
    SPAN_MAX = 32
};

static struct seed {
    uint8_t *data;
    size_t nbytes;
} seeds[SEEDS_MAX];

static char **findings;

static uint8_t *copy_of(const void *data, size_t nbytes) {
    uint8_t *copy = test_allocate(nbytes);
    return nbytes ? memcpy(copy, data, nbytes) : copy;
}

void fuzz_seed(const void *data, size_t nbytes) {
    FUZZ_ASSERT(nseeds < SEEDS_MAX);
    seeds[nseeds++] = (struct seed){copy_of(data, nbytes), nbytes};
}

/* Runs a copy of the exact size, so that a sanitizer sees a read past its end. */
static void run_input(const uint8_t *data, size_t nbytes) {
    uint8_t *copy = copy_of(data, nbytes);
    CHECK_EQ(LLVMFuzzerTestOneInput(copy, nbytes), 0);
    free(copy);
}

/* Makes one edit, which adds at most SPAN_MAX bytes, and returns the new size. */
static size_t mutate(uint8_t *data, size_t nbytes, uint64_t *random) {
    static const uint8_t edges[] = {0, 1, 0x7f, 0x80, 0xff, '\n', ' ', '"', '0', '9'};
    if (nbytes == 0)
        return 0;
    const size_t at = test_below(random, (uint32_t)nbytes);
    const size_t span = 1 + test_below(random, (uint32_t)GOLDEN_MIN(nbytes - at, SPAN_MAX));
    switch (test_below(random, 8)) {
    case 0:
        return at;
    case 1:
        memmove(data + at, data + at + span, nbytes - at - span);
        return nbytes - span;
    case 2:
        memmove(data + at + span, data + at, nbytes - at);
        return nbytes + span;
    case 3:
        data[at] = edges[test_below(random, sizeof edges)];
        return nbytes;
    case 4:
        data[at] = (uint8_t)test_random(random);
        return nbytes;
    default:
        data[at] ^= (uint8_t)(1 << test_below(random, 8));
        return nbytes;
    }
}

static void the_target_holds_on_its_seeds(void) {
    for (size_t i = 0; i < nseeds; i++)
        run_input(seeds[i].data, seeds[i].nbytes);
}

static void the_target_holds_on_mutations_of_its_seeds(void) {
    const char *setting = getenv("FUZZ_MUTATIONS");
    const unsigned long count = setting ? strtoul(setting, NULL, 10) : DEFAULT_MUTATIONS;
    uint64_t random = 1;
    for (unsigned long i = 0; i < count && nseeds; i++) {
        const struct seed *seed = &seeds[i % nseeds];
        size_t nbytes = seed->nbytes;
        uint8_t *data = memcpy(test_allocate(nbytes + EDITS_MAX * SPAN_MAX), seed->data, nbytes);
        for (uint32_t nedits = 1 + test_below(&random, EDITS_MAX); nedits; nedits--)
            nbytes = mutate(data, nbytes, &random);
        run_input(data, nbytes);
        free(data);
    }
}

static void the_target_holds_on_saved_findings(void) {
    static uint8_t data[1 << 20];
    for (char **path = findings; *path; path++) {
        test_context("%s", *path);
        FILE *file = fopen(*path, "rb");
        REQUIRE(file);
        const size_t nbytes = fread(data, 1, sizeof data, file);
        CHECK(feof(file));
        fclose(file);
        run_input(data, nbytes);
    }
}

int main(int argc, char **argv) {
    findings = argv + 1;
    fuzz_seeds();
    RUN(the_target_holds_on_its_seeds);
    RUN(the_target_holds_on_mutations_of_its_seeds);
    if (argc > 1)
        RUN(the_target_holds_on_saved_findings);
    return test_finish();
}

#endif
