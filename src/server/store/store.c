#include "server/store/store.h"

#include "base/text.h"
#include "host/files.h"
#include "server/store/schema.h"
#include <errno.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MAX_STATEMENTS 32
#define MAX_COLUMNS 4

struct kb_store {
    sqlite3 *db;
    struct {
        const char *sql;
        sqlite3_stmt *prepared;
    } statements[MAX_STATEMENTS];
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
static bool check_version(const kb_store *store, int *version, kb_error *error) {
    sqlite3_stmt *query = NULL;
    bool ok = check(store,
                    prepare(store,
                            "SELECT application_id, user_version, (SELECT count(*) FROM "
                            "sqlite_schema) FROM pragma_application_id, pragma_user_version",
                            &query),
                    error);
    int status = ok ? sqlite3_step(query) : SQLITE_OK;
    ok = ok && (status == SQLITE_ROW || check(store, status, error));
    int application = sqlite3_column_int(query, 0);
    *version = sqlite3_column_int(query, 1);
    bool empty = !application && !*version && !sqlite3_column_int(query, 2);
    sqlite3_finalize(query);
    if (!ok || empty)
        return ok;
    if (application != KB_APPLICATION_ID)
        return kb_fail(error, "it is another program's database");
    return (*version > 0 && *version <= KB_STORE_VERSION) ||
           kb_fail(error,
                   "its schema has version %d, and this Kibitz reads version %d; upgrade Kibitz",
                   *version, KB_STORE_VERSION);
}

// In one transaction, so that a crash leaves the old version whole.
static bool migrate(const kb_store *store, int version, kb_error *error) {
    char last[100];
    snprintf(last, sizeof last, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
             KB_APPLICATION_ID, KB_STORE_VERSION);
    bool ok = check(store, execute(store, "BEGIN"), error);
    for (; ok && version < KB_STORE_VERSION; version++)
        ok = check(store, execute(store, kb_migrations[version]), error);
    return ok && check(store, execute(store, last), error);
}

// SQLite would open such a file, and later call it a disk I/O error.
static bool check_writable(const char *path, kb_error *error) {
    return access(path, W_OK) == 0 || errno == ENOENT ||
           kb_fail(error,
                   "%s is read-only to this user (%s); allow writing, or give another --data", path,
                   strerror(errno));
}

static bool set_up(kb_store *store, const char *path, kb_error *error) {
    int version;
    return check(store, sqlite3_open(path, &store->db), error) &&
           // The lock is then held until the process ends, however it ends.
           check(store, execute(store, "PRAGMA locking_mode = EXCLUSIVE"), error) &&
           check_version(store, &version, error) &&
           check(store,
                 execute(store, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                                "BEGIN EXCLUSIVE; COMMIT"),
                 error) &&
           (version == KB_STORE_VERSION || migrate(store, version, error));
}

kb_store *kb_store_open(const char *folder, kb_error *error) {
    kb_store *store = calloc(1, sizeof *store);
    kb_text path = {0};
    // "./" keeps SQLite from reading a name such as "file:x" as a URI.
    if (folder)
        kb_text_add(&path, "%s%s/" KB_STORE_FILE, folder[0] == '/' ? "" : "./", folder);
    else
        kb_text_add(&path, ":memory:");
    bool ok = ((store && !path.failed) || kb_no_memory(error)) &&
              kb_make_folders(path.chars, error) &&
              (!folder || (check_writable(folder, error) && check_writable(path.chars, error))) &&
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
    for (int i = 0; i < MAX_STATEMENTS; i++)
        sqlite3_finalize(store->statements[i].prepared);
    sqlite3_close(store->db);
    free(store);
}

bool kb_store_scan(kb_store *store, const char *sql,
                   bool (*take)(void *context, const char *const *columns), void *context,
                   kb_error *error) {
    sqlite3_stmt *rows;
    if (!check(store, prepare(store, sql, &rows), error))
        return false;
    int status;
    bool ok = true;
    while (ok && (status = sqlite3_step(rows)) == SQLITE_ROW) {
        const char *columns[MAX_COLUMNS];
        for (int i = 0; i < MAX_COLUMNS && i < sqlite3_column_count(rows); i++) {
            const char *text = (const char *)sqlite3_column_text(rows, i);
            columns[i] = text ? text : "";
        }
        ok = take(context, columns) || kb_no_memory(error);
    }
    ok =
        ok && (status == SQLITE_DONE || check(store, status, error) || kb_at(error, KB_STORE_FILE));
    sqlite3_finalize(rows);
    return ok;
}

void kb_store_begin(kb_store *store) {
    store->status = execute(store, "BEGIN");
}

void kb_store_require(kb_store *store, bool made) {
    if (!made)
        store->status = SQLITE_NOMEM;
}

// NULL after a failure. Nothing runs then: SQLite may have rolled back, and would commit the rest
// one by one.
static sqlite3_stmt *statement_for(kb_store *store, const char *sql) {
    for (int i = 0; store->status == SQLITE_OK && i < MAX_STATEMENTS; i++) {
        if (!store->statements[i].prepared) {
            store->statements[i].sql = sql;
            store->status = prepare(store, sql, &store->statements[i].prepared);
        }
        if (store->statements[i].sql == sql)
            return store->statements[i].prepared;
    }
    kb_store_require(store, store->status != SQLITE_OK);
    return NULL;
}

static void bind_all(sqlite3_stmt *statement, const json_t *values) {
    for (int i = 1; i <= sqlite3_bind_parameter_count(statement); i++) {
        const json_t *value =
            json_object_get(values, sqlite3_bind_parameter_name(statement, i) + 1);
        if (json_is_string(value))
            sqlite3_bind_text(statement, i, json_string_value(value), -1, SQLITE_STATIC);
        else if (json_is_integer(value))
            sqlite3_bind_int64(statement, i, json_integer_value(value));
        else if (json_is_real(value))
            sqlite3_bind_double(statement, i, json_real_value(value));
    }
}

json_t *kb_store_rows(kb_store *store, const char *sql, const json_t *values) {
    json_t *rows = json_array();
    kb_store_require(store, rows && values);
    sqlite3_stmt *statement = statement_for(store, sql);
    if (!statement)
        return rows;
    bind_all(statement, values);
    bool whole = true;
    while (whole && sqlite3_step(statement) == SQLITE_ROW) {
        const char *text = (const char *)sqlite3_column_text(statement, 0);
        whole = json_array_append_new(rows, json_loads(text, JSON_DECODE_ANY, NULL)) == 0;
    }
    store->status = sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    kb_store_require(store, whole);
    return rows;
}

json_t *kb_store_row(kb_store *store, const char *sql, const json_t *values) {
    json_t *rows = kb_store_rows(store, sql, values), *row = json_incref(json_array_get(rows, 0));
    json_decref(rows);
    return row;
}

bool kb_store_run(kb_store *store, const char *sql, const json_t *values) {
    json_decref(kb_store_rows(store, sql, values));
    return store->status == SQLITE_OK && sqlite3_changes(store->db) > 0;
}

// Writes to a file that has been removed succeed, and are lost when the server stops.
static bool would_be_lost(const kb_store *store) {
    const char *path = sqlite3_db_filename(store->db, "main");
    int moved = 0;
    if (!*path || sqlite3_txn_state(store->db, NULL) != SQLITE_TXN_WRITE)
        return false;
    sqlite3_file_control(store->db, "main", SQLITE_FCNTL_HAS_MOVED, &moved);
    return moved || access(sqlite3_filename_wal(path), F_OK) != 0;
}

bool kb_store_end(kb_store *store, kb_error *error) {
    if (would_be_lost(store)) {
        execute(store, "ROLLBACK");
        return kb_fail(error, "its files have been moved or removed; put them back, or restart");
    }
    int status = store->status == SQLITE_OK ? execute(store, "COMMIT") : store->status;
    if (status == SQLITE_OK)
        return true;
    execute(store, "ROLLBACK");
    // Lets the next write reuse the log's own blocks, where the disk has no others.
    execute(store, "PRAGMA wal_checkpoint(RESTART)");
    return kb_fail(error, "%s", sqlite3_errstr(status));
}
