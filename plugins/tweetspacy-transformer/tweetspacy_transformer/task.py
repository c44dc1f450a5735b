"""The task behind `train transformer` and `evaluate transformer`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from tweetspacy.components.classifier.task import read
from tweetspacy.learning.tasks import Option, Progress, Scores, Seed, Task, Trained

if TYPE_CHECKING:
    from spacy.language import Language

    from tweetspacy.classification import Labelled

MODEL = "A folder that `train transformer` wrote."
INT8 = "Faster and noisier, on a CPU."


def fit(
    data: "Labelled[str]",
    output: Path,
    nlp: "Language",
    progress: Progress,
    encoder: Annotated[
        str, Option("A Hugging Face model's name or folder.")
    ] = "FacebookAI/roberta-base",
    epochs: Annotated[int, Option("Passes over the data.", min=1)] = 2,
    learning_rate: Annotated[float, Option("The peak learning rate.", min=0)] = 4e-5,
    frozen_layers: Annotated[
        int | None, Option("Lower layers to leave as they are. Default: half.", min=0)
    ] = None,
    seed: Seed = 0,
) -> Trained:
    """Fine-tune a Hugging Face encoder on labelled tweets.

    It takes `nlp` so that a wrong `--config` is refused before the long work.
    """
    from tweetspacy.classification import INFORMATIVE
    from tweetspacy_transformer.finetune import finetune

    finetune(
        data,
        output,
        encoder=encoder,
        epochs=epochs,
        learning_rate=learning_rate,
        frozen_layers=frozen_layers,
        seed=seed,
        on_step=progress,
    )
    # A model of informative tweets takes the fast model's place, and so its column.
    name = "tweet_informative" if data.labels == (INFORMATIVE,) else "tweet_transformer"
    return Trained({"texts": len(data.items), "classes": ", ".join(data.labels)}, name)


def score(
    data: "Labelled[str]",
    model: Annotated[Path, Option(MODEL)],
    int8: Annotated[bool, Option(INT8, flag="--int8")] = False,
) -> Scores:
    """Score a fine-tuned encoder on labelled tweets."""
    from tweetspacy.classification import evaluate

    return evaluate(pipeline_of("tweet_transformer", model=str(model), int8=int8), data)


def pipeline_of(factory: str, **settings: Any) -> "Language":
    """Our tokenizer and one component."""
    import spacy

    tokenizer = {"@tokenizers": "tweetspacy.Tokenizer.v1"}
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": tokenizer}})
    nlp.add_pipe(factory, config=settings)
    return nlp


TASK = Task(read, fit, score, factory="tweet_transformer")
