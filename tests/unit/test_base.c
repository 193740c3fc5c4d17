/* Errors, allocation, buffers, byte order and text. */
#include "base/bytes.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "support/allocator.h"
#include "support/test.h"

#include <stdlib.h>

static bool is_utf8(const char *text) {
    for (size_t length; *text; text += length) {
        length = golden_utf8_length((const uint8_t *)text, strlen(text));
        if (length == 0)
            return false;
    }
    return true;
}

static void each_status_has_a_code_of_its_own(void) {
    for (int i = 0; i < GOLDEN_STATUS_COUNT; i++)
        for (int j = i + 1; j <= GOLDEN_STATUS_COUNT; j++)
            CHECK(strcmp(golden_status_code((golden_status)i),
                         golden_status_code((golden_status)j)) != 0);
    CHECK_TEXT(golden_status_code(GOLDEN_E_CRC), "bad-crc");
    CHECK_TEXT(golden_status_code(GOLDEN_STATUS_COUNT), "unknown");
}

static void a_long_message_loses_its_middle_between_characters_and_keeps_its_cause(void) {
    static const size_t counts[] = {1, 337, 338, 339, 1300};
    for (size_t i = 0; i < 3 * GOLDEN_COUNT(counts); i++) {
        golden_buffer name = {0};
        golden_buffer_append(&name, "ab", i % 3);
        for (size_t n = 0; n < counts[i / 3]; n++)
            golden_buffer_puts(&name, "\xe2\x82\xac");
        golden_buffer_append(&name, "yz", i % 3);
        test_context("a name of %zu bytes", name.nbytes);
        golden_error errors[2];
        CHECK_EQ(GOLDEN_FAIL(&errors[0], GOLDEN_E_CRC, "the cause"), GOLDEN_E_CRC);
        golden_error_prefix(&errors[0], golden_buffer_text(&name));
        golden_error_set(&errors[1], GOLDEN_E_CRC, "%s: the cause", golden_buffer_text(&name));
        for (size_t n = 0; n < 2; n++) {
            const char *message = errors[n].message;
            CHECK_TEXT(message + strlen(message) - 11, ": the cause");
            CHECK(errors[n].status == GOLDEN_E_CRC && is_utf8(message) &&
                  memcmp(message, name.data, 3) == 0);
            CHECK_EQ(strstr(message, "...") != NULL, name.nbytes + 11 >= GOLDEN_MESSAGE_MAX);
        }
        golden_buffer_free(&name);
    }
}

static void a_repeated_warning_and_one_past_the_last_slot_are_dropped(void) {
    golden_warnings warnings = {0};
    for (int i = 0; i < 4 * GOLDEN_WARNINGS_MAX; i++)
        golden_warn(&warnings, "warning %d", i / 2);
    golden_warn(NULL, "to nobody");
    CHECK_EQ(warnings.count, GOLDEN_WARNINGS_MAX);
    CHECK_TEXT(warnings.text[1], "warning 1");
}

static void a_size_that_overflows_never_reaches_the_allocator(void) {
    test_heap heap = {0};
    const golden_allocator allocator = test_heap_allocator(&heap);
    CHECK(!golden_allocate(&allocator, (uint64_t)1 << 61, 8));
    CHECK(!golden_allocate(&allocator, (uint64_t)PTRDIFF_MAX + 1, 1));
    CHECK(!golden_allocate_zeroed(&allocator, 3, SIZE_MAX / 2));
    golden_buffer buffer = {.allocator = &allocator};
    CHECK(!golden_buffer_reserve(&buffer, SIZE_MAX) && buffer.failed);
    CHECK_EQ(heap.ncalls, 0);
}

static void blocks_come_from_the_allocator_and_go_back_to_it(void) {
    test_heap heap = {.failing_call = 4};
    const golden_allocator allocator = test_heap_allocator(&heap);
    uint8_t *zeroed = golden_allocate_zeroed(&allocator, 3, 2),
            *empty = golden_allocate(&allocator, 0, 8);
    char *text = golden_format_string(&allocator, "%s-%d", "a", 12);
    CHECK(zeroed && memcmp(zeroed, "\0\0\0\0\0", 6) == 0 && empty);
    CHECK_TEXT(text, "a-12");
    CHECK(!golden_format_string(&allocator, "%d", 4));
    golden_release(&allocator, zeroed);
    golden_release(&allocator, empty);
    golden_release(&allocator, text);
    golden_release(&allocator, NULL);
    golden_bytes_free(NULL);
    golden_image_free(NULL);
    CHECK_EQ(heap.nlive, 0);
}

static void a_buffer_keeps_its_bytes_and_a_nul_as_it_grows_by_doubling(void) {
    test_heap heap = {0};
    const golden_allocator allocator = test_heap_allocator(&heap);
    golden_buffer buffer = {.allocator = &allocator};
    CHECK_TEXT(golden_buffer_text(&buffer), "");
    for (int width = 1; width <= 600; width++) {
        const size_t before = buffer.nbytes;
        golden_buffer_printf(&buffer, "%*c", width, 'x');
        CHECK_EQ(strspn(golden_buffer_text(&buffer) + before, " "), width - 1);
        CHECK_EQ(strlen(golden_buffer_text(&buffer)), width * (width + 1) / 2);
        CHECK_EQ(buffer.nbytes, width * (width + 1) / 2);
    }
    CHECK(heap.ncalls < 16);
    golden_buffer_resize(&buffer, 3);
    golden_bytes bytes = golden_buffer_take(&buffer);
    CHECK(bytes.nbytes == 3 && !buffer.data && buffer.allocator == &allocator);
    CHECK_TEXT((const char *)bytes.data, "x x");
    golden_bytes_free(&bytes);
    CHECK(heap.nlive == 0 && !bytes.data);
}

static void a_buffer_that_has_failed_stays_failed_and_loses_nothing(void) {
    test_heap heap = {.failing_call = 2};
    const golden_allocator allocator = test_heap_allocator(&heap);
    golden_buffer buffer = {.allocator = &allocator};
    const golden_sink sink = golden_buffer_sink(&buffer);
    CHECK_EQ(sink.write(sink.context, "kept", 4, NULL), GOLDEN_OK);
    golden_buffer_printf(&buffer, "%9999c", 'x');
    CHECK_EQ(sink.write(sink.context, "!", 1, NULL), GOLDEN_E_MEMORY);
    CHECK_TEXT(golden_buffer_text(&buffer), "kept");
    golden_buffer_free(&buffer);
    CHECK(heap.nlive == 0 && !buffer.failed);
}

static void loads_and_stores_keep_their_byte_order_at_any_alignment(void) {
    uint8_t bytes[9] = {0};
    golden_store_le64(bytes + 1, UINT64_C(0x8807060504030281));
    CHECK(memcmp(bytes, "\0\x81\2\3\4\5\6\7\x88", 9) == 0);
    CHECK(golden_load_le64(bytes + 1) == UINT64_C(0x8807060504030281));
    CHECK_EQ(golden_load_le32(bytes + 5), 0x88070605);
    CHECK_EQ(golden_load_be32(bytes + 1), 0x81020304);
    CHECK_EQ(golden_load_be16(bytes + 1), 0x8102);
    golden_store_be32(bytes + 1, 0xf1020304);
    CHECK(memcmp(bytes, "\0\xf1\2\3\4\5", 6) == 0);
    for (unsigned bit = 0; bit < 64; bit++)
        CHECK(golden_lowest_bit(UINT64_MAX << bit) == bit &&
              golden_highest_bit(UINT64_MAX >> bit) == 63 - bit);
}

static void a_count_is_read_up_to_its_maximum_and_printed_in_threes(void) {
    uint64_t value = 0;
    CHECK(golden_parse_count("18446744073709551615", UINT64_MAX, &value) && value == UINT64_MAX);
    CHECK(!golden_parse_count("18446744073709551616", UINT64_MAX, &value));
    CHECK(golden_parse_count("5", 5, &value) && !golden_parse_count("6", 5, &value) && value == 5);
    const char *text = "12:x";
    CHECK(golden_scan_count(&text, 99, &value) && value == 12 &&
          !golden_scan_count(&text, 99, &value));
    CHECK_TEXT(text, ":x");
    CHECK_TEXT(golden_grouped(0).text, "0");
    CHECK_TEXT(golden_grouped(999).text, "999");
    CHECK_TEXT(golden_grouped(1000).text, "1,000");
    CHECK_TEXT(golden_grouped(UINT64_MAX).text, "18,446,744,073,709,551,615");
}

/* The table of well-formed sequences in RFC 3629, by their first two bytes. */
static void only_well_formed_utf8_has_a_length(void) {
    for (unsigned i = 0; i < 256 * 256; i++) {
        uint8_t text[4] = {(uint8_t)(i >> 8), (uint8_t)i, 0x80, 0xbf};
        const unsigned first = text[0];
        const unsigned low = first == 0xe0 ? 0xa0 : first == 0xf0 ? 0x90 : 0x80;
        const unsigned high = first == 0xed ? 0x9f : first == 0xf4 ? 0x8f : 0xbf;
        const bool formed = first >= 0xc2 && first <= 0xf4 && text[1] >= low && text[1] <= high;
        const size_t length = first < 0x80 ? 1
                              : formed     ? 2U + (first >= 0xe0) + (first >= 0xf0)
                                           : 0;
        CHECK_EQ(golden_utf8_length(text, 4), length);
        if (length) {
            CHECK_EQ(golden_utf8_length(text, length - 1), 0);
            text[length - 1] = 0xc0;
            CHECK_EQ(golden_utf8_length(text, 4), 0);
        }
    }
}

static void check_escape(void (*put)(golden_buffer *, const char *), const char *text,
                         const char *wanted) {
    golden_buffer out = {0};
    put(&out, text);
    CHECK_TEXT(golden_buffer_text(&out), wanted);
    golden_buffer_free(&out);
}

static void text_is_escaped_for_json_a_shell_and_a_terminal(void) {
    check_escape(golden_put_json_string, "a\"\\\n\t\x7f\xc3\xa9\xc3",
                 "\"a\\\"\\\\\\n\\u0009\\u007f\xc3\xa9\\ufffd\"");
    check_escape(golden_put_shell_word, "ui/a-1.png", "ui/a-1.png");
    check_escape(golden_put_shell_word, "", "''");
    check_escape(golden_put_shell_word, "it's $x*", "'it'\\''s $x*'");
    check_escape(golden_put_shell_word, "~a", "'~a'");
    check_escape(golden_put_printable, "\033[0m\n\xc3\xa9\xff\xc2\x9b\xc2\xa0",
                 "\\x1b[0m\\x0a\xc3\xa9\\xff\\xc2\\x9b\xc2\xa0");
}

int main(void) {
    RUN(each_status_has_a_code_of_its_own);
    RUN(a_long_message_loses_its_middle_between_characters_and_keeps_its_cause);
    RUN(a_repeated_warning_and_one_past_the_last_slot_are_dropped);
    RUN(a_size_that_overflows_never_reaches_the_allocator);
    RUN(blocks_come_from_the_allocator_and_go_back_to_it);
    RUN(a_buffer_keeps_its_bytes_and_a_nul_as_it_grows_by_doubling);
    RUN(a_buffer_that_has_failed_stays_failed_and_loses_nothing);
    RUN(loads_and_stores_keep_their_byte_order_at_any_alignment);
    RUN(a_count_is_read_up_to_its_maximum_and_printed_in_threes);
    RUN(only_well_formed_utf8_has_a_length);
    RUN(text_is_escaped_for_json_a_shell_and_a_terminal);
    return test_finish();
}
