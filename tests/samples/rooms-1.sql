-- The server's database, schema version 1. The tokens are "north" and "guest".
PRAGMA application_id = 1264743546;
PRAGMA user_version = 1;
CREATE TABLE rooms (id TEXT PRIMARY KEY NOT NULL, changed INTEGER NOT NULL, details TEXT NOT NULL, record TEXT NOT NULL);
INSERT INTO rooms VALUES ('aaaaaaaaaaaaaaaaaaaa', 1798200000,
'{"mode":"shared","pace":500,"turn_seconds":90,"version":95,"deal":2,"dealt_to":2,"games":1,"seats":[
{"token_hash":"dc365e79d41cfae1c3c0d969319ae62165b81b1815a86c32bbc6c64cbdf2311b","nickname":"North","level":"casual","total":1.0},
{"token_hash":"","nickname":"","level":"expert","total":0.0},
{"token_hash":"84983c60f7daadc1cb8698621f802c0d9f9a3c3c295c810748fb048115c186ec","nickname":"Гость","level":"novice","total":1.0}]}',
'kibitz: 1
game: durak:players=3
hand1: 6S 8D 9D JC KH AH
hand2: 7S 8S 10D QC KC 7H
hand3: 6D 7C 9S JD AS 8H
deck: 10S JS QS KS 6H 9H 10H JH 7D QD KD AD 6C 8C 9C 10C AC QH
turn: 1
moves: 6S, 7S
');
INSERT INTO rooms VALUES ('bbbbbbbbbbbbbbbbbbbb', 1798200000,
'{"mode":"private","pace":800,"turn_seconds":60,"version":6,"deal":1,"dealt_to":1,"games":0,"seats":[
{"token_hash":"dc365e79d41cfae1c3c0d969319ae62165b81b1815a86c32bbc6c64cbdf2311b","nickname":"","level":"casual","total":0.0},
{"token_hash":"","nickname":"","level":"casual","total":0.0}]}',
'kibitz: 1
game: tictactoe
moves: 0, 3, 1, 4, 2
');
INSERT INTO rooms VALUES ('cccccccccccccccccccc', 1798200000,
'{"mode":"shared","pace":800,"turn_seconds":60,"version":0,"deal":0,"dealt_to":0,"games":0,"seats":[
{"token_hash":"84983c60f7daadc1cb8698621f802c0d9f9a3c3c295c810748fb048115c186ec","nickname":"Guest","level":"strong","total":0.0},
{"token_hash":"","nickname":"","level":"strong","total":0.0}]}',
'kibitz: 1
game: nim
');
