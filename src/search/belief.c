#include "search/belief.h"

#define GIVE_UP 1.5F // a swap that is this far behind, in log odds, is not weighed to the end
#define SWAP_TRIES 8
#define OLDER_PLIES 100 // before the clues, that are weighed for the styles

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

void kb_belief_begin(kb_belief *belief, const kb_view *view, const kb_position *present,
                     kb_judge *judge, kb_rng *rng) {
    belief->view = view;
    belief->judge = judge;
    belief->position = *present;
    belief->unseen = kb_deal_unseen(&view->seen.setup.deal);
    belief->clue_count = 0;
    memset(belief->styles, 0, sizeof belief->styles);
    kb_view_sample(view, rng, &belief->world);
    if (kb_view_is_exact(view))
        return;
    find_clues(belief);
    weigh_older_moves(belief);
    kb_position before[KB_MAX_CLUES];
    replay(belief, view->seen.count, &belief->position, before);
    for (int i = 0; i < belief->clue_count; i++) {
        kb_clue *clue = &belief->clues[i];
        clue->chances = kb_style_chances(judge, &before[i], view->seen.moves[clue->ply]);
    }
}

// Whether the card in slot `from` could have been in slot `to`.
static bool fits(const kb_belief *belief, int from, int to) {
    const kb_trace *trace = &belief->view->seen.trace;
    const kb_deal *deal = &belief->world.setup.deal;
    if (deal->narrow_faces && to == deal->narrow_slot &&
        !(deal->narrow_faces >> deal->face[from] & 1))
        return false;
    if (belief->world.loose >> from & 1)
        return true;
    // It has been played, so only the time at which its player got it is open.
    for (const kb_reveal *r = trace->reveals; r < trace->reveals + trace->reveal_count; r++)
        if (r->face == deal->face[from] && r->seat == trace->holder[from])
            return trace->holder[to] == r->seat && trace->since[to] <= r->ply;
    return false;
}

static void swap(kb_world *world, int a, int b) {
    uint8_t face = world->setup.deal.face[a];
    world->setup.deal.face[a] = world->setup.deal.face[b];
    world->setup.deal.face[b] = face;
    if ((world->loose >> a ^ world->loose >> b) & 1)
        world->loose ^= kb_bit(a) | kb_bit(b);
}

// The clues, as bits, at which the mover held one of the two slots and not the other.
static unsigned clues_between(const kb_belief *belief, int a, int b) {
    unsigned touched = 0;
    for (int i = 0; i < belief->clue_count; i++)
        touched |= (unsigned)((belief->clues[i].held >> a ^ belief->clues[i].held >> b) & 1) << i;
    return touched;
}

static int any_of(uint64_t slots, kb_rng *rng) {
    return kb_nth(slots, kb_rng_below(rng, kb_popcount(slots)));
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

void kb_belief_step(kb_belief *belief, kb_rng *rng) {
    kb_world *world = &belief->world;
    if (!belief->clue_count || !world->loose)
        return;
    // Swaps that no clue can tell apart are free, so it goes on to one that has to be weighed.
    for (int tries = 0; tries < SWAP_TRIES; tries++) {
        int a = any_of(world->loose, rng), b = any_of(belief->unseen, rng);
        if (world->setup.deal.face[a] == world->setup.deal.face[b] || !fits(belief, a, b) ||
            !fits(belief, b, a))
            continue;
        unsigned touched = clues_between(belief, a, b);
        swap(world, a, b);
        if (!touched)
            continue;
        if (!accept(belief, touched, rng))
            swap(world, a, b);
        return;
    }
}

// Deals afresh the loose cards that no clue bears on, such as those in the deck.
static void shuffle_unweighed(kb_belief *belief, kb_rng *rng) {
    uint64_t slots = belief->world.loose;
    for (int i = 0; i < belief->clue_count; i++)
        slots &= ~belief->clues[i].held;
    for (; slots; slots &= slots - 1) {
        int a = kb_lowest(slots), b = any_of(slots, rng);
        if (fits(belief, a, b) && fits(belief, b, a))
            swap(&belief->world, a, b);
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

void kb_belief_settle(kb_belief *belief, kb_rng *rng) {
    draw_styles(belief, rng);
    shuffle_unweighed(belief, rng);
    replay(belief, belief->view->seen.count, &belief->position, NULL);
}

unsigned kb_belief_weak_seats(const kb_belief *belief) {
    unsigned seats = 0;
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        seats |= (unsigned)(belief->styles[seat] != KB_SOUND) << seat;
    return seats;
}
