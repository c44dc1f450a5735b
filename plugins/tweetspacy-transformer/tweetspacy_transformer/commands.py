"""The command `teach`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from tweetspacy.cli.output import note, progress
from tweetspacy.errors import InputError
from tweetspacy_transformer.task import INT8, MODEL, pipeline_of

Model = Annotated[Path, typer.Option("--model", help=MODEL)]
Int8 = Annotated[bool, typer.Option("--int8", help=INT8)]
_CHUNK = 500


def teach(
    inputs: Annotated[list[Path], typer.Argument(help="Files or folders of unlabelled tweets.")],
    model: Model,
    student: Annotated[Path, typer.Option(help="A fast model, trained on the same labels.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The .jsonl file to write.")],
    limit: Annotated[int, typer.Option(min=1, help="How many tweets to label.")] = 20_000,
    exclude: Annotated[
        list[Path] | None, typer.Option(help="A labelled file whose texts must not be chosen.")
    ] = None,
    lang: Annotated[str, typer.Option(help="Skip tweets known to be in another language.")] = "en",
    int8: Int8 = False,
) -> None:
    """Label tweets with a fine-tuned encoder, as --soft-labels for training a fast model."""
    from tweetspacy import classification, readers
    from tweetspacy_transformer.teaching import MIN_WORDS, choose

    if output.suffix != ".jsonl" or output.exists():
        raise InputError(f"--output must be a new file that ends in .jsonl, not {output}.")
    teacher = pipeline_of("tweet_transformer", model=str(model), int8=int8)
    teacher("A broken model should fail before the tweets are read.")
    texts = (tweet.text for tweet in readers.read_tweets(inputs) if tweet.lang in (None, lang))
    excluded = classification.read_labelled(exclude).items if exclude else ()
    chosen = choose(texts, pipeline_of("tweet_classifier", model=str(student)), limit, excluded)
    if not chosen:
        raise InputError(f"Found no tweet in {lang!r} with {MIN_WORDS} words or more.")
    with output.open("w", encoding="utf-8") as file, progress("Labelling") as advance:
        for done, doc in enumerate(teacher.pipe(chosen, batch_size=_CHUNK), 1):
            print(json.dumps({"text": doc.text, "cats": doc.cats}), file=file, flush=True)
            advance(done, len(chosen))
    note(f"Wrote {len(chosen):,} model-labelled tweets to {output}")
