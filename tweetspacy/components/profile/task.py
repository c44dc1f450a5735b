"""Train and score an author profiler."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from tweetspacy.errors import InputError
from tweetspacy.learning.tasks import Option, Scores, Task, Trained, configured

if TYPE_CHECKING:
    from spacy.language import Language

    from tweetspacy.readers.authors import Author

FACTORY = "tweet_profile"


def read(
    paths: Annotated[list[Path], Option("PAN folders with truth.txt, or labelled tables.")],
    trait: Annotated[
        list[str] | None, Option("A trait's column. Repeat it for more. Default: all.")
    ] = None,
    text_column: Annotated[str | None, Option("The text's column.")] = None,
    author_column: Annotated[str | None, Option("The author's column.")] = None,
    encoding: Annotated[str | None, Option("A table's encoding. Default: UTF-8.")] = None,
) -> list["Author"]:
    from tweetspacy.readers.authors import read_labelled_authors

    return read_labelled_authors(paths, trait or (), text_column, author_column, encoding)


def fit(
    authors: Sequence["Author"],
    output: Path,
    nlp: "Language",
    lang: Annotated[
        str | None,
        Option("The language, such as ar. `profile` then skips tweets marked as another."),
    ] = None,
) -> Trained:
    """Train an author profiler, for any language and any traits."""
    component = configured(nlp, FACTORY)
    texts, labels = [author.text for author in authors], [author.labels for author in authors]
    component.fit(texts, labels, lang and lang.lower())
    component.to_disk(output)
    counts = sorted(Counter(pair for own in labels for pair in own.items()).items())
    rows = [{"trait": name, "label": label, "examples": n} for (name, label), n in counts]
    return Trained(
        {"model": str(output), "examples": len(authors), "labels": rows},
        advice=f"Use it with: tweetspacy profile INPUT --model {output}",
    )


def score(authors: Sequence["Author"], nlp: "Language") -> Scores:
    """Score an author profiler on labelled authors. An answer of `unknown` counts as wrong."""
    from tweetspacy.components.profile.model import best, score_traits

    component = configured(nlp, FACTORY)
    guesses = map(best, component.predict([author.text for author in authors]))
    if not (scores := score_traits(zip((own.labels for own in authors), guesses, strict=True))):
        given = sorted({trait for author in authors for trait in author.labels})
        raise InputError(
            f"The model guesses {', '.join(component.profiler.traits)}, and the data has labels "
            f"for {', '.join(given)}. Rename the column, or give another model with --model."
        )
    return scores


TASKS = {"profile": Task(read, fit, score, factory=FACTORY, config="arabic")}
