// All that kibitz.h has promised, as C++ sees it. A line may be added here, but never changed.
#include <cstdio>
#include <kibitz.h>

static_assert(KB_SUCCESS == 0 && KB_ERROR_INPUT == 1 && KB_ERROR_SYSTEM == 2, "codes are fixed");
static_assert(sizeof(kb_code) == sizeof(int), "other languages read a code as an int");

template <class type> using pointer = type *;
#define PROMISE(name, ...) pointer<__VA_ARGS__> promised_##name = name

PROMISE(kb_version, const char *());
PROMISE(kb_open, kb_engine *());
PROMISE(kb_close, void(kb_engine *));
PROMISE(kb_message, const char *(const kb_engine *));
PROMISE(kb_set_language, kb_code(kb_engine *, const char *));
PROMISE(kb_new_game, kb_code(kb_engine *, const char *, uint64_t));
PROMISE(kb_load_game, kb_code(kb_engine *, const char *));
PROMISE(kb_save_game, kb_code(kb_engine *, const char **));
PROMISE(kb_seat_view, kb_code(kb_engine *, int, const char **));
PROMISE(kb_seats, int(const kb_engine *));
PROMISE(kb_turn, int(const kb_engine *));
PROMISE(kb_legal_moves, kb_code(kb_engine *, const char *const **));
PROMISE(kb_play, kb_code(kb_engine *, const char *));
PROMISE(kb_score, kb_code(kb_engine *, int, double *, double *));
PROMISE(kb_bot_move, kb_code(kb_engine *, const char *, uint64_t, const char **));
PROMISE(kb_json_request, kb_code(kb_engine *, const char *, const char **));
PROMISE(kb_stop, void(kb_engine *));
PROMISE(kb_resume, void(kb_engine *));
PROMISE(kb_actors, unsigned(const kb_engine *));
PROMISE(kb_legal_moves_for, kb_code(kb_engine *, int, const char *const **));
PROMISE(kb_play_for, kb_code(kb_engine *, int, const char *));
PROMISE(kb_bot_move_for, kb_code(kb_engine *, int, const char *, uint64_t, const char **));

int main() {
    std::puts(promised_kb_version());
}
