BEGIN TRANSACTION;
CREATE TABLE erased (
    id_hash TEXT PRIMARY KEY,  -- SHA-256 of the game's id, in hex
    wiped   INTEGER NOT NULL   -- 0 until the file's free space has been cleared of the game too
) WITHOUT ROWID;
INSERT INTO "erased" VALUES('70824ac0294d21408b84c25f3a8151c13a1bafd59cade4e849bb663b8866e37f',1);
CREATE TABLE games (
    number     INTEGER PRIMARY KEY,
    id         TEXT NOT NULL UNIQUE,
    kind       TEXT NOT NULL,
    players    TEXT NOT NULL,  -- JSON
    options    TEXT NOT NULL,  -- JSON
    started_at TEXT NOT NULL,
    played_at  TEXT NOT NULL,
    ended_at   TEXT,
    deleted_at TEXT,
    rematch    TEXT REFERENCES games (id),
    version    INTEGER NOT NULL DEFAULT 1  -- rises with every change; phones poll it
, held TEXT, log_id INTEGER NOT NULL DEFAULT 0);
INSERT INTO "games" VALUES(1,'frozen-luminos-game','luminos','["Vic","Uta"]','{}','2026-12-25T16:40:18.218996+00:00','2026-12-25T16:40:18.402971+00:00','2026-12-25T16:40:18.402971+00:00',NULL,'frozen-luminos-rematch',14,NULL,14);
INSERT INTO "games" VALUES(2,'frozen-luminos-rematch','luminos','["Vic","Uta"]','{}','2026-12-25T16:40:18.416845+00:00','2026-12-25T16:40:18.416845+00:00',NULL,NULL,NULL,2,NULL,2);
INSERT INTO "games" VALUES(3,'frozen-runes-game','runes','["Anna","Jürgen"]','{"variant":"adventurer","overbuild_others":true}','2026-12-25T16:40:18.431296+00:00','2026-12-25T16:40:20.056870+00:00',NULL,NULL,NULL,7,'[["in-doubt","2026-12-25T16:40:20.075500+00:00","8f3478e5","{\"type\":\"break\",\"player\":1}"]]',7);
INSERT INTO "games" VALUES(4,'runes-game-of-day-0','runes','["Anna","Zoë 🎲"]','{"variant":"adventurer","overbuild_others":true}','2025-03-01T18:30:00.000000+00:00','2025-03-01T19:10:00.000000+00:00','2025-03-01T19:10:00.000000+00:00',NULL,NULL,2,NULL,2);
INSERT INTO "games" VALUES(5,'runes-game-of-day-1','runes','["Anna","Ben"]','{"variant":"adventurer","overbuild_others":true}','2025-03-02T18:30:00.000000+00:00','2025-03-02T19:10:00.000000+00:00','2025-03-02T19:10:00.000000+00:00','2026-12-25T16:40:20.569318+00:00',NULL,2,NULL,2);
INSERT INTO "games" VALUES(6,'luminos-game-of-day-5','luminos','["OʽNeil","Ben"]','{}','2025-03-06T18:30:00.000000+00:00','2025-03-06T19:10:00.000000+00:00','2025-03-06T19:10:00.000000+00:00',NULL,NULL,1,NULL,1798587128539583);
INSERT INTO "games" VALUES(7,'luminos-game-of-day-6','luminos','["O’Neil","Ben"]','{}','2025-03-07T18:30:00.000000+00:00','2025-03-07T19:10:00.000000+00:00','2025-03-07T19:10:00.000000+00:00',NULL,NULL,1,NULL,1798587128542402);
CREATE TABLE lines (
    game     INTEGER NOT NULL REFERENCES games (number),
    position INTEGER NOT NULL,
    id       TEXT NOT NULL,
    at       TEXT NOT NULL,
    event    TEXT,  -- JSON, as in a record
    replaces TEXT,
    voids    TEXT,
    tile  TEXT,
    sender   TEXT,
    twin     TEXT,
    dropped  INTEGER NOT NULL, moves TEXT, confirms TEXT, goes_before TEXT, part_of TEXT, removal INTEGER NOT NULL DEFAULT 0, reopened INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, position)
) WITHOUT ROWID;
INSERT INTO "lines" VALUES(1,0,'vic-sun-moon','2026-12-25T16:40:18.243897+00:00','{"type":"score","player":0,"symbols":["sun","moon"],"value":3}',NULL,NULL,NULL,'89eaa226',NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(1,1,'ute-star-1','2026-12-25T16:40:18.265358+00:00','{"type":"score","player":1,"symbols":["star"],"value":1}',NULL,NULL,NULL,'89eaa226',NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(1,2,'ute-star-5','2026-12-25T16:40:18.280637+00:00','{"type":"score","player":1,"symbols":["star"],"value":5,"same_tile":true}',NULL,NULL,'ute-star-1','89eaa226',NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(1,3,'ute-sun-2','2026-12-25T16:40:18.297497+00:00','{"type":"score","player":1,"symbols":["sun"],"value":2}',NULL,NULL,NULL,'89eaa226',NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(1,4,'vic-sun-4','2026-12-25T16:40:18.320080+00:00','{"type":"score","player":0,"symbols":["sun"],"value":4}',NULL,NULL,NULL,'89eaa226',NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(1,5,'tile-to-vic','2026-12-25T16:40:18.333976+00:00','{"type":"score","player":0,"symbols":["star"],"value":1}','ute-star-1',NULL,'ute-star-1','89eaa226',NULL,0,'ute-star-5',NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(1,6,'a-mistake','2026-12-25T16:40:18.348041+00:00','{"type":"score","player":1,"symbols":["moon"],"value":9}',NULL,NULL,NULL,'89eaa226',NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(1,7,'removed-it','2026-12-25T16:40:18.362423+00:00',NULL,NULL,'a-mistake',NULL,'89eaa226',NULL,0,NULL,NULL,NULL,NULL,1,0);
INSERT INTO "lines" VALUES(1,8,'first-finish','2026-12-25T16:40:18.377890+00:00','{"type":"finish","early":true}',NULL,NULL,NULL,'89eaa226',NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(1,9,'reopened','2026-12-25T16:40:18.390534+00:00',NULL,NULL,'first-finish',NULL,'89eaa226',NULL,0,NULL,NULL,NULL,NULL,0,1);
INSERT INTO "lines" VALUES(1,10,'second-finish','2026-12-25T16:40:18.402971+00:00','{"type":"finish","early":true}',NULL,NULL,NULL,'89eaa226',NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(3,0,'anna-grey-2','2026-12-25T16:40:19.945332+00:00','{"type":"stone","player":0,"colour":"grey","matches":2}',NULL,NULL,NULL,'89eaa226',NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(3,1,'anna-grey-2-again','2026-12-25T16:40:19.978283+00:00','{"type":"stone","player":0,"colour":"grey","matches":2}',NULL,NULL,NULL,'8f3478e5','anna-grey-2',0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(3,2,'keep-both','2026-12-25T16:40:20.001151+00:00',NULL,NULL,NULL,NULL,'8f3478e5',NULL,0,NULL,'anna-grey-2-again',NULL,NULL,0,0);
INSERT INTO "lines" VALUES(3,3,'played-first','2026-12-25T16:40:18.825739+00:00','{"type":"stone","player":1,"colour":"grey","matches":3}',NULL,NULL,NULL,'8f3478e5',NULL,0,NULL,NULL,'anna-grey-2',NULL,0,0);
INSERT INTO "lines" VALUES(3,4,'0f4f43b30ffe3f1096232f96','2026-12-25T16:40:20.056870+00:00','{"type":"tray","player":1,"coins":36}',NULL,NULL,NULL,'89eaa226',NULL,0,NULL,NULL,NULL,'overbuild',0,0);
INSERT INTO "lines" VALUES(3,5,'overbuild','2026-12-25T16:40:20.056870+00:00','{"type":"overbuild","player":0,"colour":"grey","matches":5,"owner":1,"coins":4}',NULL,NULL,NULL,'89eaa226',NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(4,0,'entry-0000','2025-03-01T18:30:00.000000+00:00','{"type":"tray","player":0,"coins":4}',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(4,1,'entry-0001','2025-03-01T19:10:00.000000+00:00','{"type":"tray","player":1,"coins":0}',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(5,0,'entry-0000','2025-03-02T18:30:00.000000+00:00','{"type":"tray","player":0,"coins":9}',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(5,1,'entry-0001','2025-03-02T19:10:00.000000+00:00','{"type":"tray","player":1,"coins":0}',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(6,0,'entry-0000','2025-03-06T18:30:00.000000+00:00','{"type":"sheet","player":0,"sun":[5,2],"moon":[1],"star":[1]}',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(6,1,'entry-0001','2025-03-06T18:30:00.000000+00:00','{"type":"sheet","player":1,"sun":[3,2],"moon":[1],"star":[1]}',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(6,2,'entry-0002','2025-03-06T19:10:00.000000+00:00','{"type":"finish","early":true}',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(7,0,'entry-0000','2025-03-07T18:30:00.000000+00:00','{"type":"sheet","player":0,"sun":[2,2],"moon":[1],"star":[1]}',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(7,1,'entry-0001','2025-03-07T18:30:00.000000+00:00','{"type":"sheet","player":1,"sun":[3,2],"moon":[1],"star":[1]}',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,0,0);
INSERT INTO "lines" VALUES(7,2,'entry-0002','2025-03-07T19:10:00.000000+00:00','{"type":"finish","early":true}',NULL,NULL,NULL,NULL,NULL,0,NULL,NULL,NULL,NULL,0,0);
CREATE TABLE renamed_seats (
    game_id  TEXT NOT NULL,
    seat     INTEGER NOT NULL,
    renaming INTEGER NOT NULL,  -- the same for all seats of one renaming, and higher for a later one
    name     TEXT NOT NULL,
    player   TEXT NOT NULL,
    holder   TEXT NOT NULL,     -- whom renamings have given the seat to; with anybody else, no undo
    PRIMARY KEY (game_id, seat, renaming)
) WITHOUT ROWID;
INSERT INTO "renamed_seats" VALUES('frozen-luminos-game',1,1798216820574551,'Ute','ute','uta');
INSERT INTO "renamed_seats" VALUES('frozen-luminos-rematch',1,1798216820574551,'Ute','ute','uta');
CREATE TABLE seats (
    game       INTEGER NOT NULL REFERENCES games (number),
    seat       INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    player     TEXT,     -- whom the seat counts for, if anybody
    started_at TEXT NOT NULL,
    ended_at   TEXT,     -- this and the following are null unless the game is finished and not deleted
    rank       INTEGER,
    score      INTEGER,
    lost       INTEGER,
    margin     INTEGER,  -- how far a winner was ahead of the next best
    suns       INTEGER,  -- Luminos: the length of each column
    moons      INTEGER,
    stars      INTEGER,
    formations INTEGER,  -- Runes
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'luminos','Vic','vic','2026-12-25T16:40:18.218996+00:00','2026-12-25T16:40:18.402971+00:00',1,20,5,11,2,1,2,NULL);
INSERT INTO "seats" VALUES(1,1,'luminos','Uta','uta','2026-12-25T16:40:18.218996+00:00','2026-12-25T16:40:18.402971+00:00',2,9,2,0,1,0,0,NULL);
INSERT INTO "seats" VALUES(2,0,'luminos','Vic','vic','2026-12-25T16:40:18.416845+00:00',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(2,1,'luminos','Uta','uta','2026-12-25T16:40:18.416845+00:00',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(3,0,'runes','Anna','anna','2026-12-25T16:40:18.431296+00:00',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(3,1,'runes','Jürgen','jürgen','2026-12-25T16:40:18.431296+00:00',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(4,0,'runes','Anna','anna','2025-03-01T18:30:00.000000+00:00','2025-03-01T19:10:00.000000+00:00',2,4,0,0,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(4,1,'runes','Zoë 🎲','zoë 🎲','2025-03-01T18:30:00.000000+00:00','2025-03-01T19:10:00.000000+00:00',1,0,0,4,NULL,NULL,NULL,0);
INSERT INTO "seats" VALUES(5,0,'runes','Anna','anna','2025-03-02T18:30:00.000000+00:00',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(5,1,'runes','Ben','ben','2025-03-02T18:30:00.000000+00:00',NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(6,0,'luminos','OʽNeil','o''neil','2025-03-06T18:30:00.000000+00:00','2025-03-06T19:10:00.000000+00:00',1,16,2,2,2,1,1,NULL);
INSERT INTO "seats" VALUES(6,1,'luminos','Ben','ben','2025-03-06T18:30:00.000000+00:00','2025-03-06T19:10:00.000000+00:00',2,14,2,0,2,1,1,NULL);
INSERT INTO "seats" VALUES(7,0,'luminos','O’Neil','o''neil','2025-03-07T18:30:00.000000+00:00','2025-03-07T19:10:00.000000+00:00',2,13,2,0,2,1,1,NULL);
INSERT INTO "seats" VALUES(7,1,'luminos','Ben','ben','2025-03-07T18:30:00.000000+00:00','2025-03-07T19:10:00.000000+00:00',1,14,2,1,2,1,1,NULL);
CREATE TABLE versions (
    number  INTEGER PRIMARY KEY AUTOINCREMENT,  -- never used twice, so a form can be sent twice
    at      TEXT NOT NULL,
    offered INTEGER NOT NULL,  -- 1: from a restored file; 0: stored once, and then replaced
    record  TEXT NOT NULL      -- JSON
);
INSERT INTO "versions" VALUES(1,'2026-12-25T16:40:20.555208+00:00',0,'{"format":1,"id":"runes-game-of-day-0","game":"runes","started_at":"2025-03-01T18:30:00Z","players":["Anna","Zoë 🎲"],"options":{"variant":"adventurer","overbuild_others":true},"events":[{"type":"tray","player":0,"coins":4,"id":"entry-0000","at":"2025-03-01T18:30:00Z"}]}');
INSERT INTO "versions" VALUES(2,'2026-12-25T16:40:20.562247+00:00',1,'{"format":1,"id":"runes-game-of-day-0","game":"runes","started_at":"2025-03-01T18:30:00Z","players":["Anne","Zoë 🎲"],"options":{"variant":"adventurer","overbuild_others":true},"events":[{"type":"tray","player":0,"coins":4,"id":"entry-0000","at":"2025-03-01T18:30:00Z"},{"type":"tray","player":1,"coins":0,"id":"entry-0001","at":"2025-03-01T19:10:00Z"}]}');
CREATE INDEX games_by_start ON games (started_at, number, kind) WHERE deleted_at IS NULL;
CREATE INDEX games_deleted ON games (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX games_unfinished ON games (number) WHERE ended_at IS NULL AND deleted_at IS NULL;
CREATE INDEX seats_by_player
    ON seats (player, started_at, game, kind, rank, score, lost, margin, suns, moons, stars, formations);
CREATE INDEX seats_in_order ON seats (player, game);
CREATE INDEX seats_by_score ON seats (kind, score DESC, ended_at, game, started_at)
    WHERE player IS NOT NULL AND score > 0;
CREATE INDEX games_by_rematch ON games (rematch) WHERE rematch IS NOT NULL;
CREATE INDEX versions_by_time ON versions (at, offered);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('versions',2);
COMMIT;
PRAGMA user_version = 3;
