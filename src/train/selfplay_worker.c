#include "train/selfplay_worker.h"

#include "interface/free_order.h"
#include "interface/heuristics.h"
#include "interface/training.h"
#include "nn/gradient.h"
#include "nn/hand_model.h"
#include "train/draw_luck.h"
#include <stdlib.h>

#define TRIED 4            // the most moves that the critic scores at a choice
#define WIDER_DRAW 3       // all but the first are drawn at this many times the temperature
#define WILD_CARD 0.15F    // how often the last is any move at all
#define FOCUS 0.03F        // one whose advantage is lower by this much is kept 1/e as often
#define LEAST_CHANCE 0.12F // but at least this often
#define LAMBDA 0.7F
#define HORIZON 30 // other sides' choices that count as coming between a choice and its sequel
#define HAND_MODEL_SHARE 0.25F // of the choices, at which the hand model is taught
#define OFFER_SHARE 0.15F      // of the moments when a seat may act out of turn, at which one does
#define RULE_BID_SHARE 0.6F    // of the games with bidding, in which all seats but one bid by rule

// The weights of the losses.
#define ADVANTAGE_WEIGHT 0.4F
#define OTHER_GOAL_WEIGHT 0.12F // the advantages for the goal that is not played for
#define WIN_WEIGHT 0.3F         // the policy's win chance
#define POINTS_WEIGHT 0.7F      // the critic's points, against its win chance
#define SPARSITY_PENALTY 6e-6F  // the first layer's activations, when more than this share are on:
#define BUSY_SHARE 0.125F
#define MOST_ERROR 12.0F // of an output; a rare run of bombs must not swamp a whole batch

#define KEPT 48          // passes of the policy; a later move is run again
#define MAX_CHOICES 4096 // a longer game teaches the critic nothing

// A choice that was made, kept until the game's end says what came of it.
typedef struct {
    kb_input input;         // the critic's, for the move
    kb_state state;         // before it
    kb_surprises surprises; // of the game so far
    kb_move move;
    kb_utility made, expected;
    float unit; // of points, after it
    int seat;
    bool explored, last, two_sided;
} choice;

// The next moment after a choice at which its seat's utility is known.
typedef struct {
    kb_utility utility;
    const kb_surprises *surprises;
} sequel;

struct kb_selfplay_worker {
    kb_gradient_queue queues[KB_MAX_NETS];
    kb_pass passes[KEPT + TRIED];
    kb_evaluator *evaluator;
    float *gradients[KB_MAX_NETS];
    choice choices[MAX_CHOICES];
    kb_surprises surprises;
    kb_slope_sizes sizes[KB_MAX_NETS]; // of this game, so that none depends on its thread
};

// The moves that are tried at one choice. The first is the policy's own draw.
typedef struct {
    int count;
    int index[TRIED]; // among the legal moves
    kb_move moves[TRIED];
    float advantages[TRIED];
    kb_utility utilities[TRIED];
} trial;

kb_selfplay_worker *kb_selfplay_worker_new(const kb_model *model) {
    kb_selfplay_worker *worker = kb_aligned_zeros(sizeof *worker);
    if (!worker)
        return NULL;
    worker->evaluator = kb_evaluator_new(model);
    bool ok = worker->evaluator != NULL;
    for (int net = 0; ok && net < kb_model_nets(model); net++) {
        worker->gradients[net] = kb_aligned_zeros(kb_model_net(model, net)->size * sizeof(float));
        ok = worker->gradients[net] != NULL;
    }
    if (ok)
        return worker;
    kb_selfplay_worker_free(worker);
    return NULL;
}

void kb_selfplay_worker_free(kb_selfplay_worker *worker) {
    if (!worker)
        return;
    free(worker->evaluator);
    for (int net = 0; net < KB_MAX_NETS; net++)
        free(worker->gradients[net]);
    free(worker);
}

float *kb_selfplay_worker_gradient(kb_selfplay_worker *worker, int net) {
    return worker->gradients[net];
}

void kb_selfplay_worker_begin(kb_selfplay_worker *worker) {
    kb_evaluator_reset(worker->evaluator);
    worker->evaluator->kept = worker->passes;
    worker->evaluator->keep = KEPT;
}

void kb_selfplay_worker_end(kb_selfplay_worker *worker) {
    const kb_model *model = worker->evaluator->model;
    for (int net = 0; net < kb_model_nets(model); net++)
        kb_gradient_close(kb_model_net(model, net), worker->gradients[net], &worker->queues[net]);
}

// The highest of advantages with Gumbel noise added is a draw from their softmax.
static int draw_move(const kb_policy_score *scores, const float *noise, int count,
                     float temperature) {
    int best = 0;
    for (int i = 1; i < count; i++)
        if (scores[i].advantage + noise[i] * temperature >
            scores[best].advantage + noise[best] * temperature)
            best = i;
    return best;
}

// Moves far below the first are mostly left out: the work goes to the close calls. An exploring
// move needs something to choose from, and so asks for `all`.
static void draw_trial(trial *tried, const kb_move *moves, kb_policy_score *scores, int count,
                       float temperature, bool all, kb_rng *rng) {
    float noise[KB_MAX_MOVES];
    for (int i = 0; i < count; i++)
        noise[i] = kb_gumbel(rng);
    for (int i = 0; i < kb_min(count, TRIED); i++) {
        bool wild = i == TRIED - 1 && kb_rng_unit(rng) < WILD_CARD;
        float heat = wild ? 1e3F : i ? temperature * WIDER_DRAW : temperature;
        int index = draw_move(scores, noise, count, heat);
        float advantage = scores[index].advantage;
        scores[index].advantage = -INFINITY;
        if (i > 0 && !all &&
            kb_rng_unit(rng) > LEAST_CHANCE + expf((advantage - tried->advantages[0]) / FOCUS))
            continue;
        tried->index[tried->count] = index;
        tried->moves[tried->count] = moves[index];
        tried->advantages[tried->count++] = advantage;
    }
}

// Fits the differences between the advantages to those between the critic's scores. Taking out the
// means takes out the luck of the deal, which all the moves share.
static void fit_advantages(const trial *tried, kb_pass *const *passes, kb_goal goal, float unit,
                           float weight, float (*slopes)[KB_OUTPUTS]) {
    float errors[TRIED], mean = 0;
    for (int i = 0; i < tried->count; i++) {
        errors[i] =
            passes[i]->outputs[goal] - tried->utilities[i].of[goal] / unit * KB_ADVANTAGE_SCALE;
        mean += errors[i] / (float)tried->count;
    }
    // All are scaled down alike: slopes that did not sum to zero would push every output one way.
    float largest = MOST_ERROR;
    for (int i = 0; i < tried->count; i++)
        largest = fmaxf(largest, fabsf(errors[i] - mean));
    for (int i = 0; i < tried->count; i++)
        slopes[i][goal] = weight * (errors[i] - mean) * MOST_ERROR / largest;
}

static float sparsity_penalty_of(const kb_net *net, const kb_pass *pass) {
    return (float)pass->count[0] > BUSY_SHARE * (float)net->first.width ? SPARSITY_PENALTY : 0;
}

// Where a move raises the stake, the luck of the deal grows with it. So the loss in points is
// weighted by the inverse square of this.
static float highest_unit(const kb_game *game, const kb_state *state, const trial *tried) {
    int seat = game->rules->turn(state);
    float highest = kb_points_unit(game, state, seat);
    for (int i = 0; i < tried->count; i++) {
        kb_state after = *state;
        if (game->rules->apply(&after, tried->moves[i]) != KB_NOBODY)
            highest = fmaxf(highest, kb_points_unit(game, &after, seat));
    }
    return highest;
}

static void teach_policy(kb_selfplay_worker *worker, const kb_position *position,
                         const trial *tried, kb_rng *rng) {
    kb_evaluator *evaluator = worker->evaluator;
    const kb_net *net = &evaluator->model->policy;
    const kb_game *game = evaluator->model->game;
    int seat = game->rules->turn(&position->state);
    kb_pass *passes[TRIED];
    for (int i = 0; i < tried->count; i++) {
        passes[i] = &worker->passes[tried->index[i] < KEPT ? tried->index[i] : KEPT + i];
        if (tried->index[i] >= KEPT)
            kb_net_run(net, &evaluator->policy_accumulator[seat],
                       &evaluator->inputs[tried->index[i]], passes[i]);
    }
    float slopes[TRIED][KB_OUTPUTS] = {{0}};
    bool for_points = position->goal == KB_GOAL_POINTS;
    fit_advantages(tried, passes, KB_GOAL_WIN, 1, for_points ? OTHER_GOAL_WEIGHT : ADVANTAGE_WEIGHT,
                   slopes);
    if (game->rules->has_stakes) {
        float unit = kb_points_unit(game, &position->state, seat);
        float raised = unit / highest_unit(game, &position->state, tried);
        fit_advantages(tried, passes, KB_GOAL_POINTS, unit,
                       (for_points ? ADVANTAGE_WEIGHT : OTHER_GOAL_WEIGHT) * raised * raised,
                       slopes);
    }
    float win = kb_sigmoid(passes[0]->outputs[KB_POLICY_WIN_LOGIT]);
    slopes[0][KB_POLICY_WIN_LOGIT] = WIN_WEIGHT * (win - tried->utilities[0].of[KB_GOAL_WIN]);
    // Bids have large slopes, beside which those of the play would all seem small.
    float weight = kb_bidding(game->rules, &position->state)
                       ? 1
                       : kb_gradient_draw(&worker->sizes[KB_POLICY], slopes, tried->count, rng);
    for (int i = 0; weight > 0 && i < tried->count; i++)
        kb_gradient_add(net, worker->gradients[KB_POLICY], &worker->queues[KB_POLICY],
                        &evaluator->inputs[tried->index[i]], passes[i], slopes[i],
                        weight * sparsity_penalty_of(net, passes[i]));
}

static void teach_hand_model(kb_selfplay_worker *worker, const kb_position *position) {
    kb_evaluator *evaluator = worker->evaluator;
    for (int seat = 0; seat < KB_MAX_SEATS; seat++) {
        kb_hand_odds odds;
        float slopes[KB_MAX_OUTPUTS];
        if (!kb_guess_hand(evaluator, position, seat, &odds))
            continue;
        kb_hand_slopes(evaluator->model->game->features->hands, &position->state, seat, &odds,
                       slopes);
        kb_gradient_add(&evaluator->model->hand_model, worker->gradients[KB_HAND_MODEL],
                        &worker->queues[KB_HAND_MODEL], &evaluator->hand_model_input,
                        &evaluator->pass, slopes, 0);
    }
}

static kb_utility expected_utility(const trial *tried, float temperature) {
    float chances[TRIED], total = 0;
    kb_utility sum = {0};
    for (int i = 0; i < tried->count; i++)
        total += chances[i] =
            expf(fminf((tried->advantages[i] - tried->advantages[0]) / temperature, 30));
    for (int i = 0; i < tried->count; i++)
        for (int goal = 0; goal < 2; goal++)
            sum.of[goal] += chances[i] / total * tried->utilities[i].of[goal];
    return sum;
}

static int make_move(kb_selfplay_worker *worker, kb_position *position, kb_move move) {
    const kb_game *game = worker->evaluator->model->game;
    if (!game->features->training->note_draws)
        return kb_position_apply(game, position, move);
    kb_state before;
    kb_state_copy(game->rules, &before, &position->state);
    int turn = kb_position_apply(game, position, move);
    game->features->training->note_draws(&before, &position->state, &worker->surprises);
    return turn;
}

// Teaches the policy at a position with several moves, makes one, and returns the new turn.
static int choose(kb_selfplay_worker *worker, kb_position *position, const kb_move *moves,
                  int count, float temperature, kb_rng *rng, choice *made) {
    const kb_game *game = worker->evaluator->model->game;
    int seat = game->rules->turn(&position->state);
    kb_policy_score scores[KB_MAX_MOVES];
    trial tried = {0};
    kb_evaluate_policy(worker->evaluator, position, moves, count, scores);
    made->explored = kb_rng_unit(rng) < game->features->training->explore;
    // A game has few bids, and much hangs on them.
    bool all = made->explored || kb_bidding(game->rules, &position->state);
    draw_trial(&tried, moves, scores, count, temperature, all, rng);
    kb_evaluate_critic(worker->evaluator, position, tried.moves, tried.count, tried.utilities);
    if (tried.count > 1)
        teach_policy(worker, position, &tried, rng);
    if (worker->evaluator->model->hand_model.size && kb_rng_unit(rng) < HAND_MODEL_SHARE)
        teach_hand_model(worker, position);

    int pick = made->explored ? 1 + kb_rng_below(rng, tried.count - 1) : 0;
    made->input = worker->evaluator->critic_inputs[pick];
    made->state = position->state;
    made->seat = seat;
    made->made = tried.utilities[pick];
    made->expected = expected_utility(&tried, temperature);
    made->move = tried.moves[pick];
    made->surprises = worker->surprises;
    int turn = make_move(worker, position, made->move);
    made->unit = kb_points_unit(game, &position->state, seat);
    made->last = turn == KB_NOBODY;
    return turn;
}

static float clipped(float error) {
    return fminf(fmaxf(error, -MOST_ERROR), MOST_ERROR);
}

static void find_critic_slopes(const kb_evaluator *evaluator, const choice *made, kb_utility target,
                               float luck, const float *surprises, float *slopes) {
    float error = made->made.of[KB_GOAL_WIN] + luck - fminf(fmaxf(target.of[KB_GOAL_WIN], 0), 1);
    for (int i = 0; i < KB_OUTPUTS; i++)
        slopes[i] = error * (i == KB_CRITIC_WIN_LOGIT ? 1 : surprises[i]);
    if (evaluator->model->game->rules->has_stakes)
        slopes[KB_GOAL_POINTS] =
            POINTS_WEIGHT *
            clipped((made->made.of[KB_GOAL_POINTS] - target.of[KB_GOAL_POINTS]) / made->unit);
    // There the value is the sum of two outputs, and the layers below act on it through both.
    for (int goal = 0; evaluator->sparring && goal < 2; goal++)
        slopes[KB_CRITIC_SPARRING + goal] = slopes[goal];
}

// Returns the target less the luck of the draws on the way to it.
static kb_utility teach_critic(kb_selfplay_worker *worker, const choice *made, sequel later,
                               float importance, kb_rng *rng) {
    kb_evaluator *evaluator = worker->evaluator;
    const kb_net *net = &evaluator->model->critic;
    kb_accumulator *sums = &evaluator->critic_accumulator[made->seat];
    kb_pass *pass = &evaluator->pass;
    float slopes[KB_OUTPUTS], surprises[KB_OUTPUTS];
    unsigned side = kb_side(evaluator->model->game->rules, &made->state, made->seat);
    bool drew = kb_surprises_between(&made->surprises, later.surprises, side, surprises);
    if (drew)
        kb_net_run(net, sums, &made->input, pass);
    float luck = drew ? kb_draw_luck(surprises, pass->outputs, made->made.of[KB_GOAL_WIN]) : 0;
    find_critic_slopes(evaluator, made, later.utility, luck, surprises, slopes);
    for (int i = 0; i < KB_OUTPUTS; i++)
        slopes[i] *= importance;
    float weight = kb_gradient_draw(&worker->sizes[KB_CRITIC], &slopes, 1, rng);
    if (weight > 0 && !drew)
        kb_net_run(net, sums, &made->input, pass);
    if (weight > 0)
        kb_gradient_add(net, worker->gradients[KB_CRITIC], &worker->queues[KB_CRITIC], &made->input,
                        pass, slopes, weight * sparsity_penalty_of(net, pass));
    later.utility.of[KB_GOAL_WIN] -= luck;
    return later.utility;
}

// With three or more sides, a choice's sequel is its seat's next one. Another seat's exploring move
// on the way is a gift that real play does not bring, so such paths count for nothing, and the
// rest for more. The horizon bounds the weight for a seat that has left the game.
static float importance_of(const kb_game *game, const choice *made, const choice *end) {
    float importance = 1;
    for (const choice *next = made + 1; next < end && next - made <= HORIZON; next++) {
        if (next->two_sided || next->seat == made->seat)
            break;
        importance *= next->explored ? 0 : 1 / (1 - game->features->training->explore);
    }
    return importance;
}

// TD(lambda), from the end back. A position is worth what the policy could expect there, plus a
// share of how much better its move turned out than the critic thought, unless that move explored.
static void look_back(kb_selfplay_worker *worker, int count, const kb_state *end, int seats,
                      kb_rng *rng) {
    const kb_game *game = worker->evaluator->model->game;
    sequel later[KB_MAX_SEATS] = {0};
    for (int seat = 0; seat < seats; seat++)
        later[seat] = (sequel){kb_final_utility(game, end, seat), &worker->surprises};
    for (choice *made = worker->choices + count; made-- > worker->choices;) {
        int mover = made->seat;
        float importance = importance_of(game, made, worker->choices + count);
        kb_utility outcome = later[mover].utility, utility = made->expected;
        if (!made->last && importance > 0)
            outcome = teach_critic(worker, made, later[mover], importance, rng);
        for (int goal = 0; goal < 2 && !made->explored; goal++)
            utility.of[goal] += LAMBDA * importance * (outcome.of[goal] - made->made.of[goal]);
        made->two_sided = kb_two_sided(game, &made->state, seats);
        for (int seat = 0; made->two_sided && seat < seats; seat++)
            later[seat] =
                (sequel){kb_utility_to(game, &made->state, utility, mover, seat), &made->surprises};
        later[mover] = (sequel){utility, &made->surprises};
    }
}

// Now and then lets a seat choose between acting out of turn and waiting. Returns the turn.
static int offer_turn(const kb_game *game, kb_position *position, int turn, kb_rng *rng) {
    unsigned others = kb_actors_in(game->rules, &position->state) & ~(1U << turn);
    if (!others || kb_rng_unit(rng) >= OFFER_SHARE)
        return turn;
    int seat = kb_nth(others, kb_rng_below(rng, kb_popcount(others)));
    return kb_position_apply(game, position,
                             kb_with_seat(game->rules->free_order->offer_turn, seat));
}

// The seats, as bits, that bid by the game's own policy, as people do. Among themselves the nets
// drift into a code of their own, and then misread a plain bid.
static unsigned draw_rule_bidders(const kb_setup *setup, const kb_state *state, kb_rng *rng) {
    if (!kb_bidding(setup->game->rules, state) || kb_rng_unit(rng) >= RULE_BID_SHARE)
        return 0;
    return ~(1U << kb_rng_below(rng, setup->options.seats));
}

void kb_selfplay_worker_play(kb_selfplay_worker *worker, const kb_setup *setup, float temperature,
                             const kb_opponent *opponent, kb_rng *rng) {
    const kb_game *game = setup->game;
    kb_position position = {.goal = game->rules->has_stakes ? kb_rng_below(rng, 2) : KB_GOAL_WIN};
    game->rules->begin(setup, &position.state);
    int choices = 0;
    memset(worker->sizes, 0, sizeof worker->sizes);
    worker->surprises = (kb_surprises){0};
    worker->evaluator->sparring = opponent != NULL;
    int own = opponent ? kb_rng_below(rng, setup->options.seats) : KB_NOBODY;
    unsigned rule_bidders = opponent ? 0 : draw_rule_bidders(setup, &position.state, rng);
    for (int turn = game->rules->turn(&position.state); turn != KB_NOBODY;) {
        kb_move moves[KB_MAX_MOVES];
        turn = opponent ? turn : offer_turn(game, &position, turn, rng);
        int count = game->rules->moves(&position.state, moves);
        if (choices == MAX_CHOICES)
            return;
        if (opponent && count > 1 && !(kb_side(game->rules, &position.state, own) >> turn & 1)) {
            if (!opponent->choose(opponent->context, rng, &moves[0]))
                return;
            count = 1;
        } else if (rule_bidders >> turn & 1 && kb_bidding(game->rules, &position.state)) {
            moves[0] = game->heuristics->policies->choose(&position.state, rng);
            count = 1;
        }
        choice *made = count > 1 ? &worker->choices[choices++] : NULL;
        turn = made ? choose(worker, &position, moves, count, temperature, rng, made)
                    : make_move(worker, &position, moves[0]);
        if (opponent)
            opponent->see(opponent->context, made ? made->move : moves[0]);
    }
    look_back(worker, choices, &position.state, setup->options.seats, rng);
}
