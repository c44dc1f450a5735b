"""What else could explain a finding: the mix of languages, files or groups, or one account."""

import numpy as np

from tweetspacy.report.wording import noun, percent, sentences
from tweetspacy.study.columns import Column, column, read_as, weights
from tweetspacy.study.findings import MIN_TEXTS
from tweetspacy.study.labels import MAX_GROUPS, groupings, mirrored
from tweetspacy.study.study import Study, shared
from tweetspacy.study.tally import Tally
from tweetspacy.study.telling import language_masks, with_term
from tweetspacy.values.fields import Field, Role

EXPLAINS = 1 / 3
"""A mix is named if holding it equal takes this part off a gap."""
LOUD = 0.25
"""An account is mentioned if it wrote this share of the texts behind a finding."""
_KNOWN = 0.9


@shared
def _strata(study: Study) -> list[Column]:
    """The fields that divide nearly all the tweets, other than by a label."""
    names = [name for name in dict.fromkeys(["file", *groupings(study)]) if name != "lang"]
    found = [column(study, name) for name in names if not mirrored(study, name)]
    single = (own for own in found if own.field.role not in (Role.SET, Role.TIME))
    few = (own for own in single if len(own.values) <= MAX_GROUPS)
    every = (read_as(study), *few)
    return [own for own in every if len(own.values) > 1 and own.known.mean() >= _KNOWN]


def _part_left(table: Tally, cell: tuple[int, int], within: float | None) -> float:
    gap = table.texts.shares[cell] - table.other_texts.shares[cell]
    return 0 if within is None or not gap else within / gap


def fairer_language(table: Tally, cell: tuple[int, int]) -> str | None:
    """If the mix of languages makes much of a gap, the language in which to compare instead."""
    languages = read_as(table.study)
    if len(languages.values) < 2 or "lang" in (table.by.field.name, table.column.field.name):
        return None
    if _part_left(table, cell, table.gap_within(*cell, languages)) > 1 - EXPLAINS:
        return None
    spread = Tally(table.study, languages.within(table.column.known), table.by)
    thinner = np.minimum(spread.texts.hits, spread.other_texts.hits)
    comparable = (thinner * (thinner >= MIN_TEXTS)).sum(axis=0)
    return languages.values[comparable.argmax()] if comparable.any() else None


def other_mix(table: Tally, cell: tuple[int, int], unit: str) -> str:
    """A sentence on the field that explains most of a gap, if one explains much of it."""
    compared = (table.by.field.name, table.column.field.name)
    within = {
        noun(own.field.name): table.gap_within(*cell, own)
        for own in _strata(table.study)
        if own.field.name not in compared
    }
    left = {name: _part_left(table, cell, found) for name, found in within.items()}
    if min(left.values(), default=1) > 1 - EXPLAINS:
        return ""
    name = min(left, key=left.__getitem__)
    if (found := within[name]) is None:
        return f"The two sides also differ in {name}, which may be the cause."
    size = f"{100 * abs(found):.{1 if unit == 'points' else 2}f} {unit}"
    rest = f"only {size}" if left[name] >= 0 else f"{size} the other way"
    return f"The mix by {name} also differs: among texts of the same {name}, the gap is {rest}."


def term_caveats(study: Study, term: str, lang: str, own: np.ndarray, others: np.ndarray) -> str:
    """What else could make a term commoner in one mask of tweets than in another."""
    held, compared = with_term(study, term), (own | others) & language_masks(study)[lang]
    terms, sides = (
        Column.coded(Field("", int, Role.CATEGORY), [0, 1], mask.astype(int)).within(compared)
        for mask in (held, own)
    )
    mix = other_mix(Tally(study, terms, sides), (1, 1), "points")
    return sentences(loud_account(study, own & held & compared), mix)


def loud_account(study: Study, tweets: np.ndarray) -> str:
    """A sentence if one of several accounts wrote many of the texts in a mask."""
    authors = column(study, "author").within(tweets)
    if len(authors.values) < 2 or not len(authors.codes):
        return ""
    written = np.bincount(authors.codes, weights(study)[authors.tweets])
    share = float(written.max() / weights(study)[tweets].sum())
    return f"One account wrote {percent(share)} of these texts." if share >= LOUD else ""
