// What may come of a Durak move.
#include "games/durak/coach/mistakes.h"
#include "games/durak/parts.h"
#include "games/durak/rules/rules.h"

#define FEW_BOUTS 4

enum {
    TAKES_ANYWAY,
    BEATS_OFF,
    TAKES_NEXT,
    PICKS_UP,
    PICKS_MANY,
    THROWN_IN,
    THEY_TAKE,
    DRAWS_TRUMP,
    THEY_UNLOAD,
    THEY_GO_OUT,
    LEADS_NEXT,
    PARTS_WITH,
    GIVES_AWAY,
    KEEPS_LOW,
    PARTNER_TAKES,
    PARTNER_THROWS,
    DRAWS_FACE_UP,
    NO_TRUMP,
    FEW_TRUMPS,
    KEEPS_TRUMP,
    STUCK_WITH,
    BIG_HAND,
    THEIR_TRUMPS,
    STRANDED,
    LOST_SOON,
    MOTIFS
};
_Static_assert(MOTIFS <= KB_MAX_MOTIFS, "the motifs must fit");

static const kb_motif motifs[MOTIFS] = {
    [TAKES_ANYWAY] = {"takes_anyway", KB_NOW, KB_HARM, KB_NO_DETAIL, 10,
                      KB_TR("you end up taking after all, with more cards on the table")},
    [BEATS_OFF] = {"beats_off", KB_NOW, KB_GAIN, KB_NO_DETAIL, 9,
                   KB_TR("you get through this bout without taking")},
    [TAKES_NEXT] = {"takes_next", KB_SOON, KB_HARM, KB_NO_DETAIL, 9,
                    KB_TR("you have to take the next attack on you")},
    [PICKS_UP] = {"picks_up", KB_SOON, KB_HARM, KB_CARDS, 5, KB_TR("you soon pick up %s")},
    [PICKS_MANY] = {"picks_many", KB_NOW, KB_HARM, KB_AT_LEAST, 6,
                    KB_TR("you pick up at least %s cards in this bout")},
    [THROWN_IN] = {"thrown_in", KB_NOW, KB_HARM, KB_NO_DETAIL, 5,
                   KB_TR("more cards are thrown in on you")},
    [THEY_TAKE] = {"they_take", KB_NOW, KB_GAIN, KB_NO_DETAIL, 9,
                   KB_TR("the defender has to take")},
    [DRAWS_TRUMP] = {"draws_trump", KB_NOW, KB_GAIN, KB_NO_DETAIL, 8,
                     KB_TR("the defence costs them a trump")},
    [THEY_UNLOAD] = {"they_unload", KB_NOW, KB_HARM, KB_AT_LEAST, 5,
                     KB_TR("they get rid of at least %s cards in this bout")},
    [THEY_GO_OUT] = {"they_go_out", KB_NOW, KB_HARM, KB_NO_DETAIL, 12,
                     KB_TR("an opponent goes out in this very bout")},
    [LEADS_NEXT] = {"leads_next", KB_NOW, KB_GAIN, KB_NO_DETAIL, 6,
                    KB_TR("the next lead is yours")},
    [PARTS_WITH] = {"parts_with", KB_SOON, KB_HARM, KB_CARDS, 7,
                    KB_TR("you soon have to spend %s")},
    [GIVES_AWAY] = {"gives_away", KB_NOW, KB_HARM, KB_CARDS, 8,
                    KB_TR("an opponent picks up your %s")},
    [KEEPS_LOW] = {"keeps_low", KB_SOON, KB_HARM, KB_CARDS, 4,
                   KB_TR("you are still holding %s after the next bout")},
    [PARTNER_TAKES] = {"partner_takes", KB_SOON, KB_HARM, KB_NO_DETAIL, 9,
                       KB_TR("your partner soon has to take")},
    [PARTNER_THROWS] = {"partner_throws", KB_NOW, KB_GAIN, KB_NO_DETAIL, 6,
                        KB_TR("your partner gets to throw in")},
    [DRAWS_FACE_UP] = {"draws_face_up", KB_LATER, KB_GAIN, KB_CARDS, 8,
                       KB_TR("you draw the face-up %s")},
    [NO_TRUMP] = {"no_trump", KB_LATER, KB_HARM, KB_NO_DETAIL, 12,
                  KB_TR("you have no trump left when the deck runs out")},
    [FEW_TRUMPS] = {"few_trumps", KB_LATER, KB_HARM, KB_AT_MOST, 9,
                    KB_TR("you hold fewer than %s trumps when the deck runs out")},
    [KEEPS_TRUMP] = {"keeps_trump", KB_LATER, KB_GAIN, KB_CARDS, 7,
                     KB_TR("you still have %s for the endgame")},
    [STUCK_WITH] = {"stuck_with", KB_LATER, KB_HARM, KB_CARDS, 7,
                    KB_TR("you are still stuck with %s when the deck runs out")},
    [BIG_HAND] = {"big_hand", KB_LATER, KB_HARM, KB_AT_LEAST, 8,
                  KB_TR("you hold at least %s cards when the deck runs out")},
    [THEIR_TRUMPS] = {"their_trumps", KB_LATER, KB_HARM, KB_AT_LEAST, 8,
                      KB_TR("your opponent holds at least %s trumps when the deck runs out")},
    [LOST_SOON] = {"lost_soon", KB_IN_THE_END, KB_HARM, KB_AT_MOST, 7,
                   KB_TR("you lose within %s bouts")},
    [STRANDED] = {"stranded", KB_IN_THE_END, KB_HARM, KB_CARDS, 8,
                  KB_TR("you lose with %s still in your hand")},
};

typedef struct {
    const kb_sequel *sequel;
    const durak_state *start;
    kb_event *events;
    uint64_t own, trumps, low; // `low`: the plain cards below the queen in his hand or on the table
    int seat, plies;
    int bout; // 0 is the one in which he chooses
    bool defended_again, picked_up;
} watch;

static void note(const watch *w, int motif, uint64_t bits) {
    w->events[motif].bits |= bits;
    w->events[motif].plies = w->plies;
}

static bool is_opponent(const watch *w, int seat) {
    return !(durak_side(w->start, w->seat) >> seat & 1);
}

// `table` is all that the bout came to.
static void end_first_bout(const watch *w, const durak_state *now, int defender, uint64_t table,
                           bool taken) {
    const durak_state *start = w->start;
    bool takes = taken && defender == w->seat, theirs = is_opponent(w, defender);
    uint64_t shed = 0, strong = w->trumps | ~(kb_bit(4 * DURAK_KING) - 1);
    for (int seat = 0; seat < start->seats; seat++)
        shed |= is_opponent(w, seat) ? start->hand[seat] & ~now->hand[seat] : 0;
    if (start->defender == w->seat) {
        note(w, TAKES_ANYWAY, takes && w->sequel->moves[0] != DURAK_TAKE_MOVE);
        note(w, BEATS_OFF, !takes);
        note(w, PICKS_MANY, takes ? kb_numbers(3, kb_popcount(table)) : 0);
        note(w, THROWN_IN, defender == w->seat && shed);
    }
    note(w, THEY_TAKE, theirs && taken);
    note(w, DRAWS_TRUMP, theirs && shed & start->hand[defender] & w->trumps);
    note(w, THEY_UNLOAD, start->deck_count ? 0 : kb_numbers(2, kb_popcount(shed)));
    unsigned gone = start->in & ~now->in & ~durak_side(start, w->seat);
    note(w, THEY_GO_OUT, gone && now->in >> w->seat & 1);
    note(w, LEADS_NEXT, now->turn == w->seat || !(now->in >> w->seat & 1));
    note(w, GIVES_AWAY, theirs && taken ? table & w->own & strong : 0);
}

static void end_bout(watch *w, const durak_state *now, int defender, uint64_t table, bool taken) {
    bool own = defender == w->seat;
    if (w->bout == 0)
        end_first_bout(w, now, defender, table, taken);
    if (w->bout <= 1)
        note(w, PARTNER_TAKES, taken && !own && !is_opponent(w, defender));
    if (w->bout == 1)
        note(w, KEEPS_LOW, now->hand[w->seat] & w->low & w->own);
    if (w->bout <= 2 && !w->picked_up) {
        w->picked_up = own && taken;
        // Of a take it would be no news that it picks up what lies there.
        uint64_t known = w->sequel->played == DURAK_TAKE_MOVE ? w->start->table : 0;
        note(w, PICKS_UP, w->picked_up ? table & ~w->trumps & ~known : 0);
        note(w, PARTS_WITH,
             w->own & w->trumps & ~now->hand[w->seat] & ~durak_move_cards(w->sequel->played) &
                 (w->start->deck_count ? UINT64_MAX : 0));
    }
    if (w->bout > 0 && w->bout <= now->seats && own && !w->defended_again) {
        w->defended_again = true;
        note(w, TAKES_NEXT, taken);
    }
    w->bout++;
}

static void end_deck(const watch *w, const durak_state *now) {
    uint64_t hand = now->hand[w->seat];
    note(w, DRAWS_FACE_UP, hand & durak_face_up(w->start));
    note(w, NO_TRUMP, !(hand & w->trumps));
    note(w, FEW_TRUMPS, kb_numbers(kb_max(2, kb_popcount(hand & w->trumps) + 1), 4));
    note(w, KEEPS_TRUMP, hand & w->own & w->trumps);
    note(w, STUCK_WITH, hand & w->low);
    note(w, BIG_HAND, kb_numbers(DURAK_HAND + 1, kb_min(kb_popcount(hand), 20)));
    if (now->seats == 2)
        note(w, THEIR_TRUMPS, kb_numbers(2, kb_popcount(now->hand[!w->seat] & w->trumps)));
}

static void watch_move(watch *w, durak_state *now, kb_move move) {
    const durak_state before = *now;
    if (w->bout == 0 && before.turn != w->seat && !is_opponent(w, before.turn))
        note(w, PARTNER_THROWS, durak_move_kind(move) == DURAK_ATTACK);
    w->plies++;
    if (kb_durak_rules.apply((kb_state *)now, move) == KB_NOBODY || !now->table)
        end_bout(w, now, before.defender, before.table | durak_move_cards(move),
                 before.taking || move == DURAK_TAKE_MOVE);
    if (before.deck_count && !now->deck_count)
        end_deck(w, now);
}

static void observe(const kb_sequel *sequel, kb_event *events) {
    const durak_state *start = durak_of(sequel->start);
    kb_state state = *sequel->start;
    durak_state *now = (durak_state *)&state;
    watch w = {.sequel = sequel, .start = start, .events = events, .seat = sequel->seat};
    w.own = start->hand[w.seat];
    w.trumps = durak_trumps(start);
    w.low = (w.own | start->table) & ~w.trumps & (kb_bit(4 * DURAK_QUEEN) - 1);
    while (w.plies < sequel->length)
        watch_move(&w, now, sequel->moves[w.plies]);
    bool lost = now->turn == KB_NOBODY && durak_score(now, w.seat) == 0;
    note(&w, LOST_SOON, lost ? kb_numbers(kb_max(w.bout, 2), FEW_BOUTS) : 0);
    note(&w, STRANDED, lost ? now->hand[w.seat] & (w.own | start->table) & ~w.trumps : 0);
}

const kb_lessons kb_durak_lessons = {.motifs = motifs,
                                     .motif_count = MOTIFS,
                                     .copies = 1,
                                     .observe = observe,
                                     .classify = kb_durak_classify};
