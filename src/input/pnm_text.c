/* Reading the text of netpbm's formats, a character at a time. */
#include "input/pnm_text.h"
#include "base/error.h"
#include "image/impostor.h"

#include <inttypes.h>
#include <string.h>

/* The next character, which is not taken, or -1 at the end. */
GOLDEN_INLINE golden_status golden_pnm_look(golden_pnm_text *text, int *c, golden_error *error) {
    golden_feed *feed = text->feed;
    const golden_status status = feed->nbytes ? GOLDEN_OK : golden_feed_want(feed, 1, error);
    text->ended = feed->nbytes == 0;
    *c = text->ended ? -1 : *feed->next;
    return status;
}

static bool golden_pnm_is_blank(int c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

/* Stops at the character that ends the line. */
static golden_status golden_pnm_skip_line(golden_pnm_text *text, int *c, golden_error *error) {
    golden_status status = GOLDEN_OK;
    while ((status = golden_pnm_look(text, c, error)) == GOLDEN_OK && *c >= 0 && *c != '\n' &&
           *c != '\r')
        golden_feed_skip(text->feed, 1);
    return status;
}

golden_status golden_pnm_skip_blanks(golden_pnm_text *text, bool comments, golden_error *error) {
    for (int c = 0;; golden_feed_skip(text->feed, 1)) {
        golden_status status = golden_pnm_look(text, &c, error);
        if (status == GOLDEN_OK && c == '#' && comments)
            status = golden_pnm_skip_line(text, &c, error);
        if (status != GOLDEN_OK || !golden_pnm_is_blank(c))
            return status;
    }
}

golden_status golden_pnm_read_number(golden_pnm_text *text, bool one_digit, const char *what,
                                     uint32_t *number, golden_error *error) {
    golden_status status = golden_pnm_skip_blanks(text, true, error);
    if (status == GOLDEN_OK && text->ended)
        return golden_feed_truncated(text->feed->fetched, error);
    const uint64_t start = golden_feed_offset(text->feed);
    uint64_t value = 0;
    int c = 0;
    while (status == GOLDEN_OK && (status = golden_pnm_look(text, &c, error)) == GOLDEN_OK &&
           c >= '0' && c <= '9' && value <= UINT32_MAX) {
        text->padded |= value == 0 && golden_feed_offset(text->feed) > start;
        value = value * 10 + (unsigned)(c - '0');
        golden_feed_skip(text->feed, 1);
        if (one_digit) {
            c = ' ';
            break;
        }
    }
    *number = (uint32_t)value;
    if (status == GOLDEN_OK &&
        (value > UINT32_MAX || (c >= 0 && c != '#' && !golden_pnm_is_blank(c))))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "%s should stand at byte %" PRIu64
                           ", as a whole number from 0 up" GOLDEN_CURE_WRITER,
                           what, start);
    return status;
}

/* One character parts the header from raw samples. CR LF counts as one too: were its LF a sample,
 * the file would prove one byte short and be refused. */
static golden_status golden_pnm_end_header(golden_pnm_text *text, golden_pnm_header *header,
                                           bool whole_line, golden_error *error) {
    golden_feed *feed = text->feed;
    int c = 0;
    golden_status status = golden_pnm_look(text, &c, error);
    if (status == GOLDEN_OK && (c == '#' || whole_line))
        status = golden_pnm_skip_line(text, &c, error);
    if (status == GOLDEN_OK)
        status = golden_feed_want(feed, 2, error);
    if (status != GOLDEN_OK)
        return status;
    header->crlf = feed->nbytes >= 2 && memcmp(feed->next, "\r\n", 2) == 0;
    golden_feed_skip(feed, header->crlf ? 2 : c >= 0);
    return GOLDEN_OK;
}

/* A longer word is cut, and then equals none that we know. */
typedef struct golden_pam_word {
    char text[24];
} golden_pam_word;

static golden_status golden_pam_read_word(golden_pnm_text *text, golden_pam_word *word,
                                          golden_error *error) {
    golden_status status = golden_pnm_skip_blanks(text, true, error);
    int c = 0;
    *word = (golden_pam_word){{0}};
    for (size_t n = 0; status == GOLDEN_OK && n + 1 < sizeof word->text; n++) {
        status = golden_pnm_look(text, &c, error);
        if (status == GOLDEN_OK && c < 0)
            return golden_feed_truncated(text->feed->fetched, error);
        if (status != GOLDEN_OK || golden_pnm_is_blank(c))
            break;
        word->text[n] = (char)(c > ' ' && c <= '~' ? c : '?');
        golden_feed_skip(text->feed, 1);
    }
    return status;
}

/* Without a tuple type the depth decides. Another type, such as CMYK, would be misread. */
static golden_status golden_pam_check_type(const char *type, uint32_t depth, golden_error *error) {
    static const struct {
        char name[20];
        uint32_t depth;
    } types[] = {{"BLACKANDWHITE", 1},   {"GRAYSCALE", 1}, {"BLACKANDWHITE_ALPHA", 2},
                 {"GRAYSCALE_ALPHA", 2}, {"RGB", 3},       {"RGB_ALPHA", 4}};
    for (size_t i = 0; i < GOLDEN_COUNT(types); i++)
        if (depth == types[i].depth && (!*type || strcmp(type, types[i].name) == 0))
            return GOLDEN_OK;
    return GOLDEN_FAIL(error, GOLDEN_E_HEADER,
                       "a PAM of DEPTH %" PRIu32 "%s%s is not read; write GRAYSCALE (1), "
                       "GRAYSCALE_ALPHA (2), RGB (3) or RGB_ALPHA (4)",
                       depth, *type ? " and TUPLTYPE " : "", type);
}

static golden_status golden_pam_read_fields(golden_pnm_text *text, golden_pnm_header *header,
                                            golden_error *error) {
    static const char keys[][7] = {"WIDTH", "HEIGHT", "DEPTH", "MAXVAL"};
    uint32_t *const values[] = {&header->size.width, &header->size.height, &header->nsamples,
                                &header->maxval};
    golden_pam_word key, type = {{0}};
    golden_status status = golden_pam_read_word(text, &key, error);
    while (status == GOLDEN_OK && strcmp(key.text, "ENDHDR") != 0) {
        size_t i = 0;
        while (i < GOLDEN_COUNT(keys) && strcmp(key.text, keys[i]) != 0)
            i++;
        if (i < GOLDEN_COUNT(keys) && !*values[i])
            status = golden_pnm_read_number(text, false, keys[i], values[i], error);
        else if (strcmp(key.text, "TUPLTYPE") == 0 && !type.text[0])
            status = golden_pam_read_word(text, &type, error);
        else
            return GOLDEN_FAIL(error, GOLDEN_E_HEADER,
                               "'%s' in its header is unknown or repeated" GOLDEN_CURE_WRITER,
                               key.text);
        if (status == GOLDEN_OK)
            status = golden_pam_read_word(text, &key, error);
    }
    return status == GOLDEN_OK ? golden_pam_check_type(type.text, header->nsamples, error) : status;
}

static golden_status golden_pnm_read_fields(golden_pnm_text *text, golden_pnm_header *header,
                                            unsigned magic, golden_error *error) {
    *header = (golden_pnm_header){.nsamples = magic % 3 == 0 ? 3 : 1,
                                  .maxval = 1,
                                  .plain = magic <= 3,
                                  .bitmap = magic % 3 == 1};
    golden_status status =
        golden_pnm_read_number(text, false, "the width", &header->size.width, error);
    if (status == GOLDEN_OK)
        status = golden_pnm_read_number(text, false, "the height", &header->size.height, error);
    if (status == GOLDEN_OK && !header->bitmap)
        status = golden_pnm_read_number(text, false, "the maxval", &header->maxval, error);
    return status;
}

golden_status golden_pnm_read_header(golden_pnm_text *text, golden_pnm_header *header,
                                     golden_error *error) {
    golden_feed *feed = text->feed;
    *header = (golden_pnm_header){0};
    golden_status status = golden_feed_want(feed, GOLDEN_SIGNATURE_LOOK_NBYTES, error);
    if (status != GOLDEN_OK)
        return status;
    /* An editor may put a byte order mark before a plain file. */
    if (feed->nbytes > 3 && memcmp(feed->next, "\xef\xbb\xbfP", 4) == 0)
        golden_feed_skip(feed, 3);
    if (feed->nbytes > 0 && feed->nbytes < 3 && *feed->next == 'P')
        return golden_feed_truncated(feed->fetched, error);
    if (!golden_is_pnm(feed->next, feed->nbytes))
        return golden_name_impostor(feed->next, feed->nbytes, "PBM, PGM, PPM or PAM", error);
    const unsigned magic = (unsigned)feed->next[1] - '0';
    golden_feed_skip(feed, 2);
    status = magic == 7 ? golden_pam_read_fields(text, header, error)
                        : golden_pnm_read_fields(text, header, magic, error);
    if (status == GOLDEN_OK && (header->maxval < 1 || header->maxval > UINT16_MAX))
        return GOLDEN_FAIL(error, GOLDEN_E_HEADER,
                           "its maxval is %" PRIu32 ", not 1 to 65535" GOLDEN_CURE_WRITER,
                           header->maxval);
    return status == GOLDEN_OK ? golden_pnm_end_header(text, header, magic == 7, error) : status;
}
