#include "games/doudizhu/coach/themes.h"

#include "games/doudizhu/rules/state.h"

enum { BOMB, SPLIT, SACRIFICE, UNBEATABLE, HIGH_LEAD, KICKER, CHAIN };

const kb_theme kb_ddz_themes[] = {
    [BOMB] = {"bomb", KB_TR("Timing a bomb"), .idea = KB_TR("This is the moment to spend %s."),
              .in_hand = true},
    [SPLIT] = {"split", KB_TR("Breaking up a set"),
               .idea = KB_TR("You break up cards of one rank to play %s.")},
    [SACRIFICE] = {"sacrifice", KB_TR("Giving up the lead"),
                   .idea = KB_TR("You lead %s, which can be beaten, and save what cannot be.")},
    [UNBEATABLE] = {"unbeatable", KB_TR("Unbeatable lead"),
                    .idea = KB_TR("Nothing beats %s, so you keep the lead.")},
    [HIGH_LEAD] = {"high-lead", KB_TR("High before low"),
                   .idea = KB_TR("%s has to go before your lower cards.")},
    [KICKER] = {"kicker", KB_TR("Choosing kickers"),
                .idea = KB_TR("The kickers have to be those of %s, and no others."),
                .in_hand = true},
    [CHAIN] = {"chain", KB_TR("Playing a chain"), .idea = KB_TR("%s has to go as one chain."),
               .in_hand = true},
    {0},
};

static bool has_cards(kb_move move) {
    return move != DDZ_PASS && ddz_kind_of(move) <= DDZ_ROCKET;
}

static bool can_be_beaten(const ddz_state *s, kb_move move) {
    kb_move answers[KB_MAX_MOVES];
    return ddz_legal_moves(s, s->hand[ddz_next(s, s->turn)], move, answers) > 1;
}

// The themes that come from comparing the move with another that is legal.
static unsigned themes_beside(const ddz_state *s, kb_move move, kb_move other) {
    bool same_shape = ddz_same_shape(move, other);
    bool same_body = same_shape && ddz_rank_of(move) == ddz_rank_of(other);
    bool lower = same_shape && !s->table && ddz_rank_of(other) < ddz_rank_of(move);
    bool saved = !s->table &&
                 !(ddz_at_least(ddz_cards_of(move), 1) & ddz_at_least(ddz_cards_of(other), 1)) &&
                 can_be_beaten(s, move) && !can_be_beaten(s, other);
    bool kickers = same_body && ddz_kicker_width(ddz_kind_of(move)) &&
                   ddz_cards_of(other) != ddz_cards_of(move);
    return (unsigned)kickers << KICKER | (unsigned)lower << HIGH_LEAD |
           (unsigned)saved << SACRIFICE;
}

unsigned kb_ddz_themes_of(const kb_state *state, kb_move move) {
    const ddz_state *s = ddz_of(state);
    if (!has_cards(move))
        return 0;
    ddz_counts cards = ddz_cards_of(move), left = s->hand[s->turn] - cards;
    if (ddz_is_out(s, s->turn, left))
        return 0;
    bool splits = ddz_at_least(cards, 1) & ddz_at_least(left, 1) & ~s->wild;
    unsigned themes = (unsigned)ddz_is_bomb(move) << BOMB | (unsigned)splits << SPLIT |
                      (unsigned)(!s->table && !can_be_beaten(s, move)) << UNBEATABLE |
                      (unsigned)(!ddz_is_bomb(move) && ddz_length_of(move) > 1) << CHAIN;
    kb_move moves[KB_MAX_MOVES];
    for (int i = ddz_legal_moves(s, s->hand[s->turn], s->table, moves) - 1; i >= 0; i--)
        themes |= has_cards(moves[i]) ? themes_beside(s, move, moves[i]) : 0;
    return themes;
}
