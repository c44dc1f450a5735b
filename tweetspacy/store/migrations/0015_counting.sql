-- Most statistics first count the annotated tweets. With no index, that reads every wide row.
CREATE INDEX annotations_counted ON annotations (tweet);
