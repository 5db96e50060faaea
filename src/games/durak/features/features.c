// Durak for nets. The suits are renamed, the trump to 0, and all is told from the mover's side. His
// rival is the defender or, if he defends, the leader. There is a stack for attack and one for
// defence, with a deck and without. The critic reads the policy's first words, with the hands open.
#include "games/durak/features/history.h"
#include "games/durak/features/matchup.h"
#include "games/durak/features/neighbours.h"
#include "games/durak/features/teams.h"
#include "games/durak/rules/rules.h"

enum {
    HAND, // these describe the move and what it leaves
    HAND_RANKS,
    OPEN,
    TABLE,
    MOVE,
    OUTLOOK,
    DRAWS,
    RIVAL, // these are the same for every move
    RIVAL_RANKS,
    OTHERS,
    UNSEEN,
    UNSEEN_RANKS,
    SIZES,
    SITUATION,
    COMMON_WORDS,
    RIVAL_LACKS = COMMON_WORDS, // these are the policy's alone
    RIVAL_HABITS,
    SHOWN,
    FIRST_POLICY_WORDS,
};

// Version 2 appends these to both nets: a durak_matchup, and then the cards that the rival has
// passed over (policy) or those in hands that everyone knows (critic). Version 3 appends those up
// to LEFT, and version 4 the rest. BEYOND is what the left seat lacks (policy), or the seats'
// strengths.
enum {
    PUBLIC = DURAK_MATCHUP_WORDS,
    PARTNERS,
    SEATS,
    TEAMWORK,
    LEFT,
    RIGHT,
    NEIGHBOURS,
    BEYOND,
    ADDED_WORDS,
};

#define LATE_DECK 6 // with more cards in the deck, the match-up is left empty

// What the net is told of the other hands.
typedef struct {
    int rival;
    uint64_t rival_cards, partners_cards, others_cards, unseen;
    uint64_t visible;       // those of the cards in other hands that it may be told
    int names[DURAK_SUITS]; // what each suit is renamed to
} knowledge;

KB_INLINE uint64_t renamed(uint64_t cards, const knowledge *k) {
    uint64_t result = 0;
    for (int suit = 0; suit < DURAK_SUITS; suit++)
        result |= (cards >> suit & DURAK_ALL_SPADES) << k->names[suit];
    return result;
}

// For each rank of renamed cards: whether the trump has company, then how many of the plain
// suits there are, as a thermometer.
KB_INLINE uint64_t ranks_of(uint64_t cards) {
    const uint64_t ones = DURAK_ALL_SPADES;
    uint64_t a = cards >> 1 & ones, b = cards >> 2 & ones, c = cards >> 3 & ones;
    uint64_t any = a | b | c;
    return (cards & any) | any << 1 | ((a & b) | (a & c) | (b & c)) << 2 | (a & b & c) << 3;
}

// Renamed cards, with their number of trumps in the bits above them.
KB_INLINE uint64_t with_trump_count(uint64_t cards) {
    kb_packer out = {cards, DURAK_FACES};
    kb_pack_level(&out, kb_popcount(cards & DURAK_ALL_SPADES), 8);
    kb_pack_level(&out, kb_popcount(cards & DURAK_ALL_SPADES >> 4 * DURAK_QUEEN << 4 * DURAK_QUEEN),
                  3);
    return out.word;
}

// How many of `open` are left when `hand` covers what it can, cheaply; *spent is what that takes.
KB_INLINE int left_uncovered(uint64_t open, uint64_t hand, int trump, uint64_t *spent) {
    int left = 0;
    for (*spent = 0; open;) {
        int target = kb_highest(open);
        uint64_t covers = hand & ~*spent & durak_beaters(target, trump);
        open ^= kb_bit(target);
        left += !covers;
        *spent |= covers ? kb_bit(durak_cheapest(covers, trump)) : 0;
    }
    return left;
}

// The plain suits differ only in name. Put in order of the mover's cards, and then of the rival's,
// six positions become one for the net to learn.
static void name_suits(const durak_state *s, knowledge *k) {
    uint64_t keys[DURAK_SUITS];
    for (int suit = 0; suit < DURAK_SUITS; suit++) {
        uint64_t own = s->hand[s->turn] >> suit & DURAK_ALL_SPADES;
        uint64_t rival = k->rival_cards >> suit & DURAK_ALL_SPADES;
        uint64_t count = suit == s->trump ? 15 : (uint64_t)kb_popcount(own);
        keys[suit] = count << 60 | (own << 1 | rival) << 2 | (uint64_t)suit;
    }
    for (int suit = 0; suit < DURAK_SUITS; suit++)
        for (int other = 0; other < DURAK_SUITS; other++)
            k->names[suit] += keys[other] > keys[suit];
}

static knowledge knowledge_of(const durak_state *s, bool open) {
    knowledge k = {.rival = durak_defending(s) ? s->leader : s->defender,
                   .unseen = durak_unseen(s, s->turn)};
    int hiders = !!s->lost + (s->deck_count > s->trump_named);
    for (int seat = 0; seat < s->seats; seat++)
        hiders += seat != s->turn && (s->hand[seat] & ~s->known);
    // Unseen cards that can be in only one place are as good as seen.
    uint64_t visible = k.visible = open || hiders <= 1 ? UINT64_MAX : s->known;
    for (int seat = 0; seat < s->seats; seat++)
        if (durak_partners(s) >> seat & 1)
            k.partners_cards |= s->hand[seat] & visible;
        else if (seat != s->turn && seat != k.rival)
            k.others_cards |= s->hand[seat] & visible;
    k.rival_cards = s->hand[k.rival] & visible;
    k.unseen &= ~(k.rival_cards | k.partners_cards | k.others_cards);
    name_suits(s, &k);
    return k;
}

static bool has_neighbours(const durak_state *s) {
    return kb_popcount(s->in) > 2;
}

static uint64_t describe_sizes(const durak_state *s, const knowledge *k) {
    kb_packer out = {0};
    int rival = kb_popcount(s->hand[k->rival]);
    int next = durak_next_defender(s), fewest = DURAK_FACES;
    for (int seat = 0; seat < s->seats; seat++)
        if (seat != s->turn && seat != k->rival && s->in >> seat & 1)
            fewest = kb_min(fewest, kb_popcount(s->hand[seat]));
    kb_pack_level(&out, rival, 10);
    kb_pack_level(&out, (rival - 9) / 2, 6);
    kb_pack_level(&out, s->deck_count, 12);
    kb_pack_level(&out, (s->deck_count - 10) / 3, 9);
    kb_pack_level(&out, rival - kb_popcount(k->rival_cards), 6);
    kb_pack_level(&out, has_neighbours(s) ? kb_popcount(s->hand[next]) : 0, 8);
    kb_pack_level(&out, has_neighbours(s) ? fewest : 0, 8);
    kb_pack_level(&out, kb_popcount(s->in) - 2, 4);
    return out.word;
}

static uint64_t describe_situation(const durak_state *s, int stack) {
    kb_packer out = {0};
    int place = 0; // seats from the defender on to the mover
    for (int seat = s->defender; seat != s->turn; seat = durak_next(s, seat))
        place++;
    kb_pack_choice(&out, stack, 4);
    kb_pack_choice(&out, durak_face_up(s) ? durak_rank(s->deck[0]) : -1, DURAK_RANKS);
    kb_pack_choice(&out, s->pack_size / 16 - 1, 3);
    kb_pack_level(&out, s->limit, 7);
    kb_pack_level(&out, s->pair_count, 5);
    kb_pack_level(&out, s->idle_bouts / 4, 6);
    kb_pack_choice(&out, has_neighbours(s) ? place : -1, KB_MAX_SEATS);
    kb_pack_flag(&out, s->turn == s->leader);
    kb_pack_flag(&out, !s->table);
    kb_pack_flag(&out, s->taking);
    kb_pack_flag(&out, s->transfer != DURAK_TRANSFER_OFF);
    kb_pack_flag(&out, durak_transfers_allowed(s) && !s->pair_count);
    kb_pack_flag(&out, s->throwing && kb_popcount(s->in) > 3);
    kb_pack_flag(&out, s->simple);
    kb_pack_flag(&out, durak_limit(s) < s->limit);
    return out.word;
}

static kb_input describe_position(const durak_state *s, const knowledge *k) {
    kb_input input = {.stack = durak_defending(s) + 2 * !s->deck_count};
    uint64_t rival = renamed(k->rival_cards, k);
    uint64_t unseen = renamed(k->unseen, k);
    input.words[RIVAL] = with_trump_count(rival);
    input.words[RIVAL_RANKS] = ranks_of(rival);
    input.words[OTHERS] = with_trump_count(renamed(k->others_cards, k));
    input.words[UNSEEN] = with_trump_count(unseen);
    input.words[UNSEEN_RANKS] = ranks_of(unseen) & ~DURAK_ALL_SPADES;
    input.words[SIZES] = describe_sizes(s, k);
    input.words[SITUATION] = describe_situation(s, input.stack);
    return input;
}

// The bout just after a move, before anyone draws.
typedef struct {
    uint64_t hand, open, table;
    int room;
    bool taking;
} bout;

KB_INLINE bout bout_after(const durak_state *s, kb_move move) {
    uint64_t cards = durak_move_cards(move);
    bout b = {s->hand[s->turn] ^ cards, s->open | cards, s->table | cards, s->room, s->taking};
    if (durak_move_kind(move) == DURAK_COVER) {
        b.open = s->open ^ kb_bit(durak_move_target(move));
    } else if (durak_move_kind(move) == DURAK_TAKE) {
        b.hand |= s->table;
        b.taking = true;
    } else {
        b.room = durak_passes_on(move) ? durak_transfer_room(s) : b.room;
        b.room -= kb_popcount(cards);
    }
    return b;
}

KB_INLINE uint64_t describe_move(const durak_state *s, const knowledge *k, kb_move move,
                                 const bout *b) {
    kb_packer out = {0};
    uint64_t cards = durak_move_cards(move);
    int rank = cards ? durak_rank(kb_lowest(cards)) : -1;
    uint64_t same = durak_same_ranks(cards);
    durak_kind kind = durak_passes_on(move) ? DURAK_TRANSFER : durak_move_kind(move);
    kb_pack_choice(&out, (int)kind + 5 * !s->deck_count, 10);
    kb_pack_choice(&out, cards & ~durak_trumps(s) ? rank : -1, DURAK_RANKS);
    kb_pack_choice(&out, cards & durak_trumps(s) ? rank : -1, DURAK_RANKS);
    kb_pack_level(&out, kb_popcount(cards) - 1, 3);
    kb_pack_flag(&out, same & s->table);
    kb_pack_level(&out, kb_popcount(same & b->hand), 2);
    kb_pack_level(&out, kb_popcount(same & k->unseen), 3);
    kb_pack_level(&out, kb_popcount(same & k->rival_cards), 2);
    kb_pack_level(&out, b->room, 6);
    kb_pack_level(&out, kb_popcount(b->open), 4);
    kb_pack_level(&out, kb_popcount(b->table) / 2, 5);
    return out.word;
}

// What may come next in this bout, and how the two hands match up.
KB_INLINE uint64_t describe_outlook(const durak_state *s, const knowledge *k, kb_move move,
                                    const bout *b) {
    kb_packer out = {0};
    bool defending = durak_defending(s) && !durak_passes_on(move);
    uint64_t throws = b->room ? durak_same_ranks(b->table) : 0, trumps = durak_trumps(s);
    uint64_t open = b->taking ? 0 : b->open, spent;
    uint64_t defence = defending ? b->hand : k->rival_cards;
    uint64_t attack = defending ? k->rival_cards | k->others_cards : b->hand;
    kb_pack_level(&out, left_uncovered(open, defence, s->trump, &spent), 2);
    kb_pack_level(&out, kb_popcount(spent & trumps), 2);
    kb_pack_level(&out, kb_popcount(durak_same_ranks(spent) & attack), 2);
    kb_pack_level(&out, kb_popcount(throws & attack & ~trumps), 4);
    kb_pack_flag(&out, throws & attack & trumps);
    kb_pack_level(&out, kb_popcount(throws & attack & ~durak_beaten_by(defence, trumps)), 2);
    kb_pack_level(&out, kb_popcount(throws & k->unseen), 7);
    uint64_t covers = open && !defending ? durak_beaters(kb_highest(open), s->trump) : 0;
    kb_pack_level(&out, kb_popcount(covers & k->unseen & ~trumps), 6);
    kb_pack_level(&out, kb_popcount(covers & k->rival_cards & ~trumps), 2);
    kb_pack_level(&out, kb_popcount(b->hand & ~durak_beaten_by(k->rival_cards | k->unseen, trumps)),
                  5);
    kb_pack_level(&out, kb_popcount(k->rival_cards & ~durak_beaten_by(b->hand, trumps)), 5);
    kb_pack_level(&out, kb_popcount(k->rival_cards & ~durak_beaten_by(b->hand & ~trumps, trumps)),
                  6);
    kb_pack_level(&out, kb_popcount(b->hand & ~durak_beaten_by(k->rival_cards & ~trumps, trumps)),
                  6);
    kb_pack_level(&out, kb_popcount(durak_same_ranks(b->hand)) / 4, 9);
    uint64_t hand = renamed(b->hand, k);
    for (int suit = 1; suit < DURAK_SUITS; suit++)
        kb_pack_flag(&out, hand & durak_suit_cards(suit));
    return out.word;
}

// The hands and the deck as they would be if the bout ended with all covered, or taken.
KB_INLINE uint64_t describe_draws(const durak_state *s, const knowledge *k, kb_move move,
                                  const bout *b) {
    kb_packer out = {0};
    int leader = durak_passes_on(move) ? s->defender : s->leader;
    int defender = durak_passes_on(move) ? durak_next_defender(s) : s->defender;
    int sizes[KB_MAX_SEATS], deck = s->deck_count, last = KB_NOBODY;
    for (int seat = 0; seat < s->seats; seat++)
        sizes[seat] = kb_popcount(seat == s->turn ? b->hand : s->hand[seat]);
    if (!b->taking)
        sizes[defender] -= kb_popcount(b->open);
    else if (defender != s->turn)
        sizes[defender] += kb_popcount(b->table);
    int own = sizes[s->turn];
    for (int n = kb_popcount(s->in), seat = leader; n > 0 && deck > 0; n--) {
        int drawn = kb_min(deck, kb_max(0, DURAK_HAND - sizes[seat]));
        sizes[seat] += drawn;
        deck -= drawn;
        last = seat;
        seat = n == 2 ? defender : durak_next(s, seat == leader ? defender : seat);
    }
    int mine = sizes[s->turn], rivals = sizes[k->rival]; // after the draw
    kb_pack_level(&out, own, 10);
    kb_pack_level(&out, (own - 9) / 2, 6);
    kb_pack_level(&out, deck, 8);
    kb_pack_flag(&out, !deck && last == s->turn);
    kb_pack_flag(&out, !deck && last == k->rival);
    kb_pack_level(&out, deck ? 0 : mine + 1, 10);
    kb_pack_level(&out, deck ? 0 : rivals + 1, 10);
    kb_pack_level(&out, mine - rivals + 8, 16);
    return out.word;
}

KB_INLINE void describe_matchup(const durak_state *s, const knowledge *k, const bout *b,
                                uint64_t *words) {
    uint64_t rival = k->rival_cards | (b->taking && !durak_defending(s) ? b->table : 0);
    uint64_t rest = k->unseen | k->partners_cards | k->others_cards | durak_face_up(s);
    kb_durak_matchup(renamed(b->hand, k), renamed(rival, k), renamed(rest, k), words);
}

static durak_neighbours neighbours_of(const durak_state *s, const knowledge *k) {
    if (!has_neighbours(s))
        return (durak_neighbours){0};
    return (durak_neighbours){s->hand[durak_next(s, s->turn)] & k->visible,
                              s->hand[durak_previous(s, s->turn)] & k->visible, k->unseen};
}

// The words of version 2 start at `added`.
static void describe_moves(const durak_state *s, const knowledge *k, kb_input *shared, int added,
                           const kb_move *moves, int count, kb_input *inputs) {
    shared->words[added + PARTNERS] = with_trump_count(renamed(k->partners_cards, k));
    shared->words[added + SEATS] = kb_durak_describe_seats(s);
    durak_neighbours beside = neighbours_of(s, k);
    shared->words[added + LEFT] = with_trump_count(renamed(beside.left, k));
    shared->words[added + RIGHT] = with_trump_count(renamed(beside.right, k));
    for (int i = 0; i < count; i++) {
        bout b = bout_after(s, moves[i]);
        uint64_t hand = renamed(b.hand, k);
        uint64_t *words = inputs[i].words;
        inputs[i] = *shared;
        words[HAND] = with_trump_count(hand);
        words[HAND_RANKS] = ranks_of(hand);
        words[OPEN] = b.taking ? 0 : renamed(b.open, k);
        // Cards on their way to the rival matter one by one; else only their ranks do.
        words[TABLE] = b.taking && !durak_defending(s) ? renamed(b.table, k) : 0;
        words[MOVE] = describe_move(s, k, moves[i], &b);
        words[OUTLOOK] = describe_outlook(s, k, moves[i], &b);
        words[DRAWS] = describe_draws(s, k, moves[i], &b);
        if (s->deck_count <= LATE_DECK)
            describe_matchup(s, k, &b, words + added);
        durak_team_view team = {b.hand, k->partners_cards, k->rival_cards, k->unseen,
                                b.room ? durak_same_ranks(b.table) : 0};
        words[added + TEAMWORK] = kb_durak_describe_teamwork(s, moves[i], &team);
        if (has_neighbours(s))
            words[added + NEIGHBOURS] = kb_durak_describe_neighbours(s, &beside, b.hand);
    }
}

static void pack_past_card(kb_packer *out, int face, const knowledge *k) {
    kb_pack_choice(out, face < 0 ? -1 : durak_rank(face), DURAK_RANKS);
    kb_pack_choice(out, face < 0 ? -1 : k->names[durak_suit(face)], DURAK_SUITS);
}

// The state as the mover takes it to be; `copy` is room for it.
static const durak_state *state_of(const kb_position *position, durak_state *copy) {
    if (!position->alone)
        return durak_of(&position->state);
    *copy = *durak_of(&position->state);
    copy->teams = false;
    return copy;
}

static void policy(const kb_position *position, const kb_move *moves, int count, kb_input *inputs) {
    durak_state copy;
    const durak_state *s = state_of(position, &copy);
    knowledge k = knowledge_of(s, false);
    kb_input shared = describe_position(s, &k);
    const durak_past *rival = durak_past_of(position, k.rival);
    kb_packer habits = {0};
    for (int rank = 0; rank < DURAK_RANKS; rank++)
        kb_pack_flag(&habits, rival->withheld & k.unseen & durak_rank_cards(rank));
    pack_past_card(&habits, rival->last_lead - 1, &k);
    pack_past_card(&habits, rival->last_cover - 1, &k);
    shared.words[RIVAL_LACKS] = renamed(rival->lacks & k.unseen, &k);
    shared.words[RIVAL_HABITS] = k.unseen ? habits.word : 0;
    shared.words[SHOWN] = renamed(s->hand[s->turn] & s->known, &k);
    shared.words[FIRST_POLICY_WORDS + PUBLIC] = renamed(durak_passed_over(rival) & k.unseen, &k);
    const durak_past *left = durak_past_of(position, durak_next(s, s->turn));
    if (has_neighbours(s))
        shared.words[FIRST_POLICY_WORDS + BEYOND] =
            renamed((left->lacks | durak_passed_over(left)) & k.unseen, &k);
    describe_moves(s, &k, &shared, FIRST_POLICY_WORDS, moves, count, inputs);
}

static void critic(const kb_position *position, const kb_move *moves, int count, kb_input *inputs) {
    durak_state copy;
    const durak_state *s = state_of(position, &copy);
    knowledge k = knowledge_of(s, true);
    kb_input shared = describe_position(s, &k);
    shared.words[COMMON_WORDS + PUBLIC] = s->deck_count ? renamed(s->known, &k) : 0;
    shared.words[COMMON_WORDS + BEYOND] = has_neighbours(s) ? kb_durak_describe_strengths(s) : 0;
    describe_moves(s, &k, &shared, COMMON_WORDS, moves, count, inputs);
}

// The usual games for two, with transfers and without, have nets of their own, and so do three or
// more who play each for himself.
static const char *shipped(const kb_options *options) {
    if (durak_is_free_for_all(options))
        return "durak-many";
    const durak_options *own = durak_options_of(options);
    bool usual = options->seats == 2 && durak_pack_size(options) == 36 && !own->simple &&
                 own->limit == DURAK_HAND && own->first_limit >= DURAK_HAND - 1;
    return !usual ? "durak" : own->transfer ? "durak-transfer" : "durak-two";
}

static const kb_input_words versions[] = {
    {FIRST_POLICY_WORDS, COMMON_WORDS, 0},
    {FIRST_POLICY_WORDS + PARTNERS, COMMON_WORDS + PARTNERS, DURAK_HAND_MODEL_WORDS},
    {FIRST_POLICY_WORDS + LEFT, COMMON_WORDS + LEFT, DURAK_HAND_MODEL_WORDS},
    {FIRST_POLICY_WORDS + ADDED_WORDS, COMMON_WORDS + ADDED_WORDS, DURAK_HAND_MODEL_WORDS},
};

extern const struct kb_training kb_durak_training;

const kb_features kb_durak_features = {
    .version = KB_COUNT(versions),
    .words = versions,
    .stacks = 4,
    .policy = policy,
    .critic = critic,
    .training = &kb_durak_training,
    .hands = &kb_durak_hand_features,
    .remember = kb_durak_remember,
    .shipped = shipped,
};
