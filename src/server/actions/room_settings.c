#include "server/actions/room_settings.h"

#include "games/registry.h"
#include "server/hub/levels.h"

bool kb_read_room_game(const kb_call *call, kb_stored_room *stored, kb_error *error) {
    const char *spec = NULL;
    kb_setup setup;
    kb_record record;
    if (!kb_request_text(&call->request, "game", &spec, error) ||
        !kb_setup_from_spec(spec, &setup, error) || !kb_secure_deal(&record, &setup, error))
        return false;
    kb_record_free(&stored->table.record);
    stored->table.record = record;
    return true;
}

static bool read_levels(const kb_call *call, kb_stored_room *stored, kb_error *error) {
    const json_t *level = kb_request_field(&call->request, "level");
    int seats = kb_stored_seat_count(stored);
    if (json_is_array(level) && json_array_size(level) != (size_t)seats)
        return kb_refuse(error, "a list in \"level\" must have all %d seats", seats);
    for (int i = 0; i < KB_MAX_SEATS; i++)
        if (!kb_read_level(json_is_array(level) ? json_array_get(level, (size_t)i) : level,
                           &stored->seats[i].level, error))
            return false;
    return true;
}

bool kb_read_room_settings(const kb_call *call, kb_stored_room *stored, kb_error *error) {
    const kb_request *request = &call->request;
    bool listed = stored->listed;
    if (!read_levels(call, stored, error) ||
        !kb_request_int(request, "pace", 0, KB_MAX_PACE, &stored->pace, error) ||
        !kb_request_int(request, "turn_seconds", 1, KB_MAX_TURN_SECONDS, &stored->turn_seconds,
                        error) ||
        !kb_request_int(request, "throw_seconds", 1, KB_MAX_THROW_SECONDS, &stored->throw_seconds,
                        error) ||
        !kb_request_flag(request, "listed", &listed, error))
        return false;
    stored->listed = listed;
    return !listed || stored->mode == KB_MODE_SHARED || kb_refuse(error, "this room is not shared");
}
