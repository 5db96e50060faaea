// Moves as text, and why one may not be made.
#include "games/doudizhu/text/text.h"
#include "interface/cardwords.h"

#define BID(value) DDZ_MOVE(DDZ_BID, value, 0)

static const struct {
    const char *word;
    kb_move move;
} words[] = {
    {"pass", DDZ_PASS},    {"pas", DDZ_PASS},    {"пас", DDZ_PASS},   {"不要", DDZ_PASS},
    {"不出", DDZ_PASS},    {"要不起", DDZ_PASS}, {"过", DDZ_PASS},    {"過", DDZ_PASS},
    {"不叫", DDZ_PASS},    {"不抢", DDZ_PASS},   {"不搶", DDZ_PASS},  {"call", DDZ_CALL},
    {"заявка", DDZ_CALL},  {"叫地主", DDZ_CALL}, {"叫", DDZ_CALL},    {"rob", DDZ_ROB},
    {"перехват", DDZ_ROB}, {"抢地主", DDZ_ROB},  {"搶地主", DDZ_ROB}, {"抢", DDZ_ROB},
    {"一分", BID(1)},      {"二分", BID(2)},     {"两分", BID(2)},    {"三分", BID(3)},
};

// What is written for each language: every one of them is read back.
static const struct {
    const char *pass, *no_call, *no_rob, *call, *rob, *before_bid, *after_bid;
} move_words[] = {
    [KB_ENGLISH] = {"pass", "pass", "pass", "call", "rob", "bid ", ""},
    [KB_RUSSIAN] = {"пас", "пас", "пас", "заявка", "перехват", "ставка ", ""},
    [KB_CHINESE] = {"不出", "不叫", "不抢", "叫地主", "抢地主", "", "分"},
};

// Spaces and punctuation count for nothing.
static bool is_word(const char *typed, const char *word) {
    while (*typed)
        if (!kb_skip(&typed, " ") && !kb_skip_punctuation(&typed) && *typed++ != *word++)
            return false;
    return !*word;
}

static bool read_word(const char *typed, kb_move *move) {
    *move = DDZ_PASS;
    if (*typed == '[' && is_word(typed, "") && strchr(typed, ']')) // a list of no cards
        return true;
    for (int i = 0; i < KB_COUNT(words); i++)
        if (is_word(typed, words[i].word)) {
            *move = words[i].move;
            return true;
        }
    return false;
}

bool kb_ddz_is_pass(const char *typed) {
    kb_move move;
    return read_word(typed, &move) && move == DDZ_PASS;
}

// `bid 2`, `2分` and the like; while the bidding lasts, a bare digit too.
static bool read_bid(const char *typed, bool bidding, kb_move *move) {
    bool worded = kb_skip(&typed, "bid") || kb_skip(&typed, "ставка") || kb_skip(&typed, "叫");
    typed += strspn(typed, " \t");
    if (*typed < '0' || *typed > '9')
        return false;
    *move = BID(*typed - '0');
    return is_word(typed + 1, "分") || (is_word(typed + 1, "") && (worded || bidding));
}

// Messages are plain text.
static ddz_name plain_name(ddz_counts cards, const kb_style *style) {
    return kb_ddz_name(cards, &(kb_style){.screen = style->screen, .lang = style->lang});
}

static bool is_combination(ddz_pile pile, const ddz_state *s) {
    return pile.named && !pile.unseen &&
           (s->any_kickers ? kb_ddz_any_kicker_move_of(pile.named, s->table, s->bans)
                           : kb_ddz_move_of(pile.named));
}

bool kb_ddz_read_play(const ddz_state *s, const char *typed, const kb_style *style, kb_move *move,
                      kb_error *error) {
    ddz_pile pile;
    if (!kb_ddz_read_pile(typed, &(ddz_pile_filter){is_combination, s}, &pile, error))
        return false;
    if (pile.unseen || !pile.named)
        return kb_refuse(error, "a move names its cards, or is pass");
    kb_move loose = kb_ddz_any_kicker_move_of(pile.named, s->table, s->bans);
    *move = s->any_kickers ? loose : kb_ddz_move_of(pile.named);
    if (*move)
        return true;
    ddz_name name = plain_name(pile.named, style);
    if (loose)
        return kb_refuse(error, "%s is not a combination: such kickers need kickers=any",
                         name.text);
    return kb_refuse(error, "%s is not a combination", name.text);
}

static bool refuse_in_bidding(const ddz_state *s, kb_error *error) {
    if (s->bidding != DDZ_BIDDING_ROB)
        return kb_refuse(error, "the bidding comes first: bid 1, 2 or 3, or pass");
    if (s->stake)
        return kb_refuse(error, "someone has called already: say rob or pass");
    return kb_refuse(error, "nobody has called yet: say call or pass");
}

bool kb_ddz_read_move(const kb_state *state, const char *typed, const kb_style *style,
                      kb_move *move, kb_error *error) {
    const ddz_state *s = ddz_of(state);
    if (read_word(typed, move) || read_bid(typed, ddz_in_bidding(s), move))
        return true;
    if (ddz_in_bidding(s))
        return refuse_in_bidding(s, error);
    return kb_ddz_read_play(s, typed, style, move, error);
}

static bool check_bid(const ddz_state *s, kb_move move, kb_error *error) {
    kb_move bids[DDZ_TOP_BID + 1];
    for (int i = kb_ddz_bids(s, bids) - 1; i >= 0; i--)
        if (bids[i] == move)
            return true;
    if (s->bidding != DDZ_BIDDING_ROB && s->stake && ddz_kind_of(move) == DDZ_BID)
        return kb_refuse(error, "a bid must be above %d, and 3 at most", s->stake);
    return refuse_in_bidding(s, error);
}

bool kb_ddz_check_ban(kb_move move, unsigned bans, kb_error *error) {
    return !ddz_banned(bans, ddz_kind_of(move)) ||
           kb_refuse(error, "this kind of move is banned in this game: %s",
                     kb_ddz_kind_name(move, error->lang));
}

static bool check_beats(kb_move move, kb_move table, const kb_style *style, kb_error *error) {
    if (!table || ddz_beats(move, table))
        return true;
    ddz_name own = plain_name(ddz_cards_of(move), style);
    ddz_name other = plain_name(ddz_cards_of(table), style);
    if (ddz_same_shape(move, table) || ddz_is_bomb(table))
        return kb_refuse(error, "%s does not beat %s", own.text, other.text);
    return kb_refuse(error, "%s does not beat %s (%s): match its kind and length", own.text,
                     other.text, kb_ddz_kind_name(table, error->lang));
}

bool kb_ddz_check_move(const kb_state *state, kb_move move, const kb_style *style,
                       kb_error *error) {
    const ddz_state *s = ddz_of(state);
    if (ddz_in_bidding(s))
        return check_bid(s, move, error);
    if (ddz_kind_of(move) >= DDZ_BID)
        return kb_refuse(error, "the bidding is over");
    if (!move)
        return s->table || kb_refuse(error, "the leader may not pass");
    ddz_counts missing = ddz_without(ddz_cards_of(move), s->hand[s->turn]);
    if (missing)
        return kb_refuse(
            error, "you do not hold %s",
            plain_name(ddz_cards_of(move) & 15 * ddz_at_least(missing, 1), style).text);
    return kb_ddz_check_ban(move, s->bans, error) && check_beats(move, s->table, style, error);
}

void kb_ddz_write_move(const kb_state *state, kb_move move, const kb_style *style, kb_text *out) {
    const ddz_state *s = ddz_of(state);
    kb_lang lang = style->screen ? style->lang : KB_ENGLISH;
    bool robbing = s->bidding == DDZ_BIDDING_ROB && s->stake;
    if (ddz_kind_of(move) == DDZ_BID)
        kb_text_add(out, "%s%d%s", move_words[lang].before_bid, ddz_rank_of(move),
                    move_words[lang].after_bid);
    else if (move == DDZ_CALL || move == DDZ_ROB)
        kb_text_add(out, "%s", move == DDZ_CALL ? move_words[lang].call : move_words[lang].rob);
    else if (move)
        kb_text_add(out, "%s", kb_ddz_name(ddz_cards_of(move), style).text);
    else if (ddz_in_bidding(s))
        kb_text_add(out, "%s", robbing ? move_words[lang].no_rob : move_words[lang].no_call);
    else
        kb_text_add(out, "%s", move_words[lang].pass);
}
