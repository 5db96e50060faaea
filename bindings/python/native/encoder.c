#include "encoder.h"

#include "games/registry.h"
#include "interface/free_order.h"
#include <stdlib.h>

bool kb_check_encoding(const kb_game *game, kb_error *error) {
    return game->encoding ||
           kb_refuse(error, "%s has no observations and actions: only the card games do",
                     game->name);
}

bool kb_encoded_setup(const char *spec, kb_setup *setup, kb_error *error) {
    return kb_setup_from_spec(spec, setup, error) && kb_check_encoding(setup->game, error);
}

bool kb_same_rules(const kb_setup *a, const kb_setup *b) {
    return a->game == b->game && memcmp(&a->options, &b->options, sizeof a->options) == 0;
}

static bool check_rules(const kb_setup *given, const kb_setup *wanted, kb_error *error) {
    if (kb_same_rules(given, wanted))
        return true;
    kb_text specs = {0};
    kb_write_game_spec(given, &specs);
    kb_text_add(&specs, ", not of ");
    kb_write_game_spec(wanted, &specs);
    kb_refuse(error, "the record is of %s", kb_text_string(&specs));
    kb_text_free(&specs);
    return false;
}

static bool lacks_facts(const kb_setup *setup) {
    kb_setup drawn = *setup;
    kb_rng rng = kb_rng_from(0);
    if (setup->game->hidden->draw_facts)
        setup->game->hidden->draw_facts(&drawn, &rng);
    return memcmp(drawn.facts, setup->facts, sizeof drawn.facts) != 0;
}

bool kb_read_start(kb_record *record, const char *text, const kb_setup *setup, kb_error *error) {
    if (!kb_record_read(record, text, error) || !check_rules(&record->setup, setup, error) ||
        !kb_record_check_turn(record, error))
        return false;
    if (kb_deal_unseen(&record->setup.deal))
        return kb_refuse(error, "a game can start only from a record that has no ?");
    return !lacks_facts(&record->setup) ||
           kb_refuse(error, "the record lacks what is drawn with the deal, such as the wild rank");
}

// The slot that holds the move, or the free one where it belongs.
static uint16_t slot_of(const kb_actions *actions, kb_move move) {
    uint16_t slot = move * 0x9e3779b97f4a7c15U >> (64 - KB_ACTION_SLOT_BITS); // Fibonacci hashing
    while (actions->slots[slot] && actions->moves[actions->slots[slot] - 1] != move)
        slot++;
    return slot;
}

kb_actions *kb_actions_of(const kb_setup *setup, kb_error *error) {
    const kb_game *game = setup->game;
    kb_actions *actions = calloc(1, sizeof *actions);
    if (!actions) {
        kb_no_memory(error);
        return NULL;
    }
    actions->count = game->encoding->actions(&setup->options, actions->moves);
    for (int i = 0; i < actions->count; i++)
        actions->slots[slot_of(actions, actions->moves[i])] = (uint16_t)(i + 1);
    return actions;
}

int kb_action(const kb_actions *actions, kb_move move) {
    return actions->slots[slot_of(actions, move)] - 1;
}

bool kb_list_as_actions(kb_legal *legal, const kb_game *game, const kb_state *state, int seat) {
    if (!kb_legal_list(legal, game->rules, state, seat))
        return false;
    if (game->encoding->to_actions)
        game->encoding->to_actions(state, legal->moves, legal->count);
    return true;
}

kb_move kb_move_of_action(const kb_game *game, const kb_state *state, kb_move listed) {
    return game->encoding->from_action ? game->encoding->from_action(state, listed) : listed;
}

int kb_action_of_move(const kb_actions *actions, const kb_game *game, const kb_state *state,
                      kb_move move) {
    if (game->encoding->to_actions)
        game->encoding->to_actions(state, &move, 1);
    return kb_action(actions, move);
}

bool kb_add_actions(kb_array *list, const kb_actions *actions, const kb_game *game,
                    const kb_state *state) {
    kb_legal listed;
    int32_t *next = kb_list_as_actions(&listed, game, state, game->rules->turn(state))
                        ? kb_array_add(list, (size_t)listed.count * sizeof *next)
                        : NULL;
    for (int i = 0; next && i < listed.count; i++) {
        *next = kb_action(actions, listed.moves[i]);
        if (*next >= 0)
            next++;
        else
            list->size -= sizeof *next;
    }
    kb_legal_free(&listed);
    return next != NULL;
}

void kb_episode_begin(kb_episode *episode, const kb_setup *setup) {
    setup->game->rules->begin(setup, &episode->state);
    episode->count = 0;
}

int kb_episode_apply(kb_episode *episode, const kb_game *game, kb_move move) {
    kb_past_move *past = &episode->recent[episode->count++ % KB_MAX_RECENT];
    kb_row row;
    kb_row_begin(&row);
    game->encoding->describe(move, &row);
    memcpy(past->words, row.words, sizeof past->words);
    past->seat = kb_mover(game->rules, &episode->state, move);
    return game->rules->apply(&episode->state, move);
}

void kb_episode_observe(const kb_episode *episode, const kb_setup *setup, int seat, kb_row *row) {
    static const kb_past_move none = {.seat = KB_NOBODY};
    const kb_encoding *encoding = setup->game->encoding;
    int seats = setup->options.seats, bits = kb_move_bits(encoding, &setup->options);
    kb_row_begin(row);
    encoding->observe(&episode->state, seat, row);
    for (unsigned ago = 1; ago <= (unsigned)encoding->recent; ago++) {
        const kb_past_move *past =
            ago > episode->count ? &none : &episode->recent[(episode->count - ago) % KB_MAX_RECENT];
        kb_row_add_seat(row, past->seat, seat, seats);
        for (int word = 0; 64 * word < bits; word++)
            kb_row_add(row, past->words[word], kb_min(64, bits - 64 * word));
    }
}

int kb_observation_bits(const kb_episode *episode, const kb_setup *setup) {
    kb_row row;
    kb_episode_observe(episode, setup, 0, &row);
    return row.length;
}

int kb_hands_bits(const kb_setup *setup) {
    return setup->options.seats * setup->game->encoding->hand_bits;
}

bool kb_check_hands(const kb_record *record, kb_error *error) {
    for (int seat = 0; seat < record->setup.options.seats; seat++)
        if (!kb_record_check_hand(record, seat, error))
            return false;
    return true;
}

void kb_write_hands(const kb_state *state, const kb_setup *setup, char *bytes) {
    const kb_encoding *encoding = setup->game->encoding;
    for (int seat = 0; seat < setup->options.seats; seat++, bytes += encoding->hand_bits) {
        kb_row row;
        kb_row_begin(&row);
        encoding->observe(state, seat, &row);
        row.length = encoding->hand_bits;
        kb_row_spread(&row, bytes);
    }
}

// The eight bits of each byte, as bytes.
#define SPREAD(n)                                                                                  \
    {                                                                                              \
        (n) & 1, (n) >> 1 & 1, (n) >> 2 & 1, (n) >> 3 & 1, (n) >> 4 & 1, (n) >> 5 & 1,             \
            (n) >> 6 & 1, (n) >> 7                                                                 \
    }
#define SPREAD4(n) SPREAD(n), SPREAD((n) + 1), SPREAD((n) + 2), SPREAD((n) + 3)
#define SPREAD16(n) SPREAD4(n), SPREAD4((n) + 4), SPREAD4((n) + 8), SPREAD4((n) + 12)
#define SPREAD64(n) SPREAD16(n), SPREAD16((n) + 16), SPREAD16((n) + 32), SPREAD16((n) + 48)
static const char spread[256][8] = {SPREAD64(0), SPREAD64(64), SPREAD64(128), SPREAD64(192)};

void kb_row_spread(const kb_row *row, char *bytes) {
    int length = row->length, done = 0;
    for (; done + 64 <= length; done += 64) {
        uint64_t word = row->words[done >> 6];
        for (int bit = 0; bit < 64; bit += 8)
            memcpy(bytes + done + bit, spread[word >> bit & 255], 8);
    }
    uint64_t word = row->words[done >> 6];
    for (; done + 8 <= length; done += 8, word >>= 8)
        memcpy(bytes + done, spread[word & 255], 8);
    for (; done < length; done++, word >>= 1)
        bytes[done] = (char)(word & 1);
}
