"""`tweetspacy show`."""

from typing import Annotated

import typer

from tweetspacy.cli.options import Config, Json, overrides
from tweetspacy.cli.output import print_json, print_table, say


def show(
    context: typer.Context,
    text: Annotated[str, typer.Argument(help="A tweet's text.")],
    config: Config = "default",
    lang: Annotated[str | None, typer.Option(help="Its language, such as es.")] = None,
    as_json: Json = False,
) -> None:
    """Show every annotation of one tweet. Takes overrides: --section.key VALUE."""
    import tweetspacy
    from tweetspacy.compiled import interpret

    interpret(len(text))
    annotated = tweetspacy.show(text, tweetspacy.load(config, overrides(context), lang=lang))
    if as_json:
        print_json(annotated.data)
        return
    print_table("Tokens", annotated.token_table())
    for name, value in annotated.facts().items():
        say(f"{name}: {value}")
