#include "search/belief/style_guess.h"

#define DEALS 5 // in which the moves are weighed

// Chances that a seat is weak. Below the first, no further deal is looked at. Playing for a weak
// seat starts at the second, and is whole from the third.
#define SUSPECTED 0.7F
#define BELIEVED 0.9F
#define CONVINCED 0.98F

// A move of another seat, and how likely each style was to make it, summed over the deals. In a
// wrong deal a sound move looks careless, so one deal is not enough to condemn it.
typedef struct {
    int seat;
    float chances[KB_STYLES];
} clue;

// Replays the view in the belief's deal, and returns how many clues there are.
static int add_deal(const kb_belief *belief, clue *clues) {
    const kb_record *seen = &belief->view->seen;
    const kb_game *game = seen->setup.game;
    kb_position position = {.goal = belief->position.goal};
    int count = 0;
    game->rules->begin(&belief->world.setup, &position.state);
    for (int ply = 0; ply < seen->count; ply++) {
        kb_move move = kb_bring_into_turn(game->rules, &position.state, seen->moves[ply]);
        int turn = game->rules->turn(&position.state);
        if (ply >= belief->first_style_clue && turn != belief->view->seat) {
            kb_style_odds odds =
                kb_style_chances(belief->evaluator, &position, move, (1U << KB_STYLES) - 1);
            for (int style = 0; style < KB_STYLES; style++)
                clues[count].chances[style] += expf(odds.of[style]);
            clues[count++].seat = turn;
        }
        kb_position_apply(game, &position, move);
    }
    return count;
}

// The chance of each style. Returns that of a weak one.
static float judge_seat(const kb_game *game, const clue *clues, int count, int seat,
                        float *chances) {
    kb_style_odds odds = kb_style_prior(game);
    float highest = -INFINITY, total = 0;
    for (int style = 0; style < KB_STYLES; style++) {
        for (int i = 0; i < count; i++)
            odds.of[style] += clues[i].seat == seat ? logf(clues[i].chances[style]) : 0;
        highest = fmaxf(highest, odds.of[style]);
    }
    for (int style = 0; style < KB_STYLES; style++)
        total += chances[style] = expf(odds.of[style] - highest);
    for (int style = 0; style < KB_STYLES; style++)
        chances[style] /= total;
    return 1 - chances[KB_SOUND];
}

static void act_on(kb_belief *belief, int seat, float *chances) {
    float weak = 1 - chances[KB_SOUND];
    float kept = fminf((weak - BELIEVED) / (CONVINCED - BELIEVED), 1);
    if (kept <= 0)
        return;
    for (int style = 0; style < KB_STYLES; style++)
        chances[style] = style == KB_SOUND ? 1 - kept * weak : kept * chances[style];
    kb_belief_set_styles(belief, seat, chances);
}

void kb_guess_styles(kb_belief *belief, const kb_limits *limits) {
    const kb_setup *setup = &belief->view->seen.setup;
    kb_rng rng = kb_rng_from(1);
    clue clues[KB_STYLE_CLUES] = {0};
    float chances[KB_MAX_SEATS][KB_STYLES];
    bool suspect = belief->first_clue < belief->view->seen.count;
    for (int deal = 0; deal < DEALS; deal++) {
        if (!suspect || kb_out_of_time(limits))
            return;
        kb_belief_deal(belief, 1, &rng);
        int count = add_deal(belief, clues);
        suspect = false;
        for (int seat = 0; seat < setup->options.seats; seat++)
            suspect |= judge_seat(setup->game, clues, count, seat, chances[seat]) > SUSPECTED;
    }
    for (int seat = 0; seat < setup->options.seats; seat++)
        act_on(belief, seat, chances[seat]);
}
