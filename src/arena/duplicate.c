#include "arena/duplicate.h"

#include "table/table.h"

// Cards and bots draw on separate streams, so that no bot's seed leads to a deal.
enum { CARD_STREAM, BOT_STREAM, LUCK_STREAM };

bool kb_seatings_of(const kb_setup *setup, kb_seatings *seatings, kb_error *error) {
    kb_record record;
    if (!kb_record_deal(&record, setup, 0, error))
        return false;
    const kb_rules *rules = setup->game->rules;
    *seatings = (kb_seatings){0};
    for (int seat = 0; seat < setup->options.seats; seat++) {
        unsigned side = kb_side(rules, &record.state, seat);
        if (kb_lowest(side) == seat)
            seatings->seats[seatings->count++] = side;
    }
    kb_record_free(&record);
    return true;
}

static bool score_game(kb_outcome *outcome, unsigned own, kb_error *error) {
    kb_result result;
    if (!kb_record_result(&outcome->record, &result, error))
        return false;
    int seats = outcome->record.setup.options.seats;
    double others = 0;
    for (int seat = 0; seat < seats; seat++) {
        if (own >> seat & 1)
            outcome->points += result.points[seat];
        else
            others += result.score[seat];
    }
    outcome->thrown_in = kb_thrown_in(&result, seats);
    double score = result.score[kb_lowest(own)];
    outcome->score = outcome->thrown_in ? 0.5 : score;
    outcome->relative = 0.5 + (score - others / (seats - kb_popcount(own))) / 2;
    return true;
}

// A forfeit is a loss at the lowest stake: a point for each seat of the largest side.
static void forfeit(kb_outcome *outcome, int bot, const kb_seatings *seatings) {
    int stake = 1;
    for (int i = 0; i < seatings->count; i++)
        stake = kb_max(stake, kb_popcount(seatings->seats[i]));
    outcome->forfeiter = bot;
    outcome->score = outcome->relative = bot == 0 ? 0 : 1;
    outcome->points = bot == 0 ? -stake : stake;
}

static bool play_game(const kb_duplicate *duplicate, unsigned own, uint64_t seed,
                      kb_outcome *outcome, kb_error *error) {
    kb_record *record = &outcome->record;
    const kb_limits limits = {.stop = duplicate->stop};
    outcome->forfeiter = -1;
    for (int seat; (seat = kb_record_turn(record)) != KB_NOBODY;) {
        if (kb_out_of_time(&limits))
            return true;
        kb_move moves[KB_MAX_MOVES];
        int bot = own >> seat & 1 ? 0 : 1;
        if (record->setup.game->rules->moves(&record->state, moves) > 1) {
            double start = kb_now();
            bool answered = kb_bot_choose(duplicate->bots[bot], record,
                                          kb_seed_child(seed, (uint64_t)record->count),
                                          duplicate->stop, &moves[0], error);
            outcome->seconds[bot] += kb_now() - start;
            outcome->choices[bot]++;
            if (!answered) {
                forfeit(outcome, bot, &duplicate->seatings);
                outcome->reason = *error;
                return error->status == KB_FAILED && duplicate->outside[bot];
            }
        }
        if (!kb_record_play(record, moves[0], &(kb_style){0}, error))
            return false;
    }
    return score_game(outcome, own, error);
}

bool kb_duplicate_deal(const kb_duplicate *duplicate, int deal, kb_record *record,
                       kb_error *error) {
    uint64_t cards = kb_seed_child(kb_seed_child(duplicate->seed, CARD_STREAM), (uint64_t)deal);
    return kb_record_deal(record, duplicate->setup, cards, error);
}

// A game that was cut short has the luck of the draws so far, which also averages 0.
static void measure_luck(const kb_duplicate *duplicate, int deal, kb_outcome *outcomes) {
    uint64_t seed = kb_seed_child(kb_seed_child(duplicate->seed, LUCK_STREAM), (uint64_t)deal);
    for (int i = 0; duplicate->luck && i < duplicate->seatings.count; i++) {
        kb_rng rng = kb_rng_from(seed); // the same reshuffles, so that their noise cancels too
        outcomes[i].luck = kb_luck_of(duplicate->luck, &outcomes[i].record,
                                      kb_lowest(duplicate->seatings.seats[i]), &rng);
    }
}

bool kb_duplicate_play(const kb_duplicate *duplicate, int deal, kb_outcome *outcomes,
                       kb_error *error) {
    uint64_t bots = kb_seed_child(kb_seed_child(duplicate->seed, BOT_STREAM), (uint64_t)deal);
    for (int i = 0; i < duplicate->seatings.count; i++)
        if (!kb_duplicate_deal(duplicate, deal, &outcomes[i].record, error) ||
            !play_game(duplicate, duplicate->seatings.seats[i], kb_seed_child(bots, (uint64_t)i),
                       &outcomes[i], error))
            return false;
    measure_luck(duplicate, deal, outcomes);
    return true;
}
