BEGIN TRANSACTION;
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
);
INSERT INTO "games" VALUES(1,'frozen-luminos-game','luminos','["Anna","Jürgen"]','{}','2025-03-01T18:30:00.000000+00:00','2025-03-01T18:39:00.000000+00:00','2025-03-01T18:39:00.000000+00:00',NULL,'frozen-luminos-rematch',11);
INSERT INTO "games" VALUES(2,'frozen-luminos-rematch','luminos','["Anna","Jürgen"]','{}','2025-03-01T18:40:00.000000+00:00','2025-03-01T18:41:00.000000+00:00',NULL,NULL,NULL,2);
INSERT INTO "games" VALUES(3,'frozen-runes-game','runes','["Anna","","Zoë 🎲"]','{"variant":"explorer","overbuild_others":true,"coin_colours":["red","white","blue"]}','2025-03-01T18:42:00.000000+00:00','2025-03-01T18:47:00.000000+00:00','2025-03-01T18:47:00.000000+00:00',NULL,NULL,6);
INSERT INTO "games" VALUES(4,'frozen-deleted-game','runes','["Anna","Ben"]','{"variant":"adventurer","overbuild_others":true}','2025-03-01T18:48:00.000000+00:00','2025-03-01T18:49:00.000000+00:00','2025-03-01T18:49:00.000000+00:00','2025-03-01T18:50:00.000000+00:00',NULL,3);
CREATE TABLE lines (
    game     INTEGER NOT NULL REFERENCES games (number),
    position INTEGER NOT NULL,
    id       TEXT NOT NULL,
    at       TEXT NOT NULL,
    event    TEXT,  -- JSON, as in a record
    replaces TEXT,
    voids    TEXT,
    follows  TEXT,
    sender   TEXT,
    twin     TEXT,
    dropped  INTEGER NOT NULL,
    PRIMARY KEY (game, position)
) WITHOUT ROWID;
INSERT INTO "lines" VALUES(1,0,'luminos-1','2025-03-01T18:31:00.000000+00:00','{"type":"square","player":0,"sun":4,"moon":5,"star":6,"markers":["moon"]}',NULL,NULL,NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(1,1,'luminos-2','2025-03-01T18:32:00.000000+00:00','{"type":"score","player":1,"symbols":["sun","moon","star"],"value":3}',NULL,NULL,NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(1,2,'luminos-3','2025-03-01T18:33:00.000000+00:00','{"type":"score","player":1,"symbols":["moon"],"value":2,"same_tile":true}',NULL,NULL,'luminos-2','phone-one',NULL,0);
INSERT INTO "lines" VALUES(1,3,'luminos-4','2025-03-01T18:34:00.000000+00:00','{"type":"marker","player":1,"symbol":"star"}',NULL,NULL,NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(1,4,'luminos-5','2025-03-01T18:35:00.000000+00:00',NULL,NULL,'luminos-4',NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(1,5,'luminos-6','2025-03-01T18:36:00.000000+00:00','{"type":"score","player":1,"symbols":["sun","moon","star"],"value":5}','luminos-2',NULL,NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(1,6,'luminos-7','2025-03-01T18:37:00.000000+00:00',NULL,NULL,'luminos-3',NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(1,7,'luminos-8','2025-03-01T18:38:00.000000+00:00',NULL,NULL,'luminos-7',NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(1,8,'luminos-9','2025-03-01T18:39:00.000000+00:00','{"type":"finish","early":true}',NULL,NULL,NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(2,0,'rematch-1','2025-03-01T18:41:00.000000+00:00','{"type":"sheet","player":0,"sun":[1,2],"moon":[3],"star":[],"markers_used":["sun"]}',NULL,NULL,NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(3,0,'runes-01','2025-03-01T18:43:00.000000+00:00','{"type":"opening","player":0,"colour":"black"}',NULL,NULL,NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(3,1,'runes-02','2025-03-01T18:44:00.000000+00:00','{"type":"stone","player":1,"colour":"gold","matches":2}',NULL,NULL,NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(3,2,'runes-03','2025-03-01T18:45:00.000000+00:00','{"type":"overbuild","player":2,"colour":"grey","matches":3,"owner":1,"coins":4,"old_matches":2}',NULL,NULL,NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(3,3,'runes-04','2025-03-01T18:46:00.000000+00:00','{"type":"formation","player":2,"shape":"circle"}',NULL,NULL,NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(3,4,'runes-05','2025-03-01T18:47:00.000000+00:00','{"type":"tray","player":2,"coins":0}',NULL,NULL,NULL,'phone-one',NULL,0);
INSERT INTO "lines" VALUES(4,0,'deleted-1','2025-03-01T18:49:00.000000+00:00','{"type":"finish","early":true}',NULL,NULL,NULL,'phone-one',NULL,0);
CREATE TABLE seats (
    game     INTEGER NOT NULL REFERENCES games (number),
    seat     INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    name     TEXT NOT NULL,
    player   TEXT,     -- whom the seat counts for, if anybody
    habit    TEXT,
    ended_at TEXT,     -- this and the following are null unless the game is finished and not deleted
    rank     INTEGER,
    score    INTEGER,
    lost     INTEGER,
    margin   INTEGER,  -- how far a winner was ahead of the next best
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'luminos','Anna','anna','square','2025-03-01T18:39:00.000000+00:00',2,6,4,0);
INSERT INTO "seats" VALUES(1,1,'luminos','Jürgen','jürgen','score','2025-03-01T18:39:00.000000+00:00',1,24,2,18);
INSERT INTO "seats" VALUES(2,0,'luminos','Anna','anna',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(2,1,'luminos','Jürgen','jürgen',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(3,0,'runes','Anna','anna',NULL,'2025-03-01T18:47:00.000000+00:00',2,34,0,0);
INSERT INTO "seats" VALUES(3,1,'runes','',NULL,NULL,'2025-03-01T18:47:00.000000+00:00',3,35,0,0);
INSERT INTO "seats" VALUES(3,2,'runes','Zoë 🎲','zoë 🎲',NULL,'2025-03-01T18:47:00.000000+00:00',1,0,0,34);
INSERT INTO "seats" VALUES(4,0,'runes','Anna','anna',NULL,NULL,NULL,NULL,NULL,NULL);
INSERT INTO "seats" VALUES(4,1,'runes','Ben','ben',NULL,NULL,NULL,NULL,NULL,NULL);
CREATE INDEX games_by_start ON games (started_at, number, kind) WHERE deleted_at IS NULL;
CREATE INDEX games_deleted ON games (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX games_unfinished ON games (number) WHERE ended_at IS NULL AND deleted_at IS NULL;
CREATE INDEX seats_by_player ON seats (player, kind, game, rank, score, lost);
CREATE INDEX seats_in_order ON seats (player, game);
CREATE INDEX seats_by_score ON seats (kind, score DESC, ended_at)
    WHERE player IS NOT NULL AND score > 0;
CREATE INDEX seats_by_margin ON seats (kind, margin DESC, ended_at)
    WHERE player IS NOT NULL AND margin > 0;
COMMIT;
PRAGMA user_version = 1;
