CREATE TABLE annotations (
    tweet INTEGER PRIMARY KEY REFERENCES tweets (n),
    in_language INTEGER NOT NULL,
    words INTEGER,
    template INTEGER,
    anger REAL,
    anticipation REAL,
    disgust REAL,
    fear REAL,
    joy REAL,
    sadness REAL,
    surprise REAL,
    trust REAL,
    negative REAL,
    positive REAL,
    informative REAL,
    normalized TEXT
);
CREATE TABLE baskets (tweet INTEGER PRIMARY KEY REFERENCES tweets (n), items TEXT NOT NULL);
CREATE TABLE token_lists (tweet INTEGER PRIMARY KEY REFERENCES tweets (n), tokens TEXT NOT NULL);
CREATE TABLE failures (
    tweet INTEGER PRIMARY KEY REFERENCES tweets (n),
    component TEXT NOT NULL,
    error TEXT NOT NULL
);
CREATE TABLE implications (item TEXT, implied TEXT, PRIMARY KEY (item, implied)) WITHOUT ROWID;
CREATE VIEW emotions AS
SELECT t.id AS tweet_id, anger, anticipation, disgust, fear, joy, sadness, surprise, trust,
       negative, positive
FROM annotations a JOIN tweets t ON t.n = a.tweet;
