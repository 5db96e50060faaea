#include "server/hub/levels.h"

#include "server/store/stored_room.h"

bool kb_read_level(const json_t *name, int *level, kb_error *error) {
    if (!name || json_is_null(name))
        return true;
    *level = kb_find_word(kb_level_words, json_string_value(name));
    return *level >= 0 || kb_refuse(error, "\"level\" must be novice, casual, strong or expert");
}

bool kb_level_is_slow(int level) {
    return level == KB_EXPERT_LEVEL;
}

const char *kb_level_spec(int level) {
    return kb_level_is_slow(level) ? "expert:memory=16,threads=1" : kb_level_words[level];
}
