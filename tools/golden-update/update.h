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
    bool replaces;       /* its record says that there was a golden */
    const char *golden;  /* where it goes; null if it has nowhere to go */
    size_t nroot;        /* how much of `golden` is the folder of goldens */
    bool selected;
    bool shared; /* an earlier change has the same golden, and the two agree */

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
} update_job;

/* A change with its frame read, and the limits that it is held to. It must stay where it is. */
typedef struct update_frame {
    golden_buffer bytes; /* a PNG, or hex text */
    golden_input png;    /* the same, as an input */
    golden_options options;
    bool recorded; /* it comes with a record */
    golden_record record;
    golden_buffer mask_bytes;
    golden_input mask;
} update_frame;

/* What comes of holding a frame against its golden. */
typedef struct update_verdict {
    bool exists; /* the golden, whose bytes are `old` */
    golden_buffer old;
    bool pass, identical;
    bool keep;             /* the golden stays as it is, and nothing below is filled */
    golden_buffer summary; /* one line, without its newline */
    golden_buffer details; /* whole lines */
    golden_buffer text;    /* the new hex golden */
    golden_image image;    /* the new picture */
    bool comparable;       /* the golden is a picture that can be read */
} update_verdict;

/* ---- changes.c: the list ---- */

/* Null when memory runs out. The pointer lasts until the next addition. */
update_change *update_add(update_job *job, update_origin origin, const char *name, size_t length);
/* Keeps the changes that the names and globs select. One that selects nothing is an error. */
golden_status update_select(update_job *job, golden_error *error);
/* Gives each change its golden, or its problem. */
golden_status update_place(update_job *job, golden_error *error);
/* Records why a change cannot be accepted. The first reason stays. */
void update_refuse(update_change *change, const golden_error *why);
void update_changes_free(update_job *job);

/* ---- sources.c: where frames come from ---- */

golden_status update_find_changes(update_job *job, golden_error *error);

/* ---- render.c ---- */

/* Runs each change's row twice. Close *run, if it is not null, when the frames are done with. */
golden_status update_render(update_job *job, tool_run **run, golden_error *error);

/* ---- frame.c ---- */

/* Free the frame whatever is returned. */
golden_status update_frame_load(const update_job *job, const update_change *change,
                                update_frame *frame, golden_error *error);
void update_frame_free(update_frame *frame);
/* Appends a regular file, following a link. One that is not there is GOLDEN_E_MISSING. */
golden_status update_load_file(const char *path, golden_buffer *out, golden_error *error);

/* ---- conflicts.c ---- */

/* Refuses changes whose goldens collide in letter case, or that want one golden and disagree. */
golden_status update_find_conflicts(update_job *job, golden_error *error);

/* ---- judge.c ---- */

/* Fails when the change must be refused. Free the verdict whatever is returned. */
golden_status update_judge(const update_job *job, const update_change *change,
                           const update_frame *frame, update_verdict *verdict, golden_error *error);
void update_verdict_free(update_verdict *verdict);

/* ---- review.c ---- */

/* Prints each change and, as the mode says, asks about it and writes it. */
void update_review(update_job *job);
/* Writes the change's golden, if it still holds `old`, which is null for none. */
golden_status update_replace(const update_change *change, const golden_buffer *old,
                             const void *data, size_t nbytes, golden_error *error);
/* Prints why `name` was not done, and counts it as refused or as trouble. */
void update_complain(update_job *job, const char *name, const golden_error *why);
/* The same for a change's `problem`. False if it has none. */
bool update_report_problem(update_job *job, const update_change *change);

/* ---- prune.c and recompress.c ---- */

golden_status update_prune(update_job *job, golden_error *error);
golden_status update_recompress(update_job *job, golden_error *error);

#endif
