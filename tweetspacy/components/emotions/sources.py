"""Combine the lexicons that a config names: built-in ones, plugins' and files."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from tweetspacy.components.emotions.files import read_lexicon
from tweetspacy.components.emotions.lexicon import TRAINED, Lexicon, trained
from tweetspacy.components.emotions.terms import fold_term
from tweetspacy.errors import InputError
from tweetspacy.plugins import registry


def are_english(sources: Sequence[str], model: str | None) -> bool:
    """Whether every source is a built-in lexicon, and so none is for another language."""
    return not model and set(sources) <= {TRAINED, "seed", "nrc"}


def combine(
    sources: Iterable[str],
    *,
    model: str | None = None,
    exclude: Iterable[str] = (),
    column: str | None = None,
) -> Lexicon:
    """Registered lexicons and files, each replacing the entries of those before it."""
    combined = Lexicon()
    for source in sources:
        # The default needs no look at the installed plugins, which takes a while.
        if source == TRAINED:
            found = trained(model)
        elif Path(source).expanduser().is_file():
            found = read_lexicon(Path(source).expanduser(), column)
        elif Path(source).suffix and source not in registry().claims("lexicons"):
            raise InputError(f"There is no lexicon file {source}. Check the path.")
        else:
            found = registry().get("lexicons", source)()
        if not isinstance(found, Lexicon):
            found = Lexicon.from_mapping(found, f"The lexicon {source!r}")
        combined = combined.under(found)
    return combined.under(Lexicon({fold_term(term): {} for term in exclude}))
