#include "games/doudizhu/coach/start_questions.h"
#include "games/doudizhu/text/terms.h"
#include <stdio.h>

// The numbers from `low` to `high`, and the powers of two up to `high`, as bits.
#define FROM_TO(low, high) ((2U << (high)) - (1U << (low)))
#define DOUBLINGS_TO(high) (FROM_TO(1, high) & (1U << 1 | 1U << 2 | 1U << 4 | 1U << 8))

// The answers so far.
typedef struct {
    kb_dialog *dialog;
    const ddz_options *options;
    int seats, landlord;
    int sizes[DDZ_SEATS];
    ddz_counts hands[DDZ_SEATS]; // the user's, and those that lie open
    ddz_counts kitty;            // once it is in the landlord's hand
    ddz_ranks wild;
} start;

typedef struct {
    char text[sizeof(kb_dialog){0}.question];
} question;

// `english` is marked with KB_TR, and has a place for the seat.
static question about(const start *s, const char *english, int seat) {
    question asked;
    snprintf(asked.text, sizeof asked.text, kb_tr(s->dialog->error->lang, english), seat + 1);
    return asked;
}

static bool ask_cards(const start *s, const char *key, const char *asked, ddz_counts *cards) {
    uint8_t faces[KB_MAX_CARDS];
    int count;
    if (!kb_dialog_ask_cards(s->dialog, key, asked, faces, &count))
        return false;
    for (*cards = 0; count > 0;)
        *cards += ddz_one(faces[--count]);
    return true;
}

static void write_cards(const start *s, const char *key, ddz_counts cards) {
    kb_text_add(&s->dialog->record, "%s: %s\n", key, kb_ddz_name(cards, &(kb_style){0}).text);
}

// Lets these cards be named a second time.
static void release(const start *s, ddz_counts cards) {
    for (int rank = 0; rank < DDZ_RANKS; rank++)
        s->dialog->named[rank] -= (uint8_t)ddz_count(cards, rank);
}

static bool claim(const start *s, ddz_counts cards) {
    uint8_t faces[KB_MAX_CARDS];
    for (int i = 0, count = ddz_faces(cards, faces); i < count; i++)
        if (!kb_dialog_claim(s->dialog, faces[i]))
            return false;
    return true;
}

static bool ask_seat(const start *s, const char *key, const char *asked, int *seat) {
    if (!kb_dialog_ask_seat(s->dialog, key, asked, seat))
        return false;
    kb_text_add(&s->dialog->record, "%s: %d\n", key, *seat + 1);
    return true;
}

static bool ask_landlord(start *s) {
    return ask_seat(s, "landlord", KB_TR("Which player is the landlord (Enter for you)?"),
                    &s->landlord);
}

static bool check_holds_kitty(const start *s) {
    ddz_counts lacking = ddz_without(s->kitty, s->hands[s->landlord]);
    const kb_style style = {.screen = true, .lang = s->dialog->error->lang};
    return !lacking || kb_refuse(s->dialog->error, "%s is missing: this hand includes the kitty",
                                 kb_ddz_name(lacking, &style).text);
}

// The bidding is over, or there is none. A hand of twenty holds the kitty already.
static bool ask_kitty(start *s) {
    int own = s->dialog->seat;
    bool taken = s->sizes[own] > DDZ_DEALT;
    if (taken) {
        s->landlord = own;
        kb_text_add(&s->dialog->record, "landlord: %d\n", own + 1);
        release(s, s->hands[own]);
    } else if (!ask_landlord(s)) {
        return false;
    }
    if (!ask_cards(s, "kitty", KB_TR("The kitty?"), &s->kitty))
        return false;
    if (ddz_size(s->kitty) != DDZ_KITTY)
        return kb_refuse(s->dialog->error, "the kitty has three cards, not %d", ddz_size(s->kitty));
    write_cards(s, "kitty", s->kitty);
    s->sizes[s->landlord] = DDZ_MAX_HAND;
    if (taken)
        return check_holds_kitty(s) && claim(s, s->hands[own] - s->kitty);
    s->hands[own] += s->landlord == own ? s->kitty : 0;
    return true;
}

static bool ask_open_hand(start *s, int seat) {
    bool landlord = seat == s->landlord;
    release(s, landlord ? s->kitty : 0);
    if (!ask_cards(s, "open", about(s, KB_TR("The open cards of player %d?"), seat).text,
                   &s->hands[seat]))
        return false;
    if (ddz_size(s->hands[seat]) != s->sizes[seat])
        return kb_refuse(s->dialog->error, "cards to name: %d, not %d", s->sizes[seat],
                         ddz_size(s->hands[seat]));
    return !landlord || check_holds_kitty(s);
}

static bool ask_shown(start *s) {
    for (unsigned shown = 0; s->options->show && kb_popcount(shown) < s->seats;) {
        const char *asked = shown ? KB_TR("Who else plays with open cards (Enter if nobody)?")
                                  : KB_TR("Which player's cards lie open (Enter if nobody's)?");
        int number = 0, factor = 0;
        if (!kb_dialog_ask_optional(s->dialog, "shown", asked, 1, s->seats, &number))
            return false;
        if (!number)
            break;
        int seat = number - 1;
        if (shown >> seat & 1)
            return kb_refuse(s->dialog->error, "this hand lies open already");
        if (!kb_dialog_ask_among(s->dialog, "show_factor", KB_TR("Shown at what factor (2 to 5)?"),
                                 FROM_TO(DDZ_SHOW_FACTOR, DDZ_TOP_SHOW_FACTOR), &factor) ||
            (seat != s->dialog->seat && !ask_open_hand(s, seat)))
            return false;
        kb_text_add(&s->dialog->record, "shown%d: %d\n", number, factor);
        shown |= 1U << seat;
    }
    return true;
}

static bool ask_wild(start *s) {
    if (!s->options->wild)
        return true;
    const char *typed = kb_dialog_ask_text(s->dialog, "wild", DDZ_WILD_QUESTION);
    if (!typed || !kb_ddz_read_wild(typed, &s->dialog->setup->options, &s->wild, s->dialog->error))
        return false;
    write_cards(s, "wild", s->wild);
    return true;
}

static bool ask_handicap(const start *s) {
    int handicap = 0;
    if (!kb_dialog_ask_among(s->dialog, "handicap",
                             KB_TR("With how many cards left does the peasant win (1 + robs)?"),
                             FROM_TO(1, 1 + DDZ_DUEL_ROBS), &handicap))
        return false;
    kb_text_add(&s->dialog->record, "handicap: %d\n", handicap);
    return s->sizes[!s->landlord] > handicap ||
           kb_refuse(s->dialog->error, "with a handicap of %d the peasant would have won already",
                     handicap);
}

// For a bidding that is over. The stake is asked for only where the options are about points.
static bool ask_stake(const start *s) {
    const ddz_options *options = s->options;
    if (options->duel)
        return ask_handicap(s);
    if (options->bidding == DDZ_BIDDING_OFF ||
        !(options->cap || options->doubling || options->show))
        return true;
    unsigned stakes = options->bidding == DDZ_BIDDING_ROB ? DOUBLINGS_TO(DDZ_TOP_ROBBED_STAKE)
                                                          : FROM_TO(1, DDZ_TOP_BID);
    int stake = 1;
    if (!kb_dialog_ask_among(s->dialog, "bid", KB_TR("The stake of the bidding (Enter for 1)?"),
                             stakes, &stake))
        return false;
    kb_text_add(&s->dialog->record, "bid: %d\n", stake);
    return true;
}

static bool ask_factors(const start *s) {
    int most = s->options->doubling == DDZ_DOUBLE_SUPER ? 4 : 2;
    for (int seat = 0; s->options->doubling && seat < s->seats; seat++) {
        question asked = about(s, KB_TR("The doubling factor of player %d (Enter for 1)?"), seat);
        int factor = 1;
        if (!kb_dialog_ask_among(s->dialog, "factor", asked.text, DOUBLINGS_TO(most), &factor))
            return false;
        kb_text_add(&s->dialog->record, "factor%d: %d\n", seat + 1, factor);
    }
    return true;
}

// Reads the move to beat, as if it had been led, and asks which is meant if it has several
// readings.
static bool read_table(const start *s, const char *typed, kb_move *move) {
    kb_dialog *dialog = s->dialog;
    ddz_counts pack = ddz_pack_of(&dialog->setup->options);
    const ddz_state lead = {.hand = {pack},
                            .pack = pack,
                            .wild = s->wild,
                            .bans = (uint8_t)s->options->bans,
                            .any_kickers = s->options->any_kickers};
    const kb_state *state = (const kb_state *)&lead;
    kb_readings readings;
    readings.count = kb_ddz_list_readings(state, typed, readings.moves);
    kb_skip(&typed, "=");
    if (readings.count < 2)
        return kb_ddz_read_play(&lead, typed, &(kb_style){0}, move, dialog->error) &&
               kb_ddz_check_ban(*move, lead.bans, dialog->error);
    const char *choice = kb_dialog_ask_text(dialog, "reading", KB_WHICH_READING);
    if (!choice)
        dialog->readings = readings;
    return choice &&
           kb_choose_reading(&readings, dialog->setup->game, state, choice, move, dialog->error);
}

static bool ask_table(const start *s) {
    const char *typed =
        kb_dialog_ask_text(s->dialog, "table", KB_TR("The move to beat (Enter if there is none)?"));
    kb_move move;
    int owner;
    if (!typed || !*typed || kb_ddz_is_pass(typed))
        return typed != NULL;
    if (!read_table(s, typed, &move) || !claim(s, ddz_cards_of(move)))
        return false;
    kb_text_add(&s->dialog->record, "table: %s\n", kb_ddz_move_name(move, &(kb_style){0}).text);
    return ask_seat(s, "owner", KB_TR("Which player made it (Enter for you)?"), &owner);
}

static bool ask_position(start *s) {
    int held = s->sizes[s->dialog->seat], turn;
    ddz_counts gone;
    if (held < 1 || held > DDZ_MAX_HAND)
        return kb_refuse(s->dialog->error, "a hand holds from 1 to %d cards", DDZ_MAX_HAND);
    if (!kb_dialog_ask_sizes(s->dialog, 1, DDZ_MAX_HAND, s->sizes) || !ask_landlord(s) ||
        !ask_stake(s) || !ask_factors(s) || !ask_shown(s) || !ask_wild(s) || !ask_table(s) ||
        !ask_cards(s, "discard", KB_TR("Other cards that you know are gone (or Enter)?"), &gone))
        return false;
    write_cards(s, "discard", gone);
    return ask_seat(s, "turn", KB_TR("Which player is to move (Enter for you)?"), &turn);
}

static bool ask_deal(start *s) {
    int held = s->sizes[s->dialog->seat], first;
    if (held != DDZ_DEALT && held != DDZ_MAX_HAND)
        return kb_refuse(s->dialog->error,
                         "a hand is dealt %d cards, not %d; if the game is under way, type midway",
                         DDZ_DEALT, held);
    if (held > DDZ_DEALT || s->options->bidding == DDZ_BIDDING_OFF)
        return ask_kitty(s) && ask_wild(s) && ask_stake(s) && ask_shown(s);
    return ask_shown(s) &&
           ask_seat(s, "turn", KB_TR("Which player bids first (Enter for you)?"), &first);
}

static void write_hands(const start *s) {
    for (int seat = 0; seat < s->seats; seat++) {
        kb_text_add(&s->dialog->record, "hand%d: ", seat + 1);
        if (!s->hands[seat])
            kb_text_add(&s->dialog->record, "?%d", s->sizes[seat]);
        kb_text_add(&s->dialog->record, "%s\n", kb_ddz_name(s->hands[seat], &(kb_style){0}).text);
    }
}

bool kb_ddz_ask_start(kb_dialog *dialog) {
    const kb_options *options = &dialog->setup->options;
    start s = {dialog, ddz_options_of(options), options->seats, KB_NOBODY,
               .sizes = {DDZ_DEALT, DDZ_DEALT, DDZ_DEALT}};
    if (!ask_cards(&s, "hand", KB_TR("Your cards?"), &s.hands[dialog->seat]))
        return false;
    s.sizes[dialog->seat] = ddz_size(s.hands[dialog->seat]);
    if (!(dialog->midway ? ask_position(&s) : ask_deal(&s)))
        return false;
    write_hands(&s);
    return true;
}
