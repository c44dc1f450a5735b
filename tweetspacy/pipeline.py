"""Build a pipeline from a config, and say plainly what is wrong with one that cannot work."""

import configparser
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import spacy
from confection import Config, ConfigValidationError
from spacy.language import Language

from tweetspacy import routes, untrusted
from tweetspacy.components.base import BatchPipe, scores_contribution
from tweetspacy.components.base.language import share_batches
from tweetspacy.components.base.runner import cats_labels
from tweetspacy.components.encoder.factory import DEFAULT as DEFAULT_ENCODER
from tweetspacy.components.entities import results as entities
from tweetspacy.components.senter import results as sentences
from tweetspacy.configuration import config_path, read_config, source_of
from tweetspacy.errors import ConfigError, PluginError, TweetspacyError, unknown
from tweetspacy.lang import OTHER
from tweetspacy.lang.stock import light_class, spacy_stop_words
from tweetspacy.plugins import registry
from tweetspacy.values.contributions import Contribution, named_apart
from tweetspacy.values.records import NO_LANGUAGE
from tweetspacy.values.results import Source

_BAD_CONFIG = (
    ConfigValidationError,
    configparser.Error,
    ValueError,
    KeyError,
    OSError,
    ImportError,
)
_OF_THE_DOC = {"doc.ents": entities.contribution, "doc.sents": sentences.contribution}


def load(
    config: str | Path = "default",
    overrides: Mapping[str, Any] | None = None,
    *,
    lang: str | None = None,
    trusted: bool = True,
) -> Language:
    """Build a pipeline from a config's name, a `.cfg` file or a saved pipeline's folder.

    `overrides` has dotted keys, as in `{"components.tweet_tagger.method": "hmm"}`. `lang` gives
    the config's pipeline for that language. A config is code, and one that is not `trusted` may
    only build pipeline parts.
    """
    source = replace(source_of(config, overrides), trusted=trusted)
    return from_source(source if lang is None else _in_language(source, lang))


def from_source(source: Source) -> Language:
    """Build the pipeline that a source describes."""
    nlp = _build(_content(source), source.overrides, source.trusted, source.light)
    for name in set(source.without) & set(nlp.pipe_names):
        nlp.remove_pipe(name)
    return nlp


def from_text(
    config: str, overrides: Mapping[str, Any] | None = None, *, trusted: bool = True
) -> Language:
    """Build a pipeline from the text of a config."""
    return _build(config, overrides or {}, trusted)


def contributions(nlp: Language) -> dict[str, Contribution]:
    """What each component gives: by its plugin, by its own word, or else by what it assigns.

    Several components may set `doc.ents` and `doc.sents`, so these are under their own names.
    """
    plugins, needed = registry(), packages(nlp) - {"tweetspacy"}
    for plugin in plugins.plugins.values():
        if plugin.errors and plugin.package in needed:
            raise PluginError(
                f"This pipeline needs {plugin.name}, which failed: {plugin.errors[0]}"
            )
    found = {}
    setters: dict[str, str] = {}
    for name, component in nlp.pipeline:
        meta = nlp.get_pipe_meta(name)
        if meta.factory in plugins.claims("contributions"):
            found[name] = plugins.get("contributions", meta.factory)(component)
        elif isinstance(component, BatchPipe) and (own := component.contribution()):
            found[name] = own
        elif labels := cats_labels(nlp, name):
            exclusive = getattr(component, "exclusive", meta.factory == "textcat")
            found[name] = scores_contribution(name, labels, exclusive)
        else:
            assigned = {own.replace("token.is_sent_start", "doc.sents") for own in meta.assigns}
            setters |= dict.fromkeys(sorted(assigned & _OF_THE_DOC.keys()), name)
    return named_apart(found | {own: _OF_THE_DOC[own](name) for own, name in setters.items()})


def packages(nlp: Language) -> set[str]:
    """The installed packages whose entry points gave the pipeline its components."""
    factories = {nlp.get_pipe_meta(name).factory for name in nlp.pipe_names}
    return {package for name, package in registry().factory_packages if name in factories}


def _content(source: Source) -> str | Path:
    """A config's text, or a saved pipeline's folder."""
    if source.text is not None:
        return source.text
    path = config_path(source.config)
    return path if path.is_dir() else path.read_text(encoding="utf-8-sig")


def _in_language(source: Source, label: str) -> Source:
    """A config's route for a language. Overrides that do not choose routes apply to the route."""
    from tweetspacy.readers.language import language_code

    choosing = tuple(f"tweetspacy.{name}" for name in routes.SETTINGS)
    chosen = {key: value for key, value in source.overrides.items() if key.startswith(choosing)}
    with _explaining():
        if isinstance(content := _content(source), Path):
            config = spacy.util.load_config(content / "config.cfg", chosen)
        else:
            config = read_config(content, chosen)
        plan = routes.Routes(config.interpolate(), source.trusted)
    if not (code := language_code(label)):
        raise ConfigError(f"{label!r} is not a language. Give its ISO 639 code, such as es.")
    if code == plan.lang or code in NO_LANGUAGE:
        return source
    if not (route := plan.source(code)):
        if plan.lang == "xx":
            return source
        raise ConfigError(
            f"The config {source.config} has no pipeline for {code}. Use the default config, or "
            'put languages = "all" in its [tweetspacy].'
        )
    own = {key: value for key, value in source.overrides.items() if key not in chosen}
    is_known = bool(spacy_stop_words(code))
    if route.route == OTHER and is_known:
        own["nlp.lang"] = code
    light = route.light and not is_known
    return replace(route, overrides={**route.overrides, **own}, light=light)


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except TweetspacyError:
        raise
    except _BAD_CONFIG as error:
        raise ConfigError(f"Cannot build the pipeline: {' '.join(str(error).split())}") from error


def _build(
    source: str | Path, overrides: Mapping[str, Any], trusted: bool, light: bool = False
) -> Language:
    with _explaining(), registry().without_unusable_factories():
        if isinstance(source, Path):
            if not trusted:
                untrusted.check_folder(source, overrides)
            nlp = spacy.load(source, config=dict(overrides))
        else:
            config = _fit_to_factories(read_config(source, overrides))
            if not trusted:
                untrusted.check_config(config)
            code = config.interpolate()["nlp"]["lang"]
            language = light_class(code) if light else spacy.util.get_lang_class(code)
            nlp = language.from_config(config, auto_fill=True)
            _apply_initialize_settings(nlp)
    _check_order(nlp)
    return share_batches(nlp)


def _fit_to_factories(config: Config) -> Config:
    """Refuse an unknown factory, and give `tweetspacy.encoder` to those that take an encoder."""
    factories = Language().factory_names
    encoder = config["tweetspacy"].get("encoder")
    if encoder and not spacy.registry.has("misc", encoder):
        raise ConfigError(f"No installed package registers the encoder {encoder!r}.")
    for section in config["components"].values():
        if not (factory := section.get("factory")):
            continue
        if factory not in factories:
            raise ConfigError(unknown("component", factory, factories) + registry().failure_hint())
        if encoder and Language.has_factory(factory):
            defaults = Language.get_factory_meta(factory).default_config or {}
            if defaults.get("encoder") == DEFAULT_ENCODER:
                section.setdefault("encoder", {"@misc": encoder})
    return config


def _apply_initialize_settings(nlp: Language) -> None:
    """Give rule-based components, such as an entity ruler, their `[initialize]` settings."""
    sections = nlp.config.interpolate()["initialize"]["components"]
    for name, component in nlp.pipeline:
        if sections.get(name) and not getattr(component, "is_trainable", False):
            settings = spacy.registry.resolve({"settings": sections[name]})["settings"]
            component.initialize(list, nlp=nlp, **settings)  # type: ignore[attr-defined]


def _check_order(nlp: Language) -> None:
    """spaCy records what a component requires and does not enforce it."""
    metas = [(name, nlp.get_pipe_meta(name)) for name in nlp.pipe_names]
    for position, (name, meta) in enumerate(metas):
        for attribute in meta.requires:
            setters = [i for i, (_, other) in enumerate(metas) if attribute in other.assigns]
            if setters and setters[0] > position:
                raise ConfigError(
                    f"{name} reads {attribute}, which {metas[setters[0]][0]} sets later. "
                    f"Move {metas[setters[0]][0]} before {name} in the pipeline."
                )
