// The lines that Botzone sends to a bot.
#include "check.h"
#include "cli/botzone/player.h"
#include "record/logs.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = text_of(data, size);
    kb_botzone_player player = {.spec = "random", .responder.seed = size};
    kb_error error = {0};
    for (char *rest = text; rest;) {
        if (!accepted(kb_botzone_answer(&player, kb_split(&rest, "\n"), &error), &error))
            break;
        // The response is a legal move, of cards that the bot still held.
        kb_record record;
        REQUIRE(kb_record_of_log(&record, player.input, &error));
        kb_record_free(&record);
    }
    kb_botzone_player_free(&player);
    free(text);
    return 0;
}
