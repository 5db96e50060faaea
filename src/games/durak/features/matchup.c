#include "games/durak/features/matchup.h"

#include "games/durak/rules/cards.h"
#include "interface/features.h"

// For each hand, the cards that are left when the other covers all that it can, one for one and
// within their suit.
typedef struct {
    int plain[2], trumps[2];
} uncovered;

static uncovered walk_suits(uint64_t own, uint64_t rival, uint64_t rest, uint64_t *words) {
    uncovered left = {0};
    words[DURAK_OWN_ORDER] = words[DURAK_RIVAL_ORDER] = 0;
    for (int suit = 0; suit < DURAK_SUITS; suit++) {
        int *counts = suit ? left.plain : left.trumps;
        int own_spare = 0, rival_spare = 0, place = suit;
        for (uint64_t cards = (own | rival | rest) & durak_suit_cards(suit); cards; place += 4) {
            int face = kb_highest(cards);
            int ours = (int)(own >> face & 1), theirs = (int)(rival >> face & 1);
            cards ^= kb_bit(face);
            words[DURAK_OWN_ORDER] |= (uint64_t)ours << place;
            words[DURAK_RIVAL_ORDER] |= (uint64_t)theirs << place;
            counts[0] += ours & !rival_spare;
            counts[1] += theirs & !own_spare;
            own_spare = kb_max(own_spare + ours - theirs, 0);
            rival_spare = kb_max(rival_spare + theirs - ours, 0);
        }
    }
    return left;
}

static uint64_t describe_balance(uint64_t own, uint64_t rival, uncovered left) {
    kb_packer out = {0};
    int trumps[] = {kb_popcount(own & DURAK_ALL_SPADES), kb_popcount(rival & DURAK_ALL_SPADES)};
    uint64_t ranks[] = {durak_same_ranks(own), durak_same_ranks(rival)};
    for (int side = 0; side < 2; side++) {
        kb_pack_level(&out, left.plain[side], 6);
        kb_pack_level(&out, left.trumps[side], 4);
        kb_pack_level(&out, left.plain[side] - trumps[!side] + 3, 7);
        kb_pack_level(&out, kb_popcount(ranks[side] & ~ranks[!side]) / 4, 5);
    }
    kb_pack_level(&out, trumps[0] - trumps[1] + 4, 7);
    kb_pack_level(&out, kb_popcount(ranks[1]) / 4, 8);
    kb_pack_level(&out, kb_popcount(ranks[0] & ranks[1]) / 4, 5);
    return out.word;
}

void kb_durak_matchup(uint64_t own, uint64_t rival, uint64_t rest, uint64_t *words) {
    uncovered left = walk_suits(own, rival, rest, words);
    words[DURAK_OWN_BEATEN] = own & durak_under(rival);
    words[DURAK_RIVAL_BEATEN] = rival & durak_under(own);
    words[DURAK_BALANCE] = describe_balance(own, rival, left);
}
