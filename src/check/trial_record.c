/* From a trial to its record, and its files in the results folder. */
#include "check/trial.h"
#include "base/error.h"
#include "os/path.h"
#include "results/claim.h"
#include "results/results.h"

#ifndef GOLDEN_NO_POSIX

#include <stdio.h>
#include <string.h>

static bool golden_opens_absolute_path(const char *text, const char *at) {
    return (at == text || strchr(" \t\r\n'\"`([{=:,", at[-1])) && golden_is_absolute(at) &&
           !strchr(" \t\r\n", at[golden_root_length(at)]);
}

/* A results folder holds no absolute path, so each is cut to its last part. */
static void golden_record_say(golden_record *record, const char *text) {
    size_t length = 0;
    for (const char *at = text; *at && length + 1 < sizeof record->message;) {
        if (!golden_opens_absolute_path(text, at)) {
            record->message[length++] = *at++;
            continue;
        }
        const char *root_end = at + golden_root_length(at);
        for (at = root_end + strcspn(root_end, " \t\r\n'\"`:,)");
             at > root_end && !golden_is_separator(at[-1]);)
            at--;
    }
}

static void golden_record_describe(golden_record *record, const golden_trial *trial,
                                   const char *message) {
    golden_buffer text = {.allocator = trial->options.allocator};
    const golden_report report = golden_trial_report(trial, GOLDEN_AS_FLAG);
    const bool has_figures = trial->kind == GOLDEN_RECORD_IMAGE && trial->result.verdict;
    if (!has_figures && trial->outcome != GOLDEN_OUTCOME_MISSING_GOLDEN) {
        golden_trial_summary(&text, trial, &report);
        golden_buffer_putc(&text, '\n');
        golden_trial_details(&text, trial, &report);
        golden_buffer_resize(&text, text.nbytes - (text.nbytes > 0));
    }
    if (!strstr(golden_buffer_text(&text), trial->refusal.message))
        golden_buffer_printf(&text, "%s%s", text.nbytes ? "\n" : "", trial->refusal.message);
    golden_record_say(record, message ? message : golden_buffer_text(&text));
    golden_buffer_free(&text);
}

/* From this size of a golden on, hashing and writing a failure's files is worth two threads. */
#define GOLDEN_SHARED_FILING_NBYTES (128 * 1024)

typedef struct golden_filer {
    const char *folder;
    const golden_filing *filing;
    golden_record *record;
    const golden_buffer *parts;
} golden_filer;

static void golden_filer_hash(void *context, uint32_t part, unsigned thread) {
    const golden_filer *filer = context;
    (void)thread;
    if (filer->record->has[part] && !*filer->record->digests[part].text)
        filer->record->digests[part] =
            golden_sha256_of(filer->parts[part].data, filer->parts[part].nbytes);
}

static void golden_filer_tell(void *context) {
    const golden_filer *filer = context;
    filer->filing->written(filer->folder, filer->record, filer->parts);
}

static golden_status golden_filer_put(golden_filer *filer, golden_helper *helper,
                                      golden_error *error) {
    const golden_filing *filing = filer->filing;
    golden_helper_share(helper, golden_filer_hash, filer, GOLDEN_PART_COUNT);
    /* A log is not in memory, so its file must be there first. */
    const bool early = helper->running && filing->written && !filing->log;
    const golden_meanwhile meanwhile = {golden_filer_tell, filer, helper};
    const golden_status status = golden_results_put(filer->folder, filer->record, filer->parts,
                                                    filing->log, early ? &meanwhile : NULL, error);
    if (status == GOLDEN_OK && filing->written && !early)
        golden_filer_tell(filer);
    return status;
}

static golden_status golden_trial_file(const golden_trial *trial, const char *folder,
                                       const golden_filing *filing, golden_error *error) {
    char golden[GOLDEN_PATH_MAX];
    const golden_buffer *parts = trial->parts;
    golden_digest owner;
    golden_record record = {.name = trial->name,
                            .kind = trial->kind,
                            .variant = trial->variant,
                            .used_variant = trial->used && trial->used != trial->golden,
                            .view_only = !filing->route,
                            .draft = trial->draft,
                            .refused = trial->refusal.status != GOLDEN_OK && !trial->forceable,
                            .unread = trial->forceable,
                            .options = {.allocator = trial->options.allocator},
                            .explained = trial->explanation != NULL};
    snprintf(record.status, sizeof record.status, "%s", golden_outcome_name(trial->outcome));
    snprintf(record.cpu, sizeof record.cpu, "%s", golden_cpu_name());
    golden_record_describe(&record, trial, filing->message);
    if (trial->kind == GOLDEN_RECORD_IMAGE) {
        record.options = trial->options;
        record.options.premultiplied |= trial->frame.frame.premultiplied;
        record.options.nmasks = trial->options.masks ? trial->options.nmasks : 0;
        record.result = trial->result;
    }
    if (trial->explanation)
        record.explanation = *trial->explanation;
    if (trial->golden && filing->route &&
        golden_path_relative(NULL, trial->golden, golden, NULL) == GOLDEN_OK)
        record.golden = golden;
    if (filing->route)
        record.route = filing->route->portable;
    if (filing->owner) {
        owner = golden_results_owner(folder, filing->owner);
        record.owner = owner.text;
    }
    memcpy(record.has, trial->has, sizeof record.has);
    memcpy(record.digests, trial->digests, sizeof record.digests);
    if (trial->copy_error.status == GOLDEN_E_MEMORY || record.route.failed)
        return GOLDEN_FAIL_MEMORY(error);
    golden_helper own = {0}, *helper = trial->helper ? trial->helper : &own;
    if (parts[GOLDEN_PART_EXPECTED].nbytes >= GOLDEN_SHARED_FILING_NBYTES &&
        trial->options.threads != 1 && golden_processor_count() > 1)
        golden_helper_start(helper);
    const golden_status status =
        golden_filer_put(&(golden_filer){folder, filing, &record, parts}, helper, error);
    golden_helper_end(&own);
    return status;
}

golden_status golden_trial_record(const golden_trial *trial, const char *folder,
                                  const golden_filing *filing, golden_error *error) {
    const golden_allocator *allocator = trial->options.allocator;
    const golden_claim claim = {trial->golden, trial->variant, filing->owner, allocator};
    if (golden_outcome_total(trial->outcome) == GOLDEN_TOTAL_PASSED)
        return golden_results_pass(folder, trial->name, &claim, error);
    if (filing->warnings && golden_results_is_anothers(folder, trial->name, &claim))
        golden_warn(filing->warnings,
                    "%s held a failure of %s from another suite or variant, which this one "
                    "replaces; give each its own results folder",
                    folder, trial->name);
    const golden_status status = golden_trial_file(trial, folder, filing, error);
    /* An earlier failure's frame must not be taken for this one's. */
    if (status != GOLDEN_OK)
        (void)golden_results_clear(folder, trial->name, allocator, NULL);
    return status;
}

#endif
