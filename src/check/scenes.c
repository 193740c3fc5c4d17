/* The test program that a table of scenes makes: its command line, its guards and its tally. */
#include "base/error.h"
#include "base/text.h"
#include "os/environment.h"
#include "os/file.h"
#include "results/name.h"

#if !defined(GOLDEN_NO_POSIX) && !defined(GOLDEN_NO_CANVAS)

#include <stdio.h>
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
static golden_scenes_exit golden_scenes_trouble(const golden_scenes_program *program,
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

/* Looks at the whole table whatever was asked for, so that no choice of names hides a flaw. */
static golden_scenes_exit golden_scenes_validate(const golden_scenes_program *program) {
    const golden_scene *scenes = program->scenes;
    if (!scenes || program->nscenes == 0)
        return golden_scenes_trouble(program, "the table has no scenes, so nothing can be checked");
    for (size_t i = 0; i < program->nscenes; i++) {
        golden_error error;
        if (!scenes[i].name)
            return golden_scenes_trouble(program, "scene %zu of the table has no name", i + 1);
        if (golden_name_validate(scenes[i].name, &error) != GOLDEN_OK)
            return golden_scenes_trouble(program, "scene %zu: %s", i + 1, error.message);
        for (size_t j = 0; j < i; j++)
            if (golden_name_compare_folded(scenes[i].name, scenes[j].name) == 0)
                return golden_scenes_trouble(
                    program, "the scenes '%s' and '%s' would share one golden; rename one",
                    scenes[j].name, scenes[i].name);
    }
    return GOLDEN_SCENES_PASSED;
}

/* Complains if there is none. */
static const golden_scene *golden_scenes_find(const golden_scenes_program *program,
                                              const char *name) {
    for (size_t i = 0; i < program->nscenes; i++)
        if (strcmp(program->scenes[i].name, name) == 0)
            return &program->scenes[i];
    golden_scenes_trouble(program, "no scene is named '%s'; --list shows the names", name);
    return NULL;
}

/* Complains if the drawing fails. */
static golden_canvas *golden_scenes_draw(const golden_scenes_program *program,
                                         const golden_scene *scene) {
    golden_error error;
    golden_canvas *canvas = golden_scene_draw(scene, NULL, &error);
    if (!canvas)
        golden_scenes_trouble(program, "%s: %s", scene->name, error.message);
    return canvas;
}

static golden_scenes_exit golden_scenes_check_one(const golden_scenes_program *program,
                                                  const golden_scene *scene) {
    golden_canvas *canvas = golden_scenes_draw(program, scene);
    if (!canvas)
        return GOLDEN_SCENES_TROUBLE;
    golden_options compare = {.limits = scene->limits};
    golden_result result = {0};
    golden_check_options options = {.compare = &compare, .result = &result};
    bool pass = golden_check_with(scene->name, golden_canvas_frame(canvas), &options);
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

static golden_scenes_exit golden_scenes_check(const golden_scenes_program *program,
                                              char *const *names, size_t nnames) {
    for (size_t i = 0; i < nnames; i++) {
        if (names[i][0] == '-')
            return golden_scenes_trouble(program, "unexpected '%s'; --help shows the usage",
                                         names[i]);
        if (!golden_scenes_find(program, names[i]))
            return GOLDEN_SCENES_TROUBLE;
    }
    golden_scenes_exit worst = GOLDEN_SCENES_PASSED;
    size_t npassed = 0, nfailed = 0;
    for (size_t i = 0; i < program->nscenes; i++) {
        const golden_scene *scene = &program->scenes[i];
        if (!golden_scenes_selected(scene, names, nnames))
            continue;
        golden_scenes_exit outcome = golden_scenes_check_one(program, scene);
        worst = GOLDEN_MAX(worst, outcome);
        npassed += outcome == GOLDEN_SCENES_PASSED;
        nfailed += outcome != GOLDEN_SCENES_PASSED;
        golden_scenes_print(program, "%s %s\n", outcome == GOLDEN_SCENES_PASSED ? "ok  " : "FAIL",
                            scene->name);
    }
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
        return golden_scenes_trouble(program, "%s", error.message);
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

static golden_scenes_exit golden_scenes_run(const golden_scenes_program *program,
                                            char *const *words, size_t nwords) {
    const char *first = nwords > 0 ? words[0] : "";
    if (strcmp(first, "--render") == 0)
        return nwords == 3 ? golden_scenes_render(program, words[1], words[2])
                           : golden_scenes_trouble(program, "--render takes a name and a file");
    if (strcmp(first, "--list") == 0) {
        if (nwords > 1)
            return golden_scenes_trouble(program, "--list takes no arguments");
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
    golden_scenes_program program = {named ? argv[0] : "scenes", scenes, nscenes, &lost_output};
    golden_scenes_exit outcome = golden_scenes_validate(&program);
    if (outcome == GOLDEN_SCENES_PASSED)
        outcome =
            golden_scenes_run(&program, named ? argv + 1 : NULL, named ? (size_t)argc - 1 : 0);
    if (lost_output)
        outcome = golden_scenes_trouble(&program, "cannot write to standard output");
    return (int)outcome;
}

#endif
