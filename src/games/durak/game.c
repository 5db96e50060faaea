// Durak's options, and the tables of functions that make up the game.
#include "games/durak/parts.h"
#include "games/durak/rules/random.h"
#include "games/durak/text/text.h"
#include "interface/playout.h"

extern const struct kb_solving kb_durak_solving;
extern const struct kb_features kb_durak_features;
extern const struct kb_encoding kb_durak_encoding;

#define OWN(field) KB_OWN_OPTION(durak_options, field)
#define OWN_INDEX(field) (offsetof(durak_options, field) / sizeof(int))

static const kb_option options[] = {
    {"players", KB_OPTION_INT, offsetof(kb_options, seats), 2, KB_MAX_SEATS, NULL},
    {"cards", KB_OPTION_CHOICE, OWN(pack), 0, 0, "24|36|52"},
    {"transfer", KB_OPTION_CHOICE, OWN(transfer), 0, 0, "off|on|later"},
    {"limit", KB_OPTION_INT, OWN(limit), 1, DURAK_FACES, NULL},
    {"first_limit", KB_OPTION_INT, OWN(first_limit), 1, DURAK_FACES, NULL},
    {"throw", KB_OPTION_CHOICE, OWN(throwing), 0, 0, "all|neighbours|leader"},
    {"simple", KB_OPTION_CHOICE, OWN(simple), 0, 0, "off|on"},
    KB_OPEN_OPTION,
    {"order", KB_OPTION_CHOICE, OWN(free_order), 0, 0, "strict|free"},
    {"teams", KB_OPTION_CHOICE, OWN(teams), 0, 0, "off|on"},
    {"show", KB_OPTION_CHOICE, OWN(show), 0, 0, "off|on"},
    {"draws", KB_OPTION_CHOICE, OWN(draws), 0, 0, "off|on"},
    {"redeal", KB_OPTION_CHOICE, OWN(redeal), 0, 0, "off|on"},
    {"lead", KB_OPTION_CHOICE, OWN(next_lead), 0, 0, "trump|against|after"},
    {0},
};

static bool settle_options(kb_options *chosen, kb_error *error) {
    const durak_options *own = durak_options_of(chosen);
    int size = durak_pack_size(chosen);
    if (chosen->seats * DURAK_HAND > size)
        return kb_refuse(error, "a pack of %d cards is too small for %d players", size,
                         chosen->seats);
    if (own->simple && chosen->seats != 2)
        return kb_refuse(error, "the teaching game is for two players (simple=on)");
    if (own->teams && chosen->seats != 4 && chosen->seats != 6)
        return kb_refuse(error, "teams need four or six players (players=4 or players=6)");
    if (own->show && own->transfer == DURAK_TRANSFER_OFF)
        return kb_refuse(error, "showing a trump needs transfers (add transfer=on)");
    if (own->show && own->simple)
        return kb_refuse(error, "the teaching game has no transfers, so no trump can be shown");
    return true;
}

static int turn(const kb_state *state) {
    return durak_of(state)->turn;
}

static int moves(const kb_state *state, kb_move *list) {
    return durak_moves(durak_of(state), list);
}

static int apply(kb_state *state, kb_move move) {
    return durak_apply_to(state, move);
}

static void result(const kb_state *state, kb_result *out) {
    const durak_state *s = durak_of(state);
    for (int seat = 0; seat < s->seats; seat++) {
        out->score[seat] = durak_score(s, seat);
        out->points[seat] = 2 * out->score[seat] - 1;
    }
}

static unsigned side(const kb_state *state, int seat) {
    return durak_side(durak_of(state), seat);
}

static bool is_free_order(const kb_state *state) {
    return durak_of(state)->free_order;
}

static unsigned actors(const kb_state *state) {
    return durak_actors(durak_of(state));
}

static int moves_out_of_turn(const kb_state *state, int seat, kb_move *list) {
    durak_state s = *durak_of(state);
    s.turn = (int8_t)seat;
    int count = durak_moves(&s, list) - durak_awaits_cover(&s); // `done` comes last
    for (int i = 0; i < count; i++)
        list[i] = kb_with_seat(list[i], seat);
    return count;
}

static kb_move_effect effect(const kb_state *state, kb_move move) {
    const durak_state *before = durak_of(state);
    durak_state after = *before;
    durak_apply(&after, move);
    if (!after.table || after.defender != before->defender)
        return KB_MOVES_ON;
    return durak_mover(before, move) == before->defender ? KB_ANSWERS : KB_ADDS;
}

static const kb_free_order free_order = {
    .applies = is_free_order,
    .actors = actors,
    .moves = moves_out_of_turn,
    .effect = effect,
    .give_turn = (kb_move)DURAK_GIVE_TURN << 16,
    .offer_turn = (kb_move)DURAK_OFFER_TURN << 16,
    .decline = DURAK_DONE_MOVE,
};

static int playout(kb_state *state, kb_rng *rng, int plies) {
    return kb_playout(state, rng, plies, turn(state), durak_random_move, durak_apply_to);
}

const kb_rules kb_durak_rules = {
    .state_size = sizeof(durak_state),
    .begin = kb_durak_begin,
    .turn = turn,
    .moves = moves,
    .apply = apply,
    .result = result,
    .side = side,
    .playout = playout,
    .free_order = &free_order,
};

static const char *const keys[] = {"hand1",  "hand2",  "hand3",   "hand4",  "hand5",  "hand6",
                                   "known1", "known2", "known3",  "known4", "known5", "known6",
                                   "deck",   "trump",  "discard", "table",  "leader", "taking",
                                   "shown",  "done",   "turn",    NULL};

static const kb_notation notation = {
    .read_move = kb_durak_read_move,
    .check_move = kb_durak_check_move,
    .write_move = kb_durak_write_move,
    .check_actor = kb_durak_check_actor,
    .read_series = kb_durak_read_series,
    .read_cards = kb_durak_read_cards,
    .write_card = kb_durak_write_card,
    .keys = keys,
    .read_setup = kb_durak_read_setup,
    .write_setup = kb_durak_write_setup,
};

const kb_game kb_durak = {
    .name = KB_TR("durak"),
    .options = options,
    .defaults = {.seats = 2,
                 .own = {[OWN_INDEX(pack)] = 1,
                         [OWN_INDEX(limit)] = 6,
                         [OWN_INDEX(first_limit)] = 5,
                         [OWN_INDEX(draws)] = 1}},
    .settle_options = settle_options,
    .rules = &kb_durak_rules,
    .notation = &notation,
    .display = &kb_durak_display,
    .heuristics = &kb_durak_heuristics,
    .hidden = &kb_durak_hidden,
    .cards = &kb_durak_cards,
    .solving = &kb_durak_solving,
    .features = &kb_durak_features,
    .coach = &kb_durak_coach,
    .lessons = &kb_durak_lessons,
    .practice = &kb_durak_practice,
    .following = &kb_durak_following,
    .encoding = &kb_durak_encoding,
};
