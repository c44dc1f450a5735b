"""A migration: take out of stored results each slur that the tweet's writer did not write.

It reads the tables as they were at schema 6, and leaves every other result as it is.
"""

import re
from typing import Any

import orjson
from sqlite_utils import Database

from tweetspacy.text.slurs import slurs_in
from tweetspacy.values.records import EMOTIONS

_MINED = {
    "mined_patterns": "items",
    "mined_changes": "items",
    "mined_rules": "antecedent || consequent",
}
_HEAD, _NORM, _LEMMA = range(3)
_CLASS_LETTERS = 2


def remove_respellings(db: Database) -> None:
    """Give norms, lemmas and basket items the writer's spelling, and drop what the slur scored."""
    scored = "emotion_terms" in db.table("annotations").columns_dict
    db.execute("PRAGMA secure_delete = ON")
    suspects = [
        row
        for row in db.query(
            f"SELECT n, text, tokens, items, normalized, {'emotion_terms' if scored else 'NULL'} "
            "AS terms FROM tweets JOIN annotations a ON a.tweet = n "
            "JOIN token_lists l ON l.tweet = n LEFT JOIN baskets b ON b.tweet = n"
        )
        if slurs_in(f"{row['normalized']} {row['items']} {row['terms']}")
    ]
    removed: set[str] = set()
    for row in suspects:
        spellings = _repair_tokens(db, row)
        lost = _repair_scores(db, row)
        removed |= spellings.keys() | _repair_basket(db, row, spellings, lost)
    if suspects:
        db.execute("INSERT INTO annotations_fts (annotations_fts) VALUES ('optimize')")
        _repair_lookups(db, removed, scored)


def _unwritten(written: str, derived: str) -> set[str]:
    """The slurs of a derived form, but for the writer's own without their endings."""
    own = slurs_in(written)
    return {slur for slur in slurs_in(derived) if not any(word.startswith(slur) for word in own)}


def _repair_tokens(db: Database, row: dict[str, Any]) -> dict[str, str]:
    """Repair a tweet's tokens and normalized text. Return slur -> what was written."""
    entries, spellings = orjson.loads(row["tokens"]), dict[str, str]()
    normalized, at = row["normalized"], 0
    for entry in entries:
        parts = [entry] if isinstance(entry, str) else entry
        written = parts[_HEAD][_CLASS_LETTERS:].lower()
        norm, lemma = (value or written for value in [*parts, None, None][_NORM : _LEMMA + 1])
        added = _unwritten(written, f"{norm} {lemma}")
        if normalized and slurs_in(norm) and (found := _whole(norm).search(normalized, at)):
            kept = written if added else norm
            normalized = normalized[: found.start()] + kept + normalized[found.end() :]
            at = found.start() + len(kept)
        if added:
            spellings |= dict.fromkeys(added, written)
            for place in (_NORM, _LEMMA):
                if place < len(parts) and _unwritten(written, parts[place] or ""):
                    parts[place] = written
    if spellings:
        _set(db, "token_lists", row["n"], {"tokens": orjson.dumps(entries).decode()})
    if normalized != row["normalized"]:
        db.execute(
            "INSERT INTO annotations_fts (annotations_fts, rowid, normalized) "
            "VALUES ('delete', ?, ?)",
            [row["n"], row["normalized"]],
        )
        sql = "INSERT INTO annotations_fts (rowid, normalized) VALUES (?, ?)"
        db.execute(sql, [row["n"], normalized])
        _set(db, "annotations", row["n"], {"normalized": normalized})
    return spellings


def _repair_scores(db: Database, row: dict[str, Any]) -> set[str]:
    """Score a tweet again without the slurs' matches. Return the basket items that it loses."""
    terms = orjson.loads(row["terms"] or "[]")
    kept = [term for term in terms if not _unwritten(row["text"], term)]
    if kept == terms:
        return set()
    listed = orjson.dumps(kept).decode()
    sums = db.execute(
        "SELECT emotion, total(weight) / max(emotion_base, 1) FROM annotations, json_each(?) "
        "JOIN emotion_weights ON term = value WHERE tweet = ? GROUP BY emotion",
        [listed, row["n"]],
    )
    scores = dict.fromkeys(EMOTIONS, 0.0) | dict(sums.fetchall())
    matches = {"emotion_terms": listed, "emotion_matches": len(kept)}
    _set(db, "annotations", row["n"], scores | matches)
    return {f"emotion:{emotion}" for emotion, score in scores.items() if not score}


def _repair_basket(
    db: Database, row: dict[str, Any], spellings: dict[str, str], lost: set[str]
) -> set[str]:
    """Respell or drop a tweet's items. Return the slurs that they held."""
    items, repaired, removed = orjson.loads(row["items"] or "[]"), [], set()
    for item in items:
        added = _unwritten(row["text"], item)
        removed |= added
        if item not in lost and added <= spellings.keys():
            for slur in added:
                item = spellings[slur].join(_whole(slur).split(item))
            repaired.append(item)
    if repaired != items:
        _set(db, "baskets", row["n"], {"items": orjson.dumps(sorted(set(repaired))).decode()})
    return removed


def _repair_lookups(db: Database, removed: set[str], scored: bool) -> None:
    """Drop what was counted or noted under a respelling."""
    db.conn.create_function("has_slur", 1, lambda text: bool(slurs_in(text)))
    db.conn.create_function("was_respelt", 1, lambda text: bool(removed & slurs_in(text)))
    for table, items in _MINED.items():
        db.execute(f"DELETE FROM {table} WHERE was_respelt({items})")
    db.execute("DELETE FROM state WHERE key = 'top_terms' AND has_slur(value)")
    db.execute("DELETE FROM implications WHERE has_slur(item)")
    if scored:
        db.execute(
            "DELETE FROM emotion_weights WHERE has_slur(term) "
            "AND term NOT IN (SELECT value FROM annotations, json_each(emotion_terms))"
        )


def _whole(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w#@]){re.escape(words)}(?!\w)")


def _set(db: Database, table: str, tweet: int, values: dict[str, Any]) -> None:
    columns = ", ".join(f"{name} = ?" for name in values)
    db.execute(f"UPDATE {table} SET {columns} WHERE tweet = ?", [*values.values(), tweet])
