// The inputs that are made of the mover's view: the policy's, and the hand model's.
#include "games/doudizhu/features/inputs.h"
#include "games/doudizhu/features/packing.h"
#include "games/doudizhu/features/variants.h"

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

void kb_ddz_remember(kb_position *position, kb_move move) {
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

// 21 bits.
static void pack_past_move(kb_packer *out, kb_move move) {
    kb_pack_choice(out, move ? family_of(move) : -1, FAMILIES + 1);
    kb_pack_choice(out, move ? ddz_rank_of(move) : -1, DDZ_RANKS);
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
        int size = ddz_cards_to_go(s, seat);
        kb_packer lead = {.used = 21 * role}, last = lead, sizes = lead;
        pack_past_move(&lead, past->last_lead[seat]);
        pack_past_move(&last, past->last_move[seat]);
        kb_pack_level(&sizes, size, DDZ_MAX_HAND);
        kb_pack_choice(&situation, size - 1, 6);
        words[LAST_LEADS] |= lead.word;
        words[LAST_MOVES] |= last.word;
        words[SIZES] |= sizes.word;
        words[PLAYED + role] = natural_levels(s, s->played[seat]);
        words[PASSED + role] = past->passed[seat];
        known += s->known[seat];
    }
    kb_pack_level(&table, s->table ? ddz_rank_of(s->table) : 0, DDZ_RANKS);
    kb_pack_level(&table, kb_popcount(ddz_bombs_over(ddz_outstanding(s, mover), DDZ_PASS)), 6);
    words[UNSEEN] = ddz_in_bidding(s) ? 0 : natural_levels(s, ddz_outstanding(s, mover));
    words[HELD] = natural_levels(s, s->hand[mover]);
    words[KNOWN] = natural_levels(s, known);
    words[SITUATION] = situation.word;
    words[TABLE] = table.word;
    words[VARIANT] = kb_ddz_describe_variant(s, mover);
    input->stack = ddz_in_bidding(s) ? BIDDING_STACK : role_of(s, mover, mover);
}

// 17 bits: how likely a move of cards is to keep the lead, or to get it back.
KB_INLINE void pack_prospects(kb_packer *out, const kb_position *position, kb_move move,
                              ddz_counts planned) {
    const ddz_state *s = ddz_of(&position->state);
    const history *past = (const history *)&position->history;
    ddz_ranks theirs = ddz_higher_bodies(ddz_outstanding(s, s->turn), move);
    ddz_ranks ours = ddz_higher_bodies(planned, move);
    int size = ddz_shape_size(move);
    int family = family_of(move);
    kb_pack_level(out, 8 - kb_popcount(theirs), 8);
    kb_pack_flag(out, ours);
    kb_pack_flag(out, ours && kb_highest(ours) >= kb_highest(theirs | 1));
    kb_pack_flag(out, !theirs && !ddz_bombs_over(ddz_outstanding(s, s->turn), move));
    for (int seat = ddz_next(s, s->turn); seat != s->turn; seat = ddz_next(s, seat)) {
        kb_pack_flag(out, ddz_size(s->hand[seat]) < size);
        kb_pack_flag(out,
                     ddz_size(s->hand[seat]) >= size && ddz_cards_to_go(s, seat) <= size && theirs);
        kb_pack_flag(out, family != OTHERS &&
                              past->passed[seat] >> 16 * family >> ddz_rank_of(move) & 1);
    }
}

void kb_ddz_policy_inputs(const kb_position *position, const kb_move *moves, int count,
                          kb_input *inputs) {
    const ddz_state *s = ddz_of(&position->state);
    kb_input shared = {0};
    describe_position(position, &shared);
    ddz_plan before = ddz_plan_of(s, s->turn, s->hand[s->turn]);
    uint64_t rivals = natural_levels(s, ddz_outstanding(s, s->turn));
    for (int i = 0; i < count; i++) {
        ddz_counts cards = ddz_cards_of(moves[i]);
        ddz_plan after = ddz_plan_after(s, before, moves[i]);
        kb_packer outlook = pack_hand(&after, rivals);
        kb_packer move = pack_move(moves[i]);
        if (cards) {
            pack_prospects(&outlook, position, moves[i], after.cards);
            kb_pack_choice(&move, kb_min(after.sorting.turns - before.sorting.turns + 1, 3), 4);
            kb_pack_choice(&move, s->table ? -1 : family_of(moves[i]), FAMILIES);
        }
        inputs[i] = shared;
        uint64_t *words = inputs[i].words;
        words[HAND] = natural_levels(s, s->hand[s->turn] - cards);
        words[SHAPE] = shape_of(&after);
        words[OUTLOOK] = outlook.word;
        words[MOVE + role_of(s, s->turn, s->turn)] = move.word;
        if (shared.words[VARIANT] || s->may_show || s->any_kickers)
            words[VARIANT_MOVE] = kb_ddz_describe_variant_move(s, moves[i], &after);
    }
}

// Only the next seat's hand is guessed, since the rest is in the other's, or aside in a duel.
static bool describe_hand(const kb_position *position, int seat, bool sparring, kb_input *input) {
    const ddz_state *s = ddz_of(&position->state);
    bool dealt =
        ddz_is_duel(s) ? ddz_size(s->unseen) == DDZ_ASIDE : s->seats == DDZ_SEATS && !s->unseen;
    if (ddz_in_bidding(s) || !dealt || s->discard || seat != ddz_next(s, s->turn))
        return false;
    kb_input seen = {0};
    describe_position(position, &seen);
    seen.words[SITUATION] |= (uint64_t)sparring << 63;
    *input = (kb_input){.stack = seen.stack};
    memcpy(input->words, seen.words + UNSEEN, HAND_MODEL_WORDS * sizeof *seen.words);
    return true;
}

static int hand_output(const kb_state *state, int rank, int copy) {
    return 16 * copy + (ddz_of(state)->wild == ddz_one(rank) ? DDZ_RANKS : rank);
}

static kb_holding holding(const kb_state *state, int next) {
    const ddz_state *s = ddz_of(state);
    ddz_counts loose = s->unseen;
    for (int seat = next; seat != s->turn; seat = ddz_next(s, seat))
        loose += s->hand[seat] - s->known[seat];
    kb_holding cards = {0};
    for (int rank = 0; rank < DDZ_RANKS; rank++) {
        cards.held[rank] = (uint8_t)ddz_count(s->hand[next], rank);
        cards.known[rank] = (uint8_t)ddz_count(s->known[next], rank);
        cards.loose[rank] = (uint8_t)ddz_count(loose, rank);
    }
    return cards;
}

const kb_hand_features kb_ddz_hand_features = {describe_hand, hand_output, holding};
