#include "games/doudizhu/text/terms.h"

#include "interface/cardtext.h"

#define TOP_HANDICAP (1 + DDZ_DUEL_ROBS)

#define refuse_at(error, field, ...) (kb_refuse(error, __VA_ARGS__) || kb_at_field(error, field))

static const kb_field *given(const kb_fields *fields, const char *key) {
    return ddz_filled(kb_field_find(fields, key));
}

// `absent` if there is no field, and -1 if it is not a small number.
static int number_in(const kb_field *field, int absent) {
    uint64_t number;
    if (!field)
        return absent;
    return kb_read_number(field->value, &number) && number <= UINT8_MAX ? (int)number : -1;
}

static bool check_options(const kb_fields *fields, const ddz_options *options, kb_error *error) {
    const struct {
        const char *stem, *option;
        int on;
    } needs[] = {
        {"wild", "wild=on", options->wild},     {"shown", "show=on", options->show},
        {"aside", "duel=on", options->duel},    {"factor", "double=on", options->doubling},
        {"handicap", "duel=on", options->duel},
    };
    for (const kb_field *field = fields->items; field < fields->items + fields->count; field++)
        for (int i = 0; i < KB_COUNT(needs); i++)
            if (*field->value && !needs[i].on &&
                kb_skip(&(const char *){field->key}, needs[i].stem))
                return refuse_at(error, field,
                                 KB_TR("the rules of this game have no such thing (needs %s)"),
                                 needs[i].option);
    return true;
}

bool kb_ddz_read_wild(const char *typed, const kb_options *options, ddz_ranks *wild,
                      kb_error *error) {
    ddz_pile pile;
    if (!kb_ddz_read_pile(typed, NULL, &pile, error) ||
        !kb_ddz_check_ranks(pile.named, ddz_pack_of(options), error))
        return false;
    *wild = pile.named;
    return (ddz_size(pile.named) == 1 && !pile.unseen && !(pile.named & DDZ_JOKERS)) ||
           kb_refuse(error, "the wild rank is one rank, and no joker");
}

bool kb_ddz_read_deal_terms(const kb_fields *fields, kb_setup *setup, kb_error *error) {
    ddz_facts *facts = (ddz_facts *)setup->facts;
    const kb_field *wild = given(fields, "wild");
    if (!check_options(fields, ddz_options_of(&setup->options), error))
        return false;
    if (wild && strcmp(wild->value, "?") != 0 &&
        !kb_ddz_read_wild(wild->value, &setup->options, &facts->wild, error))
        return kb_at_field(error, wild);
    for (int seat = 0; seat < setup->options.seats; seat++) {
        const kb_field *field = ddz_filled(kb_seat_field(fields, "shown", seat));
        int factor = number_in(field, 0);
        if (field && (factor < DDZ_SHOW_FACTOR || factor > DDZ_TOP_SHOW_FACTOR))
            return refuse_at(error, field, KB_TR("a hand is shown at a factor from 2 to 5"));
        facts->shown[seat] = (uint8_t)factor;
    }
    return true;
}

bool kb_ddz_read_fact(const char *typed, const kb_state *state, kb_setup *setup, bool *found,
                      kb_error *error) {
    const ddz_state *s = ddz_of(state);
    ddz_ranks *wild = &((ddz_facts *)setup->facts)->wild;
    *found = kb_skip(&typed, "wild") || kb_skip(&typed, "癞子") || kb_skip(&typed, "癩子");
    if (!*found)
        return true;
    if (!s->has_wild)
        return kb_refuse(error, "this game has no wild cards (needs wild=on)");
    if (ddz_in_bidding(s))
        return kb_refuse(error, "the wild rank is drawn when the landlord has the kitty");
    return kb_ddz_read_wild(typed + strspn(typed, " \t:"), &setup->options, wild, error) &&
           (!s->wild || s->wild == *wild ||
            kb_refuse(error, "the wild rank is %s already",
                      kb_ddz_name(s->wild, &(kb_style){0}).text));
}

// Each of `bid` and `handicap` follows from the other unless both are given.
static bool read_duel_stake(const kb_fields *fields, kb_setup *setup, kb_error *error) {
    ddz_facts *facts = (ddz_facts *)setup->facts;
    const kb_field *bid = given(fields, "bid"), *field = given(fields, "handicap");
    int stake = number_in(bid, DDZ_DUEL_STAKE), handicap = number_in(field, stake - 1);
    if (stake < DDZ_DUEL_STAKE || stake > DDZ_DUEL_STAKE + DDZ_DUEL_ROBS)
        return refuse_at(error, bid, KB_TR("the stake of a duel is from 2 to 6"));
    if (handicap < 0 || handicap > TOP_HANDICAP)
        return refuse_at(error, field, KB_TR("a handicap is at most 5 cards"));
    facts->stake = (uint8_t)(bid ? stake : kb_max(handicap + 1, stake));
    facts->handicap = (uint8_t)handicap;
    int peasant = !facts->landlord;
    return kb_popcount(kb_deal_slots(&setup->deal, peasant)) > handicap ||
           refuse_at(error, kb_seat_field(fields, "hand", peasant),
                     KB_TR("with a handicap of %d the peasant would have won already"), handicap);
}

static bool read_stake(const kb_fields *fields, kb_setup *setup, kb_error *error) {
    const kb_field *field = given(fields, "bid");
    int stake = number_in(field, 1);
    if (ddz_options_of(&setup->options)->bidding == DDZ_BIDDING_ROB) {
        if (kb_popcount((uint64_t)stake) != 1 || stake > DDZ_TOP_ROBBED_STAKE)
            return refuse_at(error, field,
                             KB_TR("after calling and robbing the stake is 1, 2, 4 or 8"));
    } else if (stake < 1 || stake > DDZ_TOP_BID) {
        return refuse_at(error, field, KB_TR("a bid is 1, 2 or 3"));
    }
    ((ddz_facts *)setup->facts)->stake = (uint8_t)stake;
    return true;
}

// One factor says that the doubling is over, so the others are then 1.
static bool read_factors(const kb_fields *fields, kb_setup *setup, kb_error *error) {
    ddz_facts *facts = (ddz_facts *)setup->facts;
    int doubling = ddz_options_of(&setup->options)->doubling, any = 0;
    for (int seat = 0; seat < setup->options.seats; seat++) {
        const kb_field *field = ddz_filled(kb_seat_field(fields, "factor", seat));
        int factor = number_in(field, 1);
        if (factor != 1 && factor != 2 && (factor != 4 || doubling != DDZ_DOUBLE_SUPER))
            return refuse_at(
                error, field,
                KB_TR("a factor is 1 or 2, or 4 with super doubles (needs double=super)"));
        facts->factor[seat] = (uint8_t)factor;
        any |= field != NULL;
    }
    if (!any)
        memset(facts->factor, 0, sizeof facts->factor);
    return true;
}

// While the doubling is open, `turn` may be its first speaker, or the landlord who then leads.
static bool check_turn(const kb_fields *fields, kb_setup *setup, kb_error *error) {
    ddz_facts *facts = (ddz_facts *)setup->facts;
    if (!ddz_awaits_doubling(setup) || facts->turn == facts->landlord)
        return true;
    int first = (facts->landlord + 1) % setup->options.seats;
    if (facts->turn != first)
        return refuse_at(error, given(fields, "turn"),
                         KB_TR("the doubling is open, and seat %d speaks first"), first + 1);
    facts->turn = facts->landlord;
    return true;
}

static bool check_no_stakes(const kb_fields *fields, kb_error *error) {
    static const char *const keys[] = {"handicap", "factor1", "factor2", "factor3"};
    if (given(fields, "bid"))
        return refuse_at(error, given(fields, "bid"), KB_TR("a bid needs a landlord"));
    for (int i = 0; i < KB_COUNT(keys); i++)
        if (given(fields, keys[i]))
            return refuse_at(error, given(fields, keys[i]), KB_TR("this key needs a landlord"));
    return true;
}

bool kb_ddz_read_stakes(const kb_fields *fields, kb_setup *setup, kb_error *error) {
    if (((ddz_facts *)setup->facts)->landlord == KB_NOBODY)
        return check_no_stakes(fields, error);
    bool duel = ddz_options_of(&setup->options)->duel;
    return (duel ? read_duel_stake : read_stake)(fields, setup, error) &&
           read_factors(fields, setup, error) && check_turn(fields, setup, error);
}

static void write_by_seat(const char *stem, const uint8_t *numbers, kb_text *out) {
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        if (numbers[seat])
            kb_text_add(out, "%s%d: %d\n", stem, seat + 1, numbers[seat]);
}

void kb_ddz_write_terms(const kb_setup *setup, kb_text *out) {
    const ddz_facts *facts = (const ddz_facts *)setup->facts;
    if (facts->wild)
        kb_text_add(out, "wild: %s\n", kb_ddz_name(facts->wild, &(kb_style){0}).text);
    write_by_seat("shown", facts->shown, out);
    if (facts->landlord == KB_NOBODY)
        return;
    kb_text_add(out, "landlord: %d\nbid: %d\n", facts->landlord + 1, facts->stake);
    if (ddz_options_of(&setup->options)->duel)
        kb_text_add(out, "handicap: %d\n", facts->handicap);
    write_by_seat("factor", facts->factor, out);
}
