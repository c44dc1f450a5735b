-- A mining job has a run for each language, and that of the largest comes last.
ALTER TABLE mining_runs ADD COLUMN lang TEXT;
ALTER TABLE mining_runs ADD COLUMN phrases TEXT NOT NULL DEFAULT '[]';
CREATE VIEW current_mining_runs AS
SELECT m.* FROM mining_runs m JOIN current_mining_run USING (revision, settings, filter);
