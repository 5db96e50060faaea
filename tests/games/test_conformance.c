// What every game must do under every option: rules, cards and text.
#include "games/registry.h"
#include "interface/heuristics.h"
#include "interface/playout.h"
#include "support/variants.h"

static bool is_tested(const kb_game *game, const char *option) {
    for (const char *const *variant = variants; *variant; variant++) {
        const char *found = strstr(*variant, option);
        for (; found && kb_spec_is(*variant, game->name); found = strstr(found + 1, option))
            if (found > *variant && strchr(":,", found[-1]) && found[strlen(option)] == '=')
                return true;
    }
    return false;
}

static void the_variants_cover_every_option(void **state) {
    (void)state;
    const kb_game *game;
    for (int i = 0; (game = kb_game_at(i)); i++)
        for (const kb_option *option = game->options; option->name; option++)
            if (!is_tested(game, option->name))
                fail_msg("no variant of %s sets %s", game->name, option->name);
}

static void check_result(const kb_setup *setup, const kb_state *state) {
    const kb_rules *rules = setup->game->rules;
    assert_int_equal(rules->turn(state), KB_NOBODY);
    kb_result result;
    rules->result(state, &result);
    float points = 0;
    for (int seat = 0; seat < setup->options.seats; seat++) {
        assert_true(result.score[seat] >= 0 && result.score[seat] <= 1);
        assert_true(rules->has_stakes || result.points[seat] == 2 * result.score[seat] - 1);
        for (uint64_t side = kb_side(rules, state, seat); side;)
            assert_true(result.score[kb_pop_lowest(&side)] == result.score[seat]);
        points += result.points[seat];
    }
    assert_true(!rules->has_stakes || points == 0);
}

// Whether some legal move leads from one state to the other.
static bool follows(const kb_rules *rules, const kb_state *before, const kb_state *after) {
    kb_move moves[KB_MAX_MOVES];
    for (int i = rules->moves(before, moves) - 1; i >= 0; i--) {
        kb_state next = *before;
        int turn = rules->apply(&next, moves[i]);
        assert_int_equal(turn, rules->turn(&next));
        if (memcmp(&next, after, rules->state_size) == 0)
            return true;
    }
    return false;
}

static void check_playouts(const kb_record *record, kb_rng *rng) {
    const kb_game *game = record->setup.game;
    int (*const playouts[])(kb_state *, kb_rng *, int) = {game->rules->playout,
                                                          game->heuristics->playout};
    for (int i = 0; i < KB_COUNT(playouts); i++) {
        kb_state state = record->state;
        int turn = playouts[i](&state, rng, 1);
        assert_int_equal(turn, game->rules->turn(&state));
        assert_true(kb_record_turn(record) == KB_NOBODY ||
                    follows(game->rules, &record->state, &state));
        assert_int_equal(playouts[i](&state, rng, KB_TO_THE_END), KB_NOBODY);
        check_result(&record->setup, &state);
    }
    if (kb_record_turn(record) == KB_NOBODY)
        return;
    float scores[KB_MAX_SEATS];
    game->heuristics->evaluate(&record->state, scores);
    for (int seat = 0; seat < record->setup.options.seats; seat++)
        assert_true(scores[seat] > 0 && scores[seat] < 1);
}

static void games_and_playouts_end_with_a_result(void **state) {
    (void)state;
    check_positions(REPEATS(6), 3, check_playouts);
}

// How many of each face lie in each hand, in the stock, and anywhere else.
typedef struct {
    int hand[KB_MAX_SEATS][KB_MAX_FACES], stock[KB_MAX_FACES], rest[KB_MAX_FACES];
} census;

static census take_census(const kb_record *record) {
    const kb_cards *cards = record->setup.game->cards;
    census found = {0};
    uint8_t faces[KB_MAX_CARDS];
    for (int i = cards->pack(&record->setup.options, faces) - 1; i >= 0; i--)
        found.rest[faces[i]]++;
    for (int seat = 0; seat < record->setup.options.seats; seat++) {
        for (int i = cards->hand(&record->state, seat, faces) - 1; i >= 0; i--) {
            found.hand[seat][faces[i]]++;
            assert_true(found.rest[faces[i]]-- > 0);
        }
    }
    for (uint64_t slots = record->trace.stock; slots;) {
        int face = record->setup.deal.face[kb_pop_lowest(&slots)];
        found.stock[face]++;
        assert_true(found.rest[face]-- > 0);
    }
    return found;
}

// No card is in two places. What leaves the stock enters a hand, and a hand loses only what its
// owner's move names, which everyone then sees.
static void check_cards(const kb_record *record, kb_rng *rng) {
    const kb_game *game = record->setup.game;
    if (!game->cards || kb_record_turn(record) == KB_NOBODY)
        return;
    kb_record next;
    assert_true(kb_record_copy(&next, record, record->count, &(kb_error){0}));
    play_randomly(&next, rng, 1);
    int mover = kb_record_mover(record, next.moves[record->count]);
    census before = take_census(record), after = take_census(&next);
    int revealed[KB_MAX_FACES] = {0};
    uint8_t faces[KB_MAX_CARDS];
    for (int i = game->cards->reveals(&record->state, next.moves[record->count], faces); i > 0; i--)
        revealed[faces[i - 1]]++;
    for (int face = 0; face < KB_MAX_FACES; face++) {
        int gained = 0, drawn = before.stock[face] - after.stock[face];
        for (int seat = 0; seat < record->setup.options.seats; seat++) {
            int change = after.hand[seat][face] - before.hand[seat][face];
            assert_true(change >= 0 || seat == mover);
            gained += kb_max(change, 0);
        }
        assert_true(drawn >= 0 && gained >= drawn);
        assert_true(before.hand[mover][face] >= revealed[face]);
    }
    kb_record_free(&next);
}

static void cards_are_conserved(void **state) {
    (void)state;
    check_positions(REPEATS(4), 1, check_cards);
}

static void check_move_text(const kb_record *record, kb_move move, const kb_style *style) {
    kb_error error = {.lang = style->lang};
    kb_text text = {0};
    kb_move read;
    record->setup.game->notation->write_move(&record->state, move, style, &text);
    if (!kb_record_read_move_by(record, kb_record_mover(record, move), kb_text_string(&text), style,
                                &read, &error))
        fail_msg("\"%s\": %s", kb_text_string(&text), error.message);
    if (read != move)
        fail_msg("\"%s\" is read as another move", kb_text_string(&text));
    kb_text_free(&text);
}

static void check_moves(const kb_record *record, kb_rng *rng) {
    const kb_game *game = record->setup.game;
    if (kb_record_turn(record) == KB_NOBODY)
        return;
    kb_move moves[KB_MAX_MOVES];
    int seat = any_actor(record, rng),
        count = kb_moves_of(game->rules, &record->state, seat, moves);
    assert_in_range(count, seat == kb_record_turn(record), KB_MAX_MOVES);
    for (int i = 0; i < count; i++) {
        kb_error error = {0};
        assert_int_equal(kb_find_move(moves, count, moves[i]), i);
        assert_int_not_equal(moves[i], KB_UNSEEN_MOVE);
        if (!game->notation->check_move(&record->state, moves[i], &(kb_style){0}, &error))
            fail_msg("a listed move is refused: %s", error.message);
        check_move_text(record, moves[i], &(kb_style){0});
        for (kb_lang lang = KB_ENGLISH; lang <= KB_CHINESE; lang++)
            check_move_text(record, moves[i], &(kb_style){.screen = true, .lang = lang});
    }
}

static void listed_moves_are_legal_and_read_back(void **state) {
    (void)state;
    check_positions(REPEATS(4), 2, check_moves);
}

static void check_record_text(const kb_record *record, kb_rng *rng) {
    (void)rng;
    kb_text text = {0}, again = {0};
    kb_record_write(record, &text);
    kb_record read = read_record(kb_text_string(&text));
    kb_record_write(&read, &again);
    assert_string_equal(kb_text_string(&text), kb_text_string(&again));
    assert_memory_equal(&read.state, &record->state, record->setup.game->rules->state_size);
    kb_record_free(&read);
    kb_text_free(&text);
    kb_text_free(&again);
}

static void records_read_back(void **state) {
    (void)state;
    check_positions(REPEATS(4), 20, check_record_text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_variants_cover_every_option),
        cmocka_unit_test_teardown(games_and_playouts_end_with_a_result, report_position),
        cmocka_unit_test_teardown(cards_are_conserved, report_position),
        cmocka_unit_test_teardown(listed_moves_are_legal_and_read_back, report_position),
        cmocka_unit_test_teardown(records_read_back, report_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
