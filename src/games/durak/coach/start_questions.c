#include "games/durak/coach/start_questions.h"
#include "games/durak/text/text.h"

static const kb_style plain = {0};

// The face-up card, or KB_UNSEEN if just a suit is given.
static bool ask_trump(kb_interview *talk, bool has_deck, int *face) {
    const char *question = has_deck ? KB_TR("The face-up trump card?") : KB_TR("The trump suit?");
    const char *typed = kb_interview_text(talk, "trump", question);
    uint8_t faces[KB_MAX_CARDS];
    int suit, count;
    if (!typed)
        return false;
    *face = KB_UNSEEN;
    if (!kb_durak_read_suit(typed, &suit, talk->error)) {
        talk->used--;
        if (!kb_interview_cards(talk, "trump", question, faces, &count))
            return false;
        if (count != 1)
            return kb_refuse(talk->error, "name one card, or just its suit");
        *face = has_deck ? faces[0] : KB_UNSEEN;
        suit = durak_suit(faces[0]);
    }
    kb_text_add(&talk->record, "trump: %s\n", kb_durak_suit_name(suit, &plain).text);
    return true;
}

static bool ask_deck(kb_interview *talk, int size) {
    int face;
    if (!ask_trump(talk, size > 0, &face))
        return false;
    int unseen = size - (face != KB_UNSEEN);
    kb_text_add(&talk->record, "deck: ");
    if (unseen)
        kb_text_add(&talk->record, "?%d ", unseen);
    kb_text_add(&talk->record, "%s\n", face == KB_UNSEEN ? "" : kb_durak_name(face, &plain).text);
    return true;
}

static bool ask_leader(kb_interview *talk, const char *question) {
    int leader;
    if (!kb_interview_seat(talk, "leader", question, &leader))
        return false;
    kb_text_add(&talk->record, "leader: %d\n", leader + 1);
    return true;
}

static bool ask_bout(kb_interview *talk) {
    uint8_t faces[KB_MAX_CARDS];
    int count;
    if (!kb_interview_cards(talk, "discard", KB_TR("The cards that you know are gone (or Enter)?"),
                            faces, &count))
        return false;
    kb_interview_write(talk, "discard", faces, count);
    const char *table = kb_interview_text(
        talk, "table", KB_TR("The table, as in 6s/7s 6d (Enter if it is empty)?"));
    if (!table)
        return false;
    durak_reader reader = {.at = table, .pack_size = durak_pack_size(&talk->setup->options)};
    for (int face; kb_durak_more(&reader); kb_durak_skip_stroke(&reader)) {
        if (!kb_durak_read_card(&reader, &face, talk->error))
            return false;
        if (talk->named[face]++)
            return kb_refuse(talk->error, "%s is somewhere else already",
                             kb_durak_name(face, &plain).text);
    }
    kb_text_add(&talk->record, "table: %s\n", table);
    return ask_leader(talk, *table ? KB_TR("Which player is attacking (Enter for you)?")
                                   : KB_TR("Which player leads (Enter for you)?"));
}

bool kb_durak_interview(kb_interview *talk) {
    const kb_options *options = &talk->setup->options;
    uint8_t hand[KB_MAX_CARDS];
    int count, sizes[KB_MAX_SEATS], pack = durak_pack_size(options);
    if (!kb_interview_cards(talk, "hand", KB_TR("Your cards?"), hand, &count))
        return false;
    if (!talk->midway && count != DURAK_HAND)
        return kb_refuse(talk->error,
                         "a hand is dealt %d cards, not %d; if the game is under way, type midway",
                         DURAK_HAND, count);
    for (int seat = 0; seat < options->seats; seat++)
        sizes[seat] = seat == talk->seat ? count : DURAK_HAND;
    if (talk->midway && !kb_interview_sizes(talk, 0, pack - count, sizes))
        return false;
    kb_interview_write_hands(talk, hand, count, sizes);
    int deck = pack;
    for (int seat = 0; seat < options->seats; seat++)
        deck -= sizes[seat];
    if (deck < 0)
        return kb_refuse(talk->error, "more cards than the pack holds");
    if (!talk->midway)
        return ask_deck(talk, deck) &&
               ask_leader(talk, KB_TR("Which player leads (Enter for you)?"));
    return kb_interview_number(talk, "deck",
                               KB_TR("How many cards are in the deck, with the trump?"), 0, deck,
                               &deck) &&
           ask_deck(talk, deck) && ask_bout(talk);
}
