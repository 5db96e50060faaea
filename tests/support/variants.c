#include "support/variants.h"

#define LONGEST_GAME 5000 // moves

const char *const variants[] = {
    "durak",
    "durak:open=on",
    "durak:simple=on",
    "durak:simple=on,cards=24,open=on",
    "durak:transfer=on",
    "durak:transfer=later,players=3",
    "durak:cards=24,players=4",
    "durak:cards=52,limit=8,first_limit=6",
    "durak:limit=1",
    "durak:limit=3,first_limit=2,transfer=on,players=3,open=on",
    "durak:players=5,throw=neighbours",
    "durak:players=6",
    "durak:players=6,cards=52,transfer=on,throw=neighbours",
    "durak:order=free,cards=24,transfer=on,show=on,draws=off,lead=after",
    "durak:order=free,players=3,throw=leader,redeal=on",
    "durak:order=free,players=4,teams=on,cards=24,open=on",
    "durak:order=free,players=4,teams=on,transfer=on,show=on",
    "durak:players=6,teams=on,throw=neighbours,draws=off,lead=against",
    "doudizhu",
    "doudizhu:open=on",
    "doudizhu:bidding=off,spring=off",
    "doudizhu:bidding=rob",
    "doudizhu:ban=trio-solo+four-pairs",
    "doudizhu:ban=trio-pair+four-solos,bidding=off,open=on",
    "doudizhu:kickers=any",
    "doudizhu:bidding=once,allpass=first,double=redouble,cap=12",
    "doudizhu:bidding=off,double=super,show=on,shuffle=clumped,kickers=any",
    "doudizhu:show=on,bidding=rob,double=on; seed: 3; shown2: 5",
    "doudizhu:wild=on",
    "doudizhu:wild=on,open=on,kickers=any,ban=four-pairs",
    "doudizhu:duel=on",
    "doudizhu:duel=on,wild=on,shuffle=clumped,double=on,show=on",
    "doudizhu:players=2; hand1: RAQQJJT999844; hand2: B22AAT886633",
    "tictactoe",
    "tictactoe:open=on",
    "connect4",
    "connect4:open=on",
    "nim",
    "nim:misere=on,open=on",
    "nim:heaps=100-1-20-3-40-5-60-7",
    "rps",
    "rps:open=on",
    NULL,
};

static kb_text position; // the one being checked

static kb_record start_game(const char *variant, int seed) {
    if (!strchr(variant, ';'))
        return deal_record(variant, (uint64_t)seed);
    kb_text text = {0};
    kb_text_add(&text, "game: %s", variant);
    kb_record record = read_record(kb_text_string(&text));
    kb_text_free(&text);
    return record;
}

void check_positions(int games, int every, void (*check)(const kb_record *record, kb_rng *rng)) {
    kb_rng rng = kb_rng_from(1);
    for (const char *const *variant = variants; *variant; variant++) {
        for (int seed = 0; seed < games; seed++) {
            kb_record record = start_game(*variant, seed);
            for (bool over = false; !over; play_randomly(&record, &rng, 1)) {
                over = kb_record_turn(&record) == KB_NOBODY;
                // A game's first moves are unlike the rest, and some games have no others.
                if (over || record.count < 2 || kb_rng_below(&rng, every) == 0) {
                    kb_text_clear(&position);
                    kb_record_write(&record, &position);
                    check(&record, &rng);
                }
                assert_true(record.count < LONGEST_GAME);
            }
            kb_record_free(&record);
        }
    }
    kb_text_free(&position);
}

int report_position(void **state) {
    (void)state;
    if (position.length)
        print_error("At this position:\n%s\n", kb_text_string(&position));
    kb_text_free(&position);
    return 0;
}

kb_record shuffle_unseen(const kb_record *record, int seat, kb_rng *rng) {
    kb_view view = view_of(record, seat);
    kb_world world;
    kb_view_sample(&view, rng, &world);
    kb_error error = {0};
    kb_record other;
    bool ok = kb_record_begin(&other, &world.setup, &error);
    for (int i = 0; ok && i < view.seen.count; i++) {
        if (view.seen.moves[i] == KB_UNSEEN_MOVE)
            play_randomly(&other, rng, 1);
        else
            ok = kb_record_play(&other, view.seen.moves[i], &(kb_style){0}, &error);
    }
    if (!ok)
        fail_msg("a world sampled for seat %d does not replay: %s", seat + 1, error.message);
    kb_view_free(&view);
    return other;
}
