/* A trial of bytes against a hex golden. */
#include "check/medium.h"
#include "base/error.h"
#include "hex/hex.h"

#if !defined(GOLDEN_NO_POSIX) && !defined(GOLDEN_NO_BYTES)

#include <stdio.h>
#include <string.h>

/* The comment with which a variant remembers its shared golden. */
#define GOLDEN_BASE_COMMENT "# golden-base: "

/* Free `hex` whatever is returned. */
static golden_status golden_bytes_read(const golden_trial *trial, golden_input golden,
                                       golden_hex *hex, golden_error *error) {
    const golden_allocator *allocator = trial->options.allocator;
    return golden.kind == GOLDEN_INPUT_FILE
               ? golden_hex_load(hex, golden.path, allocator, error)
               : golden_hex_parse(hex, golden.name, golden.data, golden.nbytes, allocator, error);
}

static void golden_bytes_compare(golden_trial *trial, golden_input golden, unsigned wants) {
    golden_bytes_result *bytes = &trial->bytes;
    golden_hex old = {0};
    (void)wants;
    *bytes = (golden_bytes_result){0};
    /* Without the spans the fields are unknown, and their values are in the text alone. */
    if (golden_bytes_read(trial, golden, &old, &bytes->error) == GOLDEN_OK &&
        golden_hex_compare(&old, trial->output, trial->spans, trial->nspans, bytes) &&
        trial->verbatim &&
        strcmp(golden_buffer_text(&old.roles), golden_buffer_text(&trial->output->roles)) != 0) {
        *bytes = (golden_bytes_result){.verdict = GOLDEN_DIFFERENT,
                                       .summary = "different: the fields have other values"};
    }
    trial->hand |= old.hand;
    trial->result =
        (golden_result){.pass = bytes->pass, .verdict = bytes->verdict, .error = bytes->error};
    golden_hex_free(&old);
}

/* The copy is the text that would replace the golden, and keeps its comments. */
static golden_status golden_bytes_copy(golden_trial *trial) {
    golden_buffer *text = &trial->parts[GOLDEN_PART_ACTUAL];
    const golden_hex *output = trial->output;
    golden_error *refusal = &trial->refusal, why = {0};
    golden_hex old = {0};
    golden_status status = GOLDEN_E_MISSING;
    if (trial->has[GOLDEN_PART_EXPECTED])
        status = golden_bytes_read(
            trial, golden_trial_part(trial, GOLDEN_PART_EXPECTED, trial->used), &old, NULL);
    const bool known = status == GOLDEN_OK || status == GOLDEN_E_SYNTAX;
    trial->hand = old.hand;
    if (trial->verbatim && !old.hand)
        golden_buffer_append(text, output->text.data, output->text.nbytes);
    else
        golden_hex_write(text, known ? &old : NULL, output, trial->spans, trial->nspans, &why);
    /* What cannot be accepted can still be looked at. */
    if (why.status != GOLDEN_OK) {
        *refusal = why;
        golden_hex_write(text, NULL, output, NULL, 0, NULL);
    }
    golden_hex_free(&old);
    trial->has[GOLDEN_PART_ACTUAL] = text->nbytes > 0 && !text->failed;
    return text->failed || status == GOLDEN_E_MEMORY || why.status == GOLDEN_E_MEMORY
               ? GOLDEN_E_MEMORY
               : GOLDEN_OK;
}

static golden_status golden_bytes_examine(golden_trial *trial, golden_error *error) {
    return golden_hex_verify(trial->output, trial->spans, trial->nspans, error);
}

static golden_status golden_bytes_digest(const golden_trial *trial, golden_input golden,
                                         golden_digest *digest, golden_error *error) {
    golden_hex hex = {0};
    const golden_status status =
        golden.kind ? golden_bytes_read(trial, golden, &hex, error) : GOLDEN_OK;
    const golden_buffer *bytes = golden.kind ? &hex.bytes : &trial->output->bytes;
    *digest = golden_sha256_of(golden_buffer_text(bytes), bytes->nbytes);
    golden_hex_free(&hex);
    return status;
}

static golden_digest golden_bytes_base(const golden_buffer *variant) {
    const char *comment = strstr(golden_buffer_text(variant), GOLDEN_BASE_COMMENT);
    golden_digest digest = {{0}};
    if (comment)
        snprintf(digest.text, sizeof digest.text, "%.64s", comment + strlen(GOLDEN_BASE_COMMENT));
    return digest;
}

static golden_status golden_bytes_write(const golden_trial *trial, const golden_digest *base,
                                        golden_buffer *out, golden_error *error) {
    const char *text = golden_buffer_text(&trial->parts[GOLDEN_PART_ACTUAL]);
    const size_t nbytes = trial->parts[GOLDEN_PART_ACTUAL].nbytes;
    const char *comment = strstr(text, GOLDEN_BASE_COMMENT);
    const size_t start = comment ? (size_t)(comment - text) : nbytes;
    const size_t end = GOLDEN_MIN(start + strcspn(text + start, "\n") + 1, nbytes);
    (void)error;
    golden_buffer_append(out, text, start);
    golden_buffer_append(out, text + end, nbytes - end);
    if (base && out->nbytes > 0 && out->data[out->nbytes - 1] != '\n')
        golden_buffer_putc(out, '\n');
    if (base)
        golden_buffer_printf(out, GOLDEN_BASE_COMMENT "%s\n", base->text);
    return GOLDEN_OK;
}

/* A few zeros may well be a whole message. */
static const char *golden_bytes_blank(const golden_trial *trial, char text[64]) {
    const golden_buffer *bytes = &trial->output->bytes;
    if (bytes->nbytes < 16 || memcmp(bytes->data, bytes->data + 1, bytes->nbytes - 1) != 0)
        return NULL;
    snprintf(text, 64, "one byte over and over, %02x", (unsigned)bytes->data[0]);
    return text;
}

const golden_medium golden_bytes_medium = {
    golden_bytes_compare, golden_bytes_copy,  golden_bytes_examine, golden_bytes_digest,
    golden_bytes_base,    golden_bytes_write, golden_bytes_blank};

#endif
