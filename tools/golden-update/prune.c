/* --prune: deleting the goldens that have no row. */
#include "golden-update/update.h"

#include "base/base.h"
#include "common/output.h"
#include "os/os.h"
#include "suite/preflight.h"

#include <string.h>

/* What a person wrote cannot be rendered again. */
static golden_status update_check_not_by_hand(const char *path, golden_error *why) {
    golden_buffer text = {0};
    golden_hex hex = {0};
    golden_status status = update_load_file(path, &text, why);
    if (status == GOLDEN_OK && golden_hex_parse(&hex, path, golden_buffer_text(&text), text.nbytes,
                                                NULL, why) == GOLDEN_E_MEMORY)
        status = GOLDEN_E_MEMORY;
    if (hex.hand)
        status = GOLDEN_FAIL(why, GOLDEN_E_REFUSED,
                             "it has no row, but a '# hand:' comment; delete it yourself");
    golden_hex_free(&hex);
    golden_buffer_free(&text);
    return status;
}

static golden_status update_check_prunable(const update_job *job, const char *path,
                                           golden_error *why) {
    const char *folder = job->manifest->folder;
    const size_t length = strlen(folder);
    const bool inside = strncmp(path, folder, length) == 0 && path[length] == '/';
    const size_t ntrusted = inside ? length : *path == '/' ? strlen(path) : 0;
    golden_file_info info;
    golden_status status = golden_refuse_linked_folders(path, ntrusted, why);
    if (status == GOLDEN_OK)
        status = golden_file_look(path, false, &info, why);
    if (status != GOLDEN_OK || info.kind != GOLDEN_FILE_REGULAR)
        return status;
    return update_check_not_by_hand(path, why);
}

static golden_status update_prune_one(void *context, const char *path, const tool_claim *pattern,
                                      golden_error *error) {
    update_job *job = context;
    golden_error why;
    (void)pattern;
    (void)error;
    golden_status status = update_check_prunable(job, path, &why);
    if (status == GOLDEN_OK) {
        golden_buffer line = {0};
        golden_put_printable(&line, path);
        golden_buffer_printf(&line, ": has no row: %s\n",
                             job->mode == UPDATE_LIST ? "would prune" : "pruning");
        const bool printed = tool_print(&line);
        golden_buffer_free(&line);
        if (!printed)
            return GOLDEN_OK;
    }
    if (status == GOLDEN_OK && job->mode != UPDATE_LIST)
        status = golden_file_remove(path, &why);
    if (status == GOLDEN_OK)
        job->tally.pruned++;
    else
        update_complain(job, path, &why);
    return GOLDEN_OK;
}

golden_status update_prune(update_job *job, golden_error *error) {
    return tool_orphans(job->manifest, TOOL_CLAIM_GOLDEN, update_prune_one, job, error);
}
