// Following a game of Durak that is played elsewhere.
#include "games/durak/coach/infer_move.h"
#include "games/durak/coach/legacy.h"
#include "games/durak/coach/start_questions.h"

#include "games/durak/parts.h"
#include "games/durak/rules/rules.h"

// The trump that the defender may show, unless the user can see that he does not hold it.
static uint64_t showable(const durak_state *s, int own) {
    uint64_t held = s->hand[s->defender];
    bool closed = s->defender != own && !s->all_open;
    uint64_t possible =
        closed && held & ~s->known ? durak_unseen(s, own) | (held & s->known) : held;
    return durak_showable(s) & possible;
}

static int word_moves(const kb_follow_context *context, kb_move *moves) {
    const durak_state *s = durak_of(context->state);
    if (!s->table)
        return 0;
    bool defending = durak_defending(s);
    int count = 0;
    moves[count++] = defending ? DURAK_TAKE_MOVE : DURAK_DONE_MOVE;
    if (defending && durak_transfer_room(s) > 0)
        moves[count++] = DURAK_TRANSFER_WORD;
    if (defending && showable(s, context->seat))
        moves[count++] = durak_show_move(kb_lowest(showable(s, context->seat)));
    return count;
}

static void write_place(int place, uint64_t seats, const char *const *names, kb_lang lang,
                        kb_text *out) {
    kb_text_add(out, "%s%d. ", place > 1 ? kb_tr(lang, "; ") : "", place);
    while (seats) {
        int seat = kb_pop_lowest(&seats);
        kb_text_add(out, "%s%s", names[seat], seats ? kb_tr(lang, ", ") : "");
    }
}

// Those who went out together share a place, and those who were left in come last.
static void write_outcome(const kb_state *state, const char *const *names, const kb_style *style,
                          kb_text *out) {
    const durak_state *s = durak_of(state);
    uint64_t groups = s->gone << 8 | s->in;
    kb_text_add(out, "%s", kb_tr(style->lang, "Places: "));
    for (int shift = 8 * (KB_MAX_SEATS - 1), place = 1; shift >= 0; shift -= 8) {
        uint64_t seats = groups >> shift & 0xff;
        if (seats)
            write_place(place, seats, names, style->lang, out);
        place += kb_popcount(seats);
    }
    kb_text_add(out, "\n");
    if (s->epaulettes)
        kb_text_add(out, kb_tr(style->lang, "Epaulettes: %d (%s)\n"), s->epaulettes,
                    names[s->defender]);
}

static void free_the_order(kb_options *options) {
    ((durak_options *)options->own)->free_order = true;
}

static bool between_rounds(const kb_state *state) {
    return !durak_of(state)->table;
}

const kb_following kb_durak_following = {
    .ask_start = kb_durak_ask_start,
    .infer_move = kb_durak_infer_move,
    .word_moves = word_moves,
    .help = KB_TR("Type the cards as they are laid, whoever lays them: 7s, 10h, qd, ac.\n"
                  "  7s 9s 7d      several at once; throw-ins may come at any time\n"
                  "  3: 7d         player 3 laid it, where that is not plain\n"
                  "  7d/9d         9d covers 7d, where that is not plain\n"
                  "  take          the defender takes; transfer 7h passes the attack on\n"
                  "  show 7h       the defender passes it on by showing the trump (show=on)\n"
                  "  +8c 9d        the bout is over, and you drew these\n"
                  "  Enter         on your turn: you did as advised; else: nobody throws in,\n"
                  "                or the defender takes\n"),
    .readings = kb_durak_readings,
    .write_outcome = write_outcome,
    .free_the_order = free_the_order,
    .between_rounds = between_rounds,
    .legacy_declines = kb_durak_legacy_declines,
    .passed_over = kb_durak_passed_over,
};
