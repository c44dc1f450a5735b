-- The catalogue: a row for each field that is a column of a table keyed by `tweet`. `added` marks
-- the columns that are dropped with their field.
CREATE TABLE fields (
    "table" TEXT NOT NULL,
    name TEXT NOT NULL COLLATE NOCASE,
    type TEXT NOT NULL,
    role TEXT NOT NULL,
    about TEXT NOT NULL DEFAULT '',
    owner TEXT NOT NULL DEFAULT '',
    "values" TEXT NOT NULL DEFAULT '[]',
    "of" TEXT NOT NULL DEFAULT 'category',
    detail_of TEXT NOT NULL DEFAULT '',
    subject TEXT NOT NULL DEFAULT '[]',
    added INTEGER NOT NULL DEFAULT 0,
    UNIQUE ("table", name)
);
-- Stored annotations declared no roles, so each column gets the plainest one for its type.
WITH added AS (
    SELECT j.value AS name FROM state, json_each(state.value, '$.columns') j WHERE state.key = 'added'
), columns AS (
    SELECT cid, name, type, name IN added AS added, CASE
        WHEN name IN added OR name = 'words' THEN 'pipeline'
        WHEN name = 'informative' THEN 'tweet_informative'
        WHEN name = 'normalized' THEN 'tweet_normalizer'
        WHEN type = 'REAL' THEN 'tweet_emotions' END AS owner
    FROM pragma_table_info('annotations')
)
INSERT INTO fields ("table", name, type, role, owner, detail_of, added)
SELECT 'annotations', name,
       CASE type WHEN 'TEXT' THEN 'str' WHEN 'INTEGER' THEN 'int' ELSE 'float' END,
       CASE WHEN type = 'TEXT' THEN 'text' WHEN name = 'informative' THEN 'probability' ELSE 'number' END,
       owner, CASE owner WHEN 'tweet_emotions' THEN 'emotions' ELSE '' END, added
FROM columns
WHERE CASE owner
    WHEN 'pipeline' THEN EXISTS (SELECT 1 FROM state WHERE key = 'fingerprint')
    WHEN 'tweet_informative' THEN EXISTS (SELECT 1 FROM annotations WHERE informative IS NOT NULL)
    WHEN 'tweet_normalizer' THEN EXISTS (SELECT 1 FROM annotations WHERE normalized IS NOT NULL)
    WHEN 'tweet_emotions' THEN EXISTS (SELECT 1 FROM annotations WHERE fear IS NOT NULL) END
ORDER BY cid;
UPDATE fields SET subject = '["covid","corona","pandemic","sars-cov"]',
                  about = 'reports COVID-19 cases, deaths or recoveries'
WHERE owner = 'tweet_informative';
-- What coders said of a sample, for each field that was validated.
CREATE TABLE codes (
    field TEXT NOT NULL,
    tweet INTEGER NOT NULL REFERENCES tweets (n) ON DELETE CASCADE,
    coder TEXT NOT NULL,
    labels TEXT NOT NULL,
    PRIMARY KEY (field, tweet, coder)
) WITHOUT ROWID;
