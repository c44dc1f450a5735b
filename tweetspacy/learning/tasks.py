"""A task says how to read, fit and score one kind of model. `train` and `evaluate` come from it.

Every command imports this module and each task's own, so they import heavy things late.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from tweetspacy.errors import ConfigError

if TYPE_CHECKING:
    from spacy.language import Language

Scores = dict[str, Any]
Progress = Callable[[int, int | None], None]
"""Told how many steps are done, and of how many."""


def ignore_progress(done: int, total: int | None) -> None:
    """The `Progress` of a caller that shows none."""


@dataclass(frozen=True)
class Option:
    """Describes a parameter to users: `epochs: Annotated[int, Option("Passes.", min=1)] = 30`."""

    help: str
    min: float | None = None
    flag: str | None = None
    """The option's spelling, if it is not the parameter's name."""


@dataclass(frozen=True)
class Trained:
    """What `fit` reports. With a `name`, `train` also writes a config that runs the model."""

    summary: Scores
    name: str | None = None
    """The component's name in that config."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Its settings there, beside `factory` and `model`."""
    advice: str | None = None
    """A last line for the user."""
    replaces: Sequence[str] = ()
    """The components that this one takes the place of, which that config leaves out."""


@dataclass(frozen=True)
class Task:
    """Three functions. `read` takes paths, and the other two take what it returns.

    Their further parameters become options, and the docstrings of `fit` and `score` the help.
    Four names are filled in and are no options: `output`, the folder for the model; `nlp`, the
    pipeline of `--config`; `config`, that option's value; and `progress`.
    """

    read: Callable[..., Any]
    fit: Callable[..., Trained] | None = None
    score: Callable[..., Scores] | None = None
    factory: str | None = None
    """The component that is trained or scored. `score` gets the pipeline as far as this one,
    with the folder of `--model` in it, unless it has a `model` parameter of its own."""
    config: str = "default"
    read_training: Callable[..., Any] | None = None
    """Stands in for `read` before `fit`, for a model that learns from other files."""
    texts: Callable[[Any], Sequence[str]] | None = None
    """Gets the texts from the data, for a model that suits any language. `nlp` is then the
    config's pipeline for their language, or for `--lang`."""


Data = Annotated[list[Path], Option("Data files or folders.")]
LabelledFiles = Annotated[list[Path], Option("Labelled tables or JSON Lines.")]
Model = Annotated[Path | None, Option("A folder that `train` wrote.")]
TextColumn = Annotated[str | None, Option("The column with the text.")]
LabelColumns = Annotated[list[str] | None, Option("A column with labels. Repeat it for more.")]
Seed = Annotated[int, Option("The random seed.", min=0)]


def name_of(nlp: "Language", factory: str) -> str:
    """The name of the pipeline's last component from a factory."""
    names = {nlp.get_pipe_meta(name).factory: name for name in nlp.pipe_names}
    if factory not in names:
        raise ConfigError(f"The config has no {factory}. Choose one that has, with --config.")
    return names[factory]


def configured(nlp: "Language", factory: str, **settings: Any) -> Any:
    """A pipeline's component, built again in its place if any of the settings is given."""
    name = name_of(nlp, factory)
    if given := {key: value for key, value in settings.items() if value}:
        given = {key: str(own) if isinstance(own, Path) else own for key, own in given.items()}
        kept = {key: own for key, own in nlp.get_pipe_config(name).items() if key != "factory"}
        nlp.replace_pipe(name, factory, config=kept | given)
    return nlp.get_pipe(name)


def stop_after(nlp: "Language", factory: str) -> None:
    """Disable the components that come after a factory's."""
    nlp.select_pipes(disable=nlp.pipe_names[nlp.pipe_names.index(name_of(nlp, factory)) + 1 :])
