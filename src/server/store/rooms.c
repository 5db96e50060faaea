#include "server/store/rooms.h"

#include "requests/kind.h"
#include "server/store/room_details.h"
#include <stdlib.h>

typedef struct {
    bool (*take)(void *context, kb_stored_room *stored);
    void *context;
} loader;

static bool read_room(void *context, const char *const *columns) {
    const loader *own = context;
    kb_error error = {0};
    kb_stored_room stored = {.changed = strtoll(columns[1], NULL, 10)};
    KB_SET_TEXT(stored.id, columns[0]);
    if (kb_details_read(&stored, columns[2], columns[3], &error))
        return own->take(own->context, &stored);
    fprintf(stderr, "kibitz: room %s is skipped: %s\n", stored.id, error.message);
    kb_stored_free(&stored);
    return true;
}

bool kb_rooms_load(kb_store *store, bool (*take)(void *context, kb_stored_room *stored),
                   void *context, kb_error *error) {
    return kb_store_scan(store, "SELECT id, changed, details, record FROM rooms", read_room,
                         &(loader){take, context}, error);
}

static bool read_clock(void *seconds, const char *const *columns) {
    *(int64_t *)seconds = strtoll(columns[0], NULL, 10);
    return true;
}

bool kb_rooms_load_clock(kb_store *store, int64_t *seconds, kb_error *error) {
    return kb_store_scan(store, "SELECT seconds FROM clock", read_clock, seconds, error);
}

static void run_and_free(kb_store *store, const char *sql, json_t *values) {
    kb_store_run(store, sql, values);
    json_decref(values);
}

void kb_rooms_put(kb_store *store, const kb_stored_room *stored) {
    char *details = kb_details_write(stored);
    run_and_free(store,
                 "INSERT INTO rooms VALUES (:id, :changed, :details, :record) ON CONFLICT DO UPDATE"
                 " SET changed = :changed, details = :details, record = :record",
                 json_pack("{ss sI ss so}", "id", stored->id, "changed",
                           (json_int_t)stored->changed, "details", details, "record",
                           kb_json_record(&stored->table.record)));
    free(details);
}

void kb_rooms_delete(kb_store *store, const char *id) {
    run_and_free(store, "DELETE FROM rooms WHERE id = :id", json_pack("{ss}", "id", id));
}

void kb_rooms_put_clock(kb_store *store, int64_t seconds) {
    run_and_free(store, "UPDATE clock SET seconds = :now WHERE seconds != :now",
                 json_pack("{sI}", "now", (json_int_t)seconds));
}
