/* Sharing one row's many results among threads. */
#include "suite/stage.h"
#include "os/signals.h"

typedef struct tool_sharing {
    tool_stage *stage;
    tool_each_fn *visit;
    void *context;
    size_t next, count; /* under the stage's monitor, as is the failure */
    golden_error failure;
} tool_sharing;

static void tool_take_shares(void *context) {
    tool_sharing *sharing = context;
    golden_monitor *monitor = &sharing->stage->monitor;
    golden_error error;
    golden_monitor_enter(monitor);
    while (sharing->next < sharing->count && sharing->failure.status == GOLDEN_OK) {
        const size_t index = sharing->next++;
        golden_monitor_leave(monitor);
        const golden_status status = tool_stopping()
                                         ? GOLDEN_FAIL(&error, GOLDEN_E_SYSTEM, "stopped")
                                         : sharing->visit(sharing->context, index, &error);
        golden_monitor_enter(monitor);
        if (status != GOLDEN_OK)
            sharing->failure = error;
    }
    golden_monitor_leave(monitor);
}

golden_status tool_stage_each(tool_stage *stage, size_t count, tool_each_fn *visit, void *context,
                              golden_error *error) {
    if (count <= 1)
        return count ? visit(context, 0, error) : GOLDEN_OK;
    tool_sharing sharing = {.stage = stage, .visit = visit, .context = context, .count = count};
    golden_thread helpers[TOOL_JOBS_MAX];
    unsigned nstarted = 0;
    golden_monitor_enter(&stage->monitor);
    while (nstarted < stage->nhelpers && nstarted + 1 < count &&
           golden_thread_start(&helpers[nstarted], tool_take_shares, &sharing))
        nstarted++;
    stage->nhelpers -= nstarted;
    golden_monitor_leave(&stage->monitor);
    tool_take_shares(&sharing);
    for (unsigned i = 0; i < nstarted; i++)
        golden_thread_join(&helpers[i]);
    golden_monitor_enter(&stage->monitor);
    stage->nhelpers += nstarted;
    golden_monitor_leave(&stage->monitor);
    if (sharing.failure.status != GOLDEN_OK && error)
        *error = sharing.failure;
    return sharing.failure.status;
}
