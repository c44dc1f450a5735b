"""`tweetspacy train normalizer` and `tweetspacy evaluate normalizer`."""

from pathlib import Path
from typing import Annotated

import typer

from tweetspacy.cli import options
from tweetspacy.cli.kinds.tagger import pipeline_up_to
from tweetspacy.cli.output import print_scores, progress
from tweetspacy.errors import ConfigError


def train(
    data: options.Data,
    output: options.Output,
    model: Annotated[
        Path | None, typer.Option(help="The model to train onwards. Default: the shipped one.")
    ] = None,
    scowl: Annotated[
        Path | None, typer.Option(help="Build a new model on this folder of SCOWL word lists.")
    ] = None,
    corpus: Annotated[
        list[Path] | None, typer.Option(help="With --scowl: tweets to count words and bigrams in.")
    ] = None,
    clusters: Annotated[
        Path | None, typer.Option(help="With --scowl: a paths file, or `train clusters` output.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Train the normalizer on .norm files: a word, a tab and its norm on each line."""
    from tweetspacy.components.normalizer import training
    from tweetspacy.components.normalizer.data import read_labelled
    from tweetspacy.components.normalizer.model import Model
    from tweetspacy.components.normalizer.sources import Evidence
    from tweetspacy.readers import read_texts

    if (scowl or corpus or clusters) and (model or not (scowl and corpus)):
        raise ConfigError(
            "A new model needs both --scowl and --corpus, and no --model. To train an existing "
            "model onwards, leave out --scowl, --corpus and --clusters."
        )
    tweets = read_labelled(data)
    if scowl and corpus:
        with progress("Ranking words") as advance:
            evidence = Evidence.gather(scowl, read_texts(corpus), clusters)
            trained = training.build(tweets, evidence, advance)
    else:
        trained = training.adapt(Model.load(model), tweets)
    trained.to_file().save(output)
    summary = {"tweets": len(tweets), "words": len(trained.lexicon.words), "output": str(output)}
    print_scores("Normalizer", summary, as_json)


def evaluate(
    context: typer.Context,
    data: options.Data,
    model: options.Model = None,
    config: options.Config = "default",
    as_json: options.Json = False,
) -> None:
    """Score the normalizer on .norm files, or count its false alarms on CoNLL-U files."""
    from tweetspacy.components.normalizer.data import read_labelled
    from tweetspacy.components.normalizer.metrics import score_pipeline

    tweets = read_labelled(data)
    nlp = pipeline_up_to("tweet_normalizer", config, context, None)
    if model:
        nlp.pipeline[-1][1].from_disk(model)  # type: ignore[attr-defined]
    print_scores("Normalizer", score_pipeline(nlp, tweets), as_json)
