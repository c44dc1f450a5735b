"""The commands `train transformer`, `evaluate transformer` and `teach`."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from tweetspacy.cli import options
from tweetspacy.cli.kinds.classifier import Files, Labels, Text, print_report
from tweetspacy.cli.output import note, progress
from tweetspacy.errors import InputError

Model = Annotated[Path, typer.Option("--model", help="A folder that `train transformer` wrote.")]
Int8 = Annotated[bool, typer.Option("--int8", help="Faster and noisier, on a CPU.")]
_CHUNK = 500


def train(
    data: Files,
    output: options.Output,
    text: Text = None,
    label: Labels = None,
    encoder: Annotated[
        str, typer.Option(help="A Hugging Face model's name or folder.")
    ] = "FacebookAI/roberta-base",
    epochs: Annotated[int, typer.Option(min=1, help="Passes over the data.")] = 2,
    learning_rate: Annotated[float, typer.Option(min=0, help="The peak learning rate.")] = 4e-5,
    frozen_layers: Annotated[
        int | None, typer.Option(min=0, help="Lower layers to leave as they are. Default: half.")
    ] = None,
    seed: Annotated[int, typer.Option(help="The random seed.")] = 0,
    config: options.Config = "default",
) -> None:
    """Fine-tune a Hugging Face encoder on labelled tweets."""
    from tweetspacy import classification
    from tweetspacy_transformer.finetune import finetune

    labelled = classification.read_labelled(data, text, label or ())
    # A model of informative tweets takes the fast model's place, and so its column.
    informative = labelled.labels == (classification.INFORMATIVE,)
    name = "tweet_informative" if informative else "tweet_transformer"
    settings = {"factory": "tweet_transformer", "model": output.resolve().as_posix()}
    pipeline = classification.pipeline_config(config, name, settings)
    with progress("Fine-tuning") as advance:
        finetune(
            labelled,
            output,
            encoder=encoder,
            epochs=epochs,
            learning_rate=learning_rate,
            frozen_layers=frozen_layers,
            seed=seed,
            on_step=advance,
        )
    pipeline.to_disk(output / "pipeline.cfg")
    note(f"Use it with: tweetspacy run TWEETS --config {output / 'pipeline.cfg'}")


def evaluate(
    data: Files,
    model: Model,
    text: Text = None,
    label: Labels = None,
    int8: Int8 = False,
    as_json: options.Json = False,
) -> None:
    """Score a fine-tuned encoder on labelled tweets."""
    from tweetspacy import classification

    labelled = classification.read_labelled(data, text, label or ())
    nlp = _pipeline("tweet_transformer", model=str(model), int8=int8)
    print_report("Scores", classification.evaluate(nlp, labelled), as_json)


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
    teacher = _pipeline("tweet_transformer", model=str(model), int8=int8)
    teacher("A broken model should fail before the tweets are read.")
    texts = (tweet.text for tweet in readers.read_tweets(inputs) if tweet.lang in (None, lang))
    excluded = classification.read_labelled(exclude).items if exclude else ()
    chosen = choose(texts, _pipeline("tweet_classifier", model=str(student)), limit, excluded)
    if not chosen:
        raise InputError(f"Found no tweet in {lang!r} with {MIN_WORDS} words or more.")
    with output.open("w", encoding="utf-8") as file, progress("Labelling") as advance:
        for done, doc in enumerate(teacher.pipe(chosen, batch_size=_CHUNK), 1):
            print(json.dumps({"text": doc.text, "cats": doc.cats}), file=file, flush=True)
            advance(done, len(chosen))
    note(f"Wrote {len(chosen):,} model-labelled tweets to {output}")


def _pipeline(factory: str, **settings: Any) -> Any:
    import spacy

    tokenizer = {"@tokenizers": "tweetspacy.Tokenizer.v1"}
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": tokenizer}})
    nlp.add_pipe(factory, config=settings)
    return nlp
