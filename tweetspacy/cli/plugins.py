"""`tweetspacy plugins`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from tweetspacy.cli.options import Json
from tweetspacy.cli.output import print_json, print_table, say
from tweetspacy.plugins import KINDS, registry

app = typer.Typer()


@app.callback(invoke_without_command=True)
def plugins(context: typer.Context, as_json: Json = False) -> None:
    """List the plugins, what each adds, and any that failed or clash."""
    if context.invoked_subcommand:
        return
    found = _survey()
    if as_json:
        print_json(found)
        return
    print_table(
        "Plugins",
        (
            {"plugin": plugin["name"], "version": plugin["version"], "adds": kind, "names": names}
            for plugin in found
            for kind, names in (plugin["adds"] or {"nothing": []}).items()
        ),
    )
    for plugin in found:
        for error in plugin["errors"]:
            say(f"{plugin['name']}: {error}")


@app.command()
def new(
    name: Annotated[str, typer.Argument(help="Such as `weather`, for tweetspacy-weather.")],
    folder: Annotated[Path, typer.Option(help="Where to make the package.")] = Path(),
    as_json: Json = False,
) -> None:
    """Write a working, tested plugin package to start from."""
    from tweetspacy.scaffold import write_plugin

    path = write_plugin(name, folder)
    if as_json:
        print_json({"path": path})
    else:
        say(f'Wrote {path}. Try it with: pip install -e "{path.absolute()}[test]" && pytest {path}')


def _survey() -> list[dict[str, Any]]:
    known = registry()
    known.unusable_factories()
    claims = {kind: known.claims(kind) for kind in KINDS}
    survey = []
    for plugin in known.plugins.values():
        adds, errors = {}, list(plugin.errors)
        for kind, names in claims.items():
            if own := [name for name, offers in names.items() if plugin.name in offers]:
                adds[kind] = own
            errors += (
                f"name clash: {name!r} in {kind} is also claimed by {other}"
                for name in own
                for other in names[name]
                if other != plugin.name
            )
        survey.append(vars(plugin) | {"adds": adds, "errors": errors})
    return survey
