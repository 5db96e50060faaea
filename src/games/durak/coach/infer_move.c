#include "games/durak/coach/infer_move.h"
#include "games/durak/coach/real_table.h"
#include "games/durak/text/text.h"
#include <stdio.h>

#define NO_TARGET (-1)

typedef struct {
    durak_state s; // the table as it lies
    const kb_scene *scene;
    const kb_style *style;
    kb_error *error;
    int face, target; // the card, and what it was said to cover
    unsigned holders; // the seats that may have laid it
} hearing;

#define NAME(h, face) kb_durak_name(face, (h)->style).text

static bool check_in_play(const hearing *h) {
    uint64_t card = kb_bit(h->face);
    if (h->s.table & card)
        return kb_refuse(h->error, "%s is on the table already", NAME(h, h->face));
    if (h->s.discard & card)
        return kb_refuse(h->error, "%s has been discarded", NAME(h, h->face));
    if (durak_face_up(&h->s) & card)
        return kb_refuse(h->error, "%s lies under the deck", NAME(h, h->face));
    return true;
}

static bool find_holders(hearing *h, int who) {
    const durak_state *s = &h->s;
    int own = h->scene->seat, sure = KB_NOBODY;
    for (int seat = 0; seat < s->seats; seat++) {
        uint64_t seen = seat == own ? ~h->scene->stand_ins : s->all_open ? UINT64_MAX : s->known;
        sure = (s->hand[seat] & seen) >> h->face & 1 ? seat : sure;
        h->holders |= seat != own && s->hand[seat] & ~seen ? 1U << seat : 0;
    }
    h->holders = sure == KB_NOBODY ? h->holders : 1U << sure;
    h->holders &= who == KB_NOBODY ? ~0U : 1U << who;
    if (h->holders)
        return true;
    if (sure == own)
        return kb_refuse(h->error, "%s is in your hand", NAME(h, h->face));
    if (sure != KB_NOBODY)
        return kb_refuse(h->error, "%s is in the hand of player %d", NAME(h, h->face), sure + 1);
    if (who == KB_NOBODY)
        return kb_refuse(h->error, "nobody can hold %s", NAME(h, h->face));
    return kb_refuse(h->error, "player %d cannot hold %s", who + 1, NAME(h, h->face));
}

// The open cards that the defender may have covered with it.
static uint64_t targets(const hearing *h) {
    uint64_t beaten = 0;
    if (h->s.taking || !(h->holders >> h->s.defender & 1))
        return 0;
    for (uint64_t open = h->s.open; open;) {
        int target = kb_pop_lowest(&open);
        beaten |= durak_beaters(target, h->s.trump) >> h->face & 1 ? kb_bit(target) : 0;
    }
    return h->target == NO_TARGET ? beaten : beaten & kb_bit(h->target);
}

// Who may have thrown it in: the first from the turn on. KB_NOBODY if it is no throw-in.
static int thrower(const hearing *h) {
    const durak_state *s = &h->s;
    if (!s->room || !(durak_same_ranks(s->table) >> h->face & 1))
        return KB_NOBODY;
    int first = durak_defending(s) ? s->leader : s->turn;
    for (int step = 0; step < s->seats; step++) {
        int seat = (first + step) % s->seats;
        if (h->holders >> seat & 1 && durak_is_thrower(s, seat))
            return seat;
    }
    return KB_NOBODY;
}

static bool may_transfer(const hearing *h) {
    return !h->s.taking && h->holders >> h->s.defender & 1 && durak_transfer_room(&h->s) > 0 &&
           durak_same_ranks(h->s.open) >> h->face & 1;
}

static bool must_take(const hearing *h) {
    kb_move moves[KB_MAX_MOVES];
    return h->s.turn == h->scene->seat && durak_moves(&h->s, moves) == 1;
}

static bool hear_lead(const hearing *h, kb_act *act) {
    *act = (kb_act){h->s.leader, durak_card_move(DURAK_ATTACK, h->face)};
    if (h->holders >> act->seat & 1)
        return true;
    if (act->seat == h->scene->seat)
        return kb_refuse(h->error, "it is your lead, and you do not hold %s", NAME(h, h->face));
    return kb_refuse(h->error, "player %d leads, and cannot hold %s", act->seat + 1,
                     NAME(h, h->face));
}

static bool hear_cover(const hearing *h, kb_act *act) {
    uint64_t beaten = targets(h);
    if (!beaten)
        return kb_refuse(h->error, "the defender cannot cover %s with %s", NAME(h, h->target),
                         NAME(h, h->face));
    *act = (kb_act){h->s.defender, durak_cover_move(kb_lowest(beaten), h->face)};
    return kb_popcount(beaten) == 1 || kb_refuse(h->error, "say which card it covers, as in %s/%s",
                                                 NAME(h, kb_lowest(beaten)), NAME(h, h->face));
}

// Whether the mover may be taken to have let the bout go on to its end without a word.
static bool may_end_unsaid(const hearing *h) {
    return !durak_defending(&h->s) || (must_take(h) && !(h->holders >> h->s.turn & 1));
}

static bool hear_end(const hearing *h, kb_act *act) {
    *act = (kb_act){h->s.turn, durak_defending(&h->s) ? DURAK_TAKE_MOVE : DURAK_DONE_MOVE};
    return true;
}

// A card that has no part in this bout leads the next, so this one must end first. That may be the
// face-up trump, which is drawn in between.
static bool hear_card(hearing *h, int who, kb_act *act) {
    const durak_state *s = &h->s;
    if (durak_face_up(s) >> h->face & 1 && s->table && h->target == NO_TARGET && may_end_unsaid(h))
        return hear_end(h, act);
    if (!check_in_play(h) || !find_holders(h, who))
        return false;
    if (h->target != NO_TARGET || targets(h))
        return hear_cover(h, act);
    if (!s->table)
        return hear_lead(h, act);
    if (may_transfer(h))
        *act = (kb_act){s->defender, durak_card_move(DURAK_TRANSFER, h->face)};
    else if (thrower(h) != KB_NOBODY)
        *act = (kb_act){thrower(h), durak_card_move(DURAK_ATTACK, h->face)};
    else if (may_end_unsaid(h))
        return hear_end(h, act);
    else if (h->holders >> s->defender & 1)
        return kb_refuse(h->error, "%s beats none of %s", NAME(h, h->face),
                         kb_durak_names(s->open, h->style).text);
    else
        return kb_refuse(h->error, "%s is not the defender's, and cannot be thrown in",
                         NAME(h, h->face));
    return true;
}

// `aces` settles each Latin T, as in durak_reader.
static bool read_card_act(hearing h, int who, unsigned aces, const char **cursor, kb_act *act) {
    durak_reader reader = {*cursor, h.s.pack_size, true, aces, 0};
    if (!kb_durak_read_card(&reader, &h.face, h.error))
        return false;
    const char *end = reader.at;
    if (kb_durak_skip_stroke(&reader)) {
        h.target = h.face;
        if (!kb_durak_read_card(&reader, &h.face, h.error))
            return false;
        end = reader.at;
    }
    if (aces >> reader.t_count)
        return false;
    if (h.target != NO_TARGET && !(h.s.table >> h.target & 1)) { // both cards are news
        const char *first = *cursor;
        durak_reader again = {first, h.s.pack_size, true, aces, 0};
        h.target = NO_TARGET;
        return kb_durak_read_card(&again, &h.face, h.error) && hear_card(&h, who, act) &&
               (durak_move_kind(act->move) != DURAK_COVER ||
                kb_refuse(h.error, "%s is not on the table", NAME(&h, h.face)));
    }
    if (!hear_card(&h, who, act))
        return false;
    *cursor = durak_move_cards(act->move) ? end : *cursor;
    return true;
}

// Whether the first `length` bytes are a move that is said in words.
static bool read_words(const hearing *h, const char *typed, size_t length, kb_move *move) {
    char words[64];
    snprintf(words, sizeof words, "%.*s", (int)length, typed);
    return kb_durak_read_move((const kb_state *)&h->s, kb_trim(words), &(kb_style){0}, move,
                              &(kb_error){0}) &&
           durak_move_kind(*move) >= DURAK_TRANSFER;
}

bool kb_durak_read_act(const kb_scene *scene, int who, const char **cursor, const kb_style *style,
                       kb_act *act, kb_error *error) {
    const hearing h = {kb_durak_as_it_lies(scene), scene, style, error, .target = NO_TARGET};
    size_t item = strcspn(*cursor, ",;"), word = strcspn(*cursor, ",; \t");
    bool whole = read_words(&h, *cursor, item, &act->move);
    if (whole || read_words(&h, *cursor, word, &act->move)) {
        *cursor += whole ? item : word;
        act->seat = (uint8_t)h.s.turn;
        bool in_turn = durak_defending(&h.s) != (act->move == DURAK_DONE_MOVE);
        return in_turn || kb_durak_check_move(scene->state, act->move, style, error);
    }
    const char *as_ace = *cursor;
    kb_act ace;
    hearing quiet = h;
    quiet.error = &(kb_error){0};
    bool is_ace = read_card_act(quiet, who, 1, &as_ace, &ace);
    bool is_ten = read_card_act(h, who, 0, cursor, act);
    if (is_ace && is_ten)
        return kb_refuse(error, "T may be the ten or the ace: type 10 or A");
    if (is_ace) {
        *cursor = as_ace;
        *act = ace;
    }
    return is_ace || is_ten;
}
