#include "requests/review_summary.h"

#include "requests/kind.h"

static json_t *kinds_of(const kb_review *review, kb_lang lang) {
    json_t *list = json_array();
    for (const kb_kind_count *it = review->kinds; it < review->kinds + review->kind_count; it++) {
        json_t *kind = json_pack("{ss ss si}", "kind", it->mistake.kind, "name",
                                 kb_tr(lang, it->mistake.name), "count", it->count);
        if (json_array_append_new(list, kind) != 0) {
            json_decref(list);
            return NULL;
        }
    }
    return list;
}

static json_t *luck_of(const kb_luck *luck) {
    return json_pack("{so so so so so}", "par", kb_json_figure(luck->par), "deal",
                     kb_json_figure(luck->deal), "play", kb_json_figure(luck->play), "rest",
                     kb_json_figure(luck->rest), "result", kb_json_figure(luck->result));
}

json_t *kb_json_summary(const kb_review *review, kb_lang lang) {
    return json_pack("{si si si si si so si sb so so so}", "choices", review->count, "best",
                     review->best_moves, "inaccuracies", review->marks[KB_INACCURACY], "mistakes",
                     review->marks[KB_MISTAKE], "blunders", review->marks[KB_BLUNDER], "mean_loss",
                     kb_json_figure(review->mean_loss), "skipped",
                     review->hand_unknown + review->unreached, "hurried", review->hurried,
                     "accuracy", kb_json_figure(review->accuracy), "kinds", kinds_of(review, lang),
                     "luck", review->has_luck ? luck_of(&review->luck) : json_null());
}
