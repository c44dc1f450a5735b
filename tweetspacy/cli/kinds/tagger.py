"""`tweetspacy train tagger` and `tweetspacy evaluate tagger`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tweetspacy.cli import options
from tweetspacy.cli.output import print_scores, progress
from tweetspacy.errors import ConfigError

if TYPE_CHECKING:
    from spacy.language import Language

Column = Annotated[
    str | None, typer.Option(help="The tags to use: upos or xpos. Default: upos, if it is filled.")
]


def train(
    data: options.Data,
    output: options.Output,
    method: Annotated[str, typer.Option(help="crf, or the generative hmm.")] = "crf",
    column: Column = None,
    extra: Annotated[
        list[Path] | None, typer.Option(help="A treebank from another domain, with the same tags.")
    ] = None,
    clusters: Annotated[
        list[Path] | None, typer.Option(help="A paths file, or a folder from `train clusters`.")
    ] = None,
    lookups: Annotated[
        bool, typer.Option("--lookups", help="Use the English word tables of spacy-lookups-data.")
    ] = False,
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the data, for crf.")] = 30,
    seed: Annotated[int, typer.Option(min=0, help="The random seed, for crf.")] = 0,
    as_json: options.Json = False,
) -> None:
    """Train a part-of-speech tagger on CoNLL-U or .spacy files."""
    from tweetspacy.components.tagger.training import train_tagger
    from tweetspacy.readers.treebank import read_treebank

    sentences, more = read_treebank(data), read_treebank(extra or ())
    with progress("Training") as advance:
        model = train_tagger(
            sentences,
            method=method,
            column=column,
            extra=more,
            clusters=clusters or (),
            lookups=lookups,
            epochs=epochs,
            seed=seed,
            on_progress=advance,
        )
    model.to_file().save(output)
    summary = {"sentences": len(sentences), "tags": len(set(model.tags)), "output": str(output)}
    print_scores("Tagger", {"method": method, **summary}, as_json)


def evaluate(
    context: typer.Context,
    data: options.Data,
    model: options.Model = None,
    config: options.Config = "default",
    column: Column = None,
    as_json: options.Json = False,
) -> None:
    """Score the tagger on the gold tokens of CoNLL-U or .spacy files, in three letter cases."""
    from tweetspacy.components.tagger.scoring import score_pipeline
    from tweetspacy.readers.treebank import read_treebank

    sentences = read_treebank(data)
    nlp = pipeline_up_to("tweet_tagger", config, context, model)
    print_scores("Tagger", score_pipeline(nlp, sentences, column), as_json)


def pipeline_up_to(
    factory: str, config: str, context: typer.Context, tagger: Path | None
) -> "Language":
    """A config's pipeline as far as that factory's component, with the tagger in that folder."""
    from tweetspacy.pipeline import load

    nlp = load(config, options.overrides(context))
    names = {nlp.get_pipe_meta(name).factory: name for name in nlp.pipe_names}
    for needed in (factory, "tweet_tagger") if tagger else (factory,):
        if needed not in names:
            raise ConfigError(f"The config {config} has no {needed}. Choose one that has.")
    if tagger:
        nlp.get_pipe(names["tweet_tagger"]).from_disk(tagger)  # type: ignore[attr-defined]
    nlp.select_pipes(disable=nlp.pipe_names[nlp.pipe_names.index(names[factory]) + 1 :])
    return nlp
