// Forgetting cards, and dealing endgames.
#include "games/doudizhu/coach/themes.h"
#include "games/doudizhu/parts.h"
#include "games/doudizhu/text/text.h"

#define CLUSTER_ODDS 2  // 1 in this many cards has the rank of the one before it, or the next
#define MOST_HANDICAP 2 // in an endgame of the duel

// Takes cards out of `pile`, lists them after the `*count` faces, and returns how many.
static int take_some(ddz_counts *pile, float chance, kb_rng *rng, uint8_t *faces, int *count) {
    uint8_t held[KB_MAX_CARDS];
    int before = *count;
    for (int i = ddz_faces(*pile, held) - 1; i >= 0; i--) {
        if (kb_rng_unit(rng) < chance) {
            faces[(*count)++] = held[i];
            *pile -= ddz_one(held[i]);
        }
    }
    return *count - before;
}

static void forget(kb_state *state, float chance, kb_rng *rng) {
    ddz_state *s = (ddz_state *)state;
    if (ddz_in_bidding(s))
        return;
    uint8_t faces[KB_MAX_CARDS];
    int count = 0, held[DDZ_SEATS], played[DDZ_SEATS];
    ddz_counts table = ddz_cards_of(s->table);
    for (int seat = 0; seat < s->seats; seat++) {
        bool other = seat != s->turn;
        take_some(&s->known[seat], other && !s->shown[seat] ? chance : 0, rng,
                  (uint8_t[KB_MAX_CARDS]){0}, &(int){0});
        s->hand[seat] -= s->known[seat];
        s->played[seat] -= seat == s->owner ? table : 0;
        held[seat] = take_some(&s->hand[seat], other, rng, faces, &count);
        played[seat] = take_some(&s->played[seat], chance, rng, faces, &count);
    }
    kb_shuffle(rng, faces, count);
    for (int seat = 0; seat < s->seats; seat++) {
        s->hand[seat] += s->known[seat];
        s->played[seat] += seat == s->owner ? table : 0;
        while (held[seat]-- > 0)
            s->hand[seat] += ddz_one(faces[--count]);
        while (played[seat]-- > 0)
            s->played[seat] += ddz_one(faces[--count]);
    }
}

// Cards drawn uniformly would be nearly all solos, so equal and adjacent ranks are favoured.
static ddz_counts draw_hand(ddz_counts *pack, int size, kb_rng *rng) {
    ddz_counts hand = 0;
    for (int rank = DDZ_RANKS; size > 0; size--) {
        bool clustered = kb_rng_below(rng, CLUSTER_ODDS) == 0;
        rank += kb_rng_below(rng, 2);
        if (!clustered || rank >= DDZ_RANKS || !ddz_count(*pack, rank)) {
            uint8_t faces[KB_MAX_CARDS] = {0};
            rank = faces[kb_rng_below(rng, ddz_faces(*pack, faces))];
        }
        hand += ddz_one(rank);
        *pack -= ddz_one(rank);
    }
    return hand;
}

// The wild rank is one that the leader holds, so that it is part of the puzzle.
static void write_wild(ddz_counts hand, kb_rng *rng, kb_text *out) {
    ddz_ranks ranks = ddz_at_least(hand & ~DDZ_JOKERS, 1);
    ddz_ranks wild = ddz_nth_bit(ranks, kb_rng_below(rng, kb_popcount(ranks)));
    kb_text_add(out, "wild: %s\n", kb_ddz_name(wild, &(kb_style){0}).text);
}

static void endgame(const kb_options *options, int cards, kb_rng *rng, kb_text *out) {
    const ddz_options *own = ddz_options_of(options);
    ddz_counts pack = ddz_pack_of(options), hands[DDZ_SEATS] = {0};
    int landlord = own->duel ? kb_rng_below(rng, 2) : 0;
    int handicap = own->duel ? 1 + kb_rng_below(rng, MOST_HANDICAP) : 0;
    for (int seat = 0; seat < options->seats; seat++) {
        // A landlord who leads has the advantage, and pays for it with more cards.
        int size = cards + (seat != landlord ? handicap : seat == 0 ? cards / 2 : 0);
        hands[seat] = draw_hand(&pack, size + kb_rng_below(rng, 2), rng);
        kb_text_add(out, "hand%d: %s\n", seat + 1, kb_ddz_name(hands[seat], &(kb_style){0}).text);
    }
    kb_text_add(out, "landlord: %d\nturn: 1\n", landlord + 1);
    if (own->duel)
        kb_text_add(out, "handicap: %d\n", handicap);
    if (own->wild)
        write_wild(hands[0], rng, out);
}

static bool settle_endgame(kb_options *options, kb_error *error) {
    ddz_options *own = (ddz_options *)options->own;
    own->players = own->duel ? own->players : 2;
    if (own->first_if_all_pass || own->doubling || own->show || own->clumped)
        return kb_refuse(error, "a puzzle is an open endgame, so rules for dealing, bidding, "
                                "doubling and showing do not apply (such as double=on)");
    return true;
}

static bool leads(const kb_state *state) {
    return !ddz_of(state)->table;
}

const kb_practice kb_doudizhu_practice = {
    .levels =
        {[KB_NOVICE] = {.forget_rate = 1, .heuristic_rate = 0.1F, .noise = 0.85F, .candidates = 4},
         [KB_CASUAL] =
             {.forget_rate = 0.9F, .heuristic_rate = 0.1F, .noise = 0.28F, .candidates = 3},
         [KB_STRONG] = {.forget_rate = 0.45F, .noise = 0.05F, .candidates = 2}},
    .level_leads = {0, 77, 142, 220},
    .forget = forget,
    .endgame = endgame,
    .settle_endgame = settle_endgame,
    .themes = kb_ddz_themes,
    .themes_of = kb_ddz_themes_of,
    .leads = leads,
};
