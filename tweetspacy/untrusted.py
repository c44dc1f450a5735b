"""A config that was kept in a database can only build pipeline parts.

A spaCy config is code: it calls any registered function, and `source` imports any package. A
database may come from anyone, so only what is known to be safe is let through. That is a
tokenizer, components, their layers and scorers, and files that these read as data.
"""

from collections.abc import Iterator, Mapping
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import Any

import spacy
from confection import Config
from spacy.language import DEFAULT_CONFIG

from tweetspacy.errors import ConfigError

_REGISTRIES = ("@architectures", "@layers", "@misc", "@scorers", "@vectors")
_PUBLISHERS = ("spacy.", "spacy-legacy.", "tweetspacy.")
_READERS = ("spacy.read_labels.v1", "srsly.read_json.v1", "srsly.read_jsonl.v1")
_CALLBACKS = ("before_creation", "after_creation", "after_pipeline_creation")


def check_config(config: Config, seen: tuple[Path, ...] = ()) -> None:
    """Refuse a config that could do more than build a pipeline. `seen` are its sources so far."""
    # A variable can expand to a function's name, so the check is of what spaCy will finally see.
    final = DEFAULT_CONFIG.merge(config).interpolate()
    if final.interpolate() != final:
        raise _refusal("variables that expand to other variables")
    for name in _CALLBACKS:
        if final["nlp"].get(name):
            raise _refusal(f"the callback nlp.{name}")
    if not str(final["nlp"]["lang"]).isidentifier():
        raise _refusal(f"the language {final['nlp']['lang']!r}")
    built = [final["nlp"], final["components"], final["initialize"]["components"]]
    for key, value in _settings(built):
        if key.startswith("@") and not _builds_a_part(key, value):
            raise _refusal(f"{key} = {value!r}")
        if isinstance(value, str) and _is_device(value):
            raise _refusal(f"the path {value!r}, which is not a plain file")
    for section in final["components"].values():
        if "source" in section and section["source"] not in spacy.util.get_installed_models():
            source = str(section["source"])
            if spacy.util.is_package(source) or source.startswith("blank:"):
                raise _refusal(f"source = {source!r}, which is not a spaCy pipeline")
            check_folder(Path(source), {}, seen)


def check_folder(folder: Path, overrides: Mapping[str, Any], seen: tuple[Path, ...] = ()) -> None:
    """As `check_config`, for a saved pipeline."""
    if folder.resolve() in seen:
        raise _refusal(f"{folder}, which is its own source")
    config = spacy.util.load_config(folder / "config.cfg", dict(overrides))
    check_config(config, (*seen, folder.resolve()))


def _builds_a_part(registry: str, name: Any) -> bool:
    is_known = registry in _REGISTRIES and str(name).startswith(_PUBLISHERS)
    return is_known or registry == "@tokenizers" or (registry == "@readers" and name in _READERS)


def _settings(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Every key and its value, at any depth."""
    yield key, value
    if isinstance(value, Mapping):
        for name, inner in value.items():
            yield from _settings(inner, str(name))
    elif isinstance(value, list | tuple):
        for inner in value:
            yield from _settings(inner)


def _is_device(value: str) -> bool:
    """Whether a setting names something, such as a pipe, whose reading might never end."""
    try:
        mode = Path(value).expanduser().stat().st_mode
    except OSError, ValueError, RuntimeError:
        return False
    return not (S_ISREG(mode) or S_ISDIR(mode))


def _refusal(what: str) -> ConfigError:
    return ConfigError(
        f"The config kept in this database has {what}, and a kept config may only build pipeline "
        "parts. Name one that you trust: --config FILE, or --config default."
    )
