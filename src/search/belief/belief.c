#include "search/belief/belief.h"

#define CLUES 20          // the latest moves of the other seats, which weigh a deal
#define BLIND_PROPOSALS 6 // at least, for each deal, if the hand model has no guess
#define SWAPS_A_CARD 8    // between the chain's deals; half as many between proposals
#define OVERLAP 0.45F     // the share of the hand model's log odds that the clues would count again

// The ply of the first of the latest `most` moves, of the `found` that went through `ring`.
static int latest(const int *ring, int found, int most) {
    return ring[kb_max(found - most, 0) % KB_STYLE_CLUES];
}

static void find_clues(kb_belief *belief) {
    const kb_record *seen = &belief->view->seen;
    const kb_rules *rules = seen->setup.game->rules;
    int ring[KB_STYLE_CLUES], found = 0;
    kb_state state;
    rules->begin(&belief->world.setup, &state);
    for (int ply = 0; ply < seen->count; ply++) {
        if (kb_mover(rules, &state, seen->moves[ply]) != belief->view->seat)
            ring[found++ % KB_STYLE_CLUES] = ply;
        rules->apply(&state, seen->moves[ply]);
    }
    if (!found)
        return;
    belief->first_clue = latest(ring, found, CLUES);
    belief->first_style_clue = latest(ring, found, KB_STYLE_CLUES);
}

// The logarithm of the chance that the other seats, in their styles, make their latest moves after
// `start`. It stops once that is below `floor`, as most deals soon are.
static float explain(const kb_belief *belief, const kb_setup *start, float floor) {
    const kb_record *seen = &belief->view->seen;
    kb_position position = {.goal = belief->position.goal};
    float sum = 0;
    start->game->rules->begin(start, &position.state);
    for (int ply = 0; ply < seen->count && sum >= floor; ply++) {
        kb_move move = kb_bring_into_turn(start->game->rules, &position.state, seen->moves[ply]);
        int turn = start->game->rules->turn(&position.state);
        kb_play_style style = belief->styles[turn];
        if (ply >= belief->first_clue && turn != belief->view->seat)
            sum += kb_style_chances(belief->evaluator, &position, move, 1U << style).of[style];
        kb_position_apply(start->game, &position, move);
    }
    return sum;
}

double kb_belief_weigh(const kb_belief *belief, const kb_setup *start) {
    return exp((double)(belief->modelled ? kb_deal_chain_weigh(&belief->chain, &start->deal)
                                         : explain(belief, start, -INFINITY)));
}

// A deal from the hand model, or a blind one. Returns its log weight, before the clues.
static float propose(kb_belief *belief, int swaps_a_card, kb_rng *rng, kb_world *world) {
    if (!belief->modelled) {
        kb_view_sample(belief->view, rng, world);
        return 0;
    }
    kb_deal_chain_step(&belief->chain, swaps_a_card * belief->chain.count, rng);
    kb_deal_chain_write(&belief->chain, &world->setup.deal, rng);
    return -OVERLAP * kb_deal_chain_weigh(&belief->chain, &world->setup.deal);
}

// Keeps one of the proposals, by their weights. With Gumbel noise added first, that is the
// heaviest, so a proposal can be given up as soon as it falls behind.
void kb_belief_deal(kb_belief *belief, int proposals, kb_rng *rng) {
    bool weighed = proposals > 1 && belief->first_clue < belief->view->seen.count;
    kb_world world = belief->world;
    float best = -INFINITY;
    for (int i = 0; i < (weighed ? proposals : 1); i++) {
        float weight = propose(belief, i ? SWAPS_A_CARD / 2 : SWAPS_A_CARD, rng, &world);
        if (weighed) {
            weight += kb_gumbel(rng);
            weight += explain(belief, &world.setup, best - weight);
        }
        if (weight > best) {
            best = weight;
            belief->world = world;
        }
    }
    if (belief->modelled)
        kb_replay(&belief->view->seen, &belief->world.setup, rng, &belief->world.state);
    belief->position.state = belief->world.state; // the history is public, and so stays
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
        find_clues(belief);
    if (belief->first_clue == view->seen.count)
        return;
    kb_deal_chain_begin(&belief->chain, view, &belief->world);
    if (view->seat == kb_record_turn(&view->seen))
        ask_hand_model(belief);
}

void kb_belief_set_styles(kb_belief *belief, int seat, const float *chances) {
    memcpy(belief->style_chances[seat], chances, sizeof belief->style_chances[seat]);
    for (int style = 0; style < KB_STYLES; style++)
        if (chances[style] > chances[belief->styles[seat]])
            belief->styles[seat] = (kb_play_style)style;
    if (belief->modelled)
        ask_hand_model(belief);
}

void kb_belief_next(kb_belief *belief, int proposals, kb_rng *rng) {
    for (int seat = 0; seat < belief->world.setup.options.seats; seat++)
        belief->styles[seat] = kb_style_draw(belief->style_chances[seat], rng);
    kb_belief_deal(belief, belief->modelled ? proposals : kb_max(proposals, BLIND_PROPOSALS), rng);
}

bool kb_belief_is_sparring(const kb_belief *belief) {
    for (uint64_t rest = opponents_of(belief); rest;)
        if (belief->styles[kb_pop_lowest(&rest)] == KB_SOUND)
            return false;
    return true;
}
