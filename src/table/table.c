#include "table/table.h"

// Each use of the table's seed has its own stream, so that no bot's seed leads to a deal.
enum { CARD_STREAM, BOT_STREAM };

static uint64_t stream_seed(const kb_table *table, int stream) {
    return kb_seed_child(kb_seed_child(table->seed, (uint64_t)stream), (uint64_t)table->restarts);
}

bool kb_table_open(kb_table *table, const kb_setup *setup, uint64_t seed, kb_error *error) {
    *table = (kb_table){.seed = seed};
    return kb_record_deal(&table->record, setup, seed, error);
}

static bool deal_out(kb_table *table, const kb_record *record, kb_error *error) {
    if (kb_record_has_unseen_move(record))
        return kb_refuse(error, "a game cannot go on from a move that is ?");
    kb_rng rng = kb_rng_from(stream_seed(table, CARD_STREAM));
    kb_world world;
    kb_view_sample(&(kb_view){KB_NOBODY, *record}, &rng, &world);
    bool ok = kb_record_begin(&table->record, &world.setup, error);
    for (int i = 0; ok && i < record->count; i++)
        ok = kb_record_play(&table->record, record->moves[i], &(kb_style){0}, error);
    return ok;
}

static int cards_out_of_play(const kb_deal *deal) {
    return kb_popcount(kb_deal_slots(deal, KB_IN_SIGHT) | kb_deal_slots(deal, KB_OUT_UNSEEN));
}

// Whether it has as many cards in play as a new game, which may set some aside.
static bool is_whole_deal(const kb_setup *setup) {
    kb_setup fresh = {.game = setup->game, .options = setup->options};
    kb_rng rng = kb_rng_from(0);
    return setup->deal.size && setup->game->cards->deal(&fresh, &rng, &(kb_error){0}) &&
           cards_out_of_play(&setup->deal) == cards_out_of_play(&fresh.deal);
}

bool kb_table_open_from(kb_table *table, const kb_record *record, uint64_t seed, kb_error *error) {
    *table = (kb_table){.seed = seed, .repeats = !is_whole_deal(&record->setup)};
    int count = kb_record_turn(record) == KB_NOBODY ? 0 : record->count;
    return deal_out(table, record, error) &&
           kb_record_copy(&table->puzzle, &table->record, count, error) &&
           kb_record_check_turn(&table->puzzle, error);
}

void kb_table_free(kb_table *table) {
    kb_record_free(&table->record);
    kb_record_free(&table->puzzle);
}

void kb_table_seat(kb_table *table, int seat, kb_bot *bot) {
    table->bots[seat] = bot;
}

// A hash of what the seat could play out of turn; 0 if nothing.
static uint64_t chances_of(const kb_table *table, int seat) {
    const kb_record *record = &table->record;
    const kb_rules *rules = record->setup.game->rules;
    kb_move moves[KB_MAX_MOVES];
    uint64_t hash = 0;
    int count =
        seat == kb_record_turn(record) ? 0 : kb_moves_of(rules, &record->state, seat, moves);
    for (int i = 0; i < count; i++)
        hash += kb_without_seat(moves[i]) == rules->free_order->decline ? 0 : kb_mix(moves[i]);
    return hash;
}

// A seat goes on waiting only while its chances stay the same.
static bool after_move(kb_table *table) {
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        if (table->waiting[seat] && table->waiting[seat] != chances_of(table, seat))
            table->waiting[seat] = 0;
    return true;
}

bool kb_table_play(kb_table *table, kb_move move, const kb_style *style, kb_error *error) {
    return kb_record_play(&table->record, move, style, error) && after_move(table);
}

bool kb_table_play_typed(kb_table *table, int seat, const char *typed, const kb_style *style,
                         kb_error *error) {
    return kb_record_play_typed(&table->record, seat, typed, style, error) && after_move(table);
}

int kb_table_next(const kb_table *table) {
    int turn = kb_record_turn(&table->record), next = turn;
    for (int seat = 0; seat < table->record.setup.options.seats; seat++) {
        if (table->waiting[seat] || !chances_of(table, seat))
            continue;
        if (!table->bots[seat])
            return seat;
        next = next == turn ? seat : next;
    }
    return next;
}

void kb_table_wait(kb_table *table, int seat) {
    table->waiting[seat] = chances_of(table, seat);
}

// Rules ask for a lone `done` only so as to hide that there is no choice; nobody wants to type it.
static bool is_lone_done(const kb_game *game, const kb_state *state, kb_move *move) {
    kb_move moves[KB_MAX_MOVES];
    if (game->rules->moves(state, moves) != 1)
        return false;
    kb_text text = {0};
    game->notation->write_move(state, *move = moves[0], &(kb_style){0}, &text);
    bool done = strcmp(kb_text_string(&text), "done") == 0;
    kb_text_free(&text);
    return done;
}

static bool has_lone_done(const kb_record *record, int seat, kb_move *move) {
    return seat == kb_record_turn(record) && is_lone_done(record->setup.game, &record->state, move);
}

bool kb_table_can_advance(const kb_table *table) {
    int seat = kb_table_next(table);
    kb_move move;
    return seat != KB_NOBODY && (table->bots[seat] || has_lone_done(&table->record, seat, &move));
}

bool kb_table_advance(kb_table *table, const atomic_bool *stop, kb_error *error) {
    const kb_record *record = &table->record;
    int seat = kb_table_next(table);
    kb_move move;
    uint64_t seed = kb_seed_child(stream_seed(table, BOT_STREAM), (uint64_t)record->count);
    bool chosen = has_lone_done(record, seat, &move) ||
                  kb_bot_act(table->bots[seat], record, seat, seed, stop, &move, error);
    if (stop && *stop)
        return true;
    if (chosen && move == KB_WAIT)
        kb_table_wait(table, seat);
    return chosen && (move == KB_WAIT || kb_table_play(table, move, &(kb_style){0}, error));
}

static bool was_chosen(const kb_game *game, const kb_state *before, kb_move move) {
    const kb_rules *rules = game->rules;
    kb_move moves[KB_MAX_MOVES];
    if (!kb_out_of_turn(rules, move))
        return !is_lone_done(game, before, moves);
    return kb_without_seat(move) != rules->free_order->decline ||
           kb_moves_of(rules, before, kb_seat_in(move), moves) > 1;
}

bool kb_table_undo(kb_table *table, int seat) {
    kb_record *record = &table->record;
    const kb_game *game = record->setup.game;
    kb_state state = {0};
    game->rules->begin(&record->setup, &state);
    int last = -1;
    for (int i = 0; i < record->count; i++) {
        if (kb_mover(game->rules, &state, record->moves[i]) == seat &&
            was_chosen(game, &state, record->moves[i]))
            last = i;
        game->rules->apply(&state, record->moves[i]);
    }
    if (last >= 0)
        kb_record_rewind(record, last);
    memset(table->waiting, 0, sizeof table->waiting);
    return last >= 0;
}

bool kb_table_result(const kb_table *table, kb_result *result) {
    const kb_record *record = &table->record;
    return kb_record_turn(record) == KB_NOBODY &&
           kb_record_result(record, result, &(kb_error){0}) &&
           !kb_thrown_in(result, record->setup.options.seats);
}

int kb_table_totals(const kb_table *table, double *totals) {
    kb_result result = {0};
    bool counts = kb_table_result(table, &result);
    const float *gains = table->record.setup.game->rules->has_stakes ? result.points : result.score;
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        totals[seat] = table->totals[seat] + gains[seat];
    return table->games + counts;
}

static bool deal_next(const kb_table *table, kb_record *next, kb_error *error) {
    const kb_setup *setup = &table->record.setup;
    return kb_record_deal(next, &(kb_setup){.game = setup->game, .options = setup->options},
                          stream_seed(table, CARD_STREAM), error) &&
           kb_record_succeed(next, &table->record, error);
}

bool kb_table_restart(kb_table *table, kb_error *error) {
    kb_record next;
    table->restarts++;
    if (table->repeats ? !kb_record_copy(&next, &table->puzzle, table->puzzle.count, error)
                       : !deal_next(table, &next, error))
        return false;
    table->games = kb_table_totals(table, table->totals);
    kb_record_free(&table->record);
    table->record = next;
    return after_move(table);
}
