// Seeded games of Durak under many options, beside a second statement of the rules that shares no
// code with the first and keeps a place for each card.
#include "games/durak/parts.h"
#include "games/durak/rules/state.h"
#include "support/records.h"
#include <math.h>

#define GAMES 40

static const char *const specs[] = {
    "durak",
    "durak:simple=on",
    "durak:transfer=on",
    "durak:cards=24,limit=3,first_limit=2",
    "durak:players=3,transfer=later",
    "durak:players=4,cards=24,transfer=on",
    "durak:players=5,throw=neighbours,transfer=on",
    "durak:players=6",
    "durak:players=6,cards=52,limit=52,first_limit=52,throw=neighbours"};

enum { NOWHERE = KB_MAX_SEATS, DECK, OPEN, COVERED, DISCARD };

typedef struct {
    durak_options options;
    int seats, trump, place[DURAK_FACES], deck[DURAK_FACES], deck_count;
    int leader, defender, attacks, held_at_first, bouts, idle;
    bool seen[DURAK_FACES], out[KB_MAX_SEATS], done[KB_MAX_SEATS], taking, over;
} model;

static int count_in(const model *m, int place) {
    int count = 0;
    for (int card = 0; card < DURAK_FACES; card++)
        count += m->place[card] == place;
    return count;
}

static int next_in(const model *m, int seat, int step) {
    do
        seat = (seat + step + m->seats) % m->seats;
    while (m->out[seat]);
    return seat;
}

static int limit_of(const model *m) {
    int limit = m->options.simple ? 1 : m->options.limit;
    return count_in(m, DISCARD) ? limit : kb_min(limit, m->options.first_limit);
}

static void attack_from(model *m, int leader) {
    m->leader = leader;
    m->defender = next_in(m, leader, 1);
    m->held_at_first = count_in(m, m->defender);
}

static model model_of(const kb_record *record) {
    const kb_setup *setup = &record->setup;
    model m = {.options = *durak_options_of(&setup->options),
               .seats = setup->options.seats,
               .trump = durak_facts_of(setup)->trump};
    for (int card = 0; card < DURAK_FACES; card++)
        m.place[card] = NOWHERE;
    for (int slot = setup->deal.size - 1; slot >= 0; slot--) {
        int card = setup->deal.face[slot], place = setup->deal.place[slot];
        m.place[card] = place == KB_IN_DECK ? DECK : place;
        m.seen[card] = setup->deal.shown >> slot & 1;
        if (place == KB_IN_DECK)
            m.deck[m.deck_count++] = card;
    }
    attack_from(&m, kb_record_turn(record));
    return m;
}

static int mover_of(const model *m) {
    if (m->over)
        return KB_NOBODY;
    if (!m->attacks)
        return m->leader;
    if (count_in(m, OPEN) && !m->taking)
        return m->defender;
    for (int i = 0; i < m->seats && m->attacks < kb_min(limit_of(m), m->held_at_first); i++) {
        int seat = (m->leader + i) % m->seats;
        bool beside = seat == next_in(m, m->defender, 1) || seat == next_in(m, m->defender, -1);
        if (seat != m->defender && !m->done[seat] && count_in(m, seat) &&
            (beside || !m->options.throwing))
            return seat;
    }
    return KB_NOBODY;
}

static bool is_legal(const model *m, kb_move move) {
    int mover = mover_of(m), count = 0, card = 0, target = durak_move_target(move);
    bool defends = mover == m->defender, rank_on_table = false;
    for (uint64_t cards = durak_move_cards(move); cards; count++) {
        card = kb_pop_lowest(&cards);
        if (m->place[card] != mover)
            return false;
    }
    for (int other = card / 4 * 4; other < card / 4 * 4 + 4; other++)
        rank_on_table = rank_on_table || m->place[other] == OPEN || m->place[other] == COVERED;
    switch (durak_move_kind(move)) {
    case DURAK_ATTACK:
        return m->attacks ? !defends && count == 1 && rank_on_table
                          : count <= kb_min(limit_of(m), m->held_at_first);
    case DURAK_COVER:
        return defends && m->place[target] == OPEN &&
               (card % 4 == target % 4 ? card > target : card % 4 == m->trump);
    case DURAK_TRANSFER:
        return defends && rank_on_table && !count_in(m, COVERED) &&
               m->options.transfer != DURAK_TRANSFER_OFF &&
               (m->options.transfer == DURAK_TRANSFER_ON || m->bouts > 0) &&
               m->attacks + count <= kb_min(limit_of(m), count_in(m, next_in(m, mover, 1)));
    case DURAK_TAKE:
        return defends;
    default:
        return m->attacks && !defends;
    }
}

static void fill_hand(model *m, int seat) {
    if (m->options.simple && m->taking && count_in(m, seat))
        return;
    while (count_in(m, seat) < 6 && m->deck_count)
        m->place[m->deck[--m->deck_count]] = seat;
}

static void end_bout(model *m) {
    int deck_before = m->deck_count, holders = 0;
    for (int card = 0; card < DURAK_FACES; card++)
        if (m->place[card] == OPEN || m->place[card] == COVERED)
            m->place[card] = m->taking ? m->defender : DISCARD;
    for (int i = 0; i < m->seats; i++)
        if ((m->leader + i) % m->seats != m->defender)
            fill_hand(m, (m->leader + i) % m->seats);
    fill_hand(m, m->defender);
    for (int seat = 0; seat < m->seats; seat++)
        holders += count_in(m, seat) > 0;
    for (int seat = 0; holders && seat < m->seats; seat++)
        m->out[seat] = !count_in(m, seat);
    m->idle = m->taking && m->deck_count == deck_before ? m->idle + 1 : 0;
    m->over = holders < 2 || (m->idle == 30 && (m->seats > 2 || m->options.transfer));
    attack_from(m, m->taking || m->out[m->defender] ? next_in(m, m->defender, 1) : m->defender);
    memset(m->done, 0, sizeof m->done);
    m->taking = false;
    m->attacks = 0;
    m->bouts++;
}

static void make(model *m, int mover, kb_move move) {
    durak_kind kind = durak_move_kind(move);
    for (uint64_t cards = durak_move_cards(move); cards;) {
        int card = kb_pop_lowest(&cards);
        m->place[card] = kind == DURAK_COVER ? COVERED : OPEN;
        m->seen[card] = true;
        m->attacks += kind != DURAK_COVER;
    }
    if (kind == DURAK_COVER)
        m->place[durak_move_target(move)] = COVERED;
    if (kind == DURAK_COVER || kind == DURAK_TAKE)
        memset(m->done, 0, sizeof m->done);
    if (kind == DURAK_TRANSFER)
        attack_from(m, mover);
    m->taking = m->taking || kind == DURAK_TAKE;
    m->done[mover] = kind == DURAK_DONE;
    if (m->options.simple && !m->deck_count && !count_in(m, mover))
        m->over = m->out[mover] = true;
    else if (mover_of(m) == KB_NOBODY)
        end_bout(m);
}

static void assert_same_cards(const model *m, const durak_state *s) {
    uint64_t at[DISCARD + 1] = {0}, known = 0;
    for (int card = 0; card < DURAK_FACES; card++) {
        at[m->place[card]] |= kb_bit(card);
        known |= m->seen[card] && m->place[card] < KB_MAX_SEATS ? kb_bit(card) : 0;
    }
    assert_memory_equal(at, s->hand, sizeof s->hand);
    assert_int_equal(s->known, known);
    assert_int_equal(s->deck_count, m->deck_count);
    if (m->over)
        return;
    assert_int_equal(s->open, at[OPEN]);
    assert_int_equal(s->table, at[OPEN] | at[COVERED]);
    assert_int_equal(s->discard, at[DISCARD]);
}

// Returns 1 if the move is legal; the checker of typed moves must agree with the model.
static int judge(const model *m, const kb_state *state, kb_move move) {
    bool legal = is_legal(m, move);
    assert_int_equal(kb_durak.notation->check_move(state, move, &(kb_style){0}, &(kb_error){0}),
                     legal);
    return legal;
}

// Tries every move that the mover's cards can make.
static int count_legal(const model *m, const kb_state *state) {
    const durak_state *s = durak_of(state);
    uint64_t hand = s->hand[s->turn];
    int count = judge(m, state, DURAK_TAKE_MOVE) + judge(m, state, DURAK_DONE_MOVE);
    for (int rank = 0; rank < DURAK_RANKS; rank++) {
        for (uint64_t suits = 1; suits < 16; suits++) {
            uint64_t cards = suits << 4 * rank;
            if (cards & ~hand)
                continue;
            count += judge(m, state, durak_move(DURAK_ATTACK, cards));
            count += judge(m, state, durak_move(DURAK_TRANSFER, cards));
            for (uint64_t table = kb_popcount(cards) == 1 ? s->table : 0; table;)
                count += judge(m, state, durak_cover_move(kb_pop_lowest(&table), kb_lowest(cards)));
        }
    }
    return count;
}

// In some games every defender takes, some are random, and some are played by the policies.
static kb_move pick(const kb_state *state, const kb_move *moves, int count, int game, kb_rng *rng) {
    if (game % 4 == 0)
        return moves[durak_of(state)->table ? count - 1 : 0];
    if (game % 4 == 1)
        return moves[kb_rng_below(rng, count)];
    return kb_durak.heuristics->policies[game % 2].choose(state, rng);
}

static void follow_game(const char *spec, int game) {
    kb_record record = deal_record(spec, (uint64_t)game);
    model m = model_of(&record);
    kb_state state = record.state;
    kb_rng rng = kb_rng_from((uint64_t)game);
    for (int mover = m.leader; mover != KB_NOBODY;) {
        kb_move moves[KB_MAX_MOVES];
        int count = kb_durak.rules->moves(&state, moves);
        assert_int_equal(count, count_legal(&m, &state));
        for (int i = 0; i < count; i++)
            assert_true(is_legal(&m, moves[i]));
        kb_move move = pick(&state, moves, count, game, &rng);
        assert_true(is_legal(&m, move));
        make(&m, mover, move);
        mover = mover_of(&m);
        assert_int_equal(kb_durak.rules->apply(&state, move), mover);
        assert_same_cards(&m, durak_of(&state));
    }
    kb_result result;
    kb_durak.rules->result(&state, &result);
    for (int seat = 0; seat < m.seats; seat++) {
        bool alone = next_in(&m, seat, 1) == seat;
        assert_true(result.score[seat] == (m.out[seat] ? 1 : alone ? 0 : 0.5));
    }
    kb_record_free(&record);
}

static void the_rules_agree_with_a_plain_model(void **unused) {
    (void)unused;
    for (int i = 0; i < KB_COUNT(specs); i++)
        for (int game = 0; game < GAMES; game++)
            follow_game(specs[i], game);
}

static void assert_uniform(const char *text) {
    enum { EACH = 2000, MOST = 32 };
    kb_record record = read_record(text);
    kb_rng rng = kb_rng_from(1);
    kb_move moves[KB_MAX_MOVES];
    kb_state after[MOST];
    int count = kb_durak.rules->moves(&record.state, moves), hits[MOST + 1] = {0};
    assert_in_range(count, 2, MOST);
    for (int i = 0; i < count; i++) {
        after[i] = record.state;
        kb_durak.rules->apply(&after[i], moves[i]);
    }
    for (int trial = 0; trial < EACH * count; trial++) {
        kb_state state = record.state;
        kb_durak.rules->playout(&state, &rng, 1);
        int i = 0;
        while (i < count && memcmp(&state, &after[i], sizeof state) != 0)
            i++;
        hits[i]++;
    }
    assert_int_equal(hits[count], 0);
    for (int i = 0; i < count; i++)
        assert_true(fabs(hits[i] - (double)EACH) < 4 * sqrt(EACH));
    kb_record_free(&record);
}

#define RICH "trump: H; hand1: 6S 6H 6D 6C 7S 7D 7C 8H 8C 9S; hand2: 8S 9H 9D 10S JS"

static void random_moves_are_uniform(void **unused) {
    (void)unused;
    assert_uniform("game: durak; " RICH);
    assert_uniform("game: durak:limit=3; " RICH);
    assert_uniform("game: durak:limit=2; " RICH);
    assert_uniform("game: durak:limit=1; " RICH);
    assert_uniform("game: durak; " RICH "; moves: 6S");
    assert_uniform("game: durak; " RICH "; moves: 6S 6D");
    assert_uniform("game: durak; " RICH "; moves: 6S, 8S");
    assert_uniform("game: durak:transfer=on; " RICH "; moves: 9S");
}

static void assert_same_to_the_mover(const kb_state *state, const kb_state *world) {
    const durak_state *s = durak_of(state), *w = durak_of(world);
    uint64_t all = w->table | w->discard | w->lost;
    for (int seat = 0; seat < s->seats; seat++) {
        assert_int_equal(kb_popcount(w->hand[seat]), kb_popcount(s->hand[seat]));
        assert_int_equal(w->hand[seat] & w->known, s->hand[seat] & s->known);
        all |= w->hand[seat];
    }
    for (int i = 0; i < w->deck_count; i++)
        all |= kb_bit(w->deck[i]);
    assert_int_equal(all, durak_pack(s->pack_size));
    assert_int_equal(w->hand[s->turn], s->hand[s->turn]);
    assert_int_equal(durak_face_up(w), durak_face_up(s));
    for (const kb_policy *policy = kb_durak.heuristics->policies; policy->name; policy++) {
        kb_rng one = kb_rng_from(1), other = one;
        assert_int_equal(policy->choose(state, &one), policy->choose(world, &other));
    }
}

static void a_redeal_changes_nothing_that_the_mover_sees(void **unused) {
    (void)unused;
    kb_rng rng = kb_rng_from(2);
    for (int game = 0; game < GAMES * KB_COUNT(specs); game++) {
        kb_record record = deal_record(specs[game % KB_COUNT(specs)], (uint64_t)game);
        kb_state state = record.state;
        for (int turn = kb_record_turn(&record); turn != KB_NOBODY;
             turn = kb_durak.heuristics->playout(&state, &rng, 1)) {
            kb_state world = state;
            kb_durak.hidden->redeal(&world, turn, &rng);
            assert_same_to_the_mover(&state, &world);
        }
        kb_record_free(&record);
    }
}

#define UNNAMED "game: durak:limit=1; hand1: 6S 7S 8S 9S 10S JS QS; hand2: ?; deck: ?; trump: H"

static void an_unnamed_face_up_card_stays_a_trump(void **unused) {
    (void)unused;
    kb_record before = read_record(UNNAMED), after = read_record(UNNAMED "; moves: 6S, KS");
    kb_rng rng = kb_rng_from(3);
    uint64_t under_deck = 0, in_hand = 0, drawn = 0;
    for (int trial = 0; trial < 1000; trial++) {
        kb_durak.hidden->redeal(&before.state, 0, &rng);
        kb_durak.hidden->redeal(&after.state, 0, &rng);
        assert_int_equal(kb_popcount(durak_of(&before.state)->lost), 27);
        under_deck |= kb_bit(durak_of(&before.state)->deck[0]);
        in_hand |= durak_of(&before.state)->hand[1];
        drawn |= durak_of(&after.state)->hand[1];
    }
    assert_int_equal(under_deck, durak_suit_cards(DURAK_HEARTS) & durak_pack(36));
    assert_int_equal(drawn, under_deck);
    assert_int_equal(kb_popcount(in_hand), 29);
    assert_int_equal(durak_of(&after.state)->known, 0);
    kb_record_free(&before);
    kb_record_free(&after);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rules_agree_with_a_plain_model),
        cmocka_unit_test(random_moves_are_uniform),
        cmocka_unit_test(a_redeal_changes_nothing_that_the_mover_sees),
        cmocka_unit_test(an_unnamed_face_up_card_stays_a_trump),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
