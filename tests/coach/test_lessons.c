// What the games see in a line, and whether findings hold in deals that they were not drawn from.
#include "coach/explanation.h"
#include "support/records.h"
#include <stdlib.h>

#define DURAK "game: durak; trump: H; turn: 1; "
#define DEALS 100

// Each bit of each event after a space, such as " beats_off picks_up=6S picks_up=7S".
static kb_text events_in(const char *text) {
    kb_record record = read_record(text), start;
    const kb_game *game = record.setup.game;
    assert_true(kb_record_copy(&start, &record, 0, &(kb_error){0}));
    kb_event events[KB_MAX_MOTIFS] = {0};
    game->lessons->observe(&(kb_sequel){&start.state, record.moves, record.count,
                                        kb_record_turn(&start), record.moves[0]},
                           events);
    kb_text out = {0};
    for (int i = 0; i < game->lessons->motif_count; i++) {
        const kb_motif *motif = &game->lessons->motifs[i];
        assert_in_range(events[i].plies, events[i].bits != 0, record.count);
        for (uint64_t bits = events[i].bits; bits;) {
            int bit = kb_pop_lowest(&bits);
            kb_text_add(&out, " %s%s", motif->kind, motif->detail == KB_NO_DETAIL ? "" : "=");
            if (motif->detail == KB_CARDS)
                game->notation->write_card(bit / game->lessons->copies, &(kb_style){0}, &out);
            else if (motif->detail != KB_NO_DETAIL)
                kb_text_add(&out, "%d", bit);
        }
    }
    kb_record_free(&start);
    kb_record_free(&record);
    return out;
}

static const struct {
    const char *record, *events;
} lines[] = {
    {DURAK "hand1: 6S KD; hand2: 7C 8C; moves: KD, take, done",
     " they_take leads_next gives_away=KD"},
    {DURAK "hand1: 6S 7D 8D; hand2: 6H 9C 10C; moves: 6S, 6H, done, 9C, take, done, 10C, take",
     " takes_next picks_up=9C draws_trump keeps_low=7D keeps_low=8D stranded=7D stranded=8D "
     "lost_soon=3 lost_soon=4"},
    {DURAK "hand1: 6S KD; hand2: 7S; moves: 6S, 7S",
     " they_go_out stranded=KD lost_soon=2 lost_soon=3 lost_soon=4"},
    {"game: durak; trump: H; hand1: 7S 7C 9C; hand2: 6D 8C; table: 6S; turn: 1; "
     "moves: 7S, 6D, take, done",
     " takes_anyway picks_up=6S picks_up=6D picks_up=7S picks_many=3 thrown_in"},
    {"game: durak; trump: H; hand1: 7S 7H; hand2: 9D 8C; table: 6S; turn: 1; moves: 7S, done",
     " beats_off leads_next"},
    {"game: durak; hand1: 6S 7S 8S 9S 10S 6H; hand2: AS 7H 8H 9C 10C JC; deck: 6C QH; turn: 1; "
     "moves: 6S, AS, done",
     " few_trumps=2 few_trumps=3 few_trumps=4 keeps_trump=6H stuck_with=7S stuck_with=8S "
     "stuck_with=9S stuck_with=10S their_trumps=2 their_trumps=3"},
    {"game: durak:players=4,teams=on; trump: H; turn: 1; hand1: 6S 7C; hand2: 9S 9D 8C 10C; "
     "hand3: 6D 7S; hand4: AS; moves: 6S, 9S, done, 6D, 9D, done, done, 10C, take",
     " they_unload=2 keeps_low=7C partner_takes partner_throws"},
    {"game: doudizhu; hand1: 34R; hand2: 55; hand3: 2; moves: 3, pass, 2",
     " out_at_once they_lead draws_top never_leads out_soon=2 out_soon=3 out_soon=4 stranded=4 "
     "unused=R"},
    {"game: doudizhu; hand1: 34A; hand2: 5; hand3: 667; landlord: 3; turn: 1; moves: 3, 5",
     " partner_leads partner_sheds partner_out"},
    {"game: doudizhu; hand1: 345555; hand2: 68; hand3: 79; moves: 3, 6, 9, 5555, pass, pass, 4",
     " you_lead they_shed=2 parts_with=5 parts_with=5 parts_with=5 parts_with=5 you_shed=2 "
     "you_shed=3 you_shed=4 you_shed=5 you_shed=6 bomb_wins"},
    {"game: doudizhu; hand1: 33455789TJQQKAA2R; hand2: 44455667789TTJQK2; "
     "hand3: 3668899TJJQKKA22B; kitty: 37A; moves: pass, pass, pass",
     ""},
};

static void a_line_has_its_events_and_no_others(void **state) {
    (void)state;
    for (size_t i = 0; i < KB_COUNT(lines); i++) {
        kb_text found = events_in(lines[i].record);
        assert_string_equal(kb_text_string(&found), lines[i].events);
        kb_text_free(&found);
    }
}

static kb_contrast *contrast_of(const kb_view *view, const kb_move *moves, kb_bot *bot,
                                uint64_t seed) {
    kb_contrast *contrast =
        kb_contrast_open(view, moves[0], moves[1], bot, &(kb_limits){0}, seed, &(kb_error){0});
    assert_non_null(contrast);
    kb_contrast_play(contrast, DEALS, 0);
    return contrast;
}

// Returns how many findings there were.
static int check_findings(const kb_view *view, kb_bot *bot) {
    const kb_game *game = view->seen.setup.game;
    kb_move moves[KB_MAX_MOVES];
    kb_advice advice;
    assert_true(kb_bot_advise(bot, view, &(kb_ask){.seed = 1}, &advice, &(kb_error){0}));
    moves[0] = advice.moves[advice.count - 1].move;
    moves[1] = advice.moves[0].move;
    kb_contrast *first = contrast_of(view, moves, bot, 1),
                *fresh = contrast_of(view, moves, bot, 2);
    kb_finding findings[KB_MAX_FINDINGS];
    int count = kb_find_differences(first, KB_GOAL_WIN, findings);
    for (const kb_finding *it = findings; it < findings + count; it++) {
        int holds[2] = {0}, gap = 0;
        for (int i = 0; i < DEALS; i++) {
            holds[KB_PLAYED] += kb_finding_holds(it, &fresh->deals[i].after[KB_PLAYED]);
            holds[KB_BETTER] += kb_finding_holds(it, &fresh->deals[i].after[KB_BETTER]);
            gap += kb_finding_sign(it, game, &fresh->deals[i]);
        }
        assert_true(gap > 0);
        // Four standard errors of a difference of independent counts; the deals are correlated.
        assert_true(abs(holds[KB_PLAYED] - it->deals[KB_PLAYED]) <= 28);
        assert_true(abs(holds[KB_BETTER] - it->deals[KB_BETTER]) <= 28);
    }
    kb_contrast_close(first);
    kb_contrast_close(fresh);
    return count;
}

static void findings_hold_in_fresh_deals(void **state) {
    (void)state;
    static const char *const specs[] = {"durak", "durak:players=4,teams=on,transfer=on,cards=24",
                                        "doudizhu:bidding=off", "doudizhu:duel=on,allpass=first"};
    int found = 0;
    for (int i = 0; i < REPEATS(12); i++) {
        kb_record record = deal_record(specs[i % KB_COUNT(specs)], (uint64_t)i);
        kb_rng rng = kb_rng_from((uint64_t)i);
        play_randomly(&record, &rng, 4 + 2 * i);
        kb_bot *bot =
            kb_bot_open("expert:iterations=20", &record.setup, &(kb_host){0}, &(kb_error){0});
        kb_view view = view_of(&record, kb_record_turn(&record));
        found += check_findings(&view, bot);
        kb_view_free(&view);
        kb_bot_close(bot);
        kb_record_free(&record);
    }
    assert_true(found >= REPEATS(12) / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_line_has_its_events_and_no_others),
                                       cmocka_unit_test(findings_hold_in_fresh_deals)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
