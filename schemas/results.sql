-- RUNS.db: the matches of one experiment of the balance lab, or of one shard of it, version 2.
-- Version 1 has the same tables, and its matches noted no stalls.
-- A run and its rows are written in one transaction, so a file is sound whenever its writer dies.
PRAGMA application_id = 0x4d75734c; -- "MusL"
PRAGMA user_version = 2;

-- One row. Files belong together if their `content`, `map` and `max_ticks` are the same.
CREATE TABLE experiment (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    kind TEXT NOT NULL,         -- sweep, tuning or comparison
    project TEXT NOT NULL,      -- its name
    content TEXT NOT NULL,      -- SHA-256 of `documents`, own plugins and the simulation's revision
    map TEXT NOT NULL,
    max_ticks INTEGER NOT NULL, -- a match that gets so far is stopped
    square INTEGER NOT NULL,    -- tiles a side of the squares in `places`
    columns INTEGER NOT NULL,   -- squares across the map, at most 64
    rows INTEGER NOT NULL,
    -- JSON, as last asked for. Of a sweep or comparison: `cells`, a list of settings, `first_seed`
    -- and `seeds`. Of a tuning: `path`, `low`, `high`, `whole`, `win_rate`, `first_seed`, `seeds`.
    plan TEXT NOT NULL,
    finding TEXT,               -- JSON: what `muster tune --json` prints, once a tuning has ended
    documents TEXT NOT NULL     -- JSON: every document by folder and id, before a cell's settings
);

-- One combination of the varied settings.
CREATE TABLE cells (
    id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL UNIQUE -- JSON object: setting path -> value
);

-- One match.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    cell INTEGER NOT NULL REFERENCES cells,
    seed INTEGER NOT NULL,
    outcome TEXT NOT NULL, -- victory, defeat or draw for the first team; running; crashed
    ticks INTEGER NOT NULL,
    seconds REAL NOT NULL, -- of game time
    hash TEXT NOT NULL,    -- of the last state, as `muster run` prints it; empty after a crash
    error TEXT,            -- why it crashed
    UNIQUE (cell, seed)
);

-- A count of zero has no row, and neither has a metric that is not a finite number.
CREATE TABLE measures (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    -- metric  one of the project's `metrics`
    -- losses  entities of the team `name` that died, without projectiles
    -- deaths  the same by archetype
    -- stuck, dithering, no_plan
    --         entities of the archetype `name` that stalled in that way
    -- action  times that the GOAP action was started
    -- state   times that the FSM state was entered
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    value REAL NOT NULL,
    PRIMARY KEY (run, kind, name)
) WITHOUT ROWID;

-- The square x, y starts at the tile x * square, y * square.
CREATE TABLE places (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    -- deaths   entities that died there, without projectiles
    -- traffic  the same that were moving there, counted once a second
    kind TEXT NOT NULL,
    team TEXT NOT NULL, -- empty for those of no team
    x INTEGER NOT NULL,
    y INTEGER NOT NULL,
    count INTEGER NOT NULL,
    PRIMARY KEY (run, kind, team, x, y)
) WITHOUT ROWID;
