// Dou Dizhu for nets. Seats go by role: the landlord, the peasant after him, the peasant before
// him; in the bidding, from the mover on. There is a stack for each role and one for the bidding.
#include "interface/features.h"
#include "games/doudizhu/heuristics/sorting.h"
#include "games/doudizhu/rules/points.h"

#define BIDDING_STACK DDZ_SEATS
#define BIDDING_STAKE 4 // the unit of points while there is no landlord

// The words of the policy's input. Those with "+ role" after them come in threes.
enum {
    HAND, // these describe the move and what it leaves
    SHAPE,
    OUTLOOK,
    MOVE,                      // + the mover's role
    UNSEEN = MOVE + DDZ_SEATS, // these are the same for every move
    HELD,
    KNOWN,
    SIZES,
    SITUATION,
    TABLE,
    LAST_LEADS,
    LAST_MOVES,
    PLAYED,                      // + role
    PASSED = PLAYED + DDZ_SEATS, // + role
    POLICY_WORDS = PASSED + DDZ_SEATS,
    HAND_MODEL_WORDS = POLICY_WORDS - UNSEEN, // those from UNSEEN on
};

enum {
    OPEN_HAND,                             // + role
    OPEN_SHAPE = OPEN_HAND + DDZ_SEATS,    // + role
    OPEN_OUTLOOK = OPEN_SHAPE + DDZ_SEATS, // + role
    OPEN_TABLE = OPEN_OUTLOOK + DDZ_SEATS,
    OPEN_SITUATION,
    OPEN_KITTY,
    CRITIC_WORDS,
};

enum { SOLOS, PAIRS, TRIOS, CHAINS, OTHERS, FAMILIES };

// Laid over kb_history.
typedef struct {
    // For solos, pairs, trios and chains, 16 bits each: the ranks from the lowest that the seat
    // let an opponent win with.
    uint64_t passed[DDZ_SEATS];
    kb_move last_lead[DDZ_SEATS], last_move[DDZ_SEATS];
} history;

static int family_of(kb_move move) {
    if (ddz_kind_of(move) > DDZ_TRIO_PAIR)
        return OTHERS;
    if (ddz_length_of(move) > 1)
        return ddz_kind_of(move) == DDZ_SOLO ? CHAINS : OTHERS;
    return ddz_body_width(ddz_kind_of(move)) - 1;
}

static void remember(kb_position *position, kb_move move) {
    const ddz_state *s = ddz_of(&position->state);
    history *past = (history *)&position->history;
    if (ddz_before_play(s) || move == DDZ_SHOW)
        return;
    if (move) {
        past->last_move[s->turn] = move;
        if (!s->table)
            past->last_lead[s->turn] = move;
    } else if (!ddz_same_side(s, s->turn, s->owner) && family_of(s->table) != OTHERS) {
        uint64_t ranks = 0x7fffU >> ddz_rank_of(s->table) << ddz_rank_of(s->table);
        past->passed[s->turn] |= ranks << 16 * family_of(s->table);
    }
}

KB_INLINE int role_of(const ddz_state *s, int seat, int mover) {
    int first = ddz_in_bidding(s) ? mover : s->landlord;
    return seat >= first ? seat - first : seat + s->seats - first;
}

// Each count as a thermometer in its own four bits.
KB_INLINE uint64_t levels(ddz_counts cards) {
    return ddz_at_least(cards, 1) | ddz_at_least(cards, 2) << 1 | ddz_at_least(cards, 3) << 2 |
           ddz_at_least(cards, 4) << 3;
}

// For each rank, whether it is left as a solo, a pair or a trio, and whether a chain uses it.
KB_INLINE uint64_t shape_of(ddz_counts hand, const ddz_sorting *sorting) {
    ddz_counts loose = sorting->loose;
    return ddz_loose_solos(loose) | ddz_exactly(loose, 2) << 1 | ddz_exactly(loose, 3) << 2 |
           ddz_at_least(hand - loose, 1) << 3;
}

// The ranks under the highest of `ranks`.
KB_INLINE ddz_ranks under_top(ddz_ranks ranks) {
    return kb_bit(kb_highest(ranks | 1)) - 1;
}

// How much of a sorted hand the rivals could follow. `held` is their `levels`.
KB_INLINE void pack_weakness(kb_packer *out, const ddz_sorting *sorting, uint64_t held) {
    ddz_counts loose = sorting->loose;
    ddz_ranks trios = ddz_exactly(loose, 3);
    int solos = kb_popcount(ddz_loose_solos(loose) & under_top(held & DDZ_ALL_RANKS));
    int pairs = kb_popcount(ddz_exactly(loose, 2) & under_top(held >> 1 & DDZ_ALL_RANKS));
    int others = kb_popcount(trios & under_top(held >> 2 & DDZ_ALL_RANKS));
    int kickers = kb_popcount(trios);
    for (int i = 0; i < sorting->chain_count; i++) {
        kb_move chain = sorting->chains[i];
        ddz_ranks ranks = held >> (ddz_kind_of(chain) - DDZ_SOLO) & DDZ_ALL_RANKS;
        others += !!(ddz_run_starts(ranks, ddz_length_of(chain)) & ddz_above(ddz_rank_of(chain)));
        kickers += ddz_kind_of(chain) == DDZ_TRIO ? ddz_length_of(chain) : 0;
    }
    kb_pack_level(out, kb_max(solos + pairs - kickers, 0) + others, 8);
    kb_pack_level(out, solos, 5);
}

// 42 bits.
KB_INLINE kb_packer pack_hand(ddz_counts hand, const ddz_sorting *sorting, uint64_t rivals) {
    kb_packer out = {0};
    int size = ddz_size(hand);
    kb_pack_level(&out, size, 8);
    kb_pack_level(&out, (size - 7) / 2, 6);
    kb_pack_level(&out, sorting->turns, 12);
    kb_pack_level(&out, kb_popcount(ddz_bombs_over(hand, DDZ_PASS)), 3);
    pack_weakness(&out, sorting, rivals);
    return out;
}

// 40 bits.
KB_INLINE kb_packer pack_move(kb_move move) {
    kb_packer out = {0};
    kb_pack_choice(&out, (int)ddz_kind_of(move), 13);
    kb_pack_choice(&out, ddz_length_of(move) - 2, 11);
    kb_pack_choice(&out, move ? ddz_rank_of(move) : -1, 16);
    return out;
}

// 21 bits.
static void pack_past_move(kb_packer *out, kb_move move) {
    kb_pack_choice(out, move ? family_of(move) : -1, FAMILIES + 1);
    kb_pack_choice(out, move ? ddz_rank_of(move) : -1, DDZ_RANKS);
}

// 40 bits: the rules in force, the stakes, and whose move lies on the table.
static kb_packer pack_situation(const ddz_state *s, int mover, kb_goal goal) {
    kb_packer out = {0};
    bool bidding = ddz_in_bidding(s);
    uint64_t bids = 0;
    for (int seat = 0; seat < s->seats; seat++) {
        int bid = s->bidding == DDZ_BIDDING_ROB ? 4 * !!s->bid[seat] : s->bid[seat];
        bids |= kb_bit(bid) >> 1 << 4 * role_of(s, seat, mover);
    }
    kb_pack_bits(&out, bids, 12);
    kb_pack_choice(&out, s->bidding, 3);
    kb_pack_choice(&out, bidding ? s->spoken : -1, 5);
    kb_pack_level(&out, bidding ? s->stake : 0, 4);
    kb_pack_bits(&out, s->bans, 4);
    kb_pack_choice(&out, s->owner == KB_NOBODY ? -1 : role_of(s, s->owner, mover), 3);
    kb_pack_choice(&out, bidding ? BIDDING_STACK : role_of(s, mover, mover), 4);
    kb_pack_flag(&out, goal == KB_GOAL_POINTS);
    kb_pack_flag(&out, s->seats == 2);
    kb_pack_flag(&out, !bidding && !s->table);
    bool spring = s->spring && !bidding && goal == KB_GOAL_POINTS;
    kb_pack_flag(&out, spring && s->plays[s->landlord] <= 1);
    kb_pack_flag(&out, spring && s->plays[0] + s->plays[1] + s->plays[2] == s->plays[s->landlord]);
    return out;
}

// The words of the policy's input that no move changes.
static void describe_position(const kb_position *position, kb_input *input) {
    const ddz_state *s = ddz_of(&position->state);
    const history *past = (const history *)&position->history;
    uint64_t *words = input->words;
    int mover = s->turn;
    kb_packer situation = pack_situation(s, mover, position->goal);
    kb_packer table = pack_move(s->table);
    ddz_counts known = 0;
    for (int seat = ddz_next(s, mover); seat != mover; seat = ddz_next(s, seat)) {
        int role = role_of(s, seat, mover);
        int size = ddz_size(s->hand[seat]);
        kb_packer lead = {.used = 21 * role}, last = lead, sizes = lead;
        pack_past_move(&lead, past->last_lead[seat]);
        pack_past_move(&last, past->last_move[seat]);
        kb_pack_level(&sizes, size, DDZ_MAX_HAND);
        kb_pack_choice(&situation, size - 1, 6);
        words[LAST_LEADS] |= lead.word;
        words[LAST_MOVES] |= last.word;
        words[SIZES] |= sizes.word;
        words[PLAYED + role] = levels(s->played[seat]);
        words[PASSED + role] = past->passed[seat];
        known += s->known[seat];
    }
    kb_pack_level(&table, s->table ? ddz_rank_of(s->table) : 0, DDZ_RANKS);
    kb_pack_level(&table, kb_popcount(ddz_bombs_over(ddz_outstanding(s, mover), DDZ_PASS)), 6);
    words[UNSEEN] = ddz_in_bidding(s) ? 0 : levels(ddz_outstanding(s, mover));
    words[HELD] = levels(s->hand[mover]);
    words[KNOWN] = levels(known);
    words[SITUATION] = situation.word;
    words[TABLE] = table.word;
    input->stack = ddz_in_bidding(s) ? BIDDING_STACK : role_of(s, mover, mover);
}

// 17 bits: how likely a move of cards is to keep the lead, or to get it back.
KB_INLINE void pack_prospects(kb_packer *out, const kb_position *position, kb_move move,
                              ddz_counts left) {
    const ddz_state *s = ddz_of(&position->state);
    const history *past = (const history *)&position->history;
    ddz_ranks theirs = ddz_higher_bodies(ddz_outstanding(s, s->turn), move);
    ddz_ranks ours = ddz_higher_bodies(left, move);
    int size = ddz_size(s->hand[s->turn] - left);
    int family = family_of(move);
    kb_pack_level(out, 8 - kb_popcount(theirs), 8);
    kb_pack_flag(out, ours);
    kb_pack_flag(out, ours && kb_highest(ours) >= kb_highest(theirs | 1));
    kb_pack_flag(out, !theirs && !ddz_bombs_over(ddz_outstanding(s, s->turn), move));
    for (int seat = ddz_next(s, s->turn); seat != s->turn; seat = ddz_next(s, seat)) {
        kb_pack_flag(out, ddz_size(s->hand[seat]) < size);
        kb_pack_flag(out, ddz_size(s->hand[seat]) == size && theirs);
        kb_pack_flag(out, family != OTHERS &&
                              past->passed[seat] >> 16 * family >> ddz_rank_of(move) & 1);
    }
}

// The sorting of what `move` leaves of a sorted hand.
KB_INLINE ddz_sorting sorting_after(ddz_sorting sorting, kb_move move, unsigned bans) {
    if (ddz_cards_of(move))
        kb_ddz_sorting_remove(&sorting, move, bans);
    return sorting;
}

static void policy(const kb_position *position, const kb_move *moves, int count, kb_input *inputs) {
    const ddz_state *s = ddz_of(&position->state);
    kb_input shared = {0};
    describe_position(position, &shared);
    ddz_sorting before = kb_ddz_sort(s->hand[s->turn], s->bans);
    uint64_t rivals = levels(ddz_outstanding(s, s->turn));
    for (int i = 0; i < count; i++) {
        ddz_counts cards = ddz_cards_of(moves[i]);
        ddz_counts left = s->hand[s->turn] - cards;
        ddz_sorting after = sorting_after(before, moves[i], s->bans);
        kb_packer outlook = pack_hand(left, &after, rivals);
        kb_packer move = pack_move(moves[i]);
        if (cards) {
            pack_prospects(&outlook, position, moves[i], left);
            kb_pack_choice(&move, kb_min(after.turns - before.turns + 1, 3), 4);
            kb_pack_choice(&move, s->table ? -1 : family_of(moves[i]), FAMILIES);
        }
        inputs[i] = shared;
        uint64_t *words = inputs[i].words;
        words[HAND] = levels(left);
        words[SHAPE] = shape_of(left, &after);
        words[OUTLOOK] = outlook.word;
        words[MOVE + role_of(s, s->turn, s->turn)] = move.word;
    }
}

// 8 bits: how a hand can answer the move on the table.
KB_INLINE void pack_answers(kb_packer *out, ddz_counts hand, const ddz_sorting *sorting,
                            kb_move table, uint64_t rivals) {
    int width = ddz_body_width(ddz_kind_of(table));
    ddz_ranks bodies = ddz_higher_bodies(hand, table);
    bool follows = bodies && ddz_can_follow(hand, table);
    bool whole = ddz_length_of(table) == 1 && (bodies & ddz_exactly(sorting->loose, width));
    for (int i = 0; i < sorting->chain_count; i++)
        whole = whole || ddz_beats(sorting->chains[i], ddz_body_of(table));
    ddz_ranks theirs = ddz_run_starts(rivals >> (width - 1) & DDZ_ALL_RANKS, ddz_length_of(table));
    kb_pack_level(out, follows ? kb_popcount(bodies) : 0, 3);
    kb_pack_flag(out, follows && whole);
    kb_pack_flag(out, follows && kb_highest(bodies) >= kb_highest(theirs | 1));
    kb_pack_flag(out, follows && ddz_size(hand) == ddz_size(ddz_cards_of(table)));
    kb_pack_flag(out, ddz_bombs_over(hand, table));
    kb_pack_flag(out, !follows);
}

// Describes the state after the mover's move. `sortings` has one for each seat.
static void describe_open(const ddz_state *s, int mover, kb_goal goal, const ddz_sorting *sortings,
                          kb_input *input) {
    bool bidding = ddz_in_bidding(s);
    uint64_t *words = input->words;
    uint64_t held[DDZ_SEATS] = {0};
    *input = (kb_input){.stack = bidding ? BIDDING_STACK : role_of(s, mover, mover)};
    for (int seat = 0; seat < s->seats; seat++)
        held[role_of(s, seat, mover)] = levels(s->hand[seat]);
    for (int seat = 0; seat < s->seats; seat++) {
        int role = role_of(s, seat, mover);
        uint64_t rivals = role ? held[0] : held[1] | held[2];
        kb_packer outlook = pack_hand(s->hand[seat], &sortings[seat], rivals);
        kb_pack_flag(&outlook, s->turn == seat);
        kb_pack_flag(&outlook, s->turn == seat && !s->table);
        if (s->table && s->owner != seat)
            pack_answers(&outlook, s->hand[seat], &sortings[seat], s->table, rivals);
        words[OPEN_HAND + role] = held[role];
        words[OPEN_SHAPE + role] = shape_of(s->hand[seat], &sortings[seat]);
        words[OPEN_OUTLOOK + role] = outlook.word;
    }
    words[OPEN_TABLE] = pack_move(s->table).word;
    words[OPEN_SITUATION] = pack_situation(s, mover, goal).word;
    words[OPEN_KITTY] = bidding ? levels(s->kitty) : 0;
}

static void critic(const kb_position *position, const kb_move *moves, int count, kb_input *inputs) {
    const ddz_state *s = ddz_of(&position->state);
    ddz_sorting before[DDZ_SEATS], after[DDZ_SEATS];
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        before[seat] = kb_ddz_sort(s->hand[seat], s->bans);
    for (int i = 0; i < count; i++) {
        ddz_state next = *s;
        ddz_apply((kb_state *)&next, moves[i]);
        memcpy(after, before, sizeof after);
        after[s->turn] = sorting_after(before[s->turn], moves[i], s->bans);
        if (ddz_in_bidding(s) && !ddz_in_bidding(&next))
            after[next.landlord] = kb_ddz_sort(next.hand[next.landlord], s->bans);
        describe_open(&next, s->turn, position->goal, after, &inputs[i]);
    }
}

// Only the next seat's hand is guessed, since the other holds the rest.
static bool describe_hand(const kb_position *position, int seat, bool sparring, kb_input *input) {
    const ddz_state *s = ddz_of(&position->state);
    if (ddz_in_bidding(s) || s->seats != DDZ_SEATS || s->unseen || s->discard ||
        seat != ddz_next(s, s->turn))
        return false;
    kb_input seen = {0};
    describe_position(position, &seen);
    seen.words[SITUATION] |= (uint64_t)sparring << 63;
    *input = (kb_input){.stack = seen.stack};
    memcpy(input->words, seen.words + UNSEEN, HAND_MODEL_WORDS * sizeof *seen.words);
    return true;
}

static int hand_output(const kb_state *state, int rank, int copy) {
    (void)state;
    return 16 * copy + rank;
}

static kb_holding holding(const kb_state *state, int next) {
    const ddz_state *s = ddz_of(state);
    int other = ddz_next(s, next);
    ddz_counts loose = s->hand[next] - s->known[next] + s->hand[other] - s->known[other];
    kb_holding cards = {0};
    for (int rank = 0; rank < DDZ_RANKS; rank++) {
        cards.held[rank] = (uint8_t)ddz_count(s->hand[next], rank);
        cards.known[rank] = (uint8_t)ddz_count(s->known[next], rank);
        cards.loose[rank] = (uint8_t)ddz_count(loose, rank);
    }
    return cards;
}

static const kb_hand_features hands = {describe_hand, hand_output, holding};

static float stake(const kb_state *state, int seat) {
    const ddz_state *s = ddz_of(state);
    if (ddz_in_bidding(s))
        return BIDDING_STAKE;
    return (float)ddz_points_at_stake(s, seat);
}

static const char *shipped(const kb_options *options) {
    (void)options;
    return "doudizhu";
}

extern const struct kb_training kb_doudizhu_training;

const kb_features kb_doudizhu_features = {
    .version = 1,
    .words = &(const kb_input_words){POLICY_WORDS, CRITIC_WORDS, HAND_MODEL_WORDS},
    .stacks = DDZ_SEATS + 1,
    .policy = policy,
    .critic = critic,
    .training = &kb_doudizhu_training,
    .hands = &hands,
    .remember = remember,
    .stake = stake,
    .shipped = shipped,
};
