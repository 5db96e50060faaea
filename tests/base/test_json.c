// JSON is read as jansson reads it, though jansson never sees a decimal point.
#include "base/json.h"
#include "support/records.h"

static void check_same(const char *text, size_t flags) {
    json_error_t expected_why, why;
    json_t *expected = json_loads(text, flags, &expected_why);
    json_t *value = kb_json_parse(text, strlen(text), flags, &why);
    if (!expected != !value || (value && !json_equal(value, expected)))
        fail_msg("%s is read otherwise", text);
    json_decref(expected);
    json_decref(value);
}

static void numbers_keep_their_values(void **state) {
    (void)state;
    static const char *const texts[] = {
        "[1.5, -0.05, 0.0, -0.000, 10.010, 0.1, 1500.25e-2, 1.5E+3, 2e2, 7, 0.30000000000000004]",
        "{\"1.5\": \"a \\\" 2.5 \\\\\", \"b\": 3.25}",
        "[1.7976931348623157e308, 4.9e-324, 1.0e-99999999999999, 0.0e99999999999]",
        "[1.0e99999999999999]",
    };
    for (int i = 0; i < KB_COUNT(texts); i++)
        check_same(texts[i], 0);
}

static void any_run_of_a_numbers_characters_is_read_alike(void **state) {
    (void)state;
    static const char characters[] = "00159..eE-+,\"\\";
    kb_rng rng = kb_rng_from(1);
    for (int round = 0; round < 100000; round++) {
        char text[12] = "[";
        int length = 1 + kb_rng_below(&rng, 8);
        for (int i = 1; i <= length; i++)
            text[i] = characters[kb_rng_below(&rng, sizeof characters - 1)];
        text[length + 1] = ']';
        check_same(text, 0);
    }
}

static void positions_are_those_of_the_text(void **state) {
    (void)state;
    static const char broken[] = "[0.125, 1.5, \"x.y\", oops]", followed[] = "[0.125, 1.5] 2.5";
    json_error_t why;
    assert_null(kb_json_parse(broken, strlen(broken), 0, &why));
    assert_string_equal(broken + why.position, "]");
    json_decref(kb_json_parse(followed, strlen(followed), JSON_DISABLE_EOF_CHECK, &why));
    assert_string_equal(followed + why.position, " 2.5");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_keep_their_values),
        cmocka_unit_test(any_run_of_a_numbers_characters_is_read_alike),
        cmocka_unit_test(positions_are_those_of_the_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
