"""Build a pipeline from a config, and say plainly what is wrong with one that cannot work."""

import configparser
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import spacy
from confection import Config, ConfigValidationError
from spacy.language import Language

from tweetspacy import untrusted
from tweetspacy.components.base import BatchPipe, scores_contribution
from tweetspacy.components.base.language import share_batches
from tweetspacy.components.base.runner import cats_labels
from tweetspacy.components.encoder.factory import DEFAULT as DEFAULT_ENCODER
from tweetspacy.components.entities import results as entities
from tweetspacy.components.senter import results as sentences
from tweetspacy.configuration import config_path, read_config
from tweetspacy.contributions import Contribution, named_apart
from tweetspacy.errors import ConfigError, PluginError, TweetspacyError, unknown
from tweetspacy.plugins import registry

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
    trusted: bool = True,
) -> Language:
    """Build a pipeline from a config's name, a `.cfg` file or a saved pipeline's folder.

    `overrides` has dotted keys, as in `{"components.tweet_tagger.method": "hmm"}`. A config is
    code, and one that is not `trusted` may only build pipeline parts.
    """
    path = config_path(config)
    source = path if path.is_dir() else path.read_text(encoding="utf-8-sig")
    return _build(source, overrides or {}, trusted)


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
    found, setters = {}, {}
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


def _build(source: str | Path, overrides: Mapping[str, Any], trusted: bool) -> Language:
    try:
        with registry().without_unusable_factories():
            if isinstance(source, Path):
                if not trusted:
                    untrusted.check_folder(source, overrides)
                nlp = spacy.load(source, config=dict(overrides))
            else:
                config = _fit_to_factories(read_config(source, overrides))
                if not trusted:
                    untrusted.check_config(config)
                nlp = spacy.util.load_model_from_config(config, auto_fill=True)
                _apply_initialize_settings(nlp)
    except TweetspacyError:
        raise
    except _BAD_CONFIG as error:
        raise ConfigError(f"Cannot build the pipeline: {' '.join(str(error).split())}") from error
    _check_order(nlp)
    return share_batches(nlp)


def _fit_to_factories(config: Config) -> Config:
    """Refuse an unknown factory, and give `tweetspacy.encoder` to those that take an encoder."""
    factories = Language().factory_names
    encoder = config["tweetspacy"].pop("encoder", None)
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
