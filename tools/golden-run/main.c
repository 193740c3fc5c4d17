/* golden-run: runs a suite of renderers from a manifest. This file has the order of the steps. */
#include "base/base.h"
#include "common/options.h"
#include "common/output.h"
#include "golden-run/report.h"
#include "golden-run/driver.h"
#include "golden-run/folder.h"
#include "golden-run/starter.h"
#include "suite/preflight.h"

static golden_status run_choose_rows(run_request *request, tool_manifest *manifest,
                                     tool_selection *selection, golden_error *error) {
    const char *path = request->manifest ? request->manifest : tool_manifest_find();
    if (!path)
        return GOLDEN_FAIL(error, GOLDEN_E_MISSING,
                           "there is no golden.conf or goldens/golden.conf here; name one with "
                           "--manifest FILE, or start one with --init");
    const tool_words paths = request->manifest ? request->manifests : (tool_words){&path, 1};
    golden_status status = tool_manifest_load_all(manifest, paths, &request->defaults, error);
    if (status != GOLDEN_OK)
        return status;
    run_request_route(request, manifest);
    status = tool_select(manifest, &request->filter, selection, error);
    return status == GOLDEN_OK && request->failed
               ? run_select_failed(request, manifest, selection, error)
               : status;
}

/* What --list and --preflight-only print. */
static int run_describe(const run_request *request, const tool_manifest *manifest,
                        const tool_selection *selection) {
    golden_buffer text = {0};
    if (request->format == RUN_JSON) {
        run_put_json_list(&text, selection);
    } else if (request->mode == RUN_LIST) {
        for (size_t i = 0; i < selection->nrows; i++)
            golden_buffer_printf(&text, "%s\n", selection->rows[i]->name);
    } else if (request->format == RUN_TAP) {
        golden_buffer_puts(&text, "TAP version 13\n1..1\nok 1 - preflight\n");
    } else {
        golden_buffer_printf(&text, "preflight passed: %zu of %zu rows selected, and none run\n",
                             selection->nrows, manifest->nrows);
    }
    tool_print(&text);
    golden_buffer_free(&text);
    return TOOL_EXIT_PASS;
}

static int run_serve(run_request *request) {
    tool_manifest manifest = {0};
    tool_selection selection = {0};
    golden_error error;
    if (request->mode == RUN_INIT)
        return run_write_starter(request, &error) == GOLDEN_OK ? TOOL_EXIT_PASS
                                                               : tool_trouble(&error);
    golden_status status = run_choose_rows(request, &manifest, &selection, &error);
    if (status != GOLDEN_OK)
        tool_trouble(&error);
    else if (request->mode != RUN_LIST)
        status = tool_preflight_rows(
            &manifest, request->mode == RUN_ROWS ? TOOL_PREFLIGHT_RENDER : 0, &selection, &error);
    const int code = status != GOLDEN_OK         ? run_report_refusal(request, &error)
                     : request->mode == RUN_ROWS ? run_suite(request, &manifest, &selection)
                                                 : run_describe(request, &manifest, &selection);
    tool_selection_free(&selection);
    tool_manifest_free(&manifest);
    return code;
}

int main(int argc, char **argv) {
    golden_arguments(&argc, &argv);
    if (!tool_start("golden-run"))
        return TOOL_EXIT_TROUBLE;
    run_request request;
    int code = run_request_parse(&request, argc, argv);
    if (code == TOOL_CONTINUE)
        code = run_serve(&request);
    run_request_free(&request);
    return tool_finish(code);
}
