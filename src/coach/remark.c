// The sentences of an explanation. A certain fact is said flatly, and a finding with its count.
#include "coach/explanation.h"

int kb_remark_count(const kb_explanation *explanation) {
    return kb_max((explanation->fact.kind != NULL) + explanation->finding_count, 1);
}

static void write_fact(const kb_explanation *e, const kb_style *style, kb_text *out) {
    kb_text clause = {0};
    kb_reason_write(&e->fact, e->deal.setup.game, style, &clause);
    kb_text_add(out, kb_tr(style->lang, "Certain: %s."), kb_text_string(&clause));
    out->failed |= clause.failed;
    kb_text_free(&clause);
}

// A bit for the third copy of a face stands for three cards.
static void write_cards(const kb_game *game, uint64_t bits, const kb_style *style, kb_text *out) {
    uint8_t faces[64];
    int copies = game->lessons->copies, count = 0;
    for (int bit = 0; bit < 64; bit++)
        if (bits >> bit & (kb_bit(copies - bit % copies) - 1))
            faces[count++] = (uint8_t)(bit / copies);
    kb_write_faces(game, faces, count, style, out);
}

static void write_played(const kb_explanation *e, int ply, const kb_style *style, kb_text *out) {
    const kb_game *game = e->deal.setup.game;
    const kb_move *moves = e->lines[KB_PLAYED].moves;
    kb_state state = e->deal.state;
    for (int i = 0; i < ply; i++)
        game->rules->apply(&state, moves[i]);
    game->notation->write_move(&state, moves[ply], style, out);
}

static void write_clause(const kb_explanation *e, const kb_finding *finding, const kb_style *style,
                         kb_text *out) {
    const kb_motif *motif = kb_motif_at(e->deal.setup.game, finding->motif);
    kb_text detail = {0};
    if (motif->detail == KB_CARDS)
        write_cards(e->deal.setup.game, finding->bits, style, &detail);
    else if (motif->detail == KB_PLY)
        write_played(e, kb_lowest(finding->bits), style, &detail);
    else
        kb_text_add(&detail, "%d", kb_lowest(finding->bits));
    kb_text_add(out, kb_tr(style->lang, motif->text), kb_text_string(&detail));
    out->failed |= detail.failed;
    kb_text_free(&detail);
}

static void write_finding(const kb_explanation *e, const kb_finding *finding, const char *better,
                          const kb_style *style, kb_text *out) {
    kb_lang lang = style->lang;
    bool gain = kb_motif_at(e->deal.setup.game, finding->motif)->effect == KB_GAIN;
    int played = finding->deals[KB_PLAYED], other = finding->deals[KB_BETTER];
    kb_text text = {0};
    write_clause(e, finding, style, &text);
    const char *clause = kb_text_string(&text);
    if (e->deals == 1 && gain)
        kb_text_add(out, kb_tr(lang, "In the line after %s, %s."), better, clause);
    else if (e->deals == 1)
        kb_text_add(out, kb_tr(lang, "In the line after your move, %s."), clause);
    else if (gain)
        kb_text_add(
            out, kb_tr(lang, "After %s, %s: in %d of %d trial games, against %d after your move."),
            better, clause, other, e->deals, played);
    else
        kb_text_add(
            out, kb_tr(lang, "After your move, %s: in %d of %d trial games, against %d after %s."),
            clause, played, e->deals, other, better);
    out->failed |= text.failed;
    kb_text_free(&text);
}

static kb_remark write_likelihood(const kb_verdict *v, int index, const char *better,
                                  const kb_style *style, kb_text *out) {
    const kb_explanation *e = v->explanation;
    if (!e->finding_count) {
        kb_text_add(
            out, kb_tr(style->lang, "No one thing goes wrong, but over many games %s does better."),
            better);
        return (kb_remark){"adds_up", false, {NAN, NAN}};
    }
    const kb_finding *it = &e->findings[index];
    float deals = (float)e->deals;
    write_finding(e, it, better, style, out);
    return (kb_remark){kb_motif_at(e->deal.setup.game, it->motif)->kind,
                       false,
                       {(float)it->deals[KB_PLAYED] / deals, (float)it->deals[KB_BETTER] / deals}};
}

kb_remark kb_remark_write(const kb_verdict *verdict, int index, const kb_style *style,
                          kb_text *out) {
    const kb_explanation *e = verdict->explanation;
    if (e->fact.kind && index-- == 0) {
        write_fact(e, style, out);
        return (kb_remark){e->fact.kind, true, {NAN, NAN}};
    }
    kb_text better = {0};
    e->deal.setup.game->notation->write_move(&verdict->state, verdict->best, style, &better);
    kb_remark remark = write_likelihood(verdict, index, kb_text_string(&better), style, out);
    out->failed |= better.failed;
    kb_text_free(&better);
    return remark;
}
