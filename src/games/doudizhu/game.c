#include "games/doudizhu/parts.h"
#include "games/doudizhu/text/text.h"

extern const struct kb_solving kb_doudizhu_solving;
extern const struct kb_features kb_doudizhu_features;
extern const struct kb_encoding kb_doudizhu_encoding;

static const kb_option options[] = {
    {"bidding", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, bidding), 0, 0, "on|off|rob"},
    {"spring", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, spring), 0, 0, "off|on"},
    {"players", KB_OPTION_INT, offsetof(kb_options, seats), 2, DDZ_SEATS, NULL},
    {"ban", KB_OPTION_FLAGS, KB_OWN_OPTION(ddz_options, bans), 0, 0,
     "trio-solo|trio-pair|four-solos|four-pairs"},
    {"kickers", KB_OPTION_CHOICE, KB_OWN_OPTION(ddz_options, any_kickers), 0, 0, "standard|any"},
    KB_OPEN_OPTION,
    {0},
};

static bool settle_options(kb_options *chosen, kb_error *error) {
    (void)error;
    chosen->open |= chosen->seats == 2;
    return true;
}

static const char *const keys[] = {
    "hand1", "hand2", "hand3", "turn",    "discard", "landlord", "bid",
    "kitty", "table", "owner", "played1", "played2", "played3",  NULL,
};

const kb_notation kb_doudizhu_notation = {
    .read_move = kb_ddz_read_move,
    .check_move = kb_ddz_check_move,
    .write_move = kb_ddz_write_move,
    .read_cards = kb_ddz_read_cards,
    .write_card = kb_ddz_write_card,
    .keys = keys,
    .read_setup = kb_ddz_read_setup,
    .write_setup = kb_ddz_write_setup,
};

const kb_game kb_doudizhu = {
    .name = KB_TR("doudizhu"),
    .options = options,
    .defaults = {.seats = DDZ_SEATS, .own[offsetof(ddz_options, spring) / sizeof(int)] = 1},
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
    .practice = &kb_doudizhu_practice,
    .following = &kb_doudizhu_following,
    .encoding = &kb_doudizhu_encoding,
};
