-- Each implication names the pipeline that gave it, so that one route can be replaced alone.
CREATE TEMP TABLE old_implications AS SELECT * FROM implications;
DROP TABLE implications;
CREATE TABLE implications (
    item TEXT,
    implied TEXT,
    route TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (item, implied, route)
) WITHOUT ROWID;
INSERT INTO implications (item, implied) SELECT * FROM old_implications;
DROP TABLE old_implications;
