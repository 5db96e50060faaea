#include "server/store/store.h"

#include <errno.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define APPLICATION_ID 0x4b62747a // "Kbtz"
#define QUOTE(word) #word
#define TEXT_OF(macro) QUOTE(macro)

static const char SCHEMA[] =
    "BEGIN;"
    "CREATE TABLE rooms (id TEXT PRIMARY KEY NOT NULL, changed INTEGER NOT NULL,"
    " details TEXT NOT NULL, record TEXT NOT NULL);"
    "PRAGMA application_id = " TEXT_OF(APPLICATION_ID) ";"
                                                       "PRAGMA user_version = " TEXT_OF(
                                                           KB_STORE_VERSION) ";"
                                                                             "COMMIT";

struct kb_store {
    sqlite3 *db;
    sqlite3_stmt *put, *remove;
    int status; // of the transaction so far
};

static int execute(const kb_store *store, const char *sql) {
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL);
}

static int prepare(const kb_store *store, const char *sql, sqlite3_stmt **statement) {
    return sqlite3_prepare_v2(store->db, sql, -1, statement, NULL);
}

static bool check(const kb_store *store, int status, kb_error *error) {
    if (status == SQLITE_BUSY)
        return kb_fail(error, "another server is using it; give this one its own --data");
    return status == SQLITE_OK || kb_fail(error, "%s", sqlite3_errmsg(store->db));
}

// Only reads, so that a database which is not ours stays as it is.
static bool check_version(const kb_store *store, bool *empty, kb_error *error) {
    sqlite3_stmt *query = NULL;
    bool ok = check(store,
                    prepare(store,
                            "SELECT application_id, user_version, (SELECT count(*) FROM "
                            "sqlite_schema) FROM pragma_application_id, pragma_user_version",
                            &query),
                    error);
    int status = ok ? sqlite3_step(query) : SQLITE_OK;
    ok = ok && (status == SQLITE_ROW || check(store, status, error));
    int application = sqlite3_column_int(query, 0), version = sqlite3_column_int(query, 1);
    *empty = !application && !version && !sqlite3_column_int(query, 2);
    sqlite3_finalize(query);
    if (!ok || *empty)
        return ok;
    if (application != APPLICATION_ID)
        return kb_fail(error, "it is another program's database");
    return version == KB_STORE_VERSION ||
           kb_fail(error,
                   "its schema has version %d, and this Kibitz reads version %d; upgrade Kibitz",
                   version, KB_STORE_VERSION);
}

static bool set_up(kb_store *store, const char *path, kb_error *error) {
    bool empty;
    return check(store, sqlite3_open(path, &store->db), error) &&
           // The lock is then held until the process ends, however it ends.
           check(store, execute(store, "PRAGMA locking_mode = EXCLUSIVE"), error) &&
           check_version(store, &empty, error) &&
           check(store,
                 execute(store, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                                "BEGIN EXCLUSIVE; COMMIT"),
                 error) &&
           (!empty || check(store, execute(store, SCHEMA), error)) &&
           check(store,
                 prepare(store,
                         "INSERT INTO rooms VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE "
                         "SET changed = ?2, details = ?3, record = ?4",
                         &store->put),
                 error) &&
           check(store, prepare(store, "DELETE FROM rooms WHERE id = ?1", &store->remove), error);
}

// Makes the folders on the way to a file. They are closed to other users: the file holds deals.
static bool make_folders(char *path, kb_error *error) {
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, S_IRWXU) != 0 && errno != EEXIST)
            return kb_refuse(error, "cannot make the folder %s: %s", path, strerror(errno));
        *slash = '/';
    }
    return true;
}

kb_store *kb_store_open(const char *folder, kb_error *error) {
    kb_store *store = calloc(1, sizeof *store);
    kb_text path = {0};
    // "./" keeps SQLite from reading a name such as "file:x" as a URI.
    if (folder)
        kb_text_add(&path, "%s%s/" KB_STORE_FILE, folder[0] == '/' ? "" : "./", folder);
    else
        kb_text_add(&path, ":memory:");
    bool ok = ((store && !path.failed) || kb_no_memory(error)) && make_folders(path.chars, error) &&
              (set_up(store, path.chars, error) || kb_at(error, "%s", path.chars));
    kb_text_free(&path);
    if (ok)
        return store;
    kb_store_close(store);
    return NULL;
}

void kb_store_close(kb_store *store) {
    if (!store)
        return;
    sqlite3_finalize(store->put);
    sqlite3_finalize(store->remove);
    sqlite3_close(store->db);
    free(store);
}

static const char *text_at(sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text ? text : "";
}

static bool read_row(sqlite3_stmt *row, kb_stored_room *stored) {
    kb_error error = {0};
    *stored = (kb_stored_room){.changed = sqlite3_column_int64(row, 1)};
    snprintf(stored->id, sizeof stored->id, "%s", text_at(row, 0));
    if (kb_stored_read(stored, text_at(row, 2), text_at(row, 3), &error))
        return true;
    fprintf(stderr, "kibitz: room %s is skipped: %s\n", stored->id, error.message);
    kb_stored_free(stored);
    return false;
}

bool kb_store_load(kb_store *store, bool (*take)(void *context, kb_stored_room *stored),
                   void *context, kb_error *error) {
    sqlite3_stmt *rows;
    if (!check(store, prepare(store, "SELECT id, changed, details, record FROM rooms", &rows),
               error))
        return false;
    int status;
    bool ok = true;
    while (ok && (status = sqlite3_step(rows)) == SQLITE_ROW) {
        kb_stored_room stored;
        ok = !read_row(rows, &stored) || take(context, &stored) || kb_no_memory(error);
    }
    ok =
        ok && (status == SQLITE_DONE || check(store, status, error) || kb_at(error, KB_STORE_FILE));
    sqlite3_finalize(rows);
    return ok;
}

void kb_store_begin(kb_store *store) {
    store->status = execute(store, "BEGIN");
}

// Nothing runs after a failure: SQLite may have rolled back, and would commit the rest one by one.
static void run(kb_store *store, sqlite3_stmt *statement, const char *id) {
    sqlite3_bind_text(statement, 1, id, -1, SQLITE_STATIC);
    if (store->status == SQLITE_OK) {
        sqlite3_step(statement);
        store->status = sqlite3_reset(statement);
    }
    sqlite3_clear_bindings(statement);
}

void kb_store_put(kb_store *store, const kb_stored_room *stored) {
    char *details = kb_stored_details(stored);
    kb_text record = {0};
    kb_record_write(&stored->table.record, &record);
    if (!details || record.failed)
        store->status = SQLITE_NOMEM;
    sqlite3_bind_int64(store->put, 2, stored->changed);
    sqlite3_bind_text(store->put, 3, details, -1, SQLITE_STATIC);
    sqlite3_bind_text(store->put, 4, record.chars, -1, SQLITE_STATIC);
    run(store, store->put, stored->id);
    kb_text_free(&record);
    free(details);
}

void kb_store_delete(kb_store *store, const char *id) {
    run(store, store->remove, id);
}

bool kb_store_end(kb_store *store, kb_error *error) {
    int status = store->status == SQLITE_OK ? execute(store, "COMMIT") : store->status;
    if (status == SQLITE_OK)
        return true;
    execute(store, "ROLLBACK");
    // Lets the next write reuse the log's own blocks, where the disk has no others.
    execute(store, "PRAGMA wal_checkpoint(RESTART)");
    return kb_fail(error, "%s", sqlite3_errstr(status));
}
