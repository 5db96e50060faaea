// The card counter agrees with the real deal, and tells nothing that the seat cannot know.
#include "coach/counter.h"
#include "support/variants.h"

static kb_counter counter_of(const kb_record *record, int seat, const kb_advice *advice) {
    kb_view view = view_of(record, seat);
    kb_counter counter;
    kb_counter_of(&view, advice, &counter);
    kb_view_free(&view);
    return counter;
}

static void check_position(const kb_record *record, kb_rng *rng) {
    const kb_cards *cards = record->setup.game->cards;
    int viewer = kb_rng_below(rng, record->setup.options.seats);
    if (!cards)
        return;
    kb_counter counter = counter_of(record, viewer, NULL);
    int others[KB_MAX_FACES] = {0};
    for (int seat = 0; seat < record->setup.options.seats; seat++) {
        uint8_t faces[KB_MAX_CARDS], held[KB_MAX_FACES] = {0};
        for (int i = seat == viewer ? 0 : cards->hand(&record->state, seat, faces); i-- > 0;)
            held[faces[i]]++;
        for (int face = 0; face < KB_MAX_FACES; face++) {
            float chance = counter.chance[seat][face];
            assert_true(counter.known[seat][face] <= held[face]);
            assert_true(held[face] ? chance > 0 && chance <= 1 : chance >= 0 && chance < 1);
            others[face] += held[face];
        }
    }
    for (int face = 0; face < KB_MAX_FACES; face++)
        assert_true(others[face] <= counter.out[face]);
    kb_record other = shuffle_unseen(record, viewer, rng);
    kb_counter same = counter_of(&other, viewer, NULL);
    assert_memory_equal(&counter, &same, sizeof counter);
    kb_record_free(&other);
}

static void it_fits_the_deal_and_every_other_that_looks_alike(void **state) {
    (void)state;
    check_positions(3, 5, check_position);
}

static void a_belief_never_makes_a_guess_a_certainty(void **state) {
    (void)state;
    kb_record record =
        read_record("game: doudizhu; hand1: 3333; hand2: B ?; hand3: ?2; landlord: 1");
    enum { THREE, FOUR, FIVE, BLACK_JOKER = 13 };
    static kb_advice advice = {.has_cards = true};
    advice.cards.of[1][FOUR] = 0.9999F;
    advice.cards.of[1][FIVE] = 0.0001F;
    advice.cards.of[1][BLACK_JOKER] = 1;
    kb_counter counter = counter_of(&record, 0, &advice);
    assert_true(counter.chance[1][THREE] == 0 && counter.chance[1][BLACK_JOKER] == 1);
    assert_true(counter.chance[1][FOUR] > 0.9 && counter.chance[1][FOUR] < 0.995);
    assert_true(counter.chance[1][FIVE] > 0.005 && counter.chance[1][FIVE] < 0.05);
    // Without one, the seat's one unseen card is any of the 49.
    assert_float_equal(counter_of(&record, 0, NULL).chance[1][FOUR], 4.0 / 49, 1e-6);
    kb_record_free(&record);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(it_fits_the_deal_and_every_other_that_looks_alike,
                                  report_position),
        cmocka_unit_test(a_belief_never_makes_a_guess_a_certainty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
