/* The test program that a table of scenes makes: its command line, its guards and its tally. */
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "check/owned.h"
#include "check/settings.h"
#include "os/environment.h"
#include "os/file.h"
#include "os/thread.h"
#include "results/results.h"

#if !defined(GOLDEN_NO_POSIX) && !defined(GOLDEN_NO_CANVAS)

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The exit statuses, in rising order of badness. */
typedef enum golden_scenes_exit {
    GOLDEN_SCENES_PASSED,
    GOLDEN_SCENES_FAILED,
    GOLDEN_SCENES_TROUBLE
} golden_scenes_exit;

typedef struct golden_scenes_program {
    const char *name;
    const golden_scene *scenes;
    size_t nscenes;
    const char **sorted;         /* the scenes' names, by golden_scenes_order */
    char owner[GOLDEN_PATH_MAX]; /* stands for the table in the records of its failures */
    bool *lost_output;
} golden_scenes_program;

GOLDEN_PRINTF(2, 3)
static void golden_scenes_print(const golden_scenes_program *program, const char *format, ...) {
    golden_buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    golden_buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    if (text.failed || !golden_print_stdout(golden_buffer_text(&text)))
        *program->lost_output = true;
    golden_buffer_free(&text);
}

GOLDEN_PRINTF(2, 3)
static golden_scenes_exit golden_scenes_complain(const golden_scenes_program *program,
                                                 const char *format, ...) {
    char message[2 * GOLDEN_MESSAGE_MAX];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    golden_buffer shown = {0};
    golden_buffer_printf(&shown, "%s: ", program->name);
    golden_put_printable(&shown, message);
    golden_buffer_putc(&shown, '\n');
    golden_print_stderr(shown.failed ? "out of memory\n" : golden_buffer_text(&shown));
    golden_buffer_free(&shown);
    return GOLDEN_SCENES_TROUBLE;
}

static int golden_scenes_order(const void *a, const void *b) {
    return golden_name_compare_folded(*(const char *const *)a, *(const char *const *)b);
}

/* Looks at the whole table whatever was asked for, so that no choice of names hides a flaw. */
static golden_scenes_exit golden_scenes_validate(golden_scenes_program *program) {
    const golden_scene *scenes = program->scenes;
    if (!scenes || program->nscenes == 0)
        return golden_scenes_complain(program,
                                      "the table has no scenes, so nothing can be checked");
    const char **sorted = program->sorted = golden_allocate(NULL, program->nscenes, sizeof *sorted);
    if (!sorted)
        return golden_scenes_complain(program, "out of memory");
    for (size_t i = 0; i < program->nscenes; i++) {
        golden_error error;
        if (!scenes[i].name)
            return golden_scenes_complain(program, "scene %zu of the table has no name", i + 1);
        if (golden_name_validate(scenes[i].name, &error) != GOLDEN_OK)
            return golden_scenes_complain(program, "scene %zu: %s", i + 1, error.message);
        sorted[i] = scenes[i].name;
    }
    qsort((void *)sorted, program->nscenes, sizeof *sorted, golden_scenes_order);
    for (size_t i = 1; i < program->nscenes; i++)
        if (golden_scenes_order((const void *)&sorted[i - 1], (const void *)&sorted[i]) == 0)
            return golden_scenes_complain(
                program, "the scenes '%s' and '%s' would share one golden; rename one",
                sorted[i - 1], sorted[i]);
    return GOLDEN_SCENES_PASSED;
}

/* Complains if there is none. */
static const golden_scene *golden_scenes_find(const golden_scenes_program *program,
                                              const char *name) {
    for (size_t i = 0; i < program->nscenes; i++)
        if (strcmp(program->scenes[i].name, name) == 0)
            return &program->scenes[i];
    golden_scenes_complain(program, "no scene is named '%s'; --list shows the names", name);
    return NULL;
}

/* Complains if the drawing fails. */
static golden_canvas *golden_scenes_draw(const golden_scenes_program *program,
                                         const golden_scene *scene) {
    golden_error error;
    golden_canvas *canvas = golden_scene_draw(scene, NULL, &error);
    if (!canvas)
        golden_scenes_complain(program, "%s: %s", scene->name, error.message);
    return canvas;
}

static golden_scenes_exit golden_scenes_check_one(const golden_scenes_program *program,
                                                  const golden_scene *scene) {
    golden_canvas *canvas = golden_scenes_draw(program, scene);
    if (!canvas) {
        /* The frame of an earlier failure must not be taken for what the scene draws now. */
        golden_error error;
        if (golden_results_clear(golden_results_folder(NULL), scene->name, NULL, &error))
            golden_scenes_complain(program, "old results were not removed: %s", error.message);
        return GOLDEN_SCENES_TROUBLE;
    }
    golden_options compare = {.limits = scene->limits};
    golden_result result = {0};
    golden_check_options options = {.compare = &compare, .result = &result};
    bool pass =
        golden_check_owned(scene->name, golden_canvas_frame(canvas), &options, program->owner);
    golden_canvas_free(canvas);
    if (pass)
        return GOLDEN_SCENES_PASSED;
    bool judged = result.verdict != GOLDEN_ERROR || result.error.status == GOLDEN_E_MISSING ||
                  result.error.status == GOLDEN_E_STALE;
    return judged ? GOLDEN_SCENES_FAILED : GOLDEN_SCENES_TROUBLE;
}

static bool golden_scenes_selected(const golden_scene *scene, char *const *names, size_t nnames) {
    for (size_t i = 0; i < nnames; i++)
        if (strcmp(scene->name, names[i]) == 0)
            return true;
    return nnames == 0;
}

static bool golden_scenes_is_gone(void *context, const char *name) {
    const golden_scenes_program *program = context;
    const char *const *found =
        (const char *const *)bsearch((const void *)&name, (const void *)program->sorted,
                                     program->nscenes, sizeof name, golden_scenes_order);
    return !found || strcmp(*found, name) != 0;
}

/* Removes this program's results for names that the table no longer has. A program may run several
 * tables, so only the first sweeps: a later one would remove the failures of those before it. */
static void golden_scenes_sweep(golden_scenes_program *program) {
    static bool swept;
    golden_globals_enter();
    const bool first = !swept;
    swept = true;
    golden_globals_leave();
    golden_error error;
    if (first && golden_results_sweep(golden_results_folder(NULL), &(const char *){program->owner},
                                      1, golden_scenes_is_gone, program, &error) != GOLDEN_OK)
        golden_scenes_complain(program, "warning: old results were not removed: %s", error.message);
}

static golden_scenes_exit golden_scenes_check(golden_scenes_program *program, char *const *names,
                                              size_t nnames) {
    for (size_t i = 0; i < nnames; i++) {
        if (names[i][0] == '-')
            return golden_scenes_complain(program, "unexpected '%s'; --help shows the usage",
                                          names[i]);
        if (!golden_scenes_find(program, names[i]))
            return GOLDEN_SCENES_TROUBLE;
    }
    if (nnames == 0)
        golden_scenes_sweep(program);
    golden_scenes_exit worst = GOLDEN_SCENES_PASSED;
    const char *idle_update = "";
    size_t npassed = 0, nfailed = 0;
    for (size_t i = 0; i < program->nscenes; i++) {
        const golden_scene *scene = &program->scenes[i];
        if (!golden_scenes_selected(scene, names, nnames))
            continue;
        golden_scenes_exit outcome = golden_scenes_check_one(program, scene);
        if (idle_update)
            idle_update = golden_update_ignored(GOLDEN_UPDATE_FROM_ENVIRONMENT, scene->name);
        worst = GOLDEN_MAX(worst, outcome);
        npassed += outcome == GOLDEN_SCENES_PASSED;
        nfailed += outcome != GOLDEN_SCENES_PASSED;
        golden_scenes_print(program, "%s %s\n", outcome == GOLDEN_SCENES_PASSED ? "ok  " : "FAIL",
                            scene->name);
    }
    /* A check that fails has said so itself. */
    if (idle_update && nfailed == 0)
        golden_scenes_complain(program,
                               "warning: GOLDEN_UPDATE=%s does nothing here: it is neither 1 nor a "
                               "list that has a scene of this run",
                               idle_update);
    golden_scenes_print(program, "%zu passed, %zu failed\n", npassed, nfailed);
    return worst;
}

static golden_scenes_exit golden_scenes_render(const golden_scenes_program *program,
                                               const char *name, const char *path) {
    const golden_scene *scene = golden_scenes_find(program, name);
    golden_canvas *canvas = scene ? golden_scenes_draw(program, scene) : NULL;
    if (!canvas)
        return GOLDEN_SCENES_TROUBLE;
    golden_bytes png = {0};
    golden_error error;
    golden_status status = golden_encode(golden_canvas_frame(canvas), NULL, &png, &error);
    if (status == GOLDEN_OK)
        status = golden_file_save(path, png.data, png.nbytes, false, &error);
    golden_bytes_free(&png);
    golden_canvas_free(canvas);
    if (status != GOLDEN_OK)
        return golden_scenes_complain(program, "%s", error.message);
    return GOLDEN_SCENES_PASSED;
}

static void golden_scenes_help(const golden_scenes_program *program) {
    golden_scenes_print(
        program,
        "usage: %s [NAME ...]           check all the scenes, or those named\n"
        "       %s --list               print their names\n"
        "       %s --render NAME FILE   write one as a PNG\n"
        "\n"
        "Goldens are read from $GOLDEN_DIR (goldens), and failures are left in $GOLDEN_OUT\n"
        "(golden-out). GOLDEN_UPDATE=1 rewrites the goldens that fail.\n"
        "\n"
        "Exit 0: all passed. 1: a scene differs or has no golden. 2: trouble.\n",
        program->name, program->name, program->name);
}

static golden_scenes_exit golden_scenes_run(golden_scenes_program *program, char *const *words,
                                            size_t nwords) {
    const char *first = nwords > 0 ? words[0] : "";
    if (strcmp(first, "--render") == 0)
        return nwords == 3 ? golden_scenes_render(program, words[1], words[2])
                           : golden_scenes_complain(program, "--render takes a name and a file");
    if (strcmp(first, "--list") == 0) {
        if (nwords > 1)
            return golden_scenes_complain(program, "--list takes no arguments");
        for (size_t i = 0; i < program->nscenes; i++)
            golden_scenes_print(program, "%s\n", program->scenes[i].name);
        return GOLDEN_SCENES_PASSED;
    }
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0) {
        golden_scenes_help(program);
        return GOLDEN_SCENES_PASSED;
    }
    size_t nskipped = strcmp(first, "--") == 0;
    return golden_scenes_check(program, nwords > 0 ? words + nskipped : NULL, nwords - nskipped);
}

int golden_scenes_main(const golden_scene *scenes, size_t nscenes, int argc, char **argv) {
    const bool named = argc > 0 && argv && argv[0];
    bool lost_output = false;
    if (named)
        golden_arguments(&argc, &argv);
    golden_scenes_program program = {.name = named ? argv[0] : "scenes",
                                     .scenes = scenes,
                                     .nscenes = nscenes,
                                     .lost_output = &lost_output};
    /* Without the ending, so that a record is the same bytes on Windows. */
    size_t length = strlen(program.name);
    if (length > 4 && golden_name_compare_folded(program.name + length - 4, ".exe") == 0)
        length -= 4;
    snprintf(program.owner, sizeof program.owner, "%.*s", (int)length, program.name);
    golden_scenes_exit outcome = golden_scenes_validate(&program);
    if (outcome == GOLDEN_SCENES_PASSED)
        outcome =
            golden_scenes_run(&program, named ? argv + 1 : NULL, named ? (size_t)argc - 1 : 0);
    if (lost_output)
        outcome = golden_scenes_complain(&program, "cannot write to standard output");
    golden_release(NULL, (void *)program.sorted);
    return (int)outcome;
}

#endif
