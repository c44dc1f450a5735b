CREATE TABLE inputs (
    id INTEGER PRIMARY KEY,
    run INTEGER REFERENCES runs (id),
    path TEXT NOT NULL,
    format TEXT,
    read INTEGER NOT NULL DEFAULT 0,
    added INTEGER NOT NULL DEFAULT 0,
    merged INTEGER NOT NULL DEFAULT 0,
    rejected INTEGER NOT NULL DEFAULT 0,
    skipped INTEGER NOT NULL DEFAULT 0,
    notes TEXT,
    head TEXT,
    first_id TEXT,
    first_date TEXT
);
CREATE INDEX inputs_by_head ON inputs (head);
CREATE TABLE tweets (
    n INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    created_at TEXT,
    author TEXT,
    lang TEXT,
    source TEXT,
    location TEXT,
    country TEXT,
    is_retweet INTEGER NOT NULL DEFAULT 0,
    lang_source TEXT,
    country_source TEXT,
    input INTEGER REFERENCES inputs (id),
    text TEXT NOT NULL
);
CREATE TABLE rejects (
    file TEXT NOT NULL,
    position TEXT NOT NULL,
    reason TEXT NOT NULL,
    record TEXT NOT NULL,
    UNIQUE (file, position, reason, record)
);
