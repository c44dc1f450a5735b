CREATE TABLE mining_runs (
    run INTEGER PRIMARY KEY REFERENCES runs (id),
    revision INTEGER NOT NULL,
    settings TEXT NOT NULL,
    filter TEXT NOT NULL,
    tweets INTEGER NOT NULL,
    baskets INTEGER NOT NULL,
    min_count INTEGER NOT NULL,
    left_out TEXT NOT NULL,
    patterns INTEGER NOT NULL,
    rules INTEGER NOT NULL
);
CREATE TABLE mined_patterns (
    run INTEGER REFERENCES mining_runs (run),
    rank INTEGER,
    items TEXT NOT NULL,
    length INTEGER NOT NULL,
    count INTEGER NOT NULL,
    support REAL NOT NULL,
    lift REAL NOT NULL,
    labelled INTEGER NOT NULL,
    PRIMARY KEY (run, rank)
) WITHOUT ROWID;
CREATE TABLE mined_rules (
    run INTEGER REFERENCES mining_runs (run),
    rank INTEGER,
    antecedent TEXT NOT NULL,
    consequent TEXT NOT NULL,
    count INTEGER NOT NULL,
    support REAL NOT NULL,
    confidence REAL NOT NULL,
    lift REAL NOT NULL,
    leverage REAL NOT NULL,
    conviction REAL,
    p_value REAL NOT NULL,
    strength REAL NOT NULL,
    labelled INTEGER NOT NULL,
    leading INTEGER NOT NULL,
    PRIMARY KEY (run, rank)
) WITHOUT ROWID;
CREATE TABLE mined_changes (
    run INTEGER REFERENCES mining_runs (run),
    rank INTEGER,
    week TEXT NOT NULL,
    other_week TEXT NOT NULL,
    items TEXT NOT NULL,
    count INTEGER NOT NULL,
    support REAL NOT NULL,
    other_count INTEGER NOT NULL,
    other_support REAL NOT NULL,
    p_value REAL NOT NULL,
    strength REAL NOT NULL,
    PRIMARY KEY (run, rank)
) WITHOUT ROWID;
CREATE VIEW current_mining_run AS
SELECT * FROM mining_runs
WHERE run = (SELECT max(run) FROM mining_runs)
  AND revision = (SELECT value FROM state WHERE key = 'revision');
CREATE VIEW patterns AS
SELECT items, length, count, support, lift, labelled, rank
FROM mined_patterns WHERE run = (SELECT run FROM current_mining_run);
CREATE VIEW rules AS
SELECT antecedent, consequent, count, support, confidence, lift, leverage, conviction, p_value,
       strength, labelled, leading, rank
FROM mined_rules WHERE run = (SELECT run FROM current_mining_run);
