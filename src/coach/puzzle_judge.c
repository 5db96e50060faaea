#include "coach/puzzle_judge.h"

#include "coach/reason.h"
#include "interface/display.h"
#include "interface/hidden.h"

typedef struct {
    uint8_t faces[KB_MAX_CARDS];
    int count;
} cards;

// A line of best play that is being put into words for `seat`.
typedef struct {
    const kb_game *game;
    int seat;
    const kb_state *start;
    const kb_move *line;
    int length;
    const kb_style *style;
    kb_text *out;
} telling;

// Where a line has got to.
typedef struct {
    kb_state state;
    int plies;
    cards last[2];  // by seat, the cards that it laid last
    cards taken[2]; // and those that it has picked up
} progress;

// `english` is marked with KB_TR, and may have a place for the cards if they are not NULL.
static void say(const telling *t, const char *english, const cards *named) {
    kb_text text = {0};
    if (named)
        kb_write_faces(t->game, named->faces, named->count, t->style, &text);
    kb_text_add(t->out, "%s", t->out->length && t->style->lang != KB_CHINESE ? " " : "");
    kb_text_add(t->out, kb_tr(t->style->lang, english), kb_text_string(&text));
    kb_text_free(&text);
}

static cards hand_of(const telling *t, const kb_state *state, int seat) {
    cards hand;
    hand.count = t->game->cards->hand(state, seat, hand.faces);
    return hand;
}

static cards cards_of(const telling *t, const kb_state *state, kb_move move) {
    kb_move_facts facts = {.target = KB_UNSEEN};
    if (t->game->display->explain)
        t->game->display->explain(state, move, &facts);
    cards laid = {.count = facts.count};
    memcpy(laid.faces, facts.faces, sizeof laid.faces);
    return laid;
}

// Makes the next move of a card game's line.
static void advance(const telling *t, progress *at) {
    kb_state before = at->state;
    kb_move move = t->line[at->plies++];
    cards laid = cards_of(t, &before, move);
    if (laid.count)
        at->last[t->game->rules->turn(&before)] = laid;
    t->game->rules->apply(&at->state, move);
    for (int seat = 0; seat < 2; seat++) {
        cards had = hand_of(t, &before, seat), has = hand_of(t, &at->state, seat);
        cards *taken = &at->taken[seat];
        taken->count = has.count > had.count ? 0 : taken->count;
        for (int i = 0; has.count > had.count && i < has.count; i++)
            if (!memchr(had.faces, has.faces[i], (size_t)had.count))
                taken->faces[taken->count++] = has.faces[i];
    }
}

// Goes to the end of the bout or the trick that the line starts in.
static progress end_of_round(const telling *t) {
    progress at = {.state = *t->start};
    while (at.plies < t->length && (!at.plies || !t->game->practice->leads(&at.state)))
        advance(t, &at);
    return at;
}

// How that round ends. Nothing if the game ends with it.
static void tell_round(const telling *t) {
    progress at = end_of_round(t);
    int leader = t->game->rules->turn(&at.state), other = !t->seat;
    if (leader == KB_NOBODY || !t->game->practice->leads(&at.state))
        return;
    if (at.taken[other].count)
        say(t, KB_TR("With best play the opponent picks up %s."), &at.taken[other]);
    else if (at.taken[t->seat].count)
        say(t, KB_TR("With best play you pick up %s, and the opponent leads."), &at.taken[t->seat]);
    else if (!at.last[leader].count)
        say(t, leader == other ? KB_TR("The opponent gets the lead.") : KB_TR("You get the lead."),
            NULL);
    else
        say(t,
            leader == other ? KB_TR("With best play the opponent wins the lead with %s.")
                            : KB_TR("With best play you spend %s to win the lead."),
            &at.last[leader]);
}

static void tell_end(const telling *t, kb_value value) {
    progress at = {.state = *t->start};
    while (t->game->cards && at.plies < t->length)
        advance(t, &at);
    int winner = value == KB_WIN ? t->seat : !t->seat;
    cards left = t->game->cards ? hand_of(t, &at.state, !winner) : (cards){0};
    if (value == KB_DRAW)
        say(t, KB_TR("The opponent can then hold a draw."), NULL);
    else if (left.count && t->game->rules->turn(&at.state) == KB_NOBODY)
        say(t,
            value == KB_WIN ? KB_TR("In the end you go out, and the opponent is left with %s.")
                            : KB_TR("In the end the opponent goes out, and you are left with %s."),
            &left);
    else if (value == KB_WIN)
        say(t, KB_TR("No defence holds after it, and every other move lets the win go."), NULL);
    else
        say(t,
            t->length <= 2 ? KB_TR("The opponent then wins at once.")
                           : KB_TR("The opponent can then force a win."),
            NULL);
}

// The idea of the first move of the line, from number `from` to before `to`, that has a theme not
// among `told`. Returns that move's themes.
static unsigned tell_idea(const telling *t, const kb_puzzle *puzzle, int from, int to,
                          unsigned told) {
    kb_state state = *t->start;
    for (int i = 0; i < to; t->game->rules->apply(&state, t->line[i++])) {
        unsigned themes = i >= from ? puzzle->move_themes[i] & ~told : 0;
        if (!themes)
            continue;
        cards laid = cards_of(t, &state, t->line[i]);
        if (i)
            say(t, KB_TR("Later:"), NULL);
        say(t, kb_theme_at(t->game, kb_lowest(themes))->idea, &laid);
        return themes;
    }
    return 0;
}

void kb_puzzle_write_reason(const kb_puzzle *puzzle, const kb_style *style, kb_text *out) {
    const kb_record *record = &puzzle->record;
    const telling t = {record->setup.game,
                       kb_record_turn(record),
                       &record->state,
                       puzzle->line,
                       puzzle->length,
                       style,
                       out};
    unsigned told = tell_idea(&t, puzzle, 0, 1, 0);
    int later = 1; // the first move that has not been spoken of
    if (t.game->cards) {
        kb_state after = record->state;
        kb_move answers[KB_MAX_MOVES];
        cards laid = cards_of(&t, &after, puzzle->line[0]);
        if (!told && laid.count)
            say(&t, KB_TR("Only %s wins."), &laid);
        progress end = end_of_round(&t);
        later =
            t.game->rules->turn(&end.state) == t.seat && !end.taken[!t.seat].count ? end.plies : 1;
        // Where the opponent has no choice, the idea has said how the round ends.
        if (t.game->rules->apply(&after, puzzle->line[0]) != KB_NOBODY &&
            (!told || t.game->rules->moves(&after, answers) > 1))
            tell_round(&t);
    } else if (!told) {
        tell_end(&t, KB_WIN);
    }
    tell_idea(&t, puzzle, later, puzzle->length, told);
    if (t.game->cards)
        tell_end(&t, KB_WIN);
}

// `t` has no line yet: it becomes the slip and the best play after it.
static void tell_fault(telling t, kb_solver *solver, kb_move slip, kb_value value) {
    kb_move line[KB_MAX_LINE + 1] = {slip};
    kb_state after = *t.start;
    int turn = t.game->rules->apply(&after, slip);
    t.line = line;
    t.length = 1 + kb_solve_line(solver, &after, line + 1);
    if (t.game->cards) {
        cards answer = t.length > 1 && turn != t.seat ? cards_of(&t, &after, line[1]) : (cards){0};
        progress end = end_of_round(&t);
        bool wins_lead = t.game->rules->turn(&end.state) == turn && !end.taken[t.seat].count &&
                         answer.count == end.last[!t.seat].count &&
                         memcmp(answer.faces, end.last[!t.seat].faces, (size_t)answer.count) == 0;
        if (answer.count && !wins_lead && !t.game->practice->leads(&after))
            say(&t, KB_TR("The opponent answers with %s."), &answer);
        tell_round(&t);
    }
    tell_end(&t, value);
}

bool kb_puzzle_judge(kb_judgement *judgement, const kb_puzzle *puzzle, const kb_record *attempt,
                     const kb_style *style, kb_error *error) {
    const kb_record *start = &puzzle->record;
    const kb_rules *rules = start->setup.game->rules;
    int seat = kb_record_turn(start), count = attempt->count - start->count, kept = 0;
    *judgement = (kb_judgement){.status = KB_PLAYING};
    kb_solver *solver = kb_solver_open(&start->setup, KB_PUZZLE_MEMORY, error);
    if (!solver)
        return false;
    kb_solver_begin(solver, &(kb_limits){.iterations = KB_PUZZLE_NODES, .threads = 1});
    kb_state state = start->state;
    for (int i = 0; i < count && judgement->status == KB_PLAYING; i++) {
        kb_state before = state;
        kb_move move = attempt->moves[start->count + i];
        rules->apply(&state, move);
        kept += kept == i && i < puzzle->length && move == puzzle->line[i];
        kb_value value = kept > i ? KB_WIN : kb_solve(solver, &state, seat);
        if (value == KB_LOSS || value == KB_DRAW) {
            judgement->status = KB_SLIPPED;
            tell_fault((telling){start->setup.game, seat, &before, .style = style,
                                 .out = &judgement->fault},
                       solver, move, value);
        }
    }
    if (judgement->status == KB_PLAYING && kb_record_turn(attempt) == KB_NOBODY)
        judgement->status = KB_SOLVED;
    if (kept == count) {
        judgement->length = puzzle->length - count;
        memcpy(judgement->line, puzzle->line + count, (size_t)judgement->length * sizeof(kb_move));
    } else {
        judgement->length = kb_solve_line(solver, &attempt->state, judgement->line);
    }
    kb_solver_close(solver);
    return !judgement->fault.failed || kb_no_memory(error);
}
