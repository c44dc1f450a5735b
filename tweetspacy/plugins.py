"""Find plugins and look up what they register, keeping one plugin's failure from the rest."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from types import ModuleType
from typing import Any

import pluggy

from tweetspacy import hookspecs
from tweetspacy.errors import ConfigError, PluginError, unknown

ENTRY_POINT_GROUP = "tweetspacy"
FACTORY_GROUP = "spacy_factories"
ALLOW_LIST_VARIABLE = "TWEETSPACY_PLUGINS"
KINDS = tuple(
    name.removeprefix("register_") for name in vars(hookspecs) if name.startswith("register_")
)


@dataclass
class Plugin:
    """One entry point, and what went wrong with it."""

    name: str
    package: str
    version: str
    errors: list[str] = field(default_factory=list)


class _EmptyModule(ModuleType):
    """Has every public name that an entry point may ask for, and nothing behind it."""

    def __getattr__(self, name: str) -> _EmptyModule:
        if name.startswith("__"):
            raise AttributeError(name)
        return self


class Registry:
    """Everything that the loaded plugins offer, by kind and name."""

    def __init__(self) -> None:
        self.plugins: dict[str, Plugin] = {}
        self._manager = pluggy.PluginManager(ENTRY_POINT_GROUP)
        self._manager.add_hookspecs(hookspecs)
        self._claims: dict[str, dict[str, dict[str, Any]]] = {}
        self._unusable: list[EntryPoint] | None = None

    def load_installed(self) -> None:
        """Load the entry points. TWEETSPACY_PLUGINS, if set, lists the packages allowed."""
        for entry in sorted(self._entries(ENTRY_POINT_GROUP), key=lambda entry: entry.name):
            if not _is_allowed(entry):
                continue
            plugin = self._record(entry)
            try:
                self._manager.register(entry.load(), plugin.name)
                self._manager.check_pending()
            except Exception as error:
                plugin.errors.append(f"{type(error).__name__}: {error}")
                self._manager.unregister(name=plugin.name)

    @cached_property
    def _factories(self) -> EntryPoints:
        return self._entries(FACTORY_GROUP)

    @cached_property
    def factory_packages(self) -> list[tuple[str, str]]:
        """Each spaCy factory that has an entry point, and the package that it comes from."""
        return [(entry.name, entry.dist.name) for entry in self._factories if entry.dist]

    def unusable_factories(self) -> list[EntryPoint]:
        """Import the spaCy factories' entry points, and return those broken or not allowed."""
        if self._unusable is None:
            self._unusable = [entry for entry in self._factories if not self._loads(entry)]
        return self._unusable

    def _loads(self, entry: EntryPoint) -> bool:
        if not _is_allowed(entry) and self._entries(ENTRY_POINT_GROUP, entry):
            return False
        try:
            entry.load()
        except Exception as error:
            self._record(entry).errors.append(f"{type(error).__name__}: {error}")
            return False
        return True

    @contextmanager
    def without_unusable_factories(self) -> Iterator[None]:
        """Stand empty modules in for the unusable factories while a pipeline is built.

        Each `Language()` imports every factory unguarded, so one would stop every pipeline.
        """
        originals = {
            entry.module: sys.modules.get(entry.module) for entry in self.unusable_factories()
        }
        sys.modules.update({name: _EmptyModule(name) for name in originals})
        try:
            yield
        finally:
            for name, original in originals.items():
                del sys.modules[name]
                if original:
                    sys.modules[name] = original

    def _entries(self, group: str, beside: EntryPoint | None = None) -> EntryPoints:
        """The installed entry points of a group, or only those in the package of `beside`."""
        if beside and beside.dist:
            return beside.dist.entry_points.select(group=group)
        return entry_points(group=group)

    def _record(self, entry: EntryPoint) -> Plugin:
        assert entry.dist is not None
        package, release = entry.dist.name, entry.dist.version
        name = f"{package}:{entry.name}"
        return self.plugins.setdefault(name, Plugin(name, package, release))

    def add(self, hooks: object, name: str) -> None:
        """Register a module or object that is not installed as a package."""
        self._manager.register(hooks, name)
        self.plugins[name] = Plugin(name, name, "")
        self._claims.clear()

    def remove(self, name: str) -> None:
        """Undo `add`."""
        self._manager.unregister(name=name)
        del self.plugins[name]
        self._claims.clear()

    def claims(self, kind: str) -> Mapping[str, Mapping[str, Any]]:
        """Name -> plugin -> what it offers under that name. Two plugins make a clash."""
        if kind not in self._claims:
            found: dict[str, dict[str, Any]] = {}
            for hook in getattr(self._manager.hook, f"register_{kind}").get_hookimpls():
                try:
                    for name, offer in hook.function().items():
                        found.setdefault(name, {})[hook.plugin_name] = offer
                except Exception as error:
                    self.plugins[hook.plugin_name].errors.append(
                        f"register_{kind}: {type(error).__name__}: {error}"
                    )
            self._claims[kind] = found
        return self._claims[kind]

    def get(self, kind: str, name: str) -> Any:
        """The one thing of this kind and name."""
        claims = self.claims(kind)
        what = kind.removesuffix("s").replace("_", " ")
        if name not in claims:
            raise ConfigError(unknown(what, name, claims) + self.failure_hint())
        if len(claims[name]) > 1:
            raise PluginError(
                f"The {what} {name!r} is claimed by {' and '.join(claims[name])}. Uninstall one, "
                f"or list the packages to load in {ALLOW_LIST_VARIABLE}."
            )
        return next(iter(claims[name].values()))

    def all(self, kind: str) -> dict[str, Any]:
        """Everything of a kind, for a run that asks for no name. In a clash the built-in stays."""
        return {
            name: offer
            for name, offers in self.claims(kind).items()
            for plugin, offer in offers.items()
            if len(offers) == 1 or self.plugins[plugin].package == "tweetspacy"
        }

    def failure_hint(self) -> str:
        """A sentence on the plugins that failed, which may be why a name is missing."""
        failed = [f"{p.name} ({p.errors[0]})" for p in self.plugins.values() if p.errors]
        return f" These plugins failed to load: {'; '.join(failed)}." if failed else ""


@cache
def registry() -> Registry:
    """The registry of the installed plugins."""
    installed = Registry()
    installed.load_installed()
    return installed


def _is_allowed(entry: EntryPoint) -> bool:
    allowed = os.environ.get(ALLOW_LIST_VARIABLE)
    if allowed is None or entry.dist is None:
        return True
    return _canonical(entry.dist.name) in map(_canonical, f"tweetspacy,{allowed}".split(","))


def _canonical(package: str) -> str:
    return package.strip().lower().replace("_", "-")
