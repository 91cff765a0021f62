-- Erasing a game, and telling a log that was written anew from one that has grown.
-- `player_key` knows more apostrophes from this format on, so the tables that hold keys are rebuilt.

-- A log only grows while its game keeps this number. A new date or another version raises it.
ALTER TABLE games ADD COLUMN log_id INTEGER NOT NULL DEFAULT 0;
-- Format 2 did not note that, so any two versions of a game count as different logs.
UPDATE games SET log_id = version;

-- The games that were erased on purpose, so that they do not count as lost.
CREATE TABLE erased (
    id_hash TEXT PRIMARY KEY,  -- SHA-256 of the game's id, in hex
    wiped   INTEGER NOT NULL   -- 0 until the file's free space has been cleared of the game too
) WITHOUT ROWID;

-- The widest lead is no record any more.
DROP INDEX seats_by_margin;
