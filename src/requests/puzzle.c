// `puzzle`: a position in which exactly one move wins.
#include "table/puzzle.h"
#include "games/registry.h"
#include "requests/kind.h"

static bool read_difficulty(const kb_request *request, kb_difficulty *difficulty, kb_error *error) {
    const char *name = kb_difficulty_name(KB_MEDIUM);
    int number = 0;
    if (json_is_number(kb_request_field(request, "difficulty"))) {
        if (!kb_request_int(request, "difficulty", 1, KB_DIFFICULTIES, &number, error))
            return false;
        name = kb_difficulty_name((kb_difficulty)(number - 1));
    }
    return (number || kb_request_text(request, "difficulty", &name, error)) &&
           kb_read_difficulty(name, difficulty, error);
}

static bool answer(kb_request *request, kb_error *error) {
    const char *spec = NULL;
    uint64_t seed;
    kb_setup setup;
    kb_difficulty difficulty;
    kb_puzzle puzzle;
    if (!kb_request_text(request, "game", &spec, error) ||
        !kb_request_seed(request, &seed, error) || !read_difficulty(request, &difficulty, error) ||
        !kb_setup_from_spec(spec, &setup, error))
        return false;
    bool dealt = kb_puzzle_deal(&puzzle, &setup, seed, difficulty, error);
    request->record = puzzle.record;
    if (!dealt)
        return false;
    kb_reply_record(request, &request->record);
    kb_reply_set(request, request->reply, "turn", kb_json_seat(kb_record_turn(&request->record)));
    return true;
}

const kb_request_kind kb_puzzle_request = {"puzzle", {"game", "seed", "difficulty"}, answer};
