#include "search/belief/card_odds.h"

#define LEAST_DOUBT 1e-5F // of a belief

// Enough for a standard error under one point.
#define CHAIN_DEALS 12000
#define CHAIN_SWAPS 24         // between them
#define LEAST_CHAIN_DEALS 2000 // and between looks at the clock
#define BLIND_DEALS 6000
#define SAMPLE_SWAPS 4 // for each loose card, between the deals of a sample

#define DEALS_AN_ITERATION 10
#define PRIOR_DEALS 30 // a few weighed deals move the blind odds only part of the way

static uint64_t faces_held(const kb_game *game, const kb_state *state, int seat) {
    uint8_t faces[KB_MAX_CARDS];
    uint64_t held = 0;
    for (int i = game->cards->hand(state, seat, faces); i-- > 0;)
        held |= kb_bit(faces[i]);
    return held;
}

// The loose cards, and how many of them each seat has.
typedef struct {
    int count[KB_MAX_FACES], size;
    int held[KB_MAX_SEATS];
} pool;

static float chance_in(const pool *loose, int held, int face) {
    float none = 1;
    for (int i = 0; i < loose->count[face]; i++)
        none *= (float)kb_max(loose->size - held - i, 0) / (float)(loose->size - i);
    return 1 - none;
}

// One loose slot may be known to hold one of a few faces. Each is then as likely to be there.
static float blind_chance(const kb_view *view, const pool *loose, int seat, int face) {
    const kb_filled *filled = &view->seen.filled;
    const kb_deal *deal = &filled->deal;
    if (!deal->narrow_faces || !(filled->loose >> deal->narrow_slot & 1))
        return chance_in(loose, loose->held[seat], face);
    bool his = kb_view_pile(view, deal->narrow_slot) == seat;
    float sum = 0, cases = 0;
    for (uint64_t rest = deal->narrow_faces; rest;) {
        int there = kb_pop_lowest(&rest);
        pool others = *loose;
        others.count[there]--;
        others.size--;
        float chance = his && there == face ? 1 : chance_in(&others, loose->held[seat] - his, face);
        sum += (float)loose->count[there] * chance;
        cases += (float)loose->count[there];
    }
    return sum / cases;
}

void kb_blind_card_odds(const kb_view *view, kb_card_odds *odds) {
    const kb_record *seen = &view->seen;
    int known[KB_MAX_SEATS][KB_MAX_FACES] = {0};
    pool loose = {0};
    *odds = (kb_card_odds){0};
    for (uint64_t rest = seen->filled.loose; rest; loose.size++) {
        int slot = kb_pop_lowest(&rest);
        int face = seen->filled.deal.face[slot], pile = kb_view_pile(view, slot);
        loose.count[face]++;
        if (pile < KB_MAX_SEATS) {
            loose.held[pile]++;
            known[pile][face]--;
        }
    }
    for (int seat = 0; seat < seen->setup.options.seats; seat++) {
        uint8_t faces[KB_MAX_CARDS];
        for (int i = seen->setup.game->cards->hand(&seen->state, seat, faces); i-- > 0;)
            known[seat][faces[i]]++;
        for (int face = 0; face < KB_MAX_FACES; face++)
            odds->of[seat][face] = known[seat][face] ? 1 : blind_chance(view, &loose, seat, face);
    }
}

// With one hand to guess the chances can be worked out. Any other hidden hand holds the rest.
static void work_out(const kb_belief *belief, int seat, kb_card_odds *odds) {
    const kb_hand_features *hands = belief->world.setup.game->features->hands;
    const kb_state *state = &belief->position.state;
    kb_holding holding = hands->holding(state, seat);
    float slopes[KB_MAX_OUTPUTS]; // each the chance of a copy, less whether this world has it
    kb_hand_slopes(hands, state, seat, &belief->chain.odds[seat], slopes);
    for (int face = 0; face < KB_MAX_FACES; face++) {
        for (int other = 0; holding.loose[face] && other < KB_MAX_SEATS; other++) {
            int copy = holding.known[face] + (other == seat ? 0 : holding.loose[face] - 1);
            float chance =
                slopes[hands->output(state, face, copy)] + (float)(holding.held[face] > copy);
            odds->of[other][face] = other == seat ? chance : 1 - chance;
        }
    }
}

static void count_by_chain(const kb_belief *belief, const kb_limits *limits, kb_rng *rng,
                           kb_card_odds *odds) {
    kb_deal_chain chain = belief->chain;
    uint16_t counts[KB_MAX_SEATS][KB_MAX_FACES] = {0};
    int seats = belief->world.setup.options.seats, deals = 0;
    do {
        kb_deal_chain_step(&chain, CHAIN_SWAPS, rng);
        for (int seat = 0; seat < seats; seat++)
            for (int face = 0; face < KB_MAX_FACES; face++)
                counts[seat][face] += chain.held[seat][face] > 0;
    } while (++deals < CHAIN_DEALS && (deals % LEAST_CHAIN_DEALS || !kb_out_of_time(limits)));
    for (int seat = 0; seat < seats; seat++)
        for (int face = 0; face < KB_MAX_FACES; face++)
            odds->of[seat][face] = (float)counts[seat][face] / (float)deals;
}

// Sums over blind deals: in all, and over those in which a seat holds a face.
typedef struct {
    double deals, weight, squares;
    struct {
        double deals, weight;
    } holds[KB_MAX_SEATS][KB_MAX_FACES];
} tally;

static void add_deal(const kb_belief *belief, kb_rng *rng, tally *sums) {
    kb_world world;
    kb_view_sample(belief->view, rng, &world);
    double weight = kb_belief_weigh(belief, &world.setup);
    sums->deals++;
    sums->weight += weight;
    sums->squares += weight * weight;
    for (int seat = 0; seat < world.setup.options.seats; seat++) {
        for (uint64_t held = faces_held(world.setup.game, &world.state, seat); held;) {
            int face = kb_pop_lowest(&held);
            sums->holds[seat][face].deals++;
            sums->holds[seat][face].weight += weight;
        }
    }
}

// Adds to the blind odds what weighing changes in a sample, which leaves out the sample's own luck.
static void shift_by_weights(const kb_belief *belief, const kb_limits *limits, kb_rng *rng,
                             kb_card_odds *odds) {
    tally sums = {0};
    double most = limits->iterations ? (double)limits->iterations * DEALS_AN_ITERATION : INFINITY;
    do
        add_deal(belief, rng, &sums);
    while (sums.deals < fmin(most, BLIND_DEALS) && !kb_out_of_time(limits));
    double effective = sums.weight * sums.weight / sums.squares;
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        for (int face = 0; face < KB_MAX_FACES; face++)
            odds->of[seat][face] += (float)((sums.holds[seat][face].weight / sums.weight -
                                             sums.holds[seat][face].deals / sums.deals) *
                                            effective / (effective + PRIOR_DEALS));
}

// Takes the guess for all that `odds` is not sure of, but never as a certainty.
static void take_guess(kb_card_odds *odds, const kb_card_odds *guess) {
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        for (int face = 0; face < KB_MAX_FACES; face++)
            if (odds->of[seat][face] > 0 && odds->of[seat][face] < 1)
                odds->of[seat][face] =
                    fminf(fmaxf(guess->of[seat][face], LEAST_DOUBT), 1 - LEAST_DOUBT);
}

void kb_card_odds_of(const kb_belief *belief, const kb_limits *limits, kb_card_odds *odds) {
    kb_rng rng = kb_rng_from(0);
    kb_blind_card_odds(belief->view, odds);
    if (belief->first_clue == belief->view->seen.count)
        return;
    kb_card_odds weighed = *odds;
    if (kb_popcount(belief->modelled) == 1 && !belief->world.setup.deal.narrow_faces)
        work_out(belief, kb_lowest(belief->modelled), &weighed);
    else if (belief->modelled)
        count_by_chain(belief, limits, &rng, &weighed);
    else
        shift_by_weights(belief, limits, &rng, &weighed);
    take_guess(odds, &weighed);
}

void kb_guess_hands(const kb_belief *belief, kb_hand_sample *sample) {
    if (!belief->modelled)
        return;
    kb_rng rng = kb_rng_from(0);
    kb_deal_chain chain = belief->chain;
    for (sample->count = 0; sample->count < KB_SAMPLED_DEALS; sample->count++) {
        kb_deal_chain_step(&chain, SAMPLE_SWAPS * chain.count, &rng);
        for (int seat = 0; seat < belief->world.setup.options.seats; seat++)
            sample->hands[sample->count][seat] = kb_hand_word(chain.held[seat], sample->face_bits);
    }
}
