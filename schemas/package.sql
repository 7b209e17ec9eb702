-- NAME.mustergame: a whole project in one file, version 1. It holds no date and no path of the
-- machine, and its rows are in the order of their names, so one project always gives one package.
PRAGMA application_id = 0x4d757347; -- "MusG"
PRAGMA user_version = 1;

CREATE TABLE files (
    -- Within the project: the documents, assets/, po/, plugins/, and .muster/plugins/ for the
    -- project's own plugins as they were compiled.
    name TEXT PRIMARY KEY,
    content BLOB NOT NULL,
    baked BLOB -- an image that is no PNG file, as one
);
