// A stored room and a conversation with the server that opens it. The first line is the database's
// version and the room's details, and the second its record.
#include "check.h"
#include "conversation.h"
#include "server/store/room_details.h"
#include "server/store/schema.h"
#include "server/store/store.h"
#include <sqlite3.h>
#include <stdio.h>
#include <unistd.h>

static void execute(sqlite3 *db, char *sql) {
    REQUIRE(sqlite3_exec(db, sql, NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_free(sql);
}

static void write_database(const char *path, int version, const char *details, const char *record) {
    sqlite3 *db;
    REQUIRE(sqlite3_open(path, &db) == SQLITE_OK);
    execute(db, sqlite3_mprintf("PRAGMA synchronous = OFF; BEGIN; PRAGMA application_id = %d;"
                                "PRAGMA user_version = %d",
                                KB_APPLICATION_ID, version));
    for (int i = 0; i < version; i++)
        execute(db, sqlite3_mprintf("%s", kb_migrations[i]));
    execute(db, sqlite3_mprintf("INSERT INTO rooms VALUES ('aaaaaaaaaaaaaaaaaaaa', 0, %Q, %Q);"
                                "COMMIT",
                                details, record));
    sqlite3_close(db);
}

// Whatever the server has written, it must read again.
static bool check_room(void *given, const char *const *columns) {
    kb_stored_room stored = {0};
    REQUIRE(strcmp(columns[0], given) == 0 ||
            kb_details_read(&stored, columns[0], columns[1], &(kb_error){0}));
    kb_stored_free(&stored);
    return true;
}

static void check_database(const char *folder, char *given) {
    kb_error error = {0};
    kb_store *store = kb_store_open(folder, &error);
    REQUIRE(store);
    REQUIRE(kb_store_scan(store, "SELECT details, record FROM rooms", check_room, given, &error));
    kb_store_close(store);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char folder[] = "/tmp/kibitz-fuzz-XXXXXX", path[sizeof folder + sizeof KB_STORE_FILE];
    char *text = text_of(data, size), *rest = text, *first = kb_split(&rest, "\n");
    int version = *first - '0';
    if (rest && version >= 1 && version <= KB_STORE_VERSION) {
        REQUIRE(mkdtemp(folder));
        snprintf(path, sizeof path, "%s/" KB_STORE_FILE, folder);
        write_database(path, version, first + 1, kb_split(&rest, "\n"));
        converse(folder, rest);
        check_database(folder, first + 1);
        REQUIRE(unlink(path) == 0 && rmdir(folder) == 0);
    }
    free(text);
    return 0;
}
