-- .muster/workspace.db: one user's unsaved edits and undo history, version 2.
-- The present project is `documents` with the unsaved `patches` applied in order.
-- Version 1 lacks `asset_changes`, and is upgraded by running this script on it.
PRAGMA application_id = 0x4d757357; -- "MusW"
PRAGMA user_version = 2;

-- Each document as it was last read or saved.
CREATE TABLE IF NOT EXISTS documents (
    path TEXT PRIMARY KEY,       -- "project", "maps.meadow"
    file_hash TEXT NOT NULL,     -- SHA-1 of the file, to notice other writers
    value_hash INTEGER NOT NULL, -- of `value`, which need not be parsed if the file gives the same
    tiles TEXT,                  -- JSON list of the paths within `value` that are tile grids
    value TEXT                   -- JSON; NULL for a file that does not parse
);

-- The undo history, oldest first.
CREATE TABLE IF NOT EXISTS steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    label TEXT NOT NULL,
    is_undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX IF NOT EXISTS steps_by_state ON steps (is_undone);

-- A patch stays while it is part of a step or is unsaved. Undo and redo add patches of no step.
CREATE TABLE IF NOT EXISTS patches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    step INTEGER REFERENCES steps ON DELETE SET NULL,
    unsaved_in TEXT, -- the path of its document, until that is saved
    -- set      `before` becomes `after`; NULL is absent
    -- members  of a map, the members in `before` give way to those in `after`
    -- item     `after` is inserted into a list, or `before` is removed
    -- move     a list's item goes from index `before` to index `after`
    -- paint    `cells` holds x, y (16 bits), before, after (32 bits) of each cell, little-endian
    kind TEXT NOT NULL,
    path TEXT NOT NULL,
    before_tiles TEXT,
    before TEXT,
    after_tiles TEXT,
    after TEXT,
    cells BLOB
);
CREATE INDEX IF NOT EXISTS patches_by_step ON patches (step, unsaved_in);

-- What was last done to the files under assets/ for a step: by the edit, its undo or its redo.
-- A change of no step was cut short, and is taken back when the project is opened.
CREATE TABLE IF NOT EXISTS asset_changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    step INTEGER REFERENCES steps ON DELETE CASCADE,
    before TEXT, -- the asset's name; NULL for a file that was brought back
    after TEXT,  -- NULL for a file that was deleted
    content BLOB -- of a file that was deleted or brought back
);
CREATE INDEX IF NOT EXISTS asset_changes_by_step ON asset_changes (step);
