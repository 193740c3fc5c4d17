/* The command line: its options, its help, and which of them go together. */
#include "golden-update/request.h"

#include "common/output.h"
#include "os/os.h"
#include "suite/scheduler.h"

#include <stdlib.h>
#include <string.h>

enum {
    UPDATE_OPTION_ALL,
    UPDATE_OPTION_NEW,
    UPDATE_OPTION_REVIEWED,
    UPDATE_OPTION_VARIANT,
    UPDATE_OPTION_DRY_RUN,
    UPDATE_OPTION_FORCE,
    UPDATE_OPTION_PRUNE,
    UPDATE_OPTION_RECOMPRESS,
    UPDATE_OPTION_QUIET,
    UPDATE_OPTION_JOBS,
    UPDATE_OPTION_FROM,
    UPDATE_OPTION_GOLDENS,
    UPDATE_OPTION_MANIFEST,
    UPDATE_OPTION_NO_MANIFEST,
    UPDATE_OPTION_COMMAND,
    UPDATE_OPTION_GOLDEN
};

static const tool_option update_action_options[] = {
    {UPDATE_OPTION_ALL, 0, "all", NULL, "accept every change"},
    {UPDATE_OPTION_NEW, 0, "new", NULL, "accept only frames that have no golden yet"},
    {UPDATE_OPTION_REVIEWED, 0, "reviewed", "DIGEST",
     "write nothing unless these are the frames that the review page showed"},
    {UPDATE_OPTION_DRY_RUN, 'n', "dry-run", NULL,
     "only print the changes, and give a results folder its index.html"},
    {UPDATE_OPTION_FORCE, 0, "force", NULL,
     "rewrite goldens that pass, too; let --prune clear a folder that holds other things"},
    {UPDATE_OPTION_PRUNE, 0, "prune", NULL,
     "delete goldens that have no row, or the named ones; without --all it accepts nothing. Try it "
     "with -n first"},
    {UPDATE_OPTION_RECOMPRESS, 0, "recompress", NULL,
     "render nothing; shrink goldens, keeping every pixel and colour tag"},
    {UPDATE_OPTION_QUIET, 'q', "quiet", NULL, "print a change's figures, and not its explanation"},
    {UPDATE_OPTION_JOBS, 'j', "jobs", "N",
     "render or recompress N at a time (default: one for each processor)"},
};

static const tool_option update_place_options[] = {
    {UPDATE_OPTION_FROM, 0, "from", "DIR",
     "take frames from a results folder or a plain folder of pictures; may be repeated"},
    {UPDATE_OPTION_GOLDENS, 0, "goldens", "DIR",
     "where goldens go that no manifest places (default: $GOLDEN_DIR, else goldens)"},
    {UPDATE_OPTION_VARIANT, 0, "variant", "NAME",
     "accept frames as this variant, unless their record names one (default: $GOLDEN_VARIANT)"},
    {UPDATE_OPTION_MANIFEST, 0, "manifest", "FILE",
     "the suite (default: golden.conf, else goldens/golden.conf); may be repeated"},
    {UPDATE_OPTION_NO_MANIFEST, 0, "no-manifest", NULL, "do not look for a manifest"},
    {UPDATE_OPTION_COMMAND, 0, "command", "WORDS", "the starting value of the manifest's @command"},
    {UPDATE_OPTION_GOLDEN, 0, "golden", "PATTERN", "the starting value of the manifest's @golden"},
};

static const char update_usage[] =
    "Usage: golden-update [options] NAME or GLOB ...\n"
    "       golden-update [options] --all\n"
    "       golden-update [options]\n"
    "\n"
    "Accepts new frames as goldens. With no names, it shows each change and asks.\n"
    "Frames come from --from; else from running the manifest's rows, twice; else\n"
    "from $GOLDEN_OUT or golden-out.\n";

static const char update_notes[] = "Examples:\n"
                                   "  golden-update menus/open 'buttons/*'\n"
                                   "  golden-update --dry-run\n"
                                   "  golden-update --all --from shard-1 --from shard-2\n"
                                   "\n"
                                   "Exit status: 0 done, 1 a change was refused, 2 trouble.\n";

static golden_status update_request_add_folder(update_request *request, const char *folder,
                                               golden_error *error) {
    size_t length = strlen(folder);
    while (length > 1 && golden_is_separator(folder[length - 1]))
        length--;
    return golden_names_add(&request->from, folder, length, error);
}

static golden_status update_request_apply(void *context, int id, const char *value,
                                          golden_error *error) {
    update_request *request = context;
    bool *const flags[UPDATE_OPTION_GOLDEN + 1] = {
        [UPDATE_OPTION_ALL] = &request->all,
        [UPDATE_OPTION_NEW] = &request->only_new,
        [UPDATE_OPTION_DRY_RUN] = &request->dry_run,
        [UPDATE_OPTION_FORCE] = &request->force,
        [UPDATE_OPTION_PRUNE] = &request->prune,
        [UPDATE_OPTION_RECOMPRESS] = &request->recompress,
        [UPDATE_OPTION_QUIET] = &request->quiet,
        [UPDATE_OPTION_NO_MANIFEST] = &request->no_manifest};
    const char **const texts[UPDATE_OPTION_GOLDEN + 1] = {
        [UPDATE_OPTION_GOLDENS] = &request->goldens,
        [UPDATE_OPTION_VARIANT] = &request->variant,
        [UPDATE_OPTION_COMMAND] = &request->defaults.command,
        [UPDATE_OPTION_GOLDEN] = &request->defaults.golden};
    if (id == UPDATE_OPTION_FROM)
        return update_request_add_folder(request, value, error);
    if (id == UPDATE_OPTION_MANIFEST)
        return golden_names_add(&request->manifests, value, strlen(value), error);
    if (id == UPDATE_OPTION_VARIANT && golden_variant_validate(value, error) != GOLDEN_OK)
        return GOLDEN_E_NAME;
    if (id == UPDATE_OPTION_REVIEWED) {
        if (strlen(value) != 16 || strspn(value, "0123456789abcdefABCDEF") != 16)
            return GOLDEN_FAIL(error, GOLDEN_E_ARGUMENT,
                               "'%s' is not the 16 hex digits that a review page gives", value);
        request->has_reviewed = true;
        request->reviewed = strtoull(value, NULL, 16);
        return GOLDEN_OK;
    }
    if (id == UPDATE_OPTION_JOBS) {
        uint64_t jobs = 0;
        const golden_status status = tool_parse_number(value, 1, TOOL_JOBS_MAX, &jobs, error);
        request->jobs = (unsigned)jobs;
        return status;
    }
    if (flags[id])
        *flags[id] = true;
    else
        *texts[id] = value;
    return GOLDEN_OK;
}

static const char *update_request_conflict(const update_request *request) {
    if (request->all && request->patterns.count)
        return "give names or --all, not both";
    if (request->prune && !request->all && (request->only_new || request->has_reviewed))
        return "--prune without --all accepts nothing, so --new and --reviewed do not apply";
    if (request->has_reviewed && !request->from.count)
        return "--reviewed needs the results folder that was reviewed: --from DIR";
    if (request->manifests.count && request->no_manifest)
        return "give --manifest or --no-manifest, not both";
    if (request->recompress && !request->all && !request->patterns.count)
        return "--recompress needs names or --all";
    if (request->recompress &&
        (request->from.count || request->prune || request->force || request->only_new))
        return "--recompress changes no pixel, and does not go with --from, --prune, --force or "
               "--new";
    return NULL;
}

int update_request_parse(update_request *request, int argc, char **argv) {
    *request = (update_request){0};
    tool_option_group groups[] = {
        {"What to do", update_action_options, GOLDEN_COUNT(update_action_options),
         update_request_apply, request},
        {"Where", update_place_options, GOLDEN_COUNT(update_place_options), update_request_apply,
         request},
        tool_limits_group(&request->limits)};
    groups[2].title = "Limits for a plain folder (rows and records have their own)";
    const tool_command command = {update_usage, groups, GOLDEN_COUNT(groups), update_notes};
    const int code = tool_parse_options(&command, argc, argv, &request->patterns);
    if (code != TOOL_CONTINUE)
        return code;
    const char *conflict = update_request_conflict(request);
    return conflict ? tool_usage_error("%s", conflict) : TOOL_CONTINUE;
}

bool update_request_accepts(const update_request *request) {
    return !request->prune || request->all;
}

void update_request_free(update_request *request) {
    golden_names_free(&request->manifests);
    golden_names_free(&request->from);
    tool_limits_free(&request->limits);
}
