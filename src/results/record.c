/* The record of a failure as text: one table of lines serves both the writer and the reader. */
#include "results/record.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "compare/option.h"
#include "explain/kinds.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define GOLDEN_RECORD_MAGIC "golden-record "
#define GOLDEN_RECORD_VERSION 1
#define GOLDEN_RECORD_NUMBERS_MAX 12

/* Where a member lies in its struct. A number is a bool, or has 32 or 64 bits. */
typedef struct golden_record_member {
    uint16_t offset, nbytes;
} golden_record_member;

typedef enum golden_line_type {
    GOLDEN_LINE_TEXT,     /* left out when empty */
    GOLDEN_LINE_POINTER,  /* to text; left out when null */
    GOLDEN_LINE_NUMBERS,  /* always written in an image's record */
    GOLDEN_LINE_OPTIONAL, /* numbers, left out when all are 0 */
} golden_line_type;

typedef struct golden_record_line {
    const char *key;
    golden_line_type type;
    golden_record_member members[GOLDEN_RECORD_NUMBERS_MAX];
} golden_record_line;

/* clang-format off */
/* NOLINTBEGIN(bugprone-macro-parentheses): a member's name cannot stand in parentheses */
#define GOLDEN_MEMBER(type, member) {offsetof(type, member), sizeof(((type *)0)->member)}
#define GOLDEN_AT(member) GOLDEN_MEMBER(golden_record, member)
#define GOLDEN_OF_CHANGE(member) GOLDEN_MEMBER(golden_change, member)
#define GOLDEN_OF_RECT(type, box) GOLDEN_MEMBER(type, box.x), GOLDEN_MEMBER(type, box.y), \
    GOLDEN_MEMBER(type, box.width), GOLDEN_MEMBER(type, box.height)
/* NOLINTEND(bugprone-macro-parentheses) */

static const golden_record_line golden_record_lines[] = {
    {"name", GOLDEN_LINE_POINTER, {GOLDEN_AT(name)}},
    {"variant", GOLDEN_LINE_POINTER, {GOLDEN_AT(variant)}},
    {"golden-path", GOLDEN_LINE_POINTER, {GOLDEN_AT(golden)}},
    {"owner", GOLDEN_LINE_POINTER, {GOLDEN_AT(owner)}},
    {"used-variant", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(used_variant)}},
    {"view-only", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(view_only)}},
    {"status", GOLDEN_LINE_TEXT, {GOLDEN_AT(status)}},
    {"message", GOLDEN_LINE_TEXT, {GOLDEN_AT(message)}},
    {"cpu", GOLDEN_LINE_TEXT, {GOLDEN_AT(cpu)}},
    {"draft", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(draft)}},
    {"unfit", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(refused)}},
    {"unread", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(unread)}},
    {"expected-size", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_AT(result.expected.width), GOLDEN_AT(result.expected.height)}},
    {"actual-size", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_AT(result.actual.width), GOLDEN_AT(result.actual.height)}},
    {"compared", GOLDEN_LINE_NUMBERS, {GOLDEN_AT(result.compared)}},
    {"masked", GOLDEN_LINE_NUMBERS, {GOLDEN_AT(result.masked)}},
    {"differing", GOLDEN_LINE_NUMBERS, {GOLDEN_AT(result.differing)}},
    {"strays", GOLDEN_LINE_NUMBERS, {GOLDEN_AT(result.strays)}},
    {"invisible", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(result.invisible)}},
    {"forgiven", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(result.forgiven)}},
    {"worst-delta", GOLDEN_LINE_NUMBERS, {GOLDEN_AT(result.worst_delta)}},
    {"allowed", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_AT(result.allowed_delta), GOLDEN_AT(result.allowed_differing),
      GOLDEN_AT(result.allowed_strays)}},
    {"channel-failed", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(result.channel_failed)}},
    {"area-failed", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(result.area_failed)}},
    {"box", GOLDEN_LINE_OPTIONAL, {GOLDEN_OF_RECT(golden_record, result.box)}},
    {"worst-pixel", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_AT(result.worst_x), GOLDEN_AT(result.worst_y), GOLDEN_AT(result.worst_expected),
      GOLDEN_AT(result.worst_actual)}},
#ifndef GOLDEN_NO_EXPLAIN
    {"explained", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(explained)}},
    {"cause-text", GOLDEN_LINE_TEXT, {GOLDEN_AT(explanation.cause.text)}},
    {"unexplained", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(explanation.cause.unexplained)}},
    {"note", GOLDEN_LINE_TEXT, {GOLDEN_AT(explanation.note)}},
    {"tightest", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_AT(explanation.tightest_delta), GOLDEN_AT(explanation.tightest_differing)}},
    {"total-regions", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(explanation.total_regions)}},
    {"total-changes", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(explanation.total_changes)}},
    {"signature", GOLDEN_LINE_TEXT, {GOLDEN_AT(explanation.signature)}},
#endif
};

/* Lines that are repeated, once for each item of a list. */
static const golden_record_line golden_mask_line =
    {"mask", GOLDEN_LINE_OPTIONAL, {GOLDEN_OF_RECT(golden_region, box)}};
#ifndef GOLDEN_NO_EXPLAIN
static const golden_record_line golden_region_line = {"region", GOLDEN_LINE_OPTIONAL,
    {GOLDEN_OF_RECT(golden_region, box), GOLDEN_MEMBER(golden_region, differing)}};
/* These follow the line "change KIND" that they belong to. */
static const golden_record_line golden_change_lines[] = {
    {"change-text", GOLDEN_LINE_TEXT, {GOLDEN_OF_CHANGE(text)}},
    {"change-figures", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_OF_RECT(golden_change, box), GOLDEN_OF_CHANGE(pixels), GOLDEN_OF_CHANGE(dx100),
      GOLDEN_OF_CHANGE(dy100), GOLDEN_OF_CHANGE(x), GOLDEN_OF_CHANGE(y), GOLDEN_OF_CHANGE(count),
      GOLDEN_OF_CHANGE(colors[0].from), GOLDEN_OF_CHANGE(colors[0].to)}},
};
#endif
/* clang-format on */

_Static_assert(sizeof(bool) == 1 && sizeof(unsigned) == 4, "a member's size tells its type");
_Static_assert(sizeof(golden_record) <= UINT16_MAX, "a member's offset fits");

static const char *const golden_record_kinds[] = {"image", "bytes", "functional"};

/* No suffix is the end of another, so two names never share a file. */
static const struct {
    const char *key, *suffix, *bytes_suffix;
} golden_parts[GOLDEN_PART_COUNT] = {
    {"expected-sha256", ".expected.png", ".expected.hex"},
    {"actual-sha256", ".actual.png", ".actual.hex"},
    {"diff-sha256", ".diff.png", ".diff.png"},
    {"mask-sha256", ".mask.png", ".mask.png"},
    {"shared-sha256", ".shared.png", ".shared.hex"},
    {"log-sha256", ".log", ".log"},
};

const char *golden_part_suffix(golden_record_kind kind, golden_part part) {
    return kind == GOLDEN_RECORD_BYTES ? golden_parts[part].bytes_suffix
                                       : golden_parts[part].suffix;
}

/* The record's own lines, and then one for each option. An option may have an empty key. */
#define GOLDEN_RECORD_NLINES (GOLDEN_COUNT(golden_record_lines) + GOLDEN_OPTION_COUNT)

static golden_record_line golden_record_line_at(size_t index) {
    if (index < GOLDEN_COUNT(golden_record_lines))
        return golden_record_lines[index];
    const golden_option *option = &golden_option_table[index - GOLDEN_COUNT(golden_record_lines)];
    const uint16_t at = (uint16_t)(offsetof(golden_record, options) + option->offset);
    switch (option->type) {
    case GOLDEN_TAKES_LEVELS:
        return (golden_record_line){option->record, GOLDEN_LINE_NUMBERS, {{at, 4}}};
    case GOLDEN_TAKES_BUDGET:
        return (golden_record_line){
            option->record, GOLDEN_LINE_NUMBERS, {{at, 8}, {(uint16_t)(at + 8), 8}}};
    case GOLDEN_TAKES_NUMBER:
        return (golden_record_line){option->record, GOLDEN_LINE_OPTIONAL, {{at, 8}}};
    default:
        return (golden_record_line){
            option->record, GOLDEN_LINE_OPTIONAL, {{at, *option->record ? 1 : 0}}};
    }
}

uint64_t golden_record_token(const golden_record *record) {
    const char *const texts[] = {record->name, record->variant ? record->variant : "",
                                 record->digests[GOLDEN_PART_ACTUAL].text,
                                 record->digests[GOLDEN_PART_EXPECTED].text,
                                 record->digests[GOLDEN_PART_SHARED].text};
    golden_sha256 hash;
    golden_sha256_begin(&hash);
    for (size_t i = 0; i < GOLDEN_COUNT(texts); i++)
        golden_sha256_add(&hash, texts[i], strlen(texts[i]) + 1);
    golden_digest digest = golden_sha256_end(&hash);
    digest.text[16] = '\0';
    return strtoull(digest.text, NULL, 16);
}

bool golden_record_is_ours(const void *text, size_t nbytes) {
    const size_t length = sizeof GOLDEN_RECORD_MAGIC - 1;
    return nbytes >= length && memcmp(text, GOLDEN_RECORD_MAGIC, length) == 0;
}

void golden_record_free(golden_record *record) {
    golden_buffer_free(&record->text);
    golden_buffer_free(&record->route);
    golden_buffer_free(&record->mask_storage);
    memset(record, 0, sizeof *record);
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void golden_record_put_text(golden_buffer *out, const char *key, const char *text) {
    golden_buffer_printf(out, "%s ", key);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (*at < 0x20 || *at == 0x7f || *at == '\\')
            golden_buffer_printf(out, "\\x%02x", *at);
        else
            golden_buffer_putc(out, (char)*at);
    }
    golden_buffer_putc(out, '\n');
}

static uint64_t golden_record_get(const void *item, golden_record_member member) {
    const uint8_t *at = (const uint8_t *)item + member.offset;
    uint32_t narrow = 0;
    uint64_t wide = 0;
    if (member.nbytes == sizeof wide)
        memcpy(&wide, at, sizeof wide);
    else if (member.nbytes == sizeof narrow)
        memcpy(&narrow, at, sizeof narrow);
    else
        narrow = *at;
    return wide | narrow;
}

static size_t golden_record_count_members(const golden_record_line *line) {
    size_t count = 0;
    while (count < GOLDEN_RECORD_NUMBERS_MAX && line->members[count].nbytes)
        count++;
    return count;
}

static void golden_record_put_line(golden_buffer *out, const void *item,
                                   const golden_record_line *line, bool is_image) {
    if (line->type == GOLDEN_LINE_TEXT || line->type == GOLDEN_LINE_POINTER) {
        const char *text = (const char *)item + line->members[0].offset;
        if (line->type == GOLDEN_LINE_POINTER)
            memcpy((void *)&text, text, sizeof(const char *));
        if (text && (*text || line->type == GOLDEN_LINE_POINTER))
            golden_record_put_text(out, line->key, text);
        return;
    }
    const size_t count = golden_record_count_members(line);
    bool wanted = line->type == GOLDEN_LINE_NUMBERS && is_image;
    for (size_t i = 0; i < count; i++)
        wanted = wanted || golden_record_get(item, line->members[i]) != 0;
    if (!wanted)
        return;
    golden_buffer_puts(out, line->key);
    for (size_t i = 0; i < count; i++)
        golden_buffer_printf(out, " %" PRIu64, golden_record_get(item, line->members[i]));
    golden_buffer_putc(out, '\n');
}

#ifndef GOLDEN_NO_EXPLAIN
static void golden_record_put_lists(golden_buffer *out, const golden_explanation *explanation) {
    if (explanation->cause.kind != GOLDEN_CAUSE_NONE)
        golden_record_put_text(out, "cause", golden_cause_name(explanation->cause.kind));
    for (size_t i = 0; i < explanation->nregions; i++)
        golden_record_put_line(out, &explanation->regions[i], &golden_region_line, true);
    for (size_t i = 0; i < explanation->nchanges; i++) {
        golden_record_put_text(out, "change", golden_cause_name(explanation->changes[i].kind));
        for (size_t k = 0; k < GOLDEN_COUNT(golden_change_lines); k++)
            golden_record_put_line(out, &explanation->changes[i], &golden_change_lines[k], true);
    }
}
#endif

void golden_record_format(golden_buffer *out, const golden_record *record) {
    const char *words = golden_buffer_text(&record->route);
    golden_buffer_printf(out, GOLDEN_RECORD_MAGIC "%d\n", GOLDEN_RECORD_VERSION);
    golden_record_put_text(out, "kind", golden_record_kinds[record->kind]);
    for (size_t i = 0; i < GOLDEN_RECORD_NLINES; i++) {
        const golden_record_line line = golden_record_line_at(i);
        golden_record_put_line(out, record, &line, record->kind == GOLDEN_RECORD_IMAGE);
    }
    for (size_t i = 0; i < record->options.nmasks; i++)
        golden_record_put_line(out, &(golden_region){record->options.masks[i], 0},
                               &golden_mask_line, true);
    for (size_t at = 0; at < record->route.nbytes; at += strlen(words + at) + 1)
        golden_record_put_text(out, "route", words + at);
    for (size_t part = 0; part < GOLDEN_PART_COUNT; part++)
        if (record->has[part])
            golden_record_put_text(out, golden_parts[part].key, record->digests[part].text);
    if (record->result.verdict != GOLDEN_ERROR)
        golden_record_put_text(out, "verdict", golden_verdict_name(record->result.verdict));
#ifndef GOLDEN_NO_EXPLAIN
    golden_record_put_lists(out, &record->explanation);
#endif
    golden_buffer_puts(out, "end\n");
}

/* ---- Reading --------------------------------------------------------------------------------- */

static int golden_record_digit(char c) {
    return c >= '0' && c <= '9' ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* In place. */
static bool golden_record_unescape(char *text) {
    char *to = text;
    for (const char *from = text; *from; to++) {
        if (*from != '\\') {
            *to = *from++;
            continue;
        }
        const int high = from[1] == 'x' ? golden_record_digit(from[2]) : -1;
        const int low = high < 0 ? -1 : golden_record_digit(from[3]);
        if (low < 0 || high + low == 0)
            return false;
        *to = (char)(high * 16 + low);
        from += 4;
    }
    *to = '\0';
    return true;
}

/* More may follow them, from a later version. */
static bool golden_record_scan(const char *text, uint64_t *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!golden_scan_count(&text, UINT64_MAX, &numbers[i]) || (*text && *text != ' '))
            return false;
        text += *text == ' ';
    }
    return true;
}

static bool golden_record_set(void *item, golden_record_member member, uint64_t wide) {
    uint8_t *at = (uint8_t *)item + member.offset;
    const uint32_t narrow = (uint32_t)wide;
    if (member.nbytes == sizeof wide)
        memcpy(at, &wide, sizeof wide);
    else if (member.nbytes == sizeof narrow && narrow == wide)
        memcpy(at, &narrow, sizeof narrow);
    else if (wide <= 1)
        *at = (uint8_t)wide;
    else
        return false;
    return true;
}

static bool golden_record_take_line(void *item, const golden_record_line *line, const char *value) {
    char *text = (char *)item + line->members[0].offset;
    if (line->type == GOLDEN_LINE_POINTER) {
        memcpy(text, (const void *)&value, sizeof value);
        return true;
    }
    if (line->type == GOLDEN_LINE_TEXT) {
        const size_t length = GOLDEN_MIN(strlen(value), (size_t)line->members[0].nbytes - 1);
        memcpy(text, value, length);
        text[length] = '\0';
        return true;
    }
    uint64_t numbers[GOLDEN_RECORD_NUMBERS_MAX];
    const size_t count = golden_record_count_members(line);
    bool sound = golden_record_scan(value, numbers, count);
    for (size_t i = 0; sound && i < count; i++)
        sound = golden_record_set(item, line->members[i], numbers[i]);
    return sound;
}

#ifndef GOLDEN_NO_EXPLAIN
/* Items past the end of a list are dropped. A cause from a later version reads as none, and a
 * change of an unknown kind as one that nothing is known of. */
static bool golden_record_take_listed(golden_explanation *explanation, const char *key,
                                      const char *value) {
    if (strcmp(key, "cause") == 0)
        explanation->cause.kind = golden_kind_named(value);
    if (strcmp(key, "region") == 0 && explanation->nregions < GOLDEN_REGIONS_MAX)
        return golden_record_take_line(&explanation->regions[explanation->nregions++],
                                       &golden_region_line, value);
    if (strcmp(key, "change") == 0 && explanation->nchanges < GOLDEN_CHANGES_MAX) {
        const golden_cause_kind kind = golden_kind_named(value);
        explanation->changes[explanation->nchanges++] =
            (golden_change){.kind = kind == GOLDEN_CAUSE_NONE ? GOLDEN_CAUSE_REPLACED : kind,
                            .ncolors = kind == GOLDEN_CAUSE_RECOLOR};
    }
    for (size_t i = 0; i < GOLDEN_COUNT(golden_change_lines) && explanation->nchanges; i++)
        if (strcmp(key, golden_change_lines[i].key) == 0)
            return golden_record_take_line(&explanation->changes[explanation->nchanges - 1],
                                           &golden_change_lines[i], value);
    return true;
}
#endif

/* False if the value does not suit the key. Unknown keys and verdicts are passed over. */
static bool golden_record_take(golden_record *record, const char *key, const char *value) {
    for (size_t i = 0; i < GOLDEN_RECORD_NLINES; i++) {
        const golden_record_line line = golden_record_line_at(i);
        if (strcmp(key, line.key) == 0)
            return golden_record_take_line(record, &line, value);
    }
    for (size_t part = 0; part < GOLDEN_PART_COUNT; part++) {
        if (strcmp(key, golden_parts[part].key) == 0) {
            record->has[part] = true;
            return golden_digest_parse(value, &record->digests[part]);
        }
    }
    if (strcmp(key, "mask") == 0) {
        golden_region mask = {0};
        const bool sound = golden_record_take_line(&mask, &golden_mask_line, value);
        golden_buffer_append(&record->mask_storage, &mask.box, sizeof mask.box);
        return sound;
    }
    if (strcmp(key, "kind") == 0) {
        for (record->kind = 0; record->kind < GOLDEN_RECORD_FUNCTIONAL; record->kind++)
            if (strcmp(value, golden_record_kinds[record->kind]) == 0)
                break;
        return strcmp(value, golden_record_kinds[record->kind]) == 0;
    }
    if (strcmp(key, "route") == 0)
        golden_buffer_append(&record->route, value, strlen(value) + 1);
    for (golden_verdict verdict = 0; verdict <= GOLDEN_SIZE_MISMATCH; verdict++)
        if (strcmp(key, "verdict") == 0 && strcmp(value, golden_verdict_name(verdict)) == 0)
            record->result.verdict = verdict;
#ifndef GOLDEN_NO_EXPLAIN
    return golden_record_take_listed(&record->explanation, key, value);
#else
    return true;
#endif
}

/* Ends the line at *text in place and moves past it. Null if it has no newline. */
static char *golden_record_next_line(char **text) {
    char *line = *text, *end = strchr(line, '\n');
    if (!end)
        return NULL;
    *text = end + 1;
    end[end > line && end[-1] == '\r' ? -1 : 0] = '\0';
    return line;
}

static golden_status golden_record_take_all(golden_record *record, char *text,
                                            golden_error *error) {
    const char *first = golden_record_next_line(&text);
    uint64_t version = 0;
    if (!first || !golden_record_is_ours(first, strlen(first)) ||
        !golden_parse_count(first + sizeof GOLDEN_RECORD_MAGIC - 1, UINT32_MAX, &version))
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "line 1: this is not a record of a failure");
    if (version != GOLDEN_RECORD_VERSION)
        return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX,
                           "a record of format %" PRIu64 ", and this version of golden reads %d",
                           version, GOLDEN_RECORD_VERSION);
    size_t number = 2;
    for (char *key; (key = golden_record_next_line(&text)) != NULL; number++) {
        char *value = key + strcspn(key, " ");
        if (*value)
            *value++ = '\0';
        if (strcmp(key, "end") == 0)
            return record->name ? GOLDEN_OK
                                : GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "the record has no name");
        if (!golden_record_unescape(value) || !golden_record_take(record, key, value))
            return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "line %zu: the record is damaged", number);
    }
    return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "line %zu: the record is cut short", number);
}

golden_status golden_record_parse(const void *text, size_t nbytes,
                                  const golden_allocator *allocator, golden_record *record,
                                  golden_error *error) {
    memset(record, 0, sizeof *record);
    record->text.allocator = record->route.allocator = record->mask_storage.allocator = allocator;
    golden_buffer_append(&record->text, text, nbytes);
    golden_buffer_putc(&record->text, '\0');
    golden_status status = record->text.failed
                               ? GOLDEN_FAIL_MEMORY(error)
                               : golden_record_take_all(record, (char *)record->text.data, error);
    record->options.masks = (const golden_rect *)(const void *)record->mask_storage.data;
    record->options.nmasks = record->mask_storage.nbytes / sizeof(golden_rect);
    record->options.allocator = allocator;
    if (record->route.failed || record->mask_storage.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    if (status != GOLDEN_OK)
        golden_record_free(record);
    return status;
}
