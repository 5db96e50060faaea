// Forgetting cards, and dealing endgames.
#include "games/durak/coach/puzzle_solving.h"
#include "games/durak/coach/themes.h"
#include "games/durak/parts.h"
#include "games/durak/text/text.h"

static uint64_t some_of(uint64_t cards, float chance, kb_rng *rng) {
    uint64_t chosen = 0;
    while (cards) {
        uint64_t card = kb_bit(kb_pop_lowest(&cards));
        chosen |= kb_rng_unit(rng) < chance ? card : 0;
    }
    return chosen;
}

static void forget(kb_state *state, float chance, kb_rng *rng) {
    durak_state *s = (durak_state *)state;
    s->known ^= some_of(s->known & ~s->hand[s->turn], chance, rng);
    s->discard ^= some_of(s->discard, chance, rng);
    kb_durak_hidden.redeal(state, s->turn, rng); // which leaves as many cards lost
    s->discard |= s->lost;
    s->lost = 0;
}

static void endgame(const kb_options *options, int cards, kb_rng *rng, kb_text *out) {
    const kb_style plain = {0};
    uint8_t faces[DURAK_FACES];
    int left = kb_durak_cards.pack(options, faces);
    kb_shuffle(rng, faces, left);
    cards = (cards + 3) / 2; // each card adds much here, since a hand that takes grows
    for (int seat = 0; seat < options->seats; seat++) {
        uint64_t hand = 0;
        for (int size = kb_min(cards + kb_rng_below(rng, 2), left - 1); size > 0; size--)
            hand |= kb_bit(faces[--left]);
        kb_text_add(out, "hand%d: %s\n", seat + 1, kb_durak_names(hand, &plain).text);
    }
    kb_text_add(out, "trump: %s\nturn: 1\n", kb_durak_suit_name(durak_suit(faces[0]), &plain).text);
}

static bool leads(const kb_state *state) {
    return !durak_of(state)->table;
}

const kb_practice kb_durak_practice = {
    .levels =
        {[KB_NOVICE] = {.forget_rate = 1, .heuristic_rate = 0.5F, .noise = 0.28F, .candidates = 3},
         [KB_CASUAL] =
             {.forget_rate = 0.5F, .heuristic_rate = 0.2F, .noise = 0.05F, .candidates = 3},
         [KB_STRONG] = {.forget_rate = 0.05F, .noise = 0.03F, .candidates = 2}},
    .level_leads = {0, 58, 292, 474},
    .forget = forget,
    .endgame = endgame,
    .themes = kb_durak_themes,
    .themes_of = kb_durak_themes_of,
    .leads = leads,
    .solving = &kb_durak_puzzle_solving,
};
