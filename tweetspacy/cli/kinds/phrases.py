"""`tweetspacy evaluate phrases`."""

from pathlib import Path
from typing import Annotated

import typer

from tweetspacy.cli import options
from tweetspacy.cli.kinds.tagger import pipeline_up_to
from tweetspacy.cli.output import print_scores


def evaluate(
    context: typer.Context,
    data: Annotated[list[Path], typer.Argument(help="Files with entities in BIO format.")],
    model: Annotated[Path | None, typer.Option(help="A folder that `train tagger` wrote.")] = None,
    config: options.Config = "default",
    as_json: options.Json = False,
) -> None:
    """Count the named entities that phrases recover."""
    from tweetspacy.components.tagger.scoring import read_entities, score_entities

    texts = [text for path in data for text in read_entities(path)]
    nlp = pipeline_up_to("tweet_phrases", config, context, model)
    print_scores("Phrases", score_entities(nlp, texts, lambda doc: doc.spans["phrases"]), as_json)
