#include "nn/hand_model.h"

#define MOST_ODDS 30 // keeps the product over all the faces within a double

bool kb_guess_hand(kb_evaluator *evaluator, const kb_position *position, int seat,
                   kb_hand_odds *odds) {
    const kb_hand_features *hands = evaluator->model->game->features->hands;
    if (!evaluator->model->hand_model.size ||
        !hands->describe(position, seat, evaluator->sparring, &evaluator->hand_model_input))
        return false;
    kb_net_run(&evaluator->model->hand_model, &evaluator->hand_model_accumulator,
               &evaluator->hand_model_input, &evaluator->pass);
    kb_holding holding = hands->holding(&position->state, seat);
    *odds = (kb_hand_odds){0};
    for (int face = 0; face < KB_MAX_FACES; face++) {
        float *own = odds->of[face];
        for (int copy = holding.known[face], n = holding.loose[face]; n > 0; copy++, n--) {
            float more = evaluator->pass.outputs[hands->output(&position->state, face, copy)];
            own[copy + 1] = fminf(fmaxf(own[copy] + more, -MOST_ODDS), MOST_ODDS);
        }
    }
    return true;
}

// A face that has loose cards, with the weight of each number of them in the hand: the ways to be
// dealt them, times their odds.
typedef struct {
    int face, loose;
    double weights[KB_MAX_COPIES + 1];
} loose_face;

// The weights of the hands that can be made of some faces, by their number of loose cards.
typedef struct {
    double of[KB_MAX_CARDS + 1];
} by_size;

static loose_face weigh_face(const kb_holding *holding, const kb_hand_odds *odds, int face) {
    loose_face own = {face, holding->loose[face], {1}};
    double ways = 1;
    for (int dealt = 1; dealt <= own.loose; dealt++) {
        ways *= (double)(own.loose - dealt + 1) / dealt;
        const float *from = odds->of[face] + holding->known[face];
        own.weights[dealt] = ways * expf(from[dealt] - from[0]);
    }
    return own;
}

// `more` may be `hands`.
static void add_face(const by_size *hands, const loose_face *face, int size, by_size *more) {
    for (int cards = size; cards >= 0; cards--) {
        double sum = 0;
        for (int dealt = 0; dealt <= kb_min(face->loose, cards); dealt++)
            sum += hands->of[cards - dealt] * face->weights[dealt];
        more->of[cards] = sum;
    }
}

static double joined(const by_size *low, const by_size *high, int size) {
    double total = 0;
    for (int cards = 0; cards <= size; cards++)
        total += low->of[cards] * high->of[size - cards];
    return total;
}

// A slope is the chance of holding that copy, less whether it is held.
void kb_hand_slopes(const kb_hand_features *hands, const kb_state *state, int seat,
                    const kb_hand_odds *odds, float *slopes) {
    kb_holding holding = hands->holding(state, seat);
    loose_face faces[KB_MAX_FACES];
    by_size below[KB_MAX_FACES + 1], above = {{1}};
    int count = 0, size = 0;
    for (int face = 0; face < KB_MAX_FACES; face++) {
        size += holding.held[face] - holding.known[face];
        if (holding.loose[face])
            faces[count++] = weigh_face(&holding, odds, face);
    }
    below[0] = above;
    for (int i = 0; i < count; i++)
        add_face(&below[i], &faces[i], size, &below[i + 1]);
    memset(slopes, 0, KB_MAX_OUTPUTS * sizeof *slopes);
    for (int i = count - 1; i >= 0; i--) {
        int face = faces[i].face, known = holding.known[face];
        double weight = 0;
        for (int dealt = faces[i].loose; dealt > 0; dealt--) {
            weight += faces[i].weights[dealt] * joined(&below[i], &above, size - dealt);
            slopes[hands->output(state, face, known + dealt - 1)] =
                (float)(weight / below[count].of[size] - (holding.held[face] >= known + dealt));
        }
        add_face(&above, &faces[i], size, &above);
    }
}
