/* One question of the review: a change on one screen, and the answer to it. */
#ifndef UPDATE_QUESTION_H
#define UPDATE_QUESTION_H

#include "golden-update/update.h"

typedef enum update_answer {
    UPDATE_YES,
    UPDATE_NO,
    UPDATE_BACK,
    UPDATE_ALL,
    UPDATE_QUIT /* also the end of the input, a signal, or lost output */
} update_answer;

typedef struct update_question {
    const update_job *job;
    const update_change *change;
    const update_frame *frame; /* which has been judged */
    size_t number, count;      /* from 1 */
    bool can_go_back;
} update_question;

/* Shows the change, and whatever more of it is asked for, until there is an answer. */
update_answer update_ask(const update_question *question);

#endif
