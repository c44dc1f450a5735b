CREATE VIRTUAL TABLE tweets_fts USING fts5(
    text, content="tweets", content_rowid="n", columnsize=0,
    tokenize="unicode61 remove_diacritics 2 separators '{newer_symbols}'"
);
CREATE VIRTUAL TABLE annotations_fts USING fts5(
    normalized, content="annotations", content_rowid="tweet", columnsize=0,
    tokenize="unicode61 remove_diacritics 2 separators '{newer_symbols}'"
);
-- New tweets are indexed in bulk, which is several times quicker than by trigger. This is the
-- last tweet in the index.
INSERT INTO state VALUES ('indexed', 0);
CREATE TRIGGER tweets_reindex AFTER UPDATE OF text ON tweets
WHEN old.text <> new.text AND old.n <= (SELECT value FROM state WHERE key = 'indexed')
BEGIN
    INSERT INTO tweets_fts (tweets_fts, rowid, text) VALUES ('delete', old.n, old.text);
    INSERT INTO tweets_fts (rowid, text) VALUES (new.n, new.text);
END;
CREATE TRIGGER annotations_unindex AFTER DELETE ON annotations WHEN old.normalized IS NOT NULL
BEGIN
    INSERT INTO annotations_fts (annotations_fts, rowid, normalized)
    VALUES ('delete', old.tweet, old.normalized);
END;
