// The list of a view's deals, against drawing them at random; and losses in sight, against the
// solver in each.
#include "interface/heuristics.h"
#include "record/worlds.h"
#include "search/belief/card_odds.h"
#include "search/solver/solve.h"
#include "support/records.h"

#define SAMPLES 3000

static kb_worlds worlds;

static bool list_worlds(const kb_view *view, kb_rng *rng) {
    kb_world world;
    kb_view_sample(view, rng, &world);
    return kb_worlds_list(&worlds, view, &world);
}

static double chance_of(const kb_rules *rules, const kb_state *state) {
    double total = 0, own = 0;
    for (int i = 0; i < worlds.count; i++) {
        total += worlds.chances[i];
        own += memcmp(&worlds.states[i], state, rules->state_size) ? 0 : worlds.chances[i];
    }
    return own / total;
}

static void assert_matches_samples(const kb_view *view, kb_rng *rng) {
    const kb_rules *rules = view->seen.setup.game->rules;
    int counts[KB_MAX_WORLDS] = {0};
    for (int sample = 0; sample < SAMPLES; sample++) {
        kb_world world;
        kb_view_sample(view, rng, &world);
        assert_true(chance_of(rules, &world.state) > 0);
        for (int i = 0; i < worlds.count; i++)
            counts[i] += memcmp(&worlds.states[i], &world.state, rules->state_size) == 0;
    }
    for (int i = 0; i < worlds.count; i++)
        assert_float_equal((double)counts[i] / SAMPLES, chance_of(rules, &worlds.states[i]), 0.035);
}

static void assert_matches_blind_odds(const kb_view *view) {
    const kb_setup *setup = &view->seen.setup;
    kb_card_odds odds, wanted = {0};
    double total = 0;
    for (int i = 0; i < worlds.count; i++)
        total += worlds.chances[i];
    for (int i = 0; i < worlds.count; i++) {
        for (int seat = 0; seat < setup->options.seats; seat++) {
            uint8_t faces[KB_MAX_CARDS];
            for (int n = setup->game->cards->hand(&worlds.states[i], seat, faces); n-- > 0;)
                if (n == 0 || faces[n] != faces[n - 1])
                    wanted.of[seat][faces[n]] += (float)(worlds.chances[i] / total);
        }
    }
    kb_blind_card_odds(view, &odds);
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        for (int face = 0; face < KB_MAX_FACES; face++)
            assert_float_equal(odds.of[seat][face], wanted.of[seat][face], 1e-4);
}

// Returns whether a few deals fit.
static bool check_view(const kb_record *record, kb_rng *rng) {
    kb_view view = view_of(record, kb_record_turn(record));
    bool few = list_worlds(&view, rng) && worlds.count > 1;
    if (few) {
        assert_matches_samples(&view, rng);
        assert_matches_blind_odds(&view);
    }
    kb_view_free(&view);
    return few;
}

static void lists_every_deal_with_its_chance(void **state) {
    (void)state;
    static const char *const specs[] = {"durak", "durak:players=3,cards=24",
                                        "doudizhu:bidding=off"};
    for (int i = 0; i < KB_COUNT(specs); i++) {
        int checked = 0;
        for (uint64_t seed = 0; checked < 3; seed++) {
            kb_rng rng = kb_rng_from(seed);
            kb_record record = deal_record(specs[i], seed);
            while (kb_record_turn(&record) != KB_NOBODY && !check_view(&record, &rng))
                play_randomly(&record, &rng, 1);
            checked += kb_record_turn(&record) != KB_NOBODY;
            kb_record_free(&record);
        }
    }
}

static void keeps_a_trump_that_is_known_only_by_its_suit(void **state) {
    (void)state;
    kb_rng rng = kb_rng_from(1);
    kb_record record = read_record(
        "game: durak:cards=24; trump: H; hand1: 9S 10S JS QS KS AS; hand2: ?3; deck: ?2; turn: 1;"
        "discard: 9D 10D JD QD KD AD 9C 10C JC 9H 10H JH QH");
    assert_true(check_view(&record, &rng));
    assert_int_equal(worlds.count, 2 * 4);
    kb_record_free(&record);
}

// Returns how many of the mover's moves are sure losses.
static int check_losses(const kb_game *game, const kb_state *now, kb_solver *solver, kb_rng *rng) {
    kb_move moves[KB_MAX_MOVES];
    int turn = game->rules->turn(now), lost = 0;
    for (int i = game->rules->moves(now, moves); i-- > 0;) {
        bool sure = game->heuristics->sure_loss(now, moves[i]);
        lost += sure;
        for (int tries = sure ? 4 : 1; tries > 0; tries--) {
            kb_state world = *now;
            game->hidden->redeal(&world, turn, rng);
            assert_int_equal(game->heuristics->sure_loss(&world, moves[i]), sure);
            game->rules->apply(&world, moves[i]);
            kb_solver_begin(solver, &(kb_limits){0});
            assert_true(!sure || kb_solve(solver, &world, turn) == KB_LOSS);
        }
    }
    return lost;
}

static void sure_losses_are_lost_in_every_world(void **state) {
    (void)state;
    static const char *const specs[] = {"doudizhu:bidding=off", "doudizhu:bidding=off,kickers=any",
                                        "doudizhu:bidding=off,ban=trio-solo"};
    int lost = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        kb_record record = deal_record(specs[seed % 3], seed);
        const kb_game *game = record.setup.game;
        kb_solver *solver = kb_solver_open(&record.setup, 1 << 20, &(kb_error){0});
        kb_rng rng = kb_rng_from(seed);
        kb_state now = record.state;
        while (game->heuristics->playout(&now, &rng, 1) != KB_NOBODY)
            lost += check_losses(game, &now, solver, &rng);
        kb_solver_close(solver);
        kb_record_free(&record);
    }
    assert_true(lost > 50);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lists_every_deal_with_its_chance),
        cmocka_unit_test(keeps_a_trump_that_is_known_only_by_its_suit),
        cmocka_unit_test(sure_losses_are_lost_in_every_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
