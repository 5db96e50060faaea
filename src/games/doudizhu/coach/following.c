// Following a game of Dou Dizhu that is played elsewhere.
#include "games/doudizhu/coach/start_questions.h"
#include "games/doudizhu/parts.h"
#include "games/doudizhu/text/text.h"
#include <stdio.h>

// Up to a comma, or to the number of a player, as in "99 3: jj".
static size_t item_length(const char *typed) {
    size_t length = kb_item_length(typed, ",;:");
    return typed[length] == ':' && length > 1 ? length - 1 : length;
}

typedef struct {
    char text[256];
} item;

static item item_at(const char *typed, size_t length) {
    item copy;
    snprintf(copy.text, sizeof copy.text, "%.*s", (int)length, typed);
    return copy;
}

// The cards from which the mover may play, as far as the user can tell.
static ddz_counts possible_cards(const ddz_state *s, int own) {
    bool seen = s->turn == own || s->open || s->known[s->turn] == s->hand[s->turn];
    return seen ? s->hand[s->turn] : ddz_outstanding(s, own);
}

static bool check_unseen(const ddz_state *s, int own, kb_move move, const kb_style *style,
                         kb_error *error) {
    ddz_counts out = ddz_outstanding(s, own), extra = ddz_without(ddz_cards_of(move), out);
    if (s->turn == own)
        return true;
    if (extra)
        return kb_refuse(error, "too many of the card %s: the others hold at most %d",
                         kb_ddz_name(ddz_one(ddz_lowest(extra)), style).text,
                         ddz_count(out, ddz_lowest(extra)));
    return ddz_holds(possible_cards(s, own), ddz_cards_of(move)) ||
           kb_refuse(error, "player %d cannot hold %s", s->turn + 1,
                     kb_ddz_name(ddz_cards_of(move), style).text);
}

static bool is_show(const kb_state *state, const char *typed) {
    kb_move move;
    return kb_ddz_read_move(state, typed, &(kb_style){0}, &move, &(kb_error){0}) &&
           move == DDZ_SHOW;
}

// Whether the mover passed before what is typed, although that was not said.
static bool implies_pass(const kb_follow_context *context, int who, const char *typed) {
    const ddz_state *s = ddz_of(context->state);
    kb_move moves[KB_MAX_MOVES];
    if (who == KB_NOBODY)
        return s->turn == context->seat && s->table && !kb_ddz_is_pass(typed) &&
               kb_doudizhu_rules.moves(context->state, moves) == 1;
    if (who != s->turn)
        return true;
    // The landlord, who is the last to double, has gone on to lead or to show.
    return s->in_doubling && who == s->landlord &&
           (!kb_ddz_read_move(context->state, typed, &(kb_style){0}, moves, &(kb_error){0}) ||
            moves[0] == DDZ_SHOW);
}

static bool infer_move(const kb_follow_context *context, int who, const char **cursor,
                       const kb_style *style, kb_follow_event *event, kb_error *error) {
    const ddz_state *s = ddz_of(context->state);
    size_t length = item_length(*cursor), word = strcspn(*cursor, " \t");
    if (word < length && is_show(context->state, item_at(*cursor, word).text))
        length = word; // the cards follow
    item copy = item_at(*cursor, length);
    const char *typed = kb_trim(copy.text);
    *event = (kb_follow_event){s->turn, DDZ_PASS};
    if (implies_pass(context, who, typed))
        return true;
    *cursor += length;
    return kb_ddz_read_move(context->state, typed, style, &event->move, error) &&
           check_unseen(s, context->seat, event->move, style, error);
}

static int readings(const kb_follow_context *context, int who, const char **cursor,
                    kb_move *moves) {
    ddz_state s = *ddz_of(context->state);
    if (!s.wild || (who != KB_NOBODY && who != s.turn))
        return 0;
    int held = ddz_size(s.hand[s.turn]);
    size_t length = item_length(*cursor);
    item copy = item_at(*cursor, length);
    s.hand[s.turn] = possible_cards(&s, context->seat);
    int count = kb_ddz_list_readings((const kb_state *)&s, kb_trim(copy.text), moves);
    if (count < 2 || ddz_size(ddz_cards_of(moves[0])) > held)
        return 0;
    *cursor += length;
    return count;
}

static int word_moves(const kb_follow_context *context, kb_move *moves) {
    const ddz_state *s = ddz_of(context->state);
    if (ddz_before_play(s))
        return kb_doudizhu_rules.moves(context->state, moves);
    moves[0] = s->table ? DDZ_PASS : DDZ_SHOW;
    return s->table || ddz_can_show(s);
}

const kb_following kb_doudizhu_following = {
    .ask_start = kb_ddz_ask_start,
    .infer_move = infer_move,
    .word_moves = word_moves,
    .help = KB_TR("Type each move as it is made. The cards: 3-9 10 J Q K A 2, and the jokers B R.\n"
                  "  7773, 2, pass   a move, or a bid; commas part several\n"
                  "  double, show    where the rules have them; 3456*7 has a wild card for the 6\n"
                  "  3: 99           player 3 played this, and those before passed\n"
                  "  Enter           on your turn: you did as advised; else: that player passed\n"),
    .readings = readings,
    .fact = "wild",
    .fact_question = DDZ_WILD_QUESTION,
};
