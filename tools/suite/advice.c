/* Commands for a user to paste. */
#include "suite/advice.h"
#include "os/os.h"

#include <string.h>

void tool_put_flag(golden_buffer *out, const char *flag, const char *value) {
    if (value) {
        golden_buffer_printf(out, " %s ", flag);
        golden_put_command_word(out, value);
    }
}

void tool_put_suite_command(golden_buffer *out, const char *program,
                            const tool_manifest *manifest) {
    const char *found = tool_manifest_find();
    bool is_found = found && strcmp(found, manifest->path) == 0;
    for (size_t i = 1; i < manifest->nparts; i++)
        is_found = is_found && manifest->parts[i]->included;
    golden_buffer_puts(out, program);
    for (size_t i = 0; i < manifest->nparts && !is_found; i++)
        if (!manifest->parts[i]->included)
            tool_put_flag(out, "--manifest", manifest->parts[i]->path);
    tool_put_flag(out, "--command", manifest->given.command);
    tool_put_flag(out, "--golden", manifest->given.golden);
}

void tool_put_pruning_advice(golden_buffer *out, const tool_manifest *manifest) {
    golden_buffer_puts(out, "to see what pruning would delete: ");
    tool_put_suite_command(out, "golden-update", manifest);
    golden_buffer_puts(out, " -n --prune");
}
