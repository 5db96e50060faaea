#include "games/durak/coach/start_questions.h"
#include "games/durak/text/text.h"

static const kb_style plain = {0};

// The face-up card, or KB_UNSEEN if just a suit is given.
static bool ask_trump(kb_dialog *dialog, bool has_deck, int *face) {
    const char *question = has_deck ? KB_TR("The face-up trump card?") : KB_TR("The trump suit?");
    const char *typed = kb_dialog_ask_text(dialog, "trump", question);
    uint8_t faces[KB_MAX_CARDS];
    int suit, count;
    if (!typed)
        return false;
    *face = KB_UNSEEN;
    if (!kb_durak_read_suit(typed, &suit, dialog->error)) {
        dialog->used--;
        if (!kb_dialog_ask_cards(dialog, "trump", question, faces, &count))
            return false;
        if (count != 1)
            return kb_refuse(dialog->error, "name one card, or just its suit");
        *face = has_deck ? faces[0] : KB_UNSEEN;
        suit = durak_suit(faces[0]);
    }
    kb_text_add(&dialog->record, "trump: %s\n", kb_durak_suit_name(suit, &plain).text);
    return true;
}

static bool ask_deck(kb_dialog *dialog, int size) {
    int face;
    if (!ask_trump(dialog, size > 0, &face))
        return false;
    int unseen = size - (face != KB_UNSEEN);
    kb_text_add(&dialog->record, "deck: ");
    if (unseen)
        kb_text_add(&dialog->record, "?%d ", unseen);
    kb_text_add(&dialog->record, "%s\n", face == KB_UNSEEN ? "" : kb_durak_name(face, &plain).text);
    return true;
}

static bool ask_leader(kb_dialog *dialog, const char *question) {
    int leader;
    if (!kb_dialog_ask_seat(dialog, "leader", question, &leader))
        return false;
    kb_text_add(&dialog->record, "leader: %d\n", leader + 1);
    return true;
}

// `stand_ins`: a team has lost a player, so who leads does not tell who defends.
static bool ask_bout(kb_dialog *dialog, bool stand_ins) {
    uint8_t faces[KB_MAX_CARDS];
    int count;
    if (!kb_dialog_ask_cards(dialog, "discard",
                             KB_TR("The cards that you know are gone (or Enter)?"), faces, &count))
        return false;
    kb_dialog_write(dialog, "discard", faces, count);
    const char *table = kb_dialog_ask_text(
        dialog, "table", KB_TR("The table, as in 6s/7s 6d (Enter if it is empty)?"));
    if (!table)
        return false;
    durak_reader reader = {.at = table, .pack_size = durak_pack_size(&dialog->setup->options)};
    for (int face; kb_durak_more(&reader); kb_durak_skip_stroke(&reader)) {
        if (!kb_durak_read_card(&reader, &face, dialog->error))
            return false;
        if (dialog->named[face]++)
            return kb_refuse(dialog->error, "%s is somewhere else already",
                             kb_durak_name(face, &plain).text);
    }
    kb_text_add(&dialog->record, "table: %s\n", table);
    if (stand_ins)
        return ask_leader(dialog, KB_TR("Whose turn is it to lead, even if a partner plays it "
                                        "(Enter for you)?"));
    return ask_leader(dialog, *table ? KB_TR("Which player is attacking (Enter for you)?")
                                     : KB_TR("Which player leads (Enter for you)?"));
}

bool kb_durak_ask_start(kb_dialog *dialog) {
    const kb_options *options = &dialog->setup->options;
    uint8_t hand[KB_MAX_CARDS];
    int count, sizes[KB_MAX_SEATS], pack = durak_pack_size(options);
    if (!kb_dialog_ask_cards(dialog, "hand", KB_TR("Your cards?"), hand, &count))
        return false;
    if (!dialog->midway && count != DURAK_HAND)
        return kb_refuse(dialog->error,
                         "a hand is dealt %d cards, not %d; if the game is under way, type midway",
                         DURAK_HAND, count);
    for (int seat = 0; seat < options->seats; seat++)
        sizes[seat] = seat == dialog->seat ? count : DURAK_HAND;
    if (dialog->midway && !kb_dialog_ask_sizes(dialog, 0, pack - count, sizes))
        return false;
    kb_dialog_write_hands(dialog, hand, count, sizes);
    int deck = pack;
    bool stand_ins = false;
    for (int seat = 0; seat < options->seats; seat++) {
        deck -= sizes[seat];
        stand_ins |= durak_options_of(options)->teams && !sizes[seat];
    }
    if (deck < 0)
        return kb_refuse(dialog->error, "more cards than the pack holds");
    if (!dialog->midway)
        return ask_deck(dialog, deck) &&
               ask_leader(dialog, KB_TR("Which player leads (Enter for you)?"));
    return kb_dialog_ask_number(dialog, "deck",
                                KB_TR("How many cards are in the deck, with the trump?"), 0, deck,
                                &deck) &&
           ask_deck(dialog, deck) && ask_bout(dialog, stand_ins && !deck);
}
