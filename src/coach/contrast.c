#include "coach/contrast.h"

#include "bots/expert.h"
#include "search/belief/style_guess.h"
#include <stdlib.h>

#define PROPOSALS 4 // for each deal, as in a search
#define DEALS_A_STEP 10
#define FEW_REPLIES 2
#define TABLE_BYTES (1 << 25)

static const kb_motif common_motifs[KB_COMMON_MOTIFS] = {
    [KB_LOSES] = {"loses", KB_IN_THE_END, KB_HARM, KB_NO_DETAIL, 2, KB_TR("you go on to lose")},
    [KB_WINS] = {"wins", KB_IN_THE_END, KB_GAIN, KB_NO_DETAIL, 1, KB_TR("you go on to win")},
    [KB_LOSES_POINTS] = {"loses_points", KB_IN_THE_END, KB_HARM, KB_AT_LEAST, 30,
                         KB_TR("you lose at least %s points")},
    [KB_WINS_POINTS] = {"wins_points", KB_IN_THE_END, KB_GAIN, KB_AT_LEAST, 30,
                        KB_TR("you win at least %s points")},
    [KB_REFUTED] = {"refuted", KB_NOW, KB_HARM, KB_PLY, 10,
                    KB_TR("they answer %s, which wins by force")},
    [KB_NO_DEFENCE] = {"no_defence", KB_IN_THE_END, KB_HARM, KB_PLY, 10,
                       KB_TR("they play %s, and you have no defence")},
};

int kb_motif_count(const kb_game *game) {
    return KB_COMMON_MOTIFS + (game->lessons ? game->lessons->motif_count : 0);
}

const kb_motif *kb_motif_at(const kb_game *game, int index) {
    return index < KB_COMMON_MOTIFS ? &common_motifs[index]
                                    : &game->lessons->motifs[index - KB_COMMON_MOTIFS];
}

kb_contrast *kb_contrast_open(const kb_view *view, kb_move played, kb_move better, kb_bot *expert,
                              const kb_limits *limits, uint64_t seed, kb_error *error) {
    const kb_expert *search = kb_bot_expert(expert);
    kb_contrast *c = calloc(1, sizeof *c);
    kb_solver *solver = c ? kb_solver_open(&view->seen.setup, TABLE_BYTES, error) : NULL;
    if (!solver) {
        free(c);
        kb_no_memory(error);
        return NULL;
    }
    c->view = view;
    c->moves[KB_PLAYED] = played;
    c->moves[KB_BETTER] = better;
    c->rng = kb_rng_from(seed);
    c->players = (kb_trial_players){.setup = &view->seen.setup,
                                    .evaluator = search ? search->evaluators[0] : NULL,
                                    .solver = solver,
                                    .limits = *limits,
                                    .exact = kb_view_is_exact(view)};
    if (search) {
        kb_position present = kb_position_of(view, search->goal);
        kb_belief_begin(&c->belief, view, &present, c->players.evaluator);
        kb_guess_styles(&c->belief, limits);
    }
    return c;
}

void kb_contrast_close(kb_contrast *contrast) {
    if (contrast)
        kb_solver_close(contrast->players.solver);
    free(contrast);
}

// Without a net the deals are blind.
static void draw_deal(kb_contrast *c) {
    if (c->players.evaluator) {
        kb_belief_next(&c->belief, PROPOSALS, &c->rng);
        return;
    }
    kb_view_sample(c->view, &c->rng, &c->belief.world);
    c->belief.position.state = c->belief.world.state;
}

// A solved line is the longest defence, so nothing parries the winner's last move but one. That is
// worth saying if the loser has many replies to it. Returns its index as a bit, or 0.
static uint64_t decisive_move(const kb_rules *rules, kb_state state, const kb_outcome *outcome) {
    int index = outcome->length - 3;
    if (outcome->length > KB_MAX_SHOWN || index < 3 || index % 2 != 1)
        return 0;
    for (int i = 0; i <= index; i++)
        rules->apply(&state, outcome->line[i]);
    kb_move replies[KB_MAX_MOVES];
    return rules->moves(&state, replies) > FEW_REPLIES ? kb_bit(index) : 0;
}

static void observe_result(const kb_game *game, const kb_state *start, kb_outcome *outcome) {
    float score = outcome->result.of[KB_GOAL_WIN];
    int points = game->rules->has_stakes ? (int)outcome->result.of[KB_GOAL_POINTS] : 0;
    // Without cards the players alternate, and there is little else to tell.
    bool refuted = !game->cards && outcome->solved && score == 0 && outcome->length > 1;
    const uint64_t bits[KB_COMMON_MOTIFS] = {
        [KB_LOSES] = score == 0,
        [KB_WINS] = score == 1,
        [KB_LOSES_POINTS] = kb_numbers(2, -points),
        [KB_WINS_POINTS] = kb_numbers(2, points),
        [KB_REFUTED] = refuted ? kb_bit(1) : 0,
        [KB_NO_DEFENCE] = refuted ? decisive_move(game->rules, *start, outcome) : 0,
    };
    for (int i = 0; i < KB_COMMON_MOTIFS; i++)
        outcome->events[i] = (kb_event){bits[i], outcome->length};
}

static void play_move(const kb_contrast *c, kb_move move, kb_outcome *outcome) {
    const kb_game *game = c->view->seen.setup.game;
    const kb_position *start = &c->belief.position;
    kb_trial trial;
    kb_play_trial(&c->players, start, move, &trial);
    *outcome = (kb_outcome){.length = trial.length,
                            .result = kb_final_utility(game, &trial.end, c->view->seat),
                            .solved = trial.solved};
    memcpy(outcome->line, trial.moves, (size_t)kb_min(trial.length, KB_MAX_SHOWN) * sizeof move);
    observe_result(game, &start->state, outcome);
    kb_sequel sequel = {&start->state, trial.moves, trial.length, c->view->seat,
                        c->moves[KB_PLAYED]};
    if (game->lessons)
        game->lessons->observe(&sequel, outcome->events + KB_COMMON_MOTIFS);
}

void kb_contrast_play(kb_contrast *contrast, int deals, int64_t nodes) {
    kb_contrast *c = contrast;
    c->players.limits.iterations = 1 + nodes / (2 * (int64_t)kb_max(deals - c->count, 1));
    while (c->count < deals) {
        if (c->count && c->count % DEALS_A_STEP == 0 && kb_out_of_time(&c->players.limits))
            return;
        kb_contrast_deal *deal = &c->deals[c->count++];
        draw_deal(c);
        deal->setup = c->belief.world.setup;
        c->players.salt = kb_rng_next(&c->rng);
        play_move(c, c->moves[KB_PLAYED], &deal->after[KB_PLAYED]);
        if (c->moves[KB_BETTER] == c->moves[KB_PLAYED])
            deal->after[KB_BETTER] = deal->after[KB_PLAYED];
        else
            play_move(c, c->moves[KB_BETTER], &deal->after[KB_BETTER]);
    }
}
