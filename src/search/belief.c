#include "search/belief.h"

#include "search/swaps.h"

#define GIVE_UP 1.5F // a swap that is this far behind, in log odds, is not weighed to the end
#define SWAP_TRIES 8
#define BURN_IN 40      // swaps that are weighed before the first deal
#define SWAPS 5         // and between deals
#define OLDER_PLIES 100 // before the clues, that are weighed for the styles
#define READ_SWAPS 80   // between the reader's deals, which leaves them all but independent
#define READ_BURN_IN 200
#define REWEIGH 8 // of its deals, after which the clues to the styles are weighed again

// Replays the view in the chain's world, keeping the position before each clue.
static void replay(const kb_belief *belief, int plies, kb_position *position, kb_position *before) {
    const kb_game *game = belief->world.setup.game;
    position->history = (kb_history){0};
    game->rules->begin(&belief->world.setup, &position->state);
    for (int ply = 0, clue = belief->clue_count - 1; ply < plies; ply++) {
        if (before && clue >= 0 && belief->clues[clue].ply == ply)
            before[clue--] = *position;
        kb_position_apply(game, position, belief->view->seen.moves[ply]);
    }
}

// The latest moves of seats that had been given unseen cards by then.
static void find_clues(kb_belief *belief) {
    const kb_record *seen = &belief->view->seen;
    const kb_rules *rules = seen->setup.game->rules;
    kb_clue ring[KB_MAX_CLUES];
    kb_state state;
    int found = 0;
    rules->begin(&belief->world.setup, &state);
    for (int ply = 0, turn = rules->turn(&state); ply < seen->count; ply++) {
        uint64_t held = kb_trace_held(&seen->trace, &seen->setup.deal, turn, ply);
        if (held & belief->unseen)
            ring[found++ % KB_MAX_CLUES] = (kb_clue){.held = held, .ply = ply, .seat = turn};
        turn = rules->apply(&state, seen->moves[ply]);
    }
    belief->clue_count = kb_min(found, KB_MAX_CLUES);
    for (int i = 0; i < belief->clue_count; i++)
        belief->clues[i] = ring[(found - 1 - i) % KB_MAX_CLUES];
}

static void add_odds(kb_style_odds *odds, kb_style_odds more) {
    for (int style = 0; style < KB_STYLES; style++)
        odds->of[style] += more.of[style];
}

// Moves before the clues say little of the cards now, but much of the players. They are weighed
// once, in the first world.
static void weigh_older_moves(kb_belief *belief) {
    const kb_game *game = belief->world.setup.game;
    const kb_move *moves = belief->view->seen.moves;
    int end = belief->clue_count ? belief->clues[belief->clue_count - 1].ply : 0;
    int start = kb_max(0, end - OLDER_PLIES);
    kb_position position = belief->position;
    replay(belief, start, &position, NULL);
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        belief->records[seat] = kb_style_prior(game);
    for (int ply = start, turn = game->rules->turn(&position.state); ply < end; ply++) {
        if (turn != belief->view->seat)
            add_odds(&belief->records[turn],
                     kb_style_chances(belief->judge, &position, moves[ply]));
        turn = kb_position_apply(game, &position, moves[ply]);
    }
}

static void weigh_clues(kb_belief *belief) {
    const kb_record *seen = &belief->view->seen;
    kb_position before[KB_MAX_CLUES];
    replay(belief, seen->count, &belief->position, before);
    for (int i = 0; i < belief->clue_count; i++) {
        kb_clue *clue = &belief->clues[i];
        clue->chances = kb_style_chances(belief->judge, &before[i], seen->moves[clue->ply]);
    }
}

// The clues, as bits, at which the mover held one of the two slots and not the other.
static unsigned clues_between(const kb_belief *belief, int a, int b) {
    unsigned touched = 0;
    for (int i = 0; i < belief->clue_count; i++)
        touched |= (unsigned)((belief->clues[i].held >> a ^ belief->clues[i].held >> b) & 1) << i;
    return touched;
}

// The reader never met a careless player, whose moves say little of his hand.
static float trust_in_reader(const kb_belief *belief) {
    int seats = belief->world.setup.options.seats, careless = 0;
    for (int seat = 0; seat < seats; seat++)
        careless += belief->styles[seat] == KB_CARELESS;
    return 1 - (float)careless / (float)(seats - 1);
}

static void deal_by_reader(kb_belief *belief, int swaps, kb_rng *rng) {
    kb_read_deals_swap(&belief->reads, &belief->world, kb_belief_is_sparring(belief),
                       trust_in_reader(belief), swaps, rng);
}

void kb_belief_begin(kb_belief *belief, const kb_view *view, const kb_position *present,
                     kb_judge *judge, kb_rng *rng) {
    belief->view = view;
    belief->judge = judge;
    belief->position = *present;
    belief->unseen = kb_deal_unseen(&view->seen.setup.deal);
    belief->clue_count = belief->samples = 0;
    belief->read = false;
    memset(belief->styles, 0, sizeof belief->styles);
    kb_view_sample(view, rng, &belief->world);
    if (kb_view_is_exact(view))
        return;
    belief->read = kb_read_deals_begin(&belief->reads, view, &belief->world, present, judge);
    if (belief->read)
        deal_by_reader(belief, READ_BURN_IN, rng);
    find_clues(belief);
    weigh_older_moves(belief);
    weigh_clues(belief);
}

// Weighs the world as it is now against the last accepted one, and takes its chances if it wins.
static bool accept(kb_belief *belief, unsigned touched, kb_rng *rng) {
    kb_position position = belief->position, before[KB_MAX_CLUES];
    kb_style_odds chances[KB_MAX_CLUES];
    float lead = -logf(kb_rng_unit(rng) + 1e-9F), most_to_gain = 0;
    replay(belief, belief->clues[kb_lowest(touched)].ply + 1, &position, before);
    for (uint64_t rest = touched; rest;) {
        const kb_clue *clue = &belief->clues[kb_pop_lowest(&rest)];
        most_to_gain -= clue->chances.of[belief->styles[clue->seat]];
    }
    for (uint64_t rest = touched; rest;) {
        int i = kb_pop_lowest(&rest);
        const kb_clue *clue = &belief->clues[i];
        kb_play_style style = belief->styles[clue->seat];
        chances[i] =
            kb_style_chances(belief->judge, &before[i], belief->view->seen.moves[clue->ply]);
        lead += chances[i].of[style] - clue->chances.of[style];
        most_to_gain += clue->chances.of[style];
        if (lead + (rest ? fminf(most_to_gain, GIVE_UP) : 0) < 0)
            return false;
    }
    for (uint64_t rest = touched; rest;) {
        int i = kb_pop_lowest(&rest);
        belief->clues[i].chances = chances[i];
    }
    return true;
}

static void propose_swap(kb_belief *belief, kb_rng *rng) {
    kb_world *world = &belief->world;
    if (!belief->clue_count || !world->loose)
        return;
    // Swaps that no clue can tell apart are free, so it goes on to one that has to be weighed.
    for (int tries = 0; tries < SWAP_TRIES; tries++) {
        int a = kb_any_slot(world->loose, rng), b = kb_any_slot(belief->unseen, rng);
        if (!kb_can_swap(belief->view, world, a, b))
            continue;
        unsigned touched = clues_between(belief, a, b);
        kb_swap_slots(world, a, b);
        if (!touched)
            continue;
        if (!accept(belief, touched, rng))
            kb_swap_slots(world, a, b);
        return;
    }
}

// Deals afresh the loose cards that no clue bears on, such as those in the deck.
static void shuffle_unweighed(kb_belief *belief, kb_rng *rng) {
    uint64_t slots = belief->world.loose;
    for (int i = 0; i < belief->clue_count; i++)
        slots &= ~belief->clues[i].held;
    for (; slots; slots &= slots - 1) {
        int a = kb_lowest(slots), b = kb_any_slot(slots, rng);
        if (kb_can_swap(belief->view, &belief->world, a, b))
            kb_swap_slots(&belief->world, a, b);
    }
}

// A seat that has given no clue stays sound.
static void draw_styles(kb_belief *belief, kb_rng *rng) {
    kb_style_odds odds[KB_MAX_SEATS];
    uint64_t heard = 0;
    memcpy(odds, belief->records, sizeof odds);
    for (const kb_clue *clue = belief->clues; clue < belief->clues + belief->clue_count; clue++) {
        heard |= kb_bit(clue->seat);
        add_odds(&odds[clue->seat], clue->chances);
    }
    while (heard) {
        int seat = kb_pop_lowest(&heard);
        belief->styles[seat] = kb_style_draw(&odds[seat], rng);
    }
}

void kb_belief_burn_in(kb_belief *belief, const kb_limits *limits, kb_rng *rng) {
    for (int i = 0; !belief->read && i < BURN_IN && !kb_out_of_time(limits); i++)
        propose_swap(belief, rng);
}

void kb_belief_next(kb_belief *belief, kb_rng *rng) {
    for (int i = 0; !belief->read && i < SWAPS; i++)
        propose_swap(belief, rng);
    draw_styles(belief, rng);
    if (belief->read)
        deal_by_reader(belief, READ_SWAPS, rng);
    else
        shuffle_unweighed(belief, rng);
    if (belief->read && ++belief->samples % REWEIGH == 0)
        weigh_clues(belief);
    else
        replay(belief, belief->view->seen.count, &belief->position, NULL);
}

unsigned kb_belief_weak_seats(const kb_belief *belief) {
    unsigned seats = 0;
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        seats |= (unsigned)(belief->styles[seat] != KB_SOUND) << seat;
    return seats;
}

bool kb_belief_is_sparring(const kb_belief *belief) {
    const kb_setup *setup = &belief->world.setup;
    unsigned own = kb_side(setup->game->rules, &belief->position.state, belief->view->seat);
    return kb_popcount(kb_belief_weak_seats(belief) | own) == setup->options.seats;
}
