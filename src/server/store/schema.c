#include "server/store/schema.h"

const char *const kb_migrations[KB_STORE_VERSION] = {
    "CREATE TABLE rooms (id TEXT PRIMARY KEY NOT NULL, changed INTEGER NOT NULL,"
    " details TEXT NOT NULL, record TEXT NOT NULL);",

    "CREATE TABLE clock (seconds INTEGER NOT NULL);"
    "INSERT INTO clock SELECT coalesce(max(changed), 0) FROM rooms;"
    "CREATE TABLE players (id TEXT PRIMARY KEY, nickname TEXT NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE devices (secret_hash TEXT PRIMARY KEY, id TEXT NOT NULL, player TEXT NOT NULL,"
    " name TEXT NOT NULL, time INTEGER NOT NULL) WITHOUT ROWID;"
    "CREATE INDEX devices_by_player ON devices (player);"
    "CREATE TABLE ratings (player TEXT, game TEXT, points REAL NOT NULL, deviation REAL NOT NULL,"
    " games INTEGER NOT NULL, PRIMARY KEY (player, game)) WITHOUT ROWID;"
    "CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL,"
    " details TEXT NOT NULL, record TEXT NOT NULL);"
    "CREATE TRIGGER games_never_change BEFORE UPDATE ON games"
    " BEGIN SELECT raise(ABORT, 'a finished game never changes'); END;"
    "CREATE TABLE plays (player TEXT, game INTEGER, seat INTEGER NOT NULL,"
    " PRIMARY KEY (player, game)) WITHOUT ROWID;"
    "CREATE INDEX plays_by_game ON plays (game);"
    "CREATE TRIGGER last_play_takes_game AFTER DELETE ON plays"
    " WHEN NOT EXISTS (SELECT 1 FROM plays WHERE game = old.game)"
    " BEGIN DELETE FROM games WHERE id = old.game; END;",
};
