#include "cli/play/puzzle_progress.h"

#include "host/files.h"
#include <jansson.h>
#include <stdlib.h>
#include <unistd.h>

#define VERSION 1
#define MOST_SEEN 500
#define MOST_BYTES (1 << 20)
#define FIELDS "{sF sF si si si si so}"

// The file, opened at one game.
typedef struct {
    kb_text path;
    json_t *root, *games, *seen; // the last two belong to the first
    const char *game;
    kb_puzzle_progress progress;
} ledger;

static bool read_root(ledger *it, kb_error *error) {
    if (access(it->path.chars, F_OK) != 0) {
        it->root = json_pack("{si s{}}", "version", VERSION, "games");
        return it->root || kb_no_memory(error);
    }
    char *text = kb_read_text(it->path.chars, MOST_BYTES, error);
    bool read = text != NULL;
    it->root = read ? json_loads(text, 0, NULL) : NULL;
    free(text);
    return read;
}

static bool open_game(ledger *it) {
    kb_puzzle_progress read;
    int version;
    if (json_unpack(it->root, "{si so}", "version", &version, "games", &it->games) != 0 ||
        version != VERSION || !json_is_object(it->games))
        return false;
    json_t *own = json_object_get(it->games, it->game);
    if (!own)
        return true;
    if (json_unpack(own, FIELDS, "points", &read.rating.points, "deviation", &read.rating.deviation,
                    "tried", &read.tried, "solved", &read.solved, "streak", &read.streak, "best",
                    &read.best, "seen", &it->seen) != 0 ||
        !kb_is_rating(read.rating) || !json_is_array(it->seen))
        return false;
    it->progress = read;
    return true;
}

// Close it in any case.
static bool open_ledger(ledger *it, const kb_game *game, kb_error *error) {
    *it = (ledger){.game = game->name, .progress.rating = KB_NEW_RATING};
    if (!kb_data_folder(&it->path))
        return kb_refuse(error, "HOME is not set");
    kb_text_add(&it->path, "/puzzles.json");
    return (!it->path.failed || kb_no_memory(error)) && read_root(it, error) &&
           (open_game(it) ||
            kb_refuse(error, "%.200s is damaged, or from a later version", it->path.chars));
}

static void close_ledger(ledger *it) {
    json_decref(it->root);
    kb_text_free(&it->path);
}

static bool always(const void *context) {
    (void)context;
    return true;
}

// `hash` is added to those seen, unless it is negative.
static bool write_ledger(ledger *it, json_int_t hash, kb_error *error) {
    const kb_puzzle_progress *now = &it->progress;
    json_t *seen = it->seen ? json_incref(it->seen) : json_array();
    bool failed = hash >= 0 && json_array_append_new(seen, json_integer(hash)) != 0;
    while (json_array_size(seen) > MOST_SEEN)
        json_array_remove(seen, 0);
    json_t *own = json_pack("{sf sf si si si si so}", "points", now->rating.points, "deviation",
                            now->rating.deviation, "tried", now->tried, "solved", now->solved,
                            "streak", now->streak, "best", now->best, "seen", seen);
    failed |= json_object_set_new(it->games, it->game, own) != 0;
    char *text = failed ? NULL : json_dumps(it->root, JSON_REAL_PRECISION(8));
    bool ok = (text || kb_no_memory(error)) && kb_make_folders(it->path.chars, error) &&
              kb_write_guarded(it->path.chars, text, strlen(text),
                               &(kb_write_guard){.may_replace = always}, error);
    free(text);
    return ok;
}

bool kb_puzzles_read(const kb_game *game, kb_puzzle_progress *progress, kb_error *error) {
    ledger it;
    bool ok = open_ledger(&it, game, error);
    *progress = it.progress;
    close_ledger(&it);
    return ok;
}

static uint32_t hash_of(const kb_record *record) {
    kb_text text = {0};
    uint32_t hash = 0;
    kb_record_write(record, &text);
    for (size_t i = 0; i < text.length; i++)
        hash = 31 * hash + (unsigned char)text.chars[i];
    kb_text_free(&text);
    return hash;
}

bool kb_puzzles_see(const kb_puzzle *puzzle, bool *seen, kb_error *error) {
    ledger it;
    json_int_t hash = hash_of(&puzzle->record);
    bool ok = open_ledger(&it, puzzle->record.setup.game, error);
    *seen = false;
    for (size_t i = 0; ok && i < json_array_size(it.seen); i++)
        *seen |= json_integer_value(json_array_get(it.seen, i)) == hash;
    ok = ok && (*seen || write_ledger(&it, hash, error));
    close_ledger(&it);
    return ok;
}

bool kb_puzzles_count(const kb_puzzle *puzzle, bool solved, kb_puzzle_progress *before,
                      kb_puzzle_progress *after, kb_error *error) {
    ledger it;
    bool ok = open_ledger(&it, puzzle->record.setup.game, error);
    *before = it.progress;
    int streak = solved ? before->streak + 1 : 0;
    *after = it.progress = (kb_puzzle_progress){
        kb_rate_puzzle(before->rating, puzzle->rating, solved), before->tried + 1,
        before->solved + solved, streak, kb_max(before->best, streak)};
    ok = ok && write_ledger(&it, -1, error);
    close_ledger(&it);
    return ok;
}
