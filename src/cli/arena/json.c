#include "cli/arena/json.h"

#include "arena/json.h"
#include "cli/arena/report.h"

static json_t *standings_json(const kb_arena *arena) {
    kb_standing standings[KB_MAX_ARENA_BOTS];
    kb_arena_standings(arena, standings);
    json_t *list = json_array();
    for (int i = 0; i < arena->spec_count; i++)
        json_array_append_new(
            list, json_pack("{so so}", "bot",
                            kb_json_words(kb_text_string(&arena->specs[standings[i].bot])), "score",
                            kb_json_finite(standings[i].score)));
    return list;
}

json_t *kb_arena_json(const kb_arena *arena) {
    json_t *object = kb_match_heading(&arena->match, arena->interrupted);
    if (arena->mode == KB_SINGLE_MATCH) {
        json_object_update_new(object, kb_match_json(&arena->match, &arena->pairings[0].tally));
        return object;
    }
    json_t *matches = json_array();
    for (int i = 0; i < arena->begun; i++) {
        json_t *match = kb_match_json(&arena->match, &arena->pairings[i].tally);
        if (arena->mode == KB_SWEEP)
            json_object_set_new(match, "value", kb_json_words(arena->values[i]));
        json_array_append_new(matches, match);
    }
    json_object_set_new(object, "matches", matches);
    if (arena->mode == KB_SWEEP)
        json_object_set_new(object, "sweep", kb_json_words(arena->swept));
    else
        json_object_set_new(object, "standings", standings_json(arena));
    return object;
}
