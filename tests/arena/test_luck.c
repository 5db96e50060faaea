// The luck of the draws averages nothing, and explains part of a result.
#include "arena/luck.h"
#include "arena/stats.h"
#include "interface/heuristics.h"
#include "support/records.h"
#include <math.h>

static void luck_is_unbiased_and_lowers_the_spread(void **state) {
    (void)state;
    kb_record record = deal_record("durak", 0);
    kb_luck *luck = kb_luck_open(&record.setup, &(kb_host){0}, &(kb_error){0});
    kb_mean lucks = {0}, scores = {0}, adjusted = {0};
    for (uint64_t seed = 0; seed < 400; seed++) {
        kb_record_free(&record);
        record = deal_record("durak", seed);
        kb_rng rng = kb_rng_from(~seed);
        while (kb_record_turn(&record) != KB_NOBODY) {
            kb_move move = record.setup.game->heuristics->policies->choose(&record.state, &rng);
            assert_true(kb_record_play(&record, move, &(kb_style){0}, &(kb_error){0}));
        }
        kb_result result;
        assert_true(kb_record_result(&record, &result, &(kb_error){0}));
        kb_rng same = rng;
        double own = kb_luck_of(luck, &record, 0, &rng);
        assert_float_equal(kb_luck_of(luck, &record, 1, &same), -own, 1e-4);
        kb_mean_add(&lucks, own);
        kb_mean_add(&scores, result.score[0]);
        kb_mean_add(&adjusted, result.score[0] - own);
    }
    assert_true(fabs(kb_mean_value(&lucks)) < 3 * kb_mean_error(&lucks));
    assert_true(kb_mean_error(&adjusted) < 0.95 * kb_mean_error(&scores));
    kb_record_free(&record);
    kb_luck_close(luck);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(luck_is_unbiased_and_lowers_the_spread)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
