/* ---- Byte goldens ---------------------------------------------------------------------------- */

/* For output that is not a picture, such as a packet or a save file. The golden is text: pairs of
 * hex digits, with any blanks between them, and comments from # to the end of the line.
 *
 *     # field: token=1a2b
 *     47 4f 01      # magic and version
 *     1a 2b         # token
 *
 * Two comments have a meaning. "# field: ROLE=hex" records the value that a field had when the
 * golden was written. "# hand:" marks a golden that no update may rewrite. */

#define GOLDEN_BYTES_MAX ((size_t)16 << 20)

/* Bytes that are left out of the comparison. With a role, they are a field: a value that the other
 * side chooses, and that is checked first. The bytes under test must hold the role's value there,
 * and the golden the value that it recorded. A role is up to 64 letters, digits and "_-.". */
typedef struct golden_span {
    size_t offset, nbytes;
    const char *role; /* null for bytes that are only ignored */
} golden_span;

typedef struct golden_bytes_options {
    const golden_span *spans; /* each must lie inside the bytes, and some byte must be left */
    size_t nspans;
    const char *roles; /* this run's values, as lines of ROLE=hex; may be null without fields */
    const golden_allocator *allocator;
} golden_bytes_options;

typedef struct golden_bytes_result {
    bool pass;
    golden_verdict verdict; /* never GOLDEN_WITHIN_TOLERANCE; a bad field is GOLDEN_ERROR */
    size_t expected_nbytes, actual_nbytes;
    size_t differing;    /* of the bytes that both sides have and no span covers */
    size_t first_offset; /* of the first difference, or where the shorter side ends */
    char summary[256];   /* the verdict in one line; empty on an error */
    char dump[1024];     /* lines of both sides round the first difference, or empty */
    golden_error error;
} golden_bytes_result;

/* Compares bytes with the text of a hex golden, exactly. `result` may be null. */
bool golden_compare_bytes(const char *hex, const void *data, size_t nbytes,
                          const golden_bytes_options *options, golden_bytes_result *result);

#ifndef GOLDEN_NO_POSIX
/* As golden_check, against $GOLDEN_DIR/NAME.hex. A failure is printed to stderr, and leaves the
 * would-be golden as $GOLDEN_OUT/NAME.actual.hex. An update keeps the golden's comments. */
bool golden_check_bytes(const char *name, const void *data, size_t nbytes,
                        const golden_bytes_options *options);
#endif
