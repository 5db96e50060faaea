// A review for people to read.
#include "base/decimal.h"
#include "coach/hint.h"
#include "coach/review.h"
#include "interface/display.h"
#include "interface/hidden.h"
#include <stdio.h>

#define MOVE_COLUMNS 16
#define LINE_COLUMNS 78
#define NAME_SIZE 32
#define NO_LOSS 0.02 // of win chance, that is worth a word
#define INDENT "      "
#define DEEPER INDENT "  "

typedef struct {
    const kb_game *game;
    const kb_style *style;
    int seat;
    kb_text *out;
} page;

// Of the line that is being written.
static int columns_used(const kb_text *out) {
    const char *start = strrchr(kb_text_string(out), '\n');
    start = start ? start + 1 : kb_text_string(out);
    return kb_columns(start, strlen(start));
}

// Whether the text ends in full-width punctuation (U+FF00 to U+FF3F), which needs no space.
static bool ends_wide(const kb_text *out) {
    return out->length >= 3 && memcmp(kb_text_string(out) + out->length - 3, "\xEF\xBC", 2) == 0;
}

// After a space, or on a new line if it and a comma would not fit.
static void write_wrapped(const page *p, const char *piece, size_t length, const char *indent) {
    bool fits = columns_used(p->out) + kb_columns(piece, length) + 2 <= LINE_COLUMNS;
    const char *gap = !fits ? "\n" : ends_wide(p->out) ? "" : " ";
    kb_text_add(p->out, "%s%s%.*s", gap, fits ? "" : indent, (int)length, piece);
}

static void write_move(const page *p, const kb_verdict *verdict, kb_move move) {
    p->game->notation->write_move(&verdict->state, move, p->style, p->out);
}

static void write_reason(const page *p, const kb_reason *reason) {
    kb_text_add(p->out, "%s", reason->kind ? kb_tr(p->style->lang, " — ") : "");
    kb_reason_write(reason, p->game, p->style, p->out);
    kb_text_add(p->out, "\n");
}

static void write_figures(const page *p, float win, kb_value value, float points) {
    kb_write_chance(win, value, p->style->lang, p->out);
    if (!isnan(points))
        kb_text_add(p->out, kb_tr(p->style->lang, ", %s points on average"),
                    kb_signed_decimal(points, 1, p->style->lang).chars);
}

static const char *name_of(const page *p, int seat, char *name) {
    snprintf(name, NAME_SIZE, kb_tr(p->style->lang, "Player %d"), seat + 1);
    return seat == p->seat ? kb_tr(p->style->lang, "You") : name;
}

static void write_name(const page *p, int seat, kb_text *out) {
    kb_text_add(out, "%s%s", name_of(p, seat, (char[NAME_SIZE]){0}), kb_tr(p->style->lang, ": "));
}

// As the seat saw it, indented and without its empty lines.
static void write_table(const page *p, const kb_verdict *verdict) {
    char room[KB_MAX_SEATS][NAME_SIZE];
    const char *names[KB_MAX_SEATS];
    for (int seat = 0; seat < KB_MAX_SEATS; seat++)
        names[seat] = name_of(p, seat, room[seat]);
    kb_text table = {0};
    p->game->display->draw(&verdict->state, p->seat, names, p->style, &table);
    for (const char *line = kb_text_string(&table); *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        if (length)
            kb_text_add(p->out, INDENT "%.*s\n", length, line);
        line += length;
    }
    p->out->failed |= table.failed;
    kb_text_free(&table);
}

// Such as "You: 7♠; Player 2: take; You: 7♦, done". Returns the state that it leads to.
static kb_state write_line(const page *p, kb_state state, const kb_move *moves, int length) {
    const kb_rules *rules = p->game->rules;
    kb_text piece = {0};
    for (int i = 0, last = KB_NOBODY; i < length; i++) {
        int mover = kb_mover(rules, &state, moves[i]);
        kb_text_clear(&piece);
        if (mover != last)
            write_name(p, mover, &piece);
        p->game->notation->write_move(&state, moves[i], p->style, &piece);
        kb_text_add(p->out, "%s",
                    i ? kb_tr(p->style->lang, mover == last ? KB_TR(",") : KB_TR(";")) : "");
        write_wrapped(p, kb_text_string(&piece), piece.length, DEEPER "  ");
        rules->apply(&state, moves[i]);
        last = mover;
    }
    p->out->failed |= piece.failed;
    kb_text_free(&piece);
    return state;
}

static void write_ending(const page *p, const kb_state *state) {
    static const char *const endings[] = {KB_TR("(you lose)"), KB_TR("(a draw)"),
                                          KB_TR("(you win)")};
    const char *ending = "...";
    if (p->game->rules->turn(state) == KB_NOBODY) {
        float score = kb_final_utility(p->game, state, p->seat).of[KB_GOAL_WIN];
        ending = kb_tr(p->style->lang, endings[(int)(2 * score)]);
    }
    write_wrapped(p, ending, strlen(ending), DEEPER "  ");
    kb_text_add(p->out, "\n");
}

static void write_hands(const page *p, const kb_record *deal) {
    for (int seat = 0; p->game->cards && seat < deal->setup.options.seats; seat++) {
        uint8_t faces[KB_MAX_CARDS];
        int count = p->game->cards->hand(&deal->state, seat, faces);
        if (!count || seat == p->seat || deal->setup.options.open)
            continue;
        kb_text_add(p->out, DEEPER);
        write_name(p, seat, p->out);
        kb_write_faces(p->game, faces, count, p->style, p->out);
        kb_text_add(p->out, "\n");
    }
}

static void write_example(const page *p, const kb_explanation *e) {
    const char *heading = e->solved  ? KB_TR("Solved exactly:")
                          : e->exact ? KB_TR("For example:")
                                     : KB_TR("For example, if the cards lie like this:");
    kb_text_add(p->out, INDENT "%s\n", kb_tr(p->style->lang, heading));
    write_hands(p, &e->deal);
    for (int i = 0; i < 2; i++) {
        kb_text_add(
            p->out, DEEPER "%s",
            kb_tr(p->style->lang, i == KB_PLAYED ? KB_TR("Your line —") : KB_TR("Better line —")));
        kb_state end = write_line(p, e->deal.state, e->lines[i].moves, e->lines[i].length);
        write_ending(p, &end);
    }
}

static void write_words(const page *p, const char *word, const char *end) {
    for (; word < end; word += *word == ' ') {
        size_t length = (size_t)kb_min((int)strcspn(word, " "), (int)(end - word));
        write_wrapped(p, word, length, DEEPER);
        word += length;
    }
    kb_text_add(p->out, "\n");
}

// How often a thing happens follows a colon, and gets a line of its own.
static void write_remarks(const page *p, const kb_verdict *verdict) {
    const char *colon = kb_tr(p->style->lang, ": ");
    kb_text sentence = {0};
    for (int i = 0; i < kb_remark_count(verdict->explanation); i++) {
        kb_text_clear(&sentence);
        bool certain = kb_remark_write(verdict, i, p->style, &sentence).certain;
        const char *text = kb_text_string(&sentence), *end = text + sentence.length;
        const char *counts = certain ? NULL : strstr(text, colon);
        kb_text_add(p->out, INDENT "-");
        write_words(p, text, counts ? counts + strlen(colon) : end);
        if (counts) {
            kb_text_add(p->out, INDENT " ");
            write_words(p, counts + strlen(colon), end);
        }
    }
    p->out->failed |= sentence.failed;
    kb_text_free(&sentence);
}

static void write_mark(const page *p, const kb_verdict *verdict) {
    kb_lang lang = p->style->lang;
    kb_text_add(p->out, INDENT "%s%s%s%s", p->style->colour ? "\033[1m" : "",
                kb_tr(lang, kb_mark_name(verdict->mark)), p->style->colour ? "\033[0m" : "",
                lang == KB_CHINESE ? "" : " ");
    if (verdict->costs_points)
        kb_text_add(p->out,
                    verdict->loss < NO_LOSS ? kb_tr(lang, "(costs only points: -%s)")
                                            : kb_tr(lang, "(costs mainly points: -%s)"),
                    kb_decimal_of(verdict->points - verdict->move_points, 1, lang).chars);
    else
        kb_text_add(p->out, kb_tr(lang, "(-%.0f%% win chance)"), 100 * verdict->loss);
    kb_text_add(p->out, "%s%s\n", kb_tr(lang, " — "),
                kb_tr(lang, verdict->explanation->mistake.name));
    write_table(p, verdict);
    write_remarks(p, verdict);
    kb_text_add(p->out, INDENT "%s", kb_tr(lang, "Better: "));
    write_move(p, verdict, verdict->best);
    kb_text_add(p->out, "%s", kb_tr(lang, " ("));
    write_figures(p, verdict->win, verdict->best_value, verdict->points);
    kb_text_add(p->out, "%s", kb_tr(lang, ")"));
    write_reason(p, &verdict->reason);
    write_example(p, verdict->explanation);
}

// Such as "7♠   win chance 62%", and for a marked move what goes wrong and what was better.
static void write_choice(const page *p, const kb_verdict *verdict, bool with_line) {
    kb_lang lang = p->style->lang;
    kb_text_add(p->out, "%4d  ", verdict->ply + 1);
    write_move(p, verdict, verdict->move);
    int padding = kb_max((int)strlen(INDENT) + MOVE_COLUMNS - columns_used(p->out), 2);
    kb_text_add(p->out, "%*s", isnan(verdict->win) ? 0 : padding, "");
    write_figures(p, verdict->move_win, verdict->move_value, verdict->move_points);
    if (verdict->best != verdict->move && !verdict->mark) {
        kb_text_add(p->out, "%s", kb_tr(lang, "; Kibitz would play "));
        write_move(p, verdict, verdict->best);
    }
    kb_text_add(p->out, "\n");
    if (verdict->mark) {
        write_mark(p, verdict);
    } else if (with_line && verdict->length) {
        kb_text_add(p->out, INDENT "%s", kb_tr(lang, "Solved exactly:"));
        kb_state end = write_line(p, verdict->state, verdict->line, verdict->length);
        write_ending(p, &end);
    }
}

static void write_turning_point(const page *p, const kb_verdict *turn) {
    kb_lang lang = p->style->lang;
    kb_text move = {0};
    p->game->notation->write_move(&turn->state, turn->move, p->style, &move);
    if (turn->costs_points)
        kb_text_add(p->out,
                    kb_tr(lang, "Turning point: move %d (%s) took the expected points from %s "
                                "to %s.\n"),
                    turn->ply + 1, kb_text_string(&move),
                    kb_signed_decimal(turn->points, 1, lang).chars,
                    kb_signed_decimal(turn->move_points, 1, lang).chars);
    else
        kb_text_add(p->out,
                    kb_tr(lang, "Turning point: move %d (%s) took the win chance from %.0f%% to "
                                "%.0f%%.\n"),
                    turn->ply + 1, kb_text_string(&move), 100 * turn->win, 100 * turn->move_win);
    p->out->failed |= move.failed;
    kb_text_free(&move);
}

// The solver's line is shown at the first of a run of solved positions.
void kb_review_write(const kb_review *review, const kb_game *game, const kb_style *style,
                     bool brief, kb_text *out) {
    const page p = {game, style, review->seat, out};
    size_t start = out->length;
    for (const kb_verdict *it = review->choices; it < review->choices + review->count; it++)
        if (it->mark || !brief)
            write_choice(&p, it, it == review->choices || !it[-1].length);
    kb_text_add(out, "%s", out->length > start ? "\n" : "");
    kb_review_write_totals(review, game->cards != NULL, style->lang, out);
    if (review->turning_point)
        write_turning_point(&p, review->turning_point);
    else
        kb_text_add(out, "%s", kb_tr(style->lang, "No turning point: no move is marked.\n"));
}

// Of the findings it gives none, since each names the better move.
void kb_verdict_warn(const kb_verdict *verdict, const kb_game *game, const kb_style *style,
                     kb_text *out) {
    if (verdict->costs_points)
        kb_text_add(out, kb_tr(style->lang, "A blunder: your expected points fall from %s to %s"),
                    kb_signed_decimal(verdict->points, 1, style->lang).chars,
                    kb_signed_decimal(verdict->move_points, 1, style->lang).chars);
    else
        kb_text_add(out,
                    kb_tr(style->lang, "A blunder: your win chance falls from %.0f%% to %.0f%%"),
                    100 * verdict->win, 100 * verdict->move_win);
    write_reason(&(page){.game = game, .style = style, .out = out}, &verdict->explanation->fact);
}
