/* ---- Checks against named goldens ------------------------------------------------------------ */

#ifndef GOLDEN_NO_POSIX
/* Compares a frame with the golden $GOLDEN_DIR/NAME.png:
 *
 *     assert(golden_check("buttons/ok", frame, NULL));
 *
 * A pass encodes nothing, copies no frame, prints only warnings, and removes the name's old files
 * from $GOLDEN_OUT. A failure prints its figures, its cause and the command that accepts it to
 * stderr, and leaves NAME.expected.png, NAME.actual.png and NAME.diff.png in $GOLDEN_OUT. A
 * missing golden is a failure.
 *
 *   GOLDEN_DIR      the folder of goldens; "goldens" if unset or empty
 *   GOLDEN_OUT      the results folder; "golden-out" if unset or empty
 *   GOLDEN_UPDATE   "1", or names between commas (or blanks, if there is no comma): a failing or
 *                   missing golden is rewritten, and the check says so on stderr and passes
 *
 * A name is a relative path with no empty, "." or ".." part, leading '-', backslash or control
 * character. A name that differs from another golden's only in ASCII letter case is an error on
 * every system, since some would keep both in one file. To see that, each check lists the folders
 * on its name's way, so give many thousands of goldens several folders. A mask image must not be
 * a stream. */
bool golden_check(const char *name, golden_frame frame, const golden_options *options);

typedef enum golden_update_mode {
    GOLDEN_UPDATE_FROM_ENVIRONMENT,
    GOLDEN_UPDATE_NEVER,
    GOLDEN_UPDATE_FAILING /* as GOLDEN_UPDATE=1 */
} golden_update_mode;

/* Zeroed, it checks as golden_check does with the default limits. */
typedef struct golden_check_options {
    const golden_options *compare; /* limits and masks; null for the defaults */
    const char *goldens;           /* in place of $GOLDEN_DIR */
    const char *out;               /* in place of $GOLDEN_OUT */
    golden_update_mode update;
    bool quiet; /* print nothing, unless the golden was rewritten */

    /* Each of these is filled if it is not null. A missing golden is the verdict GOLDEN_ERROR with
     * GOLDEN_E_MISSING. After an update, the result is that of the new golden. */
    golden_result *result;
    golden_explanation *explanation; /* zeroed unless two pictures differed */
    golden_bytes *report; /* the text to print, with a NUL after it; empty if there is none */
    bool *updated;        /* whether the golden was rewritten */
} golden_check_options;

/* The same check, for a test framework that has its own folders and its own output. */
bool golden_check_with(const char *name, golden_frame frame, const golden_check_options *options);
#endif
