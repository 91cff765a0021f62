-- Times are UTC in ISO 8601, all of one length, so that they sort as text.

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
CREATE INDEX games_by_start ON games (started_at, number, kind) WHERE deleted_at IS NULL;
CREATE INDEX games_deleted ON games (deleted_at) WHERE deleted_at IS NOT NULL;
CREATE INDEX games_unfinished ON games (number) WHERE ended_at IS NULL AND deleted_at IS NULL;

-- The log. Rows are only ever added.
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

-- A summary for lists and statistics, which can be rebuilt from the two tables above.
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
CREATE INDEX seats_by_player ON seats (player, kind, game, rank, score, lost);
CREATE INDEX seats_in_order ON seats (player, game);
CREATE INDEX seats_by_score ON seats (kind, score DESC, ended_at)
    WHERE player IS NOT NULL AND score > 0;
CREATE INDEX seats_by_margin ON seats (kind, margin DESC, ended_at)
    WHERE player IS NOT NULL AND margin > 0;
