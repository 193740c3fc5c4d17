/* Runs a program of $(BUILD)/faults once for each call that can fail, each time on a fresh copy of
 * the working folder, and holds what it does against a run without a fault.
 *
 *     sweep MODE STATUS TEXT PROGRAM [ARGUMENT...]
 *
 * tests/faults/program_injector.c has the modes. Without a fault, the program must exit with STATUS
 * and print TEXT. With one, it must keep the rules of broken_rule() below. The kind of each call
 * that was hit is printed on a line; the first broken rule ends the sweep, with status 1. */
#include "os/folder.h"
#include "results/name.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <dirent.h>
#include <sys/file.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    FILES_MAX = 64,
    HANG_SECONDS = 300,
    SIGNALLED = 128
};

/* The regular files below a folder, in the order of its walk. */
typedef struct tree {
    golden_names paths;
    golden_buffer contents[FILES_MAX];
} tree;

typedef struct outcome {
    int status;           /* SIGNALLED + N after signal N */
    golden_buffer output; /* stdout and stderr */
    char kind[16];        /* of the call that was hit; empty if the program made too few */
    char cause[128];      /* the words for its failure */
    bool scratch_left;
    tree files;
} outcome;

static struct {
    const char *mode, *text;
    int status;
    char **command;
    tree before;
    outcome right;
} plan;

static volatile sig_atomic_t child;

static void require(bool condition, const char *what) {
    if (!condition) {
        fprintf(stderr, "sweep: %s\n", what);
        exit(2);
    }
}

/* ---- Files ---- */

static golden_status tree_add(void *context, golden_entry *entry, golden_error *error) {
    tree *files = context;
    if (entry->kind != GOLDEN_FILE_REGULAR)
        return GOLDEN_OK;
    require(files->paths.count < FILES_MAX, "too many files");
    const golden_buffer *bytes = test_load(entry->path);
    golden_buffer_append(&files->contents[files->paths.count], bytes->data, bytes->nbytes);
    return golden_names_add(&files->paths, entry->relative, strlen(entry->relative), error);
}

static void tree_read(tree *files, const char *folder) {
    require(golden_folder_walk(folder, tree_add, files, NULL, NULL) == GOLDEN_OK, "cannot walk");
}

static const golden_buffer *tree_find(const tree *files, const char *path) {
    for (size_t i = 0; i < files->paths.count; i++)
        if (strcmp(files->paths.items[i], path) == 0)
            return &files->contents[i];
    return NULL;
}

/* Whether both have the same bytes there, or both have none. */
static bool trees_agree(const tree *first, const tree *second, const char *path) {
    const golden_buffer *a = tree_find(first, path), *b = tree_find(second, path);
    if (!a || !b)
        return a == b;
    return a->nbytes == b->nbytes &&
           memcmp(golden_buffer_text(a), golden_buffer_text(b), a->nbytes) == 0;
}

/* ---- Running ---- */

static void outcome_free(outcome *run) {
    for (size_t i = 0; i < run->files.paths.count; i++)
        golden_buffer_free(&run->files.contents[i]);
    golden_names_free(&run->files.paths);
    golden_buffer_free(&run->output);
}

static void lay_out_files(void) {
    char path[GOLDEN_PATH_MAX];
    test_scratch_enter();
    require(!golden_folder_make("tmp", NULL) && !golden_folder_make("work", NULL), "cannot mkdir");
    for (size_t i = 0; i < plan.before.paths.count; i++) {
        snprintf(path, sizeof path, "work/%s", plan.before.paths.items[i]);
        test_save(path, plan.before.contents[i].data, plan.before.contents[i].nbytes);
    }
}

static void set_path(const char *variable, const char *name) {
    char here[GOLDEN_PATH_MAX], path[2 * GOLDEN_PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", getcwd(here, sizeof here) ? here : ".", name);
    setenv(variable, path, 1);
}

_Noreturn static void become_program(unsigned at) {
    char number[16];
    snprintf(number, sizeof number, "%u", at);
    setenv("FAULT_AT", number, 1);
    setenv("FAULT_MODE", plan.mode, 1);
    set_path("FAULT_LOG", "fault");
    set_path("TMPDIR", "tmp");
    set_path("XDG_CACHE_HOME", "cache");
    signal(SIGINT, SIG_DFL);
    const int output = open("output", O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    if (dup2(output, STDOUT_FILENO) >= 0 && dup2(output, STDERR_FILENO) >= 0 && chdir("work") == 0)
        execvp(plan.command[0], plan.command);
    _exit(127);
}

/* A hang shows as a signal that no mode sends. */
static void end_hang(int number) {
    (void)number;
    kill(child, SIGABRT);
}

static void run_program(outcome *run, unsigned at) {
    int how = 0;
    child = fork();
    if (child == 0)
        become_program(at);
    require(child > 0, "cannot fork");
    alarm(HANG_SECONDS);
    require(waitpid(child, &how, 0) == child, "cannot wait");
    alarm(0);
    *run = (outcome){.status = WIFEXITED(how) ? WEXITSTATUS(how) : SIGNALLED + WTERMSIG(how)};
    golden_buffer_puts(&run->output, test_load_text("output"));
    (void)sscanf(test_load_text("fault"), "%15s %127[^\n]", run->kind, run->cause);
    run->scratch_left = *test_listing("tmp") != '\0';
    tree_read(&run->files, "work");
}

/* ---- The rules ---- */

static bool says(const outcome *run, const char *text) {
    return strstr(golden_buffer_text(&run->output), text) != NULL;
}

static bool is_golden(const char *path) {
    return strncmp(path, "goldens/", 8) == 0 && !strstr(path, ".tmp");
}

static bool is_picture_or_bytes(const char *path) {
    return strstr(path, ".png") || strstr(path, ".hex");
}

static bool is_temporary(const char *path) {
    return strstr(path, ".tmp") != NULL;
}

static bool is_temporary_golden(const char *path) {
    return strncmp(path, "goldens/", 8) == 0 && is_temporary(path);
}

/* Whether each chosen file is as the run without a fault leaves it, or else as in `other`. */
static bool files_match(const outcome *run, bool (*chosen)(const char *path), const tree *other) {
    const tree *const trees[] = {&run->files, &plan.right.files, &plan.before};
    for (size_t t = 0; t < GOLDEN_COUNT(trees); t++) {
        for (size_t i = 0; i < trees[t]->paths.count; i++) {
            const char *path = trees[t]->paths.items[i];
            if (chosen(path) && !trees_agree(&run->files, &plan.right.files, path) &&
                !(other && trees_agree(&run->files, other, path)))
                return false;
        }
    }
    return true;
}

/* A command that the killed run had only just forked shares its lock until the exec, and while that
 * is held the run counts as alive. */
static void wait_for_locks(void) {
    DIR *folder = opendir("tmp");
    require(folder != NULL, "cannot list tmp");
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        const int fd =
            entry->d_name[0] == '.' ? -1 : openat(dirfd(folder), entry->d_name, O_RDONLY);
        if (fd >= 0)
            require(flock(fd, LOCK_EX) == 0 && close(fd) == 0, "cannot wait for a lock");
    }
    if (folder)
        closedir(folder);
}

static const char *broken_rule_of_kill(const outcome *run) {
    if (run->status != SIGNALLED + SIGKILL)
        return "it outlived SIGKILL";
    outcome next;
    wait_for_locks();
    run_program(&next, 0);
    const bool finished = files_match(&next, is_golden, NULL) && next.status <= 1;
    const bool swept = !next.scratch_left && files_match(&next, is_temporary_golden, NULL);
    outcome_free(&next);
    return !finished ? "the next run did not finish the work"
           : !swept  ? "the next run did not sweep up"
                     : NULL;
}

static const char *broken_rule_of_failure(const outcome *run) {
    /* The write that failed may be that of the message. A path that could not be looked at may be
     * tried all the same, and give an error of its own. */
    const bool write = strcmp(run->kind, "write") == 0;
    const bool told = says(run, run->cause) || (write && strcmp(plan.mode, "onward") == 0) ||
                      (strcmp(run->kind, "look") == 0 && run->status == 2);
    if (run->status > 2)
        return "it crashed, hung or leaked";
    if (run->status == 0 &&
        (plan.status != 0 || !says(run, plan.text) || !files_match(run, is_golden, NULL)))
        return "a false pass";
    if (!told && (run->status != plan.status || !(write || says(run, plan.text))))
        return "it gave another answer, and did not name the cause";
    if (!told && !files_match(run, is_picture_or_bytes, NULL))
        return "it left other files, and did not name the cause";
    return NULL;
}

static const char *broken_rule(const outcome *run) {
    if (!files_match(run, is_golden, &plan.before))
        return "a golden is neither wholly old nor wholly new";
    if (strcmp(plan.mode, "kill") == 0)
        return broken_rule_of_kill(run);
    if (run->scratch_left || !files_match(run, is_temporary, NULL))
        return "it left a temporary file";
    if (strcmp(plan.mode, "interrupt") == 0)
        return run->status == SIGNALLED + SIGINT ? NULL : "it did not die by the signal";
    return broken_rule_of_failure(run);
}

static int complain(const outcome *run, unsigned at, const char *rule) {
    fprintf(stderr, "sweep: %s, call %u (%s): exit %d: %s\n%s", plan.mode, at, run->kind,
            run->status, rule, golden_buffer_text(&run->output));
    return 1;
}

int main(int argc, char **argv) {
    require(argc >= 5, "see the head of sweep.c for the usage");
    plan.mode = argv[1];
    plan.status = (int)strtol(argv[2], NULL, 10);
    plan.text = argv[3];
    plan.command = argv + 4;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = end_hang, .sa_flags = SA_RESTART}, NULL);
    tree_read(&plan.before, ".");
    lay_out_files();
    run_program(&plan.right, 0);
    if (plan.right.status != plan.status || !says(&plan.right, plan.text))
        return complain(&plan.right, 0, "the run without a fault is not as stated");
    int status = 0;
    bool hit = true;
    for (unsigned at = 1; hit && status == 0; at++) {
        outcome run;
        lay_out_files();
        run_program(&run, at);
        hit = run.kind[0] != '\0';
        const char *rule = hit ? broken_rule(&run) : NULL;
        status = rule ? complain(&run, at, rule) : 0;
        puts(run.kind);
        outcome_free(&run);
    }
    return status;
}
