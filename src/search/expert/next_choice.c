#include "search/expert/next_choice.h"

#include <math.h>

#define MARGIN 0.16F  // of advantage, within which moves are tried
#define PRIOR_DEALS 6 // that the policy's advantages count as

kb_next_choice *kb_next_choice_at(kb_next_choices *choices, uint64_t key, kb_evaluator *evaluator,
                                  const kb_position *position, const kb_move *moves, int count) {
    kb_next_choice *choice = &choices->of[key % KB_NEXT_CHOICES];
    if (choice->count && choice->key == key)
        return choice;
    kb_policy_score scores[KB_MAX_MOVES];
    int best = kb_evaluate_policy(evaluator, position, moves, count, scores);
    float least = scores[best].advantage - MARGIN;
    *choice = (kb_next_choice){.key = key};
    do {
        choice->moves[choice->count] = moves[best];
        choice->sums[choice->count++] = PRIOR_DEALS * scores[best].advantage;
        scores[best].advantage = -INFINITY;
        for (int i = 0; i < count; i++)
            best = scores[i].advantage > scores[best].advantage ? i : best;
    } while (choice->count < KB_NEXT_MOVES && scores[best].advantage > least);
    return choice;
}

int kb_next_choice_best(const kb_next_choice *choice) {
    int best = 0;
    for (int i = 1; i < choice->count; i++)
        best = choice->sums[i] > choice->sums[best] ? i : best;
    return best;
}
