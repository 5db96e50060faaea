// Moves as people type and see them.
#include "games/durak/rules/rules.h"
#include "games/durak/text/text.h"
#include "interface/cardwords.h"

#define T_READINGS 16 // a move has at most four cards, and each T has two readings

// Each list starts with what is written in English, Russian and Chinese.
static const char *const take_words[] = {"take", "беру", "收牌", "взять", NULL};
static const char *const done_words[] = {"done", "бито", "结束", "отбой", NULL};
static const char *const transfer_words[] = {"transfer", "перевод", "转移", "перевожу", NULL};
static const char *const show_words[] = {"show", "показ", "亮牌", "проездной", "показываю", NULL};
static const char *const wait_words[] = {KB_WAIT_WORD, "ждать", "等待", NULL};
static const char *const pass_words[] = {"pass", "пас", "过", "pas", "不要", NULL};

void kb_durak_write_move(const kb_state *state, kb_move move, const kb_style *style, kb_text *out) {
    const durak_state *s = durak_of(state);
    durak_kind kind = durak_move_kind(move);
    kb_lang lang = style->screen ? style->lang : KB_ENGLISH;
    if (s->offered && move == DURAK_DONE_MOVE) {
        kb_text_add(out, "%s", wait_words[lang]);
        return;
    }
    if (!style->screen && durak_mover(s, move) != durak_awaited(s))
        kb_text_add(out, "@%d ", durak_mover(s, move) + 1);
    if (kind == DURAK_DONE && s->taking && lang == KB_RUSSIAN) // «бито» means that all is beaten
        kb_text_add(out, "%s", pass_words[lang]);
    else if (kind == DURAK_TAKE || kind == DURAK_DONE)
        kb_text_add(out, "%s", kind == DURAK_TAKE ? take_words[lang] : done_words[lang]);
    else if (durak_passes_on(move))
        kb_text_add(out, "%s ", kind == DURAK_SHOW ? show_words[lang] : transfer_words[lang]);
    else if (kind == DURAK_COVER && s->open != kb_bit(durak_move_target(move)))
        kb_text_add(out, "%s/", kb_durak_name(durak_move_target(move), style).text);
    kb_text_add(out, "%s", kb_durak_names(durak_move_needs(move), style).text);
}

// Takes the longest word that fits.
static bool skip_word(const char **cursor, const char *const *words) {
    const char *start = *cursor;
    for (; *words; words++) {
        const char *end = start;
        if (kb_skip(&end, *words) && end > *cursor)
            *cursor = end;
    }
    return *cursor != start;
}

static bool is_word(const char *typed, const char *const *words) {
    while (kb_skip_punctuation(&typed))
        continue;
    if (!skip_word(&typed, words))
        return false;
    do
        typed += strspn(typed, ".");
    while (kb_skip_punctuation(&typed));
    return !*typed;
}

// Refuses with the moves that the text may mean.
static bool refuse_choices(const kb_state *state, const kb_move *moves, int count,
                           const kb_style *style, kb_error *error) {
    kb_text choices = {0};
    for (int i = 0; i < count; i++) {
        kb_text_add(&choices, "%s", i ? kb_tr(error->lang, " or ") : "");
        kb_durak_write_move(state, moves[i], style, &choices);
    }
    kb_refuse(error, "which do you mean: %s?", kb_text_string(&choices));
    kb_text_free(&choices);
    return false;
}

// Cards of the attack's rank that cover nothing were meant as a transfer.
static bool refuse_transfer(const kb_state *state, uint64_t cards, const kb_style *style,
                            kb_error *error) {
    if (!kb_durak_check_move(state, durak_move(DURAK_TRANSFER, cards), style, error))
        return false;
    return kb_refuse(error, "that is no cover; to pass the attack on, type: transfer %s",
                     kb_durak_names(cards, style).text);
}

// A defender's card that does not say what it covers.
static bool read_bare_cover(const kb_state *state, uint64_t cards, const kb_style *style,
                            kb_move *move, kb_error *error) {
    const durak_state *s = durak_of(state);
    kb_move covers[DURAK_FACES];
    int count = 0, face = kb_lowest(cards);
    for (uint64_t open = kb_popcount(cards) == 1 ? s->open : 0; open;) {
        int target = kb_pop_lowest(&open);
        if (durak_beaters(target, s->trump) & cards)
            covers[count++] = durak_cover_move(target, face);
    }
    if (count > 1)
        return refuse_choices(state, covers, count, style, error);
    if (!count && durak_one_rank(cards) && (cards & durak_same_ranks(s->open)))
        return refuse_transfer(state, cards, style, error);
    if (kb_popcount(cards) > 1)
        return kb_refuse(error, "cover one card at a time");
    if (!count && kb_popcount(s->open) > 1)
        return kb_refuse(error, "%s beats none of %s", kb_durak_name(face, style).text,
                         kb_durak_names(s->open, style).text);
    *move = count ? covers[0] : durak_cover_move(kb_lowest(s->open), face);
    return true;
}

static bool read_pair(durak_reader *reader, int target, kb_move *move, kb_error *error) {
    int cover;
    if (!kb_durak_read_card(reader, &cover, error))
        return false;
    *move = durak_cover_move(target, cover);
    return !kb_durak_more(reader) || kb_refuse(error, "cover one card at a time");
}

// Only one card can be shown, so it need not be named.
static bool read_shown(const durak_state *s, durak_reader *reader, kb_move *move, kb_error *error) {
    int face = durak_face(s->open ? durak_rank(kb_lowest(s->open)) : DURAK_ACE, s->trump);
    if (kb_durak_more(reader) && !kb_durak_read_card(reader, &face, error))
        return false;
    *move = durak_show_move(face);
    return !kb_durak_more(reader) || kb_refuse(error, "only a trump can be shown");
}

static bool read_played(const kb_state *state, durak_reader *reader, const kb_style *style,
                        kb_move *move, kb_error *error) {
    if (kb_durak_more(reader) && skip_word(&reader->at, show_words))
        return read_shown(durak_of(state), reader, move, error);
    bool transfer = kb_durak_more(reader) && skip_word(&reader->at, transfer_words);
    if (transfer && !kb_durak_more(reader))
        return kb_refuse(error, "name the cards to transfer with, as in: transfer 6D");
    uint64_t cards = 0;
    do {
        int face;
        if (!kb_durak_read_card(reader, &face, error))
            return false;
        if (!transfer && !cards && kb_durak_skip_stroke(reader))
            return read_pair(reader, face, move, error);
        if (!kb_durak_add_once(&cards, face, error))
            return false;
    } while (kb_durak_more(reader));
    if (!transfer && durak_defending(durak_of(state)) && durak_of(state)->open)
        return read_bare_cover(state, cards, style, move, error);
    if (!durak_one_rank(cards))
        return transfer || !durak_of(state)->table
                   ? kb_refuse(error, "cards played together must be of one rank")
                   : kb_refuse(error, "throw in one card at a time");
    *move = durak_move(transfer ? DURAK_TRANSFER : DURAK_ATTACK, cards);
    return true;
}

// The legal moves that the text gives when each Latin T is tried as the ten and as the ace.
static int legal_readings(const kb_state *state, const char *typed, const kb_style *style,
                          kb_move *moves) {
    int count = 0;
    for (unsigned aces = 0; aces < T_READINGS; aces++) {
        durak_reader reader = {typed, durak_of(state)->pack_size, true, aces, 0};
        kb_error ignored = {0};
        count += read_played(state, &reader, style, &moves[count], &ignored) &&
                 aces >> reader.t_count == 0 &&
                 kb_durak_check_move(state, moves[count], style, &ignored);
    }
    return count;
}

// At a prompt, a Latin T is what this player most likely means.
static durak_reader reader_for(const durak_state *s, const char *typed, const kb_style *style) {
    return (durak_reader){typed, s->pack_size, style->screen, style->lang == KB_RUSSIAN ? ~0U : 0,
                          0};
}

int kb_durak_read_series(const kb_state *state, const char *typed, const kb_style *style,
                         kb_move *moves, kb_error *error) {
    const durak_state *s = durak_of(state);
    if (!s->free_order || !s->table || durak_defending(s))
        return 0;
    durak_reader reader = reader_for(s, typed, style);
    uint64_t cards = 0;
    int count = 0;
    for (int face; kb_durak_more(&reader); count++) {
        if (!kb_durak_read_card(&reader, &face, &(kb_error){0}) ||
            !kb_durak_add_once(&cards, face, &(kb_error){0}))
            return 0;
        moves[count] = durak_card_move(DURAK_ATTACK, face);
    }
    if (count <= s->room)
        return count > 1 ? count : 0;
    kb_refuse(error, "too many cards: this bout has room for %d", s->room);
    return -1;
}

bool kb_durak_read_move(const kb_state *state, const char *typed, const kb_style *style,
                        kb_move *move, kb_error *error) {
    const durak_state *s = durak_of(state);
    const kb_style plain = {.screen = style->screen, .lang = style->lang};
    bool pass = is_word(typed, pass_words);
    bool take = pass ? durak_defending(s) : is_word(typed, take_words);
    if (take || pass || is_word(typed, done_words)) {
        *move = take ? DURAK_TAKE_MOVE : DURAK_DONE_MOVE;
        return true;
    }
    if (is_word(typed, wait_words)) {
        *move = DURAK_DONE_MOVE;
        return s->offered || kb_refuse(error, "waiting is no move: play nothing");
    }
    kb_move readings[T_READINGS];
    int count = style->screen ? legal_readings(state, typed, &plain, readings) : 0;
    if (count > 1)
        return refuse_choices(state, readings, count, &plain, error);
    if (count == 1) {
        *move = readings[0];
        return true;
    }
    // At a prompt the move is illegal by now, and this says why.
    durak_reader reader = reader_for(s, typed, style);
    return read_played(state, &reader, &plain, move, error);
}
