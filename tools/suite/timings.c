/* The timings file: a heading, then "MILLISECONDS NAME" for each slow row. */
#include "suite/timings.h"
#include "base/base.h"
#include "os/os.h"
#include "os/disk.h"

#include <string.h>

#define TOOL_TIMINGS_HEADING "golden-run timings 1\n"
/* The order of quicker rows gains nothing, and a suite of only those leaves no file. */
#define TOOL_TIMINGS_SLOW_MS 100

char *tool_timings_path(const tool_manifest *manifest) {
    const char *cache = golden_getenv("XDG_CACHE_HOME"), *home = golden_getenv("HOME");
    const bool chosen = cache && golden_is_absolute(cache);
    char real[GOLDEN_PATH_MAX];
    if ((!chosen && (!home || !golden_is_absolute(home))) || !tool_real_path(manifest->path, real))
        return NULL;
    return golden_format_string(NULL, "%s/%sgolden-run/%.16s", chosen ? cache : home,
                                chosen ? "" : ".cache/", golden_sha256_of(real, strlen(real)).text);
}

/* True when the file is missing or is a timings file, and so may be replaced. */
static bool tool_timings_read(const char *path, golden_buffer *text) {
    golden_file_info info;
    if (golden_file_look(path, true, &info, NULL) != GOLDEN_OK)
        return false;
    if (info.kind != GOLDEN_FILE_REGULAR)
        return info.kind == GOLDEN_FILE_MISSING;
    return golden_file_load(path, TOOL_MANIFEST_NBYTES_MAX, text, NULL) == GOLDEN_OK &&
           strncmp(golden_buffer_text(text), TOOL_TIMINGS_HEADING,
                   GOLDEN_MIN(text->nbytes, strlen(TOOL_TIMINGS_HEADING))) == 0;
}

void tool_timings_load(const tool_manifest *manifest, const char *path, uint32_t *milliseconds) {
    golden_buffer text = {0};
    char *line = tool_timings_read(path, &text) ? (char *)text.data : NULL;
    for (char *end; line && (end = strchr(line, '\n')); line = end + 1) {
        const char *at = line;
        uint64_t taken = 0;
        *end = '\0';
        const tool_row *row = golden_scan_count(&at, UINT32_MAX, &taken) && *at == ' '
                                  ? tool_manifest_row(manifest, at + 1)
                                  : NULL;
        if (row)
            milliseconds[row->index] = (uint32_t)taken;
    }
    golden_buffer_free(&text);
}

bool tool_timings_save(const tool_manifest *manifest, const char *path,
                       const uint32_t *milliseconds) {
    golden_buffer before = {0}, text = {0};
    golden_buffer_puts(&text, TOOL_TIMINGS_HEADING);
    for (size_t i = 0; i < manifest->nrows; i++)
        if (milliseconds[i] >= TOOL_TIMINGS_SLOW_MS)
            golden_buffer_printf(&text, "%lu %s\n", (unsigned long)milliseconds[i],
                                 manifest->rows[i].name);
    bool saved = !text.failed && tool_timings_read(path, &before);
    if (saved && (before.nbytes > 0 || text.nbytes > strlen(TOOL_TIMINGS_HEADING)))
        saved = golden_folder_make_above(path, NULL) == GOLDEN_OK &&
                golden_file_save(path, text.data, text.nbytes, false, NULL) == GOLDEN_OK;
    golden_buffer_free(&before);
    golden_buffer_free(&text);
    return saved || tool_stamp_of(path).kind == GOLDEN_FILE_OTHER;
}
