-- An entry of token_lists.tokens is a token's two-letter class followed by its text, or else an
-- array of that string, the norm, the lemma and the tag. In the array, a missing or null value
-- stands for the usual one, and 0 stands for the token's text.
CREATE TABLE token_classes (code TEXT PRIMARY KEY, kind TEXT, pos TEXT) WITHOUT ROWID;
CREATE VIEW tokens AS
WITH entries AS (
    SELECT t.id AS tweet_id, l.tweet, j.key AS position,
           iif(j.type = 'array', json_extract(j.value, '$[0]'), j.value) AS head,
           iif(j.type = 'array', json_extract(j.value, '$[1]'), NULL) AS norm,
           iif(j.type = 'array', json_extract(j.value, '$[2]'), NULL) AS lemma,
           iif(j.type = 'array', json_extract(j.value, '$[3]'), NULL) AS tag
    FROM token_lists l JOIN tweets t ON t.n = l.tweet, json_each(l.tokens) j
), spelled AS (
    SELECT tweet_id, tweet, position, substr(head, 3) AS text, kind, pos, lemma, tag,
           iif(norm = 0, substr(head, 3), coalesce(norm, lower(substr(head, 3)))) AS norm
    FROM entries LEFT JOIN token_classes ON code = substr(head, 1, 2)
)
SELECT tweet_id, position, text, kind, norm,
       iif(lemma = 0, text, nullif(coalesce(lemma, iif(pos IS NULL, '', norm)), '')) AS lemma,
       pos, nullif(coalesce(tag, pos), '') AS tag, tweet
FROM spelled;
