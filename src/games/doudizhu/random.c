// Uniformly random playouts. The common moves are counted, and one is picked without listing any;
// only planes and fours, which few hands have, are listed. A whole trick is played in one loop
// whose choices need no branch, since no processor can predict them.
#include "games/doudizhu/state.h"

// A playout changes `hand` alone; the other counts catch up at its end.
KB_INLINE void put_down(ddz_state *s, kb_move move, ddz_counts cards) {
    int8_t seat = s->turn;
    s->hand[seat] -= cards;
    s->plays[seat]++;
    s->table = move;
    s->owner = seat;
    s->turn = (int8_t)(s->hand[seat] ? ddz_next(s, seat) : KB_NOBODY);
}

static void play_listed(ddz_state *s, kb_move move) {
    if (!move) {
        ddz_play(s, move);
        return;
    }
    s->bombs += ddz_is_bomb(move);
    put_down(s, move, ddz_cards_of(move));
}

// Any trio of `trios` goes with any other rank of `kickers`, so the two are drawn apart.
KB_INLINE void play_trio(ddz_state *s, ddz_kind kind, ddz_ranks trios, ddz_ranks kickers, kb_rng *rng) {
    int rank = ddz_nth(trios, kb_rng_below(rng, kb_popcount(trios)));
    kickers -= ddz_one(rank);
    int kicker = ddz_nth(kickers, kb_rng_below(rng, kb_popcount(kickers)));
    put_down(s, DDZ_MOVE(kind, rank, 1) | ddz_kicker(0, kicker),
             3 * ddz_one(rank) + ddz_one(kicker) * (unsigned)ddz_kicker_width(kind));
}

KB_INLINE int count_chains(ddz_ranks held, ddz_kind kind) {
    int count = 0;
    for (ddz_ranks starts = ddz_run_starts(held, ddz_shortest_chain(kind)); starts; starts &= starts >> 4)
        count += kb_popcount(starts);
    return count;
}

// The chain that has `n` shorter or lower ones.
KB_INLINE kb_move nth_chain(ddz_ranks held, ddz_kind kind, int n) {
    int length = ddz_shortest_chain(kind);
    ddz_ranks starts = ddz_run_starts(held, length);
    for (; n >= kb_popcount(starts); starts &= starts >> 4, length++)
        n -= kb_popcount(starts);
    return DDZ_MOVE(kind, ddz_nth(starts, n), length);
}

KB_INLINE void lead(ddz_state *s, kb_rng *rng) {
    ddz_counts hand = s->hand[s->turn];
    const ddz_ranks held[] = {ddz_at_least(hand, 1), ddz_at_least(hand, 2), ddz_at_least(hand, 3)};
    int solos = kb_popcount(held[0]), pairs = kb_popcount(held[1]), trios = kb_popcount(held[2]);
    // The moves up to and including each kind.
    const int plain[] = {0, solos, solos + pairs, solos + pairs + trios};
    int with_solo = plain[3] + (ddz_banned(s->bans, DDZ_TRIO_SOLO) ? 0 : trios * (solos - 1));
    int with_pair = with_solo + (ddz_banned(s->bans, DDZ_TRIO_PAIR) ? 0 : trios * (pairs - 1));
    int solo_chains = with_pair, pair_chains = with_pair, all = with_pair;
    kb_move rare[KB_MAX_MOVES];
    if (ddz_run_starts(held[0], 5) | ddz_run_starts(held[1], 3) | ddz_run_starts(held[2], 2) | ddz_bombs_over(hand, DDZ_PASS)) {
        solo_chains += count_chains(held[0], DDZ_SOLO);
        all = pair_chains = solo_chains + count_chains(held[1], DDZ_PAIR);
        if (ddz_run_starts(held[2], 2) | ddz_bombs_over(hand, DDZ_PASS))
            all += kb_ddz_rare_leads(hand, s->bans, rare);
    }
    int n = kb_rng_below(rng, all);
    if (n < plain[3]) {
        int index = (n >= plain[1]) + (n >= plain[2]);
        int rank = ddz_nth(held[index], n - plain[index]);
        put_down(s, DDZ_MOVE(DDZ_SOLO + index, rank, 1), ddz_one(rank) * (unsigned)(index + 1));
    } else if (n < with_pair) {
        play_trio(s, DDZ_TRIO_SOLO + (n >= with_solo), held[2], held[n >= with_solo], rng);
    } else if (n < solo_chains) {
        play_listed(s, nth_chain(held[0], DDZ_SOLO, n - with_pair));
    } else if (n < pair_chains) {
        play_listed(s, nth_chain(held[1], DDZ_PAIR, n - solo_chains));
    } else {
        play_listed(s, rare[n - pair_chains]);
    }
}

// Answers a solo, pair or trio, or a chain of them, until the trick or the game ends or someone
// bombs. Returns the plies left.
KB_INLINE int follow_plain(ddz_state *s, int length, kb_rng *rng, int plies) {
    int width = ddz_kind_of(s->table), rank = ddz_rank_of(s->table), seat = s->turn, owner = s->owner;
    ddz_counts shape = ddz_run(0, length) * (unsigned)width, hand;
    kb_move bomb = DDZ_PASS;
    do {
        hand = s->hand[seat];
        // The table's own rank stands for the pass.
        ddz_ranks choices = (ddz_run_starts(ddz_at_least(hand, width), length) & ddz_above(rank)) | ddz_one(rank);
        ddz_ranks bombs = ddz_bombs_over(hand, DDZ_PASS);
        int n = kb_rng_below(rng, kb_popcount(choices) + kb_popcount(bombs));
        plies--;
        if (n >= kb_popcount(choices)) {
            bomb = ddz_bomb_at(ddz_nth(bombs, n - kb_popcount(choices)));
            break;
        }
        rank = ddz_nth(choices, n);
        int plays = -(n > 0); // all ones or none
        s->hand[seat] = hand -= shape << 4 * rank & (ddz_counts)plays;
        s->plays[seat] -= plays;
        owner ^= (owner ^ seat) & plays;
        seat = ddz_next(s, seat);
    } while (seat != owner && hand && plies);
    bool won = seat == owner && !bomb;
    s->turn = (int8_t)(hand ? seat : KB_NOBODY);
    s->table = won ? DDZ_PASS : DDZ_MOVE(width, rank, length);
    s->owner = (int8_t)(won ? KB_NOBODY : owner);
    if (bomb)
        play_listed(s, bomb);
    return plies;
}

// One answer to anything else.
KB_INLINE void follow_other(ddz_state *s, kb_rng *rng) {
    ddz_counts hand = s->hand[s->turn];
    ddz_kind kind = ddz_kind_of(s->table);
    ddz_ranks bodies = ddz_higher_bodies(hand, s->table), bombs = ddz_bombs_over(hand, s->table);
    if (!(bodies | bombs)) {
        ddz_play(s, DDZ_PASS);
    } else if (kind >= DDZ_FOUR_SOLOS || ddz_length_of(s->table) > 1) {
        kb_move moves[KB_MAX_MOVES];
        play_listed(s, moves[kb_rng_below(rng, kb_ddz_moves(hand, s->table, s->bans, moves))]);
    } else {
        ddz_ranks kickers = ddz_at_least(hand, ddz_kicker_width(kind));
        int trios = kb_popcount(bodies) * (kb_popcount(kickers) - 1);
        int n = kb_rng_below(rng, trios + kb_popcount(bombs) + 1) - trios;
        if (n < 0)
            play_trio(s, kind, bodies, kickers, rng);
        else
            play_listed(s, n ? ddz_bomb_at(ddz_nth(bombs, n - 1)) : DDZ_PASS);
    }
}

int kb_ddz_random_playout(kb_state *state, kb_rng *rng, int plies) {
    ddz_state *s = (ddz_state *)state;
    for (; plies > 0 && s->turn != KB_NOBODY && ddz_in_bidding(s); plies--) {
        kb_move bids[DDZ_TOP_BID + 1];
        kb_ddz_bid(s, bids[kb_rng_below(rng, kb_ddz_bids(s, bids))]);
    }
    const ddz_counts before[] = {s->hand[0], s->hand[1], s->hand[2]};
    kb_rng own = *rng; // a copy that no store to the state can alias stays in registers
    while (plies > 0 && s->turn != KB_NOBODY) {
        if (!s->table) {
            lead(s, &own);
            plies--;
        } else if (ddz_kind_of(s->table) > DDZ_TRIO) {
            follow_other(s, &own);
            plies--;
        } else if (ddz_length_of(s->table) == 1) {
            plies = follow_plain(s, 1, &own, plies);
        } else {
            plies = follow_plain(s, ddz_length_of(s->table), &own, plies);
        }
    }
    *rng = own;
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        s->played[seat] += before[seat] - s->hand[seat];
        s->known[seat] = ddz_without(s->known[seat], before[seat] - s->hand[seat]);
    }
    return s->turn;
}
