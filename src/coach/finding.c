#include "coach/finding.h"

#define SURE 3.0        // standard errors by which a difference is above 0; many are tried
#define LEAST_GAP 0.05  // of the deals
#define MOST_CARDS 4    // that a finding names
#define STILL_TRUE 0.85 // the share of its score that a finding must keep to name one more card
#define TELLING 0.4     // the share of its deals in which an ending must change the result
#define MINOR 0.25      // a finding with less than this share of the best one's score is left out

int kb_finding_sign(const kb_finding *finding, const kb_game *game, const kb_contrast_deal *deal) {
    int sign = kb_finding_holds(finding, &deal->after[KB_PLAYED]) -
               kb_finding_holds(finding, &deal->after[KB_BETTER]);
    return kb_motif_at(game, finding->motif)->effect == KB_GAIN ? -sign : sign;
}

int kb_result_sign(const kb_contrast_deal *deal, kb_goal goal) {
    float gap = deal->after[KB_BETTER].result.of[goal] - deal->after[KB_PLAYED].result.of[goal];
    return (gap > 0) - (gap < 0);
}

// Two moves differ in much that does not matter. So a finding counts for more where the result
// turns with it, and not at all if the result turns against it.
static kb_finding measure(const kb_contrast *c, kb_goal goal, int motif, uint64_t bits) {
    const kb_game *game = c->view->seen.setup.game;
    kb_finding found = {.motif = motif, .bits = bits};
    int gap = 0, differing = 0, blame = 0;
    for (const kb_contrast_deal *deal = c->deals; deal < c->deals + c->count; deal++) {
        int sign = kb_finding_sign(&found, game, deal);
        for (int i = 0; i < 2; i++)
            found.deals[i] += kb_finding_holds(&found, &deal->after[i]);
        gap += sign;
        differing += sign != 0;
        blame += sign * kb_result_sign(deal, goal);
    }
    bool clear = c->count == 1 || gap >= fmax(SURE * sqrt(differing), LEAST_GAP * c->count);
    // How a game is lost is no reason against a move if the other loses it too, in another way.
    const kb_motif *it = kb_motif_at(game, motif);
    if (gap > 0 && clear && blame >= (it->period == KB_IN_THE_END ? TELLING * gap : 0))
        found.score = it->weight * (gap + 2.0 * blame) / c->count;
    return found;
}

// The best finding that has one of `more` beside the bits `given`.
static kb_finding best_bit(const kb_contrast *c, kb_goal goal, int motif, uint64_t given,
                           uint64_t more) {
    bool highest = kb_motif_at(c->view->seen.setup.game, motif)->detail == KB_AT_LEAST;
    kb_finding best = {0};
    while (more) {
        kb_finding found = measure(c, goal, motif, given | kb_bit(kb_pop_lowest(&more)));
        if (found.score > best.score || (highest && found.score == best.score))
            best = found;
    }
    return best;
}

static kb_finding best_of_motif(const kb_contrast *c, kb_goal goal, int motif) {
    const kb_motif *it = kb_motif_at(c->view->seen.setup.game, motif);
    uint64_t seen = 0;
    for (int i = 0; i < c->count; i++)
        seen |= c->deals[i].after[it->effect == KB_GAIN].events[motif].bits;
    // A card that fares alike after both moves must not be named along with one that does not.
    for (uint64_t rest = it->detail == KB_CARDS ? seen : 0; rest; rest &= rest - 1)
        seen ^= measure(c, goal, motif, rest & -rest).score > 0 ? 0 : rest & -rest;
    kb_finding best = best_bit(c, goal, motif, 0, seen);
    double enough = STILL_TRUE * best.score;
    while (it->detail == KB_CARDS && best.score > 0 && kb_popcount(best.bits) < MOST_CARDS) {
        kb_finding wider = best_bit(c, goal, motif, best.bits, seen & ~best.bits);
        if (wider.score < enough)
            break;
        best = wider;
    }
    return best;
}

// Whether `other`, which teaches more, leaves the finding nothing new to say.
static bool repeats(const kb_game *game, const kb_finding *finding, const kb_finding *other) {
    const kb_motif *own = kb_motif_at(game, finding->motif), *its = kb_motif_at(game, other->motif);
    bool as_often = finding->deals[KB_PLAYED] > 1 &&
                    memcmp(finding->deals, other->deals, sizeof other->deals) == 0;
    return own->period == its->period || (as_often && own->detail == KB_NO_DETAIL) ||
           (own->detail == KB_CARDS && its->detail == KB_CARDS && finding->bits & other->bits);
}

static void insert_by_period(const kb_game *game, kb_finding *findings, int count, kb_finding new) {
    kb_period period = kb_motif_at(game, new.motif)->period;
    for (; count > 0 && kb_motif_at(game, findings[count - 1].motif)->period > period; count--)
        findings[count] = findings[count - 1];
    findings[count] = new;
}

int kb_find_differences(const kb_contrast *contrast, kb_goal goal, kb_finding *findings) {
    const kb_game *game = contrast->view->seen.setup.game;
    kb_finding all[KB_COMMON_MOTIFS + KB_MAX_MOTIFS] = {0};
    int motifs = kb_motif_count(game), count = 0;
    for (int motif = 0; motif < motifs; motif++)
        if (goal == KB_GOAL_POINTS || (motif != KB_LOSES_POINTS && motif != KB_WINS_POINTS))
            all[motif] = best_of_motif(contrast, goal, motif);
    for (double least = 0; count < KB_MAX_FINDINGS; count++) {
        kb_finding best = {0};
        for (int i = 0; i < motifs; i++)
            best = all[i].score > best.score ? all[i] : best;
        if (best.score <= least)
            break;
        least = fmax(least, MINOR * best.score);
        insert_by_period(game, findings, count, best);
        for (int i = 0; i < motifs; i++)
            all[i].score = repeats(game, &all[i], &best) ? 0 : all[i].score;
    }
    return count;
}
