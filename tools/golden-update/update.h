/* One update, from its list of changes to its tally, and the steps that main.c takes it through. */
#ifndef UPDATE_UPDATE_H
#define UPDATE_UPDATE_H

#include "golden-update/request.h"
#include "check/check.h"
#include "suite/scheduler.h"

typedef enum update_origin {
    UPDATE_FROM_RESULTS,
    UPDATE_FROM_PLAIN,
    UPDATE_FROM_RENDER,
    UPDATE_FROM_GOLDEN /* for --recompress */
} update_origin;

/* A frame that may become a golden. Its strings belong to the job's arena, or outlive it. */
typedef struct update_change {
    const char *name;
    update_origin origin;
    size_t serial;       /* its place among all that were found */
    const char *folder;  /* the folder that it came from, or that holds its old results */
    const char *frame;   /* the frame's file, unless a record or `hex` has it */
    const tool_row *row; /* null unless the manifest places it */
    bool bytes;          /* it is a byte golden */
    bool checked;        /* a check from C left it */
    bool replaces;       /* it may only replace a golden, and so needs no new folder */
    bool by_folder;      /* its record says that no manifest placed the golden */
    const char *golden;  /* where it goes; null if it has nowhere to go */
    size_t nroot;        /* how much of `golden` is the folder of goldens */
    const char *variant; /* under which it is accepted; may be null */
    uint64_t token;      /* of its record, as it was when the change was found */
    /* A check's own limits, which stand in for those of its row unless `options` is null. */
    const golden_options *options;
    const golden_span *spans;
    size_t nspans;
    const char *skip; /* why it is left alone, or null */
    bool xfail;       /* it was expected to fail, and is accepted only by its own name */
    bool selected;
    bool repeat;   /* an earlier change has the same golden and variant, and the two agree */
    bool followed; /* a later change has the same golden and variant */
    /* The first change of the same shared golden, if that is another. What it writes there is no
     * surprise to this one. */
    const struct update_change *leader;
    bool settled;         /* the shared golden now is its frame, or would be but for --dry-run */
    bool wrote_shared;    /* and this update made it so */
    bool needs_variant;   /* it was written as its variant, or passes only that */
    golden_digest before; /* of the shared golden that its record was compared with */

    char *kept;        /* a rendered image, which `frame` then names; owned */
    golden_buffer hex; /* rendered bytes, as the text of a golden */

    golden_status problem; /* why it cannot be accepted, as found before its turn */
    golden_buffer why;     /* the message for `problem` */
    golden_buffer tail;    /* a failed renderer's last lines, ready to print */

    bool retire;          /* its record in `folder` has been dealt with, and is to go */
    golden_digest actual; /* as in that record */
} update_change;

typedef enum update_mode {
    UPDATE_LIST,   /* writes nothing */
    UPDATE_ASK,    /* writes what the user accepts */
    UPDATE_ACCEPT, /* writes all */
    UPDATE_STOPPED /* passes over the rest */
} update_mode;

typedef struct update_tally {
    size_t changed, unchanged, skipped, refused, pruned;
    bool trouble;
} update_tally;

typedef struct update_job {
    update_request *request;
    const char *goldens;
    tool_manifest *manifest; /* null when there is none, or none of its rows is concerned */
    golden_names results;    /* the results folders that were read */
    update_change *changes;
    size_t nchanges, capacity;
    tool_arena arena;
    update_mode mode;
    update_tally tally;
    const char *variant;   /* of frames that have no record; may be null */
    bool goldens_are_home; /* some record was compared with its golden under --goldens */
    bool overridden;       /* some record has another */
    golden_names left_out; /* the goldens or folders of the rows with no change, sorted */
    golden_names named;    /* the goldens that frames and checks named */
    bool
        *listed; /* by row index, or null: the row ran to its end, so `named` has all its goldens */
} update_job;

/* A change with its frame read, and its trial. It must stay where it is. */
typedef struct update_frame {
    golden_trial trial;
    golden_buffer bytes; /* a picture, or hex text */
    golden_hex output;   /* the same text, parsed */
    bool recorded;       /* it comes with a record */
    golden_record record;
    golden_buffer mask_bytes;
    golden_input mask;
    bool spares_variant;   /* it could do without its variant, which stays for another */
    golden_buffer pending; /* the shared golden that a dry run has not written */
} update_frame;

/* ---- changes.c: the list ---- */

/* Null when memory runs out. The pointer lasts until the next addition. */
update_change *update_add(update_job *job, update_origin origin, const char *name, size_t length);
/* Keeps the changes that the names and globs select. One that selects nothing is an error. */
golden_status update_select(update_job *job, golden_error *error);
/* Gives each change its golden, or its problem. */
golden_status update_place(update_job *job, golden_error *error);
/* The same for one change that has its row, and its kind. */
golden_status update_place_by_row(update_job *job, update_change *change, golden_error *why);
/* Fails unless the changes are the frames that --reviewed stands for. */
golden_status update_check_reviewed(const update_job *job, golden_error *error);
/* Records why a change cannot be accepted. The first reason stays. */
void update_refuse(update_change *change, const golden_error *why);
void update_changes_free(update_job *job);

/* ---- sources.c: where frames come from ---- */

golden_status update_find_changes(update_job *job, golden_error *error);

/* ---- render.c ---- */

/* Runs each change's row twice. Close *run, if it is not null, when the frames are done with. */
golden_status update_render(update_job *job, tool_run **run, golden_error *error);

/* ---- frame.c ---- */

/* Reads the frame, and sets up a trial that is yet to be run. Free it whatever is returned. */
golden_status update_frame_load(const update_job *job, const update_change *change,
                                update_frame *frame, golden_error *error);
/* Loads, runs the trial and plans it. Fails when the change must be refused. */
golden_status update_frame_judge(const update_job *job, const update_change *change,
                                 update_frame *frame, golden_error *error);
void update_frame_free(update_frame *frame);

/* ---- conflicts.c ---- */

/* Refuses changes whose goldens collide in letter case, or that want one golden and disagree.
 * It puts the changes of shared goldens before those of variants, and finds the leaders. */
golden_status update_find_conflicts(update_job *job, golden_error *error);

/* ---- review.c ---- */

/* Prints each change and, as the mode says, asks about it and writes it. */
void update_review(update_job *job);
/* Prints why `name` was not done, and counts it as refused or as trouble. */
void update_complain(update_job *job, const char *name, const golden_error *why);
/* The same for a change's `problem`. False if it has none. */
bool update_report_problem(update_job *job, const update_change *change);

/* ---- offer.c: one change ---- */

/* Whether the judged frame would write or remove anything. */
bool update_changes_files(const update_frame *frame);
/* Appends its name, figures and details. */
void update_put_change(golden_buffer *out, const update_job *job, const update_change *change,
                       const update_frame *frame);
/* Writes it, or with --dry-run says that it would; prints what was done, and counts it. */
golden_status update_apply(update_job *job, update_change *change, update_frame *frame,
                           golden_error *error);
/* Counts a change that needs nothing written. */
void update_pass_over(update_job *job, update_change *change, const update_frame *frame);
/* At the end: warns of the variants that this update has made stale. */
void update_name_stale_variants(const update_job *job);

/* ---- prune.c and recompress.c ---- */

golden_status update_prune(update_job *job, golden_error *error);
golden_status update_recompress(update_job *job, golden_error *error);

#endif
