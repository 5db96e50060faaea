// The host's powers: the room's settings, who sits where, who stays, and who is host next.
#include "server/actions/actions.h"

#include "server/actions/room_settings.h"
#include "server/actions/seating.h"
#include "server/hub/change.h"
#include "server/hub/permissions.h"

// Nobody is dealt into a game that is not the one they agreed to.
static void ask_again_if_ready(kb_stored_room *stored) {
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        stored->seats[seat].ready = false;
}

// Moves people out of the seats that a smaller game lacks.
static bool close_ranks(kb_call *call, kb_stored_room *stored, kb_error *error) {
    int count = kb_stored_seat_count(stored), vacant = 0;
    for (int seat = count; seat < KB_MAX_SEATS; seat++) {
        while (vacant < count && kb_stored_has_person(stored, vacant))
            vacant++;
        if (kb_stored_has_person(stored, seat) && vacant == count)
            return kb_deny(call, "not_allowed", error, "this game has too few seats for everyone");
        if (kb_stored_has_person(stored, seat))
            kb_swap_seats(stored, seat, vacant);
        stored->seats[seat].total = 0;
    }
    return true;
}

static void clear_totals(kb_stored_room *stored) {
    stored->games = 0;
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        stored->seats[seat].total = 0;
    for (int i = 0; i < KB_MAX_FORMER; i++)
        stored->former[i].total = 0;
}

static bool change_rules(kb_call *call, kb_stored_room *next, kb_error *error) {
    const kb_stored_room *before = &call->room->stored;
    const kb_setup *old = &before->table.record.setup, *new = &next->table.record.setup;
    if (!kb_read_room_game(call, next, error))
        return false;
    if (old->game == new->game && memcmp(&old->options, &new->options, sizeof old->options) == 0) {
        kb_stored_free(next);
        return kb_stored_copy(next, before, error);
    }
    if (old->game != new->game)
        clear_totals(next);
    next->dealt = next->redealt = false;
    next->resigned = 0;
    next->version++;
    return close_ranks(call, next, error);
}

static bool have_same_terms(const kb_stored_room *one, const kb_stored_room *other) {
    for (int seat = 0; seat < kb_stored_seat_count(one); seat++)
        if (one->seats[seat].level != other->seats[seat].level)
            return false;
    return one->version == other->version && one->pace == other->pace &&
           one->turn_seconds == other->turn_seconds && one->throw_seconds == other->throw_seconds;
}

static bool edit_settings(kb_call *call, kb_change *change, kb_error *error) {
    kb_stored_room *next = &change->next;
    if ((kb_request_field(&call->request, "game") && !change_rules(call, next, error)) ||
        !kb_read_room_settings(call, next, error))
        return false;
    if (have_same_terms(next, &call->room->stored))
        return true;
    ask_again_if_ready(next);
    return kb_check_permission(call, kb_why_not_arrange, error);
}

static bool read_person(kb_call *call, const char **person, kb_error *error) {
    *person = NULL;
    return kb_request_text(&call->request, "person", person, error) &&
           (strlen(*person) == KB_PERSON_SIZE - 1 ||
            kb_refuse(error, "\"person\" must be as a snapshot gives it"));
}

static bool read_seated(kb_call *call, int *seat, kb_error *error) {
    const char *person;
    return read_person(call, &person, error) &&
           ((*seat = kb_stored_seat_of(&call->room->stored, person)) != KB_NOBODY ||
            kb_deny(call, "not_allowed", error, "this person has no seat"));
}

static bool edit_place(kb_call *call, kb_change *change, kb_error *error) {
    int from, to = 0;
    if (!read_seated(call, &from, error) ||
        !kb_request_int(&call->request, "seat", 1, kb_stored_seat_count(&change->next), &to, error))
        return false;
    if (!to)
        return kb_refuse(error, "the request needs \"%s\"", "seat");
    if (from != to - 1)
        ask_again_if_ready(&change->next);
    kb_swap_seats(&change->next, from, to - 1);
    return true;
}

static bool edit_unseat(kb_call *call, kb_change *change, kb_error *error) {
    kb_stored_room *next = &change->next;
    const char *person;
    if (!read_person(call, &person, error))
        return false;
    int seat = kb_stored_seat_of(next, person), own = call->client->seat;
    if (seat == own)
        return kb_deny(call, "not_allowed", error, "to go yourself, give up your seat");
    if (seat == KB_NOBODY)
        return true;
    if (kb_stored_is_playing(next))
        next->lineup[seat].removed = next->lineup[own].removed_other = true;
    kb_free_seat(next, seat);
    return true;
}

static bool edit_remove(kb_call *call, kb_change *change, kb_error *error) {
    const char *person;
    if (!edit_unseat(call, change, error) || !read_person(call, &person, error))
        return false;
    kb_remember(&change->next, person)->banned = true;
    return true;
}

static bool edit_host(kb_call *call, kb_change *change, kb_error *error) {
    int seat;
    if (!read_seated(call, &seat, error))
        return false;
    KB_SET_TEXT(change->next.host, call->room->stored.seats[seat].person);
    return true;
}

static bool as_host(kb_call *call, kb_edit *edit, kb_error *error) {
    return kb_check_permission(call, kb_why_not_host, error) && kb_change_room(call, edit, error);
}

static bool edit_bots(kb_call *call, kb_change *change, kb_error *error) {
    return kb_read_room_settings(call, &change->next, error);
}

static bool is_about_bots_only(const kb_request *request) {
    static const char *const others[] = {"game", "turn_seconds", "throw_seconds", "listed"};
    for (int i = 0; i < KB_COUNT(others); i++)
        if (kb_request_field(request, others[i]))
            return false;
    return true;
}

static bool configure(kb_call *call, kb_error *error) {
    if (is_about_bots_only(&call->request) && !kb_why_not_adjust(call->room, call->client->seat))
        return kb_change_room(call, edit_bots, error);
    return as_host(call, edit_settings, error);
}

static bool place(kb_call *call, kb_error *error) {
    return kb_check_permission(call, kb_why_not_arrange, error) && as_host(call, edit_place, error);
}

static bool unseat(kb_call *call, kb_error *error) {
    return as_host(call, edit_unseat, error);
}

static bool remove_person(kb_call *call, kb_error *error) {
    return as_host(call, edit_remove, error);
}

static bool pass_host(kb_call *call, kb_error *error) {
    return as_host(call, edit_host, error);
}

const kb_action kb_host_actions[] = {
    {.kind = {"configure",
              {"game", "level", "pace", "turn_seconds", "throw_seconds", "listed"},
              NULL},
     .act = configure,
     .needs = KB_NEEDS_ROOM},
    {.kind = {"place", {"person", "seat"}, NULL}, .act = place, .needs = KB_NEEDS_ROOM},
    {.kind = {"unseat", {"person"}, NULL}, .act = unseat, .needs = KB_NEEDS_ROOM},
    {.kind = {"remove", {"person"}, NULL}, .act = remove_person, .needs = KB_NEEDS_ROOM},
    {.kind = {"host", {"person"}, NULL}, .act = pass_host, .needs = KB_NEEDS_ROOM},
    {.act = NULL},
};
