#include "games/registry.h"

#include "interface/display.h"
#include <stdlib.h>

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
        kb_text_add(&names, "%s%s", i ? kb_tr(error->lang, ", ") : "", kb_game_at(i)->name);
    kb_refuse(error, "unknown game \"%.*s\"; there are: %s", kb_min((int)strcspn(spec, ":"), 40),
              spec, kb_text_string(&names));
    kb_text_free(&names);
    return false;
}

// Whether the folded spec starts with that name. Spaces and hyphens count for nothing.
static bool starts_with_name(const char *spec, const char *name) {
    char *folded = kb_fold(name, &(kb_error){0});
    if (!folded)
        return false;
    const char *rest = folded;
    for (;; spec++, rest++) {
        spec += strspn(spec, " \t-");
        rest += strspn(rest, " -");
        if (!*rest || *spec != *rest)
            break;
    }
    bool same = !*rest && (!*spec || *spec == ':');
    free(folded);
    return same;
}

// A game also goes by its name and its title in each language.
static bool is_named(const kb_game *game, const char *spec) {
    const char *title = game->display->title ? game->display->title : game->name;
    for (int lang = KB_ENGLISH; lang <= KB_CHINESE; lang++)
        if (starts_with_name(spec, kb_tr((kb_lang)lang, game->name)) ||
            starts_with_name(spec, kb_tr((kb_lang)lang, title)))
            return true;
    return game == &kb_doudizhu && starts_with_name(spec, "鬥地主"); // in traditional characters
}

static const kb_game *find_game(const char *spec) {
    for (int i = 0; i < KB_COUNT(games); i++) // the usual case, which needs no folding
        if (kb_spec_is(spec, games[i]->name))
            return games[i];
    for (int i = 0; i < KB_COUNT(games); i++)
        if (is_named(games[i], spec))
            return games[i];
    return NULL;
}

static bool read_spec(const char *spec, kb_setup *setup, kb_error *error) {
    const kb_game *game = find_game(spec);
    if (!game)
        return refuse_unknown(spec, error);
    *setup = (kb_setup){.game = game, .options = game->defaults};
    return kb_spec_read(spec, game->options, &setup->options, error) &&
           (!game->settle_options || game->settle_options(&setup->options, error));
}

bool kb_setup_from_spec(const char *spec, kb_setup *setup, kb_error *error) {
    char *folded = kb_fold(spec, error);
    bool ok = folded && read_spec(folded, setup, error);
    free(folded);
    return ok;
}

void kb_write_game_spec(const kb_setup *setup, kb_text *out) {
    const kb_game *game = setup->game;
    kb_spec_write(game->name, game->options, &setup->options, &game->defaults, out);
}
