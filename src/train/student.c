#include "train/student.h"

#include "nn/gradient.h"
#include "nn/hand_model.h"
#include <stdlib.h>

#define TRIED 4            // the most moves that the critic scores at a choice
#define WIDER_DRAW 3       // all but the first are drawn at this many times the temperature
#define WILD_CARD 0.15F    // how often the last is any move at all
#define FOCUS 0.03F        // one whose merit is lower by this much is kept 1/e as often
#define LEAST_CHANCE 0.12F // but at least this often
#define LAMBDA 0.7F
#define HAND_MODEL_SHARE 0.25F // of the choices, at which the hand model is taught

// The weights of the losses.
#define MERIT_WEIGHT 0.4F
#define OTHER_GOAL_WEIGHT 0.12F // the merits for the goal that is not played for
#define WIN_WEIGHT 0.3F         // the policy's win chance
#define POINTS_WEIGHT 0.7F      // the critic's points, against its win chance
#define THRIFT 6e-6F            // the first layer's activations, when more than this share are on:
#define BUSY_SHARE 0.125F

#define KEPT 48          // passes of the policy; a later move is run again
#define MAX_CHOICES 4096 // a longer game teaches the critic nothing

// A choice that was made, kept until the game's end says what came of it.
typedef struct {
    kb_input input; // the critic's, for the move
    kb_state state; // before it
    kb_move move;
    kb_worth made, expected;
    float unit; // of points, after it
    bool explored, last;
} choice;

struct kb_student {
    kb_trail policy_trails[KB_MAX_SEATS], critic_trails[KB_MAX_SEATS], hand_model_trail;
    kb_pass passes[KEPT + TRIED];
    kb_judge *judge;
    float *gradients[KB_MAX_NETS];
    choice choices[MAX_CHOICES];
};

// The moves that are tried at one choice. The first is the policy's own draw.
typedef struct {
    int count;
    int index[TRIED]; // among the legal moves
    kb_move moves[TRIED];
    float merits[TRIED];
    kb_worth worths[TRIED];
} trial;

kb_student *kb_student_new(const kb_model *model) {
    kb_student *student = kb_aligned_zeros(sizeof *student);
    if (!student)
        return NULL;
    student->judge = kb_judge_new(model);
    bool ok = student->judge != NULL;
    for (int net = 0; ok && net < kb_model_nets(model); net++) {
        student->gradients[net] = kb_aligned_zeros(kb_model_net(model, net)->size * sizeof(float));
        ok = student->gradients[net] != NULL;
    }
    if (ok)
        return student;
    kb_student_free(student);
    return NULL;
}

void kb_student_free(kb_student *student) {
    if (!student)
        return;
    free(student->judge);
    for (int net = 0; net < KB_MAX_NETS; net++)
        free(student->gradients[net]);
    free(student);
}

float *kb_student_gradient(kb_student *student, int net) {
    return student->gradients[net];
}

void kb_student_begin(kb_student *student) {
    kb_judge_reset(student->judge);
    student->judge->kept = student->passes;
    student->judge->keep = KEPT;
}

void kb_student_end(kb_student *student) {
    const kb_model *model = student->judge->model;
    for (int seat = 0; seat < KB_MAX_SEATS; seat++) {
        kb_trail_close(&model->policy, student->gradients[KB_POLICY],
                       &student->policy_trails[seat]);
        kb_trail_close(&model->critic, student->gradients[KB_CRITIC],
                       &student->critic_trails[seat]);
    }
    if (model->hand_model.size)
        kb_trail_close(&model->hand_model, student->gradients[KB_HAND_MODEL],
                       &student->hand_model_trail);
}

// The highest of merits with Gumbel noise added is a draw from their softmax.
static int draw_move(const kb_opinion *opinions, const float *noise, int count, float temperature) {
    int best = 0;
    for (int i = 1; i < count; i++)
        if (opinions[i].merit + noise[i] * temperature >
            opinions[best].merit + noise[best] * temperature)
            best = i;
    return best;
}

// Moves far below the first are mostly left out: the work goes to the close calls. An exploring
// move needs something to choose from, and so asks for `all`.
static void draw_trial(trial *tried, const kb_move *moves, kb_opinion *opinions, int count,
                       float temperature, bool all, kb_rng *rng) {
    float noise[KB_MAX_MOVES];
    for (int i = 0; i < count; i++)
        noise[i] = kb_gumbel(rng);
    for (int i = 0; i < kb_min(count, TRIED); i++) {
        bool wild = i == TRIED - 1 && kb_rng_unit(rng) < WILD_CARD;
        float heat = wild ? 1e3F : i ? temperature * WIDER_DRAW : temperature;
        int index = draw_move(opinions, noise, count, heat);
        float merit = opinions[index].merit;
        opinions[index].merit = -INFINITY;
        if (i > 0 && !all &&
            kb_rng_unit(rng) > LEAST_CHANCE + expf((merit - tried->merits[0]) / FOCUS))
            continue;
        tried->index[tried->count] = index;
        tried->moves[tried->count] = moves[index];
        tried->merits[tried->count++] = merit;
    }
}

// Fits the differences between the merits to those between the critic's scores. Taking out the
// means takes out the luck of the deal, which all the moves share.
static void fit_merits(const trial *tried, kb_pass *const *passes, kb_goal goal, float unit,
                       float weight, float (*slopes)[KB_OUTPUTS]) {
    float errors[TRIED], mean = 0;
    for (int i = 0; i < tried->count; i++) {
        errors[i] = passes[i]->outputs[goal] - tried->worths[i].of[goal] / unit * KB_MERIT_SCALE;
        mean += errors[i] / (float)tried->count;
    }
    for (int i = 0; i < tried->count; i++)
        slopes[i][goal] = weight * (errors[i] - mean);
}

static float thrift_of(const kb_net *net, const kb_pass *pass) {
    return (float)pass->count[0] > BUSY_SHARE * (float)net->first.width ? THRIFT : 0;
}

static void teach_policy(kb_student *student, const kb_position *position, const trial *tried) {
    kb_judge *judge = student->judge;
    const kb_net *net = &judge->model->policy;
    const kb_game *game = judge->model->game;
    int seat = game->rules->turn(&position->state);
    kb_pass *passes[TRIED];
    for (int i = 0; i < tried->count; i++) {
        passes[i] = &student->passes[tried->index[i] < KEPT ? tried->index[i] : KEPT + i];
        if (tried->index[i] >= KEPT)
            kb_net_run(net, &judge->policy_sums[seat], &judge->inputs[tried->index[i]], passes[i]);
    }
    float slopes[TRIED][KB_OUTPUTS] = {{0}};
    bool for_points = position->goal == KB_GOAL_POINTS;
    fit_merits(tried, passes, KB_GOAL_WIN, 1, for_points ? OTHER_GOAL_WEIGHT : MERIT_WEIGHT,
               slopes);
    if (game->rules->has_stakes)
        fit_merits(tried, passes, KB_GOAL_POINTS, kb_points_unit(game, &position->state, seat),
                   for_points ? MERIT_WEIGHT : OTHER_GOAL_WEIGHT, slopes);
    float win = kb_sigmoid(passes[0]->outputs[KB_POLICY_WIN_LOGIT]);
    slopes[0][KB_POLICY_WIN_LOGIT] = WIN_WEIGHT * (win - tried->worths[0].of[KB_GOAL_WIN]);
    for (int i = 0; i < tried->count; i++)
        kb_gradient_add(net, student->gradients[KB_POLICY], &student->policy_trails[seat],
                        &judge->inputs[tried->index[i]], passes[i], slopes[i],
                        thrift_of(net, passes[i]));
}

static void teach_hand_model(kb_student *student, const kb_position *position) {
    kb_judge *judge = student->judge;
    for (int seat = 0; seat < KB_MAX_SEATS; seat++) {
        kb_hand_odds odds;
        float slopes[KB_MAX_OUTPUTS];
        if (!kb_guess_hand(judge, position, seat, &odds))
            continue;
        kb_hand_slopes(judge->model->game->features->hands, &position->state, seat, &odds, slopes);
        kb_gradient_add(&judge->model->hand_model, student->gradients[KB_HAND_MODEL],
                        &student->hand_model_trail, &judge->hand_model_input, &judge->pass, slopes,
                        0);
    }
}

static kb_worth expected_worth(const trial *tried, float temperature) {
    float chances[TRIED], total = 0;
    kb_worth sum = {0};
    for (int i = 0; i < tried->count; i++)
        total += chances[i] = expf(fminf((tried->merits[i] - tried->merits[0]) / temperature, 30));
    for (int i = 0; i < tried->count; i++)
        for (int goal = 0; goal < 2; goal++)
            sum.of[goal] += chances[i] / total * tried->worths[i].of[goal];
    return sum;
}

// Teaches the policy at a position with several moves, makes one, and returns the new turn.
static int choose(kb_student *student, kb_position *position, const kb_move *moves, int count,
                  float temperature, kb_rng *rng, choice *made) {
    const kb_game *game = student->judge->model->game;
    int seat = game->rules->turn(&position->state);
    kb_opinion opinions[KB_MAX_MOVES];
    trial tried = {0};
    kb_judge_policy(student->judge, position, moves, count, opinions);
    made->explored = kb_rng_unit(rng) < game->features->explore;
    draw_trial(&tried, moves, opinions, count, temperature, made->explored, rng);
    kb_judge_critic(student->judge, position, tried.moves, tried.count, tried.worths);
    if (tried.count > 1)
        teach_policy(student, position, &tried);
    if (student->judge->model->hand_model.size && kb_rng_unit(rng) < HAND_MODEL_SHARE)
        teach_hand_model(student, position);

    int pick = made->explored ? 1 + kb_rng_below(rng, tried.count - 1) : 0;
    made->input = student->judge->critic_inputs[pick];
    made->state = position->state;
    made->made = tried.worths[pick];
    made->expected = expected_worth(&tried, temperature);
    made->move = tried.moves[pick];
    int turn = kb_position_apply(game, position, made->move);
    made->unit = kb_points_unit(game, &position->state, seat);
    made->last = turn == KB_NOBODY;
    return turn;
}

static void teach_critic(kb_student *student, const choice *made, int seat, kb_worth target) {
    kb_judge *judge = student->judge;
    const kb_net *net = &judge->model->critic;
    float slopes[KB_OUTPUTS] = {0};
    kb_net_run(net, &judge->critic_sums[seat], &made->input, &judge->pass);
    slopes[KB_GOAL_WIN] = kb_sigmoid(kb_critic_output(judge, KB_GOAL_WIN)) -
                          fminf(fmaxf(target.of[KB_GOAL_WIN], 0), 1);
    if (judge->model->game->rules->has_stakes)
        slopes[KB_GOAL_POINTS] = POINTS_WEIGHT * (kb_critic_output(judge, KB_GOAL_POINTS) -
                                                  target.of[KB_GOAL_POINTS] / made->unit);
    // There the value is the sum of two outputs, and the layers below act on it through both.
    for (int goal = 0; judge->sparring && goal < 2; goal++)
        slopes[KB_CRITIC_SPARRING + goal] = slopes[goal];
    kb_gradient_add(net, student->gradients[KB_CRITIC], &student->critic_trails[seat], &made->input,
                    &judge->pass, slopes, thrift_of(net, &judge->pass));
}

// TD(lambda), from the end back. A position is worth what the policy could expect there, plus a
// share of how much better its move turned out than the critic thought, unless that move explored.
static void look_back(kb_student *student, int count, const kb_state *end, int seats) {
    const kb_game *game = student->judge->model->game;
    kb_worth later[KB_MAX_SEATS] = {0};
    for (int seat = 0; seat < seats; seat++)
        later[seat] = kb_final_worth(game, end, seat);
    for (const choice *made = student->choices + count; made-- > student->choices;) {
        int mover = game->rules->turn(&made->state);
        if (!made->last)
            teach_critic(student, made, mover, later[mover]);
        kb_worth worth = made->expected;
        for (int goal = 0; goal < 2 && !made->explored; goal++)
            worth.of[goal] += LAMBDA * (later[mover].of[goal] - made->made.of[goal]);
        bool shared = kb_two_sided(game, &made->state, seats);
        for (int seat = 0; shared && seat < seats; seat++)
            later[seat] = kb_worth_to(game, &made->state, worth, mover, seat);
        later[mover] = worth;
    }
}

void kb_student_play(kb_student *student, const kb_setup *setup, float temperature,
                     const kb_opponent *opponent, kb_rng *rng) {
    const kb_game *game = setup->game;
    kb_position position = {.goal = game->rules->has_stakes ? kb_rng_below(rng, 2) : KB_GOAL_WIN};
    game->rules->begin(setup, &position.state);
    int choices = 0;
    student->judge->sparring = opponent != NULL;
    int own = opponent ? kb_rng_below(rng, setup->options.seats) : KB_NOBODY;
    for (int turn = game->rules->turn(&position.state); turn != KB_NOBODY;) {
        kb_move moves[KB_MAX_MOVES];
        int count = game->rules->moves(&position.state, moves);
        if (choices == MAX_CHOICES)
            return;
        if (opponent && count > 1 && !(kb_side(game->rules, &position.state, own) >> turn & 1)) {
            if (!opponent->choose(opponent->context, rng, &moves[0]))
                return;
            count = 1;
        }
        choice *made = count > 1 ? &student->choices[choices++] : NULL;
        turn = made ? choose(student, &position, moves, count, temperature, rng, made)
                    : kb_position_apply(game, &position, moves[0]);
        if (opponent)
            opponent->see(opponent->context, made ? made->move : moves[0]);
    }
    look_back(student, choices, &position.state, setup->options.seats);
}
