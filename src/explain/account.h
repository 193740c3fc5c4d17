/* The account of a pair while it is being drawn up. README.md describes the steps. */
#ifndef GOLDEN_EXPLAIN_ACCOUNT_H
#define GOLDEN_EXPLAIN_ACCOUNT_H

#include "base/buffer.h"
#include "explain/evidence.h"
#include "explain/blob.h"

/* A change, with what its sentence and the signature need. */
typedef struct golden_finding {
    golden_change change; /* its box and text are filled in last */
    golden_box box;
    golden_box reach;    /* shift: all that is known to have moved with it */
    golden_box was, now; /* resized: the shape's box, or empty if only one edge is known */
    golden_vec edge100;  /* and then that edge's move, in hundredths of a pixel */
    /* A hash of what is drawn, or 0 if the change's fields say all that there is to say. A model
     * sets it to 1 to ask for the hash. */
    uint64_t content;
    uint64_t strength;    /* about the sum of its deltas */
    uint64_t places;      /* how many separate things it tells of */
    uint64_t unexplained; /* scale: the pixels that are not a plain enlargement */
    size_t order;         /* in the list, before that is sorted */
    int32_t worst;        /* rounding: levels. Nudged: pixels */
    int32_t line;         /* rows, columns: the actual line at which the gap lies */
    int32_t sign;         /* 1 for more ink or light, -1 for less, or 0 */
    bool whole;           /* it holds for the whole picture, or reaches the picture's end */
    bool loose;           /* it fits closely, but not exactly */
    bool thin;            /* of strokes, in which colour and weight are hard to tell apart */
    bool faint;           /* among other noise, it would pass for noise too */
} golden_finding;

#define GOLDEN_FINDINGS_MAX 2048

typedef struct golden_landmark golden_landmark;

typedef struct golden_account {
    golden_evidence *evidence;
    golden_pool *pool;
    /* The actual picture, and the expected one with its rows and columns lined up with that. */
    golden_packed before, after;
    int32_t *origins[2]; /* for each column and row, the expected one or -1; null if the same */
    golden_blob differing;
    golden_buffer findings; /* of golden_finding */
    /* The findings that take all rounding, all edges, and all that come when the list is full:
     * their index plus 1, or 0. */
    size_t noise[2], overflow;
    bool full;
    size_t max_findings;        /* past these, one last finding takes all clusters */
    golden_landmark *landmarks; /* a table for each picture, in the pool */
    size_t nlandmarks;          /* slots in each */
    golden_vec last_move;       /* of the latest shift, which a neighbour may share */
    /* Pixels that costly tests may still visit. It keeps the time linear in the picture. */
    int64_t effort;
    golden_helper *helper; /* may allocate; or null */
} golden_account;

GOLDEN_INLINE golden_finding *golden_findings(const golden_account *account) {
    return (golden_finding *)(void *)account->findings.data;
}

GOLDEN_INLINE size_t golden_nfindings(const golden_account *account) {
    return account->findings.nbytes / sizeof(golden_finding);
}

GOLDEN_INLINE bool golden_account_afford(golden_account *account, int64_t npixels) {
    const bool affordable = npixels <= account->effort;
    account->effort -= affordable ? npixels : 0;
    return affordable;
}

/* rules.c: tries the rules that hold for a whole picture, and returns true if one did. What it
 * leaves is then in `differing`. */
bool golden_account_whole(golden_account *account);

/* lines.c: fills `differing` from the pictures as they lie. */
void golden_account_collect(golden_account *account);
/* Lines up the rows, then the columns, and leaves in `differing` what still differs. */
void golden_account_align(golden_account *account);

/* account.c: clusters what differs and gives each cluster a kind, or calls them all replaced. */
void golden_account_describe(golden_account *account, bool as_replaced);

/* findings.c. Adding joins noise to the noise so far. */
void golden_account_add(golden_account *account, const golden_finding *finding);
/* Makes a copy of an account into one for a part of the work, given in 1024ths, that another thread
 * can do. Absorbing it takes its findings and the effort that it has left, and frees it. */
void golden_account_branch(golden_account *copy, golden_pool *pool, uint64_t share);
void golden_account_absorb(golden_account *account, golden_account *branch);
/* Joins findings early if they are very many. False once that no longer helps. */
bool golden_account_make_room(golden_account *account);
/* Joins all that turn out to belong together, once all are known. */
void golden_account_gather(golden_account *account);

/* Makes one finding of two. The larger gives the facts. */
void golden_finding_take(golden_finding *into, const golden_finding *from);
/* Whether two findings state the same thing of their places. */
bool golden_findings_are_alike(const golden_finding *a, const golden_finding *b);
/* Adds one list of colours to another, the commonest first. False if there is no room. */
bool golden_change_take_colors(golden_change *into, const golden_change *from);

/* reunite.c: the steps of gathering that make one shift of its pieces. */
void golden_account_follow(golden_account *account);
void golden_account_pair(golden_account *account);
void golden_account_join_scroll(golden_account *account);

/* sentence.c. Each adds to the text, and cuts what does not fit. */
typedef struct golden_sentence {
    char *text;
    size_t capacity;
} golden_sentence;

void golden_say(golden_sentence *out, const char *format, ...) GOLDEN_PRINTF(2, 3);
void golden_say_count(golden_sentence *out, uint64_t count, const char *noun);
void golden_say_move(golden_sentence *out, int32_t dx100, int32_t dy100);
void golden_say_finding(golden_sentence *out, const golden_account *account,
                        const golden_finding *finding);

/* summary.c: ranks the findings, and fills in the changes, the cause and the signature. */
void golden_account_conclude(golden_account *account, golden_explanation *explanation);

/* note.c */
void golden_write_note(const golden_account *account, golden_explanation *explanation);

#endif
