"""Which pipeline a config gives each language. Nothing here builds one."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from tweetspacy import lang
from tweetspacy.configuration import config_path, read_config, source_of
from tweetspacy.errors import ConfigError
from tweetspacy.lang.folder import folder_of
from tweetspacy.values.results import Source

ALL = "all"
_PASSED_ON = ("encoder", "words")
SETTINGS = ("languages", "routes", *_PASSED_ON)
"""The settings of `[tweetspacy]` that decide routes."""


class Routes:
    """The routes of a whole config. Those in a config that is not `trusted` are not either."""

    def __init__(self, config: Mapping[str, Any], trusted: bool = True) -> None:
        settings = config.get("tweetspacy", {})
        self.lang: str = config["nlp"]["lang"]
        """The language of the config's own pipeline."""
        self._trusted = trusted
        self._named = _checked_routes(settings.get("routes") or {}, self.lang)
        self._languages = _checked_languages(settings.get("languages") or [])
        self._overrides = {f"tweetspacy.{k}": settings[k] for k in _PASSED_ON if settings.get(k)}
        self._components = set(config["nlp"]["pipeline"]) - set(settings.get("skip", ()))

    def __bool__(self) -> bool:
        return bool(self._named or self._languages)

    def source(self, code: str) -> Source | None:
        """What builds a language's pipeline. None leaves its tweets to the config's own."""
        if code in self._named:
            return replace(source_of(self._named[code]), route=code, trusted=self._trusted)
        if code == self.lang or not (self._languages == ALL or code in self._languages):
            return None
        if not folder_of(code):
            text = (lang.FOLDERS / "other.cfg").read_text("utf-8")
            return Source(lang.OTHER, text, {}, route=lang.OTHER, light=True)
        return Source(code, None, self._overrides, self._trusted, code, self._left_out, light=True)

    @cached_property
    def _left_out(self) -> tuple[str, ...]:
        """The default components that the config goes without, and so its languages do too."""
        default = read_config(config_path("default").read_text("utf-8"), {})
        return tuple(sorted(set(default["nlp"]["pipeline"]) - self._components))


def _is_code(value: Any) -> bool:
    return isinstance(value, str) and len(value) in (2, 3) and value.isalpha() and value.islower()


def _checked_languages(languages: Any) -> Any:
    if languages == ALL or (isinstance(languages, list | tuple) and all(map(_is_code, languages))):
        return languages
    raise ConfigError(
        f'tweetspacy.languages must be "all" or a list of codes such as ["es", "it"], not '
        f"{languages!r}."
    )


def _checked_routes(routes: Any, own: str) -> Mapping[str, str]:
    for code, config in routes.items() if isinstance(routes, Mapping) else [(routes, None)]:
        if not _is_code(code) or not isinstance(config, str):
            raise ConfigError(
                f'[tweetspacy.routes] takes lines such as es = "spanish.cfg", not {code} = '
                f"{config!r}."
            )
        if code == own:
            raise ConfigError(f"{code} is this config's own language, so it can have no route.")
        config_path(config)
    return routes
