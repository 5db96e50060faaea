#include "games/durak/features/teams.h"

#include "games/durak/rules/rules.h"
#include "interface/packer.h"

#define SEATS_TOLD 4 // after the mover

// 13 bits.
static void pack_seat(kb_packer *out, const durak_state *s, int seat) {
    int size = seat == KB_NOBODY ? 0 : kb_popcount(s->hand[seat]);
    kb_pack_level(out, size, 7);
    kb_pack_level(out, (size - 6) / 2, 3);
    kb_pack_flag(out, seat == s->leader);
    kb_pack_flag(out, seat == s->defender);
    kb_pack_flag(out, seat == durak_next_defender(s));
}

uint64_t kb_durak_describe_seats(const durak_state *s) {
    kb_packer out = {0};
    if (s->seats == 2)
        return 0;
    for (int step = 1; step <= SEATS_TOLD; step++)
        pack_seat(&out, s, step < s->seats ? (s->turn + step) % s->seats : KB_NOBODY);
    if (!s->teams)
        return out.word;
    unsigned own = durak_side(s, s->turn);
    kb_pack_choice(&out, kb_popcount(s->in & own) - 1, 3);
    kb_pack_choice(&out, kb_popcount(s->in & ~own) - 1, 3);
    kb_pack_choice(&out, (s->lead_seat + s->seats - s->turn) % s->seats, KB_MAX_SEATS);
    return out.word;
}

// 17 bits: the cards that each side has yet to get rid of.
static void pack_race(kb_packer *out, const durak_state *s, uint64_t own) {
    int ours = kb_popcount(own), theirs = 0;
    for (int seat = 0; seat < s->seats; seat++) {
        if (durak_partners(s) >> seat & 1)
            ours += kb_popcount(s->hand[seat]);
        else if (seat != s->turn)
            theirs += kb_popcount(s->hand[seat]);
    }
    kb_pack_level(out, ours - theirs + 7, 13);
    kb_pack_level(out, s->deck_count ? 0 : 5 - ours, 4);
}

uint64_t kb_durak_describe_teamwork(const durak_state *s, kb_move move, const durak_team_view *v) {
    kb_packer out = {0};
    uint64_t trumps = durak_trumps(s);
    kb_pack_flag(&out, !s->draws);
    kb_pack_flag(&out, s->throwing == DURAK_THROW_LEADER && s->seats > 2);
    kb_pack_flag(&out, s->show);
    kb_pack_flag(&out, s->shown);
    kb_pack_flag(&out, durak_move_kind(move) == DURAK_SHOW);
    kb_pack_flag(&out, s->offered);
    kb_pack_flag(&out, s->offered && move == DURAK_DONE_MOVE);
    kb_pack_flag(&out, s->teams);
    if (!s->teams)
        return out.word;
    uint64_t helping = durak_defending(s) && !durak_passes_on(move) ? 0 : v->throws & v->partners;
    kb_pack_choice(&out, (int)durak_move_kind(move), DURAK_DONE + 1);
    kb_pack_level(&out, kb_popcount(helping & ~trumps), 3);
    kb_pack_flag(&out, helping & trumps);
    kb_pack_level(&out, kb_popcount(helping & ~durak_beaten_by(v->rival, trumps)), 2);
    kb_pack_level(&out, kb_popcount(durak_same_ranks(v->own) & v->partners), 4);
    kb_pack_level(&out, kb_popcount(v->partners & ~durak_beaten_by(v->rival | v->unseen, trumps)),
                  4);
    kb_pack_flag(&out, !v->own && !s->deck_count);
    pack_race(&out, s, v->own);
    return out.word;
}
