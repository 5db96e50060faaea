// The cards of a record's position, read and written. turn.c reads whose turn it is.
#include "games/durak/text/text.h"
#include "interface/cardtext.h"

static const kb_style plain = {0};

typedef struct {
    const kb_fields *fields;
    kb_setup *setup;
    durak_facts *facts;
    uint64_t named; // the cards that have a slot
    kb_error *error;
    uint64_t turned_up; // the card that `trump` names, if any
} position;

static bool add_slot(position *p, int place, int face, bool shown) {
    if (p->setup->deal.size == durak_pack_size(&p->setup->options))
        return kb_refuse(p->error, "more cards than the pack holds");
    kb_deal_add(&p->setup->deal, place, face, shown);
    return true;
}

static bool add_card(position *p, int place, int face, bool shown) {
    return kb_durak_add_once(&p->named, face, p->error) && add_slot(p, place, face, shown);
}

// Gives each card of a field a slot. Where the field has a `?`, a hand's named cards are known.
static bool read_pile(position *p, const kb_field *field, int place) {
    if (!field)
        return true;
    uint8_t faces[KB_MAX_CARDS];
    int count = kb_durak_read_cards(&p->setup->options, field->value, faces, p->error);
    bool ok = count >= 0, has_unseen = ok && memchr(faces, KB_UNSEEN, (size_t)count);
    if (has_unseen && place == KB_IN_SIGHT)
        ok = kb_refuse(p->error, "everyone has seen these cards, so none can be ?");
    for (int i = 0; ok && i < count; i++) {
        bool shown = place == KB_IN_DECK ? i == count - 1 : place == KB_IN_SIGHT || has_unseen;
        ok = faces[i] == KB_UNSEEN ? add_slot(p, place, KB_UNSEEN, false)
                                   : add_card(p, place, faces[i], shown);
    }
    return ok || kb_at_field(p->error, field);
}

static bool read_hands(position *p) {
    for (int seat = 0; seat < p->setup->options.seats; seat++) {
        const kb_field *field = kb_seat_field(p->fields, "hand", seat);
        if (!field)
            return kb_refuse(
                p->error, "hand%d is missing: give a seed, or every hand (?6 is six unseen cards)",
                seat + 1);
        if (!read_pile(p, field, seat))
            return false;
    }
    return true;
}

// A known card that its hand does not name is one of that hand's `?`s.
static bool mark_known(position *p, int seat, int face) {
    kb_deal *deal = &p->setup->deal;
    if (face == KB_UNSEEN)
        return kb_refuse(p->error, "everyone has seen these cards, so none can be ?");
    uint64_t slots =
        kb_deal_find(deal, kb_deal_slots(deal, seat), p->named >> face & 1 ? face : KB_UNSEEN);
    if (!slots)
        return kb_refuse(p->error, "seat %d does not hold %s", seat + 1,
                         kb_durak_name(face, &plain).text);
    deal->face[kb_lowest(slots)] = (uint8_t)face;
    deal->shown |= kb_bit(kb_lowest(slots));
    p->named |= kb_bit(face);
    return true;
}

static bool read_known(position *p) {
    for (int seat = 0; seat < p->setup->options.seats; seat++) {
        const kb_field *field = kb_seat_field(p->fields, "known", seat);
        uint8_t faces[KB_MAX_CARDS];
        int count =
            field ? kb_durak_read_cards(&p->setup->options, field->value, faces, p->error) : 0;
        bool ok = count >= 0;
        for (int i = 0; ok && i < count; i++)
            ok = mark_known(p, seat, faces[i]);
        if (!ok)
            return kb_at_field(p->error, field);
    }
    return true;
}

// The trump may be given as the card that was turned up.
static bool read_trump_suit(position *p, const char *typed, int *suit) {
    durak_reader reader = {typed, durak_pack_size(&p->setup->options), .reads_t = true};
    int face;
    if (kb_durak_read_suit(typed, suit, p->error))
        return true;
    if (!kb_durak_read_card(&reader, &face, &(kb_error){0}) || kb_durak_more(&reader))
        return false;
    *suit = durak_suit(face);
    p->turned_up = reader.t_count ? 0 : kb_bit(face);
    return true;
}

// That card is the deck's last, unless the record has it elsewhere.
static void name_last_card(position *p) {
    kb_deal *deal = &p->setup->deal;
    if (!deal->narrow_faces || !(p->turned_up & ~p->named))
        return;
    deal->face[deal->narrow_slot] = (uint8_t)kb_lowest(p->turned_up);
    deal->shown |= kb_bit(deal->narrow_slot);
    deal->narrow_faces = 0;
    deal->narrow_slot = 0;
}

static bool read_trump(position *p) {
    kb_deal *deal = &p->setup->deal;
    const kb_field *field = kb_field_find(p->fields, "trump");
    uint64_t deck = kb_deal_slots(deal, KB_IN_DECK);
    int last = deck ? deal->face[kb_highest(deck)] : KB_UNSEEN, suit = durak_suit(last);
    if (!field || !*field->value) {
        p->facts->trump = (uint8_t)suit;
        if (last != KB_UNSEEN)
            return true;
        kb_refuse(p->error, "the trump is missing: add a line such as \"trump: H\"");
        return deck && kb_at_field(p->error, kb_field_find(p->fields, "deck"));
    }
    if (!read_trump_suit(p, field->value, &suit))
        return kb_at_field(p->error, field);
    p->facts->trump = (uint8_t)suit;
    if (last != KB_UNSEEN && durak_suit(last) != suit) {
        kb_refuse(p->error, "the deck's last card, %s, names another trump",
                  kb_durak_name(last, &plain).text);
        return kb_at_field(p->error, field);
    }
    if (deck && last == KB_UNSEEN) {
        deal->narrow_slot = (uint8_t)kb_highest(deck);
        deal->narrow_faces =
            durak_suit_cards(suit) & durak_pack(durak_pack_size(&p->setup->options));
    }
    return true;
}

static bool check_last_card(const position *p) {
    uint64_t trumps = p->setup->deal.narrow_faces;
    if (!trumps || trumps & ~p->named)
        return true;
    kb_refuse(p->error, "the deck's last card is a trump, but every trump is somewhere else");
    return kb_at_field(p->error, kb_field_find(p->fields, "deck"));
}

static bool read_table_card(position *p, durak_reader *reader, int *face) {
    return kb_durak_read_card(reader, face, p->error) && add_card(p, KB_IN_SIGHT, *face, true);
}

static bool read_bout(position *p, const char *typed) {
    durak_facts *facts = p->facts;
    durak_reader reader = {.at = typed, .pack_size = durak_pack_size(&p->setup->options)};
    while (kb_durak_more(&reader)) {
        int attack, cover;
        if (!read_table_card(p, &reader, &attack))
            return false;
        if (!kb_durak_skip_stroke(&reader))
            facts->open |= kb_bit(attack);
        else if (read_table_card(p, &reader, &cover) &&
                 kb_durak_check_beats(cover, attack, facts->trump, &plain, p->error))
            facts->pairs[facts->pair_count++] = (durak_pair){(uint8_t)attack, (uint8_t)cover};
        else
            return false;
    }
    return true;
}

// Whether the bout can have grown from a lead of that rank.
static bool grows_from(const durak_facts *facts, int rank) {
    uint64_t allowed = durak_rank_cards(rank), attacks = facts->open;
    for (int round = 0; round < facts->pair_count; round++) {
        for (int i = 0; i < facts->pair_count; i++) {
            attacks |= kb_bit(facts->pairs[i].attack);
            if (allowed >> facts->pairs[i].attack & 1)
                allowed |= durak_rank_cards(durak_rank(facts->pairs[i].cover));
        }
    }
    return !(attacks & ~allowed);
}

static bool read_table(position *p) {
    const kb_field *field = kb_field_find(p->fields, "table");
    if (!field)
        return true;
    if (!read_bout(p, field->value))
        return kb_at_field(p->error, field);
    for (int rank = 0; rank < DURAK_RANKS; rank++)
        if (grows_from(p->facts, rank))
            return true;
    kb_refuse(p->error, "each card after the lead must match a rank that was on the table");
    return kb_at_field(p->error, field);
}

static bool read_yes_or_no(position *p, const char *key, bool *yes) {
    static const char *const answers[] = {"no",   "yes", "off", "on", "false",
                                          "true", "нет", "да",  "否", "是"};
    const kb_field *field = kb_field_find(p->fields, key);
    if (!field || !*field->value)
        return true;
    int answer = 0;
    while (answer < KB_COUNT(answers) && strcmp(field->value, answers[answer]) != 0)
        answer++;
    *yes = answer % 2;
    if (answer < KB_COUNT(answers))
        return true;
    kb_refuse(p->error, "\"%.40s\" is neither yes nor no", field->value);
    return kb_at_field(p->error, field);
}

static bool read_taking(position *p) {
    if (!read_yes_or_no(p, "taking", &p->facts->taking))
        return false;
    if (!p->facts->taking || p->facts->open)
        return true;
    kb_refuse(p->error, "the table has no open card to take");
    return kb_at_field(p->error, kb_field_find(p->fields, "taking"));
}

static bool read_shown(position *p) {
    if (!read_yes_or_no(p, "shown", &p->facts->shown))
        return false;
    bool in_bout = p->facts->open || p->facts->pair_count;
    if (!p->facts->shown || (in_bout && durak_options_of(&p->setup->options)->show))
        return true;
    kb_refuse(p->error,
              "a trump can be shown only during a bout, and if the rules allow it (needs show=on)");
    return kb_at_field(p->error, kb_field_find(p->fields, "shown"));
}

// A seed leaves only the lead to choose.
static bool read_seeded(const kb_fields *fields, kb_setup *setup, kb_error *error) {
    bool led = false;
    for (const kb_field *field = fields->items; field < fields->items + fields->count; field++) {
        if (!*field->value)
            continue;
        led = strcmp(field->key, "turn") == 0 || strcmp(field->key, "leader") == 0;
        if (!led) {
            kb_refuse(error, "the seed deals all the cards: give either a seed or cards");
            return kb_at_field(error, field);
        }
    }
    return !led || kb_durak_read_turn(fields, setup, error);
}

bool kb_durak_read_setup(const kb_fields *fields, bool dealt, kb_setup *setup, kb_error *error) {
    if (!kb_check_seat_fields(fields, setup->options.seats, error))
        return false;
    if (dealt)
        return read_seeded(fields, setup, error);
    position p = {fields, setup, (durak_facts *)setup->facts, 0, error, 0};
    if (!read_hands(&p) || !read_pile(&p, kb_field_find(fields, "deck"), KB_IN_DECK) ||
        !read_pile(&p, kb_field_find(fields, "discard"), KB_IN_SIGHT) || !read_trump(&p) ||
        !read_table(&p) || !read_taking(&p) || !read_shown(&p) || !read_known(&p) ||
        !check_last_card(&p))
        return false;
    name_last_card(&p);
    kb_deal_rest(setup);
    return kb_durak_read_turn(fields, setup, error);
}

static void write_hand(const kb_deal *deal, int seat, kb_text *out) {
    uint64_t slots = kb_deal_slots(deal, seat);
    uint64_t known = durak_cards_in(deal, slots & deal->shown);
    bool hidden = slots & kb_deal_unseen(deal);
    uint64_t named = hidden ? known : durak_cards_in(deal, slots);
    kb_text_add(out, "hand%d:%s%s", seat + 1, named ? " " : "", kb_durak_names(named, &plain).text);
    if (hidden) {
        kb_text_add(out, " ");
        kb_write_unseen(kb_popcount(slots) - kb_popcount(named), out);
    } else if (known) {
        kb_text_add(out, "\nknown%d: %s", seat + 1, kb_durak_names(known, &plain).text);
    }
    kb_text_add(out, "\n");
}

static void write_deck(const kb_deal *deal, kb_text *out) {
    uint64_t slots = kb_deal_slots(deal, KB_IN_DECK);
    if (!slots)
        return;
    kb_text_add(out, "deck:");
    while (slots) {
        int unseen = 0;
        for (; slots && deal->face[kb_lowest(slots)] == KB_UNSEEN; unseen++)
            kb_pop_lowest(&slots);
        kb_text_add(out, " ");
        if (unseen)
            kb_write_unseen(unseen, out);
        else
            kb_durak_write_card(deal->face[kb_pop_lowest(&slots)], &plain, out);
    }
    kb_text_add(out, "\n");
}

// Returns the cards on the table.
static uint64_t write_bout(const durak_facts *facts, kb_text *out) {
    uint64_t table = facts->open;
    if (!table && !facts->pair_count) {
        if (facts->leader != facts->turn)
            kb_text_add(out, "leader: %d\n", facts->leader + 1);
        return 0;
    }
    kb_text_add(out, "table:");
    for (int i = 0; i < facts->pair_count; i++) {
        durak_pair pair = facts->pairs[i];
        table |= kb_bit(pair.attack) | kb_bit(pair.cover);
        kb_text_add(out, " %s/%s", kb_durak_name(pair.attack, &plain).text,
                    kb_durak_name(pair.cover, &plain).text);
    }
    kb_text_add(out, "%s%s\nleader: %d\n%s", facts->open ? " " : "",
                kb_durak_names(facts->open, &plain).text, facts->leader + 1,
                facts->taking ? "taking: yes\n" : "");
    kb_text_add(out, "%s%s", facts->shown ? "shown: yes\n" : "", facts->done ? "done:" : "");
    for (uint64_t done = facts->done; done;) {
        int seat = kb_pop_lowest(&done);
        kb_text_add(out, " %d%s", seat + 1, done ? "" : "\n");
    }
    return table;
}

void kb_durak_write_setup(const kb_setup *setup, kb_text *out) {
    const kb_deal *deal = &setup->deal;
    const durak_facts *facts = durak_facts_of(setup);
    for (int seat = 0; seat < setup->options.seats; seat++)
        write_hand(deal, seat, out);
    write_deck(deal, out);
    kb_text_add(out, "trump: %s\n", kb_durak_suit_name(facts->trump, &plain).text);
    uint64_t table = write_bout(facts, out);
    uint64_t discard = durak_cards_in(deal, kb_deal_slots(deal, KB_IN_SIGHT)) & ~table;
    if (discard)
        kb_text_add(out, "discard: %s\n", kb_durak_names(discard, &plain).text);
    kb_text_add(out, "turn: %d\n", facts->turn + 1);
}
