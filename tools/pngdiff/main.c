/* pngdiff: compares the pixels of two PNG files, of two folders of them, or of two revisions. */
#include "common/output.h"
#include "pngdiff/modes.h"

static int pngdiff_compare(pngdiff_settings *settings) {
    pngdiff_operand expected;
    pngdiff_operand actual;
    pngdiff_operand_init(&expected, settings->operands.words[0]);
    pngdiff_operand_init(&actual, settings->operands.words[1]);
    /* Beside a folder, a path that is missing is a missing folder. */
    golden_file_kind a = expected.info.kind;
    golden_file_kind b = actual.info.kind;
    bool folders = (a == GOLDEN_FILE_FOLDER && (b == a || b == GOLDEN_FILE_MISSING)) ||
                   (b == GOLDEN_FILE_FOLDER && a == GOLDEN_FILE_MISSING);
    settings->mode = folders ? PNGDIFF_FOLDERS : PNGDIFF_FILES;
    pngdiff_warn_of_idle_options(settings);
    int code = folders ? pngdiff_folders(settings, &expected, &actual)
                       : pngdiff_files(settings, &expected, &actual);
    pngdiff_operand_free(&expected);
    pngdiff_operand_free(&actual);
    return code;
}

static int pngdiff_run(pngdiff_settings *settings) {
    if (settings->mode == PNGDIFF_FILES)
        return pngdiff_compare(settings);
    pngdiff_warn_of_idle_options(settings);
    if (settings->mode == PNGDIFF_GIT)
        return pngdiff_revisions(settings);
    return settings->mode == PNGDIFF_GIT_DIFF ? pngdiff_git_diff(settings)
                                              : pngdiff_textconv(settings);
}

int main(int argc, char **argv) {
    pngdiff_settings settings;
    golden_arguments(&argc, &argv);
    if (!tool_start("pngdiff"))
        return TOOL_EXIT_TROUBLE;
    int code = pngdiff_parse_settings(&settings, argc, argv);
    if (code == TOOL_CONTINUE)
        code = pngdiff_run(&settings);
    tool_limits_free(&settings.limits);
    return tool_finish(code);
}
