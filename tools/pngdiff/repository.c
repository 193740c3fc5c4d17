/* Running git. */
#include "pngdiff/repository.h"

#include "base/base.h"
#include "common/output.h"
#include "os/process.h"
#include "os/signals.h"

#include <string.h>

enum {
    PNGDIFF_COMPLAINT_NBYTES = 400
};

/* Git would otherwise put a file that may have changed through the clean filter of LFS, which
 * stores a copy in the repository. */
static const char *const pngdiff_git_start[] = {"git",
                                                "-c",
                                                "filter.lfs.process=",
                                                "-c",
                                                "filter.lfs.clean=",
                                                "-c",
                                                "filter.lfs.required=false"};

/* Keeps the start of git's stderr, as one line. */
static void pngdiff_hear_complaint(void *context, const char *text, size_t nbytes) {
    golden_buffer *complaint = context;
    for (size_t i = 0; i < nbytes && complaint->nbytes < PNGDIFF_COMPLAINT_NBYTES; i++)
        golden_buffer_append(complaint, text[i] == '\n' || text[i] == '\r' ? " " : text + i, 1);
}

static const char *pngdiff_new_file(pngdiff_repository *repository) {
    return pngdiff_listing_string(repository->listing, "%s/%u", repository->scratch.path,
                                  repository->nfiles++);
}

static golden_status pngdiff_judge_exit(const tool_exit *exit, golden_buffer *complaint,
                                        golden_error *error) {
    while (complaint->nbytes && complaint->data[complaint->nbytes - 1] == ' ')
        golden_buffer_resize(complaint, complaint->nbytes - 1);
    switch (exit->kind) {
    case TOOL_PROCESS_EXITED:
        if (exit->code == 0)
            return GOLDEN_OK;
        if (complaint->nbytes == 0)
            return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "git exited with %d", exit->code);
        return GOLDEN_FAIL(error, GOLDEN_E_REFUSED, "git: %s", golden_buffer_text(complaint));
    case TOOL_PROCESS_UNSTARTED:
        return GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "--git needs git on the PATH: %s",
                           exit->reason.message);
    case TOOL_PROCESS_SIGNALLED:
        return GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "git %s", exit->reason.message);
    default:
        return GOLDEN_FAIL(error, GOLDEN_E_SYSTEM, "stopped while git was running");
    }
}

golden_status pngdiff_git(pngdiff_repository *repository, pngdiff_git_call *call,
                          golden_buffer *out, golden_error *error) {
    /* Git has no terminal here, so a prompt for a password would wait for ever. */
    static char no_locks[] = "GIT_OPTIONAL_LOCKS=0", no_prompt[] = "GIT_TERMINAL_PROMPT=0",
                no_skip[] = "GIT_LFS_SKIP_SMUDGE=0";
    char *const variables[] = {no_locks, no_prompt, no_skip, NULL}, *const end = NULL;
    golden_buffer words = {0}, complaint = {0};
    golden_buffer_append(&words, (const void *)pngdiff_git_start, sizeof pngdiff_git_start);
    for (const char *const *word = call->words; *word; word++)
        golden_buffer_append(&words, (const void *)word, sizeof *word);
    golden_buffer_append(&words, (const void *)call->paths, call->npaths * sizeof *call->paths);
    golden_buffer_append(&words, (const void *)&end, sizeof end);
    call->output = pngdiff_new_file(repository);
    const tool_launch launch = {.arguments = (char *const *)(void *)words.data,
                                .variables = variables,
                                .stdin_path = call->input ? pngdiff_new_file(repository) : NULL,
                                .stdout_path = call->output,
                                .output = pngdiff_hear_complaint,
                                .context = &complaint};
    tool_exit exit;
    golden_status status = GOLDEN_OK;
    if (words.failed || repository->listing->failed || (call->input && call->input->failed))
        status = GOLDEN_FAIL_MEMORY(error);
    if (status == GOLDEN_OK && call->input)
        status = golden_file_save(launch.stdin_path, call->input->data, call->input->nbytes, false,
                                  error);
    if (status == GOLDEN_OK)
        status = tool_process_run(0, &launch, &exit, error);
    if (status == GOLDEN_OK)
        status = pngdiff_judge_exit(&exit, &complaint, error);
    if (status == GOLDEN_OK && out)
        status = golden_file_load(call->output, PTRDIFF_MAX, out, error);
    golden_buffer_free(&words);
    golden_buffer_free(&complaint);
    return status;
}

/* Returns the line at *text, and moves past it. */
static const char *pngdiff_take_line(pngdiff_listing *listing, const char **text) {
    const char *line = *text;
    const size_t length = strcspn(line, "\n");
    *text += length + (line[length] != '\0');
    return pngdiff_listing_string(listing, "%.*s", (int)length, line);
}

golden_status pngdiff_git_line(pngdiff_repository *repository, pngdiff_git_call *call,
                               const char **line, golden_error *error) {
    golden_buffer out = {0};
    const golden_status status = pngdiff_git(repository, call, &out, error);
    const char *text = golden_buffer_text(&out);
    *line = pngdiff_take_line(repository->listing, &text);
    golden_buffer_free(&out);
    return status;
}

golden_status pngdiff_repository_open(pngdiff_repository *repository, pngdiff_listing *listing,
                                      golden_error *error) {
    /* In a bare repository the last of these prints nothing at all. */
    pngdiff_git_call call = {
        .words = {"rev-parse", "--is-shallow-repository", "--git-common-dir", "--show-cdup"}};
    golden_buffer out = {0};
    unsigned nlanes = 1;
    *repository = (pngdiff_repository){.listing = listing, .top = ""};
    golden_status status = tool_signals_catch(error);
    repository->catches_signals = status == GOLDEN_OK;
    if (status == GOLDEN_OK)
        status = tool_lanes_open(&nlanes, error);
    repository->has_lane = status == GOLDEN_OK;
    if (status == GOLDEN_OK)
        status = tool_scratch_make(&repository->scratch, error);
    if (status == GOLDEN_OK)
        status = pngdiff_git(repository, &call, &out, error);
    const char *text = golden_buffer_text(&out);
    repository->is_shallow = strcmp(pngdiff_take_line(listing, &text), "true") == 0;
    repository->common = pngdiff_take_line(listing, &text);
    repository->top = pngdiff_take_line(listing, &text);
    golden_buffer_free(&out);
    return status;
}

void pngdiff_repository_close(pngdiff_repository *repository) {
    golden_error error;
    if (repository->scratch.path && tool_scratch_remove(&repository->scratch, &error) != GOLDEN_OK)
        tool_warning("%s", error.message);
    if (repository->has_lane)
        tool_lanes_close();
    if (repository->catches_signals)
        tool_signals_release();
}
