#include "server/hub/round.h"

// The last game's result speaks of seats, so it holds only while people keep theirs.
static bool follows_last_game(const kb_stored_room *stored) {
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++) {
        int played = kb_stored_played_by(stored, stored->seats[seat].person);
        if (played != KB_NOBODY && played != seat)
            return false;
    }
    return stored->dealt;
}

bool kb_round_begin(kb_stored_room *stored, kb_error *error) {
    kb_stored_line_up(stored);
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        stored->seats[seat].ready = false;
    stored->dealt = true;
    stored->resigned = 0;
    stored->helped = stored->redealt = false;
    stored->dealt_to = kb_stored_people(stored);
    stored->deal++;
    stored->version++;
    return kb_stored_draw_suits(stored, error);
}

bool kb_round_deal(kb_stored_room *stored, kb_error *error) {
    kb_record *record = &stored->table.record, next;
    bool repeats = stored->given && kb_needs_hands(&record->setup);
    if (repeats ? !kb_record_copy(&next, record, 0, error)
                : !kb_secure_deal(&next, &record->setup, error) ||
                      (follows_last_game(stored) && !kb_record_succeed(&next, record, error)))
        return false;
    kb_record_free(record);
    *record = next;
    stored->given = repeats;
    return kb_round_begin(stored, error);
}

bool kb_round_play(kb_stored_room *stored, int seat, kb_move move, kb_move_source source,
                   kb_error *error) {
    kb_participant *mover = &stored->lineup[seat];
    int ply = stored->table.record.count;
    if (kb_out_of_turn(kb_stored_rules(stored), move))
        move = kb_without_seat(move);
    if (seat != kb_stored_turn(stored))
        move = kb_with_seat(move, seat);
    if (!kb_table_play(&stored->table, move, &(kb_style){.screen = true, .lang = error->lang},
                       error))
        return false;
    stored->version++;
    kb_stored_mark(stored, ply, source == KB_BOT_MOVES && mover->person[0]);
    if (source == KB_PERSON_MOVES) {
        mover->own_moves++;
        mover->moved = stored->version;
        stored->begun = true;
    } else if (source == KB_BOT_MOVES && mover->person[0]) {
        mover->bot_moves++;
        mover->walked_out = mover->left;
    }
    return true;
}

bool kb_round_decline(kb_stored_room *stored, unsigned seats, kb_move_source source,
                      kb_error *error) {
    kb_move decline = kb_stored_rules(stored)->free_order->decline;
    int first = kb_stored_turn(stored), count = kb_stored_seat_count(stored);
    for (int step = 0; step < count; step++) {
        int seat = (first + step) % count;
        if (seats >> seat & 1 && !kb_round_play(stored, seat, decline, source, error))
            return false;
    }
    return true;
}

static bool are_all_ready(const kb_stored_room *stored) {
    for (int seat = 0; seat < kb_stored_seat_count(stored); seat++)
        if (kb_stored_has_person(stored, seat) && !stored->seats[seat].ready)
            return false;
    return kb_stored_people(stored) > 0;
}

static void keep_a_host(kb_stored_room *stored) {
    if (kb_stored_seat_of(stored, stored->host) != KB_NOBODY)
        return;
    stored->host[0] = '\0';
    for (int seat = 0; !stored->host[0] && seat < kb_stored_seat_count(stored); seat++)
        memcpy(stored->host, stored->seats[seat].person, KB_PERSON_SIZE);
}

bool kb_round_settle(kb_change *change, kb_error *error) {
    const kb_stored_room *before = &change->room->stored;
    kb_stored_room *next = &change->next;
    bool was_playing = kb_stored_is_playing(before);
    change->abandons = was_playing && (change->deletes || next->deal != before->deal);
    keep_a_host(next);
    if (change->deletes || kb_stored_is_playing(next))
        return true;
    if (!was_playing)
        return !are_all_ready(next) || kb_round_deal(next, error);
    change->finishes = next->resigned || kb_table_result(&next->table, &(kb_result){0});
    if (change->finishes)
        kb_stored_count_game(next);
    else if (kb_stored_people(next) || next->mode == KB_MODE_WATCH)
        return kb_round_deal(next, error) && (next->redealt = true);
    return true;
}
