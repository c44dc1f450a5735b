"""Give one spelling to names that differ only in where their words part.

`Jet Blue`, `JetBlue` and `#jetblue` are one name, and only the corpus can say how it is written.
"""

import re

import orjson

from tweetspacy.store.database import Store
from tweetspacy.values.items import NAME

_GAPS = re.compile(r"(?<!\d)[ ']|[ '](?!\d)")
_COUNTS = """
    SELECT value FROM annotations, json_each(entities) GROUP BY 1 ORDER BY count(*) DESC, 1
"""
_HOLDERS = """
    SELECT tweet, entities, items FROM annotations JOIN baskets USING (tweet)
    WHERE EXISTS (SELECT 1 FROM json_each(entities) WHERE value IN (SELECT value FROM json_each(?)))
"""


def merge_spellings(store: Store) -> None:
    """Put each name's commonest spelling in the field `entities`, and in baskets."""
    db, usual, names = store.db, dict[str, str](), {}
    if "entity_spans" not in db.table("annotations").columns_dict:
        return
    for (name,) in db.execute(_COUNTS):
        if (common := usual.setdefault(_GAPS.sub("", name), name)) != name:
            names[name] = common
    if not names:
        return
    items = {f"{NAME}:{rare}": f"{NAME}:{common}" for rare, common in names.items()}
    with db.atomic():
        for tweet, found, basket in db.execute(_HOLDERS, [_json(list(names))]).fetchall():
            found, basket = _json(_respelt(found, names)), _json(sorted(_respelt(basket, items)))
            db.execute("UPDATE annotations SET entities = ? WHERE tweet = ?", [found, tweet])
            db.execute("UPDATE baskets SET items = ? WHERE tweet = ?", [basket, tweet])
        db.execute(
            "UPDATE OR REPLACE implications SET implied = new.value "
            "FROM json_each(?) new WHERE implied = new.key",
            [_json(items)],
        )
        store.bump_revision()


def _respelt(array: str, changes: dict[str, str]) -> list[str]:
    return list(dict.fromkeys(changes.get(own, own) for own in orjson.loads(array)))


def _json(value: object) -> str:
    return orjson.dumps(value).decode()
