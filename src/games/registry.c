#include "games/registry.h"

// A line for each game's table, in the order in which users see them.
#define EACH_GAME(GAME)                                                                            \
    GAME(kb_durak)                                                                                 \
    GAME(kb_doudizhu)                                                                              \
    GAME(kb_tictactoe)                                                                             \
    GAME(kb_connect4)                                                                              \
    GAME(kb_nim)                                                                                   \
    GAME(kb_rps)

#define DECLARE(table) extern const kb_game table;
#define LIST(table) &(table),

EACH_GAME(DECLARE)
static const kb_game *const games[] = {EACH_GAME(LIST)};

const kb_game *kb_game_at(int index) {
    return index < KB_COUNT(games) ? games[index] : NULL;
}

static bool refuse_unknown(const char *spec, kb_error *error) {
    kb_text names = {0};
    for (int i = 0; kb_game_at(i); i++)
        kb_text_add(&names, "%s%s", i ? ", " : "", kb_game_at(i)->name);
    kb_refuse(error, "unknown game \"%.*s\"; there are: %s", kb_min((int)strcspn(spec, ":"), 40),
              spec, kb_text_string(&names));
    kb_text_free(&names);
    return false;
}

bool kb_setup_from_spec(const char *spec, kb_setup *setup, kb_error *error) {
    const kb_game *game;
    int index = 0;
    while ((game = kb_game_at(index)) && !kb_spec_is(spec, game->name))
        index++;
    if (!game)
        return refuse_unknown(spec, error);
    *setup = (kb_setup){.game = game, .options = game->defaults};
    return kb_spec_read(spec, game->options, &setup->options, error) &&
           (!game->settle_options || game->settle_options(&setup->options, error));
}

void kb_write_game_spec(const kb_setup *setup, kb_text *out) {
    const kb_game *game = setup->game;
    kb_spec_write(game->name, game->options, &setup->options, &game->defaults, out);
}
