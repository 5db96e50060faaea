// A game's spec, and on the next line a bot's.
#include "bots/bot.h"
#include "check.h"
#include "games/registry.h"

#define LONGEST_GAME KB_MAX_RECORD_MOVES

static const kb_host host = {.threads = 1}; // it reads no file and starts no program

static void check_game(const kb_setup *setup) {
    kb_error error = {0};
    kb_text spec = {0};
    kb_setup again;
    kb_write_game_spec(setup, &spec);
    REQUIRE(kb_setup_from_spec(kb_text_string(&spec), &again, &error));
    REQUIRE(again.game == setup->game);
    REQUIRE(memcmp(&again.options, &setup->options, sizeof again.options) == 0);
    kb_text_free(&spec);

    kb_record record;
    kb_rng rng = kb_rng_from(1);
    if (accepted(kb_record_deal(&record, setup, 1, &error), &error)) {
        check_reads_back(&record);
        REQUIRE(setup->game->rules->playout(&record.state, &rng, LONGEST_GAME) == KB_NOBODY);
    }
    kb_record_free(&record);
}

static void check_bot(const char *spec, const kb_setup *setup) {
    kb_error error = {0};
    kb_bot *bot = kb_bot_open(spec, setup, &host, &error);
    if (!accepted(bot, &error))
        return;
    kb_text first = {0}, second = {0};
    kb_bot_write_spec(bot, &first);
    kb_bot_close(bot);
    bot = kb_bot_open(kb_text_string(&first), setup, &host, &error);
    REQUIRE(bot);
    kb_bot_write_spec(bot, &second);
    kb_bot_close(bot);
    require_same_text(first, second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size), *rest = text;
    kb_error error = {0};
    kb_setup setup;
    if (accepted(kb_setup_from_spec(kb_split(&rest, "\n"), &setup, &error), &error)) {
        if (rest)
            check_bot(rest, &setup);
        else
            check_game(&setup);
    }
    free(text);
    return 0;
}
