-- .muster/workspace.db: one user's unsaved edits and undo history, version 1.
-- The present project is `documents` with the unsaved `patches` applied in order.
PRAGMA application_id = 0x4d757357; -- "MusW"
PRAGMA user_version = 1;

-- Each document as it was last read or saved.
CREATE TABLE documents (
    path TEXT PRIMARY KEY,       -- "project", "maps.meadow"
    file_hash TEXT NOT NULL,     -- SHA-1 of the file, to notice other writers
    value_hash INTEGER NOT NULL, -- of `value`, which need not be parsed if the file gives the same
    tiles TEXT,                  -- JSON list of the paths within `value` that are tile grids
    value TEXT                   -- JSON; NULL for a file that does not parse
);

-- The undo history, oldest first.
CREATE TABLE steps (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    label TEXT NOT NULL,
    is_undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX steps_by_state ON steps (is_undone);

-- A patch stays while it is part of a step or is unsaved. Undo and redo add patches of no step.
CREATE TABLE patches (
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
CREATE INDEX patches_by_step ON patches (step, unsaved_in);
