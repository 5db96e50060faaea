#include "arena/match.h"
#include "games/registry.h"
#include "support/records.h"

#define DEALS 3000

static bool note_order(void *context, const kb_tally *tally, const kb_outcome *outcomes,
                       kb_error *error) {
    uint64_t *order = context;
    *order = kb_mix(*order + (uint64_t)outcomes[0].record.count);
    return tally->score.count < DEALS || kb_fail(error, "enough");
}

static void deals_are_counted_in_order_until_a_failure(void **state) {
    (void)state;
    kb_tally tallies[2];
    uint64_t orders[2] = {0};
    for (int i = 0; i < 2; i++) {
        kb_error error = {0};
        kb_match match = {.specs = {"random", "random"},
                          .deals = 2 * DEALS,
                          .threads = i ? 4 : 1,
                          .counted = note_order,
                          .context = &orders[i]};
        assert_true(kb_setup_from_spec("tictactoe", &match.setup, &error));
        assert_false(kb_match_play(&match, &tallies[i], &error));
        assert_string_equal(error.message, "enough");
        assert_int_equal(tallies[i].score.count, DEALS);
        kb_tally_free(&tallies[i]);
    }
    assert_int_equal(orders[0], orders[1]);
    assert_true(tallies[0].score.squares == tallies[1].score.squares);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deals_are_counted_in_order_until_a_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
