// What nets are told: the critic everything, and the others nothing that the mover cannot see.
#include "games/durak/rules/state.h"
#include "games/registry.h"
#include "interface/training.h"
#include "search/policy_ranking.h"
#include "support/records.h"
#include <stdio.h>

static const char *const specs[] = {
    "durak",
    "durak:players=3,transfer=on",
    "durak:players=6,cards=52,throw=neighbours,limit=9",
    "durak:players=4,cards=24",
    "durak:simple=on",
    "durak:players=4,teams=on,transfer=on,show=on,draws=off",
    "durak:players=6,teams=on,throw=leader,order=free",
    "doudizhu",
    "doudizhu:bidding=rob,ban=trio-pair",
    "doudizhu:bidding=off,spring=off",
    "doudizhu:bidding=once,allpass=first,double=super,show=on,cap=16",
    "doudizhu:wild=on,shuffle=clumped,kickers=any",
    "doudizhu:duel=on,wild=on,double=redouble",
};

static kb_input found[KB_MAX_MOVES], wanted[KB_MAX_MOVES];

static bool same_inputs(int count, int words) {
    for (int i = 0; i < count; i++)
        if (found[i].stack != wanted[i].stack ||
            memcmp(found[i].words, wanted[i].words, (size_t)words * sizeof(uint64_t)) != 0)
            return false;
    return true;
}

static void check_hand_model(const kb_features *features, const kb_position *truth,
                             const kb_position *guess) {
    for (int seat = 0; seat < KB_MAX_SEATS; seat++) {
        bool guessed = features->hands->describe(truth, seat, false, wanted);
        assert_int_equal(features->hands->describe(guess, seat, false, found), guessed);
        assert_true(same_inputs(guessed, kb_latest_words(features).hand_model));
        if (!guessed)
            continue;
        kb_holding held = features->hands->holding(&truth->state, seat);
        kb_holding other = features->hands->holding(&guess->state, seat);
        assert_memory_equal(held.known, other.known, sizeof held.known);
        assert_memory_equal(held.loose, other.loose, sizeof held.loose);
    }
}

// Returns whether the critic told the true world from a sampled one.
static bool check_position(const kb_record *record, const kb_position *truth, kb_rng *rng) {
    const kb_game *game = record->setup.game;
    const kb_features *features = game->features;
    kb_move moves[KB_MAX_MOVES];
    int count = game->rules->moves(&truth->state, moves);
    kb_view view = view_of(record, kb_record_turn(record));
    kb_position guess = kb_position_of(&view, truth->goal);
    for (int shuffles = 0; shuffles < 2; shuffles++) {
        features->policy(truth, moves, count, wanted);
        features->policy(&guess, moves, count, found);
        assert_true(same_inputs(count, kb_latest_words(features).policy));
        check_hand_model(features, truth, &guess);
        game->hidden->redeal(&guess.state, view.seat, rng);
    }
    kb_view_free(&view);
    features->critic(truth, moves, count, wanted);
    features->critic(&guess, moves, count, found);
    for (int i = 0; i < count; i++)
        assert_in_range(found[i].stack, 0, features->stacks - 1);
    return !same_inputs(count, kb_latest_words(features).critic);
}

static void only_the_critic_sees_more_than_the_view(void **state) {
    (void)state;
    for (int i = 0; i < KB_COUNT(specs); i++) {
        int told_apart = 0;
        for (uint64_t seed = 0; seed < 20; seed++) {
            kb_rng rng = kb_rng_from(seed);
            kb_record record = deal_record(specs[i], seed);
            kb_position truth = {.state = record.state, .goal = (kb_goal)(seed % 2)};
            while (kb_record_turn(&record) != KB_NOBODY && record.count < 300) {
                told_apart += check_position(&record, &truth, &rng);
                play_randomly(&record, &rng, 1);
                kb_position_apply(record.setup.game, &truth, record.moves[record.count - 1]);
            }
            kb_record_free(&record);
        }
        assert_true(told_apart > 100);
    }
}

static void durak_looks_the_same_whatever_the_suits_are_called(void **state) {
    (void)state;
    kb_record spades =
        read_record("game: durak; hand1: 6S 9H 9D AC; hand2: 7S 8H QD; deck: 10C KS");
    kb_record clubs = read_record("game: durak; hand1: 6C 9S 9H AD; hand2: 7C 8S QH; deck: 10D KC");
    kb_record *records[] = {&spades, &clubs};
    const char *leads[] = {"9H", "9S"};
    const kb_features *features = spades.setup.game->features;
    for (int i = 0; i < 2; i++) {
        kb_move move;
        assert_true(
            kb_record_read_move(records[i], leads[i], &(kb_style){0}, &move, &(kb_error){0}));
        features->critic(&(kb_position){.state = records[i]->state}, &move, 1, i ? found : wanted);
        kb_record_free(records[i]);
    }
    assert_true(same_inputs(1, kb_latest_words(features).critic));
}

// For the first legal move.
static void describe_to_critic(const char *text, bool alone, kb_input *input) {
    kb_record record = read_record(text);
    const kb_game *game = record.setup.game;
    kb_move moves[KB_MAX_MOVES];
    game->rules->moves(&record.state, moves);
    game->features->critic(&(kb_position){.state = record.state, .alone = alone}, moves, 1, input);
    kb_record_free(&record);
}

static void the_critic_tells_a_partner_from_an_opponent_unless_alone(void **state) {
    (void)state;
    const char *hands = "hand1: 6S 9H; hand2: 7S 8H; hand3: AC KC; hand4: 6D 7D; trump: C; deck:";
    const char *games[] = {"durak:players=4", "durak:players=4,teams=on"};
    for (int alone = 0; alone < 2; alone++) {
        for (int i = 0; i < 2; i++) {
            char text[200];
            snprintf(text, sizeof text, "game: %s; %s", games[i], hands);
            describe_to_critic(text, alone, i ? found : wanted);
        }
        assert_int_equal(same_inputs(1, KB_MAX_INPUT_WORDS), alone);
    }
}

static void the_critic_tells_who_sits_on_the_right(void **state) {
    (void)state;
#define TABLE "game: durak:players=4; trump: C; deck:; turn: 1; hand1: 6S 9H; hand2: 7S 8H; "
    describe_to_critic(TABLE "hand3: AC KC; hand4: 6D 7D", false, found);
    describe_to_critic(TABLE "hand3: 6D 7D; hand4: AC KC", false, wanted);
    assert_false(same_inputs(1, KB_MAX_INPUT_WORDS));
}

static void all_rules_leans_to_the_kind_of_table_that_is_named(void **state) {
    (void)state;
    const char *games[] = {"durak", "durak:players=4,teams=on", "durak:players=3"};
    const int team_games[][2] = {{230, 340}, {650, 750}, {0, 0}}; // 2 in 7, 7 in 10, and none
    for (int i = 0; i < KB_COUNT(games); i++) {
        kb_setup named;
        assert_true(kb_setup_from_spec(games[i], &named, &(kb_error){0}));
        kb_rng rng = kb_rng_from(1);
        unsigned seats = 0, teams = 0;
        for (int draw = 0; draw < 1000; draw++) {
            kb_setup setup = named;
            setup.game->features->training->vary(&setup, &rng);
            seats |= 1U << setup.options.seats;
            teams += durak_options_of(&setup.options)->teams;
        }
        assert_int_equal(seats, i == 2 ? 0x78 : 0x7c);
        assert_in_range(teams, team_games[i][0], team_games[i][1]);
    }
}

static uint64_t hash_inputs(uint64_t hash, int count, int words) {
    for (int i = 0; i < count; i++)
        for (int w = 0; w < words; w++)
            hash = kb_mix(hash + found[i].words[w] + (uint64_t)found[i].stack);
    return hash;
}

static uint64_t hash_games(const char *spec, int version) {
    uint64_t hash = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        kb_record record = deal_record(spec, seed);
        const kb_game *game = record.setup.game;
        kb_position position = {.state = record.state, .goal = (kb_goal)(seed % 2)};
        kb_rng rng = kb_rng_from(seed);
        kb_input_words words = game->features->words[version - 1];
        for (int turn = 0; turn != KB_NOBODY;) {
            kb_move moves[KB_MAX_MOVES];
            int count = game->rules->moves(&position.state, moves);
            game->features->policy(&position, moves, count, found);
            hash = hash_inputs(hash, count, words.policy);
            game->features->critic(&position, moves, count, found);
            hash = hash_inputs(hash, count, words.critic);
            for (int seat = 0; words.hand_model && seat < KB_MAX_SEATS; seat++)
                if (game->features->hands->describe(&position, seat, seed % 3 == 0, found))
                    hash = hash_inputs(hash, 1, words.hand_model);
            turn = kb_position_apply(game, &position, moves[kb_rng_below(&rng, count)]);
        }
        kb_record_free(&record);
    }
    return hash;
}

// Users' nets depend on every bit, and so on such things as how Dou Dizhu's hands are sorted.
static void a_version_never_changes(void **state) {
    (void)state;
    static const struct {
        const char *spec;
        int version;
        uint64_t hash;
    } pinned[] = {
        {"durak", 1, 0x29e33aedd4e66f0aU},
        {"durak:players=4,transfer=on,cards=52", 1, 0x50be20112df68685U},
        {"durak", 2, 0x0445f755fe6e963cU},
        {"durak:players=4,transfer=on,cards=52", 2, 0xe820431e0a5c8c3dU},
        {"durak:players=3,transfer=on,show=on,draws=off", 3, 0x9aeae58fcb6f5164U},
        {"durak:players=4,teams=on", 3, 0xae4ee803515d0e77U},
        {"durak:players=4", 4, 0x2de332ef3524a005U},
        {"doudizhu", 1, 0x3a1ee4d6bd71df7cU},
        {"doudizhu:bidding=rob", 1, 0x6dc9a3269f55c297U},
        {"doudizhu:bidding=once,double=super,show=on,cap=16", 2, 0x732b77cf6e0e0d1eU},
        {"doudizhu:wild=on,shuffle=clumped", 2, 0x62218e724de5e70eU},
        {"doudizhu:duel=on,double=on", 2, 0x8519325cd957e688U},
        {"tictactoe", 1, 0x9b3db7675a5541a6U},
        {"connect4", 1, 0x00da404eefe118a8U},
        {"nim", 1, 0xac491c3f44ef9c7aU},
    };
    for (int i = 0; i < KB_COUNT(pinned); i++)
        assert_int_equal(hash_games(pinned[i].spec, pinned[i].version), pinned[i].hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_critic_sees_more_than_the_view),
        cmocka_unit_test(durak_looks_the_same_whatever_the_suits_are_called),
        cmocka_unit_test(the_critic_tells_a_partner_from_an_opponent_unless_alone),
        cmocka_unit_test(the_critic_tells_who_sits_on_the_right),
        cmocka_unit_test(all_rules_leans_to_the_kind_of_table_that_is_named),
        cmocka_unit_test(a_version_never_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
