#include "games/durak/coach/infer_move.h"
#include "games/durak/rules/rules.h"
#include "games/durak/text/text.h"
#include <stdio.h>

#define NO_TARGET (-1)

typedef struct {
    durak_state s;
    const kb_follow_context *context;
    const kb_style *style;
    kb_error *error;
    int face, target; // the card, and what it was said to cover
    unsigned holders; // the seats that may have laid it
} inference;

#define NAME(inf, face) kb_durak_name(face, (inf)->style).text

static bool check_in_play(const inference *inf) {
    uint64_t card = kb_bit(inf->face);
    if (inf->s.table & card)
        return kb_refuse(inf->error, "%s is on the table already", NAME(inf, inf->face));
    if (inf->s.discard & card)
        return kb_refuse(inf->error, "%s has been discarded", NAME(inf, inf->face));
    if (durak_face_up(&inf->s) & card)
        return kb_refuse(inf->error, "%s lies under the deck", NAME(inf, inf->face));
    return true;
}

static bool find_holders(inference *inf, int who) {
    const durak_state *s = &inf->s;
    int own = inf->context->seat, sure = KB_NOBODY;
    for (int seat = 0; seat < s->seats; seat++) {
        uint64_t seen = seat == own   ? ~inf->context->placeholders
                        : s->all_open ? UINT64_MAX
                                      : s->known;
        sure = (s->hand[seat] & seen) >> inf->face & 1 ? seat : sure;
        inf->holders |= seat != own && s->hand[seat] & ~seen ? 1U << seat : 0;
    }
    inf->holders = sure == KB_NOBODY ? inf->holders : 1U << sure;
    inf->holders &= who == KB_NOBODY ? ~0U : 1U << who;
    if (inf->holders)
        return true;
    if (sure == own)
        return kb_refuse(inf->error, "%s is in your hand", NAME(inf, inf->face));
    if (sure != KB_NOBODY)
        return kb_refuse(inf->error, "%s is in the hand of player %d", NAME(inf, inf->face),
                         sure + 1);
    if (who == KB_NOBODY)
        return kb_refuse(inf->error, "nobody can hold %s", NAME(inf, inf->face));
    return kb_refuse(inf->error, "player %d cannot hold %s", who + 1, NAME(inf, inf->face));
}

// The open cards that the defender may have covered with it.
static uint64_t targets(const inference *inf) {
    uint64_t beaten = 0;
    if (inf->s.taking || !(inf->holders >> inf->s.defender & 1))
        return 0;
    for (uint64_t open = inf->s.open; open;) {
        int target = kb_pop_lowest(&open);
        beaten |= durak_beaters(target, inf->s.trump) >> inf->face & 1 ? kb_bit(target) : 0;
    }
    return inf->target == NO_TARGET ? beaten : beaten & kb_bit(inf->target);
}

static int steps_from_leader(const durak_state *s, int seat) {
    return (seat + s->seats - s->leader) % s->seats;
}

// While the defender is taking: of those who added to his open cards out of turn, the last in the
// order of play. Otherwise KB_NOBODY, as for a legacy line, where the turn has moved on to him.
static int furthest_thrower(const kb_follow_context *context) {
    const durak_state *s = durak_of(context->state);
    uint64_t open = s->taking && !context->legacy ? s->open : 0;
    int furthest = KB_NOBODY;
    for (int i = context->count - 1; i >= 0 && open; i--) {
        uint64_t cards = durak_move_cards(context->moves[i]) & open;
        open ^= cards;
        int seat = cards && open ? kb_seat_in(context->moves[i]) : KB_NOBODY;
        if (seat != KB_NOBODY &&
            (furthest == KB_NOBODY || steps_from_leader(s, seat) > steps_from_leader(s, furthest)))
            furthest = seat;
    }
    return furthest;
}

static bool has_reached(const durak_state *s, int furthest, int seat) {
    return furthest != KB_NOBODY && steps_from_leader(s, furthest) >= steps_from_leader(s, seat);
}

bool kb_durak_passed_over(const kb_follow_context *context) {
    return has_reached(durak_of(context->state), furthest_thrower(context), context->seat);
}

static int first_holder(const inference *inf, int from, unsigned seats) {
    for (int step = 0; step < inf->s.seats; step++) {
        int seat = (from + step) % inf->s.seats;
        if ((inf->holders & seats) >> seat & 1 && durak_is_thrower(&inf->s, seat))
            return seat;
    }
    return KB_NOBODY;
}

// Who may have thrown it in: the first from the leader on or, once the defender has answered, from
// where the throwing has got to, with those who are done last. KB_NOBODY if it is no throw-in.
static int thrower(const inference *inf) {
    const durak_state *s = &inf->s;
    if (!s->room || !(durak_same_ranks(s->table) >> inf->face & 1))
        return KB_NOBODY;
    if (durak_defending(s))
        return first_holder(inf, s->leader, ~0U);
    int furthest = furthest_thrower(inf->context);
    int from = has_reached(s, furthest, s->turn) ? furthest : s->turn;
    int seat = first_holder(inf, from, ~(unsigned)s->done);
    return seat == KB_NOBODY ? first_holder(inf, from, s->done) : seat;
}

static bool may_transfer(const inference *inf) {
    return !inf->s.taking && inf->holders >> inf->s.defender & 1 &&
           durak_transfer_room(&inf->s) > 0 && durak_same_ranks(inf->s.open) >> inf->face & 1;
}

static bool must_take(const inference *inf) {
    kb_move moves[KB_MAX_MOVES];
    return inf->s.turn == inf->context->seat && durak_moves(&inf->s, moves) == 1;
}

static bool infer_lead(const inference *inf, kb_follow_event *event) {
    *event = (kb_follow_event){inf->s.leader, durak_card_move(DURAK_ATTACK, inf->face)};
    if (inf->holders >> event->seat & 1)
        return true;
    if (event->seat == inf->context->seat)
        return kb_refuse(inf->error, "it is your lead, and you do not hold %s",
                         NAME(inf, inf->face));
    return kb_refuse(inf->error, "player %d leads, and cannot hold %s", event->seat + 1,
                     NAME(inf, inf->face));
}

static bool infer_cover(const inference *inf, kb_follow_event *event) {
    uint64_t beaten = targets(inf);
    if (!beaten)
        return kb_refuse(inf->error, "the defender cannot cover %s with %s", NAME(inf, inf->target),
                         NAME(inf, inf->face));
    *event = (kb_follow_event){inf->s.defender, durak_cover_move(kb_lowest(beaten), inf->face)};
    return kb_popcount(beaten) == 1 ||
           kb_refuse(inf->error, "say which card it covers, as in %s/%s",
                     NAME(inf, kb_lowest(beaten)), NAME(inf, inf->face));
}

// Whether the bout may have ended with a `done` or a forced `take` that the user did not type.
static bool may_end_implicitly(const inference *inf) {
    return !durak_defending(&inf->s) || (must_take(inf) && !(inf->holders >> inf->s.turn & 1));
}

static bool infer_bout_end(const inference *inf, kb_follow_event *event) {
    *event = (kb_follow_event){inf->s.turn,
                               durak_defending(&inf->s) ? DURAK_TAKE_MOVE : DURAK_DONE_MOVE};
    return true;
}

// A card that has no part in this bout leads the next, so this one must end first. That may be the
// face-up trump, which is drawn in between.
static bool infer_from_card(inference *inf, int who, kb_follow_event *event) {
    const durak_state *s = &inf->s;
    if (durak_face_up(s) >> inf->face & 1 && s->table && inf->target == NO_TARGET &&
        may_end_implicitly(inf))
        return infer_bout_end(inf, event);
    if (!check_in_play(inf) || !find_holders(inf, who))
        return false;
    if (inf->target != NO_TARGET || targets(inf))
        return infer_cover(inf, event);
    if (!s->table)
        return infer_lead(inf, event);
    if (may_transfer(inf))
        *event = (kb_follow_event){s->defender, durak_card_move(DURAK_TRANSFER, inf->face)};
    else if (thrower(inf) != KB_NOBODY)
        *event = (kb_follow_event){thrower(inf), durak_card_move(DURAK_ATTACK, inf->face)};
    else if (may_end_implicitly(inf))
        return infer_bout_end(inf, event);
    else if (inf->holders >> s->defender & 1)
        return kb_refuse(inf->error, "%s beats none of %s", NAME(inf, inf->face),
                         kb_durak_names(s->open, inf->style).text);
    else
        return kb_refuse(inf->error, "%s is not the defender's, and cannot be thrown in",
                         NAME(inf, inf->face));
    return true;
}

// `aces` settles each Latin T, as in durak_reader.
static bool read_card_event(inference inf, int who, unsigned aces, const char **cursor,
                            kb_follow_event *event) {
    durak_reader reader = {*cursor, inf.s.pack_size, true, aces, 0};
    if (!kb_durak_read_card(&reader, &inf.face, inf.error))
        return false;
    const char *end = reader.at;
    if (kb_durak_skip_stroke(&reader)) {
        inf.target = inf.face;
        if (!kb_durak_read_card(&reader, &inf.face, inf.error))
            return false;
        end = reader.at;
    }
    if (aces >> reader.t_count)
        return false;
    // the attack is not on the table yet
    if (inf.target != NO_TARGET && !(inf.s.table >> inf.target & 1)) {
        const char *first = *cursor;
        durak_reader again = {first, inf.s.pack_size, true, aces, 0};
        inf.target = NO_TARGET;
        return kb_durak_read_card(&again, &inf.face, inf.error) &&
               infer_from_card(&inf, who, event) &&
               (durak_move_kind(event->move) != DURAK_COVER ||
                kb_refuse(inf.error, "%s is not on the table", NAME(&inf, inf.face)));
    }
    if (!infer_from_card(&inf, who, event))
        return false;
    *cursor = durak_move_cards(event->move) ? end : *cursor;
    return true;
}

static bool infer_card(const inference *inf, int who, const char **cursor, kb_follow_event *event) {
    const char *as_ace = *cursor;
    kb_follow_event ace;
    inference quiet = *inf;
    quiet.error = &(kb_error){0};
    bool is_ace = read_card_event(quiet, who, 1, &as_ace, &ace);
    bool is_ten = read_card_event(*inf, who, 0, cursor, event);
    if (is_ace && is_ten)
        return kb_refuse(inf->error, "T may be the ten or the ace: type 10 or A");
    if (is_ace) {
        *cursor = as_ace;
        *event = ace;
    }
    return is_ace || is_ten;
}

// Lays a card of the lead on the table, for the leader, whose hand may hold a placeholder for it.
static void lay_lead(durak_state *s, uint64_t card) {
    uint64_t *hand = &s->hand[s->leader], hidden = *hand & ~s->known;
    *hand ^= *hand & card ? card : hidden & -hidden;
    s->table |= card;
    s->open |= card;
    s->room--;
    s->turn = (int8_t)s->defender;
}

// The cards that the leader adds straight away, with no comma between, are part of his lead.
static void extend_lead(inference inf, int who, const char **cursor, kb_follow_event *lead) {
    inf.error = &(kb_error){0};
    for (kb_follow_event next = *lead;;) {
        lay_lead(&inf.s, durak_move_cards(next.move));
        lead->move = durak_move(DURAK_ATTACK, inf.s.open);
        const char *at = *cursor + strspn(*cursor, " \t");
        if (strchr(",;+", *at) || !infer_card(&inf, who, &at, &next) || next.seat != lead->seat ||
            durak_move_kind(next.move) != DURAK_ATTACK || at == *cursor + strspn(*cursor, " \t"))
            return;
        *cursor = at;
    }
}

// Whether the text is a move that is said in words, or `wait`.
static bool read_words(durak_state s, const char *words, kb_move *move) {
    const kb_style plain = {0};
    if (kb_durak_read_move((const kb_state *)&s, words, &plain, move, &(kb_error){0}))
        return durak_move_kind(*move) >= DURAK_TRANSFER;
    s.offered = true; // only then does the notation read `wait`
    bool waits = kb_durak_read_move((const kb_state *)&s, words, &plain, move, &(kb_error){0});
    *move = KB_WAIT;
    return waits;
}

// Moves past the most words that make such a move by the mover of `s`.
static bool skip_words(const durak_state *s, const char **cursor, kb_move *move) {
    char words[64];
    size_t item = strcspn(*cursor, ",;");
    for (size_t length = item < sizeof words ? item : sizeof words - 1; length > 0; length--) {
        if (length < item && !strchr(" \t", (*cursor)[length]))
            continue;
        snprintf(words, sizeof words, "%.*s", (int)length, *cursor);
        if (read_words(*s, kb_trim(words), move)) {
            *cursor += length;
            return true;
        }
    }
    return false;
}

// A `done` with no number is that of the last to throw in, and those before him have said nothing.
// But in his turn it is the user's.
static bool is_done_before(const kb_follow_context *context, int who, kb_move move) {
    const durak_state *s = durak_of(context->state);
    int furthest = furthest_thrower(context);
    return move == DURAK_DONE_MOVE && who == KB_NOBODY && s->turn != context->seat &&
           furthest != s->turn && has_reached(s, furthest, s->turn) &&
           durak_actors(s) >> furthest & 1;
}

bool kb_durak_infer_move(const kb_follow_context *context, int who, const char **cursor,
                         const kb_style *style, kb_follow_event *event, kb_error *error) {
    const inference inf = {*durak_of(context->state), context, style, error, .target = NO_TARGET};
    durak_state spoken = inf.s;
    int speaker = context->legacy ? KB_NOBODY : who;
    spoken.turn = (int8_t)(speaker == KB_NOBODY ? spoken.turn : speaker);
    const char *end = *cursor;
    if (skip_words(&spoken, &end, &event->move)) {
        *cursor = is_done_before(context, speaker, event->move) ? *cursor : end;
        // Only the defender takes or passes on, so the number may be that of a card before.
        event->seat = (uint8_t)(event->move == DURAK_DONE_MOVE ? spoken.turn : inf.s.turn);
        return true;
    }
    if (!infer_card(&inf, who, cursor, event))
        return false;
    if (!inf.s.table)
        extend_lead(inf, who, cursor, event);
    return true;
}

int kb_durak_readings(const kb_follow_context *context, int who, const char **cursor,
                      kb_move *moves) {
    inference inf = {*durak_of(context->state), context, &(kb_style){0}, &(kb_error){0},
                     .target = NO_TARGET};
    durak_reader reader = {*cursor, inf.s.pack_size, true, 0, 0};
    if (!kb_durak_read_card(&reader, &inf.face, inf.error) || reader.t_count ||
        kb_durak_more(&reader) || !check_in_play(&inf) || !find_holders(&inf, who) ||
        kb_popcount(targets(&inf)) < 2)
        return 0;
    int count = 0;
    for (uint64_t beaten = targets(&inf); beaten;)
        moves[count++] = durak_cover_move(kb_pop_lowest(&beaten), inf.face);
    if (may_transfer(&inf))
        moves[count++] = durak_card_move(DURAK_TRANSFER, inf.face);
    *cursor += strlen(*cursor);
    return count;
}
