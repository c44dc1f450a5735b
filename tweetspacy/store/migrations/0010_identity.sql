-- A row of `inputs` is one reading of a file. `place` is its absolute path and `stamp` a digest of
-- the file on disk; release 0.1.0 kept neither. `origin` is the first reading of the same
-- bytes at the same place, to which `tweets` and `repeats` refer.
ALTER TABLE inputs ADD COLUMN conflicts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE inputs ADD COLUMN partial INTEGER NOT NULL DEFAULT 0;
ALTER TABLE inputs ADD COLUMN place TEXT;
ALTER TABLE inputs ADD COLUMN stamp TEXT;
ALTER TABLE inputs ADD COLUMN origin INTEGER;
CREATE INDEX inputs_by_place ON inputs (place);
UPDATE inputs SET origin = coalesce((SELECT min(id) FROM inputs i WHERE i.head = inputs.head), id);
-- An ingest that was stopped left its run unfinished, and its last file at the end of a batch.
UPDATE inputs SET partial = 1
WHERE id IN (SELECT max(id) FROM inputs GROUP BY run)
  AND run IN (SELECT id FROM runs WHERE finished_at IS NULL)
  AND added > 0 AND (read + rejected + skipped) % 10000 = 0
  AND NOT EXISTS (
    SELECT 1 FROM inputs i JOIN runs ON runs.id = i.run
    WHERE i.head = inputs.head AND (i.read > inputs.read OR finished_at IS NOT NULL)
  );
-- The files and folders that an ingest was given, and has not gone through yet.
CREATE TABLE unread (place TEXT PRIMARY KEY) WITHOUT ROWID;
-- The files that no output may replace.
CREATE TABLE protected (place TEXT, stamp TEXT, PRIMARY KEY (place, stamp)) WITHOUT ROWID;

-- What else a tweet is known by: other ids, its earlier versions' ids, and digests of its content.
CREATE TABLE aliases (
    key TEXT PRIMARY KEY,
    tweet INTEGER NOT NULL REFERENCES tweets (n),
    superseded INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
-- The last tweet whose content is in `aliases`. It is null while only platforms' ids were read.
INSERT INTO state SELECT 'digested', iif(EXISTS (SELECT 1 FROM tweets), 0, NULL);
-- The records of a tweet besides the one that `tweets` points to.
CREATE TABLE repeats (
    tweet INTEGER REFERENCES tweets (n),
    input INTEGER REFERENCES inputs (id),
    row INTEGER,
    PRIMARY KEY (tweet, input, row)
) WITHOUT ROWID;
CREATE TABLE conflicts (
    tweet INTEGER NOT NULL REFERENCES tweets (n),
    field TEXT NOT NULL,
    kept TEXT NOT NULL,
    other TEXT NOT NULL,
    file TEXT,
    row INTEGER,
    UNIQUE (tweet, field, other)
);
CREATE VIEW file_rows AS
WITH latest AS (SELECT origin, path, max(id) FROM inputs WHERE read > 0 AND place NOT NULL GROUP BY place),
     records AS (SELECT input, row, n AS tweet FROM tweets UNION SELECT input, row, tweet FROM repeats)
SELECT path AS file, r.row, t.id AS tweet_id, r.tweet
FROM records r JOIN latest ON origin = r.input JOIN tweets t ON t.n = r.tweet WHERE r.row NOT NULL;
CREATE TRIGGER tweets_unindex AFTER DELETE ON tweets
WHEN old.n <= (SELECT value FROM state WHERE key = 'indexed')
BEGIN
    INSERT INTO tweets_fts (tweets_fts, rowid, text) VALUES ('delete', old.n, old.text);
END;

-- Users' own columns, as written. Header 1 has the column c1, and t1 too if it holds times.
CREATE TABLE input_headers (number INTEGER PRIMARY KEY, header TEXT NOT NULL);
CREATE TABLE input_cells (tweet INTEGER PRIMARY KEY REFERENCES tweets (n));
