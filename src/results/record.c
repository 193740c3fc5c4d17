/* The record of a failure as text: one table of lines serves both the writer and the reader. */
#include "results/record.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "report/report.h"

#include <inttypes.h>
#include <string.h>

#define GOLDEN_RECORD_MAGIC "golden-record "
#define GOLDEN_RECORD_VERSION 1
#define GOLDEN_RECORD_NUMBERS_MAX 5

/* Where a member lies in a golden_record. A number is a bool, or has 32 or 64 unsigned bits. */
typedef struct golden_record_member {
    size_t offset, nbytes;
} golden_record_member;

typedef enum golden_line_type {
    GOLDEN_LINE_TEXT,     /* left out when empty */
    GOLDEN_LINE_NUMBERS,  /* always written in an image's record */
    GOLDEN_LINE_OPTIONAL, /* numbers, left out when all are 0 */
} golden_line_type;

typedef struct golden_record_line {
    const char *key;
    golden_line_type type;
    golden_record_member members[GOLDEN_RECORD_NUMBERS_MAX];
} golden_record_line;

/* clang-format off */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): a member's name cannot stand in parentheses */
#define GOLDEN_AT(member) {offsetof(golden_record, member), sizeof(((golden_record *)0)->member)}

static const golden_record_line golden_record_lines[] = {
    {"status", GOLDEN_LINE_TEXT, {GOLDEN_AT(status)}},
    {"message", GOLDEN_LINE_TEXT, {GOLDEN_AT(message)}},
    {"cpu", GOLDEN_LINE_TEXT, {GOLDEN_AT(cpu)}},
    {"draft", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(draft)}},
    {"unfit", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(unfit)}},
    {"tolerance", GOLDEN_LINE_NUMBERS, {GOLDEN_AT(options.limits.tolerance)}},
    {"area-budget", GOLDEN_LINE_NUMBERS,
     {GOLDEN_AT(options.limits.area.count), GOLDEN_AT(options.limits.area.per)}},
    {"stray-budget", GOLDEN_LINE_NUMBERS,
     {GOLDEN_AT(options.limits.strays.count), GOLDEN_AT(options.limits.strays.per)}},
    {"ignore-invisible", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(options.ignore_invisible)}},
    {"premultiplied", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(options.premultiplied)}},
    {"first-frame", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(options.first_frame)}},
    {"pixel-limit", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(options.pixel_limit)}},
    {"expected-size", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_AT(result.expected.width), GOLDEN_AT(result.expected.height)}},
    {"actual-size", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_AT(result.actual.width), GOLDEN_AT(result.actual.height)}},
    {"compared", GOLDEN_LINE_NUMBERS, {GOLDEN_AT(result.compared)}},
    {"masked", GOLDEN_LINE_NUMBERS, {GOLDEN_AT(result.masked)}},
    {"differing", GOLDEN_LINE_NUMBERS, {GOLDEN_AT(result.differing)}},
    {"strays", GOLDEN_LINE_NUMBERS, {GOLDEN_AT(result.strays)}},
    {"invisible", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(result.invisible)}},
    {"worst-delta", GOLDEN_LINE_NUMBERS, {GOLDEN_AT(result.worst_delta)}},
    {"allowed", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_AT(result.allowed_delta), GOLDEN_AT(result.allowed_differing),
      GOLDEN_AT(result.allowed_strays)}},
    {"channel-failed", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(result.channel_failed)}},
    {"area-failed", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(result.area_failed)}},
    {"box", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_AT(result.box.x), GOLDEN_AT(result.box.y), GOLDEN_AT(result.box.width),
      GOLDEN_AT(result.box.height)}},
    {"worst-pixel", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_AT(result.worst_x), GOLDEN_AT(result.worst_y), GOLDEN_AT(result.worst_expected),
      GOLDEN_AT(result.worst_actual)}},
    {"explained", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(explained)}},
    {"cause-text", GOLDEN_LINE_TEXT, {GOLDEN_AT(explanation.cause.text)}},
    {"unexplained", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(explanation.cause.unexplained)}},
    {"note", GOLDEN_LINE_TEXT, {GOLDEN_AT(explanation.note)}},
    {"tightest", GOLDEN_LINE_OPTIONAL,
     {GOLDEN_AT(explanation.tightest_delta), GOLDEN_AT(explanation.tightest_differing)}},
    {"total-regions", GOLDEN_LINE_OPTIONAL, {GOLDEN_AT(explanation.total_regions)}},
};
/* clang-format on */

_Static_assert(sizeof(bool) == 1 && sizeof(unsigned) == 4, "a member's size tells its type");

static const char *const golden_record_kinds[] = {"image", "bytes", "functional"};
static const char *const golden_part_keys[GOLDEN_PART_COUNT] = {"expected-sha256", "actual-sha256",
                                                                "diff-sha256", "mask-sha256"};

/* No suffix is the end of another, so two names never share a file. */
const char *golden_part_suffix(golden_record_kind kind, golden_part part) {
    static const char *const images[] = {".expected.png", ".actual.png", ".diff.png", ".mask.png"};
    if (kind == GOLDEN_RECORD_BYTES && part == GOLDEN_PART_EXPECTED)
        return ".expected.hex";
    if (kind == GOLDEN_RECORD_BYTES && part == GOLDEN_PART_ACTUAL)
        return ".actual.hex";
    return images[part];
}

bool golden_record_is_ours(const void *text, size_t nbytes) {
    const size_t length = sizeof GOLDEN_RECORD_MAGIC - 1;
    return nbytes >= length && memcmp(text, GOLDEN_RECORD_MAGIC, length) == 0;
}

void golden_record_free(golden_record *record) {
    golden_release(record->mask_storage.allocator, record->name);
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

static uint64_t golden_record_get(const golden_record *record, golden_record_member member) {
    const uint8_t *at = (const uint8_t *)record + member.offset;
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

static void golden_record_put_line(golden_buffer *out, const golden_record *record,
                                   const golden_record_line *line) {
    if (line->type == GOLDEN_LINE_TEXT) {
        const char *text = (const char *)record + line->members[0].offset;
        if (*text)
            golden_record_put_text(out, line->key, text);
        return;
    }
    const size_t count = golden_record_count_members(line);
    bool wanted = line->type == GOLDEN_LINE_NUMBERS && record->kind == GOLDEN_RECORD_IMAGE;
    for (size_t i = 0; i < count; i++)
        wanted = wanted || golden_record_get(record, line->members[i]) != 0;
    if (!wanted)
        return;
    golden_buffer_puts(out, line->key);
    for (size_t i = 0; i < count; i++)
        golden_buffer_printf(out, " %" PRIu64, golden_record_get(record, line->members[i]));
    golden_buffer_putc(out, '\n');
}

static void golden_record_put_rect(golden_buffer *out, const char *key, golden_rect rect) {
    golden_buffer_printf(out, "%s %" PRIu32 " %" PRIu32 " %" PRIu32 " %" PRIu32, key, rect.x,
                         rect.y, rect.width, rect.height);
}

void golden_record_format(golden_buffer *out, const golden_record *record) {
    const golden_explanation *explanation = &record->explanation;
    golden_buffer_printf(out, GOLDEN_RECORD_MAGIC "%d\n", GOLDEN_RECORD_VERSION);
    golden_record_put_text(out, "name", record->name);
    golden_record_put_text(out, "kind", golden_record_kinds[record->kind]);
    for (size_t part = 0; part < GOLDEN_PART_COUNT; part++)
        if (record->has[part])
            golden_record_put_text(out, golden_part_keys[part], record->digests[part].text);
    if (record->result.verdict != GOLDEN_ERROR)
        golden_record_put_text(out, "verdict", golden_verdict_name(record->result.verdict));
    for (size_t i = 0; i < GOLDEN_COUNT(golden_record_lines); i++)
        golden_record_put_line(out, record, &golden_record_lines[i]);
    for (size_t i = 0; i < record->options.nmasks; i++) {
        golden_record_put_rect(out, "mask", record->options.masks[i]);
        golden_buffer_putc(out, '\n');
    }
    if (explanation->cause.kind != GOLDEN_CAUSE_NONE)
        golden_record_put_text(out, "cause", golden_cause_name(explanation->cause.kind));
    for (size_t i = 0; i < explanation->nregions; i++) {
        golden_record_put_rect(out, "region", explanation->regions[i].box);
        golden_buffer_printf(out, " %" PRIu64 "\n", explanation->regions[i].differing);
    }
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

static bool golden_record_set(golden_record *record, golden_record_member member, uint64_t wide) {
    uint8_t *at = (uint8_t *)record + member.offset;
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

static bool golden_record_take_line(golden_record *record, const golden_record_line *line,
                                    const char *value) {
    if (line->type == GOLDEN_LINE_TEXT) {
        char *text = (char *)record + line->members[0].offset;
        const size_t length = GOLDEN_MIN(strlen(value), line->members[0].nbytes - 1);
        memcpy(text, value, length);
        text[length] = '\0';
        return true;
    }
    uint64_t numbers[GOLDEN_RECORD_NUMBERS_MAX];
    const size_t count = golden_record_count_members(line);
    bool sound = golden_record_scan(value, numbers, count);
    for (size_t i = 0; sound && i < count; i++)
        sound = golden_record_set(record, line->members[i], numbers[i]);
    return sound;
}

/* A mask has four numbers, and a region five. */
static bool golden_record_take_area(golden_record *record, const char *value, bool is_mask) {
    uint64_t numbers[5] = {0};
    if (!golden_record_scan(value, numbers, is_mask ? 4 : 5) ||
        (numbers[0] | numbers[1] | numbers[2] | numbers[3]) > UINT32_MAX)
        return false;
    const golden_rect rect = {(uint32_t)numbers[0], (uint32_t)numbers[1], (uint32_t)numbers[2],
                              (uint32_t)numbers[3]};
    golden_explanation *explanation = &record->explanation;
    if (is_mask)
        golden_buffer_append(&record->mask_storage, &rect, sizeof rect);
    else if (explanation->nregions < GOLDEN_REGIONS_MAX)
        explanation->regions[explanation->nregions++] = (golden_region){rect, numbers[4]};
    return true;
}

static bool golden_record_take_kind(golden_record *record, const char *value) {
    for (size_t kind = 0; kind < GOLDEN_COUNT(golden_record_kinds); kind++) {
        if (strcmp(value, golden_record_kinds[kind]) == 0) {
            record->kind = (golden_record_kind)kind;
            return true;
        }
    }
    return false;
}

/* A verdict or a cause from a later version reads as none. */
static void golden_record_take_word(golden_record *record, const char *key, const char *value) {
    if (strcmp(key, "verdict") == 0) {
        for (int verdict = GOLDEN_ERROR; verdict <= GOLDEN_SIZE_MISMATCH; verdict++)
            if (strcmp(value, golden_verdict_name((golden_verdict)verdict)) == 0)
                record->result.verdict = (golden_verdict)verdict;
    } else if (strcmp(key, "cause") == 0) {
        for (int kind = GOLDEN_CAUSE_NONE + 1; kind <= GOLDEN_CAUSE_EDGES; kind++)
            if (strcmp(value, golden_cause_name((golden_cause_kind)kind)) == 0)
                record->explanation.cause.kind = (golden_cause_kind)kind;
    }
}

/* False if the value does not suit the key. Unknown keys are passed over. */
static bool golden_record_take(golden_record *record, const char *key, const char *value) {
    for (size_t i = 0; i < GOLDEN_COUNT(golden_record_lines); i++)
        if (strcmp(key, golden_record_lines[i].key) == 0)
            return golden_record_take_line(record, &golden_record_lines[i], value);
    for (size_t part = 0; part < GOLDEN_PART_COUNT; part++) {
        if (strcmp(key, golden_part_keys[part]) == 0) {
            record->has[part] = true;
            return golden_digest_parse(value, &record->digests[part]);
        }
    }
    if (strcmp(key, "mask") == 0 || strcmp(key, "region") == 0)
        return golden_record_take_area(record, value, *key == 'm');
    if (strcmp(key, "kind") == 0)
        return golden_record_take_kind(record, value);
    golden_record_take_word(record, key, value);
    return true;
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

static golden_status golden_record_take_all(golden_record *record, char *text, const char **name,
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
            return *name ? GOLDEN_OK
                         : GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "the record has no name");
        if (!golden_record_unescape(value) || !golden_record_take(record, key, value))
            return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "line %zu: the record is damaged", number);
        if (strcmp(key, "name") == 0)
            *name = value;
    }
    return GOLDEN_FAIL(error, GOLDEN_E_SYNTAX, "line %zu: the record is cut short", number);
}

golden_status golden_record_parse(const void *text, size_t nbytes,
                                  const golden_allocator *allocator, golden_record *record,
                                  golden_error *error) {
    memset(record, 0, sizeof *record);
    record->mask_storage.allocator = allocator;
    golden_buffer copy = {.allocator = allocator};
    golden_buffer_append(&copy, text, nbytes);
    golden_buffer_putc(&copy, '\0');
    const char *name = NULL;
    golden_status status = GOLDEN_OK;
    if (copy.failed)
        status = GOLDEN_FAIL_MEMORY(error);
    else
        status = golden_record_take_all(record, (char *)copy.data, &name, error);
    if (status == GOLDEN_OK) {
        record->name = golden_format_string(allocator, "%s", name);
        record->options.masks = (const golden_rect *)(const void *)record->mask_storage.data;
        record->options.nmasks = record->mask_storage.nbytes / sizeof(golden_rect);
        record->options.allocator = allocator;
        if (!record->name || record->mask_storage.failed)
            status = GOLDEN_FAIL_MEMORY(error);
    }
    golden_buffer_free(&copy);
    if (status != GOLDEN_OK)
        golden_record_free(record);
    return status;
}
