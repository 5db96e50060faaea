#include "games/doudizhu/parts.h"
#include "games/doudizhu/text/text.h"

extern const struct kb_solving kb_doudizhu_solving;
extern const struct kb_features kb_doudizhu_features;
extern const struct kb_encoding kb_doudizhu_encoding;
extern const struct kb_logs kb_doudizhu_logs;

#define HIGHEST_CAP 1000000
#define OWN(field) .own[offsetof(ddz_options, field) / sizeof(int)]

static const kb_option options[] = {
    {"bidding", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, bidding), 0, 0, "on|off|rob|once"},
    {"spring", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, spring), 0, 0, "off|on"},
    {"players", KB_OPTION_INT, KB_OWN_OPTION(ddz_options, players), 2, DDZ_SEATS, NULL},
    {"ban", KB_OPTION_FLAGS, KB_OWN_OPTION(ddz_options, bans), 0, 0,
     "trio-solo|trio-pair|four-solos|four-pairs"},
    {"kickers", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, any_kickers), 0, 0, "standard|any"},
    {"allpass", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, first_if_all_pass), 0, 0,
     "redeal|first"},
    {"double", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, doubling), 0, 0,
     "off|on|super|redouble"},
    {"show", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, show), 0, 0, "off|on"},
    {"cap", KB_OPTION_INT, KB_OWN_OPTION(ddz_options, cap), 0, HIGHEST_CAP, NULL},
    {"shuffle", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, clumped), 0, 0, "fair|clumped"},
    {"wild", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, wild), 0, 0, "off|on"},
    {"duel", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, duel), 0, 0, "off|on"},
    KB_OPEN_OPTION,
    {0},
};

static bool settle_duel(ddz_options *own, kb_error *error) {
    if (own->bidding == DDZ_BIDDING_OFF || own->bidding == DDZ_BIDDING_ONCE)
        return kb_refuse(error, "the duel has its own calling and robbing, and no other bidding "
                                "(bidding with duel=on)");
    // These say nothing more, and so are not written back.
    own->bidding = DDZ_BIDDING_ON;
    own->players = DDZ_SEATS;
    return true;
}

static bool settle_options(kb_options *chosen, kb_error *error) {
    ddz_options *own = (ddz_options *)chosen->own;
    if (own->duel && !settle_duel(own, error))
        return false;
    bool puzzle = own->players == 2;
    chosen->seats = own->duel ? 2 : own->players;
    chosen->open |= puzzle;
    if (puzzle && (own->first_if_all_pass || own->doubling || own->show || own->clumped))
        return kb_refuse(
            error, "this is an open puzzle with no deal, so it has no bidding, doubling, showing "
                   "or shuffling; the game for two is the duel (duel=on, not players=2)");
    if (own->first_if_all_pass && own->bidding == DDZ_BIDDING_OFF)
        return kb_refuse(error, "with no bidding nobody passes, so a rule for that does not apply "
                                "(allpass with bidding=off)");
    if (own->show && chosen->open)
        return kb_refuse(
            error, "every hand lies open already, so there is none to show (show=on with open=on)");
    return true;
}

static const char *const keys[] = {
    "hand1",   "hand2",   "hand3",   "turn",    "discard", "landlord", "bid",      "kitty",
    "table",   "owner",   "played1", "played2", "played3", "wild",     "handicap", "aside",
    "factor1", "factor2", "factor3", "shown1",  "shown2",  "shown3",   NULL,
};

const kb_notation kb_doudizhu_notation = {
    .read_move = kb_ddz_read_move,
    .check_move = kb_ddz_check_move,
    .write_move = kb_ddz_write_move,
    .readings = kb_ddz_list_readings,
    .read_fact = kb_ddz_read_fact,
    .read_cards = kb_ddz_read_cards,
    .write_card = kb_ddz_write_card,
    .keys = keys,
    .read_setup = kb_ddz_read_setup,
    .write_setup = kb_ddz_write_setup,
};

const kb_game kb_doudizhu = {
    .name = KB_TR("doudizhu"),
    .options = options,
    .defaults = {.seats = DDZ_SEATS, OWN(spring) = 1, OWN(players) = DDZ_SEATS},
    .settle_options = settle_options,
    .rules = &kb_doudizhu_rules,
    .notation = &kb_doudizhu_notation,
    .display = &kb_doudizhu_display,
    .heuristics = &kb_doudizhu_heuristics,
    .hidden = &kb_doudizhu_hidden,
    .cards = &kb_doudizhu_cards,
    .solving = &kb_doudizhu_solving,
    .features = &kb_doudizhu_features,
    .coach = &kb_doudizhu_coach,
    .lessons = &kb_doudizhu_lessons,
    .practice = &kb_doudizhu_practice,
    .following = &kb_doudizhu_following,
    .encoding = &kb_doudizhu_encoding,
    .logs = &kb_doudizhu_logs,
};
