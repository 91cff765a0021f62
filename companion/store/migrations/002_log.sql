-- The order of play, steps of several lines, tiles by id, and entries in doubt.

ALTER TABLE games ADD COLUMN held TEXT;  -- JSON

ALTER TABLE lines RENAME COLUMN follows TO tile;  -- tile_ids.py converts the values
ALTER TABLE lines ADD COLUMN moves TEXT;  -- ids, with spaces between them
ALTER TABLE lines ADD COLUMN confirms TEXT;
ALTER TABLE lines ADD COLUMN goes_before TEXT;
ALTER TABLE lines ADD COLUMN part_of TEXT;
ALTER TABLE lines ADD COLUMN removal INTEGER NOT NULL DEFAULT 0;
ALTER TABLE lines ADD COLUMN reopened INTEGER NOT NULL DEFAULT 0;

-- Format 1 kept no answer about a possible duplicate, so a finished game would ask again.
UPDATE lines SET twin = NULL
WHERE twin IS NOT NULL AND game IN (SELECT number FROM games WHERE ended_at IS NOT NULL);
