#include "search/belief/belief.h"

#define STYLE_MOVES 64 // the latest of the other seats, which tell their styles
#define STYLE_DEALS 3  // in which those are weighed
#define CLUES 10       // the latest moves that weigh a deal, if the hand model does not
#define PROPOSALS 6    // of which one deal is then drawn
#define SWAPS_A_CARD 8 // between the chain's deals

// Playing for a weak opponent costs something against a sound one, so it starts only when the first
// of these is the chance that he is weak, and is whole from the second.
#define SUSPECTED 0.5F
#define CONVINCED 0.85F

// A move of another seat, and how likely each style was to make it.
typedef struct {
    int seat;
    kb_style_odds odds;
} clue;

// Finds the plies from which the other seats have made their latest CLUES and STYLE_MOVES moves.
static void find_latest(kb_belief *belief) {
    const kb_record *seen = &belief->view->seen;
    const kb_rules *rules = seen->setup.game->rules;
    int ring[STYLE_MOVES], found = 0;
    kb_state state;
    rules->begin(&belief->world.setup, &state);
    for (int ply = 0; ply < seen->count; ply++) {
        if (kb_mover(rules, &state, seen->moves[ply]) != belief->view->seat)
            ring[found++ % STYLE_MOVES] = ply;
        rules->apply(&state, seen->moves[ply]);
    }
    if (!found)
        return;
    belief->first_clue = ring[kb_max(found - CLUES, 0) % STYLE_MOVES];
    belief->first_style_clue = ring[kb_max(found - STYLE_MOVES, 0) % STYLE_MOVES];
}

// Replays the view from `start`, and lists the other seats' moves from ply `from` on.
static int find_clues(const kb_belief *belief, const kb_setup *start, int from, clue *clues) {
    const kb_record *seen = &belief->view->seen;
    kb_position position = {.goal = belief->position.goal};
    int count = 0;
    start->game->rules->begin(start, &position.state);
    for (int ply = 0; ply < seen->count; ply++) {
        kb_move move = kb_bring_into_turn(start->game->rules, &position.state, seen->moves[ply]);
        int mover = start->game->rules->turn(&position.state);
        if (ply >= from && mover != belief->view->seat)
            clues[count++] = (clue){mover, kb_style_chances(belief->evaluator, &position, move)};
        kb_position_apply(start->game, &position, move);
    }
    return count;
}

double kb_belief_weigh(const kb_belief *belief, const kb_setup *start) {
    if (belief->modelled)
        return exp((double)kb_deal_chain_weigh(&belief->chain, &start->deal));
    clue clues[CLUES];
    int count = find_clues(belief, start, belief->first_clue, clues);
    double weight = 1;
    for (int seat = 0; seat < start->options.seats; seat++) {
        double sum = 0;
        for (int style = 0; style < KB_STYLES; style++) {
            double log_chance = 0;
            for (int i = 0; i < count; i++)
                log_chance += clues[i].seat == seat ? clues[i].odds.of[style] : 0;
            sum += belief->style_chances[seat][style] * exp(log_chance);
        }
        weight *= sum;
    }
    return weight;
}

// Keeps one of a few blind deals, by their weights.
static void resample(kb_belief *belief, kb_rng *rng) {
    int proposals = belief->first_clue < belief->view->seen.count ? PROPOSALS : 1;
    double total = 0;
    for (int i = 0; i < proposals; i++) {
        kb_world world;
        kb_view_sample(belief->view, rng, &world);
        double weight = kb_belief_weigh(belief, &world.setup);
        total += weight;
        if (kb_rng_unit(rng) * total <= weight)
            belief->world = world;
    }
}

static void draw_deal(kb_belief *belief, kb_rng *rng) {
    kb_world *world = &belief->world;
    if (belief->modelled) {
        kb_deal_chain_step(&belief->chain, SWAPS_A_CARD * belief->chain.count, rng);
        kb_deal_chain_write(&belief->chain, &world->setup.deal, rng);
        kb_replay(&belief->view->seen, &world->setup, rng, &world->state);
    } else {
        resample(belief, rng);
    }
    belief->position.state = world->state; // the history is public, and so stays
}

static void normalise_styles(const kb_style_odds *odds, float *chances) {
    float highest = -INFINITY, total = 0;
    for (int style = 0; style < KB_STYLES; style++)
        highest = fmaxf(highest, odds->of[style]);
    for (int style = 0; style < KB_STYLES; style++)
        total += chances[style] = expf(odds->of[style] - highest);
    for (int style = 0; style < KB_STYLES; style++)
        chances[style] /= total;
    float weak = 1 - chances[KB_SOUND];
    float kept = fminf(fmaxf((weak - SUSPECTED) / (CONVINCED - SUSPECTED), 0), 1);
    for (int style = 0; style < KB_STYLES; style++)
        chances[style] = style == KB_SOUND ? 1 - kept * weak : kept * chances[style];
}

// A move's chance is its mean over a few deals, since in a wrong one a sound move looks careless.
// A seat that has not moved stays sound.
static void infer_styles(kb_belief *belief, const kb_limits *limits, kb_rng *rng) {
    clue clues[STYLE_MOVES];
    float sums[STYLE_MOVES][KB_STYLES] = {0};
    int count = 0;
    for (int deal = 0; deal < STYLE_DEALS && !kb_out_of_time(limits); deal++) {
        draw_deal(belief, rng);
        count = find_clues(belief, &belief->world.setup, belief->first_style_clue, clues);
        for (int i = 0; i < count; i++)
            for (int style = 0; style < KB_STYLES; style++)
                sums[i][style] += expf(clues[i].odds.of[style]);
    }
    kb_style_odds odds[KB_MAX_SEATS];
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        odds[seat] = kb_style_prior(belief->world.setup.game);
    for (int i = 0; i < count; i++) {
        int seat = clues[i].seat;
        for (int style = 0; style < KB_STYLES; style++)
            odds[seat].of[style] += logf(sums[i][style]);
        normalise_styles(&odds[seat], belief->style_chances[seat]);
    }
}

static unsigned opponents_of(const kb_belief *belief) {
    const kb_setup *setup = &belief->world.setup;
    unsigned own = kb_side(setup->game->rules, &belief->position.state, belief->view->seat);
    return ((1U << setup->options.seats) - 1) & ~own;
}

// Adds a share of the hand model's odds to the chain's.
static void add_odds(kb_belief *belief, bool sparring, float share) {
    belief->evaluator->sparring = sparring;
    for (int seat = 0; seat < belief->world.setup.options.seats; seat++) {
        kb_hand_odds odds;
        if (!kb_guess_hand(belief->evaluator, &belief->position, seat, &odds))
            continue;
        belief->modelled |= 1U << seat;
        for (int face = 0; face < KB_MAX_FACES; face++)
            for (int held = 0; held <= KB_MAX_COPIES; held++)
                belief->chain.odds[seat].of[face][held] += share * odds.of[face][held];
    }
    belief->evaluator->sparring = false;
}

// The hand model never met a careless player, whose moves say little of his hand.
static void ask_hand_model(kb_belief *belief) {
    int seats = belief->world.setup.options.seats;
    float trust = 1, sparring = 1;
    for (int seat = 0; seat < seats; seat++) {
        trust -= belief->style_chances[seat][KB_CARELESS] / (float)(seats - 1);
        sparring *=
            opponents_of(belief) >> seat & 1 ? 1 - belief->style_chances[seat][KB_SOUND] : 1;
    }
    memset(belief->chain.odds, 0, sizeof belief->chain.odds);
    if (sparring < 1)
        add_odds(belief, false, trust * (1 - sparring));
    if (sparring > 0)
        add_odds(belief, true, trust * sparring);
}

void kb_belief_begin(kb_belief *belief, const kb_view *view, const kb_position *present,
                     kb_evaluator *evaluator) {
    kb_rng rng = kb_rng_from(0);
    *belief = (kb_belief){.view = view, .evaluator = evaluator, .position = *present};
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        belief->style_chances[seat][KB_SOUND] = 1;
    kb_view_sample(view, &rng, &belief->world);
    belief->first_clue = view->seen.count;
    if (!kb_view_is_exact(view))
        find_latest(belief);
    if (belief->first_clue == view->seen.count)
        return;
    kb_deal_chain_begin(&belief->chain, view, &belief->world);
    if (view->seat == kb_record_turn(&view->seen))
        ask_hand_model(belief);
}

static bool has_weak_seat(const kb_belief *belief) {
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        if (belief->style_chances[seat][KB_SOUND] < 1)
            return true;
    return false;
}

void kb_belief_guess_styles(kb_belief *belief, const kb_limits *limits) {
    kb_rng rng = kb_rng_from(1);
    if (belief->first_clue == belief->view->seen.count)
        return;
    infer_styles(belief, limits, &rng);
    if (belief->modelled && has_weak_seat(belief))
        ask_hand_model(belief);
}

void kb_belief_next(kb_belief *belief, kb_rng *rng) {
    draw_deal(belief, rng);
    for (int seat = 0; seat < belief->world.setup.options.seats; seat++)
        belief->styles[seat] = kb_style_draw(belief->style_chances[seat], rng);
}

bool kb_belief_is_sparring(const kb_belief *belief) {
    for (uint64_t rest = opponents_of(belief); rest;)
        if (belief->styles[kb_pop_lowest(&rest)] == KB_SOUND)
            return false;
    return true;
}
