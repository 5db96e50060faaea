// Following a game of Dou Dizhu that is played elsewhere.
#include "games/doudizhu/parts.h"
#include "games/doudizhu/text/text.h"
#include <stdio.h>

typedef struct {
    uint8_t faces[KB_MAX_CARDS];
    int count;
} pile;

static bool ask_seat(kb_dialog *dialog, const char *key, const char *question, int *seat) {
    if (!kb_dialog_ask_seat(dialog, key, question, seat))
        return false;
    kb_text_add(&dialog->record, "%s: %d\n", key, *seat + 1);
    return true;
}

static bool ask_landlord(kb_dialog *dialog, int *landlord) {
    return ask_seat(dialog, "landlord", KB_TR("Which player is the landlord (Enter for you)?"),
                    landlord);
}

// The bidding is over, or there is none. A hand of twenty holds the kitty already.
static bool ask_kitty(kb_dialog *dialog, pile *hand, int *sizes) {
    bool taken = hand->count > DDZ_DEALT;
    int landlord = dialog->seat;
    pile kitty;
    if (taken) {
        kb_text_add(&dialog->record, "landlord: %d\n", landlord + 1);
        memset(dialog->named, 0, sizeof dialog->named);
    } else if (!ask_landlord(dialog, &landlord)) {
        return false;
    }
    if (!kb_dialog_ask_cards(dialog, "kitty", KB_TR("The kitty?"), kitty.faces, &kitty.count))
        return false;
    if (kitty.count != DDZ_KITTY)
        return kb_refuse(dialog->error, "the kitty has three cards, not %d", kitty.count);
    kb_dialog_write(dialog, "kitty", kitty.faces, kitty.count);
    sizes[landlord] += DDZ_KITTY;
    for (int i = 0; landlord == dialog->seat && !taken && i < DDZ_KITTY; i++)
        hand->faces[hand->count++] = kitty.faces[i];
    return true;
}

static bool ask_position(kb_dialog *dialog, int *sizes) {
    pile table, gone;
    int seat;
    if (!kb_dialog_ask_sizes(dialog, 1, DDZ_MAX_HAND, sizes) || !ask_landlord(dialog, &seat) ||
        !kb_dialog_ask_cards(dialog, "table", KB_TR("The move to beat (Enter if there is none)?"),
                             table.faces, &table.count) ||
        (table.count &&
         !ask_seat(dialog, "owner", KB_TR("Which player made it (Enter for you)?"), &seat)) ||
        !kb_dialog_ask_cards(dialog, "discard",
                             KB_TR("Other cards that you know are gone (or Enter)?"), gone.faces,
                             &gone.count))
        return false;
    kb_dialog_write(dialog, "table", table.faces, table.count);
    kb_dialog_write(dialog, "discard", gone.faces, gone.count);
    return ask_seat(dialog, "turn", KB_TR("Which player is to move (Enter for you)?"), &seat);
}

static bool ask_rest(kb_dialog *dialog, pile *hand, int *sizes) {
    int first;
    if (dialog->midway && (hand->count < 1 || hand->count > DDZ_MAX_HAND))
        return kb_refuse(dialog->error, "a hand holds from 1 to %d cards", DDZ_MAX_HAND);
    if (dialog->midway)
        return ask_position(dialog, sizes);
    if (hand->count != DDZ_DEALT && hand->count != DDZ_MAX_HAND)
        return kb_refuse(dialog->error,
                         "a hand is dealt %d cards, not %d; if the game is under way, type midway",
                         DDZ_DEALT, hand->count);
    if (hand->count > DDZ_DEALT ||
        ddz_options_of(&dialog->setup->options)->bidding == DDZ_BIDDING_OFF)
        return ask_kitty(dialog, hand, sizes);
    return ask_seat(dialog, "turn", KB_TR("Which player bids first (Enter for you)?"), &first);
}

static bool ask_start(kb_dialog *dialog) {
    pile hand;
    int sizes[DDZ_SEATS] = {DDZ_DEALT, DDZ_DEALT, DDZ_DEALT};
    if (!kb_dialog_ask_cards(dialog, "hand", KB_TR("Your cards?"), hand.faces, &hand.count) ||
        !ask_rest(dialog, &hand, sizes))
        return false;
    kb_dialog_write_hands(dialog, hand.faces, hand.count, sizes);
    return true;
}

// Up to a comma, or to the number of a player, as in "99 3: jj".
static size_t item_length(const char *typed) {
    size_t length = kb_item_length(typed, ",;:");
    return typed[length] == ':' && length > 1 ? length - 1 : length;
}

static bool check_unseen(const ddz_state *s, int own, kb_move move, const kb_style *style,
                         kb_error *error) {
    ddz_counts out = ddz_outstanding(s, own), extra = ddz_without(ddz_cards_of(move), out);
    if (s->turn == own || !extra)
        return true;
    int rank = ddz_lowest(extra);
    return kb_refuse(error, "too many of the card %s: the others hold at most %d",
                     kb_ddz_name(ddz_one(rank), style).text, ddz_count(out, rank));
}

static bool infer_move(const kb_follow_context *context, int who, const char **cursor,
                       const kb_style *style, kb_follow_event *event, kb_error *error) {
    const ddz_state *s = ddz_of(context->state);
    char item[256];
    size_t length = item_length(*cursor);
    snprintf(item, sizeof item, "%.*s", (int)length, *cursor);
    *event = (kb_follow_event){s->turn, DDZ_PASS};
    if (who != KB_NOBODY && who != s->turn)
        return true;
    kb_move moves[KB_MAX_MOVES];
    bool must_pass = who == KB_NOBODY && s->turn == context->seat && s->table &&
                     kb_doudizhu_rules.moves(context->state, moves) == 1;
    if (must_pass && !kb_ddz_is_pass(kb_trim(item)))
        return true;
    *cursor += length;
    return kb_doudizhu_notation.read_move(context->state, kb_trim(item), style, &event->move,
                                          error) &&
           check_unseen(s, context->seat, event->move, style, error);
}

static int word_moves(const kb_follow_context *context, kb_move *moves) {
    const ddz_state *s = ddz_of(context->state);
    if (ddz_before_play(s))
        return kb_doudizhu_rules.moves(context->state, moves);
    moves[0] = s->table ? DDZ_PASS : DDZ_SHOW;
    return s->table || ddz_can_show(s);
}

const kb_following kb_doudizhu_following = {
    .ask_start = ask_start,
    .infer_move = infer_move,
    .word_moves = word_moves,
    .help = KB_TR("Type each move as it is made. The cards: 3-9 10 J Q K A 2, and the jokers B R.\n"
                  "  7773, 2, pass   a move, or a bid; commas part several\n"
                  "  3: 99           player 3 played this, and those before passed\n"
                  "  Enter           on your turn: you did as advised; else: that player passed\n"),
};
