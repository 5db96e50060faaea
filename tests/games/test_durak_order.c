// Durak under random house rules, with events in any order, against an independent referee.
#include "interface/display.h"
#include "support/durak_referee.h"
#include "support/records.h"
#include <stdio.h>

static const kb_style plain = {0};

static referee_rules random_rules(kb_rng *rng) {
    referee_rules rules = {.seats = 2 + kb_rng_below(rng, 5)};
    int throwers = kb_rng_below(rng, 4);
    rules.limit = kb_rng_below(rng, 3) ? 6 : 1 + kb_rng_below(rng, 8);
    rules.first_limit = 2 + kb_rng_below(rng, 5);
    rules.free_order = kb_rng_below(rng, 4);
    rules.teams = (rules.seats == 4 || rules.seats == 6) && kb_rng_below(rng, 4);
    rules.transfer = kb_rng_below(rng, 2);
    rules.show = rules.transfer && kb_rng_below(rng, 3);
    rules.no_draws = kb_rng_below(rng, 2);
    rules.neighbours_only = throwers == 0;
    rules.leader_only = throwers == 1;
    return rules;
}

static const char *on(bool flag) {
    return flag ? "on" : "off";
}

static kb_record deal_under(referee_rules rules, uint64_t seed) {
    char spec[200];
    snprintf(spec, sizeof spec,
             "durak:players=%d,limit=%d,first_limit=%d,order=%s,teams=%s,transfer=%s,show=%s,"
             "draws=%s,throw=%s",
             rules.seats, rules.limit, rules.first_limit, rules.free_order ? "free" : "strict",
             on(rules.teams), on(rules.transfer), on(rules.show), on(!rules.no_draws),
             rules.neighbours_only ? "neighbors"
             : rules.leader_only   ? "leader"
                                   : "all");
    return deal_record(spec, seed);
}

static referee referee_for(referee_rules rules, const kb_record *record) {
    const kb_deal *deal = &record->setup.deal;
    referee r = {.rules = rules, .lead_seat = kb_record_turn(record)};
    for (int slot = 0; slot < deal->size; slot++) {
        bool in_deck = deal->place[slot] == KB_IN_DECK;
        pile_add(in_deck ? &r.deck : &r.hands[deal->place[slot]], deal->face[slot]);
        r.trump = deal->shown >> slot & 1 ? deal->face[slot] % 4 : r.trump;
    }
    return r;
}

static void check_seat(const referee *r, const kb_record *record, int seat) {
    static referee_move expected[REFEREE_MOVES];
    const kb_game *game = record->setup.game;
    kb_move listed[KB_MAX_MOVES], move;
    int count = referee_moves(r, seat, expected);
    assert_int_equal(game->cards->hand(&record->state, seat, (uint8_t[KB_MAX_CARDS]){0}),
                     r->hands[seat].count);
    assert_int_equal(kb_is_actor(game->rules, &record->state, seat), referee_may_act(r, seat));
    assert_int_equal(kb_moves_of(game->rules, &record->state, seat, listed), count);
    for (int i = 0; i < count; i++) {
        char typed[64];
        kb_error error = {0};
        snprintf(typed, sizeof typed, "@%d %s", seat + 1, expected[i].text);
        if (!kb_record_read_move_by(record, seat, typed, &plain, &move, &error))
            fail_msg("%s: %s", typed, error.message);
        assert_true(kb_find_move(listed, count, move) >= 0);
    }
}

// What any seat might send at any moment is accepted only if it is listed.
static void try_stray_move(const kb_record *record, kb_rng *rng) {
    static const char *const words[] = {"", "", "transfer ", "show ", "take", "done"};
    const kb_game *game = record->setup.game;
    int seat = kb_rng_below(rng, record->setup.options.seats);
    int word = kb_rng_below(rng, KB_COUNT(words));
    uint8_t hand[KB_MAX_CARDS];
    int held = game->cards->hand(&record->state, seat, hand);
    kb_text typed = {0};
    kb_move listed[KB_MAX_MOVES], move;
    kb_text_add(&typed, "@%d %s", seat + 1, words[word]);
    if (held && word < 4)
        game->notation->write_card(hand[kb_rng_below(rng, held)], &plain, &typed);
    int count = kb_moves_of(game->rules, &record->state, seat, listed);
    if (kb_record_read_move_by(record, seat, typed.chars, &plain, &move, &(kb_error){0}))
        assert_true(kb_find_move(listed, count, move) >= 0);
    kb_text_free(&typed);
}

static void check_end(const referee *r, const kb_record *record) {
    kb_result result;
    assert_true(kb_record_result(record, &result, &(kb_error){0}));
    for (int seat = 0; seat < r->rules.seats; seat++)
        assert_true(result.score[seat] == r->scores[seat]);
    json_t *fields = record->setup.game->display->describe(&record->state, KB_NOBODY);
    json_t *places = json_array();
    for (int bout = 1; bout <= r->bouts + 1; bout++) { // those who stayed in come last
        json_t *group = json_array();
        for (int seat = 0; seat < r->rules.seats; seat++)
            if (r->went_out[seat] == bout % (r->bouts + 1))
                json_array_append_new(group, json_integer(seat + 1));
        if (json_array_size(group))
            json_array_append(places, group);
        json_decref(group);
    }
    assert_true(json_equal(json_object_get(fields, "places"), places));
    assert_int_equal(json_integer_value(json_object_get(fields, "epaulettes")), r->epaulettes);
    json_decref(places);
    json_decref(fields);
}

// Random defenders take so often that few games would end with a cover.
static void play_any_event(referee *r, kb_record *record, kb_rng *rng) {
    static referee_move moves[REFEREE_MOVES];
    int seat, count;
    do {
        seat = kb_rng_below(rng, r->rules.seats);
        count = referee_moves(r, seat, moves);
    } while (!count);
    const referee_move *move = &moves[kb_rng_below(rng, count)];
    if (move->kind == TAKE && kb_rng_below(rng, 4))
        move = moves;
    assert_true(kb_record_play_typed(record, seat, move->text, &plain, &(kb_error){0}));
    referee_play(r, seat, move);
}

static void any_order_of_events_agrees_with_the_referee(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(1);
    int out_of_turn = 0, draws = 0, epaulettes = 0, games = REPEATS(500);
    for (int seed = 0; seed < games; seed++) {
        referee_rules rules = random_rules(&rng);
        kb_record record = deal_under(rules, (uint64_t)seed);
        referee r = referee_for(rules, &record);
        while (!r.over) {
            assert_int_equal(kb_record_turn(&record), referee_turn(&r));
            for (int seat = 0; seat < rules.seats; seat++)
                check_seat(&r, &record, seat);
            try_stray_move(&record, &rng);
            play_any_event(&r, &record, &rng);
            out_of_turn += kb_out_of_turn(record.setup.game->rules, record.moves[record.count - 1]);
        }
        assert_int_equal(kb_record_turn(&record), KB_NOBODY);
        check_end(&r, &record);
        draws += r.scores[0] == 0.5F;
        epaulettes += r.epaulettes;
        kb_record_free(&record);
    }
    assert_true(out_of_turn > games && draws > 0 && epaulettes > 0);
}

// The text of a record from its hands on.
static const char *after_game_line(const kb_record *record, kb_text *text) {
    kb_record_write(record, text);
    return strstr(kb_text_string(text), "hand1");
}

static void every_strict_game_is_also_a_free_one(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(2);
    for (int seed = 0; seed < REPEATS(300); seed++) {
        referee_rules rules = random_rules(&rng);
        rules.free_order = false;
        kb_record strict = deal_under(rules, (uint64_t)seed);
        rules.free_order = true;
        kb_record free_game = deal_under(rules, (uint64_t)seed);
        while (kb_record_turn(&strict) != KB_NOBODY) {
            play_randomly(&strict, &rng, 1);
            assert_true(
                kb_record_play(&free_game, strict.moves[strict.count - 1], &plain, &(kb_error){0}));
            assert_int_equal(kb_record_turn(&free_game), kb_record_turn(&strict));
        }
        kb_result first, second;
        kb_text one = {0}, other = {0};
        assert_true(kb_record_result(&strict, &first, &(kb_error){0}));
        assert_true(kb_record_result(&free_game, &second, &(kb_error){0}));
        assert_memory_equal(&first, &second, sizeof first);
        assert_string_equal(after_game_line(&strict, &one), after_game_line(&free_game, &other));
        kb_text_free(&one);
        kb_text_free(&other);
        kb_record_free(&strict);
        kb_record_free(&free_game);
    }
}

static int longest_suit(const kb_deal *deal) {
    int counts[KB_MAX_SEATS][4] = {0}, longest = 0;
    for (int slot = 0; slot < deal->size; slot++)
        if (deal->place[slot] < KB_MAX_SEATS)
            longest = kb_max(longest, ++counts[deal->place[slot]][deal->face[slot] % 4]);
    return longest;
}

static void only_a_misdeal_is_dealt_again(void **unused) {
    (void)unused;
    int misdeals = 0;
    for (uint64_t seed = 0; seed < 300; seed++) {
        kb_record usual = deal_record("durak:players=6,cards=52", seed);
        kb_record checked = deal_record("durak:players=6,cards=52,redeal=on", seed);
        bool misdeal = longest_suit(&usual.setup.deal) >= 5;
        assert_true(longest_suit(&checked.setup.deal) < 5);
        assert_int_equal(memcmp(usual.setup.deal.face, checked.setup.deal.face, 52) != 0, misdeal);
        misdeals += misdeal;
        kb_record_free(&usual);
        kb_record_free(&checked);
    }
    assert_true(misdeals > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_order_of_events_agrees_with_the_referee),
        cmocka_unit_test(every_strict_game_is_also_a_free_one),
        cmocka_unit_test(only_a_misdeal_is_dealt_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
