"""Find a config by name, lay it over its base, and apply overrides."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tweetspacy.errors import ConfigError, unknown
from tweetspacy.plugins import registry
from tweetspacy.values.results import Source

if TYPE_CHECKING:
    from confection import Config


def is_registered(config: str | Path) -> bool:
    """Whether this is the name of a built-in config or a plugin's. A language's is its code."""
    return any(str(config) in registry().claims(kind) for kind in ("configs", "languages"))


def config_path(config: str | Path) -> Path:
    """The file or folder that a config's name or path refers to."""
    if str(config) in registry().claims("configs"):
        return Path(registry().get("configs", str(config)))
    path = Path(config)
    if is_registered(config):
        path = Path(registry().get("languages", str(config))) / "pipeline.cfg"
        if not path.is_file():
            raise ConfigError(f"The language {config} needs the file {path}.")
    if not (path.is_file() or (path / "config.cfg").is_file()):
        raise ConfigError(_unknown("config", str(config)) + " Or give a .cfg file's path.")
    return path


def source_of(config: str | Path, overrides: Mapping[str, Any] | None = None) -> Source:
    """What a worker on any machine needs to build a config's pipeline."""
    if is_registered(config):
        return Source(str(config), None, overrides or {})
    path = config_path(config)
    text = None if path.is_dir() else path.read_text(encoding="utf-8-sig")
    return Source(str(path.resolve()), text, overrides or {})


def read_config(text: str, overrides: Mapping[str, Any]) -> "Config":
    """The whole config that a text stands for, with a section for each component in its pipeline.

    `encoder` is left in `[tweetspacy]`, since only the factories know which components take it.
    """
    layer = {key: overrides.get(f"tweetspacy.{key}") for key in ("add", "drop")}
    config = _flatten(text, ())
    if "lang" not in config.get("nlp", {}):
        raise ConfigError("The config needs an [nlp] section with `lang` and `pipeline`.")
    names = _names(overrides.get("nlp.pipeline", config["nlp"].get("pipeline")), "nlp.pipeline")
    names = _changed(names, layer)
    sections = config.setdefault("components", {})
    for name in names:
        sections[name] = _with_factory(name, sections.get(name, {}))
    for section in ("mining", "routes"):
        config["tweetspacy"].setdefault(section, {})
    for key, value in overrides.items():
        if key not in ("tweetspacy.add", "tweetspacy.drop"):
            _override(config, key, value)
    config["nlp"]["pipeline"] = names
    config["components"] = {name: sections[name] for name in names}
    return config


def _flatten(text: str, above: tuple[str, ...]) -> "Config":
    """A config laid over its base, with its components added and dropped."""
    from confection import Config

    for parent in ("components", "tweetspacy"):  # spaCy wants a section before its subsections.
        if not re.search(rf"^\s*\[{parent}\]", text, re.MULTILINE):
            text = f"[{parent}]\n{text}"
    config = Config().from_str(text, interpolate=False)
    layer = {key: config["tweetspacy"].pop(key, None) for key in ("base", "add", "drop")}
    own = set(config["components"])
    if base := layer["base"]:
        if not is_registered(base) or base in above:
            raise ConfigError(_unknown("base", str(base), but=above))
        under = _flatten(config_path(base).read_text("utf-8-sig"), (*above, base))
        for name, section in config["components"].items():
            old = under["components"].get(name, {}).get("factory")
            if "source" in section or section.get("factory", old) != old:
                under["components"].pop(name, None)  # Another component's settings would not fit.
        config = under.merge(config)
    if "nlp" in config:
        names = _changed(_names(config["nlp"].get("pipeline"), "nlp.pipeline"), layer)
        config["nlp"]["pipeline"] = names
        for name in sorted(own - set(names)) if base else ():
            raise ConfigError(
                f"[components.{name}] is not in the pipeline. To add it, put "
                f'add = ["{name}"] in [tweetspacy].'
            )
    return config


def _changed(names: list[str], layer: Mapping[str, Any]) -> list[str]:
    added, dropped = (_names(layer[key], f"tweetspacy.{key}") for key in ("add", "drop"))
    for name in sorted(set(dropped) - set(names)):
        raise ConfigError(unknown("component to drop", name, names))
    return list(dict.fromkeys([*(name for name in names if name not in dropped), *added]))


def _names(value: Any, setting: str) -> list[str]:
    if not isinstance(value or [], list | tuple):
        raise ConfigError(f'{setting} must be a list such as ["tweet_tagger"], not {value!r}.')
    return list(value or [])


def _with_factory(name: str, section: dict[str, Any]) -> dict[str, Any]:
    """A component that says nothing else is made by the factory of its own name."""
    return section if {"factory", "source"} & section.keys() else {"factory": name, **section}


def _override(config: "Config", key: str, value: Any) -> None:
    *path, setting = key.split(".")
    section = config
    for name in path:
        if not isinstance(section.get(name), dict):
            raise ConfigError(unknown(f"section in the override {key}:", name, section))
        section = section[name]
    section[setting] = value


def _unknown(what: str, name: str, but: tuple[str, ...] = ()) -> str:
    names = (n for n in registry().claims("configs") if not n.startswith("train-") and n not in but)
    return unknown(what, name, names) + registry().failure_hint()
