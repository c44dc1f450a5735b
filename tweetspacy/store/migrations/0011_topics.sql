CREATE TABLE topics (
    number INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    terms TEXT NOT NULL,
    lang TEXT
);
CREATE TABLE tweet_topics (
    tweet INTEGER PRIMARY KEY REFERENCES tweets (n),
    topic TEXT,
    typicality REAL
);
-- Topics are of one set of tweets and one pipeline, so they go when either changes.
CREATE TRIGGER topics_expire AFTER UPDATE ON state
WHEN new.key = 'revision' AND EXISTS (SELECT 1 FROM state WHERE key = 'topics')
BEGIN
    DELETE FROM state WHERE key = 'topics';
    DELETE FROM fields WHERE "table" = 'tweet_topics';
    DELETE FROM tweet_topics;
    DELETE FROM topics;
END;
