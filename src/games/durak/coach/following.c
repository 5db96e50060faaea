// At a real table anyone throws in at any time, while the rules ask one player for one card and
// wait for its cover. This finds an order of the rules' moves that comes to the same table.
#include "games/durak/coach/infer_move.h"
#include "games/durak/coach/real_table.h"
#include "games/durak/coach/start_questions.h"

#include "games/durak/parts.h"
#include "games/durak/rules/rules.h"
#include "games/durak/text/text.h"

// The pending events of one kind.
static uint64_t pending_of(const kb_follow_context *context, durak_kind kind) {
    uint64_t found = 0;
    for (int i = 0; i < context->count; i++)
        found |= durak_move_kind(context->events[i].move) == kind ? kb_bit(i) : 0;
    return found & context->pending;
}

// Those of the pending covers that are for one of `cards`.
static uint64_t covers_for(const kb_follow_context *context, uint64_t cards) {
    uint64_t found = 0;
    for (uint64_t covers = pending_of(context, DURAK_COVER); covers;) {
        int i = kb_pop_lowest(&covers);
        found |= cards >> durak_move_target(context->events[i].move) & 1 ? kb_bit(i) : 0;
    }
    return found;
}

// The first card, and those of its rank that the leader added before the defender answered.
static kb_move lead(const kb_follow_context *context, uint64_t *used) {
    const kb_follow_event *events = context->events;
    uint64_t cards = 0;
    for (int i = 0; i < context->count && durak_move_kind(events[i].move) == DURAK_ATTACK; i++) {
        if (events[i].seat == events[0].seat) {
            cards |= durak_move_cards(events[i].move);
            *used |= kb_bit(i);
        }
    }
    return durak_move(DURAK_ATTACK, cards);
}

static bool defend(const kb_follow_context *context, kb_move *move, uint64_t *used) {
    uint64_t answers = covers_for(context, durak_of(context->state)->open);
    answers |= pending_of(context, DURAK_TRANSFER) | pending_of(context, DURAK_SHOW) |
               pending_of(context, DURAK_TAKE);
    if (!answers)
        return false;
    *move = context->events[kb_lowest(answers)].move;
    *used = kb_bit(kb_lowest(answers));
    return true;
}

// A card that was covered goes first, since an open one holds up all the others.
static bool throw_in(const kb_follow_context *context, kb_move *move, uint64_t *used) {
    const durak_state *s = durak_of(context->state);
    uint64_t fitting = 0, preferred = 0;
    for (uint64_t attacks = pending_of(context, DURAK_ATTACK); attacks;) {
        int i = kb_pop_lowest(&attacks);
        uint64_t card = durak_move_cards(context->events[i].move) & durak_same_ranks(s->table);
        bool first =
            s->taking ? context->events[i].seat == s->turn : covers_for(context, card) != 0;
        fitting |= card ? kb_bit(i) : 0;
        preferred |= card && first ? kb_bit(i) : 0;
    }
    if (!fitting)
        return false;
    int i = kb_lowest(preferred ? preferred : fitting);
    *move = context->events[i].seat == s->turn ? context->events[i].move : DURAK_DONE_MOVE;
    *used = context->events[i].seat == s->turn ? kb_bit(i) : 0;
    return true;
}

static bool next_move(const kb_follow_context *context, kb_move *move, uint64_t *used) {
    const durak_state *s = durak_of(context->state);
    *used = 0;
    if (s->table)
        return durak_defending(s) ? defend(context, move, used) : throw_in(context, move, used);
    *move = lead(context, used);
    return true;
}

static void write_table(const kb_follow_context *context, kb_text *out) {
    const kb_style plain = {0};
    const durak_state s = kb_durak_real_table(context);
    for (int seat = 0; seat < s.seats; seat++) {
        uint64_t known = s.hand[seat] & s.known;
        uint64_t named = seat == context->seat || s.all_open ? s.hand[seat] : known;
        kb_text_add(out, "hand%d: %s", seat + 1, kb_durak_names(named, &plain).text);
        for (int i = kb_popcount(s.hand[seat] & ~named); i > 0; i--)
            kb_text_add(out, " ?");
        kb_text_add(out, "\nknown%d: %s\n", seat + 1, kb_durak_names(known, &plain).text);
    }
    kb_text_add(out, "deck:");
    for (int i = s.deck_count - 1; i >= 0; i--) {
        bool seen = s.all_open || (i == 0 && s.trump_named);
        kb_text_add(out, " %s", seen ? kb_durak_name(s.deck[i], &plain).text : "?");
    }
    kb_text_add(out, "\ntrump: %s\ndiscard: %s\nleader: %d\ntable:",
                kb_durak_suit_name(s.trump, &plain).text, kb_durak_names(s.discard, &plain).text,
                s.lead_seat + 1);
    for (int i = 0; i < s.pair_count; i++)
        kb_text_add(out, " %s/%s", kb_durak_name(durak_pair_at(&s, i).attack, &plain).text,
                    kb_durak_name(durak_pair_at(&s, i).cover, &plain).text);
    kb_text_add(out, " %s\n", kb_durak_names(s.open, &plain).text);
}

static int word_moves(const kb_follow_context *context, kb_move *moves) {
    const durak_state s = kb_durak_real_table(context);
    bool defending = durak_defending(&s);
    moves[0] = defending ? DURAK_TAKE_MOVE : DURAK_DONE_MOVE;
    moves[1] = DURAK_TRANSFER_WORD;
    return !s.table ? 0 : 1 + (defending && durak_transfer_room(&s) > 0);
}

static bool between_rounds(const kb_state *state) {
    return !durak_of(state)->table;
}

static bool allows_pending(const kb_state *state) {
    return durak_defending(durak_of(state));
}

static bool is_implicit(kb_move move) {
    return move == DURAK_DONE_MOVE;
}

const kb_following kb_durak_following = {
    .ask_start = kb_durak_ask_start,
    .infer_move = kb_durak_infer_move,
    .word_moves = word_moves,
    .help = KB_TR("Type the cards as they are laid, whoever lays them: 7s, 10h, qd, ac.\n"
                  "  7s 9s 7d      several at once; throw-ins may come at any time\n"
                  "  3: 7d         player 3 laid it, where that is not plain\n"
                  "  7d/9d         9d covers 7d, where that is not plain\n"
                  "  take          the defender takes; transfer 7h passes the attack on\n"
                  "  +8c 9d        the bout is over, and you drew these\n"
                  "  Enter         on your turn: you did as advised; else: nobody throws in,\n"
                  "                or the defender takes\n"),
    .between_rounds = between_rounds,
    .is_implicit = is_implicit,
    .next_move = next_move,
    .allows_pending = allows_pending,
    .write_table = write_table,
};
