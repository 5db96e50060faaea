// The belief tells from a seat's moves what kind of player he is.
#include "nn/shipped.h"
#include "search/belief.h"
#include "support/records.h"
#include <stdlib.h>

#define GAMES 20
#define PLIES 44
#define SAMPLES 10 // of each game

typedef enum { NET, RULES, RANDOM } player;

static kb_move move_of(player who, kb_judge *judge, const kb_record *record, kb_rng *rng) {
    const kb_game *game = record->setup.game;
    kb_move moves[KB_MAX_MOVES];
    int count = game->rules->moves(&record->state, moves);
    if (who == RANDOM)
        return moves[kb_rng_below(rng, count)];
    kb_view view = view_of(record, kb_record_turn(record));
    kb_position position = kb_position_of(&view, KB_GOAL_WIN);
    kb_view_free(&view);
    return kb_style_choose(judge, &position, who == NET ? KB_SOUND : KB_BY_RULES, moves, count, 0);
}

// Adds up the styles that the first seat gives the second.
static void sample_styles(kb_judge *judge, const kb_record *record, kb_rng *rng, int *counts) {
    static kb_belief belief;
    kb_view view = view_of(record, 0);
    kb_position present = kb_position_of(&view, KB_GOAL_WIN);
    kb_belief_begin(&belief, &view, &present, judge, rng);
    for (int sample = 0; sample < SAMPLES; sample++) {
        for (int i = 0; i < (sample ? 5 : 40); i++)
            kb_belief_step(&belief, rng);
        kb_belief_settle(&belief, rng);
        assert_int_equal(belief.styles[0], KB_SOUND);
        counts[belief.styles[1]]++;
    }
    kb_view_free(&view);
}

static int likeliest_style(kb_judge *judge, player rival) {
    int counts[KB_STYLES] = {0}, likeliest = 0;
    for (uint64_t seed = 0; seed < GAMES; seed++) {
        kb_record record = deal_record("durak", seed);
        kb_rng rng = kb_rng_from(seed);
        for (int turn; record.count < PLIES && (turn = kb_record_turn(&record)) != KB_NOBODY;) {
            kb_move move = move_of(turn ? rival : NET, judge, &record, &rng);
            assert_true(kb_record_play(&record, move, &(kb_style){0}, &(kb_error){0}));
        }
        sample_styles(judge, &record, &rng, counts);
        kb_record_free(&record);
    }
    for (int style = 0; style < KB_STYLES; style++)
        likeliest = counts[style] > counts[likeliest] ? style : likeliest;
    return likeliest;
}

static void tells_players_apart(void **state) {
    (void)state;
    const kb_shipped_net *net = kb_shipped_nets;
    while (strcmp(net->name, "durak-two") != 0)
        net++;
    kb_record record = deal_record("durak", 0);
    kb_tensor_file file;
    kb_model model;
    kb_error error = {0};
    assert_true(kb_tensors_open(&file, net->bytes, (size_t)(net->end - net->bytes), KB_NET_FORMAT,
                                KB_NET_VERSION, &error));
    assert_true(kb_model_read(&model, record.setup.game, &file, &error));
    kb_judge *judge = kb_judge_new(&model);
    assert_int_equal(likeliest_style(judge, NET), KB_SOUND);
    assert_int_equal(likeliest_style(judge, RULES), KB_BY_RULES);
    assert_int_equal(likeliest_style(judge, RANDOM), KB_CARELESS);
    free(judge);
    kb_model_free(&model);
    kb_tensors_close(&file);
    kb_record_free(&record);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tells_players_apart)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
