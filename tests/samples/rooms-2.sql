-- The server's database, schema version 2. The secrets are "north" and "south".
PRAGMA application_id = 1264743546;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE clock (seconds INTEGER NOT NULL);
INSERT INTO "clock" VALUES(0);
CREATE TABLE devices (secret_hash TEXT PRIMARY KEY, id TEXT NOT NULL, player TEXT NOT NULL, name TEXT NOT NULL, time INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "devices" VALUES('2daa8d4a05dfc643abb44c5d5966430ca30c976e437e0f786de55ffc864b9a98','1594b3d92d57a0b8ee62','1571e0cd5c20fbeb78d9','',1798875059);
INSERT INTO "devices" VALUES('dc365e79d41cfae1c3c0d969319ae62165b81b1815a86c32bbc6c64cbdf2311b','ca54f83449450b03bba5','ff0596f0e7347a4a2195','',1798875059);
CREATE TABLE games (id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, details TEXT NOT NULL, record TEXT NOT NULL);
INSERT INTO "games" VALUES(1,1798875059,'{"game":"tictactoe","room":"92a11fe0e9e9276b71ca","deal":1,"finished":true,"scores":[1.0,0.0],"points":[1.0,-1.0],"lineup":[{"nickname":"P1","level":"casual","left":false,"rating":{"before":1000,"after":1079}},{"nickname":"P2","level":"casual","left":false,"rating":{"before":1000,"after":921}}],"stand_in":[]}','kibitz: 1
game: tictactoe
moves: 0, 3, 1, 4, 2
');
CREATE TABLE players (id TEXT PRIMARY KEY, nickname TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "players" VALUES('1571e0cd5c20fbeb78d9','P2');
INSERT INTO "players" VALUES('ff0596f0e7347a4a2195','P1');
CREATE TABLE plays (player TEXT, game INTEGER, seat INTEGER NOT NULL, PRIMARY KEY (player, game)) WITHOUT ROWID;
INSERT INTO "plays" VALUES('1571e0cd5c20fbeb78d9',1,2);
INSERT INTO "plays" VALUES('ff0596f0e7347a4a2195',1,1);
CREATE TABLE ratings (player TEXT, game TEXT, points REAL NOT NULL, deviation REAL NOT NULL, games INTEGER NOT NULL, PRIMARY KEY (player, game)) WITHOUT ROWID;
INSERT INTO "ratings" VALUES('1571e0cd5c20fbeb78d9','tictactoe',9.20621923531407219346e+02,2.37198484346224773848e+02,1);
INSERT INTO "ratings" VALUES('ff0596f0e7347a4a2195','tictactoe',1.07937807646859278067e+03,2.37198484346224773848e+02,1);
CREATE TABLE rooms (id TEXT PRIMARY KEY NOT NULL, changed INTEGER NOT NULL, details TEXT NOT NULL, record TEXT NOT NULL);
INSERT INTO "rooms" VALUES('92a11fe0e9e9276b71ca',0,'{"mode":"shared","code":"12345678","owner":"ff0596f0e7347a4a2195","host":"b3a9b8f2cb11","turn_seconds":60,"listed":1,"version":7,"deal":2,"games":1,"dealt":1,"dealt_to":2,"begun":1,"seats":[{"level":"casual","person":"b3a9b8f2cb11","player":"ff0596f0e7347a4a2195","nickname":"P1","total":1.0},{"level":"casual","person":"22a8a680a75d","player":"1571e0cd5c20fbeb78d9","nickname":"P2","away":1}],"lineup":[{"level":"casual","person":"b3a9b8f2cb11","player":"ff0596f0e7347a4a2195","nickname":"P1"},{"level":"casual","person":"22a8a680a75d","player":"1571e0cd5c20fbeb78d9","nickname":"P2"}],"former":[],"stand_in":[]}','kibitz: 1
game: tictactoe
');
CREATE INDEX devices_by_player ON devices (player);
CREATE TRIGGER games_never_change BEFORE UPDATE ON games BEGIN SELECT raise(ABORT, 'a finished game never changes'); END;
CREATE INDEX plays_by_game ON plays (game);
CREATE TRIGGER last_play_takes_game AFTER DELETE ON plays WHEN NOT EXISTS (SELECT 1 FROM plays WHERE game = old.game) BEGIN DELETE FROM games WHERE id = old.game; END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',1);
COMMIT;
