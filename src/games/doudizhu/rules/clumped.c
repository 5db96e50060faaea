// The ranks are cut in two. A table for each half gives the total weight of the ways to deal it, by
// the number of cards that each pile gets. Those numbers are drawn, and each half is cut again.
#include "games/doudizhu/rules/clumped.h"

#define CLUMPING 1.875F       // the constant of the model, which makes three fours in a deal
#define PILES (DDZ_SEATS + 1) // the hands, and the rest
#define MOST_CELLS 2940       // 15 * 14 * 14, for 54 cards in four even piles

// The piles are in order of size. The largest takes what the others leave, so a table has no axis
// for it.
typedef struct {
    ddz_counts pool, drawn[PILES];
    const ddz_clumped_hand *hands[PILES]; // NULL for the rest
    kb_rng *rng;
} dealer;

typedef struct {
    int of[PILES];
} shares;

static int cells_for(shares most) {
    return (most.of[0] + 1) * (most.of[1] + 1) * (most.of[2] + 1);
}

// The weight of giving each number of cards of a rank to a pile. Their order does not matter.
static void weigh_rank(const ddz_clumped_hand *hand, int rank, float *weights) {
    float pairs = 1; // for those that the next card makes
    for (int held = hand ? ddz_count(hand->dealt, rank) : 0; held > 0; held--)
        pairs *= CLUMPING;
    weights[0] = 1;
    for (int count = 1; count <= 4; count++, pairs *= hand ? CLUMPING : 1)
        weights[count] = weights[count - 1] * pairs / (float)count;
}

// Adds `from`, times `weight`, to the cells of `to` that have so many more cards.
static void add_shifted(const float *restrict from, shares most, const int *more, float weight,
                        float *restrict to) {
    int row = most.of[2] + 1, plane = row * (most.of[1] + 1);
    to += more[0] * plane + more[1] * row + more[2];
    for (int a = 0; a + more[0] <= most.of[0]; a++)
        for (int b = 0; b + more[1] <= most.of[1]; b++)
            for (int at = a * plane + b * row, end = at + row - more[2]; at < end; at++)
                to[at] += weight * from[at];
}

static void add_rank(const dealer *d, int rank, shares most, float *table) {
    float before[MOST_CELLS], weights[PILES][5];
    int cards = ddz_count(d->pool, rank);
    memcpy(before, table, (size_t)cells_for(most) * sizeof *table);
    memset(table, 0, (size_t)cells_for(most) * sizeof *table);
    for (int pile = 0; pile < PILES; pile++)
        weigh_rank(d->hands[pile], rank, weights[pile]);
    for (int a = 0; a <= kb_min(cards, most.of[0]); a++)
        for (int b = 0; b <= kb_min(cards - a, most.of[1]); b++)
            for (int c = 0; c <= kb_min(cards - a - b, most.of[2]); c++)
                add_shifted(before, most, (int[]){a, b, c},
                            weights[0][a] * weights[1][b] * weights[2][c] *
                                weights[3][cards - a - b - c],
                            table);
}

static void fill_table(const dealer *d, ddz_ranks ranks, shares most, float *table) {
    memset(table, 0, (size_t)cells_for(most) * sizeof *table);
    table[0] = 1;
    while (ranks)
        add_rank(d, ddz_pop_lowest(&ranks), most, table);
}

// How many of the cards that each pile is to get are of the `low` ranks.
__attribute__((noinline)) static shares draw_shares(const dealer *d, ddz_ranks low, ddz_ranks high,
                                                    shares all) {
    float lows[MOST_CELLS], highs[MOST_CELLS], total = 0;
    int last = cells_for(all) - 1, cell = 0;
    fill_table(d, low, all, lows);
    fill_table(d, high, all, highs);
    for (int i = 0; i <= last; i++)
        lows[i] = total += lows[i] * highs[last - i];
    for (float at = kb_rng_unit(d->rng) * total; lows[cell] <= at && lows[cell] < total;)
        cell++;
    int row = all.of[2] + 1, rows = all.of[1] + 1;
    shares some = {{cell / row / rows, cell / row % rows, cell % row}};
    some.of[3] = ddz_size(d->pool & low * 15) - some.of[0] - some.of[1] - some.of[2];
    return some;
}

static void deal_ranks(dealer *d, ddz_ranks ranks, shares all) {
    if (!(ranks & (ranks - 1))) {
        for (int pile = 0; pile < PILES; pile++)
            d->drawn[pile] += ranks * (unsigned)all.of[pile];
        return;
    }
    ddz_ranks low = ranks & (ddz_nth_bit(ranks, kb_popcount(ranks) / 2) - 1);
    shares some = draw_shares(d, low, ranks - low, all);
    for (int pile = 0; pile < PILES; pile++)
        all.of[pile] -= some.of[pile];
    deal_ranks(d, low, some);
    deal_ranks(d, ranks - low, all);
}

ddz_counts kb_ddz_clump(ddz_clumped_hand *hands, ddz_counts pool, kb_rng *rng) {
    dealer d = {.pool = pool, .rng = rng};
    shares all = {{ddz_size(pool) - hands[0].wanted - hands[1].wanted - hands[2].wanted}};
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        int at = seat + 1;
        for (; at > 0 && all.of[at - 1] > hands[seat].wanted; at--) {
            all.of[at] = all.of[at - 1];
            d.hands[at] = d.hands[at - 1];
        }
        all.of[at] = hands[seat].wanted;
        d.hands[at] = &hands[seat];
    }
    deal_ranks(&d, ddz_at_least(pool, 1), all);
    for (int pile = 0; pile < PILES; pile++)
        if (d.hands[pile])
            pool -= hands[d.hands[pile] - hands].drawn = d.drawn[pile];
    return pool;
}

static void fill_slots(kb_deal *deal, uint64_t slots, ddz_counts cards, kb_rng *rng) {
    uint8_t faces[KB_MAX_CARDS];
    int count = ddz_faces(cards, faces);
    kb_shuffle(rng, faces, count);
    while (count > 0)
        deal->face[kb_pop_lowest(&slots)] = faces[--count];
}

void kb_ddz_clump_slots(const ddz_facts *facts, kb_deal *deal, uint64_t loose, kb_rng *rng) {
    ddz_clumped_hand hands[DDZ_SEATS] = {0};
    ddz_counts pool = 0;
    for (int slot = 0; slot < deal->size; slot++) {
        bool is_loose = loose >> slot & 1;
        pool += is_loose ? ddz_one(deal->face[slot]) : 0;
        if (deal->place[slot] < DDZ_SEATS) {
            hands[deal->place[slot]].wanted += is_loose;
            hands[deal->place[slot]].dealt += is_loose ? 0 : ddz_one(deal->face[slot]);
        }
    }
    for (int i = 0; i < facts->past_count; i++)
        hands[facts->past[i].seat].dealt += ddz_past_face(facts, facts->past[i]);
    if (facts->landlord != KB_NOBODY)
        hands[facts->landlord].dealt = ddz_without(hands[facts->landlord].dealt, facts->kitty);
    pool = kb_ddz_clump(hands, pool, rng);
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        uint64_t slots = loose & kb_deal_slots(deal, seat);
        fill_slots(deal, slots, hands[seat].drawn, rng);
        loose -= slots;
    }
    fill_slots(deal, loose, pool, rng);
}
