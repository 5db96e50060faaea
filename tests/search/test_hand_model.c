// The hand model: what it is taught, and the deals and card odds that follow from its guesses.
#include "search/belief/card_odds.h"
#include "support/nets.h"
#include "support/records.h"
#include <stdlib.h>

#define SAMPLES 4000

// The chance of holding more than so many of each face.
typedef struct {
    double of[KB_MAX_FACES][KB_MAX_COPIES];
} chances;

typedef struct {
    kb_record record;
    const kb_hand_features *hands;
    int seat; // whose hand is guessed
    kb_holding holding;
    kb_hand_odds odds; // made up
    chances exact;
    kb_rng rng;
} ending;

static kb_hand_odds random_odds(kb_rng *rng) {
    kb_hand_odds odds = {0};
    for (int face = 0; face < KB_MAX_FACES; face++)
        for (int copy = 1; copy <= KB_MAX_COPIES; copy++)
            odds.of[face][copy] = odds.of[face][copy - 1] + 3 * kb_rng_unit(rng) - 1.5F;
    return odds;
}

static int list_loose(const kb_holding *holding, int *faces) {
    int count = 0;
    for (int face = 0; face < KB_MAX_FACES; face++)
        for (int i = 0; i < holding->loose[face]; i++)
            faces[count++] = face;
    return count;
}

// Tries every way to deal the loose cards.
static void count_hands(ending *e) {
    int faces[KB_MAX_CARDS], count = list_loose(&e->holding, faces), dealt = 0;
    for (int face = 0; face < KB_MAX_FACES; face++)
        dealt += e->holding.held[face] - e->holding.known[face];
    double total = 0;
    for (uint64_t hand = 0; hand < kb_bit(count); hand++) {
        if (kb_popcount(hand) != dealt)
            continue;
        uint8_t held[KB_MAX_FACES];
        double weight = 1;
        memcpy(held, e->holding.known, sizeof held);
        for (uint64_t rest = hand; rest;)
            held[faces[kb_pop_lowest(&rest)]]++;
        for (int face = 0; face < KB_MAX_FACES; face++)
            weight *= expf(e->odds.of[face][held[face]]);
        total += weight;
        for (int face = 0; face < KB_MAX_FACES; face++)
            for (int copy = 0; copy < held[face]; copy++)
                e->exact.of[face][copy] += weight;
    }
    for (int face = 0; face < KB_MAX_FACES; face++)
        for (int copy = 0; copy < KB_MAX_COPIES; copy++)
            e->exact.of[face][copy] /= total;
}

// Plays on until the loose cards are few enough to count; false if there is no guess by then.
static bool reach_ending(ending *e) {
    e->hands = e->record.setup.game->features->hands;
    for (int loose = KB_MAX_CARDS; loose > 13;) {
        play_randomly(&e->record, &e->rng, 1);
        if (kb_record_turn(&e->record) == KB_NOBODY)
            return false;
        e->seat = (kb_record_turn(&e->record) + 1) % e->record.setup.options.seats;
        e->holding = e->hands->holding(&e->record.state, e->seat);
        loose = list_loose(&e->holding, (int[KB_MAX_CARDS]){0});
    }
    e->odds = random_odds(&e->rng);
    count_hands(e);
    kb_position position = {.state = e->record.state};
    return e->hands->describe(&position, e->seat, false, &(kb_input){0});
}

static void in_endings(int games, int least, void (*check)(ending *e)) {
    static const char *const specs[] = {"doudizhu:bidding=off", "durak"};
    for (int i = 0; i < KB_COUNT(specs); i++) {
        int checked = 0;
        for (uint64_t seed = 0; seed < (uint64_t)games; seed++) {
            ending e = {.record = deal_record(specs[i], seed), .rng = kb_rng_from(seed)};
            if (reach_ending(&e)) {
                check(&e);
                checked++;
            }
            kb_record_free(&e.record);
        }
        assert_true(checked >= least);
    }
}

static void check_slopes(ending *e) {
    float slopes[KB_MAX_OUTPUTS], wanted[KB_MAX_OUTPUTS] = {0};
    kb_hand_slopes(e->hands, &e->record.state, e->seat, &e->odds, slopes);
    for (int face = 0; face < KB_MAX_FACES; face++)
        for (int n = 0, copy = e->holding.known[face]; n < e->holding.loose[face]; n++, copy++)
            wanted[e->hands->output(&e->record.state, face, copy)] =
                (float)e->exact.of[face][copy] - (float)(e->holding.held[face] > copy);
    for (int i = 0; i < KB_MAX_OUTPUTS; i++)
        assert_float_equal(slopes[i], wanted[i], 1e-5);
}

static void slopes_are_chances_less_what_is_held(void **state) {
    (void)state;
    in_endings(30, 16, check_slopes);
}

static void check_samples(ending *e, kb_belief *belief) {
    int counts[KB_MAX_FACES][KB_MAX_COPIES] = {0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        kb_belief_next(belief, 1, &e->rng);
        kb_holding drawn = e->hands->holding(&belief->position.state, e->seat);
        for (int face = 0; face < KB_MAX_FACES; face++)
            for (int copy = 0; copy < drawn.held[face]; copy++)
                counts[face][copy]++;
    }
    for (int face = 0; face < KB_MAX_FACES; face++)
        for (int copy = 0; copy < KB_MAX_COPIES; copy++)
            assert_float_equal((double)counts[face][copy] / SAMPLES, e->exact.of[face][copy], 0.04);
}

// The net is all zeros, and the odds are put in by hand.
static void check_deals(ending *e) {
    static kb_belief belief;
    kb_model model;
    assert_true(kb_model_create(&model, e->record.setup.game, (int[]){32, 16, 16}, &(kb_error){0}));
    kb_evaluator *evaluator = kb_evaluator_new(&model);
    kb_view view = view_of(&e->record, kb_record_turn(&e->record));
    kb_position present = kb_position_of(&view, KB_GOAL_WIN);
    kb_belief_begin(&belief, &view, &present, evaluator);
    assert_true(belief.modelled);
    belief.chain.odds[e->seat] = e->odds;
    check_samples(e, &belief);
    kb_card_odds cards, counted;
    kb_card_odds_of(&belief, &(kb_limits){0}, &cards);
    belief.modelled |= 1U << view.seat; // as with several hands to guess, which are then counted
    kb_card_odds_of(&belief, &(kb_limits){0}, &counted);
    for (int face = 0; face < KB_MAX_FACES; face++) {
        assert_float_equal(cards.of[e->seat][face], e->exact.of[face][0], 1e-4);
        for (int seat = 0; seat < KB_MAX_SEATS; seat++)
            assert_float_equal(counted.of[seat][face], cards.of[seat][face], 0.02);
    }
    kb_view_free(&view);
    free(evaluator);
    kb_model_free(&model);
}

static void deals_and_cards_are_as_likely_as_the_odds_say(void **state) {
    (void)state;
    in_endings(6, 3, check_deals);
}

static double squared_error(const kb_game *game, const kb_state *state, int seat,
                            const kb_hand_odds *odds) {
    float slopes[KB_MAX_OUTPUTS];
    double sum = 0;
    kb_hand_slopes(game->features->hands, state, seat, odds, slopes);
    for (int i = 0; i < KB_MAX_OUTPUTS; i++)
        sum += slopes[i] * slopes[i];
    return sum;
}

static void assert_beats_a_blind_guess(const char *spec, const char *net, double share) {
    kb_model model = shipped_model(spec, net);
    kb_evaluator *evaluator = kb_evaluator_new(&model);
    double guessed = 0, blind = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        kb_record record = deal_record(spec, seed);
        kb_position position = {.state = record.state};
        for (int turn = kb_record_turn(&record); turn != KB_NOBODY;) {
            kb_move moves[KB_MAX_MOVES];
            kb_hand_odds odds;
            int seat = (turn + 1) % record.setup.options.seats;
            if (kb_guess_hand(evaluator, &position, seat, &odds)) {
                guessed += squared_error(model.game, &position.state, seat, &odds);
                blind += squared_error(model.game, &position.state, seat, &(kb_hand_odds){0});
            }
            int count = model.game->rules->moves(&position.state, moves);
            turn =
                kb_position_apply(model.game, &position,
                                  kb_style_choose(evaluator, &position, KB_SOUND, moves, count, 0));
        }
        kb_record_free(&record);
    }
    assert_true(guessed < share * blind);
    free(evaluator);
    kb_model_free(&model);
}

static void the_shipped_hand_models_beat_a_blind_guess(void **state) {
    (void)state;
    assert_beats_a_blind_guess("doudizhu:bidding=off", "doudizhu", 0.9);
    assert_beats_a_blind_guess("durak", "durak-two", 0.9);
    assert_beats_a_blind_guess("durak:players=3", "durak-many", 0.97);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slopes_are_chances_less_what_is_held),
        cmocka_unit_test(deals_and_cards_are_as_likely_as_the_odds_say),
        cmocka_unit_test(the_shipped_hand_models_beat_a_blind_guess),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
