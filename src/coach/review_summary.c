#include "coach/review_summary.h"

#include "base/decimal.h"

static void count_kind(kb_review *review, kb_kind_count more) {
    kb_kind_count *kinds = review->kinds;
    int at = 0;
    while (at < review->kind_count && strcmp(kinds[at].mistake.kind, more.mistake.kind) != 0)
        at++;
    more.count += kinds[at].count;
    review->kind_count = kb_max(review->kind_count, at + 1);
    for (; at > 0 && kinds[at - 1].count < more.count; at--)
        kinds[at] = kinds[at - 1];
    kinds[at] = more;
}

static void add_choice(kb_review *review, kb_verdict *verdict) {
    review->marks[verdict->mark]++;
    review->best_moves += verdict->best == verdict->move;
    review->luck.play -= verdict->loss;
    review->accuracy += kb_verdict_accuracy(verdict);
    if (!verdict->mark)
        return;
    count_kind(review, (kb_kind_count){verdict->explanation->mistake, 1});
    if (!review->turning_point || kb_verdict_cost(verdict) > kb_verdict_cost(review->turning_point))
        review->turning_point = verdict;
}

void kb_review_sum_up(kb_review *review) {
    int listed = review->count;
    review->count = 0;
    for (int i = 0; i < listed; i++) {
        kb_stage stage = review->choices[i].stage;
        if (stage < KB_UNCERTAIN) {
            review->hand_unknown += stage == KB_HAND_UNKNOWN;
            review->unreached += stage != KB_HAND_UNKNOWN;
            continue;
        }
        review->choices[review->count] = review->choices[i];
        add_choice(review, &review->choices[review->count++]);
    }
    kb_luck *luck = &review->luck;
    luck->rest = luck->result - luck->par - luck->deal - luck->play;
    review->mean_loss = fabsf(luck->play) / (float)kb_max(review->count, 1);
    review->accuracy = review->count ? review->accuracy / (float)review->count : NAN;
}

static void add_luck(kb_luck *sum, const kb_luck *more) {
    sum->par += more->par;
    sum->deal += more->deal;
    sum->play += more->play;
    sum->rest += more->rest;
    sum->result += more->result;
}

void kb_review_add(kb_review *totals, const kb_review *review) {
    totals->count += review->count;
    if (review->count) {
        float share = (float)review->count / (float)totals->count;
        float accuracy = isnan(totals->accuracy) ? 0 : totals->accuracy;
        totals->accuracy = accuracy + share * (review->accuracy - accuracy);
        totals->mean_loss += share * (review->mean_loss - totals->mean_loss);
    } else if (!totals->count) {
        totals->accuracy = NAN;
    }
    totals->best_moves += review->best_moves;
    totals->hand_unknown += review->hand_unknown;
    totals->unreached += review->unreached;
    totals->hurried |= review->hurried;
    for (int mark = 0; mark < KB_MARKS; mark++)
        totals->marks[mark] += review->marks[mark];
    for (int i = 0; i < review->kind_count; i++)
        count_kind(totals, review->kinds[i]);
    totals->has_luck |= review->has_luck;
    if (review->has_luck)
        add_luck(&totals->luck, &review->luck);
}

static void write_kinds(const kb_review *review, kb_lang lang, kb_text *out) {
    for (int i = 0; i < review->kind_count && review->kinds[i].count > 1; i++) {
        if (i == 0)
            kb_text_add(out, "%s\n", kb_tr(lang, "Mistakes that recur:"));
        kb_text_add(out, "%7d  %s\n", review->kinds[i].count,
                    kb_tr(lang, review->kinds[i].mistake.name));
    }
}

static void write_luck(const kb_luck *luck, kb_lang lang, kb_text *out) {
    kb_text_add(out, kb_tr(lang, "Luck and play, in games won: %s against a par of %s.\n"),
                kb_decimal_of(luck->result, 1, lang).chars,
                kb_decimal_of(luck->par, 2, lang).chars);
    kb_text_add(out, "%7s  %s\n", kb_signed_decimal(luck->deal, 2, lang).chars,
                kb_tr(lang, "the cards that you were dealt"));
    kb_text_add(out, "%7s  %s\n", kb_signed_decimal(luck->play, 2, lang).chars,
                kb_tr(lang, "your own errors"));
    kb_text_add(out, "%7s  %s\n", kb_signed_decimal(luck->rest, 2, lang).chars,
                kb_tr(lang, "the unseen cards, and the others' errors"));
}

void kb_review_write_totals(const kb_review *review, bool with_luck, kb_lang lang, kb_text *out) {
    kb_text_add(out, kb_tr(lang, "Choices: %d. Best moves: %d.\n"), review->count,
                review->best_moves);
    if (review->count)
        kb_text_add(out, kb_tr(lang, "Accuracy: %.0f%%. Win chance lost a choice: %s%%.\n"),
                    100 * review->accuracy, kb_decimal_of(100 * review->mean_loss, 1, lang).chars);
    kb_text_add(out, kb_tr(lang, "Inaccuracies: %d. Mistakes: %d. Blunders: %d.\n"),
                review->marks[KB_INACCURACY], review->marks[KB_MISTAKE], review->marks[KB_BLUNDER]);
    write_kinds(review, lang, out);
    if (with_luck && review->has_luck)
        write_luck(&review->luck, lang, out);
    if (review->hand_unknown)
        kb_text_add(out, kb_tr(lang, "Moves not judged because the hand held a ?: %d.\n"),
                    review->hand_unknown);
    if (review->hurried)
        kb_text_add(out,
                    kb_tr(lang, "The review was cut short, so marks may be missing. "
                                "Choices not reached: %d.\n"),
                    review->unreached);
}
