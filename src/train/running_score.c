#include "train/running_score.h"

#include "arena/duplicate.h"
#include <stdlib.h>

#define PROBE_SEED 1
#define DEALS 400
#define SECONDS 5     // after which no deal is begun,
#define LEAST_DEALS 4 // but for these

typedef struct {
    const kb_trainer *trainer;
    kb_seatings seatings;
    double deadline;
    kb_evaluator *evaluators[KB_MAX_THREADS];
    float scores[DEALS]; // NAN for a deal that was not finished
} probe;

// Half of the lead of the net's seats over the mean of the others, plus 0.5.
static float play(kb_evaluator *evaluator, const kb_setup *setup, unsigned net_seats,
                  const kb_opponent *opponent, kb_rng *rng) {
    const kb_game *game = setup->game;
    kb_position position = {.goal = KB_GOAL_WIN};
    game->rules->begin(setup, &position.state);
    for (int turn = game->rules->turn(&position.state); turn != KB_NOBODY;) {
        kb_move moves[KB_MAX_MOVES];
        kb_policy_score scores[KB_MAX_MOVES];
        int count = game->rules->moves(&position.state, moves);
        kb_move move = moves[0];
        if (count > 1 && net_seats >> turn & 1)
            move = moves[kb_evaluate_policy(evaluator, &position, moves, count, scores)];
        else if (count > 1 && !opponent->choose(opponent->context, rng, &move))
            return NAN;
        opponent->see(opponent->context, move);
        turn = kb_position_apply(game, &position, move);
    }
    int seats = setup->options.seats;
    int ours = kb_popcount(net_seats);
    float lead = 0;
    for (int seat = 0; seat < seats; seat++) {
        float win = kb_final_utility(game, &position.state, seat).of[KB_GOAL_WIN];
        lead += win / (float)(net_seats >> seat & 1 ? ours : ours - seats);
    }
    return 0.5F + lead / 2;
}

static float play_deal(const probe *p, int thread, int deal) {
    kb_rng rng = kb_rng_from(kb_seed_child(PROBE_SEED, (uint64_t)deal));
    kb_setup setup = p->trainer->options.setup;
    if ((deal >= LEAST_DEALS && kb_now() > p->deadline) ||
        (setup.game->cards && !setup.game->cards->deal(&setup, &rng, &(kb_error){0})))
        return NAN;
    float sum = 0;
    for (int i = 0; i < p->seatings.count; i++)
        sum += play(p->evaluators[thread], &setup, p->seatings.seats[i],
                    kb_training_opponent_begin(p->trainer->opponents[thread], &setup), &rng);
    return sum / (float)p->seatings.count;
}

static void play_share(void *context, int thread) {
    probe *p = context;
    const kb_train_options *options = &p->trainer->options;
    int rank = kb_rank(options->cluster), ranks = kb_ranks(options->cluster);
    int first = (int)kb_slice_start(DEALS, rank, ranks),
        end = (int)kb_slice_start(DEALS, rank + 1, ranks);
    for (int deal = first + thread; deal < end; deal += options->threads)
        p->scores[deal] = play_deal(p, thread, deal);
}

bool kb_running_score(const kb_trainer *trainer, kb_mean *score, kb_error *error) {
    int threads = trainer->options.threads;
    probe p = {.trainer = trainer, .deadline = kb_now() + SECONDS};
    bool ok = kb_seatings_of(&trainer->options.setup, &p.seatings, error);
    for (int i = 0; ok && i < threads; i++) {
        p.evaluators[i] = kb_evaluator_new(&trainer->model);
        ok = p.evaluators[i] || kb_no_memory(error);
    }
    if (ok)
        kb_parallel(threads, play_share, &p);
    for (int i = 0; i < threads; i++)
        free(p.evaluators[i]);
    ok = ok && kb_trainer_check(trainer, error) &&
         kb_cluster_gather(trainer->options.cluster, p.scores, DEALS, sizeof *p.scores, error);
    *score = (kb_mean){0};
    for (int deal = 0; ok && deal < DEALS; deal++)
        if (!isnan(p.scores[deal]))
            kb_mean_add(score, p.scores[deal]);
    return ok;
}
