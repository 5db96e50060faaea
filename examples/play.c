// Bots play a game: `play [GAME [BOT]]`.  cc play.c $(pkg-config --cflags --libs kibitz) -o play
#include <kibitz.h>
#include <stdio.h>
#include <stdlib.h>

static void check(kb_engine *engine, kb_code code) {
    if (code != KB_SUCCESS) {
        fprintf(stderr, "play: %s\n", kb_message(engine));
        exit(1);
    }
}

int main(int argc, char **argv) {
    kb_engine *engine = kb_open();
    if (!engine)
        return 1;
    check(engine, kb_new_game(engine, argc > 1 ? argv[1] : "durak", 7));
    while (kb_turn(engine)) {
        const char *move;
        check(engine, kb_bot_move(engine, argc > 2 ? argv[2] : "strong", 1, &move));
        printf("seat %d: %s\n", kb_turn(engine), move);
        check(engine, kb_play(engine, move));
    }
    for (int seat = 1; seat <= kb_seats(engine); seat++) {
        double score;
        check(engine, kb_score(engine, seat, &score, NULL));
        printf("seat %d scores %g\n", seat, score);
    }
    kb_close(engine);
}
