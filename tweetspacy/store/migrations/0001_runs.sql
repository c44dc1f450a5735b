CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    command TEXT NOT NULL,
    started_at TEXT NOT NULL,
    finished_at TEXT,
    settings TEXT NOT NULL,
    versions TEXT NOT NULL
);
CREATE TABLE state (key TEXT PRIMARY KEY, value);
INSERT INTO state VALUES ('revision', 0);
