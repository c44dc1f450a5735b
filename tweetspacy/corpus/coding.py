"""Draw a sample for people to code, and check a field against what they said."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tweetspacy.errors import InputError
from tweetspacy.export import tables
from tweetspacy.readers.codes import COLUMNS, Answer, is_blank, read_answers
from tweetspacy.store import Filter, Store, catalogue, codes
from tweetspacy.store.codes import Code, Sample
from tweetspacy.store.filters import EVERYTHING, find_field
from tweetspacy.store.outputs import replacing
from tweetspacy.study import validation

_WRITERS = {".csv": tables.write_csv, ".xlsx": tables.write_xlsx}
_COMPARED_LETTERS = 200


def write_sample(
    store: Store, output: str | Path, size: int, filters: Filter = EVERYTHING, seed: int = 0
) -> int:
    """Write a simple random sample as a sheet to code, and return its number of tweets."""
    output = Path(output)
    if output.suffix.lower() not in _WRITERS:
        raise InputError(f"Cannot write {output}: a sheet is a .csv or an .xlsx file.")
    if output.is_file() and not is_blank(output):
        raise InputError(f"{output} is not a blank sheet, and is not written over.")
    if not (population := codes.slice_of(store, filters)):
        raise InputError("There are no tweets to draw from.")
    # With one seed, a larger sample starts with the smaller one.
    random.Random(seed).shuffle(population)
    drawn = population[:size]
    sql = "SELECT id, text, NULL AS label FROM tweets WHERE n = ?"
    rows = (store.rows(sql, [n])[0] for n in drawn)
    with replacing(store, output) as stream:
        _WRITERS[output.suffix.lower()](tables.Table(dict.fromkeys(COLUMNS, str), rows), stream)
    codes.keep_sample(store, Sample(drawn, filters, len(population)), seed)
    return len(drawn)


def validate(store: Store, sheets: Sequence[str | Path], field: str) -> dict[str, Any]:
    """Compare a field with coded sheets, and keep their labels, from which reports correct it."""
    stored = find_field(store, field)
    labels, fields = validation.labels_of(store, stored), catalogue(store)
    answers = [a for sheet in sheets for a in read_answers(sheet, stored.field, labels, fields)]
    coded = _codes(store, answers)
    sample = codes.sample_of(store, {code.tweet for code in coded})
    if (now := len(codes.slice_of(store, sample.filters))) != sample.population:
        raise InputError(
            f"The sample was drawn from {sample.population:,} tweets, and there are now {now:,}, "
            "so it does not stand for them. Draw a new one."
        )
    found = validation.compare(store, stored, coded, sample.filters)
    codes.keep_codes(store, stored.name, coded, sample)
    return found | {"filter": sample.filters.settings()}


def _codes(store: Store, answers: Sequence[Answer]) -> list[Code]:
    """Find each answer's tweet by its id or, where a spreadsheet rounded that, by its text."""
    by_text: dict[str, list[int]] = defaultdict(list)
    for n in dict.fromkeys(n for sample in codes.samples(store) for n in sorted(sample.tweets)):
        by_text[_letters(store.value("SELECT text FROM tweets WHERE n = ?", [n]) or "")].append(n)
    coders = {
        name: f"coder {at}" for at, name in enumerate(dict.fromkeys(a.coder for a in answers), 1)
    }
    found: dict[tuple[int, str], tuple[str, ...]] = {}
    for answer in answers:
        coder = coders[answer.coder]
        held = store.rows("SELECT n, text FROM tweets WHERE id = ?", [answer.id.lstrip("'")])
        written = _letters(answer.text) if answer.text else None
        if held and written in (None, _letters(held[0]["text"])):
            tweet = held[0]["n"]
        elif written is not None and (copies := by_text.get(written)):
            tweet = next((n for n in copies if (n, coder) not in found), copies[0])
        else:
            raise InputError(
                f"{answer.place}: {store.path} has no tweet with the id {answer.id!r}"
                f"{' and this text' if answer.text else ''}. Is the sheet from another corpus?"
            )
        if found.setdefault((tweet, coder), answer.labels) != answer.labels:
            raise InputError(
                f"{answer.place}: this tweet has another label higher up. "
                "Give each coder a column or a file, or add a column `coder`."
            )
    return [Code(tweet, coder, labels) for (tweet, coder), labels in found.items()]


def _letters(text: str) -> str:
    """What is left of a text however a spreadsheet saved it."""
    return (re.sub("[^A-Za-z0-9]", "", text) or re.sub(r"\W", "", text))[:_COMPARED_LETTERS]
