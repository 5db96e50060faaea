// A review for people to read.
#include "coach/hint.h"
#include "coach/review.h"

#define MOVE_COLUMNS 16
#define LINE_COLUMNS 78
#define INDENT "      "

typedef struct {
    const kb_game *game;
    const kb_style *style;
    kb_text *out;
} page;

// Of the line that is being written.
static int columns_used(const kb_text *out) {
    const char *start = strrchr(kb_text_string(out), '\n');
    start = start ? start + 1 : kb_text_string(out);
    return kb_columns(start, strlen(start));
}

static void write_move(const page *p, const kb_verdict *verdict, kb_move move) {
    p->game->notation->write_move(&verdict->state, move, p->style, p->out);
}

static void write_reason(const page *p, const kb_reason *reason) {
    kb_text_add(p->out, "%s", reason->kind ? " — " : "");
    kb_reason_write(reason, p->game, p->style, p->out);
    kb_text_add(p->out, "\n");
}

static void write_line(const page *p, const kb_verdict *verdict) {
    kb_state state = verdict->state;
    kb_text move = {0};
    kb_text_add(p->out, INDENT "%s", kb_tr(p->style->lang, "Solved exactly:"));
    for (int i = 0; i < verdict->length; i++) {
        kb_text_clear(&move);
        p->game->notation->write_move(&state, verdict->line[i], p->style, &move);
        p->game->rules->apply(&state, verdict->line[i]);
        bool fits = columns_used(p->out) + kb_columns(kb_text_string(&move), move.length) + 2 <=
                    LINE_COLUMNS;
        kb_text_add(p->out, "%s%s%s", i ? "," : "", fits ? " " : "\n" INDENT,
                    kb_text_string(&move));
    }
    kb_text_add(p->out, "%s\n", p->game->rules->turn(&state) == KB_NOBODY ? "" : ", ...");
    p->out->failed |= move.failed;
    kb_text_free(&move);
}

// Such as "7♠   win chance 62%", and for a marked move what it cost and what was better.
static void write_choice(const page *p, const kb_verdict *verdict, bool with_line) {
    kb_lang lang = p->style->lang;
    kb_text_add(p->out, "%4d  ", verdict->ply + 1);
    write_move(p, verdict, verdict->move);
    int padding = kb_max((int)strlen(INDENT) + MOVE_COLUMNS - columns_used(p->out), 2);
    kb_text_add(p->out, "%*s", isnan(verdict->win) ? 0 : padding, "");
    kb_write_chance(verdict->win - verdict->loss, verdict->move_value, lang, p->out);
    if (verdict->best != verdict->move && !verdict->mark) {
        kb_text_add(p->out, "%s", kb_tr(lang, "; Kibitz would play "));
        write_move(p, verdict, verdict->best);
    }
    kb_text_add(p->out, "\n");
    if (verdict->mark) {
        kb_text_add(p->out, INDENT "%s%s%s (-%.0f%%)", p->style->colour ? "\033[1m" : "",
                    kb_tr(lang, kb_mark_name(verdict->mark)), p->style->colour ? "\033[0m" : "",
                    100 * verdict->loss);
        write_reason(p, &verdict->fault);
        kb_text_add(p->out, INDENT "%s", kb_tr(lang, "Better: "));
        write_move(p, verdict, verdict->best);
        kb_text_add(p->out, " (");
        kb_write_chance(verdict->win, verdict->best_value, lang, p->out);
        kb_text_add(p->out, ")");
        write_reason(p, &verdict->reason);
    }
    if (with_line && verdict->length)
        write_line(p, verdict);
}

static void write_summary(const page *p, const kb_review *review) {
    kb_lang lang = p->style->lang;
    kb_text_add(p->out, kb_tr(lang, "Choices: %d. Best moves: %d. Mean loss: %.1f%%.\n"),
                review->count, review->best_moves, 100 * review->mean_loss);
    kb_text_add(p->out, kb_tr(lang, "Inaccuracies: %d. Mistakes: %d. Blunders: %d.\n"),
                review->marks[KB_INACCURACY], review->marks[KB_MISTAKE], review->marks[KB_BLUNDER]);
    if (review->hand_unknown)
        kb_text_add(p->out, kb_tr(lang, "Moves not judged because the hand held a ?: %d.\n"),
                    review->hand_unknown);
    if (review->hurried)
        kb_text_add(p->out,
                    kb_tr(lang, "The review was cut short, so marks may be missing. "
                                "Choices not reached: %d.\n"),
                    review->unreached);
    const kb_verdict *turn = review->turning_point;
    if (!turn) {
        kb_text_add(p->out, "%s", kb_tr(lang, "No turning point: no move is marked.\n"));
        return;
    }
    kb_text move = {0};
    write_move(&(page){p->game, p->style, &move}, turn, turn->move);
    kb_text_add(p->out,
                kb_tr(lang, "Turning point: move %d (%s) took the win chance from %.0f%% to "
                            "%.0f%%.\n"),
                turn->ply + 1, kb_text_string(&move), 100 * turn->win,
                100 * (turn->win - turn->loss));
    p->out->failed |= move.failed;
    kb_text_free(&move);
}

// The solver's line is shown at a marked move, and at the first of a run of solved positions.
void kb_review_write(const kb_review *review, const kb_game *game, const kb_style *style,
                     bool brief, kb_text *out) {
    const page p = {game, style, out};
    size_t start = out->length;
    for (const kb_verdict *it = review->choices; it < review->choices + review->count; it++)
        if (it->mark || !brief)
            write_choice(&p, it, it->mark || it == review->choices || !it[-1].length);
    kb_text_add(out, "%s", out->length > start ? "\n" : "");
    write_summary(&p, review);
}

void kb_verdict_warn(const kb_verdict *verdict, const kb_game *game, const kb_style *style,
                     kb_text *out) {
    kb_text_add(out, kb_tr(style->lang, "A blunder: your win chance falls from %.0f%% to %.0f%%"),
                100 * verdict->win, 100 * (verdict->win - verdict->loss));
    write_reason(&(page){game, style, out}, &verdict->fault);
}
