// `games`: the games, the house rules to offer for each, and the levels.
#include "requests/kind.h"

#include "games/registry.h"
#include "interface/display.h"
#include "table/puzzle.h"
#include <stdio.h>

static const struct {
    const char *name, *label;
} levels[] = {
    {"novice", KB_TR("Novice")},
    {"casual", KB_TR("Casual")},
    {"strong", KB_TR("Strong")},
    {"expert", KB_TR("Expert")},
};

static const kb_house_rule open_cards = {.option = "open", .label = KB_TR("Open cards")};

static json_t *named(const char *name, const char *label, kb_lang lang) {
    return json_pack("{ss ss}", "name", name, "label", kb_tr(lang, label));
}

static json_t *values_of(kb_request *request, const kb_option *option, const kb_house_rule *rule,
                         kb_lang lang) {
    char words[KB_OPTION_TEXT_SIZE], *rest = words;
    snprintf(words, sizeof words, "%s", option->words);
    json_t *values = json_array();
    for (int i = 0; rest; i++) {
        const char *word = kb_split(&rest, "|");
        bool labelled = i < KB_COUNT(rule->values) && rule->values[i];
        kb_reply_append(request, values, named(word, labelled ? rule->values[i] : word, lang));
    }
    return values;
}

static json_t *rule_of(kb_request *request, const kb_game *game, const kb_house_rule *rule,
                       kb_lang lang) {
    static const char *const types[] = {
        [KB_OPTION_INT] = "number",  [KB_OPTION_REAL] = "number", [KB_OPTION_CHOICE] = "choice",
        [KB_OPTION_FLAGS] = "flags", [KB_OPTION_LIST] = "list",   [KB_OPTION_TEXT] = "text",
    };
    const kb_option *option = game->options;
    while (strcmp(option->name, rule->option) != 0)
        option++;
    kb_text default_value = {0};
    kb_option_write(option, (const char *)&game->defaults + option->offset, &default_value);
    json_t *object = named(option->name, rule->label, lang);
    kb_reply_set(request, object, "type", json_string(types[option->kind]));
    kb_reply_set(request, object, "default", kb_json_text(&default_value));
    if (option->words) {
        kb_reply_set(request, object, "values", values_of(request, option, rule, lang));
    } else {
        kb_reply_set(request, object, "min", json_integer(option->min));
        kb_reply_set(request, object, "max", json_integer(option->max));
    }
    return object;
}

static json_t *game_of(kb_request *request, const kb_game *game, kb_lang lang) {
    const kb_display *display = game->display;
    json_t *options = json_array();
    if (game->cards)
        kb_reply_append(request, options, rule_of(request, game, &open_cards, lang));
    for (const kb_house_rule *rule = display->house_rules; rule && rule->option; rule++)
        kb_reply_append(request, options, rule_of(request, game, rule, lang));
    json_t *object = named(game->name, display->title ? display->title : game->name, lang);
    kb_reply_set(request, object, "seats", json_integer(game->defaults.seats));
    kb_reply_set(request, object, "cards", json_boolean(game->cards));
    kb_reply_set(request, object, "stakes", json_boolean(game->rules->has_stakes));
    kb_reply_set(request, object, "puzzles", json_boolean(kb_has_puzzles(game)));
    json_t *themes = json_array();
    for (int i = 0; kb_has_puzzles(game) && kb_theme_at(game, i); i++)
        kb_reply_append(request, themes,
                        named(kb_theme_at(game, i)->name, kb_theme_at(game, i)->label, lang));
    kb_reply_set(request, object, "themes", themes);
    kb_reply_set(request, object, "options", options);
    return object;
}

static bool answer(kb_request *request, kb_error *error) {
    json_t *games = json_array(), *offered = json_array();
    for (int i = 0; kb_game_at(i); i++)
        kb_reply_append(request, games, game_of(request, kb_game_at(i), error->lang));
    for (int i = 0; i < KB_COUNT(levels); i++)
        kb_reply_append(request, offered, named(levels[i].name, levels[i].label, error->lang));
    kb_reply_set(request, request->reply, "games", games);
    kb_reply_set(request, request->reply, "levels", offered);
    return true;
}

const kb_request_kind kb_games_request = {"games", {NULL}, answer};
