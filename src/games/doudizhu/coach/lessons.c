// What may come of a Dou Dizhu move. A round lasts until somebody has the lead again.
#include "games/doudizhu/coach/facts.h"
#include "games/doudizhu/coach/mistakes.h"
#include "games/doudizhu/parts.h"
#include "games/doudizhu/rules/points.h"

#define COPIES 4
#define FEW_ROUNDS 3

enum {
    LANDLORD_LOSES,
    LANDLORD_WINS,
    PEASANT_WINS,
    OUT_AT_ONCE,
    THEY_LEAD,
    YOU_LEAD,
    PARTNER_LEADS,
    THEY_SHED,
    PARTNER_SHEDS,
    DRAWS_TOP,
    PARTS_WITH,
    YOU_SHED,
    NEVER_LEADS,
    KEEPS_LOW,
    KEEPS_TOP,
    BOMBED,
    BOMB_WINS,
    OUT_SOON,
    STRANDED,
    UNUSED,
    PARTNER_OUT,
    SPRING,
    MOTIFS
};
_Static_assert(MOTIFS <= KB_MAX_MOTIFS, "the motifs must fit");

static const kb_motif motifs[MOTIFS] = {
    [LANDLORD_LOSES] = {"landlord_loses", KB_NOW, KB_HARM, KB_NO_DETAIL, 10,
                        KB_TR("you become the landlord and lose")},
    [LANDLORD_WINS] = {"landlord_wins", KB_NOW, KB_GAIN, KB_NO_DETAIL, 10,
                       KB_TR("you become the landlord and win")},
    [PEASANT_WINS] = {"peasant_wins", KB_LATER, KB_GAIN, KB_NO_DETAIL, 5,
                      KB_TR("you win as a peasant")},
    [OUT_AT_ONCE] = {"out_at_once", KB_NOW, KB_HARM, KB_NO_DETAIL, 14,
                     KB_TR("an opponent goes out in this very round")},
    [THEY_LEAD] = {"they_lead", KB_NOW, KB_HARM, KB_NO_DETAIL, 8,
                   KB_TR("an opponent wins this round and gets the lead")},
    [YOU_LEAD] = {"you_lead", KB_NOW, KB_GAIN, KB_NO_DETAIL, 6,
                  KB_TR("you win this round and get the lead")},
    [PARTNER_LEADS] = {"partner_leads", KB_NOW, KB_GAIN, KB_NO_DETAIL, 9,
                       KB_TR("your partner wins this round and gets the lead")},
    [THEY_SHED] = {"they_shed", KB_NOW, KB_HARM, KB_AT_LEAST, 5,
                   KB_TR("they get rid of at least %s cards in this round")},
    [PARTNER_SHEDS] = {"partner_sheds", KB_NOW, KB_GAIN, KB_NO_DETAIL, 6,
                       KB_TR("your partner gets to play in this round")},
    [DRAWS_TOP] = {"draws_top", KB_NOW, KB_GAIN, KB_NO_DETAIL, 7,
                   KB_TR("this round costs them a 2, a joker or a bomb")},
    [PARTS_WITH] = {"parts_with", KB_SOON, KB_HARM, KB_CARDS, 6,
                    KB_TR("you soon have to spend %s")},
    [YOU_SHED] = {"you_shed", KB_SOON, KB_GAIN, KB_AT_LEAST, 4,
                  KB_TR("you get rid of at least %s cards in this round and the next")},
    [NEVER_LEADS] = {"never_leads", KB_LATER, KB_HARM, KB_NO_DETAIL, 10,
                     KB_TR("you lose without ever getting the lead again")},
    [KEEPS_LOW] = {"keeps_low", KB_LATER, KB_HARM, KB_CARDS, 4,
                   KB_TR("you are still holding %s after three rounds")},
    [KEEPS_TOP] = {"keeps_top", KB_LATER, KB_GAIN, KB_CARDS, 7,
                   KB_TR("you later win a round with %s")},
    [BOMBED] = {"bombed", KB_LATER, KB_HARM, KB_NO_DETAIL, 5, KB_TR("they get to play a bomb")},
    [BOMB_WINS] = {"bomb_wins", KB_LATER, KB_GAIN, KB_NO_DETAIL, 8,
                   KB_TR("you play a bomb and win")},
    [OUT_SOON] = {"out_soon", KB_IN_THE_END, KB_HARM, KB_AT_MOST, 8,
                  KB_TR("an opponent goes out within %s rounds")},
    [STRANDED] = {"stranded", KB_IN_THE_END, KB_HARM, KB_CARDS, 10,
                  KB_TR("you lose with %s still in your hand")},
    [UNUSED] = {"unused", KB_IN_THE_END, KB_HARM, KB_CARDS, 11,
                KB_TR("you lose without ever playing %s")},
    [PARTNER_OUT] = {"partner_out", KB_IN_THE_END, KB_GAIN, KB_NO_DETAIL, 9,
                     KB_TR("your partner goes out first")},
    [SPRING] = {"spring", KB_LATER, KB_GAIN, KB_NO_DETAIL, 9, KB_TR("you win with a spring")},
};

typedef struct {
    const kb_sequel *sequel;
    const ddz_state *start;
    kb_event *events;
    ddz_counts own, top; // his hand, and its twos, jokers, bombs and wilds
    int seat, plies;
    int round; // 0 is the one in which he chooses
    bool led, bombed;
} watch;

static void note(const watch *w, int motif, uint64_t bits) {
    w->events[motif].bits |= bits;
    w->events[motif].plies = w->plies;
}

// With a bit for each copy, the lowest first.
static uint64_t card_bits(ddz_counts cards) {
    uint64_t bits = 0;
    for (int copy = 0; copy < COPIES; copy++)
        bits |= ddz_at_least(cards, copy + 1) << copy;
    return bits;
}

static ddz_counts common(ddz_counts a, ddz_counts b) {
    return a - ddz_without(a, b);
}

static void end_first_round(const watch *w, const ddz_state *now, int winner) {
    bool theirs = !ddz_same_side(now, winner, w->seat), over = now->turn == KB_NOBODY;
    int shed = 0;
    for (int seat = 0; seat < now->seats; seat++)
        if (!ddz_same_side(now, seat, w->seat))
            shed += ddz_size(w->start->hand[seat] - now->hand[seat]);
    note(w, OUT_AT_ONCE, theirs && over);
    note(w, THEY_LEAD, theirs);
    note(w, YOU_LEAD, winner == w->seat);
    note(w, PARTNER_LEADS, !theirs && winner != w->seat);
    note(w, THEY_SHED, kb_numbers(2, shed));
}

static void end_round(watch *w, const ddz_state *now, int winner, kb_move last) {
    ddz_counts hand = now->hand[w->seat], gone = w->own - hand;
    ddz_counts played = ddz_cards_of(w->sequel->played);
    if (w->round == 0)
        end_first_round(w, now, winner);
    if (w->round <= 1) {
        note(w, YOU_SHED, kb_numbers(2, ddz_size(gone)));
        note(w, PARTS_WITH, card_bits(common(gone, w->top)) & ~(ddz_at_least(played, 1) * 15));
    }
    if (w->round == FEW_ROUNDS - 1 && now->turn != KB_NOBODY)
        note(w, KEEPS_LOW, card_bits((hand - common(hand, w->top)) & ~(ddz_above(DDZ_JACK) * 15)));
    // Only of the cards that the played move spends, since it is they that will be missed.
    ddz_counts kept = common(ddz_cards_of(last), played & ddz_above(DDZ_KING) * 15);
    if (w->round > 0 && winner == w->seat && kept)
        note(w, KEEPS_TOP, card_bits(kept));
    w->led |= winner == w->seat;
    w->round++;
}

static void watch_move(watch *w, ddz_state *now, kb_move move) {
    int mover = (uint8_t)now->turn, owner = move ? mover : now->owner;
    kb_move last = move ? move : now->table;
    bool word = ddz_before_play(now) || move == DDZ_SHOW;
    w->plies++;
    bool over = kb_doudizhu_rules.apply((kb_state *)now, move) == KB_NOBODY;
    if (word)
        return;
    bool theirs = !ddz_same_side(now, mover, w->seat), bomb = ddz_is_bomb(move);
    w->bombed |= bomb && mover == w->seat;
    if (bomb && theirs)
        note(w, BOMBED, true);
    // The rounds say nothing of a word, and the hands that they start from are not yet known.
    if (ddz_before_play(w->start))
        return;
    if (w->round == 0) {
        note(w, DRAWS_TOP, theirs && (bomb || (move && ddz_rank_of(move) >= DDZ_TWO)));
        note(w, PARTNER_SHEDS, move && !theirs && mover != w->seat);
    }
    if (over || !now->table)
        end_round(w, now, owner, last);
}

static void end_game(const watch *w, const ddz_state *now) {
    bool landlord = now->landlord == w->seat, won = ddz_landlord_won(now) == landlord;
    ddz_counts left = now->hand[w->seat];
    if (ddz_in_bidding(w->start)) {
        note(w, LANDLORD_LOSES, landlord && !won);
        note(w, LANDLORD_WINS, landlord && won);
        note(w, PEASANT_WINS, !landlord && won);
    }
    if (ddz_before_play(w->start))
        return;
    note(w, NEVER_LEADS, !won && !w->led);
    note(w, BOMB_WINS, won && w->bombed);
    note(w, SPRING, won && ddz_ended_in_spring(now));
    note(w, OUT_SOON, won ? 0 : kb_numbers(kb_max(w->round, 2), FEW_ROUNDS + 1));
    note(w, STRANDED, won ? 0 : card_bits(left & ~(ddz_at_least(w->top, 1) * 15)));
    note(w, UNUSED, won ? 0 : card_bits(common(left, w->top)));
    note(w, PARTNER_OUT, won && !ddz_is_out(now, w->seat, left));
}

static void observe(const kb_sequel *sequel, kb_event *events) {
    const ddz_state *start = ddz_of(sequel->start);
    kb_state state = *sequel->start;
    ddz_state *now = (ddz_state *)&state;
    watch w = {.sequel = sequel, .start = start, .events = events, .seat = sequel->seat};
    w.own = start->hand[w.seat];
    w.top = (w.own & ddz_above(DDZ_ACE) * 15) | ddz_bomb_cards(w.own) | ddz_wilds(start, w.own);
    while (w.plies < sequel->length)
        watch_move(&w, now, sequel->moves[w.plies]);
    if (now->turn == KB_NOBODY && !ddz_in_bidding(now))
        end_game(&w, now);
}

const kb_lessons kb_doudizhu_lessons = {.motifs = motifs,
                                        .motif_count = MOTIFS,
                                        .copies = COPIES,
                                        .observe = observe,
                                        .classify = kb_ddz_classify};
