#include "search/expert/rollout.h"

#include "search/solver/proof.h"

#define PLIES_BETWEEN_TRIES 6 // of the solver: about a bout, which makes an endgame much smaller

typedef struct {
    const kb_rollout *rollout;
    const kb_game *game;
    kb_evaluator *evaluator;
    kb_position position;
    int seat, ply;
    int samples, next_try;
    uint64_t key; // of the moves so far
    kb_utility sum;
} line;

// Counts `utility` for all the critic's samples up to number `due`. Returns whether that is all.
static bool add_samples(line *l, kb_utility utility, int due) {
    int all = l->rollout->horizon.critic_samples;
    for (int goal = 0; goal < 2; goal++)
        l->sum.of[goal] += utility.of[goal] * (float)(due - l->samples) / (float)all;
    l->samples = due;
    return due == all;
}

// The critic is trained only on positions with a choice and, with more than two sides or against
// weak players, only for the mover. So a sample that is due waits for a ply that suits the critic.
static bool ask_critic(line *l, int turn, kb_move move) {
    kb_horizon horizon = l->rollout->horizon;
    const kb_state *state = &l->position.state;
    int seats = l->rollout->belief->world.setup.options.seats;
    if (l->ply < horizon.first + l->samples * horizon.step ||
        (turn != l->seat && (l->evaluator->sparring || !kb_two_sided(l->game, state, seats))))
        return false;
    kb_utility utility;
    kb_evaluate_critic(l->evaluator, &l->position, &move, 1, &utility);
    return add_samples(l, kb_utility_to(l->game, state, utility, turn, l->seat),
                       kb_min((l->ply - horizon.first) / horizon.step + 1, horizon.critic_samples));
}

// Both players know the cards by then, so the solver assumes no knowledge that they lack.
static bool ask_solver(line *l) {
    const kb_rollout *rollout = l->rollout;
    if (!rollout->leaf_nodes || l->evaluator->sparring || l->ply < l->next_try ||
        !l->game->heuristics->is_endgame(&l->position.state))
        return false;
    l->next_try = l->ply + PLIES_BETWEEN_TRIES;
    float score = kb_value_score(
        kb_solve_within(rollout->solver, &l->position.state, l->seat, rollout->leaf_nodes));
    return !isnan(score) &&
           add_samples(l, (kb_utility){{score, 2 * score - 1}}, rollout->horizon.critic_samples);
}

static kb_play_style style_of(const line *l, int seat) {
    return l->rollout->sound ? KB_SOUND : l->rollout->belief->styles[seat];
}

// Lists the `kept` moves that the mover considers. Returns how many there were to choose from.
static int list_moves(const line *l, int turn, kb_move *moves, int *kept) {
    const kb_heuristics *heuristics = l->game->heuristics;
    const kb_state *state = &l->position.state;
    bool sure = l->rollout->keep_to_wins && turn == l->seat;
    int count = sure ? heuristics->sure_wins(state, moves) : 0;
    count = count ? count : l->game->rules->moves(state, moves);
    *kept = heuristics->plausible && style_of(l, turn) == KB_SOUND
                ? heuristics->plausible(state, moves, count)
                : count;
    return count;
}

// Plays `move`, and on to the end. With `to_choice` it stops at the viewer's next choice, and
// returns how many `moves` he considers there.
static int play_on(line *l, kb_move move, bool to_choice, kb_move *moves) {
    for (int turn = l->seat, count = 2, kept;;) {
        if (count > 1 && ask_critic(l, turn, move))
            return 0;
        l->key = kb_mix(l->key + move + 1);
        l->ply++;
        turn = kb_position_apply(l->game, &l->position, move);
        if (turn == KB_NOBODY)
            break;
        if (ask_solver(l))
            return 0;
        count = list_moves(l, turn, moves, &kept);
        if (to_choice && turn == l->seat && kept > 1)
            return kept;
        move = kb_style_choose(l->evaluator, &l->position, style_of(l, turn), moves, kept,
                               l->rollout->salt);
    }
    add_samples(l, kb_final_utility(l->game, &l->position.state, l->seat),
                l->rollout->horizon.critic_samples);
    return 0;
}

// Plays each of the choice's moves on. The one that counts is picked before this deal has a say.
static void branch(line *l, kb_move *moves, int count) {
    kb_next_choice *choice = kb_next_choice_at(l->rollout->next_choices, l->key, l->evaluator,
                                               &l->position, moves, count);
    int best = kb_next_choice_best(choice);
    kb_utility picked = {0};
    for (int i = 0; i < choice->count; i++) {
        line on = *l;
        play_on(&on, choice->moves[i], false, moves);
        choice->sums[i] += on.sum.of[l->position.goal] / l->rollout->unit;
        picked = i == best ? on.sum : picked;
    }
    l->sum = picked;
}

kb_utility kb_roll_out(const kb_rollout *rollout, kb_move move) {
    const kb_belief *belief = rollout->belief;
    line l = {.rollout = rollout,
              .game = belief->world.setup.game,
              .evaluator = belief->evaluator,
              .position = belief->position,
              .seat = belief->view->seat,
              // Mixed, or the sound line of one move would have the key of the next move's.
              .key = kb_mix(rollout->sound)};
    l.evaluator->sparring = !rollout->sound && kb_belief_is_sparring(belief);
    kb_move moves[KB_MAX_MOVES];
    int count = play_on(&l, move, rollout->next_choices != NULL, moves);
    if (count)
        branch(&l, moves, count);
    l.evaluator->sparring = false;
    return l.sum;
}
