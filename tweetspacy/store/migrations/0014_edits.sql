ALTER TABLE tweets ADD COLUMN edited_at TEXT;
