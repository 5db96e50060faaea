// The counter's odds are the shares of the deals that fit the view, by the rules' own moves, and a
// hand's plan can be played.
#include "coach/hint.h"
#include "games/doudizhu/rules/state.h"
#include "games/durak/rules/state.h"
#include "support/claims.h"
#include "support/variants.h"

#define DEALS 300
#define TOLERANCE 0.14 // over four standard errors of the difference
#define MOVES_TRIED 3

static kb_state deals[DEALS]; // the first is the real one

static kb_counter counter_of(const kb_view *view) {
    kb_counter counter;
    assert_true(kb_counter_ask(NULL, view, NULL, &counter, &(kb_error){0}));
    return counter;
}

static void assert_share(float chance, int found) {
    double share = (double)found / DEALS;
    if (fabs(chance - share) > (chance == 0 || chance == 1 ? 0 : TOLERANCE))
        fail_msg("a chance of %.2f for what is so in %.2f", chance, share);
}

static void check_beaten(const kb_game *game, kb_move move, kb_beaten beaten) {
    for (int cheaply = 0; cheaply < 2; cheaply++) {
        int found = 0;
        for (const kb_state *deal = deals; deal < deals + DEALS; deal++)
            found += game->coach->suits ? is_beaten_in_durak(game->rules, deal, move, cheaply)
                                        : is_beaten_in_doudizhu(deal, move, cheaply);
        assert_share(cheaply ? beaten.cheaply : beaten.chance, found);
    }
}

static void check_trumps(int seat, kb_trump_count trumps) {
    double sum = 0;
    for (const kb_state *deal = deals; deal < deals + DEALS; deal++) {
        int held = kb_popcount(durak_of(deal)->hand[seat] & durak_trumps(durak_of(deal)));
        assert_in_range(held, trumps.least, trumps.most);
        sum += held;
    }
    assert_float_equal(trumps.mean, sum / DEALS, 2 * TOLERANCE);
}

// Any bomb beats the red joker, and nothing else does.
static void check_bombs(int seat, kb_bomb_odds odds) {
    int bombs = 0, rockets = 0;
    for (const kb_state *deal = deals; deal < deals + DEALS; deal++) {
        kb_move moves[KB_MAX_MOVES], joker = DDZ_MOVE(DDZ_SOLO, DDZ_RED_JOKER, 1);
        unsigned kinds = 0;
        for (int i = ddz_legal_moves(ddz_of(deal), ddz_of(deal)->hand[seat], joker, moves);
             i-- > 0;)
            kinds |= 1U << ddz_kind_of(moves[i]);
        bombs += (int)(kinds >> DDZ_BOMB & 1);
        rockets += (int)(kinds >> DDZ_ROCKET & 1);
    }
    assert_share(odds.bomb, bombs);
    assert_share(odds.rocket, rockets);
}

static void check_odds(const kb_record *record, kb_rng *rng) {
    const kb_game *game = record->setup.game;
    int seat = kb_record_turn(record);
    if (!game->cards || seat == KB_NOBODY)
        return;
    kb_view view = view_of(record, seat);
    kb_counter counter = counter_of(&view);
    deals[0] = record->state;
    for (int i = 1; i < DEALS; i++) {
        kb_world world;
        kb_view_sample(&view, rng, &world);
        deals[i] = world.state;
    }
    for (int i = 0; i < kb_min(counter.move_count, MOVES_TRIED); i++) {
        int tried = kb_rng_below(rng, counter.move_count);
        check_beaten(game, counter.moves[tried], counter.beaten[tried]);
    }
    for (int other = 0; other < record->setup.options.seats; other++) {
        if (other != seat && game->coach->suits)
            check_trumps(other, counter.trumps[other]);
        else if (other != seat)
            check_bombs(other, counter.bombs[other]);
    }
    kb_view_free(&view);
}

static void the_odds_are_the_shares_of_the_deals_that_fit(void **state) {
    (void)state;
    check_positions(2, 12, check_odds);
}

// Each group is a legal lead from what is left of the hand.
static void check_plan(const kb_record *record, kb_rng *rng) {
    const kb_game *game = record->setup.game;
    int seat = kb_rng_below(rng, record->setup.options.seats);
    if (!game->coach || !game->coach->plan || kb_record_turn(record) == KB_NOBODY)
        return;
    kb_plan plan;
    game->coach->plan(&record->state, seat, &plan);
    kb_state state = record->state;
    ddz_state *s = (ddz_state *)&state;
    int may_keep = ddz_in_bidding(s) ? 0 : ddz_handicap_of(s, seat);
    s->landlord = s->turn = (int8_t)seat;
    s->table = DDZ_PASS;
    s->has_wild = s->wild; // in the bidding none is drawn yet
    s->in_doubling = false;
    for (int i = 0; i < plan.turns; i++) {
        kb_error error = {0};
        if (!game->notation->check_move(&state, plan.groups[i], &(kb_style){0}, &error))
            fail_msg("group %d of the plan: %s", i + 1, error.message);
        s->hand[seat] -= ddz_cards_of(plan.groups[i]);
    }
    uint8_t left[KB_MAX_CARDS];
    assert_int_equal(ddz_faces(s->hand[seat], left), plan.spare_count);
    assert_memory_equal(left, plan.spare, (size_t)plan.spare_count);
    assert_true(plan.spare_count <= may_keep);
}

static void a_plan_plays_the_hand_out(void **state) {
    (void)state;
    check_positions(40, 3, check_plan);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(the_odds_are_the_shares_of_the_deals_that_fit, report_position),
        cmocka_unit_test_teardown(a_plan_plays_the_hand_out, report_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
