// Moves as text, and why a word may not be said. play.c does that for moves of cards.
#include "games/doudizhu/text/text.h"
#include "interface/cardwords.h"

#define BID(value) DDZ_MOVE(DDZ_BID, value, 0)

static const struct {
    const char *word;
    kb_move move;
} words[] = {
    {"pass", DDZ_PASS},
    {"pas", DDZ_PASS},
    {"пас", DDZ_PASS},
    {"不要", DDZ_PASS},
    {"不出", DDZ_PASS},
    {"要不起", DDZ_PASS},
    {"过", DDZ_PASS},
    {"過", DDZ_PASS},
    {"不叫", DDZ_PASS},
    {"不抢", DDZ_PASS},
    {"不搶", DDZ_PASS},
    {"call", DDZ_CALL},
    {"заявка", DDZ_CALL},
    {"叫地主", DDZ_CALL},
    {"叫", DDZ_CALL},
    {"rob", DDZ_ROB},
    {"перехват", DDZ_ROB},
    {"抢地主", DDZ_ROB},
    {"搶地主", DDZ_ROB},
    {"抢", DDZ_ROB},
    {"一分", BID(1)},
    {"二分", BID(2)},
    {"两分", BID(2)},
    {"三分", BID(3)},
    {"不加倍", DDZ_PASS},
    {"不加", DDZ_PASS},
    {"nodouble", DDZ_PASS},
    {"double", DDZ_DOUBLE_MOVE},
    {"redouble", DDZ_DOUBLE_MOVE},
    {"контра", DDZ_DOUBLE_MOVE},
    {"реконтра", DDZ_DOUBLE_MOVE},
    {"удвоить", DDZ_DOUBLE_MOVE},
    {"加倍", DDZ_DOUBLE_MOVE},
    {"再加倍", DDZ_DOUBLE_MOVE},
    {"super", DDZ_SUPER_MOVE},
    {"superdouble", DDZ_SUPER_MOVE},
    {"суперконтра", DDZ_SUPER_MOVE},
    {"супер", DDZ_SUPER_MOVE},
    {"超级加倍", DDZ_SUPER_MOVE},
    {"超級加倍", DDZ_SUPER_MOVE},
    {"show", DDZ_SHOW},
    {"воткрытую", DDZ_SHOW},
    {"открыть", DDZ_SHOW},
    {"明牌", DDZ_SHOW},
};

typedef struct {
    const char *pass, *no_call, *no_rob, *call, *rob, *before_bid, *after_bid;
    const char *no_double, *twice, *redouble, *super, *show;
} wording;

// What is written for each language: every one of them is read back.
static const wording wordings[] = {
    [KB_ENGLISH] = {"pass", "pass", "pass", "call", "rob", "bid ", "", "pass", "double", "double",
                    "super", "show"},
    [KB_RUSSIAN] = {"пас", "пас", "пас", "заявка", "перехват", "ставка ", "", "пас", "контра",
                    "реконтра", "суперконтра", "в открытую"},
    [KB_CHINESE] = {"不出", "不叫", "不抢", "叫地主", "抢地主", "", "分", "不加倍", "加倍",
                    "再加倍", "超级加倍", "明牌"},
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

// `bid 2`, `2分` and the like; while the bidding lasts, a bare digit too, and 0 passes.
static bool read_bid(const char *typed, bool bidding, kb_move *move) {
    bool worded = kb_skip(&typed, "bid") || kb_skip(&typed, "ставка") || kb_skip(&typed, "叫");
    typed += strspn(typed, " \t");
    if (*typed < '0' || *typed > '9')
        return false;
    *move = *typed == '0' && bidding ? DDZ_PASS : BID(*typed - '0');
    return is_word(typed + 1, "分") || (is_word(typed + 1, "") && (worded || bidding));
}

static bool refuse_before_play(const ddz_state *s, kb_error *error) {
    if (s->in_doubling)
        return s->doubling == DDZ_DOUBLE_SUPER
                   ? kb_refuse(error, "the doubling comes first: say double, super or pass")
                   : kb_refuse(error, "the doubling comes first: say double or pass");
    if (!ddz_calls_and_robs(s))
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
    if (ddz_before_play(s))
        return refuse_before_play(s, error);
    return kb_ddz_read_play(s, typed, style, move, error);
}

static bool refuse_doubling(const ddz_state *s, kb_error *error) {
    if (s->doubling == DDZ_DOUBLE_OFF)
        return kb_refuse(error, "this game has no doubling (needs double=on)");
    if (ddz_in_bidding(s))
        return kb_refuse(error, "the doubling comes after the bidding");
    if (s->in_doubling)
        return kb_refuse(error,
                         "this game has no super double: say double or pass (needs double=super)");
    return kb_refuse(error, "the doubling is over");
}

static bool check_show(const ddz_state *s, kb_error *error) {
    if (!s->may_show)
        return kb_refuse(error, "no hand is shown in this game (needs show=on)");
    if (s->shown[s->turn])
        return kb_refuse(error, "this hand lies open already");
    return (!ddz_before_play(s) && ddz_can_show(s)) ||
           kb_refuse(error, "only the landlord may show, just before his first lead");
}

static bool check_word(const ddz_state *s, kb_move move, kb_error *error) {
    kb_move legal[DDZ_MAX_SAYINGS];
    if (ddz_before_play(s) && kb_find_move(legal, kb_ddz_sayings(s, legal), move) >= 0)
        return true;
    if (move == DDZ_SHOW)
        return check_show(s, error);
    if (ddz_kind_of(move) == DDZ_DOUBLE)
        return refuse_doubling(s, error);
    if (!ddz_in_bidding(s) && ddz_kind_of(move) >= DDZ_BID)
        return kb_refuse(error, "the bidding is over");
    if (!ddz_calls_and_robs(s) && s->stake && ddz_kind_of(move) == DDZ_BID)
        return kb_refuse(error, "a bid must be above %d, and 3 at most", s->stake);
    return refuse_before_play(s, error);
}

bool kb_ddz_check_move(const kb_state *state, kb_move move, const kb_style *style,
                       kb_error *error) {
    const ddz_state *s = ddz_of(state);
    if (ddz_before_play(s) || ddz_kind_of(move) >= DDZ_BID)
        return check_word(s, move, error);
    if (!move)
        return s->table || kb_refuse(error, "the leader may not pass");
    return kb_ddz_check_play(s, move, style, error);
}

static const char *word_for(const ddz_state *s, kb_move move, const wording *words_of) {
    switch (ddz_kind_of(move)) {
    case DDZ_CALL:
        return words_of->call;
    case DDZ_ROB:
        return words_of->rob;
    case DDZ_SHOW:
        return words_of->show;
    case DDZ_DOUBLE:
        if (s->doubling == DDZ_DOUBLE_REDOUBLE && s->turn == s->landlord)
            return words_of->redouble;
        return move == DDZ_SUPER_MOVE ? words_of->super : words_of->twice;
    default:
        if (!ddz_in_bidding(s))
            return s->in_doubling ? words_of->no_double : words_of->pass;
        return ddz_calls_and_robs(s) && s->stake ? words_of->no_rob : words_of->no_call;
    }
}

void kb_ddz_write_move(const kb_state *state, kb_move move, const kb_style *style, kb_text *out) {
    const wording *words_of = &wordings[style->screen ? style->lang : KB_ENGLISH];
    if (ddz_kind_of(move) == DDZ_BID)
        kb_text_add(out, "%s%d%s", words_of->before_bid, ddz_rank_of(move), words_of->after_bid);
    else if (ddz_played_as(move))
        kb_text_add(out, "%s", kb_ddz_move_name(move, style).text);
    else
        kb_text_add(out, "%s", word_for(ddz_of(state), move, words_of));
}
