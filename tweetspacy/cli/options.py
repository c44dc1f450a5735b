"""Options that several commands share."""

import functools
import inspect
from collections.abc import Callable, Container, Iterable
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated, Any, get_args, get_origin, get_type_hints

import typer

from tweetspacy.errors import ConfigError
from tweetspacy.learning.tasks import Option

DEFAULT_DB = Path("tweets.db")

Db = Annotated[Path, typer.Option("--db", help="The SQLite file.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Config = Annotated[str, typer.Option("--config", help="A bundled config's name, or a path.")]
Data = Annotated[list[Path], typer.Argument(help="Data files or folders.")]
Output = Annotated[Path, typer.Option("--output", "-o", help="The folder to write the model to.")]
Model = Annotated[Path | None, typer.Option("--model", help="A folder that `train` wrote.")]
Workers = Annotated[
    int | None, typer.Option("--workers", min=1, help="Processes to use. Default: by corpus size.")
]
Scheduler = Annotated[
    str | None, typer.Option("--scheduler", help="The address of a Dask scheduler to work on.")
]


def overrides(context: typer.Context) -> dict[str, Any]:
    """spaCy-style overrides, such as `--components.tweet_tagger.model DIR`, as dotted keys."""
    import orjson

    words = iter(context.meta.get("overrides", ()))
    found = {}
    for word in words:
        key, equals, text = word.removeprefix("--").partition("=")
        value = text if equals else next(words, None)
        if value is None:
            raise ConfigError(f"The override {word} needs a value.")
        try:
            found[key] = orjson.loads(value)
        except orjson.JSONDecodeError:
            found[key] = value
    return found


def option_group(name: str, build: Callable[..., Any]) -> Callable[[Callable[..., Any]], Any]:
    """Give a command the options of `build`, and pass it their result as the argument `name`."""
    shared = inspect.signature(build).parameters

    def decorate(command: Callable[..., Any]) -> Any:
        @functools.wraps(command)
        def wrapper(**given: Any) -> Any:
            built = build(**{option: given.pop(option) for option in shared})
            return command(**given, **{name: built})

        own = [p for p in inspect.signature(command).parameters.values() if p.name != name]
        return with_signature(wrapper, (*own, *shared.values()))

    return decorate


def with_signature(
    command: Callable[..., None], parameters: Iterable[inspect.Parameter]
) -> Callable[..., None]:
    """Make typer see these parameters on a command that takes any keywords."""
    keywords = [p.replace(kind=p.KEYWORD_ONLY) for p in parameters]
    command.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    command.__annotations__ = {p.name: p.annotation for p in keywords}
    return command


def parameters_of(
    function: Callable[..., Any], skip: Container[str] = ()
) -> list[inspect.Parameter]:
    """A task function's parameters. Annotations in quotes are resolved, but for the first."""
    first, *rest = inspect.signature(function).parameters.values()
    written = {p.name: p.annotation for p in rest if p.name not in skip}
    scope = vars(inspect.getmodule(function) or inspect)
    hints = get_type_hints(SimpleNamespace(__annotations__=written), scope, include_extras=True)
    return [first, *(p.replace(annotation=hints[p.name]) for p in rest if p.name in hints)]


def typer_type(annotation: Any, make: Any = typer.Option, flag: str | None = None) -> Any:
    """A task's annotation, with typer's description in place of its `Option`."""
    kind, *marks = get_args(annotation) if get_origin(annotation) is Annotated else [annotation]
    option = next((mark for mark in marks if isinstance(mark, Option)), Option(""))
    flags = filter(None, [flag or option.flag])
    return Annotated[kind, make(*flags, help=option.help, min=option.min)]


def in_panel(panel: str) -> Callable[..., Any]:
    """`typer.Option` for one panel of the help, whose texts state their own defaults."""
    return functools.partial(typer.Option, rich_help_panel=panel, show_default=False)


_option = in_panel("Filters")


def _filter(
    where: Annotated[
        list[str] | None,
        _option(help='By any field, such as "airline=United" or "likes>=10". See `fields`.'),
    ] = None,
    since: Annotated[str | None, _option(help="From this UTC date or time.")] = None,
    until: Annotated[str | None, _option(help="Up to and including this UTC date or time.")] = None,
    lang: Annotated[list[str] | None, _option(help="In this language, such as en.")] = None,
    country: Annotated[list[str] | None, _option(help="From this country, such as GB.")] = None,
    hashtag: Annotated[list[str] | None, _option(help="With this hashtag.")] = None,
    retweets: Annotated[
        bool | None, _option("--only-retweets/--no-retweets", help="Only retweets, or none.")
    ] = None,
    emotion: Annotated[list[str] | None, _option(help="With this emotion, such as fear.")] = None,
    informative: Annotated[
        bool | None, _option("--informative/--uninformative", help="By the informative label.")
    ] = None,
    search: Annotated[str | None, _option(help="Matching this search text.")] = None,
) -> Any:
    from tweetspacy.store import Filter

    lists = (lang or (), country or (), hashtag or ())
    return Filter(since, until, *lists, retweets, emotion or (), informative, search, where or ())


with_filters = option_group("filters", _filter)
