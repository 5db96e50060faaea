// Uniformly random playouts. Moves are counted by kind, and one is picked without listing them.
// No processor can predict random choices, so the common ones are made without a branch.
#include "games/doudizhu/rules/state.h"

#define CHAIN_LENGTHS 8 // 5 to 12 solos, 3 to 10 pairs

// A playout draws from a linear congruential generator, seeded by the caller's: it needs one
// register in place of four, and its top half is ample for choosing among a few moves.
typedef struct {
    uint64_t word;
    bool quick_pdep; // a constant in each copy of the loop
} lcg;

KB_INLINE int lcg_below(lcg *rng, int n) {
    rng->word = rng->word * 6364136223846793005U + 1;
    return (int)((rng->word >> 32) * (uint32_t)n >> 32);
}

// As ddz_nth_bit, with the same result on every processor.
KB_INLINE ddz_ranks pick(const lcg *rng, ddz_ranks ranks, int n) {
#ifdef __x86_64__
    if (rng->quick_pdep) {
        ddz_ranks member;
        __asm__ volatile("pdep %2, %1, %0" : "=r"(member) : "r"(kb_bit(n)), "r"(ranks));
        return member;
    }
#endif
    (void)rng;
    return ddz_nth_bit(ranks, n);
}

KB_INLINE int any_of(ddz_ranks ranks, lcg *rng) {
    return ddz_lowest(pick(rng, ranks, lcg_below(rng, kb_popcount(ranks))));
}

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
        ddz_pass(s);
        return;
    }
    s->bombs += ddz_is_bomb(move);
    put_down(s, move, ddz_cards_of(move));
}

// Any trio of `trios` goes with any other rank of `kickers`, so the two are drawn apart.
KB_INLINE void play_trio(ddz_state *s, ddz_kind kind, ddz_ranks trios, ddz_ranks kickers,
                         lcg *rng) {
    int rank = any_of(trios, rng), kicker = any_of(kickers - ddz_one(rank), rng);
    put_down(s, DDZ_MOVE(kind, rank, 1) | ddz_kicker(0, kicker),
             3 * ddz_one(rank) + ddz_one(kicker) * (unsigned)ddz_kicker_width(kind));
}

KB_INLINE int count_chains(ddz_ranks held, ddz_kind kind) {
    ddz_ranks starts = ddz_run_starts(held, ddz_shortest_chain(kind));
    ddz_counts chains = 0; // that start at each rank
    for (int i = 0; i < CHAIN_LENGTHS; i++, starts &= starts >> 4)
        chains += starts;
    return ddz_size(chains);
}

// The chain that has `n` shorter or lower ones.
KB_INLINE kb_move nth_chain(ddz_ranks held, ddz_kind kind, int n) {
    int length = ddz_shortest_chain(kind);
    ddz_ranks starts = ddz_run_starts(held, length);
    for (; n >= kb_popcount(starts); starts &= starts >> 4, length++)
        n -= kb_popcount(starts);
    return DDZ_MOVE(kind, ddz_nth(starts, n), length);
}

// The ways to take two kickers: two ranks other than both jokers, or one rank twice.
KB_INLINE int count_two_kickers(ddz_counts spare) {
    int ranks = kb_popcount(ddz_at_least(spare, 1));
    return ranks * (ranks - 1) / 2 - ddz_has_rocket(spare) + kb_popcount(ddz_at_least(spare, 2));
}

// Draws one of them. `n` is a draw below their number.
KB_INLINE kb_move draw_two_kickers(ddz_counts spare, int n, lcg *rng) {
    ddz_ranks ranks = ddz_at_least(spare, 1), twice = ddz_at_least(spare, 2);
    int low, high;
    if (n < kb_popcount(twice))
        low = high = ddz_nth(twice, n);
    else
        do {
            int first = any_of(ranks, rng), second = any_of(ranks - ddz_one(first), rng);
            low = kb_min(first, second);
            high = kb_max(first, second);
        } while (low == DDZ_BLACK_JOKER);
    return ddz_kicker(0, low) | ddz_kicker(1, high);
}

// The leads that few hands have: each body, and how many moves there are up to and including it.
typedef struct {
    kb_move bodies[DDZ_MAX_RARE_BODIES];
    int ends[DDZ_MAX_RARE_BODIES];
} rare_leads;

static int count_rare(ddz_counts hand, unsigned bans, rare_leads *rare) {
    int all = 0;
    for (int i = 0, count = kb_ddz_rare_bodies(hand, bans, rare->bodies); i < count; i++) {
        kb_move body = rare->bodies[i], moves[KB_MAX_MOVES];
        if (!ddz_kicker_width(ddz_kind_of(body)))
            all++;
        else if (ddz_length_of(body) <= 2)
            all += count_two_kickers(ddz_spare_kickers(hand, body));
        else
            all += (int)(kb_ddz_list_kickers(hand, body, moves) - moves);
        rare->ends[i] = all;
    }
    return all;
}

KB_INLINE kb_move nth_rare(ddz_counts hand, const rare_leads *rare, int n, lcg *rng) {
    int i = 0;
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): `n` is below the last end
    while (n >= rare->ends[i])
        i++;
    n = rare->ends[i] - 1 - n;
    kb_move body = rare->bodies[i], moves[KB_MAX_MOVES];
    if (!ddz_kicker_width(ddz_kind_of(body)))
        return body;
    if (ddz_length_of(body) <= 2)
        return body | draw_two_kickers(ddz_spare_kickers(hand, body), n, rng);
    kb_ddz_list_kickers(hand, body, moves);
    return moves[n];
}

KB_INLINE void lead(ddz_state *s, lcg *rng) {
    ddz_counts hand = s->hand[s->turn];
    const ddz_ranks held[] = {ddz_at_least(hand, 1), ddz_at_least(hand, 2), ddz_at_least(hand, 3)};
    int solos = kb_popcount(held[0]), pairs = kb_popcount(held[1]), trios = kb_popcount(held[2]);
    // The moves up to and including each kind.
    const int plain[] = {0, solos, solos + pairs, solos + pairs + trios};
    int with_solo = plain[3] + (ddz_banned(s->bans, DDZ_TRIO_SOLO) ? 0 : trios * (solos - 1));
    int with_pair = with_solo + (ddz_banned(s->bans, DDZ_TRIO_PAIR) ? 0 : trios * (pairs - 1));
    int solo_chains = with_pair, pair_chains = with_pair, all = with_pair;
    rare_leads rare;
    if (ddz_run_starts(held[0], 5) | ddz_run_starts(held[1], 3) | ddz_run_starts(held[2], 2) |
        ddz_bombs_over(hand, DDZ_PASS)) {
        solo_chains += count_chains(held[0], DDZ_SOLO);
        all = pair_chains = solo_chains + count_chains(held[1], DDZ_PAIR);
        if (ddz_run_starts(held[2], 2) | ddz_bombs_over(hand, DDZ_PASS))
            all += count_rare(hand, s->bans, &rare);
    }
    int n = lcg_below(rng, all);
    if (n < plain[3]) {
        int index = (n >= plain[1]) + (n >= plain[2]);
        ddz_ranks rank = pick(rng, held[index], n - plain[index]);
        put_down(s, DDZ_MOVE(DDZ_SOLO + index, ddz_lowest(rank), 1), rank * (unsigned)(index + 1));
    } else if (n < with_pair) {
        play_trio(s, DDZ_TRIO_SOLO + (n >= with_solo), held[2], held[n >= with_solo], rng);
    } else if (n < solo_chains) {
        play_listed(s, nth_chain(held[0], DDZ_SOLO, n - with_pair));
    } else if (n < pair_chains) {
        play_listed(s, nth_chain(held[1], DDZ_PAIR, n - solo_chains));
    } else {
        play_listed(s, nth_rare(hand, &rare, n - pair_chains, rng));
    }
}

// Answers a solo, pair or trio until the trick or the game ends or someone bombs.
// Returns the plies left.
KB_INLINE int follow_plain(ddz_state *s, lcg *rng, int plies) {
    int width = ddz_kind_of(s->table), seats = s->seats;
    int seat = (uint8_t)s->turn, owner = (uint8_t)s->owner;
    ddz_ranks top = ddz_one(ddz_rank_of(s->table));
    ddz_counts hand;
    kb_move bomb = DDZ_PASS;
    do {
        hand = s->hand[seat];
        // The ranks from the table's own up, with that one standing for the pass.
        ddz_ranks choices = (ddz_at_least(hand, width) & -top) | top;
        ddz_ranks bombs = ddz_bombs_over(hand, DDZ_PASS);
        int n = lcg_below(rng, kb_popcount(choices) + kb_popcount(bombs));
        plies--;
        if (n >= kb_popcount(choices)) {
            bomb = ddz_bomb_at(ddz_nth(bombs, n - kb_popcount(choices)));
            break;
        }
        top = pick(rng, choices, n);
        int plays = -(n > 0); // all ones or none
        s->hand[seat] = hand -= top * (unsigned)(width & plays);
        s->plays[seat] -= plays;
        owner ^= (owner ^ seat) & plays;
        seat = seat + 1 == seats ? 0 : seat + 1;
    } while (seat != owner && hand && plies);
    s->turn = (int8_t)(hand ? seat : KB_NOBODY);
    s->table = seat == owner ? DDZ_PASS : DDZ_MOVE(width, ddz_lowest(top), 1);
    s->owner = (int8_t)(seat == owner ? KB_NOBODY : owner);
    if (bomb)
        play_listed(s, bomb);
    return plies;
}

// One answer to anything else.
KB_INLINE void follow_other(ddz_state *s, lcg *rng) {
    ddz_counts hand = s->hand[s->turn];
    ddz_kind kind = ddz_kind_of(s->table);
    ddz_ranks bodies = ddz_higher_bodies(hand, s->table), bombs = ddz_bombs_over(hand, s->table);
    if (!(bodies | bombs)) {
        ddz_pass(s);
    } else if (kind >= DDZ_FOUR_SOLOS || ddz_length_of(s->table) > 1) {
        kb_move moves[KB_MAX_MOVES];
        play_listed(s, moves[lcg_below(rng, kb_ddz_moves(hand, s->table, s->bans, moves))]);
    } else {
        ddz_ranks kickers = ddz_at_least(hand, ddz_kicker_width(kind));
        int trios = kb_popcount(bodies) * (kb_popcount(kickers) - 1);
        int n = lcg_below(rng, trios + kb_popcount(bombs) + 1) - trios;
        if (n < 0)
            play_trio(s, kind, bodies, kickers, rng);
        else
            play_listed(s, n ? ddz_bomb_at(ddz_nth(bombs, n - 1)) : DDZ_PASS);
    }
}

KB_INLINE int play_out(ddz_state *s, lcg rng, int plies) {
    for (; plies > 0 && s->turn != KB_NOBODY && ddz_before_play(s); plies--) {
        kb_move words[DDZ_MAX_SAYINGS];
        kb_ddz_say(s, words[lcg_below(&rng, kb_ddz_sayings(s, words))]);
    }
    const ddz_counts before[] = {s->hand[0], s->hand[1], s->hand[2]};
    while (plies > 0 && s->turn != KB_NOBODY) {
        if (!s->table) {
            lead(s, &rng);
            plies--;
        } else if (ddz_kind_of(s->table) > DDZ_TRIO || ddz_length_of(s->table) > 1) {
            follow_other(s, &rng);
            plies--;
        } else {
            plies = follow_plain(s, &rng, plies);
        }
    }
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        s->played[seat] += before[seat] - s->hand[seat];
        s->known[seat] = ddz_without(s->known[seat], before[seat] - s->hand[seat]);
    }
    return s->turn;
}

static bool needs_list(const ddz_state *s) {
    if (ddz_before_play(s) || s->handicap || ddz_can_show(s) || s->table >> DDZ_STARS_AT ||
        ddz_wilds(s, s->hand[0] | s->hand[1] | s->hand[2]))
        return true;
    return s->any_kickers &&
           (ddz_may_have_nonstandard(s->hand[0]) || ddz_may_have_nonstandard(s->hand[1]) ||
            ddz_may_have_nonstandard(s->hand[2]));
}

// The code above knows nothing of nonstandard moves, wilds, showing or a handicap, so moves are
// drawn from the list for as long as those matter. Returns the plies left.
__attribute__((noinline)) static int play_from_lists(ddz_state *s, kb_rng *rng, int plies) {
    for (; plies > 0 && s->turn != KB_NOBODY && needs_list(s); plies--) {
        kb_move moves[KB_MAX_MOVES];
        ddz_apply((kb_state *)s, moves[kb_rng_below(rng, ddz_list_moves(s, moves, KB_MAX_MOVES))]);
    }
    return plies;
}

int kb_ddz_random_playout(kb_state *state, kb_rng *rng, int plies) {
    const ddz_state *s = ddz_of(state);
    if (s->any_kickers || s->has_wild || s->may_show || ddz_is_duel(s))
        plies = play_from_lists((ddz_state *)state, rng, plies);
    uint64_t seed = kb_rng_next(rng);
#ifdef __x86_64__
    // Before Zen 3, AMD's PDEP is microcode, and slower than doing without.
    if (__builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam15h") &&
        !__builtin_cpu_is("amdfam17h"))
        return play_out((ddz_state *)state, (lcg){seed, true}, plies);
#endif
    return play_out((ddz_state *)state, (lcg){seed, false}, plies);
}
