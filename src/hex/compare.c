/* Comparing bytes with their golden: all that no span covers. */
#include "hex/spans.h"
#include "base/error.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#ifndef GOLDEN_NO_BYTES

typedef struct golden_hex_pair {
    const golden_buffer *expected, *actual;
    const golden_span *spans;
    size_t nspans;
} golden_hex_pair;

static void golden_hex_count(const golden_hex_pair *pair, golden_bytes_result *result) {
    const size_t shared = GOLDEN_MIN(pair->expected->nbytes, pair->actual->nbytes);
    result->first_offset = shared;
    for (size_t at = 0; (at = golden_spans_skip(pair->spans, pair->nspans, at)) < shared;) {
        const size_t end = golden_spans_next(pair->spans, pair->nspans, at, shared);
        for (; at < end; at++)
            if (pair->expected->data[at] != pair->actual->data[at] && result->differing++ == 0)
                result->first_offset = at;
    }
}

enum {
    GOLDEN_DUMP_NBYTES = 16,
    GOLDEN_DUMP_MARGIN = 18, /* "00000010 expected " */
    GOLDEN_DUMP_TEXT = GOLDEN_DUMP_MARGIN + 3 * GOLDEN_DUMP_NBYTES + 2,
    GOLDEN_DUMP_WIDTH = GOLDEN_DUMP_TEXT + GOLDEN_DUMP_NBYTES + 1,
    GOLDEN_DUMP_NLINES = 7 /* one before the difference, and three for each of two rows */
};
_Static_assert(GOLDEN_DUMP_NLINES *GOLDEN_DUMP_WIDTH < sizeof((golden_bytes_result *)0)->dump,
               "the dump fits");

/* Ends the line that starts at `line` after its last word, and returns where the next starts. */
static char *golden_dump_end_line(char *line) {
    size_t length = GOLDEN_DUMP_WIDTH - 1;
    while (length > 0 && line[length - 1] == ' ')
        length--;
    if (length > 0)
        line[length++] = '\n';
    line[length] = '\0';
    return line + length;
}

static char *golden_dump_side(char *line, const char *label, const golden_buffer *side,
                              size_t start) {
    char text[40];
    memset(line, ' ', GOLDEN_DUMP_WIDTH);
    snprintf(text, sizeof text, "%08zx %-9s", start, label);
    memcpy(line, text, GOLDEN_DUMP_MARGIN);
    for (size_t i = 0; i < GOLDEN_DUMP_NBYTES && start + i < side->nbytes; i++) {
        const uint8_t byte = side->data[start + i];
        snprintf(text, sizeof text, "%02x", byte);
        memcpy(line + GOLDEN_DUMP_MARGIN + 3 * i + 1, text, 2);
        line[GOLDEN_DUMP_TEXT + i] = (char)(byte > ' ' && byte < 0x7f ? byte : '.');
    }
    return golden_dump_end_line(line);
}

/* "^^" under a difference, and "--" under a byte that is not compared. */
static char *golden_dump_marks(char *line, const golden_hex_pair *pair, size_t start) {
    memset(line, ' ', GOLDEN_DUMP_WIDTH);
    for (size_t at = start; at < start + GOLDEN_DUMP_NBYTES; at++) {
        const bool in_expected = at < pair->expected->nbytes, in_actual = at < pair->actual->nbytes;
        char mark = in_expected != in_actual ? '^' : ' ';
        if ((in_expected || in_actual) && golden_spans_skip(pair->spans, pair->nspans, at) != at)
            mark = '-';
        else if (in_expected && in_actual && pair->expected->data[at] != pair->actual->data[at])
            mark = '^';
        memset(line + GOLDEN_DUMP_MARGIN + 3 * (at - start) + 1, mark, 2);
    }
    return golden_dump_end_line(line);
}

static void golden_hex_dump(const golden_hex_pair *pair, golden_bytes_result *result) {
    const size_t longer = GOLDEN_MAX(pair->expected->nbytes, pair->actual->nbytes);
    size_t start = result->first_offset - result->first_offset % GOLDEN_DUMP_NBYTES;
    char *line = result->dump;
    if (start > 0)
        line = golden_dump_side(line, "expected", pair->expected, start - GOLDEN_DUMP_NBYTES);
    for (int row = 0; row < 2 && start < longer; row++, start += GOLDEN_DUMP_NBYTES) {
        line = golden_dump_side(line, "expected", pair->expected, start);
        line = golden_dump_side(line, "actual", pair->actual, start);
        line = golden_dump_marks(line, pair, start);
    }
}

static void golden_hex_summarise(golden_bytes_result *result) {
    const golden_digits actual = golden_grouped(result->actual_nbytes);
    if (result->verdict == GOLDEN_IDENTICAL)
        snprintf(result->summary, sizeof result->summary, "identical: %s bytes", actual.text);
    else if (result->verdict == GOLDEN_DIFFERENT)
        snprintf(result->summary, sizeof result->summary,
                 "different: %s of %s bytes, the first at offset %zu (0x%zx)",
                 golden_grouped(result->differing).text, actual.text, result->first_offset,
                 result->first_offset);
    else
        snprintf(result->summary, sizeof result->summary,
                 "size mismatch: expected %s bytes, got %s; the first difference is at offset "
                 "%zu (0x%zx)",
                 golden_grouped(result->expected_nbytes).text, actual.text, result->first_offset,
                 result->first_offset);
}

bool golden_hex_compare(const golden_hex *expected, const golden_hex *actual,
                        const golden_span *spans, size_t nspans, golden_bytes_result *result) {
    const golden_hex_pair pair = {&expected->bytes, &actual->bytes, spans, nspans};
    *result = (golden_bytes_result){.expected_nbytes = expected->bytes.nbytes,
                                    .actual_nbytes = actual->bytes.nbytes};
    if (golden_hex_verify(actual, spans, nspans, &result->error) != GOLDEN_OK ||
        golden_hex_verify(expected, spans, nspans, &result->error) != GOLDEN_OK)
        return false;
    golden_hex_count(&pair, result);
    /* Both sides reach the start of a span that runs to the end, so their lengths do not count. */
    const bool open = golden_spans_skip(spans, nspans, GOLDEN_BYTES_MAX) == GOLDEN_TO_END;
    result->verdict = !open && result->expected_nbytes != result->actual_nbytes
                          ? GOLDEN_SIZE_MISMATCH
                      : result->differing > 0 ? GOLDEN_DIFFERENT
                                              : GOLDEN_IDENTICAL;
    result->pass = result->verdict == GOLDEN_IDENTICAL;
    if (result->pass)
        result->first_offset = 0;
    else
        golden_hex_dump(&pair, result);
    golden_hex_summarise(result);
    return result->pass;
}

bool golden_compare_bytes(const char *hex, const void *data, size_t nbytes,
                          const golden_bytes_options *options, golden_bytes_result *result) {
    const golden_bytes_options chosen = options ? *options : (golden_bytes_options){0};
    golden_bytes_result unwanted;
    golden_hex expected = {0}, actual = {0};
    if (!result)
        result = &unwanted;
    *result = (golden_bytes_result){0};
    if (!hex)
        golden_error_set(&result->error, GOLDEN_E_ARGUMENT, "the golden's text is null");
    else if (golden_hex_parse(&expected, "expected", hex, strlen(hex), chosen.allocator,
                              &result->error) == GOLDEN_OK &&
             golden_hex_of_output(&actual, "actual", data, nbytes, chosen.roles, chosen.allocator,
                                  &result->error) == GOLDEN_OK)
        golden_hex_compare(&expected, &actual, chosen.spans, chosen.nspans, result);
    golden_hex_free(&expected);
    golden_hex_free(&actual);
    return result->pass;
}

#endif
