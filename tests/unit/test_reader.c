// The reader: what it is taught, and the deals that are drawn by its odds.
#include "search/belief.h"
#include "support/nets.h"
#include "support/records.h"
#include "train/reading.h"
#include <stdlib.h>

#define SAMPLES 4000

static kb_hand_odds random_odds(kb_rng *rng) {
    kb_hand_odds odds = {0};
    for (int face = 0; face < KB_READ_FACES; face++)
        for (int copy = 1; copy <= KB_READ_COPIES; copy++)
            odds.of[face][copy] = odds.of[face][copy - 1] + 3 * kb_rng_unit(rng) - 1.5F;
    return odds;
}

// The chance of holding each copy, by trying every way to deal the loose cards.
static void count_hands(const kb_holding *holding, const kb_hand_odds *odds, double *chances) {
    int faces[KB_MAX_CARDS], count = 0, dealt = 0;
    for (int face = 0; face < KB_READ_FACES; face++) {
        dealt += holding->held[face] - holding->known[face];
        for (int i = 0; i < holding->loose[face]; i++)
            faces[count++] = face;
    }
    double total = 0;
    memset(chances, 0, KB_MAX_OUTPUTS * sizeof *chances);
    for (uint64_t hand = 0; hand < kb_bit(count); hand++) {
        if (kb_popcount(hand) != dealt)
            continue;
        uint8_t held[KB_READ_FACES];
        double weight = 1;
        memcpy(held, holding->known, sizeof held);
        for (uint64_t rest = hand; rest;)
            held[faces[kb_pop_lowest(&rest)]]++;
        for (int face = 0; face < KB_READ_FACES; face++)
            weight *= expf(odds->of[face][held[face]]);
        total += weight;
        for (int face = 0; face < KB_READ_FACES; face++)
            for (int copy = 1; copy <= held[face]; copy++)
                chances[kb_reader_output(face, copy)] += weight;
    }
    for (int i = 0; i < KB_MAX_OUTPUTS; i++)
        chances[i] /= total;
}

// Plays on until the two other hands are short enough to count; false if the game ends first.
static bool reach_ending(kb_record *record, kb_rng *rng, kb_holding *holding) {
    for (int loose = KB_MAX_CARDS; loose > 13;) {
        play_randomly(record, rng, 1);
        if (kb_record_turn(record) == KB_NOBODY)
            return false;
        *holding = record->setup.game->features->reading->holding(&record->state);
        loose = 0;
        for (int face = 0; face < KB_READ_FACES; face++)
            loose += holding->loose[face];
    }
    return true;
}

typedef void check(const kb_record *record, const kb_holding *holding, kb_rng *rng);

static void in_endings(int games, int least, check *one) {
    int checked = 0;
    for (int seed = 0; seed < games; seed++) {
        kb_rng rng = kb_rng_from((uint64_t)seed);
        kb_record record = deal_record("doudizhu:bidding=off", (uint64_t)seed);
        kb_holding holding;
        if (reach_ending(&record, &rng, &holding)) {
            one(&record, &holding, &rng);
            checked++;
        }
        kb_record_free(&record);
    }
    assert_true(checked >= least);
}

static void check_slopes(const kb_record *record, const kb_holding *holding, kb_rng *rng) {
    (void)record;
    kb_hand_odds odds = random_odds(rng);
    float slopes[KB_MAX_OUTPUTS];
    double chances[KB_MAX_OUTPUTS];
    kb_reading_slopes(holding, &odds, slopes);
    count_hands(holding, &odds, chances);
    for (int i = 0; i < KB_MAX_OUTPUTS; i++) {
        bool held = holding->held[i % KB_READ_FACES] > i / KB_READ_FACES;
        assert_float_equal(slopes[i], chances[i] - held, 1e-5);
    }
}

static void slopes_are_chances_less_what_is_held(void **state) {
    (void)state;
    in_endings(30, 16, check_slopes);
}

// The net is all zeros, and the odds are put in by hand. With no clues every seat stays sound.
static void check_deals(const kb_record *record, const kb_holding *holding, kb_rng *rng) {
    static kb_belief belief;
    kb_model model;
    assert_true(kb_model_create(&model, record->setup.game, (int[]){32, 16, 16}, &(kb_error){0}));
    kb_judge *judge = kb_judge_new(&model);
    kb_view view = view_of(record, kb_record_turn(record));
    kb_position present = kb_position_of(&view, KB_GOAL_WIN);
    kb_belief_begin(&belief, &view, &present, judge, rng);
    assert_true(belief.read);
    belief.reads.odds[0] = random_odds(rng);
    belief.clue_count = 0;
    int counts[KB_MAX_OUTPUTS] = {0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        kb_belief_next(&belief, rng);
        kb_holding drawn = record->setup.game->features->reading->holding(&belief.position.state);
        for (int i = 0; i < KB_MAX_OUTPUTS; i++)
            counts[i] += drawn.held[i % KB_READ_FACES] > i / KB_READ_FACES;
    }
    double chances[KB_MAX_OUTPUTS];
    count_hands(holding, &belief.reads.odds[0], chances);
    for (int i = 0; i < KB_MAX_OUTPUTS; i++)
        assert_float_equal((double)counts[i] / SAMPLES, chances[i], 0.04);
    kb_view_free(&view);
    free(judge);
    kb_model_free(&model);
}

static void deals_are_as_likely_as_the_odds_say(void **state) {
    (void)state;
    in_endings(6, 3, check_deals);
}

static double squared_error(const kb_holding *holding, const kb_hand_odds *odds) {
    float slopes[KB_MAX_OUTPUTS];
    double sum = 0;
    kb_reading_slopes(holding, odds, slopes);
    for (int i = 0; i < KB_MAX_OUTPUTS; i++)
        sum += slopes[i] * slopes[i];
    return sum;
}

static void the_shipped_reader_beats_a_blind_guess(void **state) {
    (void)state;
    kb_model model = shipped_model("doudizhu", "doudizhu");
    kb_judge *judge = kb_judge_new(&model);
    double read = 0, blind = 0;
    for (uint64_t seed = 0; seed < 30; seed++) {
        kb_record record = deal_record("doudizhu:bidding=off", seed);
        kb_position position = {.state = record.state};
        for (int turn = 0; turn != KB_NOBODY;) {
            kb_move moves[KB_MAX_MOVES];
            kb_hand_odds odds;
            kb_holding holding = model.game->features->reading->holding(&position.state);
            int count = model.game->rules->moves(&position.state, moves);
            assert_true(kb_read_hand(judge, &position, &odds));
            read += squared_error(&holding, &odds);
            blind += squared_error(&holding, &(kb_hand_odds){0});
            turn = kb_position_apply(model.game, &position,
                                     kb_style_choose(judge, &position, KB_SOUND, moves, count, 0));
        }
        kb_record_free(&record);
    }
    assert_true(read < 0.9 * blind);
    free(judge);
    kb_model_free(&model);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slopes_are_chances_less_what_is_held),
        cmocka_unit_test(deals_are_as_likely_as_the_odds_say),
        cmocka_unit_test(the_shipped_reader_beats_a_blind_guess),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
