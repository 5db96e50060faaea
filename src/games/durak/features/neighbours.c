#include "games/durak/features/neighbours.h"

#include "interface/packer.h"

#define SEATS_WEIGHED 3

// 32 bits: what the defender must expect of the attacker's cards.
KB_INLINE void pack_attack(kb_packer *out, uint64_t attack, uint64_t defence, uint64_t unseen,
                           uint64_t trumps) {
    uint64_t plain = attack & ~trumps, stuck = plain & ~durak_under(defence & ~trumps);
    kb_pack_level(out, kb_popcount(attack & ~durak_beaten_by(defence, trumps)), 4);
    kb_pack_level(out, kb_popcount(attack & ~durak_beaten_by(defence | unseen, trumps)), 3);
    kb_pack_level(out, kb_popcount(stuck), 5);
    kb_pack_level(out, kb_popcount(stuck) - kb_popcount(defence & trumps) + 3, 7);
    kb_pack_level(out, kb_popcount(plain & ~durak_under((defence | unseen) & ~trumps)), 3);
    kb_pack_level(out, kb_popcount(plain & durak_same_ranks(defence)), 5);
    kb_pack_level(out, kb_popcount(attack) - kb_popcount(durak_same_ranks(attack)) / 4, 5);
}

uint64_t kb_durak_describe_neighbours(const durak_state *s, const durak_neighbours *beside,
                                      uint64_t own) {
    kb_packer out = {0};
    uint64_t trumps = durak_trumps(s);
    pack_attack(&out, own, beside->left, beside->unseen, trumps);
    pack_attack(&out, beside->right, own, 0, trumps);
    return out.word;
}

uint64_t kb_durak_describe_strengths(const durak_state *s) {
    kb_packer out = {0};
    uint64_t trumps = durak_trumps(s), high = ~(kb_bit(durak_face(DURAK_QUEEN, 0)) - 1);
    int seat = durak_next(s, s->turn);
    for (int i = 0; i < SEATS_WEIGHED && seat != s->turn; i++, seat = durak_next(s, seat)) {
        uint64_t hand = s->hand[seat];
        kb_pack_level(&out, kb_popcount(hand & trumps), 4);
        kb_pack_level(&out, kb_popcount(hand & trumps & high), 2);
        kb_pack_level(&out, kb_popcount(hand & ~trumps & high), 4);
        kb_pack_level(&out, kb_popcount(durak_same_ranks(hand & ~trumps & ~high)) / 4, 5);
        kb_pack_level(&out, kb_popcount(durak_same_ranks(hand)) / 4 - 1, 6);
    }
    return out.word;
}
