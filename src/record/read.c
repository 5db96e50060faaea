#include "record/read.h"

#include "games/registry.h"
#include "record/lines.h"
#include <stdio.h>
#include <stdlib.h>

static const char *const common_keys[] = {"kibitz", "game", "seed", "moves", NULL};

static bool is_listed(const char *const *keys, const char *key) {
    for (; keys && *keys; keys++)
        if (strcmp(*keys, key) == 0)
            return true;
    return false;
}

static bool check_version(const kb_lines *lines, kb_error *error) {
    const kb_field *field = kb_lines_find(lines, "kibitz");
    uint64_t version;
    if (!field || (kb_read_number(field->value, &version) && version == KB_RECORD_VERSION))
        return true;
    kb_refuse(error, "this Kibitz reads records of version %d, not \"%.20s\"", KB_RECORD_VERSION,
              field->value);
    return kb_at_field(error, field);
}

static bool read_game(const kb_lines *lines, kb_setup *setup, kb_error *error) {
    const kb_field *field = kb_lines_find(lines, "game");
    if (!field)
        return kb_refuse(error, "the record has no line such as \"game: durak\"");
    return kb_setup_from_spec(field->value, setup, error) || kb_at_field(error, field);
}

// A line on top with no key is a title, unless it starts with a key that is then missing.
static bool check_titles(const kb_lines *lines, const char *const *keys, const kb_fields *fields,
                         kb_error *error) {
    bool seeded = kb_lines_find(lines, "seed");
    for (int i = 0; i < lines->count && !lines->items[i].value; i++) {
        const kb_field *title = &lines->items[i];
        char word[16];
        snprintf(word, sizeof word, "%.*s", (int)strcspn(title->key, " \t"), title->key);
        if (strcmp(word, "moves") == 0 || (strcmp(word, "seed") == 0 && !seeded) ||
            (is_listed(keys, word) && !kb_field_find(fields, word))) {
            kb_refuse(error, "\"%.40s\" is not of the form key: value", title->key);
            return kb_at(error, "line %d", title->line);
        }
    }
    return true;
}

static bool check_key(const kb_lines *lines, const kb_field *line, const kb_game *game,
                      kb_error *error) {
    if (!is_listed(common_keys, line->key) && !is_listed(game->notation->keys, line->key)) {
        kb_refuse(error, "unknown key \"%.40s\" in a record of %s", line->key, game->name);
        return kb_at(error, "line %d", line->line);
    }
    if (strcmp(line->key, "moves") != 0 && kb_lines_find(lines, line->key) != line) {
        kb_refuse(error, "%s is given twice", line->key);
        return kb_at(error, "line %d", line->line);
    }
    return true;
}

static bool gather_fields(const kb_lines *lines, const kb_game *game, kb_fields *fields,
                          kb_error *error) {
    const char *const *keys = game->notation->keys;
    fields->count = 0;
    for (const kb_field *line = lines->items; line < lines->items + lines->count; line++) {
        if (line->value && !check_key(lines, line, game, error))
            return false;
        if (line->value && is_listed(keys, line->key))
            fields->items[fields->count++] = *line;
    }
    return check_titles(lines, keys, fields, error);
}

// A game without cards takes a seed too, so that a program can treat all games alike.
static bool read_position(const kb_lines *lines, kb_setup *setup, kb_error *error) {
    const kb_game *game = setup->game;
    const kb_field *field = kb_lines_find(lines, "seed");
    bool dealt = field && *field->value;
    uint64_t seed = 0;
    kb_fields fields;
    if (!gather_fields(lines, game, &fields, error))
        return false;
    if (dealt && !kb_read_number(field->value, &seed)) {
        kb_refuse(error, "a seed is a whole number below 2^64, not \"%.40s\"", field->value);
        return kb_at_field(error, field);
    }
    if (!game->cards)
        return true;
    kb_rng rng = kb_rng_from(seed);
    if (dealt && !game->cards->deal(setup, &rng, error))
        return kb_at_field(error, field);
    return game->notation->read_setup(&fields, dealt, setup, error);
}

// Chinese lists have a comma of their own.
static void unify_commas(char *items) {
    static const char listing_comma[] = "、";
    for (char *at = items; (at = strstr(at, listing_comma));)
        memcpy(at, ",  ", sizeof listing_comma - 1);
}

static bool read_moves(kb_record *record, const kb_field *field, kb_error *error) {
    char *items = strdup(field->value);
    if (!items)
        return kb_no_memory(error);
    unify_commas(items);
    bool ok = true;
    for (char *rest = kb_unwrap_lists(items); ok && rest;) {
        const char *item = kb_split_item(&rest);
        ok = !*item || kb_record_append(record, item, &(kb_style){0}, error) ||
             kb_at(error, "line %d, move %d (%.40s)", field->line, record->count + 1, item);
    }
    free(items);
    return ok;
}

static bool read_lines(kb_record *record, const kb_lines *lines, kb_error *error) {
    kb_setup setup;
    if (!check_version(lines, error) || !read_game(lines, &setup, error) ||
        !read_position(lines, &setup, error))
        return false;
    if (!kb_record_begin(record, &setup, error))
        return kb_at_field(error, kb_lines_find(lines, "game"));
    for (const kb_field *line = lines->items; line < lines->items + lines->count; line++)
        if (line->value && strcmp(line->key, "moves") == 0 && !read_moves(record, line, error))
            return false;
    return true;
}

bool kb_record_read_lines(kb_record *record, const char *text, kb_error *error) {
    kb_lines lines;
    *record = (kb_record){0};
    bool ok = kb_lines_read(&lines, text, error) && read_lines(record, &lines, error);
    kb_lines_free(&lines);
    if (!ok)
        kb_record_free(record);
    return ok;
}
