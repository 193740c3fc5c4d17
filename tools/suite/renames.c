/* Telling a rename by a digest of the pixels, so that each golden and each frame is read once. */
#include "suite/renames.h"

#include <stdlib.h>
#include <string.h>

typedef struct tool_lost_golden {
    golden_digest digest;
    const char *path;
    bool taken;
} tool_lost_golden;

static bool tool_digest_bytes(const char *path, bool is_hex, golden_digest *digest) {
    golden_hex hex = {0};
    const golden_status status = is_hex
                                     ? golden_hex_load(&hex, path, NULL, NULL)
                                     : golden_file_load(path, GOLDEN_BYTES_MAX, &hex.bytes, NULL);
    *digest = golden_sha256_of(golden_buffer_text(&hex.bytes), hex.bytes.nbytes);
    golden_hex_free(&hex);
    return status == GOLDEN_OK;
}

static bool tool_digest_content(const char *path, golden_digest *digest) {
    const bool is_hex = tool_has_ending(path, ".hex");
    golden_file_info info;
    if (golden_file_look(path, true, &info, NULL) != GOLDEN_OK || info.kind != GOLDEN_FILE_REGULAR)
        return false;
    if (is_hex || tool_has_ending(path, ".bin"))
        return tool_digest_bytes(path, is_hex, digest);
    golden_summary summary;
    if (golden_summarize(golden_from_file(path), NULL, &summary, NULL) != GOLDEN_OK)
        return false;
    *digest = summary.digest;
    return true;
}

void tool_renames_add(tool_renames *renames, const char *golden) {
    tool_lost_golden lost = {.path = tool_arena_string(&renames->arena, golden)};
    golden_names variants = {0};
    (void)golden_variants_of(golden, GOLDEN_LIST_ONCE, &variants, NULL);
    for (size_t i = 0; i <= variants.count && lost.path; i++)
        if (tool_digest_content(i == 0 ? golden : variants.items[i - 1], &lost.digest))
            golden_buffer_append(&renames->entries, &lost, sizeof lost);
    golden_names_free(&variants);
    renames->sorted = false;
}

bool tool_has_variants(const char *golden) {
    golden_names variants = {0};
    const bool has = golden_variants_of(golden, GOLDEN_LIST_ONCE, &variants, NULL) != GOLDEN_OK ||
                     variants.count > 0;
    golden_names_free(&variants);
    return has;
}

static int tool_order_lost(const void *a, const void *b) {
    const tool_lost_golden *first = a, *second = b;
    const int order = strcmp(first->digest.text, second->digest.text);
    return order ? order : strcmp(first->path, second->path);
}

const char *tool_renames_find(tool_renames *renames, const char *frame) {
    tool_lost_golden *lost = (void *)renames->entries.data;
    const size_t count = renames->entries.nbytes / sizeof *lost;
    golden_digest digest;
    if (count == 0 || !tool_digest_content(frame, &digest))
        return NULL;
    if (!renames->sorted)
        qsort(lost, count, sizeof *lost, tool_order_lost);
    renames->sorted = true;
    /* Equal goldens are taken in order, so a search by halves finds the first that is left. */
    size_t low = 0;
    for (size_t high = count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const int order = strcmp(lost[middle].digest.text, digest.text);
        if (order < 0 || (order == 0 && lost[middle].taken))
            low = middle + 1;
        else
            high = middle;
    }
    if (low == count || strcmp(lost[low].digest.text, digest.text) != 0)
        return NULL;
    lost[low].taken = true;
    return lost[low].path;
}

void tool_renames_free(tool_renames *renames) {
    golden_buffer_free(&renames->entries);
    tool_arena_free(&renames->arena);
}

static void tool_put_move(golden_buffer *out, const char *from, const char *to) {
    golden_buffer_puts(out, "mv ");
    golden_put_command_word(out, from);
    golden_buffer_putc(out, ' ');
    golden_put_command_word(out, to);
}

/* Left behind, they would be orphans, and only their own machines could draw them again. */
static void tool_put_variant_moves(golden_buffer *out, const char *old_golden,
                                   const char *new_golden) {
    golden_names variants = {0};
    golden_buffer to = {0};
    const size_t nstem = tool_stem_length(new_golden);
    (void)golden_variants_of(old_golden, GOLDEN_LIST_ONCE, &variants, NULL);
    for (size_t i = 0; i < variants.count; i++) {
        size_t length = 0;
        const char *mark = golden_variant_mark(variants.items[i], &length);
        golden_buffer_resize(&to, 0);
        golden_buffer_printf(&to, "%.*s%.*s%s", (int)nstem, new_golden, (int)length, mark,
                             new_golden + nstem);
        golden_buffer_puts(out, " && ");
        tool_put_move(out, variants.items[i], golden_buffer_text(&to));
    }
    out->failed |= to.failed;
    golden_buffer_free(&to);
    golden_names_free(&variants);
}

void tool_put_rename(golden_buffer *out, const char *old_golden, const char *new_golden) {
    golden_buffer_puts(out, "renamed from ");
    golden_put_printable(out, old_golden);
    golden_buffer_puts(out, ", which has no row and is the same");
    if (!new_golden)
        return;
    char folder[GOLDEN_PATH_MAX];
    golden_file_info info;
    golden_buffer_puts(out, "; to keep it: ");
    if (golden_file_look(golden_folder_of(new_golden, folder), true, &info, NULL) == GOLDEN_OK &&
        info.kind == GOLDEN_FILE_MISSING) {
        golden_buffer_puts(out, "mkdir -p ");
        golden_put_command_word(out, folder);
        golden_buffer_puts(out, " && ");
    }
    tool_put_move(out, old_golden, new_golden);
    tool_put_variant_moves(out, old_golden, new_golden);
}
